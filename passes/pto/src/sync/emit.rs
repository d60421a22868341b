//! Builds the flags and barriers that insertion has chosen.

use tilir_ir::limits::with_stack;
use tilir_ir::{AttrId, Context, Ir, Loc, Op, OpState, Position};
use tilir_pto::ops::{self, Section};
use tilir_pto::{Event, KernelKind};

use super::kernel::{Kernel, Sequence};
use super::sync_ops::{Flag, SyncOp};
use crate::lower::create_section;

/// Marks the barrier before a return, as ptoas does.
const FINAL_BARRIER: &str = "pto.auto_sync_tail_barrier";

/// An op to make.
pub(super) struct Insertion {
    sync_op: SyncOp,
    position: Position,
    loc: Loc,
    /// The core whose section must hold it.
    section: Option<KernelKind>,
    is_final: bool,
}

impl Insertion {
    pub fn full_barrier(position: Position, loc: Loc) -> Self {
        Self { sync_op: SyncOp::FULL_BARRIER, position, loc, section: None, is_final: false }
    }

    pub fn final_barrier(exit: Op<'_>) -> Self {
        Self { is_final: true, ..Self::full_barrier(Position::Before(exit.id()), exit.loc()) }
    }
}

/// Lists the sync ops that were added to a kernel.
pub(super) fn list(kernel: &Kernel<'_>, insertions: &mut Vec<Insertion>) {
    list_sequence(&kernel.body, kernel.core, insertions);
}

fn list_sequence(
    sequence: &Sequence<'_>,
    core: Option<KernelKind>,
    insertions: &mut Vec<Insertion>,
) {
    for step in &sequence.steps {
        // Outside a section, the other core would run the sync op too.
        let section =
            core.filter(|_| !step.op.ancestors().any(|op| op.cast::<Section<'_>>().is_some()));
        let (id, loc) = (step.op.id(), step.op.loc());
        let at = |position| {
            move |sync_op| Insertion { sync_op, position, loc, section, is_final: false }
        };
        let before = step.before.iter().copied();
        let after = step.after.iter().copied();
        insertions.extend(before.map(at(Position::Before(id))));
        // In reverse, since each is built right after the op, and so before those built earlier.
        insertions.extend(after.rev().map(at(Position::After(id))));
        step.regions()
            .iter()
            .for_each(|region| with_stack(|| list_sequence(region, core, insertions)));
    }
}

pub(super) fn build(ir: &mut Ir, insertions: &[Insertion]) {
    for &Insertion { sync_op, position, loc, section, is_final } in insertions {
        let state = describe(ir.ctx(), sync_op);
        let mut state = state.expect("only barriers and flags with ids are inserted");
        if is_final {
            state.set_attr(ir.ctx(), FINAL_BARRIER, AttrId::UNIT);
        }
        let mut builder = ir.builder(position, loc);
        if let Some(core) = section {
            builder.position = Position::End(create_section(&mut builder, core));
        }
        builder.create(state);
    }
}

fn describe(ctx: &Context, sync_op: SyncOp) -> Option<OpState> {
    match sync_op {
        SyncOp::Set(Flag { from, to, id }) | SyncOp::Wait(Flag { from, to, id }) => {
            let is_set = matches!(sync_op, SyncOp::Set(_));
            let build = if is_set { ops::SET_FLAG::build } else { ops::WAIT_FLAG::build };
            Some(build(ctx, from.as_pipe(), to.as_pipe(), Event::ALL[usize::from(id?)]))
        }
        SyncOp::Barrier(pipe) => Some(ops::BARRIER::build(ctx, pipe.as_pipe())),
        SyncOp::Release(..) | SyncOp::Acquire(..) => None,
    }
}
