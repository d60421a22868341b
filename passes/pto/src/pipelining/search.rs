//! Tries rewrites on copies of a kernel, and keeps the copy that is estimated to be fastest.
//!
//! Each copy is lowered to its end, flags and all, before it is timed. So a rewrite whose gain the flags would lose is
//! dropped, and the heuristics of the rewrites need not be right.

use tilir_ir::{Ir, Mapping, Op, OpId, Position};
use tilir_pass::{PassManager, PassRegistry};
use tilir_pto::device::defect_of;
use tilir_pto::ops::Section;
use tilir_pto::{AddressSpace, KernelKind};
use tilir_pto_sim::timing::{Assumptions, Estimate, Estimator, TRIP_COUNT};
use tilir_transforms::{Canonicalize, Cse};

use super::unroll::{Unrolling, unroll_loops};
use super::{instructions_in, order, placement, scope, split};
use crate::lower::ops_where;
use crate::{InsertSync, ResolveBufferSelect};

/// A version must be no slower than the original under any of these. The statistics are for the first.
const SCENARIOS: [Assumptions; 8] = [
    assume(8, true, true),
    assume(1, true, true),
    assume(2, true, true),
    assume(3, true, false),
    assume(1, true, false),
    assume(1, false, true),
    assume(5, false, true),
    assume(0, true, true),
];

const fn assume(trips: u64, conditions_hold: bool, tiles_are_full: bool) -> Assumptions {
    Assumptions { trips, conditions_hold, tiles_are_full }
}

/// A version counts as slower by its growth to this power: twice the code must save 1% of the time.
const GROWTH_EXPONENT: f64 = 0.015;
/// The share of the best score that a version must stay below to replace it.
const MIN_GAIN: f64 = 0.997;
/// The search ends once the time is within this factor of the busiest pipe's.
const NEAR_BOUND: f64 = 1.01;

/// How the ops of a kernel are multiplied, before its tiles are placed and its ops ordered.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Recipe {
    unrolling: Unrolling,
    groups: i64,
}

const UNCHANGED: Recipe =
    Recipe { unrolling: Unrolling { full_size: 0, inner_factor: 1, outer_factor: 1 }, groups: 1 };

/// Each is applied to the best recipe so far. Some go further only where their first step has helped.
const STEPS: [fn(&mut Recipe); 9] = [
    |_| {},
    |it| it.unrolling.full_size = 48,
    |it| it.unrolling.inner_factor = 2,
    |it| it.unrolling.full_size = 192,
    |it| it.unrolling.inner_factor = if it.unrolling.inner_factor == 2 { 4 } else { 1 },
    |it| it.unrolling.outer_factor = 2,
    |it| it.groups = 2,
    // A load can be split only once the parts that are extracted from it are constants.
    |it| (it.unrolling.full_size, it.groups) = (192, 2),
    |it| it.groups = if it.groups == 2 { 4 } else { 1 },
];

#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub unrolled_loops: usize,
    pub split_ops: usize,
    pub moved_tiles: usize,
    pub hoisted_ops: usize,
}

/// What has become of a kernel. The estimates are those of its slower core.
pub(super) struct Outcome {
    pub changes: Changes,
    pub before: Estimate,
    pub after: Estimate,
}

pub(super) struct Search {
    /// The buffers whose tiles may move.
    buffers: Vec<AddressSpace>,
    simplify: PassManager,
    /// The passes that follow this one.
    finish: PassManager,
}

/// The estimates of the original kernel.
struct Baseline {
    instructions: usize,
    cores: &'static [Option<KernelKind>],
    /// The scenarios that make a difference, each with the estimate of each core.
    scenarios: Vec<(Assumptions, Vec<Estimate>)>,
}

struct Version {
    function: OpId,
    recipe: Recipe,
    changes: Changes,
    rating: Rating,
}

#[derive(Clone, Copy)]
struct Rating {
    /// The mean of its times as shares of the original's, with a charge for its growth.
    score: f64,
    /// That of the first scenario.
    estimate: Estimate,
    is_near_bound: bool,
}

impl Search {
    pub fn new(module: Op<'_>) -> Self {
        let [mut simplify, mut finish] = [(); 2].map(|()| {
            let mut passes = PassManager::new(&PassRegistry::new(&[]), tilir_func::FUNC.name);
            passes.set_verifies_each(false);
            passes
        });
        simplify.add_pass(Canonicalize::default());
        finish.add_pass(ResolveBufferSelect {});
        finish.add_pass(Canonicalize::default());
        finish.add_pass(Cse {});
        finish.add_pass(InsertSync {});
        Self { buffers: scope::private_buffers(module), simplify, finish }
    }

