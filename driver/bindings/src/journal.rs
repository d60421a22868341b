//! Which ops a pattern in the caller's language has touched. The driver verifies those, and visits them again.

use std::collections::BTreeSet;

use tilir_ir::{BlockId, Ir, Op, OpId, Trait, ValueId};

use super::Workspace;

/// The journals that are open: one for each running pattern, of any thread.
#[derive(Debug, Default)]
pub(super) struct Journals {
    open: Vec<Journal>,
    opened: u64,
}

#[derive(Debug)]
struct Journal {
    number: u64,
    root: OpId,
    /// Each was the root or inside it when it was noted.
    ops: BTreeSet<OpId>,
}

impl Journals {
    /// Starts to note the edits under `root`, and gives a number to [`close`](Self::close).
    pub fn open(&mut self, root: OpId) -> u64 {
        self.opened += 1;
        self.open.push(Journal { number: self.opened, root, ops: BTreeSet::new() });
        self.opened
    }

    pub fn close(&mut self, number: u64) -> BTreeSet<OpId> {
        let closed = self.open.extract_if(.., |journal| journal.number == number).next();
        closed.map(|journal| journal.ops).unwrap_or_default()
    }

    /// `touched` is called only if a journal is open. An op around a root stands for that root.
    fn note<'a, I: IntoIterator<Item = Op<'a>>>(&mut self, ir: &'a Ir, touched: impl Fn() -> I) {
        for journal in &mut self.open {
            let root = ir.op(journal.root);
            for op in touched() {
                if root.contains(op) {
                    journal.ops.insert(op.id());
                } else if op.contains(root) {
                    journal.ops.insert(root.id());
                }
            }
        }
    }
}

/// An op, and those whose rules may read it: its users, and the op that it yields to. A return checks itself.
fn with_readers(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let parent =
        op.parent().filter(|parent| op.has(Trait::Terminator) && parent.callable_body().is_none());
    [op].into_iter().chain(op.results().flat_map(|result| result.users())).chain(parent)
}

/// Notes for the patterns that are running. The edits of a [`Workspace`] make them themselves.
impl Workspace {
    /// Notes a change to an op's operands, attributes or result types, or to anything inside it.
    pub fn note_edit(&mut self, op: OpId) {
        self.journals.note(&self.ir, || with_readers(self.ir.op(op)));
    }

    /// Notes that an op is about to leave its place, has come to one, or gets another successor.
    pub fn note_move(&mut self, op: OpId) {
        let op = self.ir.op(op);
        self.journals.note(&self.ir, || {
            let ends_block = op.has(Trait::Terminator)
                || op.prev().is_some_and(|prev| prev.has(Trait::Terminator));
            let definers = op.operands().filter_map(|value| value.defining_op());
            let plain =
                definers.filter(|definer| !definer.is_erased() && definer.num_regions() == 0);
            with_readers(op).chain(op.parent().filter(|_| ends_block)).chain(plain)
        });
    }

    /// Notes a change to a block's arguments or to its place.
    pub fn note_block_edit(&mut self, block: BlockId) {
        self.journals.note(&self.ir, || self.ir.block(block).parent());
    }

    /// Notes that the uses of a value are about to be replaced.
    pub(super) fn note_value_edit(&mut self, value: ValueId) {
        self.journals.note(&self.ir, || self.ir.value(value).users().flat_map(with_readers));
    }
}
