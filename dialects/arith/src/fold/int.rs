//! Folders of integer arithmetic. A constant operand of a commutative op is on the right.

use tilir_ir::num::ApInt;
use tilir_ir::{Op, Value};

use super::{Site, to};
use crate::matching::{both_orders, is_int, other_operand, pair};
use crate::semantics::Params;
use crate::{
    ADDI, DIVSI, DIVUI, IntegerOverflowFlags, MULI, MULUI_EXTENDED, SHLI, SHRSI, SUBI,
    SUBUI_EXTENDED, XORI,
};
use tilir_ir::rewrite::Folded;

pub fn add(site: Site<'_>) -> Option<Folded> {
    if site.is(1, ApInt::is_zero) {
        return to(site.op.operand(0));
    }
    for (difference, term) in both_orders(site.op) {
        if let Some((minuend, subtrahend)) = difference.defined_by(&SUBI).map(pair)
            && subtrahend == term
        {
            return to(minuend);
        }
    }
    site.evaluated()
}

pub fn subtract(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if lhs == rhs {
        return to(site.filled(0, 0)?);
    }
    if site.is(1, ApInt::is_zero) {
        return to(lhs);
    }
    if let Some(rest) = lhs.defined_by(&ADDI).and_then(|sum| other_operand(sum, rhs)) {
        return to(rest);
    }
    match rhs.defined_by(&SUBI).map(pair) {
        Some((minuend, subtrahend)) if minuend == lhs => to(subtrahend),
        _ => site.evaluated(),
    }
}

/// Folds `x op c` to `x` if `c` is the identity, and to `c` if that absorbs every `x`.
fn by_right_operand(
    site: Site<'_>,
    identity: fn(&ApInt) -> bool,
    absorbing: fn(&ApInt) -> bool,
) -> Option<Folded> {
    if site.is(1, absorbing) {
        to(site.op.operand(1))
    } else if site.is(1, identity) {
        to(site.op.operand(0))
    } else {
        None
    }
}

pub fn multiply(site: Site<'_>) -> Option<Folded> {
    by_right_operand(site, ApInt::is_one, ApInt::is_zero).or_else(|| site.evaluated())
}

/// Every rule may assume that the divisor is not zero.
pub fn divide(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if site.is(1, ApInt::is_one) || site.is(0, ApInt::is_zero) {
        return to(lhs);
    }
    if lhs == rhs {
        return to(site.filled(0, 1)?);
    }
    cancelled_factor(site.op).map_or_else(|| site.evaluated(), to)
}

/// The `x` of `(x * y) / y`, where the product does not wrap.
fn cancelled_factor(division: Op<'_>) -> Option<Value<'_>> {
    let flags = [(&DIVSI, IntegerOverflowFlags::NSW), (&DIVUI, IntegerOverflowFlags::NUW)];
    let (_, flag) = flags.into_iter().find(|(def, _)| division.is(def))?;
    let product = division
        .operand(0)
        .defined_by(&MULI)
        .filter(|&it| Params::of(it).overflow.contains(flag))?;
    other_operand(product, division.operand(1))
}

pub fn remainder(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if site.is(1, ApInt::is_one) || site.is(0, ApInt::is_zero) || lhs == rhs {
        return to(site.filled(0, 0)?);
    }
    site.evaluated()
}

pub fn shift(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if site.is(1, ApInt::is_zero) || site.is(0, ApInt::is_zero) {
        return to(lhs);
    }
    // A count that is not poison is below the width, and so has fewer bits than it shifts out.
    if lhs == rhs && !site.op.is(&SHLI) {
        return to(site.filled(0, 0)?);
    }
    if site.op.is(&SHRSI) && site.is(0, ApInt::is_all_ones) { to(lhs) } else { site.computed() }
}

/// The constant of all ones, if one operand is the other with every bit flipped.
fn complement_mask(op: Op<'_>) -> Option<Value<'_>> {
    both_orders(op).into_iter().find_map(|(value, flipped)| {
        let (source, mask) = pair(flipped.defined_by(&XORI)?);
        (source == value && is_int(mask.constant(), ApInt::is_all_ones)).then_some(mask)
    })
}

/// Folds `x op x` to `x`, and `x op (x op y)` to `x op y`.
fn repeated(site: Site<'_>) -> Option<Folded> {
    let repeats = |&(inner, value): &(Value<'_>, Value<'_>)| {
        inner == value
            || inner
                .defined_by(site.op.def())
                .is_some_and(|inner| other_operand(inner, value).is_some())
    };
    to(both_orders(site.op).into_iter().find(repeats)?.0)
}

pub fn and(site: Site<'_>) -> Option<Folded> {
    by_right_operand(site, ApInt::is_all_ones, ApInt::is_zero)
        .or_else(|| complement_mask(site.op).and_then(|_| to(site.filled(0, 0)?)))
        .or_else(|| repeated(site))
        .or_else(|| site.evaluated())
}

pub fn or(site: Site<'_>) -> Option<Folded> {
    // Upstream makes this constant anew, which decides the order in which constants are printed.
    if site.is(1, ApInt::is_all_ones) {
        return to(site.constants[1]?);
    }
    by_right_operand(site, ApInt::is_zero, |_| false)
        .or_else(|| to(complement_mask(site.op)?))
        .or_else(|| repeated(site))
        .or_else(|| site.evaluated())
}

pub fn xor(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if site.is(1, ApInt::is_zero) {
        return to(lhs);
    }
    if lhs == rhs {
        return to(site.filled(0, 0)?);
    }

    let mut orders = both_orders(site.op).into_iter();
    let rest = orders.find_map(|(inner, value)| other_operand(inner.defined_by(&XORI)?, value));
    rest.map_or_else(|| site.evaluated(), to)
}

fn extreme(site: Site<'_>, loses: fn(&ApInt) -> bool, wins: fn(&ApInt) -> bool) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    if lhs == rhs {
        to(rhs)
    } else {
        by_right_operand(site, loses, wins).or_else(|| site.evaluated())
    }
}

pub fn max_signed(site: Site<'_>) -> Option<Folded> {
    extreme(site, ApInt::is_signed_min, ApInt::is_signed_max)
}

pub fn min_signed(site: Site<'_>) -> Option<Folded> {
    extreme(site, ApInt::is_signed_max, ApInt::is_signed_min)
}

pub fn max_unsigned(site: Site<'_>) -> Option<Folded> {
    extreme(site, ApInt::is_zero, ApInt::is_all_ones)
}

pub fn min_unsigned(site: Site<'_>) -> Option<Folded> {
    extreme(site, ApInt::is_all_ones, ApInt::is_zero)
}

/// An addition with its carry, or a subtraction with its borrow.
pub fn with_carry(site: Site<'_>) -> Option<Folded> {
    let (lhs, rhs) = pair(site.op);
    let result = if site.is(1, ApInt::is_zero) {
        lhs.into()
    } else if lhs == rhs && site.op.is(&SUBUI_EXTENDED) {
        site.filled(0, 0)?.into()
    } else {
        return site.evaluated();
    };
    Some(Folded::Many(vec![result, site.filled(1, 0)?.into()]))
}

pub fn wide_product(site: Site<'_>) -> Option<Folded> {
    let low = if site.is(1, ApInt::is_zero) {
        site.filled(0, 0)?.into()
    } else if site.is(1, ApInt::is_one) && site.op.is(&MULUI_EXTENDED) {
        site.op.operand(0).into()
    } else {
        return site.evaluated();
    };
    Some(Folded::Many(vec![low, site.filled(1, 0)?.into()]))
}
