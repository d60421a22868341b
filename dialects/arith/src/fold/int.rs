//! Folders of integer arithmetic. A constant operand of a commutative op is on the right.

use tilir_ir::num::ApInt;
use tilir_ir::{Op, Value};

use super::{Folding, LHS, RHS, filled, to};
use crate::matching::{both_orders, both_results, is_int, lhs_and_rhs, other_operand};
use crate::semantics::Params;
use crate::{
    ADDI, DIVSI, DIVUI, IntegerOverflowFlags, MULI, MULUI_EXTENDED, MulExtendedOp, SHLI, SHRSI,
    SUBI, SUBUI_EXTENDED, XORI,
};
use tilir_ir::rewrite::Folded;

pub fn add(folding: Folding<'_>) -> Option<Folded> {
    if folding.is(RHS, ApInt::is_zero) {
        return to(folding.operand(LHS));
    }
    for (difference, term) in both_orders(folding.op) {
        if let Some((minuend, subtrahend)) = difference.defined_by(&SUBI).map(lhs_and_rhs)
            && subtrahend == term
        {
            return to(minuend);
        }
    }
    folding.evaluated()
}

pub fn subtract(folding: Folding<'_>) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if lhs == rhs {
        return folding.splat_result(0);
    }
    if folding.is(RHS, ApInt::is_zero) {
        return to(lhs);
    }
    if let Some(rest) = lhs.defined_by(&ADDI).and_then(|sum| other_operand(sum, rhs)) {
        return to(rest);
    }
    match rhs.defined_by(&SUBI).map(lhs_and_rhs) {
        Some((minuend, subtrahend)) if minuend == lhs => to(subtrahend),
        _ => folding.evaluated(),
    }
}

/// Folds `x op c` to `x` if `c` is the identity, and to `c` if that absorbs every `x`.
fn by_right_operand(
    folding: Folding<'_>,
    identity: fn(&ApInt) -> bool,
    absorbing: fn(&ApInt) -> bool,
) -> Option<Folded> {
    if folding.is(RHS, absorbing) {
        to(folding.operand(RHS))
    } else if folding.is(RHS, identity) {
        to(folding.operand(LHS))
    } else {
        None
    }
}

pub fn multiply(folding: Folding<'_>) -> Option<Folded> {
    by_right_operand(folding, ApInt::is_one, ApInt::is_zero).or_else(|| folding.evaluated())
}

/// Division by zero is undefined behaviour, so every fold may assume a nonzero divisor.
pub fn divide(folding: Folding<'_>) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if folding.is(RHS, ApInt::is_one) || folding.is(LHS, ApInt::is_zero) {
        return to(lhs);
    }
    if lhs == rhs {
        return folding.splat_result(1);
    }
    cancelled_factor(folding.op).map_or_else(|| folding.evaluated(), to)
}

/// The `x` of `(x * y) / y`, where the product does not wrap.
fn cancelled_factor(division: Op<'_>) -> Option<Value<'_>> {
    let flags = [(&DIVSI, IntegerOverflowFlags::NSW), (&DIVUI, IntegerOverflowFlags::NUW)];
    let (_, flag) = flags.into_iter().find(|(def, _)| division.is(def))?;
    let (dividend, divisor) = lhs_and_rhs(division);
    let product =
        dividend.defined_by(&MULI).filter(|&it| Params::of(it).overflow.contains(flag))?;
    other_operand(product, divisor)
}

pub fn remainder(folding: Folding<'_>) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if folding.is(RHS, ApInt::is_one) || folding.is(LHS, ApInt::is_zero) || lhs == rhs {
        return folding.splat_result(0);
    }
    folding.evaluated()
}

pub fn shift(folding: Folding<'_>) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if folding.is(RHS, ApInt::is_zero) || folding.is(LHS, ApInt::is_zero) {
        return to(lhs);
    }
    // `x >> x` is 0, since `x < 2^x`. If `x` is the width or more, the result is poison anyway.
    if lhs == rhs && !folding.op.is(&SHLI) {
        return folding.splat_result(0);
    }
    if folding.op.is(&SHRSI) && folding.is(LHS, ApInt::is_all_ones) {
        to(lhs)
    } else {
        folding.computed()
    }
}

