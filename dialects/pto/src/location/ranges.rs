//! The byte ranges that a value may access, in a form that can be tested for overlap.

use std::ops::Range;

use smallvec::SmallVec;
use tilir_ir::{Op, Value, ValueId};

use super::aliases::Origin;
use super::footprint::planned_slots;
use super::{AliasAnalysis, Footprint, slot_stride};
use crate::{AddressSpace, space_of};

/// A memory object, which shares no byte with any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// An on-chip buffer.
    Buffer(AddressSpace),
    /// What an argument refers to, or a tile that has no address.
    Object(ValueId),
}

/// Some bytes of a memory.
#[derive(Clone, Debug)]
pub struct MemoryRange {
    /// The memory.
    pub memory: Memory,
    /// They end at `i64::MAX` if their end is not known.
    pub bytes: Range<i64>,
}

impl MemoryRange {
    /// The bytes `part` of a footprint; the whole buffer if its start is unknown.
    fn of_buffer(footprint: Footprint, part: &Range<i64>) -> Self {
        let bytes = footprint.start.map_or(0..i64::MAX, |start| {
            start.saturating_add(part.start)..start.saturating_add(part.end.min(footprint.bytes))
        });
        Self { memory: Memory::Buffer(footprint.space), bytes }
    }

    /// Whether two ranges share a byte.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.memory == other.memory
            && self.bytes.start.max(other.bytes.start) < self.bytes.end.min(other.bytes.end)
    }
}

impl<'a> AliasAnalysis<'a> {
    /// Calls `visit` with everything that an access through `value` may reach.
    pub fn ranges(&self, at: Op<'a>, value: Value<'a>, mut visit: impl FnMut(MemoryRange)) {
        for (Origin { value, footprint }, part) in self.parts(at, value) {
            if let Some(footprint) = footprint {
                visit(MemoryRange::of_buffer(footprint, &part));
            } else if visit_planned_slots(value, &part, &mut visit).is_none() {
                visit(MemoryRange { memory: Memory::Object(value.id()), bytes: part });
            }
        }
    }

    /// Whether two values may share a byte.
    pub fn may_overlap(&self, at: Op<'a>, a: Value<'a>, b: Value<'a>) -> bool {
        let (mut ranges, mut overlaps) = (SmallVec::<[_; 2]>::new(), false);
        self.ranges(at, a, |range| ranges.push(range));
        self.ranges(at, b, |range| overlaps |= ranges.iter().any(|own| own.overlaps(&range)));
        overlaps
    }
}

/// Visits `part` of a `multi_tile_buf` whose slots are planned. Returns `None` for any other value.
fn visit_planned_slots(
    slots: Value<'_>,
    part: &Range<i64>,
    visit: &mut impl FnMut(MemoryRange),
) -> Option<()> {
    let (starts, space, bytes) = (planned_slots(slots)?, space_of(slots)?, slot_stride(slots)?);
    for (slot, &start) in (0..).zip(starts) {
        let first = bytes.saturating_mul(slot);
        let within = (part.start - first).max(0)..part.end - first;
        if within.start < within.end.min(bytes) {
            visit(MemoryRange::of_buffer(Footprint { space, start: Some(start), bytes }, &within));
        }
    }
    Some(())
}
