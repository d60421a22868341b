//! Floats as decimal text.
//!
//! MLIR's digits are neither the shortest nor correctly rounded: the exact expansion is first cut
//! by an estimate from its length in bits, and what remains is rounded half up.

use std::io::Write;

use num_bigint::BigUint;

use super::FloatFormat;
use super::float::{ApFloat, Class, RoundingMode, bit_length};

/// The significant digits of the short form, `1.234560e+00`.
const SHORT_DIGITS: u32 = 6;
/// The most zeros that the long form writes to avoid an exponent.
const MAX_PADDING: i32 = 3;

const fn powers<const N: usize>(base: u128) -> [u128; N] {
    let mut table = [1; N];
    let mut i = 1;
    while i < N {
        table[i] = table[i - 1] * base;
        i += 1;
    }
    table
}

static POWERS_OF_5: [u128; 56] = powers(5);
static POWERS_OF_10: [u128; 39] = powers(10);
/// The powers of ten that an `f64` holds exactly.
static EXACT_POWERS_OF_10: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// For each power of five that an `f64` can need, `(top, shift)` such that the power lies in
/// `top * 2^shift..(top + 2) * 2^shift`.
static LEADING_BITS_OF_5: [(u64, i32); 1075] = {
    let mut table = [(0, 0); 1075];
    let (mut top, mut shift, mut i) = (1u128 << 123, -123, 0);
    while i < table.len() {
        table[i] = ((top >> 61) as u64, shift + 61);
        top *= 5;
        let excess = 4 - top.leading_zeros();
        (top, shift, i) = (top >> excess, shift + excess as i32, i + 1);
    }
    table
};

fn big_power_of_5(exponent: u32) -> BigUint {
    BigUint::from(5u8).pow(exponent)
}

/// `value * 2^twos * 5^fives`, rounded down, and whether that is exact. The result must fit.
#[cold]
fn scale_big(value: BigUint, twos: i32, fives: i32) -> (u128, bool) {
    let numerator = (value * big_power_of_5(fives.max(0) as u32)) << twos.max(0);
    let denominator = big_power_of_5((-fives).max(0) as u32) << (-twos).max(0);
    let quotient = &numerator / &denominator;
    (u128::try_from(&quotient).unwrap_or(u128::MAX), quotient * denominator == numerator)
}

/// A number that is not zero, as `odd * 2^exponent`.
#[derive(Clone, Copy)]
struct Binary {
    odd: u128,
    exponent: i32,
    /// The bit length of the integer that has all of its decimal digits.
    expansion_bits: u32,
}

impl Binary {
    #[inline(always)]
    fn new(significand: u128, exponent: i32) -> Binary {
        let zeros = significand.trailing_zeros();
        let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
        let expansion_bits = match exponent {
            0.. => bit_length(odd) + exponent as u32,
            _ => Self::bits_times_power_of_5(odd, exponent.unsigned_abs()),
        };
        Binary { odd, exponent, expansion_bits }
    }

    #[inline(always)]
    fn bits_times_power_of_5(value: u128, power: u32) -> u32 {
        if let (Ok(value), Some(&(top, shift))) =
            (u64::try_from(value), LEADING_BITS_OF_5.get(power as usize))
        {
            let low = u128::from(value) * u128::from(top);
            if bit_length(low) == bit_length(low + 2 * u128::from(value)) {
                return bit_length(low).wrapping_add_signed(shift);
            }
        }
        (big_power_of_5(power) * value).bits() as u32
    }

    /// The number divided by `10^exponent`, rounded down.
    #[inline(always)]
    fn in_units_of(self, exponent: i32) -> u128 {
        let twos = self.exponent - exponent;
        if let Some(&power) = POWERS_OF_5.get(exponent.unsigned_abs() as usize) {
            if exponent <= 0 && twos <= 0 && bit_length(self.odd) <= power.leading_zeros() {
                return (self.odd * power) >> -twos;
            }
            if exponent >= 0 && twos <= self.odd.leading_zeros() as i32 {
                return (self.odd << twos.max(0) >> (-twos).max(0)) / power;
            }
        }
        scale_big(self.odd.into(), twos, -exponent).0
    }

    /// MLIR's choice of at most `count` digits.
    #[inline(always)]
    fn to_decimal(self, count: u32) -> Decimal {
        // 196/59 is a little above log2(10).
        let cut = self.expansion_bits.saturating_sub((count * 196).div_ceil(59)) * 59 / 196;
        let mut exponent = self.exponent.min(0) + cut as i32;
        let mut digits = self.in_units_of(exponent);
        let mut rounds_up = false;
        while digits >= POWERS_OF_10[count as usize] {
            let (rest, last) = split_last_digit(digits);
            (digits, rounds_up, exponent) = (rest, last >= 5, exponent + 1);
        }
        Decimal { digits: digits + u128::from(rounds_up), exponent }
    }
}

