//! Checks a kernel on the paths that its conditions allow.
//!
//! A kernel that is pipelined by hand waits "unless this is the first iteration" and sets "unless it
//! is the last". To see that these match, paths stay apart while they differ in the flags that are
//! set or in their variant, and each has its [`Facts`] about the kernel's integers. A loop runs
//! until its paths no longer change.

use hashbrown::HashMap;
use tilir_ir::Op;
use tilir_ir::limits::with_stack;

use super::happens_before::{Analysis, Purpose, SyncError};
use super::integers::{Assignments, Facts, IntRange, Linear};
use super::kernel::{Kernel, KernelInfo, LoopControl, Sequence, Step, StepKind};
use super::state::SyncState;
use super::sync_ops::FlagSet;

/// The work that any kernel may take, and that for each of its steps. A step on one path counts 1.
const BASE_FUEL: usize = 200_000;
const FUEL_PER_STEP: usize = 128;
/// What a branch or a loop counts, since it reasons about facts.
const CONTROL_FUEL: usize = 16;
const MAX_PATHS: usize = 256;

/// How often the start of an iteration takes in new paths before its facts are widened.
const EXACT_JOINS: u32 = 2;

/// An error, and the loop that must run no times for it to happen.
#[derive(Clone, Copy)]
pub(super) struct Finding<'a> {
    pub error: SyncError<'a>,
    pub skipped_loop: Option<Op<'a>>,
}

/// The errors on the possible paths, unless there are too many paths to follow.
pub(super) fn findings<'a>(kernel: &Kernel<'a>) -> Option<Vec<Finding<'a>>> {
    let info = &kernel.info;
    let steps = kernel.body.ticks().map_or(0, |[_, last]| last as usize / 2);
    let mut explorer = Explorer {
        info,
        analysis: Analysis::new(info, Purpose::Check),
        findings: Vec::new(),
        thresholds: info.integers.thresholds(),
        fuel: BASE_FUEL + FUEL_PER_STEP * steps,
    };
    for path in explorer.region(&kernel.body, vec![Path::default()])? {
        explorer.analysis.finish(&path.state);
        explorer.collect_errors(&path);
    }
    Some(explorer.findings)
}

/// The runs that reach a point in one variant and with the same flags set.
#[derive(Clone, Default, PartialEq)]
struct Path<'a> {
    variant: u8,
    facts: Facts,
    state: SyncState<'a>,
    skipped_loop: Option<Op<'a>>,
}

impl Path<'_> {
    fn key(&self) -> (u8, FlagSet) {
        let mut flags = FlagSet::default();
        self.state.set_flags().for_each(|(flag, ..)| flags.insert(flag));
        (self.variant, flags)
    }

    fn absorb_with(&mut self, other: Self, join: impl FnOnce(&Facts, &Facts) -> Facts) {
        self.facts = join(&self.facts, &other.facts);
        self.state.join(other.state);
        self.skipped_loop = self.skipped_loop.filter(|_| other.skipped_loop.is_some());
    }
}

struct Explorer<'a, 'f> {
    info: &'f KernelInfo<'a>,
    analysis: Analysis<'a, 'f>,
    findings: Vec<Finding<'a>>,
    thresholds: HashMap<Linear, Vec<i64>>,
    fuel: usize,
}

