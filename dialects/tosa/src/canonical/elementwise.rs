//! Patterns of elementwise ops.

use std::cmp::Ordering::{Greater, Less};

use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};

use super::bypass;
use crate::ops::{CAST, CLAMP, Cast, Clamp, LogicalNot, Opcode, Select};
use crate::target::{Extension, Feature, Target, Version};
use crate::{NanMode, compare_numbers, signatures};

/// `select(not(p), a, b)` is `select(p, b, a)`.
pub(crate) fn select_on_negation(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let select = Select(rw.op(id));
    let condition = select.input1().defined_as::<LogicalNot>()?.input1();
    let operands = [condition, select.input3(), select.input2()].map(Value::id);
    rw.modify(id, |ir| ir.set_operands(id, &operands));
    Some(())
}

/// A clamp to the whole range of its type does nothing, unless it replaces NaN.
pub(crate) fn unbounded_clamp(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let clamp = Clamp(rw.op(id));
    let (min, max, element) = (clamp.min_val(), clamp.max_val(), clamp.input().ty().element());
    require(match (min.as_int().zip(max.as_int()), min.as_float().zip(max.as_float())) {
        (Some((min, max)), _) if element.is_unsigned() || element == TypeId::I1 => {
            min.is_zero() && max.is_all_ones()
        }
        (Some((min, max)), _) => element.is_integer() && min.is_signed_min() && max.is_signed_max(),
        (_, Some((min, max))) => {
            (min.to_f64(), max.to_f64()) == (f64::NEG_INFINITY, f64::INFINITY)
                && min.is_infinite()
                && max.is_infinite()
                && clamp.nan_mode() == NanMode::Propagate
        }
        _ => false,
    })?;
    bypass(rw, id)
}

/// Two clamps whose ranges overlap are one clamp to the overlap.
pub(crate) fn clamp_of_clamp(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Clamp(rw.op(id));
    let inner = outer.input().defined_as::<Clamp>()?;
    // A NaN that only the outer one replaces becomes its own lower bound, not that of the overlap.
    require((inner.nan_mode(), outer.nan_mode()) != (NanMode::Propagate, NanMode::Ignore))?;
    let starts_below =
        |a: Clamp<'_>, b: Clamp<'_>| compare_numbers(a.min_val(), b.max_val()) == Some(Less);
    require(starts_below(inner, outer) && starts_below(outer, inner))?;
    let pick =
        |a: Attr<'_>, b: Attr<'_>, wanted, of_floats: fn(&ApFloat, &ApFloat) -> ApFloat| match a
            .as_float()
            .zip(b.as_float())
        {
            Some((a, b)) => rw.ctx().apfloat_attr(of_floats(&a, &b)),
            None if compare_numbers(a, b) == Some(wanted) => a.id(),
            None => b.id(),
        };
    let ctx = rw.ctx();
    let min = ctx.attr(pick(inner.min_val(), outer.min_val(), Greater, ApFloat::maximum));
    let max = ctx.attr(pick(inner.max_val(), outer.max_val(), Less, ApFloat::minimum));
    let state = CLAMP::build(ctx, inner.input(), min, max).with(
        ctx,
        Clamp::ATTRS.nan_mode,
        inner.nan_mode(),
    );
    rw.replace_with(id, state);
    Some(())
}

/// A cast that loses nothing can be skipped by the next, where the target has the direct cast.
pub(crate) fn cast_of_widening_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = Cast(rw.op(id));
    let inner = outer.input().defined_as::<Cast>()?;
    let [from, via, to] =
        [inner.input(), inner.output(), outer.output()].map(|value| value.ty().element());
    require(match (from.as_float(), via.as_float()) {
        (Some(from), Some(via)) => via.contains(from),
        _ => from.is_signless() && via.is_signless() && from.width() < via.width(),
    })?;
    // The outer cast would read the sign-extended bits as magnitude.
    require(inner.input_unsigned() || !outer.input_unsigned() || from == TypeId::I1)?;
    let is_identity = inner.input().type_id() == outer.output().type_id();
    require(
        is_identity || signatures::allows(target_or_any_1_0(outer.0), Opcode::Cast, &[from, to]),
    )?;
    let state = CAST::build(inner.input()).with(
        rw.ctx(),
        Cast::ATTRS.input_unsigned,
        inner.input_unsigned(),
    );
    rw.replace_with(id, state);
    Some(())
}

/// Without a target, a rewrite may only use what the oldest version has.
fn target_or_any_1_0(op: Op<'_>) -> Target {
    Target::attached(op).unwrap_or_else(|| {
        let extensions =
            Extension::ALL.iter().filter(|extension| extension.version() == Version::V1_0);
        extensions
            .fold(Target::DEFAULT, |target, &extension| target.with(Feature::Extension(extension)))
    })
}
