//! What passes need to know of functions and calls.

use tilir_ir::interfaces::{self, Callable, Callee, Inlining};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Materialize, Rewriter, require};

use crate::{CALL, CONSTANT, Func};

pub(crate) static CALLABLE: Callable = Callable {
    body: |op| Some(Func(op).body()).filter(|body| !body.is_empty()),
    signature: |op| Func(op).function_type(),
};

pub(crate) static DIRECT_CALL: interfaces::Call = interfaces::Call {
    callee: |op| Callee::Symbol(op.slot(0).expect("a call has a callee")),
    arguments: |op| 0..op.num_operands(),
};

pub(crate) static INDIRECT_CALL: interfaces::Call = interfaces::Call {
    callee: |op| Callee::Value(op.operand(0)),
    arguments: |op| 1..op.num_operands(),
};

pub(crate) static MATERIALIZE: Materialize = Materialize(|ctx, value, ty, loc| {
    require(ctx.attr(value).as_flat_symbol().is_some() && ctx.ty(ty).as_function().is_some())?;
    Some(OpState::new(&CONSTANT, loc).attr("value", value).results(&[ty]))
});

pub(crate) static INLINING: Inlining = Inlining {
    allows: |op| op.attr("no_inline").is_none(),
    jump: Some(|ctx, block, operands, loc| {
        Some(OpState::new(ctx.op_def("cf.br")?, loc).operands(operands).successors(&[block]))
    }),
};

/// An indirect call of a known function is a direct call.
pub(crate) fn call_of_constant(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let callee = op.operand(0).constant().filter(|callee| callee.as_flat_symbol().is_some())?;
    let mut call = OpState::like(op);
    call.operands.remove(0);
    call.set_def(op.ctx(), &CALL);
    rw.replace_with(id, call.attr("callee", callee.id()));
    Some(())
}
