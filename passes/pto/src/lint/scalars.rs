//! Constants that the elements of a tile cannot hold.

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::{Diagnostic, Op, Signedness, Type};
use tilir_pto::{TileType, accesses};

/// The operands that an op converts to the type of its elements.
const CONVERTED: &[&str] = &["scalar", "slope", "val", "pad_value"];

pub(super) fn out_of_range(op: Op<'_>) -> Option<Diagnostic> {
    let operands = &op.def().signature.operands;
    let group = operands.iter().position(|operand| CONVERTED.contains(&operand.name))?;
    let scalar = op.operand_group(group).next()?;
    let (constant, element) = (scalar.constant()?, element_of(op)?);
    // An integer as wide as the elements is their bits, whatever their sign.
    let width_of = |ty: Type<'_>| ty.as_integer().map(|(width, _)| width);
    if width_of(element).is_some() && width_of(element) == width_of(scalar.ty()) {
        return None;
    }
    let value = match constant.as_float() {
        Some(float) => float.to_f64(),
        None => constant.as_i64()? as f64,
    };
    let fault = match element.as_float() {
        Some(format) => float_fault(value, format),
        None => integer_fault(value, element.as_integer()?),
    }?;
    Some(super::warning(op, format_args!("has the scalar {constant}, which {fault} {element}")))
}

/// The type that the scalar meets: that of the last tile read, since masks come first, or else that
/// of the tile written.
fn element_of(op: Op<'_>) -> Option<Type<'_>> {
    let tiles = accesses(op)
        .filter_map(|(value, access)| Some((value.ty().downcast::<TileType>()?, access.writes())));
    let (tile, _) = tiles.max_by_key(|&(_, is_written)| !is_written)?;
    Some(op.ctx().ty(tile.element))
}

/// Rounding is expected of floats; losing the whole value is not.
fn float_fault(value: f64, format: FloatFormat) -> Option<&'static str> {
    let held = ApFloat::from_f64(format, value);
    if value.is_finite() && !held.is_finite() {
        return Some("is out of the range of");
    }
    (value != 0.0 && held.is_zero()).then_some("rounds to zero in")
}

fn integer_fault(value: f64, (width, signedness): (u32, Signedness)) -> Option<&'static str> {
    let half = f64::from(width - 1).exp2();
    let range = match signedness {
        Signedness::Signed => -half..half,
        Signedness::Unsigned => 0.0..2.0 * half,
        Signedness::Signless => -half..2.0 * half,
    };
    if !range.contains(&value) {
        return Some("is out of the range of");
    }
    (value.fract() != 0.0).then_some("loses its fraction in")
}
