//! Giving tensors another element type, wherever an op mentions them.

use tilir_ir::conversion::TypeConverter;
use tilir_ir::prelude::*;
use tilir_tosa::types::is_quantized;
use tilir_tosa::{Opcode, mentioned_types};

/// The new type for an element type that changes.
pub(crate) type NewElement = fn(Type<'_>) -> Option<TypeId>;

/// Converts the elements of tensors. Scalars keep their types.
pub(crate) fn tensor_converter(new_element: NewElement) -> TypeConverter<'static> {
    TypeConverter::new(move |ty| match *ty.kind() {
        TypeKind::Tensor { element, .. } => {
            Some(new_element(ty.ctx().ty(element)).map_or(ty.id(), |new| ty.with_element(new)))
        }
        _ => None,
    })
}

/// The inherent attributes of `op` that change, by slot. `convert` makes a number or a constant of a new type.
pub(crate) fn converted_attrs(
    op: Op<'_>,
    types: &TypeConverter<'_>,
    new_element: NewElement,
    mut convert: impl FnMut(Attr<'_>, TypeId) -> Result<AttrId>,
) -> Result<Vec<(OpId, usize, AttrId)>> {
    let mut changes = Vec::new();
    for slot in 0..op.slots().len() {
        let Some(attr) = op.slot(slot) else { continue };
        let Some(ty) = attr.as_type().or(attr.ty()) else { continue };
        // Only in TOSA's ops is the type of a number, or a scalar type, that of some tensor's elements.
        let is_tosa = || Opcode::of(op).is_some();
        let new = new_element(ty).filter(|_| is_tosa()).unwrap_or_else(|| types.convert(ty));
        // Constants and bounds of a quantized type are of its storage type, which stays.
        if ty == new || is_tosa() && mentioned_types(op).any(|ty| is_quantized(ty.element())) {
            continue;
        }
        let is_type = matches!(attr.kind(), AttrKind::Type(_));
        changes.push((
            op.id(),
            slot,
            if is_type { op.ctx().type_attr(new) } else { convert(attr, new)? },
        ));
    }
    Ok(changes)
}
