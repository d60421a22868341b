//! The end of building a plan: which values are stored, and where.

use std::collections::BTreeSet;

use super::builder::{Builder, Origin, Pending, PendingBuffer};
use super::{Buffer, Home, Place, Plan, Step, Value};
use crate::error::Result;
use crate::kernels::concat;

impl Builder {
    /// The plan that computes `results`. An op whose value nothing uses still runs, since it may break a REQUIRE.
    pub fn finish(mut self, results: &[Value]) -> Result<Plan> {
        let results: Vec<_> = results.iter().map(|it| self.as_tensor(it)).collect::<Result<_>>()?;
        let (buffers, arena_size) = place_buffers(&self.buffers, &results);
        for (id, (pending, buffer)) in self.buffers.iter().zip(&buffers).enumerate() {
            if let Origin::Step(step, Some(register)) = pending.origin
                && let Pending::Open(draft) = &mut self.steps[step]
                && !matches!(buffer.home, Home::Registers)
            {
                draft.stores.push((register, id));
            }
        }
        let mut work = self.work;
        let finish = |step| match step {
            Pending::Closed(kernel, areas) => Step { kernel, areas },
            Pending::Open(draft) => {
                work = work.saturating_add(draft.work());
                let (kernel, areas) = draft.finish();
                Step { kernel: Box::new(kernel), areas }
            }
        };
        Ok(Plan {
            steps: self.steps.into_iter().map(finish).collect(),
            buffers,
            results,
            arena_size,
            spare_arenas: Default::default(),
            work,
            vectors: self.vectors,
            has_run: false.into(),
            prepared: std::sync::Once::new(),
        })
    }

    /// The value in a buffer that a tensor can take over.
    fn as_tensor(&mut self, value: &Value) -> Result<Value> {
        let size = match &value.place {
            Place::Constant(bytes) => bytes.len(),
            Place::Buffer(id) => self.buffers[*id].size,
        };
        if value.fills(size) {
            Ok(value.clone())
        } else if value.is_splat() {
            Ok(concat::copy(self, &value.splat(&[]))?.splat(value.shape()))
        } else {
            concat::copy(self, value)
        }
    }
}

/// Gives each buffer a home, and returns the size of the arena too. A buffer takes the smallest free slot that fits.
fn place_buffers(pending: &[PendingBuffer], results: &[Value]) -> (Vec<Buffer>, usize) {
    let buffer = |pending: &PendingBuffer| {
        let (home, writer) = match pending.origin {
            Origin::Argument(index) => (Home::Argument(index), None),
            Origin::Step(step, _) => (Home::Registers, Some(step)),
        };
        Buffer { home, size: pending.size, writer }
    };
    let mut buffers: Vec<_> = pending.iter().map(buffer).collect();
    for result in results {
        if let Place::Buffer(id) = result.place
            && buffers[id].writer.is_some()
        {
            buffers[id].home = Home::Result(0);
        }
    }
    // Each is the first step, the last step and the id of a buffer in the arena.
    let (mut lifetimes, mut result_count) = (Vec::new(), 0);
    for (id, (buffer, pending)) in buffers.iter_mut().zip(pending).enumerate() {
        match (&mut buffer.home, pending.origin, pending.last_reader) {
            (Home::Result(index), ..) => (*index, result_count) = (result_count, result_count + 1),
            (_, Origin::Step(first, _), Some(last)) => lifetimes.push((first, last, id)),
            (_, Origin::Step(first, None), None) => lifetimes.push((first, first, id)),
            _ => {}
        }
    }
    lifetimes.sort_unstable();

    // A slot is a size and an offset; those in use are sorted by their last step.
    let (mut free, mut used, mut arena_size) = (BTreeSet::new(), BTreeSet::new(), 0);
    for (first, last, id) in lifetimes {
        while used.first().is_some_and(|&(last, _)| last < first) {
            free.extend(used.pop_first().map(|(_, slot)| slot));
        }
        let size = buffers[id].size.next_multiple_of(64);
        let slot = free.range((size, 0)..).next().copied().unwrap_or((size, arena_size));
        if !free.remove(&slot) {
            arena_size += size;
        }
        used.insert((last, slot));
        // Each half of a slot then stays with the same threads, and so in the same caches, from buffer to buffer.
        buffers[id].home = Home::Arena(slot.1 + (slot.0 - size) / 128 * 64);
    }
    (buffers, arena_size)
}
