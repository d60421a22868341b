//! Constants and variables.

use tilir_arith as arith;
use tilir_ir::prelude::*;
use tilir_ml_program as ml_program;
use tilir_tosa::ops::Variable;
use tilir_tosa::types::BlockScaled;

use crate::element::{BLOCK, lowered_type};
use crate::emit::Lowering;

/// The same elements with the lowered type. Their bytes are shared, unless scales must join them.
fn lowered_elements(op: Op<'_>, values: Attr<'_>) -> Result<AttrId> {
    let (ctx, old) = (op.ctx(), values.ty());
    let Some((old, ty)) = old.zip(old.and_then(lowered_type)).filter(|(old, ty)| old != ty) else {
        return Ok(values.id());
    };
    let lowered = match (values.kind(), old.element().downcast::<BlockScaled>()) {
        (_, Some(scaled)) => {
            with_scales(values, scaled).and_then(|bytes| ctx.dense_attr(ty, bytes))
        }
        (AttrKind::Dense { data, .. }, _) => ctx.dense_attr(ty, data.clone()),
        (AttrKind::DenseResource { resource, .. }, _) => Some(ctx.resource_attr(ty, *resource)),
        _ => None,
    };
    lowered.ok_or_else(|| op.error("needs its elements in a dense constant or a resource"))
}

/// Each value's code followed by that of its block's scale.
fn with_scales(values: Attr<'_>, ty: &BlockScaled) -> Option<Vec<u8>> {
    let dense = values.as_dense_or_resource()?;
    let blocks = dense.len() / BLOCK as u64;
    if dense.is_splat() && ty.scales.len() == 1 {
        return Some(vec![dense.bytes_at(0)[0], ty.scales[0].bits() as u8]);
    } else if ty.scales.len() != 1 && ty.scales.len() as u64 != blocks {
        return None;
    }
    let scales = ty.scales.iter().flat_map(|scale| [scale.bits() as u8; BLOCK as usize]).cycle();
    let codes = dense.to_bytes().into_iter().cycle().take(dense.len() as usize);
    Some(codes.zip(scales).flat_map(<[u8; 2]>::from).collect())
}

/// A `tosa.const`, or an `arith.constant` whose elements have a sign.
pub(super) fn constant(l: &mut Lowering<'_, '_>) -> Result {
    let values = l.op().only_result().constant().expect("the op is a constant");
    let values = l.ctx.attr(lowered_elements(l.op(), values)?);
    let result = l.value(arith::CONSTANT::build(l.ctx, values));
    l.finish(&[result])
}

fn global_type(variable: Variable<'_>) -> TypeId {
    lowered_type(variable.ty()).unwrap_or(variable.ty().id())
}

pub(super) fn variable(l: &mut Lowering<'_, '_>) -> Result {
    let (variable, ctx) = (Variable(l.op()), l.ctx);
    let visibility = l.op().attr("sym_visibility").map(Attr::id);
    let mut state = OpState::grouped(&ml_program::GLOBAL, &[])
        .attr("sym_name", variable.sym_name().id())
        .attr("sym_visibility", visibility.unwrap_or_else(|| ctx.string_attr("private")))
        .attr("type", ctx.type_attr(global_type(variable)))
        .attr("is_mutable", AttrId::UNIT);
    if let Some(values) = variable.initial_value() {
        state.set_inherent("value", lowered_elements(l.op(), values)?);
    }
    l.create(state);
    l.finish(&[])
}

/// A read or a write, which unlike TOSA's must have exactly the type of the global.
pub(super) fn variable_access(l: &mut Lowering<'_, '_>) -> Result {
    let (name, _) = tilir_tosa::variable_access(l.op()).expect("the op names a variable");
    let variable = l.shared.symbols.resolve(l.op(), name).and_then(Op::cast::<Variable>);
    let ty = global_type(variable.ok_or_else(|| l.op().error("refers to no variable"))?);
    let global = l.ctx.symbol_attr(name.id());
    let state = match l.rw.converted_operands().first() {
        Some(&value) => OpState::grouped(&ml_program::GLOBAL_STORE, &[&[l.cast_shape(value, ty)]]),
        None => OpState::grouped(&ml_program::GLOBAL_LOAD, &[]).results(&[ty]),
    };
    let op = l.create(state.attr("global", global));
    l.finish(&l.results(op))
}
