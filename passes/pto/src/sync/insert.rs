//! Finds the races of a kernel in an order in which few signals remove them.
//!
//! Sequences are solved from the innermost out, and a loop or a branch is one step of the sequence
//! around it. Both ends of a flag are in one sequence, so they match on every path.
//!
//! A flag from one round of a loop to the next is awaited before it is set. So it is also set before
//! the loop, and awaited after it.
//!
//! A flag makes its source finish too, so it can stand in for a barrier, but never the other way
//! round. Barriers therefore come last, for the races that flags leave.

use tilir_ir::limits::with_stack;

use super::kernel::{Facts, Kernel, Sequence, Step, StepKind};
use super::lanes::{Flags, Lane, Signal};
use super::mend::{Ledger, Mender, Round};
use super::order::{Depth, Fault, Order, Run, Trust};
use super::work_set::WorkId;

/// Adds signals to a kernel until it has no race.
pub(super) fn synchronize(kernel: &mut Kernel<'_>) {
    for stage in [Stage::Flags, Stage::Barriers] {
        Solver { facts: &kernel.facts, stage }.sequence(&mut kernel.body);
    }
}

/// The races that one walk over a kernel removes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Those between pipes.
    Flags,
    /// All.
    Barriers,
}

struct Solver<'a, 'f> {
    facts: &'f Facts<'a>,
    stage: Stage,
}

impl<'a> Solver<'a, '_> {
    /// Removes the races within one run of a sequence. Returns what holds after that run.
    fn sequence(&self, sequence: &mut Sequence<'a>) -> (Ledger, Order<'a>) {
        let mut ledger = Ledger::default();
        for (index, step) in sequence.steps.iter_mut().enumerate() {
            if let Some(flags) = with_stack(|| self.inside(step)) {
                ledger.note_inner(index, flags);
            }
        }

        let mut order = Order::default();

        self.sweep(sequence, &mut ledger, &mut order, Round::This);
        (ledger, order)
    }

    /// Removes the races within a step, and returns the flags that it uses.
    fn inside(&self, step: &mut Step<'a>) -> Option<Flags> {
        let (parts, repeats) = match &mut step.kind {
            // Their code is not ours, and uses flags as it likes.
            StepKind::Call(work) | StepKind::Work(work) if work.lane() == Lane::SEVERAL => {
                return Some(Flags::ALL);
            }
            StepKind::Work(_) | StepKind::Call(_) | StepKind::Signal(_) => return None,
            StepKind::Choice(arms) => (arms, false),
            StepKind::Repeat { parts, .. } => (parts, true),
        };
        let (mut ledgers, exits): (Vec<_>, Vec<_>) =
            parts.iter_mut().map(|part| self.sequence(part)).unzip();
        if let Some(mut order) = exits.into_iter().next().filter(|_| repeats) {
            if let ([body], [ledger]) = (&mut parts[..], &mut ledgers[..]) {
                let mut by_barriers = Order::default();
                Run::new(self.facts, Depth::Skim, Trust::Barriers).sequence(body, &mut by_barriers);
                self.sweep(body, ledger, &mut order.with_pipes_of(by_barriers), Round::Last);
                step.before.extend(ledger.carried.iter().copied().map(Signal::Set));
                step.after.extend(ledger.carried.iter().copied().map(Signal::Wait));
            } else {
                for index in (0..parts.len()).cycle().skip(1).take(2 * parts.len() - 1) {
                    self.sweep(&mut parts[index], &mut ledgers[index], &mut order, Round::Other);
                }
            }
        }
        let mut flags = Flags::default();
        ledgers.iter().for_each(|ledger| flags.extend(&ledger.flags));
        Some(flags)
    }

    /// Runs a sequence from `order`, and removes each race as it comes.
    fn sweep(
        &self,
        sequence: &mut Sequence<'a>,
        ledger: &mut Ledger,
        order: &mut Order<'a>,
        round: Round,
    ) {
        let mut skim = Run::new(self.facts, Depth::Skim, round.trust());
        for index in 0..sequence.steps.len() {
            let step = &sequence.steps[index];
            skim.signals(&step.before, step.op, order);
            while let Some((earlier, lane)) = self.next_race(sequence, index, order, round) {
                Mender { facts: self.facts, sequence, ledger, order, index }
                    .mend(earlier, lane, round);
            }
            let step = &sequence.steps[index];
            skim.step(step, order);

            if self.stage == Stage::Flags && round == Round::This {
                let end = sequence.counts_before(index + 1);
                for lane in Lane::all().filter(|lane| step.start[lane.index()] < end[lane.index()])
                {
                    ledger.pending_after.insert((index, lane), order.pending_after(lane));
                }
            }
            skim.signals(&step.after, step.op, order);
        }
    }

    /// The op that a step must wait for, and the lane that waits. Of the races of the step's first
    /// racing lane, it is the one whose earlier op ran last, since its flag may settle the others.
    fn next_race(
        &self,
        sequence: &Sequence<'a>,
        index: usize,
        order: &Order<'a>,
        round: Round,
    ) -> Option<(WorkId, Lane)> {
        let (step, mut run) =
            (&sequence.steps[index], Run::new(self.facts, Depth::FirstRound, round.trust()));
        match step.kind {
            StepKind::Signal(_) => {}
            StepKind::Work(work) | StepKind::Call(work) => run.find_races(work, order),
            StepKind::Choice(_) | StepKind::Repeat { .. } => run.step(step, &mut order.clone()),
        }
        let races = run.faults.iter().filter_map(|fault| match *fault {
            Fault::Race { earlier, later } => Some((earlier, later.lane())),
            _ => None,
        });
        let is_due = |&(earlier, lane): &(WorkId, Lane)| {
            // An op that must wait for an earlier step of its round waits for that step's last run too.
            let is_implied = round == Round::Last && sequence.step_of(earlier) < Some(index);
            !is_implied
                && (self.stage == Stage::Barriers
                    || earlier.lane() != lane
                    || lane == Lane::SEVERAL)
        };
        let mut races = races.filter(is_due).peekable();
        let first_lane = races.peek()?.1;
        races.filter(|&(_, lane)| lane == first_lane).max_by_key(|&(earlier, _)| {
            sequence.step_of(earlier).map(|source| (source < index, source))
        })
    }
}
