//! The record of the flags that insertion has given a sequence.

use std::ops::Range;

use hashbrown::HashMap;

use super::kernel::Sequence;
use super::lanes::{Flag, Flags, Lane, Signal};
use super::work_set::WorkSet;

/// A flag that is set after one step of a sequence and awaited before another.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub flag: Flag,
    pub source: usize,
    pub target: usize,
}

impl Link {
    /// Whether one round of a loop sets it for the next.
    pub fn is_carried(&self) -> bool {
        self.source >= self.target
    }

    pub fn attach(&self, sequence: &mut Sequence<'_>) {
        sequence.steps[self.source].after.push(Signal::Set(self.flag));
        sequence.steps[self.target].before.push(Signal::Wait(self.flag));
    }

    pub fn detach(&self, sequence: &mut Sequence<'_>) {
        sequence.steps[self.source].after.retain(|signal| *signal != Signal::Set(self.flag));
        sequence.steps[self.target].before.retain(|signal| *signal != Signal::Wait(self.flag));
    }
}

/// What a sequence needs to know of a loop, a branch or a call in it.
#[derive(Default)]
pub(super) struct Summary {
    /// All that it may use.
    pub flags: Flags,
    /// How long it is estimated to take.
    pub cycles: f64,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub links: Vec<Link>,
    /// What may still run when a lane sets a flag after a step, for each lane that works in it.
    pub pending_after: HashMap<(usize, Lane), WorkSet>,
    /// Sorted by step.
    summaries: Vec<(usize, Summary)>,
    /// The flags of those summaries.
    inner_flags: Flags,
    /// The last step so far before which each flag is awaited.
    last_waits: HashMap<Flag, usize>,
}

impl Ledger {
    pub fn add_summary(&mut self, step: usize, summary: Summary) {
        self.inner_flags.extend(&summary.flags);
        self.summaries.push((step, summary));
    }

    pub fn add_link(&mut self, link: Link) {
        self.links.push(link);
        self.last_waits.insert(link.flag, link.target);
    }

    /// All flags that the sequence uses, at any depth.
    pub fn flags(&self) -> Flags {
        let mut flags = self.inner_flags;
        self.links.iter().for_each(|link| flags.insert(link.flag));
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
