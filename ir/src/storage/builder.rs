//! Making ops one after another.

use std::sync::Arc;

use super::{Definition, Ir, OpState};
use crate::{BlockId, Context, Loc, OpDef, OpId, RegionId, Result, TypeId, ValueId};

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
    /// Makes an op at a position. Without result types, it gets those that can be
    /// [inferred](crate::interfaces::InferType), or else none.
    pub fn build(&mut self, position: Position, state: OpState) -> OpId {
        let (op, _) = self.create_with_inferred_types(state);
        self.insert(op, position);
        op
    }

    /// As [`build`](Self::build), but result types that are neither given nor inferred are an error.
    pub fn try_build(&mut self, position: Position, state: OpState) -> Result<OpId> {
        self.insert_if_valid(position, |ir| ir.create_with_inferred_types(state))
    }

    /// Inserts the op that `create` makes, or erases it if that also gives an error. Such an attempt is no edit, so a
    /// pattern may give up after it, unless the op took regions with it.
    pub(crate) fn insert_if_valid(
        &mut self,
        position: Position,
        create: impl FnOnce(&mut Self) -> (OpId, Result),
    ) -> Result<OpId> {
        let revision = self.revision;
        let (op, outcome) = create(self);
        if outcome.is_ok() {
            self.insert(op, position);
        } else {
            self.erase(op);
            if self.op(op).num_regions() == 0 {
                self.revision = revision;
            }
        }
        outcome.map(|()| op)
    }

    /// A builder whose ops go to `position`.
    pub fn builder(&mut self, position: Position, loc: Loc) -> Builder<'_> {
        Builder { ir: self, position, loc }
    }

    /// A builder whose ops come right after the definition of a value, and so before all its uses.
    ///
    /// # Panics
    /// If the value is an argument that was removed from its block.
    pub fn builder_after(&mut self, value: ValueId) -> Builder<'_> {
        let value = self.value(value);
        let position = match value.definition().expect("the value has a definition") {
            Definition::Result(op, _) => Position::After(op.id()),
            Definition::Argument(block, _) => Position::Start(block.id()),
        };
        self.builder(position, value.loc())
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
    /// The context of the arena.
    #[inline]
    pub fn ctx(&self) -> &Arc<Context> {
        self.ir.ctx()
    }

    /// Makes the op that a typed builder describes: `b.create(ADDI::build(x, y))`. See [`Ir::build`].
    pub fn create(&mut self, state: OpState) -> OpId {
        let op = self.ir.build(self.position, state.or_at(self.loc));
        self.position = self.position.past(op);
        op
    }

    /// As [`create`](Self::create), but result types that are neither given nor inferred are an error.
    pub fn try_create(&mut self, state: OpState) -> Result<OpId> {
        let op = self.ir.try_build(self.position, state.or_at(self.loc))?;
        self.position = self.position.past(op);
        Ok(op)
    }

    /// Makes an op and returns its first result.
    ///
    /// # Panics
    /// If it has none, or [`try_create`](Self::try_create) fails.
    #[track_caller]
    pub fn create_value(&mut self, state: OpState) -> ValueId {
        match self.try_create(state) {
            Ok(op) => self.ir.op(op).result(0).id(),
            Err(error) => panic!("{error}"),
        }
    }

    /// Makes a region of one block with arguments of these types, for a new op to hold. `fill` gets
    /// a builder at the end of the block, and the arguments.
    pub fn region(
        &mut self,
        argument_types: &[TypeId],
        fill: impl FnOnce(&mut Builder<'_>, &[ValueId]),
    ) -> RegionId {
        let region = self.ir.create_region();
        let block = self.ir.add_block(region, argument_types, self.loc);
        let arguments = self.ir.block(block).arguments().ids();
        fill(&mut self.ir.builder(Position::End(block), self.loc), &arguments);
        region
    }

    /// Makes an op of a kind that is chosen at run time, which `describe` gives its parts.
    pub fn op(&mut self, def: &'static OpDef, describe: impl FnOnce(OpState) -> OpState) -> OpId {
        self.create(describe(OpState::new(def, self.loc)))
    }

    /// Makes an [`op`](Self::op) and returns its first result.
    pub fn value(
        &mut self,
        def: &'static OpDef,
        describe: impl FnOnce(OpState) -> OpState,
    ) -> ValueId {
        self.create_value(describe(OpState::new(def, self.loc)))
    }
}
