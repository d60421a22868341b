//! Arithmetic on single values that several operators share. All of it is inlined into vectorized loops.

use crate::element::Element;
use crate::error::EvalError;
use crate::lane::Lane;

/// A REQUIRE that one element breaks. Making one costs nothing where only its presence matters.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Violation {
    #[error("overflows: it computes {0}, but {element} holds {least} to {most}", element = .1.element, least = .1.least, most = .1.most)]
    Overflow(i128, Bounds),
    #[error("divides {0} by zero")]
    DivisionByZero(i64),
    #[error("shifts by {0}; {1} allows 0 to {most}", most = .1.bits() - 1)]
    Shift(i64, Element),
    #[error("scales {value} with a shift of {shift}, which allows {least} to {most}", least = -half, most = half - 1)]
    Unscalable { value: i64, shift: i64, half: i64 },
    #[error("has the multiplier {0}, which must not be negative")]
    Multiplier(i64),
    #[error("has the shift {0}, which must be 2 to 62")]
    ScaleShift(i64),
}

impl From<Violation> for EvalError {
    fn from(violation: Violation) -> Self {
        Self(violation.to_string())
    }
}

/// An integer, unless computing it breaks a REQUIRE.
pub(super) type Checked = Result<i64, Violation>;

/// The values that an integer result may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    element: Element,
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    #[inline(always)]
    pub fn of(element: Element) -> Self {
        let (least, most) = element.range().into_inner();
        Self { element, least, most }
    }

    /// The value, if the type holds it.
    #[inline(always)]
    pub fn check(self, value: i128) -> Checked {
        self.check_wrapped(value as i64, value as i64 as i128 != value, value)
    }

    /// Vectors have no `i128`, so `exact` serves only the error.
    #[inline(always)]
    fn check_wrapped(self, value: i64, has_wrapped: bool, exact: i128) -> Checked {
        match !has_wrapped & (self.least <= value) & (value <= self.most) {
            true => Ok(value),
            false => Err(Violation::Overflow(exact, self)),
        }
    }

    #[inline(always)]
    pub fn add(self, left: i64, right: i64) -> Checked {
        let sum = left.wrapping_add(right);
        let has_wrapped = (left ^ sum) & (right ^ sum) < 0;
        self.check_wrapped(sum, has_wrapped, i128::from(left) + i128::from(right))
    }

    /// As [`add`](Self::add), but quicker, for bounds and a `left` of at most 32 bits.
    #[inline(always)]
    pub fn add_to_small(self, left: i64, right: i64) -> Checked {
        self.check_wrapped(left.wrapping_add(right), false, i128::from(left) + i128::from(right))
    }

    #[inline(always)]
    pub fn sub(self, left: i64, right: i64) -> Checked {
        let difference = left.wrapping_sub(right);
        let has_wrapped = (left ^ right) & (left ^ difference) < 0;
        self.check_wrapped(difference, has_wrapped, i128::from(left) - i128::from(right))
    }

    #[inline(always)]
    pub fn saturate(self, value: i64) -> i64 {
        value.max(self.least).min(self.most)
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

#[inline(always)]
pub(super) fn is_nan<T: Lane>(value: T) -> bool {
    value.partial_cmp(&value).is_none()
}

impl Extremum {
    /// The specification's `apply_max_s` and `apply_min_s`. It leaves open which of two zeros wins; taking +0 as the
    /// larger keeps the order of the operands from mattering.
    #[inline(always)]
    pub(super) fn pick<T: Lane>(self, left: T, right: T) -> T {
        let ordered = if self.largest { right.precedes(left) } else { left.precedes(right) };
        let unordered = if self.ignore_nan { is_nan(right) } else { is_nan(left) };
        if ordered | unordered { left } else { right }
    }
}

/// A multiplication by `multiplier / 2^shift` that rounds to nearest.
///
/// Unless it is `WIDE`, the multiplier has at most 32 bits and its product with a value at most 62, as for the
/// specification's types.
#[derive(Clone, Copy)]
pub(super) struct Scale<const WIDE: bool> {
    pub multiplier: i64,
    pub shift: i64,
}

impl<const WIDE: bool> Scale<WIDE> {
    /// The specification's `reciprocal_scale`: a division by `count`, which is positive.
    pub fn reciprocal(count: usize) -> Self {
        let bits = count.next_power_of_two().trailing_zeros();
        let multiplier = (((1u128 << 30) + 1) << bits) / count as u128;
        Self { multiplier: multiplier as i64, shift: 30 + i64::from(bits) }
    }

    /// The specification's `apply_scale_32`.
    #[inline(always)]
    pub fn apply_32(self, value: i64, double_round: bool) -> Checked {
        let half = self.half()?;
        if value.wrapping_add(half) | (half - 1).wrapping_sub(value) < 0 {
            return Err(Violation::Unscalable { value, shift: self.shift, half });
        }
        let nudge = match double_round & (self.shift > 31) {
            true if value < 0 => -1 << 30,
            true => 1 << 30,
            false => 0,
        };
        match WIDE {
            true => self.apply(value, half + nudge),
            // With such a value, and a multiplier of 32 bits, the result fits.
            false => Ok((value * self.multiplier + half + nudge) >> self.shift),
        }
    }

    /// The specification's `apply_scale_16`.
    #[inline(always)]
    pub fn apply_16(self, value: i64) -> Checked {
        self.apply(value, self.half()?)
    }

    /// For `INEXACT_ROUND`, whose error bound is that of `f32` arithmetic. Arm's reference model computes the same.
    #[inline(always)]
    pub fn apply_inexact(self, value: i64) -> Checked {
        let scaled = value as f32 * self.multiplier as f32 / (2.0 * self.half()? as f32);
        Bounds::of(Element::I32).check(scaled.round_ties_even() as i128)
    }

    #[inline(always)]
    fn half(self) -> Checked {
        // One comparison of all signs keeps a vectorized loop short.
        match self.multiplier | self.shift.wrapping_sub(2) | 62i64.wrapping_sub(self.shift) {
            0.. => Ok(1 << (self.shift - 1)),
            _ if self.multiplier < 0 => Err(Violation::Multiplier(self.multiplier)),
            _ => Err(Violation::ScaleShift(self.shift)),
        }
    }

    /// Multiplies, adds `round` and shifts; the result must fit `i32`.
    #[inline(always)]
    pub fn apply(self, value: i64, round: i64) -> Checked {
        let bounds = Bounds::of(Element::I32);
        if WIDE {
            let product = i128::from(value) * i128::from(self.multiplier) + i128::from(round);
            return bounds.check(product >> self.shift);
        }
        let scaled = (value * self.multiplier + round) >> self.shift;
        bounds.check_wrapped(scaled, false, scaled.into())
    }
}

/// The largest distance from `zero_point` of a value of an integer type.
pub(super) fn magnitude(element: Element, zero_point: i64) -> u64 {
    let Bounds { least, most, .. } = Bounds::of(element);
    least.abs_diff(zero_point).max(most.abs_diff(zero_point))
}
