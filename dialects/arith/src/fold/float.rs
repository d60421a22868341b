//! Folders of float arithmetic. As in LLVM, an op may hand on a NaN without making it quiet.

use tilir_ir::num::ApFloat;

use super::{Site, to};
use crate::matching::{pair, splat_float};
use crate::semantics::Params;
use crate::{FLUSH_DENORMALS, FastMathFlags, NEGF, Rounding, SUBF};
use tilir_ir::rewrite::Folded;

/// Folds to the left operand if the right one passes `is_identity`.
fn with_identity(site: Site<'_>, is_identity: impl FnOnce(ApFloat) -> bool) -> Option<Folded> {
    if splat_float(site.constants[1]).is_some_and(is_identity) {
        to(site.op.operand(0))
    } else {
        site.evaluated()
    }
}

fn is_one(value: ApFloat) -> bool {
    value == ApFloat::from_f64(value.format(), 1.0)
}

/// An addition or a subtraction.
pub fn add(site: Site<'_>) -> Option<Folded> {
    with_identity(site, |value| {
        let params = Params::of(site.op);
        // Zeros of opposite signs add up to 0.0, but to -0.0 when rounding down. So only adding
        // -0.0 keeps the sign of a zero, and when rounding down not even that does.
        let adds_negative = value.is_negative() != site.op.is(&SUBF);
        let keeps_sign = adds_negative && params.rounding != Some(Rounding::Downward);
        value.is_zero() && (keeps_sign || params.fastmath.contains(FastMathFlags::NSZ))
    })
}

pub fn multiply(site: Site<'_>) -> Option<Folded> {
    let is_lax = || Params::of(site.op).fastmath.contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
    if splat_float(site.constants[1]).is_some_and(|value| value.is_zero()) && is_lax() {
        return to(site.op.operand(1));
    }
    with_identity(site, is_one)
}

pub fn divide(site: Site<'_>) -> Option<Folded> {
    with_identity(site, is_one)
}

fn extreme(site: Site<'_>, loses: fn(ApFloat) -> bool) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if lhs == rhs { to(rhs) } else { with_identity(site, loses) }
}

pub fn maximum(site: Site<'_>) -> Option<Folded> {
    extreme(site, |value| value.is_infinite() && value.is_negative())
}

pub fn minimum(site: Site<'_>) -> Option<Folded> {
    extreme(site, |value| value.is_infinite() && !value.is_negative())
}

/// A minimum or maximum that prefers numbers. No infinity is its identity, since any beats a NaN.
pub fn extreme_number(site: Site<'_>) -> Option<Folded> {
    extreme(site, |value| value.is_nan())
}

pub fn negate(site: Site<'_>) -> Option<Folded> {
    site.op
        .operand(0)
        .defined_by(&NEGF)
        .map_or_else(|| site.evaluated(), |inner| to(inner.operand(0)))
}

pub fn flush(site: Site<'_>) -> Option<Folded> {
    let operand = site.op.operand(0);
    if operand.defined_by(&FLUSH_DENORMALS).is_some() { to(operand) } else { site.evaluated() }
}
