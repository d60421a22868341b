//! Ops that compute each element from those at the same place. Each becomes one `linalg.generic`.

use smallvec::SmallVec;
use tilir_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use tilir_ir::prelude::*;
use tilir_math as math;
use tilir_tosa::{Opcode, Role, ops};

use crate::element::Element;
use crate::emit::{Data, Extremum, Lowering};

/// Replaces the op by `body` on its data operands, which are converted to `computed` first. What
/// `body` gives has the type `outcome`, and is converted to that of the result.
fn apply(
    l: &mut Lowering<'_, '_>,
    [computed, outcome]: [Element; 2],
    body: impl FnOnce(&mut Lowering<'_, '_>, &[ValueId]) -> ValueId,
) -> Result {
    let (mut inputs, element) = (l.operands(Role::Broadcast), l.element());
    inputs.extend(l.operands(Role::Input));
    let is_one_kind = inputs.iter().all(|it| it.element.is_integer() == computed.is_integer());
    let is_plain = !matches!(element, Element::Scaled(_));
    l.require(is_one_kind && is_plain && outcome.is_integer() == element.is_integer())?;
    let result = l.map(&inputs, element, |l, scalars| {
        let operands: SmallVec<[_; 2]> =
            scalars.iter().map(|&it| l.convert(it, computed)).collect();
        let value = body(l, &operands);
        l.convert(Data { value, element: outcome }, element)
    });
    l.finish(&[result.value])
}

/// Ops on integers and on floats.
pub(super) fn arithmetic(l: &mut Lowering<'_, '_>) -> Result {
    let (opcode, element) = (l.opcode(), l.element().computed());
    apply(l, [element; 2], |l, x| match (opcode, element) {
        (Opcode::Add, _) => l.add(x[0], x[1]),
        (Opcode::Sub, _) => l.sub(x[0], x[1]),
        (Opcode::Abs, Element::Unsigned(_)) => x[0],
        (Opcode::Abs, Element::Signed(_)) => l.unary(&math::ABSI, x[0]),
        (Opcode::Abs, _) => l.unary(&math::ABSF, x[0]),
        _ => l.pick(l.extremum(opcode == Opcode::Maximum), Data { value: x[0], element }, x[1]),
    })
}

/// Functions of real numbers. Narrow floats are computed in `f32` and rounded once.
pub(super) fn function(l: &mut Lowering<'_, '_>) -> Result {
    let (opcode, element) = (l.opcode(), l.element().precise());
    l.require(!element.is_integer())?;
    let reciprocal = |l: &mut Lowering<'_, '_>, x| {
        let one = l.number(element, 1);
        l.binary(&arith::DIVF, one, x)
    };
    apply(l, [element; 2], |l, x| match opcode {
        Opcode::Ceil => l.unary(&math::CEIL, x[0]),
        Opcode::Floor => l.unary(&math::FLOOR, x[0]),
        Opcode::Exp => l.unary(&math::EXP, x[0]),
        Opcode::Log => l.unary(&math::LOG, x[0]),
        Opcode::Sin => l.unary(&math::SIN, x[0]),
        Opcode::Cos => l.unary(&math::COS, x[0]),
        Opcode::Erf => l.unary(&math::ERF, x[0]),
        Opcode::Tanh => l.unary(&math::TANH, x[0]),
        Opcode::Rsqrt => l.unary(&math::RSQRT, x[0]),
        Opcode::Pow => l.binary(&math::POWF, x[0], x[1]),
        Opcode::Reciprocal => reciprocal(l, x[0]),
        Opcode::Sigmoid => {
            let negated = l.unary(&arith::NEGF, x[0]);
            let (power, one) = (l.unary(&math::EXP, negated), l.number(element, 1));
            let sum = l.add(power, one);
            reciprocal(l, sum)
        }
        _ => unreachable!("{opcode:?} has another pattern"),
    })
}

