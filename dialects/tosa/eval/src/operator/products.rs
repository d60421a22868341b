//! The parameters of convolutions, pools and matrix products.

use smallvec::SmallVec;
use tilir_ir::decl::OperandKey;
use tilir_ir::match_op;
use tilir_tosa::Role;
use tilir_tosa::ops::*;
use tilir_tosa::shapes::Dims;

use super::{Call, integers};
use crate::element::Element;
use crate::error::{Result, require};
use crate::kernels::Slide;
use crate::kernels::conv::{self, Factors};
use crate::tensor::Tensor;

impl Call<'_> {
    /// The values of a shape operand.
    fn list(&self, operand: OperandKey) -> Dims {
        integers(self.operand(operand))
    }

    /// The padding, the strides and, if it has them, the dilations of a convolution or a pool.
    fn window(&self) -> (Dims, Dims, Option<Dims>) {
        let list = |list: &[i64]| Dims::from_slice(list);
        let operands = |pad, stride| (self.list(pad), self.list(stride), None);
        match_op!(self.op, {
            op @ Conv2d | Conv3d => (list(&op.pad()), list(&op.stride()), Some(list(&op.dilation()))),
            op @ TransposeConv2d => (list(&op.out_pad()), list(&op.stride()), None),
            op @ AvgPool2d | MaxPool2d => (list(&op.pad()), list(&op.stride()), None),
            _op @ AvgPool2dAdaptive => operands(AvgPool2dAdaptive::OPERANDS.pad, AvgPool2dAdaptive::OPERANDS.stride),
            _op @ MaxPool2dAdaptive => operands(MaxPool2dAdaptive::OPERANDS.pad, MaxPool2dAdaptive::OPERANDS.stride),
            _ => {
                let keys = Conv2dBlockScaled::OPERANDS;
                (self.list(keys.pad), self.list(keys.stride), Some(self.list(keys.dilation)))
            }
        })
    }

    /// How a window of the given extents slides along the axes between the first and the last.
    fn slides(&self, kernel: &[usize]) -> SmallVec<[Slide; 3]> {
        let transposed = self.opcode == Opcode::TransposeConv2d;
        let (pad, stride, dilation) = self.window();
        let slide = |(axis, &kernel): (usize, &usize)| Slide {
            input: self.input().shape()[axis + 1],
            output: self.shape()[axis + 1],
            kernel,
            stride: stride[axis] as usize,
            dilation: dilation.as_ref().map_or(1, |dilation| dilation[axis] as usize),
            pad: pad[2 * axis],
            transposed,
        };
        kernel.iter().enumerate().map(slide).collect()
    }

    pub(super) fn pool_slides(&self) -> [Slide; 2] {
        let kernel = match_op!(self.op, {
            op @ AvgPool2d | MaxPool2d => Dims::from_slice(&op.kernel()),
            _op @ AvgPool2dAdaptive => self.list(AvgPool2dAdaptive::OPERANDS.kernel),
            _ => self.list(MaxPool2dAdaptive::OPERANDS.kernel),
        });
        let slides = self.slides(&[kernel[0] as usize, kernel[1] as usize]);
        [slides[0], slides[1]]
    }

    pub(super) fn convolution_slides(&self) -> SmallVec<[Slide; 3]> {
        let weight = self.operand(Role::Weight).shape();
        self.slides(if self.opcode == Opcode::DepthwiseConv2d {
            &weight[..2]
        } else {
            &weight[1..weight.len() - 1]
        })
    }

    /// Calls `compute` with the input and the weight, and their zero points or scales.
    fn with_factors(&self, compute: impl FnOnce(&Factors<'_>) -> Result<Tensor>) -> Result<Tensor> {
        let (left, right, wide_vectors) =
            (self.input(), self.operand(Role::Weight), self.settings.wide_vectors);
        let declared = match_op!(self.op, {
            op @ Conv2d | Conv3d | TransposeConv2d => Some(op.acc_type()),
            _ => None,
        });
        let accumulator = declared.map_or(Ok(self.element), Element::of)?;
        if self.opcode.has_role(Role::Scales) {
            require!(
                !accumulator.is_integer(),
                "sums scaled values in {accumulator}, but needs a float"
            );
            let [left_scales, right_scales] = self.pair(Role::Scales);
            let (left, right) =
                (&left.with_scales(left_scales)?, &right.with_scales(right_scales)?);
            return compute(&Factors {
                left,
                right,
                zero_points: [0; 2],
                accumulator,
                wide_vectors,
            });
        }
        require!(
            accumulator.is_integer() == self.element.is_integer(),
            "cannot sum in {accumulator} for {}",
            self.element
        );
        let zero_points = self.zero_points(Role::WeightZeroPoint)?;
        compute(&Factors { left, right, zero_points, accumulator, wide_vectors })
    }

    pub(super) fn convolve(&self) -> Result<Tensor> {
        let bias = self.operand(Role::Bias);
        let (slides, depthwise) =
            (self.convolution_slides(), self.opcode == Opcode::DepthwiseConv2d);
        self.with_factors(|factors| {
            conv::convolve(factors, &slides, depthwise, bias, self.shape(), self.element)
        })
    }

    pub(super) fn multiply_matrices(&self) -> Result<Tensor> {
        self.with_factors(|factors| {
            conv::matmul(factors, self.opcode != Opcode::MatMul, self.shape(), self.element)
        })
    }
}
