//! Putting rescales and activations next to the ops that they fuse with.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Rescale};
use tilir_tosa::{Opcode, Role};

use super::cases::is_signed_and_exact;
use super::forms::{
    MAX_USERS, allows, is_elementwise_on, is_move, is_narrow, is_on_widened, is_plain, is_wide,
    is_widened, narrowing, producer, takes_activation, widening,
};
use crate::edit::{builder_before, erase_if_dead, folded, replace_and_prune};

/// Makes a copy of `op` that works on `input`, whose result has the shape of `shaped` and the elements of `typed`.
pub(crate) fn copy_on(
    b: &mut Builder<'_>,
    op: OpId,
    input: ValueId,
    [shaped, typed]: [ValueId; 2],
) -> ValueId {
    let (op, element) = (b.ir.op(op), b.ir.value(typed).ty().element().id());
    let mut state = OpState::like(op);
    let opcode = Opcode::of(op).expect("only TOSA ops are copied");
    state.operands[opcode.position(op, Role::Input)] = input;
    state.result_types = [b.ir.value(shaped).ty().with_element(element)][..].into();
    b.create_value(state)
}

/// Makes a copy of an elementwise op that works on `input`.
pub(crate) fn elementwise_on(b: &mut Builder<'_>, op: OpId, input: ValueId) -> ValueId {
    copy_on(b, op, input, [input, b.ir.op(op).only_result().id()])
}

/// Makes a copy of a move or a reduction that works on `input`, which has other elements.
fn move_on(b: &mut Builder<'_>, op: OpId, input: ValueId) -> ValueId {
    copy_on(b, op, input, [b.ir.op(op).only_result().id(), input])
}

/// A move of widened values, or their maximum or minimum, is done before they are widened.
pub(crate) fn widen_late(ir: &mut Ir, id: OpId) -> Option<()> {
    let op = ir.op(id);
    let opcode = Opcode::of(op)?;
    require(is_move(op) || matches!(opcode, Opcode::ReduceMax | Opcode::ReduceMin))?;
    let rescale = widening(Role::Input.of(op)).filter(|it| !it.per_channel())?;
    let input = rescale.input();
    require(is_signed_and_exact(rescale) && is_plain(input) && is_plain(op.only_result()))?;
    require(allows(op, opcode, input))?;
    // Other users of the wide values would pay for a second rescale, unless they fuse it.
    let fuses = |user: Op<'_>| {
        let is_widened_then = |operand| is_widened(operand) || operand == op.only_result();
        user == op || is_elementwise_on(user, is_widened_then)
    };
    require(rescale.output().users().take(MAX_USERS).all(fuses))?;

    let (rescale, input) = (rescale.0.id(), input.id());
    let b = &mut builder_before(ir, id);
    let moved = move_on(b, id, input);
    let moved = folded(b, moved);
    let widened = elementwise_on(b, rescale, moved);
    replace_and_prune(ir, id, widened);
    Some(())
}

/// Whether a move leaves each element in its channel.
fn keeps_channels(op: Op<'_>) -> bool {
    let channels = |value: Value<'_>| value.ty().shape()?.last().copied();
    let is_last = |perms: &[i64]| perms.last().is_some_and(|&it| it as usize + 1 == perms.len());
    channels(Role::Input.of(op))
        .is_some_and(|count| count != DYNAMIC && Some(count) == channels(op.only_result()))
        && op.cast::<ops::Transpose>().is_none_or(|it| is_last(it.perms()))
}

/// Whether a value, or a reshape of it, is a factor of a matrix product.
fn feeds_matmul(value: Value<'_>) -> bool {
    let is_matmul = |op: Op<'_>| op.is(&ops::MATMUL);
    value.users().any(|user| {
        is_matmul(user) || user.is(&ops::RESHAPE) && user.only_result().users().any(is_matmul)
    })
}

