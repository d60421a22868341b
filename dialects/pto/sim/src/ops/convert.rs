//! Tile ops that change the element type.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_pto::ops::*;
use tilir_pto::{RoundMode, SaturationMode};

use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;

super::evaluations! {
    TCVT => convert,
    TQUANT => quantize,
    TDEQUANT => dequantize,
}

/// The first element of each row of an operand, spread over the valid region of `dst`.
fn for_each_row(x: &mut Execution<'_, '_>, operand: OperandKey, dst: &Tile) -> Result<Matrix<f64>> {
    Ok(x.load(&x.tile(operand)?, [dst.valid[0], 1])?.repeated(dst.valid))
}

/// Storing saturates.
fn quantize(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TQuant::OPERANDS;
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let (values, scales) = (x.load::<f64>(&src, dst.valid)?, for_each_row(x, keys.fp, &dst)?);
    let mut scaled = values.zip(&scales, |value, scale| (value as f32 * scale as f32).into());
    if let Some(offsets) = x.optional(keys.offset) {
        scaled = scaled.zip(&for_each_row(x, offsets, &dst)?, |value, offset| {
            (value as f32 + offset as f32).into()
        });
    }
    x.store(&dst, scaled.map(f64::round_ties_even))
}

fn dequantize(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TDequant::OPERANDS;
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let (values, offsets) = (x.load::<f64>(&src, dst.valid)?, for_each_row(x, keys.offset, &dst)?);
    let centred = values.zip(&offsets, |value, offset| (value as f32 - offset as f32).into());
    let result = centred.zip(&for_each_row(x, keys.scale, &dst)?, |value, scale| value * scale);
    x.store(&dst, result)
}

fn convert(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, src, dst) = (TCvt(x.op), x.tile(TCvt::OPERANDS.src)?, x.tile(TCvt::OPERANDS.dst)?);
    let (mode, saturates) = (op.rmode(), op.sat_mode() == SaturationMode::On);
    if src.element.narrow.or(dst.element.narrow).is_some() {
        let values = Matrix::of(x.op, x.read_singly(&src, [0, 0], dst.singly(dst.valid))?)?;
        let block = match dst.element.number {
            Some(wider) => values.encode(wider),
            None => values.narrowed(dst.element, mode, saturates),
        };
        return x.write_singly(&dst, [0, 0], block);
    }
    let (from, to) = (src.element.arithmetic(x.op)?, dst.element.arithmetic(x.op)?);
    match (from, to) {
        (ElementType::Float(from), ElementType::Float(to)) => {
            let values = x.load(&src, dst.valid)?;
            let result = match from == to {
                true if to == FloatFormat::F32 => to_integers(values, mode, RoundMode::Rint),
                _ if to.contains(from) => values,
                _ => to_format(values, to, mode, saturates),
            };
            x.store(&dst, result)
        }
        (ElementType::Float(_), _) => {
            let whole = to_integers(x.load(&src, dst.valid)?, mode, RoundMode::Trunc);
            // Only the narrowing conversions can keep the low bits.
            if saturates || to.bits() > 16 {
                x.store(&dst, whole)
            } else {
                x.store(&dst, whole.map(|value| i64::from(value as i32)))
            }
        }
        (_, ElementType::Float(to)) => {
            let values = x.load::<i64>(&src, dst.valid)?.map(widen_to_odd);
            x.store(&dst, to_format(values, to, mode, saturates))
        }
        _ => {
            let values = x.load::<i64>(&src, dst.valid)?;
            if saturates && to.bits() < 64 {
                x.store(&dst, values.map(|value| value as f64))
            } else {
                x.store(&dst, values)
            }
        }
    }
}

/// An integer as an `f64` that rounds to any narrower float as the integer would.
fn widen_to_odd(value: i64) -> f64 {
    const LOST: i64 = (1 << 11) - 1;
    if value.unsigned_abs() < 1 << 53 || value & LOST == 0 {
        value as f64
    } else {
        (value & !LOST | (LOST + 1)) as f64
    }
}

/// Rounds to whole numbers. A mode that does not say how stands for `default`.
fn to_integers(values: Matrix<f64>, mode: RoundMode, default: RoundMode) -> Matrix<f64> {
    match mode {
        RoundMode::None | RoundMode::Odd => to_integers(values, default, default),
        RoundMode::Rint | RoundMode::CastRint => values.map(f64::round_ties_even),
        RoundMode::Round => values.map(f64::round),
        RoundMode::Floor => values.map(f64::floor),
        RoundMode::Ceil => values.map(f64::ceil),
        RoundMode::Trunc => values.map(f64::trunc),
    }
}

/// Rounds so that storing in `format`, which rounds to nearest even, gives the result of `mode`.
fn to_format(
    values: Matrix<f64>,
    format: FloatFormat,
    mode: RoundMode,
    saturates: bool,
) -> Matrix<f64> {
    let largest = ApFloat::largest(format).to_f64();
    if format.width() <= 8 {
        return if saturates { values.map(|value| value.clamp(-largest, largest)) } else { values };
    }
    let (least_exponent, fraction_bits) = (format.min_exponent(), format.precision() as i32 - 1);
    // `round` takes a value in units of its last place. A finite result stays within `limits`.
    let by = |values: Matrix<f64>, round: fn(f64) -> f64, [least, most]: [f64; 2]| {
        values.map(|value| {
            let exponent = ((value.to_bits() >> 52) as i32 & 0x7FF) - 1023;
            let unit = f64::from_bits(
                ((exponent.max(least_exponent) - fraction_bits + 1023) as u64) << 52,
            );
            if value.is_finite() { (round(value / unit) * unit).clamp(least, most) } else { value }
        })
    };
    match mode {
        RoundMode::Round => by(values, f64::round, [f64::NEG_INFINITY, f64::INFINITY]),
        RoundMode::Floor => by(values, f64::floor, [f64::NEG_INFINITY, largest]),
        RoundMode::Ceil => by(values, f64::ceil, [-largest, f64::INFINITY]),
        RoundMode::Trunc => by(values, f64::trunc, [-largest, largest]),
        RoundMode::Odd if format == FloatFormat::F16 => {
            let to_odd = |units: f64| {
                if units.fract() == 0.0 {
                    units
                } else {
                    ((units.abs() as u64 | 1) as f64).copysign(units)
                }
            };
            by(values, to_odd, [-largest, largest])
        }
        _ => values,
    }
}
