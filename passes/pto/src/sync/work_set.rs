//! Sets of the ops that pipes run.

use std::ops::Range;

use smallvec::SmallVec;

use super::lanes::Lane;

/// An op that touches memory: its lane, then its place among that lane's ops in the text.
///
/// So the ops that a pipe has yet to finish are a run of ids or, after loops and branches, a few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct WorkId(u64);

impl WorkId {
    pub const fn new(lane: Lane, ordinal: u32) -> Self {
        Self((lane.index() as u64) << 32 | ordinal as u64)
    }

    pub const fn lane(self) -> Lane {
        Lane::from_index((self.0 >> 32) as usize)
    }

    pub const fn ordinal(self) -> u32 {
        self.0 as u32
    }
}

/// How many ops each lane has before some place in the text.
pub(super) type Counts = [u32; Lane::COUNT];

/// A set of [`WorkId`]s, as sorted runs that do not touch.
#[derive(Clone, Default)]
pub(super) struct WorkSet(SmallVec<[Run; 4]>);

/// The ids from `start` up to `end`, which are of one lane.
#[derive(Clone, Copy)]
struct Run {
    start: WorkId,
    end: WorkId,
}

impl WorkSet {
    pub fn runs(&self) -> impl Iterator<Item = Range<WorkId>> {
        self.0.iter().map(|run| run.start..run.end)
    }

    pub fn insert(&mut self, work: WorkId) {
        self.insert_run(Run { start: work, end: WorkId(work.0 + 1) });
    }

    /// Adds all ops between two places in the text.
    pub fn insert_between(&mut self, start: &Counts, end: &Counts) {
        for lane in Lane::all().filter(|lane| start[lane.index()] < end[lane.index()]) {
            let [start, end] = [start, end].map(|counts| WorkId::new(lane, counts[lane.index()]));
            self.insert_run(Run { start, end });
        }
    }

    fn insert_run(&mut self, added: Run) {
        let first = self.0.partition_point(|run| run.end < added.start);
        let touched = self.0[first..].iter().take_while(|run| run.start <= added.end).count();
        if touched == 0 {
            return self.0.insert(first, added);
        }
        let end = added.end.max(self.0[first + touched - 1].end);
        self.0[first] = Run { start: added.start.min(self.0[first].start), end };
        if touched > 1 {
            self.0.drain(first + 1..first + touched);
        }
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|&run| self.insert_run(run));
    }

    /// The set without the ops of a lane.
    pub fn without(&self, lane: Lane) -> Self {
        Self(self.0.iter().copied().filter(|run| run.start.lane() != lane).collect())
    }

    /// Keeps what `other` holds too.
    pub fn intersect(&mut self, other: &Self) {
        let (mut common, mut skipped) = (SmallVec::new(), 0);
        for own in &self.0 {
            skipped += other.0[skipped..].iter().take_while(|run| run.end <= own.start).count();
            let meeting = other.0[skipped..].iter().take_while(|run| run.start < own.end);
            common.extend(
                meeting
                    .map(|run| Run { start: run.start.max(own.start), end: run.end.min(own.end) }),
            );
        }
        self.0 = common;
    }
}
