//! Which ops a pattern in the caller's language has touched. The driver verifies those, and visits them again.

use tilir_ir::{BlockId, Op, OpId, Trait, ValueId};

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
    /// Each op was the root or inside it when it was noted.
    entries: Vec<(OpId, Touch)>,
}

/// How an edit concerns an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// The op has changed, or the type or the place of an operand may have.
    Direct,
    /// An operand has been replaced by one of the same type, which is all that the op's rules read of it.
    Rewired,
    /// It has the same operands, with the same types and places. It may fold or be dead now, and the few rules that look
    /// further than that are left to the verification at the end.
    Nearby,
}

impl Journals {
    /// Starts to note the edits under `root`, and gives a number to [`close`](Self::close). The memory of `entries` is reused.
    pub fn open(&mut self, root: OpId, mut entries: Vec<(OpId, Touch)>) -> u64 {
        entries.clear();
        self.opened += 1;
        self.open.push(Journal { number: self.opened, root, entries });
        self.opened
    }

    /// The ops that were touched, sorted, and each once.
    pub fn close(&mut self, number: u64) -> Vec<(OpId, Touch)> {
        let index = self.open.iter().rposition(|journal| journal.number == number);
        let mut entries = index.map(|at| self.open.swap_remove(at).entries).unwrap_or_default();
        entries.sort_unstable();
        entries.dedup_by_key(|&mut (op, _)| op);
        entries
    }

    /// Calls `write` for each journal that is open.
    fn note(&mut self, write: impl Fn(&mut Journal)) {
        self.open.iter_mut().for_each(write);
    }
}

impl Journal {
    /// An op around the root stands for the root.
    fn add(&mut self, op: Op<'_>, touch: Touch) {
        let root = op.ir().op(self.root);
        if root.contains(op) {
            self.entries.push((op.id(), touch));
        } else if op.contains(root) {
            self.entries.push((self.root, touch));
        }
    }

    /// Adds an op, and those whose rules may read it: its users, and the op that it yields to. A return checks itself.
    fn add_with_readers(&mut self, op: Op<'_>, own: Touch, readers: Touch) {
        self.add(op, own);
        for result in op.results() {
            result.users().for_each(|user| self.add(user, readers));
        }
        if op.has(Trait::Terminator)
            && let Some(parent) = op.parent().filter(|parent| parent.callable_body().is_none())
        {
            self.add(parent, Touch::Direct);
        }
    }
}

/// Notes for the patterns that are running. The edits of a [`Workspace`] make them themselves.
impl Workspace {
    /// Notes a change to an op's operands, attributes or result types, or to anything inside it.
    pub fn note_edit(&mut self, op: OpId) {
        self.journals
            .note(|journal| journal.add_with_readers(self.ir.op(op), Touch::Direct, Touch::Direct));
    }

    /// Notes that an op is about to leave its place, has come to one, or gets another successor.
    pub fn note_move(&mut self, op: OpId) {
        let op = self.ir.op(op);
        self.journals.note(|journal| {
            journal.add_with_readers(op, Touch::Direct, Touch::Direct);
            let ends_block = op.has(Trait::Terminator)
                || op.prev().is_some_and(|prev| prev.has(Trait::Terminator));
            if ends_block && let Some(parent) = op.parent() {
                journal.add(parent, Touch::Direct);
            }
            for definer in op.operands().filter_map(|value| value.defining_op()) {
                if !definer.is_erased() && definer.num_regions() == 0 {
                    journal.add(definer, Touch::Nearby);
                }
            }
        });
    }

    /// Notes a change to a block's arguments or to its place.
    pub fn note_block_edit(&mut self, block: BlockId) {
        if let Some(parent) = self.ir.block(block).parent() {
            self.journals.note(|journal| journal.add(parent, Touch::Direct));
        }
    }

    /// Notes that the uses of a value are about to be replaced by `new`.
    pub(super) fn note_value_edit(&mut self, value: ValueId, new: ValueId) {
        self.journals.note(|journal| {
            let keeps_type = self.ir.value(value).type_id() == self.ir.value(new).type_id();
            for user in self.ir.value(value).users() {
                let is_rewired = keeps_type && !user.def().has_own_rules();
                let own = if is_rewired { Touch::Rewired } else { Touch::Direct };
                journal.add_with_readers(user, own, Touch::Nearby);
            }
        });
    }
}
