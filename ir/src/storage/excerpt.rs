//! Editing some trees of ops apart from their arena, so that threads can edit different ones at once.
//!
//! An excerpt is an exact copy of the trees' entries in each table of the arena, renumbered. Putting it back undoes
//! the renumbering and appends what is new, so every id is what it would be had the edits been made in place.

use std::sync::Arc;

use super::{
    Argument, BlockData, EdgeData, Ir, Links, OpData, Owner, RegionData, Span, UseData, ValueData,
};
use crate::id::EdgeId;
use crate::{AttrId, BlockId, Context, OpId, OpState, Position, RegionId, UseId, ValueId};

const OPS: usize = 0;
const VALUES: usize = 1;
const USES: usize = 2;
const EDGES: usize = 3;
const BLOCKS: usize = 4;
const REGIONS: usize = 5;
const SLOTS: usize = 6;
const LINKS: usize = 7;
const TABLES: usize = 8;

/// A copy of some ops of one parent, to edit and [put back](Self::put_back).
pub struct Excerpt {
    ir: Ir,
    /// For each table, the original indices of the entries that were copied, rising.
    origins: [Vec<u32>; TABLES],
    /// For each table, where the entries that edits have made start. Before them are those of the surroundings.
    first_new: [usize; TABLES],
    /// The copies of the ops that were asked for.
    roots: Vec<OpId>,
    /// Stands for their block, within empty copies of the ops around it.
    block: BlockId,
    is_changed: bool,
}

impl Excerpt {
    /// An empty excerpt, which can be [filled](Self::fill) many times.
    pub fn new(ctx: &Arc<Context>) -> Self {
        let mut ir = Ir::new(ctx);
        let (block, origins, first_new, roots) =
            (ir.create_block(), Default::default(), [0; TABLES], Vec::new());
        Self { ir, origins, first_new, roots, block, is_changed: false }
    }

    /// Copies `roots`, which have one parent, and all that they hold. `None` if a use or a branch links them with
    /// anything else, such as an op that no block holds.
    pub fn fill(&mut self, source: &Ir, roots: &[OpId]) -> Option<()> {
        self.ir.clear();
        self.ir.links.clear();
        self.ir.syntax = source.syntax;
        (self.is_changed, *self.ir.has_sought_symbol.get_mut()) = (false, false);
        self.gather(source, roots);
        let to_excerpt = Renumbering(|table: usize, index: u32| {
            let origins = &self.origins[table];
            // Ops that were read from a file and not edited since have consecutive ids.
            let guess = index.wrapping_sub(*origins.first()?);
            if origins.get(guess as usize) == Some(&index) {
                return Some(guess);
            }
            origins.binary_search(&index).ok().map(|found| found as u32)
        });
        let parent = source.op(*roots.first()?).parent()?;
        for &index in &self.origins[OPS] {
            let mut op = source.ops[index as usize];
            if op.parent.is_some_and(|block| to_excerpt.id(block).is_none()) {
                (op.parent, op.prev, op.next) = (None, None, None);
            }
            self.ir.ops.push(op.renumbered(&to_excerpt)?);
        }
        macro_rules! copy {
            ($($table:ident $field:ident),*) => {$(
                for &index in &self.origins[$table] {
                    self.ir.$field.push(source.$field[index as usize].renumbered(&to_excerpt)?);
                }
            )*};
        }
        copy!(VALUES values, USES uses, EDGES edges, BLOCKS blocks, REGIONS regions, SLOTS slots, LINKS links);
        self.roots = roots.iter().map(|&root| to_excerpt.id(root)).collect::<Option<_>>()?;

        self.block = self.ir.create_block();
        let mut block = self.block;
        for ancestor in parent.ancestors() {
            let mut state = OpState::like(ancestor).region(self.ir.create_region());
            state.operands.clear();
            state.successors.clear();
            self.ir.insert_block(block, state.regions[0], None);
            let shell = self.ir.create_op(&state);
            block = self.ir.create_block();
            self.ir.insert(shell, Position::End(block));
        }
        self.first_new = self.ir.table_lengths();
        Some(())
    }

