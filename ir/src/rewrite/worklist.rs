//! The ops that the driver has yet to visit.

use hashbrown::HashSet;

use crate::{Ir, Op, OpId, RegionId, Trait};

/// How many ancestors of a changed op are pushed. Those further out wait for the next round, so
/// that a change costs the same at any depth.
const MOST_ANCESTORS: usize = 16;

/// How many uses of a value are looked at to tell whether it has few users.
const FEW_USES: usize = 8;

/// How often in one round the postponed ops come back. Any that are left wait for the next.
const MOST_RESUMPTIONS: usize = 8;

/// A stack of ops inside one region. An op is marked while it is on it.
#[derive(Debug, Default)]
pub(super) struct Worklist {
    stack: Vec<OpId>,
    pub scope: Option<RegionId>,
    /// The ops that wait until the stack is empty.
    postponed: Vec<OpId>,
    /// The wide ops that have been visited since it was last filled.
    visited_wide: HashSet<OpId>,
    /// The ops from this index on have been made since then.
    first_new: usize,
    /// How often it has been empty in this round.
    resumptions: usize,
    /// How many changes it has been told of.
    pub pushes: usize,
}

impl Worklist {
    #[inline]
    pub fn push_alone(&mut self, ir: &mut Ir, op: OpId) {
        if !ir.set_mark(op, true) {
            self.stack.push(op);
        }
    }

    /// Pushes an op and its ancestors, which a change inside them may allow to simplify.
    #[inline]
    pub fn push(&mut self, ir: &mut Ir, op: OpId) {
        self.pushes += 1;
        let region = ir.op(op).parent_region().map(RegionId::from);
        if region == self.scope { self.push_alone(ir, op) } else { self.push_nested(ir, op) }
    }

    fn push_nested(&mut self, ir: &mut Ir, op: OpId) {
        // No rewrite inside an isolated op reaches an op outside, so the search can end early there.
        let scope_owner = self.scope.and_then(|scope| ir.region(scope).parent());
        let is_closed = scope_owner.is_some_and(|owner| owner.has(Trait::IsolatedFromAbove));
        let is_last = |(depth, outer): (usize, Op<'_>)| {
            is_closed && depth == MOST_ANCESTORS
                || outer.parent_region().map(RegionId::from) == self.scope
        };
        let Some(depth) = ir.op(op).ancestors().enumerate().position(is_last) else { return };
        let mut op = op;
        for _ in 0..=depth.min(MOST_ANCESTORS) {
            self.push_alone(ir, op);
            op = ir.op(op).parent().map_or(op, OpId::from);
        }
    }

    /// Pushes the definitions of an op's operands that are left with at most one user without it.
    #[inline]
    pub fn push_definitions(&mut self, ir: &mut Ir, op: OpId) {
        for index in 0..ir.op(op).num_operands() {
            let operand = ir.op(op).operand(index);
            let Some(definition) = operand.defining_op().map(OpId::from) else { continue };
            let mut others = operand.users().take(FEW_USES).filter(|user| *user != op);
            if others.next().is_none_or(|first| others.all(|user| user == first)) {
                drop(others);
                self.push(ir, definition);
            }
        }
    }

    #[inline]
    pub fn pop(&mut self, ir: &mut Ir) -> Option<OpId> {
        loop {
            let op = self.stack.pop()?;
            ir.set_mark(op, false);
            if !ir.op(op).is_erased() {
                return Some(op);
            }
        }
    }

    pub fn postpone(&mut self, op: OpId) {
        self.postponed.push(op);
    }

    /// Whether it has been empty in this round.
    pub fn is_late(&self) -> bool {
        self.resumptions > 0
    }

    /// Notes that it has been filled with the ops of a round, or with the postponed ones.
    pub fn mark_filled(&mut self, ir: &Ir) {
        (self.visited_wide, self.first_new) = (HashSet::new(), ir.op_count());
    }

    /// Postpones a [wide](Op::is_wide) op that is new or has had its visit, and says whether it did.
    /// One visit then serves the changes to all its operands and results.
    pub fn defers_wide(&mut self, op: OpId) -> bool {
        let waits = op.index() >= self.first_new || !self.visited_wide.insert(op);
        self.postponed.extend(waits.then_some(op));
        waits
    }

    /// Pushes the postponed ops, so that the last comes first. Returns whether there were any.
    pub fn resume(&mut self, ir: &mut Ir) -> bool {
        self.resumptions += 1;
        if self.resumptions > MOST_RESUMPTIONS {
            return false;
        }
        std::mem::take(&mut self.postponed).into_iter().for_each(|op| self.push_alone(ir, op));
        self.mark_filled(ir);
        !self.stack.is_empty()
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    pub fn clear(&mut self, ir: &mut Ir) {
        while self.pop(ir).is_some() {}
        self.postponed.clear();
        self.resumptions = 0;
    }
}