/// Ops on integers and booleans.
pub(super) fn integer(l: &mut Lowering<'_, '_>) -> Result {
    use Opcode::*;
    let (opcode, element) = (l.opcode(), l.element());
    l.require(element.is_integer())?;
    let rounds = l.op().cast::<ops::ArithmeticRightShift>().is_some_and(|op| op.round());
    apply(l, [element; 2], |l, x| match opcode {
        BitwiseAnd | LogicalAnd => l.binary(&arith::ANDI, x[0], x[1]),
        BitwiseOr | LogicalOr => l.binary(&arith::ORI, x[0], x[1]),
        BitwiseXor | LogicalXor => l.binary(&arith::XORI, x[0], x[1]),
        BitwiseNot | LogicalNot => l.binary_with(&arith::XORI, x[0], -1),
        LogicalLeftShift => l.binary(&arith::SHLI, x[0], x[1]),
        LogicalRightShift => l.binary(&arith::SHRUI, x[0], x[1]),
        ArithmeticRightShift if rounds => rounding_shift(l, x[0], x[1]),
        ArithmeticRightShift => l.binary(&arith::SHRSI, x[0], x[1]),
        IntDiv if element.is_unsigned() => l.binary(&arith::DIVUI, x[0], x[1]),
        IntDiv => l.binary(&arith::DIVSI, x[0], x[1]),
        Clz => l.unary(&math::CTLZ, x[0]),
        _ => unreachable!("{opcode:?} has another pattern"),
    })
}

/// Shifts right, and adds the last bit that was shifted out.
fn rounding_shift(l: &mut Lowering<'_, '_>, value: ValueId, by: ValueId) -> ValueId {
    // Doubling moves that bit to position `by`, and leaves a zero there if `by` is 0.
    let doubled = l.add(value, value);
    let moved = l.binary(&arith::SHRUI, doubled, by);
    let (shifted, bit) =
        (l.binary(&arith::SHRSI, value, by), l.binary_with(&arith::ANDI, moved, 1));
    l.add(shifted, bit)
}

pub(super) fn comparison(l: &mut Lowering<'_, '_>) -> Result {
    use {CmpFPredicate as F, CmpIPredicate as I};
    let [left, right] = [0, 1].map(|position| l.operand(position).element.computed());
    l.require(left == right)?;
    let (signed, unsigned, float) = match l.opcode() {
        Opcode::Equal => (I::Eq, I::Eq, F::Oeq),
        Opcode::Greater => (I::Sgt, I::Ugt, F::Ogt),
        _ => (I::Sge, I::Uge, F::Oge),
    };
    apply(l, [left, Element::BOOL], |l, x| match left {
        Element::Signed(_) => l.cmpi(signed, x[0], x[1]),
        Element::Unsigned(_) => l.cmpi(unsigned, x[0], x[1]),
        _ => l.cmpf(float, x[0], x[1]),
    })
}

pub(super) fn select(l: &mut Lowering<'_, '_>) -> Result {
    let (inputs, element) = (l.operands(Role::Broadcast), l.element());
    l.require(!matches!(element, Element::Scaled(_)))?;
    let result = l.map(&inputs, element, |l, x| l.select(x[0].value, x[1].value, x[2].value));
    l.finish(&[result.value])
}

pub(super) fn clamp(l: &mut Lowering<'_, '_>) -> Result {
    let (stored, element) = (l.element(), l.element().computed());
    let (ty, op) = (element.stored(l.ctx), ops::Clamp(l.op()));
    let bound = |attr: Attr<'_>| match element.is_integer() {
        true => attr
            .as_int()
            .filter(|it| it.width() == stored.bits())
            .map(|bits| l.ctx.apint_attr(ty, bits.clone())),
        false => attr.as_float().map(|number| l.ctx.float_attr(ty, number.to_f64())),
    };
    let (Some(least), Some(most)) = (bound(op.min_val()), bound(op.max_val())) else {
        return l.require(false);
    };
    apply(l, [element; 2], |l, x| {
        let (least, most) = (l.constant(least), l.constant(most));
        let value = l.pick(l.extremum(true), Data { value: x[0], element }, least);
        l.pick(Extremum { largest: false, ignores_nan: false }, Data { value, element }, most)
    })
}

