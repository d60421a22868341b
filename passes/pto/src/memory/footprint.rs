//! The bytes of an on-chip buffer that an op sets aside.

use tilir_ir::{Op, Value};
use tilir_pto::ops::{self, ReserveBuffer};
use tilir_pto::{AddressSpace, ConvTileType, MultiTileType, TileType, folded_int, space_of};

/// The bytes of a buffer that an allocation, a reservation or a `pto.tassign` occupies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Footprint {
    pub space: AddressSpace,
    /// The address, if it is a constant.
    pub start: Option<i64>,
    pub bytes: i64,
}

impl Footprint {
    pub fn of(op: Op<'_>) -> Option<Self> {
        if let Some(buffer) = op.cast::<ReserveBuffer<'_>>() {
            let start = buffer.base();
            return Some(Footprint { space: buffer.location(), start, bytes: buffer.size() });
        }
        let tile = (is_allocation(op) || op.is(&ops::TASSIGN)).then(|| op.only_result())?;
        let start = ops::address_of(op).and_then(folded_int);
        Some(Footprint { space: space_of(tile)?, start, bytes: bytes_of(tile)? })
    }

    /// Whether two footprints may share a byte.
    pub fn may_overlap(self, other: Self) -> bool {
        let overlaps = |(own, others): (i64, i64)| {
            own < others.saturating_add(other.bytes) && others < own.saturating_add(self.bytes)
        };
        self.space == other.space && self.start.zip(other.start).is_none_or(overlaps)
    }
}

pub(crate) fn is_allocation(op: Op<'_>) -> bool {
    op.is(&ops::ALLOC_TILE) || op.is(&ops::ALLOC_MULTI_TILE)
}

/// The size of a tile, or of all the slots of one.
pub(crate) fn bytes_of(tile: Value<'_>) -> Option<i64> {
    let (ty, ctx) = (tile.ty(), tile.ty().ctx());
    if let Some(multi) = ty.downcast::<MultiTileType>() {
        return slot_stride(tile)?.checked_mul(multi.count.try_into().ok()?);
    }
    match ty.downcast::<ConvTileType>() {
        Some(image) => image.bytes(ctx),
        None => ty.downcast::<TileType>()?.bytes(ctx),
    }
}

/// The bytes from one slot of a `multi_tile_buf` to the next.
pub(crate) fn slot_stride(slots: Value<'_>) -> Option<i64> {
    let ctx = slots.ty().ctx();
    let slot = slots.ty().downcast::<MultiTileType>()?.slot_type(ctx);
    Some(aligned(slot.bytes(ctx)?, slot.space))
}

/// The first address from `bytes` on at which a tile in `space` can start.
pub(crate) fn aligned(bytes: i64, space: AddressSpace) -> i64 {
    bytes.saturating_add(space.alignment() - 1) / space.alignment() * space.alignment()
}
