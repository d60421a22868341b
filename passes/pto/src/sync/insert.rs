//! Decides where flags and barriers go.
//!
//! Sequences are solved from the innermost out, and a loop or a branch is one step of the sequence
//! around it. Both ends of a flag are in one sequence, so they match on every path. Within it, a race
//! gets a flag that is set right after the earlier step and awaited right before the later one.
//!
//! A flag makes its source finish too, so it can stand in for a barrier, but never the other way
//! round. Barriers therefore come last, for the races that flags leave.

use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::limits::with_stack;

use super::kernel::{Facts, Kernel, Repeat, Sequence, Step, StepKind};
use super::lanes::{Flag, Flags, Lane, Signal};
use super::order::{Depth, Fault, Order, Run};
use super::work_set::{Counts, WorkId, WorkSet};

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

#[derive(Clone, Copy)]
struct Solver<'a, 'f> {
    facts: &'f Facts<'a>,
    stage: Stage,
}

/// What is known of a sequence whose races within one run are gone.
struct Solved<'a> {
    /// The flags that it uses.
    flags: Flags,
    /// The flags that each loop, branch and call in it uses, by step.
    inner_flags: Vec<(usize, Flags)>,
    /// What may still run when a lane sets a flag after a step, for each lane that works in it.
    pending_after: HashMap<(usize, Lane), WorkSet>,
    /// The last step so far before which each flag is awaited.
    last_waits: HashMap<Flag, usize>,
    exit: Order<'a>,
}

/// Which run of a sequence the earlier op of a race is from.
enum Round<'r> {
    This,
    /// The one before, in a loop that can have carried flags.
    Last(&'r mut Vec<Flag>),
    /// One of another sequence.
    Other,
}

