//! What the ops do in the interpreter.

use tilir_arith::{CmpIPredicate, Evaluator};
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step};
use tilir_ir::num::ApInt;
use tilir_ir::{DialectExtension, Op};

use crate::*;

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (BINARY_OPS, &Evaluate::prepared(|op| arithmetic(op).into_step(op))),
        (&[&CMP], &Evaluate::new(compare)),
        (&[&CASTS, &CASTU], &Evaluate::new(cast)),
        (&[&SIZEOF], &Evaluate::constant(|_| Ok(Datum::index(64)))),
        (&[&CONSTANT], &Evaluate::constant(|op| Ok(Datum::index(ConstantOp(op).value())))),
        (&[&BOOL_CONSTANT], &Evaluate::constant(|op| Ok(BoolConstantOp(op).value().into()))),
    ],
    ..DialectExtension::of("index")
};

/// What a binary op computes, on operands of any one width.
pub(crate) fn arithmetic(op: Op<'_>) -> Evaluator<'_> {
    let like =
        op.interface().and_then(|Like(def)| Evaluator::without_flags(def, op.only_result().ty()));
    like.expect("each binary op names one of arith")
}

/// What a cast makes of a value, if its result has `width` bits.
pub(crate) fn resize(op: Op<'_>, value: &ApInt, width: u32) -> ApInt {
    if op.is(&CASTS) { value.resize_signed(width) } else { value.resize_unsigned(width) }
}

fn compare(step: &mut Step<'_>) -> Result<Flow> {
    let predicate = CmpIPredicate::from(CmpOp(step.op).pred());
    step.map_numbers(|[lhs, rhs]| Some(predicate.holds(lhs.as_int()?, rhs.as_int()?).into()))
}

fn cast(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    step.map_numbers(|[input]| {
        Some(resize(op, input.as_int()?, op.only_result().ty().width()?).into())
    })
}
