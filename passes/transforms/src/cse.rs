//! Common subexpression elimination.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::{replace, take};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use tilir_ir::interfaces::{Access, Removability};
use tilir_ir::limits::with_stack;
use tilir_ir::rewrite::Structure;
use tilir_ir::{AttrId, BlockId, Dominance, Ir, Op, OpId, RegionId, Trait, Value};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Eliminates common subexpressions, and erases unused ops.
    ///
    /// Two ops that read memory are merged only within a block, and with no write between them.
    pub struct Cse: "cse" {}
}

impl Pass for Cse {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let eliminated = cse(cx.ir, cx.root);
        cx.count("repeated ops", eliminated.repeated);
        cx.count("unused ops", eliminated.unused);
        Ok(())
    }
}

/// How many ops [`cse`] erased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Eliminated {
    /// Those that repeated an earlier one.
    repeated: usize,
    /// Those whose results were unused.
    unused: usize,
}

/// Does what [`Cse`] does, inside `root`.
pub(crate) fn cse(ir: &mut Ir, root: OpId) -> Eliminated {
    let mut state = State::default();
    state.regions_of(ir, root);
    state.eliminated
}

/// The strongest memory effect of some ops, in increasing order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum MemoryEffect {
    #[default]
    None,
    Reads,
    Allocates,
    Writes,
}

impl MemoryEffect {
    #[inline]
    fn own(op: Op<'_>) -> Self {
        let mut memory = Self::None;
        let is_known = op.own_effects_all(|effect| {
            memory = memory.max(match effect.access {
                Access::Read => Self::Reads,
                Access::Allocate | Access::Free => Self::Allocates,
                Access::Write => Self::Writes,
            });
            true
        });
        if is_known { memory } else { Self::Writes }
    }
}

/// A summary of the ops that remain in some regions.
#[derive(Clone, Copy, Default)]
struct Summary {
    memory: MemoryEffect,
    /// How many there are, at any depth.
    size: usize,
}

impl Summary {
    fn add(&mut self, other: Self) {
        (self.memory, self.size) = (self.memory.max(other.memory), self.size + other.size);
    }
}

/// A stretch of the program in which an earlier op may stand for a later one: for an op without
/// effects, its block and those that the block dominates; for a read, up to the next write.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scope(u32);

#[derive(Clone, Copy)]
struct Known {
    op: OpId,
    hash: u32,
    scope: Scope,
}

struct FirstWithKey {
    /// `None` once it is among the known ops.
    deferred: Option<OpId>,
    scope: Scope,
}

#[derive(Default)]
struct State {
    /// The ops seen inside the closest enclosing op that allows no captures. Entries of closed
    /// scopes are overwritten lazily.
    known: HashTable<Known>,
    /// An empty table, kept for its memory.
    spare: HashTable<Known>,
    /// The first op with regions for each [shallow key](Self::deduplicate_with_regions).
    shallow_keys: HashMap<u64, FirstWithKey>,
    is_open: Vec<bool>,
    removability: Removability,
    hasher: DefaultHashBuilder,
    eliminated: Eliminated,
}

impl State {
    fn open_scope(&mut self) -> Scope {
        self.is_open.push(true);
        Scope(self.is_open.len() as u32 - 1)
    }

    fn close(&mut self, scope: Scope) {
        self.is_open[scope.0 as usize] = false;
    }

    fn regions_of(&mut self, ir: &mut Ir, op: OpId) -> Summary {
        let outer = (!ir.op(op).allows_captures()).then(|| {
            (replace(&mut self.known, take(&mut self.spare)), take(&mut self.shallow_keys))
        });
        let mut summary = Summary::default();
        for index in 0..ir.op(op).num_regions() {
            let region = ir.op(op).region(index).id();
            summary.add(with_stack(|| self.region(ir, region)));
        }
        if let Some((known, shallow_keys)) = outer {
            self.shallow_keys = shallow_keys;
            let inner = replace(&mut self.known, known);
            // Emptying a large table for each small function would be quadratic.
            if inner.capacity() < 256 {
                self.spare = inner;
                self.spare.clear();
            }
        }
        summary
    }

    fn region(&mut self, ir: &mut Ir, id: RegionId) -> Summary {
        let (region, mut summary) = (ir.region(id), Summary::default());
        let Some(entry) = region.entry() else { return summary };
        if entry.next().is_none() {
            let (entry, scope) = (entry.id(), self.open_scope());
            summary = self.block(ir, entry, scope);
            self.close(scope);
            return summary;
        }
        let mut dominance = Dominance::default();
        dominance.add_region(region);
        if !region.blocks().all(|block| dominance.is_reachable(block)) {
            summary.memory = MemoryEffect::Writes;
        }
        let mut pending = vec![(entry.id(), None)];
        while let Some((block, finished)) = pending.pop() {
            match finished {
                Some(scope) => self.close(scope),
                None => {
                    let scope = self.open_scope();
                    summary.add(self.block(ir, block, scope));
                    pending.push((block, Some(scope)));
                    pending
                        .extend(dominance.children(block).iter().rev().map(|&child| (child, None)));
                }
            }
        }
        summary
    }

