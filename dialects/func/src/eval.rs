//! What calls do in the interpreter.

use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{Attr, DialectExtension, OpId};

use crate::{CALL, CALL_INDIRECT, CONSTANT, Call, CallIndirect, Constant};

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&CALL], &Evaluate::new(|step| resolve(step, Call(step.op).callee()).map(Flow::Call))),
        (&[&CALL_INDIRECT], &Evaluate::new(call_indirect)),
        (&[&CONSTANT], &Evaluate::new(constant)),
    ],
    ..DialectExtension::of("func")
};

fn call_indirect(step: &mut Step<'_>) -> Result<Flow> {
    let Datum::Function(function) = step[CallIndirect::OPERANDS.callee] else {
        return Err(Trap::undefined(step.op, "calls poison"));
    };
    step.keep_group(CallIndirect::OPERANDS.callee_operands);
    Ok(Flow::Call(function))
}

fn constant(step: &mut Step<'_>) -> Result<Flow> {
    let function = resolve(step, Constant(step.op).value())?;
    step.finish([Datum::Function(function)])
}

fn resolve(step: &Step<'_>, name: Attr<'_>) -> Result<OpId> {
    let missing = || step.op.error("cannot be run: its function is not in the module");
    Ok(step.resolve(name).ok_or_else(missing)?.id())
}
