//! What the ops on tensors and on memrefs have in common. This is not a dialect.
//!
//! Rewrites find the arith dialect by name in the context, and do not happen where it is missing.

pub mod compose;
pub mod eval;
pub mod mixed;
pub mod reshape;
pub mod rewrite;
pub mod window;

use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, Materialize};
use tilir_ir::types::{count_dynamic, flat_index};

pub use self::mixed::{Mixed, MixedList};
pub use self::window::Window;

/// The role of the operands that give the dynamic sizes of an op's only result, in their order.
#[derive(Clone, Copy, Debug)]
pub struct DynamicSize;

/// A ranked or unranked memref.
pub const ANY_MEMREF: TypeConstraint = TypeConstraint::new("a memref", |ty| ty.is_memref());

/// The values that have the role [`DynamicSize`].
pub fn dynamic_sizes(op: Op<'_>) -> Option<Values<'_>> {
    Some(op.operand_group(dynamic_size_group(op)?))
}

fn dynamic_size_group(op: Op<'_>) -> Option<usize> {
    op.def().signature.operands.iter().position(|group| group.role::<DynamicSize>().is_some())
}

/// Checks that an op keeps the type of the elements.
pub fn check_same_element(op: Op<'_>, from: Type<'_>, to: Type<'_>) -> Result {
    ensure!(
        op,
        from.element() == to.element(),
        "turns '{from}' into '{to}', but the element type must stay"
    );
    Ok(())
}

/// Checks the result of a `reshape` whose sizes are the elements of `shape`.
pub fn check_shape_operand(op: Op<'_>, shape: Value<'_>) -> Result {
    let (ty, shape) = (op.only_result().ty(), shape.ty());
    let agrees = ty.rank().is_none_or(|rank| shape.element_count() == Some(rank as u64));
    ensure!(
        op,
        agrees,
        "has type '{ty}', but '{shape}' does not have one size for each of its dimensions"
    );
    Ok(())
}

/// Whether a type is a list of sizes: it has one dimension, of signless integers or `index`.
pub fn is_size_list(ty: Type<'_>) -> bool {
    ty.rank() == Some(1) && (SIGNLESS_OR_INDEX.accepts)(ty.element())
}

/// Describes an `arith.constant`, or a `ub.poison`.
pub fn arith_constant(ctx: &Context, value: AttrId, ty: TypeId, loc: Loc) -> Option<OpState> {
    ctx.dialect_interface::<Materialize>("arith")?.0(ctx, value, ty, loc)
}

/// Checks that an op has a subscript for each dimension.
pub fn check_indices(op: Op<'_>, indices: Values<'_>, indexed: Value<'_>) -> Result {
    let (ty, count) = (indexed.ty(), indices.len());
    let rank = ty.rank().unwrap_or(0);
    ensure!(op, count == rank, "has {}, but '{ty}' needs {rank}", counted(count, "subscript"));
    Ok(())
}

/// Checks that an op is given each dynamic size of its result.
pub fn check_dynamic_sizes(op: Op<'_>) -> Result {
    let (ty, count) = (op.only_result().ty(), dynamic_sizes(op).map_or(0, |sizes| sizes.len()));
    let needed = count_dynamic(ty.shape().unwrap_or_default());
    ensure!(op, count == needed, "has {}, but '{ty}' needs {needed}", counted(count, "size"));
    Ok(())
}

/// The position in row-major order of constant indices that lie inside a static shape.
pub fn constant_position<'a>(
    indexed: Value<'_>,
    indices: impl Iterator<Item = Option<Attr<'a>>>,
) -> Option<usize> {
    flat_index(
        indexed.ty().shape()?,
        &indices.map(|index| index?.as_i64()).collect::<Option<Shape>>()?,
    )
}

/// The dimension that a `dim` op asks for, if it is a constant that the source has.
pub fn asked_dimension(source: Value<'_>, index: Option<Attr<'_>>) -> Option<usize> {
    let index = usize::try_from(index?.as_i64()?).ok()?;
    (index < source.ty().rank()?).then_some(index)
}

/// Whether `index` is a constant, and a dimension that `source` has.
pub fn dim_is_in_range(source: Value<'_>, index: Value<'_>) -> bool {
    asked_dimension(source, index.constant()).is_some()
}

/// The size of a dimension, if it is static or a [`DynamicSize`] of the op that made `source`.
pub fn size_of(source: Value<'_>, dimension: usize) -> Option<Folded> {
    let shape = source.ty().shape()?;
    if shape[dimension] != DYNAMIC {
        return Some(source.ty().ctx().int_attr(TypeId::INDEX, shape[dimension]).into());
    }
    Some(dynamic_sizes(source.defining_op()?)?.get(count_dynamic(&shape[..dimension]))?.into())
}

/// Whether a type has no layout or the identity, which `strided<[1]>` is too.
pub fn has_identity_layout(ty: Type<'_>) -> bool {
    ty.layout_attr().is_none()
        || ty.layout().is_some_and(|layout| layout.offset == 0 && layout.strides[..] == [1])
}

/// Names the result of an op as the op is named.
pub fn name_after_op(op: Op<'_>, names: &mut ResultNames<'_>) {
    names.set(op.only_result(), op.name().rsplit('.').next().unwrap_or_default());
}
