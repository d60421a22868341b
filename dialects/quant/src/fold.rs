//! Casts that undo each other.

use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded};

use crate::ops::{DCAST, DequantizeCast, QCAST, QuantizeCast, SCAST, StorageCast};
use crate::types::{Parameters, Quantized, Scheme};

/// Whether the stored numbers are evenly spaced: integers, not floats or indices of a table.
fn is_linear(ty: &Quantized) -> bool {
    ty.storage.since == Syntax::OLDEST
}

/// Dequantizing undoes quantizing only for a constant that loses nothing to rounding or clamping.
pub(crate) fn dequantize(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let quantized = DequantizeCast(op).input();
    let original = QuantizeCast(quantized.defined_by(&QCAST)?).input();
    let ty = quantized.ty().element().downcast::<Quantized>().filter(|ty| is_linear(ty))?;
    let Scheme::PerTensor(Parameters { scale, zero_point }) = ty.scheme else { return None };
    let survives = |value: ApFloat| {
        let is_exact = |number| ApFloat::from_f64(value.format(), number).to_f64() == number;
        let steps = (value.to_f64() / scale.to_f64()).round();
        let stored = steps + zero_point as f64;
        let is_on_grid = steps.mul_add(scale.to_f64(), -value.to_f64()) == 0.0
            && !(value.is_zero() && value.is_negative());
        is_on_grid
            && ty.storage.range.contains(&(stored as i64))
            && [scale.to_f64(), steps, stored].into_iter().all(is_exact)
    };
    let constant = original.constant()?;
    let all_survive = match constant.as_dense() {
        Some(dense) => {
            (0..dense.stored_len()).all(|index| dense.float_at(index).is_some_and(survives))
        }
        None => constant.as_float().is_some_and(survives),
    };
    (all_survive && original.ty().element().width() <= Some(64)).then(|| original.into())
}

/// Quantizing undoes dequantizing if the float has bits to spare.
pub(crate) fn quantize(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let real = QuantizeCast(op).input();
    let original = DequantizeCast(real.defined_by(&DCAST)?).input();
    let ty = original.ty().element().downcast::<Quantized>()?;
    let format = real.ty().element().as_float()?;
    let range = &ty.storage.range;
    let survives = |parameters: &Parameters| {
        let steps = range
            .start()
            .abs_diff(parameters.zero_point)
            .max(range.end().abs_diff(parameters.zero_point)) as f64;
        let (scale, power) = (parameters.scale.to_f64(), |exponent| 2f64.powi(exponent));
        // The product and the quotient are each off by at most half a unit in the last place.
        let is_precise = steps.max(parameters.zero_point.unsigned_abs() as f64) * 8.0
            <= power(format.precision() as i32);
        is_precise
            && scale >= power(format.min_exponent())
            && scale * steps <= power(format.max_exponent())
    };
    let parameters = match &ty.scheme {
        Scheme::Any => return None,
        Scheme::PerTensor(parameters) => std::slice::from_ref(parameters),
        Scheme::PerAxis { parameters, .. } | Scheme::PerBlock { parameters, .. } => parameters,
    };
    (is_linear(ty) && parameters.iter().all(survives)).then(|| original.into())
}

/// A storage cast undoes another.
pub(crate) fn storage_cast(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let earlier = StorageCast(StorageCast(op).input().defined_by(&SCAST)?);
    Some(earlier.input().into())
}
