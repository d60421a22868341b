//! What the passes that compute new constants share: how much the file may grow, and clearing up.

use tilir_ir::Builder;
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, constant_elements};

/// How many bytes of constants one rewrite may add beyond those that it frees.
pub(crate) const MOST_GROWTH: u64 = 16 << 10;

/// Whether `value` is a constant that may be replaced by a changed copy of its size: the original then goes, or is small.
pub(crate) fn is_replaceable(value: Value<'_>) -> bool {
    constant_elements(value)
        .is_some_and(|elements| value.has_one_use() || elements.data().len() as u64 <= MOST_GROWTH)
}

/// Erases the constants, transposes and reshapes under `root` whose results nothing uses.
pub(crate) fn erase_leftovers(ir: &mut Ir, root: OpId) {
    let is_leftover = |op: &Op<'_>| {
        op.has(Trait::Constant)
            || matches!(Opcode::of(*op), Some(Opcode::Transpose | Opcode::Reshape))
    };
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
