//! Instructions, and the sets of them that may still be running.

use std::ops::Range;

use smallvec::SmallVec;

use super::pipes::PipeId;

/// An instruction, which is what one op does on one pipe. Ids are ordered by pipe, and then by the
/// position among that pipe's instructions in the text.
///
/// So the instructions that a pipe has yet to finish are one range of ids or, after loops and
/// branches, a few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct InstrId(u64);

impl InstrId {
    pub const fn new(pipe: PipeId, ordinal: u32) -> Self {
        Self((pipe.index() as u64) << 32 | ordinal as u64)
    }

    pub const fn pipe(self) -> PipeId {
        PipeId::from_index((self.0 >> 32) as usize)
    }

    pub const fn ordinal(self) -> u32 {
        self.0 as u32
    }
}

/// How many instructions each pipe has before some point in the text.
pub(super) type Counts = [u32; PipeId::COUNT];

/// A set of [`InstrId`]s, as sorted ranges with gaps between them.
#[derive(Clone, Default)]
pub(super) struct PendingSet(SmallVec<[IdRange; 4]>);

/// The ids from `start` up to `end`, which are of one pipe.
#[derive(Clone, Copy)]
struct IdRange {
    start: InstrId,
    end: InstrId,
}

impl PendingSet {
    pub fn ranges(&self) -> impl Iterator<Item = Range<InstrId>> {
        self.0.iter().map(|range| range.start..range.end)
    }

    pub fn insert(&mut self, instr: InstrId) {
        self.insert_range(IdRange { start: instr, end: InstrId(instr.0 + 1) });
    }

    /// Adds all instructions between two points in the text.
    pub fn insert_between(&mut self, start: &Counts, end: &Counts) {
        for pipe in PipeId::all().filter(|pipe| start[pipe.index()] < end[pipe.index()]) {
            let [start, end] = [start, end].map(|counts| InstrId::new(pipe, counts[pipe.index()]));
            self.insert_range(IdRange { start, end });
        }
    }

    fn insert_range(&mut self, added: IdRange) {
        let first = self.0.partition_point(|range| range.end < added.start);
        let adjacent = self.0[first..].iter().take_while(|range| range.start <= added.end).count();
        if adjacent == 0 {
            return self.0.insert(first, added);
        }
        let end = added.end.max(self.0[first + adjacent - 1].end);
        self.0[first] = IdRange { start: added.start.min(self.0[first].start), end };
        if adjacent > 1 {
            self.0.drain(first + 1..first + adjacent);
        }
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|&range| self.insert_range(range));
    }

    /// The set without the instructions of a pipe.
    pub fn without(&self, pipe: PipeId) -> Self {
        Self(self.0.iter().copied().filter(|range| range.start.pipe() != pipe).collect())
    }

    /// Keeps what `other` holds too.
    pub fn intersect(&mut self, other: &Self) {
        let (mut common, mut skipped) = (SmallVec::new(), 0);
        for own in &self.0 {
            skipped += other.0[skipped..].iter().take_while(|range| range.end <= own.start).count();
            let overlapping = other.0[skipped..].iter().take_while(|range| range.start < own.end);
            common.extend(overlapping.map(|range| IdRange {
                start: range.start.max(own.start),
                end: range.end.min(own.end),
            }));
        }
        self.0 = common;
    }
}
