//! Removes one race: chooses a flag or a barrier, and its place.

use super::flag_table::{FlagPair, FlagTable};
use super::happens_before::{Analysis, Checks, OrderingModel, SyncState};
use super::kernel::{KernelInfo, Sequence};
use super::pending_set::InstrId;
use super::pipes::PipeId;
use super::sync_ops::{Flag, SyncOp};

/// Which execution of a sequence the earlier instruction of a race belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Iteration {
    Same,
    /// The previous iteration of a loop.
    Previous,
    /// Another region of the same loop.
    OtherRegion,
}

/// Adds sync ops for the step at `index`.
pub(super) struct RaceResolver<'a, 'm> {
    pub info: &'m KernelInfo<'a>,
    pub sequence: &'m mut Sequence<'a>,
    pub table: &'m mut FlagTable,
    pub state: &'m mut SyncState<'a>,
    pub index: usize,
}

impl RaceResolver<'_, '_> {
    /// Makes the pipe `to` wait for an instruction. In order of preference: a flag that is set
    /// right after the instruction, one that is set right before the wait, or a full barrier.
    pub fn resolve(&mut self, earlier: InstrId, to: PipeId, iteration: Iteration) {
        let from = earlier.pipe();
        if from == to || from == PipeId::SEVERAL || to == PipeId::SEVERAL {
            return self.insert_before_step(if from == to {
                SyncOp::Barrier(to)
            } else {
                SyncOp::FULL_BARRIER
            });
        }
        let mut flags = self.usable_flags(from, to);
        let Some(spare) = flags.next_back() else {
            return self.insert_before_step(SyncOp::FULL_BARRIER);
        };
        let pair = self.sequence.step_of(earlier).and_then(|source| {
            let flag = flags.find(|&flag| match iteration {
                Iteration::Same => self.table.is_free(flag, &(source + 1..self.index)),
                Iteration::Previous => self.table.is_unused(flag),
                Iteration::OtherRegion => false,
            })?;
            Some(FlagPair { flag, source, target: self.index })
        });
        match pair.and_then(|pair| self.insert_pair(pair)) {
            Some(()) => {}
            // A flag that is set in this iteration would not satisfy ptoas's coverage check.
            None if iteration == Iteration::Previous => {
                self.insert_before_step(SyncOp::FULL_BARRIER)
            }
            // The spare flag is awaited as soon as it is set, so it is free everywhere.
            None => {
                self.insert_before_step(SyncOp::Set(spare));
                self.insert_before_step(SyncOp::Wait(spare));
            }
        }
    }

    fn usable_flags(
        &self,
        from: PipeId,
        to: PipeId,
    ) -> impl DoubleEndedIterator<Item = Flag> + use<> {
        // Tile instructions use the first and the last flag of the scalar pipe themselves.
        let reserved = u8::from(from == PipeId::SCALAR || to == PipeId::SCALAR);
        let flags = (reserved..Flag::IDS - reserved).map(move |id| Flag { from, to, id: Some(id) });
        let mut taken = self.info.own_flags;
        taken.extend(&self.info.library_flags);
        flags.filter(move |&flag| !taken.contains(flag))
    }

    fn insert_before_step(&mut self, sync_op: SyncOp) {
        let step = &mut self.sequence.steps[self.index];
        step.before.push(sync_op);
        Analysis::new(self.info, Checks::None, OrderingModel::Device)
            .sync_op(sync_op, step.op, self.state);
    }

    /// Inserts a set and its wait, and updates the pending set of the pipe that waits.
    fn insert_pair(&mut self, pair: FlagPair) -> Option<()> {
        let FlagPair { flag, source, target } = pair;
        let mut pending = self.table.pending_after.get(&(source, flag.from))?.clone();
        let mut started_since = |steps: [usize; 2]| {
            let [start, end] = steps.map(|step| self.sequence.counts_before(step));
            pending.insert_between(start, end);
        };
        if pair.is_carried() {
            started_since([source + 1, self.sequence.steps.len()]);
            started_since([0, target]);
        } else {
            started_since([source + 1, target]);
        }
        self.state.wait_for_all_but(flag.to, &pending);
        pair.attach(self.sequence);
        self.table.add_pair(pair);
        Some(())
    }
}
