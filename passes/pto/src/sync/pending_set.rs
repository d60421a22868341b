//! Instructions, and the sets of them that may still be running.

use std::ops::Range;

use smallvec::SmallVec;

use super::pipes::PipeId;

/// An instruction, which is what one op does on one pipe in one [variant](super::variants). Ids are
/// ordered by pipe, by [carrier](Self::carrier), by variant, and then by the position among that
/// pipe's instructions in the text.
///
/// So the instructions that a pipe has yet to finish are one range of ids or, after loops and
/// branches, a few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct InstrId(u64);

impl InstrId {
    /// One of the first variant.
    pub const fn new(pipe: PipeId, ordinal: u32) -> Self {
        Self((pipe.index() as u64) << 56 | ordinal as u64)
    }

    pub const fn in_variant(self, variant: u8) -> Self {
        Self(self.0 & !(0xff << 32) | (variant as u64) << 32)
    }

    pub const fn pipe(self) -> PipeId {
        PipeId::from_index((self.0 >> 56) as usize)
    }

    /// For one that is pending: the level of the outermost loop that has gone on to another
    /// iteration since it ran.
    pub const fn carrier(self) -> Option<u32> {
        ((self.0 >> 40) as u16 as u32).checked_sub(1)
    }

    pub fn carried_by(self, level: Option<u32>) -> Self {
        Self(self.0 & !(0xffff << 40) | level.map_or(0, |level| u64::from(level) + 1) << 40)
    }

    pub const fn variant(self) -> u8 {
        (self.0 >> 32) as u8
    }

    pub const fn ordinal(self) -> u32 {
        self.0 as u32
    }

    const fn with_ordinal(self, ordinal: u32) -> Self {
        Self(self.0 >> 32 << 32 | ordinal as u64)
    }
}

/// How many instructions each pipe has before some point in the text.
pub(super) type Counts = [u32; PipeId::COUNT];

/// A set of [`InstrId`]s, as sorted ranges with gaps between them.
#[derive(Default, PartialEq)]
pub(super) struct PendingSet(SmallVec<[IdRange; 4]>);

impl Clone for PendingSet {
    fn clone(&self) -> Self {
        // The derived clone would copy one range at a time.
        Self(SmallVec::from_slice(&self.0))
    }
}

/// The ids from `start` up to `end`, which differ only in their ordinals.
#[derive(Clone, Copy, PartialEq)]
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

    /// Removes, for each pipe and variant, the ordinals that `finished` gives for one of its
    /// instructions. Those that are in `except` stay.
    pub fn remove(&mut self, finished: impl Fn(InstrId) -> Range<u32>, except: &Self) {
        let mut kept = except.clone();
        kept.intersect(self);
        for &IdRange { start, end } in &self.0 {
            let gone = finished(start);
            let before = IdRange { start, end: end.min(start.with_ordinal(gone.start)) };
            let after = IdRange { start: start.max(start.with_ordinal(gone.end)), end };
            let parts = [before, after].into_iter().filter(|part| part.start < part.end);
            parts.for_each(|part| kept.insert_range(part));
        }
        *self = kept;
    }

    /// Lets the loop at a level carry its instructions, which lie between two points in the text.
    pub fn carry(&mut self, first: &Counts, last: &Counts, level: u32) {
        let in_loop = |instr: InstrId| match instr.pipe().index() {
            _ if instr.carrier().is_some_and(|outer| outer <= level) => 0..0,
            pipe => first[pipe]..last[pipe],
        };
        let old = self.clone();
        self.remove(in_loop, &Self::default());
        for IdRange { start, end } in old.0 {
            let (ordinals, carried) = (in_loop(start), start.carried_by(Some(level)));
            let start = carried.with_ordinal(start.ordinal().max(ordinals.start));
            let end = carried.with_ordinal(end.ordinal().min(ordinals.end));
            if start < end {
                self.insert_range(IdRange { start, end });
            }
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
        if self != other {
            other.0.iter().for_each(|&range| self.insert_range(range));
        }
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
