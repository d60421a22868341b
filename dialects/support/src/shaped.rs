//! What the ops on tensors and on memrefs have in common.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, require};
use tilir_ir::types::{count_dynamic, flat_index};
use tilir_ir::{Shape, ValueIds};

pub(crate) fn check_indices(op: Op<'_>, indices: Values<'_>, indexed: Value<'_>) -> Result {
    let (ty, count) = (indexed.ty(), indices.len());
    let rank = ty.rank().unwrap_or(0);
    ensure!(op, count == rank, "has {}, but '{ty}' needs {rank}", counted(count, "subscript"));
    Ok(())
}

/// Checks that an op is given each dynamic size of its result.
pub(crate) fn check_dynamic_sizes(op: Op<'_>, sizes: Values<'_>) -> Result {
    let (ty, count) = (op.only_result().ty(), sizes.len());
    let needed = count_dynamic(ty.shape().unwrap_or_default());
    ensure!(op, count == needed, "has {}, but '{ty}' needs {needed}", counted(count, "size"));
    Ok(())
}

/// A type with those of its dynamic `sizes` filled in that are constants, and the sizes that are left.
pub(crate) fn refine_dynamic_sizes(ty: Type<'_>, sizes: Values<'_>) -> Option<(TypeId, ValueIds)> {
    let known = |size: Value<'_>| size.constant()?.as_i64().filter(|&size| size >= 0);
    require(sizes.clone().any(|size| known(size).is_some()))?;
    let mut shape = Shape::from(ty.shape()?);
    for (extent, size) in shape.iter_mut().filter(|extent| **extent == DYNAMIC).zip(sizes.clone()) {
        *extent = known(size).unwrap_or(DYNAMIC);
    }
    Some((
        ty.with_shape(&shape),
        sizes.filter(|&size| known(size).is_none()).map(Value::id).collect(),
    ))
}

/// The position in row-major order of constant indices that lie inside a static shape.
pub(crate) fn constant_position<'a>(
    indexed: Value<'_>,
    indices: impl Iterator<Item = Option<Attr<'a>>>,
) -> Option<usize> {
    flat_index(
        indexed.ty().shape()?,
        &indices.map(|index| index?.as_i64()).collect::<Option<Shape>>()?,
    )
}

/// The dimension that a `dim` op asks for, if it is a constant that the source has.
pub(crate) fn asked_dimension(source: Value<'_>, index: Option<Attr<'_>>) -> Option<usize> {
    let index = usize::try_from(index?.as_i64()?).ok()?;
    (index < source.ty().rank()?).then_some(index)
}

pub(crate) fn dim_is_in_range(source: Value<'_>, index: Value<'_>) -> bool {
    asked_dimension(source, index.constant()).is_some()
}

/// The size of a dimension, if it is static or among the dynamic `sizes` that `source` was made with.
pub(crate) fn size_of(
    source: Value<'_>,
    dimension: usize,
    sizes: Option<Values<'_>>,
) -> Option<Folded> {
    let shape = source.ty().shape()?;
    if shape[dimension] != DYNAMIC {
        return Some(source.ty().ctx().int_attr(TypeId::INDEX, shape[dimension]).into());
    }
    Some(sizes?.get(count_dynamic(&shape[..dimension]))?.into())
}

/// Names the result of an op as the op is named.
pub(crate) fn name_after_op(op: Op<'_>, names: &mut ResultNames<'_>) {
    names.set(op.only_result(), op.name().rsplit('.').next().unwrap_or_default());
}
