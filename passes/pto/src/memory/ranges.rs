//! The byte ranges that a value may access, in a form that can be tested for overlap.

use std::ops::Range;

use tilir_ir::{Value, ValueId};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS};
use tilir_pto::{AddressSpace, folded_int, space_of};

use super::footprint::slot_stride;
use super::{AliasAnalysis, Footprint, is_allocation};

/// A memory object, which shares no byte with any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Memory {
    /// An on-chip buffer.
    Buffer(AddressSpace),
    /// What an argument refers to, or a tile that has no address.
    Object(ValueId),
}

/// Some bytes of a memory. They end at `i64::MAX` if their end is not known.
#[derive(Clone)]
pub(crate) struct MemoryRange {
    pub memory: Memory,
    pub bytes: Range<i64>,
}

impl MemoryRange {
    /// The bytes `part` of an allocation of `size` bytes at `start`; the whole buffer if `start` is
    /// unknown.
    fn of_buffer(space: AddressSpace, start: Option<i64>, size: i64, part: &Range<i64>) -> Self {
        let bytes = start.map_or(0..i64::MAX, |start| {
            start.saturating_add(part.start)..start.saturating_add(part.end.min(size))
        });
        Self { memory: Memory::Buffer(space), bytes }
    }
}

impl AliasAnalysis<'_> {
    /// Calls `visit` with everything that an access through `value` may reach.
    pub fn ranges(&self, value: Value<'_>, mut visit: impl FnMut(MemoryRange)) {
        for (origin, part) in self.origins(value) {
            let allocation = origin
                .defining_op()
                .filter(|&op| is_allocation(op) && ops::address_of(op).is_some());
            let footprints = allocation
                .and_then(Footprint::of)
                .into_iter()
                .chain(self.reassignments(origin).iter().copied());
            for Footprint { space, start, bytes } in footprints {
                visit(MemoryRange::of_buffer(space, start, bytes, &part));
            }
            if allocation.is_none() && visit_placed(origin, &part, &mut visit).is_none() {
                visit(MemoryRange { memory: Memory::Object(origin.id()), bytes: part });
            }
        }
    }
}

/// Visits `part` of a value that has an on-chip address without an `addr` operand: a pointer cast
/// from a number, or planned slots. Returns `None` for any other value.
fn visit_placed(
    result: Value<'_>,
    part: &Range<i64>,
    visit: &mut impl FnMut(MemoryRange),
) -> Option<()> {
    let op = result.defining_op()?;
    let space = space_of(result).filter(|&space| space != AddressSpace::Gm)?;
    if let Some(cast) = op.cast::<ops::CastPtr<'_>>() {
        visit(MemoryRange::of_buffer(space, folded_int(cast.input()), i64::MAX, part));
        return Some(());
    }
    let stride = slot_stride(result)?;
    for (slot, &start) in (0..).zip(op.attr(MULTI_BUFFER_ADDRS)?.as_ints()?) {
        let first = stride.saturating_mul(slot);
        let within = (part.start - first).max(0)..part.end - first;
        if within.start < within.end.min(stride) {
            visit(MemoryRange::of_buffer(space, Some(start), stride, &within));
        }
    }
    Some(())
}
