//! The flags that insertion has allocated in a sequence.

use std::ops::Range;

use hashbrown::HashMap;

use super::kernel::Sequence;
use super::pending_set::PendingSet;
use super::pipes::PipeId;
use super::sync_ops::{Flag, FlagSet, SyncOp};

/// The set of a flag after one step of a sequence, and its wait before another.
#[derive(Clone, Copy)]
pub(super) struct FlagPair {
    pub flag: Flag,
    pub source: usize,
    pub target: usize,
}

impl FlagPair {
    /// Whether it is loop-carried: one iteration sets it for the next.
    pub fn is_carried(&self) -> bool {
        self.source >= self.target
    }

    pub fn attach(&self, sequence: &mut Sequence<'_>) {
        sequence.steps[self.source].after.push(SyncOp::Set(self.flag));
        sequence.steps[self.target].before.push(SyncOp::Wait(self.flag));
    }

    pub fn detach(&self, sequence: &mut Sequence<'_>) {
        sequence.steps[self.source].after.retain(|sync_op| *sync_op != SyncOp::Set(self.flag));
        sequence.steps[self.target].before.retain(|sync_op| *sync_op != SyncOp::Wait(self.flag));
    }
}

/// What a sequence needs to know of a loop, a branch or a call in it.
#[derive(Default)]
pub(super) struct StepSummary {
    /// The flags that it may use.
    pub flags: FlagSet,
    /// How long it is estimated to take.
    pub cycles: f64,
}

/// The flags of one sequence, and what is needed to allocate more.
#[derive(Default)]
pub(super) struct FlagTable {
    pub pairs: Vec<FlagPair>,
    /// For each step and each pipe that it uses: the pending set that a flag set after it would
    /// carry.
    pub pending_after: HashMap<(usize, PipeId), PendingSet>,
    /// Sorted by step.
    summaries: Vec<(usize, StepSummary)>,
    /// The flags of those summaries.
    inner_flags: FlagSet,
    /// The last step so far before which each flag is awaited.
    last_waits: HashMap<Flag, usize>,
}

impl FlagTable {
    pub fn add_summary(&mut self, step: usize, summary: StepSummary) {
        self.inner_flags.extend(&summary.flags);
        self.summaries.push((step, summary));
    }

    pub fn add_pair(&mut self, pair: FlagPair) {
        self.pairs.push(pair);
        self.last_waits.insert(pair.flag, pair.target);
    }

    /// All flags that the sequence uses, at any depth.
    pub fn flags(&self) -> FlagSet {
        let mut flags = self.inner_flags;
        self.pairs.iter().for_each(|pair| flags.insert(pair.flag));
        flags
    }

    pub fn inner_cycles(&self, step: usize) -> f64 {
        let found = self.summaries.binary_search_by_key(&step, |&(step, _)| step);
        found.map_or(0.0, |index| self.summaries[index].1.cycles)
    }

    pub fn is_unused(&self, flag: Flag) -> bool {
        !self.inner_flags.contains(flag) && !self.last_waits.contains_key(&flag)
    }

    /// Whether a flag can stay set while these steps run.
    pub fn is_free(&self, flag: Flag, steps: &Range<usize>) -> bool {
        // The next step counts too, since a loop sets its own flags before it waits for others.
        let first = self.summaries.partition_point(|&(step, _)| step < steps.start);
        let mut inner = self.summaries[first..].iter().take_while(|(step, _)| *step <= steps.end);
        self.last_waits.get(&flag).is_none_or(|&wait| wait < steps.start)
            && !inner.any(|(_, summary)| summary.flags.contains(flag))
    }
}
