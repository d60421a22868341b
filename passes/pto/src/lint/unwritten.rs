//! Tiles that are read before anything can have written them.
//!
//! Ops are numbered in the order of the text, and each piece of memory has the number of the first
//! op that may write any of it. Whatever is not understood counts as a write.

use hashbrown::{HashMap, HashSet};
use tilir_ir::interfaces::Access::Read;
use tilir_ir::{Diagnostic, Op, OpId, Trait, Value, ValueId};
use tilir_pto::location::{AliasAnalysis, Footprint, is_allocation, is_helper};
use tilir_pto::ops::{self, Section, address_of};
use tilir_pto::roles::view_source;
use tilir_pto::{AddressSpace, accesses, space_of};

/// When a function first writes the memory of each tile.
pub(super) struct FirstWrites<'a> {
    aliases: AliasAnalysis<'a>,
    /// For each op: its own number, and the first number after all the ops nested in it.
    spans: HashMap<OpId, (usize, usize)>,
    first_writes: HashMap<Memory, usize>,
    /// The first writes to memory that has an address, earliest first.
    placed_writes: Vec<(Footprint, usize)>,
    /// The memory whose first read has been checked.
    read: HashSet<Memory>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Memory {
    /// That of a tile without an address, which shares it with no other.
    Private(ValueId),
    /// That of a tile with an address.
    Placed(Footprint),
    /// That of any tile with an address.
    AnyPlaced,
}

impl<'a> FirstWrites<'a> {
    pub fn of(function: Op<'a>) -> Self {
        let mut writes = Self {
            aliases: AliasAnalysis::of(function),
            spans: HashMap::new(),
            first_writes: HashMap::new(),
            placed_writes: Vec::new(),
            read: HashSet::new(),
        };
        if is_helper(function) {
            // Its caller may have left data at any address.
            writes.write(Memory::AnyPlaced, 0);
        }
        for (time, op) in function.walk().enumerate() {
            writes.spans.insert(op.id(), (time, time + 1));
            writes.record_writes(op, time);
        }
        for op in function.walk_post_order().filter(|&op| op != function) {
            let end = writes.spans[&op.id()].1;
            if let Some(outer) = op.parent().and_then(|parent| writes.spans.get_mut(&parent.id())) {
                outer.1 = outer.1.max(end);
            }
        }
        writes
    }

    fn record_writes(&mut self, op: Op<'a>, time: usize) {
        if view_source(op).is_some() {
            return;
        }
        if op.callee().is_some() || op.is(&ops::RESERVE_BUFFER) {
            self.write(Memory::AnyPlaced, time);
        }
        let is_on_chip =
            |&value: &Value<'_>| space_of(value).is_some_and(|space| space != AddressSpace::Gm);
        for tile in op.operands().filter(is_on_chip).filter(|&tile| may_write(op, tile)) {
            self.write(self.memory(tile), time);
        }
    }

    fn write(&mut self, memory: Memory, time: usize) {
        if let (Ok(_), Memory::Placed(footprint)) =
            (self.first_writes.try_insert(memory, time), memory)
        {
            self.placed_writes.push((footprint, time));
        }
    }

    fn allocation(&self, tile: Value<'a>) -> Option<Op<'a>> {
        self.aliases.fixed_origin(tile)?.defining_op().filter(|&op| is_allocation(op))
    }

    fn memory(&self, tile: Value<'a>) -> Memory {
        let Some(alloc) = self.allocation(tile) else { return Memory::AnyPlaced };
        let footprint = Footprint::of(alloc);
        if address_of(alloc).is_none() && footprint.is_none_or(|it| it.start.is_none()) {
            return Memory::Private(alloc.only_result().id());
        }
        footprint.map_or(Memory::AnyPlaced, Memory::Placed)
    }

    fn may_be_written(&self, memory: Memory, bound: usize) -> bool {
        let is_early = |memory| self.first_writes.get(&memory).is_some_and(|&time| time < bound);
        match memory {
            Memory::Private(_) => is_early(memory),
            Memory::Placed(footprint) => {
                let mut early = self.placed_writes.iter().take_while(|write| write.1 < bound);
                is_early(memory)
                    || is_early(Memory::AnyPlaced)
                    || early.any(|write| write.0.may_overlap(footprint))
            }
            Memory::AnyPlaced => true,
        }
    }

    /// A bound on the numbers of the ops that can run before the first execution of `op`.
    ///
    /// An op right in the body of a loop runs in the first iteration. One that is nested deeper may
    /// first run in a later iteration, after the whole body. The two cores' sections run
    /// concurrently.
    fn bound(&self, op: Op<'a>) -> usize {
        let mut bound = self.spans[&op.id()].0;
        for (inner, outer) in op.ancestors().zip(op.ancestors().skip(1)) {
            let Some(&(_, end)) = self.spans.get(&outer.id()) else { break };
            let region = inner.block().map(|block| (block.prev(), block.next()));
            if !matches!(region, Some((None, None))) || outer.cast::<Section<'_>>().is_some() {
                return usize::MAX;
            }
            let may_repeat = !outer.is(&tilir_scf::IF) && !outer.has(Trait::IsolatedFromAbove);
            if may_repeat && (inner != op || !outer.is(&tilir_scf::FOR)) {
                bound = end;
            }
        }
        bound
    }

    /// Ops must be given in the order of the text.
    pub fn uninitialized_reads(&mut self, op: Op<'a>) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (tile, _) in accesses(op).filter(|(_, access)| access.reads()) {
            let Some(allocation) = self.allocation(tile) else { continue };
            let memory = self.memory(tile);
            if self.read.insert(memory) && !self.may_be_written(memory, self.bound(op)) {
                let warning = super::warning(op, "reads a tile that nothing has written");
                warnings.push(warning.with_note(allocation.loc(), "the tile is made here"));
            }
        }
        warnings
    }
}

/// Whether an op writes a tile, or hands it to something that might.
fn may_write(op: Op<'_>, tile: Value<'_>) -> bool {
    let mut own = accesses(op).filter(|&(value, _)| value == tile).peekable();
    if own.peek().is_some() {
        return own.any(|(_, access)| access.writes());
    }
    let reads_valid_region = !op.is(&ops::TILE_BUF_ADDR)
        && !op.is_effect_free()
        && op.effects_all(|effect| effect.access == Read);
    !(reads_valid_region || op.is(&ops::SET_VALIDSHAPE))
}
