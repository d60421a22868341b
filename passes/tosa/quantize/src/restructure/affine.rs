//! Scales and shifts by channel, such as batch norm, that no convolution before them has taken in.

use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, ops};

use super::convolutions::{dense_layer, parameters, pointwise};
use crate::graph::{self, WithConstant, channels, constant_numbers, count, dims};
use crate::ranges::is_masked;
use crate::region::MAX_OPS;

/// A value as `source * factors + offsets`, with a factor and an offset for each channel.
struct ByChannel {
    source: ValueId,
    factors: Vec<f64>,
    offsets: Vec<f64>,
}

impl ByChannel {
    /// Takes in the ops that lead to `value`, as far as `may_pass` lets it go through their results.
    fn of(mut value: Value<'_>, may_pass: impl Fn(Value<'_>) -> bool) -> Self {
        let length = channels(value) as usize;
        let (mut factors, mut offsets) = (vec![1.0; length], vec![0.0; length]);
        for _ in 0..MAX_OPS {
            let Some((input, steps)) = Some(value).filter(|&it| may_pass(it)).and_then(last_step)
            else {
                break;
            };
            for ((factor, offset), step) in
                factors.iter_mut().zip(&mut offsets).zip(steps.iter().cycle())
            {
                (*factor, *offset) = (*factor * step.0, *offset + *factor * step.1);
            }
            value = input;
        }
        Self { source: value.id(), factors, offsets }
    }

    /// The chain that ends in a scale or a shift, and whose other values serve nothing else.
    fn ending_in(op: Op<'_>) -> Option<Self> {
        WithConstant::of(op)?;
        let result = op.only_result().id();
        Some(Self::of(op.only_result(), |it| it.id() == result || it.has_one_use()))
            .filter(|it| it.source != result)
    }

    /// Whether all channels are treated alike, which a table or a change of scale does more cheaply.
    fn is_uniform(&self) -> bool {
        [&self.factors, &self.offsets].iter().all(|list| list.iter().all(|&it| it == list[0]))
    }
}

/// The input of the op that gives `value`, if that keeps the channels and applies a factor and an offset to each or to all.
fn last_step(value: Value<'_>) -> Option<(Value<'_>, Vec<(f64, f64)>)> {
    let op = value.defining_op()?;
    if let Some(reshape) = op.cast::<ops::Reshape>() {
        let input = reshape.input1();
        return (channels(input) == channels(value)).then(|| (input, vec![(1.0, 0.0)]));
    }
    let operands = WithConstant::of(op).filter(|it| count(it.constant) == channels(it.constant))?;
    // A mask of attention is no bias.
    let step = |it: f64| operands.affine(op, it).filter(|_| it.is_finite() && !is_masked(it));
    let steps = constant_numbers(operands.constant)?.into_iter().map(step);
    Some((operands.input, steps.collect::<Option<_>>()?))
}

/// A grouped convolution is a concatenation of plain ones. Each gets its part of the scale and shift after them.
pub(super) fn of_groups(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let ByChannel { source, factors, offsets } = ByChannel::ending_in(b.ir.op(op))?;
    let source = Some(b.ir.value(source)).filter(|it| it.has_one_use())?;
    let concat = source.defined_as::<ops::Concat>().filter(|it| it.axis() == 3)?;
    let is_group = |part: Value<'_>| {
        let start = source.ir().value(ByChannel::of(part, |it| it.has_one_use()).source);
        start.has_one_use() && graph::defined_by(start, &[Opcode::Conv2d]).is_some()
    };
    if dims(source).len() != 4 || !concat.input1().all(is_group) {
        return None;
    }
    let parts: Vec<_> = concat.input1().map(|part| (part.id(), channels(part))).collect();
    let (mut start, mut scaled) = (0, Vec::new());
    for (part, length) in parts {
        let [factors, offsets] = [&factors, &offsets].map(|list| {
            graph::constant(b, TypeId::F32, &[1, 1, 1, length], &list[start..][..length as usize])
        });
        let product = graph::multiply(b, part, factors, 0.0);
        scaled.push(b.create_value(ops::ADD::build(product, offsets)));
        start += length as usize;
    }
    Some(b.create_value(ops::CONCAT::build(b.ctx(), &scaled, 3)))
}

/// A dense layer takes in the scale and shift before it, such as a layer norm's. Its input then has no outliers that
/// come from the scale, and is rounded once.
pub(super) fn into_dense_layer(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let layer = dense_layer(b.ir.op(op))?;
    let affine = Some(ByChannel::of(layer.input(), |_| true)).filter(|it| !it.is_uniform())?;
    let (mut weights, mut bias) = parameters(layer.0)?;
    for (row, bias) in weights.chunks_mut(affine.factors.len()).zip(&mut bias) {
        for ((weight, factor), offset) in row.iter_mut().zip(&affine.factors).zip(&affine.offsets) {
            *bias += *weight * offset;
            *weight *= factor;
        }
    }
    let shape = dims(Role::Input.of(layer.0)).to_vec();
    let input = tilir_tosa::build::reshape(b, affine.source, &shape);
    Some(pointwise(b, &ops::CONV2D, input, &weights, &bias))
}

/// Any other becomes a depthwise convolution.
pub(super) fn as_depthwise(b: &mut Builder<'_>, op: OpId) -> Option<ValueId> {
    let affine = ByChannel::ending_in(b.ir.op(op)).filter(|it| !it.is_uniform())?;
    Some(pointwise(b, &ops::DEPTHWISE_CONV2D, affine.source, &affine.factors, &affine.offsets))
}
