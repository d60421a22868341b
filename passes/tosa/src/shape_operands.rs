//! Makes `!tosa.shape` operands plain constants, as version 1.0 needs them, once the shapes of tensors are known.

use tilir_ir::prelude::*;
use tilir_tosa::shapes::{self, Strictness};
use tilir_tosa::{Opcode, build, ops, shape_values};

use crate::edit::{erase, erase_if_unused_constant, replace};
use crate::validate::implied_operand;

/// Replaces a shape expression by its value, or removes an assertion that holds, and says whether it did.
pub(crate) fn evaluate(ir: &mut Ir, id: OpId) -> bool {
    let op = ir.op(id);
    let is_assertion = match Opcode::of(op) {
        Some(Opcode::AssertEqualShape)
            if op.operands().all(|shape| shape_values(shape).is_some()) =>
        {
            true
        }
        Some(opcode) if opcode.makes_shape() && opcode != Opcode::ConstShape => false,
        _ => return false,
    };
    // One that is undefined stays, for validation to report.
    let Some(values) =
        shapes::expression(op, &op).ok().and_then(|values| shapes::all_known(&values))
    else {
        return false;
    };
    if is_assertion {
        erase(ir, id);
    } else {
        let constant = build::const_shape(&mut ir.builder(Position::Before(id), op.loc()), &values);
        replace(ir, id, constant);
    }
    true
}

/// Writes out the -1 in a reshape's new shape or a slice's size, and says whether it did.
pub(crate) fn fill_in(ir: &mut Ir, id: OpId) -> bool {
    let op = ir.op(id);
    // A new shape or a size equals the shape of the first result. A slice's start does not.
    let is_result_shape =
        |&index: &usize| !op.is(&ops::SLICE) || index == ops::Slice::OPERANDS.size.position();
    let Some(index) =
        Opcode::of(op).and_then(|opcode| implied_operand(op, opcode)).filter(is_result_shape)
    else {
        return false;
    };
    let dims = shapes::result_shapes(op, &op, Strictness::Specification)
        .ok()
        .and_then(|shapes| shapes.into_iter().next()?);
    let Some(dims) = dims.filter(|dims| !dims.contains(&DYNAMIC)) else { return false };
    let (old, loc) = (op.operand(index).id(), op.loc());
    let new = build::const_shape(&mut ir.builder(Position::Before(id), loc), &dims);
    ir.set_operand(id, index, new);
    erase_if_unused_constant(ir, old);
    true
}
