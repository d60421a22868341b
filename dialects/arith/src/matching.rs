//! What folders and patterns ask about an op and its operands.

use tilir_ir::num::{ApFloat, ApInt};
use tilir_ir::{Attr, Op, Value};

use crate::Number;

/// The operands of a binary op of any family.
#[inline]
pub(crate) fn lhs_and_rhs(op: Op<'_>) -> (Value<'_>, Value<'_>) {
    (op.operand(0), op.operand(1))
}

/// The results of an extended op: the value and its carry, or the low and the high half.
#[inline]
pub(crate) fn both_results(op: Op<'_>) -> (Value<'_>, Value<'_>) {
    (op.result(0), op.result(1))
}

/// The operands of a binary op, in their order and exchanged.
#[inline]
pub(crate) fn both_orders(op: Op<'_>) -> [(Value<'_>, Value<'_>); 2] {
    let (lhs, rhs) = lhs_and_rhs(op);
    [(lhs, rhs), (rhs, lhs)]
}

/// The operand of a binary op that is not `known`, if the other one is.
#[inline]
pub(crate) fn other_operand<'a>(op: Op<'a>, known: Value<'_>) -> Option<Value<'a>> {
    both_orders(op).into_iter().find(|(_, other)| other.id() == known.id()).map(|(found, _)| found)
}

/// The number in every element of a scalar or splat constant.
#[inline]
pub(crate) fn splat(constant: Attr<'_>) -> Option<Number> {
    Number::from_attr(constant)
        .or_else(|| Number::from_dense(constant.as_dense().filter(|it| it.is_splat())?, 0))
}

/// The integer in every element of a scalar or splat constant.
#[inline]
pub(crate) fn splat_int(constant: Option<Attr<'_>>) -> Option<ApInt> {
    if let Number::Int(value) = splat(constant?)? { Some(value) } else { None }
}

/// The float in every element of a scalar or splat constant.
#[inline]
pub(crate) fn splat_float(constant: Option<Attr<'_>>) -> Option<ApFloat> {
    splat(constant?)?.as_float()
}

/// Whether every element of a constant is an integer that passes `test`.
#[inline]
pub(crate) fn is_int(constant: Option<Attr<'_>>, test: impl FnOnce(&ApInt) -> bool) -> bool {
    splat_int(constant).is_some_and(|value| test(&value))
}

/// The value of a scalar integer constant.
#[inline]
pub(crate) fn scalar_int(value: Value<'_>) -> Option<&ApInt> {
    value.constant()?.as_int()
}

/// Whether use-def chains from here are acyclic. In a graph region they may not be, and a rewrite
/// that follows them could loop forever.
pub(crate) fn is_acyclic(op: Op<'_>) -> bool {
    op.operands().filter_map(Value::defining_op).all(|inner| {
        let mut sources = inner.operands().filter_map(Value::defining_op);
        sources.all(|source| source.block() != inner.block() || source.is_before(inner))
    })
}
