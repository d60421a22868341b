//! Finds the webs of a function: the sets of accesses to on-chip memory that must keep their distances.
//!
//! A read is in one web with each write whose bytes it may see, whichever tiles the two name. Tiles at one address that
//! pass no data to each other thus fall into different webs, and so do two uses of one tile. A web can move as a whole.

use std::ops::Range;

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use smallvec::{SmallVec, smallvec};
use tilir_ir::{Block, Op, Value, ValueId, match_op};
use tilir_pto::device::{MemoryAccess, Model, Place, compiled_type};
use tilir_pto::location::{AliasAnalysis, Footprint, Memory, MemoryRange, bytes_of};
use tilir_pto::ops::{self, QueueInit, Section};
use tilir_pto::{
    Access, AddressSpace, BLayout, CompactMode, SLayout, TileType, element_bytes, view_chain,
    viewed_tile,
};
use tilir_scf::{For, If};

use super::{PipeSet, pipes_of};
use crate::regions::{Region, Regions, Size, is_resized, valid_region, whole};
use crate::work::{likely_trips, work_of};

/// What an op does with a tile that has a constant address. An op that reads and writes one has two of these.
pub(super) struct TileAccess<'a> {
    pub op: Op<'a>,
    pub tile: Value<'a>,
    /// The result of the `pto.alloc_tile` that the tile is, or is a view of.
    pub allocation: Value<'a>,
    pub space: AddressSpace,
    /// All bytes that it may touch.
    pub bytes: Range<i64>,
    pub kind: AccessKind,
    pub pipes: PipeSet,
    /// The number of its op among those that work, in the order of the text.
    pub position: usize,
    /// The positions at which its bytes are in use: its own, and for a write all on the way to a read.
    pub live: Range<usize>,
    pub block: usize,
    /// The index of its op among the items of that block.
    item: usize,
    /// What a read needs, or what a write is sure to fill.
    patch: Option<Patch<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AccessKind {
    Read,
    Write,
    /// It leaves nothing of use.
    Scratch,
}

/// A region of a tile at a known address.
#[derive(Clone, Copy)]
struct Patch<'a> {
    start: i64,
    /// The type that gives the strides.
    layout: &'a TileType,
    region: Region,
    element_bytes: i64,
}

impl<'a> Patch<'a> {
    fn of(tile: Value<'a>, start: i64, region: Region) -> Option<Self> {
        let layout = compiled_type(tile)?;
        Some(Self {
            start,
            layout,
            region,
            element_bytes: element_bytes(tile.ty().ctx().ty(layout.element))?,
        })
    }

    fn is_plain(&self) -> bool {
        self.layout.config.slayout == SLayout::NoneBox
            && self.layout.config.compact == CompactMode::Null
    }

    /// Its bytes, if there are no gaps between them.
    fn dense_bytes(&self) -> Option<Range<i64>> {
        let [rows, cols] = [self.region[0].constant()?, self.region[1].constant()?];
        let (lines, length, stride) = match self.layout.config.blayout {
            BLayout::RowMajor => (rows, cols, self.layout.cols),
            BLayout::ColMajor => (cols, rows, self.layout.rows),
        };
        let is_whole = [rows, cols] == self.layout.shape()
            && self.layout.config.compact != CompactMode::RowPlusOne;
        let fits = (0..=self.layout.rows).contains(&rows) && (0..=self.layout.cols).contains(&cols);
        (is_whole || fits && self.is_plain() && (lines == 1 || length == stride))
            .then(|| self.start..self.start + rows * cols * self.element_bytes)
    }

    /// A computed size may be another in another iteration.
    fn contains(&self, other: &Self, is_same_iteration: bool) -> bool {
        let layout = |it: &Self| {
            let TileType { rows, cols, config, .. } = *it.layout;
            (
                it.start,
                it.element_bytes,
                rows,
                cols,
                config.blayout,
                config.slayout,
                config.fractal,
                config.compact,
            )
        };
        let holds = |axis: usize| match (self.region[axis], other.region[axis]) {
            (Size::Constant(own), Size::Constant(size)) => {
                own == size || own > size && self.is_plain()
            }
            (own, size) => own == size && is_same_iteration,
        };
        layout(self) == layout(other) && holds(0) && holds(1)
    }
}

/// The ops of a block that work, and the loops and branches that hold some.
pub(super) struct BlockInfo {
    items: Vec<Item>,
    /// The block around it, and the index of its item there.
    parent: Option<(usize, usize)>,
    is_loop: bool,
    pub positions: Range<usize>,
    /// How often it is likely to run.
    pub frequency: f64,
}

