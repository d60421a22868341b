//! Flags, barriers and fences.

use tilir_ir::{AttrClass, Op, Result, ensure, match_op};
use tilir_pto::ops::*;
use tilir_pto::{FenceScope, KernelKind, Pipe};

use crate::template::template;
use crate::writer::Rule::{Custom, Statements};
use crate::writer::{Rules, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&SET_FLAG], Statements("set_flag($src_pipe, $dst_pipe, $event_id)")),
    (&[&WAIT_FLAG], Statements("wait_flag($src_pipe, $dst_pipe, $event_id)")),
    (&[&SET_FLAG_DYN], Statements("set_flag($src_pipe, $dst_pipe, event_t($event_id))")),
    (&[&WAIT_FLAG_DYN], Statements("wait_flag($src_pipe, $dst_pipe, event_t($event_id))")),
    (&[&BARRIER], Custom(barrier)),
    (&[&GET_BUF, &RLS_BUF, &GET_BUF_DYN, &RLS_BUF_DYN], Custom(buffer_lock)),
    (&[&SYNC_SET, &SYNC_WAIT, &SET_CROSS_BLOCK, &WAIT_CROSS_BLOCK, &SET_INTRA_BLOCK, &WAIT_INTRA_BLOCK], Custom(core_flag)),
    (&[&SET_FFTS], Custom(set_ffts)),
    (&[&TSYNC], Statements("@({events?$events})")),
    (&[&SYNCALL], Custom(sync_all)),
    (&[&FENCE_BARRIER_ALL], Custom(fence)),
    (&[&CMO_CACHEINVALID], Custom(invalidate_cache)),
];

fn barrier<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    // The barrier that ends a kernel may be asked to wait for the stores alone.
    let hint =
        || op.ancestors().find_map(|around| around.attr("pto.auto_sync_tail_hint")?.as_str());
    if op.attr("pto.auto_sync_tail_barrier").is_some() && hint() == Some("setwait_mte3_to_s_event0")
    {
        put!(w, "set_flag(PIPE_MTE3, PIPE_S, EVENT_ID0);");
        put!(w, "wait_flag(PIPE_MTE3, PIPE_S, EVENT_ID0);");
        return Ok(());
    }
    w.statements(op, template!(Barrier, "pipe_barrier($pipe)"))
}

fn buffer_lock<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let pipe = match_op!(op, {
        lock @ BufferLock | DynamicBufferLock => lock.op_type(),
        _ => unreachable!("the rule is for buffer locks"),
    });
    let verb = if op.is(&GET_BUF) || op.is(&GET_BUF_DYN) { "get_buf" } else { "rls_buf" };
    let arguments =
        w.expression(op, template!(BufferLock | DynamicBufferLock, "$buf_id, $mode"))?;
    put!(w, "{verb}({}, {arguments});", pipe.keyword());
    Ok(())
}

/// Flags between cores go through the task scheduler, but for those within a block on a5.
fn core_flag<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let sets = op.is(&SYNC_SET) || op.is(&SET_CROSS_BLOCK) || op.is(&SET_INTRA_BLOCK);
    let (a5, within_block) = (w.arch.is_a5(), op.is(&SET_INTRA_BLOCK) || op.is(&WAIT_INTRA_BLOCK));
    w.current.core_flag.get_or_insert(op);
    let pipe = w.expression(op, template!(CoreFlag | SetCrossBlock | BlockFlag, "$pipe"))?;
    let event = w.expression(
        op,
        template!(
            CoreFlag | SetCrossBlock | BlockFlag,
            "{event_id_dyn?int32_t($event_id_dyn)|$event_id}"
        ),
    )?;
    match (sets, a5) {
        (true, true) if within_block => put!(w, "set_intra_block({pipe}, {event});"),
        (false, true) if within_block => put!(w, "wait_intra_block({pipe}, {event});"),
        (false, true) => put!(w, "wait_flag_dev({pipe}, {event});"),
        (false, false) => put!(w, "wait_flag_dev({event});"),
        (true, _) => {
            let mode = match_op!(op, {
                flag @ SetCrossBlock => Some(flag.ffts_mode()),
                flag @ CoreFlag => flag.ffts_mode(),
                _ => None,
            });
            let mode = mode.unwrap_or(2);
            put!(w, "ffts_cross_core_sync({pipe}, getFFTSMsg({mode}, {event}));");
        }
    }
    Ok(())
}

fn set_ffts<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let pointer = w.text(SetFfts(op).ffts());
    let address = w.temporary("uint64_t", "ffts_address", format_args!("(uint64_t){pointer}"));
    put!(w, "set_ffts_base_addr({address});");
    Ok(())
}

fn sync_all<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let Some(workspace) = SyncAll(op).gm_workspace() else {
        return w.statements(op, template!(SyncAll, "@<$core_type>()"));
    };
    let workspace = w.workspace_view(workspace)?;
    let (kind, cores) = (
        w.expression(op, template!(SyncAll, "$core_type"))?,
        w.expression(op, template!(SyncAll, "{used_cores?$used_cores|0}"))?,
    );
    put!(w, "SYNCALL<SyncAllMode::Soft, {kind}>({workspace}, int32_t({cores}));");
    Ok(())
}

fn fence<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    ensure!(
        op,
        Fence(op).scope() != FenceScope::LocalMemory,
        "has C++ for the scopes gm and all, not local_memory"
    );
    let of_module =
        || op.ancestors().find_map(|around| KernelKind::decode(around.attr(KERNEL_KIND)?));
    let vector = kernel_kind(op).or_else(of_module) == Some(KernelKind::Vector);
    let pipes: &[Pipe] = if vector { &[Pipe::All] } else { &[Pipe::Mte2, Pipe::Mte3, Pipe::Fix] };
    pipes.iter().for_each(|pipe| put!(w, "pipe_barrier({});", pipe.keyword()));
    put!(w, "dsb(DSB_DDR);");
    Ok(())
}

fn invalidate_cache<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    match CacheInvalid(op).addr() {
        Some(addr) => {
            put!(w, "dcci((__gm__ void*){}, cache_line_t::SINGLE_CACHE_LINE);", w.pointer(addr))
        }
        None => put!(w, "dcci((__gm__ void*)0, cache_line_t::ENTIRE_DATA_CACHE);"),
    }
    Ok(())
}
