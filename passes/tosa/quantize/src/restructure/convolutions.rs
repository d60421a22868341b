//! Products as convolutions, and convolutions in parts.

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, build, ops};

use crate::graph::{self, channels, constant_numbers, count, defined_by, dims};
use crate::lower::LONGEST_STRIDE;
use crate::program;

/// A 1x1 convolution along the last axis of any tensor. The result has rank 4.
pub(super) fn pointwise(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    mut input: ValueId,
    weights: &[f64],
    bias: &[f64],
) -> ValueId {
    let value = b.ir.value(input);
    let (inputs, outputs) = (channels(value), bias.len() as i64);
    if dims(value).len() != 4 {
        let rows = count(value) / inputs;
        input = build::reshape(b, input, &[1, 1, rows, inputs]);
    }
    let shape =
        if std::ptr::eq(def, &ops::CONV2D) { [outputs, 1, 1, inputs] } else { [1, 1, inputs, 1] };
    let weights = graph::constant(b, TypeId::F32, &shape, weights);
    let bias = graph::constant(b, TypeId::F32, &[outputs], bias);
    let zero = graph::constant(b, TypeId::F32, &[1], &[0.0]);
    let operands = [input, weights, bias, zero, zero];
    b.create_value(graph::unpadded_convolution(b.ctx(), def, operands, [1, 1], TypeId::F32))
}

/// The weights of a convolution, and its bias for each output channel.
pub(super) fn parameters(op: Op<'_>) -> Option<(Vec<f64>, Vec<f64>)> {
    Some((constant_numbers(Role::Weight.of(op))?, graph::bias(op)?))
}

/// A convolution that takes each position by itself, as a fully connected layer does.
pub(super) fn dense_layer(op: Op<'_>) -> Option<ops::Conv2d<'_>> {
    let conv = op.cast::<ops::Conv2d>().filter(|_| op.is(&ops::CONV2D))?;
    (dims(conv.weight())[1..3] == [1, 1] && conv.stride() == [1, 1] && conv.pad() == [0; 4])
        .then_some(conv)
}

/// A matrix product with weights becomes a convolution, which has a bias and a scale for each channel.
pub(super) fn product_with_weights(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let product = b.ir.op(op).cast::<ops::MatMul>()?;
    let (input, weights) = (product.a().id(), constant_numbers(product.b())?);
    let [_, inputs, outputs] = graph::extents(dims(product.b()))[..] else { return None };
    let size = inputs * outputs;
    if weights.chunks(size).any(|batch| batch != &weights[..size]) {
        return None;
    }
    let transposed: Vec<_> =
        (0..size).map(|i| weights[i % inputs * outputs + i / inputs]).collect();
    Some(pointwise(b, &ops::CONV2D, input, &transposed, &vec![0.0; outputs]))
}

/// Ops that commute with any movement of elements.
const UNIFORM: [Opcode; 2] = [Opcode::Clamp, Opcode::Identity];

/// The ops among `opcodes` that lead to `value` and serve nothing else, in order, and the value that they start from.
fn chain_before<'a>(mut value: Value<'a>, opcodes: &[Opcode]) -> (Value<'a>, Vec<Op<'a>>) {
    let mut chain = Vec::new();
    while let Some(op) = defined_by(value, opcodes).filter(|&op| Role::Input.of(op).has_one_use()) {
        chain.insert(0, op);
        value = Role::Input.of(op);
    }
    (value, chain)
}

/// Which channel of `source` each channel is after `chain`, if that leaves the rows of `source` as they are.
fn picked_channels(source: Value<'_>, chain: &[Op<'_>], row_length: i64) -> Option<Vec<usize>> {
    // An `f32` counts exactly this far.
    let positions = (0..Some(count(source)).filter(|&count| count <= 1 << 24)?).map(|it| it as f64);
    let mut tensor = graph::tensor_like(source, &Vec::from_iter(positions))?;
    for &op in chain.iter().filter(|&&op| graph::moves_elements(op)) {
        let input = (Role::Input.of(op).id(), tensor);
        [tensor] = program::run([op], input, [op.only_result().id()])?;
    }
    let (positions, rows) = (graph::numbers(&tensor), (count(source) / row_length) as usize);
    let picked = &positions[..positions.len() / rows];
    let rows = (0..rows)
        .flat_map(|row| picked.iter().map(move |it| it + (row as i64 * row_length) as f64));
    (positions.iter().copied().eq(rows) && picked.iter().all(|&it| it < row_length as f64))
        .then(|| picked.iter().map(|&it| it as usize).collect())
}

