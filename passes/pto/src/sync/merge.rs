//! Merges two flags between the same pipes, where an estimated schedule loses little time by it.
//!
//! The merged flag is set where the later of the two was, and awaited where the earlier was. So it
//! orders all that they did, and a wrong estimate can cost time but never causes a race.

use smallvec::SmallVec;
use tilir_ir::Op;
use tilir_pto::device::Model;

use super::flag_table::{FlagPair, FlagTable};
use super::kernel::{Sequence, StepKind};
use super::pipes::PipeId;

/// How much longer a sequence may be estimated to take for all the flags that it saves.
const MAX_SLOWDOWN: f64 = 1.04;

/// Each attempt recomputes the whole schedule, so a longer sequence keeps its flags.
const MAX_STEPS: usize = 256;

/// How many iterations of a loop are scheduled: enough for its pipes to reach their steady state.
pub(super) const LOOP_ITERATIONS: usize = 4;

/// Merges the flags of a sequence, and returns the cycles that so many iterations of it take.
pub(super) fn merge_flags(
    sequence: &mut Sequence<'_>,
    table: &mut FlagTable,
    iterations: usize,
) -> f64 {
    let mut schedule = Schedule::of(sequence, table, iterations);
    let pairs = &mut table.pairs;
    pairs.sort_by_key(|pair| pair.target);
    let limit = schedule.cycles(pairs) * MAX_SLOWDOWN;
    if sequence.steps.len() <= MAX_STEPS {
        // Loop-carried flags go first, since merging one saves four ops and merging another only
        // two.
        for is_carried in [true, false] {
            let mut index = 0;
            while let Some(pair) = pairs.get(index) {
                let is_merged = pair.is_carried() == is_carried
                    && merge_with_previous(sequence, pairs, index, |pairs| {
                        schedule.cycles(pairs) <= limit
                    });
                index += usize::from(!is_merged);
            }
        }
    }
    schedule.cycles(pairs)
}

/// Merges the pair at `index` into the previous one between the same pipes, if `is_quick` accepts
/// the result.
fn merge_with_previous(
    sequence: &mut Sequence<'_>,
    pairs: &mut Vec<FlagPair>,
    index: usize,
    mut is_quick: impl FnMut(&[FlagPair]) -> bool,
) -> bool {
    let kind = |pair: &FlagPair| (pair.flag.from, pair.flag.to, pair.is_carried());
    let later = pairs[index];
    let Some(previous) = pairs[..index].iter().rposition(|pair| kind(pair) == kind(&later)) else {
        return false;
    };
    let earlier = pairs[previous];
    let merged = FlagPair { source: earlier.source.max(later.source), ..earlier };
    pairs[previous] = merged;
    if merged.is_carried() != earlier.is_carried() || !is_quick(pairs) {
        pairs[previous] = earlier;
        return false;
    }
    pairs.remove(index);
    earlier.detach(sequence);
    later.detach(sequence);
    merged.attach(sequence);
    true
}

/// A list schedule, which starts each step as soon as its pipes are free and its flags are set.
struct Schedule {
    tasks: Vec<Task>,
    iterations: usize,
}

struct Task {
    pipes: SmallVec<[PipeId; PipeId::COUNT]>,
    cycles: f64,
    /// When its latest execution ended.
    end: f64,
}

impl Schedule {
    fn of(sequence: &Sequence<'_>, table: &FlagTable, iterations: usize) -> Self {
        let tasks = sequence.steps.iter().enumerate().map(|(index, step)| {
            let cycles = match &step.kind {
                StepKind::Instructions(_) => cycles_of(step.op),
                _ => table.inner_cycles(index),
            };
            Task { pipes: sequence.pipes_at(index).collect(), cycles, end: 0.0 }
        });
        Self { tasks: tasks.collect(), iterations }
    }

    /// The time of all iterations. The pairs are sorted by target.
    fn cycles(&mut self, pairs: &[FlagPair]) -> f64 {
        self.tasks.iter_mut().for_each(|task| task.end = 0.0);
        let mut free_at = [0.0; PipeId::COUNT];
        for _ in 0..self.iterations {
            let mut pairs = pairs.iter().peekable();
            for index in 0..self.tasks.len() {
                while let Some(&FlagPair { flag, source, .. }) =
                    pairs.next_if(|pair| pair.target == index)
                {
                    let set_at = self.tasks[source].end;
                    free_at[flag.to.index()] = set_at.max(free_at[flag.to.index()]);
                }
                let Task { pipes, cycles, end } = &mut self.tasks[index];
                *end = pipes.iter().map(|pipe| free_at[pipe.index()]).fold(0.0, f64::max) + *cycles;
                pipes.iter().for_each(|pipe| free_at[pipe.index()] = *end);
            }
        }
        free_at.into_iter().fold(0.0, f64::max)
    }
}

/// The time of all an op's steps in the cycle model.
fn cycles_of(op: Op<'_>) -> f64 {
    let model = Model::of(op);
    (0..model.steps().len()).map(|step| model.cycles(step, |_| None) as f64).sum()
}
