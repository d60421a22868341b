//! Ops whose operands make their result a splat, which then costs one element whatever its size.

use smallvec::{SmallVec, smallvec};
use tilir_tosa::{Opcode, Role, ops};

use super::Call;
use crate::error::Result;
use crate::kernels::concat::are_equal_splats;
use crate::plan::{Builder, Value};
use crate::tensor::Shape;

/// The longest dot product of splats that is summed to get their one result; longer ones count against the limit.
const LONGEST_SUM: usize = 1 << 20;

impl Call<'_> {
    /// A value whose first element is that of the result, if the operands show that there is only one.
    pub(super) fn on_splats(&self, builder: &mut Builder) -> Result<Option<Value>> {
        use Opcode::*;
        let operands = self.operands;
        let has_splat_data = || self.data_operands().all(Value::is_splat);
        if !operands.first().is_some_and(Value::is_splat) {
            return Ok(None);
        }
        let kernel_keeps_splat = match self.opcode {
            MaxPool2d | MaxPool2dAdaptive => return self.moved(Role::Input).cloned().map(Some),
            Resize if self.resizes_to_nearest() => {
                return self.moved(Role::Input).cloned().map(Some);
            }
            AvgPool2d | AvgPool2dAdaptive if !self.element.is_integer() => {
                return self.moved(Role::Input).cloned().map(Some);
            }
            AvgPool2d | AvgPool2dAdaptive => return self.first_window(builder),
            Conv2d | Conv3d | DepthwiseConv2d if has_splat_data() => {
                return self.first_window(builder);
            }
            MatMul | MatMulT if has_splat_data() => return self.first_dot_product(builder),
            Pad => {
                let keys = ops::Pad::OPERANDS;
                are_equal_splats(&[self.input(), self.operand(keys.pad_const)])
                    || self.naturals(keys.padding)?.iter().all(|&amount| amount == 0)
            }
            Concat => are_equal_splats(&operands.iter().collect::<SmallVec<[_; 4]>>()),
            Slice | Tile | Reshape | Gather | RowGather | Table => true,
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Conv2dBlockScaled | MatMul
            | MatMulT | MatMulTBlockScaled | Resize | Scatter => false,
            _ => {
                self.shapes.len() == 1
                    && self.opcode != ReshapeBlockScaled
                    && self.opcode != RowGatherBlockScaled
                    && operands.iter().all(Value::is_splat)
            }
        };
        kernel_keeps_splat.then(|| self.compute_one(builder)).transpose()
    }

    /// Runs the op on its first operands cut down to the given shapes, which give a result of one element.
    fn on_smaller(&self, builder: &mut Builder, shapes: &[Shape]) -> Result<Option<Value>> {
        let mut operands = self.operands.to_vec();
        operands
            .iter_mut()
            .zip(shapes)
            .for_each(|(operand, shape)| *operand = operand.splat(shape));
        if operands.iter().any(|operand| operand.count() > LONGEST_SUM) {
            return Ok(None);
        }
        let shapes = smallvec![smallvec![1; shapes[0].len()]];
        Call { operands: &operands, shapes, ..*self }.compute_one(builder).map(Some)
    }

    fn first_dot_product(&self, builder: &mut Builder) -> Result<Option<Value>> {
        let depth = self.input().shape().last().copied().unwrap_or(1);
        let right =
            if self.opcode == Opcode::MatMul { smallvec![depth, 1] } else { smallvec![1, depth] };
        self.on_smaller(builder, &[smallvec![1, depth], right])
    }

    /// Without padding, all windows of a splat are alike.
    fn first_window(&self, builder: &mut Builder) -> Result<Option<Value>> {
        let slides = self.slides()?;
        if slides.iter().any(|slide| slide.is_padded()) {
            return Ok(None);
        }
        let mixes_channels = matches!(self.opcode, Opcode::Conv2d | Opcode::Conv3d);
        let channels = if mixes_channels { self.input().shape()[slides.len() + 1] } else { 1 };
        let spans = slides.iter().map(|slide| (slide.kernel - 1) * slide.dilation + 1);
        let input: Shape = [1].into_iter().chain(spans).chain([channels]).collect();
        let kernel = slides.iter().map(|slide| slide.kernel);
        match self.opcode {
            Opcode::DepthwiseConv2d => {
                self.on_smaller(builder, &[input, kernel.chain([1, 1]).collect(), smallvec![1]])
            }
            _ if mixes_channels => self.on_smaller(
                builder,
                &[input, [1].into_iter().chain(kernel).chain([channels]).collect(), smallvec![1]],
            ),
            _ => self.on_smaller(builder, &[input]),
        }
    }
}
