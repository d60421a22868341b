//! The evaluator as the dialect's folds call it.

use smallvec::SmallVec;
use tilir_ir::prelude::*;

use crate::operator::{Settings, evaluate};
use crate::tensor::Tensor;

/// The constant that an op with one result gives, from the constant of each operand.
///
/// There is none if the op breaks a REQUIRE, a resource has no data or the result's shape is not static.
pub fn fold(op: Op<'_>, operands: &[AttrId]) -> Option<AttrId> {
    let operands = operands
        .iter()
        .zip(op.operands().types())
        .map(|(&attr, ty)| Tensor::from_constant(op.ctx().attr(attr), ty).ok());
    let operands: SmallVec<[Tensor; 3]> = operands.collect::<Option<_>>()?;
    let [result] =
        <[Tensor; 1]>::try_from(evaluate(op, &operands, Settings::default()).ok()?.into_vec())
            .ok()?;
    drop(operands);
    constant_for(op.only_result(), result)
}

/// The attribute with which a `tosa.const` or a `tosa.const_shape` makes `value` hold `tensor`.
pub fn constant_for(value: Value<'_>, tensor: Tensor) -> Option<AttrId> {
    let ty = value.ty();
    match tilir_tosa::types::shape_length(ty) {
        Some(length) => {
            tensor.into_attr(ty.ctx().ty(ty.ctx().tensor_type(&[length as i64], TypeId::INDEX)))
        }
        None => tensor.into_attr(ty),
    }
}
