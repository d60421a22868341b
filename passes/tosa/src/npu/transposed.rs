//! A transposed convolution as plain ones, into which its rescale is fused.

use std::ops::RangeInclusive;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, TransposeConv2d};
use tilir_tosa::target::Target;
use tilir_tosa::{Opcode, build, constant_elements, scalar_integer, signatures};
use tilir_tosa_eval::Tensor;

use super::layer::{Layer, MAX_TERMS, repeat, reshape, slice};
use crate::edit::{builder_before, replace_and_prune};
use crate::growth::is_replaceable;

/// The largest stride, kernel extent and padding that are taken, all far within every level's limits.
const MAX_EXTENT: i64 = 32;

/// The height or the width of a transposed convolution.
///
/// The output at `step * stride + phase` takes the input at `step + offset` for a few offsets.
#[derive(Clone, Copy)]
struct Axis {
    input: i64,
    kernel: i64,
    stride: i64,
    /// The padding of the output at the start.
    before: i64,
    output: i64,
}

impl Axis {
    fn steps(self) -> i64 {
        (self.output + self.stride - 1) / self.stride
    }

    /// The position in the kernel that joins a phase to the input at an offset, if one does.
    fn tap(self, phase: i64, offset: i64) -> Option<i64> {
        Some(phase - self.before - offset * self.stride).filter(|it| (0..self.kernel).contains(it))
    }

    /// The offsets that some phases need, widened so that no padding is negative.
    fn offsets(self, phases: RangeInclusive<i64>) -> RangeInclusive<i64> {
        let least = -(self.before + self.kernel - 1 - phases.start()).div_euclid(self.stride);
        let most = (phases.end() - self.before).div_euclid(self.stride);
        let least = least.min(0);
        least..=most.max(self.input - self.steps()).max(least)
    }

    /// The padding with which a convolution over these offsets gives every step.
    fn padding(self, offsets: &RangeInclusive<i64>) -> [i64; 2] {
        [-offsets.start(), self.steps() + offsets.end() - self.input]
    }
}

/// One convolution gives each phase of the rows, with the phases of the columns as channels. Side by side, their
/// results are the output's elements in order, so no transpose is needed.
pub(super) fn as_convolutions(ir: &mut Ir, op: OpId) -> Option<()> {
    let layer = Layer::ending_in(ir.op(op), Opcode::TransposeConv2d)?;
    let conv = TransposeConv2d(ir.op(layer.conv));
    let ([batch, height, width, depth], [channels, kernel_y, kernel_x, _]) =
        (layer.input, layer.weight);
    let ([stride_y, stride_x], pad @ [top, _, left, _]) = (conv.stride(), conv.out_pad());
    let [_, output_y, output_x, _] = layer.output;
    let extents = [kernel_y, kernel_x, stride_y, stride_x].into_iter().chain(pad);
    require(extents.into_iter().all(|extent| (-MAX_EXTENT..=MAX_EXTENT).contains(&extent)))?;
    // A smaller kernel would become mostly zeros.
    require((1..=kernel_y).contains(&stride_y) && (1..=kernel_x).contains(&stride_x))?;
    require(kernel_y * kernel_x * depth <= MAX_TERMS && is_replaceable(conv.weight()))?;
    let element = ir.op(op).only_result().ty().element();
    let has_concat = |target| signatures::allows(target, Opcode::Concat, &[element]);
    require(Target::attached(conv.0).is_none_or(has_concat))?;

    let y =
        Axis { input: height, kernel: kernel_y, stride: stride_y, before: top, output: output_y };
    let x =
        Axis { input: width, kernel: kernel_x, stride: stride_x, before: left, output: output_x };
    constant_elements(conv.weight())?;
    let weight =
        Tensor::from_constant(conv.weight().constant()?, conv.weight().ty()).ok()?.dense().ok()?;
    require(weight.element().width() == 1 && weight.shape().last() == Some(&(depth as usize)))?;
    let unused_tap = vec![scalar_integer(conv.weight_zp())? as u8; depth as usize];
    let columns = x.offsets(0..=stride_x - 1);
    let kernel_of = |phase_y: i64| {
        let (rows, mut bytes) = (y.offsets(phase_y..=phase_y), Vec::new());
        for (phase_x, channel) in (0..stride_x).flat_map(|it| (0..channels).map(move |c| (it, c))) {
            for (row, column) in rows.clone().flat_map(|it| columns.clone().map(move |c| (it, c))) {
                bytes.extend_from_slice(match y.tap(phase_y, row).zip(x.tap(phase_x, column)) {
                    Some((tap_y, tap_x)) => {
                        let start = ((channel * kernel_y + tap_y) * kernel_x + tap_x) * depth;
                        &weight.bytes()[start as usize..][..depth as usize]
                    }
                    None => &unused_tap,
                });
            }
        }
        let shape = [
            (stride_x * channels) as usize,
            rows.clone().count(),
            columns.clone().count(),
            depth as usize,
        ];
        let ty = conv.weight().ty().with_shape(&shape.map(|extent| extent as i64));
        let values =
            Tensor::from_bytes(weight.element(), &shape, bytes).ok()?.into_attr(ir.ctx().ty(ty))?;
        let ([top, bottom], [left, right]) = (y.padding(&rows), x.padding(&columns));
        Some((ty, values, [top, bottom, left, right]))
    };
    let kernels: Vec<_> = (0..stride_y).map(kernel_of).collect::<Option<_>>()?;

    let [input, bias, input_zp, weight_zp] =
        [conv.input(), conv.bias(), conv.input_zp(), conv.weight_zp()].map(Value::id);
    let (sums, dims) = (conv.acc_type().id(), [batch, y.steps(), x.steps(), stride_x * channels]);
    let b = &mut builder_before(ir, op);
    let mut phases = Vec::new();
    for (ty, values, pad) in kernels {
        let weight = build::constant(b, ty, values);
        let (ctx, units) = (b.ctx(), [1, 1]);
        let state = ops::CONV2D::build(
            ctx,
            input,
            weight,
            bias,
            input_zp,
            weight_zp,
            pad,
            units,
            units,
            ctx.ty(sums),
        );
        phases.push(layer.build(b, state, dims, |b, list| repeat(b, list, stride_x)));
    }
    let rows = b.create_value(ops::CONCAT::build(b.ctx(), &phases, 2));
    let image = reshape(b, rows, &[batch, y.steps() * stride_y, x.steps() * stride_x, channels]);
    let image = slice(b, image, 0, &layer.output);
    replace_and_prune(ir, op, image);
    Some(())
}
