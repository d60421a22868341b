//! Patterns of float arithmetic. As in LLVM, the sign of a NaN that an op computes is unspecified.

use tilir_ir::{Op, Value};

use super::Term;
use crate::matching::{both_orders, lhs_and_rhs, splat_float};
use crate::semantics::Params;
use crate::{NEGF, RoundingOp, SUBF};

/// The `x` of `-x`.
fn negated(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_by(&NEGF)?.only_operand())
}

/// The flags of an op that has no rounding mode.
fn default_rounding(op: Op<'_>) -> Option<Params> {
    Some(Params::of(op)).filter(|params| params.rounding.is_none())
}

/// `-x + y` is `y - x`.
pub fn add_negation(op: Op<'_>) -> Option<Term> {
    let difference = both_orders(op)
        .into_iter()
        .find_map(|(x, y)| negated(x).map(|x| Term::binary(&SUBF, y, x)))?;
    Some(difference.with(Params::of(op)))
}

/// `-0.0 - x` is `-x`.
pub fn subtract_from_zero(op: Op<'_>) -> Option<Term> {
    let (lhs, rhs) = lhs_and_rhs(op);
    splat_float(lhs.constant()).filter(|zero| zero.is_zero() && zero.is_negative())?;
    Some(Term::op(&NEGF, vec![rhs.into()]).with(default_rounding(op)?))
}

/// `-x * -y` is `x * y`, and likewise for a division.
pub fn cancel_negations(op: Op<'_>) -> Option<Term> {
    let (x, y) = (negated(RoundingOp(op).lhs())?, negated(RoundingOp(op).rhs())?);
    Some(Term::binary(op.def(), x, y).with(default_rounding(op)?))
}
