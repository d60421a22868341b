//! Folders of float arithmetic. As in LLVM, an op may hand on a NaN without making it quiet.

use tilir_ir::num::ApFloat;

use super::{Folding, LHS, RHS, to};
use crate::matching::{lhs_and_rhs, splat_float};
use crate::semantics::Params;
use crate::{FLUSH_DENORMALS, FastMathFlags, NEGF, Rounding, SUBF};
use tilir_ir::rewrite::Folded;

/// Folds to the left operand if the right one passes `is_identity`.
fn with_identity(
    folding: Folding<'_>,
    is_identity: impl FnOnce(ApFloat) -> bool,
) -> Option<Folded> {
    if splat_float(folding.constants[RHS]).is_some_and(is_identity) {
        to(folding.operand(LHS))
    } else {
        folding.evaluated()
    }
}

fn is_one(value: ApFloat) -> bool {
    value == ApFloat::from_f64(value.format(), 1.0)
}

/// An addition or a subtraction.
pub fn add(folding: Folding<'_>) -> Option<Folded> {
    with_identity(folding, |value| {
        let params = Params::of(folding.op);
        // Zeros of opposite signs add up to 0.0, but to -0.0 when rounding down. So only adding
        // -0.0 keeps the sign of a zero, and when rounding down not even that does.
        let adds_negative = value.is_negative() != folding.op.is(&SUBF);
        let keeps_sign = adds_negative && params.rounding != Some(Rounding::Downward);
        value.is_zero() && (keeps_sign || params.fastmath.contains(FastMathFlags::NSZ))
    })
}

pub fn multiply(folding: Folding<'_>) -> Option<Folded> {
    let is_lax =
        || Params::of(folding.op).fastmath.contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    if splat_float(folding.constants[RHS]).is_some_and(|value| value.is_zero()) && is_lax() {
        return to(folding.operand(RHS));
    }
    with_identity(folding, is_one)
}

pub fn divide(folding: Folding<'_>) -> Option<Folded> {
    with_identity(folding, is_one)
}

fn extreme(folding: Folding<'_>, loses: fn(ApFloat) -> bool) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if lhs == rhs { to(rhs) } else { with_identity(folding, loses) }
}

pub fn maximum(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, |value| value.is_infinite() && value.is_negative())
}

pub fn minimum(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, |value| value.is_infinite() && !value.is_negative())
}

/// A minimum or maximum that ignores NaN. An infinity is not its identity: with a NaN operand the
/// result is that infinity.
pub fn extreme_number(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, |value| value.is_nan())
}

pub fn negate(folding: Folding<'_>) -> Option<Folded> {
    folding
        .op
        .only_operand()
        .defined_by(&NEGF)
        .map_or_else(|| folding.evaluated(), |inner| to(inner.only_operand()))
}

pub fn flush(folding: Folding<'_>) -> Option<Folded> {
    let operand = folding.op.only_operand();
    if operand.defined_by(&FLUSH_DENORMALS).is_some() { to(operand) } else { folding.evaluated() }
}