pub(super) fn mul(l: &mut Lowering<'_, '_>) -> Result {
    let (element, shift) = (l.element().computed(), l.operand(ops::Mul::OPERANDS.shift));
    let is_unshifted = tilir_tosa::scalar_integer(ops::Mul(l.op()).shift()) == Some(0);
    // The specification allows a shift only for `i32`.
    if is_unshifted || l.operand(0).element != Element::I32 {
        return apply(l, [element; 2], |l, x| l.mul(x[0], x[1]));
    }
    l.require(element.is_integer())?;
    let shift = shift.with(l.only_element(shift.value));
    let shift = l.resize(shift, 64);
    apply(l, [Element::I64; 2], |l, x| {
        let product = l.mul(x[0], x[1]);
        rounding_shift(l, product, shift)
    })
}

pub(super) fn negate(l: &mut Lowering<'_, '_>) -> Result {
    let (input, element) = (l.input(), l.element());
    if !element.is_integer() {
        return apply(l, [element.computed(); 2], |l, x| l.unary(&arith::NEGF, x[0]));
    }
    let roles = [Role::InputZeroPoint, Role::OutputZeroPoint];
    let mut operands = roles.iter().map(|&role| l.operand(role)).chain([input]);
    l.require(operands.all(|it| it.element.is_integer()))?;
    let wide = Element::Signed(element.bits().max(32));
    let [before, after] = roles.map(|role| {
        let zero_point = l.scalar(role);
        l.convert(zero_point, wide)
    });
    let sum = l.offset(&arith::ADDI, before, after);
    apply(l, [wide, element], |l, x| {
        let value = l.sub(sum, x[0]);
        l.saturate(Data { value, element: wide }, element)
    })
}

pub(super) fn cast(l: &mut Lowering<'_, '_>) -> Result {
    let (mut input, element) = (l.input(), l.element());
    if ops::Cast(l.op()).input_unsigned() {
        input = input.with_sign(true);
    }
    let result = match element {
        Element::Scaled(_) if input.element != element => super::blocks::scaled(l, input, element),
        _ => l.convert_tensor(input, element),
    };
    l.finish(&[result.value])
}

pub(super) fn table(l: &mut Lowering<'_, '_>) -> Result {
    let (input, table) = (l.input().with_sign(false), l.operand(ops::Table::OPERANDS.table));
    let (bits, element) = (input.element.bits(), l.element());
    let are_integers = [input.element, table.element, element].iter().all(|it| it.is_integer());
    l.require(are_integers && matches!(bits, 8 | 16))?;
    let entry = |l: &mut Lowering<'_, '_>, at, element| {
        let at = l.index_cast(at, TypeId::INDEX);
        let found = table.with(l.extract(table.value, &[at]));
        l.convert(found, element)
    };
    let result = l.map(&[input], element, |l, x| {
        let value = l.convert(x[0], Element::I32);
        let position = l.binary_with(&arith::ADDI, value, 1 << (bits - 1));
        if bits == 8 {
            return entry(l, position, element);
        }
        // The high nine bits choose two entries, and the low seven interpolate.
        let at = l.binary_with(&arith::SHRUI, position, 7);
        let after = l.binary_with(&arith::ADDI, at, 1);
        let fraction = l.binary_with(&arith::ANDI, position, 0x7F);
        let (base, next) = (entry(l, at, Element::I32), entry(l, after, Element::I32));
        let (start, slope) = (l.binary_with(&arith::SHLI, base, 7), l.sub(next, base));
        let rise = l.mul(slope, fraction);
        let value = l.add(start, rise);
        l.convert(Data { value, element: Element::I32 }, element)
    });
    l.finish(&[result.value])
}
