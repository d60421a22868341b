//! Making ops one after another.

use super::{Ir, OpState};
use crate::{BlockId, Loc, OpDef, OpId, ValueId};

/// A place in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Right before an op.
    Before(OpId),
    /// Right after an op.
    After(OpId),
    /// Before all ops of a block.
    Start(BlockId),
    /// After all ops of a block.
    End(BlockId),
}

impl Position {
    /// The block that the place is in.
    ///
    /// # Panics
    /// If it is beside an op that no block holds.
    #[inline]
    pub fn block(self, ir: &Ir) -> BlockId {
        match self {
            Self::Before(op) | Self::After(op) => ir.ops[op].parent.expect("the op is in a block"),
            Self::Start(block) | Self::End(block) => block,
        }
    }

    /// Where the next op goes once `op` has been put here, so that ops keep their order.
    pub fn past(self, op: OpId) -> Self {
        match self {
            Self::After(_) | Self::Start(_) => Self::After(op),
            Self::Before(_) | Self::End(_) => self,
        }
    }
}

impl Ir {
    /// Makes an op at a position. Without result types, it gets those that its declaration implies.
    pub fn build(&mut self, position: Position, mut state: OpState) -> OpId {
        if state.result_types.is_empty() {
            state.result_types = state.infer_result_types(self).unwrap_or_default();
        }
        let op = self.create_op(&state);
        self.insert(op, position);
        op
    }

    /// A builder whose ops go to `position`.
    pub fn builder(&mut self, position: Position, loc: Loc) -> Builder<'_> {
        Builder { ir: self, position, loc }
    }
}

/// Makes ops in order at a position.
#[derive(Debug)]
pub struct Builder<'a> {
    /// The arena.
    pub ir: &'a mut Ir,
    /// Where the next op goes.
    pub position: Position,
    /// The location of the next op.
    pub loc: Loc,
}

impl Builder<'_> {
    /// Makes an op, which `describe` gives its parts; see [`Ir::build`].
    pub fn op(&mut self, def: &'static OpDef, describe: impl FnOnce(OpState) -> OpState) -> OpId {
        let op = self.ir.build(self.position, describe(OpState::new(def, self.loc)));
        self.position = self.position.past(op);
        op
    }

    /// Makes an [`op`](Self::op) and returns its first result.
    pub fn value(
        &mut self,
        def: &'static OpDef,
        describe: impl FnOnce(OpState) -> OpState,
    ) -> ValueId {
        let op = self.op(def, describe);
        self.ir.op(op).result(0).id()
    }
}
