//! What the ops compute.

use tilir_ir::DialectExtension;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step};
use tilir_ir::num::ApInt;

use crate::lowering::{REPEAT, Repeat};
use crate::{ROTATE, Rotate};

/// Lets the interpreter run the toy dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[(&[&ROTATE], &Evaluate::new(rotate)), (&[&REPEAT], &Evaluate::new(repeat))],
    ..DialectExtension::of("toy")
};

fn rotate(step: &mut Step<'_>) -> Result<Flow> {
    let op = Rotate(step.op);
    let [up, down] = [op.steps(), -op.steps()].map(|count| count.rem_euclid(op.slots()) as u32);
    step.map_numbers(|[ring]| ring.as_int().map(|bits| bits.shl(up).or(&bits.lshr(down)).into()))
}

fn repeat(step: &mut Step<'_>) -> Result<Flow> {
    let op = Repeat(step.op);
    let (mut numbers, body) = (op.span().start..op.span().end, op.body().id());
    // The values are the operands at first, and then what the last iteration yielded.
    step.iterate(move |step| {
        let Some(number) = numbers.next() else { return Ok(Flow::Finish) };
        step.values.insert(0, Datum::from(ApInt::from_i64(64, number)));
        Ok(Flow::Enter(body))
    })
}
