//! Removes one race: chooses a flag or a barrier, and its place.

use std::ops::Range;

use hashbrown::HashMap;

use super::kernel::{Facts, Sequence};
use super::lanes::{Flag, Flags, Lane, Signal};
use super::order::{Depth, Order, Run, Trust};
use super::work_set::{WorkId, WorkSet};

/// What a sequence does with flags.
#[derive(Default)]
pub(super) struct Ledger {
    /// All that it uses.
    pub flags: Flags,
    /// What may still run when a lane sets a flag after a step, for each lane that works in it.
    pub pending_after: HashMap<(usize, Lane), WorkSet>,
    /// Those that one round of its loop sets for the next.
    pub carried: Vec<Flag>,
    /// Those of each loop, branch and call, by step.
    inner_flags: Vec<(usize, Flags)>,
    /// The last step so far before which each is awaited.
    last_waits: HashMap<Flag, usize>,
}

impl Ledger {
    pub fn note_inner(&mut self, step: usize, flags: Flags) {
        self.flags.extend(&flags);
        self.inner_flags.push((step, flags));
    }

    fn is_free(&self, flag: Flag, steps: &Range<usize>) -> bool {
        // The later step counts too, since the flags of a loop are set before those that it waits for.
        let first = self.inner_flags.partition_point(|&(step, _)| step < steps.start);
        let mut inner = self.inner_flags[first..].iter().take_while(|(step, _)| *step <= steps.end);
        self.last_waits.get(&flag).is_none_or(|&wait| wait < steps.start)
            && !inner.any(|(_, used)| used.contains(flag))
    }
}

/// Which run of a sequence the earlier op of a race is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    This,
    /// The one before, in a loop.
    Last,
    /// One of another part of a loop.
    Other,
}

impl Round {
    pub fn trust(self) -> Trust {
        if self == Self::Last { Trust::Carried } else { Trust::All }
    }
}

/// Adds signals for the step at `index`.
pub(super) struct Mender<'a, 'm> {
    pub facts: &'m Facts<'a>,

    pub sequence: &'m mut Sequence<'a>,
    pub ledger: &'m mut Ledger,
    pub order: &'m mut Order<'a>,
    pub index: usize,
}

impl Mender<'_, '_> {
    /// Makes the lane `to` wait for an op, in the least restrictive way that there is a flag for.
    pub fn mend(&mut self, earlier: WorkId, to: Lane, round: Round) {
        let from = earlier.lane();
        if from == to || from == Lane::SEVERAL || to == Lane::SEVERAL {
            return self.put(if from == to { Signal::Barrier(to) } else { Signal::FULL_BARRIER });
        }
        let mut flags = self.usable_flags(from, to);
        let Some(spare) = flags.pop() else { return self.put(Signal::FULL_BARRIER) };
        let mended = self.sequence.step_of(earlier).and_then(|source| match round {
            Round::This => self.within_round(&flags, source),
            Round::Last => self.between_rounds(&flags, source),
            Round::Other => None,
        });
        match mended {
            Some(()) => {}

            None if round == Round::Last => self.put(Signal::FULL_BARRIER),
            // The spare flag is awaited as soon as it is set, so it is free everywhere.
            None => {
                self.put(Signal::Set(spare));
                self.put(Signal::Wait(spare));
            }
        }
    }

    fn usable_flags(&self, from: Lane, to: Lane) -> Vec<Flag> {
        // Tile instructions use the first and the last flag of the scalar pipe themselves.
        let reserved = u8::from(from == Lane::SCALAR || to == Lane::SCALAR);
        let flags = (reserved..Flag::IDS - reserved).map(|id| Flag { from, to, id: Some(id) });
        flags.filter(|&flag| !self.facts.own_flags.contains(flag)).collect()
    }

    fn put(&mut self, signal: Signal) {
        let step = &mut self.sequence.steps[self.index];
        step.before.push(signal);
        Run::new(self.facts, Depth::Skim, Trust::All).signal(signal, step.op, self.order);
    }

    fn within_round(&mut self, flags: &[Flag], source: usize) -> Option<()> {
        let between = source + 1..self.index;
        let flag = *flags.iter().find(|&&flag| self.ledger.is_free(flag, &between))?;
        self.connect(flag, source, between)
    }

    fn between_rounds(&mut self, flags: &[Flag], source: usize) -> Option<()> {
        let flag = *flags.iter().find(|&&flag| !self.ledger.flags.contains(flag))?;
        self.connect(flag, source, source + 1..self.sequence.steps.len())?;
        self.ledger.carried.push(flag);
        Some(())
    }

    /// Sets a flag after `source` and awaits it here, while the steps `between` run in the source's round.
    fn connect(&mut self, flag: Flag, source: usize, between: Range<usize>) -> Option<()> {
        let mut pending = self.ledger.pending_after.get(&(source, flag.from))?.clone();
        let [start, end] =
            [between.start, between.end].map(|step| self.sequence.counts_before(step));
        pending.insert_between(start, end);
        self.order.learn(flag.to, &pending);
        self.sequence.steps[source].after.push(Signal::Set(flag));
        self.sequence.steps[self.index].before.push(Signal::Wait(flag));
        self.ledger.flags.insert(flag);
        self.ledger.last_waits.insert(flag, self.index);
        Some(())
    }
}