enum Item {
    /// The accesses of one op.
    Op(Range<usize>),
    /// One of the blocks runs at least once, unless all may be skipped.
    Blocks { blocks: SmallVec<[usize; 2]>, may_skip: bool },
}

pub(super) struct Webs<'a> {
    pub accesses: Vec<TileAccess<'a>>,
    /// Which accesses are in one web.
    pub sets: UnionFind<usize>,
    pub blocks: Vec<BlockInfo>,
    /// The bytes that are used in ways that no access stands for. Nothing moves into them or out of them.
    pub reserved: Vec<(AddressSpace, Range<i64>)>,
    /// The cycles of all ops before each position, and before the end.
    pub cycles_before: Vec<u64>,
}

impl<'a> Webs<'a> {
    pub fn of(function: Op<'a>, aliases: &AliasAnalysis<'a>) -> Self {
        let mut webs = Self {
            accesses: Vec::new(),
            sets: UnionFind::new(0),
            blocks: Vec::new(),
            reserved: Vec::new(),
            cycles_before: vec![0],
        };
        webs.add_block(tilir_func::Func(function).body().entry(), None, None, aliases);
        webs.sets = UnionFind::new(webs.accesses.len());
        // A tile whose valid region changes cannot be replaced by several.
        let mut resized = HashMap::<ValueId, usize>::new();
        for (index, access) in webs.accesses.iter().enumerate() {
            if view_chain(access.tile, viewed_tile).any(is_resized) {
                webs.sets.union(index, *resized.entry(access.allocation.id()).or_insert(index));
            }
        }
        let mut reads: Vec<_> = (0..webs.accesses.len())
            .filter(|&it| webs.accesses[it].kind == AccessKind::Read)
            .collect();
        while let Some(read) = reads.pop() {
            webs.link_read(read, &mut reads);
        }
        webs
    }

    /// The loops around a block, innermost first.
    pub fn loops_around(&self, block: usize) -> impl Iterator<Item = &BlockInfo> {
        let outwards = |block: &&BlockInfo| block.parent.map(|(parent, _)| &self.blocks[parent]);
        std::iter::successors(Some(&self.blocks[block]), outwards).filter(|block| block.is_loop)
    }

    fn position(&self) -> usize {
        self.cycles_before.len() - 1
    }

    fn add_block(
        &mut self,
        block: Option<Block<'a>>,
        parent: Option<usize>,
        trips: Option<u64>,
        aliases: &AliasAnalysis<'a>,
    ) -> usize {
        let (index, start) = (self.blocks.len(), self.position());
        let frequency =
            parent.map_or(1.0, |parent| self.blocks[parent].frequency) * trips.unwrap_or(1) as f64;
        let parent = parent.map(|parent| (parent, self.blocks[parent].items.len()));
        self.blocks.push(BlockInfo {
            items: Vec::new(),
            parent,
            is_loop: trips.is_some(),
            positions: start..start,
            frequency,
        });
        self.add_ops(block, index, aliases);
        self.blocks[index].positions.end = self.position();
        index
    }

    fn add_ops(&mut self, ops: Option<Block<'a>>, block: usize, aliases: &AliasAnalysis<'a>) {
        for op in ops.into_iter().flat_map(Block::ops) {
            let item = match_op!(op, {
                section @ Section => {
                    self.add_ops(section.body().entry(), block, aliases);
                    None
                },
                for_op @ For => {
                    let body = self.add_block(Some(for_op.body()), Some(block), Some(likely_trips(for_op.0)), aliases);
                    Some(Item::Blocks { blocks: smallvec![body], may_skip: for_op.trip_count().is_none_or(|trips| trips == 0) })
                },
                if_op @ If => {
                    let arms = [if_op.then_region(), if_op.else_region()];
                    let blocks = arms.into_iter().map(|arm| self.add_block(arm.entry(), Some(block), None, aliases));
                    Some(Item::Blocks { blocks: blocks.collect(), may_skip: false })
                },
                _ => self.add_op(op, block, aliases),
            });
            self.blocks[block].items.extend(item);
        }
    }

