//! Running a nested schedule on many ops at once.
//!
//! An `Ir` has one writer, so each thread copies a batch of ops into an `Ir` of its own, and those that change are
//! copied back. Copies are exact and are merged in order, so the result is that of one thread.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use tilir_ir::{BlockId, Ir, Mapping, Op, OpId, OpState, Position, parallel};

use crate::PassManager;
use crate::run::{Run, Runner};
use crate::schedule::Schedule;

/// About how many ops a thread takes at once: few enough that its copy stays in the cache.
const BATCH_OPS: usize = 2048;
/// How many batches each thread does between merges, which bounds the memory of the copies.
const BATCHES_PER_WAVE: usize = 8;
/// About what it takes to copy one op, in either direction.
const COPY_TIME: Duration = Duration::from_nanos(200);
/// The first batches run in place, to show whether the passes take long enough to pay for the copies. The fastest
/// counts, since any one may be cold or interrupted.
const TRIAL_BATCHES: usize = 3;

/// Neighbouring children of one op.
struct Batch<'a> {
    children: &'a [OpId],
    ops: usize,
}

/// What a thread made of a batch.
#[derive(Default)]
struct Done {
    diagnostics: Vec<tilir_ir::Diagnostic>,
    printed: String,
    /// Each original that is out of date, with its copy.
    changed: Vec<(OpId, OpId)>,
}

impl Runner<'_, '_> {
    /// Runs `schedule` on each of `children`, on several threads if that is faster.
    pub fn each(&mut self, schedule: &Schedule, children: &[OpId]) {
        let batches =
            if self.may_share(children) { batches(self.ir, children) } else { Vec::new() };
        let Some((trials, rest)) = batches.split_at_checked(TRIAL_BATCHES) else {
            return self.in_place(schedule, children);
        };
        let before = self.ir.revision();
        let costs = trials.iter().map(|batch| {
            let start = Instant::now();
            self.in_place(schedule, batch.children);
            start.elapsed().div_f64(batch.ops as f64)
        });
        let cost = costs.min().unwrap_or_default();
        let copy_back = if self.ir.revision() == before { Duration::ZERO } else { COPY_TIME };
        let ops: usize = rest.iter().map(|batch| batch.ops).sum();
        let largest = rest.iter().map(|batch| batch.ops).max().unwrap_or(0);
        let is_faster = parallel::is_worthwhile(self.ir.ctx(), ops) && {
            let share =
                (largest as f64 / ops as f64).max(1.0 / rayon::current_num_threads() as f64);
            (cost + COPY_TIME).mul_f64(share) + copy_back < cost
        };
        tracing::debug!(?cost, ops, is_faster, "timed the first batches, to decide on threads");
        if is_faster {
            self.shared(schedule, rest)
        } else {
            rest.iter().for_each(|batch| self.in_place(schedule, batch.children))
        }
    }

    fn may_share(&self, children: &[OpId]) -> bool {
        let stands_alone =
            |op: Op<'_>| op.num_operands() + op.num_results() + op.successors().len() == 0;
        self.observers.is_empty()
            && children.len() > 2
            && parallel::is_worthwhile(self.ir.ctx(), self.ir.op_count())
            && children.iter().all(|&child| stands_alone(self.ir.op(child)))
    }

    fn in_place(&mut self, schedule: &Schedule, children: &[OpId]) {
        children.iter().for_each(|&child| self.schedule(schedule, child));
    }

    fn shared(&mut self, schedule: &Schedule, batches: &[Batch<'_>]) {
        let wave_len = rayon::current_num_threads() * BATCHES_PER_WAVE;
        let mut scratches: Vec<Ir> = (0..wave_len).map(|_| Ir::new(self.ir.ctx())).collect();
        let mut mapping = Mapping::default();
        for wave in batches.chunks(wave_len) {
            let (manager, ir) = (self.manager, &*self.ir);
            let work = wave.par_iter().zip(&mut scratches).with_max_len(1);
            let done: Vec<Done> = work
                .map(|(batch, scratch)| run_on_copies(manager, schedule, ir, batch, scratch))
                .collect();
            for (done, scratch) in done.into_iter().zip(&scratches) {
                self.run.emit(done.diagnostics);
                self.run.printed += &done.printed;
                for (original, copy) in done.changed {
                    mapping.clear();
                    let imported = self.ir.import_op(scratch.op(copy), &mut mapping);
                    self.ir.overwrite(original, imported);
                }
            }
        }
    }
}

fn batches<'a>(ir: &Ir, mut children: &'a [OpId]) -> Vec<Batch<'a>> {
    let mut batches = Vec::new();
    while !children.is_empty() {
        let (mut len, mut ops) = (0, 0);
        while len < children.len() && ops < BATCH_OPS {
            ops += ir.op(children[len]).walk().count();
            len += 1;
        }
        batches.push(Batch { children: children.split_off(..len).expect("within the slice"), ops });
    }
    batches
}

fn run_on_copies(
    manager: &PassManager,
    schedule: &Schedule,
    ir: &Ir,
    batch: &Batch<'_>,
    scratch: &mut Ir,
) -> Done {
    scratch.clear();
    scratch.set_syntax(ir.syntax());
    let block = copy_surroundings(ir.op(batch.children[0]), scratch);
    let (mut run, mut mapping, mut changed) = (Run::default(), Mapping::default(), Vec::new());
    for &original in batch.children {
        mapping.clear();
        let copy = scratch.import_op(ir.op(original), &mut mapping);
        scratch.insert(copy, Position::End(block));
        let before = scratch.revision();
        Runner { manager, ir: scratch, observers: &mut [], run: &mut run }.schedule(schedule, copy);
        changed.extend((scratch.revision() != before).then_some((original, copy)));
    }
    Done { diagnostics: run.diagnostics, printed: run.printed, changed }
}

/// Copies the ops around `child` with their attributes and nothing inside, and returns the innermost block.
fn copy_surroundings(child: Op<'_>, scratch: &mut Ir) -> BlockId {
    let innermost = scratch.create_block();
    let mut block = innermost;
    for ancestor in child.ancestors().skip(1) {
        let mut state = OpState::like(ancestor).region(scratch.create_region());
        state.operands.clear();
        state.successors.clear();
        scratch.insert_block(block, state.regions[0], None);
        let shell = scratch.create_op(&state);
        block = scratch.create_block();
        scratch.insert(shell, Position::End(block));
    }
    innermost
}
