//! Making TOSA ops.

use tilir_ir::Builder;
use tilir_ir::prelude::*;

use crate::ops::{CONST, CONST_SHAPE, RESHAPE};
use crate::shapes::Dims;
use crate::types::Shape;

/// The attribute that holds the values of a `!tosa.shape`. An unknown extent becomes -1.
pub fn shape_attr(ctx: &Context, values: &[i64]) -> AttrId {
    let values: Dims =
        values.iter().map(|&value| if value == DYNAMIC { -1 } else { value }).collect();
    let ty = ctx.tensor_type(&[values.len() as i64], TypeId::INDEX);
    ctx.dense_from_i64s(ty, &values).expect("the type has room for the values")
}

/// A `tosa.const_shape`; see [`shape_attr`].
pub fn const_shape(b: &mut Builder<'_>, values: &[i64]) -> ValueId {
    let (ty, values) =
        (b.ir.ctx().dialect_type(Shape { length: values.len() }), shape_attr(b.ir.ctx(), values));
    b.value(&CONST_SHAPE, |op| op.attr("values", values).results(&[ty]))
}

/// A `tosa.const` of a given type.
pub fn constant(b: &mut Builder<'_>, ty: TypeId, values: AttrId) -> ValueId {
    b.value(&CONST, |op| op.attr("values", values).results(&[ty]))
}

/// A `tosa.reshape` to `dims`, of which at most one may be unknown.
pub fn reshape(b: &mut Builder<'_>, input: ValueId, dims: &[i64]) -> ValueId {
    let (ty, shape) = (b.ir.value(input).ty().with_shape(dims), const_shape(b, dims));
    b.value(&RESHAPE, |op| op.operands(&[input, shape]).results(&[ty]))
}