/// A narrowing rescale goes before a reshape or a transpose, and an activation before any move or a concat that
/// parts it from an op that takes it.
pub(crate) fn narrow_early(ir: &mut Ir, id: OpId) -> Option<()> {
    let op = ir.op(id);
    let opcode = Opcode::of(op)?;
    require(matches!(opcode, Opcode::Rescale | Opcode::Table | Opcode::Clamp))?;
    let (input, result) = (Role::Input.of(op), op.only_result());
    let (mover, moving) = producer(input)?;
    require(is_move(mover) || moving == Opcode::Concat)?;
    require(input.has_one_use() && is_narrow(result) && is_plain(input) && is_plain(result))?;
    let sources = match moving {
        Opcode::Concat => mover.operands().ids(),
        _ => [Role::Input.of(mover).id()][..].into(),
    };
    require(sources.iter().all(|&it| ir.value(it).has_one_use() && is_plain(ir.value(it))))?;
    require(match op.cast::<Rescale>() {
        // What a slice drops could break the rescale's REQUIRE.
        Some(rescale) => {
            is_wide(input)
                && matches!(moving, Opcode::Reshape | Opcode::Transpose)
                && (!rescale.per_channel() || keeps_channels(mover))
        }
        // A transpose takes it at less cost than a convolution does. So it passes one only to join another
        // activation, or to let that transpose cancel the one that an NPU makes for a matrix product.
        None if moving == Opcode::Transpose => {
            let source = Role::Input.of(mover);
            matches!(producer(source), Some((_, Opcode::Table | Opcode::Clamp)))
                || feeds_matmul(result) && takes_activation(source)
        }
        None => takes_activation(input),
    })?;
    require(allows(op, moving, result))?;

    let mut state = OpState::like(mover);
    state.result_types = op.results().type_ids();
    let b = &mut builder_before(ir, id);
    for operand in state.operands.iter_mut().filter(|operand| sources.contains(operand)) {
        *operand = elementwise_on(b, id, *operand);
    }
    let moved = b.create_value(state);
    replace_and_prune(ir, id, moved);
    Some(())
}

/// Gives `user` a copy of the op behind an operand that has other uses, and returns the op that it then has.
fn own_operand(ir: &mut Ir, user: OpId, position: usize) -> Option<OpId> {
    let operand = ir.op(user).operand(position);
    let shared = operand.defining_op().filter(|_| !operand.has_one_use())?;
    let (state, operand) = (OpState::like(shared), operand.id());
    let copy = builder_before(ir, user).create(state);
    ir.set_operand(user, position, ir.op(copy).only_result().id());
    erase_if_dead(ir, operand);
    Some(copy)
}

/// Gives an op its own copy of each rescale that widens its operands.
fn own_widenings(ir: &mut Ir, id: OpId) -> Option<()> {
    let (op, opcode) = (ir.op(id), Opcode::of(ir.op(id))?);
    let role = match opcode {
        Opcode::ReduceSum | Opcode::Abs | Opcode::Negate | Opcode::Rescale => Role::Input,
        _ => is_on_widened(op).then_some(Role::Broadcast)?,
    };
    let mut has_copied = false;
    for position in opcode.positions(op, role).collect::<Vec<_>>() {
        let operand = ir.op(id).operand(position);
        let rescale = operand.defined_as::<Rescale>().filter(|_| is_widened(operand));
        // A rescale for each channel is never fused.
        if rescale.is_some_and(|it| !it.per_channel())
            && let Some(copy) = own_operand(ir, id, position)
        {
            own_widenings(ir, copy);
            has_copied = true;
        }
    }
    require(has_copied)
}

/// Undoes the sharing of wide values, which CSE makes and which keeps their ops from being fused.
pub(super) fn unshare(ir: &mut Ir, id: OpId) -> Option<()> {
    let source = narrowing(ir.op(id)).and_then(|rescale| producer(rescale.input()));
    let is_fused = |(op, opcode): (Op<'_>, Opcode)| {
        let only_narrowed =
            || op.only_result().users().take(MAX_USERS).all(|user| narrowing(user).is_some());
        is_on_widened(op)
            || matches!(opcode, Opcode::Conv2d | Opcode::DepthwiseConv2d) && only_narrowed()
    };
    if source.is_some_and(is_fused) {
        let copy = own_operand(ir, id, Rescale::OPERANDS.input.position())?;
        own_widenings(ir, copy);
        return Some(());
    }
    own_widenings(ir, id)
}
