//! `arith-expand`.

use tilir_arith::CmpIPredicate::{Eq, Ne, Sgt, Slt, Ugt, Ult};
use tilir_arith::*;
use tilir_ir::conversion::{Conversion, Target, TypeConverter};
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};

use crate::ints::Arithmetic;

pass! {
    /// Expands rounding divisions, minima, maxima and scaled casts into simpler arith ops.
    ///
    /// Ops on tensors of a dynamic shape stay, and so does a scaled cast with one scale for many elements.
    pub struct ArithExpand: "arith-expand" {
        /// Also writes the casts between `bf16` and `f32` with integer ops.
        include_bf16: bool = false,
        /// Also writes the extensions of `f8E8M0FNU`, and the truncations to it, with integer ops.
        include_f8e8m0: bool = false,
        /// Also writes the extensions of `f4E2M1FN`, and the truncations to it, with comparisons and integer ops.
        include_f4e2m1: bool = false,
    }
}

/// Gives the result of an op, given its kind, its operands and the type of its result's elements.
type Expand = fn(&mut Builder<'_>, &'static OpDef, &[ValueId], TypeId) -> ValueId;

impl Pass for ArithExpand {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let target = Target::default().illegal_if(|op| self.expansion(op).is_some());
        let mut conversion = Conversion::new(TypeConverter::new(|_| None), target);
        conversion.pattern_for_any_op(|rw, id| {
            let (op, operands) = (rw.op(id), rw.converted_operands());
            let (expand, def) = (self.expansion(op).expect("the op is illegal"), op.def());
            let element = op.only_result().ty().element().id();
            let result = expand(&mut rw.builder(), def, &operands, element);
            rw.replace(id, &[result])
        });
        conversion.apply(cx.ir, cx.root)?;
        Ok(())
    }
}

impl ArithExpand {
    fn expansion(&self, op: Op<'_>) -> Option<Expand> {
        let is = |defs: &[&OpDef]| defs.contains(&op.def());
        let ty = op.results().next().filter(|_| op.dialect_name() == DIALECT.name)?.ty();
        if ty.is_shaped() && ty.static_shape().is_none() {
            return None;
        }
        Some(match () {
            () if is(&[&CEILDIVUI]) => ceiling_unsigned,
            () if is(&[&CEILDIVSI, &FLOORDIVSI]) => rounded_signed,
            () if is(&[&MAXSI, &MAXUI, &MINSI, &MINUI]) => extreme_integer,
            () if is(&[&MAXIMUMF, &MINIMUMF, &MAXNUMF, &MINNUMF, &MAXIMUMNUMF, &MINIMUMNUMF]) => {
                extreme_float
            }
            () if is(&[&SCALING_EXTF, &SCALING_TRUNCF]) && can_unscale(op) => scaled,
            () if is(&[&EXTF, &TRUNCF]) && rounds_to_even(op) => {
                return self.cast_expansion(
                    op.only_operand().ty().element().as_float()?,
                    ty.element().as_float()?,
                );
            }
            () => return None,
        })
    }

    fn cast_expansion(&self, from: FloatFormat, to: FloatFormat) -> Option<Expand> {
        use FloatFormat as F;
        let is_common = |format| matches!(format, F::F16 | F::BF16 | F::F32 | F::F64);
        Some(match (from, to) {
            (F::BF16, F::F32) if self.include_bf16 => extend_bf16,
            (F::F32, F::BF16) if self.include_bf16 => truncate_to_bf16,
            (F::F8E8M0FNU, _) if self.include_f8e8m0 && is_common(to) => extend_e8m0,
            (F::F16 | F::BF16 | F::F32, F::F8E8M0FNU) if self.include_f8e8m0 => truncate_to_e8m0,
            (F::F4E2M1FN, _) if self.include_f4e2m1 && is_common(to) => extend_e2m1,
            (_, F::F4E2M1FN) if self.include_f4e2m1 && is_common(from) => truncate_to_e2m1,
            _ => return None,
        })
    }
}

fn rounds_to_even(op: Op<'_>) -> bool {
    let mode = op.attr("roundingmode").and_then(<Rounding as tilir_ir::AttrClass>::decode);
    mode.is_none_or(|mode| mode == Rounding::ToNearestEven)
}

fn ceiling_unsigned(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    _: TypeId,
) -> ValueId {
    let (x, divisor) = (operands[0], operands[1]);
    let zero = b.like(x, 0);
    let is_zero = b.compare(Eq, x, zero);
    let one = b.like(x, 1);
    let lowered = b.binary(&SUBI, x, one);
    let quotient = b.binary(&DIVUI, lowered, divisor);
    let raised = b.binary(&ADDI, quotient, one);
    b.select(is_zero, zero, raised)
}

