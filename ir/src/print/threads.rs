//! Printing the ops of a long block on several threads, while the text so far is being written.

use std::sync::{Mutex, PoisonError};

use super::Printer;
use super::output::{Output, Text, TextCache};
use crate::{Op, Ops, ResourceId};

/// How many ops, with those inside them, a thread prints in one go.
const RUN: usize = 2048;
/// How many runs are printed before any is written.
const WAVE: usize = 8;

/// Consecutive ops of a block.
struct Run<'a> {
    first: Op<'a>,
    count: usize,
}

#[derive(Default)]
struct Printed<'a> {
    text: Text<'a>,
    resources: Vec<ResourceId>,
}

/// The next runs, up to the end or to an op that is too large for one.
fn next_wave<'o>(ops: &mut std::iter::Peekable<Ops<'o>>) -> Vec<Run<'o>> {
    let mut runs = Vec::new();
    while runs.len() < WAVE
        && let Some(&first) = ops.peek()
    {
        let (mut count, mut size) = (0, 0);
        while size < RUN
            && let Some(&op) = ops.peek()
            && let own @ ..=RUN =
                if op.num_regions() == 0 { 1 } else { op.walk().take(RUN + 1).count() }
        {
            ops.next();
            (count, size) = (count + 1, size + own);
        }
        if count == 0 {
            break;
        }
        runs.push(Run { first, count });
    }
    runs
}

impl<'a> Printer<'a> {
    /// Writes each op on a line of its own.
    pub(super) fn op_lines_in_parallel(&mut self, pool: &rayon::ThreadPool, ops: Ops<'_>) {
        let mut ops = ops.peekable();
        let caches = Mutex::new(Vec::new());
        let (mut ready, mut spare) = (Vec::new(), Vec::new());
        while ops.peek().is_some() || !ready.is_empty() {
            let runs = next_wave(&mut ops);
            if runs.len() < 2 {
                ready.drain(..).for_each(|mut printed| self.take(&mut printed));
                let count = runs.first().map_or(1, |run| run.count);
                let first = runs.first().map(|run| run.first).or_else(|| ops.next());
                std::iter::successors(first, |op| op.next())
                    .take(count)
                    .for_each(|op| self.op_line(op));
                continue;
            }
            spare.resize_with(runs.len(), Printed::default);
            let (ctx, layout, indent, default_dialect, caches) =
                (self.ctx, self.layout, self.indent, self.default_dialect, &caches);
            pool.in_place_scope(|scope| {
                for (run, printed) in runs.iter().zip(&mut spare) {
                    scope.spawn(move |_| {
                        let out = Output::holding(std::mem::take(&mut printed.text));
                        Printer { indent, default_dialect, ..Printer::new(ctx, layout, out) }
                            .print_run(run, printed, caches);
                    });
                }
                ready.iter_mut().for_each(|printed| self.take(printed));
            });
            std::mem::swap(&mut ready, &mut spare);
        }
    }

    fn print_run(
        mut self,
        run: &Run<'_>,
        printed: &mut Printed<'a>,
        caches: &Mutex<Vec<(TextCache, TextCache)>>,
    ) {
        let lock = || caches.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().pop();
        match known {
            Some(known) => (self.type_texts, self.attr_texts) = known,
            None => self.enable_caches(),
        }
        std::iter::successors(Some(run.first), |op| op.next())
            .take(run.count)
            .for_each(|op| self.op_line(op));
        lock().push((self.type_texts, self.attr_texts));
        *printed = Printed { text: self.out.into_text(), resources: self.resources };
    }

    fn take(&mut self, printed: &mut Printed<'a>) {
        self.out.write_after(&mut printed.text);
        self.resources.append(&mut printed.resources);
    }
}
