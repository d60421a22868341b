//! The edits that passes make outside the greedy driver, and so must clean up after.

use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

/// The TOSA ops at and under `root`, as ids that outlast edits.
pub(crate) fn tosa_ops(root: Op<'_>) -> Vec<OpId> {
    root.walk().filter(|&op| Opcode::of(op).is_some()).map(Op::id).collect()
}

/// Whether an op is a transpose or a reshape.
pub(crate) fn is_transpose_or_reshape(op: Op<'_>) -> bool {
    matches!(Opcode::of(op), Some(Opcode::Transpose | Opcode::Reshape))
}

/// Erases the constants, transposes and reshapes under `root` whose results nothing uses.
pub(crate) fn erase_unused_ops(ir: &mut Ir, root: OpId) {
    let is_candidate = |&op: &Op<'_>| op.has(Trait::Constant) || is_transpose_or_reshape(op);
    let candidates: Vec<OpId> = ir.op(root).walk().filter(is_candidate).map(Op::id).collect();
    for op in candidates.into_iter().rev() {
        if ir.op(op).is_unused() {
            ir.erase(op);
        }
    }
}

/// Replaces an op's one result, and erases the op with the constants that only it used.
pub(crate) fn replace(ir: &mut Ir, op: OpId, value: ValueId) {
    ir.replace_all_uses(ir.op(op).only_result().id(), value);
    erase(ir, op);
}

/// Erases an op with the constants that only it used.
pub(crate) fn erase(ir: &mut Ir, op: OpId) {
    let operands = ir.op(op).operands().ids();
    ir.erase(op);
    operands.into_iter().for_each(|operand| erase_if_unused_constant(ir, operand));
}

pub(crate) fn erase_if_unused_constant(ir: &mut Ir, value: ValueId) {
    let value = ir.value(value);
    if !value.is_erased()
        && value.is_unused()
        && value.constant().is_some()
        && let Some(constant) = value.defining_op()
    {
        ir.erase(constant.id());
    }
}
