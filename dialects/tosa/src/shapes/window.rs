//! Shape rules of ops that move a window over an image: pools, convolutions and resize.

use smallvec::smallvec;
use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;

use super::extent::{Extent, unify};
use super::{Dims, Operands, Rule, ShapeValues, known, shown_values, values_of};
use crate::Role;
use crate::ops::{
    AvgPool2d, AvgPool2dAdaptive, Conv2d, Conv2dBlockScaled, Conv3d, MaxPool2d, MaxPool2dAdaptive,
    Opcode, Resize, TransposeConv2d,
};

/// The names of the spatial axes of a volume. An image has the last two.
const AXES: [&str; 3] = ["depth", "height", "width"];

/// How the window of a pool or a convolution moves. Each list has an entry for each spatial axis.
#[derive(Debug)]
pub struct Window {
    /// The extents of the window.
    pub kernel: ShapeValues,
    /// The distance between windows.
    pub stride: ShapeValues,
    /// The distance between the elements of a window.
    pub dilation: ShapeValues,
    /// Two entries for each axis. A transposed convolution pads its result, and other ops their input.
    pub pad: ShapeValues,
}

impl Window {
    /// The window of an op, from its attributes, its shape operands and the shape of its weights.
    ///
    /// # Panics
    /// If the op is no pool and no convolution.
    pub fn of(op: Op<'_>, operands: &dyn Operands) -> Self {
        let index = |operand| op.operands().position(|it| it == operand).expect("it is the op's");
        let list = |shape| values_of(op, operands, index(shape));
        // Only the weights of a depthwise convolution start with the kernel.
        let kernel = |axes: usize| {
            let first = usize::from(!op.is(&crate::ops::DEPTHWISE_CONV2D));
            let weight = operands.dims(Role::Weight.position_in(op));
            let extent = |axis| weight?.get(first + axis).copied();
            (0..axes).map(|axis| extent(axis).filter(|&extent| extent != DYNAMIC)).collect()
        };
        let dense = || smallvec![Some(1); 2];
        let [kernel, stride, dilation, pad] = match_op!(op, {
            it @ Conv2d | Conv3d =>
                [kernel(it.stride().len()), known(&it.stride()), known(&it.dilation()), known(&it.pad())],
            it @ AvgPool2d | MaxPool2d => [known(&it.kernel()), known(&it.stride()), dense(), known(&it.pad())],
            it @ AvgPool2dAdaptive | MaxPool2dAdaptive => [list(it.kernel()), list(it.stride()), dense(), list(it.pad())],
            it @ TransposeConv2d => [kernel(2), known(&it.stride()), dense(), known(&it.out_pad())],
            it @ Conv2dBlockScaled => [kernel(2), list(it.stride()), list(it.dilation()), list(it.pad())],
            _ => panic!("'{}' has no window", op.name()),
        });
        Self { kernel, stride, dilation, pad }
    }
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
    fn slide(&self, window: &Window, input: &[i64]) -> Result<Dims> {
        self.at_least(0, "pad", &window.pad)?;
        self.at_least(1, "stride", &window.stride)?;
        self.at_least(1, "dilation", &window.dilation)?;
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
        let window @ Window { kernel, pad, .. } = &Window::of(self.op, self.operands);
        self.at_least(1, "kernel", kernel)?;
        let is_within = |(side, pad): (usize, &Option<i64>)| {
            pad.zip(kernel[side / 2]).is_none_or(|(pad, kernel)| pad < kernel)
        };
        ensure!(
            self.op,
            pad.iter().enumerate().all(is_within),
            "has 'pad' {}, but padding must be less than the kernel, {}",
            shown_values(pad),
            shown_values(kernel)
        );
        let input = self.dims_of_rank::<4>(self.position(Role::Input))?;
        let mut dims = self.slide(window, &input)?;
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
        let channels = if self.opcode == Opcode::DepthwiseConv2d {
            let channels = self.agree_strictly("input channels", input[3], weight[2])?;
            self.size(Extent::of(channels) * Extent::of(weight[3]))?
        } else {
            self.agree_strictly("input channels", input[last], weight[last])?;
            weight[0]
        };
        let mut dims = self.slide(&Window::of(self.op, self.operands), &input)?;
        dims.push(self.biased_channels(self.unverified(channels))?);
        self.result(&dims)
    }

    pub(super) fn block_scaled_convolution(&mut self) -> Result {
        self.check_block_size()?;
        let keys = Conv2dBlockScaled::OPERANDS;
        let input = self.scaled::<4>(keys.input_data, keys.input_scale)?;
        let weight = self.scaled::<4>(keys.weight_data, keys.weight_scale)?;
        self.agree("input channels", input[3], weight[3])?;
        // The scales may know more of the kernel than the weights do.
        let kernel = weight[1..3].iter().map(|&extent| (extent != DYNAMIC).then_some(extent));
        let window = Window { kernel: kernel.collect(), ..Window::of(self.op, self.operands) };
        let mut dims = self.slide(&window, &input)?;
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
