//! Between stored elements and the types that the evaluators' kernels compute in.
//!
//! Every integer fits `i64` and every float fits `f64`, so each operator is written once for each. A sum,
//! product, quotient or root of narrower floats that is computed in `f64` and rounded again is still
//! correctly rounded. The same holds for `f16` and `bf16` in `f32`, of which a vector holds twice as many.

mod vectors;

use std::sync::{LazyLock, OnceLock};

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};
use tilir_ir::interpret::ElementType;
use tilir_ir::num::{ApFloat, FloatFormat};

pub use vectors::Vectors;

/// How many elements pass through a buffer on the stack at a time.
const BATCH: usize = 128;

/// A type that kernels compute in: `i64` for integers, and `f64` or `f32` for the rest.
pub trait Lane: Copy + Default + PartialOrd + Send + Sync + 'static {
    /// Reads the elements stored in `bytes`, which have at most 64 bits.
    fn decode(element: ElementType, bytes: &[u8], out: &mut [Self]);
    /// Stores `values`: integers wrap, and floats round to nearest, ties to even.
    fn encode(element: ElementType, values: &[Self], out: &mut [u8]);
    /// Whether the value comes before `other` in the order that puts -0 before +0. Never so with a NaN.
    fn precedes(self, other: Self) -> bool;
}

fn read<const WIDTH: usize, T>(bytes: &[u8], out: &mut [T], value: impl Fn([u8; WIDTH]) -> T) {
    convert(bytes.as_chunks().0, out, value);
}

fn write<const WIDTH: usize, T: Copy>(
    values: &[T],
    out: &mut [u8],
    word: impl Fn(T) -> [u8; WIDTH],
) {
    convert(values, out.as_chunks_mut().0, word);
}

/// Converts as many elements as both lists have.
#[inline]
fn convert<T: Copy, U>(from: &[T], to: &mut [U], function: impl Fn(T) -> U) {
    Vectors::widest().run(
        #[inline(always)]
        || {
            for (slot, &value) in to.iter_mut().zip(from) {
                *slot = function(value);
            }
        },
    );
}

/// Reads elements into lanes of type `T`, and converts those.
fn decode_through<T: Lane, U>(
    element: ElementType,
    bytes: &[u8],
    out: &mut [U],
    function: impl Fn(T) -> U,
) {
    let mut lanes = [T::default(); BATCH];
    for (out, bytes) in out.chunks_mut(BATCH).zip(bytes.chunks(BATCH * element.size())) {
        let lanes = &mut lanes[..out.len().min(bytes.len() / element.size())];
        T::decode(element, bytes, lanes);
        convert(lanes, out, &function);
    }
}

