//! Transfers and signals between devices.

use tilir_ir::{Op, Result};
use tilir_pto::ops::*;

use crate::writer::Rule::{Do, Give, Write};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&COMM_TPUT], Do("@{atomicType?<$atomicType>}($dst, $src, $ping{pong?, $pong})")),
    (&[&COMM_TGET], Do("@($dst, $src, $ping{pong?, $pong})")),
    (&[&COMM_TBROADCAST, &COMM_TSCATTER], Write(|w, op| collective(w, op, "$src, $ping{pong?, $pong}"))),
    (&[&COMM_TGATHER], Write(|w, op| collective(w, op, "$dst, $ping{pong?, $pong}"))),
    (&[&COMM_TREDUCE], Write(|w, op| collective(w, op, "$dst, $acc, $recvPing{recvPong?, $recvPong}, $reduceOp"))),
    (&[&COMM_TNOTIFY], Do("@($signal, $value, $notifyOp)")),
    (&[&COMM_TWAIT], Do("@($signal, $cmpValue, $cmp)")),
    (&[&COMM_TTEST], Give("@($signal, $cmpValue, $cmp)")),
    (&[&COMM_BUILD_ASYNC_SESSION], Write(build_session)),
    (&[&COMM_TPUT_ASYNC, &COMM_TGET_ASYNC], Give("@<comm::DmaEngine::SDMA>($dst, $src, $session)")),
    (&[&COMM_WAIT_ASYNC_EVENT], Give("$event.Wait($session)")),
    (&[&COMM_TEST_ASYNC_EVENT], Give("$event.Test($session)")),
    (&[&COMM_BUILD_URMA_SESSION], Write(build_urma_session)),
    (&[&COMM_TPUT_ASYNC_GATHER, &COMM_TGET_ASYNC_SCATTER], Write(post_segments)),
    (&[&MAKE_PREFETCH_ASYNC_CONTEXT], Give("PrefetchAsyncContext((__gm__ uint8_t*)$workspace)")),
    (&[&GET_PREFETCH_ASYNC_SESSION], Give("$ctx.session")),
    (&[&TPREFETCH_ASYNC], Give("@($src, $ctx)")),
];

fn collective<'a>(w: &mut Writer<'a>, op: Op<'a>, arguments: &'static str) -> Result {
    let members = op.operand_group(op.def().signature.operands.len() - 1);
    let (ty, members) = w.common_view_type(members, op)?;
    let (array, group) = (w.names.variable("members"), w.names.variable("group"));
    let [name, root, arguments] =
        ["@", "$root", arguments].map(|template| w.expression(op, template));
    put!(w, "{ty} {array}[] = {{{}}};", members.join(", "));
    put!(
        w,
        "auto {group} = comm::ParallelGroup<{ty}>::Create({array}, {}, {});",
        members.len(),
        root?
    );
    put!(w, "{}({group}, {});", name?, arguments?);
    Ok(())
}

fn build_session<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.declare(op.result(0))?;
    let memory = w.expression(op, "$scratch, (__gm__ uint8_t*)$workspace")?;
    let sync = w.expression(op, "{sync_id?$sync_id|0}")?;
    let config = w.expression(op, "{block_bytes?$block_bytes|32768}, {comm_block_offset?$comm_block_offset|0}, {queue_num?$queue_num|1}")?;
    let channels = w.expression(op, "{channel_group_idx?$channel_group_idx|UINT32_MAX}")?;
    let session = w.text(op.result(0));
    put!(
        w,
        "comm::BuildAsyncSession<comm::DmaEngine::SDMA>({memory}, {session}, {sync}, comm::sdma::SdmaBaseConfig{{{config}}}, {channels});"
    );
    Ok(())
}

fn build_urma_session<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    tilir_ir::ensure!(
        op,
        BuildUrmaSession(op).scratch().is_none(),
        "has C++ only without 'scratch'"
    );
    w.define(op.result(0), "{}")?;
    let (workspace, session) = (w.text(op.operand(0)), w.text(op.result(0)));
    w.define(op.result(1), format_args!("comm::BuildAsyncSession<comm::DmaEngine::URMA>((__gm__ uint8_t*){workspace}, {session})"))
}

/// Posts lists of segments, or without them only submits what was deferred. Nothing is posted
/// through a session that failed, or from a list that is empty.
fn post_segments<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    tilir_ir::ensure!(op, op.operand_group(5).is_empty(), "has C++ only without 'scratch'");
    let session = w.text(op.operand_group(4).at(0));
    let lists = [0, 1, 2, 3].map(|group| op.operand_group(group).next().map(|value| w.text(value)));
    let mut is_ready = format!("{session}.valid && {session}.engine == comm::DmaEngine::URMA");
    lists.iter().flatten().for_each(|part| is_ready.extend([" && ", part]));
    let [remotes, remote_count, segments, segment_count] =
        lists.map(|part| part.unwrap_or("0".into()));
    let list = |ty, pointer, count| format!("(__gm__ const comm::{ty}*){pointer}, {count}");
    let (name, first, second) = if op.is(&COMM_TPUT_ASYNC_GATHER) {
        (
            "TPUT_ASYNC",
            list("GatherDestination", remotes, remote_count),
            list("GatherSegment", segments, segment_count),
        )
    } else {
        (
            "TGET_ASYNC",
            list("ScatterSegment", segments, segment_count),
            list("ScatterSource", remotes, remote_count),
        )
    };
    w.define(op.result(0), "comm::AsyncEvent::Failed(comm::DmaEngine::URMA)")?;
    let event = w.text(op.result(0));
    w.braced(format_args!("if ({is_ready})"), |w| {
        let settings = [
            ("cfg.urma.cqePolicy", "$cqe_policy"),
            ("submitMode", "$submit_mode"),
            ("batchSize", "{batch_size?$batch_size|UINT32_MAX}"),
        ];
        for (field, template) in settings {
            let value = w.expression(op, template)?;
            put!(w, "{session}.{field} = {value};");
        }
        put!(w, "{event} = comm::{name}<comm::DmaEngine::URMA>({first}, {second}, {session});");
        Ok(())
    })?;
    w.define(op.result(1), format_args!("!{event}.postFailed"))
}
