//! The driver that folds, erases dead ops and applies patterns until nothing changes.
//!
//! Ops are visited in the order in which MLIR visits them, since the result depends on it.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::constants::ConstantPool;
use super::fold::fold_with;
use super::worklist::Worklist;
use super::{Fold, FoldResult, Folded, Materialize, Pattern, Patterns, Rewriter, regions};
use crate::interfaces::Removability;
use crate::storage::ValueIds;
use crate::{
    Attr, AttrId, AttrKind, Context, Ir, Op, OpDef, OpId, OpState, Position, RegionId, Trait,
    Value, ValueId,
};

/// An op is visited again after each change inside it, and its patterns may look at all that it
/// holds. After this many visits it waits for the others, so that the time stays linear.
const MOST_VISITS: u32 = 100;

/// Ends a round in which rewrites go around in a circle, as they can where an op depends on its own
/// result: in a graph region, or in a block that has just become unreachable.
const MOST_CHANGES_PER_OP: usize = 16;

/// From the last op to the first, the folds of a chain hand the same uses on again and again. After
/// this many pushes for each op, the round goes on from the first op instead.
const MOST_PUSHES_PER_OP: usize = 8;

/// The options of the driver.
#[derive(Clone, Debug)]
pub struct Greedy {
    /// Whether each round starts from the first op, rather than the last.
    pub top_down: bool,
    /// What is done to blocks after each round.
    pub regions: RegionSimplification,
    /// The most rounds over one function.
    pub max_iterations: Option<u64>,
    /// The most patterns that one round applies to one function.
    pub max_rewrites: Option<u64>,
    /// Whether ops are folded.
    pub fold: bool,
    /// Whether equal constants are merged and hoisted.
    pub unique_constants: bool,
    /// Leaves out the patterns with these names.
    pub disabled_patterns: Vec<String>,
    /// Unless this is empty, leaves out the patterns with other names.
    pub enabled_patterns: Vec<String>,
    /// Unless this is empty, leaves out the patterns of the ops of other dialects.
    pub dialects: Vec<String>,
}

impl Default for Greedy {
    /// The defaults of `--canonicalize`.
    fn default() -> Self {
        Self {
            top_down: true,
            regions: RegionSimplification::Normal,
            max_iterations: Some(10),
            max_rewrites: None,
            fold: true,
            unique_constants: true,
            disabled_patterns: Vec::new(),
            enabled_patterns: Vec::new(),
            dialects: Vec::new(),
        }
    }
}

impl Greedy {
    fn allows(&self, def: &OpDef, pattern: &Pattern) -> bool {
        let lists = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
        let name = || pattern.name.rsplit(':').next().unwrap_or(pattern.name).trim();
        (self.disabled_patterns.is_empty() || !lists(&self.disabled_patterns, name()))
            && (self.enabled_patterns.is_empty() || lists(&self.enabled_patterns, name()))
            && (self.dialects.is_empty() || lists(&self.dialects, def.dialect_name()))
    }
}

/// How far the driver simplifies the blocks of regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSimplification {
    /// Only unreachable blocks are erased.
    Disabled,
    /// Dead arguments and cycles of dead ops are erased too.
    Normal,
    /// Blocks that differ only in their operands are merged too.
    Aggressive,
}

/// What a run of the driver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Whether the last round over each function changed nothing.
    pub converged: bool,
    /// Whether anything changed, other than by merging and hoisting constants.
    pub changed: bool,
    /// How many folds were applied.
    pub folds: u64,
    /// How many patterns were applied.
    pub rewrites: u64,
}

/// Applies the folds and the canonicalization patterns of all ops inside `root`.
pub fn canonicalize(ir: &mut Ir, root: OpId, options: &Greedy) -> Outcome {
    Driver::new(None, options).run(ir, root)
}

/// As [`canonicalize`], but with the patterns that are listed here for each kind of op.
pub fn apply_patterns(
    ir: &mut Ir,
    root: OpId,
    patterns: &[(&OpDef, Patterns)],
    options: &Greedy,
) -> Outcome {
    Driver::new(Some(patterns), options).run(ir, root)
}

/// What the driver can do with one kind of op.
#[derive(Clone, Copy)]
struct Hooks {
    fold: Option<&'static Fold>,
    materialize: Option<&'static Materialize>,
    /// Its run in [`HookTable::patterns`].
    patterns: (usize, usize),
}

