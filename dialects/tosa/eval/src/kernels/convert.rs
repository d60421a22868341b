//! Casts, block scaling and rescaling.

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_tosa::RoundingMode;

use super::map::{binary, map, unary};
use super::reduce::reduce_lines;
use super::scalar::{Bounds, Extremum, Scale};
use crate::element::{BLOCK_SIZE, BlockValue, Element};
use crate::error::{Result, eval_error};
use crate::tensor::Tensor;

/// The low bits of each integer or bit pattern, as the given type.
pub(crate) fn wrap(input: &Tensor, element: Element) -> Result<Tensor> {
    if element.width() == input.element().width() && element.bits() as usize == 8 * element.width()
    {
        return Ok(input.reinterpreted(element));
    }
    unary(input, element, |value: i64| value)
}

/// The integers of `input` read as unsigned or as signed.
pub(crate) fn with_sign(input: &Tensor, unsigned: bool) -> Result<Tensor> {
    let element = input.element().with_sign(unsigned);
    if element == input.element() { Ok(input.clone()) } else { wrap(input, element) }
}

/// Converts as `tosa.cast` does.
pub(crate) fn cast(input: &Tensor, element: Element) -> Result<Tensor> {
    let from = input.element();
    match element {
        _ if element == from => Ok(input.clone()),
        Element::Scaled(value) => {
            let (values, scales) = scale_blocks(input, value)?;
            values.with_scales(&scales)
        }
        Element::Bool if from.is_integer() => {
            unary(input, element, |value: i64| i64::from(value != 0))
        }
        _ if from.is_integer() && element.is_integer() => wrap(input, element),
        _ if from.is_integer() && from.bits() > f64::MANTISSA_DIGITS && element != Element::F64 => {
            unary(input, element, |value: i64| match from {
                Element::Unsigned(_) => round_to_odd(value as u64),
                _ => round_to_odd(value.unsigned_abs()).copysign(value as f64),
            })
        }
        _ => unary(input, element, |value: f64| value),
    }
}

/// Converts so that a second rounding, to a shorter format, is as good as a single one.
fn round_to_odd(magnitude: u64) -> f64 {
    let dropped = (64 - magnitude.leading_zeros()).saturating_sub(f64::MANTISSA_DIGITS);
    let sticky = u64::from(magnitude & ((1 << dropped) - 1) != 0);
    ((magnitude >> dropped | sticky) << dropped) as f64
}

/// Gives each block the least power of two under which none of its values overflows; returns values and scales.
fn scale_blocks(input: &Tensor, value: BlockValue) -> Result<(Tensor, Tensor)> {
    let scale_shape = input.scale_shape();
    let scale_shape = scale_shape.ok_or_else(|| {
        eval_error!("needs a last axis of whole blocks of {BLOCK_SIZE} in {input}")
    })?;
    let blocks = input.reshaped(&[input.count() / BLOCK_SIZE, BLOCK_SIZE]);
    let limit = Overflow::of(value);
    let larger = Extremum { largest: true, ignore_nan: false };
    let scales = reduce_lines(&blocks, 1, Element::SCALE, &|block: &[f64]| {
        Ok(limit.scale_for(block.iter().fold(0.0, |most, value| larger.pick(most, value.abs()))))
    })?;
    let values = binary([&blocks, &scales], value.into(), |value: f64, scale| value / scale)?;
    Ok((values.reshaped(input.shape()), scales.reshaped(&scale_shape)))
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

/// What `tosa.rescale` takes beside its three tensors.
pub(crate) struct Rescale {
    pub scale32: bool,
    pub rounding: RoundingMode,
    pub input_zero_point: i64,
    pub output_zero_point: i64,
}

/// Scales by a multiplier and a shift that are broadcast along the last axis, and saturates.
pub(crate) fn rescale(
    operands: [&Tensor; 3],
    rescale: &Rescale,
    element: Element,
) -> Result<Tensor> {
    let (bounds, accumulator, input) =
        (Bounds::of(element), Bounds::of(Element::I32), Bounds::of(Element::I64));
    map::<i64, i64, 3>(operands, element, &|[values, multipliers, shifts], out| {
        for (((slot, &value), &multiplier), &shift) in
            out.iter_mut().zip(values).zip(multipliers).zip(shifts)
        {
            let (scale, value) =
                (Scale { multiplier, shift }, input.sub(value, rescale.input_zero_point)?);
            let scaled = match rescale.rounding {
                RoundingMode::Inexact => scale.apply_inexact(value)?,
                rounding if rescale.scale32 => {
                    scale.apply_32(value, rounding == RoundingMode::Double)?
                }
                _ => scale.apply_16(value)?,
            };
            *slot = bounds.saturate(accumulator.add(scaled, rescale.output_zero_point)?);
        }
        Ok(())
    })
}

/// `tosa.apply_scale`: the value, the multiplier and the shift are given for each element.
pub(crate) fn apply_scale(
    operands: [&Tensor; 3],
    double_round: bool,
    element: Element,
) -> Result<Tensor> {
    map::<i64, i64, 3>(operands, element, &|[values, multipliers, shifts], out| {
        for (((slot, &value), &multiplier), &shift) in
            out.iter_mut().zip(values).zip(multipliers).zip(shifts)
        {
            *slot = Scale { multiplier, shift }.apply_32(value, double_round)?;
        }
        Ok(())
    })
}