/// A slice of a dense layer's channels, such as attention's queries, becomes a layer with a range of its own.
pub(super) fn slice_of_dense_layer(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let whole = b.ir.op(op).cast::<ops::Slice>()?.input1();
    // Slices that are already rewritten are gone, so this holds for all of them or for none.
    let parts = whole.users().map(|user| user.is(&ops::SLICE).then(|| count(user.only_result())));
    parts.sum::<Option<i64>>().filter(|&sliced| sliced <= count(whole))?;
    let passed = [Opcode::Reshape, Opcode::Transpose, Opcode::Clamp, Opcode::Identity];
    let (source, mut chain) = chain_before(whole, &passed);
    chain.push(b.ir.op(op));
    let layer = dense_layer(source.defining_op()?)?;
    let picked = picked_channels(source, &chain, channels(source))?;
    let ((weights, bias), inputs) = (parameters(layer.0)?, channels(layer.input()) as usize);
    let weights: Vec<_> =
        picked.iter().flat_map(|it| &weights[it * inputs..][..inputs]).copied().collect();
    let bias: Vec<_> = picked.iter().map(|&channel| bias[channel]).collect();
    chain.retain(|&op| defined_by(op.only_result(), &UNIFORM).is_some());
    let (input, steps) = (layer.input().id(), Vec::from_iter(chain.into_iter().map(OpState::like)));
    let mut value = pointwise(b, &ops::CONV2D, input, &weights, &bias);
    for mut step in steps {
        (step.operands, step.result_types) = ([value].into_iter().collect(), Default::default());
        value = b.create_value(step);
    }
    Some(value)
}

/// A convolution with few outputs becomes a sum of one for each part of a concatenation, which is then not copied.
pub(super) fn convolution_of_concat(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    /// What a partial sum and its addition cost, in copies of an element.
    const COST: i64 = 3;
    let conv = b.ir.op(op).cast::<ops::Conv2d>().filter(|conv| conv.0.is(&ops::CONV2D))?;
    let concat = chain_before(conv.input(), &[Opcode::Identity]).0.defined_as::<ops::Concat>()?;
    let (inputs, additions) = (channels(conv.input()), concat.input1().len() as i64 - 1);
    let is_cheaper = COST * additions * channels(conv.output()) <= inputs;
    if !(is_cheaper && concat.axis() == 3 && conv.input().has_one_use()) {
        return None;
    }
    let ((weights, mut bias), mut shape) = (parameters(conv.0)?, dims(conv.weight()).to_vec());
    let parts: Vec<_> = concat.input1().map(|part| (part.id(), channels(part))).collect();
    let (original, mut start, mut sum) = (OpState::like(conv.0), 0, None);
    for (part, length) in parts {
        let taps = weights.chunks(inputs as usize);
        let own: Vec<_> = taps.flat_map(|it| &it[start..][..length as usize]).copied().collect();
        (start, shape[3]) = (start + length as usize, length);
        let own = graph::constant(b, TypeId::F32, &shape, &own);
        let own_bias = graph::constant(b, TypeId::F32, &[bias.len() as i64], &bias);
        bias.fill(0.0);
        let (partial, keys) = (b.create(original.clone()), ops::Conv2d::OPERANDS);
        for (key, value) in [(keys.input, part), (keys.weight, own), (keys.bias, own_bias)] {
            b.ir.set_operand(partial, key, value);
        }
        let partial = b.ir.op(partial).only_result().id();
        sum = Some(sum.map_or(partial, |sum| b.create_value(ops::ADD::build(sum, partial))));
    }
    sum
}

/// A convolution on patches that do not overlap, as at the start of a vision transformer, becomes a dense layer. An NPU
/// has only short strides, and would compute each output pixel by itself.
pub(super) fn convolution_of_patches(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let conv = b.ir.op(op).cast::<ops::Conv2d>().filter(|conv| conv.0.is(&ops::CONV2D))?;
    let ([batch, rows, columns, _], [_, height, width, inputs]) =
        (dims(conv.output()).try_into().ok()?, dims(conv.weight()).try_into().ok()?);
    let is_tiling =
        conv.stride() == [height, width] && conv.pad() == [0; 4] && conv.dilation() == [1, 1];
    if !is_tiling || height.max(width) <= LONGEST_STRIDE {
        return None;
    }
    let (input, (weights, bias)) = (conv.input().id(), parameters(conv.0)?);
    let strips = build::reshape(b, input, &[batch * rows, height, columns, width * inputs]);
    let patches = b.create_value(ops::TRANSPOSE::build(b.ctx(), strips, &[0, 2, 1, 3]));
    let patches = build::reshape(b, patches, &[batch, rows, columns, height * width * inputs]);
    Some(pointwise(b, &ops::CONV2D, patches, &weights, &bias))
}