struct HookTable<'a> {
    options: &'a Greedy,
    /// `None` for the canonicalization patterns.
    listed: Option<&'a [(&'a OpDef, Patterns)]>,
    by_def: HashMap<&'static OpDef, Hooks>,
    /// A faster way to the entries that were asked for last.
    recent: [Option<(&'static OpDef, Hooks)>; 8],
    patterns: Vec<&'static Pattern>,
}

impl HookTable<'_> {
    #[inline]
    fn of(&mut self, op: Op<'_>) -> Hooks {
        let place = std::ptr::from_ref(op.def()).addr() / size_of::<OpDef>() % self.recent.len();
        if let Some((_, hooks)) = self.recent[place].filter(|&(def, _)| op.is(def)) {
            return hooks;
        }
        let known = self.by_def.get(op.def()).copied();
        let hooks = known.unwrap_or_else(|| self.gather(op.ctx(), op.def()));
        self.recent[place] = Some((op.def(), hooks));
        hooks
    }

    #[cold]
    fn gather(&mut self, ctx: &Context, def: &'static OpDef) -> Hooks {
        let dialect = ctx.dialect(def.dialect_name());
        let sets: SmallVec<[&Patterns; 2]> = match self.listed {
            Some(listed) => {
                listed.iter().filter(|entry| entry.0 == def).map(|entry| &entry.1).collect()
            }
            None => def
                .interface()
                .into_iter()
                .chain(dialect.and_then(|dialect| dialect.interface()))
                .collect(),
        };
        let start = self.patterns.len();
        self.patterns.extend(
            sets.iter().flat_map(|set| set.0).filter(|pattern| self.options.allows(def, pattern)),
        );
        let materialize = dialect.and_then(|dialect| dialect.interface());
        let hooks =
            Hooks { fold: def.interface(), materialize, patterns: (start, self.patterns.len()) };
        self.by_def.insert(def, hooks);
        hooks
    }

    /// Whether nothing inside the op bears on anything outside, as for a function. Its regions then
    /// get their own rounds, which keeps the tables small and spares those that are done.
    #[inline]
    fn stands_alone(&mut self, op: Op<'_>) -> bool {
        op.has(Trait::IsolatedFromAbove) && op.has(Trait::Symbol) && {
            let Hooks { fold, patterns: (start, end), .. } = self.of(op);
            fold.is_none() && start == end
        }
    }
}

struct Driver<'a> {
    options: &'a Greedy,
    hooks: HookTable<'a>,
    worklist: Worklist,
    constants: ConstantPool,
    /// The ops of the region at hand, as [`list_ops`](Self::list_ops) last found them.
    ops: Vec<OpId>,
    /// The regions among them that have several blocks.
    branching: Vec<RegionId>,
    /// How often each op with regions has been visited; see [`MOST_VISITS`].
    visits: HashMap<OpId, u32>,
    removability: Removability,
    outcome: Outcome,
}