    fn gather(&mut self, source: &Ir, roots: &[OpId]) {
        let origins = &mut self.origins;
        origins.iter_mut().for_each(Vec::clear);
        // The entry that all ops without links share.
        origins[LINKS].push(0);
        let indices = |span: Span| span.start..span.start + span.len;
        for op in roots.iter().flat_map(|&root| source.op(root).walk()) {
            let data = op.data();
            origins[OPS].push(op.id().index() as u32);
            origins[VALUES].extend(indices(data.results));
            origins[USES].extend(indices(data.operands));
            origins[SLOTS].extend(indices(data.slots()));
            if data.links == 0 {
                continue;
            }
            origins[LINKS].push(data.links);
            origins[EDGES].extend(indices(source.links[data.links as usize].successors));
            for region in op.regions() {
                origins[REGIONS].push(region.id().index() as u32);
                for block in region.blocks() {
                    origins[BLOCKS].push(block.id().index() as u32);
                    origins[VALUES].extend(block.arguments().map(|it| it.id().index() as u32));
                }
            }
        }
        // The stable sort is the one that makes use of runs that are in order.
        origins.iter_mut().for_each(|indices| indices.sort());
    }

    /// Calls `edit` on the copy of each op in turn, which has the ops around it but not those beside it.
    /// `None` if an edit moved the op, put another beside it or looked for a symbol; then the excerpt must not be put
    /// back.
    pub fn edit_each(&mut self, mut edit: impl FnMut(&mut Ir, OpId)) -> Option<()> {
        for &root in &self.roots {
            self.ir.insert(root, Position::End(self.block));
            let before = self.ir.revision;
            edit(&mut self.ir, root);
            self.is_changed |= self.ir.revision != before;
            let block = &self.ir.blocks[self.block];
            if (block.first, block.last) != (Some(root), Some(root))
                || *self.ir.has_sought_symbol.get_mut()
            {
                return None;
            }
            self.ir.detach(root);
        }
        Some(())
    }

    /// Makes the edits in `target`, from which the excerpt was filled, and where its ops have not changed since.
    ///
    /// # Panics
    /// If an edit made them refer to the ops around them.
    pub fn put_back(&self, target: &mut Ir) {
        if !self.is_changed && self.ir.table_lengths() == self.first_new {
            return;
        }
        let ends = target.table_lengths();
        let to_target = Renumbering(|table: usize, index: u32| {
            let index = index as usize;
            let new =
                || Some(Span::new(ends[table] + index.checked_sub(self.first_new[table])?, 0));
            self.origins[table].get(index).copied().or_else(|| Some(new()?.start))
        });
        const STRAYED: &str = "a pass changes only its op and what is inside it";
        let originals = self.roots.iter().map(|&root| to_target.id(root).expect(STRAYED));
        let places: Vec<_> = originals.map(|root| (root, target.ops[root])).collect();
        macro_rules! copy {
            ($($table:ident $field:ident),*) => {$(
                for (&index, entry) in self.origins[$table].iter().zip(&self.ir.$field) {
                    target.$field[index as usize] = entry.renumbered(&to_target).expect(STRAYED);
                }
                let new = self.ir.$field[self.first_new[$table]..].iter();
                target.$field.extend(new.map(|entry| entry.renumbered(&to_target).expect(STRAYED)));
            )*};
        }
        copy!(OPS ops, VALUES values, USES uses, EDGES edges, BLOCKS blocks, REGIONS regions, SLOTS slots, LINKS links);
        for (root, OpData { parent, prev, next, order, .. }) in places {
            target.ops[root] = OpData { parent, prev, next, order, ..target.ops[root] };
        }
        target.revision += u64::from(self.is_changed);
    }
}

impl Ir {
    /// In the order of the tables' numbers.
    fn table_lengths(&self) -> [usize; TABLES] {
        let Self { ops, values, uses, edges, blocks, regions, slots, links, .. } = self;
        [
            ops.len(),
            values.len(),
            uses.len(),
            edges.len(),
            blocks.len(),
            regions.len(),
            slots.len(),
            links.len(),
        ]
    }
}

