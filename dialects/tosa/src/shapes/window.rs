//! Shape rules of ops that move a window over an image: pools, convolutions and resize.

use tilir_ir::prelude::*;

use super::extent::{Extent, unify};
use super::{Dims, Rule, ShapeValues, known, shown_values};
use crate::Role;
use crate::ops::{
    AvgPool2d, AvgPool2dAdaptive, Conv2d, Conv2dBlockScaled, Conv3d, MaxPool2d, MaxPool2dAdaptive,
    Opcode, Resize, TransposeConv2d,
};

/// The names of the spatial axes of a volume. An image has the last two.
const AXES: [&str; 3] = ["depth", "height", "width"];

/// How a window moves. Each list has an entry for each spatial axis, and `pad` has two.
struct Window<'a> {
    kernel: &'a [Option<i64>],
    stride: &'a [Option<i64>],
    dilation: &'a [Option<i64>],
    pad: &'a [Option<i64>],
}

/// The size of a kernel that has these extents of the weights.
fn kernel_of(extents: &[i64]) -> ShapeValues {
    extents.iter().map(|&extent| (extent != DYNAMIC).then_some(extent)).collect()
}

impl Rule<'_> {
    fn at_least(&self, least: i64, name: &str, values: &[Option<i64>]) -> Result {
        let holds = values.iter().flatten().all(|&value| value >= least);
        ensure!(
            self.op,
            holds,
            "has '{name}' {}, but each value must be at least {least}",
            shown_values(values)
        );
        Ok(())
    }

    /// The batch and the spatial extents of the result: the number of positions of the window in `input`.
    fn slide(&self, window: &Window<'_>, input: &[i64]) -> Result<Dims> {
        self.at_least(0, "pad", window.pad)?;
        self.at_least(1, "stride", window.stride)?;
        self.at_least(1, "dilation", window.dilation)?;
        let mut dims = Dims::from_slice(&[self.unverified(input[0])]);
        for (axis, name) in AXES[AXES.len() - window.kernel.len()..].iter().enumerate() {
            let padded =
                Extent::of(input[axis + 1]) + window.pad[2 * axis] + window.pad[2 * axis + 1];
            let (span, stride) = (
                (Extent::from(window.kernel[axis]) - 1) * window.dilation[axis] + 1,
                Extent::from(window.stride[axis]),
            );
            let (steps, is_exact) = (padded - span).divide(stride);
            ensure!(
                self.op,
                is_exact,
                "cannot cover a padded {name} of {padded} with a window of {span} at stride {stride}: their difference must be a multiple of the stride"
            );
            dims.push(self.size(steps + 1)?);
        }
        Ok(dims)
    }

    pub(super) fn pool(&mut self) -> Result {
        let (average, max) = (AvgPool2dAdaptive::OPERANDS, MaxPool2dAdaptive::OPERANDS);
        let from_operands = |keys: [_; 3]| keys.map(|key| self.integers(key));
        let [kernel, stride, pad] = match_op!(self.op, {
            pool @ AvgPool2d | MaxPool2d => [known(&pool.kernel()), known(&pool.stride()), known(&pool.pad())],
            _pool @ AvgPool2dAdaptive => from_operands([average.kernel, average.stride, average.pad]),
            _ => from_operands([max.kernel, max.stride, max.pad]),
        });
        self.at_least(1, "kernel", &kernel)?;
        let is_within = |(side, pad): (usize, &Option<i64>)| {
            pad.zip(kernel[side / 2]).is_none_or(|(pad, kernel)| pad < kernel)
        };
        ensure!(
            self.op,
            pad.iter().enumerate().all(is_within),
            "has 'pad' {}, but padding must be less than the kernel, {}",
            shown_values(&pad),
            shown_values(&kernel)
        );
        let input = self.dims_of_rank::<4>(self.position(Role::Input))?;
        let mut dims = self.slide(
            &Window { kernel: &kernel, stride: &stride, dilation: &[Some(1); 2], pad: &pad },
            &input,
        )?;
        dims.push(self.unverified(input[3]));
        self.result(&dims)
    }

    pub(super) fn convolution(&mut self) -> Result {
        let operand = |index| match self.opcode {
            Opcode::Conv3d => self.dims_of_rank::<5>(index).map(|dims| Dims::from_slice(&dims)),
            _ => self.dims_of_rank::<4>(index).map(|dims| Dims::from_slice(&dims)),
        };
        let (input, weight) =
            (operand(self.position(Role::Input))?, operand(self.position(Role::Weight))?);
        let last = input.len() - 1;
        let (kernel, channels) = if self.opcode == Opcode::DepthwiseConv2d {
            let channels = self.agree_strictly("input channels", input[3], weight[2])?;
            (&weight[..2], self.size(Extent::of(channels) * Extent::of(weight[3]))?)
        } else {
            self.agree_strictly("input channels", input[last], weight[last])?;
            (&weight[1..last], weight[0])
        };
        let (pad, stride, dilation) = match_op!(self.op, {
            conv @ Conv2d | Conv3d => (known(&conv.pad()), known(&conv.stride()), known(&conv.dilation())),
            _ => unreachable!("the op is a convolution"),
        });
        let window =
            Window { kernel: &kernel_of(kernel), pad: &pad, stride: &stride, dilation: &dilation };
        let mut dims = self.slide(&window, &input)?;
        dims.push(self.biased_channels(self.unverified(channels))?);
        self.result(&dims)
    }

    pub(super) fn block_scaled_convolution(&mut self) -> Result {
        self.check_block_size()?;
        let keys = Conv2dBlockScaled::OPERANDS;
        let input = self.scaled::<4>(keys.input_data, keys.input_scale)?;
        let weight = self.scaled::<4>(keys.weight_data, keys.weight_scale)?;
        self.agree("input channels", input[3], weight[3])?;
        let (pad, stride, dilation) =
            (self.integers(keys.pad), self.integers(keys.stride), self.integers(keys.dilation));
        let mut dims = self.slide(
            &Window {
                kernel: &kernel_of(&weight[1..3]),
                stride: &stride,
                dilation: &dilation,
                pad: &pad,
            },
            &input,
        )?;
        dims.push(self.biased_channels(self.unverified(weight[0]))?);
        self.result(&dims)
    }

    /// The output channels, given those of the weights. The bias has as many, or one for all.
    fn biased_channels(&self, channels: i64) -> Result<i64> {
        let declared = self.declared().and_then(<[i64]>::last).copied();
        let expected = if channels == DYNAMIC { declared.unwrap_or(DYNAMIC) } else { channels };
        let [length @ (2.. | DYNAMIC)] = self.dims_of_rank(self.position(Role::Bias))? else {
            return Ok(channels);
        };
        ensure!(
            self.op,
            unify(length, expected).is_some(),
            "has a bias of length {length}, but needs length 1 or {expected}, the output channels"
        );
        Ok(if channels == DYNAMIC { length } else { channels })
    }

    pub(super) fn transposed_convolution(&mut self) -> Result {
        let (conv, keys) = (TransposeConv2d(self.op), TransposeConv2d::OPERANDS);
        let (out_pad, stride) = (known(&conv.out_pad()), known(&conv.stride()));
        self.at_least(1, "stride", &stride)?;
        let (input, weight) =
            (self.dims_of_rank::<4>(keys.input)?, self.dims_of_rank::<4>(keys.weight)?);
        self.agree_strictly("input channels", input[3], weight[3])?;
        let mut dims =
            [self.unverified(input[0]), 0, 0, self.biased_channels(self.unverified(weight[0]))?];
        for (axis, pad) in out_pad.chunks(2).enumerate() {
            let (kernel, name) = (weight[axis + 1], AXES[axis + 1]);
            let keeps_some = kernel == DYNAMIC || pad.iter().flatten().all(|&pad| pad > -kernel);
            ensure!(
                self.op,
                keeps_some,
                "has 'out_pad' {}, but cannot crop the kernel's whole {name} of {kernel}",
                shown_values(&out_pad)
            );
            dims[axis + 1] = self.size(
                (Extent::of(input[axis + 1]) - 1) * stride[axis]
                    + pad[0]
                    + pad[1]
                    + Extent::of(kernel),
            )?;
        }
        self.result(&dims)
    }

    pub(super) fn resize(&mut self) -> Result {
        let keys = Resize::OPERANDS;
        let mut dims = self.dims_of_rank::<4>(keys.input)?;
        let (scale, offset, border) =
            (self.integers(keys.scale), self.integers(keys.offset), self.integers(keys.border));
        if self.is_strict() {
            self.at_least(1, "scale", &scale)?;
        }
        for axis in 0..2 {
            let reach =
                (Extent::of(dims[axis + 1]) - 1) * scale[2 * axis] - offset[axis] + border[axis];
            let (divisor, name) = (Extent::from(scale[2 * axis + 1]), AXES[axis + 1]);
            let (steps, is_exact) = reach.divide(divisor);
            self.strictly(
                is_exact,
                format_args!(
                    "scales the {name} to {reach}/{divisor} steps, but that must be a whole number"
                ),
            )?;
            dims[axis + 1] = self.size(steps + 1)?;
        }
        self.result(&dims.map(|size| self.unverified(size)))
    }
}
