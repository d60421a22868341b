//! Between stored elements and the two types that the evaluators' kernels compute in.
//!
//! Every integer fits `i64` and every float fits `f64`, so each operator is written once for each. A sum,
//! product, quotient or root of narrower floats that is computed in `f64` and rounded again is still
//! correctly rounded.

use std::sync::{LazyLock, OnceLock};

use half::{bf16, f16};
use tilir_ir::interpret::ElementType;
use tilir_ir::num::{ApFloat, FloatFormat};

/// A type that kernels compute in: `i64` for integers and `f64` for the rest.
pub trait Lane: Copy + Default + PartialOrd + Send + Sync + 'static {
    /// Reads the elements stored in `bytes`, which have at most 64 bits.
    fn decode(element: ElementType, bytes: &[u8], out: &mut [Self]);
    /// Stores `values`: integers wrap, and floats round to nearest, ties to even.
    fn encode(element: ElementType, values: &[Self], out: &mut [u8]);
    /// Whether the value comes before `other` in the order that puts -0 before +0. Never so with a NaN.
    fn precedes(self, other: Self) -> bool;
}

#[inline]
fn read<const WIDTH: usize, T>(bytes: &[u8], out: &mut [T], value: impl Fn([u8; WIDTH]) -> T) {
    for (slot, word) in out.iter_mut().zip(bytes.as_chunks().0) {
        *slot = value(*word);
    }
}

#[inline]
fn write<const WIDTH: usize, T: Copy>(
    values: &[T],
    out: &mut [u8],
    word: impl Fn(T) -> [u8; WIDTH],
) {
    for (slot, value) in out.as_chunks_mut().0.iter_mut().zip(values) {
        *slot = word(*value);
    }
}

/// Elements that are not integers are read and written as their bit patterns.
impl Lane for i64 {
    fn decode(element: ElementType, bytes: &[u8], out: &mut [Self]) {
        match (element.size(), matches!(element, ElementType::Signed(_))) {
            (1, true) => read(bytes, out, |word| i8::from_le_bytes(word).into()),
            (1, false) => read(bytes, out, |word| u8::from_le_bytes(word).into()),
            (2, true) => read(bytes, out, |word| i16::from_le_bytes(word).into()),
            (2, false) => read(bytes, out, |word| u16::from_le_bytes(word).into()),
            (4, true) => read(bytes, out, |word| i32::from_le_bytes(word).into()),
            (4, false) => read(bytes, out, |word| u32::from_le_bytes(word).into()),
            _ => read(bytes, out, i64::from_le_bytes),
        }
    }

    fn encode(element: ElementType, values: &[Self], out: &mut [u8]) {
        let mask = (u64::MAX >> (64 - element.bits())) as i64;
        let sign =
            if matches!(element, ElementType::Signed(_)) { 1 << (element.bits() - 1) } else { 0 };
        let wrap = |value: i64| ((value & mask) ^ sign).wrapping_sub(sign);
        match element.size() {
            1 => write(values, out, |value| (wrap(value) as u8).to_le_bytes()),
            2 => write(values, out, |value| (wrap(value) as u16).to_le_bytes()),
            4 => write(values, out, |value| (wrap(value) as u32).to_le_bytes()),
            _ => write(values, out, |value| wrap(value).to_le_bytes()),
        }
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        self < other
    }
}

/// Every NaN is stored as its format's positive quiet NaN, since processors differ in the ones they make.
/// Integers saturate and take NaN as 0.
impl Lane for f64 {
    fn decode(element: ElementType, bytes: &[u8], out: &mut [Self]) {
        let ElementType::Float(format) = element else {
            return decode_codes(element, bytes, out);
        };
        match format {
            FloatFormat::F32 => read(bytes, out, |word| f32::from_le_bytes(word).into()),
            FloatFormat::F64 => read(bytes, out, f64::from_le_bytes),
            FloatFormat::F16 => read(bytes, out, |word| f16::from_le_bytes(word).to_f64_const()),
            FloatFormat::BF16 => read(bytes, out, |word| bf16::from_le_bytes(word).to_f32().into()),
            _ if element.size() == 1 => {
                let values = byte_values(format);
                read(bytes, out, |[code]| values[usize::from(code)]);
            }
            _ => decode_codes(element, bytes, out),
        }
    }

    fn encode(element: ElementType, values: &[Self], out: &mut [u8]) {
        let single = |value: f32| if value.is_nan() { f32::from_bits(0x7FC0_0000) } else { value };
        let double = |value: f64| if value.is_nan() { f64::from_bits(0x7FF8 << 48) } else { value };
        match element {
            ElementType::Float(FloatFormat::F32) => {
                write(values, out, |value| single(value as f32).to_le_bytes())
            }
            ElementType::Float(FloatFormat::F64) => {
                write(values, out, |value| double(value).to_le_bytes())
            }
            ElementType::Float(FloatFormat::F16) => {
                write(values, out, |value| {
                    f16::from_f32(single(round_to_odd(value))).to_le_bytes()
                });
            }
            ElementType::Float(FloatFormat::BF16) => {
                write(values, out, |value| {
                    bf16::from_f32(single(round_to_odd(value))).to_le_bytes()
                });
            }
            _ => {
                let codes: Vec<i64> =
                    values.iter().map(|&value| code_of(element, double(value))).collect();
                i64::encode(element, &codes, out);
            }
        }
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        (self < other) | ((self == other) & (1f64.copysign(self) < 1f64.copysign(other)))
    }
}

/// Reads elements of any type, one at a time.
fn decode_codes(element: ElementType, bytes: &[u8], out: &mut [f64]) {
    let mut codes = vec![0; out.len()];
    i64::decode(element, bytes, &mut codes);
    for (slot, code) in out.iter_mut().zip(codes) {
        *slot = match element {
            ElementType::Float(format) => ApFloat::from_bits(format, code as u128).to_f64(),
            ElementType::Unsigned(_) => code as u64 as f64,
            ElementType::Signed(_) => code as f64,
        };
    }
}

/// The integer or bit pattern of the element nearest to `value`.
fn code_of(element: ElementType, value: f64) -> i64 {
    let unused = 64 - element.bits();
    match element {
        ElementType::Float(format) => ApFloat::from_f64(format, value).bits() as i64,
        ElementType::Unsigned(_) => (value.round_ties_even() as u64).min(u64::MAX >> unused) as i64,
        ElementType::Signed(_) => {
            (value.round_ties_even() as i64).clamp(i64::MIN >> unused, i64::MAX >> unused)
        }
    }
}

/// The value of every code of a format that has at most 8 bits.
pub fn byte_values(format: FloatFormat) -> &'static [f64; 256] {
    type Table = OnceLock<Box<[f64; 256]>>;
    static TABLES: LazyLock<Vec<Table>> =
        LazyLock::new(|| vec![Table::new(); FloatFormat::all().len()]);
    let mask = (1 << format.width()) - 1;
    let value = |code: usize| ApFloat::from_bits(format, code as u128 & mask).to_f64();
    TABLES[format.index()].get_or_init(|| Box::new(std::array::from_fn(value)))
}

/// Narrows so that a second rounding, to a format at least two bits shorter, is as good as a single one.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || value.is_nan() {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}