    fn block(&mut self, ir: &mut Ir, block: BlockId, scope: Scope) -> Summary {
        let (mut total, mut reads) = (Summary::default(), None);
        let mut next = ir.block(block).first_op().map(Op::id);
        while let Some(id) = next {
            let op = ir.op(id);
            next = op.next().map(Op::id);
            if op.is_unused() && self.removability.allows(op) {
                ir.erase(id);
                self.eliminated.unused += 1;
                continue;
            }
            let (mut own, has_regions) =
                (Summary { memory: MemoryEffect::own(op), size: 1 }, op.num_regions() > 0);
            if has_regions {
                let inside = self.regions_of(ir, id);
                let counts = ir.op(id).has(Trait::RecursiveEffects);
                own.add(Summary {
                    memory: if counts { inside.memory } else { MemoryEffect::None },
                    ..inside
                });
            }
            let candidates = match own.memory {
                _ if ir.op(id).has(Trait::Terminator) => None,
                MemoryEffect::None => {
                    Some((scope, ir.op(id).has(Trait::DependsOnParent).then_some(scope)))
                }
                MemoryEffect::Reads => {
                    let reads = *reads.get_or_insert_with(|| self.open_scope());
                    Some((reads, Some(reads)))
                }
                MemoryEffect::Allocates => None,
                MemoryEffect::Writes => {
                    reads.take().into_iter().for_each(|reads| self.close(reads));
                    None
                }
            };
            match candidates {
                Some((scope, only)) if has_regions => {
                    self.deduplicate_with_regions(ir, id, own.size, scope, only)
                }
                Some((scope, only)) => self.deduplicate(ir, id, scope, only),
                None => {}
            }
            total.add(Summary { size: if ir.op(id).is_erased() { 0 } else { own.size }, ..own });
        }
        reads.into_iter().for_each(|reads| self.close(reads));
        total
    }

    /// As [`deduplicate`](Self::deduplicate), for an op with regions. Its regions are hashed only
    /// once a second op has the same shallow key: kind, operands, attributes and size. Otherwise
    /// nested regions would be hashed again for each enclosing op.
    fn deduplicate_with_regions(
        &mut self,
        ir: &mut Ir,
        id: OpId,
        size: usize,
        scope: Scope,
        only: Option<Scope>,
    ) {
        let mut hasher = self.hasher.build_hasher();
        hash_plain(ir.op(id), &mut hasher);
        (size, only).hash(&mut hasher);
        let key = hasher.finish();
        let first = self.shallow_keys.get_mut(&key);
        let Some(first) = first.filter(|first| self.is_open[first.scope.0 as usize]) else {
            self.shallow_keys.insert(key, FirstWithKey { deferred: Some(id), scope });
            return;
        };
        if let (Some(deferred), scope) = (first.deferred.take(), first.scope) {
            self.deduplicate(ir, deferred, scope, only);
        }
        self.deduplicate(ir, id, scope, only);
    }

    /// Replaces an op with an equal one of an open scope, which must be `only` if that is given, or
    /// else records it in `scope`.
    #[inline]
    fn deduplicate(&mut self, ir: &mut Ir, id: OpId, scope: Scope, only: Option<Scope>) {
        let (op, mut hasher) = (ir.op(id), self.hasher.build_hasher());
        let structure = if op.num_regions() == 0 {
            hash_plain(op, &mut hasher);
            None
        } else {
            let Some(structure) = Structure::of_op(op) else { return };
            structure.hash(&mut hasher);
            Some(structure)
        };
        only.inspect(|only| only.hash(&mut hasher));
        let new = Known { op: id, hash: hasher.finish() as u32, scope };
        let is_stale = |known: &Known| !self.is_open[known.scope.0 as usize];
        let is_equal = |known: &Known| {
            only.is_none_or(|only| only == known.scope)
                && if structure.is_some() {
                    Structure::of_op(ir.op(known.op)) == structure
                } else {
                    is_same_plain(op, ir.op(known.op))
                }
        };
        let spread = |known: &Known| u64::from(known.hash) << 32 | u64::from(known.hash);
        match self.known.entry(
            spread(&new),
            |known| known.hash == new.hash && (is_stale(known) || is_equal(known)),
            spread,
        ) {
            Entry::Vacant(place) => drop(place.insert(new)),
            Entry::Occupied(mut stale) if is_stale(stale.get()) => *stale.get_mut() = new,
            Entry::Occupied(earlier) => {
                let earlier = earlier.get().op;
                if ir.op(earlier).loc().attr() == Some(AttrId::UNKNOWN_LOC) {
                    ir.set_loc(earlier, op.loc());
                }
                let results = ir.op(earlier).results().ids();
                ir.replace_op(id, &results);
                self.eliminated.repeated += 1;
            }
        }
    }
}

#[inline]
fn hash_plain(op: Op<'_>, hasher: &mut impl Hasher) {
    op.def().hash(hasher);
    op.discardable_dictionary().hash(hasher);
    op.slots().iter().flatten().for_each(|attr| attr.hash(hasher));
    op.results().for_each(|result| result.type_id().hash(hasher));
    match commuted(op) {
        Some(operands) => operands.hash(hasher),
        None => op.operands().for_each(|operand| operand.hash(hasher)),
    }
}

/// The two operands of a commutative op, in a fixed order.
#[inline]
fn commuted(op: Op<'_>) -> Option<(tilir_ir::ValueId, tilir_ir::ValueId)> {
    let (a, b) = (op.has(Trait::Commutative) && op.num_operands() == 2)
        .then(|| (op.operand(0).id(), op.operand(1).id()))?;
    Some((a.min(b), a.max(b)))
}

#[inline]
fn is_same_plain(a: Op<'_>, b: Op<'_>) -> bool {
    a.def() == b.def()
        && b.num_regions() == 0
        && a.slots() == b.slots()
        && a.discardable_dictionary() == b.discardable_dictionary()
        && a.results().map(Value::type_id).eq(b.results().map(Value::type_id))
        && (a.operands().eq(b.operands())
            || commuted(a).is_some_and(|operands| commuted(b) == Some(operands)))
}
