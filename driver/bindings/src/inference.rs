//! The result types that MLIR's and ptoas's builders infer.

use tilir_ir::{Ir, OpId, OpState, Trait, TypeId, verify};
use tilir_tosa::shapes::{Strictness, result_shapes};

use super::Result;

/// Makes an op that no block holds, with inferred result types in place of any that `state` has.
pub(super) fn create(ir: &mut Ir, mut state: OpState) -> Result<OpId> {
    state.result_types = tosa_result_type(ir, &state)?.into_iter().collect();
    let (op, inferred) = ir.create_with_inferred_types(state);
    inferred.inspect_err(|_| ir.erase(op))?;
    Ok(op)
}

/// The result type of a TOSA op that has no `InferType`.
fn tosa_result_type(ir: &mut Ir, state: &OpState) -> Result<Option<TypeId>> {
    let element = match state.def.name {
        name if name.starts_with("tosa.") && state.def.has(Trait::Constant) => {
            return Ok(state.slots[0].and_then(|value| Some(ir.ctx().attr(value).ty()?.id())));
        }
        "tosa.equal" => Some(TypeId::I1),
        name if matches!(name, "tosa.concat" | "tosa.reshape")
            || name.starts_with("tosa.reduce_") =>
        {
            state.operands.first().map(|&input| ir.value(input).ty().element().id())
        }
        _ => None,
    };
    element.map(|element| by_tosa_shapes(ir, state, element)).transpose()
}

/// Shape rules work on verified ops, so this tries one whose result is unranked.
fn by_tosa_shapes(ir: &mut Ir, state: &OpState, element: TypeId) -> Result<TypeId> {
    let unranked = ir.ctx().unranked_tensor_type(element);
    let trial = ir.create_op(&state.clone().results(&[unranked]));
    let op = ir.op(trial);
    let ty = verify(op).map_err(Into::into).and_then(|()| {
        let shapes = result_shapes(op, &op, Strictness::Inference)?;
        Ok(shapes[0].as_ref().map_or(unranked, |shape| op.ctx().tensor_type(shape, element)))
    });
    ir.erase(trial);
    ty
}
