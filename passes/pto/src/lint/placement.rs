//! Memory that does not fit its on-chip buffer.

use tilir_ir::{Diagnostic, Op, Value};
use tilir_pto::ops::{self, ReserveBuffer};
use tilir_pto::{AddressSpace, Arch, ConvTileType, MultiTileType, TileType, folded_int, space_of};

/// The bytes of a buffer that an op claims.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    pub space: AddressSpace,
    /// The address, if it is a constant.
    pub start: Option<i64>,
    pub bytes: i64,
}

impl Claim {
    pub fn of(op: Op<'_>) -> Option<Self> {
        if let Some(buffer) = op.cast::<ReserveBuffer<'_>>() {
            let start = buffer.base();
            return Some(Claim { space: buffer.location(), start, bytes: buffer.size() });
        }
        let tile = (is_allocation(op) || op.is(&ops::TASSIGN)).then(|| op.result(0))?;
        let start = address(op).and_then(folded_int);
        Some(Claim { space: space_of(tile)?, start, bytes: bytes_of(tile)? })
    }

    /// Whether two claims share a byte, or may.
    pub fn may_overlap(self, other: Self) -> bool {
        let overlaps = |(own, others): (i64, i64)| {
            own < others.saturating_add(other.bytes) && others < own.saturating_add(self.bytes)
        };
        self.space == other.space && self.start.zip(other.start).is_none_or(overlaps)
    }
}

pub(super) fn is_allocation(op: Op<'_>) -> bool {
    op.is(&ops::ALLOC_TILE) || op.is(&ops::ALLOC_MULTI_TILE)
}

/// The `addr` of an op that places a tile.
pub(super) fn address(op: Op<'_>) -> Option<Value<'_>> {
    let operands = &op.def().signature.operands;
    op.operand_group(operands.iter().position(|operand| operand.name == "addr")?).next()
}

fn bytes_of(tile: Value<'_>) -> Option<i64> {
    let (ty, ctx) = (tile.ty(), tile.ty().ctx());
    if let Some(multi) = ty.downcast::<MultiTileType>() {
        return multi.slot_type(ctx).bytes(ctx)?.checked_mul(multi.count.try_into().ok()?);
    }
    match ty.downcast::<ConvTileType>() {
        Some(image) => image.bytes(ctx),
        None => ty.downcast::<TileType>()?.bytes(ctx),
    }
}

pub(super) fn past_the_buffer(op: Op<'_>) -> Option<Diagnostic> {
    let Claim { space, start, bytes } = Claim::of(op)?;
    let arch = Arch::of(op);
    let capacity = arch.capacity(space)?;
    let end = start.unwrap_or(0).saturating_add(bytes);
    (end > capacity).then(|| {
        let claimed = match start {
            Some(start) => format!("bytes {start} to {end}"),
            None => format!("{bytes} bytes"),
        };
        super::warning(
            op,
            format_args!("takes {claimed} of {space}, which has {capacity} on {arch}"),
        )
    })
}
