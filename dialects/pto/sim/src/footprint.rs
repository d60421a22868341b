//! The bytes that an op may access, as far as its operands tell before it runs.

use std::ops::Range;

use tilir_ir::interpret::Datum;
use tilir_pto::device::Model;

use crate::execution::Execution;
use crate::memory::BufferId;
use crate::ops::scalar_place;
use crate::region::Region;
use crate::tile::Tile;
use crate::view::{Pointer, View};

/// A region with more elements counts as its whole buffer. No tile has so many.
const MAX_ELEMENTS: usize = 1 << 20;

/// The bytes of one operand.
pub(crate) struct Footprint {
    buffer: BufferId,
    writes: bool,
    /// In the order of their starts.
    ranges: Vec<Range<usize>>,
}

impl Footprint {
    /// One for each operand in memory, and for each such result that the op has given already.
    pub fn of_op(x: &Execution<'_, '_>, model: &Model<'_>) -> Vec<Self> {
        let operands = x.op.operands().zip(x.step.values);
        let values = Vec::from_iter(operands.chain(x.op.results().zip(&x.device.results)));
        let footprints = model.accesses().iter().filter_map(|access| {
            let (_, datum) = values.iter().find(|(value, _)| Some(*value) == access.value())?;
            Self::of_datum(x, datum, access.access.writes())
        });
        footprints.collect()
    }

    fn of_datum(x: &Execution<'_, '_>, datum: &Datum, writes: bool) -> Option<Self> {
        let region = scalar_place(x)
            .or_else(|| x.unlock::<Tile>(datum).ok().map(|tile| tile.region(tile.shape())))
            .or_else(|| x.unlock::<View>(datum).ok().map(|view| view.region()));
        Some(match region {
            Some(region) => Self::of_region(&region, writes),
            None => Self::of_buffer(x.unlock::<Pointer>(datum).ok()?.buffer, writes),
        })
    }

    pub fn of_region(region: &Region, writes: bool) -> Self {
        let runs = region.has_at_most(MAX_ELEMENTS).then(|| region.runs());
        match runs.filter(|runs| runs.span().is_none_or(|span| span.start >= 0)) {
            Some(runs) => {
                let mut ranges = runs.ranges().into_vec();
                ranges.sort_unstable_by_key(|range| range.start);
                Self { buffer: region.buffer, writes, ranges }
            }
            None => Self::of_buffer(region.buffer, writes),
        }
    }

    fn of_buffer(buffer: BufferId, writes: bool) -> Self {
        Self { buffer, writes, ranges: Vec::from_iter(Some(0..usize::MAX)) }
    }

    /// Whether the two have a byte in common that one writes.
    pub fn conflicts(&self, other: &Self) -> bool {
        if self.buffer != other.buffer || !(self.writes || other.writes) {
            return false;
        }
        let (mut own, mut others) = (&self.ranges[..], &other.ranges[..]);
        while let ([a, own_rest @ ..], [b, other_rest @ ..]) = (own, others) {
            if a.end <= b.start {
                own = own_rest;
            } else if b.end <= a.start {
                others = other_rest;
            } else {
                return true;
            }
        }
        false
    }
}
