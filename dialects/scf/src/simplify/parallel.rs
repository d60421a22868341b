//! The patterns of `scf.parallel`.

use tilir_ir::ValueIds;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};

use super::kept;
use crate::views::{body, end};
use crate::{Dimension, Parallel};

/// The groups of operands that have one entry for each dimension.
const BOUNDS: [usize; 3] = {
    let keys = Parallel::OPERANDS;
    [keys.lower_bound.group(), keys.upper_bound.group(), keys.step.group()]
};

/// What the known trip counts of a grid allow.
pub(super) enum ShortDimensions {
    /// The body never runs.
    Empty,
    /// These dimensions, at least one, have a trip count of 1.
    Single(Vec<bool>),
}

impl ShortDimensions {
    pub fn of(ir: &Ir, dimensions: &[Dimension]) -> Option<Self> {
        let counts = dimensions.iter().map(|dimension| dimension.trip_count(ir));
        if counts.clone().any(|count| count == Some(0)) {
            return Some(Self::Empty);
        }
        let is_single: Vec<_> = counts.map(|count| count == Some(1)).collect();
        (is_single.contains(&true) || is_single.is_empty()).then_some(Self::Single(is_single))
    }
}

/// Replaces a loop with a zero-trip dimension by its initial values, and removes single-trip
/// dimensions.
pub(crate) fn parallel_short_dimensions(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = Parallel(rw.op(id));
    let (block, initial, lowers) =
        (view.body().id(), view.init_vals().ids(), view.lower_bound().ids());
    let ShortDimensions::Single(is_single) = ShortDimensions::of(rw, &view.dimensions())? else {
        rw.replace(id, &initial);
        return Some(());
    };
    if !is_single.contains(&false) {
        let reduce = end(view.region()).id();
        rw.inline_block(block, Position::Before(id), &lowers);
        let mut results = ValueIds::new();
        for (index, initial) in initial.into_iter().enumerate() {
            let (combine, value) =
                (body(rw.op(reduce).region(index)).id(), rw.op(reduce).operand(index).id());
            results.extend(rw.inline_body(combine, Position::Before(id), &[initial, value]));
        }
        rw.erase(reduce);
        rw.replace(id, &results);
        return Some(());
    }
    for (index, lower) in lowers.into_iter().enumerate().filter(|&(index, _)| is_single[index]) {
        rw.replace_all_uses(rw.block(block).argument(index).id(), lower);
    }
    rw.modify(id, |ir| {
        ir.erase_arguments(block, |index| is_single[index]);
        for group in BOUNDS {
            let bounds: ValueIds =
                kept(ir.op(id).operand_group(group), &is_single).map(Value::id).collect();
            ir.set_operand_group(id, group, &bounds);
        }
    });
    // MLIR copies the body here, and so simplifies the inner loops before it merges this one.
    for inner in rw.op(id).children().map(Op::id).collect::<Vec<_>>() {
        rw.revisit(inner);
    }
    Some(())
}

/// A loop that only holds another, whose bounds do not depend on it, is one loop over both grids.
pub(crate) fn nested_parallels(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Parallel(rw.op(id));
    let inner = outer.body().first_op()?.cast::<Parallel<'_>>()?;
    require(
        inner.0.next() == Some(end(outer.region())) && outer.unsigned_cmp() == inner.unsigned_cmp(),
    )?;
    require(outer.0.num_results() + inner.0.num_results() == 0)?;
    require(inner.0.operands().all(|bound| bound.block() != Some(outer.body())))?;
    let bounds = BOUNDS.map(|group| {
        outer
            .0
            .operand_group(group)
            .chain(inner.0.operand_group(group))
            .map(Value::id)
            .collect::<ValueIds>()
    });
    let (block, inner_block, inner) = (outer.body().id(), inner.body().id(), inner.0.id());
    let locs: Vec<_> = rw.block(inner_block).arguments().map(Value::loc).collect();
    let counters: ValueIds = locs
        .into_iter()
        .map(|loc| rw.untracked().add_argument(block, TypeId::INDEX, loc))
        .collect();
    rw.inline_body(inner_block, Position::Before(inner), &counters);
    rw.modify(id, |ir| {
        BOUNDS
            .into_iter()
            .zip(&bounds)
            .for_each(|(group, bounds)| ir.set_operand_group(id, group, bounds))
    });
    rw.erase(inner);
    Some(())
}