    fn add_op(&mut self, op: Op<'a>, block: usize, aliases: &AliasAnalysis<'a>) -> Option<Item> {
        for Footprint { space, start, bytes } in
            QueueInit::of(op).iter().flat_map(crate::plan::local_slots)
        {
            self.reserved.push((
                space,
                start.map_or(0..i64::MAX, |start| start..start.saturating_add(bytes)),
            ));
        }
        let model = Model::of(op);
        // Such an op may do more with a tile than its model tells, or go on using it.
        let is_opaque =
            !op.own_effects(&mut |_| {}) && !op.is(&ops::SET_VALIDSHAPE) && !op.is(&ops::TPUSH);
        for tile in op.operands().filter(|_| is_opaque).chain(model.retained()) {
            self.reserve(op, tile, 0, aliases);
        }
        if model.steps().is_empty() {
            return None;
        }
        let (first, regions) = (self.accesses.len(), Regions::of(&model));
        for access in model.accesses() {
            match access.place {
                Place::Fixed { space, start, bytes } => {
                    self.reserved.push((space, start..start + bytes))
                }
                Place::Value(tile)
                    if self.add_access(&model, access, &regions, block, aliases).is_none() =>
                {
                    self.reserve(op, tile, access.reach, aliases);
                }
                _ => {}
            }
        }
        self.cycles_before.push(
            self.cycles_before[self.position()]
                + work_of(&model).map(|(_, cycles)| cycles).sum::<u64>(),
        );
        Some(Item::Op(first..self.accesses.len()))
    }

    fn reserve(&mut self, op: Op<'a>, value: Value<'a>, reach: i64, aliases: &AliasAnalysis<'a>) {
        aliases.ranges(op, value, |range| {
            if let Memory::Buffer(space) = range.memory {
                self.reserved
                    .push((space, range.bytes.start..range.bytes.end.saturating_add(reach)));
            }
        });
    }

    /// Fails unless the access is through an operand that is a tile at a constant address, or a view of one.
    fn add_access(
        &mut self,
        model: &Model<'a>,
        access: &MemoryAccess<'a>,
        regions: &Regions<'a>,
        block: usize,
        aliases: &AliasAnalysis<'a>,
    ) -> Option<()> {
        let (op, tile) = (model.op(), access.value().filter(|_| access.group.is_some())?);
        let allocation = view_chain(tile, viewed_tile).last()?;
        Footprint::of(allocation.defined_by(&ops::ALLOC_TILE)?)?.start?;
        aliases.fixed_origin(tile)?;
        let mut range = None;
        aliases.ranges(op, tile, |found| range = Some(found));
        let Some(MemoryRange { memory: Memory::Buffer(space), mut bytes }) = range else {
            return None;
        };
        bytes.end += (access.reach - bytes_of(tile)?).max(0);

        let start = aliases.address(op, tile).and_then(|address| address.constant());
        let patch = |region: Option<Region>| Patch::of(tile, start?, region?);
        let written = regions
            .written
            .filter(|&(result, _)| result == tile && !access.is_partial && !access.is_destroyed);
        let needed = || match regions.written {
            _ if !regions.reads_valid_regions => whole(tile),
            Some((_, region)) if model.ties().any(|tie| tie.source == tile) => Some(region),
            _ => valid_region(tile, op),
        };
        let mut add = |kind, patch| {
            let (position, item) = (self.position(), self.blocks[block].items.len());
            let (bytes, pipes, live) = (bytes.clone(), pipes_of(model), position..position + 1);
            self.accesses.push(TileAccess {
                op,
                tile,
                allocation,
                space,
                bytes,
                kind,
                pipes,
                position,
                live,
                block,
                item,
                patch,
            });
        };
        if access.access.reads() {
            add(AccessKind::Read, patch(needed()));
        }
        match access.access {
            Access::Read => {}
            Access::Scratch => add(AccessKind::Scratch, None),
            Access::Write | Access::Update => {
                add(AccessKind::Write, patch(written.map(|(_, region)| region)))
            }
        }
        Some(())
    }

    /// Joins a read with the writes that it may see. Adds to `reads` those that turn out to need more than it seemed.
    fn link_read(&mut self, read: usize, reads: &mut Vec<usize>) {
        let writes = ReachingWrites::of(self, &self.accesses[read]);
        for Reaching { write, back_edge, fills_need } in writes {
            self.sets.union(read, write);
            let ends = [write, read].map(|index| &self.accesses[index]);
            let mut live = hull(&ends[0].live, &ends[1].live);
            for (inner, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                let left = self
                    .loops_around(inner.block)
                    .take_while(|body| !body.positions.contains(&other.position));
                live = left.fold(live, |live, body| hull(&live, &body.positions));
            }
            live = back_edge.map_or(live.clone(), |body| hull(&live, &self.blocks[body].positions));
            self.accesses[write].live = live;

            // A move into a factor also copies what lies outside the valid region, and this read may want that.
            let TileAccess { space, block, item, .. } = self.accesses[write];
            if let Item::Op(accesses) = &self.blocks[block].items[item]
                && !fills_need
                && matches!(space, AddressSpace::Left | AddressSpace::Right)
            {
                let sources = accesses.clone().filter(|&it| {
                    let source = &mut self.accesses[it];
                    source.kind == AccessKind::Read && source.patch.take().is_some()
                });
                reads.extend(sources);
            }
        }
    }
}

