//! The parameters of convolutions, pools and matrix products.

use smallvec::SmallVec;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;
use tilir_tosa::shapes::Dims;

use super::{Call, integers};
use crate::element::Element;
use crate::fault::{Result, require};
use crate::kernels::Slide;
use crate::kernels::conv::{self, Factors};
use crate::tensor::Tensor;

impl Call<'_> {
    /// A list of integers that the op has under `name`, as an attribute or as a shape operand.
    fn list(&self, name: &str) -> Option<Dims> {
        match self.op.def().signature.operands.iter().position(|operand| operand.name == name) {
            Some(index) => Some(integers(&self.operands[index])),
            None => self.op.attr(name).and_then(Attr::as_ints).map(Dims::from_slice),
        }
    }

    /// How a window of the given extents slides along the axes between the first and the last.
    fn slides(&self, kernel: &[usize]) -> SmallVec<[Slide; 3]> {
        let transposed = self.opcode == Opcode::TransposeConv2d;
        let pad = self.list(if transposed { "out_pad" } else { "pad" }).unwrap_or_default();
        let (stride, dilation) = (self.list("stride").unwrap_or_default(), self.list("dilation"));
        let slide = |(axis, &kernel): (usize, &usize)| Slide {
            input: self.operands[0].shape()[axis + 1],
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
        let kernel = self.list("kernel").unwrap_or_default();
        let slides = self.slides(&[kernel[0] as usize, kernel[1] as usize]);
        [slides[0], slides[1]]
    }

    pub(super) fn convolution_slides(&self) -> SmallVec<[Slide; 3]> {
        let weight =
            self.operands[if self.opcode == Opcode::Conv2dBlockScaled { 2 } else { 1 }].shape();
        self.slides(if self.opcode == Opcode::DepthwiseConv2d {
            &weight[..2]
        } else {
            &weight[1..weight.len() - 1]
        })
    }

    /// Calls `compute` with the first two operands, whose zero points start at operand `zero_points`, or with
    /// the two that the first four make if they are values and scales.
    fn with_factors(
        &self,
        zero_points: usize,
        compute: impl FnOnce(&Factors<'_>) -> Result<Tensor>,
    ) -> Result<Tensor> {
        let (operands, wide_vectors) = (self.operands, self.settings.wide_vectors);
        let declared = self.op.attr("acc_type").and_then(Attr::as_type);
        let accumulator = declared.map_or(Ok(self.element), Element::of)?;
        if matches!(self.opcode, Opcode::Conv2dBlockScaled | Opcode::MatMulTBlockScaled) {
            require!(
                !accumulator.is_integer(),
                "sums scaled values in {accumulator}, but needs a float"
            );
            let operands =
                [&operands[0].with_scales(&operands[1])?, &operands[2].with_scales(&operands[3])?];
            return compute(&Factors { operands, zero_points: [0; 2], accumulator, wide_vectors });
        }
        require!(
            accumulator.is_integer() == self.element.is_integer(),
            "cannot sum in {accumulator} for {}",
            self.element
        );
        let zero_points = self.zero_points(zero_points)?;
        compute(&Factors {
            operands: [&operands[0], &operands[1]],
            zero_points,
            accumulator,
            wide_vectors,
        })
    }

    pub(super) fn convolve(&self) -> Result<Tensor> {
        let bias = &self.operands[if self.opcode == Opcode::Conv2dBlockScaled { 4 } else { 2 }];
        let (slides, depthwise) =
            (self.convolution_slides(), self.opcode == Opcode::DepthwiseConv2d);
        self.with_factors(3, |factors| {
            conv::convolve(factors, &slides, depthwise, bias, self.shape(), self.element)
        })
    }

    pub(super) fn multiply_matrices(&self) -> Result<Tensor> {
        self.with_factors(2, |factors| {
            conv::matmul(factors, self.opcode != Opcode::MatMul, self.shape(), self.element)
        })
    }
}
