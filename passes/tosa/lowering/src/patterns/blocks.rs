//! Values of which each block along the last axis shares a scale.

use tilir_arith::{self as arith, CmpFPredicate};
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_math as math;
use tilir_tosa::Role;

use crate::element::{BLOCK, Element};
use crate::emit::Extent::Static;
use crate::emit::{Data, Extremum, Lowering};

/// What the code of a scale of 1 is, and how far the exponents of scales reach.
const SCALE_BIAS: i64 = 127;
const NAN_SCALE: i64 = 255;

/// Splits the last axis into blocks and their values.
fn in_blocks(l: &mut Lowering<'_, '_>, values: Data) -> Data {
    let mut extents = l.extents(values.value);
    let mut groups = vec![1; extents.len()];
    let last = extents.len() - 1;
    (extents[last], groups[last]) = (l.over(extents[last], Static(BLOCK)), 2);
    extents.push(Static(BLOCK));
    values.with(l.expand(values.value, &groups, &extents))
}

/// Computes each element from a value and the scale of its block.
fn map_blocks(
    l: &mut Lowering<'_, '_>,
    [values, scales]: [Data; 2],
    element: Element,
    body: impl FnOnce(&mut Lowering<'_, '_>, Data, Data) -> ValueId,
) -> Data {
    let (rank, blocks) = (l.dims(values.value).len(), in_blocks(l, values));
    let extents = l.extents(blocks.value);
    let inputs = [(blocks.value, rank + 1), (scales.value, rank)]
        .map(|(tensor, axes)| (tensor, l.projection(rank + 1, 0..axes)));
    let result = l
        .parallel(&inputs, &extents, element, |l, x| body(l, values.with(x[0]), scales.with(x[1])));
    let mut groups = vec![1; rank];
    groups[rank - 1] = 2;
    Data { value: l.collapse(result, &groups), element }
}

/// The numbers that values and their scales stand for.
pub(super) fn with_scales(
    l: &mut Lowering<'_, '_>,
    values: Data,
    scales: Data,
    to: Element,
) -> Data {
    let wide = if to == Element::F64 { to } else { Element::F32 };
    map_blocks(l, [values, scales], to, |l, value, scale| {
        let (value, scale) = (l.converted(value, wide), l.convert(scale, wide));
        let product = value.with(l.mul(value.value, scale));
        l.convert(product, to)
    })
}

/// For each block, the least power of two under which none of its values overflows `narrow`.
fn scales_of(l: &mut Lowering<'_, '_>, input: Data, narrow: Element) -> Data {
    let (rank, blocks, wide) = (l.dims(input.value).len(), in_blocks(l, input), real(input));
    let zero = l.number(wide, 0);
    let largest = l.reduce(blocks.value, rank, zero, |l, next, so_far| {
        let next = l.converted(input.with(next), wide);
        let magnitude = next.with(l.unary(&math::ABSF, next.value));
        l.pick(Extremum { largest: true, ignores_nan: false }, magnitude, so_far)
    });
    // Rounding overflows from halfway between the largest value and the one that would follow it.
    let threshold = match narrow {
        Element::Float(format) => {
            let most = ApFloat::largest(format);
            1.5 * most.to_f64() - ApFloat::from_bits(format, most.bits() - 1).to_f64() / 2.0
        }
        _ => 127.5 / 64.0,
    };
    l.map(&[Data { value: largest, element: wide }], Element::SCALE, |l, x| {
        let (magnitude, threshold) =
            (l.convert(x[0], Element::F64), l.float(TypeId::F64, threshold));
        let ratio = l.binary(&arith::DIVF, magnitude, threshold);
        let mut bits = l.bitcast(ratio, TypeId::I64);
        if narrow == Element::Float(FloatFormat::F8E4M3FN) {
            // Its largest value is even, so the threshold itself still rounds down.
            bits = l.binary_with(&arith::SUBI, bits, 1);
        }
        // The ratio is below two to the power of its exponent field less 1022.
        let exponent = l.binary_with(&arith::SHRSI, bits, 52);
        let code = l.binary_with(&arith::ADDI, exponent, SCALE_BIAS - 1022);
        let code = l.binary_with(&arith::MAXSI, code, 0);
        let code = l.binary_with(&arith::MINSI, code, 2 * SCALE_BIAS);
        let (infinity, nan) = (l.float(TypeId::F64, f64::INFINITY), l.int(TypeId::I64, NAN_SCALE));
        let is_finite = l.cmpf(CmpFPredicate::Olt, magnitude, infinity);
        let code = l.select(is_finite, code, nan);
        let code = l.cast(&arith::TRUNCI, code, TypeId::I8);
        l.bitcast(code, Element::SCALE.stored(l.ctx))
    })
}

/// The float type that holds the elements of a tensor while they are scaled.
fn real(input: Data) -> Element {
    let is_wide = input.element.bits() > if input.element.is_integer() { 24 } else { 32 };
    if is_wide { Element::F64 } else { Element::F32 }
}

/// Divides a value by its scale, and rounds it.
fn narrowed(l: &mut Lowering<'_, '_>, value: Data, scale: Data, narrow: Element) -> Data {
    let wide = real(value);
    let (value, scale) = (l.converted(value, wide), l.convert(scale, wide));
    let mut quotient = l.binary(&arith::DIVF, value.value, scale);
    if matches!(narrow, Element::Float(format) if !format.has_nan()) {
        let zero = l.number(wide, 0);
        quotient = l.if_nan(quotient, zero, quotient);
    }
    l.converted(value.with(quotient), narrow)
}

/// Casts a tensor to a block-scaled type.
pub(super) fn scaled(l: &mut Lowering<'_, '_>, input: Data, element: Element) -> Data {
    let scales = scales_of(l, input, element.unscaled());
    map_blocks(l, [input, scales], element, |l, value, scale| {
        let value = narrowed(l, value, scale, element.unscaled());
        l.pack(value, scale)
    })
}

pub(super) fn cast_to(l: &mut Lowering<'_, '_>) -> Result {
    let (input, element) = (l.input(), l.element());
    let scales = scales_of(l, input, element);
    let values = map_blocks(l, [input, scales], element, |l, value, scale| {
        narrowed(l, value, scale, element).value
    });
    l.finish(&[values.value, scales.value])
}

pub(super) fn cast_from(l: &mut Lowering<'_, '_>) -> Result {
    l.require(!matches!(l.element(), Element::Scaled(_)))?;
    let result = with_scales(l, l.input(), l.operand(Role::Scales), l.element());
    l.finish(&[result.value])
}
