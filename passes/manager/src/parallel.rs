//! Running a nested schedule on many ops at once.
//!
//! An `Ir` has one writer, so each thread works on an [`Excerpt`] of a batch of ops. Excerpts are exact and are put
//! back in order, so the result is that of one thread, down to the ids.

use rayon::ThreadPool;
use rayon::prelude::*;
use tilir_ir::{Excerpt, Ir, OpId, parallel};

use crate::run::{Run, Runner};
use crate::schedule::Schedule;

/// About how many ops a thread takes at once: few enough that its copy stays in the cache.
const BATCH_OPS: usize = 2048;
/// How many batches each thread does between merges, which bounds the memory of the copies.
const BATCHES_PER_WAVE: usize = 8;

/// Neighbouring children of one op.
struct Batch<'a> {
    children: &'a [OpId],
    ops: usize,
}

impl Runner<'_, '_> {
    /// Runs `schedule` on each of `children`, on several threads if there is enough work to share.
    pub fn each(&mut self, schedule: &Schedule, children: &[OpId]) {
        let may_share = self.observers.is_empty()
            && children.len() > 1
            && self.ir.ctx().uses_threads()
            && self.ir.op_count() >= parallel::MIN_OPS;
        let batches = if may_share { batches(self.ir, children) } else { Vec::new() };
        let ops: usize = batches.iter().map(|batch| batch.ops).sum();
        // Where one batch is most of the work, threads would save less than copying it costs.
        let is_spread = batches.iter().all(|batch| batch.ops <= ops / 3 * 2);
        match is_spread.then(|| parallel::pool_for(self.ir.ctx(), ops)).flatten() {
            Some(pool) => self.shared(pool, schedule, &batches),
            None => self.in_place(schedule, children),
        }
    }

    fn in_place(&mut self, schedule: &Schedule, children: &[OpId]) {
        children.iter().for_each(|&child| self.schedule(schedule, child));
    }

    fn shared(&mut self, pool: &ThreadPool, schedule: &Schedule, batches: &[Batch<'_>]) {
        let wave_len = pool.current_num_threads() * BATCHES_PER_WAVE;
        let mut excerpts: Vec<_> = (0..wave_len).map(|_| Excerpt::new(self.ir.ctx())).collect();
        for wave in batches.chunks(wave_len) {
            let (manager, ir) = (self.manager, &*self.ir);
            let run_apart = |(batch, excerpt): (&Batch<'_>, &mut Excerpt)| {
                let mut run = Run::default();
                excerpt.fill(ir, batch.children)?;
                excerpt.edit_each(|ir, op| {
                    Runner { manager, ir, observers: &mut [], external: None, run: &mut run }
                        .schedule(schedule, op)
                })?;
                Some(run)
            };
            let work = wave.par_iter().zip(&mut excerpts).with_max_len(1);
            let runs: Vec<Option<Run>> = pool.install(|| work.map(run_apart).collect());
            for ((batch, excerpt), run) in wave.iter().zip(&excerpts).zip(runs) {
                let Some(run) = run else {
                    self.in_place(schedule, batch.children);
                    continue;
                };
                self.run.emit(run.diagnostics);
                self.run.printed += &run.printed;
                excerpt.put_back(self.ir);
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
