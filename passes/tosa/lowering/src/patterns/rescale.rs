//! `tosa.rescale`, and the multiplication and rounding shift at its heart.

use tilir_arith::{self as arith, CmpIPredicate};
use tilir_ir::prelude::*;
use tilir_math as math;
use tilir_tosa::{Role, RoundingMode, ops};

use crate::element::Element;
use crate::emit::{Data, Lowering};

/// What double rounding adds to a product that is not negative, and takes from the others.
const NUDGE: i64 = 1 << 30;

/// The flags alone say what is unsigned, whatever the signs of the types.
pub(super) fn rescale(l: &mut Lowering<'_, '_>) -> Result {
    let (op, keys) = (ops::Rescale(l.op()), ops::Rescale::OPERANDS);
    let (is_input_unsigned, is_output_unsigned) = (op.input_unsigned(), op.output_unsigned());
    let rounding = match op.rounding_mode() {
        RoundingMode::Double if !op.scale32() => RoundingMode::Single,
        rounding => rounding,
    };
    let (input, element) =
        (l.input().with_sign(is_input_unsigned), l.element().with_sign(is_output_unsigned));
    let are_integers = (0..l.op().num_operands()).all(|at| l.operand(at).element.is_integer());
    l.require(are_integers && element.is_integer())?;

    let wide = if input.element.range().1 > i32::MAX.into() { Element::I64 } else { Element::I32 };
    let before = l.scalar(Role::InputZeroPoint).with_sign(is_input_unsigned);
    let after = l.scalar(Role::OutputZeroPoint).with_sign(is_output_unsigned);
    let (before, after) = (l.convert(before, wide), l.convert(after, Element::I32));
    let mut inputs = [input, l.operand(keys.multiplier), l.operand(keys.shift)];
    if l.dims(input.value).is_empty() {
        inputs[1..].iter_mut().for_each(|list| *list = list.with(l.reshape(list.value, &[])));
    }
    let extents = l.extents(input.value);
    let result = l.map_over(&inputs, &extents, element, |l, x| {
        let value = l.convert(x[0], wide);
        let value = Data { value: l.offset(&arith::SUBI, value, before), element: wide };
        let scaled = if rounding == RoundingMode::Inexact {
            scale_inexactly(l, [value, x[1], x[2]])
        } else if wide == Element::I32 {
            // Back ends have their own ways to lower this op.
            let (multiplier, shift) = (l.resize(x[1], 32), l.resize(x[2], 8));
            let state = ops::APPLY_SCALE::build(l.ctx, value.value, multiplier, shift, rounding);
            l.value(state.results(&[TypeId::I32]))
        } else {
            scale_in_64_bits(l, [value, x[1], x[2]], rounding == RoundingMode::Double)
        };
        let value = l.offset(&arith::ADDI, scaled, after);
        l.saturate(Data { value, element: Element::I32 }, element)
    });
    l.finish(&[result.value])
}

pub(super) fn apply_scale(l: &mut Lowering<'_, '_>) -> Result {
    let (op, result) = (l.op(), l.op().only_result().ty());
    let is_alike = |ty: Type<'_>| {
        ty.is_tensor() == result.is_tensor()
            && ty.is_vector() == result.is_vector()
            && (!ty.is_shaped() || ty.has_compatible_shape(result))
    };
    ensure!(
        op,
        op.operands().types().all(is_alike),
        "needs the shape of its result in each operand"
    );
    let (operands, element) = ([0, 1, 2].map(|position| l.operand(position)), l.element());
    let rounds_twice = ops::ApplyScale(l.op()).rounding_mode() == RoundingMode::Double;
    let is_narrow =
        l.shared.options.use_32_bit && operands.iter().all(|it| it.element.bits() <= 32);
    let scale = |l: &mut Lowering<'_, '_>, x: &[Data]| {
        let scale = if is_narrow { scale_in_32_bits } else { scale_in_64_bits };
        let value = scale(l, [x[0], x[1], x[2]], rounds_twice);
        l.resize(Data { value, element: Element::I32 }, element.bits())
    };
    let result = match l.op().only_result().ty().is_tensor() {
        true => l.map(&operands, element, scale).value,
        false => scale(l, &operands),
    };
    l.finish(&[result])
}

/// The specification's `apply_scale_32` of a value, a multiplier and a shift.
fn scale_in_64_bits(l: &mut Lowering<'_, '_>, operands: [Data; 3], rounds_twice: bool) -> ValueId {
    let [value, multiplier, shift] = operands.map(|operand| l.resize(operand, 64));
    let (ty, known) = (l.type_of(value), l.known(shift).filter(|shift| (1..64).contains(shift)));
    let half = match known {
        Some(shift) => l.int(ty, 1 << (shift - 1)),
        None => {
            let (one, less) = (l.int(ty, 1), l.binary_with(&arith::SUBI, shift, 1));
            l.binary(&arith::SHLI, one, less)
        }
    };
    let product = l.mul(value, multiplier);
    let mut sum = l.add(product, half);
    if rounds_twice && known.is_none_or(|shift| shift > 31) {
        let nudge = nudge(l, value, shift);
        sum = l.add(sum, nudge);
    }
    let value = l.binary(&arith::SHRSI, sum, shift);
    l.resize(Data { value, element: Element::I64 }, 32)
}

