//! Integers of any width: representation, conversion and text.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// The value, read as signed. Each value has one representation, so that derived equality holds,
/// and a small value is cheap at any width.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    // Two words, since the alignment of an `i128` would double the size.
    Small { low: u64, high: i64 },
    Big(Box<BigInt>),
}

/// A two's complement integer of a fixed width, which may be zero. It has no sign of its own:
/// each operation says how it reads the bits. Both operands must have the same width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt {
    repr: Repr,
    width: u32,
}

impl ApInt {
    /// Zero.
    #[inline]
    pub fn zero(width: u32) -> ApInt {
        Self::from_i128(width, 0)
    }

    /// One, wrapped to the width.
    pub fn one(width: u32) -> ApInt {
        Self::from_i128(width, 1)
    }

    /// All bits set: -1, and the largest unsigned value.
    pub fn all_ones(width: u32) -> ApInt {
        Self::from_i128(width, -1)
    }

    /// The smallest signed value.
    pub fn signed_min(width: u32) -> ApInt {
        Self::one(width).shl(width.saturating_sub(1))
    }

    /// The largest signed value.
    pub fn signed_max(width: u32) -> ApInt {
        Self::signed_min(width).not()
    }

    /// A value of one bit.
    #[inline]
    pub fn from_bool(value: bool) -> ApInt {
        Self::from_i128(1, value.into())
    }

    /// The value, wrapped to the width.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> ApInt {
        Self::from_i128(width, value.into())
    }

    /// The value, wrapped to the width.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> ApInt {
        Self::from_i128(width, value.into())
    }

    /// The value, wrapped to the width.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> ApInt {
        let unused = 128u32.saturating_sub(width);
        let value = value.unbounded_shl(unused).unbounded_shr(unused);
        ApInt { repr: Repr::Small { low: value as u64, high: (value >> 64) as i64 }, width }
    }

    /// The value, wrapped to the width.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> ApInt {
        if width <= 128 || value as i128 >= 0 {
            Self::from_i128(width, value as i128)
        } else {
            Self::from_big(width, value.into())
        }
    }

    pub(super) fn from_big(width: u32, mut value: BigInt) -> ApInt {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        match i128::try_from(&value) {
            Ok(value) => Self::from_i128(width, value),
            Err(_) => ApInt { repr: Repr::Big(Box::new(value)), width },
        }
    }

    /// Reads little-endian bytes. Excess bits are ignored and missing ones are zero.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> ApInt {
        if width <= 128 || bytes.len() <= 16 {
            Self::from_u128(width, u128_from_le_bytes(bytes))
        } else {
            Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes))
        }
    }

    /// Appends the bits as `ceil(width / 8)` little-endian bytes, the last one padded with zeros.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let length = self.width.div_ceil(8) as usize;
        match self.to_u128() {
            Some(bits) if length <= 16 => write_low_bytes(bits, length, out),
            _ => {
                let end = out.len() + length;
                out.extend(self.to_big(false).to_bytes_le().1);
                out.resize(end, 0);
            }
        }
    }

    /// Reads digits without sign or prefix. `None` if they need more than `width` bits, or are not
    /// digits of `radix`.
    #[inline]
    pub(crate) fn parse_magnitude(width: u32, digits: &[u8], radix: u32) -> Option<ApInt> {
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        let small = digits.iter().try_fold(0u64, |value, &digit| {
            value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        });
        if let Some(value) = small {
            return (64 - value.leading_zeros() <= width).then(|| Self::from_u64(width, value));
        }
        if (digits.len() - 1) as f64 * f64::from(radix).log2() > f64::from(width) {
            return None;
        }
        let value = parse_big(digits, radix)?;
        (value.bits() <= width.into()).then(|| Self::from_big(width, value.into()))
    }

    /// Appends the value in decimal.
    #[inline]
    pub fn write_decimal(&self, signed: bool, out: &mut Vec<u8>) {
        match self.to_i64() {
            Some(value) if signed || value >= 0 => {
                out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
            }
            _ => match self.to_u128() {
                Some(value) if !signed => {
                    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
                }
                _ => out.extend_from_slice(self.to_big(signed).to_string().as_bytes()),
            },
        }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        match self.repr {
            Repr::Small { low, high } => Some(i128::from(high) << 64 | i128::from(low)),
            Repr::Big(_) => None,
        }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match &self.repr {
            Repr::Big(value) => u128::try_from(&**value).ok(),
            Repr::Small { .. } if self.width > 128 => self.to_i128()?.try_into().ok(),
            Repr::Small { .. } => {
                Some(self.to_i128()? as u128 & u128::MAX.unbounded_shr(128 - self.width))
            }
        }
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    pub(super) fn to_big(&self, signed: bool) -> BigInt {
        let value = match &self.repr {
            Repr::Big(value) => (**value).clone(),
            Repr::Small { .. } => self.to_i128().unwrap_or_default().into(),
        };
        if !signed && self.is_negative() { value + (BigInt::from(1) << self.width) } else { value }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i128() == Some(0)
    }

    /// Whether only the lowest bit is set.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u128() == Some(1)
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.width == 0 || self.to_i128() == Some(-1)
    }

    /// Whether this is the smallest signed value.
    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.trailing_zeros() == self.width - 1
    }

    /// Whether this is the largest signed value.
    pub fn is_signed_max(&self) -> bool {
        self.not().is_signed_min()
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.repr {
            Repr::Small { high, .. } => *high < 0,
            Repr::Big(value) => value.sign() == Sign::Minus,
        }
    }

    /// The bits that the value needs when read as unsigned.
    pub fn unsigned_bits(&self) -> u32 {
        match &self.repr {
            _ if self.is_negative() => self.width,
            Repr::Small { .. } => 128 - self.to_i128().unwrap_or_default().leading_zeros(),
            Repr::Big(value) => value.bits() as u32,
        }
    }

    /// The bits that the value needs when read as signed, the sign included.
    pub fn signed_bits(&self) -> u32 {
        1 + if self.is_negative() { self.not().unsigned_bits() } else { self.unsigned_bits() }
    }

    /// The number of clear bits below the lowest set one; the width for zero.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.repr {
            _ if self.is_zero() => self.width,
            Repr::Small { .. } => self.to_i128().unwrap_or_default().trailing_zeros(),
            Repr::Big(value) => value.trailing_zeros().unwrap_or_default() as u32,
        }
    }

    /// Sign-extends or truncates to `width`.
    #[inline]
    pub fn resize_signed(&self, width: u32) -> ApInt {
        match self.to_i128() {
            Some(value) => Self::from_i128(width, value),
            None => Self::from_big(width, self.to_big(true)),
        }
    }

    /// Zero-extends or truncates to `width`.
    pub fn resize_unsigned(&self, width: u32) -> ApInt {
        match self.to_u128() {
            Some(value) => Self::from_u128(width, value),
            None => Self::from_big(width, self.to_big(width <= self.width)),
        }
    }

    /// The unsigned value as `bits * 2^shift`, with the lowest bit set if any was dropped.
    pub(super) fn leading_bits(&self) -> (u128, u32) {
        let shift = self.unsigned_bits().saturating_sub(128);
        (
            self.lshr(shift).to_u128().unwrap_or_default()
                | u128::from(self.trailing_zeros() < shift),
            shift,
        )
    }
}

