//! Tiles that are read before anything can have written them.
//!
//! Ops are numbered in the order of the text, and each piece of memory has the number of the first
//! op that may write any of it. Whatever is not understood counts as a write.

use hashbrown::{HashMap, HashSet};
use tilir_ir::interfaces::Access::Read;
use tilir_ir::{Diagnostic, Op, OpId, Trait, Value, ValueId};
use tilir_pto::ops::{self, Section};
use tilir_pto::{AddressSpace, accesses, space_of, viewed_tile};

use crate::memory::{Aliases, Claim, address, is_allocation};

/// What a function does to its tiles.
pub(super) struct Tiles<'a> {
    aliases: Aliases<'a>,
    /// The numbers of each op, and of the first op after it and all that it holds.
    spans: HashMap<OpId, (usize, usize)>,
    first_writes: HashMap<Memory, usize>,
    /// The writes among those that go by address, earliest first.
    placed_writes: Vec<(Claim, usize)>,
    /// The memory whose first read has been looked at.
    read: HashSet<Memory>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Memory {
    /// That of a tile without an address, which shares it with no other.
    Own(ValueId),
    /// That of a tile with an address.
    Placed(Claim),
    /// That of any tile with an address.
    Anywhere,
}

impl<'a> Tiles<'a> {
    pub fn written_in(function: Op<'a>) -> Self {
        let mut tiles = Self {
            aliases: Aliases::of(function),
            spans: HashMap::new(),
            first_writes: HashMap::new(),
            placed_writes: Vec::new(),
            read: HashSet::new(),
        };
        if function.attr("sym_visibility").is_some() && !tilir_pto::is_entry(function) {
            // Its caller may have left data at any address.
            tiles.write(Memory::Anywhere, 0);
        }
        for (time, op) in function.walk().enumerate() {
            tiles.spans.insert(op.id(), (time, time + 1));
            tiles.note(op, time);
        }
        for op in function.walk_post_order().filter(|&op| op != function) {
            let end = tiles.spans[&op.id()].1;
            if let Some(outer) = op.parent().and_then(|parent| tiles.spans.get_mut(&parent.id())) {
                outer.1 = outer.1.max(end);
            }
        }
        tiles
    }

    fn note(&mut self, op: Op<'a>, time: usize) {
        if op.results().any(|result| viewed_tile(result).is_some()) {
            return;
        }
        if op.callee().is_some() || op.is(&ops::RESERVE_BUFFER) {
            self.write(Memory::Anywhere, time);
        }
        let is_on_chip =
            |&value: &Value<'_>| space_of(value).is_some_and(|space| space != AddressSpace::Gm);
        for tile in op.operands().filter(is_on_chip).filter(|&tile| may_write(op, tile)) {
            self.write(self.memory(tile), time);
        }
    }

    fn write(&mut self, memory: Memory, time: usize) {
        if let (Ok(_), Memory::Placed(claim)) = (self.first_writes.try_insert(memory, time), memory)
        {
            self.placed_writes.push((claim, time));
        }
    }

    fn allocation(&self, tile: Value<'a>) -> Option<Op<'a>> {
        self.aliases.fixed_origin(tile)?.defining_op().filter(|&op| is_allocation(op))
    }

    fn memory(&self, tile: Value<'a>) -> Memory {
        match self.allocation(tile) {
            Some(alloc) if address(alloc).is_none() => Memory::Own(alloc.result(0).id()),
            alloc => alloc.and_then(Claim::of).map_or(Memory::Anywhere, Memory::Placed),
        }
    }

    fn may_be_written(&self, memory: Memory, deadline: usize) -> bool {
        let is_early = |memory| self.first_writes.get(&memory).is_some_and(|&time| time < deadline);
        match memory {
            Memory::Own(_) => is_early(memory),
            Memory::Placed(claim) => {
                let mut early = self.placed_writes.iter().take_while(|write| write.1 < deadline);
                is_early(memory)
                    || is_early(Memory::Anywhere)
                    || early.any(|write| write.0.may_overlap(claim))
            }
            Memory::Anywhere => true,
        }
    }

    /// The number of the first op that cannot run before `op` first does.
    ///
    /// The body of a loop runs `op` in its first round. Anything deeper in a loop may wait for a later
    /// one, and the sections of the two cores run side by side.
    fn deadline(&self, op: Op<'a>) -> usize {
        let mut deadline = self.spans[&op.id()].0;
        for (inner, outer) in op.ancestors().zip(op.ancestors().skip(1)) {
            let Some(&(_, end)) = self.spans.get(&outer.id()) else { break };
            let region = inner.block().map(|block| (block.prev(), block.next()));
            if !matches!(region, Some((None, None))) || outer.cast::<Section<'_>>().is_some() {
                return usize::MAX;
            }
            let may_repeat = !outer.is(&tilir_scf::IF) && !outer.has(Trait::IsolatedFromAbove);
            if may_repeat && (inner != op || !outer.is(&tilir_scf::FOR)) {
                deadline = end;
            }
        }
        deadline
    }

    /// Ops must be given in the order of the text.
    pub fn read_too_early(&mut self, op: Op<'a>) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (tile, _) in accesses(op).filter(|(_, access)| access.reads()) {
            let Some(allocation) = self.allocation(tile) else { continue };
            let memory = self.memory(tile);
            if self.read.insert(memory) && !self.may_be_written(memory, self.deadline(op)) {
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
