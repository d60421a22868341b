//! What branches and assertions do in the interpreter.

use tilir_ir::DialectExtension;
use tilir_ir::interpret::{Evaluate, Flow, Result, Step};

use crate::{ASSERT, Assert, BR, COND_BR, CondBr, SWITCH, Switch};

/// Lets the interpreter run the cf dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&BR], &Evaluate::new(|_| Ok(Flow::Jump(0)))),
        (&[&COND_BR], &Evaluate::new(cond_br)),
        (&[&SWITCH], &Evaluate::new(switch)),
        (&[&ASSERT], &Evaluate::new(assert)),
    ],
    ..DialectExtension::of("cf")
};

fn cond_br(step: &mut Step<'_>) -> Result<Flow> {
    Ok(Flow::Jump(step.int(CondBr::OPERANDS.condition)?.is_zero().into()))
}

fn switch(step: &mut Step<'_>) -> Result<Flow> {
    Ok(Flow::Jump(Switch(step.op).successor_for(step.int(Switch::OPERANDS.flag)?)))
}

fn assert(step: &mut Step<'_>) -> Result<Flow> {
    if step.int(Assert::OPERANDS.arg)?.is_zero() {
        let message = step.op.slot(Assert::ATTRS.msg.slot).map(|message| message.brief());
        return Err(step.op.error(format_args!("failed: {}", message.unwrap_or_default())).into());
    }
    step.finish([])
}
