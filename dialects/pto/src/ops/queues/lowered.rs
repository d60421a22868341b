//! The ops that take a queue as a value.

use tilir_ir::prelude::*;

use super::contracts::CONTRACTS;
use super::*;
use crate::PushEpilogue;
use crate::check::Spaces;
use crate::constraints::*;
use crate::effects::SCALAR_UNIT;
use crate::ops::kernel_kind;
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
        INITIALIZE_L2G2L_PIPE = "initialize_l2g2l_pipe".verify(global_pipe).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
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
        INITIALIZE_L2L_PIPE = "initialize_l2l_pipe".verify(local_pipe).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
            "`{` custom<PipeShape>($dir_mask, $slot_size, $slot_num, $flag_base, $nosplit) `}`
            `(` custom<TypedOperands>($local_addr, $peer_local_addr, type($local_addr), type($peer_local_addr)) `)` attr-dict `->` type($pipe)"
        );
    }

    /// `pto.talloc`
    TAlloc {
        operands { entry: VIEW_OUT, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Points `entry` at the slot of a queue to fill next.
        TALLOC = "talloc".with(&Runs::On(Pipe::Mte3)).verify(|op| lowered(op, true))
            .format("`(` $entry `,` $pipe_handle `:` type($entry) `,` type($pipe_handle) `)` `{` `split` `=` $split `}` attr-dict");
    }

    /// `pto.tpush`
    TPush {
        operands { tile: ENTRY_IN, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Sends a tile or a slot through a queue.
        TPUSH = "tpush".format(THROUGH_PIPE).with(&PUSHES).verify(|op| lowered(op, true));
    }

    /// `pto.tpop`
    TPop {
        operands { tile: ENTRY_OUT, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Waits for the next entry of a queue, and points `tile` at it.
        TPOP = "tpop".format(THROUGH_PIPE).with(&POPS).verify(|op| lowered(op, false));
    }

    /// `pto.tfree`
    TFree {
        operands { entry[?]: ENTRY_IN, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Gives the slot that was popped last back to its queue.
        TFREE = "tfree".with(&SCALAR_UNIT).verify(|op| lowered(op, false))
            .format("`(` operands `:` type(operands) `)` `{` `split` `=` $split `}` attr-dict");
    }
}

fn flags_and_peer(
    check: Check<'_>,
    dir_mask: i64,
    flag_base: Option<i64>,
    has_local: bool,
    has_peer: bool,
) -> Result {
    // Each direction takes two of the 16 flags between cores.
    check.number("flag_base", flag_base).between(0, 16 - 2 * i64::from(dir_mask.count_ones()))?;
    check.given_exactly(
        "peer_local_addr",
        has_peer,
        has_local && dir_mask == BOTH_WAYS,
        "with 'local_addr' and dir_mask = 3",
    )
}

fn global_pipe(op: Op<'_>) -> Result {
    let (check, pipe) = (Check::new(op), GlobalPipe(op));
    let has_local = pipe.local_addr().is_some();
    has_slots(check, pipe.dir_mask(), pipe.slot_size(), pipe.slot_num(), pipe.local_slot_num())?;
    check.given_only(
        "local_slot_num",
        pipe.local_slot_num().is_some(),
        has_local,
        "with 'local_addr'",
    )?;
    flags_and_peer(
        check,
        pipe.dir_mask(),
        pipe.flag_base(),
        has_local,
        pipe.peer_local_addr().is_some(),
    )
}

fn local_pipe(op: Op<'_>) -> Result {
    let (check, pipe) = (Check::new(op), LocalPipe(op));
    has_slots(check, pipe.dir_mask(), pipe.slot_size(), pipe.slot_num(), None)?;
    flags_and_peer(check, pipe.dir_mask(), pipe.flag_base(), true, pipe.peer_local_addr().is_some())
}

fn lowered(op: Op<'_>, sends: bool) -> Result {
    let (check, core) = (Check::new(op), kernel_kind(op));
    ensure!(
        op,
        core.is_some() || is_in_helper(op),
        "must be in a kernel or section of a known kind"
    );
    let opener =
        op.operands().find(|value| (PIPE.accepts)(value.ty())).and_then(Value::defining_op);
    let global = opener.and_then(Op::cast::<GlobalPipe<'_>>);
    ensure!(
        op,
        global.is_some() || opener.is_some_and(|opener| opener.is(&INITIALIZE_L2L_PIPE)),
        "needs a queue straight from the op that opens it"
    );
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