impl OpData {
    fn slots(&self) -> Span {
        Span { start: self.first_slot, len: self.def.slot_count() as u32 }
    }
}

/// Gives the index in the other arena of an entry of a table, if it is there.
struct Renumbering<F>(F);

trait Indices: Fn(usize, u32) -> Option<u32> {}
impl<F: Fn(usize, u32) -> Option<u32>> Indices for F {}

impl<F: Indices> Renumbering<F> {
    #[inline]
    fn id<I: Entry>(&self, id: I) -> Option<I> {
        id.renumbered(self)
    }

    /// Entries that were consecutive stay so, since both numberings keep their order.
    #[inline]
    fn span(&self, table: usize, Span { start, len }: Span) -> Option<Span> {
        Some(Span { start: if len == 0 { 0 } else { self.0(table, start)? }, len })
    }
}

/// An entry of a table, or a part of one.
trait Entry: Sized {
    /// The same with the ids of the other arena; `None` if it names something that is not there.
    fn renumbered(&self, to: &Renumbering<impl Indices>) -> Option<Self>;
}

macro_rules! entries {
    ($($ty:ty: |$entry:ident, $to:ident| $renumbered:expr;)*) => {$(
        impl Entry for $ty {
            #[inline]
            fn renumbered(&self, $to: &Renumbering<impl Indices>) -> Option<Self> {
                let $entry = self;
                Some($renumbered)
            }
        }
    )*};
}

macro_rules! ids {
    ($($id:ident $table:ident),*) => {entries! {$(
        $id: |id, to| $id::from_index(to.0($table, id.index() as u32)? as usize);
        Option<$id>: |id, to| match *id {
            Some(id) => Some(to.id(id)?),
            None => None,
        };
    )*}};
}
ids!(OpId OPS, ValueId VALUES, UseId USES, EdgeId EDGES, BlockId BLOCKS, RegionId REGIONS);

entries! {
    Option<AttrId>: |slot, _to| *slot;
    OpData: |op, to| OpData {
        parent: to.id(op.parent)?,
        prev: to.id(op.prev)?,
        next: to.id(op.next)?,
        operands: to.span(USES, op.operands)?,
        results: to.span(VALUES, op.results)?,
        first_slot: to.span(SLOTS, op.slots())?.start,
        links: to.0(LINKS, op.links)?,
        ..*op
    };
    Links: |links, to| Links {
        regions: links.regions.iter().map(|&region| to.id(region)).collect::<Option<_>>()?,
        successors: to.span(EDGES, links.successors)?,
    };
    ValueData: |value, to| ValueData {
        ty: value.ty,
        owner: match value.owner {
            Owner::Op(op) => Owner::Op(to.id(op)?),
            Owner::Block(block) => Owner::Block(to.id(block)?),
            Owner::Nobody => Owner::Nobody,
        },
        first_use: to.id(value.first_use)?,
    };
    UseData: |operand, to| UseData {
        value: to.id(operand.value)?,
        user: to.id(operand.user)?,
        prev: to.id(operand.prev)?,
        next: to.id(operand.next)?,
    };
    EdgeData: |edge, to| EdgeData {
        block: to.id(edge.block)?,
        branch: to.id(edge.branch)?,
        prev: to.id(edge.prev)?,
        next: to.id(edge.next)?,
    };
    Argument: |argument, to| Argument { value: to.id(argument.value)?, loc: argument.loc };
    BlockData: |block, to| BlockData {
        parent: to.id(block.parent)?,
        prev: to.id(block.prev)?,
        next: to.id(block.next)?,
        first: to.id(block.first)?,
        last: to.id(block.last)?,
        arguments: block.arguments.iter().map(|&argument| to.id(argument)).collect::<Option<_>>()?,
        first_edge: to.id(block.first_edge)?,
        edge_count: block.edge_count,
        erased: block.erased,
    };
    RegionData: |region, to| RegionData {
        parent: to.id(region.parent)?,
        first: to.id(region.first)?,
        last: to.id(region.last)?,
    };
}
