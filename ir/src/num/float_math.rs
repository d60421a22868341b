//! IEEE arithmetic in software, for every format. Both operands must have the same one.

use std::cmp::Ordering;

use super::float::{ApFloat, Class, Rounded, RoundingMode, bit_length};

/// `significand * 2^exponent`, with the leading one at [`Normal::TOP`] unless it is zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Normal {
    exponent: i32,
    significand: u128,
}

impl Normal {
    /// Leaves room for a carry above, and for guard bits below the 113 of `f128`.
    const TOP: u32 = 125;

    fn new(significand: u128, exponent: i32) -> Normal {
        if significand == 0 {
            // Below every number, so that the derived order is that of the magnitudes.
            return Normal { exponent: i32::MIN / 4, significand };
        }
        let shift = Self::TOP + 1 - bit_length(significand);
        Normal { exponent: exponent - shift as i32, significand: significand << shift }
    }

    fn is_zero(self) -> bool {
        self.significand == 0
    }

    /// The same number with an odd significand.
    fn trimmed(self) -> (u128, i32) {
        let zeros = self.significand.trailing_zeros();
        (self.significand.unbounded_shr(zeros), self.exponent + zeros as i32)
    }
}

/// The magnitude of anything but a NaN.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Magnitude {
    Finite(Normal),
    Infinite,
}
use Magnitude::{Finite, Infinite};

/// Divides `numerator * 2^shift`: the low 128 bits of the quotient, and the remainder.
fn long_division(numerator: u128, mut shift: u32, divisor: u128) -> (u128, u128) {
    let (mut quotient, mut remainder) = (numerator / divisor, numerator % divisor);
    while shift > 0 {
        let step = shift.min(divisor.leading_zeros());
        let scaled = remainder << step;
        (quotient, remainder) = (quotient << step | (scaled / divisor), scaled % divisor);
        shift -= step;
    }
    (quotient, remainder)
}

// The names are those of the operators, which cannot take a rounding mode.
#[allow(clippy::should_implement_trait)]
impl ApFloat {
    /// The magnitude, or else this NaN made quiet.
    fn magnitude(&self) -> Result<Magnitude, Rounded> {
        match self.class() {
            Class::Finite { significand, exponent } => {
                Ok(Finite(Normal::new(significand, exponent)))
            }
            Class::Infinite => Ok(Infinite),
            Class::Nan { payload } => {
                Err(Self::nan_with(self.format(), self.is_negative(), payload))
            }
        }
    }

    /// Applies `operation` to the magnitudes, or hands on the first NaN.
    fn unless_nan(
        &self,
        other: &ApFloat,
        operation: impl FnOnce(Magnitude, Magnitude) -> Rounded,
    ) -> Rounded {
        debug_assert_eq!(self.format(), other.format());
        match (self.magnitude(), other.magnitude()) {
            (Err(nan), _) | (_, Err(nan)) => nan,
            (Ok(left), Ok(right)) => operation(left, right),
        }
    }

    /// The value with the other sign. A zero or NaN that has only one code stays, as does
    /// every value of an unsigned format.
    pub fn neg(&self) -> ApFloat {
        let format = self.format();
        let has_one_code =
            !format.has_negative_zero() && self.bits() & format.magnitude_mask() == 0;
        if has_one_code { *self } else { Self::from_bits(format, self.bits() ^ format.sign_mask()) }
    }

    /// The value without its sign.
    pub fn abs(&self) -> ApFloat {
        if self.is_negative() { self.neg() } else { *self }
    }

    /// The sum.
    pub fn add(&self, other: &ApFloat, mode: RoundingMode) -> Rounded {
        self.add_signed(other, other.is_negative(), mode)
    }

    /// The difference.
    pub fn sub(&self, other: &ApFloat, mode: RoundingMode) -> Rounded {
        self.add_signed(other, !other.is_negative(), mode)
    }

    fn add_signed(&self, other: &ApFloat, other_negative: bool, mode: RoundingMode) -> Rounded {
        let format = self.format();
        let subtracts = self.is_negative() != other_negative;
        self.unless_nan(other, |left, right| {
            let negative = if left >= right { self.is_negative() } else { other_negative };
            match (left.max(right), left.min(right)) {
                (Finite(large), Finite(small)) => {
                    let gap = (large.exponent - small.exponent) as u32;
                    let (aligned, exact) =
                        RoundingMode::TowardZero.shift_right(false, small.significand, gap);
                    let aligned = aligned | u128::from(!exact);
                    let sum = if subtracts {
                        large.significand - aligned
                    } else {
                        large.significand + aligned
                    };
                    let negative = if subtracts && sum == 0 {
                        mode == RoundingMode::Downward
                    } else {
                        negative
                    };
                    Self::round(format, negative, sum, large.exponent, mode)
                }
                (_, Infinite) if subtracts => Self::nan(format),
                _ => Self::infinity(format, negative),
            }
        })
    }