#[inline]
fn split_last_digit(value: u128) -> (u128, u8) {
    match u64::try_from(value) {
        Ok(value) => ((value / 10).into(), (value % 10) as u8),
        Err(_) => (value / 10, (value % 10) as u8),
    }
}

/// `digits * 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    /// Whether these few digits, read exactly, round to the positive number `value`.
    #[inline(always)]
    fn reads_back_as(self, value: ApFloat) -> bool {
        let format = value.format();
        let quick = nearest_double(self.digits as i64, self.exponent)
            .and_then(|double| round_again(format, double));
        quick.unwrap_or_else(|| nearest_float(format, self.digits.into(), self.exponent)) == value
    }

    /// The digits without trailing zeros, and the decimal exponent of the first.
    #[inline]
    fn spell(self, buffer: &mut itoa::Buffer) -> (&[u8], i32) {
        let text = match u64::try_from(self.digits) {
            Ok(digits) => buffer.format(digits).as_bytes(),
            Err(_) => buffer.format(self.digits).as_bytes(),
        };
        let length = text.iter().rposition(|&digit| digit != b'0').unwrap_or(0) + 1;
        (&text[..length], self.exponent + text.len() as i32 - 1)
    }

    /// Writes `1.500000e+00`.
    fn write_short(self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let (digits, exponent) = self.spell(&mut buffer);
        let mut text = *b"0.000000e+0";
        text[0] = digits[0];
        text[2..digits.len() + 1].copy_from_slice(&digits[1..]);
        text[9] = if exponent < 0 { b'-' } else { b'+' };
        out.extend_from_slice(if exponent.abs() < 10 { &text } else { &text[..10] });
        out.extend_from_slice(buffer.format(exponent.unsigned_abs()).as_bytes());
    }

    /// Writes `12.345678` or `1.2345678E-4`, or returns false for what would read as an integer.
    #[inline]
    fn write_long(self, count: u32, out: &mut Vec<u8>) -> bool {
        let mut buffer = itoa::Buffer::new();
        let (digits, exponent) = self.spell(&mut buffer);
        let trailing_zeros = exponent + 1 - digits.len() as i32;
        if exponent < -MAX_PADDING || trailing_zeros > MAX_PADDING || exponent >= count as i32 {
            out.extend_from_slice(&[digits[0], b'.']);
            out.extend_from_slice(if digits.len() == 1 { b"0" } else { &digits[1..] });
            out.extend_from_slice(if exponent < 0 { b"E-" } else { b"E+" });
            out.extend_from_slice(buffer.format(exponent.unsigned_abs()).as_bytes());
        } else if trailing_zeros >= 0 {
            return false;
        } else if exponent < 0 {
            out.extend_from_slice(&b"0.00"[..(1 - exponent) as usize]);
            out.extend_from_slice(digits);
        } else {
            let (whole, fraction) = digits.split_at(exponent as usize + 1);
            out.extend_from_slice(whole);
            out.push(b'.');
            out.extend_from_slice(fraction);
        }
        true
    }
}

/// The float nearest to a number of which `double` is the nearest `f64`, if that decides it.
#[inline(always)]
fn round_again(format: FloatFormat, double: f64) -> Option<ApFloat> {
    if format.precision() > f64::MANTISSA_DIGITS {
        return None;
    }
    let nearest = ApFloat::from_f64(format, double);
    // Only a double that lies halfway between two floats can have been rounded to the wrong side.
    let may_be_halfway =
        double.to_bits().trailing_zeros() + format.precision() + 1 >= f64::MANTISSA_DIGITS;
    (!may_be_halfway || nearest.to_f64() == double).then_some(nearest)
}

/// The float nearest to `digits * 10^exponent`.
#[cold]
fn nearest_float(format: FloatFormat, digits: BigUint, exponent: i32) -> ApFloat {
    // Aim at a quotient of about 120 bits; the factor is log2(10).
    let shift =
        120 - digits.bits() as i32 - (f64::from(exponent) * std::f64::consts::LOG2_10) as i32;
    let (quotient, exact) = scale_big(digits, exponent + shift, exponent);
    ApFloat::round(format, false, quotient | u128::from(!exact), -shift, RoundingMode::NearestEven)
        .value
}

