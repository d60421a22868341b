//! Reading values and their uses.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Argument, Block, Ir, Op, Owner, UseData};
use crate::id::view_of;
use crate::types::TypeIds;
use crate::{Attr, Loc, Trait, Type, TypeId, UseId, ValueId};

/// A short list of values.
pub type ValueIds = SmallVec<[ValueId; 6]>;

/// The view of an op's result or a block's argument.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) ir: &'a Ir,
    pub(super) id: ValueId,
}
view_of!(Value, ValueId);

/// Where a value comes from.
#[derive(Clone, Copy, Debug)]
pub enum Definition<'a> {
    /// The result of an op at an index.
    Result(Op<'a>, usize),
    /// The argument of a block at an index.
    Argument(Block<'a>, usize),
}

impl<'a> Value<'a> {
    /// The id.
    #[inline]
    pub fn id(self) -> ValueId {
        self.id
    }

    /// The arena that holds it.
    #[inline]
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// Its type.
    #[inline]
    pub fn ty(self) -> Type<'a> {
        self.ir.ctx.ty(self.type_id())
    }

    /// The id of its type.
    #[inline]
    pub fn type_id(self) -> TypeId {
        self.ir.values[self.id].ty
    }

    /// Where it comes from; `None` for an argument that was removed from its block.
    #[inline]
    pub fn definition(self) -> Option<Definition<'a>> {
        match self.ir.values[self.id].owner {
            Owner::Op(op) => Some(Definition::Result(
                self.ir.op(op),
                self.id.index() - self.ir.ops[op].results.start as usize,
            )),
            Owner::Block(block) => {
                let index = self.ir.blocks[block]
                    .arguments
                    .binary_search_by_key(&self.id, |argument| argument.value);
                Some(Definition::Argument(self.ir.block(block), index.ok()?))
            }
            Owner::Nobody => None,
        }
    }

    /// Whether its op, its block or the argument itself has been erased.
    pub fn is_erased(self) -> bool {
        match self.ir.values[self.id].owner {
            Owner::Op(op) => self.ir.ops[op].erased,
            Owner::Block(block) => self.ir.blocks[block].erased,
            Owner::Nobody => true,
        }
    }

    /// The op whose result it is.
    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        let Owner::Op(op) = self.ir.values[self.id].owner else { return None };
        Some(self.ir.op(op))
    }

    /// The op whose result it is, if `def` declares that op.
    #[inline]
    pub fn defined_by(self, def: &crate::OpDef) -> Option<Op<'a>> {
        self.defining_op().filter(|op| op.is(def))
    }

    /// The typed view of the op whose result it is, if that op is of the family.
    #[inline]
    pub fn defined_as<T: crate::OpView<'a>>(self) -> Option<T> {
        self.defining_op()?.cast()
    }

    /// The block whose argument it is, or that holds its op.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        match self.ir.values[self.id].owner {
            Owner::Op(op) => self.ir.op(op).block(),
            Owner::Block(block) => Some(self.ir.block(block)),
            Owner::Nobody => None,
        }
    }

    /// Its constant value, if an op with [`Trait::Constant`] defines it.
    #[inline]
    pub fn constant(self) -> Option<Attr<'a>> {
        self.defining_op().filter(|op| op.has(Trait::Constant))?.inherent(0)
    }

    /// The location of the argument, or of its op.
    pub fn loc(self) -> Loc {
        match self.definition() {
            Some(Definition::Result(op, _)) => op.loc(),
            Some(Definition::Argument(block, index)) => {
                self.ir.blocks[block.id].arguments[index].loc
            }
            None => Loc::UNKNOWN,
        }
    }

    /// Its uses, newest first.
    #[inline]
    pub fn uses(self) -> Uses<'a> {
        Uses { ir: self.ir, next: self.ir.values[self.id].first_use }
    }

    /// The op of each use, newest first.
    pub fn users(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.uses().map(Use::user)
    }

    /// Its uses by some ops, which `ops` lists and `is_among` recognises. This takes the time of
    /// the shorter of that list and the list of all its uses.
    pub fn uses_among(
        self,
        mut ops: impl Iterator<Item = Op<'a>>,
        is_among: impl Fn(Op<'a>) -> bool,
    ) -> Vec<UseId> {
        let mut found = Vec::new();
        for _ in self.uses() {
            let Some(op) = ops.next() else { return found.into_iter().rev().collect() };
            found.extend(op.operand_uses().filter(|operand| operand.value() == self).map(Use::id));
        }
        self.uses().filter(|operand| is_among(operand.user())).map(Use::id).collect()
    }

    /// Whether it has no use.
    #[inline]
    pub fn is_unused(self) -> bool {
        self.ir.values[self.id].first_use.is_none()
    }

    /// Whether it has exactly one use.
    #[inline]
    pub fn has_one_use(self) -> bool {
        self.ir.values[self.id].first_use.is_some_and(|first| self.ir.uses[first].next.is_none())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.definition() {
            Some(Definition::Result(op, index)) => write!(f, "result {index} of {op}"),
            Some(Definition::Argument(_, index)) => {
                write!(f, "argument {index} of type {}", self.ty())
            }
            None => write!(f, "an erased value of type {}", self.ty()),
        }
    }
}

