//! The custom forms.

pub mod generic;
pub mod named;
pub mod short;

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Rewriter;
use tilir_ir::{NamedAttr, Shape};

use crate::Structured;
use crate::body::{Body, has_own_body};
use crate::indexing::{INDEXING_MAPS, Indexing, nest_maps, window};

/// MLIR caches the maps of some named ops in this attribute, and its generic form shows the cache.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

pub fn memoized_maps(op: Op<'_>) -> Option<NamedAttr> {
    let is_cached = matches!(Structured(op).indexing(), Indexing::Nest(..));
    is_cached.then(|| op.ctx().named(MEMOIZED_MAPS, maps_attr(op.ctx(), &Structured(op).maps())))
}

/// MLIR would believe a cache that has gone stale, so such an op has no one meaning.
pub fn drop_memoized_maps(ctx: &Context, state: &mut OpState) -> Result {
    let cached =
        state.take_attr(ctx, MEMOIZED_MAPS).filter(|_| state.def.slot_of(INDEXING_MAPS).is_none());
    if let Some((cached, Indexing::Nest(loops, operands))) = cached.zip(state.def.interface())
        && cached
            != maps_attr(ctx, &nest_maps(loops, operands, window(ctx, state.def, &state.slots)))
    {
        return Err(state.error(format_args!("has other maps than those in '{MEMOIZED_MAPS}'")));
    }
    Ok(())
}

/// The array of some maps.
pub fn maps_attr(ctx: &Context, maps: &crate::Maps<'_>) -> AttrId {
    let maps = maps.iter().map(|map| ctx.intern_attr(AttrKind::AffineMap((**map).clone())));
    ctx.array_attr(&maps.collect::<Vec<_>>())
}

/// Whether an op that may leave out its maps has the ones that it would then get.
fn has_implied_maps(op: Structured<'_>) -> bool {
    !matches!(op.indexing(), Indexing::Given) && op.maps() == op.indexing().implied_maps(op)
}

/// The custom form does not tell whether default maps or an empty permutation are spelled out, or whether the constants
/// of an implied body have been moved out of it.
pub fn normalize(ir: &mut Ir, op: OpId) {
    if ir.op(op).def().interface::<Body>().is_some() && !has_own_body(ir.op(op)) {
        let body = Structured(ir.op(op)).body().id();
        Rewriter::new(ir, op).erase_block(body);
        crate::build::complete(ir, op).expect("the op had its implied body");
    }
    let outer = crate::Pack::ATTRS.outer_dims_perm.name;
    if ir.op(op).def().slot_of(outer).is_some() && crate::Packing::of(ir.op(op)).outer.is_empty() {
        ir.remove_attr(op, outer);
    }
    let structured = ir.op(op).cast::<Structured<'_>>();
    if structured
        .is_some_and(|it| it.0.def().slot_of(INDEXING_MAPS).is_some() && has_implied_maps(it))
    {
        ir.remove_attr(op, INDEXING_MAPS);
    }
}

/// Reads `ins(%a, %b : A, B) outs(%c : C)`, of which either part may be missing. Returns the number of inputs.
fn parse_operands(p: &mut Parser<'_>, state: &mut OpState) -> Result<usize> {
    let mut counts = [0; 2];
    for (keyword, count) in ["ins", "outs"].into_iter().zip(&mut counts) {
        if p.eat_keyword(keyword) {
            p.expect("(")?;
            let operands = p.operands()?;
            let types = if operands.is_empty() && !p.at(":") {
                Default::default()
            } else {
                p.expect(":").and_then(|()| p.types())?
            };
            p.expect(")")?;
            p.resolve_all(&operands, &types, &mut state.operands)?;
            *count = operands.len();
        }
    }
    if state.def.has_segments() {
        state.segments.extend(counts.map(|count| count as i64));
    }
    Ok(counts[0])
}

fn print_operands(p: &mut Printer<'_>, op: Structured<'_>) {
    for (open, values) in [(" ins(", op.inputs()), (" outs(", op.outputs())] {
        if !values.is_empty() {
            p.text(open);
            p.values(values.clone());
            p.text(" : ");
            p.types(values.map(Value::type_id));
            p.text(")");
        }
    }
}

/// Reads `name = [1, 2]` into the attribute of that name.
pub fn parse_int_list(p: &mut Parser<'_>, state: &mut OpState, name: &str) -> Result {
    p.expect_keyword(name)?;
    p.expect("=")?;
    let numbers: Shape = p.list_of("[", "]", |p| p.integer::<i64>())?;
    state.set_inherent(name, p.ctx().int_array_attr(TypeId::I64, &numbers));
    Ok(())
}

/// Writes ` name = [1, 2]`.
pub fn print_int_list(p: &mut Printer<'_>, name: &str, numbers: &[i64]) {
    p.text(" ");
    p.text(name);
    p.list(" = [", "]", numbers, |p, &number| p.int(number));
}

/// MLIR's parser gives `linalg.unpack` segment sizes that it has no use for.
pub fn drop_segment_sizes(ctx: &Context, state: &mut OpState) -> Result {
    state.take_attr(ctx, SEGMENT_SIZES);
    Ok(())
}