/// Splits long literals in halves, since digit-by-digit conversion is quadratic.
pub(super) fn parse_big(digits: &[u8], radix: u32) -> Option<BigUint> {
    if digits.len() <= 2000 || radix.is_power_of_two() {
        return BigUint::parse_bytes(digits, radix)
            .filter(|_| digits.iter().all(u8::is_ascii_alphanumeric));
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(
        parse_big(high, radix)? * BigUint::from(radix).pow(low.len() as u32)
            + parse_big(low, radix)?,
    )
}

#[inline]
pub(super) fn u128_from_le_bytes(bytes: &[u8]) -> u128 {
    // The common sizes avoid a copy of unknown length.
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(),
        _ => bytes.iter().take(16).rfold(0, |value, &byte| value << 8 | u128::from(byte)),
    }
}

#[inline(always)]
pub(super) fn write_low_bytes(bits: u128, length: usize, out: &mut Vec<u8>) {
    let bytes = bits.to_le_bytes();
    // The common sizes avoid a copy of unknown length.
    match length {
        1 => out.push(bytes[0]),
        2 => out.extend_from_slice(&bytes[..2]),
        4 => out.extend_from_slice(&bytes[..4]),
        8 => out.extend_from_slice(&bytes[..8]),
        _ => out.extend_from_slice(&bytes[..length]),
    }
}

/// Shows the value read as signed.
impl fmt::Display for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i128() {
            Some(value) => value.fmt(f),
            None => self.to_big(true).fmt(f),
        }
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : i{}", self.width)
    }
}
