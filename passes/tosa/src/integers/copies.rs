//! Reshapes and concats that an NPU need not copy.
//!
//! Either is free only where it is the one user of its operand.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Concat};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Role, build};

use super::forms::{
    MAX_DEPTH, MAX_USERS, is_narrow, is_on_widened, is_plain, narrowing, producer, widening,
};
use super::placement::elementwise_on;
use crate::edit::{builder_before, replace_and_prune};

/// The search in a concat is quadratic, and the 8K level allows no more operands than this.
const MAX_PARTS: usize = 64;

fn precedes(earlier: Op<'_>, later: Op<'_>) -> bool {
    earlier.block() == later.block() && earlier.is_before(later)
}

/// The value that `value` is made from by reshapes alone, which may be itself.
fn before_reshapes(value: Value<'_>) -> Value<'_> {
    let sources =
        std::iter::successors(Some(value), |it| Some(it.defined_as::<ops::Reshape>()?.input1()));
    sources.take(MAX_DEPTH).last().unwrap_or(value)
}

/// `source` in the shape `dims`, if it has that or is reshaped to it before `user`.
fn in_shape<'a>(source: Value<'a>, dims: &[i64], user: Op<'a>) -> Option<Value<'a>> {
    let reshapes = source.users().take(MAX_USERS).filter(|it| it.is(&ops::RESHAPE));
    let reshaped = reshapes.filter(|&it| precedes(it, user)).map(Op::only_result);
    [source].into_iter().chain(reshaped).find(|&it| is_plain(it) && it.ty().shape() == Some(dims))
}

/// A fused sum or product, which ends in `id`, takes the shape that an operand had before its reshape.
///
/// Then a value that a layer and the sum after it both use is needed in one shape.
pub(super) fn reshape_late(ir: &mut Ir, id: OpId) -> Option<()> {
    let outer = narrowing(ir.op(id)).filter(|it| !it.per_channel() && is_plain(it.output()))?;
    let (op, opcode) = producer(outer.input()).filter(|&(op, _)| is_on_widened(op))?;
    let shape = Dims::from_slice(outer.output().ty().static_shape()?);
    require(outer.input().has_one_use() && is_plain(outer.input()))?;
    let term = |position| {
        let rescale = widening(op.operand(position)).filter(|it| !it.per_channel())?;
        require(is_plain(rescale.output()) && rescale.input().ty().shape() == Some(&shape))?;
        Some((position, rescale.0, before_reshapes(rescale.input())))
    };
    let terms: Vec<_> = opcode.positions(op, Role::Broadcast).map(term).collect::<Option<_>>()?;
    let shapes = terms.iter().filter_map(|(.., source)| source.ty().static_shape());
    let (dims, terms) = shapes.filter(|&dims| dims != &shape[..]).find_map(|dims| {
        let reshaped = |&(position, rescale, source): &(usize, Op<'_>, Value<'_>)| {
            Some((position, rescale.id(), in_shape(source, dims, outer.0)?.id()))
        };
        Some((dims, terms.iter().map(reshaped).collect::<Option<Vec<_>>>()?))
    })?;

    let mut state = OpState::like(op);
    state.result_types = [outer.input().ty().with_shape(dims)][..].into();
    let b = &mut builder_before(ir, id);
    for (position, rescale, input) in terms {
        state.operands[position] = elementwise_on(b, rescale, input);
    }
    let wide = b.create_value(state);
    let narrow = elementwise_on(b, id, wide);
    let result = build::reshape(b, narrow, &shape);
    replace_and_prune(ir, id, result);
    Some(())
}

/// A reshape gives way to an earlier one like it, as the rules for an NPU make them after the last CSE.
pub(super) fn share_reshape(ir: &mut Ir, id: OpId) -> Option<()> {
    let reshape = ir.op(id).cast::<ops::Reshape>().filter(|it| is_narrow(it.input1()))?;
    let result = reshape.output();
    let earlier = in_shape(reshape.input1(), result.ty().static_shape()?, reshape.0)?;
    require(earlier.type_id() == result.type_id())?;
    replace_and_prune(ir, id, earlier.id());
    Some(())
}

/// Of a value that is only reshaped, the other reshapes start from the first.
pub(super) fn chain_reshapes(ir: &mut Ir, id: OpId) -> Option<()> {
    let first = ir.op(id).cast::<ops::Reshape>().filter(|it| is_narrow(it.input1()))?;
    let is_later = |user: Op<'_>| user.is(&ops::RESHAPE) && precedes(first.0, user);
    let others = || first.input1().users().filter(|&user| user != first.0);
    require(others().next().is_some() && others().all(is_later))?;
    first.output().ty().static_shape()?;
    let (reshaped, others) = (first.output().id(), others().map(Op::id).collect::<Vec<_>>());
    others.into_iter().for_each(|it| ir.set_operand(it, ops::Reshape::OPERANDS.input1, reshaped));
    Some(())
}

/// A concat takes an earlier one in place of that one's operands, as the layers of a DenseNet can.
pub(super) fn chain_concats(ir: &mut Ir, id: OpId) -> Option<()> {
    let concat = ir.op(id).cast::<Concat>().filter(|it| is_narrow(it.output()))?;
    require(concat.input1().len() <= MAX_PARTS)?;
    let mut parts = concat.input1().ids().to_vec();
    let mut start = 0;
    while let Some(&first) = parts.get(start) {
        let has_run = |other: &Concat<'_>| {
            let (count, joined) = (other.input1().len(), other.output());
            let run = parts[start..].iter().copied().take(count);
            (2..parts.len()).contains(&count)
                && other.axis() == concat.axis()
                && other.input1().map(Value::id).eq(run)
                && precedes(other.0, concat.0)
                && joined.ty().static_shape().is_some()
                && joined.ty().element() == concat.output().ty().element()
        };
        let others = ir.value(first).users().take(MAX_USERS).filter_map(Op::cast::<Concat>);
        match others.filter(has_run).max_by_key(|other| other.input1().len()) {
            Some(other) => {
                parts.splice(start..start + other.input1().len(), [other.output().id()]);
                start = 0;
            }
            None => start += 1,
        }
    }
    require(parts.len() < concat.input1().len())?;
    let state = OpState { operands: parts[..].into(), ..OpState::like(concat.0) };
    let joined = builder_before(ir, id).create_value(state);
    replace_and_prune(ir, id, joined);
    Some(())
}