impl<'a> Driver<'a> {
    fn new(listed: Option<&'a [(&'a OpDef, Patterns)]>, options: &'a Greedy) -> Self {
        Self {
            options,
            hooks: HookTable {
                options,
                listed,
                by_def: HashMap::new(),
                recent: [None; _],
                patterns: Vec::new(),
            },
            worklist: Worklist::default(),
            constants: ConstantPool::default(),
            ops: Vec::new(),
            branching: Vec::new(),
            visits: HashMap::new(),
            removability: Removability::default(),
            outcome: Outcome { converged: true, changed: false, folds: 0, rewrites: 0 },
        }
    }

    fn run(mut self, ir: &mut Ir, root: OpId) -> Outcome {
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            for index in 0..ir.op(op).num_regions() {
                let region = ir.op(op).region(index).id();
                if !self.converge(ir, region) {
                    self.outcome.converged = false;
                    self.list_ops(ir, region, true);
                }
                pending.extend(
                    self.ops.iter().rev().filter(|&&op| {
                        !ir.op(op).is_erased() && self.hooks.stands_alone(ir.op(op))
                    }),
                );
            }
        }
        self.outcome
    }

    fn converge(&mut self, ir: &mut Ir, region: RegionId) -> bool {
        self.worklist.scope = Some(region);
        for _ in 0..self.options.max_iterations.unwrap_or(u64::MAX) {
            if !self.round(ir, region) {
                return true;
            }
            self.outcome.changed = true;
        }
        false
    }

    /// Returns whether it changed anything.
    fn round(&mut self, ir: &mut Ir, region: RegionId) -> bool {
        self.removability = Removability::default();
        let mut changed = self.sweep(ir, region, self.options.top_down);
        if self.options.regions == RegionSimplification::Disabled {
            return changed;
        }
        if changed {
            self.list_ops(ir, region, true);
            if regions::erase_unreachable_blocks(ir, &self.branching) {
                self.list_ops(ir, region, true);
            }
        }
        // Without a change or a cycle, the visits have found every dead op.
        if changed || !self.branching.is_empty() || ir.region(region).is_graph() {
            changed |= regions::erase_dead_code(ir, &self.ops, &self.branching);
        }
        if self.options.regions == RegionSimplification::Aggressive {
            self.list_ops(ir, region, true);
            for &region in &self.branching {
                changed |= super::merge::merge_blocks(ir, region);
            }
        }
        changed
    }

    /// Visits every op, and then those that the changes touch. Returns whether it changed anything.
    fn sweep(&mut self, ir: &mut Ir, region: RegionId, top_down: bool) -> bool {
        self.list_ops(ir, region, top_down);
        self.seed(ir, top_down);
        let most_pushes =
            if top_down { usize::MAX } else { MOST_PUSHES_PER_OP * (self.ops.len() + 64) };
        self.worklist.pushes = 0;
        self.worklist.mark_filled(ir);
        let changed =
            regions::erase_unreachable_blocks(ir, &self.branching) | self.drain(ir, most_pushes);
        changed | (self.worklist.pushes > most_pushes && self.sweep(ir, region, true))
    }

    fn list_ops(&mut self, ir: &Ir, region: RegionId, parents_first: bool) {
        self.ops.clear();
        self.branching.clear();
        self.list_region(ir.region(region), parents_first);
    }

    fn list_region(&mut self, region: crate::Region<'_>, parents_first: bool) {
        if region.entry().is_some_and(|entry| entry.next().is_some()) {
            self.branching.push(region.id());
        }
        for block in region.blocks() {
            for op in block.ops() {
                if parents_first {
                    self.ops.push(op.id());
                }
                if op.num_regions() > 0 && !self.hooks.stands_alone(op) {
                    crate::limits::with_stack(|| {
                        op.regions().for_each(|inner| self.list_region(inner, parents_first))
                    });
                }
                if !parents_first {
                    self.ops.push(op.id());
                }
            }
        }
    }

    fn seed(&mut self, ir: &mut Ir, top_down: bool) {
        self.constants.clear();
        for &op in &self.ops {
            let is_pooled = self.options.unique_constants && ir.op(op).has(Trait::Constant);
            if is_pooled && !self.constants.admit(ir, &mut self.worklist, op) {
                continue;
            }
            if top_down { self.worklist.push_alone(ir, op) } else { self.worklist.push(ir, op) }
        }
        if top_down {
            self.worklist.reverse();
        }
    }

    /// Returns whether it changed anything.
    fn drain(&mut self, ir: &mut Ir, most_pushes: usize) -> bool {
        let limit =
            self.outcome.rewrites.saturating_add(self.options.max_rewrites.unwrap_or(u64::MAX));
        let (mut changes, most_changes) = (0, MOST_CHANGES_PER_OP * (self.ops.len() + 64));
        while self.outcome.rewrites < limit
            && changes < most_changes
            && self.worklist.pushes <= most_pushes
        {
            match self.worklist.pop(ir) {
                Some(op) if ir.op(op).num_regions() > 0 && self.has_had_its_turns(op) => {}
                Some(op) if ir.op(op).is_wide() && self.worklist.defers_wide(op) => {}
                Some(op) => changes += usize::from(self.visit(ir, op)),
                None => {
                    super::clear_for_reuse(&mut self.visits);
                    if !self.worklist.resume(ir) {
                        break;
                    }
                }
            }
        }
        self.worklist.clear(ir);
        changes > 0
    }

    /// Counts a visit of an op with regions, and postpones the op if it has had too many.
    fn has_had_its_turns(&mut self, op: OpId) -> bool {
        let visits = self.visits.entry(op).or_default();
        *visits = visits.saturating_add(1);
        if *visits == MOST_VISITS + 1 {
            self.worklist.postpone(op);
        }
        *visits > MOST_VISITS
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir, id: OpId) -> bool {
        let op = ir.op(id);
        if op.is_unused() && self.removability.allows(op) {
            log("unused", op);
            Rewriter::tracking(ir, id, &mut self.worklist).erase(id);
            return true;
        }
        let hooks = self.hooks.of(op);
        let may_fold = self.options.fold
            && (hooks.fold.is_some() || op.has(Trait::Commutative))
            && !op.has(Trait::Constant);
        let folded = may_fold.then(|| fold_with(hooks.fold, op, &op.operand_constants())).flatten();
        let mut rewriter = Rewriter::tracking(ir, id, &mut self.worklist);
        if folded.is_some_and(|folded| {
            apply_fold(&mut rewriter, id, &folded, hooks.materialize).is_some()
        }) {
            log("fold", rewriter.op(id));
            self.outcome.folds += 1;
            return true;
        }
        let patterns = &self.hooks.patterns[hooks.patterns.0..hooks.patterns.1];
        let Some(applied) =
            patterns.iter().find(|pattern| (pattern.apply)(&mut rewriter, id).is_some())
        else {
            return false;
        };
        log(applied.name, rewriter.op(id));
        self.outcome.rewrites += 1;
        true
    }
}

