//! Branches, assertions and poison.

use tilir_ir::DialectExtension;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step, Trap};

use crate::cf::{ASSERT, Assert, BR, COND_BR, CondBr, SWITCH, Switch};
use crate::ub::{POISON, UNREACHABLE};

/// Lets the interpreter run the cf dialect.
pub static CF: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&BR], &Evaluate::new(|_| Ok(Flow::Jump(0)))),
        (&[&COND_BR], &Evaluate::new(cond_br)),
        (&[&SWITCH], &Evaluate::new(switch)),
        (&[&ASSERT], &Evaluate::new(assert)),
    ],
    ..DialectExtension::of("cf")
};

/// Lets the interpreter run the ub dialect.
pub static UB: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&POISON], &Evaluate::constant(|_| Ok(Datum::Poison))),
        (&[&UNREACHABLE], &Evaluate::new(|step| Err(Trap::undefined(step.op, "is reached")))),
    ],
    ..DialectExtension::of("ub")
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
