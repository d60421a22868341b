//! Which reassignment of a descriptor is in force at an op.

use hashbrown::HashMap;
use tilir_ir::{Op, SideTable, Value, ValueId};

use crate::ops::TAssign;
use crate::roles::Reassigned;

/// The ops that give each descriptor a new address.
pub(super) struct Reassignments<'a> {
    /// In the order of the text.
    ops: HashMap<ValueId, Vec<Op<'a>>>,
    /// The descriptor that the result of each `pto.tassign` is another name for.
    descriptors: HashMap<ValueId, Value<'a>>,
    /// The position of each op in the text, if anything is reassigned.
    times: SideTable<usize>,
}

/// What gave a descriptor the address that it has at some op.
pub(super) enum Reaching {
    Definition,
    /// Its reassignment with this index.
    Reassignment(usize),
    /// It depends on the path.
    Several,
}

impl<'a> Reassignments<'a> {
    pub fn under(root: Op<'a>) -> Self {
        let times = SideTable::new(root.ir().op_count(), 0);
        let mut all = Self { ops: HashMap::new(), descriptors: HashMap::new(), times };
        for op in root.walk() {
            for (operand, _) in op.operands_with_role::<Reassigned>() {
                let descriptor = all.descriptor(operand.value());
                all.ops.entry(descriptor.id()).or_default().push(op);
                if let Some(assign) = op.cast::<TAssign<'_>>() {
                    all.descriptors.insert(assign.result().id(), descriptor);
                }
            }
        }
        if !all.ops.is_empty() {
            root.walk().enumerate().for_each(|(time, op)| all.times[op.id().index()] = time);
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }

    /// The value that made the descriptor which `value` names.
    pub fn descriptor(&self, value: Value<'a>) -> Value<'a> {
        self.descriptors.get(&value.id()).copied().unwrap_or(value)
    }

    pub fn is_reassigned(&self, descriptor: Value<'_>) -> bool {
        self.ops.contains_key(&descriptor.id())
    }

    /// An op that reassigns an operand sees its new address.
    pub fn reaching(&self, descriptor: Value<'a>, at: Op<'a>) -> Reaching {
        let Some(ops) = self.ops.get(&descriptor.id()) else { return Reaching::Definition };
        let time = |op: Op<'_>| self.times[op.id().index()];
        let earlier = ops.partition_point(|&op| time(op) <= time(at));
        let (latest, block) = match earlier.checked_sub(1) {
            Some(index) => (Reaching::Reassignment(index), ops[index].block()),
            None => (Reaching::Definition, descriptor.block()),
        };
        // The latest in the text decides if it is on every path to the op, and no loop can bring a
        // later one in between.
        let holds_next =
            |outer| ops.get(earlier).is_some_and(|next| next.ancestors().any(|op| op == outer));
        match at.ancestors().find(|outer| outer.block() == block) {
            Some(outer) if outer == at || !holds_next(outer) => latest,
            _ => Reaching::Several,
        }
    }
}