/// A quotient toward zero is one off if it is inexact and was rounded the wrong way.
fn rounded_signed(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    operands: &[ValueId],
    _: TypeId,
) -> ValueId {
    let (x, divisor) = (operands[0], operands[1]);
    let (signs, correction) = if *def == CEILDIVSI { (Eq, 1) } else { (Ne, -1) };
    let [zero, correction] = [0, correction].map(|number| b.like(x, number));
    let quotient = b.binary(&DIVSI, x, divisor);
    let product = b.binary(&MULI, quotient, divisor);
    let is_inexact = b.compare(Ne, x, product);
    let [first, second] = [x, divisor].map(|value| b.compare(Slt, value, zero));
    let is_wrong_way = b.compare(signs, first, second);
    let is_off = b.binary(&ANDI, is_inexact, is_wrong_way);
    let corrected = b.binary(&ADDI, quotient, correction);
    b.select(is_off, corrected, quotient)
}

fn extreme_integer(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    operands: &[ValueId],
    _: TypeId,
) -> ValueId {
    let orders = [(&MAXSI, Sgt), (&MAXUI, Ugt), (&MINSI, Slt)];
    let order = orders.into_iter().find(|(other, _)| *other == def).map_or(Ult, |(_, order)| order);
    let wins = b.compare(order, operands[0], operands[1]);
    b.select(wins, operands[0], operands[1])
}

fn compare_floats(
    b: &mut Builder<'_>,
    predicate: CmpFPredicate,
    lhs: ValueId,
    rhs: ValueId,
) -> ValueId {
    b.create_value(CMPF::build(b.ctx(), lhs, rhs, predicate))
}

fn bits_of(b: &mut Builder<'_>, float: ValueId) -> ValueId {
    let width = b.ir.value(float).ty().element().width().unwrap_or_default();
    b.cast(&BITCAST, float, b.ctx().int_type(width))
}

fn extreme_float(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let (x, y, is_maximum) =
        (operands[0], operands[1], [&MAXIMUMF, &MAXNUMF, &MAXIMUMNUMF].contains(&def));
    let wins =
        compare_floats(b, if is_maximum { CmpFPredicate::Ugt } else { CmpFPredicate::Ult }, x, y);
    let best = b.select(wins, x, y);
    // That took `x` if either is a NaN.
    let suspect = if [&MAXIMUMF, &MINIMUMF].contains(&def) { y } else { x };
    let is_nan = compare_floats(b, CmpFPredicate::Uno, suspect, suspect);
    let best = b.select(is_nan, y, best);
    // Equal floats have the same bits, except that zeros may differ in their signs.
    let are_equal = compare_floats(b, CmpFPredicate::Oeq, x, y);
    let [x, y] = [x, y].map(|value| bits_of(b, value));
    let merged = b.binary(if is_maximum { &ANDI } else { &ORI }, x, y);
    let merged = b.cast(&BITCAST, merged, element);
    b.select(are_equal, merged, best)
}

/// Whether there is a scale for each element, and plain casts can bring it to the wider of the op's formats.
fn can_unscale(op: Op<'_>) -> bool {
    let [input, scale, result] = [op.operand(0), op.operand(1), op.only_result()].map(Value::ty);
    let is_wide = |ty: Type<'_>| ty.element().width().is_some_and(|width| width > 8);
    scale == input.with_element(scale.element().id())
        && (is_wide(scale) || scale.element().as_float() == Some(FloatFormat::F8E8M0FNU))
        && (is_wide(input) || is_wide(result))
        && rounds_to_even(op)
}

fn element_of(b: &Builder<'_>, value: ValueId) -> TypeId {
    b.ir.value(value).ty().element().id()
}

fn scaled(
    b: &mut Builder<'_>,
    def: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let (input, exponent) = (operands[0], b.ctx().float_type(FloatFormat::F8E8M0FNU));
    let scale = if element_of(b, operands[1]) == exponent {
        operands[1]
    } else {
        b.cast(&TRUNCF, operands[1], exponent)
    };
    if *def == SCALING_EXTF {
        let [scale, input] = [scale, input].map(|value| b.cast(&EXTF, value, element));
        return b.binary(&MULF, input, scale);
    }
    let scale = b.cast(&EXTF, scale, element_of(b, input));
    let quotient = b.binary(&DIVF, input, scale);
    b.cast(&TRUNCF, quotient, element)
}

/// An op whose second operand is a number.
fn with_number(b: &mut Builder<'_>, def: &'static OpDef, value: ValueId, number: i64) -> ValueId {
    let number = b.like(value, number);
    b.binary(def, value, number)
}

/// `number` where an integer compares so with `bound`, and else `otherwise`.
fn number_where(
    b: &mut Builder<'_>,
    (value, order, bound): (ValueId, CmpIPredicate, i64),
    number: i64,
    otherwise: ValueId,
) -> ValueId {
    let [bound, number] =
        [(value, bound), (otherwise, number)].map(|(like, number)| b.like(like, number));
    let holds = b.compare(order, value, bound);
    b.select(holds, number, otherwise)
}

