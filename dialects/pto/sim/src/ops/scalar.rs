//! Arithmetic on scalars and builtin vectors.

use std::cmp::Ordering;

use tilir_ir::interpret::{Datum, ElementType, Evaluate, Flow, Result, Step, Trap, map_elements};
use tilir_ir::num::RoundingMode::{self, NearestEven};
use tilir_ir::num::{ApFloat, ApInt, FloatFormat, Number, Quotient};
use tilir_ir::{Op, match_op};
use tilir_pto::ops::*;
use tilir_pto::{FloatRoundingMode, IntSignedness, Saturation, ScalarCmpPredicate};

super::evaluations! {
    ; plain
    CONSTANT => Evaluate::constant(|op| Datum::from_attr(op, Constant(op).value())),
    ADDI => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.add(b)))),
    SUBI => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.sub(b)))),
    MULI => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.mul(b)))),
    AND => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.and(b)))),
    OR => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.or(b)))),
    XOR => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.xor(b)))),
    NEGI => Evaluate::new(|step| integers(step, |[a], _| Some(a.neg()))),
    ABSI => Evaluate::new(|step| integers(step, |[a], signed| Some(if signed && a.is_negative() { a.neg() } else { a.clone() }))),
    MAXI => Evaluate::new(|step| integers(step, |[a, b], signed| Some(if order(a, b, signed).is_lt() { b } else { a }.clone()))),
    MINI => Evaluate::new(|step| integers(step, |[a, b], signed| Some(if order(a, b, signed).is_gt() { b } else { a }.clone()))),
    SHL => Evaluate::new(|step| integers(step, |[a, b], _| Some(a.shl(shift_count(b)?)))),
    SHR => Evaluate::new(|step| integers(step, |[a, b], signed| Some(if signed { a.ashr(shift_count(b)?) } else { a.lshr(shift_count(b)?) }))),
    DIVI | REMI | FLOORDIV | CEILDIV => Evaluate::new(divide),
    ADDUI_EXTENDED => Evaluate::new(|step| two_results(step, |a, b, _| [a.add(b), ApInt::from_bool(a.add_overflow(b).unsigned)])),
    MUL_EXTENDED => Evaluate::new(|step| two_results(step, |a, b, signed| [a.mul(b), if signed { a.mul_high_signed(b) } else { a.mul_high_unsigned(b) }])),
    CMPI => Evaluate::new(|step| {
        let predicate = CmpI(step.op).predicate();
        integers(step, |[a, b], signed| Some(ApInt::from_bool(holds(predicate, Some(order(a, b, signed))))))
    }),
    EXTI | TRUNCI | INDEX_CAST => Evaluate::new(|step| {
        let width = result_type(step.op)?.bits();
        integers(step, |[a], signed| Some(if signed { a.resize_signed(width) } else { a.resize_unsigned(width) }))
    }),

    ADDF => Evaluate::new(|step| floats(step, |[a, b]| a.add(&b, NearestEven).value)),
    SUBF => Evaluate::new(|step| floats(step, |[a, b]| a.sub(&b, NearestEven).value)),
    MULF => Evaluate::new(|step| floats(step, |[a, b]| a.mul(&b, NearestEven).value)),
    DIVF => Evaluate::new(|step| floats(step, |[a, b]| a.div(&b, NearestEven).value)),
    REMF => Evaluate::new(|step| floats(step, |[a, b]| a.rem(&b).value)),
    MAXF => Evaluate::new(|step| floats(step, |[a, b]| a.maximum_number(&b))),
    MINF => Evaluate::new(|step| floats(step, |[a, b]| a.minimum_number(&b))),
    MAXIMUM => Evaluate::new(|step| floats(step, |[a, b]| a.maximum(&b))),
    MINIMUM => Evaluate::new(|step| floats(step, |[a, b]| a.minimum(&b))),
    NEGF => Evaluate::new(|step| floats(step, |[a]| a.neg())),
    ABSF => Evaluate::new(|step| floats(step, |[a]| a.abs())),
    CEIL => Evaluate::new(|step| in_f64(step, |[a]| a.ceil())),
    FLOOR => Evaluate::new(|step| in_f64(step, |[a]| a.floor())),
    RINT => Evaluate::new(|step| in_f64(step, |[a]| a.round_ties_even())),
    ROUND => Evaluate::new(|step| in_f64(step, |[a]| a.round())),
    EXP => Evaluate::new(|step| in_f64(step, |[a]| libm::exp(a))),
    LOG => Evaluate::new(|step| in_f64(step, |[a]| libm::log(a))),
    SQRT => Evaluate::new(|step| in_f64(step, |[a]| a.sqrt())),
    SIN => Evaluate::new(|step| in_f64(step, |[a]| libm::sin(a))),
    COS => Evaluate::new(|step| in_f64(step, |[a]| libm::cos(a))),
    POW => Evaluate::new(|step| in_f64(step, |[a, b]| libm::pow(a, b))),
    FMA => Evaluate::new(|step| match float_result(step.op)? {
        FloatFormat::F32 => in_f64(step, |[a, b, c]| libm::fmaf(a as f32, b as f32, c as f32).into()),
        _ => in_f64(step, |[a, b, c]| libm::fma(a, b, c)),
    }),
    CMPF => Evaluate::new(|step| {
        let predicate = CmpF(step.op).predicate();
        step.map_numbers(|[a, b]| Some(ApInt::from_bool(holds(predicate, a.as_float()?.compare(&b.as_float()?))).into()))
    }),
    FTOF | ITOF => Evaluate::new(to_float),
    FTOI => Evaluate::new(to_integer),
    SELECT => Evaluate::new(select),
}

