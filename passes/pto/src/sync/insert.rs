//! Inserts flags and barriers, visiting the races in an order that keeps their number low.
//!
//! Sequences are solved from the innermost out, and a loop or a branch is one step of the sequence
//! around it. The set and the wait of a flag are in one sequence, so they match on every path.
//!
//! A loop-carried flag, which one iteration sets for the next, has its wait before its set in the
//! body. It therefore gets one more set before the loop, and one more wait after it.
//!
//! Once a sequence has its flags, some are [merged](super::merge).
//!
//! A flag also makes its source pipe finish, so it can make a barrier unnecessary, while a barrier
//! never replaces a flag. Barriers therefore come last, for the races that the flags leave.
//!
//! Insertion always ends, since each sweep makes at most [`MAX_ATTEMPTS`] attempts for a step. What
//! the attempts leave gets a full barrier, in one last pass.

use std::cell::Cell;

use hashbrown::HashSet;
use smallvec::SmallVec;
use tilir_ir::limits::with_stack;

use super::flag_table::{FlagTable, StepSummary};
use super::happens_before::{Analysis, Checks, OrderingModel, SyncError, SyncState};
use super::kernel::{Kernel, KernelInfo, Sequence, Step, StepKind};
use super::merge::{LOOP_ITERATIONS, merge_flags};
use super::pending_set::InstrId;
use super::pipes::PipeId;
use super::resolve::{Iteration, RaceResolver};
use super::sync_ops::{FlagSet, SyncOp};

/// How many races of one step a sweep tries to remove: two for each pair of pipes, where one is
/// normally enough.
const MAX_ATTEMPTS: usize = 2 * PipeId::COUNT * PipeId::COUNT;

/// Adds sync ops to a kernel so that it has no race.
pub(super) fn synchronize(kernel: &mut Kernel<'_>) {
    let has_left_a_race = Cell::new(false);
    for stage in [Stage::Flags, Stage::Barriers] {
        let solver = Solver { info: &kernel.info, stage, has_left_a_race: &has_left_a_race };
        let (mut table, _) = solver.sequence(&mut kernel.body);
        solver.merge_flags(&mut kernel.body, &mut table, 1);
    }
    // A sequence is solved as if no flag were set before it. But a wait of the kernel's own may be
    // satisfied by an older set, and then orders less than it seemed to.
    if has_left_a_race.get() || kernel.has_own_flags() {
        bar_remaining_races(kernel);
    }
}