    /// Replaces a function by its best version. Fails if the original cannot be timed.
    pub fn improve(&self, ir: &mut Ir, original: OpId) -> Option<Outcome> {
        let baseline = self.finished(ir, original, Baseline::of)?;
        let before = slowest(&baseline.scenarios[0].1);
        let is_near_bound =
            baseline.scenarios.iter().all(|(_, estimates)| is_near_bound(slowest(estimates)));
        let rating = Rating { score: 1.0, estimate: before, is_near_bound };
        let mut best =
            Version { function: original, recipe: UNCHANGED, changes: Changes::default(), rating };
        let (mut recipes, mut shapes) = (Vec::new(), Vec::new());
        for step in STEPS {
            let mut recipe = best.recipe;
            step(&mut recipe);
            if best.rating.is_near_bound || recipes.contains(&recipe) {
                continue;
            }
            recipes.push(recipe);
            let function = copy(ir, original);
            let mut changes = self.expand(ir, function, recipe);
            // A recipe that finds nothing new to unroll or split gives a kernel that has been tried.
            let shape =
                (changes.unrolled_loops, changes.split_ops, instructions_in(ir.op(function)).0);
            if !shapes.contains(&shape) {
                shapes.push(shape);
                let mut consider = |ir: &mut Ir, changes| {
                    let to_beat = best.rating.score * MIN_GAIN;
                    if let Some(rating) =
                        self.finished(ir, function, |function| baseline.rate(function, to_beat))
                    {
                        let version =
                            Version { function: copy(ir, function), recipe, changes, rating };
                        let replaced = std::mem::replace(&mut best, version).function;
                        if replaced != original {
                            ir.erase(replaced);
                        }
                    }
                };
                changes.moved_tiles = placement::place_tiles(ir, function, &self.buffers);
                if changes.moved_tiles + changes.unrolled_loops + changes.split_ops > 0 {
                    consider(ir, changes);
                }
                changes.hoisted_ops = order::order_ops(ir, function);
                if changes.hoisted_ops > 0 {
                    changes.moved_tiles = changes.moved_tiles.max(placement::place_tiles(
                        ir,
                        function,
                        &self.buffers,
                    ));
                    consider(ir, changes);
                }
            }
            ir.erase(function);
        }
        if best.function != original {
            ir.erase(original);
            for op in ops_where(ir.op(best.function), |op| op.attr(TRIP_COUNT).is_some()) {
                ir.remove_attr(op, TRIP_COUNT);
            }
        }
        Some(Outcome { changes: best.changes, before, after: best.rating.estimate })
    }

    fn expand(&self, ir: &mut Ir, function: OpId, recipe: Recipe) -> Changes {
        let mut changes = Changes {
            unrolled_loops: unroll_loops(ir, function, recipe.unrolling),
            ..Changes::default()
        };
        if changes.unrolled_loops > 0 {
            // This decides the branches on the iteration, such as the one that starts a sum.
            _ = self.simplify.run(ir, function);
        }
        if recipe.groups > 1 {
            changes.split_ops = split::split_ops(ir, function, recipe.groups, &self.buffers);
        }
        changes
    }

    /// Looks at what the rest of the lowering would make of a function.
    fn finished<T>(
        &self,
        ir: &mut Ir,
        function: OpId,
        inspect: impl FnOnce(Op<'_>) -> Option<T>,
    ) -> Option<T> {
        let function = copy(ir, function);
        let is_clean = self.finish.run(ir, function).diagnostics.is_empty();
        let found = is_clean.then(|| inspect(ir.op(function))).flatten();
        ir.erase(function);
        found
    }
}

/// The copy lies beside the function, where it has the same architecture.
fn copy(ir: &mut Ir, function: OpId) -> OpId {
    let copy = ir.clone_op(function, &mut Mapping::default());
    ir.insert(copy, Position::After(function));
    copy
}

fn slowest(estimates: &[Estimate]) -> Estimate {
    *estimates.iter().max_by_key(|estimate| estimate.cycles).expect("a kernel runs on a core")
}

fn is_near_bound(estimate: Estimate) -> bool {
    estimate.cycles as f64 <= NEAR_BOUND * estimate.busiest_cycles as f64
}

impl Baseline {
    fn of(function: Op<'_>) -> Option<Self> {
        let has_sections = function.walk().any(|op| op.cast::<Section<'_>>().is_some());
        let cores: &[_] = if has_sections {
            &[Some(KernelKind::Cube), Some(KernelKind::Vector)]
        } else {
            &[None]
        };
        let estimators: Vec<_> = cores.iter().map(|&core| Estimator::new(function, core)).collect();
        let mut scenarios = Vec::<(_, Vec<Estimate>)>::new();
        for assumptions in SCENARIOS {
            let estimates: Vec<_> =
                estimators.iter().map(|it| it.run(assumptions)).collect::<Option<_>>()?;
            let is_same = |known: &[Estimate]| {
                known.iter().zip(&estimates).all(|(known, new)| known.assumed == new.assumed)
            };
            if !scenarios.iter().any(|(_, known)| is_same(known)) {
                scenarios.push((assumptions, estimates));
            }
            if scenarios[0].1.iter().all(|estimate| estimate.assumed == assume(0, false, false)) {
                break;
            }
        }
        Some(Self { instructions: instructions_in(function).0, cores, scenarios })
    }

    /// Rates a lowered version, if it is valid, is never slower than the original, and has a score below `to_beat`.
    fn rate(&self, function: Op<'_>, to_beat: f64) -> Option<Rating> {
        let estimators: Vec<_> =
            self.cores.iter().map(|&core| Estimator::new(function, core)).collect();
        let (mut shares, mut slowest_cores) = (0.0, Vec::new());
        for (assumptions, originals) in &self.scenarios {
            let run = |(estimator, original): (&Estimator<'_>, &Estimate)| {
                estimator.run(*assumptions).filter(|it| it.cycles <= original.cycles)
            };
            let estimates: Vec<_> =
                estimators.iter().zip(originals).map(run).collect::<Option<_>>()?;
            shares += (slowest(&estimates).cycles as f64 + 1.0)
                / (slowest(originals).cycles as f64 + 1.0);
            slowest_cores.push(slowest(&estimates));
        }
        let growth = instructions_in(function).0 as f64 / self.instructions.max(1) as f64;
        let score = shares / self.scenarios.len() as f64 * growth.max(1.0).powf(GROWTH_EXPONENT);
        // Unrolling can make a constant of an offset that is out of range in an iteration that never runs.
        let is_valid = || {
            tilir_ir::verify(function).is_ok() && function.walk().all(|op| defect_of(op).is_none())
        };
        (score < to_beat && is_valid()).then(|| Rating {
            score,
            estimate: slowest_cores[0],
            is_near_bound: slowest_cores.iter().copied().all(is_near_bound),
        })
    }
}
