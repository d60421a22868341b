//! Casts and rescaling.

use tilir_tosa::RoundingMode;

use super::block_scales::scale_blocks;
use super::scalar::{Bounds, Checked, Scale, magnitude};
use crate::element::Element;
use crate::error::Result;
use crate::plan::{Builder, Program, Register, Value};

/// Converts as `tosa.cast` does.
pub(crate) fn cast(builder: &mut Builder, input: &Value, element: Element) -> Result<Value> {
    match element {
        _ if element == input.element => Ok(input.clone()),
        Element::Scaled(value) => {
            let [values, scales] = scale_blocks(&input.tensor()?, value)?;
            Ok((&values.with_scales(&scales)?).into())
        }
        _ => builder.map([input], |program, [value]| Ok(program.cast(value, element))),
    }
}

/// Converts so that a second rounding, to a shorter format, is as good as a single one.
fn round_to_odd(magnitude: u64) -> f64 {
    let dropped = (64 - magnitude.leading_zeros()).saturating_sub(f64::MANTISSA_DIGITS);
    let sticky = u64::from(magnitude & ((1 << dropped) - 1) != 0);
    ((magnitude >> dropped | sticky) << dropped) as f64
}

/// What `tosa.rescale` takes beside its three tensors.
#[derive(Clone, Copy)]
pub(crate) struct Rescale {
    pub scale32: bool,
    pub rounding: RoundingMode,
    pub input_zero_point: i64,
    pub output_zero_point: i64,
}

impl Program {
    /// Converts as `tosa.cast` does, to a type that is not block-scaled.
    pub fn cast(&mut self, value: Register, element: Element) -> Register {
        let from = value.element;
        if !from.is_integer() || from == element {
            return self.convert(value, element);
        } else if element == Element::Bool {
            return self.unary(value, element, |value: i64| i64::from(value != 0));
        } else if element.is_integer() {
            return self.convert(value, element);
        }
        let real = match (from, from.bits() > f64::MANTISSA_DIGITS && element != Element::F64) {
            (Element::Unsigned(_), true) => {
                self.unary(value, Element::F64, |value: i64| round_to_odd(value as u64))
            }
            (_, true) => self.unary(value, Element::F64, |value: i64| {
                round_to_odd(value.unsigned_abs()).copysign(value as f64)
            }),
            (Element::Unsigned(64), _) => {
                self.unary(value, Element::F64, |value: i64| value as u64 as f64)
            }
            _ => self.unary(value, Element::F64, |value: i64| value as f64),
        };
        self.convert(real, element)
    }

    /// Scales a value by its multiplier and its shift, and saturates.
    pub fn rescale(
        &mut self,
        operands: [Register; 3],
        rescale: Rescale,
        element: Element,
    ) -> Register {
        let Rescale { scale32, rounding, input_zero_point, .. } = rescale;
        let [value, multiplier, _] = operands.map(|operand| operand.element);
        let largest = magnitude(value, input_zero_point).saturating_mul(magnitude(multiplier, 0));
        let is_double = rounding == RoundingMode::Double;
        // The usual cases need no `i128`, and so are vectorized.
        if largest <= 1 << 62
            && magnitude(multiplier, 0) <= 1 << 31
            && rounding != RoundingMode::Inexact
        {
            return match scale32 {
                true => self.rescale_with(
                    operands,
                    rescale,
                    element,
                    #[inline(always)]
                    move |scale: Scale<false>, value| scale.apply_32(value, is_double),
                ),
                false => self.rescale_with(operands, rescale, element, Scale::<false>::apply_16),
            };
        }
        self.rescale_with(operands, rescale, element, move |scale: Scale<true>, value| {
            match rounding {
                RoundingMode::Inexact => scale.apply_inexact(value),
                _ if scale32 => scale.apply_32(value, is_double),
                _ => scale.apply_16(value),
            }
        })
    }

    fn rescale_with<const WIDE: bool>(
        &mut self,
        operands: [Register; 3],
        Rescale { input_zero_point, output_zero_point, .. }: Rescale,
        element: Element,
        apply: impl Fn(Scale<WIDE>, i64) -> Checked + Copy + Send + Sync + 'static,
    ) -> Register {
        let bounds = Bounds::of(element);
        self.try_ternary(
            operands,
            element,
            #[inline(always)]
            move |value, multiplier, shift| -> Checked {
                let value = match WIDE {
                    true => Bounds::of(Element::I64).sub(value, input_zero_point)?,
                    false => value - input_zero_point,
                };
                let scaled = apply(Scale { multiplier, shift }, value)?;
                Ok(bounds
                    .saturate(Bounds::of(Element::I32).add_to_small(scaled, output_zero_point)?))
            },
        )
    }

    /// `tosa.apply_scale`: a value, its multiplier and its shift.
    pub fn apply_scale(&mut self, operands: [Register; 3], double_round: bool) -> Register {
        self.try_ternary(operands, Element::I32, move |value, multiplier, shift| {
            Scale::<true> { multiplier, shift }.apply_32(value, double_round)
        })
    }
}
