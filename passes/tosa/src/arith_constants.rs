//! `arith.constant` of a tensor, as `tosa.const`.

use tilir_ir::prelude::*;
use tilir_tosa::{build, is_tosa_tensor};

/// Replaces an `arith.constant` that TOSA can hold, and says whether it did.
pub(crate) fn convert(ir: &mut Ir, id: OpId) -> bool {
    let op = ir.op(id);
    if !op.has(Trait::Constant) || op.name() != "arith.constant" {
        return false;
    }
    let (ty, loc) = (op.result(0).ty(), op.loc());
    let values =
        op.result(0).constant().filter(|values| values.is_elements() && is_tosa_tensor(ty));
    let Some((values, ty)) = values.map(|values| (values.id(), ty.id())) else { return false };
    let constant = build::constant(&mut ir.builder(Position::Before(id), loc), ty, values);
    ir.replace_op(id, &[constant]);
    true
}
