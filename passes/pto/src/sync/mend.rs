//! Removes one race: chooses a flag or a barrier, and its place.

use super::kernel::{Facts, Sequence};
use super::lanes::{Flag, Lane, Signal};
use super::ledger::{Ledger, Link};
use super::order::{Depth, Order, Run, Trust};
use super::work_set::WorkId;

/// Which run of a sequence the earlier op of a race is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    This,
    /// The one before, in a loop.
    Last,
    /// One of another part of a loop.
    Other,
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
        let Some(spare) = flags.next_back() else { return self.put(Signal::FULL_BARRIER) };
        let link = self.sequence.step_of(earlier).and_then(|source| {
            let flag = flags.find(|&flag| match round {
                Round::This => self.ledger.is_free(flag, &(source + 1..self.index)),
                Round::Last => self.ledger.is_unused(flag),
                Round::Other => false,
            })?;
            Some(Link { flag, source, target: self.index })
        });
        match link.and_then(|link| self.connect(link)) {
            Some(()) => {}
            // A flag that is set in this round would not satisfy ptoas's coverage check.
            None if round == Round::Last => self.put(Signal::FULL_BARRIER),
            // The spare flag is awaited as soon as it is set, so it is free everywhere.
            None => {
                self.put(Signal::Set(spare));
                self.put(Signal::Wait(spare));
            }
        }
    }

    fn usable_flags(&self, from: Lane, to: Lane) -> impl DoubleEndedIterator<Item = Flag> + use<> {
        // Tile instructions use the first and the last flag of the scalar pipe themselves.
        let reserved = u8::from(from == Lane::SCALAR || to == Lane::SCALAR);
        let flags = (reserved..Flag::IDS - reserved).map(move |id| Flag { from, to, id: Some(id) });
        let taken = self.facts.own_flags;
        flags.filter(move |&flag| !taken.contains(flag))
    }

    fn put(&mut self, signal: Signal) {
        let step = &mut self.sequence.steps[self.index];
        step.before.push(signal);
        Run::new(self.facts, Depth::Skim, Trust::All).signal(signal, step.op, self.order);
    }

    /// Adds a link, and tells its target what it learns.
    fn connect(&mut self, link: Link) -> Option<()> {
        let Link { flag, source, target } = link;
        let mut pending = self.ledger.pending_after.get(&(source, flag.from))?.clone();
        let mut started_since = |steps: [usize; 2]| {
            let [start, end] = steps.map(|step| self.sequence.counts_before(step));
            pending.insert_between(start, end);
        };
        if link.is_carried() {
            started_since([source + 1, self.sequence.steps.len()]);
            started_since([0, target]);
        } else {
            started_since([source + 1, target]);
        }
        self.order.learn(flag.to, &pending);
        link.attach(self.sequence);
        self.ledger.add_link(link);
        Some(())
    }
}
