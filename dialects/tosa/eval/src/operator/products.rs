//! The parameters of convolutions, pools and matrix products.

use smallvec::SmallVec;
use tilir_ir::match_op;
use tilir_tosa::Role;
use tilir_tosa::ops::*;
use tilir_tosa::shapes::Window;

use super::{Call, Known};
use crate::element::Element;
use crate::error::{Result, eval_error, require};
use crate::kernels::Slide;
use crate::kernels::products::{self, Factors};
use crate::plan::{Builder, Value};

impl Call<'_> {
    /// How the window slides along the axes between the first and the last.
    pub(super) fn slides(&self) -> Result<SmallVec<[Slide; 3]>> {
        let window = Window::of(self.op, &Known::new(self.operands));
        let slide = |axis: usize| {
            Some(Slide {
                input: self.input().shape()[axis + 1],
                output: self.shape()[axis + 1],
                kernel: window.kernel[axis]? as usize,
                stride: window.stride[axis]? as usize,
                dilation: window.dilation[axis]? as usize,
                pad: window.pad[2 * axis]?,
                transposed: self.opcode == Opcode::TransposeConv2d,
            })
        };
        let slides: Option<_> = (0..window.kernel.len()).map(slide).collect();
        slides.ok_or_else(|| eval_error!("needs its window before it runs"))
    }

    pub(super) fn pool_slides(&self) -> Result<[Slide; 2]> {
        Ok(self.slides()?[..].try_into().expect("a pool has two spatial axes"))
    }

    /// The input and the weight, with their zero points or scales.
    fn factors(&self) -> Result<Factors> {
        let (left, right) = (self.input(), self.operand(Role::Weight));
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
                (with_scales(left, left_scales)?, with_scales(right, right_scales)?);
            return Ok(Factors { left, right, zero_points: [0; 2], accumulator });
        }
        require!(
            accumulator.is_integer() == self.element.is_integer(),
            "cannot sum in {accumulator} for {}",
            self.element
        );
        let zero_points = self.zero_points(Role::WeightZeroPoint)?;
        Ok(Factors { left: left.clone(), right: right.clone(), zero_points, accumulator })
    }

    pub(super) fn convolve(&self, builder: &mut Builder) -> Result<Value> {
        let (slides, is_depthwise) = (self.slides()?, self.opcode == Opcode::DepthwiseConv2d);
        let (bias, result) = (self.operand(Role::Bias), (self.shape(), self.element));
        products::convolve(builder, self.factors()?, &slides, is_depthwise, bias, result)
    }

    pub(super) fn multiply_matrices(&self, builder: &mut Builder) -> Result<Value> {
        let is_transposed = self.opcode != Opcode::MatMul;
        products::matmul(builder, self.factors()?, is_transposed, self.shape(), self.element)
    }
}

pub(super) fn with_scales(values: &Value, scales: &Value) -> Result<Value> {
    Ok((&values.tensor()?.with_scales(&scales.tensor()?)?).into())
}