    /// The product.
    pub fn mul(&self, other: &ApFloat, mode: RoundingMode) -> Rounded {
        let (format, negative) = (self.format(), self.is_negative() != other.is_negative());
        self.unless_nan(other, |left, right| match (left.max(right), left.min(right)) {
            (Finite(left), Finite(right)) => {
                let (low, high) = left.significand.carrying_mul(right.significand, 0);
                Self::round(
                    format,
                    negative,
                    high | u128::from(low != 0),
                    left.exponent + right.exponent + 128,
                    mode,
                )
            }
            (_, Finite(factor)) if factor.is_zero() => Self::nan(format),
            _ => Self::infinity(format, negative),
        })
    }

    /// The quotient.
    pub fn div(&self, other: &ApFloat, mode: RoundingMode) -> Rounded {
        let (format, negative) = (self.format(), self.is_negative() != other.is_negative());
        self.unless_nan(other, |left, right| match (left, right) {
            (Finite(left), Finite(right)) if !right.is_zero() => {
                let ((numerator, above), (divisor, below)) = (left.trimmed(), right.trimmed());
                let shift = format.precision() + 3 + bit_length(divisor) - bit_length(numerator);
                let (quotient, remainder) = long_division(numerator, shift, divisor);
                Self::round(
                    format,
                    negative,
                    quotient | u128::from(remainder != 0),
                    above - below - shift as i32,
                    mode,
                )
            }
            (Finite(_), Infinite) => Self::round(format, negative, 0, 0, mode),
            (Finite(left), Finite(_)) if left.is_zero() => Self::nan(format),
            (Infinite, Infinite) => Self::nan(format),
            (_, Finite(_)) => Self::infinity(format, negative),
        })
    }

    /// The remainder of a division that truncates, with the sign of `self`, like C's `fmod`.
    pub fn rem(&self, other: &ApFloat) -> Rounded {
        self.unless_nan(other, |left, right| match (left, right) {
            _ if left < right => Rounded::new(*self, true),
            (Finite(left), Finite(right)) if !right.is_zero() => {
                // No format uses the lowest bits, and without them the division takes longer steps.
                let spare = Normal::TOP + 1 - self.format().precision();
                let gap = (left.exponent - right.exponent) as u32;
                let (_, remainder) =
                    long_division(left.significand >> spare, gap, right.significand >> spare);
                let exponent = right.exponent + spare as i32;
                Self::round(
                    self.format(),
                    self.is_negative(),
                    remainder,
                    exponent,
                    RoundingMode::NearestEven,
                )
            }
            _ => Self::nan(self.format()),
        })
    }

    /// The numeric order, in which the zeros are equal; `None` if either is a NaN.
    pub fn compare(&self, other: &ApFloat) -> Option<Ordering> {
        if self.is_zero() && other.is_zero() {
            Some(Ordering::Equal)
        } else {
            self.compare_with_signed_zeros(other)
        }
    }

    fn compare_with_signed_zeros(&self, other: &ApFloat) -> Option<Ordering> {
        let by_magnitude = self.magnitude().ok()?.cmp(&other.magnitude().ok()?);
        let by_sign = other.is_negative().cmp(&self.is_negative());
        Some(by_sign.then(if self.is_negative() { by_magnitude.reverse() } else { by_magnitude }))
    }

    /// The operand on the `side` of the other, or the first NaN.
    fn extreme(&self, other: &ApFloat, side: Ordering) -> ApFloat {
        let is_other = other.compare_with_signed_zeros(self) == Some(side);
        self.unless_nan(other, |_, _| Rounded::new(if is_other { *other } else { *self }, true))
            .value
    }

    /// Like [`extreme`](Self::extreme), but a number beats a NaN.
    fn extreme_number(&self, other: &ApFloat, side: Ordering) -> ApFloat {
        match (self.is_nan(), other.is_nan()) {
            (true, false) => *other,
            (false, true) => *self,
            _ => self.extreme(other, side),
        }
    }

    /// The smaller one, with `-0.0` below `0.0`; NaN if either is.
    pub fn minimum(&self, other: &ApFloat) -> ApFloat {
        self.extreme(other, Ordering::Less)
    }

    /// The larger one, with `-0.0` below `0.0`; NaN if either is.
    pub fn maximum(&self, other: &ApFloat) -> ApFloat {
        self.extreme(other, Ordering::Greater)
    }

    /// The smaller one, with `-0.0` below `0.0`; NaN only if both are.
    pub fn minimum_number(&self, other: &ApFloat) -> ApFloat {
        self.extreme_number(other, Ordering::Less)
    }

    /// The larger one, with `-0.0` below `0.0`; NaN only if both are.
    pub fn maximum_number(&self, other: &ApFloat) -> ApFloat {
        self.extreme_number(other, Ordering::Greater)
    }
}
