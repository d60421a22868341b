//! The parameters of convolutions, pools and matrix products.

use smallvec::SmallVec;
use tilir_ir::match_op;
use tilir_tosa::Role;
use tilir_tosa::ops::*;
use tilir_tosa::shapes::Window;

use super::{Call, Known};
use crate::element::Element;
use crate::error::{Result, require};
use crate::kernels::Slide;
use crate::kernels::conv::{self, Factors};
use crate::tensor::Tensor;

impl Call<'_> {
    /// How the window slides along the axes between the first and the last.
    pub(super) fn slides(&self) -> SmallVec<[Slide; 3]> {
        let window = Window::of(self.op, &Known::new(self.operands));
        let known = |value: Option<i64>| value.expect("the operands of a running op are known");
        let slide = |axis: usize| Slide {
            input: self.input().shape()[axis + 1],
            output: self.shape()[axis + 1],
            kernel: known(window.kernel[axis]) as usize,
            stride: known(window.stride[axis]) as usize,
            dilation: known(window.dilation[axis]) as usize,
            pad: known(window.pad[2 * axis]),
            transposed: self.opcode == Opcode::TransposeConv2d,
        };
        (0..window.kernel.len()).map(slide).collect()
    }

    pub(super) fn pool_slides(&self) -> [Slide; 2] {
        self.slides()[..].try_into().expect("a pool has two spatial axes")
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
        let (slides, depthwise) = (self.slides(), self.opcode == Opcode::DepthwiseConv2d);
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