/// The `f64` nearest to a literal like `0.25` or `2.500000e-01` with few digits, as weights are
/// written. This takes half the time of the standard library, which must allow for more.
#[inline]
fn parse_short(text: &[u8]) -> Option<f64> {
    let (mantissa, exponent) = match *text {
        [
            ref mantissa @ ..,
            b'e' | b'E',
            sign @ (b'+' | b'-'),
            tens @ b'0'..=b'9',
            ones @ b'0'..=b'9',
        ] => {
            let magnitude = i32::from((tens - b'0') * 10 + (ones - b'0'));
            (mantissa, if sign == b'-' { -magnitude } else { magnitude })
        }
        _ => (text, 0),
    };
    let [first, b'.', fraction @ ..] = mantissa else { return None };
    if fraction.len() >= f64::DIGITS as usize {
        return None;
    }
    let digits = fraction.iter().try_fold(i64::from(first - b'0'), |digits, byte| {
        byte.is_ascii_digit().then(|| digits * 10 + i64::from(byte - b'0'))
    })?;
    nearest_double(digits, exponent - fraction.len() as i32)
}

/// The `f64` nearest to `digits * 10^exponent`, if one operation on exact operands gives it.
#[inline]
fn nearest_double(digits: i64, exponent: i32) -> Option<f64> {
    let power = EXACT_POWERS_OF_10.get(exponent.unsigned_abs() as usize)?;
    Some(if exponent < 0 { digits as f64 / power } else { digits as f64 * power })
}

/// The float nearest to an unsigned literal that `f64` can parse.
#[cold]
fn parse_exactly(format: FloatFormat, text: &str) -> Option<ApFloat> {
    // Enough for every digit of a number halfway between two `f128`, and for the range of that
    // format.
    const MAX_DIGITS: usize = 12_000;
    const MAX_MAGNITUDE: i64 = 5000;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits: Vec<u8> =
        whole.bytes().chain(fraction.bytes()).skip_while(|&digit| digit == b'0').collect();
    if digits.is_empty() {
        return Some(ApFloat::zero(format));
    }
    // Read as a float, an exponent of any length saturates.
    let magnitude = (exponent.parse::<f64>().ok()? as i64)
        .saturating_add(digits.len() as i64 - fraction.len() as i64);
    if digits.len() > MAX_DIGITS {
        let rest_is_zero = digits.drain(MAX_DIGITS..).all(|digit| digit == b'0');
        digits.push(if rest_is_zero { b'0' } else { b'1' });
    }
    let exponent = magnitude.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) as i32 - digits.len() as i32;
    Some(nearest_float(format, BigUint::parse_bytes(&digits, 10)?, exponent))
}

impl ApFloat {
    /// The value nearest to a decimal literal such as `1.5e-3`, negated if `negative`. It is
    /// rounded once, as in LLVM 24; going through an `f64`, as LLVM 22 does, can miss the nearest
    /// value. `None` if `text` is no such literal, or is below zero and the format unsigned.
    #[inline]
    pub(crate) fn parse_decimal(
        format: FloatFormat,
        negative: bool,
        text: impl AsRef<[u8]>,
    ) -> Option<ApFloat> {
        let text = text.as_ref();
        let is_zero = || {
            text.iter().take_while(|byte| !b"eE".contains(byte)).all(|byte| b"0.".contains(byte))
        };
        if !text.first()?.is_ascii_digit() || (negative && !format.is_signed() && !is_zero()) {
            return None;
        }
        let quick = parse_short(text)
            .and_then(|double| round_again(format, if negative { -double } else { double }));
        quick.or_else(|| {
            let text = str::from_utf8(text).ok()?;
            let value =
                round_again(format, text.parse().ok()?).or_else(|| parse_exactly(format, text))?;
            Some(if negative { value.neg() } else { value })
        })
    }

    /// Writes the value as MLIR does: six digits if they read back, else all that the format
    /// needs, else the bits in hex. Returns whether it wrote hex.
    pub(crate) fn write_literal(&self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        let is_decimal = match self.format() {
            // Specialized for the commonest format, so that its parameters are compile-time
            // constants.
            FloatFormat::F32 => Self::from_bits(FloatFormat::F32, self.bits()).write_decimal(out),
            _ => self.write_decimal(out),
        };
        if is_decimal {
            return false;
        }
        out.truncate(start);
        write!(out, "0x{:X}", self.bits()).expect("a vector takes any bytes");
        true
    }

    #[inline(always)]
    fn write_decimal(&self, out: &mut Vec<u8>) -> bool {
        let Class::Finite { significand, exponent } = self.class() else { return false };
        if self.is_negative() {
            out.push(b'-');
        }
        if significand == 0 {
            out.extend_from_slice(b"0.000000e+00");
            return true;
        }
        let binary = Binary::new(significand, exponent);
        let short = binary.to_decimal(SHORT_DIGITS);
        if short.reads_back_as(self.abs()) {
            short.write_short(out);
            return true;
        }
        let count = 2 + self.format().precision() * 59 / 196;
        binary.to_decimal(count).write_long(count, out)
    }
}
