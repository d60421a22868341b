//! Editing on behalf of a pattern.

use std::ops::Deref;

use super::materialize;
use super::worklist::Worklist;
use crate::decl::{AttrClass, AttrKey, OperandIndex};
use crate::storage::ValueIds;
use crate::{
    AttrId, BlockId, Builder, Ir, OpDef, OpId, OpState, Position, RegionId, TypeId, Use, ValueId,
};

/// Edits the IR around a matched op, and tells the driver which ops to look at again.
///
/// It dereferences to the [`Ir`] for reading. New ops are noticed however they are made.
#[derive(Debug)]
pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    matched: OpId,
    worklist: Option<&'a mut Worklist>,
    /// The ops from this index on are new, and not on the worklist yet.
    noticed: usize,
    /// The revision that a pattern must leave the IR at if it reports no match.
    pub(super) unmatched_revision: u64,
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Drop for Rewriter<'_> {
    #[inline]
    fn drop(&mut self) {
        self.notice_new_ops();
    }
}

impl<'a> Rewriter<'a> {
    /// A rewriter for running a pattern on `matched` outside the driver.
    pub fn new(ir: &'a mut Ir, matched: OpId) -> Self {
        let (noticed, unmatched_revision) = (ir.op_count(), ir.revision());
        Self { noticed, unmatched_revision, ir, matched, worklist: None }
    }

    #[inline]
    pub(super) fn tracking(ir: &'a mut Ir, matched: OpId, worklist: &'a mut Worklist) -> Self {
        let (noticed, unmatched_revision) = (ir.op_count(), ir.revision());
        Self { noticed, unmatched_revision, ir, matched, worklist: Some(worklist) }
    }

    #[inline(always)]
    fn notice_new_ops(&mut self) {
        if self.noticed < self.ir.op_count() {
            self.push_new_ops();
        }
    }

    fn push_new_ops(&mut self) {
        let Some(worklist) = &mut self.worklist else { return };
        while self.noticed < self.ir.op_count() {
            worklist.push(self.ir, OpId::from_index(self.noticed));
            self.noticed += 1;
        }
    }

    /// Has the driver look at an op again.
    #[inline]
    pub fn revisit(&mut self, op: OpId) {
        self.notice_new_ops();
        if let Some(worklist) = &mut self.worklist {
            worklist.push(self.ir, op);
        }
    }

    /// Asks the driver to come back to an op once it has seen all others, for a pattern that is
    /// cheaper then. Returns whether it will; if not, the pattern should go ahead.
    pub fn postpone(&mut self, op: OpId) -> bool {
        self.worklist
            .as_mut()
            .filter(|worklist| !worklist.is_late())
            .map(|worklist| worklist.postpone(op))
            .is_some()
    }

    /// The arena, for edits that the driver need not be told of, such as filling a new region.
    pub fn untracked(&mut self) -> &mut Ir {
        self.ir
    }

    /// Declares that the edits so far were to other modules in the arena, so that the pattern may still report no match.
    pub fn ignore_edits(&mut self) {
        (self.noticed, self.unmatched_revision) = (self.ir.op_count(), self.ir.revision());
    }
}

/// Making ops.
impl Rewriter<'_> {
    /// Starts to describe an op that has the location of the matched one.
    pub fn state(&self, def: &'static OpDef) -> OpState {
        OpState::new(def, self.op(self.matched).loc())
    }

    /// A builder of ops before the matched one, with its location.
    pub fn builder(&mut self) -> Builder<'_> {
        let loc = self.op(self.matched).loc();
        self.ir.builder(Position::Before(self.matched), loc)
    }

    /// Makes an op at a position; see [`Ir::build`]. Without a location, it gets the matched op's.
    #[inline]
    pub fn build_at(&mut self, position: Position, state: OpState) -> OpId {
        self.ir.build(position, state.or_at(self.op(self.matched).loc()))
    }

    /// Makes an op before the matched one.
    #[inline]
    pub fn build(&mut self, state: OpState) -> OpId {
        self.build_at(Position::Before(self.matched), state)
    }

    /// Makes an op before the matched one, and returns its first result.
    #[inline]
    pub fn build_value(&mut self, state: OpState) -> ValueId {
        self.builder().create_value(state)
    }

    /// Makes a constant before the matched op, if that op's dialect has an op for it.
    pub fn constant(&mut self, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let state = materialize(self.op(self.matched), value, ty)?;
        Some(self.build_value(state))
    }
}

