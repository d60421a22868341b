//! Where each value of a function is used for the last time.
//!
//! Integers and floats are left out: they own no memory worth freeing.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::{Block, BlockId, Ir, Op, OpId, Region, SideTable, Trait, Use, Value, ValueId};

/// How many nested choices are searched for a last use. One that lies deeper is freed when those end.
const MAX_CHOICE_DEPTH: usize = 16;
/// Past this many regions or successors, a value is not freed at the start of each that does not need it, since
/// those lists could grow quadratically. It is then freed when the op, or the call, ends.
const MAX_FAN_OUT: usize = 16;
/// How many branches the analysis may follow for each value of a function, on average. Many values that live across
/// many blocks would take quadratic time, so those past the allowance are freed when the call ends.
const BRANCHES_PER_VALUE: usize = 64;
/// The allowance that a function starts with.
const BRANCHES_PER_FUNCTION: usize = 1 << 16;

/// Where values are freed. Freeing one that is gone already does nothing.
pub(super) struct Liveness {
    /// For each use, whether its value is not needed again.
    pub is_last_use: SideTable<bool>,
    /// The values that are dead once an op has ended.
    pub dead_after: HashMap<OpId, Vec<ValueId>>,
    /// The values that are dead once a block has its arguments.
    pub dead_on_entry: HashMap<BlockId, Vec<ValueId>>,
    branches_left: usize,
}

impl Liveness {
    pub fn new(ir: &Ir) -> Self {
        Self {
            is_last_use: SideTable::new(ir.use_count(), false),
            dead_after: HashMap::new(),
            dead_on_entry: HashMap::new(),
            branches_left: BRANCHES_PER_FUNCTION,
        }
    }

    /// Analyses one value. `is_choice` tells whether an op enters at most one of its regions, once.
    pub fn add(&mut self, value: Value<'_>, is_choice: &mut dyn FnMut(Op<'_>) -> bool) {
        self.branches_left += BRANCHES_PER_VALUE;
        if value.ty().width().is_some() {
            return;
        }
        let Some(block) = value.block() else { return };
        match (value.defining_op(), block.region()) {
            (Some(op), _) if value.is_unused() => self.free_after(op, value),
            (_, Some(region)) => self.add_in(region, block, value, &mut value.uses(), 0, is_choice),
            _ => {}
        }
    }

    /// Frees `value`, which is live from the block `first` on, after the last of its `uses` that lie within `region`.
    fn add_in<'a>(
        &mut self,
        region: Region<'a>,
        first: Block<'a>,
        value: Value<'a>,
        uses: &mut dyn Iterator<Item = Use<'a>>,
        depth: usize,
        is_choice: &mut dyn FnMut(Op<'_>) -> bool,
    ) {
        // Each use, with the block and the op directly in `region` that hold it.
        let mut located = SmallVec::<[_; 4]>::new();
        for used in uses {
            if let Some(op) = used.user().ancestors().find(|op| op.parent_region() == Some(region))
            {
                located.push((op.block().expect("it is in a region"), op, used));
            }
        }
        if located.is_empty() {
            return self.free_on_entry(first, value);
        }
        if located.iter().any(|&(block, ..)| block != first) {
            let users = located.iter().map(|&(block, ..)| block);
            let Some(live_out) = self.add_edges(value, first, users) else { return };
            located.retain(|(block, ..)| !live_out.contains(block));
            located.sort_unstable_by_key(|(block, ..)| block.id());
        }
        for in_block in located.chunk_by(|(a, ..), (b, ..)| a == b) {
            let users = in_block.iter().map(|&(_, op, _)| op);
            let last =
                users.reduce(|a, b| if a.is_before(b) { b } else { a }).expect("there is one");
            let uses = in_block.iter().filter(|&&(_, op, _)| op == last).map(|&(.., used)| used);
            if last.num_regions() == 0 || uses.clone().all(|used| used.user() == last) {
                let operand = uses.max_by_key(|used| used.index()).expect("there is one");
                self.is_last_use[operand.id().index()] = true;
                continue;
            }
            self.free_after(last, value);
            if depth < MAX_CHOICE_DEPTH && last.num_regions() <= MAX_FAN_OUT && is_choice(last) {
                for (inner, entry) in last.regions().filter_map(|it| Some((it, it.entry()?))) {
                    self.add_in(inner, entry, value, &mut uses.clone(), depth + 1, is_choice);
                }
            }
        }
    }

    /// Frees `value`, which is live from the block `first` on, where a branch leads away from all of `users`. Returns
    /// the blocks at whose end it is live, unless finding them is past the allowance.
    fn add_edges<'a>(
        &mut self,
        value: Value<'a>,
        first: Block<'a>,
        users: impl Iterator<Item = Block<'a>>,
    ) -> Option<HashSet<Block<'a>>> {
        let (mut live_in, mut live_out) = (HashSet::new(), HashSet::new());
        let mut pending: Vec<_> = users.filter(|&block| block != first).collect();
        while let Some(block) = pending.pop() {
            if block != first && live_in.insert(block) {
                self.branches_left = self.branches_left.checked_sub(block.branches().len())?;
                pending.extend(block.predecessors().filter(|&before| live_out.insert(before)));
            }
        }
        let branches = live_out.iter().filter_map(|block| block.terminator());
        for branch in branches.filter(|branch| branch.successors().len() <= MAX_FAN_OUT) {
            // A branch back to the definition gives an argument its next value.
            let is_dead_in = |block: &Block<'a>| {
                !live_in.contains(block) && (*block != first || value.defining_op().is_some())
            };
            branch
                .successors()
                .filter(is_dead_in)
                .for_each(|block| self.free_on_entry(block, value));
        }
        Some(live_out)
    }

    fn free_on_entry(&mut self, block: Block<'_>, value: Value<'_>) {
        self.dead_on_entry.entry(block.id()).or_default().push(value.id());
    }

    /// The parent of a terminator that exits may still enter the terminator's regions, as `scf.parallel` does.
    fn free_after(&mut self, op: Op<'_>, value: Value<'_>) {
        let exits = op.has(Trait::Terminator) && op.successors().len() == 0;
        let op = op.parent().filter(|_| exits).unwrap_or(op);
        self.dead_after.entry(op.id()).or_default().push(value.id());
    }
}
