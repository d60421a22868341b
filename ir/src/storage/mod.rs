//! The arena that holds ops, blocks, regions and values.

mod block;
mod builder;
mod clone;
mod edges;
mod edit;
mod excerpt;
mod op;
mod order;
mod state;
#[cfg(test)]
mod tests;
mod uses;
mod value;
mod walk;

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use block::{Block, Ops, Region};
pub use builder::{Builder, Position};
pub use clone::Mapping;
pub use excerpt::Excerpt;
pub use op::Op;
use smallvec::SmallVec;
pub use state::OpState;
pub use value::{Definition, Use, Uses, Value, ValueIds, Values};
pub use walk::Walk;

use crate::attrs::ExternalResource;
use crate::id::EdgeId;
use crate::{AttrId, BlockId, Context, Loc, OpDef, OpId, RegionId, Syntax, TypeId, UseId, ValueId};

/// Any number of trees of ops, and loose blocks and regions.
///
/// Reads go through views, such as [`op`](Self::op), and edits take ids. Ids are never reused, so
/// one that outlives what it named is recognisably erased; the memory returns when the `Ir` is
/// dropped.
pub struct Ir {
    ctx: Arc<Context>,
    ops: Vec<OpData>,
    values: Vec<ValueData>,
    uses: Vec<UseData>,
    edges: Vec<EdgeData>,
    blocks: Vec<BlockData>,
    regions: Vec<RegionData>,
    /// The inherent attributes of all ops.
    slots: Vec<Option<AttrId>>,
    /// The regions and successors of the few ops that have any. The first entry is empty.
    links: Vec<Links>,
    revision: u64,
    syntax: Syntax,
    external_resources: Vec<ExternalResource>,
    /// Set by [`Op::nearby_symbol`], whose answer is wrong in an [`Excerpt`].
    pub(crate) has_sought_symbol: AtomicBool,
}

/// A run of entries in one of the arena's tables.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    fn new(start: usize, len: usize) -> Self {
        assert!(start + len < u32::MAX as usize, "more than four billion ids");
        Self { start: start as u32, len: len as u32 }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy)]
struct OpData {
    def: &'static OpDef,
    /// Increases along the block, with gaps; see `order`.
    order: u64,
    loc: Loc,
    parent: Option<BlockId>,
    prev: Option<OpId>,
    next: Option<OpId>,
    operands: Span,
    results: Span,
    first_slot: u32,
    discardable: AttrId,
    links: u32,
    erased: bool,
    /// See [`Ir::set_mark`].
    marked: bool,
}

#[derive(Default)]
struct Links {
    regions: SmallVec<[RegionId; 2]>,
    successors: Span,
}

#[derive(Clone, Copy)]
enum Owner {
    Op(OpId),
    Block(BlockId),
    /// An erased argument, or a value that the parser has seen used but not yet defined.
    Nobody,
}

struct ValueData {
    ty: TypeId,
    owner: Owner,
    first_use: Option<UseId>,
}

struct UseData {
    value: ValueId,
    user: OpId,
    prev: Option<UseId>,
    next: Option<UseId>,
}

/// One successor of one op, in the list of the edges into its block.
struct EdgeData {
    block: BlockId,
    branch: OpId,
    prev: Option<EdgeId>,
    next: Option<EdgeId>,
}

/// Sorted by value, since arguments are only ever appended or removed.
#[derive(Clone, Copy)]
struct Argument {
    value: ValueId,
    loc: Loc,
}

#[derive(Default)]
struct BlockData {
    parent: Option<RegionId>,
    prev: Option<BlockId>,
    next: Option<BlockId>,
    first: Option<OpId>,
    last: Option<OpId>,
    arguments: SmallVec<[Argument; 2]>,
    /// The newest of the edges into it.
    first_edge: Option<EdgeId>,
    edge_count: u32,
    erased: bool,
}

#[derive(Default)]
struct RegionData {
    parent: Option<OpId>,
    first: Option<BlockId>,
    last: Option<BlockId>,
}

macro_rules! index_by_id {
    ($($id:ty => $data:ty),*) => {$(
        impl Index<$id> for Vec<$data> {
            type Output = $data;

            #[inline]
            fn index(&self, id: $id) -> &$data {
                &self[id.index()]
            }
        }

        impl IndexMut<$id> for Vec<$data> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $data {
                &mut self[id.index()]
            }
        }
    )*};
}
index_by_id!(OpId => OpData, ValueId => ValueData, UseId => UseData, EdgeId => EdgeData, BlockId => BlockData, RegionId => RegionData);

impl Ir {
    /// An empty arena whose types and attributes are those of `ctx`.
    pub fn new(ctx: &Arc<Context>) -> Self {
        Self {
            ctx: Arc::clone(ctx),
            ops: Vec::new(),
            values: Vec::new(),
            uses: Vec::new(),
            edges: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            slots: Vec::new(),
            links: vec![Links::default()],
            revision: 0,
            syntax: Syntax::default(),
            external_resources: Vec::new(),
            has_sought_symbol: AtomicBool::new(false),
        }
    }

    /// Forgets everything but keeps the memory, for use as scratch. Old ids mean nothing after it.
    pub fn clear(&mut self) {
        self.ops.clear();
        self.values.clear();
        self.uses.clear();
        self.edges.clear();
        self.blocks.clear();
        self.regions.clear();
        self.slots.clear();
        self.links.truncate(1);
        self.external_resources.clear();
    }

    /// The context. Clone it to keep types and attributes in view across edits.
    #[inline]
    pub fn ctx(&self) -> &Arc<Context> {
        &self.ctx
    }

    /// The view of an op.
    #[inline]
    pub fn op(&self, id: OpId) -> Op<'_> {
        Op { ir: self, id }
    }

    /// The view of a value.
    #[inline]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value { ir: self, id }
    }

    /// The view of a block.
    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { ir: self, id }
    }

    /// The view of a region.
    #[inline]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region { ir: self, id }
    }

    /// The view of an operand.
    #[inline]
    pub fn operand(&self, id: UseId) -> Use<'_> {
        Use { ir: self, id }
    }

    /// A number that rises with every edit, so that two equal readings prove that nothing changed between them.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many ops were ever made, for sizing a side table.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    /// How many values were ever made, for sizing a side table.
    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// A bound on the indices of uses, for sizing a side table.
    pub(crate) fn use_count(&self) -> usize {
        self.uses.len()
    }

    /// How many blocks were ever made, for sizing a side table.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The generation whose spelling the last text read had; the newest if it did not tell.
    /// See [`Syntax::at_least_required_by`].
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Sets [`syntax`](Self::syntax).
    pub fn set_syntax(&mut self, syntax: Syntax) {
        self.syntax = syntax;
    }

    /// The `external_resources` that were read, which are printed again with a top-level op.
    pub fn external_resources(&self) -> &[ExternalResource] {
        &self.external_resources
    }

    /// The [`external_resources`](Self::external_resources), to change them.
    pub fn external_resources_mut(&mut self) -> &mut Vec<ExternalResource> {
        &mut self.external_resources
    }
}

impl std::fmt::Debug for Ir {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ops = (0..self.op_count()).map(|index| self.op(OpId::from_index(index)));
        f.debug_list().entries(ops.filter(|op| !op.is_erased() && op.block().is_none())).finish()
    }
}
