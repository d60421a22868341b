//! Reading blocks and regions.

use std::fmt;

use super::{BlockData, Ir, Op, Value, Values};
use crate::id::view_of;
use crate::{BlockId, OpId, RegionId, Trait};

/// The view of a block: arguments and a list of ops.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub(super) ir: &'a Ir,
    pub(super) id: BlockId,
}
view_of!(Block, BlockId);

impl<'a> Block<'a> {
    #[inline]
    fn data(self) -> &'a BlockData {
        &self.ir.blocks[self.id]
    }

    /// The id.
    #[inline]
    pub fn id(self) -> BlockId {
        self.id
    }

    /// The arena that holds it.
    #[inline]
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// Whether it has been erased.
    pub fn is_erased(self) -> bool {
        self.data().erased
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self) -> Values<'a> {
        Values::arguments(self.ir, &self.data().arguments)
    }

    /// The argument at `index`, which must exist.
    #[inline]
    pub fn argument(self, index: usize) -> Value<'a> {
        self.arguments().at(index)
    }

    /// Its ops, in order.
    #[inline]
    pub fn ops(self) -> Ops<'a> {
        Ops { ir: self.ir, ends: self.data().first.zip(self.data().last) }
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self) -> Option<Op<'a>> {
        self.data().first.map(|id| self.ir.op(id))
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self) -> Option<Op<'a>> {
        self.data().last.map(|id| self.ir.op(id))
    }

    /// Its last op, if that might be a terminator.
    pub fn terminator(self) -> Option<Op<'a>> {
        self.last_op().filter(|op| op.might_have(Trait::Terminator))
    }

    /// Whether it has no ops.
    pub fn is_empty(self) -> bool {
        self.data().first.is_none()
    }

    /// The region that holds it.
    #[inline]
    pub fn region(self) -> Option<Region<'a>> {
        self.data().parent.map(|id| self.ir.region(id))
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.region()?.parent()
    }

    /// Whether it is the first block of a region.
    pub fn is_entry(self) -> bool {
        self.data().parent.is_some() && self.data().prev.is_none()
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self) -> Option<Block<'a>> {
        self.data().next.map(|id| self.ir.block(id))
    }

    /// The block before it in its region.
    pub fn prev(self) -> Option<Block<'a>> {
        self.data().prev.map(|id| self.ir.block(id))
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self) -> impl DoubleEndedIterator<Item = Block<'a>> + Clone {
        self.last_op().into_iter().flat_map(Op::successors)
    }

    /// The ops that may branch to it, newest first, once for each edge.
    pub fn branches(self) -> impl ExactSizeIterator<Item = Op<'a>> + Clone {
        self.incoming_edges().map(|(branch, _)| branch)
    }

    /// Each edge into it, newest first: the op that branches, and the index of this block among its
    /// successors.
    pub fn incoming_edges(self) -> impl ExactSizeIterator<Item = (Op<'a>, usize)> + Clone {
        let mut next = self.data().first_edge;
        (0..self.data().edge_count).map(move |_| {
            let edge = next.expect("the count is that of the list");
            next = self.ir.edges[edge].next;
            let branch = self.ir.op(self.ir.edges[edge].branch);
            (branch, edge.index() - branch.links().successors.start as usize)
        })
    }

    /// The block of each of its [`branches`](Self::branches).
    pub fn predecessors(self) -> impl Iterator<Item = Block<'a>> + Clone {
        self.branches().filter_map(Op::block)
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.ops()).finish()
    }
}

/// The ops of a block.
#[derive(Clone)]
pub struct Ops<'a> {
    ir: &'a Ir,
    ends: Option<(OpId, OpId)>,
}

impl<'a> Iterator for Ops<'a> {
    type Item = Op<'a>;

    #[inline]
    fn next(&mut self) -> Option<Op<'a>> {
        let (first, last) = self.ends?;
        self.ends = self.ir.ops[first].next.filter(|_| first != last).map(|next| (next, last));
        Some(self.ir.op(first))
    }
}

impl DoubleEndedIterator for Ops<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (first, last) = self.ends?;
        self.ends = self.ir.ops[last].prev.filter(|_| first != last).map(|prev| (first, prev));
        Some(self.ir.op(last))
    }
}

/// The view of a region: a list of blocks.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub(super) ir: &'a Ir,
    pub(super) id: RegionId,
}
view_of!(Region, RegionId);

impl<'a> Region<'a> {
    /// The id.
    #[inline]
    pub fn id(self) -> RegionId {
        self.id
    }

    /// The arena that holds it.
    #[inline]
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.ir.regions[self.id].parent.map(|id| self.ir.op(id))
    }

    /// Its position among its op's regions.
    pub fn index(self) -> Option<usize> {
        self.parent()?.regions().position(|region| region == self)
    }

    /// Its first block.
    #[inline]
    pub fn entry(self) -> Option<Block<'a>> {
        self.ir.regions[self.id].first.map(|id| self.ir.block(id))
    }

    /// Its last block.
    pub fn last_block(self) -> Option<Block<'a>> {
        self.ir.regions[self.id].last.map(|id| self.ir.block(id))
    }

    /// Its block, if it has exactly one.
    #[inline]
    pub fn single_block(self) -> Option<Block<'a>> {
        self.entry().filter(|entry| entry.next().is_none())
    }

    /// Whether it has no blocks.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// Its blocks, in order.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> + Clone {
        std::iter::successors(self.entry(), |block| block.next())
    }

    /// The ops of all its blocks.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.blocks().flat_map(Block::ops)
    }

    /// The arguments of its first block.
    pub fn arguments(self) -> Values<'a> {
        self.entry().map_or_else(|| Values::numbered(self.ir, 0..0), Block::arguments)
    }

    /// The region that holds its op.
    pub fn parent_region(self) -> Option<Region<'a>> {
        self.parent()?.parent_region()
    }

    /// Whether `other` is this region or is nested in it.
    pub fn contains(self, other: Region<'_>) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region())
            .any(|region| region == self.id)
    }

    /// Whether a use in it may come before its definition.
    #[inline]
    pub fn is_graph(self) -> bool {
        self.single_block().is_some()
            && self.parent().is_none_or(|op| op.might_have(Trait::GraphRegions))
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.blocks()).finish()
    }
}
