//! The folds and patterns of the ops on whole tensors and single elements.

use tilir_ir::Definition;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;

use super::*;
use crate::mixed::Mixed;
use crate::shaped::{asked_dimension, refine_dynamic_sizes};

/// Two casts are one, unless the type between them claims something that neither end does.
pub(super) fn cast_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let source = op.operand(0).defined_by(&CAST)?.operand(0);
    let (from, to) = (source.ty(), op.result(0).ty());
    require(from.has_compatible_shape(to))?;
    if let Some(between) = op.operand(0).ty().shape() {
        let ends = [from.shape(), to.shape()].into_iter().flatten();
        let is_claimed = |(index, &size): (usize, &i64)| {
            size == DYNAMIC || ends.clone().any(|end| end[index] == size)
        };
        require(ends.clone().next().is_some() && between.iter().enumerate().all(is_claimed))?;
    }
    rw.replace_with(id, cast(source.id(), to.id(), op.loc()));
    Some(())
}

pub(super) fn cast_of_empty(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (empty, from, to) =
        (op.operand(0).defined_by(&EMPTY)?, op.operand(0).ty(), op.result(0).ty());
    require(refines(to, from))?;
    let was_dynamic = from.shape()?.iter().zip(to.shape()?).filter(|&(&size, _)| size == DYNAMIC);
    let mut state = rw.state(&EMPTY).results(&[to.id()]);
    state.operands.extend(
        was_dynamic
            .zip(empty.operands())
            .filter(|&((_, &size), _)| size == DYNAMIC)
            .map(|(_, size)| size.id()),
    );
    rw.replace_with(id, state);
    Some(())
}

pub(super) fn empty_of_constant_size(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let ((shape, sizes), ty, loc) = (refine_dynamic_sizes(op)?, op.result(0).type_id(), op.loc());
    let empty = rw.build_value(
        rw.state(&EMPTY).operands(&sizes).results(&[op.result(0).ty().with_shape(&shape)]),
    );
    rw.replace_with(id, cast(empty, ty, loc));
    Some(())
}

pub(super) fn fold_dim<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    shaped::fold_dim(op, constants, &[&EMPTY]).or_else(|| {
        let slice = op.operand(0).defined_by(&EXTRACT_SLICE)?;
        require(slice.operand(0).ty().rank() == slice.result(0).ty().rank())?;
        let Mixed::Dynamic(size) = Window::of(slice).sizes[asked_dimension(op, constants[1])?]
        else {
            return None;
        };
        Some(size.into())
    })
}

/// Measures the tensor that the source got its shape from.
pub(super) fn dim_of_same_shape(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let Definition::Result(maker, index) = rw.op(id).operand(0).definition()? else { return None };
    let group = if maker.is(&CAST) { 0 } else { maker.interface::<Destinations>()?.0 };
    let origin =
        maker.operand_group(group).get(index).filter(|origin| origin.ty().rank() != Some(0))?;
    require(origin != rw.op(id).operand(0))?;
    rw.set_operand(id, 0, origin.id());
    Some(())
}

pub(super) fn fold_extract<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let tensor = Extract(op).tensor();
    if let Some(insert) = tensor.defined_as::<Insert<'_>>() {
        let mut indices = insert.indices().zip(&constants[1..]);
        return indices
            .all(|(written, &read)| read.is_some() && written.constant() == read)
            .then(|| insert.scalar().into());
    }
    let position = || shaped::constant_position(tensor, constants[1..].iter().copied());
    match constants[0].and_then(Attr::as_dense) {
        Some(dense) => Some(dense.attr_at(if dense.is_splat() { 0 } else { position()? })?.into()),
        None => Some(tensor.defined_by(&FROM_ELEMENTS)?.operand(position()?).into()),
    }
}

pub(super) fn extract_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = rw.op(id).operand(0).defined_by(&CAST)?.operand(0);
    require(source.ty().shape().is_some() && source != rw.op(id).operand(0))?;
    rw.set_operand(id, 0, source.id());
    Some(())
}

/// Converts the one element rather than all.
pub(super) fn extract_of_index_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let conversion =
        rw.op(id).operand(0).defining_op().filter(|op| op.name() == "arith.index_cast")?;
    let (def, ty) = (conversion.def(), rw.op(id).result(0).type_id());
    let mut extract = rw.state(&EXTRACT).operands(&rw.op(id).operands().ids());
    extract.operands[0] = conversion.operand(0).id();
    let element = rw.build_value(extract);
    rw.replace_with(id, rw.state(def).operands(&[element]).results(&[ty]));
    Some(())
}

pub(super) fn fold_insert<'a>(_: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (scalar, dest) = (constants[0]?, constants[1]?);
    require(dest.as_dense().filter(|dense| dense.is_splat())?.attr_at(0)? == scalar.id())?;
    Some(dest.into())
}

pub(super) fn insert_into_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (dest, ty, loc) = (precise_source(Insert(op).dest())?, op.result(0).type_id(), op.loc());
    require(dest.type_id() != ty)?;
    let mut state = OpState::like(op);
    (state.operands[1], state.result_types[0]) = (dest.id(), dest.type_id());
    let inserted = rw.build_value(state);
    rw.replace_with(id, cast(inserted, ty, loc));
    Some(())
}

pub(super) fn fold_from_elements<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let elements: Option<Vec<_>> =
        constants.iter().map(|constant| constant.map(Attr::id)).collect();
    Some(op.ctx().dense_from_attrs(op.result(0).type_id(), &elements?)?.into())
}
