//! Arithmetic on single values that several operators share.

use crate::element::Element;
use crate::error::{EvalError, Result, eval_error, require};
use crate::lane::Lane;

/// The values that an integer result may take.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    element: Element,
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    pub fn of(element: Element) -> Self {
        let (least, most) = element.range().into_inner();
        Self { element, least, most }
    }

    /// The value, if the type holds it.
    #[inline]
    pub fn check(self, value: i128) -> Result<i64> {
        match i64::try_from(value) {
            Ok(value) if self.least <= value && value <= self.most => Ok(value),
            _ => Err(self.overflow(value)),
        }
    }

    #[inline]
    pub fn add(self, left: i64, right: i64) -> Result<i64> {
        self.check(i128::from(left) + i128::from(right))
    }

    #[inline]
    pub fn sub(self, left: i64, right: i64) -> Result<i64> {
        self.check(i128::from(left) - i128::from(right))
    }

    #[inline]
    pub fn saturate(self, value: i64) -> i64 {
        value.clamp(self.least, self.most)
    }

    #[cold]
    fn overflow(self, value: i128) -> EvalError {
        eval_error!(
            "overflows: it computes {value}, but {} holds {} to {}",
            self.element,
            self.least,
            self.most
        )
    }
}

/// Which of two values an operator keeps.
#[derive(Clone, Copy)]
pub(crate) struct Extremum {
    /// The larger one, or else the smaller.
    pub largest: bool,
    /// Whether a number wins over a NaN.
    pub ignore_nan: bool,
}

#[inline]
pub(super) fn is_nan<T: Lane>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

impl Extremum {
    /// The specification's `apply_max_s` and `apply_min_s`. It leaves open which of two zeros wins; taking +0 as the
    /// larger keeps the order of the operands from mattering.
    #[inline]
    pub(super) fn pick<T: Lane>(self, left: T, right: T) -> T {
        let ordered = if self.largest { right.precedes(left) } else { left.precedes(right) };
        let unordered = if self.ignore_nan { is_nan(right) } else { is_nan(left) };
        if ordered | unordered { left } else { right }
    }
}

/// A multiplication by `multiplier / 2^shift` that rounds to nearest.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub multiplier: i64,
    pub shift: i64,
}

impl Scale {
    /// The specification's `reciprocal_scale`: a division by `count`, which is positive.
    pub fn reciprocal(count: usize) -> Self {
        let bits = count.next_power_of_two().trailing_zeros();
        let multiplier = (((1u128 << 30) + 1) << bits) / count as u128;
        Self { multiplier: multiplier as i64, shift: 30 + i64::from(bits) }
    }

    /// The specification's `apply_scale_32`.
    #[inline]
    pub fn apply_32(self, value: i64, double_round: bool) -> Result<i64> {
        let half = self.half()?;
        require!(
            (-half..half).contains(&value),
            "scales {value} with a shift of {}, which allows {} to {}",
            self.shift,
            -half,
            half - 1
        );
        let nudge = match double_round && self.shift > 31 {
            true if value < 0 => -1 << 30,
            true => 1 << 30,
            false => 0,
        };
        self.apply(value, half + nudge)
    }

    /// The specification's `apply_scale_16`.
    #[inline]
    pub fn apply_16(self, value: i64) -> Result<i64> {
        self.apply(value, self.half()?)
    }

    /// For `INEXACT_ROUND`, whose error bound is that of `f32` arithmetic. Arm's reference model computes the same.
    pub fn apply_inexact(self, value: i64) -> Result<i64> {
        let scaled = value as f32 * self.multiplier as f32 / (2.0 * self.half()? as f32);
        Bounds::of(Element::I32).check(scaled.round_ties_even() as i128)
    }

    #[inline]
    fn half(self) -> Result<i64> {
        require!(
            self.multiplier >= 0,
            "has the multiplier {}, which must not be negative",
            self.multiplier
        );
        require!(
            (2..=62).contains(&self.shift),
            "has the shift {}, which must be 2 to 62",
            self.shift
        );
        Ok(1 << (self.shift - 1))
    }

    /// Multiplies, adds `round` and shifts; the result must fit `i32`.
    #[inline]
    pub fn apply(self, value: i64, round: i64) -> Result<i64> {
        let product = i128::from(value) * i128::from(self.multiplier) + i128::from(round);
        Bounds::of(Element::I32).check(product >> self.shift)
    }
}
