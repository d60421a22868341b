//! Control flow, and the one op that needs loops of its own.

use tilir_ir::prelude::*;
use tilir_ir::{Shape, TypeIds, ValueIds};
use tilir_scf as scf;
use tilir_tosa::{Role, ops};

use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Extent, Lowering};

/// The value of a tensor of one boolean, whatever its rank.
fn condition(l: &mut Lowering<'_, '_>, mut tensor: ValueId) -> ValueId {
    if l.rw.value(tensor).ty().rank().is_none() {
        tensor = l.flatten_unranked(tensor);
    }
    l.only_element(tensor)
}

pub(super) fn cond_if(l: &mut Lowering<'_, '_>) -> Result {
    let (operands, types) = (l.rw.converted_operands(), l.rw.converted_result_types());
    let condition = condition(l, operands[0]);
    let [then, otherwise] =
        [0, 1].map(|index| l.region(&[], |l, _| l.inline_region(index, &operands[1..])));
    let op = l.create(scf::IF::build(condition, then, otherwise).results(&types));
    l.finish(&l.results(op))
}

/// TOSA lets a carried value have another shape at each place where it is named, and scf does not.
pub(super) fn while_loop(l: &mut Lowering<'_, '_>) -> Result {
    let op = l.op();
    let yielded = op.region(1).entry().and_then(Block::last_op).map(Op::operands);
    let lists = [op.operands(), op.region(0).arguments(), op.region(1).arguments()];
    let mut types = l.rw.converted_result_types();
    for list in lists.into_iter().chain(yielded) {
        for (ty, other) in types.iter_mut().zip(list.types()) {
            *ty = covering(l.ctx.ty(*ty), other);
        }
    }
    let inits = cast_all(l, &l.rw.converted_operands(), &types);
    let [before, after] = [0, 1].map(|index| l.region(&types, |l, x| l.inline_region(index, x)));
    let op = l.create(scf::WHILE::build(&inits, before, after).results(&types));
    l.finish(&l.results(op))
}

/// `ty` with as much of its shape as `other` shares.
fn covering(ty: Type<'_>, other: Type<'_>) -> TypeId {
    match ty.shape().zip(other.shape()).filter(|(a, b)| a.len() == b.len()) {
        Some((a, b)) => {
            let extents = a.iter().zip(b).map(|(&a, &b)| if a == b { a } else { DYNAMIC });
            ty.with_shape(&extents.collect::<Shape>())
        }
        None => ty.ctx().unranked_tensor_type(ty.element().id()),
    }
}

fn cast_all(l: &mut Lowering<'_, '_>, values: &[ValueId], types: &[TypeId]) -> ValueIds {
    values.iter().zip(types).map(|(&value, &ty)| l.cast_shape(value, ty)).collect()
}

/// By now the op's block is in the op of scf that replaced its parent.
pub(super) fn end_of_graph(l: &mut Lowering<'_, '_>) -> Result {
    let (op, operands) = (l.op(), l.rw.converted_operands());
    let parent = op.parent().filter(|parent| parent.is(&scf::IF) || parent.is(&scf::WHILE));
    let parent = parent.ok_or_else(|| op.error("ends no graph that was lowered"))?;
    let state = if parent.is(&scf::WHILE) && op.parent_region() == Some(parent.region(0)) {
        let carried = parent.region(0).arguments().ids();
        scf::CONDITION::build(condition(l, operands[0]), &carried)
    } else {
        let types: TypeIds = parent.results().type_ids();
        scf::YIELD::build(&cast_all(l, &operands, &types))
    };
    l.create(state);
    l.finish(&[])
}

/// Two loops copy one row at a time.
pub(super) fn scatter(l: &mut Lowering<'_, '_>) -> Result {
    let (values, indices) = (l.input().value, l.operand(Role::Indices));
    let updates = l.operand(ops::Scatter::OPERANDS.input).value;
    let extents = l.extents(updates);
    let (sizes, strides) = ([Static(1), Static(1), extents[2]], [Static(1); 3]);
    let result = repeat(l, extents[0], values, |l, batch, values| {
        repeat(l, extents[1], values, |l, row, values| {
            let index = indices.with(l.element_at(indices.value, &[batch, row]));
            let target = l.index_of(index);
            let update = l.extract_slice(updates, [&[batch, row, Static(0)], &sizes, &strides]);
            l.insert_slice(update, values, [&[batch, target, Static(0)], &sizes, &strides])
        })
    });
    l.finish(&[result])
}

/// An `scf.for` from 0 to `count` that carries one value.
fn repeat(
    l: &mut Lowering<'_, '_>,
    count: Extent,
    init: ValueId,
    body: impl FnOnce(&mut Lowering<'_, '_>, Extent, ValueId) -> ValueId,
) -> ValueId {
    let [start, end, step] = [Static(0), count, Static(1)].map(|extent| l.index(extent));
    let region = l.region(&[TypeId::INDEX, l.type_of(init)], |l, x| {
        let next = body(l, Dynamic(x[0]), x[1]);
        l.create(scf::YIELD::build(&[next]));
    });
    l.value(scf::FOR::build(start, end, step, &[init], region))
}
