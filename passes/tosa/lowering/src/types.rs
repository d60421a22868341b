//! How types change, and the casts between lowered values and the ops that stay.

use tilir_ir::builtin::UNREALIZED_CONVERSION_CAST;
use tilir_ir::conversion::TypeConverter;
use tilir_ir::prelude::*;
use tilir_quant::SCAST;
use tilir_tosa::types::is_quantized;

use crate::element::lowered_type;

/// Gives tensors the signless or float type that stores their elements, and makes a `!tosa.shape`
/// a tensor of `index`.
pub fn type_converter() -> TypeConverter<'static> {
    TypeConverter::new(lowered_type).materialization(|b, value, ty| {
        let (from, to) = (b.ir.value(value).ty(), b.ctx().ty(ty));
        if !from.is_tensor() || !to.is_tensor() {
            return None;
        }
        let is_stored =
            is_quantized(from) != is_quantized(to) && from.storage_element().is_integer();
        let of_elements: &OpDef = if is_stored { &SCAST } else { &UNREALIZED_CONVERSION_CAST };
        let reshaped = to.with_element(from.element().id());
        let value = cast(b, &tilir_tensor::CAST, value, reshaped);
        Some(cast(b, of_elements, value, ty))
    })
}

fn cast(b: &mut Builder<'_>, def: &'static OpDef, value: ValueId, ty: TypeId) -> ValueId {
    if b.ir.value(value).type_id() == ty {
        return value;
    }
    b.create_value(OpState::grouped(def, &[&[value]]).results(&[ty]))
}

/// Whether an op only changes the type that the same bits have.
pub(crate) fn is_cast(op: Op<'_>) -> bool {
    op.is(&SCAST) || op.is(&UNREALIZED_CONVERSION_CAST) && op.num_operands() == 1
}
