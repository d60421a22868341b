//! Between stored elements and the types that kernels compute in: [`tilir_numeric`], with TOSA's own types.

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_numeric::{self as numeric, byte_values};

use crate::element::{BlockValue, Element};

/// A type that kernels compute in: `i64` for integers, and `f64` or `f32` for the rest.
pub trait Lane: Copy + Default + PartialOrd + Send + Sync + 'static {
    /// Reads the elements stored in `bytes`.
    fn decode(element: Element, bytes: &[u8], out: &mut [Self]);
    /// Stores `values`: integers wrap, and floats round to nearest, ties to even.
    fn encode(element: Element, values: &[Self], out: &mut [u8]);
    /// Whether the value comes before `other` in the order that puts -0 before +0. Never so with a NaN.
    fn precedes(self, other: Self) -> bool;
}

/// Elements that are not integers are read and written as their bit patterns.
impl Lane for i64 {
    fn decode(element: Element, bytes: &[u8], out: &mut [Self]) {
        numeric::Lane::decode(element.with_plain_bits(), bytes, out);
    }

    fn encode(element: Element, values: &[Self], out: &mut [u8]) {
        numeric::Lane::encode(element.with_plain_bits(), values, out);
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        numeric::Lane::precedes(self, other)
    }
}

/// Every NaN is stored as its format's positive quiet NaN. Integers saturate and take NaN as 0. A block-scaled element
/// gets the scale 1.
impl Lane for f64 {
    fn decode(element: Element, bytes: &[u8], out: &mut [Self]) {
        match element {
            Element::MxInt8 => out
                .iter_mut()
                .zip(bytes)
                .for_each(|(slot, &code)| *slot = MXINT8_VALUES[usize::from(code)]),
            Element::Scaled(value) => {
                let values = match value {
                    BlockValue::Float(format) => byte_values(format),
                    BlockValue::MxInt8 => &MXINT8_VALUES,
                };
                let scales = byte_values(FloatFormat::F8E8M0FNU);
                for (slot, &[code, scale]) in out.iter_mut().zip(bytes.as_chunks().0) {
                    *slot = values[usize::from(code)] * scales[usize::from(scale)];
                }
            }
            _ => numeric::Lane::decode(element.stored_as(), bytes, out),
        }
    }

    fn encode(element: Element, values: &[Self], out: &mut [u8]) {
        match element {
            Element::Bool => {
                out.iter_mut().zip(values).for_each(|(slot, &value)| *slot = u8::from(value != 0.0))
            }
            Element::MxInt8 => {
                out.iter_mut()
                    .zip(values)
                    .for_each(|(slot, value)| *slot = (value * 64.0).round_ties_even() as i8 as u8);
            }
            Element::Scaled(block) => {
                let one = ApFloat::from_f64(FloatFormat::F8E8M0FNU, 1.0).bits() as u8;
                let mut codes = vec![0; values.len()];
                Self::encode(block.into(), values, &mut codes);
                out.as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(codes)
                    .for_each(|(slot, code)| *slot = [code, one]);
            }
            _ => numeric::Lane::encode(element.stored_as(), values, out),
        }
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        numeric::Lane::precedes(self, other)
    }
}

/// As for `f64`. Elements that `f32` cannot hold are rounded when they are read.
impl Lane for f32 {
    fn decode(element: Element, bytes: &[u8], out: &mut [Self]) {
        if is_plain_number(element) {
            return numeric::Lane::decode(element.stored_as(), bytes, out);
        }
        let mut wide = vec![0.0; out.len()];
        f64::decode(element, bytes, &mut wide);
        out.iter_mut().zip(wide).for_each(|(slot, value)| *slot = value as f32);
    }

    fn encode(element: Element, values: &[Self], out: &mut [u8]) {
        if is_plain_number(element) {
            return numeric::Lane::encode(element.stored_as(), values, out);
        }
        f64::encode(element, &values.iter().map(|&value| value.into()).collect::<Vec<_>>(), out);
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        numeric::Lane::precedes(self, other)
    }
}

/// Whether [`tilir_numeric`] knows all that there is to know about a type.
fn is_plain_number(element: Element) -> bool {
    matches!(element, Element::Float(_) | Element::Signed(_) | Element::Unsigned(_))
}

/// The value of every code of `!tosa.mxint8`.
static MXINT8_VALUES: [f64; 256] = {
    let (mut values, mut code) = ([0.0; 256], 0);
    while code < values.len() {
        values[code] = code as i8 as f64 / 64.0;
        code += 1;
    }
    values
};
