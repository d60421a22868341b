//! The bytes of an on-chip buffer that an op sets aside.

use crate::ops::{self, MULTI_BUFFER_ADDRS, ReserveBuffer, Subview, TAssign};
use crate::{
    AddressSpace, ConvTileType, MultiTileType, TileType, folded_int, space_of, view_chain,
};
use tilir_ir::{Op, Value, match_op};

/// The bytes of a buffer that an allocation, a reservation or a `pto.tassign` occupies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// The buffer.
    pub space: AddressSpace,
    /// The address, if it is a constant.
    pub start: Option<i64>,
    /// The size.
    pub bytes: i64,
}

impl Footprint {
    /// The footprint of one of those ops, if it has a fixed size.
    pub fn of(op: Op<'_>) -> Option<Self> {
        if let Some(buffer) = op.cast::<ReserveBuffer<'_>>() {
            let start = buffer.base();
            return Some(Footprint { space: buffer.location(), start, bytes: buffer.size() });
        }
        let tile = (is_allocation(op) || op.is(&ops::TASSIGN)).then(|| op.only_result())?;
        if let Some(starts) = planned_slots(tile) {
            // From the lowest slot to the end of the highest.
            let (&start, &last) = starts.iter().min().zip(starts.iter().max())?;
            let bytes = (last - start).saturating_add(slot_stride(tile)?);
            return Some(Footprint { space: space_of(tile)?, start: Some(start), bytes });
        }
        let start = ops::address_of(op).and_then(folded_int);
        Some(Footprint { space: space_of(tile)?, start, bytes: bytes_of(uncut(tile))? })
    }

    /// Whether two footprints may share a byte.
    pub fn may_overlap(self, other: Self) -> bool {
        let overlaps = |(own, others): (i64, i64)| {
            own < others.saturating_add(other.bytes) && others < own.saturating_add(self.bytes)
        };
        self.space == other.space && self.start.zip(other.start).is_none_or(overlaps)
    }
}

/// Whether an op makes a tile, or several, with memory of their own.
pub fn is_allocation(op: Op<'_>) -> bool {
    op.is(&ops::ALLOC_TILE) || op.is(&ops::ALLOC_MULTI_TILE)
}

/// The size of a tile, or of all the slots of one.
pub fn bytes_of(tile: Value<'_>) -> Option<i64> {
    let (ty, ctx) = (tile.ty(), tile.ty().ctx());
    if let Some(multi) = ty.downcast::<MultiTileType>() {
        return slot_stride(tile)?.checked_mul(multi.count.try_into().ok()?);
    }
    match ty.downcast::<ConvTileType>() {
        Some(image) => image.bytes(ctx),
        None => ty.downcast::<TileType>()?.bytes(ctx),
    }
}

/// The tile whose strides a value has: the one that it is a window of, or else one like itself.
pub(super) fn uncut(tile: Value<'_>) -> Value<'_> {
    let chain = view_chain(tile, |tile| {
        match_op!(tile.defining_op()?, {
            window @ Subview | ops::CopyTileDescriptor => Some(window.source()),
            assign @ TAssign => Some(assign.tile()),
            _ => None,
        })
    });
    chain.filter_map(|tile| tile.defined_as().map(Subview::source)).last().unwrap_or(tile)
}

/// The address of each slot of a `multi_tile_buf`, once they are planned.
pub(super) fn planned_slots(slots: Value<'_>) -> Option<&[i64]> {
    slots.defined_by(&ops::ALLOC_MULTI_TILE)?.attr(MULTI_BUFFER_ADDRS)?.as_ints()
}

/// The bytes from one slot of a `multi_tile_buf` to the next.
pub fn slot_stride(slots: Value<'_>) -> Option<i64> {
    let ctx = slots.ty().ctx();
    let slot = slots.ty().downcast::<MultiTileType>()?.slot_type(ctx);
    Some(aligned(slot.bytes(ctx)?, slot.space))
}

/// The first address from `bytes` on at which a tile in `space` can start.
pub fn aligned(bytes: i64, space: AddressSpace) -> i64 {
    bytes.saturating_add(space.alignment() - 1) / space.alignment() * space.alignment()
}
