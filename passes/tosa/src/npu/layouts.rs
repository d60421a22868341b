//! Transposes and shapes that cost an NPU more than they need to.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Conv2d};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, Role, RoundingMode};

use super::layer::{
    CHANNEL_BLOCK, Layer, MAX_TERMS, image_shape, plain_convolution, reshape, transpose,
};
use crate::edit::{builder_before, integer_constant, replace_and_prune};
use crate::growth::is_replaceable;
use crate::integers::forms::{MAX_DEPTH, bits, is_plain, producer};
use crate::integers::placement::elementwise_on;

/// The transpose that only `value` is made from, by reshapes and activations, and those activations from the last.
fn flattened_transpose(mut value: Value<'_>) -> Option<(ops::Transpose<'_>, Vec<OpId>)> {
    let mut activations = Vec::new();
    for _ in 0..MAX_DEPTH {
        let (op, opcode) = producer(value).filter(|_| value.has_one_use() && is_plain(value))?;
        match opcode {
            Opcode::Transpose => return Some((ops::Transpose(op), activations)),
            Opcode::Clamp | Opcode::Table => activations.push(op.id()),
            _ => require(opcode == Opcode::Reshape)?,
        }
        value = Role::Input.of(op);
    }
    None
}

/// A fully connected layer on a flattened transpose takes the transpose into its weights.
pub(super) fn transpose_into_weights(ir: &mut Ir, op: OpId) -> Option<()> {
    let layer = Layer::ending_in(ir.op(op), Opcode::Conv2d).filter(|it| it.is_pointwise(ir))?;
    let (conv, [channels, _, _, depth]) = (Conv2d(ir.op(layer.conv)), layer.weight);
    let (moved, activations) = flattened_transpose(conv.input())?;
    require(depth <= MAX_TERMS && is_replaceable(conv.weight()) && is_plain(moved.input1()))?;
    // With fewer channels, Ethos-U85 is quicker at writing the transpose than the image.
    require(*moved.input1().ty().static_shape()?.last()? >= CHANNEL_BLOCK)?;
    // The axes that are flattened into the depth must be the only ones that move.
    let (dims, perms) = (moved.output().ty().static_shape()?, moved.perms());
    let first = (0..dims.len()).rfind(|&axis| dims[axis..].iter().product::<i64>() == depth)?;
    require(perms[..first].iter().enumerate().all(|(axis, &from)| from as usize == axis))?;
    let position = |axis| perms.iter().position(|&from| from as usize == axis);
    let inverse = (first..dims.len()).map(|axis| Some((position(axis)? + 1 - first) as i64));
    let inverse: Dims = [Some(0)].into_iter().chain(inverse).collect::<Option<_>>()?;
    let unflattened: Dims = [channels].iter().chain(&dims[first..]).copied().collect();

    let (mut state, input, keys) = (OpState::like(conv.0), moved.input1().id(), Conv2d::OPERANDS);
    let b = &mut builder_before(ir, op);
    let input = activations.into_iter().rfold(input, |input, it| elementwise_on(b, it, input));
    let weight = reshape(b, state.operands[keys.weight], &unflattened);
    let weight = transpose(b, weight, &inverse);
    state.operands[keys.weight] = reshape(b, weight, &layer.weight);
    state.operands[keys.input] = reshape(b, input, &layer.input);
    let result = layer.build(b, state, layer.output, |_, list| list);
    replace_and_prune(ir, op, result);
    Some(())
}

/// One row has the shape of the sums around a layer, which lets them be fused too. A longer one is slower than a square.
const MAX_ROW: i64 = 256;

/// A fully connected layer on a batch becomes one on an image, which can take an activation.
pub(super) fn batch_as_image(ir: &mut Ir, op: OpId) -> Option<()> {
    let layer = Layer::ending_in(ir.op(op), Opcode::Conv2d).filter(|it| it.is_pointwise(ir))?;
    let ([batch @ (2..), 1, 1, depth], [.., channels]) = (layer.input, layer.output) else {
        return None;
    };
    let most_rows = if batch <= MAX_ROW { 1 } else { batch.isqrt() };
    let height = (1..=most_rows).rfind(|height| batch % height == 0)?;
    let mut state = OpState::like(ir.op(layer.conv));
    let b = &mut builder_before(ir, op);
    let input = &mut state.operands[Conv2d::OPERANDS.input];
    *input = reshape(b, *input, &[1, height, batch / height, depth]);
    let image = layer.build(b, state, [1, height, batch / height, channels], |_, list| list);
    let result = reshape(b, image, &layer.output);
    replace_and_prune(ir, op, result);
    Some(())
}

/// How many pixels the convolution below takes as the channels of one.
const PIXEL_BLOCK: i64 = 16;
/// On a smaller image Ethos-U55 is quicker at the transpose.
const MIN_PIXELS: i64 = 64 * 64;

pub(super) fn interleave_large_image(ir: &mut Ir, op: OpId) -> Option<()> {
    let [_, height, width, _] = image_shape(ir.op(op).cast::<ops::Transpose>()?.output())?;
    require(height * width >= MIN_PIXELS)?;
    interleave_by_convolution(ir, op)
}

/// Interleaves the few planes of an image by a convolution that copies, since a transpose writes a few bytes at a time.
///
/// Its rows are the planes, and its input channels are neighbouring pixels.
pub(super) fn interleave_by_convolution(ir: &mut Ir, op: OpId) -> Option<()> {
    let moved = ir.op(op).cast::<ops::Transpose>().filter(|it| it.perms() == [0, 2, 3, 1])?;
    let input = moved.input1();
    let [1, planes @ 2..=4, height, width] = image_shape(input)? else { return None };
    let (pixels, channels) = (height * width, PIXEL_BLOCK * planes);
    require(input.defining_op().is_none() && bits(input) == Some(8) && is_plain(input))?;
    require(pixels > 0 && pixels % PIXEL_BLOCK == 0)?;
    require(image_shape(moved.output()).is_some() && is_plain(moved.output()))?;

    let is_copied = |index: i64| {
        let (channel, plane, pixel) =
            (index / channels, index % channels / PIXEL_BLOCK, index % PIXEL_BLOCK);
        i64::from(channel == pixel * planes + plane)
    };
    let ones: Vec<i64> = (0..channels * channels).map(is_copied).collect();
    let (input, blocks) = (input.id(), pixels / PIXEL_BLOCK);
    let b = &mut builder_before(ir, op);
    let rows = reshape(b, input, &[1, planes, blocks, PIXEL_BLOCK]);
    let weight = integer_constant(b, &[channels, planes, 1, PIXEL_BLOCK], TypeId::I8, &ones);
    let [zero, shift] = [0, 30].map(|value| integer_constant(b, &[1], TypeId::I8, &[value]));
    let [wide_zero, unit] =
        [0, 1 << 30].map(|value| integer_constant(b, &[1], TypeId::I32, &[value]));
    let dims = [1, 1, blocks, channels];
    let sums = plain_convolution(b, &ops::CONV2D, [rows, zero, weight], dims);
    let (ctx, rounding) = (b.ctx(), RoundingMode::Single);
    let state = ops::RESCALE::build(
        ctx, sums, unit, shift, wide_zero, zero, true, rounding, false, false, false,
    );
    let copied = b.create_value(state.results(&[ctx.tensor_type(&dims, TypeId::I8)]));
    let image = reshape(b, copied, &[1, height, width, planes]);
    replace_and_prune(ir, op, image);
    Some(())
}
