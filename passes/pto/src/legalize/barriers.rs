//! Orders the ops that replace one op, in a kernel whose flags were written for that op.

use tilir_ir::interfaces::Loop;
use tilir_ir::{Ir, Op, OpId, Position};
use tilir_pto::device::Model;
use tilir_pto::{Arch, Pipe, ops};

/// The pipes that an op, and those inside it, work on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pipes {
    None,
    One(Pipe),
    Several,
}

pub(super) fn pipes_of(op: Op<'_>, arch: Arch) -> Pipes {
    let phases = op.walk().flat_map(|op| Model::on(op, arch).phases());
    phases.fold(Pipes::None, |all, phase| match all {
        Pipes::None => Pipes::One(phase.pipe),
        _ if all == Pipes::One(phase.pipe) => all,
        _ => Pipes::Several,
    })
}

/// Puts barriers among `made`, which replace an op that worked on `original`.
///
/// If all stay on its pipe, its flags hold for them too, and they need only follow each other. The
/// first waits as well, since an earlier iteration may still be using a new tile.
pub(super) fn order(
    ir: &mut Ir,
    made: &[OpId],
    original: Pipes,
    has_new_scratch: bool,
    arch: Arch,
) {
    let work = made.iter().map(|&op| (op, pipes_of(ir.op(op), arch)));
    let work: Vec<_> = work.filter(|&(_, pipes)| pipes != Pipes::None).collect();
    let Some(&(last, _)) = work.last() else { return };
    let keeps_pipes = work.iter().all(|&(_, pipes)| pipes == original);
    let has_loops = work.iter().any(|&(op, _)| ir.op(op).num_regions() > 0);
    let reuses_scratch =
        has_new_scratch && ir.op(last).ancestors().any(|op| op.interface::<Loop>().is_some());
    let pipe = match original {
        _ if keeps_pipes && work.len() == 1 && !has_loops && !reuses_scratch => return,
        Pipes::One(pipe) if keeps_pipes => pipe,
        _ => Pipe::All,
    };
    let mut barriers: Vec<_> = work.iter().map(|&(op, _)| (Position::Before(op), pipe)).collect();
    barriers.extend((pipe == Pipe::All).then_some((Position::After(last), pipe)));
    for &(outer, pipes) in work.iter().filter(|&&(op, _)| ir.op(op).num_regions() > 0) {
        let nested = ir.op(outer).walk().filter(|&op| op.num_regions() == 0);
        let nested = nested.filter(|&op| pipes_of(op, arch) != Pipes::None);
        let pipe = if let Pipes::One(pipe) = pipes { pipe } else { Pipe::All };
        barriers.extend(nested.map(|op| (Position::Before(op.id()), pipe)));
    }
    let loc = ir.op(last).loc();
    for (position, pipe) in barriers.into_iter().filter(|&(_, pipe)| !arch.orders_itself(pipe)) {
        let barrier = ops::BARRIER::build(ir.ctx(), pipe);
        ir.builder(position, loc).create(barrier);
    }
}
