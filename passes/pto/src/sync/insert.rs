//! Finds the races of a kernel in an order in which few signals remove them.
//!
//! Sequences are solved from the innermost out, and a loop or a branch is one step of the sequence
//! around it. Both ends of a flag are in one sequence, so they match on every path.
//!
//! A flag from one round of a loop to the next is awaited before it is set. So it is also set before
//! the loop, and awaited after it.
//!
//! Once a sequence has its flags, some are [shared](super::share).
//!
//! A flag makes its source finish too, so it can stand in for a barrier, but never the other way
//! round. Barriers therefore come last, for the races that flags leave.

use tilir_ir::limits::with_stack;

use super::kernel::{Facts, Kernel, Sequence, Step, StepKind};
use super::lanes::{Flags, Lane, Signal};
use super::ledger::{Ledger, Summary};
use super::mend::{Mender, Round};
use super::order::{Depth, Fault, Order, Run, Trust};
use super::share::{LOOP_ROUNDS, share_flags};
use super::work_set::WorkId;

/// Adds signals to a kernel until it has no race.
pub(super) fn synchronize(kernel: &mut Kernel<'_>) {
    for stage in [Stage::Flags, Stage::Barriers] {
        let solver = Solver { facts: &kernel.facts, stage };
        let (mut ledger, _) = solver.sequence(&mut kernel.body);
        solver.share_flags(&mut kernel.body, &mut ledger, 1);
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
            if let Some(summary) = with_stack(|| self.inside(step)) {
                ledger.add_summary(index, summary);
            }
        }
        let mut order = Order::default();
        self.sweep(sequence, &mut ledger, &mut order, Round::This, Trust::All);
        (ledger, order)
    }

    /// Removes the races within a step.
    fn inside(&self, step: &mut Step<'a>) -> Option<Summary> {
        // The code of calls and of ops between devices is not ours, and uses flags as it likes.
        let foreign = Summary { flags: Flags::ALL, cycles: 0.0 };
        let (parts, repeats) = match &mut step.kind {
            StepKind::Call(_) => return Some(foreign),
            StepKind::Work(works) => return (works[0].lane() == Lane::SEVERAL).then_some(foreign),
            StepKind::Signal(_) => return None,
            StepKind::Choice(arms) => (arms, false),
            StepKind::Repeat { parts, .. } => (parts, true),
        };
        let (mut ledgers, exits): (Vec<_>, Vec<_>) =
            parts.iter_mut().map(|part| self.sequence(part)).unzip();
        if let Some(exit) = exits.into_iter().next().filter(|_| repeats) {
            match (&mut parts[..], &mut ledgers[..]) {
                ([body], [ledger]) => self.between_rounds(body, ledger, exit),
                (parts, ledgers) => self.between_parts(parts, ledgers, exit),
            }
        }
        let (mut summary, rounds) = (Summary::default(), if repeats { LOOP_ROUNDS } else { 1 });
        for (part, ledger) in parts.iter_mut().zip(&mut ledgers) {
            summary.cycles = self.share_flags(part, ledger, rounds).max(summary.cycles);
            summary.flags.extend(&ledger.flags());
            for link in ledger.links.iter().filter(|link| link.is_carried()) {
                step.before.push(Signal::Set(link.flag));
                step.after.push(Signal::Wait(link.flag));
            }
        }
        Some(summary)
    }

    fn share_flags(&self, sequence: &mut Sequence<'a>, ledger: &mut Ledger, rounds: usize) -> f64 {
        if self.stage == Stage::Flags { share_flags(sequence, ledger, rounds) } else { 0.0 }
    }

    /// Removes the races between one round of a loop, which ends with `exit`, and the next.
    fn between_rounds(&self, body: &mut Sequence<'a>, ledger: &mut Ledger, exit: Order<'a>) {
        let one_round = |body: &Sequence<'a>, trust| {
            let mut order = Order::default();
            Run::new(self.facts, Depth::Skim, trust).sequence(body, &mut order);
            order
        };
        let mut order = exit.with_pipes_of(one_round(body, Trust::Barriers));
        self.sweep(body, ledger, &mut order, Round::Last, Trust::Carried);

        // What ptoas's coverage check leaves out must still be ordered on the device.
        let is_plain =
            |step: &Step<'_>| matches!(step.kind, StepKind::Work(_) | StepKind::Signal(_));
        if !body.steps.iter().all(is_plain) {
            let mut order = one_round(body, Trust::All);
            self.sweep(body, ledger, &mut order, Round::Last, Trust::All);
        }
    }

    /// Removes the races between the parts of a loop, given what holds after the first.
    fn between_parts(
        &self,
        parts: &mut [Sequence<'a>],
        ledgers: &mut [Ledger],
        mut order: Order<'a>,
    ) {
        for index in (0..parts.len()).cycle().skip(1).take(2 * parts.len() - 1) {
            self.sweep(
                &mut parts[index],
                &mut ledgers[index],
                &mut order,
                Round::Other,
                Trust::All,
            );
        }
    }

    /// Runs a sequence from `order`, and removes each race as it comes.
    fn sweep(
        &self,
        sequence: &mut Sequence<'a>,
        ledger: &mut Ledger,
        order: &mut Order<'a>,
        round: Round,
        trust: Trust,
    ) {
        let mut skim = Run::new(self.facts, Depth::Skim, trust);
        for index in 0..sequence.steps.len() {
            let step = &sequence.steps[index];
            skim.signals(&step.before, step.op, order);
            while let Some((earlier, lane)) = self.next_race(sequence, index, order, round, trust) {
                Mender { facts: self.facts, sequence, ledger, order, index }
                    .mend(earlier, lane, round);
            }
            let step = &sequence.steps[index];
            skim.step(step, order);
            if self.stage == Stage::Flags && round == Round::This {
                let pending = |lane| ((index, lane), order.pending_after(lane));
                ledger.pending_after.extend(sequence.lanes_at(index).map(pending));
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
        trust: Trust,
    ) -> Option<(WorkId, Lane)> {
        let (step, mut run) =
            (&sequence.steps[index], Run::new(self.facts, Depth::FirstRound, trust));
        match &step.kind {
            StepKind::Signal(_) => {}
            StepKind::Work(works) => works.iter().for_each(|&work| run.find_races(work, order)),
            _ => run.step(step, &mut order.clone()),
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
