//! Choosing the scale that a block of values shares.

use tilir_ir::num::{ApFloat, FloatFormat};

use super::reduce;
use super::scalar::Extremum;
use crate::element::{BLOCK_SIZE, BlockValue, Element};
use crate::error::{Result, eval_error};
use crate::plan::{Builder, Value};
use crate::tensor::Tensor;

/// Gives each block the least power of two under which none of its values overflows; returns values and scales.
pub(crate) fn scale_blocks(input: &Tensor, value: BlockValue) -> Result<[Tensor; 2]> {
    let scale_shape = input.scale_shape().ok_or_else(|| {
        eval_error!("needs a last axis of whole blocks of {BLOCK_SIZE} in {input}")
    })?;
    let blocks = Value::from(&input.reshaped(&[input.count() / BLOCK_SIZE, BLOCK_SIZE]));
    let limit = Overflow::of(value);
    let scales = Builder::compute(|builder| {
        let magnitudes = builder.map([&blocks], |program, [value]| {
            let value = program.cast(value, Element::F64);
            Ok(program.abs(value, Element::F64))
        })?;
        let larger = Extremum { largest: true, ignore_nan: false };
        let largest = reduce::extremum(builder, &magnitudes, 1, larger)?;
        builder.map([&largest], |program, [largest]| {
            let scale = program.unary(largest, Element::F64, move |it| limit.scale_for(it));
            Ok(program.convert(scale, Element::SCALE))
        })
    })?;
    let values = Builder::compute(|builder| {
        builder.map([&blocks, &Value::from(&scales)], |program, operands| {
            let operands = operands.map(|operand| program.cast(operand, Element::F64));
            let scaled = program.binary(operands, Element::F64, |value: f64, scale| value / scale);
            Ok(program.convert(scaled, value.into()))
        })
    })?;
    Ok([values.reshaped(input.shape()), scales.reshaped(&scale_shape)])
}

/// Where rounding to a block's value type starts to overflow.
#[derive(Clone, Copy)]
struct Overflow {
    /// Halfway from the largest value to the one that would follow it.
    threshold: f64,
    /// Whether the threshold itself rounds down, to an even largest value.
    inclusive: bool,
}

impl Overflow {
    fn of(value: BlockValue) -> Self {
        let BlockValue::Float(format) = value else {
            return Self { threshold: 127.5 / 64.0, inclusive: false };
        };
        let largest = ApFloat::largest(format);
        let step = largest.to_f64() - ApFloat::from_bits(format, largest.bits() - 1).to_f64();
        Self {
            threshold: largest.to_f64() + step / 2.0,
            inclusive: format == FloatFormat::F8E4M3FN,
        }
    }

    /// The specification's `calc_block_scale`.
    fn scale_for(self, magnitude: f64) -> f64 {
        if !magnitude.is_finite() {
            return f64::NAN;
        }
        let (fraction, exponent) = libm::frexp(magnitude / self.threshold);
        let exponent = if magnitude == 0.0 {
            i32::MIN
        } else {
            exponent - i32::from(self.inclusive && fraction == 0.5)
        };
        libm::ldexp(1.0, exponent.clamp(-127, 127))
    }
}