pub(super) fn hull<T: Ord + Copy>(a: &Range<T>, b: &Range<T>) -> Range<T> {
    a.start.min(b.start)..a.end.max(b.end)
}

pub(super) fn overlap<T: Ord + Copy>(a: &Range<T>, b: &Range<T>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// A write that a read may see.
struct Reaching {
    write: usize,
    /// The body of the loop in whose earlier iteration it runs.
    back_edge: Option<usize>,
    /// Whether it is sure to fill all that the read needs.
    fills_need: bool,
}

/// Bytes that may not have been written since. The ranges are sorted and apart.
type Unwritten = SmallVec<[Range<i64>; 2]>;

/// A search backwards from a read, which ends on each path once all that the read needs has been written.
struct ReachingWrites<'w, 'a> {
    webs: &'w Webs<'a>,
    read: &'w TileAccess<'a>,
    needed: Range<i64>,
    back_edge: Option<usize>,
    found: Vec<Reaching>,
}

impl<'w, 'a> ReachingWrites<'w, 'a> {
    fn of(webs: &'w Webs<'a>, read: &'w TileAccess<'a>) -> Vec<Reaching> {
        let needed = read.patch.and_then(|patch| patch.dense_bytes()).unwrap_or(read.bytes.clone());
        let mut unwritten = smallvec![needed.clone()];
        let mut search = Self { webs, read, needed, back_edge: None, found: Vec::new() };
        let mut place = Some((read.block, read.item));
        while let Some((index, item)) = place.filter(|_| !unwritten.is_empty()) {
            let block = &webs.blocks[index];
            search.items(&block.items[..item], &mut unwritten);
            if block.is_loop {
                search.back_edge = Some(index);
                search.items(&block.items[item..], &mut unwritten.clone());
                search.back_edge = None;
            }
            place = block.parent;
        }
        search.found
    }

    fn items(&mut self, items: &[Item], unwritten: &mut Unwritten) {
        for item in items.iter().rev() {
            match item {
                _ if unwritten.is_empty() => return,
                Item::Op(accesses) => self.op(accesses.clone(), unwritten),
                Item::Blocks { blocks, may_skip } => {
                    let mut on_any_path =
                        if *may_skip { unwritten.clone() } else { Unwritten::new() };
                    for &block in blocks {
                        let mut on_path = unwritten.clone();
                        self.items(&self.webs.blocks[block].items, &mut on_path);
                        on_any_path.extend(on_path);
                    }
                    *unwritten = united(on_any_path);
                }
            }
        }
    }

    fn op(&mut self, accesses: Range<usize>, unwritten: &mut Unwritten) {
        let mut filled = None;
        for (index, write) in accesses.clone().zip(&self.webs.accesses[accesses]) {
            if write.kind != AccessKind::Write
                || write.space != self.read.space
                || !unwritten.iter().any(|bytes| overlap(bytes, &write.bytes))
            {
                continue;
            }
            let patches = write.patch.zip(self.read.patch);
            let sure = match patches
                .is_some_and(|(own, needed)| own.contains(&needed, self.back_edge.is_none()))
            {
                true => Some(self.needed.clone()),
                false => write.patch.and_then(|patch| patch.dense_bytes()),
            };
            let fills_need = sure.as_ref().is_some_and(|sure| hull(sure, &self.needed) == *sure);
            self.found.push(Reaching { write: index, back_edge: self.back_edge, fills_need });
            filled = filled.or(sure);
        }
        if let Some(filled) = filled.filter(|filled| !filled.is_empty()) {
            let rest = unwritten.iter().flat_map(|it| {
                [it.start..it.end.min(filled.start), it.start.max(filled.end)..it.end]
            });
            *unwritten = rest.filter(|bytes| !bytes.is_empty()).collect();
        }
    }
}

fn united(mut ranges: Unwritten) -> Unwritten {
    ranges.sort_unstable_by_key(|bytes| bytes.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    ranges
}
