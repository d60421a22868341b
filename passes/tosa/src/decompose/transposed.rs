//! A transposed convolution is a plain one with a mirrored kernel.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_tosa::ops::{CONV2D, Conv2d, PAD, REVERSE, SLICE, TRANSPOSE, TransposeConv2d};
use tilir_tosa::target::{Limit, Target};
use tilir_tosa::{Opcode, build};

use super::{
    Shapes, create_as, element_of, has_plain_elements, is_supported, pad, replace_with_biased,
    splat, zero_points,
};

/// Reverses the height and the width of a kernel.
fn mirror(b: &mut Builder<'_>, weight: ValueId) -> ValueId {
    [1, 2]
        .into_iter()
        .fold(weight, |weight, axis| b.create_value(REVERSE::build(b.ctx(), weight, axis)))
}

/// Describes a convolution of stride 1 that sums as `transposed` does.
fn convolution(transposed: Op<'_>, operands: [ValueId; 5], pad: [i64; 4]) -> OpState {
    let (old, ctx) = (TransposeConv2d(transposed), transposed.ctx());
    let [input, weight, bias, input_zp, weight_zp] = operands;
    CONV2D::build(
        ctx,
        input,
        weight,
        bias,
        input_zp,
        weight_zp,
        pad,
        [1, 1],
        [1, 1],
        old.acc_type(),
    )
    .with(ctx, Conv2d::ATTRS.local_bound, old.local_bound())
}

pub(super) fn without_stride(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let conv = TransposeConv2d(rw.op(id));
    let kernel = Shapes::of(conv.0)?.weight;
    require(
        conv.stride() == [1, 1] && is_supported(conv.0, Opcode::Reverse, &[conv.weight().ty()]),
    )?;
    let most = Limit::Padding.at(Target::of(conv.0).level());
    let mut pad = conv.out_pad();
    for (side, pad) in pad.iter_mut().enumerate() {
        *pad =
            pad.checked_add(kernel[1 + side / 2] - 1).filter(|pad| pad.unsigned_abs() <= most)?;
    }
    let mut operands =
        [conv.input(), conv.weight(), conv.bias(), conv.input_zp(), conv.weight_zp()]
            .map(Value::id);
    let [_, weight, ..] = &mut operands;
    *weight = mirror(&mut rw.builder(), *weight);
    rw.replace_with(id, convolution(rw.op(id), operands, pad));
    Some(())
}

/// Each phase of the stride has its own taps of the kernel. One convolution computes all phases as
/// channels, which are then interleaved into pixels.
pub(super) fn with_stride(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let conv = TransposeConv2d(rw.op(id));
    let shapes = Shapes::of(conv.0).filter(|shapes| shapes.allow_reshapes(conv.0))?;
    let (stride @ [stride_y, stride_x], out_pad, element) =
        (conv.stride(), conv.out_pad(), conv.output().ty().element());
    require(
        stride != [1, 1] && has_plain_elements(conv.0) && conv.bias().ty().element() == element,
    )?;
    require(
        is_supported(conv.0, Opcode::Reverse, &[conv.weight().ty()])
            && is_supported(conv.0, Opcode::Add, &[element]),
    )?;
    let zero_points = zero_points(conv.0)?;
    // Within these sizes, no product below overflows.
    let sizes = [&shapes.input[1..], &shapes.weight, &stride, &out_pad];
    require(sizes.into_iter().flatten().all(|size| size.unsigned_abs() < 1 << 20))?;

    let ([batch, height, width, _], [channels, kernel_y, kernel_x, depth]) =
        (shapes.input, shapes.weight);
    let (taps_y, taps_x) =
        ((kernel_y + stride_y - 1) / stride_y, (kernel_x + stride_x - 1) / stride_x);
    let (rows, columns) = (height + taps_y - 1, width + taps_x - 1);
    let (start_y, size_y, pad_y) = crop(rows * stride_y, shapes.output[1], out_pad[0])?;
    let (start_x, size_x, pad_x) = crop(columns * stride_x, shapes.output[2], out_pad[2])?;
    let (input, weight) = (conv.input().id(), conv.weight().id());
    let (element, phase_channels) = (element.id(), stride_y * stride_x * channels);

    let b = &mut rw.builder();
    let to_whole_taps =
        [0, 0, 0, taps_y * stride_y - kernel_y, 0, taps_x * stride_x - kernel_x, 0, 0];
    let to_whole_taps = build::const_shape(b, &to_whole_taps);
    let [input_zp, weight_zp] = [(input, zero_points[0]), (weight, zero_points[1])]
        .map(|(data, point)| splat(b, &[1], element_of(b, data), point));
    let weight = b.create_value(PAD::build(weight, to_whole_taps, weight_zp));
    let weight = build::reshape(b, weight, &[channels, taps_y, stride_y, taps_x, stride_x, depth]);
    let weight = b.create_value(TRANSPOSE::build(b.ctx(), weight, &[2, 4, 0, 1, 3, 5]));
    let weight = build::reshape(b, weight, &[phase_channels, taps_y, taps_x, depth]);
    let weight = mirror(b, weight);

    let input = pad(
        b,
        input,
        &[0, 0, taps_y - 1, taps_y - 1, taps_x - 1, taps_x - 1, 0, 0],
        Some(input_zp),
    );
    let no_bias = splat(b, &[phase_channels], element, 0);
    let state = convolution(b.ir.op(id), [input, weight, no_bias, input_zp, weight_zp], [0; 4]);
    let phases = create_as(b, state, element);
    let phases = build::reshape(b, phases, &[batch, rows, columns, stride_y, stride_x, channels]);
    let image = b.create_value(TRANSPOSE::build(b.ctx(), phases, &[0, 1, 3, 2, 4, 5]));
    let image = build::reshape(b, image, &[batch, rows * stride_y, columns * stride_x, channels]);

    let (start, size) = (
        build::const_shape(b, &[0, start_y, start_x, 0]),
        build::const_shape(b, &build::written_extents(&[batch, size_y, size_x, channels])),
    );
    let image = b.create_value(SLICE::build(image, start, size));
    let image = pad(b, image, &[[0, 0], pad_y, pad_x, [0, 0]].concat(), None);
    replace_with_biased(rw, id, image);
    Some(())
}

/// The start and size of the slice, and then the padding, that make `wanted` pixels of `computed`
/// ones, given how many the result has before the first computed one.
fn crop(computed: i64, wanted: i64, before: i64) -> Option<(i64, i64, [i64; 2])> {
    let (start, before) = ((-before).max(0), before.max(0));
    let size = (computed - start).min(wanted - before);
    (size > 0).then_some((start, size, [before, wanted - before - size]))
}
