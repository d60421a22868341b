//! Replacing an op with the result of its fold.

use super::{FoldResult, Folded, Materialize, Rewriter};
use crate::storage::ValueIds;
use crate::{Attr, AttrId, AttrKind, Ir, OpId, OpState, Position, Value, ValueId};

/// Fails, having changed nothing, if the dialect has no op for a constant.
#[inline]
pub(super) fn apply_fold(
    rw: &mut Rewriter<'_>,
    id: OpId,
    folded: &Folded,
    materialize: Option<&Materialize>,
) -> Option<()> {
    let describe = |ir: &Ir, index, value| -> Option<OpState> {
        let op = ir.op(id);
        materialize?.0(op.ctx(), value, op.result(index).type_id(), op.loc())
    };
    let value_of = |rw: &mut Rewriter<'_>, index, result| match result {
        FoldResult::Value(value) => Some(value),
        FoldResult::Constant(value) => reuse_constant(rw, id, value)
            .or_else(|| describe(rw, index, value).map(|state| rw.build_value(state))),
    };
    match folded {
        Folded::Update(state) => rw.update(id, state),
        &Folded::One(result) => {
            let value = value_of(rw, 0, result)?;
            rw.replace(id, &[value]);
        }
        Folded::Many(results) => {
            for (index, &result) in results.iter().enumerate() {
                if let FoldResult::Constant(value) = result {
                    describe(rw, index, value)?;
                }
            }
            let values: Option<ValueIds> = results
                .iter()
                .enumerate()
                .map(|(index, &result)| value_of(rw, index, result))
                .collect();
            rw.replace(id, &values?);
        }
    }
    Some(())
}

/// If an operand is a constant that only the replaced op uses, updates that constant to `value`
/// instead of creating another, so that a chain of folds allocates no ops. The constant op must be
/// able to represent `value`: it is of the same dialect, and already has a number, a splat or a
/// list of the same type.
#[inline]
fn reuse_constant(rw: &mut Rewriter<'_>, replaced: OpId, value: AttrId) -> Option<ValueId> {
    let form = |attr: Attr<'_>| match *attr.kind() {
        AttrKind::Integer { ty, .. } | AttrKind::Float { ty, .. } => Some((ty, false)),
        AttrKind::Dense { ty, .. } => Some((ty, attr.as_dense()?.is_splat())),
        _ => None,
    };
    let op = rw.op(replaced);
    let (wanted, loc) = (form(op.ctx().attr(value))?, op.loc());
    let is_spare = |operand: &Value<'_>| {
        op.num_results() == 1
            && operand.type_id() == op.result(0).type_id()
            && operand.has_one_use()
            && operand.constant().and_then(form) == Some(wanted)
            && operand.defining_op().is_some_and(|old| {
                old.block() == op.block()
                    && old.discardable().is_empty()
                    && old.def().dialect_name() == op.def().dialect_name()
            })
    };
    let result = op.operands().find(is_spare)?;
    let (spare, result) = (result.defining_op()?.id(), result.id());
    rw.revisit(spare);

    let ir = rw.untracked();
    if ir.op(spare).next().is_none_or(|next| next != replaced) {
        ir.insert(spare, Position::Before(replaced));
    }
    ir.set_loc(spare, loc);
    ir.set_slot(spare, 0, Some(value));
    Some(result)
}
