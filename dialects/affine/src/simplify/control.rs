//! Simplifying loops and conditionals.

use tilir_cf::bodies::body;
use tilir_ir::affine::{AffineConstraint, IntegerSet};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, FoldResult, Folded, Rewriter, require};

use super::maps::constant_value;
use super::{distinct, with_parallel_bounds};
use crate::{APPLY, Applied, For, If, Parallel};

pub(crate) fn fold_for(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let view = For(op);
    if let Some(results) = known_results(view) {
        return Some(Folded::Many(results.into_iter().map(FoldResult::from).collect()));
    }
    let old = view.bounds();
    let lower = simplified_bound(op, &old[0], constants, true);
    let upper = simplified_bound(op, &old[1], &constants[old[0].operands.len()..], false);
    require(lower != old[0] || upper != old[1])?;
    let mut state = OpState::like(op);
    state.operands.clear();
    state.segments.clear();
    let state = state
        .operand_groups(&[&lower.operands, &upper.operands, &view.inits().ids()])
        .with(op.ctx(), For::ATTRS.lower_map, &lower.map)
        .with(op.ctx(), For::ATTRS.upper_map, &upper.map);
    Some(Folded::update(state))
}

fn simplified_bound(
    op: Op<'_>,
    bound: &Applied,
    constants: &Constants<'_>,
    is_lower: bool,
) -> Applied {
    let numbers = bound.map.results.iter().map(|result| constant_value(result, bound, constants));
    let numbers = numbers.collect::<Option<Vec<_>>>().into_iter().flatten();
    if let Some(number) = if is_lower { numbers.max() } else { numbers.min() } {
        return Applied::constants(&[number]);
    }
    let bound = bound.composed(op).canonical(op).without_beaten_results(op.ir(), is_lower);
    bound.with_results(distinct(&bound.map.results))
}

/// The results of a loop that never runs, or whose body only yields.
fn known_results(view: For<'_>) -> Option<Vec<Value<'_>>> {
    let trips = view.trip_count();
    require(view.0.num_results() > 0)?;
    if trips == Some(0) {
        return Some(view.inits().collect());
    }
    let end = view.body().first_op().filter(|first| first.next().is_none())?;
    let result = |(position, yielded)| match view.iter_args().position(|it| it == yielded) {
        Some(source) => (source == position || trips == Some(1)).then(|| view.inits().at(source)),
        None => (trips.is_some() && yielded != view.induction_variable()).then_some(yielded),
    };
    end.operands().enumerate().map(result).collect()
}

pub(crate) fn fold_parallel(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let old = Parallel(op).bounds();
    let new = old.each_ref().map(|bounds| bounds.composed(op));
    (new != old).then(|| Folded::update(with_parallel_bounds(op, &new)))
}

pub(crate) fn fold_if(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let old = If(op).constraints();
    let has_applies = op.operands().any(|operand| operand.defined_by(&APPLY).is_some());
    let new = if has_applies { old.composed(op).canonical(op) } else { old.canonical(op) };
    require(new != old)?;
    let constraints = new.map.results.into_iter().zip(&If(op).condition().constraints);
    let constraints =
        constraints.map(|(expr, old)| AffineConstraint { expr, is_equality: old.is_equality });
    let set = IntegerSet {
        dims: new.map.dims,
        symbols: new.map.symbols,
        constraints: constraints.collect(),
    };
    let state = OpState { operands: new.operands, ..OpState::like(op) };
    Some(Folded::update(state.with(op.ctx(), If::ATTRS.condition, &set)))
}

pub(crate) fn empty_else(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let otherwise = If(rw.op(id)).else_region().entry()?;
    require(rw.op(id).num_results() == 0 && otherwise.ops().nth(1).is_none())?;
    rw.erase_block(otherwise.id());
    Some(())
}

/// As upstream, only the conditions `0 == 0` and `1 == 0` count as known.
pub(crate) fn known_condition(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = If(rw.op(id));
    let region = match &view.condition().constraints[..] {
        [only] if only.is_equality && only.expr == 0.into() => view.then_region(),
        [only] if only.is_equality && only.expr == 1.into() => view.else_region(),
        _ => return None,
    };
    let block = (!region.is_empty()).then(|| body(region).id());
    let results = block.map(|block| rw.inline_body(block, Position::Before(id), &[]));
    rw.replace(id, &results.unwrap_or_default());
    Some(())
}
