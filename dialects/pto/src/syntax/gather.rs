//! The forms of `pto.tgather` and `pto.tscatter`:
//!
//! ```text
//! ins(%src, {maskPattern = #pto.mask_pattern<P0101>} : T, "row") outs(%dst : T)
//! ins(%src, %indices, %tmp : T, I, I) outs(%dst : T)
//! ins(%src, %kValue, %tmp : T, f32, T) outs(%dst, %cdst : I, I)
//! ```

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, ValueIds};

use super::ins_outs::{parse_list, print_list};
use crate::MaskPattern;
use crate::ops::{TGATHER, TGather, TScatter};

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    p.expect_keyword("ins")?;
    p.expect("(")?;
    let src = p.operand()?;
    p.expect(",")?;
    let (mut operands, mut inputs) = (vec![src], ValueIds::new());
    let types = if p.at("{") {
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        if p.eat(",") {
            state.set_inherent("axis", p.attr()?);
        }
        [ty].into_iter().collect()
    } else {
        operands.extend(p.operands()?);
        p.expect(":").and_then(|()| p.types())?
    };
    p.expect(")")?;
    p.resolve_all(&operands, &types, &mut inputs)?;
    let outputs = parse_list(p, "outs", |_, _| Ok(()))?;
    let ((src, extra), (dst, counts)) = (inputs.split_at(1), outputs.split_at(1));
    if state.def == &TGATHER {
        let (first, tmp) = extra.split_at(extra.len().min(1));
        let (indices, key) = if counts.is_empty() { (first, &[][..]) } else { (&[][..], first) };
        [src, dst, counts, indices, tmp, key]
            .into_iter()
            .for_each(|group| state.push_operand_group(group));
    } else {
        ensure!(
            state,
            counts.is_empty(),
            "has {} in 'outs', but takes 1",
            counted(outputs.len(), "operand")
        );
        [src, dst, extra].into_iter().for_each(|group| state.push_operand_group(group));
    }
    if p.eat_keyword("maskPattern") {
        p.expect("=")?;
        state.set_inherent("maskPattern", p.attr()?);
    }
    p.attr_dict(state).map(drop)
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let (src, dst, pattern) = match_op!(op, {
        it @ TGather | TScatter => (it.src(), it.dst(), it.mask_pattern()),
        _ => return,
    });
    let (extra, counts, axis) = match op.cast::<TGather<'_>>() {
        Some(it) => ([it.indices().or(it.k_value()), it.tmp()], it.cdst(), it.printed_axis()),
        None => ([TScatter(op).indexes(), None], None, TScatter(op).axis()),
    };
    if let Some(pattern) = pattern {
        let ctx = op.ctx();
        let pattern = ctx.attr(MaskPattern::encode(ctx, pattern));
        p.text(" ins(");
        p.value(src);
        p.display(format_args!(", {{maskPattern = {pattern}}} : "));
        p.ty(src.type_id());
        if let Some(axis) = axis {
            p.display(format_args!(", {}", ctx.attr(StringAttr::encode(ctx, axis))));
        }
        p.text(")");
    } else {
        print_list(p, " ins(", [src].into_iter().chain(extra.into_iter().flatten()), |_| {});
    }
    print_list(p, " outs(", [dst].into_iter().chain(counts), |_| {});
    p.attr_dict(op, &["maskPattern", "axis", SEGMENT_SIZES]);
}

/// Gives a `pto.tgather` the axis that it is printed with.
pub(crate) fn add_printed_axis(ir: &mut Ir, op: OpId) {
    let gather = ir.op(op).cast::<TGather<'_>>().filter(|gather| gather.axis().is_none());
    if gather.is_some_and(|gather| gather.printed_axis().is_some()) {
        ir.set(op, TGather::ATTRS.axis, b"row");
    }
}
