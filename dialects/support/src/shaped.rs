//! What the ops on tensors and on memrefs have in common.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, require};
use tilir_ir::types::{count_dynamic, flat_index};
use tilir_ir::{Shape, ValueIds};

pub(crate) fn check_indices(op: Op<'_>, indices: Values<'_>, indexed: Value<'_>) -> Result {
    let (ty, count) = (indexed.ty(), indices.len());
    let rank = ty.rank().unwrap_or(0);
    ensure!(op, count == rank, "has {}, but '{ty}' needs {rank}", counted(count, "subscript"));
    Ok(())
}

/// Checks an op whose first group of operands gives the dynamic sizes of its result.
pub(crate) fn check_dynamic_sizes(op: Op<'_>) -> Result {
    let (ty, count) = (op.result(0).ty(), op.operand_group(0).len());
    let needed = count_dynamic(ty.shape().unwrap_or_default());
    ensure!(op, count == needed, "has {}, but '{ty}' needs {needed}", counted(count, "size"));
    Ok(())
}

/// The shape of such an op's result with its constant sizes filled in, and the sizes that are left.
pub(crate) fn refine_dynamic_sizes(op: Op<'_>) -> Option<(Shape, ValueIds)> {
    let known = |size: Value<'_>| size.constant()?.as_i64().filter(|&size| size >= 0);
    let sizes = op.operand_group(0);
    require(sizes.clone().any(|size| known(size).is_some()))?;
    let mut shape = Shape::from(op.result(0).ty().shape()?);
    for (extent, size) in shape.iter_mut().filter(|extent| **extent == DYNAMIC).zip(sizes.clone()) {
        *extent = known(size).unwrap_or(DYNAMIC);
    }
    Some((shape, sizes.filter(|&size| known(size).is_none()).map(Value::id).collect()))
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
pub(crate) fn asked_dimension(op: Op<'_>, index: Option<Attr<'_>>) -> Option<usize> {
    let index = usize::try_from(index?.as_i64()?).ok()?;
    (index < op.operand(0).ty().rank()?).then_some(index)
}

pub(crate) fn dim_is_in_range(op: Op<'_>) -> bool {
    asked_dimension(op, op.operand(1).constant()).is_some()
}

/// Folds a `dim` op to a static size, or to the operand that one of `makers` was given for it.
pub(crate) fn fold_dim(op: Op<'_>, constants: &Constants<'_>, makers: &[&OpDef]) -> Option<Folded> {
    let (index, source) = (asked_dimension(op, constants[1])?, op.operand(0));
    let shape = source.ty().shape()?;
    if shape[index] != DYNAMIC {
        return Some(op.ctx().int_attr(TypeId::INDEX, shape[index]).into());
    }
    let maker = source.defining_op().filter(|maker| makers.contains(&maker.def()))?;
    Some(maker.operand(count_dynamic(&shape[..index])).into())
}

/// Names the result of an op as the op is named.
pub(crate) fn name_after_op(op: Op<'_>, names: &mut ResultNames<'_>) {
    names.set(op.result(0), op.name().rsplit('.').next().unwrap_or_default());
}
