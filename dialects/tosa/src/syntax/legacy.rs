//! Older spellings. Those of LLVM 21 and the clamp of TOSA 0.80 are read as today's; the rest of 0.80 is named as
//! what it is.

use tilir_ir::decl::AttrForm;
use tilir_ir::num::{ApFloat, RoundingMode};
use tilir_ir::prelude::*;

use crate::ops::{Clamp, Const, ConstShape, Opcode, Variable};

/// Says what became of an op that no longer exists.
pub(crate) fn explain_unknown(name: &str) -> Option<String> {
    let successor = match name.strip_prefix("tosa.")? {
        "int_div" | "div" => "intdiv",
        "reduce_prod" => "reduce_product",
        "variable.read" => "variable_read",
        "variable.write" => "variable_write",
        "fully_connected" => "conv2d",
        _ => return None,
    };
    Some(format!("'{name}' has given way to 'tosa.{successor}', so the file predates TOSA 1.0"))
}

/// The number of operands that an op had, and what has changed since.
fn former_operands(opcode: Opcode) -> Option<(usize, &'static str)> {
    use Opcode::*;
    const ZERO_POINTS: &str = "has no zero points as operands";
    Some(match opcode {
        Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => (3, ZERO_POINTS),
        MatMul => (2, ZERO_POINTS),
        AvgPool2d | Negate => (1, ZERO_POINTS),
        Reshape | Slice | Tile | Resize => (1, "has no !tosa.shape operand"),
        Pad => (2, "has no 'pad_const' operand"),
        Mul => (2, "has no 'shift' operand"),
        Rescale => (1, "has no multiplier, shift and zero points as operands"),
        Transpose => (2, "takes its permutation as an operand"),
        _ => return None,
    })
}

pub(crate) fn upgrade(ctx: &Context, state: &mut OpState) -> Result {
    const OLD_VALUE: &str = "has 'value' instead of 'values'";
    let (signature, Some(&opcode)) = (state.def.signature, state.def.interface::<Opcode>()) else {
        return Ok(());
    };
    let predates = |state: &OpState, what: &dyn std::fmt::Display| {
        Err(state.error(format_args!("{what}, so the file predates TOSA 1.0")))
    };
    if let Some((_, change)) =
        former_operands(opcode).filter(|&(count, _)| count == state.operands.len())
    {
        return predates(state, &change);
    }
    // LLVM 21 writes modes as strings. One that names no mode stays, for the verifier to report.
    for (def, slot) in signature.attrs.iter().zip(&mut state.slots) {
        if let AttrForm::Enum(modes) = def.form
            && let Some(mode) = slot.and_then(|attr| modes.value_of(ctx.attr(attr).as_bytes()?))
        {
            *slot = Some(modes.encode(ctx, mode));
        }
    }
    let lacks = |slot: usize| state.slots[slot].is_none();
    let has_old_value =
        || state.discardable.iter().any(|entry| ctx.name_bytes(entry.name) == b"value");
    match opcode {
        // LLVM 21 has `name`.
        Opcode::Variable if lacks(Variable::ATTRS.sym_name.slot) => {
            state.slots[Variable::ATTRS.sym_name.slot] = state.take_attr(ctx, "name");
            Ok(())
        }
        Opcode::Const if lacks(Const::ATTRS.values.slot) && has_old_value() => {
            predates(state, &OLD_VALUE)
        }
        Opcode::ConstShape if lacks(ConstShape::ATTRS.values.slot) && has_old_value() => {
            predates(state, &OLD_VALUE)
        }
        Opcode::Clamp if lacks(Clamp::ATTRS.min_val.slot) && lacks(Clamp::ATTRS.max_val.slot) => {
            upgrade_clamp(ctx, state)
        }
        _ => Ok(()),
    }
}

/// The old clamp had one pair of bounds for integers and one for floats, in types of their own.
fn upgrade_clamp(ctx: &Context, state: &mut OpState) -> Result {
    let Some(stored) = state.result_types.first().map(|&ty| ctx.ty(ty).storage_element()) else {
        return Ok(());
    };
    let keys = Clamp::ATTRS;
    for (key, int_name, float_name) in
        [(keys.min_val, "min_int", "min_fp"), (keys.max_val, "max_int", "max_fp")]
    {
        let (int, float) = (state.take_attr(ctx, int_name), state.take_attr(ctx, float_name));
        let (name, bound) = match stored.as_float() {
            Some(_) => (
                float_name,
                float.and_then(|bound| float_bound(stored, ctx.attr(bound).as_float()?)),
            ),
            None => {
                (int_name, int.and_then(|bound| integer_bound(stored, ctx.attr(bound).as_i64()?)))
            }
        };
        ensure!(
            state,
            bound.is_some() || int.or(float).is_none(),
            "has the bounds of TOSA 0.80, but no number in '{name}' for '{stored}'"
        );
        state.slots[key.slot] = bound;
    }
    Ok(())
}

fn integer_bound(ty: Type<'_>, bound: i64) -> Option<AttrId> {
    let width = ty.as_integer()?.0.clamp(1, 64);
    let (least, most) = match ty.is_unsigned() || width == 1 {
        true => (0, i64::MAX >> (63 - width.min(63))),
        false => (i64::MIN >> (64 - width), i64::MAX >> (64 - width)),
    };
    Some(ty.ctx().int_attr(ty.id(), bound.clamp(least, most)))
}

/// The nearest value of the type, or its largest if it has no infinity to overflow to.
fn float_bound(ty: Type<'_>, bound: ApFloat) -> Option<AttrId> {
    let format = ty.as_float()?;
    let (nearest, largest) =
        (bound.convert(format, RoundingMode::NearestEven), ApFloat::largest(format));
    let overflows =
        !bound.is_nan() && !format.has_infinity() && bound.abs().to_f64() > largest.to_f64();
    let saturated = if bound.is_negative() { largest.neg() } else { largest };
    Some(ty.ctx().apfloat_attr(if overflows { saturated } else { nearest.value }))
}