impl<'a> Explorer<'a, '_> {
    fn collect_errors(&mut self, path: &Path<'a>) {
        let errors = self.analysis.errors.drain(..);
        self.findings
            .extend(errors.map(|error| Finding { error, skipped_loop: path.skipped_loop }));
    }

    /// The paths on which a condition may hold, or may fail. One that is not known may do either.
    fn given(&self, paths: &[Path<'a>], condition: Option<&Linear>, holds: bool) -> Vec<Path<'a>> {
        let Some(condition) = condition else { return paths.to_vec() };
        let narrowed = paths.iter().filter_map(|path| {
            let facts = path.facts.assuming(
                &self.info.integers,
                condition,
                IntRange::exactly(holds.into()),
            )?;
            Some(Path { facts, state: path.state.clone(), ..*path })
        });
        narrowed.collect()
    }

    fn merged(&self, paths: Vec<Path<'a>>) -> Option<Vec<Path<'a>>> {
        let (mut merged, mut indices) = (Vec::<Path<'a>>::new(), HashMap::new());
        for path in paths {
            let index = *indices.entry(path.key()).or_insert(merged.len());
            match merged.get_mut(index) {
                Some(same) => {
                    same.absorb_with(path, |own, other| own.join(&self.info.integers, other))
                }
                None => merged.push(path),
            }
        }
        (merged.len() <= MAX_PATHS).then_some(merged)
    }

    /// Splits the paths of the sequence around a region into the variants of that region.
    fn enter(&self, region: &Sequence<'a>, paths: &[Path<'a>]) -> Vec<Path<'a>> {
        let selectors = &self.info.selectors[region.selectors.clone()];
        let mut entered = Vec::new();
        for path in self.given(paths, region.guard.as_ref(), true) {
            entered.extend(region.variants_within(path.variant).filter_map(|variant| {
                let facts = selectors.iter().try_fold(path.facts.clone(), |facts, selector| {
                    selector.assume(&self.info.integers, &facts, selector.value_in(variant))
                })?;
                Some(Path { variant, facts, state: path.state.clone(), ..path })
            }));
        }
        entered
    }

    fn region(&mut self, region: &Sequence<'a>, paths: Vec<Path<'a>>) -> Option<Vec<Path<'a>>> {
        self.steps(region, self.enter(region, &paths))
    }

    /// Runs a region on paths that have entered it, and leaves it.
    fn steps(&mut self, region: &Sequence<'a>, mut paths: Vec<Path<'a>>) -> Option<Vec<Path<'a>>> {
        for step in &region.steps {
            let cost = if step.regions().is_empty() { 1 } else { CONTROL_FUEL };
            self.fuel = self.fuel.checked_sub(cost * paths.len())?;
            match &step.kind {
                _ if paths.is_empty() => break,
                StepKind::Branch(arms) => {
                    let mut exits = Vec::new();
                    for arm in arms {
                        exits.append(&mut with_stack(|| self.steps(arm, self.enter(arm, &paths)))?);
                    }
                    paths = self.merged(exits)?;
                }
                StepKind::Loop { regions, control } if control.has_sync => {
                    paths = with_stack(|| self.iterate(step, regions, control, paths))?;
                }
                _ => {
                    let [first, last] = step.ticks;
                    self.fuel = self.fuel.checked_sub((last - first) as usize / 2 * paths.len())?;
                    for path in &mut paths {
                        self.analysis.step(step, path.variant, &mut path.state);
                        self.collect_errors(path);
                    }
                }
            }
        }
        paths.iter_mut().for_each(|path| path.variant %= region.outer_variants);
        Some(paths)
    }

    fn iterate(
        &mut self,
        step: &Step<'a>,
        regions: &[Sequence<'a>],
        control: &LoopControl,
        paths: Vec<Path<'a>>,
    ) -> Option<Vec<Path<'a>>> {
        let (integers, none) = (&self.info.integers, Assignments::default());
        let assignments = integers.assignments(step.op.id()).unwrap_or(&none);
        let assigned = |mut paths: Vec<Path<'a>>, values| {
            let is_stale = |atom| integers[atom].loops() > control.level;
            paths.iter_mut().for_each(|path| path.facts.assign(integers, values, is_stale));
            paths
        };
        let (head, rest) = regions.split_first()?;
        let mut exits = Vec::new();
        if control.may_be_skipped {
            exits = assigned(self.given(&paths, control.enters.as_ref(), false), &assignments.skip);
            exits.iter_mut().for_each(|path| _ = path.skipped_loop.get_or_insert(step.op));
        }
        let paths = self.given(&paths, control.advances.as_ref(), true);
        let first = assigned(self.given(&paths, control.enters.as_ref(), true), &assignments.entry);
        // The first iteration stays apart from the later ones, which `starts` gathers.
        let (mut current, mut starts) = (self.enter(head, &first), Vec::new());
        while !current.is_empty() {
            self.fuel = self.fuel.checked_sub(CONTROL_FUEL * current.len())?;
            let ended = self.steps(head, current)?;
            exits.append(&mut assigned(
                self.given(&ended, control.repeats.as_ref(), false),
                &assignments.exit,
            ));
            let mut going = self.given(&ended, control.repeats.as_ref(), true);
            for region in rest {
                going = self.region(region, going)?;
            }
            going.iter_mut().for_each(|path| path.state.end_iteration(step, control.level));
            let next = self.enter(head, &assigned(going, &assignments.next));
            let changed = self.gather(&mut starts, self.merged(next)?);
            // Widening may have lost the bound of the loop.
            current = self.given(&changed, head.guard.as_ref(), true);
        }
        self.merged(exits)
    }

    /// Adds paths to those that start an iteration, each of which counts its changes. Returns those
    /// that have changed.
    fn gather(&self, starts: &mut Vec<(Path<'a>, u32)>, paths: Vec<Path<'a>>) -> Vec<Path<'a>> {
        let (integers, mut changed) = (&self.info.integers, Vec::new());
        let thresholds = |of: &Linear| self.thresholds.get(of).map_or(&[][..], Vec::as_slice);
        for path in paths {
            let key = path.key();
            let Some((start, changes)) = starts.iter_mut().find(|it| it.0.key() == key) else {
                starts.push((path.clone(), 0));
                changed.push(path);
                continue;
            };
            let before = start.clone();
            start.absorb_with(path, |own, other| match *changes {
                ..EXACT_JOINS => own.join(integers, other),
                _ => own.widened(integers, other, thresholds),
            });
            if *start != before {
                *changes += 1;
                changed.push(start.clone());
            }
        }
        changed
    }
}
