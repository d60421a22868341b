//! The folds and patterns of the ops on whole tensors and single elements.

use tilir_ir::ValueIds;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;

use super::*;
use tilir_shaped::{Mixed, asked_dimension, refine_dynamic_sizes};

/// Merges two casts, unless the intermediate type has a static size that neither end has.
pub(super) fn cast_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Cast(rw.op(id));
    let source = outer.source().defined_as::<Cast<'_>>()?.source();
    let (from, to) = (source.ty(), outer.dest().ty());
    require(from.has_compatible_shape(to))?;
    if let Some(between) = outer.source().ty().shape() {
        let ends = [from.shape(), to.shape()].into_iter().flatten();
        let is_claimed = |(index, &size): (usize, &i64)| {
            size == DYNAMIC || ends.clone().any(|end| end[index] == size)
        };
        require(ends.clone().next().is_some() && between.iter().enumerate().all(is_claimed))?;
    }
    rw.replace_with(id, CAST::build(source).results(&[to.id()]));
    Some(())
}

pub(super) fn cast_of_empty(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let cast = Cast(rw.op(id));
    let empty = cast.source().defined_as::<Empty<'_>>()?;
    let (from, to) = (cast.source().ty(), cast.dest().ty());
    require(refines(to, from))?;
    let was_dynamic = from.shape()?.iter().zip(to.shape()?).filter(|&(&size, _)| size == DYNAMIC);
    let still_dynamic =
        was_dynamic.zip(empty.dynamic_sizes()).filter(|&((_, &size), _)| size == DYNAMIC);
    let sizes: ValueIds = still_dynamic.map(|(_, size)| size.id()).collect();
    rw.replace_with(id, EMPTY::build(&sizes).results(&[to.id()]));
    Some(())
}

pub(super) fn empty_of_constant_size(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let empty = Empty(rw.op(id));
    let (refined, sizes) = refine_dynamic_sizes(empty.result().ty(), empty.dynamic_sizes())?;
    let ty = empty.result().type_id();
    let empty = rw.build_value(EMPTY::build(&sizes).results(&[refined]));
    rw.replace_with(id, CAST::build(empty).results(&[ty]));
    Some(())
}

pub(super) fn fold_dim<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let source = Dim(op).source();
    let dimension = asked_dimension(source, constants[Dim::OPERANDS.index])?;
    let sizes = source.defined_as().map(Empty::dynamic_sizes);
    shaped::size_of(source, dimension, sizes).or_else(|| {
        let slice = source.defined_as::<ExtractSlice<'_>>()?;
        require(slice.source().ty().rank() == slice.result().ty().rank())?;
        let Mixed::Dynamic(size) = Window::of(slice.0).sizes[dimension] else { return None };
        Some(size.into())
    })
}

/// Takes the dimension from the tensor that determines the source's shape.
pub(super) fn dim_of_same_shape(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = Dim(rw.op(id)).source();
    let origin = shape_origin(source).filter(|&it| it.ty().rank() != Some(0) && it != source)?;
    rw.set_operand(id, Dim::OPERANDS.source, origin.id());
    Some(())
}

pub(super) fn fold_extract<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let tensor = Extract(op).tensor();
    let read = &constants[Extract::OPERANDS.indices.position()..];
    if let Some(insert) = tensor.defined_as::<Insert<'_>>() {
        let mut indices = insert.indices().zip(read);
        return indices
            .all(|(written, &read)| read.is_some() && written.constant() == read)
            .then(|| insert.scalar().into());
    }
    let position = || shaped::constant_position(tensor, read.iter().copied());
    match constants[Extract::OPERANDS.tensor].and_then(Attr::as_dense) {
        Some(dense) => Some(dense.attr_at(if dense.is_splat() { 0 } else { position()? })?.into()),
        None => Some(tensor.defined_by(&FROM_ELEMENTS)?.operand(position()?).into()),
    }
}

pub(super) fn extract_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let tensor = Extract(rw.op(id)).tensor();
    let source = tensor.defined_as::<Cast<'_>>()?.source();
    require(source.ty().shape().is_some() && source != tensor)?;
    rw.set_operand(id, Extract::OPERANDS.tensor, source.id());
    Some(())
}

/// Converts the one element rather than all.
pub(super) fn extract_of_index_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let extract = Extract(rw.op(id));
    let conversion = extract.tensor().defining_op().filter(|op| op.name() == "arith.index_cast")?;
    let (def, ty) = (conversion.def(), extract.result().type_id());
    let element =
        rw.build_value(EXTRACT::build(conversion.only_operand(), &extract.indices().ids()));
    rw.replace_with(id, rw.state(def).operands(&[element]).results(&[ty]));
    Some(())
}

pub(super) fn fold_insert<'a>(_: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (scalar, dest) = (constants[Insert::OPERANDS.scalar]?, constants[Insert::OPERANDS.dest]?);
    require(dest.as_dense().filter(|dense| dense.is_splat())?.attr_at(0)? == scalar.id())?;
    Some(dest.into())
}

pub(super) fn insert_into_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let (dest, ty) = (precise_source(Insert(op).dest())?, Insert(op).result().type_id());
    require(dest.type_id() != ty)?;
    let mut state = OpState::like(op);
    state.operands[Insert::OPERANDS.dest] = dest.id();
    state.result_types.clear();
    let inserted = rw.build_value(state);
    rw.replace_with(id, CAST::build(inserted).results(&[ty]));
    Some(())
}

pub(super) fn fold_from_elements<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let elements: Option<Vec<_>> =
        constants.iter().map(|constant| constant.map(Attr::id)).collect();
    Some(op.ctx().dense_from_attrs(FromElements(op).result().type_id(), &elements?)?.into())
}
