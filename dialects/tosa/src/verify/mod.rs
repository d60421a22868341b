//! The verifier: what an op must satisfy on any target. `tosa-validate` checks the rest of the
//! specification.

mod elements;
mod structure;

pub(crate) use structure::variable_access;
use tilir_ir::prelude::*;

use crate::ops::Opcode;
use crate::shapes::{self, Strictness};
use crate::types::shape_length;

pub(crate) fn verify(op: Op<'_>) -> Result {
    let Some(opcode) = Opcode::of(op) else { return Ok(()) };
    shape_operands_resolve(op)?;
    elements::verify(op, opcode)?;
    match opcode {
        Opcode::Const => structure::constant(op),
        Opcode::CondIf => structure::cond_if(op),
        Opcode::WhileLoop => structure::while_loop(op),
        Opcode::Variable => structure::variable(op),
        _ => shapes::check(op, opcode, &op, Strictness::Verifier),
    }
}

/// Shapes are computed from constants and extents alone, so that they are known once the inputs' are.
fn shape_operands_resolve(op: Op<'_>) -> Result {
    for (index, operand) in op.operands().enumerate() {
        let resolves = shape_length(operand.ty()).is_none()
            || operand.defining_op().and_then(Opcode::of).is_some_and(Opcode::makes_shape);
        ensure!(
            op,
            resolves,
            "operand {index} is a shape from elsewhere, but must come from 'tosa.const_shape' or another op on shapes"
        );
    }
    Ok(())
}
