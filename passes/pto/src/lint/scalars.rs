//! Constants that the elements of a tile cannot hold.

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::{Diagnostic, Op, Signedness, Type};
use tilir_pto::roles::ElementValue;
use tilir_pto::{TileType, accesses};

pub(super) fn out_of_range(op: Op<'_>) -> Option<Diagnostic> {
    let mut scalars = op.operands_with_role::<ElementValue>().map(|(operand, _)| operand.value());
    let (scalar, constant) = scalars.find_map(|scalar| Some((scalar, scalar.constant()?)))?;
    let element = element_of(op)?;
    // An integer as wide as the elements is taken as a bit pattern, so it always fits.
    let width_of = |ty: Type<'_>| ty.as_integer().map(|(width, _)| width);
    if width_of(element).is_some() && width_of(element) == width_of(scalar.ty()) {
        return None;
    }
    let value = match constant.as_float() {
        Some(float) => float.to_f64(),
        None => constant.as_i64()? as f64,
    };
    let loss = match element.as_float() {
        Some(format) => float_loss(value, format),
        None => integer_loss(value, element.as_integer()?),
    }?;
    Some(super::warning(op, format_args!("has the scalar {constant}, which {loss} {element}")))
}

/// The type that the scalar is converted to: the element type of the last tile read, since masks
/// come first, or else that of the tile written.
fn element_of(op: Op<'_>) -> Option<Type<'_>> {
    let tiles = accesses(op)
        .filter_map(|(value, access)| Some((value.ty().downcast::<TileType>()?, access.writes())));
    let (tile, _) = tiles.max_by_key(|&(_, is_written)| !is_written)?;
    Some(op.ctx().ty(tile.element))
}

/// Rounding is expected of floats; losing the whole value is not.
fn float_loss(value: f64, format: FloatFormat) -> Option<&'static str> {
    let held = ApFloat::from_f64(format, value);
    if value.is_finite() && !held.is_finite() {
        return Some("is out of the range of");
    }
    (value != 0.0 && held.is_zero()).then_some("rounds to zero in")
}

fn integer_loss(value: f64, (width, signedness): (u32, Signedness)) -> Option<&'static str> {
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