/// Fails, having changed nothing, if the dialect has no op for a constant.
#[inline]
fn apply_fold(
    rw: &mut Rewriter<'_>,
    id: OpId,
    folded: &Folded,
    materialize: Option<&Materialize>,
) -> Option<()> {
    let describe = |ir: &Ir, index, value| -> Option<OpState> {
        let op = ir.op(id);
        materialize?.0(op.ctx(), value, op.result(index).type_id(), op.loc())
    };
    let value_of = |rw: &mut Rewriter<'_>, index, result| match result {
        FoldResult::Value(value) => Some(value),
        FoldResult::Constant(value) => reuse_constant(rw, id, value)
            .or_else(|| describe(rw, index, value).map(|state| rw.build_value(state))),
    };
    match folded {
        Folded::Update(state) => rw.update(id, state),
        &Folded::One(result) => {
            let value = value_of(rw, 0, result)?;
            rw.replace(id, &[value]);
        }
        Folded::Many(results) => {
            for (index, &result) in results.iter().enumerate() {
                if let FoldResult::Constant(value) = result {
                    describe(rw, index, value)?;
                }
            }
            let values: Option<ValueIds> = results
                .iter()
                .enumerate()
                .map(|(index, &result)| value_of(rw, index, result))
                .collect();
            rw.replace(id, &values?);
        }
    }
    Some(())
}

/// A constant that only the replaced op uses would die with it, so it takes the op's place and the
/// new `value`: a chain of folds then takes no more memory than its input. That needs an op that
/// surely holds the value: one of the same dialect, which has a number, a splat or a list of the
/// same type already.
#[inline]
fn reuse_constant(rw: &mut Rewriter<'_>, replaced: OpId, value: AttrId) -> Option<ValueId> {
    let form = |attr: Attr<'_>| match *attr.kind() {
        AttrKind::Integer { ty, .. } | AttrKind::Float { ty, .. } => Some((ty, false)),
        AttrKind::Dense { ty, .. } => Some((ty, attr.as_dense()?.is_splat())),
        _ => None,
    };
    let op = rw.op(replaced);
    let (wanted, loc) = (form(op.ctx().attr(value))?, op.loc());
    let is_spare = |operand: &Value<'_>| {
        op.num_results() == 1
            && operand.type_id() == op.result(0).type_id()
            && operand.has_one_use()
            && operand.constant().and_then(form) == Some(wanted)
            && operand.defining_op().is_some_and(|old| {
                old.block() == op.block()
                    && old.discardable().is_empty()
                    && old.def().shares_dialect_with(op.def())
            })
    };
    let result = op.operands().find(is_spare)?;
    let (spare, result) = (result.defining_op()?.id(), result.id());
    rw.revisit(spare);

    let ir = rw.untracked();
    if ir.op(spare).next().is_none_or(|next| next != replaced) {
        ir.insert(spare, Position::Before(replaced));
    }
    ir.set_loc(spare, loc);
    ir.set_slot(spare, 0, Some(value));
    Some(result)
}

#[inline]
fn log(rule: &str, op: Op<'_>) {
    tracing::debug!(
        target: "tilir::rewrite",
        "{rule}: '{}' at {}",
        op.name(),
        op.loc().place(op.ctx()).map_or_else(|| "an unknown place".into(), |place| place.to_string())
    );
}
