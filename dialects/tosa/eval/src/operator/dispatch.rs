//! Which kernel computes which op, and from which of its attributes.

use smallvec::{SmallVec, smallvec};
use tilir_tosa::{Opcode, ResizeMode, RoundingMode, ops};

use super::{Call, Tensors, integers};
use crate::element::Element;
use crate::fault::{Result, fault, require};
use crate::kernels::convert::{self, Rescale};
use crate::kernels::elementwise::{self, Comparison, Shift};
use crate::kernels::resize::{self, Sampling};
use crate::kernels::{fft, layout, pool, reduce};
use crate::tensor::{Shape, Tensor};

impl Call<'_> {
    pub(super) fn compute(&self) -> Result<Tensors> {
        let operands = self.operands;
        let fourier = |imaginary, inverse| {
            fft::fft2d(&operands[0], imaginary, inverse, self.shape(), self.element)
        };
        match self.opcode {
            Opcode::Fft2d => Ok(fourier(Some(&operands[1]), ops::Fft2d(self.op).inverse())?.into()),
            Opcode::Rfft2d => Ok(fourier(None, false)?.into()),
            Opcode::CastToBlockScaled => {
                let element = self
                    .element
                    .scaled()
                    .ok_or_else(|| fault!("cannot scale blocks of {}", self.element))?;
                let (values, scales) = convert::cast(&operands[0], element)?
                    .split_scales()
                    .expect("it was just scaled");
                Ok(smallvec![values, scales])
            }
            Opcode::ReshapeBlockScaled => Ok(operands
                .iter()
                .zip(&self.shapes)
                .map(|(list, shape)| list.reshaped(shape))
                .collect()),
            Opcode::RowGatherBlockScaled => {
                let (lists, rest) = operands.split_at(self.shapes.len());
                lists
                    .iter()
                    .map(|values| layout::gather(values, &rest[0], rest[1].first::<i64>() as usize))
                    .collect()
            }
            _ => Ok(smallvec![self.compute_one()?.reshaped(self.shape())]),
        }
    }

    /// The result of an op that has one; its extents of 1 may differ from the result's.
    pub(super) fn compute_one(&self) -> Result<Tensor> {
        use Opcode::*;
        let (op, operands, element) = (self.op, self.operands, self.element);
        let (input, pair) = (&operands[0], || [&operands[0], &operands[1]]);
        let real = |function| elementwise::real(input, element, function);
        match self.opcode {
            Abs => elementwise::abs(input, element),
            Negate => elementwise::negate(input, self.zero_points(1)?, element),
            BitwiseNot | LogicalNot => elementwise::not(input, element),
            Clz => elementwise::clz(input, element),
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
            Table => elementwise::table(input, &operands[1], element),

            Add => elementwise::add(pair(), element),
            Sub => elementwise::sub(pair(), element),
            Mul => elementwise::mul(pair(), operands[2].first(), element),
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
            Select => elementwise::select([input, self.moved(1)?, self.moved(2)?], element),

            ReduceSum => reduce::sum(input, self.axis(), element),
            ReduceProduct => reduce::product(input, self.axis(), element),
            ReduceMax | ReduceAny => {
                reduce::extremum(self.moved(0)?, self.axis(), self.extremum(true))
            }
            ReduceMin | ReduceAll => {
                reduce::extremum(self.moved(0)?, self.axis(), self.extremum(false))
            }
            ArgMax | ArgMin => {
                reduce::position(input, self.axis(), self.extremum(self.opcode == ArgMax), element)
            }

            MaxPool2d | MaxPool2dAdaptive => {
                pool::max_pool(self.moved(0)?, self.pool_slides(), self.ignores_nan())
            }
            AvgPool2d | AvgPool2dAdaptive => {
                pool::avg_pool(input, self.pool_slides(), self.zero_points(1)?, element)
            }
            Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Conv2dBlockScaled => {
                self.convolve()
            }
            MatMul | MatMulT | MatMulTBlockScaled => self.multiply_matrices(),

            Identity | Reshape => self.moved(0).cloned(),
            Transpose => {
                let perms: Shape =
                    ops::Transpose(op).perms().iter().map(|&axis| axis as usize).collect();
                layout::transpose(self.moved(0)?, &perms)
            }
            Slice => layout::slice(self.moved(0)?, &self.naturals(1), self.shape()),
            Reverse => layout::reverse(self.moved(0)?, self.axis()),
            Tile => layout::tile(self.moved(0)?, self.shape()),
            Pad => layout::pad(self.moved(0)?, &self.naturals(1), self.moved(2)?),
            Concat => {
                let inputs: Result<SmallVec<[_; 4]>> =
                    (0..operands.len()).map(|index| self.moved(index)).collect();
                layout::concat(&inputs?, self.axis())
            }
            Gather => layout::gather(self.moved(0)?, &operands[1], 1),
            RowGather => {
                layout::gather(self.moved(0)?, &operands[1], operands[2].first::<i64>() as usize)
            }
            Scatter => layout::scatter(self.moved(0)?, &operands[1], self.moved(2)?),
            Resize => self.resize(),

            Cast if ops::Cast(op).input_unsigned() => {
                convert::cast(&convert::with_sign(input, true)?, element)
            }
            Cast => convert::cast(input, element),
            CastFromBlockScaled => convert::cast(&input.with_scales(&operands[1])?, element),
            Rescale => self.rescale(),
            ApplyScale => {
                let double_round = ops::ApplyScale(op).rounding_mode() == RoundingMode::Double;
                convert::apply_scale([input, &operands[1], &operands[2]], double_round, element)
            }
            _ => unreachable!("{:?} has no single tensor result", self.opcode),
        }
    }

    fn clamp(&self) -> Result<Tensor> {
        let (input, clamp) = (self.moved(0)?, ops::Clamp(self.op));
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
        let (attrs, operands) = (ops::Rescale(self.op), self.operands);
        let (input_unsigned, output_unsigned) = (attrs.input_unsigned(), attrs.output_unsigned());
        let rescale = Rescale {
            scale32: attrs.scale32(),
            rounding: attrs.rounding_mode(),
            input_zero_point: convert::with_sign(&operands[3], input_unsigned)?.first(),
            output_zero_point: convert::with_sign(&operands[4], output_unsigned)?.first(),
        };
        let input = convert::with_sign(&operands[0], input_unsigned)?;
        let scaled = convert::rescale(
            [&input, &operands[1], &operands[2]],
            &rescale,
            self.element.with_sign(output_unsigned),
        )?;
        convert::wrap(&scaled, self.element)
    }

    pub(super) fn resizes_to_nearest(&self) -> bool {
        ops::Resize(self.op).mode() == ResizeMode::NearestNeighbor
    }

    fn resize(&self) -> Result<Tensor> {
        let (input, scale, offset) =
            (&self.operands[0], integers(&self.operands[1]), integers(&self.operands[2]));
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
