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

use tilir_ir::limits::with_stack;

use super::flag_table::{FlagTable, StepSummary};
use super::happens_before::{Analysis, Checks, OrderingModel, SyncError, SyncState};
use super::kernel::{Kernel, KernelInfo, Sequence, Step, StepKind};
use super::merge::{LOOP_ITERATIONS, merge_flags};
use super::pending_set::InstrId;
use super::pipes::PipeId;
use super::resolve::{Iteration, RaceResolver};
use super::sync_ops::{FlagSet, SyncOp};

/// Adds sync ops to a kernel until it has no race.
pub(super) fn synchronize(kernel: &mut Kernel<'_>) {
    for stage in [Stage::Flags, Stage::Barriers] {
        let solver = Solver { info: &kernel.info, stage };
        let (mut table, _) = solver.sequence(&mut kernel.body);
        solver.merge_flags(&mut kernel.body, &mut table, 1);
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
            while let Some((earlier, pipe)) =
                self.next_race(sequence, index, state, iteration, model)
            {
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
        let mut races = races.filter(needs_sync).peekable();
        let first_pipe = races.peek()?.1;
        races.filter(|&(_, pipe)| pipe == first_pipe).max_by_key(|&(earlier, _)| {
            sequence.step_of(earlier).map(|source| (source < index, source))
        })
    }
}
