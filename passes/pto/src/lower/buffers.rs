//! Turns slots and windows of tiles into tiles at addresses.

use tilir_arith::{ADDI, CMPI, CmpIPredicate, INDEX_CAST, MULI, SELECT};
use tilir_ir::{AttrClass, Builder, DYNAMIC, Ir, OpId, Result, TypeId, Value, ValueId, ensure};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::ops::{self, AllocMultiTile, MULTI_BUFFER_ADDRS, MultiTileGet, Subview};
use tilir_pto::{MultiTileType, PointerType, TileType, element_bytes, int_constant, viewed_tile};

use super::{before, integer, moved_tiles, ops_where, tile_type};
use crate::memory::{address, slot_stride};

pass! {
    /// Turns each `pto.multi_tile_get` and `pto.subview` into a tile at a computed address.
    ///
    /// A window keeps the shape of its source unless its own gives the same strides; its valid
    /// region is what it covers. A window of a tile that is passed in stays as it is.
    pub struct ResolveBufferSelect: "pto-resolve-buffer-select" {}
}

impl Pass for ResolveBufferSelect {
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::after("pto-plan-memory", "it computes with the planned addresses")];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let views = ops_where(cx.op(), |op| op.is(&ops::MULTI_TILE_GET) || op.is(&ops::SUBVIEW));
        let moved = if views.is_empty() { Default::default() } else { moved_tiles(cx.op()) };
        for op in views {
            let view = cx.ir.op(op);
            if view.is(&ops::SUBVIEW) {
                let is_moved = moved.contains(&view.operand(0).id());
                resolve_window(cx.ir, op, is_moved);
            } else {
                resolve_slot(cx.ir, op)?;
            }
        }
        for op in ops_where(cx.op(), |op| op.is(&ops::ALLOC_MULTI_TILE)) {
            let slots = cx.ir.op(op);
            ensure!(slots, slots.is_unused(), "may be used only by pto.multi_tile_get");
            cx.ir.erase(op);
        }
        Ok(())
    }
}

/// Replaces `op` by a tile at `address`, and returns the op that makes it.
fn place(ir: &mut Ir, op: OpId, ty: TypeId, address: ValueId, valid: [Option<ValueId>; 2]) -> OpId {
    let groups = [&[address], valid[0].as_slice(), valid[1].as_slice()];
    let tile =
        before(ir, op).op(&ops::ALLOC_TILE, |state| state.operand_groups(&groups).results(&[ty]));
    ir.replace_op(op, &ir.op(tile).results().ids());
    tile
}

/// `base + index * step`, in bytes.
fn advanced(builder: &mut Builder<'_>, base: ValueId, index: ValueId, step: i64) -> ValueId {
    let index =
        builder.value(&INDEX_CAST, |state| state.operands(&[index]).results(&[TypeId::I64]));
    let step = integer(builder, TypeId::I64, step);
    let bytes = builder.value(&MULI, |state| state.operands(&[index, step]));
    builder.value(&ADDI, |state| state.operands(&[base, bytes]))
}

fn resolve_slot(ir: &mut Ir, op: OpId) -> Result {
    let get = MultiTileGet(ir.op(op));
    let slots = get.source().defined_as::<AllocMultiTile<'_>>();
    let slots =
        slots.ok_or_else(|| get.0.error("needs its tiles straight from pto.alloc_multi_tile"))?;
    let valid = [slots.valid_row(), slots.valid_col()].map(|size| size.map(Value::id));
    let (ty, slot, base) = (get.result().type_id(), get.slot().id(), slots.addr().map(Value::id));
    let count = get.source().ty().downcast::<MultiTileType>().map_or(0, |multi| multi.count as i64);
    let offsets = match slots.0.attr(MULTI_BUFFER_ADDRS).and_then(|planned| planned.as_ints()) {
        Some(planned) => Some(planned.to_vec()),
        None => base.and(slot_stride(get.source())).and_then(|stride| {
            (0..count).map(|index| stride.checked_mul(index)).collect::<Option<_>>()
        }),
    };
    let offsets =
        offsets.ok_or_else(|| slots.0.error("has no address; run pto-plan-memory first"))?;
    let known = int_constant(get.slot()).and_then(|slot| offsets.get(usize::try_from(slot).ok()?));

    // A slot that is out of range gives the first, and so no other tile's bytes.
    let mut builder = before(ir, op);
    let mut address = integer(&mut builder, TypeId::I64, *known.unwrap_or(&offsets[0]));
    let equals = CmpIPredicate::encode(builder.ir.ctx(), CmpIPredicate::Eq);
    for (index, &offset) in (0..).zip(&offsets).skip(1).filter(|_| known.is_none()) {
        let index = integer(&mut builder, TypeId::INDEX, index);
        let is_it = builder.value(&CMPI, |state| {
            state.operands(&[slot, index]).attr("predicate", equals).results(&[TypeId::I1])
        });
        let offset = integer(&mut builder, TypeId::I64, offset);
        address = builder.value(&SELECT, |state| {
            state.operands(&[is_it, offset, address]).results(&[TypeId::I64])
        });
    }
    if let Some(base) = base {
        address = builder.value(&ADDI, |state| state.operands(&[base, address]));
    }
    place(ir, op, ty, address, valid);
    Ok(())
}

/// Leaves a window whose address is not to be had, or whose users depend on its type.
fn resolve_window(ir: &mut Ir, op: OpId, is_moved: bool) -> Option<()> {
    let (window, ctx) = (Subview(ir.op(op)), ir.ctx().clone());
    let (source, own) = (tile_type(window.source())?, tile_type(window.result())?);
    let strides = source.strides(&ctx);
    let tile = if own.strides(&ctx) == strides {
        own
    } else {
        TileType { rows: source.rows, cols: source.cols, ..own }
    };
    let takes_any_shape = |user: tilir_ir::Op<'_>| {
        let is_view = user.results().any(|result| viewed_tile(result).is_some());
        user.name().starts_with("pto.") && (!is_view || user.is(&ops::SUBVIEW))
    };
    if tile != own && !window.result().users().all(takes_any_shape) {
        return None;
    }
    let maker = window.source().defining_op()?;
    let base = match maker.is(&ops::ALLOC_TILE) {
        true if !is_moved => Some(address(maker)?.id()),
        is_allocated => (is_allocated || maker.is(&ops::DECLARE_TILE)).then_some(None)?,
    };
    let element = element_bytes(ctx.ty(source.element))?;
    let (source_tile, offsets) = (window.source().id(), window.offsets().ids());
    let given = [window.valid_row(), window.valid_col()];
    let valid =
        [0, 1].map(|axis| given[axis].filter(|_| own.valid()[axis] == DYNAMIC).map(Value::id));

    let mut builder = before(ir, op);
    let mut address = base.unwrap_or_else(|| {
        let pointer =
            ctx.dialect_type(PointerType { element: source.element, space: source.space });
        let pointer = builder
            .value(&ops::TILE_BUF_ADDR, |state| state.operands(&[source_tile]).results(&[pointer]));
        builder.value(&ops::CASTPTR, |state| state.operands(&[pointer]).results(&[TypeId::I64]))
    });
    for (offset, stride) in offsets.into_iter().zip(strides) {
        address = advanced(&mut builder, address, offset, stride * element);
    }
    let tile = place(ir, op, ctx.dialect_type(tile), address, valid);
    ir.set_attr(tile, "pto.view_semantics", ctx.string_attr("subview"));
    Some(())
}
