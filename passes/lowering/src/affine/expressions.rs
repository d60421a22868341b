//! Affine expressions as arith ops. A divisor is positive, so only the dividend's sign needs care.

use tilir_affine::Applied;
use tilir_arith::CmpIPredicate::{Sle, Slt};
use tilir_arith::{ADDI, DIVSI, DIVUI, IntegerOverflowFlags, MULI, REMSI, SUBI};
use tilir_ir::ValueIds;
use tilir_ir::affine::{AffineExpr, AffineKind, AffineOp};
use tilir_ir::prelude::*;

use crate::ints::Arithmetic;

/// Refuses the maps of an op if one divides by a number that is not positive.
pub(super) fn check_divisors<'m>(
    op: Op<'_>,
    maps: impl IntoIterator<Item = &'m Applied>,
) -> Result {
    let mut found = None;
    for result in maps.into_iter().flat_map(|applied| &applied.map.results) {
        result.walk(&mut |part| {
            if let AffineKind::Binary(
                AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv,
                _,
                rhs,
            ) = part.kind()
            {
                found = found.or(rhs.as_constant().filter(|&divisor| divisor <= 0));
            }
        });
    }
    found.map_or(Ok(()), |divisor| {
        Err(op.error(format_args!("divides by {divisor}, but a divisor must be positive")))
    })
}

/// The value of an expression of a map's operands.
pub(super) fn expand(b: &mut Builder<'_>, expr: &AffineExpr, applied: &Applied) -> ValueId {
    let (op, lhs, rhs) = match expr.kind() {
        AffineKind::Constant(value) => return b.splat(TypeId::INDEX, value),
        AffineKind::Binary(op, lhs, rhs) => (op, expand(b, lhs, applied), expand(b, rhs, applied)),
        _ => return applied.operand_for(expr).expect("it is a dimension or a symbol"),
    };
    match op {
        AffineOp::Add => b.binary(&ADDI, lhs, rhs),
        AffineOp::Mul => b.flagged(&MULI, lhs, rhs, IntegerOverflowFlags::NSW),
        AffineOp::Mod => {
            let remainder = b.binary(&REMSI, lhs, rhs);
            let zero = b.like(lhs, 0);
            wrap_around(b, remainder, rhs, zero, IntegerOverflowFlags::NONE)
        }
        AffineOp::FloorDiv => floor_quotient(b, lhs, rhs),
        AffineOp::CeilDiv => ceiling_quotient(b, lhs, rhs),
    }
}

/// A remainder that is never negative, from one that has the sign of the dividend.
pub(super) fn wrap_around(
    b: &mut Builder<'_>,
    remainder: ValueId,
    modulus: ValueId,
    zero: ValueId,
    flags: IntegerOverflowFlags,
) -> ValueId {
    let is_negative = b.compare(Slt, remainder, zero);
    let raised = b.flagged(&ADDI, remainder, modulus, flags);
    b.select(is_negative, raised, remainder)
}

/// For a negative `x`, it is `-1 - (-1 - x) / divisor`.
fn floor_quotient(b: &mut Builder<'_>, x: ValueId, divisor: ValueId) -> ValueId {
    let [zero, minus_one] = [0, -1].map(|number| b.like(x, number));
    let is_negative = b.compare(Slt, x, zero);
    let mirrored = b.binary(&SUBI, minus_one, x);
    let dividend = b.select(is_negative, mirrored, x);
    let quotient = b.binary(&DIVSI, dividend, divisor);
    let mirrored = b.binary(&SUBI, minus_one, quotient);
    b.select(is_negative, mirrored, quotient)
}

/// It is `(x - 1) / divisor + 1` for a positive `x`, and else `-(-x / divisor)`. The division is unsigned, since `-x`
/// may be 2⁶³.
fn ceiling_quotient(b: &mut Builder<'_>, x: ValueId, divisor: ValueId) -> ValueId {
    let [zero, one] = [0, 1].map(|number| b.like(x, number));
    let is_not_positive = b.compare(Sle, x, zero);
    let (negated, lowered) = (b.binary(&SUBI, zero, x), b.binary(&SUBI, x, one));
    let dividend = b.select(is_not_positive, negated, lowered);
    let quotient = b.binary(&DIVUI, dividend, divisor);
    let (negated, raised) = (b.binary(&SUBI, zero, quotient), b.binary(&ADDI, quotient, one));
    b.select(is_not_positive, negated, raised)
}

/// The value of each result of a map.
pub(super) fn expand_each(b: &mut Builder<'_>, applied: &Applied) -> ValueIds {
    applied.map.results.iter().map(|result| expand(b, result, applied)).collect()
}

/// The result of a map that `choose`, a minimum or a maximum, picks.
pub(super) fn extreme(b: &mut Builder<'_>, applied: &Applied, choose: &'static OpDef) -> ValueId {
    let results = expand_each(b, applied).into_iter();
    results.reduce(|best, next| b.binary(choose, best, next)).expect("the map has a result")
}