impl<'a> Solver<'a, '_> {
    fn sequence(self, sequence: &mut Sequence<'a>) -> Solved<'a> {
        let mut solved = Solved {
            flags: Flags::default(),
            inner_flags: Vec::new(),
            pending_after: HashMap::new(),
            last_waits: HashMap::new(),
            exit: Order::default(),
        };
        for (index, step) in sequence.steps.iter_mut().enumerate() {
            if let Some(flags) = with_stack(|| self.inside(step)) {
                solved.flags.extend(&flags);
                solved.inner_flags.push((index, flags));
            }
        }
        let mut order = Order::default();
        self.sweep(sequence, &mut solved, &mut order, Round::This);
        Solved { exit: order, ..solved }
    }

    /// Removes the races within a step, and returns the flags that it uses.
    fn inside(self, step: &mut Step<'a>) -> Option<Flags> {
        let solved = match &mut step.kind {
            // Their code is not ours, and uses flags as it likes.
            StepKind::Call(work) | StepKind::Work(work) if work.lane() == Lane::SEVERAL => {
                return Some(Flags::ALL);
            }
            StepKind::Work(_) | StepKind::Call(_) | StepKind::Signal(_) => return None,
            StepKind::Choice(arms) => arms.iter_mut().map(|arm| self.sequence(arm)).collect(),
            StepKind::Repeat(repeat) => self.repeat(repeat),
        };
        let mut flags = Flags::default();
        solved.iter().for_each(|part: &Solved<'_>| flags.extend(&part.flags));
        Some(flags)
    }

    fn repeat(self, Repeat { parts, carried, .. }: &mut Repeat<'a>) -> Vec<Solved<'a>> {
        let mut solved: Vec<_> = parts.iter_mut().map(|part| self.sequence(part)).collect();
        let mut order =
            solved.first_mut().map(|head| std::mem::take(&mut head.exit)).unwrap_or_default();
        if let ([body], [solved]) = (&mut parts[..], &mut solved[..]) {
            self.sweep(body, solved, &mut order, Round::Last(carried));
        } else {
            for index in (0..parts.len()).cycle().skip(1).take(2 * parts.len() - 1) {
                self.sweep(&mut parts[index], &mut solved[index], &mut order, Round::Other);
            }
        }
        solved
    }

    /// Runs a sequence from `order`, and removes each race as it comes.
    fn sweep(
        self,
        sequence: &mut Sequence<'a>,
        solved: &mut Solved<'a>,
        order: &mut Order<'a>,
        mut round: Round<'_>,
    ) {
        let mut skim = Run::new(self.facts, Depth::Skim);
        for index in 0..sequence.steps.len() {
            let step = &sequence.steps[index];
            skim.signals(&step.before, step.op, order);
            while let Some((earlier, lane)) = self.next_race(sequence, index, order) {
                let mut mender = Mender { facts: self.facts, sequence, solved, order, index };
                mender.mend(earlier, lane, &mut round);
            }
            let step = &sequence.steps[index];
            skim.step(step, order);
            skim.signals(&step.after, step.op, order);
            if self.stage == Stage::Flags && matches!(round, Round::This) {
                let end = sequence.end_of(index);
                for lane in Lane::all().filter(|lane| step.start[lane.index()] < end[lane.index()])
                {
                    solved.pending_after.insert((index, lane), order.pending_after(lane));
                }
            }
        }
    }

    /// The op that a step must wait for, and the lane that waits. Of the races of the step's first
    /// racing op, it is the one whose earlier op ran last, since its flag may settle the others.
    fn next_race(
        self,
        sequence: &Sequence<'a>,
        index: usize,
        order: &Order<'a>,
    ) -> Option<(WorkId, Lane)> {
        let (step, mut run) = (&sequence.steps[index], Run::new(self.facts, Depth::FirstRound));
        match step.kind {
            StepKind::Signal(_) => {}
            StepKind::Work(work) | StepKind::Call(work) => run.find_races(work, order),
            StepKind::Choice(_) | StepKind::Repeat(_) => run.step(step, &mut order.clone()),
        }
        let races = run.faults.iter().filter_map(|fault| match *fault {
            Fault::Race { earlier, later } => Some((earlier, later.lane())),
            _ => None,
        });
        let is_due = |&(earlier, lane): &(WorkId, Lane)| {
            self.stage == Stage::Barriers || earlier.lane() != lane || lane == Lane::SEVERAL
        };
        let mut races = races.filter(is_due).peekable();
        let first_lane = races.peek()?.1;
        races.filter(|&(_, lane)| lane == first_lane).max_by_key(|&(earlier, _)| {
            sequence.step_of(earlier).map(|source| (source < index, source))
        })
    }
}

impl Sequence<'_> {
    /// The work before the end of a step.
    fn end_of(&self, index: usize) -> &Counts {
        self.steps.get(index + 1).map_or(&self.end, |next| &next.start)
    }

    /// The step that holds an op.
    fn step_of(&self, work: WorkId) -> Option<usize> {
        let lane = work.lane().index();
        let next = self.steps.partition_point(|step| step.start[lane] <= work.ordinal());
        next.checked_sub(1).filter(|_| work.ordinal() < self.end[lane])
    }
}

/// Adds signals before the step at `index`.
struct Mender<'a, 'm> {
    facts: &'m Facts<'a>,
    sequence: &'m mut Sequence<'a>,
    solved: &'m mut Solved<'a>,
    order: &'m mut Order<'a>,
    index: usize,
}

impl Mender<'_, '_> {
    /// Makes the lane `to` wait for an op, in the first way that there is a flag for.
    fn mend(&mut self, earlier: WorkId, to: Lane, round: &mut Round<'_>) {
        let from = earlier.lane();
        if from == to || from == Lane::SEVERAL || to == Lane::SEVERAL {
            return self.put(if from == to { Signal::Barrier(to) } else { Signal::FULL_BARRIER });
        }
        let mut flags = self.usable_flags(from, to);
        let Some(spare) = flags.pop() else { return self.put(Signal::FULL_BARRIER) };
        let is_mended = match (self.sequence.step_of(earlier), round) {
            (Some(source), Round::This) => self.within_round(&flags, source).is_some(),
            (Some(source), Round::Last(carried)) => {
                self.between_rounds(&flags, source).map(|flag| carried.push(flag)).is_some()
            }
            _ => false,
        };
        // The spare flag is awaited as soon as it is set, so it is free everywhere.
        if !is_mended {
            self.put(Signal::Set(spare));
            self.put(Signal::Wait(spare));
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
        Run::new(self.facts, Depth::Skim).signal(signal, step.op, self.order);
    }

    /// Uses a flag that is free from `source` on.
    fn within_round(&mut self, flags: &[Flag], source: usize) -> Option<()> {
        let inner = &self.solved.inner_flags;
        let between = inner.partition_point(|&(step, _)| step <= source)
            ..inner.partition_point(|&(step, _)| step < self.index);
        let is_free = |flag: &&Flag| {
            self.solved.last_waits.get(*flag).is_none_or(|&wait| wait <= source)
                && !inner[between.clone()].iter().any(|(_, used)| used.contains(**flag))
        };
        let flag = *flags.iter().find(is_free)?;
        self.connect(flag, source, &[source + 1..self.index])
    }

    /// Uses a flag that nothing else in the loop does, unless the source has no work between the
    /// two steps, so that setting it right before the wait is as good.
    fn between_rounds(&mut self, flags: &[Flag], source: usize) -> Option<Flag> {
        let flag = *flags.iter().find(|&&flag| !self.solved.flags.contains(flag))?;
        let between = [source + 1..self.sequence.steps.len(), 0..self.index];
        let works_in = |steps: &Range<usize>| {
            let [start, end] = self.counts(steps);
            start[flag.from.index()] < end[flag.from.index()]
        };
        let gains = source >= self.index && between.iter().any(works_in);
        gains.then(|| self.connect(flag, source, &between))??;
        Some(flag)
    }

    fn counts(&self, steps: &Range<usize>) -> [Counts; 2] {
        let before = |index: usize| {
            self.sequence.steps.get(index).map_or(self.sequence.end, |step| step.start)
        };
        [before(steps.start), before(steps.end)]
    }

    /// Sets a flag after `source` and awaits it here, while the steps `between` run.
    fn connect(&mut self, flag: Flag, source: usize, between: &[Range<usize>]) -> Option<()> {
        let mut pending = self.solved.pending_after.get(&(source, flag.from))?.clone();
        for [start, end] in between.iter().map(|steps| self.counts(steps)) {
            pending.insert_between(&start, &end);
        }
        self.order.learn(flag.to, &pending);
        self.sequence.steps[source].after.push(Signal::Set(flag));
        self.sequence.steps[self.index].before.push(Signal::Wait(flag));
        self.solved.flags.insert(flag);
        self.solved.last_waits.insert(flag, self.index);
        Some(())
    }
}
