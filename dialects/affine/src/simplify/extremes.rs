//! Simplifying `affine.min` and `affine.max`.

use tilir_ir::affine::AffineExpr;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, Rewriter, require};

use super::maps::constant_value;
use super::{distinct, index_attr, set_map};
use crate::linear::MAX_RESULTS;
use crate::{APPLY, Applied, MIN, Mapped, linear};

fn with_map(op: Op<'_>, new: &Applied) -> OpState {
    let mut state = OpState::like(op);
    set_map(&mut state, op.ctx(), Mapped::ATTRS.map.slot, 0..op.num_operands(), new);
    state
}

/// Gives the op the map that `change` makes of its own, if that is another.
fn change_map(
    rw: &mut Rewriter<'_>,
    id: OpId,
    change: fn(Op<'_>, &Applied) -> Option<Applied>,
) -> Option<()> {
    let (op, old) = (rw.op(id), Mapped(rw.op(id)).applied());
    let state = with_map(op, &change(op, &old).filter(|new| *new != old)?);
    rw.update(id, &state);
    Some(())
}

pub(crate) fn fold_extreme(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let old = Mapped(op).applied();
    let fold = |expr: &AffineExpr| {
        constant_value(expr, &old, constants).map_or_else(|| expr.clone(), Into::into)
    };
    let results: Vec<_> = old.map.results.iter().map(fold).collect();
    if let Some(numbers) = results.iter().map(AffineExpr::as_constant).collect::<Option<Vec<_>>>() {
        let extreme =
            if op.is(&MIN) { numbers.into_iter().min() } else { numbers.into_iter().max() };
        return Some(index_attr(op, extreme?).into());
    }
    match &results[..] {
        [only] if let Some(operand) = old.operand_for(only) => Some(operand.into()),
        _ if results == old.map.results => None,
        _ => Some(Folded::update(with_map(op, &old.with_results(results)))),
    }
}

pub(crate) fn single_result(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Mapped(rw.op(id));
    require(op.map().results.len() == 1)?;
    let applied = op.applied().with_valid_symbols(op.0)?;
    let state = APPLY::build(rw.ctx(), &applied.operands, &applied.map);
    rw.replace_with(id, state);
    Some(())
}

pub(crate) fn repeated_results(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    change_map(rw, id, |_, old| Some(old.with_results(distinct(&old.map.results))))
}

/// A result that is itself a minimum, in a minimum, gives way to that one's results.
pub(crate) fn nested_extremes(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    change_map(rw, id, |op, old| {
        require(
            !op.parent_region()?.is_graph()
                || op
                    .operands()
                    .filter_map(Value::defining_op)
                    .all(|it| it.block() != op.block() || it.is_before(op)),
        )?;
        let inner =
            |result: &AffineExpr| op.ir().value(old.operand_for(result)?).defined_by(op.def());
        let (mut inputs, all) = (old.inputs(), old.map.results.iter());
        let mut results: Vec<_> =
            all.clone().filter(|result| inner(result).is_none()).cloned().collect();
        for inner in all.filter_map(inner) {
            results.extend(inputs.append(&Mapped(inner).applied()));
            require(results.len() <= MAX_RESULTS)?;
        }
        Some(inputs.finish(results))
    })
}

/// Results that are plain sums are sorted by their factors, so that equal ops look alike.
pub(crate) fn order_results(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    change_map(rw, id, |_, old| {
        require(old.map.results.len() <= MAX_RESULTS)?;
        let keyed = |result: &AffineExpr| {
            Some((linear::factors(result, old.map.dims, old.map.symbols)?, result.clone()))
        };
        let mut results: Vec<_> = old.map.results.iter().map(keyed).collect::<Option<_>>()?;
        results.sort_by(|a, b| a.0.cmp(&b.0));
        Some(old.with_results(results.into_iter().map(|(_, result)| result).collect()))
    })
}
