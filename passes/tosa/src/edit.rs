//! The edits that passes make outside the greedy driver, and so must clean up after.

use tilir_ir::prelude::*;
use tilir_pass::PassContext;
use tilir_tosa::{Opcode, build};
use tilir_tosa_eval::is_computation;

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

/// Erases the TOSA op that defines `value` if nothing uses it, and so on with its operands.
pub(crate) fn erase_if_dead(ir: &mut Ir, value: ValueId) {
    let mut pending = vec![value];
    while let Some(value) = pending.pop().map(|value| ir.value(value)) {
        let is_dead = |op: &Op<'_>| {
            op.is_unused()
                && (op.has(Trait::Constant) || Opcode::of(*op).is_some_and(is_computation))
        };
        if !value.is_erased()
            && let Some(op) = value.defining_op().filter(is_dead)
        {
            pending.extend(op.operands().ids());
            ir.erase(op.id());
        }
    }
}

/// Replaces an op's one result, and erases the op with all that only it needed.
pub(crate) fn replace_and_prune(ir: &mut Ir, op: OpId, value: ValueId) {
    let result = ir.op(op).only_result().id();
    ir.replace_all_uses(result, value);
    erase_if_dead(ir, result);
}

/// A builder of ops before `op`, with its location.
pub(crate) fn builder_before(ir: &mut Ir, op: OpId) -> Builder<'_> {
    let loc = ir.op(op).loc();
    ir.builder(Position::Before(op), loc)
}

/// The value itself, or a constant in its place if its op has only constant operands. Nothing may use it yet.
pub(crate) fn folded(b: &mut Builder<'_>, value: ValueId) -> ValueId {
    let values = b.ir.value(value).defining_op().and_then(|op| {
        let operands = op.operands().map(|operand| Some(operand.constant()?.id()));
        tilir_tosa_eval::fold(op, &operands.collect::<Option<Vec<_>>>()?)
    });
    let Some(values) = values else { return value };
    let constant = build::constant(b, b.ir.value(value).type_id(), values);
    erase_if_dead(b.ir, value);
    constant
}

/// A `tosa.const` of integers, or a splat of the only one.
pub(crate) fn integer_constant(
    b: &mut Builder<'_>,
    dims: &[i64],
    element: TypeId,
    values: &[i64],
) -> ValueId {
    let ty = b.ctx().tensor_type(dims, element);
    let values = b.ctx().dense_from_i64s(ty, values).expect("the type has room for the values");
    build::constant(b, ty, values)
}

/// A rewrite that starts from one op. It returns `None` having left the IR as it was.
pub(crate) type Rule = fn(&mut Ir, OpId) -> Option<()>;

/// Applies the first rule that matches to each TOSA op, in order, and returns how many did.
pub(crate) fn sweep(cx: &mut PassContext<'_>, rules: &[Rule]) -> usize {
    let ops = tosa_ops(cx.op()).into_iter();
    ops.filter(|&op| !cx.ir.op(op).is_erased() && rules.iter().any(|it| it(cx.ir, op).is_some()))
        .count()
}