fn is_signed(op: Op<'_>) -> bool {
    match_op!(op, {
        it @ SignedArithmetic | MulExtended | AbsI | CmpI | ExtI | IndexCast | FToI | IToF => it.signedness() == IntSignedness::Signed,
        _ => true,
    })
}

fn result_type(op: Op<'_>) -> Result<ElementType> {
    ElementType::of(op.only_result().ty())
        .ok_or_else(|| op.error("is not simulated on packed floats").into())
}

fn float_result(op: Op<'_>) -> Result<FloatFormat> {
    if let ElementType::Float(format) = result_type(op)? {
        Ok(format)
    } else {
        Err(Trap::unsupported(op))
    }
}

/// `compute` is also told whether the op reads its integers as signed.
fn integers<const N: usize>(
    step: &mut Step<'_>,
    mut compute: impl FnMut([&ApInt; N], bool) -> Option<ApInt>,
) -> Result<Flow> {
    let signed = is_signed(step.op);
    step.map_numbers(|numbers: [&Number; N]| {
        Some(compute(numbers.map(|it| it.as_int().expect("it is verified")), signed)?.into())
    })
}

fn floats<const N: usize>(
    step: &mut Step<'_>,
    compute: impl Fn([ApFloat; N]) -> ApFloat,
) -> Result<Flow> {
    step.map_numbers(|numbers: [&Number; N]| {
        Some(compute(numbers.map(|it| it.as_float().expect("it is verified"))).into())
    })
}

fn in_f64<const N: usize>(step: &mut Step<'_>, compute: impl Fn([f64; N]) -> f64) -> Result<Flow> {
    let format = float_result(step.op)?;
    floats(step, |values: [ApFloat; N]| {
        ApFloat::from_f64(format, compute(values.map(|it| it.to_f64())))
    })
}

fn two_results(
    step: &mut Step<'_>,
    compute: fn(&ApInt, &ApInt, bool) -> [ApInt; 2],
) -> Result<Flow> {
    let (op, operands) = (step.op, &step.values);
    let result = |(which, ty)| {
        map_elements(op, operands, ty, |index| {
            let numbers: Vec<_> =
                operands.iter().filter_map(|operand| operand.element(index)).collect();
            let [Number::Int(a), Number::Int(b)] = &numbers[..] else { return Ok(None) };
            Ok(compute(a, b, is_signed(op)).into_iter().nth(which).map(Number::from))
        })
    };
    let results: Vec<_> = op.results().types().enumerate().map(result).collect::<Result<_>>()?;
    step.finish(results)
}

fn order(a: &ApInt, b: &ApInt, signed: bool) -> Ordering {
    if signed { a.cmp_signed(b) } else { a.cmp_unsigned(b) }
}

/// A shift by the width or more gives poison.
fn shift_count(count: &ApInt) -> Option<u32> {
    count.to_u64().filter(|&bits| bits < count.width().into()).map(|bits| bits as u32)
}

