//! Ops that make tiles, and other views of the memory of a tile.

use tilir_ir::Value;
use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Array, Datum, ElementType, Result};
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, BLayout, ConvTileType, Elements, MultiTileType, TileType};

use super::images::as_tile_type;
use crate::execution::{Execution, descriptor};
use crate::memory::BufferName;
use crate::tile::Tile;
use crate::view::Pointer;

super::evaluations! {
    ALLOC_TILE => allocate,
    ALLOC_MULTI_TILE => allocate_slots,
    MULTI_TILE_GET => get_slot,
    DECLARE_TILE => |x| without_memory(x).and_then(|tile| x.give(descriptor(tile))),
    TASSIGN => assign,
    SUBVIEW => window,
    TRESHAPE => |x| {
        let tile = retyped(x, &x.tile(TReshape::OPERANDS.src)?)?;
        x.give(descriptor(tile))
    },
    BITCAST => bitcast,
    COPY_TILE_DESCRIPTOR => |x| x.give(descriptor(x.tile(CopyTileDescriptor::OPERANDS.source)?)),
    SET_VALIDSHAPE => |x| {
        let keys = SetValidShape::OPERANDS;
        set_valid(x, &mut *x.descriptor(keys.source)?, [keys.valid_row, keys.valid_col])
    },
    GET_VALIDSHAPE => |x| {
        let valid = valid_shape(&x.tile(GetValidShape::OPERANDS.source)?);
        valid.into_iter().try_for_each(|size| x.give(Datum::index(size as i64)))
    },
    TILE_VALID_ROWS | TILE_VALID_COLS => |x| {
        let [rows, cols] = valid_shape(&x.tile(ValidSize::OPERANDS.src)?);
        x.give(Datum::index(if x.op.is(&TILE_VALID_ROWS) { rows } else { cols } as i64))
    },
    TILE_BUF_ADDR => |x| {
        let Tile { buffer, address, .. } = x.tile(TileBufAddr::OPERANDS.src)?;
        x.give(descriptor(Pointer { buffer, address }))
    },
}

fn tile_type(x: &Execution<'_, '_>, value: Value<'_>) -> Result<TileType> {
    let ty = value.ty();
    let image = || ty.downcast::<ConvTileType>().map(as_tile_type);
    ty.downcast().copied().or_else(image).ok_or_else(|| x.unsupported(format_args!("on a '{ty}'")))
}

/// The valid rows and columns as the kernel counts them.
fn valid_shape(tile: &Tile) -> [usize; 2] {
    [0, 1].map(|axis| tile.valid[axis] * tile.kernel_units()[axis])
}

/// Where a tile of type `ty` is that has an address. The MX scales of each factor have a buffer of their own.
fn locate(x: &mut Execution<'_, '_>, ty: &TileType, address: i64) -> Pointer {
    let pointer = x.pointer_at(ty.space, address);
    let holds_scales =
        ty.space == AddressSpace::Scaling && Elements::E8M0.holds(x.op.ctx().ty(ty.element));
    if !holds_scales
        || !matches!(x.device.buffers[pointer.buffer.0].name, BufferName::OnChip { .. })
    {
        return pointer;
    }
    let factor = if ty.config.blayout == BLayout::RowMajor {
        AddressSpace::Left
    } else {
        AddressSpace::Right
    };
    Pointer { buffer: x.device.scale_buffer(x.step.core(), factor), address }
}

/// Sets those valid sizes that the op has operands for.
fn set_valid(x: &Execution<'_, '_>, tile: &mut Tile, sizes: [OperandKey; 2]) -> Result<()> {
    resize(x, tile, sizes.map(|size| x.op.operand_range(size.group()).next()))
}

/// Sets valid sizes from the operands at these positions.
pub(super) fn resize(
    x: &Execution<'_, '_>,
    tile: &mut Tile,
    sizes: [Option<usize>; 2],
) -> Result<()> {
    for (axis, noun) in ["rows", "columns"].into_iter().enumerate() {
        let Some(size) = sizes[axis] else { continue };
        let unit = tile.kernel_units()[axis];
        let (size, most) = (x.int(size)?, tile.ty.shape()[axis] * unit as i64);
        if !(0..=most).contains(&size) {
            return Err(
                x.error(format_args!("gives {size} valid {noun} to a tile that has {most}"))
            );
        }
        tile.valid[axis] = (size as usize).div_ceil(unit);
    }
    Ok(())
}

/// The bytes from one tile of type `ty` to the next.
fn slot_size(x: &Execution<'_, '_>, ty: TileType) -> Result<i64> {
    let capacity = x.arch().capacity(ty.space).unwrap_or(0);
    let bytes = ty.bytes(x.op.ctx()).filter(|&bytes| bytes <= capacity);
    let bytes = bytes.ok_or_else(|| {
        x.error(format_args!(
            "makes a tile that is larger than the {capacity} bytes of {}",
            ty.space
        ))
    })?;
    Ok((bytes as u64).next_multiple_of(ty.space.alignment() as u64) as i64)
}

