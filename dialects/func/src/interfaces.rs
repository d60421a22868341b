//! What passes need to know of functions and calls.

use tilir_ir::interfaces::{self, Callable, Callee, Inlining};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Materialize, Rewriter, require};

use crate::{CALL, CONSTANT, Call, CallIndirect, Func};

pub(crate) static CALLABLE: Callable = Callable {
    body: |op| Some(Func(op).body()).filter(|body| !body.is_empty()),
    signature: |op| Func(op).function_type(),
};

pub(crate) static DIRECT_CALL: interfaces::Call = interfaces::Call {
    callee: |op| Callee::Symbol(op.slot(Call::ATTRS.callee.slot).expect("a call has a callee")),
    arguments: |op| 0..op.num_operands(),
};

pub(crate) static INDIRECT_CALL: interfaces::Call = interfaces::Call {
    callee: |op| Callee::Value(CallIndirect(op).callee()),
    arguments: |op| op.operand_range(CallIndirect::OPERANDS.callee_operands.group()),
};

pub(crate) static MATERIALIZE: Materialize = Materialize(|ctx, value, ty, loc| {
    require(ctx.ty(ty).as_function().is_some())?;
    Some(CONSTANT::build(ctx, ctx.attr(value).as_flat_symbol()?).results(&[ty]).or_at(loc))
});

pub(crate) static INLINING: Inlining = Inlining {
    allows: |op| op.attr(Call::ATTRS.no_inline.name).is_none(),
    jump: Some(|ctx, block, operands, loc| {
        Some(OpState::new(ctx.op_def("cf.br")?, loc).operands(operands).successors(&[block]))
    }),
};

/// An indirect call of a known function is a direct call.
pub(crate) fn call_of_constant(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let callee = CallIndirect(op).callee().constant()?.as_flat_symbol()?;
    let mut call = OpState::like(op);
    call.operands = CallIndirect(op).callee_operands().ids();
    call.set_def(op.ctx(), &CALL);
    rw.replace_with(id, call.with(op.ctx(), Call::ATTRS.callee, callee));
    Some(())
}
