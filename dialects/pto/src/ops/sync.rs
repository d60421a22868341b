//! Ops that order pipes and cores. None declares its effects, so nothing moves across them.

use tilir_ir::prelude::*;

use crate::PointerType;
use crate::attrs::{OpKindAttr, PipeLikeAttr};
use crate::check::{Check, Elements as E, require};
use crate::constraints::*;
use crate::enums::*;
use crate::syntax::{DIRECTIVES, core_flags};

const FLAG: &str = "`[` custom<Flag>($src_pipe, $dst_pipe, $event_id) `]` attr-dict";

ops! {
    pub(crate) static SYNC in "pto";

    /// One end of a flag between two pipes.
    Flag {
        attrs { src_pipe: Pipe, dst_pipe: Pipe, event_id: Event }
        all { .format(FLAG).directives(DIRECTIVES) }

        /// Raises a flag once `src_pipe` has finished its earlier ops.
        SET_FLAG = "set_flag";
        /// Holds `dst_pipe` until a flag is raised, and lowers it.
        WAIT_FLAG = "wait_flag";
    }

    /// A [`Flag`] that is chosen as the kernel runs.
    DynamicFlag {
        operands { event_id: INDEX }
        attrs { src_pipe: Pipe, dst_pipe: Pipe }
        all { .format("`[` $src_pipe `,` $dst_pipe `,` $event_id `]` attr-dict") }

        /// Like `pto.set_flag`, with the event id as an operand.
        SET_FLAG_DYN = "set_flag_dyn";
        /// Like `pto.wait_flag`, with the event id as an operand.
        WAIT_FLAG_DYN = "wait_flag_dyn";
    }

    /// A [`Flag`] whose pipes are named by the kind of op that they run.
    EventFlag {
        attrs { src_op: OpKindAttr, dst_op: OpKindAttr, event_id: Event }
        all { .format("`[` $src_op `,` $dst_op `,` $event_id `]` attr-dict") }

        /// Like `pto.set_flag`, between two kinds of op.
        RECORD_EVENT = "record_event";
        /// Like `pto.wait_flag`, between two kinds of op.
        WAIT_EVENT = "wait_event";
    }

    /// `pto.barrier`
    Barrier {
        attrs { pipe: Pipe }

        /// Lets a pipe, or all, finish its earlier ops before it starts later ones.
        BARRIER = "barrier".format("$pipe attr-dict");
    }

    /// `pto.barrier_sync`
    BarrierSync {
        attrs { op_type: SyncOpType }

        /// Like `pto.barrier`, for the pipe that runs a kind of op.
        BARRIER_SYNC = "barrier_sync".format("`[` $op_type `]` attr-dict");
    }

    /// `pto.tsync`
    TSync {
        operands { events[*]: TILE_OR_PARTITION }

        /// Waits for the ops that produce its operands.
        TSYNC = "tsync".format("`ins` `(` $events `:` type($events) `)` attr-dict");
    }

    /// One end of a pipe's use of a buffer id, which works like a lock.
    BufferLock {
        attrs { op_type: PipeLikeAttr, buf_id: I32Attr, mode: I32Attr = 0 }
        all { .format("`` custom<BufferLock>($op_type, $buf_id, $mode) attr-dict").directives(DIRECTIVES).verify(lock) }

        /// Holds a pipe until a buffer id is free, and takes it.
        GET_BUF = "get_buf";
        /// Frees a buffer id once a pipe has finished its earlier ops.
        RLS_BUF = "rls_buf";
    }

    /// A [`BufferLock`] that is chosen as the kernel runs.
    DynamicBufferLock {
        operands { buf_id: INDEX }
        attrs { op_type: PipeLikeAttr, mode: I32Attr = 0 }
        all { .format("`` custom<BufferLock>($op_type, $buf_id, $mode) attr-dict").directives(DIRECTIVES).verify(dynamic_lock) }

        /// Like `pto.get_buf`, with the id as an operand.
        GET_BUF_DYN = "get_buf_dyn";
        /// Like `pto.rls_buf`, with the id as an operand.
        RLS_BUF_DYN = "rls_buf_dyn";
    }

    /// One end of a flag between cores.
    CoreFlag {
        operands { event_id_dyn[?]: INDEX }
        attrs { pipe: Pipe, event_id[?]: I32Attr, ffts_mode[?]: I32Attr }
        all { .syntax(core_flags::parse, core_flags::print).verify(core_flag) }

        /// Signals other cores once a pipe has finished its earlier ops.
        SYNC_SET = "sync.set";
        /// Holds a pipe until other cores have signalled.
        SYNC_WAIT = "sync.wait";
    }

    /// `pto.set_cross_block`
    SetCrossBlock {
        operands { event_id_dyn[?]: EVENT_NUMBER }
        attrs { pipe: Pipe, event_id[?]: I32Attr, ffts_mode: I32Attr = 0 }

        /// Signals the cores of the other blocks.
        SET_CROSS_BLOCK = "set_cross_block".syntax(core_flags::parse, core_flags::print).verify(signal_blocks);
    }

    /// A flag between blocks, or between the cores of one.
    BlockFlag {
        operands { event_id_dyn[?]: EVENT_NUMBER }
        attrs { pipe: Pipe, event_id[?]: I32Attr }
        all { .syntax(core_flags::parse, core_flags::print).verify(|op| block_flag(op, Check::new(op).arch.choose(15, 31))) }

        /// Holds a pipe until the other blocks have signalled.
        WAIT_CROSS_BLOCK = "wait_cross_block".verify(|op| block_flag(op, 15));
        /// Signals the other cores of this block.
        SET_INTRA_BLOCK = "set_intra_block";
        /// Holds a pipe until another core of this block has signalled.
        WAIT_INTRA_BLOCK = "wait_intra_block";
    }

    /// `pto.set_ffts`
    SetFfts {
        operands { ffts: BARE_POINTER_OR_MEMREF }

        /// Says where in global memory the flags between cores are kept. Earlier releases took a memref.
        SET_FFTS = "set_ffts".format("$ffts attr-dict `:` type($ffts)").verify(flag_memory);
    }

    /// `pto.syncall`
    SyncAll {
        operands { gm_workspace[?]: POINTER_OR_VIEW, used_cores[?]: I32 }
        attrs { mode: SyncAllMode, core_type: SyncCoreType }

        /// Waits until all cores of a kind have come here.
        SYNCALL = "syncall".directives(DIRECTIVES).verify(all_cores).format(
            "`(` custom<Workspace>($gm_workspace, $used_cores, type($gm_workspace)) `)`
            `mode` `=` qualified($mode) `,` `core_type` `=` qualified($core_type) attr-dict"
        );
    }

    /// `pto.fence.barrier_all`
    Fence {
        attrs { scope: FenceScope }

        /// Makes earlier writes visible before later accesses.
        FENCE_BARRIER_ALL = "fence.barrier_all".format("$scope attr-dict");
    }

    /// `pto.cmo.cacheinvalid`
    CacheInvalid {
        operands { addr[?]: ANY }
        attrs { space: AddressSpace }

        /// Writes back and drops the cache line at an address, or the whole data cache.
        CMO_CACHEINVALID = "cmo.cacheinvalid".format("custom<CacheLines>($addr, type($addr), $space) attr-dict")
            .directives(DIRECTIVES).verify(invalidate)
            .generic_if(|op, _| op.num_operands() > 0 && CacheInvalid(op).space() != AddressSpace::Gm);
    }
}

