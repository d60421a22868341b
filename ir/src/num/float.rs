//! Floats of any format: encoding, rounding and conversion.

use std::fmt;

use super::ApInt;
use super::format::{FloatFormat, Specials};

/// How a result that lies between two floats picks one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum RoundingMode {
    /// To the nearer one; a tie goes to the even one.
    #[default]
    NearestEven,
    /// To the nearer one; a tie goes away from zero.
    NearestAway,
    /// Toward negative infinity.
    Downward,
    /// Toward positive infinity.
    Upward,
    /// Toward zero.
    TowardZero,
}

impl RoundingMode {
    /// Drops the low `count` bits of a magnitude, and tells whether they were all zero.
    #[inline(always)]
    pub(super) fn shift_right(self, negative: bool, magnitude: u128, count: u32) -> (u128, bool) {
        let (kept, dropped) = match count {
            0 => return (magnitude, true),
            1..=128 => (magnitude.unbounded_shr(count), magnitude << (128 - count)),
            _ => (0, u128::from(magnitude != 0)),
        };
        const HALF: u128 = 1 << 127;
        let away = match self {
            Self::NearestEven => dropped > HALF - (kept & 1),
            Self::NearestAway => dropped >= HALF,
            _ => dropped != 0 && !self.truncates(negative),
        };
        (kept + u128::from(away), dropped == 0)
    }

    /// Whether a number of this sign always rounds toward zero.
    fn truncates(self, negative: bool) -> bool {
        self == Self::TowardZero || self == if negative { Self::Upward } else { Self::Downward }
    }
}

/// The result of a float operation.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Rounded {
    /// The result, rounded to its format.
    pub value: ApFloat,
    /// Nothing was lost: no digit, no sign of a zero and no part of a NaN's payload.
    pub is_exact: bool,
    /// The format has no code for the result, as `f4E2M1FN` has none for NaN, so `value` means
    /// nothing.
    pub is_unrepresentable: bool,
}

impl Rounded {
    pub(super) fn new(value: ApFloat, is_exact: bool) -> Rounded {
        Rounded { value, is_exact, is_unrepresentable: false }
    }

    /// The value, if the format has a code for it.
    pub fn representable(self) -> Option<ApFloat> {
        (!self.is_unrepresentable).then_some(self.value)
    }
}

/// What a bit pattern means, apart from its sign.
#[derive(Clone, Copy)]
pub(super) enum Class {
    /// `significand * 2^exponent`, or zero.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload starts at the top bit, which is the quiet bit.
    Nan {
        payload: u128,
    },
}

pub(super) const QUIET: u128 = 1 << 127;

/// A value of one of MLIR's float types. `==` and hashing compare bits;
/// [`compare`](Self::compare) compares numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ApFloat {
    // Two words, since the alignment of a `u128` would grow the struct by a third.
    low: u64,
    high: u64,
    format: FloatFormat,
}