/// What double rounding adds, which is nothing for a shift below 32.
fn nudge(l: &mut Lowering<'_, '_>, value: ValueId, shift: ValueId) -> ValueId {
    let [down, up, none] = [-NUDGE, NUDGE, 0].map(|number| l.int(l.type_of(value), number));
    let is_negative = l.cmpi_with(CmpIPredicate::Slt, value, 0);
    let nudge = l.select(is_negative, down, up);
    if l.known(shift).is_some_and(|shift| shift > 31) {
        return nudge;
    }
    let applies = l.cmpi_with(CmpIPredicate::Sgt, shift, 31);
    l.select(applies, nudge, none)
}

/// As [`scale_in_64_bits`], on the low and the high half of the product.
fn scale_in_32_bits(l: &mut Lowering<'_, '_>, operands: [Data; 3], rounds_twice: bool) -> ValueId {
    let [value, multiplier, shift] = operands.map(|operand| l.resize(operand, 32));
    let ty = l.type_of(value);
    let add = |l: &mut Lowering<'_, '_>, left: [ValueId; 2], right: [ValueId; 2]| {
        let (low, high) = (l.add(left[0], right[0]), l.add(left[1], right[1]));
        let has_wrapped = l.cmpi(CmpIPredicate::Ult, low, left[0]);
        let carry = l.cast(&arith::EXTUI, has_wrapped, ty);
        [low, l.add(high, carry)]
    };
    // Counts are taken modulo 32, so that the half which is not chosen is no poison.
    let shifted = |l: &mut Lowering<'_, '_>, def: &'static OpDef, value, by| {
        let by = l.binary_with(&arith::ANDI, by, 31);
        l.binary(def, value, by)
    };
    let product = l.create(arith::MULSI_EXTENDED::build(value, multiplier));
    let product = l.results(product);
    let (zero, one) = (l.int(ty, 0), l.int(ty, 1));
    let place = l.sub(shift, one);
    let (bit, is_high) =
        (shifted(l, &arith::SHLI, one, place), l.cmpi_with(CmpIPredicate::Sgt, place, 31));
    let half = [l.select(is_high, zero, bit), l.select(is_high, bit, zero)];
    let mut sum = add(l, [product[0], product[1]], half);
    if rounds_twice {
        let nudge = nudge(l, value, shift);
        let sign = l.binary_with(&arith::SHRSI, nudge, 31);
        sum = add(l, sum, [nudge, sign]);
    }
    let rest = l.sub(zero, shift);
    let (low, high) =
        (shifted(l, &arith::SHRUI, sum[0], shift), shifted(l, &arith::SHLI, sum[1], rest));
    let (both, only_high) =
        (l.binary(&arith::ORI, low, high), shifted(l, &arith::SHRSI, sum[1], shift));
    let is_long = l.cmpi_with(CmpIPredicate::Sgt, shift, 31);
    l.select(is_long, only_high, both)
}

/// `INEXACT_ROUND`, whose error bound is that of `f32` arithmetic.
fn scale_inexactly(l: &mut Lowering<'_, '_>, [value, multiplier, shift]: [Data; 3]) -> ValueId {
    let (one, shift) = (l.int(TypeId::I64, 1), l.resize(shift, 64));
    let power = Data { value: l.binary(&arith::SHLI, one, shift), element: Element::I64 };
    let [value, multiplier, power] =
        [value, multiplier, power].map(|it| l.convert(it, Element::F32));
    let product = l.mul(value, multiplier);
    let quotient = l.binary(&arith::DIVF, product, power);
    let rounded = l.unary(&math::ROUNDEVEN, quotient);
    l.cast(&arith::FPTOSI, rounded, TypeId::I32)
}

/// Divides an `i32` by a positive one, through the specification's `reciprocal_scale`.
pub(super) fn divide(l: &mut Lowering<'_, '_>, sum: ValueId, count: ValueId) -> ValueId {
    let (less, width) = (l.binary_with(&arith::SUBI, count, 1), l.int(TypeId::I32, 32));
    let zeros = l.unary(&math::CTLZ, less);
    let bits = l.sub(width, zeros);
    let [count, bits] =
        [count, bits].map(|value| l.resize(Data { value, element: Element::I32 }, 64));
    let unit = l.int(TypeId::I64, (1 << 30) + 1);
    let numerator = l.binary(&arith::SHLI, unit, bits);
    let multiplier = l.binary(&arith::DIVUI, numerator, count);
    let shift = l.binary_with(&arith::ADDI, bits, 30);
    let [multiplier, shift] = [(multiplier, 32), (shift, 8)]
        .map(|(value, bits)| l.resize(Data { value, element: Element::I64 }, bits));
    let state = ops::APPLY_SCALE::build(l.ctx, sum, multiplier, shift, RoundingMode::Single);
    l.value(state.results(&[TypeId::I32]))
}
