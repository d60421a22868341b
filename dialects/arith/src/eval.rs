//! What the ops do in the interpreter: the folders' arithmetic, on each element.

use std::borrow::Cow;

use tilir_ir::interpret::{self, Datum, Evaluate, Flow, Result, Step, Trap, map_elements};
use tilir_ir::{DialectExtension, Op};

use crate::ops::{CAST_OPS, CONSTANT_OPS, FLOAT_OPS, INTEGER_OPS, SELECT_OPS};
use crate::{ConstantOp, Evaluator, Number, Outcome, SelectOp};

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (CONSTANT_OPS, &Evaluate::constant(|op| Datum::from_attr(op, ConstantOp(op).value()))),
        (SELECT_OPS, &Evaluate::new(select)),
        (INTEGER_OPS, &Evaluate::prepared(arithmetic)),
        (FLOAT_OPS, &Evaluate::prepared(arithmetic)),
        (CAST_OPS, &Evaluate::prepared(arithmetic)),
    ],
    ..DialectExtension::of("arith")
};

fn select(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, SelectOp::OPERANDS);
    let choose = |condition: &Number| match condition.as_int().is_some_and(|bit| bit.is_one()) {
        true => keys.true_value,
        false => keys.false_value,
    };
    let result = match &step[keys.condition] {
        Datum::Number(condition) => step.take(choose(condition)),
        Datum::Array(mask) => {
            map_elements(op, &step.values, SelectOp(op).result().ty(), |index| {
                Ok(mask.get(index).and_then(|condition| step[choose(&condition)].element(index)))
            })?
        }
        _ => Datum::Poison,
    };
    step.finish([result])
}

fn arithmetic(op: Op<'_>) -> interpret::Evaluator<'_> {
    match Evaluator::of(op).filter(|_| !op.results().types().any(|ty| ty.is_memref())) {
        Some(evaluator) => evaluator.into_step(op),
        None => Box::new(move |_| Err(Trap::unsupported(op))),
    }
}

impl<'a> Evaluator<'a> {
    /// What the interpreter does for an op that computes each element like this.
    pub fn into_step(self, op: Op<'a>) -> interpret::Evaluator<'a> {
        let types: Vec<_> = op.results().types().collect();
        Box::new(move |step| {
            // The second result needs the operands too, so it waits behind them.
            let count = step.values.len();
            for (result, &ty) in types.iter().enumerate().rev() {
                let operands = &step.values[..count];
                let value = map_elements(
                    op,
                    operands,
                    ty,
                    #[inline(always)]
                    |index| element(op, &self, result, operands, index),
                )?;
                if result == 0 { step.values[0] = value } else { step.values.push(value) }
            }
            if step.values.len() > count {
                step.values.swap(1, count);
            }
            step.values.truncate(types.len());
            Ok(Flow::Finish)
        })
    }
}

/// The element at `index` of the result at index `result`; `None` is poison.
#[inline(always)]
fn element(
    op: Op<'_>,
    evaluator: &Evaluator<'_>,
    result: usize,
    operands: &[Datum],
    index: usize,
) -> Result<Option<Number>> {
    let outcome = match operands {
        [input] => {
            let Some(input) = borrow_element(input, index) else { return Ok(None) };
            evaluator.apply_to(result, &input, None)
        }
        [lhs, rhs] => {
            let (lhs, rhs) = (borrow_element(lhs, index), borrow_element(rhs, index));
            if evaluator.is_division()
                && rhs.as_deref().and_then(Number::as_int).is_none_or(|it| it.is_zero())
            {
                let divisor = Datum::from_element(rhs.map(Cow::into_owned));
                return Err(Trap::undefined(op, format_args!("divides by {divisor}")));
            }
            let (Some(lhs), Some(rhs)) = (&lhs, &rhs) else { return Ok(None) };
            evaluator.apply_to(result, lhs, Some(rhs))
        }
        _ => return Err(Trap::unsupported(op)),
    };
    match outcome {
        Outcome::Value(number) | Outcome::Lossy(number) => Ok(Some(number)),
        Outcome::Violates(_) | Outcome::Poison => Ok(None),
        Outcome::Undefined => Err(Trap::undefined(op, "divides the smallest integer by -1")),
    }
}

/// As [`Datum::element`], with no copy of a scalar.
#[inline(always)]
fn borrow_element(operand: &Datum, index: usize) -> Option<Cow<'_, Number>> {
    match operand {
        Datum::Number(number) => Some(Cow::Borrowed(number)),
        _ => operand.as_array()?.get(index).map(Cow::Owned),
    }
}