fn locking(check: Check<'_>, pipe: Pipe, mode: i64) -> Result {
    require!(
        check,
        !matches!(pipe, Pipe::All | Pipe::Unassigned),
        "names {pipe}, but needs one pipe"
    );
    check.number("mode", mode).at_least(0).map(drop)
}

fn lock(op: Op<'_>) -> Result {
    let (check, lock) = (Check::new(op), BufferLock(op));
    check.number("buf_id", lock.buf_id()).between(0, 31)?;
    locking(check, lock.op_type(), lock.mode())
}

fn dynamic_lock(op: Op<'_>) -> Result {
    locking(Check::new(op), DynamicBufferLock(op).op_type(), DynamicBufferLock(op).mode())
}

/// The pipe of an op that sets or waits for a flag between cores, and the flag's id if that is an
/// attribute.
pub fn core_flag_of(op: Op<'_>) -> Option<(Pipe, Option<i64>)> {
    match_op!(op, {
        flag @ CoreFlag | SetCrossBlock | BlockFlag => Some((flag.pipe(), flag.event_id())),
        _ => None,
    })
}

/// As [`core_flag_of`], and requires that the id be given exactly once.
fn pipe_and_id(check: Check<'_>) -> Result<(Pipe, Option<i64>)> {
    let (pipe, id) = core_flag_of(check.op).expect("the op is a flag between cores");
    let has_no_operand = check.op.num_operands() == 0;
    check.given_exactly("event_id", id.is_some(), has_no_operand, "without an operand")?;
    Ok((pipe, id))
}

