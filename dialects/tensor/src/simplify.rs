//! The folds and patterns of the ops on whole tensors and single elements.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::{Mapping, Shape, ValueIds};

use super::*;
use tilir_shaped::rewrite::{LOOKAHEAD, replace_as, replace_with_cast, replace_with_size};
use tilir_shaped::{Mixed, asked_dimension, mixed, reshape};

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

pub(super) fn fold_dim<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let source = Dim(op).source();
    let dimension = asked_dimension(source, constants[Dim::OPERANDS.index])?;
    shaped::size_of(source, dimension).or_else(|| {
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

pub(super) fn bitcast_of_bitcast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Bitcast(rw.op(id));
    let source = outer.source().defined_as::<Bitcast<'_>>()?.source();
    require(source != outer.source() && source.ty().has_compatible_shape(outer.dest().ty()))?;
    rw.replace_with(id, BITCAST::build(source));
    Some(())
}

pub(super) fn dim_of_reshape(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let dim = Dim(rw.op(id));
    let reshape = dim.source().defined_as::<Reshape<'_>>()?;
    // In a loop, a size may be the symbol of an affine map, which an element may not.
    require(reshape.0.parent_region() == dim.0.parent_region())?;
    let read = EXTRACT::build(reshape.shape(), &[dim.index().id()]);
    replace_with_size(rw, id, Position::Before(id), read)
}

/// Computes the one element rather than all. Only a small body is copied, since each of a chain could double the size.
pub(super) fn extract_of_generate(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let generate = Extract(op).tensor().defined_by(&GENERATE).filter(|it| {
        it.walk().nth(LOOKAHEAD).is_none() && it.is_effect_free() && !it.contains(op)
    })?;
    let (body, indices) = (Generate(generate).body().id(), Extract(op).indices().ids());
    let copy = rw.untracked().clone_region(body, &mut Mapping::default());
    let element = rw.inline_body(rw.region(copy).entry()?.id(), Position::Before(id), &indices);
    rw.replace(id, &element);
    Some(())
}

/// The op's result, if it has only elements of a constant whose elements are all equal.
pub(super) fn resized_splat(op: Op<'_>, source: Option<Attr<'_>>) -> Option<Folded> {
    let splat = source?.as_dense().filter(|dense| dense.is_splat())?;
    Some(op.ctx().dense_attr(op.only_result().type_id(), splat.bytes_at(0).into_owned())?.into())
}

pub(super) fn fold_splat<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let number = constants[Splat::OPERANDS.input]
        .filter(|it| it.as_int().is_some() || it.as_float().is_some())?;
    Some(op.ctx().splat_attr(op.only_result().type_id(), number.id())?.into())
}

pub(super) fn fold_reshape<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let (source, ty) = (Reshape(op).source(), Reshape(op).result().ty());
    if let Some(splat) = resized_splat(op, constants[Reshape::OPERANDS.source]) {
        return Some(splat);
    }
    if let Some(first) = source.defined_as().map(Reshape::source).filter(|&first| first != source) {
        require(
            first.ty().element_count().zip(ty.element_count()).is_none_or(|(old, new)| old == new),
        )?;
        return Some(Folded::with_operand(op, Reshape::OPERANDS.source, first));
    }
    let shape = ty.shape()?;
    let is_own = |(dimension, size): (usize, Value<'_>)| match size.defined_as::<Dim<'_>>() {
        Some(dim) => {
            dim.source() == source
                && asked_dimension(source, dim.index().constant()) == Some(dimension)
        }
        None => {
            shape[dimension] != DYNAMIC
                && size.constant().and_then(Attr::as_i64) == Some(shape[dimension])
        }
    };
    let sizes = Reshape(op).shape().defined_by(&FROM_ELEMENTS);
    (shape.len() <= 1 || sizes.is_some_and(|sizes| sizes.operands().enumerate().all(is_own)))
        .then(|| source.into())
}

/// Makes a tensor of scalars in the new shape at once.
pub(super) fn reshape_of_scalars(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (from, to) = (rw.op(id).operand(0), rw.op(id).only_result().ty());
    let maker = from.defining_op().filter(|op| op.is(&SPLAT) || op.is(&FROM_ELEMENTS))?;
    require(from.ty().element_count()? == to.element_count()?)?;
    rw.replace_with(
        id,
        rw.state(maker.def()).operands(&maker.operands().ids()).results(&[to.id()]),
    );
    Some(())
}

/// Moves constant sizes into the type, in the groups whose size a cast of the source had forgotten.
pub(super) fn expand_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, source) = (rw.op(id), ExpandShape(rw.op(id)).src());
    let (precise, groups, mut sizes) =
        (precise_source(source)?.ty(), reshape::groups(op), reshape::output_shape(op));
    let mut changed = false;
    for (group, _) in groups.iter().zip(precise.shape()?).filter(|&(_, &size)| size != DYNAMIC) {
        changed |= mixed::absorb_constants(op.ir(), &mut sizes[group.clone()], |size| size >= 0);
    }
    let (shape, ty) = (mixed::numbers(&sizes), op.only_result().ty());
    let (from, to) =
        (precise.with_shape(&reshape::collapsed_shape(&shape, &groups)), ty.with_shape(&shape));
    require(changed && rw.ctx().ty(from).has_compatible_shape(precise) && ty.admits_shape(&shape))?;
    let source = cast_to(rw, Position::Before(id), source.id(), from, op.loc());
    replace_as(rw, id, reshape::build_expand(rw.ctx(), &EXPAND_SHAPE, source, groups, &sizes), to)
}

pub(super) fn concat_of_one(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    require(rw.op(id).num_operands() == 1)?;
    replace_with_cast(rw, id, rw.op(id).only_operand().id())
}

/// Gives each input the sizes that the others tell.
pub(super) fn concat_precise_inputs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let concat = Concat(rw.op(id));
    let mut shape = Shape::from(rw.ctx().ty(concat.inferred_type().ok()?).shape()?);
    let (axis, loc, mut changed) = (concat.dim() as usize, concat.0.loc(), false);
    for (index, input) in concat.inputs().ids().into_iter().enumerate() {
        let ty = rw.value(input).ty();
        shape[axis] = ty.shape()?[axis];
        if ty.shape()? != &shape[..] {
            let precise = cast_to(rw, Position::Before(id), input, ty.with_shape(&shape), loc);
            rw.set_operand(id, index, precise);
            changed = true;
        }
    }
    require(changed)
}

pub(super) fn concat_precise_result(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, ty) = (rw.op(id), rw.op(id).only_result().ty());
    let inferred = rw.ctx().ty(Concat(op).inferred_type().ok()?);
    require(!inferred.admits_shape(ty.shape()?))?;
    replace_as(rw, id, OpState::like(op), ty.with_shape(inferred.shape()?))
}