/// The first of `count` tiles at the address `addr`, or else in bytes of their own.
fn place(
    x: &mut Execution<'_, '_>,
    ty: TileType,
    addr: Option<OperandKey>,
    count: usize,
) -> Result<Tile> {
    let size = slot_size(x, ty)? as usize * count;
    let Pointer { buffer, address } = match addr {
        Some(addr) => locate(x, &ty, x.int(addr)?),
        None => Pointer { buffer: x.own_buffer(ty.space, size), address: 0 },
    };
    Ok(Tile { address, ..Tile::new(x.op, ty, x.arch(), buffer)? })
}

fn allocate(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = AllocTile::OPERANDS;
    let mut tile = place(x, tile_type(x, AllocTile(x.op).result())?, x.optional(keys.addr), 1)?;
    set_valid(x, &mut tile, [keys.valid_row, keys.valid_col])?;
    tile.image_config = x.op.slot(AllocTile::ATTRS.config.slot).map(|config| config.id());
    x.give(descriptor(tile))
}

fn allocate_slots(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = AllocMultiTile::OPERANDS;
    let multi: &MultiTileType =
        AllocMultiTile(x.op).result().ty().downcast().expect("it is verified");
    let ty = *multi.slot_type(x.op.ctx());
    let (mut first, size) = (place(x, ty, x.optional(keys.addr), multi.count)?, slot_size(x, ty)?);
    set_valid(x, &mut first, [keys.valid_row, keys.valid_col])?;
    let slots: Vec<Tile> = match x.op.attr(MULTI_BUFFER_ADDRS).and_then(|planned| planned.as_ints())
    {
        Some(planned) => {
            let buffer = locate(x, &ty, 0).buffer;
            planned.iter().map(|&address| Tile { buffer, address, ..first }).collect()
        }
        None => (0..multi.count as i64)
            .map(|slot| Tile { address: first.address.saturating_add(slot * size), ..first })
            .collect(),
    };
    x.give(descriptor(slots))
}

fn get_slot(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = MultiTileGet::OPERANDS;
    let (slots, slot) = (x.descriptor::<Vec<Tile>>(keys.source)?, x.count(keys.slot)?);
    let tile = slots
        .get(slot)
        .ok_or_else(|| x.out_of_bounds(format_args!("takes slot {slot} of {}", slots.len())))?;
    x.give(descriptor(*tile))
}

/// The op's result as a tile that has no bytes until it is given an address, so that each access is an error.
pub(super) fn without_memory(x: &mut Execution<'_, '_>) -> Result<Tile> {
    let ty = tile_type(x, x.op.only_result())?;
    slot_size(x, ty)?;
    Tile::new(x.op, ty, x.arch(), x.own_buffer(ty.space, 0))
}

fn assign(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TAssign::OPERANDS;
    let mut tile = x.descriptor::<Tile>(keys.tile)?;
    Pointer { buffer: tile.buffer, address: tile.address } = locate(x, &tile.ty, x.int(keys.addr)?);
    x.give(x.datum(keys.tile).clone())
}

/// The op's result, at the address of `source`.
fn retyped(x: &Execution<'_, '_>, source: &Tile) -> Result<Tile> {
    let ty = tile_type(x, x.op.only_result())?;
    slot_size(x, ty)?;
    Ok(Tile { address: source.address, ..Tile::new(x.op, ty, x.arch(), source.buffer)? })
}

fn window(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = Subview::OPERANDS;
    let source = x.tile(keys.source)?;
    let mut tile = Tile { strides: source.strides, ..retyped(x, &source)? };
    let (offsets, sizes) =
        (x.ints(keys.offsets)?, Subview(x.op).shape().unwrap_or(tile.ty.shape()));
    for (axis, &offset) in offsets.iter().enumerate().take(2) {
        if !(0..source.ty.shape()[axis]).contains(&offset) {
            let ([rows, cols], noun) = (source.shape(), ["row", "column"][axis]);
            return Err(
                x.out_of_bounds(format_args!("starts at {noun} {offset} of a {rows}x{cols} tile"))
            );
        }
        tile.address =
            tile.address.saturating_add(offset * source.strides[axis] * source.element.size as i64);
        tile.valid[axis] = tile.valid[axis].min(sizes[axis] as usize);
    }
    // A size that the type fixes has been cut to the window.
    if tile.ty.valid().contains(&tilir_ir::DYNAMIC) {
        set_valid(x, &mut tile, [keys.valid_row, keys.valid_col])?;
    }
    x.give(descriptor(tile))
}

fn bitcast(x: &mut Execution<'_, '_>) -> Result<()> {
    let (src, ty) = (Bitcast::OPERANDS.src, Bitcast(x.op).result().ty());
    let bytes = match x.datum(src) {
        Datum::Poison => return x.give(Datum::Poison),
        Datum::Number(number) => {
            let mut bytes = Vec::new();
            number.write_le_bytes(&mut bytes);
            bytes
        }
        _ => {
            let source = x.tile(src)?;
            let tile = retyped(x, &source)?;
            let valid = if tile.shape() == source.shape() { source.valid } else { tile.valid };
            return x.give(descriptor(Tile { valid, ..tile }));
        }
    };
    let number =
        ElementType::of(ty).filter(|number| !ty.is_shaped() && number.size() == bytes.len());
    let number = number.ok_or_else(|| x.unsupported(format_args!("into a '{ty}'")))?;
    x.give(Datum::from_element(Array::from_bytes(number, Default::default(), bytes.into()).get(0)))
}