fn block_flag(op: Op<'_>, last_id: i64) -> Result {
    let check = Check::new(op);
    let (pipe, id) = pipe_and_id(check)?;
    let can_signal =
        matches!(pipe, Pipe::S | Pipe::V | Pipe::Mte1 | Pipe::Mte2 | Pipe::Mte3 | Pipe::Fix);
    require!(
        check,
        can_signal,
        "names {pipe}, but takes PIPE_S, PIPE_V, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX"
    );
    if pipe == Pipe::S {
        check.needs_a5("PIPE_S")?;
    }
    check.number("event_id", id).between(0, last_id).map(drop)
}

fn signal_blocks(op: Op<'_>) -> Result {
    Check::new(op).number("ffts_mode", SetCrossBlock(op).ffts_mode()).equals(0)?;
    let pipe = SetCrossBlock(op).pipe();
    require!(Check::new(op), pipe != Pipe::S, "names PIPE_S, but needs another pipe");
    block_flag(op, 15)
}

fn core_flag(op: Op<'_>) -> Result {
    let (check, flag) = (Check::new(op), CoreFlag(op));
    pipe_and_id(check)?;
    let mode = check.number("ffts_mode", flag.ffts_mode()).between(0, 2)?;
    if !check.is_a5() {
        return Ok(());
    }
    require!(
        check,
        flag.pipe() != Pipe::S || mode.is(0),
        "names PIPE_S, which needs 'ffts_mode' 0"
    );
    block_flag(op, 15)
}

impl SyncAll<'_> {
    /// The flags between cores that the library takes for it, a bit for each.
    pub fn core_flags(self) -> u32 {
        match (self.mode(), self.core_type()) {
            (SyncAllMode::Soft, _) => 0,
            (_, SyncCoreType::AivOnly) => 1 << 14,
            (_, SyncCoreType::AicOnly) => 1 << 11,
            (_, SyncCoreType::Mix) => 0b111 << 11,
        }
    }
}

fn flag_memory(op: Op<'_>) -> Result {
    let (check, ffts) = (Check::new(op), SetFfts(op).ffts());
    let element = match ffts.ty() {
        ty if ty.is_memref() => check.element("ffts", ty.element()),
        _ => check.pointee("ffts", ffts)?,
    };
    element.among(E::INT8.or(E::INT64)).map(drop)
}

fn all_cores(op: Op<'_>) -> Result {
    let (check, sync) = (Check::new(op), SyncAll(op));
    let is_soft = sync.mode() == SyncAllMode::Soft;
    check.given_exactly("gm_workspace", sync.gm_workspace().is_some(), is_soft, "in soft mode")?;
    check.given_only("used_cores", sync.used_cores().is_some(), is_soft, "in soft mode")?;
    let Some(workspace) = sync.gm_workspace() else { return Ok(()) };
    let Ok(view) = check.view("gm_workspace", workspace) else {
        return check.global_pointee("gm_workspace", workspace)?.among(E::INT32).map(drop);
    };
    view.not_empty()?.element().among(E::INT32)?;
    view.elements().at_least(16).map(drop)
}

fn invalidate(op: Op<'_>) -> Result {
    let (check, invalidate) = (Check::new(op), CacheInvalid(op));
    let space = invalidate.space();
    require!(
        check,
        matches!(space, AddressSpace::Gm | AddressSpace::Zero),
        "names {space}, but only gm is cached"
    );
    match invalidate.addr() {
        Some(addr) if addr.ty().downcast::<PointerType>().is_some() => {
            check.global_pointee("addr", addr).map(drop)
        }
        Some(addr) => check.view("addr", addr).map(drop),
        None => Ok(()),
    }
}
