//! Transfers and signals between devices.

use tilir_ir::{Op, Result, Values};
use tilir_pto::ops::*;

use crate::template::{Template, template};
use crate::writer::Rule::{Custom, Expression, Statements};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&COMM_TPUT], Statements("@{atomicType?<$atomicType>}($dst, $src, $ping{pong?, $pong})")),
    (&[&COMM_TGET], Statements("@($dst, $src, $ping{pong?, $pong})")),
    (&[&COMM_TBROADCAST, &COMM_TSCATTER], Custom(|w, op| collective(w, op, Distribute(op).group(), template!(Distribute, "$src, $ping{pong?, $pong}")))),
    (&[&COMM_TGATHER], Custom(|w, op| collective(w, op, Collect(op).group(), template!(Collect, "$dst, $ping{pong?, $pong}")))),
    (&[&COMM_TREDUCE], Custom(|w, op| collective(w, op, TReduce(op).group(),
        template!(TReduce, "$dst, $acc, $recvPing{recvPong?, $recvPong}, $reduceOp")))),
    (&[&COMM_TNOTIFY], Statements("@($signal, $value, $notifyOp)")),
    (&[&COMM_TWAIT], Statements("@($signal, $cmpValue, $cmp)")),
    (&[&COMM_TTEST], Expression("@($signal, $cmpValue, $cmp)")),
    (&[&COMM_BUILD_ASYNC_SESSION], Custom(build_session)),
    (&[&COMM_TPUT_ASYNC, &COMM_TGET_ASYNC], Expression("@<comm::DmaEngine::SDMA>($dst, $src, $session)")),
    (&[&COMM_WAIT_ASYNC_EVENT], Expression("$event.Wait($session)")),
    (&[&COMM_TEST_ASYNC_EVENT], Expression("$event.Test($session)")),
    (&[&COMM_BUILD_URMA_SESSION], Custom(build_urma_session)),
    (&[&COMM_TPUT_ASYNC_GATHER, &COMM_TGET_ASYNC_SCATTER], Custom(post_segments)),
    (&[&MAKE_PREFETCH_ASYNC_CONTEXT], Custom(make_prefetch_context)),
    (&[&GET_PREFETCH_ASYNC_SESSION], Expression("$ctx.session")),
    (&[&TPREFETCH_ASYNC], Expression("@($src, $ctx)")),
];

fn collective<'a>(
    w: &mut Writer<'a>,
    op: Op<'a>,
    members: Values<'a>,
    arguments: Template,
) -> Result {
    let (ty, members) = w.common_view_type(members, op)?;
    let (array, group) = (w.names.variable("members"), w.names.variable("group"));
    let [name, root, arguments] = [
        template!(Distribute | Collect | TReduce, "@"),
        template!(Distribute | Collect | TReduce, "$root"),
        arguments,
    ]
    .map(|template| w.expression(op, template));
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
    w.declare(BuildAsyncSession(op).session())?;
    let memory =
        w.expression(op, template!(BuildAsyncSession, "$scratch, (__gm__ uint8_t*)$workspace"))?;
    let sync = w.expression(op, template!(BuildAsyncSession, "{sync_id?$sync_id|0}"))?;
    let config = w.expression(op, template!(BuildAsyncSession, "{block_bytes?$block_bytes|32768}, {comm_block_offset?$comm_block_offset|0}, {queue_num?$queue_num|1}"))?;
    let channels = w.expression(
        op,
        template!(BuildAsyncSession, "{channel_group_idx?$channel_group_idx|UINT32_MAX}"),
    )?;
    let session = w.text(BuildAsyncSession(op).session());
    put!(
        w,
        "comm::BuildAsyncSession<comm::DmaEngine::SDMA>({memory}, {session}, {sync}, comm::sdma::SdmaBaseConfig{{{config}}}, {channels});"
    );
    Ok(())
}

fn make_prefetch_context<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let bytes = w.expression(op, template!(MakePrefetchContext, "(__gm__ uint8_t*)$workspace"))?;
    let workspace = w.temporary("__gm__ uint8_t*", "workspace", bytes);
    w.define(op.only_result(), format_args!("PrefetchAsyncContext({workspace})"))
}

fn build_urma_session<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let build = BuildUrmaSession(op);
    tilir_ir::ensure!(op, build.scratch().is_none(), "has C++ only without 'scratch'");
    w.define(build.session(), "{}")?;
    let (workspace, session) = (w.text(build.workspace()), w.text(build.session()));
    w.define(build.init_ok(), format_args!("comm::BuildAsyncSession<comm::DmaEngine::URMA>((__gm__ uint8_t*){workspace}, {session})"))
}

/// Posts lists of segments, or without them only submits what was deferred. Nothing is posted
/// through a session that failed, or from a list that is empty.
fn post_segments<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let Some(copy) = SegmentedCopy::of(op) else { return Ok(()) };
    tilir_ir::ensure!(op, copy.scratch.is_none(), "has C++ only without 'scratch'");
    let session = w.text(copy.session);
    let lists = [copy.remotes, copy.segments].map(|list| list.map(|part| Some(w.text(part?))));
    let mut is_ready = format!("{session}.valid && {session}.engine == comm::DmaEngine::URMA");
    lists.iter().flatten().flatten().for_each(|part| is_ready.extend([" && ", part]));
    let [[remotes, remote_count], [segments, segment_count]] =
        lists.map(|list| list.map(|part| part.unwrap_or("0".into())));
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
    w.define(copy.event, "comm::AsyncEvent::Failed(comm::DmaEngine::URMA)")?;
    let event = w.text(copy.event);
    w.braced(format_args!("if ({is_ready})"), |w| {
        let settings = [
            ("cfg.urma.cqePolicy", template!(TPutAsyncGather | TGetAsyncScatter, "$cqe_policy")),
            ("submitMode", template!(TPutAsyncGather | TGetAsyncScatter, "$submit_mode")),
            (
                "batchSize",
                template!(
                    TPutAsyncGather | TGetAsyncScatter,
                    "{batch_size?$batch_size|UINT32_MAX}"
                ),
            ),
        ];
        for (field, template) in settings {
            let value = w.expression(op, template)?;
            put!(w, "{session}.{field} = {value};");
        }
        put!(w, "{event} = comm::{name}<comm::DmaEngine::URMA>({first}, {second}, {session});");
        Ok(())
    })?;
    w.define(copy.post_ok, format_args!("!{event}.postFailed"))
}
