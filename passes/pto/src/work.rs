//! How much work the heuristics take an op to be.

use tilir_ir::Op;
use tilir_pto::Pipe;
use tilir_pto::device::{Model, Step};
use tilir_pto::ops::valid_at;

/// Each step of an op that works, with its pipe and its cycles. A valid size that is no constant counts as the whole.
pub(crate) fn work_of(model: &Model<'_>) -> impl Iterator<Item = (Pipe, u64)> {
    let valid_shape = |tile| {
        let [rows, cols] = valid_at(tile, model.op()).map(|size| usize::try_from(size?).ok());
        Some([rows?, cols?])
    };
    model.steps().iter().enumerate().filter_map(move |(index, step)| match *step {
        Step::Work(pipe) => Some((pipe, model.cycles(index, valid_shape))),
        _ => None,
    })
}

/// How often a loop is taken to run.
pub(crate) fn likely_trips(op: Op<'_>) -> u64 {
    op.cast().and_then(tilir_scf::For::trip_count).map_or(4, |trips| trips.clamp(1, 16) as u64)
}
