//! The instructions of each elementwise op.

use tilir_tosa::{Opcode, Role, RoundingMode, ops};

use super::Call;
use crate::element::Element;
use crate::error::Result;
use crate::kernels::convert::Rescale;
use crate::kernels::elementwise::{Comparison, Function, Shift};
use crate::plan::{Builder, Lanes, Program, Register, Value};
use crate::tensor::Tensor;

impl Call<'_> {
    pub(super) fn elementwise(&self, builder: &mut Builder) -> Result<Value> {
        match self.opcode {
            Opcode::Select => self.select(builder),
            Opcode::Rescale => self.rescale(builder),
            Opcode::ApplyScale => {
                let keys = ops::ApplyScale::OPERANDS;
                let operands = [keys.value, keys.multiplier, keys.shift].map(|it| self.operand(it));
                let double_round = ops::ApplyScale(self.op).rounding_mode() == RoundingMode::Double;
                builder.map(operands, |program, operands| {
                    let scaled = program.apply_scale(operands, double_round);
                    Ok(program.convert(scaled, self.element))
                })
            }
            opcode if opcode.has_role(Role::Broadcast) => builder
                .map(self.pair(Role::Broadcast), |program, operands| {
                    self.binary(program, operands)
                }),
            _ => builder.map([self.input()], |program, [input]| self.unary(program, input)),
        }
    }

    fn unary(&self, program: &mut Program, input: Register) -> Result<Register> {
        use Opcode::*;
        let element = self.element;
        let mut function = |function| program.function(input, function, element);
        Ok(match self.opcode {
            Ceil => function(Function::Ceil),
            Floor => function(Function::Floor),
            Exp => function(Function::Exp),
            Log => function(Function::Log),
            Sin => function(Function::Sin),
            Cos => function(Function::Cos),
            Erf => function(Function::Erf),
            Tanh => function(Function::Tanh),
            Sigmoid => function(Function::Sigmoid),
            Reciprocal => function(Function::Reciprocal),
            Rsqrt => function(Function::Rsqrt),
            Abs => program.abs(input, element),
            Negate => program.negate(input, self.zero_points(Role::OutputZeroPoint)?, element),
            BitwiseNot | LogicalNot => program.not(input, element),
            Clz => program.clz(input, element),
            Table => program.table(input, &self.known(ops::Table::OPERANDS.table)?, element)?,
            Clamp => {
                self.moved(Role::Input)?;
                let (clamp, is_unsigned) =
                    (ops::Clamp(self.op), matches!(element, Element::Unsigned(_)));
                let bound = |attr| Tensor::from_attr(attr)?.with_sign(is_unsigned);
                let bounds = [bound(clamp.min_val())?, bound(clamp.max_val())?];
                program.clamp(input, &bounds, self.ignores_nan())
            }
            _ => unreachable!("{:?} has no single tensor result", self.opcode),
        })
    }

    fn binary(&self, program: &mut Program, pair: [Register; 2]) -> Result<Register> {
        use Opcode::*;
        let element = self.element;
        Ok(match self.opcode {
            Add => program.add(pair, element),
            Sub => program.sub(pair, element),
            Mul => program.mul(pair, self.known(ops::Mul::OPERANDS.shift)?.first(), element)?,
            IntDiv => program.intdiv(pair, element),
            Pow => program.pow(pair, element),
            Maximum | Minimum => {
                program.extremum(pair, self.extremum(self.opcode == Maximum), element)
            }
            BitwiseAnd | LogicalAnd => program.bitwise(pair, element, |left, right| left & right),
            BitwiseOr | LogicalOr => program.bitwise(pair, element, |left, right| left | right),
            BitwiseXor | LogicalXor => program.bitwise(pair, element, |left, right| left ^ right),
            LogicalLeftShift => program.shift(pair, Shift::Left, element),
            LogicalRightShift => program.shift(pair, Shift::LogicalRight, element),
            ArithmeticRightShift => {
                let round = ops::ArithmeticRightShift(self.op).round();
                program.shift(pair, Shift::ArithmeticRight { round }, element)
            }
            Equal | Greater | GreaterEqual => {
                let (greater, equal) = (self.opcode != Equal, self.opcode != Greater);
                program.compare(pair, Comparison { greater, equal })
            }
            _ => unreachable!("{:?} has no two operands that are broadcast", self.opcode),
        })
    }

    /// Floats whose lanes would lose the bits of a NaN are moved as integers.
    fn select(&self, builder: &mut Builder) -> Result<Value> {
        let (keys, element) = (ops::Select::OPERANDS, self.element);
        let moved_as = match Lanes::of(element) {
            lanes if lanes == Lanes::Integer || lanes.element() == element => element,
            _ => Element::Unsigned(8 * element.width() as u32),
        };
        let (if_true, if_false) = (self.moved(keys.input2)?, self.moved(keys.input3)?);
        let [if_true, if_false] = [if_true, if_false].map(|value| value.reinterpreted(moved_as));
        let operands = [self.operand(keys.input1), &if_true, &if_false];
        let picked = builder.map(operands, |program, operands| Ok(program.select(operands)))?;
        Ok(picked.reinterpreted(element))
    }

    /// The flags alone say what is unsigned, whatever the types' signs.
    fn rescale(&self, builder: &mut Builder) -> Result<Value> {
        let (attrs, keys) = (ops::Rescale(self.op), ops::Rescale::OPERANDS);
        let (input_unsigned, output_unsigned) = (attrs.input_unsigned(), attrs.output_unsigned());
        let rescale = Rescale {
            scale32: attrs.scale32(),
            rounding: attrs.rounding_mode(),
            input_zero_point: self.known(keys.input_zp)?.with_sign(input_unsigned)?.first(),
            output_zero_point: self.known(keys.output_zp)?.with_sign(output_unsigned)?.first(),
        };
        let operands = [self.input(), self.operand(keys.multiplier), self.operand(keys.shift)];
        builder.map(operands, |program, [value, multiplier, shift]| {
            let value = program.convert(value, value.element.with_sign(input_unsigned));
            let saturated = self.element.with_sign(output_unsigned);
            let scaled = program.rescale([value, multiplier, shift], rescale, saturated);
            Ok(program.convert(scaled, self.element))
        })
    }
}
