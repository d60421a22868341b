//! Making TOSA ops.

use tilir_ir::Builder;
use tilir_ir::prelude::*;

use crate::ops::{AVG_POOL2D, AVG_POOL2D_ADAPTIVE, CONST, CONST_SHAPE, MAX_POOL2D, RESHAPE};
use crate::shape_values;
use crate::shapes::Dims;
use crate::types::Shape;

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
    let (ty, values) =
        (b.ir.ctx().dialect_type(Shape { length: values.len() }), indices_attr(b.ir.ctx(), values));
    b.value(&CONST_SHAPE, |op| op.attr("values", values).results(&[ty]))
}

/// A `tosa.const` of a given type.
pub fn constant(b: &mut Builder<'_>, ty: TypeId, values: AttrId) -> ValueId {
    b.value(&CONST, |op| op.attr("values", values).results(&[ty]))
}

/// A `tosa.reshape` to `dims`, of which at most one may be unknown.
pub fn reshape(b: &mut Builder<'_>, input: ValueId, dims: &[i64]) -> ValueId {
    let (ty, shape) =
        (b.ir.value(input).ty().with_shape(dims), const_shape(b, &written_extents(dims)));
    b.value(&RESHAPE, |op| op.operands(&[input, shape]).results(&[ty]))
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
    let tensors = adaptive.num_operands() - 3;
    state.set_def(ctx, if adaptive.is(&AVG_POOL2D_ADAPTIVE) { &AVG_POOL2D } else { &MAX_POOL2D });
    for (shape, name) in adaptive.operands().skip(tensors).zip(["kernel", "stride", "pad"]) {
        state.set_inherent(name, ctx.int_array_attr(TypeId::I64, &shape_values(shape)?));
    }
    state.operands.truncate(tensors);
    Some(state)
}