/// A float in another of the common formats, one of which is `f32`.
fn resized(b: &mut Builder<'_>, value: ValueId, element: TypeId) -> ValueId {
    let [from, to] = [element_of(b, value), element].map(|ty| b.ctx().ty(ty).width());
    if from == to { value } else { b.cast(if from < to { &EXTF } else { &TRUNCF }, value, element) }
}

fn extend_bf16(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let bits = bits_of(b, operands[0]);
    let wide = b.cast(&EXTUI, bits, TypeId::I32);
    let shifted = with_number(b, &SHLI, wide, 16);
    b.cast(&BITCAST, shifted, element)
}

/// Adding just under half of the last place that is kept, and that place's own bit, rounds ties to even.
fn truncate_to_bf16(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let bits = bits_of(b, operands[0]);
    let kept = with_number(b, &SHRUI, bits, 16);
    let is_odd = with_number(b, &ANDI, kept, 1);
    let bias = with_number(b, &ADDI, is_odd, 0x7FFF);
    let biased = b.binary(&ADDI, bits, bias);
    let rounded = with_number(b, &SHRUI, biased, 16);
    let magnitude = with_number(b, &ANDI, bits, 0x7FFF_FFFF);
    let code = number_where(b, (magnitude, Ugt, 0x7F80_0000), 0x7FC0, rounded);
    let code = b.cast(&TRUNCI, code, TypeId::I16);
    b.cast(&BITCAST, code, element)
}

/// The code is the exponent of an `f32`, except that the lowest is a subnormal there, and the highest a NaN.
fn extend_e8m0(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let code = bits_of(b, operands[0]);
    let code = b.cast(&EXTUI, code, TypeId::I32);
    let bits = with_number(b, &SHLI, code, 23);
    let bits = number_where(b, (code, Eq, 0), 0x0040_0000, bits);
    let bits = number_where(b, (code, Eq, 0xFF), 0x7FC0_0000, bits);
    let single = b.cast(&BITCAST, bits, TypeId::F32);
    resized(b, single, element)
}

/// Rounds to the nearest power of two. What is negative, too large or not a number gets the code of NaN.
fn truncate_to_e8m0(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let single = resized(b, operands[0], TypeId::F32);
    let bits = bits_of(b, single);
    let biased = with_number(b, &ADDI, bits, 0x0040_0000);
    let code = with_number(b, &SHRUI, biased, 23);
    let code = number_where(b, (bits, Ult, 0x0060_0000), 0, code);
    let code = number_where(b, (bits, Ugt, 0x7F7F_FFFF), 0xFF, code);
    let code = number_where(b, (bits, Eq, 0x8000_0000), 0, code);
    let code = b.cast(&TRUNCI, code, TypeId::I8);
    b.cast(&BITCAST, code, element)
}

/// The bits, in some format, of the magnitude of each code of `f4E2M1FN` or of a point between two.
fn e2m1_magnitude(format: FloatFormat, codes: [u128; 2]) -> i64 {
    let [low, high] = codes.map(|code| ApFloat::from_bits(FloatFormat::F4E2M1FN, code).to_f64());
    ApFloat::from_f64(format, low.midpoint(high)).bits() as i64
}

/// There are only eight magnitudes to choose from.
fn extend_e2m1(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let code = bits_of(b, operands[0]);
    let code = b.cast(&EXTUI, code, TypeId::I32);
    let index = with_number(b, &ANDI, code, 7);
    let choose = |others, at| {
        number_where(b, (index, Eq, at as i64), e2m1_magnitude(FloatFormat::F32, [at; 2]), others)
    };
    let magnitude = (1..8).fold(index, choose);
    let sign = with_number(b, &ANDI, code, 8);
    let sign = with_number(b, &SHLI, sign, 28);
    let bits = b.binary(&ORI, sign, magnitude);
    let single = b.cast(&BITCAST, bits, TypeId::F32);
    resized(b, single, element)
}

/// Finds the highest code whose lower midpoint the magnitude passes. A tie goes to the even code.
fn truncate_to_e2m1(
    b: &mut Builder<'_>,
    _: &'static OpDef,
    operands: &[ValueId],
    element: TypeId,
) -> ValueId {
    let format = b.ir.value(operands[0]).ty().element().as_float().expect("the op is verified");
    let (bits, top) = (bits_of(b, operands[0]), i64::from(format.width()) - 1);
    let magnitude = with_number(b, &ANDI, bits, i64::MAX >> (63 - top));
    let mut code = b.like(bits, 0);
    for next in 1..8 {
        let order = if next % 2 == 0 { CmpIPredicate::Uge } else { Ugt };
        code = number_where(
            b,
            (magnitude, order, e2m1_magnitude(format, [next - 1, next])),
            next as i64,
            code,
        );
    }
    let sign = with_number(b, &SHRUI, bits, top);
    let sign = with_number(b, &SHLI, sign, 3);
    let code = b.binary(&ORI, sign, code);
    let code = b.cast(&TRUNCI, code, b.ctx().int_type(4));
    b.cast(&BITCAST, code, element)
}
