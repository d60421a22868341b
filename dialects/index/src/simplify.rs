//! Folds and patterns. Each holds whether an index has 32 or 64 bits.

use std::cmp::Ordering;

use tilir_arith::{CmpIPredicate, Outcome};
use tilir_ir::num::ApInt;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, Rewriter, require};

use crate::eval::{arithmetic, resize};
use crate::*;

const WIDTHS: [u32; 2] = [32, 64];

/// What a binary op gives for two constants, if that is defined and the same at both widths.
fn compute(op: Op<'_>, lhs: &ApInt, rhs: &ApInt) -> Option<i64> {
    let [narrow, wide] = WIDTHS.map(|width| {
        match arithmetic(op).apply(0, &[lhs, rhs].map(|it| it.resize_signed(width).into())) {
            Outcome::Value(number) => number.as_int().cloned(),
            _ => None,
        }
    });
    let (narrow, wide) = (narrow?, wide?);
    require(wide.resize_signed(narrow.width()) == narrow)?;
    wide.to_i64()
}

pub(crate) fn fold_binary(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let rhs = constants[BinaryOp::OPERANDS.rhs]?;
    if let Some(lhs) = constants[BinaryOp::OPERANDS.lhs] {
        let value = compute(op, lhs.as_int()?, rhs.as_int()?)?;
        return Some(op.ctx().int_attr(TypeId::INDEX, value).into());
    }
    match rhs.as_i64()? {
        0 if op.is(&ADD) || op.is(&SUB) => Some(BinaryOp(op).lhs().into()),
        1 if op.is(&MUL) => Some(BinaryOp(op).lhs().into()),
        0 if op.is(&MUL) => Some(rhs.into()),
        _ => None,
    }
}

/// `(x op a) op b` is `x op (a op b)`.
pub(crate) fn merge_constants(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = BinaryOp(rw.op(id));
    let inner = BinaryOp(outer.lhs().defined_by(outer.0.def())?);
    // In a graph region, a chain of these could be a cycle.
    require(inner.0.block() != outer.0.block() || inner.0.is_before(outer.0))?;
    let [first, second] = [inner, outer].map(|op| op.rhs().constant()?.as_int());
    let (merged, lhs) = (compute(outer.0, first?, second?)?, inner.lhs().id());
    let def = outer.0.def();
    let merged = rw.build_value(CONSTANT::build(rw.ctx(), merged));
    rw.replace_with(id, rw.state(def).operands(&[lhs, merged]));
    Some(())
}

pub(crate) fn fold_cast(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let (input, ty) = (constants[CastOp::OPERANDS.input]?.as_int()?, CastOp(op).output().ty());
    let output = resize(op, input, ty.width()?);
    require(ty.is_index() || resize(op, &input.resize_signed(WIDTHS[0]), ty.width()?) == output)?;
    Some(op.ctx().apint_attr(ty.id(), output).into())
}

pub(crate) fn fold_comparison(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let (view, keys) = (CmpOp(op), CmpOp::OPERANDS);
    let predicate = CmpIPredicate::from(view.pred());
    let [narrow, wide] = WIDTHS.map(|width| {
        if view.lhs() == view.rhs() {
            return Some(predicate.accepts(Ordering::Equal));
        }
        let rhs = constants[keys.rhs]?.as_int()?.resize_signed(width);
        match constants[keys.lhs] {
            Some(lhs) => Some(predicate.holds(&lhs.as_int()?.resize_signed(width), &rhs)),
            None => compare_extreme(predicate, view.lhs().defined_as()?, &rhs),
        }
    });
    require(narrow? == wide?)?;
    Some(AttrId::from_bool(wide?).into())
}

/// The result of comparing a minimum or a maximum with `rhs`, if its constant operand decides that.
fn compare_extreme(predicate: CmpIPredicate, extreme: BinaryOp<'_>, rhs: &ApInt) -> Option<bool> {
    let kinds = [
        (&MINS, true, Ordering::Less),
        (&MINU, false, Ordering::Less),
        (&MAXS, true, Ordering::Greater),
        (&MAXU, false, Ordering::Greater),
    ];
    let (_, is_signed, side) = kinds.into_iter().find(|(def, ..)| extreme.0.is(def))?;
    let is_equality = matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne);
    require(is_equality || predicate.is_signed() == is_signed)?;
    let bound = extreme.rhs().constant()?.as_int()?.resize_signed(rhs.width());
    let order = if is_signed { bound.cmp_signed(rhs) } else { bound.cmp_unsigned(rhs) };
    // The value lies at its bound or to one side of it.
    require(order != side.reverse() && predicate.accepts(order) == predicate.accepts(side))?;
    Some(predicate.accepts(side))
}

/// `x - y == 0` is `x == y`. No order follows from a difference, which may wrap.
pub(crate) fn compare_difference(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = CmpOp(rw.op(id));
    require(matches!(op.pred(), IndexCmpPredicate::Eq | IndexCmpPredicate::Ne))?;
    let is_zero = |value: Value<'_>| value.constant().and_then(Attr::as_i64) == Some(0);
    let (difference, zero_is_first) = match (op.lhs(), op.rhs()) {
        (lhs, rhs) if is_zero(rhs) => (BinaryOp(lhs.defined_by(&SUB)?), false),
        (lhs, rhs) if is_zero(lhs) => (BinaryOp(rhs.defined_by(&SUB)?), true),
        _ => return None,
    };
    require(difference.0.operands().all(|operand| operand != difference.result()))?;
    let (x, y) = (difference.lhs(), difference.rhs());
    let (lhs, rhs) = if zero_is_first { (y, x) } else { (x, y) };
    let state = CMP::build(rw.ctx(), lhs, rhs, op.pred());
    rw.replace_with(id, state);
    Some(())
}
