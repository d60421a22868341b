//! A transposed convolution as plain ones, into which its rescale is fused.

use std::ops::RangeInclusive;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, TransposeConv2d};
use tilir_tosa::{Opcode, build, scalar_integer};
use tilir_tosa_eval::Tensor;

use super::layer::{Layer, MAX_TERMS, repeat, reshape, slice};
use crate::edit::{builder_before, replace_and_prune};
use crate::growth::is_replaceable;
use crate::integers::cases::constant_tensor;
use crate::integers::forms::allows;

/// The largest stride, kernel extent and padding that are taken, all far within every level's limits.
const MAX_EXTENT: i64 = 32;

/// For a result of at most this many pixels, reading the weights takes longer than the arithmetic.
const FEW_PIXELS: i64 = 128;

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

/// The weights of a transposed convolution, with the shape `[channels, y.kernel, x.kernel, depth]`.
struct Kernel<'a> {
    ty: Type<'a>,
    weights: Tensor,
    zero_point: u8,
    y: Axis,
    x: Axis,
}

/// The weights and padding of a convolution that computes some phases.
struct Phases {
    ty: TypeId,
    weights: AttrId,
    pad: [i64; 4],
}

impl Kernel<'_> {
    /// The convolution for one phase of the rows, which has the given phases of the columns as channels.
    fn phases(&self, phase_y: i64, phases_x: RangeInclusive<i64>) -> Option<Phases> {
        let (&[channels, .., depth], y, x) = (self.weights.shape(), self.y, self.x) else {
            return None;
        };
        let (rows, columns) = (y.offsets(phase_y..=phase_y), x.offsets(phases_x.clone()));
        let mut bytes = Vec::new();
        for phase_x in phases_x.clone() {
            let taps = |row| {
                let tap =
                    move |column| Some(y.tap(phase_y, row)? * x.kernel + x.tap(phase_x, column)?);
                columns.clone().map(tap)
            };
            let taps: Vec<Option<i64>> = rows.clone().flat_map(taps).collect();
            for filter in self.weights.bytes().chunks(self.weights.count() / channels) {
                for &tap in &taps {
                    match tap {
                        Some(tap) => bytes.extend(&filter[tap as usize * depth..][..depth]),
                        None => bytes.resize(bytes.len() + depth, self.zero_point),
                    }
                }
            }
        }
        let ([top, bottom], [left, right]) = (y.padding(&rows), x.padding(&columns));
        let shape = [phases_x.count() * channels, rows.count(), columns.count(), depth];
        let ty = self.ty.with_shape(&shape.map(|extent| extent as i64));
        let weights = Tensor::from_bytes(self.weights.element(), &shape, bytes).ok()?;
        let weights = weights.into_attr(self.ty.ctx().ty(ty))?;
        Some(Phases { ty, weights, pad: [top, bottom, left, right] })
    }
}

/// Each phase of the rows has the phases of the columns as channels. Side by side, those results are the output's
/// elements in order, so no transpose is needed.
pub(super) fn as_convolutions(ir: &mut Ir, op: OpId) -> Option<()> {
    let layer = Layer::ending_in(ir.op(op), Opcode::TransposeConv2d)?;
    let conv = TransposeConv2d(ir.op(layer.conv));
    let [y, x] = [0, 1].map(|axis| Axis {
        input: layer.input[1 + axis],
        kernel: layer.weight[1 + axis],
        stride: conv.stride()[axis],
        before: conv.out_pad()[2 * axis],
        output: layer.output[1 + axis],
    });
    let ([batch, ..], [channels, .., depth], weight) = (layer.input, layer.weight, conv.weight());
    let mut extents = [y.kernel, x.kernel].into_iter().chain(conv.out_pad());
    require(extents.all(|extent| (-MAX_EXTENT..=MAX_EXTENT).contains(&extent)))?;
    // A kernel that is smaller than the stride would become mostly zeros.
    require([y, x].iter().all(|axis| (1..=axis.kernel).contains(&axis.stride)))?;
    require(y.kernel * x.kernel * depth <= MAX_TERMS && is_replaceable(weight))?;
    require(allows(conv.0, Opcode::Concat, ir.op(op).only_result()))?;
    let weights = constant_tensor(weight)?;
    require(weights.element().width() == 1)?;
    let zero_point = scalar_integer(conv.weight_zp())? as u8;
    let kernel = Kernel { ty: weight.ty(), weights: weights.dense().ok()?, zero_point, y, x };

    // Phases that share a convolution fill up their kernels with zeros, and those that do not are copied together.
    let has_zeros = x.offsets(0..=x.stride - 1).count() as i64 * x.stride > x.kernel;
    let is_apart = has_zeros && y.output * x.output <= FEW_PIXELS;
    // Those copies cost more than a rescale that is not per channel.
    require(!is_apart || ops::Rescale(ir.op(op)).per_channel())?;
    let group = if is_apart { 1 } else { x.stride };
    let row = |phase_y| {
        let firsts = (0..x.stride).step_by(group as usize);
        firsts.map(|first| kernel.phases(phase_y, first..=first + group - 1)).collect()
    };
    let rows: Vec<Vec<Phases>> = (0..y.stride).map(row).collect::<Option<_>>()?;

    let [input, bias, input_zp, weight_zp] =
        [conv.input(), conv.bias(), conv.input_zp(), conv.weight_zp()].map(Value::id);
    let (sums, dims) = (conv.acc_type().id(), [batch, y.steps(), x.steps(), group * channels]);
    let convolve = |b: &mut Builder<'_>, Phases { ty, weights, pad }| {
        let (weight, ctx, units) = (build::constant(b, ty, weights), b.ctx(), [1, 1]);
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
        layer.build(b, state, dims, |b, list| repeat(b, list, group))
    };
    let b = &mut builder_before(ir, op);
    let row = |phases: Vec<Phases>| {
        let columns: Vec<_> = phases.into_iter().map(|phases| convolve(b, phases)).collect();
        b.create_value(ops::CONCAT::build(b.ctx(), &columns, 3))
    };
    let rows: Vec<_> = rows.into_iter().map(row).collect();
    let rows = b.create_value(ops::CONCAT::build(b.ctx(), &rows, 2));
    let image = reshape(b, rows, &[batch, y.steps() * y.stride, x.steps() * x.stride, channels]);
    let image = slice(b, image, 0, &layer.output);
    replace_and_prune(ir, op, image);
    Some(())
}
