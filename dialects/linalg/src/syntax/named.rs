//! The named ops: `indexing_maps = [...] {attributes} ins(...) outs(...) -> results`.

use tilir_ir::AttrClass;
use tilir_ir::affine::AffineMap;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Rewriter;

use super::{has_implied_maps, maps_attr, parse_operands, print_operands};
use crate::body::{Body, add_implied_body};
use crate::indexing::{INDEXING_MAPS, Indexing, nest_maps, window};
use crate::structured::shape_of;
use crate::{ELEMENTWISE, Elementwise, ElementwiseKind, Pointwise, Structured};

pub fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    if *state.def == ELEMENTWISE {
        parse_kind(p, state)?;
    } else if std::ptr::eq(state.def.signature, Pointwise::signature()) {
        p.saw_spelling_until(Syntax::Llvm23);
    }
    let maps_slot = state.def.slot_of(INDEXING_MAPS);
    if let Some(slot) = maps_slot.filter(|_| p.eat_keyword(INDEXING_MAPS)) {
        p.expect("=")?;
        state.slots[slot] = Some(p.attr()?);
    }
    p.property_dict(state)?;
    let (loc, indexing) =
        (p.loc(), state.def.interface::<Indexing>().expect("the op is structured"));
    p.attr_dict(state)?;
    if let Err(why) = indexing.check_window(window(p.ctx(), state.def, &state.slots)) {
        return Err(Diagnostic::error(loc, state.error(why).message()));
    }
    parse_operands(p, state)?;
    p.attr_dict(state)?;
    state.result_types = p.optional_arrow_types()?;
    spell_out_maps(p.ir(), state);
    add_implied_body(p.ir_mut(), state)
}

/// Gives an op that can have `indexing_maps` its default ones, as MLIR does.
pub fn spell_out_maps(ir: &Ir, state: &mut OpState) {
    let Some(slot) = state.def.slot_of(INDEXING_MAPS).filter(|&slot| state.slots[slot].is_none())
    else {
        return;
    };
    let maps = match (state.def.interface::<Indexing>(), state.operands.last()) {
        (Some(Indexing::Nest(loops, operands)), _) => nest_maps(loops, operands, [None; 2]),
        (Some(Indexing::Pointwise), Some(&output)) => {
            let identity = AffineMap::identity(shape_of(ir.value(output)).len() as u32);
            smallvec::smallvec![std::borrow::Cow::Owned(identity); state.operands.len()]
        }
        _ => return,
    };
    state.slots[slot] = Some(maps_attr(ir.ctx(), &maps));
}

/// Replaces an op such as `linalg.add` with the `linalg.elementwise` of its kind.
pub fn make_elementwise(ir: &mut Ir, id: OpId) {
    let op = ir.op(id);
    let Some(&Body::Apply(kind)) = op.def().interface() else { return };
    let (inputs, outputs) = (Structured(op).inputs().ids(), Structured(op).outputs().ids());
    let mut state = OpState::grouped(&ELEMENTWISE, &[&inputs, &outputs])
        .with(op.ctx(), Elementwise::ATTRS.kind, kind)
        .results(&op.results().type_ids());
    state.discardable = Structured(op).discardable_for(&ELEMENTWISE);
    spell_out_maps(ir, &mut state);
    let body = op.region(0).id();
    let mut rw = Rewriter::new(ir, id);
    let state = state.region(rw.take_blocks(body));
    rw.replace_with(id, state);
}

fn parse_kind(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let kind = if p.eat_keyword("kind") {
        p.saw_spelling_until(Syntax::Llvm23);
        p.expect("=").and_then(|()| p.attr())?
    } else {
        p.saw_spelling_since(Syntax::Llvm24);
        p.attr_in_form(ElementwiseKind::FORM)?
    };
    state.slots[Elementwise::ATTRS.kind.slot] = Some(kind);
    Ok(())
}

pub fn print(p: &mut Printer<'_>, op: Op<'_>) {
    if let Some(kind) = op.cast::<Elementwise<'_>>().map(|it| it.kind().keyword()) {
        let is_short = p.syntax() >= Syntax::Llvm24;
        p.text(if is_short { " <" } else { " kind=#linalg.elementwise_kind<" });
        p.text(kind);
        p.text(">");
    }
    let maps = op.def().slot_of(INDEXING_MAPS).and_then(|slot| op.slot(slot));
    if let Some(maps) = maps.filter(|_| !has_implied_maps(Structured(op))) {
        p.text(" indexing_maps = ");
        p.attr(maps);
    }
    p.attr_dict(op, &[SEGMENT_SIZES, INDEXING_MAPS, Elementwise::ATTRS.kind.name]);
    print_operands(p, Structured(op));
    p.optional_arrow_types(op.results().map(Value::type_id));
}
