//! How integers stand for real numbers.

use tilir_ir::prelude::*;
use tilir_tosa_eval::Element;

/// The real numbers from one to another, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const UNIT: Self = Self::new(0.0, 1.0);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// The smallest interval that holds zero and the finite ones among `values`.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        finite.fold(Self::new(0.0, 0.0), |all, value| all.hull(Self::new(value, value)))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.max(self.low).min(self.high)
    }

    /// Both ends clamped to `limits`.
    pub fn within(self, limits: Self) -> Self {
        Self::new(limits.clamp(self.low), limits.clamp(self.high))
    }

    /// Whether it holds `other`, give or take `slack` at each end.
    pub fn covers(self, other: Self, slack: f64) -> bool {
        self.low - slack <= other.low && other.high <= self.high + slack
    }

    /// The interval times a positive factor.
    pub fn times(self, factor: f64) -> Self {
        Self::new(self.low * factor, self.high * factor)
    }

    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }
}

/// The width of a signed integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    I8 = 8,
    I16 = 16,
    I32 = 32,
    I48 = 48,
}

impl Width {
    pub fn of(ty: Type<'_>) -> Option<Self> {
        let all = [Self::I8, Self::I16, Self::I32, Self::I48];
        all.into_iter().find(|&width| ty.element().width() == Some(width as u32))
    }

    pub fn largest(self) -> f64 {
        ((1i64 << (self as u32 - 1)) - 1) as f64
    }

    pub fn least(self) -> f64 {
        -self.largest() - 1.0
    }

    pub fn ty(self, ctx: &Context) -> TypeId {
        ctx.int_type(self as u32)
    }

    pub fn element(self) -> Element {
        Element::Signed(self as u32)
    }

    /// What a convolution or a matrix product of this width sums in.
    pub fn accumulator(self) -> Self {
        if self == Self::I8 { Self::I32 } else { Self::I48 }
    }
}

/// The integer `code` stands for `(code - zero_point) * scale`. TOSA lets only 8 bits have a zero point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encoding {
    pub width: Width,
    pub scale: f64,
    pub zero_point: f64,
}

/// A smaller range is taken for a tensor of zeros, whose scale does not matter.
const LEAST_MAGNITUDE: f64 = 1e-20;

impl Encoding {
    pub fn symmetric(width: Width, scale: f64) -> Self {
        Self { width, scale, zero_point: 0.0 }
    }

    /// The finest encoding of a range in which zero is exact. Its scale is an `f32`.
    pub fn covering(range: Interval, width: Width) -> Self {
        let range = Interval::around([range.low, range.high]);
        let range = if range.magnitude() < LEAST_MAGNITUDE { Interval::UNIT } else { range };
        let rounded = |scale: f64| f64::from(scale as f32);
        if width != Width::I8 {
            return Self::symmetric(width, rounded(range.magnitude() / width.largest()));
        }
        let scale = rounded((range.high - range.low) / 255.0);
        Self { width, scale, zero_point: (-128.0 - range.low / scale).round() }
    }

    /// An encoding of at least `width` that holds every value of this one exactly.
    pub fn widened(self, width: Width) -> Self {
        if self.width >= width { self } else { Self::symmetric(width, self.scale / 128.0) }
    }

    /// The encoding in which the same integers stand for `factor` times as much.
    pub fn times(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The nearest code. That of NaN is zero's.
    pub fn code(self, real: f64) -> f64 {
        let steps = if real.is_nan() { 0.0 } else { (real / self.scale).round_ties_even() };
        (steps + self.zero_point).clamp(self.width.least(), self.width.largest())
    }

    pub fn real(self, code: f64) -> f64 {
        (code - self.zero_point) * self.scale
    }

    pub fn range(self) -> Interval {
        Interval::new(self.real(self.width.least()), self.real(self.width.largest()))
    }

    /// Whether the two differ by no more than the rounding of a scale.
    pub fn matches(self, other: Self) -> bool {
        (self.width, self.zero_point) == (other.width, other.zero_point)
            && is_one(self.scale / other.scale)
    }
}

/// Whether a ratio is 1, up to a few roundings of `f32`.
pub(crate) fn is_one(ratio: f64) -> bool {
    (ratio - 1.0).abs() < 2e-6
}
