//! Which kernel computes which op, and from which of its attributes.

use smallvec::{SmallVec, smallvec};
use tilir_tosa::{Opcode, ResizeMode, Role, RoundingMode, ops};

use super::{Call, Tensors, integers};
use crate::element::Element;
use crate::error::{Result, eval_error, require};
use crate::kernels::convert::{self, Rescale};
use crate::kernels::elementwise::{self, Comparison, Shift};
use crate::kernels::resize::{self, Sampling};
use crate::kernels::{fft, layout, pool, reduce};
use crate::tensor::{Shape, Tensor};

impl Call<'_> {
    pub(super) fn compute(&self) -> Result<Tensors> {
        let fourier = |imaginary, inverse| {
            fft::fft2d(self.input(), imaginary, inverse, self.shape(), self.element)
        };
        match self.opcode {
            Opcode::Fft2d => Ok(fourier(
                Some(self.operand(ops::Fft2d::OPERANDS.input_imag)),
                ops::Fft2d(self.op).inverse(),
            )?
            .into()),
            Opcode::Rfft2d => Ok(fourier(None, false)?.into()),
            Opcode::CastToBlockScaled => {
                let element = self
                    .element
                    .scaled()
                    .ok_or_else(|| eval_error!("cannot scale blocks of {}", self.element))?;
                let (values, scales) = convert::cast(self.input(), element)?
                    .split_scales()
                    .expect("it was just scaled");
                Ok(smallvec![values, scales])
            }
            Opcode::ReshapeBlockScaled => Ok(self
                .with_role(Role::Input)
                .zip(&self.shapes)
                .map(|(list, shape)| list.reshaped(shape))
                .collect()),
            Opcode::RowGatherBlockScaled => {
                let row_count = self
                    .operand(ops::RowGatherBlockScaled::OPERANDS.row_count)
                    .first::<i64>() as usize;
                let indices = self.operand(Role::Indices);
                self.with_role(Role::Input)
                    .map(|values| layout::gather(values, indices, row_count))
                    .collect()
            }
            _ => Ok(smallvec![self.compute_one()?.reshaped(self.shape())]),
        }
    }

    /// The result of an op that has one; its extents of 1 may differ from the result's.
    pub(super) fn compute_one(&self) -> Result<Tensor> {
        use Opcode::*;
        let (op, element) = (self.op, self.element);
        let (input, pair) = (|| self.input(), || self.pair(Role::Broadcast));
        let moved_input = || self.moved(Role::Input);
        let real = |function| elementwise::real(input(), element, function);
        match self.opcode {
            Abs => elementwise::abs(input(), element),
            Negate => {
                elementwise::negate(input(), self.zero_points(Role::OutputZeroPoint)?, element)
            }
            BitwiseNot | LogicalNot => elementwise::not(input(), element),
            Clz => elementwise::clz(input(), element),
            Ceil => real(f64::ceil),
            Floor => real(f64::floor),
            Exp => real(libm::exp),
            Log => real(libm::log),
            Sin => real(libm::sin),
            Cos => real(libm::cos),
            Erf => real(libm::erf),
            Tanh => real(libm::tanh),
            Sigmoid => real(elementwise::sigmoid),
            Reciprocal => real(f64::recip),
            Rsqrt => real(|value| value.sqrt().recip()),
            Clamp => self.clamp(),
            Table => elementwise::table(input(), self.operand(ops::Table::OPERANDS.table), element),

            Add => elementwise::add(pair(), element),
            Sub => elementwise::sub(pair(), element),
            Mul => {
                elementwise::mul(pair(), self.operand(ops::Mul::OPERANDS.shift).first(), element)
            }
            IntDiv => elementwise::intdiv(pair(), element),
            Pow => elementwise::pow(pair(), element),
            Maximum | Minimum => {
                elementwise::extremum(pair(), self.extremum(self.opcode == Maximum), element)
            }
            BitwiseAnd | LogicalAnd => {
                elementwise::bitwise(pair(), element, |left, right| left & right)
            }
            BitwiseOr | LogicalOr => {
                elementwise::bitwise(pair(), element, |left, right| left | right)
            }
            BitwiseXor | LogicalXor => {
                elementwise::bitwise(pair(), element, |left, right| left ^ right)
            }
            LogicalLeftShift => elementwise::shift(pair(), Shift::Left, element),
            LogicalRightShift => elementwise::shift(pair(), Shift::LogicalRight, element),
            ArithmeticRightShift => {
                let round = ops::ArithmeticRightShift(op).round();
                elementwise::shift(pair(), Shift::ArithmeticRight { round }, element)
            }
            Equal | Greater | GreaterEqual => elementwise::compare(
                pair(),
                Comparison { greater: self.opcode != Equal, equal: self.opcode != Greater },
            ),
            Select => {
                let keys = ops::Select::OPERANDS;
                elementwise::select(
                    [self.operand(keys.input1), self.moved(keys.input2)?, self.moved(keys.input3)?],
                    element,
                )
            }

            ReduceSum => reduce::sum(input(), self.axis(), element),
            ReduceProduct => reduce::product(input(), self.axis(), element),
            ReduceMax | ReduceAny => {
                reduce::extremum(moved_input()?, self.axis(), self.extremum(true))
            }
            ReduceMin | ReduceAll => {
                reduce::extremum(moved_input()?, self.axis(), self.extremum(false))
            }
            ArgMax | ArgMin => reduce::position(
                input(),
                self.axis(),
                self.extremum(self.opcode == ArgMax),
                element,
            ),

            MaxPool2d | MaxPool2dAdaptive => {
                pool::max_pool(moved_input()?, self.pool_slides(), self.ignores_nan())
            }
            AvgPool2d | AvgPool2dAdaptive => pool::avg_pool(
                input(),
                self.pool_slides(),
                self.zero_points(Role::OutputZeroPoint)?,
                element,
            ),
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Conv2dBlockScaled => {
                self.convolve()
            }
            MatMul | MatMulT | MatMulTBlockScaled => self.multiply_matrices(),

            Identity | Reshape => moved_input().cloned(),
            Transpose => {
                let perms: Shape =
                    ops::Transpose(op).perms().iter().map(|&axis| axis as usize).collect();
                layout::transpose(moved_input()?, &perms)
            }
            Slice => layout::slice(
                moved_input()?,
                &self.naturals(ops::Slice::OPERANDS.start),
                self.shape(),
            ),
            Reverse => layout::reverse(moved_input()?, self.axis()),
            Tile => layout::tile(moved_input()?, self.shape()),
            Pad => {
                let keys = ops::Pad::OPERANDS;
                layout::pad(
                    moved_input()?,
                    &self.naturals(keys.padding),
                    self.moved(keys.pad_const)?,
                )
            }
            Concat => {
                let inputs: Result<SmallVec<[_; 4]>> =
                    (0..self.operands.len()).map(|index| self.moved(index)).collect();
                layout::concat(&inputs?, self.axis())
            }
            Gather => layout::gather(moved_input()?, self.operand(Role::Indices), 1),
            RowGather => layout::gather(
                moved_input()?,
                self.operand(Role::Indices),
                self.operand(ops::RowGather::OPERANDS.row_count).first::<i64>() as usize,
            ),
            Scatter => layout::scatter(
                moved_input()?,
                self.operand(Role::Indices),
                self.moved(ops::Scatter::OPERANDS.input)?,
            ),
            Resize => self.resize(),

            Cast if ops::Cast(op).input_unsigned() => {
                convert::cast(&convert::with_sign(input(), true)?, element)
            }
            Cast => convert::cast(input(), element),
            CastFromBlockScaled => {
                convert::cast(&input().with_scales(self.operand(Role::Scales))?, element)
            }
            Rescale => self.rescale(),
            ApplyScale => {
                let double_round = ops::ApplyScale(op).rounding_mode() == RoundingMode::Double;
                let keys = ops::ApplyScale::OPERANDS;
                let operands =
                    [keys.value, keys.multiplier, keys.shift].map(|key| self.operand(key));
                convert::apply_scale(operands, double_round, element)
            }
            _ => unreachable!("{:?} has no single tensor result", self.opcode),
        }
    }

    fn clamp(&self) -> Result<Tensor> {
        let (input, clamp) = (self.moved(Role::Input)?, ops::Clamp(self.op));
        let bound = |attr| {
            convert::with_sign(
                &Tensor::from_attr(attr)?,
                matches!(self.element, Element::Unsigned(_)),
            )
        };
        let bounds = [bound(clamp.min_val())?, bound(clamp.max_val())?];
        match self.element.is_integer() {
            true => elementwise::clamp::<i64>(input, bounds.map(|bound| bound.first()), false),
            false => elementwise::clamp::<f64>(
                input,
                bounds.map(|bound| bound.first()),
                self.ignores_nan(),
            ),
        }
    }

    /// The flags alone say what is unsigned, whatever the types' signs.
    fn rescale(&self) -> Result<Tensor> {
        let (attrs, keys) = (ops::Rescale(self.op), ops::Rescale::OPERANDS);
        let (input_unsigned, output_unsigned) = (attrs.input_unsigned(), attrs.output_unsigned());
        let rescale = Rescale {
            scale32: attrs.scale32(),
            rounding: attrs.rounding_mode(),
            input_zero_point: convert::with_sign(self.operand(keys.input_zp), input_unsigned)?
                .first(),
            output_zero_point: convert::with_sign(self.operand(keys.output_zp), output_unsigned)?
                .first(),
        };
        let input = convert::with_sign(self.input(), input_unsigned)?;
        let scaled = convert::rescale(
            [&input, self.operand(keys.multiplier), self.operand(keys.shift)],
            &rescale,
            self.element.with_sign(output_unsigned),
        )?;
        convert::wrap(&scaled, self.element)
    }

    pub(super) fn resizes_to_nearest(&self) -> bool {
        ops::Resize(self.op).mode() == ResizeMode::NearestNeighbor
    }

    fn resize(&self) -> Result<Tensor> {
        let (input, keys) = (self.input(), ops::Resize::OPERANDS);
        let [scale, offset] = [keys.scale, keys.offset].map(|key| integers(self.operand(key)));
        let axes = [0, 1].map(|axis| Sampling {
            output: self.shape()[axis + 1],
            numerator: scale[2 * axis],
            denominator: scale[2 * axis + 1],
            offset: offset[axis],
        });
        if self.resizes_to_nearest() {
            return convert::cast(&resize::nearest(input, axes)?, self.element);
        }
        let from = input.element();
        let is_defined =
            if from.is_integer() { from.bits() <= 16 } else { !matches!(from, Element::Scaled(_)) };
        require!(
            is_defined,
            "cannot interpolate {from}; it takes floats and integers of at most 16 bits"
        );
        resize::bilinear(input, axes, self.element)
    }
}
