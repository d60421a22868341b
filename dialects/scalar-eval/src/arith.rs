//! Runs arith ops, element by element.

use smallvec::SmallVec;
use tilir_arith::{CONSTANT, ConstantOp, Evaluator, Number, Outcome, SELECT};
use tilir_ir::Op;

use crate::datum::{Array, Datum, scalar};
use crate::machine::unsupported;
use crate::stop::{Result, Stop};

pub(crate) fn run(op: Op<'_>, mut operands: Vec<Datum>) -> Result<Vec<Datum>> {
    if op.is(&CONSTANT) {
        return Ok(vec![Datum::from_attr(op, ConstantOp(op).value())?]);
    }
    if op.is(&SELECT) {
        let choice = |condition: &Number| {
            if condition.as_int().is_some_and(|bit| bit.is_one()) { 1 } else { 2 }
        };
        let chosen = |index| operands[choice(operands[0].element(index)?)].element(index).cloned();
        return Ok(vec![match &operands[0] {
            Datum::Array(_) => elementwise(op, &operands, |index| Ok(chosen(index)))?,
            Datum::Number(condition) => operands.swap_remove(choice(condition)),
            _ => Datum::Poison,
        }]);
    }
    let evaluator = Evaluator::of(op)
        .filter(|_| !op.result(0).ty().is_memref())
        .ok_or_else(|| unsupported(op))?;
    let result = |result| {
        elementwise(op, &operands, |index| element(op, &evaluator, result, &operands, index))
    };
    (0..op.num_results()).map(result).collect()
}

/// A result in the shape of the operands.
fn elementwise(
    op: Op<'_>,
    operands: &[Datum],
    element: impl Fn(usize) -> Result<Option<Number>>,
) -> Result<Datum> {
    let mut arrays = operands
        .iter()
        .filter_map(|operand| if let Datum::Array(array) = operand { Some(array) } else { None });
    let Some(first) = arrays.next() else { return Ok(scalar(element(0)?)) };
    if let Some(other) = arrays.find(|other| other.shape != first.shape) {
        return Err(Stop::undefined(
            op,
            format_args!("has operands of the shapes {:?} and {:?}", first.shape, other.shape),
        ));
    }
    Ok(Array {
        shape: first.shape.clone(),
        elements: (0..first.elements.len()).map(element).collect::<Result<_>>()?,
    }
    .into())
}

fn element(
    op: Op<'_>,
    evaluator: &Evaluator<'_>,
    result: usize,
    operands: &[Datum],
    index: usize,
) -> Result<Option<Number>> {
    if evaluator.is_division()
        && operands[1].element(index).and_then(Number::as_int).is_none_or(|it| it.is_zero())
    {
        return Err(Stop::undefined(
            op,
            format_args!("divides by {}", scalar(operands[1].element(index).cloned())),
        ));
    }
    let numbers: Option<SmallVec<[Number; 2]>> =
        operands.iter().map(|operand| operand.element(index).cloned()).collect();
    match numbers.map_or(Outcome::Poison, |numbers| evaluator.apply(result, &numbers)) {
        Outcome::Value(number) | Outcome::Lossy(number) => Ok(Some(number)),
        Outcome::Violates(_) | Outcome::Poison => Ok(None),
        Outcome::Undefined => Err(Stop::undefined(op, "divides the smallest integer by -1")),
    }
}