fn divide(step: &mut Step<'_>) -> Result<Flow> {
    let (op, mut divides_by_zero) = (step.op, false);
    let flow = integers(step, |[a, b], signed| {
        divides_by_zero |= b.is_zero();
        let Quotient { quotient, remainder } =
            if signed { a.div_signed(b) } else { a.div_unsigned(b) }?;
        let (one, is_negative) =
            (ApInt::one(a.width()), signed && a.is_negative() != b.is_negative());
        Some(match () {
            () if op.is(&REMI) => remainder,
            () if op.is(&FLOORDIV) && is_negative && !remainder.is_zero() => quotient.sub(&one),
            () if op.is(&CEILDIV) && !is_negative && !remainder.is_zero() => quotient.add(&one),
            () => quotient,
        })
    });
    if divides_by_zero { Err(Trap::undefined(op, "divides by 0")) } else { flow }
}

/// `order` is `None` if an operand is a NaN.
fn holds(predicate: ScalarCmpPredicate, order: Option<Ordering>) -> bool {
    use ScalarCmpPredicate::*;
    let Some(order) = order else {
        return matches!(predicate, Ne | Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True);
    };
    match predicate {
        Eq | Oeq | Ueq => order.is_eq(),
        Ne | One | Une => order.is_ne(),
        Lt | Olt | Ult => order.is_lt(),
        Le | Ole | Ule => order.is_le(),
        Gt | Ogt | Ugt => order.is_gt(),
        Ge | Oge | Uge => order.is_ge(),
        Ord | True => true,
        Uno | False => false,
    }
}

/// How a conversion rounds, and whether it saturates.
fn conversion(op: Op<'_>, default: RoundingMode) -> Result<(RoundingMode, bool)> {
    let (mode, saturation) = match_op!(op, {
        it @ FToF | FToI | IToF => (it.roundingmode(), it.saturation()),
        _ => (None, Saturation::Disable),
    });
    ElementType::of(op.only_operand().ty())
        .ok_or_else(|| op.error("is not simulated on packed floats"))?;
    let mode = match mode {
        None => default,
        Some(FloatRoundingMode::ToNearestEven) => NearestEven,
        Some(FloatRoundingMode::ToNearestAway) => RoundingMode::NearestAway,
        Some(FloatRoundingMode::Downward) => RoundingMode::Downward,
        Some(FloatRoundingMode::Upward) => RoundingMode::Upward,
        Some(FloatRoundingMode::TowardZero) => RoundingMode::TowardZero,
        Some(other) => {
            return Err(op
                .error(format_args!("is not simulated with the rounding mode {other}"))
                .into());
        }
    };
    Ok((mode, saturation == Saturation::Enable))
}

fn to_float(step: &mut Step<'_>) -> Result<Flow> {
    let (format, (mode, saturates), signed) =
        (float_result(step.op)?, conversion(step.op, NearestEven)?, is_signed(step.op));
    if saturates {
        return Err(step.op.error("is not simulated with saturation").into());
    }
    step.map_numbers(|[number]| {
        let rounded = match number {
            Number::Int(int) => ApFloat::from_int(format, int, signed, mode),
            Number::Float(float) => float.convert(format, mode),
        };
        rounded.representable().map(Number::from)
    })
}

/// Without saturation, a value that is out of range gives poison.
fn to_integer(step: &mut Step<'_>) -> Result<Flow> {
    let (width, signed) = (result_type(step.op)?.bits(), is_signed(step.op));
    let (mode, saturates) = conversion(step.op, RoundingMode::TowardZero)?;
    step.map_numbers(|[number]| {
        let float = number.as_float()?;
        let nearest = || match (float.is_negative(), signed) {
            _ if float.is_nan() => ApInt::zero(width),
            (true, true) => ApInt::signed_min(width),
            (true, false) => ApInt::zero(width),
            (false, true) => ApInt::signed_max(width),
            (false, false) => ApInt::all_ones(width),
        };
        float.to_int(width, signed, mode).or_else(|| saturates.then(nearest)).map(Number::from)
    })
}

fn select(step: &mut Step<'_>) -> Result<Flow> {
    let keys = Select::OPERANDS;
    let result = map_elements(step.op, &step.values, Select(step.op).result().ty(), |index| {
        let Some(Number::Int(condition)) = step[keys.condition].element(index) else {
            return Ok(None);
        };
        Ok(step[if condition.is_one() { keys.true_value } else { keys.false_value }].element(index))
    })?;
    step.finish([result])
}
