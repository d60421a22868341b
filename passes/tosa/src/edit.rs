//! The edits that passes make outside the greedy driver, and so must clear up after.

use tilir_ir::Builder;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

/// The TOSA ops at and under `root`, as ids that outlast edits.
pub(crate) fn tosa_ops(root: Op<'_>) -> Vec<OpId> {
    root.walk().filter(|&op| Opcode::of(op).is_some()).map(Op::id).collect()
}

/// Whether an op is a transpose or a reshape.
pub(crate) fn is_relayout(op: Op<'_>) -> bool {
    matches!(Opcode::of(op), Some(Opcode::Transpose | Opcode::Reshape))
}

/// Erases the constants, transposes and reshapes under `root` whose results nothing uses.
pub(crate) fn erase_leftovers(ir: &mut Ir, root: OpId) {
    let is_leftover = |&op: &Op<'_>| op.has(Trait::Constant) || is_relayout(op);
    let candidates: Vec<OpId> = ir.op(root).walk().filter(is_leftover).map(Op::id).collect();
    for op in candidates.into_iter().rev() {
        if ir.op(op).is_unused() {
            ir.erase(op);
        }
    }
}

/// A builder whose ops come right after the definition of `value`, and so before all its uses.
pub(crate) fn after_definition(ir: &mut Ir, value: ValueId) -> Builder<'_> {
    let value = ir.value(value);
    let position = match value.defining_op() {
        Some(op) => Position::After(op.id()),
        None => {
            Position::Start(value.block().expect("a value that no op defines is an argument").id())
        }
    };
    let loc = value.loc();
    ir.builder(position, loc)
}

/// Replaces an op's one result, and erases the op with the constants that only it used.
pub(crate) fn replace(ir: &mut Ir, op: OpId, value: ValueId) {
    ir.replace_all_uses(ir.op(op).result(0).id(), value);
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
