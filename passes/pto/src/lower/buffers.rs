//! Turns slots and windows of tiles into tiles at addresses.

use std::cell::LazyCell;

use hashbrown::HashMap;
use tilir_arith::{ADDI, CMPI, CmpIPredicate, INDEX_CAST, MULI, SELECT};
use tilir_ir::{Builder, DYNAMIC, Ir, Op, OpId, Result, TypeId, Value, ValueId, ensure};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::location::{AliasAnalysis, slot_stride};
use tilir_pto::ops::{self, AllocMultiTile, MULTI_BUFFER_ADDRS, MultiTileGet, Subview};
use tilir_pto::roles::view_source;
use tilir_pto::{MultiTileType, PointerType, TileType, element_bytes, folded_int, marks};

use super::{before, integer, tile_type};

pass! {
    /// Turns each `pto.multi_tile_get` and `pto.subview` into a tile at a computed address.
    ///
    /// A window keeps the shape of its source unless its own gives the same strides; its valid
    /// region is what it covers. Only ops on tiles can use such a window.
    pub struct ResolveBufferSelect: "pto-resolve-buffer-select" {}
}

impl Pass for ResolveBufferSelect {
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::after("pto-plan-memory", "it computes with the planned addresses")];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (mut views, mut multi_tiles) = (Vec::new(), Vec::new());
        for op in cx.op().walk() {
            if op.is(&ops::MULTI_TILE_GET) || op.is(&ops::SUBVIEW) {
                views.push(op.id());
            } else if op.is(&ops::ALLOC_MULTI_TILE) {
                multi_tiles.push(op.id());
            }
        }
        // The addresses of the windows and slots so far.
        let mut addresses = HashMap::new();
        for (op, addressed_by) in with_addressing_ops(cx.op(), &views) {
            let base = addressed_by.and_then(|source| {
                let given = || ops::address_of(cx.ir.op(source)).map(Value::id);
                addresses.get(&source).copied().or_else(given)
            });
            let is_window = cx.ir.op(op).is(&ops::SUBVIEW);
            let address =
                if is_window { resolve_window(cx.ir, op, base) } else { resolve_slot(cx.ir, op) };
            addresses.insert(op, address?);
        }
        for op in multi_tiles {
            let slots = cx.ir.op(op);
            ensure!(slots, slots.is_unused(), "may be used only by pto.multi_tile_get");
            cx.ir.erase(op);
        }
        Ok(())
    }
}

/// Each view, and for a window the op that gave its source the address that it has by then.
fn with_addressing_ops(root: Op<'_>, views: &[OpId]) -> Vec<(OpId, Option<OpId>)> {
    let aliases = LazyCell::new(|| AliasAnalysis::of(root));
    let addressing_op = |view| {
        let window = root.ir().op(view).cast::<Subview<'_>>()?;
        aliases.addressed_by(window.0, window.source()).map(Op::id)
    };
    views.iter().map(|&view| (view, addressing_op(view))).collect()
}

/// Replaces `op` by a tile at `address`, and returns the op that makes it.
fn place(ir: &mut Ir, op: OpId, ty: TypeId, address: ValueId, valid: [Option<ValueId>; 2]) -> OpId {
    let [valid_row, valid_col] = valid;
    let tile = before(ir, op)
        .create(ops::ALLOC_TILE::build(Some(address), valid_row, valid_col).results(&[ty]));
    ir.replace_op(op, &ir.op(tile).results().ids());
    tile
}

/// `base + index * step`, in bytes.
fn add_offset(builder: &mut Builder<'_>, base: ValueId, index: ValueId, step: i64) -> ValueId {
    let index = builder.create_value(INDEX_CAST::build(index).results(&[TypeId::I64]));
    let step = integer(builder, TypeId::I64, step);
    let bytes = builder.create_value(MULI::build(index, step));
    builder.create_value(ADDI::build(base, bytes))
}

/// Returns the address of the slot.
fn resolve_slot(ir: &mut Ir, op: OpId) -> Result<ValueId> {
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
    let known = folded_int(get.slot()).and_then(|slot| offsets.get(usize::try_from(slot).ok()?));

    // A slot that is out of range selects the first, so it never reaches another tile's bytes.
    let mut builder = before(ir, op);
    let mut address = integer(&mut builder, TypeId::I64, *known.unwrap_or(&offsets[0]));

    for (index, &offset) in (0..).zip(&offsets).skip(1).filter(|_| known.is_none()) {
        let index = integer(&mut builder, TypeId::INDEX, index);
        let is_chosen =
            builder.create_value(CMPI::build(builder.ctx(), slot, index, CmpIPredicate::Eq));
        let offset = integer(&mut builder, TypeId::I64, offset);
        address = builder.create_value(SELECT::build(is_chosen, offset, address));
    }
    if let Some(base) = base {
        address = builder.create_value(ADDI::build(base, address));
    }
    place(ir, op, ty, address, valid);
    Ok(address)
}

/// The type that a window needs in order to have the strides of its source.
fn strided_type(window: Subview<'_>, source: TileType, own: TileType) -> Result<TileType> {
    if own.has_strides_of(&source, window.0.ctx()) {
        return Ok(own);
    }
    let needs_own_type = |user: &Op<'_>| {
        let is_view = view_source(*user).is_some();
        user.dialect_name() != tilir_pto::DIALECT.name || is_view && !user.is(&ops::SUBVIEW)
    };
    match window.result().users().find(needs_own_type) {
        Some(user) => Err(user
            .error("takes a window with the strides of its source, which only ops on tiles can")
            .with_note(window.0.loc(), "the window is made here")),
        None => Ok(TileType { rows: source.rows, cols: source.cols, ..own }),
    }
}

/// Returns the address of the window. That of its source is `base`, or else is read from the tile.
fn resolve_window(ir: &mut Ir, op: OpId, base: Option<ValueId>) -> Result<ValueId> {
    let (window, ctx) = (Subview(ir.op(op)), ir.ctx().clone());
    let types = tile_type(window.source()).zip(tile_type(window.result()));
    let sized = types.and_then(|types| Some((types, element_bytes(ctx.ty(types.0.element))?)));
    let ((source, own), element) =
        sized.ok_or_else(|| window.0.error("needs elements of whole bytes"))?;
    let (tile, strides) = (strided_type(window, source, own)?, source.strides(&ctx));
    let (source_tile, offsets) = (window.source().id(), window.offsets().ids());
    let given = [window.valid_row(), window.valid_col()];
    let valid =
        [0, 1].map(|axis| given[axis].filter(|_| own.valid()[axis] == DYNAMIC).map(Value::id));

    let mut builder = before(ir, op);
    let mut address = base.unwrap_or_else(|| {
        let pointer =
            ctx.dialect_type(PointerType { element: source.element, space: source.space });
        let pointer =
            builder.create_value(ops::TILE_BUF_ADDR::build(source_tile).results(&[pointer]));
        builder.create_value(ops::CASTPTR::build(pointer).results(&[TypeId::I64]))
    });
    for (offset, stride) in offsets.into_iter().zip(strides) {
        address = add_offset(&mut builder, address, offset, stride * element);
    }
    let tile = place(ir, op, ctx.dialect_type(tile), address, valid);
    ir.set_attr(tile, marks::VIEW_SEMANTICS, ctx.string_attr(marks::SUBVIEW));
    Ok(address)
}
