//! The result types that MLIR's and ptoas's builders infer.

use std::sync::Arc;

use tilir_ir::builtin::UNREGISTERED;
use tilir_ir::decl::constraints::i1_like;
use tilir_ir::{DYNAMIC, Ir, OpState, Trait, TypeId, TypeIds, verify};
use tilir_pto::TileType;
use tilir_tosa::shapes::{Strictness, result_shapes};

use super::Result;

/// The result types of an op that has none yet.
pub(super) fn result_types(ir: &mut Ir, state: &OpState) -> Result<TypeIds> {
    if let Some(types) = state.infer_result_types(ir).filter(|_| *state.def != UNREGISTERED) {
        return Ok(types);
    }
    let ctx = Arc::clone(ir.ctx());
    let operand = |index: usize| Some(ctx.ty(ir.value(*state.operands.get(index)?).type_id()));
    let types = match state.def.name {
        _ if state.def.has(Trait::Constant) => {
            state.slots[0].and_then(|value| ctx.attr(value).ty()).map(|ty| vec![ty.id()])
        }
        "pto.select" => operand(1).map(|ty| vec![ty.id()]),
        "pto.addui_extended" => operand(0).and_then(|ty| Some(vec![ty.id(), i1_like(ty)?])),
        "pto.subview" => subview(ir, state).map(|ty| vec![ty]),
        "tosa.equal" => Some(vec![by_tosa_shapes(ir, state, TypeId::I1)?]),
        name if matches!(name, "tosa.concat" | "tosa.reshape")
            || name.starts_with("tosa.reduce_") =>
        {
            let element = operand(0).map(|ty| ty.element().id());
            element
                .map(|element| by_tosa_shapes(ir, state, element))
                .transpose()?
                .map(|ty| vec![ty])
        }
        _ => None,
    };
    let unknown = || state.error("has result types that cannot be inferred from these arguments");
    Ok(types.ok_or_else(unknown)?.into())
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

/// The source's tile with the given sizes, all of it valid unless operands say how much is.
fn subview(ir: &Ir, state: &OpState) -> Option<TypeId> {
    const VALID_ROW: usize = 2;
    let ctx = ir.ctx();
    let source = ir.value(*state.operands.first()?).ty().downcast::<TileType>()?;
    let &[rows, cols] = ctx.attr(state.slots[state.slot_of(b"sizes")?]?).as_array()? else {
        return None;
    };
    let (rows, cols) = (ctx.attr(rows).as_i64()?, ctx.attr(cols).as_i64()?);
    let written = || ctx.attr((*state.slots.last()?)?).as_ints();
    let segments = if state.segments.is_empty() { written()? } else { &state.segments };
    let valid = |group, size: i64| {
        let range = state.def.operand_range(group, state.operands.len(), Some(segments));
        let Some(&[operand]) = state.operands.get(range) else { return size };
        tilir_pto::int_constant(ir.value(operand)).unwrap_or(DYNAMIC)
    };
    let valid = [valid(VALID_ROW, rows), valid(VALID_ROW + 1, cols)];
    Some(ctx.dialect_type(source.window([rows, cols], valid)))
}
