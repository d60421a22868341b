//! The driver that folds, erases dead ops and applies patterns until nothing changes.
//!
//! Ops are visited in the order in which MLIR visits them, since the result depends on it.

use hashbrown::HashMap;

use super::apply::apply_fold;
use super::constants::ConstantPool;
use super::fold::fold_with;
use super::hooks::{Attempt, HookTable};
use super::worklist::Worklist;
use super::{Greedy, PatternSet, Patterns, RegionSimplification, Rewriter, regions};
use crate::interfaces::Removability;
use crate::{Diagnostic, Ir, Op, OpDef, OpId, RegionId, Result, Trait};

/// An op is revisited after each change inside it, and its patterns may scan its regions. After
/// this many visits it is postponed until the worklist is empty, which keeps the time linear.
const MAX_VISITS: u32 = 100;

/// Ends a round in which rewrites go around in a circle, as they can where an op depends on its own
/// result: in a graph region, or in a block that has just become unreachable.
const MOST_CHANGES_PER_OP: usize = 16;

/// How many of the ops that rewrites have added count towards that limit. Otherwise a pattern that always adds an op
/// would multiply the region's size in every round.
const MOST_COUNTED_GROWTH: usize = 8192;

/// In bottom-up order, the folds of a chain replace the same uses repeatedly. After this many
/// pushes per op, the round continues top-down.
const MOST_PUSHES_PER_OP: usize = 8;

/// What a run of the driver did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Whether the last round over each function changed nothing.
    pub converged: bool,
    /// Whether anything changed, other than by merging and hoisting constants.
    pub changed: bool,
    /// How many folds were applied.
    pub folds: u64,
    /// How many patterns were applied.
    pub rewrites: u64,
    /// Names a pattern that edited the IR and then reported no match. The driver stopped there, and
    /// the IR may be half rewritten.
    pub error: Option<Diagnostic>,
}

impl Outcome {
    /// The outcome, or its [`error`](Self::error).
    pub fn check(mut self) -> Result<Self> {
        self.error.take().map_or(Ok(self), Err)
    }
}

/// Applies the folds and the canonicalization patterns of all ops inside `root`.
pub fn canonicalize(ir: &mut Ir, root: OpId, options: &Greedy) -> Outcome {
    run(ir, root, None, options)
}

/// As [`canonicalize`], but with the patterns that are listed here for each kind of op.
pub fn apply_patterns(
    ir: &mut Ir,
    root: OpId,
    patterns: &[(&OpDef, Patterns)],
    options: &Greedy,
) -> Outcome {
    let mut set = PatternSet::default();
    patterns.iter().for_each(|&(def, listed)| _ = set.add_all(def, listed));
    set.apply(ir, root, options)
}

/// Without a set, it applies the canonicalization patterns.
pub(super) fn run(
    ir: &mut Ir,
    root: OpId,
    set: Option<&mut PatternSet<'_>>,
    options: &Greedy,
) -> Outcome {
    Driver::new(set, options).run(ir, root)
}

struct Driver<'a, 'p> {
    options: &'a Greedy,
    hooks: HookTable<'a, 'p>,
    worklist: Worklist,
    constants: ConstantPool,
    /// The ops of the region at hand, as [`list_ops`](Self::list_ops) last found them.
    ops: Vec<OpId>,
    /// How many there were before the first round.
    first_size: Option<usize>,
    /// The regions among them that have several blocks.
    branching: Vec<RegionId>,
    /// How often each op with regions has been visited; see [`MAX_VISITS`].
    visits: HashMap<OpId, u32>,
    removability: Removability,
    outcome: Outcome,
}

impl<'a, 'p> Driver<'a, 'p> {
    fn new(set: Option<&'a mut PatternSet<'p>>, options: &'a Greedy) -> Self {
        Self {
            options,
            hooks: HookTable::new(set, options),
            worklist: Worklist::default(),
            constants: ConstantPool::default(),
            ops: Vec::new(),
            first_size: None,
            branching: Vec::new(),
            visits: HashMap::new(),
            removability: Removability::default(),
            outcome: Outcome {
                converged: true,
                changed: false,
                folds: 0,
                rewrites: 0,
                error: None,
            },
        }
    }

    fn run(mut self, ir: &mut Ir, root: OpId) -> Outcome {
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            for index in 0..ir.op(op).num_regions() {
                let region = ir.op(op).region(index).id();
                if !self.converge(ir, region) {
                    self.outcome.converged = false;
                    if self.outcome.error.is_some() {
                        return self.outcome;
                    }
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
        (self.worklist.scope, self.first_size) = (Some(region), None);
        for _ in 0..self.options.max_iterations.unwrap_or(u64::MAX) {
            if !self.round(ir, region) {
                return true;
            }
            self.outcome.changed = true;
            if self.outcome.error.is_some() {
                break;
            }
        }
        false
    }

    /// Returns whether it changed anything.
    fn round(&mut self, ir: &mut Ir, region: RegionId) -> bool {
        self.removability = Removability::default();
        let mut changed = self.sweep(ir, region, self.options.top_down);
        if self.options.regions == RegionSimplification::Disabled || self.outcome.error.is_some() {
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
        let goes_on = self.worklist.pushes > most_pushes && self.outcome.error.is_none();
        changed | (goes_on && self.sweep(ir, region, true))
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
        let size = self.ops.len();
        let counted = size.min(*self.first_size.get_or_insert(size) + MOST_COUNTED_GROWTH);
        let (mut changes, most_changes) = (0, MOST_CHANGES_PER_OP * (counted + 64));
        while self.outcome.rewrites < limit
            && self.outcome.error.is_none()
            && changes < most_changes
            && self.worklist.pushes <= most_pushes
        {
            match self.worklist.pop(ir) {
                Some(op) if ir.op(op).num_regions() > 0 && self.is_visited_too_often(op) => {}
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
    fn is_visited_too_often(&mut self, op: OpId) -> bool {
        let visits = self.visits.entry(op).or_default();
        *visits = visits.saturating_add(1);
        if *visits == MAX_VISITS + 1 {
            self.worklist.postpone(op);
        }
        *visits > MAX_VISITS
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
        match self.hooks.try_patterns(hooks, &mut rewriter, id) {
            Attempt::NoMatch => return false,
            Attempt::Rewritten(pattern) => log(pattern, rewriter.op(id)),
            Attempt::Misreported(pattern) => {
                self.outcome.error = Some(rewriter.op(id).error(format_args!(
                    "was given to the pattern '{pattern}', which edited the IR and then reported no match"
                )));
            }
        }
        self.outcome.rewrites += 1;
        true
    }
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
