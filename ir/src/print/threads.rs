//! Printing the ops of a long block on several threads, while the text so far is being written.

use std::sync::{Mutex, PoisonError};

use super::Printer;
use super::output::{Output, Text, TextCache};
use crate::{Op, Ops, ResourceId, parallel};

/// How many ops, with those inside them, a thread prints in one go.
const CHUNK_OPS: usize = 512;
/// An op that holds more than this many is printed in parts.
const LARGEST_WHOLE_OP: usize = 2048;
/// How many chunks are printed before any is written.
const CHUNKS_PER_BATCH: usize = 8;

/// Consecutive ops of a block.
struct Chunk<'a> {
    first: Op<'a>,
    count: usize,
}

#[derive(Default)]
struct Printed<'a> {
    text: Text<'a>,
    resources: Vec<ResourceId>,
}

/// The next chunks, up to the end or to an op that is too large for one.
fn next_batch<'o>(ops: &mut std::iter::Peekable<Ops<'o>>) -> Vec<Chunk<'o>> {
    let mut chunks = Vec::new();
    while chunks.len() < CHUNKS_PER_BATCH
        && let Some(&first) = ops.peek()
    {
        let (mut count, mut size) = (0, 0);
        while size < CHUNK_OPS
            && let Some(&op) = ops.peek()
            && let own @ ..=LARGEST_WHOLE_OP =
                if op.num_regions() == 0 { 1 } else { op.walk().take(LARGEST_WHOLE_OP + 1).count() }
        {
            ops.next();
            (count, size) = (count + 1, size + own);
        }
        if count == 0 {
            break;
        }
        chunks.push(Chunk { first, count });
    }
    chunks
}

impl<'a> Printer<'a> {
    /// Writes each op on a line of its own.
    pub(super) fn op_lines_in_parallel(&mut self, pool: &rayon::ThreadPool, ops: Ops<'_>) {
        let mut ops = ops.peekable();
        let caches = Mutex::new(Vec::new());
        let (mut ready, mut spare) = (Vec::new(), Vec::new());
        while ops.peek().is_some() || !ready.is_empty() {
            let chunks = next_batch(&mut ops);
            if chunks.len() < 2 {
                ready.drain(..).for_each(|mut printed| self.take(&mut printed));
                let count = chunks.first().map_or(1, |chunk| chunk.count);
                let first = chunks.first().map(|chunk| chunk.first).or_else(|| ops.next());
                std::iter::successors(first, |op| op.next())
                    .take(count)
                    .for_each(|op| self.op_line(op));
                continue;
            }
            spare.resize_with(chunks.len(), Printed::default);
            let (ctx, layout, indent, default_dialect, caches) =
                (self.ctx, self.layout, self.indent, self.default_dialect, &caches);
            let print = |(chunk, printed): (_, &mut Printed<'a>)| {
                let out = Output::holding(std::mem::take(&mut printed.text));
                Printer { indent, default_dialect, ..Printer::new(ctx, layout, out) }
                    .print_chunk(chunk, printed, caches);
            };
            let write_ready = || ready.iter_mut().for_each(|printed| self.take(printed));
            parallel::share(pool, chunks.iter().zip(&mut spare), print, write_ready);
            std::mem::swap(&mut ready, &mut spare);
        }
    }

    fn print_chunk(
        mut self,
        chunk: &Chunk<'_>,
        printed: &mut Printed<'a>,
        caches: &Mutex<Vec<(TextCache, TextCache)>>,
    ) {
        let lock = || caches.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().pop();
        match known {
            Some(known) => (self.type_texts, self.attr_texts) = known,
            None => self.enable_caches(),
        }
        std::iter::successors(Some(chunk.first), |op| op.next())
            .take(chunk.count)
            .for_each(|op| self.op_line(op));
        lock().push((self.type_texts, self.attr_texts));
        *printed = Printed { text: self.out.into_text(), resources: self.resources };
    }

    fn take(&mut self, printed: &mut Printed<'a>) {
        self.out.write_after(&mut printed.text);
        self.resources.append(&mut printed.resources);
    }
}