/// The constant of all ones, if one operand is the other with every bit flipped.
fn complement_mask(op: Op<'_>) -> Option<Value<'_>> {
    both_orders(op).into_iter().find_map(|(value, flipped)| {
        let (source, mask) = lhs_and_rhs(flipped.defined_by(&XORI)?);
        (source == value && is_int(mask.constant(), ApInt::is_all_ones)).then_some(mask)
    })
}

/// Folds `x op x` to `x`, and `x op (x op y)` to `x op y`.
fn repeated(folding: Folding<'_>) -> Option<Folded> {
    let repeats = |&(inner, value): &(Value<'_>, Value<'_>)| {
        inner == value
            || inner
                .defined_by(folding.op.def())
                .is_some_and(|inner| other_operand(inner, value).is_some())
    };
    to(both_orders(folding.op).into_iter().find(repeats)?.0)
}

pub fn and(folding: Folding<'_>) -> Option<Folded> {
    by_right_operand(folding, ApInt::is_all_ones, ApInt::is_zero)
        .or_else(|| complement_mask(folding.op).and_then(|_| folding.splat_result(0)))
        .or_else(|| repeated(folding))
        .or_else(|| folding.evaluated())
}

pub fn or(folding: Folding<'_>) -> Option<Folded> {
    // Upstream makes this constant anew, which decides the order in which constants are printed.
    if folding.is(RHS, ApInt::is_all_ones) {
        return to(folding.constants[RHS]?);
    }
    by_right_operand(folding, ApInt::is_zero, |_| false)
        .or_else(|| to(complement_mask(folding.op)?))
        .or_else(|| repeated(folding))
        .or_else(|| folding.evaluated())
}

pub fn xor(folding: Folding<'_>) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if folding.is(RHS, ApInt::is_zero) {
        return to(lhs);
    }
    if lhs == rhs {
        return folding.splat_result(0);
    }

    let mut orders = both_orders(folding.op).into_iter();
    let rest = orders.find_map(|(inner, value)| other_operand(inner.defined_by(&XORI)?, value));
    rest.map_or_else(|| folding.evaluated(), to)
}

fn extreme(
    folding: Folding<'_>,
    loses: fn(&ApInt) -> bool,
    wins: fn(&ApInt) -> bool,
) -> Option<Folded> {
    let (lhs, rhs) = lhs_and_rhs(folding.op);
    if lhs == rhs {
        to(rhs)
    } else {
        by_right_operand(folding, loses, wins).or_else(|| folding.evaluated())
    }
}

pub fn max_signed(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, ApInt::is_signed_min, ApInt::is_signed_max)
}

pub fn min_signed(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, ApInt::is_signed_max, ApInt::is_signed_min)
}

pub fn max_unsigned(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, ApInt::is_zero, ApInt::is_all_ones)
}

pub fn min_unsigned(folding: Folding<'_>) -> Option<Folded> {
    extreme(folding, ApInt::is_all_ones, ApInt::is_zero)
}

/// An addition with its carry, or a subtraction with its borrow.
pub fn with_carry(folding: Folding<'_>) -> Option<Folded> {
    let ((lhs, rhs), (value, carry)) = (lhs_and_rhs(folding.op), both_results(folding.op));
    let result = if folding.is(RHS, ApInt::is_zero) {
        lhs.into()
    } else if lhs == rhs && folding.op.is(&SUBUI_EXTENDED) {
        filled(value, 0)?.into()
    } else {
        return folding.evaluated();
    };
    Some(Folded::Many(vec![result, filled(carry, 0)?.into()]))
}

pub fn wide_product(folding: Folding<'_>) -> Option<Folded> {
    let product = MulExtendedOp(folding.op);
    let low = if folding.is(RHS, ApInt::is_zero) {
        filled(product.low(), 0)?.into()
    } else if folding.is(RHS, ApInt::is_one) && folding.op.is(&MULUI_EXTENDED) {
        product.lhs().into()
    } else {
        return folding.evaluated();
    };
    Some(Folded::Many(vec![low, filled(product.high(), 0)?.into()]))
}