/// Changing and erasing ops.
impl Rewriter<'_> {
    /// Makes any change to one op in place.
    pub fn modify<T>(&mut self, op: OpId, change: impl FnOnce(&mut Ir) -> T) -> T {
        let result = change(self.ir);
        self.revisit(op);
        result
    }

    /// Changes an operand, which must exist.
    pub fn set_operand(&mut self, op: OpId, operand: impl OperandIndex, value: ValueId) {
        self.modify(op, |ir| ir.set_operand(op, operand, value));
    }

    /// Sets an attribute to a value of its class.
    pub fn set<C: AttrClass>(&mut self, op: OpId, key: AttrKey<C>, value: C::Value<'_>) {
        self.modify(op, |ir| ir.set(op, key, value));
    }

    /// Makes one operand use another value.
    #[inline]
    pub fn set_use(&mut self, operand: crate::UseId, value: ValueId) {
        self.modify(self.operand(operand).user().id(), |ir| ir.set_use(operand, value));
    }

    /// Gives an op the operands, attributes and result types of a state of the same kind.
    pub fn update(&mut self, op: OpId, state: &OpState) {
        debug_assert_eq!(self.op(op).def(), state.def);
        if state.operands.len() != self.op(op).num_operands() {
            self.ir.set_operands(op, &state.operands);
        }
        for (index, &operand) in state.operands.iter().enumerate() {
            if self.op(op).operand(index) != operand {
                self.ir.set_operand(op, index, operand);
            }
        }
        state.slots.iter().enumerate().for_each(|(slot, &value)| self.ir.set_slot(op, slot, value));
        if state.def.has_segments() && !state.segments.is_empty() {
            let sizes = self.ctx().int_array_attr(TypeId::I32, &state.segments);
            self.ir.set_slot(op, state.def.signature.attrs.len(), Some(sizes));
        }
        if state.discardable != self.op(op).discardable() {
            self.ir.set_discardable(op, &state.discardable);
        }
        for (result, &ty) in self.op(op).results().ids().into_iter().zip(&state.result_types) {
            if self.value(result).type_id() != ty {
                self.ir.set_type(result, ty);
            }
        }
        self.revisit(op);
    }

    /// Makes every use of `old` use `new`.
    #[inline]
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        self.replace_uses_if(old, new, |_| true);
    }

    /// Makes the uses of `old` that pass a test use `new`.
    #[inline]
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut test: impl FnMut(Use<'_>) -> bool,
    ) {
        let mut next = self.value(old).uses().next().map(Use::id).filter(|_| old != new);
        while let Some(id) = next {
            let operand = self.operand(id);
            next = operand.next_use().map(Use::id);
            if test(operand) {
                self.set_use(id, new);
            }
        }
    }

    /// Gives the uses of an op's results to `values`, and erases it.
    #[inline]
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) {
        debug_assert_eq!(self.op(op).num_results(), values.len());
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.op(op).result(index).id(), value);
        }
        self.erase(op);
    }

    /// Replaces an op with a new one in its place. Without result types, the new op gets those that
    /// its declaration implies, or else those of the old op.
    pub fn replace_with(&mut self, op: OpId, mut state: OpState) -> OpId {
        if state.result_types.is_empty() {
            state.result_types =
                state.infer_result_types(self).unwrap_or_else(|| self.op(op).results().type_ids());
        }
        let new = self.build_at(Position::Before(op), state);
        let results = self.op(new).results().ids();
        self.replace(op, &results);
        new
    }

    /// Erases an op, whose results should be unused, and all that it holds.
    #[inline]
    pub fn erase(&mut self, op: OpId) {
        self.notice_new_ops();
        let Some(worklist) = &mut self.worklist else { return self.ir.erase(op) };
        if self.ir.op(op).num_regions() > 0 {
            let nested: Vec<_> = self.ir.op(op).walk().skip(1).map(OpId::from).collect();
            for &inner in nested.iter().rev() {
                worklist.push_definitions(self.ir, inner);
                self.ir.erase(inner);
            }
        }
        worklist.push_definitions(self.ir, op);
        self.ir.erase(op);
    }

    /// Moves an op to a position.
    pub fn move_op(&mut self, op: OpId, position: Position) {
        self.modify(op, |ir| ir.insert(op, position));
    }
}

/// Blocks and regions.
impl Rewriter<'_> {
    /// Moves the ops of a block to a position, with `arguments` for its own, and erases the block.
    pub fn inline_block(&mut self, block: BlockId, mut position: Position, arguments: &[ValueId]) {
        for (old, &new) in self.block(block).arguments().ids().into_iter().zip(arguments) {
            self.replace_all_uses(old, new);
        }
        while let Some(op) = self.block(block).first_op().map(OpId::from) {
            self.move_op(op, position);
            position = position.past(op);
        }
        self.ir.erase_block(block);
    }

    /// Inlines a block as [`inline_block`](Self::inline_block) does, but erases its terminator and
    /// returns what were its operands.
    pub fn inline_body(
        &mut self,
        block: BlockId,
        position: Position,
        arguments: &[ValueId],
    ) -> ValueIds {
        let terminator = self.block(block).terminator().map(OpId::from);
        self.inline_block(block, position, arguments);
        terminator.map_or_else(ValueIds::new, |terminator| {
            let yielded = self.op(terminator).operands().ids();
            self.erase(terminator);
            yielded
        })
    }

    /// Erases a block and all that it holds.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(op) = self.block(block).last_op().map(OpId::from) {
            self.erase(op);
        }
        self.ir.erase_block(block);
    }

    /// Moves the blocks of a region into a new one that no op holds, for a replacement op.
    pub fn take_blocks(&mut self, from: RegionId) -> RegionId {
        self.ir.take_blocks(from)
    }
}
