//! How control and values pass between blocks and between regions.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{Attr, Block, Ir, Op, OpId, Trait, Value, ValueIds, Values};

/// The constant, where one is known, of each operand of an op.
pub type Constants<'a> = [Option<Attr<'a>>];

/// One run of operands for each successor of an op.
pub type PassedOperands<'a> = SmallVec<[Values<'a>; 2]>;

/// The interface of a terminator that passes operands to the arguments of its successors.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// For each successor, the operands that go to it.
    pub operands: fn(Op<'_>) -> PassedOperands<'_>,
    /// Replaces the operands that go to each successor.
    pub set_operands: fn(&mut Ir, OpId, &[ValueIds]),
    /// The index of the successor that is certain to be taken.
    pub taken: fn(Op<'_>, &Constants<'_>) -> Option<usize>,
}

/// The interface of an op whose regions run in a known order.
///
/// Its function takes the op, a source and the constants of the source's operands, and tells where
/// control may go from there. The source is the op itself, as it is entered, or the terminator of
/// one of its blocks that has no successors.
#[derive(Clone, Copy, Debug)]
pub struct RegionBranch(pub fn(Op<'_>, Op<'_>, &Constants<'_>) -> Edges);

/// The control-flow edges that leave one source of a [`RegionBranch`].
pub type Edges = SmallVec<[Edge; 2]>;

/// A way into a region or out of the op, with the values that go along.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The index of the region; `None` if control leaves the op.
    pub region: Option<usize>,
    /// The positions of the source's operands that are passed on.
    pub operands: Range<usize>,
    /// The argument, or the result, that gets the first of them. Nothing is known of the others.
    pub first_input: usize,
}

impl Edge {
    /// An edge that passes nothing into a region.
    pub const fn enter(region: usize) -> Self {
        Self { region: Some(region), operands: 0..0, first_input: 0 }
    }

    /// An edge that makes these operands the op's results.
    pub const fn exit(operands: Range<usize>) -> Self {
        Self { region: None, operands, first_input: 0 }
    }

    /// All arguments of the region, or all results of `op`.
    pub fn targets<'a>(&self, op: Op<'a>) -> Values<'a> {
        self.region.map_or_else(|| op.results(), |index| op.region(index).arguments())
    }

    /// The [`targets`](Self::targets) that get the operands.
    pub fn inputs<'a>(&self, op: Op<'a>) -> Values<'a> {
        self.targets(op).slice(self.first_input..self.first_input + self.operands.len())
    }
}

/// The interface of an op whose regions may run many times.
#[derive(Clone, Copy, Debug)]
pub struct Loop;

impl<'a> Op<'a> {
    /// The constant of each operand that has one.
    #[inline]
    pub fn operand_constants(self) -> SmallVec<[Option<Attr<'a>>; 4]> {
        // A loop is markedly faster than `collect` for so few.
        let mut constants = SmallVec::new();
        for operand in self.operands() {
            constants.push(operand.constant());
        }
        constants
    }

    /// The operands that go to each successor, if the op is a [`Branch`].
    pub fn passed_operands(self) -> Option<PassedOperands<'a>> {
        Some((self.interface::<Branch>()?.operands)(self))
    }

    /// One of the [`passed_operands`](Self::passed_operands).
    pub fn successor_operands(self, index: usize) -> Option<Values<'a>> {
        self.passed_operands()?.into_iter().nth(index)
    }

    /// Whether a rewrite may make its regions capture a value that is defined outside it.
    #[inline]
    pub fn allows_captures(self) -> bool {
        !self.might_have(Trait::IsolatedFromAbove) && !self.has(Trait::SelfContained)
    }

    /// The terminators that exit one of the op's regions.
    pub fn region_exits(self) -> impl Iterator<Item = Op<'a>> + Clone {
        let ends = self
            .regions()
            .flat_map(|region| region.blocks())
            .filter_map(|block| block.terminator());
        ends.filter(|end| end.successors().len() == 0)
    }
}

impl<'a> Block<'a> {
    /// The value that every branch to the block passes to the argument at `position`, if there is
    /// one and it is not an argument of the block itself.
    pub fn uniform_argument(self, position: usize) -> Option<Value<'a>> {
        let mut passed = self
            .incoming_edges()
            .map(|(branch, index)| branch.successor_operands(index)?.get(position));
        let common = passed.next()?.filter(|first| first.block() != Some(self))?;
        passed.all(|value| value == Some(common)).then_some(common)
    }
}