impl ApFloat {
    /// The value with this code. Bits beyond the format's width are ignored.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> ApFloat {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        ApFloat { low: bits as u64, high: (bits >> 64) as u64, format }
    }

    /// Reads an element of dense data. Excess bytes are ignored and missing ones are zero.
    #[inline]
    pub fn from_le_bytes(format: FloatFormat, bytes: &[u8]) -> ApFloat {
        Self::from_bits(format, super::int::u128_from_le_bytes(bytes))
    }

    /// Appends the [`storage_bytes`](FloatFormat::storage_bytes) of this value.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        super::int::write_low_bytes(self.bits(), self.format.storage_bytes(), out);
    }

    /// The code.
    #[inline]
    pub fn bits(&self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    /// The format.
    #[inline]
    pub fn format(&self) -> FloatFormat {
        self.format
    }

    /// Positive zero, or the smallest number of a format that has no zero.
    pub fn zero(format: FloatFormat) -> ApFloat {
        Self::from_bits(format, 0)
    }

    /// The largest finite number.
    pub fn largest(format: FloatFormat) -> ApFloat {
        Self::from_bits(format, format.largest_magnitude())
    }

    /// The nearest value, ties to even. What overflows becomes an infinity, failing that a NaN,
    /// failing that the largest number.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> ApFloat {
        match format {
            FloatFormat::F64 => Self::from_bits(format, value.to_bits().into()),
            FloatFormat::F32 if !value.is_nan() => Self::from_f32(value as f32),
            _ => Self::round_f64(format, value),
        }
    }

    fn round_f64(format: FloatFormat, value: f64) -> ApFloat {
        let double = Self::from_bits(FloatFormat::F64, value.to_bits().into());
        let (negative, mode) = (value.is_sign_negative(), RoundingMode::NearestEven);
        let Class::Finite { significand, exponent } = double.class() else {
            return double.convert(format, mode).value;
        };
        // Specialized for the common formats, so that their parameters are compile-time constants.
        // The `half` crate would not do: it rounds twice.
        match format {
            FloatFormat::F16 => {
                Self::round_inline(FloatFormat::F16, negative, significand, exponent, mode).value
            }
            FloatFormat::BF16 => {
                Self::round_inline(FloatFormat::BF16, negative, significand, exponent, mode).value
            }
            _ => Self::round(format, negative, significand, exponent, mode).value,
        }
    }

    /// An `f32` value.
    #[inline]
    pub fn from_f32(value: f32) -> ApFloat {
        ApFloat { low: value.to_bits().into(), high: 0, format: FloatFormat::F32 }
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.low),
            FloatFormat::F32 if !f32::from_bits(self.low as u32).is_nan() => {
                f32::from_bits(self.low as u32).into()
            }
            _ => {
                f64::from_bits(self.convert(FloatFormat::F64, RoundingMode::NearestEven).value.low)
            }
        }
    }

    /// Whether the sign bit is set, also on a zero or a NaN.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.bits() & self.format.sign_mask() != 0
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(&self) -> bool {
        matches!(self.class(), Class::Finite { significand: 0, .. })
    }

    /// Whether this is a NaN.
    pub fn is_nan(&self) -> bool {
        matches!(self.class(), Class::Nan { .. })
    }

    /// Whether this is an infinity.
    pub fn is_infinite(&self) -> bool {
        matches!(self.class(), Class::Infinite)
    }

    /// Whether this is neither an infinity nor a NaN.
    pub fn is_finite(&self) -> bool {
        matches!(self.class(), Class::Finite { .. })
    }

    /// Whether this lies between zero and the smallest normal number.
    pub fn is_subnormal(&self) -> bool {
        let normal = 1 << (self.format.precision() - 1);
        matches!(self.class(), Class::Finite { significand, .. } if (1..normal).contains(&significand))
    }

    /// The value in another format. A NaN becomes quiet and keeps the top of its payload.
    pub fn convert(&self, format: FloatFormat, mode: RoundingMode) -> Rounded {
        let negative = self.is_negative();
        match self.class() {
            Class::Finite { significand, exponent } => {
                Self::round(format, negative, significand, exponent, mode)
            }
            Class::Infinite => Self::infinity(format, negative),
            Class::Nan { payload } => {
                let has_sign = self.format.row().specials != Specials::NanNegativeZero;
                let mut nan = Self::nan_with(format, negative && has_sign, payload);
                nan.is_exact &=
                    matches!(nan.value.class(), Class::Nan { payload: kept } if kept == payload);
                nan
            }
        }
    }

    /// An integer, read as signed or not, as a float.
    pub fn from_int(
        format: FloatFormat,
        value: &ApInt,
        signed: bool,
        mode: RoundingMode,
    ) -> Rounded {
        let negative = signed && value.is_negative();
        let (significand, exponent) =
            if negative { value.neg().leading_bits() } else { value.leading_bits() };
        Self::round(format, negative, significand, exponent as i32, mode)
    }

    /// The integer that this rounds to, or `None` if it is out of range or this is not finite.
    pub fn to_int(&self, width: u32, signed: bool, mode: RoundingMode) -> Option<ApInt> {
        let Class::Finite { significand, exponent } = self.class() else { return None };
        let negative = self.is_negative();
        let (magnitude, _) = mode.shift_right(negative, significand, (-exponent).max(0) as u32);
        if magnitude == 0 {
            return Some(ApInt::zero(width));
        }
        let shift = exponent.max(0) as u32;
        if bit_length(magnitude) + shift > width || (negative && !signed) {
            return None;
        }
        let value = ApInt::from_u128(width, magnitude).shl(shift);
        let value = if negative { value.neg() } else { value };
        (!signed || value.is_negative() == negative).then_some(value)
    }

    #[inline(always)]
    pub(super) fn class(&self) -> Class {
        let (format, row) = (self.format, self.format.row());
        let magnitude = self.bits() & format.magnitude_mask();
        let field = (magnitude >> row.mantissa_bits) as i32;
        let one = 1 << (format.precision() - 1);
        let fraction = magnitude & (one - 1);
        let lacks_stored_one = row.explicit_one && field != 0 && magnitude & one == 0;
        if magnitude > format.largest_magnitude() || lacks_stored_one {
            return match row.specials {
                Specials::Ieee if fraction == 0 && !lacks_stored_one => Class::Infinite,
                Specials::Ieee => Class::Nan { payload: fraction << (129 - format.precision()) },
                _ => {
                    Class::Nan { payload: QUIET | fraction.unbounded_shl(129 - format.precision()) }
                }
            };
        }
        if row.specials == Specials::NanNegativeZero && self.bits() == format.sign_mask() {
            return Class::Nan { payload: QUIET };
        }
        let (significand, exponent) = match field {
            0 if row.has_zero => (magnitude, format.min_exponent()),
            _ => (fraction | one, field - row.bias),
        };
        Class::Finite { significand, exponent: exponent + 1 - format.precision() as i32 }
    }

    #[inline]
    fn with_sign(format: FloatFormat, negative: bool, magnitude: u128) -> ApFloat {
        Self::from_bits(format, magnitude | if negative { format.sign_mask() } else { 0 })
    }

    /// The code of an IEEE infinity, less its sign.
    fn infinite_magnitude(format: FloatFormat) -> u128 {
        format.magnitude_mask() & !((1 << (format.precision() - 1)) - 1)
    }

    /// An infinity; in a format without one, a NaN or else the largest number.
    pub fn infinity(format: FloatFormat, negative: bool) -> Rounded {
        let value = match format.row().specials {
            Specials::Ieee => Self::with_sign(format, negative, Self::infinite_magnitude(format)),
            Specials::None => Self::with_sign(format, negative, format.largest_magnitude()),
            _ => Self::nan_with(format, negative, QUIET).value,
        };
        Rounded::new(value, format.has_infinity())
    }

    /// The positive quiet NaN.
    pub fn nan(format: FloatFormat) -> Rounded {
        Self::nan_with(format, false, QUIET)
    }

    pub(super) fn nan_with(format: FloatFormat, negative: bool, payload: u128) -> Rounded {
        let magnitude = match format.row().specials {
            Specials::Ieee => {
                Self::infinite_magnitude(format) | (payload | QUIET) >> (129 - format.precision())
            }
            Specials::NanAllOnes => format.magnitude_mask(),
            Specials::NanNegativeZero => format.sign_mask(),
            Specials::None => {
                return Rounded {
                    value: Self::zero(format),
                    is_exact: false,
                    is_unrepresentable: true,
                };
            }
        };
        Rounded::new(Self::with_sign(format, negative, magnitude), true)
    }

    /// Rounds `significand * 2^exponent`. A caller that dropped low bits sets the lowest bit that
    /// it kept, and keeps at least two more than the format's precision.
    pub(super) fn round(
        format: FloatFormat,
        negative: bool,
        significand: u128,
        exponent: i32,
        mode: RoundingMode,
    ) -> Rounded {
        Self::round_inline(format, negative, significand, exponent, mode)
    }

    #[inline(always)]
    fn round_inline(
        format: FloatFormat,
        negative: bool,
        significand: u128,
        exponent: i32,
        mode: RoundingMode,
    ) -> Rounded {
        let row = format.row();
        if negative && !row.signed && significand != 0 {
            return Rounded { is_exact: false, is_unrepresentable: true, ..Self::nan(format) };
        }
        let fraction_bits = format.precision() as i32 - 1;
        let leading = (exponent + bit_length(significand) as i32 - 1).max(format.min_exponent());
        let (kept, is_exact) = match leading - fraction_bits - exponent {
            excess @ 0.. => mode.shift_right(negative, significand, excess as u32),
            missing => (significand << -missing, true),
        };
        if kept == 0 {
            let keeps_sign = negative && format.has_negative_zero();
            let is_exact = is_exact && row.has_zero && keeps_sign == negative;
            return Rounded::new(Self::with_sign(format, keeps_sign, 0), is_exact);
        }
        // 0 for a subnormal, 1 for a normal number, 2 if rounding carried into the next exponent.
        let integer_part = (kept >> fraction_bits) as i32;
        let field = leading + row.bias + integer_part - 1;
        let stored_one = u128::from(row.explicit_one && integer_part != 0) << fraction_bits;
        let magnitude =
            (field as u128) << row.mantissa_bits | stored_one | kept & ((1 << fraction_bits) - 1);
        if field >> row.exponent_bits == 0 && magnitude <= format.largest_magnitude() {
            Rounded::new(Self::with_sign(format, negative, magnitude), is_exact)
        } else if mode.truncates(negative) {
            Rounded::new(Self::with_sign(format, negative, format.largest_magnitude()), false)
        } else {
            Rounded::new(Self::infinity(format, negative).value, false)
        }
    }
}

#[inline]
pub(super) fn bit_length(value: u128) -> u32 {
    128 - value.leading_zeros()
}

impl fmt::Display for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_literal(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format)
    }
}
