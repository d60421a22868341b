//! What the ops do in the interpreter. A global keeps its value from one run of a machine to the next.

use std::collections::HashMap;

use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Op, OpId};

use crate::*;

/// Lets the interpreter run the ml_program dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&GLOBAL_LOAD, &GLOBAL_LOAD_CONST, &GLOBAL_LOAD_GRAPH], &Evaluate::new(load)),
        (&[&GLOBAL_STORE, &GLOBAL_STORE_GRAPH], &Evaluate::new(store)),
        (&[&TOKEN], &Evaluate::constant(|_| Ok(Datum::Poison))),
    ],
    ..DialectExtension::of("ml_program")
};

/// The values of the globals that have been used.
#[derive(Default)]
struct Globals(HashMap<OpId, Datum>);

fn global<'a>(step: &Step<'a>) -> Result<Global<'a>> {
    step.resolve(reference(step.op)).and_then(Op::cast).ok_or_else(|| Trap::unsupported(step.op))
}

fn load(step: &mut Step<'_>) -> Result<Flow> {
    let (op, global) = (step.op, global(step)?);
    let values = &mut step.state::<Globals>().0;
    let value = match values.get(&global.0.id()) {
        Some(value) => value.clone(),
        None => {
            let initial = global
                .value()
                .ok_or_else(|| Trap::undefined(op, "reads a global that has no value yet"))?;
            let value = Datum::from_attr(op, initial)?;
            if !value.is_of(global.ty()) {
                return Err(op
                    .error("cannot be run: the initial value does not have the global's type")
                    .into());
            }
            values.entry(global.0.id()).or_insert(value).clone()
        }
    };
    // Ops run in order, so a token holds nothing.
    step.finish([value, Datum::Poison].into_iter().take(op.num_results()))
}

fn store(step: &mut Step<'_>) -> Result<Flow> {
    let (global, value) = (global(step)?, step.values.swap_remove(0));
    step.state::<Globals>().0.insert(global.0.id(), value);
    step.finish(step.op.results().map(|_| Datum::Poison))
}
