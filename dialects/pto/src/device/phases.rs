//! An op as other ops see it: what each pipe does for it.

use smallvec::SmallVec;

use super::{MemoryAccess, Model, Step, StepSet};
use crate::{Access, Pipe};

/// The steps of an op that other ops must be ordered against on one pipe.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    /// The pipe.
    pub pipe: Pipe,
    steps: StepSet,
}

impl Phase {
    /// The index of its first step.
    pub fn first_step(self) -> usize {
        self.steps.trailing_zeros() as usize
    }

    /// The index of its last step.
    pub fn last_step(self) -> usize {
        self.steps.ilog2() as usize
    }
}

impl<'a> Model<'a> {
    /// The op's work by pipe, in the order in which the pipes start.
    ///
    /// Work between a flag from the pipe that the op is declared with and a flag back to it counts
    /// for that pipe, since whatever orders that pipe orders it too.
    pub fn phases(&self) -> SmallVec<[Phase; 3]> {
        let mut phases = SmallVec::<[Phase; 3]>::new();
        for (index, &step) in self.steps.iter().enumerate() {
            let Step::Work(own) = step else { continue };
            let (before, after) = self.steps.split_at(index);
            let encloses = |&main: &Pipe| has_flag(before, main, own) && has_flag(after, own, main);
            let pipe = self.main_pipe.filter(encloses).unwrap_or(own);
            match phases.iter_mut().find(|phase| phase.pipe == pipe) {
                Some(phase) => phase.steps |= 1 << index,
                None => phases.push(Phase { pipe, steps: 1 << index }),
            }
        }
        phases
    }

    /// What a phase touches, and how.
    pub fn accesses_in(&self, phase: Phase) -> impl Iterator<Item = (&MemoryAccess<'a>, Access)> {
        self.accesses_within(phase.steps)
    }
}

fn has_flag(steps: &[Step], source: Pipe, target: Pipe) -> bool {
    steps
        .iter()
        .any(|&step| matches!(step, Step::Flag { from, to, .. } if (from, to) == (source, target)))
}