/// Converts values to lanes of type `U`, and stores those.
fn encode_through<T: Copy, U: Lane>(
    element: ElementType,
    values: &[T],
    out: &mut [u8],
    function: impl Fn(T) -> U,
) {
    let mut lanes = [U::default(); BATCH];
    for (values, out) in values.chunks(BATCH).zip(out.chunks_mut(BATCH * element.size())) {
        convert(values, &mut lanes, &function);
        U::encode(element, &lanes[..values.len()], out);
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
        let wrap = move |value: i64| ((value & mask) ^ sign).wrapping_sub(sign);
        match element.size() {
            1 => write(values, out, move |value| (wrap(value) as u8).to_le_bytes()),
            2 => write(values, out, move |value| (wrap(value) as u16).to_le_bytes()),
            4 => write(values, out, move |value| (wrap(value) as u32).to_le_bytes()),
            _ => write(values, out, move |value| wrap(value).to_le_bytes()),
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
        use ElementType::*;
        match element {
            Float(FloatFormat::F32) => read(bytes, out, |word| f32::from_le_bytes(word).into()),
            Float(FloatFormat::F64) => read(bytes, out, f64::from_le_bytes),
            Float(FloatFormat::F16 | FloatFormat::BF16) => {
                decode_through(element, bytes, out, |value: f32| value.into());
            }
            Float(format) if element.size() == 1 => {
                let values = byte_values(format);
                read(bytes, out, |[code]| values[usize::from(code)]);
            }
            Float(format) => decode_through(element, bytes, out, |code: i64| {
                ApFloat::from_bits(format, code as u128).to_f64()
            }),
            Unsigned(_) => decode_through(element, bytes, out, |code: i64| code as u64 as f64),
            Signed(_) => decode_through(element, bytes, out, |code: i64| code as f64),
        }
    }

    fn encode(element: ElementType, values: &[Self], out: &mut [u8]) {
        use ElementType::*;
        let quiet = |value: f64| if value.is_nan() { f64::from_bits(0x7FF8 << 48) } else { value };
        match element {
            Float(FloatFormat::F32) => {
                write(values, out, |value| quiet_single(value as f32).to_le_bytes())
            }
            Float(FloatFormat::F64) => write(values, out, |value| quiet(value).to_le_bytes()),
            Float(FloatFormat::F16 | FloatFormat::BF16) => {
                encode_through(element, values, out, round_to_odd);
            }
            Signed(..=32) | Unsigned(..=32) => {
                let [least, most] =
                    [f64::MIN, f64::MAX].map(|limit| code_of(element, limit) as f64);
                encode_through(element, values, out, move |value| {
                    nearest_integer(if value.is_nan() { 0.0 } else { value.max(least).min(most) })
                });
            }
            _ => encode_through(element, values, out, |value| code_of(element, quiet(value))),
        }
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        (self < other) | ((self == other) & ((self.to_bits() as i64) < other.to_bits() as i64))
    }
}

/// As for `f64`. Elements that `f32` cannot hold are rounded when they are read.
impl Lane for f32 {
    fn decode(element: ElementType, bytes: &[u8], out: &mut [Self]) {
        match element {
            ElementType::Float(FloatFormat::F32) => read(bytes, out, f32::from_le_bytes),
            ElementType::Float(FloatFormat::F16) => {
                let mut halves = [f16::ZERO; BATCH];
                for (out, bytes) in out.chunks_mut(BATCH).zip(bytes.chunks(2 * BATCH)) {
                    let len = out.len().min(bytes.len() / 2);
                    read(bytes, &mut halves, f16::from_le_bytes);
                    halves[..len].convert_to_f32_slice(&mut out[..len]);
                }
            }
            ElementType::Float(FloatFormat::BF16) => {
                read(bytes, out, |word| bf16::from_le_bytes(word).to_f32());
            }
            _ => decode_through(element, bytes, out, |value: f64| value as f32),
        }
    }

    fn encode(element: ElementType, values: &[Self], out: &mut [u8]) {
        match element {
            ElementType::Float(FloatFormat::F32) => {
                write(values, out, |value| quiet_single(value).to_le_bytes());
            }
            ElementType::Float(FloatFormat::F16) => {
                let mut halves = [f16::ZERO; BATCH];
                for (values, out) in values.chunks(BATCH).zip(out.chunks_mut(2 * BATCH)) {
                    let halves = &mut halves[..values.len()];
                    halves.convert_from_f32_slice(values);
                    write(halves, out, |it| if it.is_nan() { f16::NAN } else { it }.to_le_bytes());
                }
            }
            ElementType::Float(FloatFormat::BF16) => {
                write(values, out, |value| bf16::from_f32(quiet_single(value)).to_le_bytes());
            }
            _ => encode_through(element, values, out, f64::from),
        }
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        (self < other) | ((self == other) & ((self.to_bits() as i32) < other.to_bits() as i32))
    }
}

/// The value, or the positive quiet NaN for any NaN.
#[inline]
pub fn quiet_single(value: f32) -> f32 {
    if value.is_nan() { f32::from_bits(0x7FC0_0000) } else { value }
}

/// Rounds a value below 2^51 to nearest, ties to even. Unlike `as`, this has a vector form on every processor.
#[inline]
pub fn nearest_integer(value: f64) -> i64 {
    /// The floats around this one are 1 apart.
    const INTEGERS: f64 = (3u64 << 51) as f64;
    ((value + INTEGERS).to_bits() as i64).wrapping_sub(INTEGERS.to_bits() as i64)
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
#[inline]
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || value.is_nan() {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}
