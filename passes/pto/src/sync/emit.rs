//! Turns inserted signals into ops.

use tilir_ir::limits::with_stack;
use tilir_ir::{AttrClass, Ir, Loc, Op, OpState, Position};
use tilir_pto::ops::{self, Section};
use tilir_pto::{Event, KernelKind, Pipe};

use super::kernel::{Kernel, Sequence};
use super::lanes::{Flag, Signal};

/// Marks the barrier before a return, as ptoas does.
const FINAL_BARRIER: &str = "pto.auto_sync_tail_barrier";

/// An op to make.
pub(super) struct Insertion {
    signal: Signal,
    position: Position,
    loc: Loc,
    /// The core whose section must hold it.
    section: Option<KernelKind>,
    is_final: bool,
}

impl Insertion {
    pub fn full_barrier(position: Position, loc: Loc) -> Self {
        Self { signal: Signal::FULL_BARRIER, position, loc, section: None, is_final: false }
    }

    pub fn final_barrier(exit: Op<'_>) -> Self {
        Self { is_final: true, ..Self::full_barrier(Position::Before(exit.id()), exit.loc()) }
    }
}

/// Lists the signals that were added to a kernel.
pub(super) fn list(kernel: &Kernel<'_>, insertions: &mut Vec<Insertion>) {
    list_sequence(&kernel.body, kernel.core, insertions);
}

fn list_sequence(
    sequence: &Sequence<'_>,
    core: Option<KernelKind>,
    insertions: &mut Vec<Insertion>,
) {
    for step in &sequence.steps {
        // Outside a section, the other core would run the signal too.
        let section =
            core.filter(|_| !step.op.ancestors().any(|op| op.cast::<Section<'_>>().is_some()));
        let (id, loc) = (step.op.id(), step.op.loc());
        let at =
            |position| move |signal| Insertion { signal, position, loc, section, is_final: false };
        let before = step.before.iter().copied();
        let after = step.after.iter().copied();
        insertions.extend(before.map(at(Position::Before(id))));
        // Each goes right after the op, and so before those made earlier.
        insertions.extend(after.rev().map(at(Position::After(id))));
        step.parts().iter().for_each(|part| with_stack(|| list_sequence(part, core, insertions)));
    }
}

pub(super) fn build(ir: &mut Ir, insertions: &[Insertion]) {
    let ctx = ir.ctx().clone();
    for &Insertion { signal, mut position, loc, section, is_final } in insertions {
        let flag_op = |def, Flag { from, to, id }| {
            let event = Event::ALL[usize::from(id?)];
            let state = OpState::new(def, loc).attr("event_id", Event::encode(&ctx, event));
            let pipes = [("src_pipe", from), ("dst_pipe", to)].into_iter();
            Some(pipes.fold(state, |state, (name, lane)| {
                state.attr(name, Pipe::encode(&ctx, lane.pipe()))
            }))
        };
        let state = match signal {
            Signal::Set(flag) => flag_op(&ops::SET_FLAG, flag),
            Signal::Wait(flag) => flag_op(&ops::WAIT_FLAG, flag),
            Signal::Barrier(lane) => {
                Some(OpState::new(&ops::BARRIER, loc).attr("pipe", Pipe::encode(&ctx, lane.pipe())))
            }
            Signal::Release(..) | Signal::Acquire(..) => None,
        };
        let mut state = state.expect("only barriers and flags with ids are inserted");
        if is_final {
            state.set_attr(&ctx, FINAL_BARRIER, tilir_ir::AttrId::UNIT);
        }
        if let Some(core) = section {
            let def =
                if core == KernelKind::Cube { &ops::SECTION_CUBE } else { &ops::SECTION_VECTOR };
            let region = ir.create_region();
            let block = ir.add_block(region, &[], loc);
            ir.build(position, OpState::new(def, loc).region(region));
            position = Position::End(block);
        }
        ir.build(position, state);
    }
}
