//! Folds and canonicalization patterns.

pub(crate) mod bases;
pub(crate) mod control;
pub(crate) mod extremes;
pub(crate) mod maps;

use std::ops::Range;

use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use crate::{Applied, Parallel};

/// Gives an op another map in a slot, and its operands in the place of the old map's.
pub(crate) fn set_map(
    state: &mut OpState,
    ctx: &Context,
    slot: usize,
    old: Range<usize>,
    new: &Applied,
) {
    state.slots[slot] = Some(AffineMapAttr::encode(ctx, &new.map));
    state.operands.drain(old.clone());
    state.operands.insert_from_slice(old.start, &new.operands);
}

/// An `affine.parallel` with other lower and upper bounds, in the same groups.
pub(crate) fn with_parallel_bounds(op: Op<'_>, [lower, upper]: &[Applied; 2]) -> OpState {
    let operands = lower.operands.iter().chain(&upper.operands).copied().collect();
    OpState { operands, ..OpState::like(op) }
        .with(op.ctx(), Parallel::ATTRS.lower_map, &lower.map)
        .with(op.ctx(), Parallel::ATTRS.upper_map, &upper.map)
}

/// The items without those that are equal to an earlier one.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: &[T]) -> Vec<T> {
    let mut seen = hashbrown::HashSet::new();
    items.iter().filter(|&item| seen.insert(item)).cloned().collect()
}

fn index_attr(op: Op<'_>, value: i64) -> AttrId {
    op.ctx().int_attr(TypeId::INDEX, value)
}
