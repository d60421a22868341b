//! Arithmetic on [`ApInt`]. Results wrap; the `*_overflow` functions tell when they do.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::ApInt;

/// Whether an operation overflows as signed, and as unsigned.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Overflow {
    /// With operands and result read as signed.
    pub signed: bool,
    /// With operands and result read as unsigned.
    pub unsigned: bool,
}

/// The result of a division that rounds toward zero.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Quotient {
    /// The quotient.
    pub quotient: ApInt,
    /// The remainder, which in a signed division has the sign of the dividend.
    pub remainder: ApInt,
}

// Methods by reference read better than operators on a type that is not `Copy`.
#[allow(clippy::should_implement_trait)]
impl ApInt {
    /// Computes on the signed values: in an `i128` where `small` succeeds, else on big integers.
    #[inline]
    fn combine(
        &self,
        other: &ApInt,
        small: fn(i128, i128) -> Option<i128>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> ApInt {
        debug_assert_eq!(self.width(), other.width());
        match self.to_i128().zip(other.to_i128()).and_then(|(left, right)| small(left, right)) {
            Some(value) => Self::from_i128(self.width(), value),
            None => self.combine_big(other, big),
        }
    }

    #[cold]
    fn combine_big(&self, other: &ApInt, big: fn(BigInt, BigInt) -> BigInt) -> ApInt {
        Self::from_big(self.width(), big(self.to_big(true), other.to_big(true)))
    }

    /// The sum.
    #[inline]
    pub fn add(&self, other: &ApInt) -> ApInt {
        self.combine(other, i128::checked_add, |a, b| a + b)
    }

    /// The difference.
    #[inline]
    pub fn sub(&self, other: &ApInt) -> ApInt {
        self.combine(other, i128::checked_sub, |a, b| a - b)
    }

    /// The product.
    #[inline]
    pub fn mul(&self, other: &ApInt) -> ApInt {
        self.combine(other, i128::checked_mul, |a, b| a * b)
    }

    /// The negation.
    #[inline]
    pub fn neg(&self) -> ApInt {
        Self::zero(self.width()).combine(self, i128::checked_sub, |a, b| a - b)
    }

    /// The bits set in both.
    pub fn and(&self, other: &ApInt) -> ApInt {
        self.combine(other, |a, b| Some(a & b), |a, b| a & b)
    }

    /// The bits set in either.
    pub fn or(&self, other: &ApInt) -> ApInt {
        self.combine(other, |a, b| Some(a | b), |a, b| a | b)
    }

    /// The bits set in exactly one.
    pub fn xor(&self, other: &ApInt) -> ApInt {
        self.combine(other, |a, b| Some(a ^ b), |a, b| a ^ b)
    }

    /// Every bit flipped.
    pub fn not(&self) -> ApInt {
        self.xor(&Self::all_ones(self.width()))
    }

    /// Shifts left; by the width or more, to zero.
    pub fn shl(&self, count: u32) -> ApInt {
        match self.to_i128() {
            _ if count >= self.width() => Self::zero(self.width()),
            Some(value) if self.width() <= 128 => Self::from_i128(self.width(), value << count),
            _ => Self::from_big(self.width(), self.to_big(true) << count),
        }
    }

    /// Shifts right, filling with the sign.
    pub fn ashr(&self, count: u32) -> ApInt {
        match self.to_i128() {
            Some(value) => Self::from_i128(self.width(), value.unbounded_shr(count)),
            None => Self::from_big(self.width(), self.to_big(true) >> count),
        }
    }

    /// Shifts right, filling with zeros.
    pub fn lshr(&self, count: u32) -> ApInt {
        match self.to_u128() {
            Some(value) => Self::from_u128(self.width(), value.unbounded_shr(count)),
            None => Self::from_big(self.width(), self.to_big(false) >> count),
        }
    }

    /// Divides as signed. `None` for a zero divisor; the smallest value over -1 wraps.
    pub fn div_signed(&self, other: &ApInt) -> Option<Quotient> {
        (!other.is_zero()).then(|| Quotient {
            quotient: self.combine(other, i128::checked_div, |a, b| a / b),
            remainder: self.combine(other, i128::checked_rem, |a, b| a % b),
        })
    }

    /// Divides as unsigned. `None` for a zero divisor.
    pub fn div_unsigned(&self, other: &ApInt) -> Option<Quotient> {
        let quotient = match (self.to_u128(), other.to_u128()) {
            (_, Some(0)) => return None,
            (Some(left), Some(right)) => Self::from_u128(self.width(), left / right),
            _ => Self::from_big(self.width(), self.to_big(false) / other.to_big(false)),
        };
        Some(Quotient { remainder: self.sub(&quotient.mul(other)), quotient })
    }

    /// The order as signed.
    #[inline]
    pub fn cmp_signed(&self, other: &ApInt) -> Ordering {
        match (self.to_i128(), other.to_i128()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.to_big(true).cmp(&other.to_big(true)),
        }
    }

    /// The order as unsigned.
    pub fn cmp_unsigned(&self, other: &ApInt) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then_with(|| self.cmp_signed(other))
    }

    /// How [`add`](Self::add) wraps.
    pub fn add_overflow(&self, other: &ApInt) -> Overflow {
        let sum = self.add(other);
        Overflow {
            signed: self.is_negative() == other.is_negative()
                && sum.is_negative() != self.is_negative(),
            unsigned: sum.cmp_unsigned(self).is_lt(),
        }
    }

    /// How [`sub`](Self::sub) wraps.
    pub fn sub_overflow(&self, other: &ApInt) -> Overflow {
        Overflow {
            signed: self.is_negative() != other.is_negative()
                && self.sub(other).is_negative() != self.is_negative(),
            unsigned: self.cmp_unsigned(other).is_lt(),
        }
    }

    /// How [`mul`](Self::mul) wraps.
    pub fn mul_overflow(&self, other: &ApInt) -> Overflow {
        let sign_of_product = self.mul(other).ashr(self.width());
        Overflow {
            signed: self.mul_high_signed(other) != sign_of_product,
            unsigned: !self.mul_high_unsigned(other).is_zero(),
        }
    }

    /// How [`shl`](Self::shl) wraps.
    pub fn shl_overflow(&self, count: u32) -> Overflow {
        let shifted = self.shl(count);
        Overflow { signed: shifted.ashr(count) != *self, unsigned: shifted.lshr(count) != *self }
    }

    /// The upper half of the double-width product, as signed.
    pub fn mul_high_signed(&self, other: &ApInt) -> ApInt {
        self.mul_high(other, Self::resize_signed)
    }

    /// The upper half of the double-width product, as unsigned.
    pub fn mul_high_unsigned(&self, other: &ApInt) -> ApInt {
        self.mul_high(other, Self::resize_unsigned)
    }

    fn mul_high(&self, other: &ApInt, extend: fn(&ApInt, u32) -> ApInt) -> ApInt {
        let width = self.width();
        extend(self, 2 * width).mul(&extend(other, 2 * width)).ashr(width).resize_signed(width)
    }
}
