//! Which kernel computes which op, and from which of its attributes.

use smallvec::{SmallVec, smallvec};
use tilir_tosa::{Opcode, ResizeMode, Role, ops};

use super::products::with_scales;
use super::{Call, Values, integers};
use crate::element::Element;
use crate::error::{Result, eval_error, require};
use crate::kernels::resize::{self, Sampling};
use crate::kernels::{block_scales, concat, convert, fft, indexed, pool, reduce};
use crate::plan::{Builder, Value};
use crate::tensor::{Shape, Tensor};

impl Call<'_> {
    pub(super) fn compute(&self, builder: &mut Builder) -> Result<Values> {
        let constants = |tensors: [Tensor; 2]| tensors.iter().map(Value::from).collect();
        let fourier = |imaginary: Option<&Tensor>, inverse| {
            fft::fft2d(&self.known(Role::Input)?, imaginary, inverse, self.shape(), self.element)
        };
        match self.opcode {
            Opcode::Fft2d => {
                let imaginary = self.known(ops::Fft2d::OPERANDS.input_imag)?;
                fourier(Some(&imaginary), ops::Fft2d(self.op).inverse()).map(constants)
            }
            Opcode::Rfft2d => fourier(None, false).map(constants),
            Opcode::CastToBlockScaled => match self.element.scaled() {
                Some(Element::Scaled(value)) => {
                    block_scales::scale_blocks(&self.known(Role::Input)?, value).map(constants)
                }
                _ => Err(eval_error!("cannot scale blocks of {}", self.element)),
            },
            Opcode::ReshapeBlockScaled => self
                .with_role(Role::Input)
                .zip(&self.shapes)
                .map(|(list, shape)| builder.reshape(list, shape))
                .collect(),
            Opcode::RowGatherBlockScaled => {
                let rows =
                    self.known(ops::RowGatherBlockScaled::OPERANDS.row_count)?.first::<i64>();
                let indices = self.known(Role::Indices)?;
                self.with_role(Role::Input)
                    .map(|values| indexed::gather(builder, values, &indices, rows as usize))
                    .collect()
            }
            _ => {
                let result = self.compute_one(builder)?;
                Ok(smallvec![match result.shape() == self.shape() {
                    true => result,
                    false => builder.reshape(&result, self.shape())?,
                }])
            }
        }
    }

    /// The result of an op that has one, in any shape that has its elements in their order.
    pub(super) fn compute_one(&self, builder: &mut Builder) -> Result<Value> {
        use Opcode::*;
        let (op, element) = (self.op, self.element);
        let (input, moved_input) = (|| self.input(), || self.moved(Role::Input));
        let view =
            |layout: &dyn Fn(&Value) -> _| moved_input().map(|it| it.with_layout(layout(it)));
        match self.opcode {
            ReduceSum => reduce::sum(builder, input(), self.axis(), element),
            ReduceProduct => reduce::product(builder, input(), self.axis(), element),
            ReduceMax | ReduceAny | ReduceMin | ReduceAll => {
                let which = self.extremum(matches!(self.opcode, ReduceMax | ReduceAny));
                reduce::extremum(builder, moved_input()?, self.axis(), which)
            }
            ArgMax | ArgMin => {
                let which = self.extremum(self.opcode == ArgMax);
                Ok((&reduce::position(input(), self.axis(), which, element)?).into())
            }

            MaxPool2d | MaxPool2dAdaptive => {
                pool::max_pool(builder, moved_input()?, self.pool_slides()?, self.ignores_nan())
            }
            AvgPool2d | AvgPool2dAdaptive => {
                let zero_points = self.zero_points(Role::OutputZeroPoint)?;
                pool::avg_pool(builder, input(), self.pool_slides()?, zero_points, element)
            }
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Conv2dBlockScaled => {
                self.convolve(builder)
            }
            MatMul | MatMulT | MatMulTBlockScaled => self.multiply_matrices(builder),

            Identity | Reshape => moved_input().cloned(),
            Transpose => {
                let perms: Shape =
                    ops::Transpose(op).perms().iter().map(|&axis| axis as usize).collect();
                view(&|input| input.layout.transposed(&perms))
            }
            Slice => {
                let corner = self.naturals(ops::Slice::OPERANDS.start)?;
                view(&|input| input.layout.sliced(&corner, self.shape()))
            }
            Reverse => view(&|input| input.layout.reversed(self.axis())),
            Tile => view(&|input| input.layout.tiled(self.shape())),
            Pad => {
                let keys = ops::Pad::OPERANDS;
                let (padding, value) = (self.naturals(keys.padding)?, self.moved(keys.pad_const)?);
                concat::pad(builder, moved_input()?, &padding, value)
            }
            Concat => {
                let inputs: Result<SmallVec<[_; 4]>> =
                    (0..self.operands.len()).map(|index| self.moved(index)).collect();
                concat::concat(builder, &inputs?, self.axis())
            }
            Gather => indexed::gather(builder, moved_input()?, &self.known(Role::Indices)?, 1),
            RowGather => {
                let rows = self.known(ops::RowGather::OPERANDS.row_count)?.first::<i64>();
                indexed::gather(builder, moved_input()?, &self.known(Role::Indices)?, rows as usize)
            }
            Scatter => {
                let (values, indices) = (moved_input()?.tensor()?, self.known(Role::Indices)?);
                let updates = self.moved(ops::Scatter::OPERANDS.input)?.tensor()?;
                Ok((&indexed::scatter(&values, &indices, &updates)?).into())
            }
            Resize => self.resize(builder),

            Cast if ops::Cast(op).input_unsigned() && input().element.is_integer() => {
                let unsigned = builder.map([input()], |program, [value]| {
                    Ok(program.convert(value, value.element.with_sign(true)))
                })?;
                convert::cast(builder, &unsigned, element)
            }
            Cast => convert::cast(builder, input(), element),
            CastFromBlockScaled => {
                convert::cast(builder, &with_scales(input(), self.operand(Role::Scales))?, element)
            }
            _ => self.elementwise(builder),
        }
    }

    pub(super) fn resizes_to_nearest(&self) -> bool {
        ops::Resize(self.op).mode() == ResizeMode::NearestNeighbor
    }

    fn resize(&self, builder: &mut Builder) -> Result<Value> {
        let (input, keys) = (self.input(), ops::Resize::OPERANDS);
        let (scale, offset) =
            (integers(self.operand(keys.scale))?, integers(self.operand(keys.offset))?);
        let axes = [0, 1].map(|axis| Sampling {
            output: self.shape()[axis + 1],
            numerator: scale[2 * axis],
            denominator: scale[2 * axis + 1],
            offset: offset[axis],
        });
        if self.resizes_to_nearest() {
            let nearest = resize::nearest(builder, input, axes)?;
            return convert::cast(builder, &nearest, self.element);
        }
        let from = input.element;
        let is_defined =
            if from.is_integer() { from.bits() <= 16 } else { !matches!(from, Element::Scaled(_)) };
        require!(
            is_defined,
            "cannot interpolate {from}; it takes floats and integers of at most 16 bits"
        );
        resize::bilinear(builder, input, axes, self.element)
    }
}
