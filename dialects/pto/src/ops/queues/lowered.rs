//! The ops that take a queue as a value.

use tilir_ir::prelude::*;

use super::contracts::CONTRACTS;
use super::device::*;
use super::*;
use crate::PushEpilogue;
use crate::check::Spaces;
use crate::constraints::*;
use crate::ops::kernel_kind;
use crate::roles::*;
use crate::syntax::DIRECTIVES;

const THROUGH_PIPE: &str = "`(` $tile `,` $pipe_handle `:` type($tile) `,` type($pipe_handle) `)` `{` `split` `=` $split `}`
    (`aiv_subblockid` `(` $aiv_subblockid^ `)`)? attr-dict";

ops! {
    pub(crate) static LOWERED_QUEUES in "pto";

    /// `pto.initialize_l2g2l_pipe`
    GlobalPipe {
        operands { gm_addr: ANY, local_addr[?]: ANY, peer_local_addr[?]: ANY }
        results { pipe: PIPE }
        attrs {
            dir_mask: I8Attr, slot_size: I32Attr, slot_num: I32Attr, local_slot_num[?]: I32Attr, flag_base[?]: I32Attr,
            nosplit[?]: BoolAttr, acc_push_epilogue[?]: PushEpilogue,
        }

        /// A queue whose slots are in global memory.
        INITIALIZE_L2G2L_PIPE = "initialize_l2g2l_pipe".with(&OPENS).verify(initialize).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
            "`{` custom<PipeShape>($dir_mask, $slot_size, $slot_num, $local_slot_num, $flag_base, $nosplit) `}`
            `(` custom<TypedOperands>($gm_addr, $local_addr, $peer_local_addr, type($gm_addr), type($local_addr), type($peer_local_addr)) `)`
            attr-dict `->` type($pipe)"
        );
    }

    /// `pto.initialize_l2l_pipe`
    LocalPipe {
        operands { local_addr: ANY, peer_local_addr[?]: ANY }
        results { pipe: PIPE }
        attrs { dir_mask: I8Attr, slot_size: I32Attr, slot_num: I32Attr, flag_base[?]: I32Attr, nosplit[?]: BoolAttr, acc_push_epilogue[?]: PushEpilogue }

        /// A queue whose slots are in the receiver's on-chip buffer.
        INITIALIZE_L2L_PIPE = "initialize_l2l_pipe".with(&OPENS).verify(initialize).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
            "`{` custom<PipeShape>($dir_mask, $slot_size, $slot_num, $flag_base, $nosplit) `}`
            `(` custom<TypedOperands>($local_addr, $peer_local_addr, type($local_addr), type($peer_local_addr)) `)` attr-dict `->` type($pipe)"
        );
    }

    /// `pto.talloc`
    TAlloc {
        operands { entry: VIEW => OUTPUT | Reassigned, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Points `entry` at the slot of a queue to fill next.
        TALLOC = "talloc".with(&ALLOCATES).verify(|op| lowered(op, true))
            .format("`(` $entry `,` $pipe_handle `:` type($entry) `,` type($pipe_handle) `)` `{` `split` `=` $split `}` attr-dict");
    }

    /// `pto.tpush`
    TPush {
        operands { tile: ENTRY => INPUT, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Sends a tile or a slot through a queue.
        TPUSH = "tpush".format(THROUGH_PIPE).with(&PUSHES).verify(|op| lowered(op, true));
    }

    /// `pto.tpop`
    TPop {
        operands { tile: ENTRY => OUTPUT | Reassigned, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Waits for the next entry of a queue, and points `tile` at it.
        TPOP = "tpop".format(THROUGH_PIPE).with(&POPS).verify(|op| lowered(op, false));
    }

    /// `pto.tfree`
    TFree {
        operands { entry[?]: ENTRY => INPUT, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Gives the slot that was popped last back to its queue.
        TFREE = "tfree".with(&FREES).verify(|op| lowered(op, false))
            .format("`(` operands `:` type(operands) `)` `{` `split` `=` $split `}` attr-dict");
    }
}

/// The parts of an op that opens a queue as a value: a [`GlobalPipe`] or a [`LocalPipe`].
#[derive(Clone, Copy, Debug)]
pub struct QueueInit<'a> {
    /// The op.
    pub op: Op<'a>,
    /// Its result.
    pub pipe: Value<'a>,
    /// The slots in global memory, which only a [`GlobalPipe`] has.
    pub gm_addr: Option<Value<'a>>,
    /// The receiver's buffer.
    pub local_addr: Option<Value<'a>>,
    /// In a queue for both directions, the buffer of the second.
    pub peer_local_addr: Option<Value<'a>>,
    /// [`CUBE_TO_VECTOR`], [`VECTOR_TO_CUBE`] or both.
    pub dir_mask: i64,
    /// The bytes of a slot.
    pub slot_size: i64,
    /// The number of slots.
    pub slot_num: i64,
    /// The number of slots in the receiver's buffer, if that differs.
    pub local_slot_num: Option<i64>,
    /// The first of its flags between cores.
    pub flag_base: Option<i64>,
    /// Whether entries go to the vector cores whole.
    pub nosplit: Option<bool>,
    /// What happens to a pushed accumulator.
    pub acc_push_epilogue: Option<PushEpilogue>,
}

impl<'a> QueueInit<'a> {
    /// The parts of `op`, if it opens a queue as a value.
    #[inline]
    pub fn of(op: Op<'a>) -> Option<Self> {
        let (gm_addr, local_addr, local_slot_num) = match_op!(op, {
            global @ GlobalPipe => {
                (Some(global.gm_addr()), global.local_addr(), global.local_slot_num())
            },
            local @ LocalPipe => (None, Some(local.local_addr()), None),
            _ => return None,
        });
        match_op!(op, {
            init @ GlobalPipe | LocalPipe => Some(Self {
                op,
                pipe: init.pipe(),
                gm_addr,
                local_addr,
                peer_local_addr: init.peer_local_addr(),
                dir_mask: init.dir_mask(),
                slot_size: init.slot_size(),
                slot_num: init.slot_num(),
                local_slot_num,
                flag_base: init.flag_base(),
                nosplit: init.nosplit(),
                acc_push_epilogue: init.acc_push_epilogue(),
            }),
            _ => None,
        })
    }

    /// The op that opens the queue of a `pto.talloc`, `pto.tpush`, `pto.tpop` or `pto.tfree`.
    pub fn used_by(transfer: Op<'a>) -> Option<Self> {
        match_op!(transfer, {
            it @ TAlloc | TPush | TPop | TFree => Self::of(it.pipe_handle().defining_op()?),
            _ => None,
        })
    }

    /// The id by which the front end named the queue.
    pub fn front_end_id(&self) -> Option<i64> {
        self.op.attr(marks::FRONTEND_ID)?.as_i64()
    }
}

fn initialize(op: Op<'_>) -> Result {
    let Some(init) = QueueInit::of(op) else { return Ok(()) };
    let (check, has_local) = (Check::new(op), init.local_addr.is_some());
    has_slots(check, init.dir_mask, init.slot_size, init.slot_num, init.local_slot_num)?;
    check.given_only(
        "local_slot_num",
        init.local_slot_num.is_some(),
        has_local,
        "with 'local_addr'",
    )?;
    // Each direction takes two of the 16 flags between cores.
    let flags = 2 * i64::from(init.dir_mask.count_ones());
    check.number("flag_base", init.flag_base).between(0, 16 - flags)?;
    check.given_exactly(
        "peer_local_addr",
        init.peer_local_addr.is_some(),
        has_local && init.dir_mask == BOTH_WAYS,
        "with 'local_addr' and dir_mask = 3",
    )
}

fn lowered(op: Op<'_>, sends: bool) -> Result {
    let (check, core) = (Check::new(op), kernel_kind(op));
    ensure!(
        op,
        core.is_some() || is_in_helper(op),
        "must be in a kernel or section of a known kind"
    );
    let init = QueueInit::used_by(op);
    let init = init.ok_or_else(|| op.error("needs a queue straight from the op that opens it"))?;
    let global = init.op.cast::<GlobalPipe<'_>>();
    split_entry(check, op.is(&TPUSH))?;
    if is_odd_split(op) {
        let direction =
            if (core == Some(KernelKind::Cube)) == sends { CUBE_TO_VECTOR } else { VECTOR_TO_CUBE };
        splits_oddly(
            check,
            direction,
            global.is_some_and(|pipe| {
                pipe.dir_mask() & direction != 0 && pipe.local_addr().is_some()
            }),
        )?;
    }
    let Some(entry) = entry_of(op) else { return Ok(()) };
    if let Some(tile) = check.tile("tile", entry) {
        let spaces = if op.is(&TFREE) {
            Spaces::ANY
        } else {
            Spaces::VEC.or(if sends { Spaces::ACC } else { Spaces::MAT })
        };
        return tile.in_space(spaces).map(drop);
    }
    let pipe = global.filter(|pipe| pipe.local_addr().is_none());
    let pipe = pipe.ok_or_else(|| {
        check.error("moves a slot, which needs a queue that is only in global memory")
    })?;
    let (entry, slots) = (check.view("entry", entry)?, check.view("gm_addr", pipe.gm_addr())?);
    entry.shaped_like(slots)?.element().same_as(slots.element())?;
    fills_slot(entry, pipe.slot_size(), split_of(op) != 0)
}
