//! Conversions.

use tilir_ir::Type;
use tilir_ir::num::{ApFloat, ApInt, FloatFormat, Overflow, Rounded, RoundingMode};

use super::float::rounded;
use super::int::wrapping;
use super::{Kernel, Number, Outcome, Params};

/// Extends with the sign, or truncates.
pub const RESIZE_SIGNED: Kernel = Kernel::IntToInt(|value, width, params| {
    wrapping(value.resize_signed(width), params, || Overflow {
        signed: value.signed_bits() > width,
        unsigned: value.unsigned_bits() > width,
    })
});

/// Extends with zeros, or truncates.
pub const RESIZE_UNSIGNED: Kernel = Kernel::IntToInt(|value, width, params| {
    Outcome::of(value.resize_unsigned(width)).violating(params.promise && value.is_negative())
});

pub const SCALE_UP: Kernel = Kernel::Scaled(|value, scale, format, _| {
    let mode = RoundingMode::NearestEven;
    let (value, scale) = (value.convert(format, mode), power_of_two(scale, format));
    conversion(&[value, scale], value.value.mul(&scale.value, mode))
});

pub const SCALE_DOWN: Kernel = Kernel::Scaled(|value, scale, format, params| {
    let scale = power_of_two(scale, value.format());
    let quotient = value.div(&scale.value, RoundingMode::NearestEven);
    let result = quotient.value.convert(format, params.rounding_mode());
    if quotient.is_unrepresentable { Outcome::Poison } else { conversion(&[scale, result], result) }
});

/// The power of two that a scale stands for. It counts as exact only if it was stored as one.
fn power_of_two(scale: &ApFloat, format: FloatFormat) -> Rounded {
    let exponent = scale.convert(FloatFormat::F8E8M0FNU, RoundingMode::NearestEven).value;
    let power = exponent.convert(format, RoundingMode::NearestEven);
    Rounded { is_exact: power.is_exact && exponent == *scale, ..power }
}

/// The result of a computation that went through these conversions.
fn conversion(steps: &[Rounded], result: Rounded) -> Outcome {
    match rounded(result) {
        _ if steps.iter().any(|step| step.is_unrepresentable) => Outcome::Poison,
        Outcome::Value(number) if !steps.iter().all(|step| step.is_exact) => Outcome::Lossy(number),
        outcome => outcome,
    }
}

pub(super) fn float_to_float(value: &ApFloat, format: FloatFormat, params: &Params) -> Outcome {
    let result = value.convert(format, params.rounding_mode());
    conversion(&[result], result)
}

pub(super) fn int_to_float(
    value: &ApInt,
    signed: bool,
    format: FloatFormat,
    params: &Params,
) -> Outcome {
    let result = ApFloat::from_int(format, value, signed, RoundingMode::NearestEven);
    rounded(result).violating(params.promise && value.is_negative())
}

pub(super) fn float_to_int(value: &ApFloat, signed: bool, width: u32) -> Outcome {
    value.to_int(width, signed, RoundingMode::TowardZero).map_or(Outcome::Poison, Outcome::of)
}

pub(super) fn bitcast(value: &Number, target: Type<'_>) -> Outcome {
    let mut bytes = Vec::new();
    value.write_le_bytes(&mut bytes);
    Number::from_le_bytes(target, &bytes).map_or(Outcome::Poison, Outcome::Value)
}
