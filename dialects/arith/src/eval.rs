//! What the ops do in the interpreter: the folders' arithmetic, on each element.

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
            let operands = &step.values[..];
            let result = |result: usize| {
                map_elements(op, operands, types[result], |index| {
                    element(op, &self, result, operands, index)
                })
            };
            let (first, second) = (result(0)?, (types.len() > 1).then(|| result(1)).transpose()?);
            step.values.clear();
            step.values.push(first);
            step.values.extend(second);
            Ok(Flow::Finish)
        })
    }
}

/// The element at `index` of the result at index `result`; `None` is poison.
#[inline]
fn element(
    op: Op<'_>,
    evaluator: &Evaluator<'_>,
    result: usize,
    operands: &[Datum],
    index: usize,
) -> Result<Option<Number>> {
    let outcome = match operands {
        [input] => input.element(index).map(|input| evaluator.apply(result, &[input])),
        [lhs, rhs] => {
            let (lhs, rhs) = (lhs.element(index), rhs.element(index));
            if evaluator.is_division()
                && rhs.as_ref().and_then(Number::as_int).is_none_or(|it| it.is_zero())
            {
                return Err(Trap::undefined(
                    op,
                    format_args!("divides by {}", Datum::from_element(rhs)),
                ));
            }
            lhs.zip(rhs).map(|(lhs, rhs)| evaluator.apply(result, &[lhs, rhs]))
        }
        _ => return Err(Trap::unsupported(op)),
    };
    match outcome {
        Some(Outcome::Value(number) | Outcome::Lossy(number)) => Ok(Some(number)),
        Some(Outcome::Violates(_) | Outcome::Poison) | None => Ok(None),
        Some(Outcome::Undefined) => Err(Trap::undefined(op, "divides the smallest integer by -1")),
    }
}
