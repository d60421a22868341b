//! Giving tensors another element type, wherever an op mentions them.

use tilir_ir::prelude::*;

/// The new type for an element type that changes.
pub(crate) type NewElement = fn(Type<'_>) -> Option<TypeId>;

/// The new type of a tensor, or of a function on tensors, if it changes.
pub(crate) fn retyped(ty: Type<'_>, new_element: NewElement) -> Option<TypeId> {
    let ctx = ty.ctx();
    match ty.kind() {
        TypeKind::Tensor { .. } => Some(ty.with_element(new_element(ty.element())?)),
        TypeKind::Function { inputs, results } => {
            let all = |types: &[TypeId]| {
                types
                    .iter()
                    .map(|&id| retyped(ctx.ty(id), new_element).unwrap_or(id))
                    .collect::<Vec<_>>()
            };
            Some(ctx.function_type(&all(inputs), &all(results))).filter(|&new| new != ty.id())
        }
        _ => None,
    }
}

/// The inherent attributes of `op` that change, by slot. `convert` makes a number or a constant of a new type.
pub(crate) fn retyped_attrs(
    op: Op<'_>,
    new_element: NewElement,
    mut convert: impl FnMut(Attr<'_>, TypeId) -> Result<AttrId>,
) -> Result<Vec<(usize, AttrId)>> {
    // Other ops' numbers and bare types are not those of their tensors' elements.
    let describes_elements = tilir_tosa::Opcode::of(op).is_some();
    // Constants and bounds of a quantized type are of its storage type, which stays.
    if describes_elements
        && tilir_tosa::mentioned_types(op).any(|ty| tilir_tosa::types::is_quantized(ty.element()))
    {
        return Ok(Vec::new());
    }
    let (ctx, mut changes) = (op.ctx(), Vec::new());
    for (slot, attr) in (0..op.slots().len()).filter_map(|slot| Some((slot, op.slot(slot)?))) {
        let Some(ty) = attr.as_type().or(attr.ty()) else { continue };
        let Some(new) =
            retyped(ty, new_element).or_else(|| new_element(ty).filter(|_| describes_elements))
        else {
            continue;
        };
        changes.push((
            slot,
            if matches!(attr.kind(), AttrKind::Type(_)) {
                ctx.type_attr(new)
            } else {
                convert(attr, new)?
            },
        ));
    }
    Ok(changes)
}