/// The view of one operand of one op.
#[derive(Clone, Copy, Debug)]
pub struct Use<'a> {
    pub(super) ir: &'a Ir,
    pub(super) id: UseId,
}
view_of!(Use, UseId);

impl<'a> Use<'a> {
    /// The id. It stays valid until the number of the op's operands changes.
    #[inline]
    pub fn id(self) -> UseId {
        self.id
    }

    /// The value that is used.
    #[inline]
    pub fn value(self) -> Value<'a> {
        self.ir.value(self.ir.uses[self.id].value)
    }

    /// The op that uses it.
    #[inline]
    pub fn user(self) -> Op<'a> {
        self.ir.op(self.ir.uses[self.id].user)
    }

    /// The use that follows it among its value's [`uses`](Value::uses).
    #[inline]
    pub fn next_use(self) -> Option<Self> {
        self.ir.uses[self.id].next.map(|id| self.ir.operand(id))
    }

    /// Its position among the op's operands.
    #[inline]
    pub fn index(self) -> usize {
        self.id.index() - self.user().data().operands.start as usize
    }
}

/// The uses of a value.
#[derive(Clone)]
pub struct Uses<'a> {
    ir: &'a Ir,
    next: Option<UseId>,
}

impl<'a> Iterator for Uses<'a> {
    type Item = Use<'a>;

    #[inline]
    fn next(&mut self) -> Option<Use<'a>> {
        let id = self.next?;
        self.next = self.ir.uses[id].next;
        Some(self.ir.operand(id))
    }
}

/// A run of operands, results or arguments: an iterator that can also be indexed.
#[derive(Clone)]
pub struct Values<'a> {
    ir: &'a Ir,
    table: Table<'a>,
    range: Range<usize>,
}

/// What the numbers in [`Values::range`] index.
#[derive(Clone, Copy)]
enum Table<'a> {
    Uses(&'a [UseData]),
    Arguments(&'a [Argument]),
    Values,
}

impl<'a> Values<'a> {
    #[inline]
    pub(super) fn used_by(ir: &'a Ir, uses: Range<usize>) -> Self {
        Self { ir, table: Table::Uses(&ir.uses), range: uses }
    }

    #[inline]
    pub(super) fn numbered(ir: &'a Ir, values: Range<usize>) -> Self {
        Self { ir, table: Table::Values, range: values }
    }

    #[inline]
    pub(super) fn arguments(ir: &'a Ir, arguments: &'a [Argument]) -> Self {
        Self { ir, table: Table::Arguments(arguments), range: 0..arguments.len() }
    }

    #[inline]
    fn look_up(&self, index: usize) -> Value<'a> {
        self.ir.value(match self.table {
            Table::Uses(uses) => uses[index].value,
            Table::Arguments(arguments) => arguments[index].value,
            Table::Values => ValueId::from_index(index),
        })
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// The value at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        (index < self.range.len()).then(|| self.look_up(self.range.start + index))
    }

    /// The value at `index`, which must exist.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> Value<'a> {
        self.get(index).expect("the op or block has a value at this index")
    }

    /// Those at the positions of `range` that exist.
    #[inline]
    #[must_use]
    pub fn slice(self, range: Range<usize>) -> Self {
        let position = |index: usize| self.range.start + index.min(self.range.len());
        Self { range: position(range.start)..position(range.end), ..self }
    }

    /// Their types.
    #[inline]
    pub fn types(self) -> impl ExactSizeIterator<Item = Type<'a>> + DoubleEndedIterator + Clone {
        self.map(Value::ty)
    }

    /// Their ids, to keep across edits.
    pub fn ids(self) -> ValueIds {
        self.map(Value::id).collect()
    }

    /// The ids of their types, to keep across edits.
    pub fn type_ids(self) -> TypeIds {
        self.map(Value::type_id).collect()
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        self.range.next().map(|index| self.look_up(index))
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Value<'a>> {
        self.range.nth(skipped).map(|index| self.look_up(index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range.size_hint()
    }
}

impl DoubleEndedIterator for Values<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.range.next_back().map(|index| self.look_up(index))
    }
}

impl ExactSizeIterator for Values<'_> {}

impl fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