/// Puts a full barrier right before each instruction that still races with an earlier one. Nothing
/// is pending after it, and it takes no ordering away, so one pass is enough.
fn bar_remaining_races(kernel: &mut Kernel<'_>) {
    let mut analysis = Analysis::new(&kernel.info, Checks::AllIterations, OrderingModel::Device);
    analysis.sequence(&kernel.body, &mut SyncState::default());
    let racing = analysis.errors.iter().filter_map(|error| match *error {
        SyncError::Race { later, .. } => Some(later),
        _ => None,
    });
    for instr in racing.collect::<HashSet<_>>() {
        let mut sequence = Some(&mut kernel.body);
        while let Some(outer) = sequence.take()
            && let Some(index) = outer.step_of(instr)
        {
            let Step { kind, before, .. } = &mut outer.steps[index];
            if let StepKind::Branch(regions) | StepKind::Loop { regions, .. } = kind {
                sequence = regions.iter_mut().find(|region| region.step_of(instr).is_some());
            } else if before.last() != Some(&SyncOp::FULL_BARRIER) {
                before.push(SyncOp::FULL_BARRIER);
            }
        }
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
    info: &'f KernelInfo<'a>,
    stage: Stage,
    has_left_a_race: &'f Cell<bool>,
}

impl<'a> Solver<'a, '_> {
    /// Removes the races within one execution of a sequence. Returns its flags, and the state after
    /// it.
    fn sequence(&self, sequence: &mut Sequence<'a>) -> (FlagTable, SyncState<'a>) {
        let mut table = FlagTable::default();
        for (index, step) in sequence.steps.iter_mut().enumerate() {
            if let Some(summary) = with_stack(|| self.solve_step(step)) {
                table.add_summary(index, summary);
            }
        }
        let mut state = SyncState::default();
        self.sweep(sequence, &mut table, &mut state, Iteration::Same, OrderingModel::Device);
        (table, state)
    }

    /// Removes the races within the regions of a step, and summarizes it for its sequence.
    fn solve_step(&self, step: &mut Step<'a>) -> Option<StepSummary> {
        // A callee, or the library code of an op between devices, may use any flag.
        let opaque = StepSummary { flags: FlagSet::ALL, cycles: 0.0 };
        let (regions, is_loop) = match &mut step.kind {
            StepKind::Call(_) => return Some(opaque),
            StepKind::Instructions(instrs) => {
                return (instrs[0].pipe() == PipeId::SEVERAL).then_some(opaque);
            }
            StepKind::Sync(_) => return None,
            StepKind::Branch(arms) => (arms, false),
            StepKind::Loop { regions, .. } => (regions, true),
        };
        let (mut tables, exits): (Vec<_>, Vec<_>) =
            regions.iter_mut().map(|region| self.sequence(region)).unzip();
        if let Some(exit) = exits.into_iter().next().filter(|_| is_loop) {
            match (&mut regions[..], &mut tables[..]) {
                ([body], [table]) => self.between_iterations(body, table, exit),
                (regions, tables) => self.between_regions(regions, tables, exit),
            }
        }
        let (mut summary, iterations) =
            (StepSummary::default(), if is_loop { LOOP_ITERATIONS } else { 1 });
        for (region, table) in regions.iter_mut().zip(&mut tables) {
            summary.cycles = self.merge_flags(region, table, iterations).max(summary.cycles);
            summary.flags.extend(&table.flags());
            for pair in table.pairs.iter().filter(|pair| pair.is_carried()) {
                step.before.push(SyncOp::Set(pair.flag));
                step.after.push(SyncOp::Wait(pair.flag));
            }
        }
        Some(summary)
    }

    fn merge_flags(
        &self,
        sequence: &mut Sequence<'a>,
        table: &mut FlagTable,
        iterations: usize,
    ) -> f64 {
        if self.stage == Stage::Flags { merge_flags(sequence, table, iterations) } else { 0.0 }
    }

    /// Removes the races between one iteration of a loop, which ends with `exit`, and the next.
    fn between_iterations(
        &self,
        body: &mut Sequence<'a>,
        table: &mut FlagTable,
        exit: SyncState<'a>,
    ) {
        let one_iteration = |body: &Sequence<'a>, model| {
            let mut state = SyncState::default();
            Analysis::new(self.info, Checks::None, model).sequence(body, &mut state);
            state
        };
        let mut state = exit.with_pending_of(one_iteration(body, OrderingModel::PtoasEarlier));
        self.sweep(body, table, &mut state, Iteration::Previous, OrderingModel::PtoasLater);

        // ptoas's coverage check skips calls and inner loops, but the device needs them ordered
        // too.
        let is_plain =
            |step: &Step<'_>| matches!(step.kind, StepKind::Instructions(_) | StepKind::Sync(_));
        if !body.steps.iter().all(is_plain) {
            let mut state = one_iteration(body, OrderingModel::Device);
            self.sweep(body, table, &mut state, Iteration::Previous, OrderingModel::Device);
        }
    }

    /// Removes the races between the regions of an `scf.while`, given the state after the first.
    fn between_regions(
        &self,
        regions: &mut [Sequence<'a>],
        tables: &mut [FlagTable],
        mut state: SyncState<'a>,
    ) {
        for index in (0..regions.len()).cycle().skip(1).take(2 * regions.len() - 1) {
            self.sweep(
                &mut regions[index],
                &mut tables[index],
                &mut state,
                Iteration::OtherRegion,
                OrderingModel::Device,
            );
        }
    }

    /// Walks a sequence from a given state, and removes each race as it is found.
    fn sweep(
        &self,
        sequence: &mut Sequence<'a>,
        table: &mut FlagTable,
        state: &mut SyncState<'a>,
        iteration: Iteration,
        model: OrderingModel,
    ) {
        let mut analysis = Analysis::new(self.info, Checks::None, model);
        for index in 0..sequence.steps.len() {
            let step = &sequence.steps[index];
            analysis.sync_ops(&step.before, step.op, state);
            let mut attempted = SmallVec::<[_; 4]>::new();
            while let Some((earlier, pipe)) =
                self.next_race(sequence, index, state, iteration, model, &attempted)
            {
                attempted.push((earlier, pipe));
                RaceResolver { info: self.info, sequence, table, state, index }
                    .resolve(earlier, pipe, iteration);
            }
            let step = &sequence.steps[index];
            analysis.step(step, state);
            if self.stage == Stage::Flags && iteration == Iteration::Same {
                let pending = |pipe| ((index, pipe), state.pending_after(pipe));
                table.pending_after.extend(sequence.pipes_at(index).map(pending));
            }
            analysis.sync_ops(&step.after, step.op, state);
        }
    }

    /// The next race of a step to remove: the earlier instruction, and the pipe that must wait for
    /// it.
    ///
    /// Among the races of one pipe it picks the latest instruction, since a flag after that one may
    /// remove the others too.
    fn next_race(
        &self,
        sequence: &Sequence<'a>,
        index: usize,
        state: &SyncState<'a>,
        iteration: Iteration,
        model: OrderingModel,
        attempted: &[(InstrId, PipeId)],
    ) -> Option<(InstrId, PipeId)> {
        let (step, mut analysis) =
            (&sequence.steps[index], Analysis::new(self.info, Checks::FirstIteration, model));
        match &step.kind {
            StepKind::Sync(_) => {}
            StepKind::Instructions(instrs) => {
                instrs.iter().for_each(|&instr| analysis.find_races(instr, state))
            }
            _ => analysis.step(step, &mut state.clone()),
        }
        let races = analysis.errors.iter().filter_map(|error| match *error {
            SyncError::Race { earlier, later } => Some((earlier, later.pipe())),
            _ => None,
        });
        let needs_sync = |&(earlier, pipe): &(InstrId, PipeId)| {
            // Waiting for an earlier step of this iteration implies waiting for its previous
            // iteration.
            let is_implied =
                iteration == Iteration::Previous && sequence.step_of(earlier) < Some(index);
            !is_implied
                && (self.stage == Stage::Barriers
                    || earlier.pipe() != pipe
                    || pipe == PipeId::SEVERAL)
        };
        let is_worth_trying = |race: &(InstrId, PipeId)| {
            // Nothing before a step can order two instructions of one execution of it.
            let is_inside = iteration == Iteration::Same && sequence.step_of(race.0) == Some(index);
            let is_left = is_inside || attempted.len() == MAX_ATTEMPTS || attempted.contains(race);
            self.has_left_a_race.set(self.has_left_a_race.get() || is_left);
            !is_left
        };
        let mut races = races.filter(needs_sync).filter(is_worth_trying).peekable();
        let first_pipe = races.peek()?.1;
        races.filter(|&(_, pipe)| pipe == first_pipe).max_by_key(|&(earlier, _)| {
            sequence.step_of(earlier).map(|source| (source < index, source))
        })
    }
}
