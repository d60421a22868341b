//! `linalg.pack` and `linalg.unpack`.

use tilir_ir::Shape;
use tilir_ir::interfaces::Constants;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Folded, Rewriter, require};
use tilir_shaped::{Mixed, Window};
use tilir_tensor::{CAST, ExtractSlice, cast_to, precise_source, shape_origin};

use super::shapes::replace_with_casts;
use super::{moved_splat, on_tensors};
use crate::structured::shape_of;
use crate::{PACK, Packing, UNPACK};

pub fn fold(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let splat = moved_splat(op, constants[0])?;
    let element = constants[0]?.as_dense()?.attr_at(0);
    require(Packing::of(op).padding.is_none() || constants[2].map(Attr::id) == element)?;
    Some(splat.into())
}

/// A pack of an unpack, or the other way round.
pub fn round_trip(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = on_tensors(rw.op(op))?;
    let inner = outer.operand(0).defined_by(if outer.is(&PACK) { &UNPACK } else { &PACK })?;
    let (first, second, source) = (Packing::of(inner), Packing::of(outer), inner.operand(0));
    let shape = shape_of(second.plain);
    require(source.ty() == outer.only_result().ty() && first.inner == second.inner)?;
    require(first.padding.is_none() && second.padding.is_none())?;
    require((0..shape.len()).all(|at| first.outer_source(at) == second.outer_source(at)))?;
    let is_same = |(a, b): (Mixed, Mixed)| {
        a == b || a.constant(rw).is_some() && a.constant(rw) == b.constant(rw)
    };
    require(first.tiles().into_iter().zip(second.tiles()).all(is_same))?;
    // An unpack into a dynamic size may drop the end of the last tile.
    let keeps_size = |&at: &i64| shape[at as usize] != DYNAMIC;
    require(outer.is(&PACK) || second.plain == source || second.inner.iter().all(keeps_size))?;
    let source = source.id();
    rw.replace(op, &[source]);
    Some(())
}

pub fn needless_padding(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let packing = Packing::of(rw.op(op));
    let (shape, tiles) = (shape_of(packing.plain), packing.tiles());
    let divides = |(&at, tile): (&i64, &Mixed)| matches!((shape[at as usize], *tile), (size @ 0.., Mixed::Static(tile)) if size % tile == 0);
    require(packing.padding.is_some() && packing.inner.iter().zip(&tiles).all(divides))?;
    let state = Packing::state(rw.op(op), [packing.plain.id(), packing.packed.id()], None, &tiles);
    rw.replace_with(op, state);
    Some(())
}

/// A dimension without tiles has the same size in both operands.
pub fn infer_sizes(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let packing = Packing::of(on_tensors(rw.op(op))?);
    let (mut plain, mut packed) =
        (Shape::from(shape_of(packing.plain)), Shape::from(shape_of(packing.packed)));
    for at in 0..plain.len() {
        let source = packing.outer_source(at);
        if !packing.inner.contains(&(source as i64)) {
            let size = plain[source].max(packed[at]);
            (plain[source], packed[at]) = (size, size);
        }
    }
    let mut types =
        [packing.plain.ty().with_shape(&plain), packing.packed.ty().with_shape(&packed)];
    require(types != [packing.plain.type_id(), packing.packed.type_id()])?;
    if rw.op(op).is(&UNPACK) {
        types.reverse();
    }
    let (mut state, loc) = (OpState::like(rw.op(op)), rw.op(op).loc());
    for (operand, ty) in state.operands.iter_mut().zip(types) {
        *operand = cast_to(rw, Position::Before(op), *operand, ty, loc);
    }
    state.result_types[0] = types[1];
    replace_with_casts(rw, op, state);
    Some(())
}

/// Takes the operands from before casts that only forget sizes, and the tiles from the packed type.
pub fn absorb_casts(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = on_tensors(rw.op(op))?;
    let operands = [old.operand(0), old.operand(1)];
    require(operands.iter().any(|&it| precise_source(it).is_some()))?;
    let [source, dest] = operands.map(|it| precise_source(it).unwrap_or(it));
    let [plain, packed] = if old.is(&PACK) { [source, dest] } else { [dest, source] }.map(shape_of);
    let packing = Packing::of(old);
    let mut tiles = packing.tiles();
    for (tile, &size) in tiles.iter_mut().zip(&packed[plain.len()..]) {
        if size > 0 && matches!(tile, Mixed::Dynamic(_)) {
            *tile = Mixed::Static(size);
        }
    }
    let (numbers, inner_sizes) = (tilir_shaped::mixed::numbers(&tiles), &packed[plain.len()..]);
    require(crate::verify::may_be_equal(packed, &packing.packed_shape(plain, &numbers)))?;
    require(
        old.is(&UNPACK) || packing.padding.is_some() || !packing.overhangs(plain, inner_sizes),
    )?;
    let state =
        Packing::state(old, [source.id(), dest.id()], packing.padding.map(Value::id), &tiles);
    replace_with_casts(rw, op, state);
    Some(())
}

/// An unpack overwrites all of its destination, so what another op put there does not matter.
pub fn overwritten_dest(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dest = rw.op(op).operand(1);
    require(dest.defined_by(&CAST).is_none())?;
    let origin = shape_origin(dest).filter(|origin| origin.ty() == dest.ty())?.id();
    rw.set_operand(op, 1, origin);
    Some(())
}

/// A slice that only drops the ends of the last tiles is something that an unpack does by itself.
pub fn sliced_unpack(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let result = on_tensors(rw.op(op))?.only_result();
    let slice =
        result.users().next().filter(|_| result.has_one_use())?.cast::<ExtractSlice<'_>>()?;
    let (packing, window) = (Packing::of(rw.op(op)), Window::of(slice.0));
    let shape = slice.result().ty().static_shape().filter(|it| it.len() == window.sizes.len())?;
    let are_all = |list: &[Mixed], number| list.iter().all(|&entry| entry == Mixed::Static(number));
    require(
        slice.0.num_operands() == 1 && are_all(&window.offsets, 0) && are_all(&window.strides, 1),
    )?;
    let packed = packing.packed.ty().static_shape()?;
    require(packing.packed_shape(shape, &packing.constant_tiles())[..] == *packed)?;

    let (mut of_dest, mut state) = (OpState::like(slice.0), OpState::like(rw.op(op)));
    let slice = slice.0.id();
    (of_dest.operands[0], state.result_types) = (state.operands[1], of_dest.result_types.clone());
    state.operands[1] = rw.build_value(of_dest);
    let unpacked = rw.build_value(state);
    rw.replace(slice, &[unpacked]);
    rw.erase(op);
    Some(())
}
