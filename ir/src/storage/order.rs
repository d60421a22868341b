//! The lists of ops in blocks, and the numbers that tell in constant time which op comes first.

use super::{Ir, Position};
use crate::{BlockId, OpId};

/// The gap between ops that are appended: 2^32 fit a block, and 32 insertions fit each gap.
const STRIDE: u64 = 1 << 32;

impl Ir {
    /// Puts an op at a position, taking it out of its block if it is in one.
    #[inline]
    pub fn insert(&mut self, op: OpId, position: Position) {
        if matches!(position, Position::Before(other) | Position::After(other) if other == op) {
            return;
        }
        self.detach(op);
        let block = position.block(self);
        let (prev, next) = match position {
            Position::Before(next) => (self.ops[next].prev, Some(next)),
            Position::After(prev) => (Some(prev), self.ops[prev].next),
            Position::Start(block) => (None, self.blocks[block].first),
            Position::End(block) => (self.blocks[block].last, None),
        };
        self.ops[op].parent = Some(block);
        self.join_ops(block, prev, Some(op));
        self.join_ops(block, Some(op), next);
        self.number(op, prev.map_or(0, |prev| self.ops[prev].order));
    }

    /// Takes an op out of its block. It keeps its operands and uses.
    #[inline]
    pub fn detach(&mut self, op: OpId) {
        let data = &mut self.ops[op];
        if let Some(block) = data.parent.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            self.join_ops(block, prev, next);
        }
    }

    /// Makes two ops neighbours, where `None` is an end of the block.
    #[inline]
    fn join_ops(&mut self, block: BlockId, prev: Option<OpId>, next: Option<OpId>) {
        self.revision += 1;
        *prev.map_or(&mut self.blocks[block].first, |prev| &mut self.ops[prev].next) = next;
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].prev) = prev;
    }

    /// Numbers a new op that follows the number `floor`.
    ///
    /// If the gap is full, the shortest run of `n` ops that has room for `n²` is spread out evenly,
    /// which costs amortized logarithmic time however the insertions fall.
    #[inline]
    fn number(&mut self, op: OpId, floor: u64) {
        let (mut run, mut after) = (1, self.ops[op].next);
        if let (None, Some(order)) = (after, floor.checked_add(STRIDE)) {
            self.ops[op].order = order;
            return;
        }
        let step = loop {
            let Some(next) = after else { break STRIDE.min((u64::MAX - floor) / (run + 1)) };
            let room = self.ops[next].order - floor;
            if room > run * run {
                break room / (run + 1);
            }
            (run, after) = (run + 1, self.ops[next].next);
        };
        let mut current = op;
        for place in 1..=run {
            let data = &mut self.ops[current];
            data.order = floor + place * step;
            current = data.next.unwrap_or(current);
        }
    }
}
