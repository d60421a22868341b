//! Integer arithmetic.

use std::cmp::{max_by, min_by};

use tilir_ir::num::{ApInt, Overflow, Quotient};

use super::{Kernel, Outcome, Params};
use crate::{CmpIPredicate, IntegerOverflowFlags};

pub const ADD: Kernel =
    Kernel::Int(|a, b, params| wrapping(a.add(b), params, || a.add_overflow(b)));
pub const SUB: Kernel =
    Kernel::Int(|a, b, params| wrapping(a.sub(b), params, || a.sub_overflow(b)));
pub const MUL: Kernel =
    Kernel::Int(|a, b, params| wrapping(a.mul(b), params, || a.mul_overflow(b)));
pub const SHL: Kernel = Kernel::Int(|a, b, params| match shift_count(b) {
    Some(count) => wrapping(a.shl(count), params, || a.shl_overflow(count)),
    None => Outcome::Poison,
});
pub const SHR_SIGNED: Kernel = Kernel::Int(|a, b, params| shift_right(a, b, params, ApInt::ashr));
pub const SHR_UNSIGNED: Kernel = Kernel::Int(|a, b, params| shift_right(a, b, params, ApInt::lshr));

pub const AND: Kernel = Kernel::Int(|a, b, _| Outcome::of(a.and(b)));
pub const OR: Kernel = Kernel::Int(|a, b, _| Outcome::of(a.or(b)));
pub const XOR: Kernel = Kernel::Int(|a, b, _| Outcome::of(a.xor(b)));
pub const MAX_SIGNED: Kernel =
    Kernel::Int(|a, b, _| Outcome::of(max_by(a.clone(), b.clone(), ApInt::cmp_signed)));
pub const MIN_SIGNED: Kernel =
    Kernel::Int(|a, b, _| Outcome::of(min_by(a.clone(), b.clone(), ApInt::cmp_signed)));
pub const MAX_UNSIGNED: Kernel =
    Kernel::Int(|a, b, _| Outcome::of(max_by(a.clone(), b.clone(), ApInt::cmp_unsigned)));
pub const MIN_UNSIGNED: Kernel =
    Kernel::Int(|a, b, _| Outcome::of(min_by(a.clone(), b.clone(), ApInt::cmp_unsigned)));
pub const COMPARE: Kernel = Kernel::Int(|a, b, params| {
    Outcome::of(
        CmpIPredicate::from_bits(params.predicate).is_some_and(|predicate| predicate.holds(a, b)),
    )
});

pub const ADD_WITH_CARRY: Kernel =
    Kernel::IntPair([ApInt::add, |a, b| ApInt::from_bool(a.add_overflow(b).unsigned)]);
pub const SUB_WITH_BORROW: Kernel =
    Kernel::IntPair([ApInt::sub, |a, b| ApInt::from_bool(a.sub_overflow(b).unsigned)]);
pub const MUL_WIDE_SIGNED: Kernel = Kernel::IntPair([ApInt::mul, ApInt::mul_high_signed]);
pub const MUL_WIDE_UNSIGNED: Kernel = Kernel::IntPair([ApInt::mul, ApInt::mul_high_unsigned]);

/// A result that wrapped as `overflow` says, which is poison if a flag rules that out.
#[inline]
pub(super) fn wrapping(
    result: ApInt,
    params: &Params,
    overflow: impl FnOnce() -> Overflow,
) -> Outcome {
    let flags = params.overflow;
    Outcome::of(result).violating(
        flags != IntegerOverflowFlags::NONE && !flags_that_hold(overflow()).contains(flags),
    )
}

/// The flags that an operation which wraps like this could carry without being poison.
pub fn flags_that_hold(overflow: Overflow) -> IntegerOverflowFlags {
    let unless = |wraps, flag| if wraps { IntegerOverflowFlags::NONE } else { flag };
    unless(overflow.signed, IntegerOverflowFlags::NSW)
        | unless(overflow.unsigned, IntegerOverflowFlags::NUW)
}

fn shift_count(count: &ApInt) -> Option<u32> {
    u32::try_from(count.to_u64()?).ok().filter(|&bits| bits < count.width())
}

fn shift_right(
    value: &ApInt,
    count: &ApInt,
    params: &Params,
    shift: fn(&ApInt, u32) -> ApInt,
) -> Outcome {
    let Some(count) = shift_count(count) else { return Outcome::Poison };
    Outcome::of(shift(value, count)).violating(params.promise && value.trailing_zeros() < count)
}

/// What a division yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yield {
    Truncated,
    Floor,
    Ceiling,
    Remainder,
}

/// One of the divisions and remainders.
#[derive(Clone, Copy, Debug)]
pub struct Division {
    pub signed: bool,
    pub yields: Yield,
}

impl Division {
    pub const fn signed(yields: Yield) -> Kernel {
        Kernel::Division(Self { signed: true, yields })
    }

    pub const fn unsigned(yields: Yield) -> Kernel {
        Kernel::Division(Self { signed: false, yields })
    }

    pub(super) fn apply(self, dividend: &ApInt, divisor: &ApInt, params: &Params) -> Outcome {
        let division =
            if self.signed { dividend.div_signed(divisor) } else { dividend.div_unsigned(divisor) };
        let Some(Quotient { quotient, remainder }) = division else { return Outcome::Undefined };
        let is_negative = self.signed && dividend.is_negative() != divisor.is_negative();
        let one = ApInt::one(quotient.width());
        match self.yields {
            Yield::Remainder => Outcome::of(remainder),
            _ if self.signed && dividend.is_signed_min() && divisor.is_all_ones() => {
                Outcome::Undefined
            }
            _ if remainder.is_zero() => Outcome::of(quotient),
            Yield::Floor if is_negative => Outcome::of(quotient.sub(&one)),
            Yield::Ceiling if !is_negative => Outcome::of(quotient.add(&one)),
            _ => Outcome::of(quotient).violating(params.promise),
        }
    }
}
