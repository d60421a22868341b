//! Making TOSA ops where the typed builders in [`ops`](crate::ops) need help: constants, shapes and
//! result types that are a choice.

use tilir_ir::prelude::*;

use crate::ops::{
    AVG_POOL2D, AvgPool2d, AvgPool2dAdaptive, CONST, CONST_SHAPE, MAX_POOL2D, MaxPool2dAdaptive,
    RESHAPE,
};
use crate::shapes::Dims;
use crate::types::Shape;
use crate::{infer, shape_values};

/// Makes an op of one result whose element type is the caller's choice, such as a cast, a rescale or
/// an argmax. The shape is inferred.
pub fn with_result_element(
    b: &mut Builder<'_>,
    state: OpState,
    element: TypeId,
) -> Result<ValueId> {
    let op = b.try_create_with(state, |op| infer::result_types(op, Some(element)))?;
    Ok(b.ir.op(op).only_result().id())
}

/// The attribute that holds the values of a `!tosa.shape`.
pub fn indices_attr(ctx: &Context, values: &[i64]) -> AttrId {
    let ty = ctx.tensor_type(&[values.len() as i64], TypeId::INDEX);
    ctx.dense_from_i64s(ty, values).expect("the type has room for the values")
}

/// The extents of a tensor as a shape operand or a variable holds them: an unknown one is -1.
pub fn written_extents(dims: &[i64]) -> Dims {
    dims.iter().map(|&extent| if extent == DYNAMIC { -1 } else { extent }).collect()
}

/// The attribute that holds the extents of a tensor; see [`written_extents`].
pub fn shape_attr(ctx: &Context, dims: &[i64]) -> AttrId {
    indices_attr(ctx, &written_extents(dims))
}

/// A `tosa.const_shape` of exactly these values.
pub fn const_shape(b: &mut Builder<'_>, values: &[i64]) -> ValueId {
    let ctx = b.ctx();
    let ty = ctx.dialect_type(Shape { length: values.len() });
    let state = CONST_SHAPE::build(ctx, ctx.attr(indices_attr(ctx, values)));
    b.create_value(state.results(&[ty]))
}

/// A `tosa.const` of a given type.
pub fn constant(b: &mut Builder<'_>, ty: TypeId, values: AttrId) -> ValueId {
    b.create_value(CONST::build(b.ctx(), b.ctx().attr(values)).results(&[ty]))
}

/// A `tosa.reshape` to `dims`, of which at most one may be unknown.
pub fn reshape(b: &mut Builder<'_>, input: ValueId, dims: &[i64]) -> ValueId {
    let (ty, shape) =
        (b.ir.value(input).ty().with_shape(dims), const_shape(b, &written_extents(dims)));
    b.create_value(RESHAPE::build(input, shape).results(&[ty]))
}

/// A ranked tensor with leading axes of extent 1 added, up to `rank`.
pub fn with_rank(b: &mut Builder<'_>, tensor: ValueId, rank: usize) -> ValueId {
    let dims = b.ir.value(tensor).ty().shape().unwrap_or_default();
    if dims.len() >= rank {
        return tensor;
    }
    let raised: Dims =
        std::iter::repeat_n(1, rank - dims.len()).chain(dims.iter().copied()).collect();
    reshape(b, tensor, &raised)
}

/// A `tosa.const` with one number in every element.
pub fn splat(b: &mut Builder<'_>, dims: &[i64], number: AttrId) -> Option<ValueId> {
    let ctx = b.ir.ctx();
    let ty = ctx.tensor_type(dims, ctx.attr(number).ty()?.id());
    let values = ctx.splat_attr(ty, number)?;
    Some(constant(b, ty, values))
}

/// Describes the plain pool that an adaptive one is, if its window is constant.
pub fn plain_pool(adaptive: Op<'_>) -> Option<OpState> {
    let (mut state, ctx) = (OpState::like(adaptive), adaptive.ctx());
    let window = match_op!(adaptive, {
        pool @ AvgPool2dAdaptive | MaxPool2dAdaptive => [pool.kernel(), pool.stride(), pool.pad()],
        _ => return None,
    });
    let is_average = adaptive.cast::<AvgPool2dAdaptive>().is_some();
    state.set_def(ctx, if is_average { &AVG_POOL2D } else { &MAX_POOL2D });
    state.operands.retain(|operand| window.iter().all(|shape| shape.id() != *operand));
    // Both plain pools have these attributes.
    let keys = AvgPool2d::ATTRS;
    for (name, shape) in [keys.kernel.name, keys.stride.name, keys.pad.name].into_iter().zip(window)
    {
        state.set_inherent(name, ctx.int_array_attr(TypeId::I64, &shape_values(shape)?));
    }
    Some(state)
}
