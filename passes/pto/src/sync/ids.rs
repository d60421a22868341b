//! Fits the flags that insertion wants into the event ids of the device.
//!
//! A flag holds its id from its set to its wait. A carried one is also set once before its loop and
//! awaited once after it, and holds its ids in between. It starts with the widest such scope, since
//! those two then hold up nothing.
//!
//! Where too many are held, the [`Remedy`] that loses the least overlap by the cycle model is applied.
//! Each only makes a set later or a wait earlier, so a wrong estimate can cost time but never causes
//! a race.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;
use tilir_ir::limits::with_stack;
use tilir_pto::device::Model;

use super::kernel::{Kernel, Sequence, StepKind, Ticks};
use super::pipes::PipeId;
use super::variants::Rotation;
use crate::work::{likely_trips, work_of};

/// The share of its loop's overlap that a flag is taken to lose by being set right before the loop.
const NARROWING_LOSS: f64 = 1.0 / 32.0;

/// The most times that a step is taken to run.
const MAX_RUNS: f64 = 1e6;

/// A place for a sync op: a tick, and a rank among the others there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    pub tick: u32,
    rank: u32,
}

impl Point {
    /// The set and the wait of a pair. Pairs keep the order in which they were made, since a set
    /// passes on what its pipe has waited for.
    pub fn of_pair(number: u32, [set, wait]: Ticks) -> [Self; 2] {
        [Self { tick: set, rank: 2 * number + 1 }, Self { tick: wait, rank: 2 * number + 2 }]
    }

    fn around([first, last]: Ticks) -> [Self; 2] {
        [Self { tick: first, rank: 0 }, Self::last_at(last)]
    }

    pub fn last_at(tick: u32) -> Self {
        Self { tick, rank: u32::MAX }
    }

    fn next(self) -> Self {
        Self { rank: self.rank + 1, ..self }
    }

    fn previous(self) -> Self {
        Self { rank: self.rank - 1, ..self }
    }

    fn is_within(self, [first, last]: [Self; 2]) -> bool {
        first <= self && self <= last
    }
}

/// The set of a flag and its wait.
#[derive(Clone)]
pub(super) struct Pair {
    pub pipes: [PipeId; 2],
    pub set: Point,
    pub wait: Point,
    /// The sequence that has both.
    pub sequence: Ticks,
    pub rotation: Rotation,
    /// If it is carried: what its first set and its last wait can go around, from its loop outwards.
    /// They go around the last.
    pub scopes: Vec<Ticks>,
}

impl Pair {
    pub fn is_carried(&self) -> bool {
        !self.scopes.is_empty()
    }

    /// From its first set to its last wait.
    pub fn span(&self) -> [Point; 2] {
        self.scopes.last().map_or([self.set, self.wait], |&scope| Point::around(scope))
    }
}

/// The ids of a flag, one for each turn. It has none if the kernel and the library use them all.
pub(super) type Ids = SmallVec<[u8; 8]>;

/// The pairs that are left, each with its ids.
pub(super) fn allocate(kernel: &Kernel<'_>, mut pairs: Vec<Pair>) -> Vec<(Pair, Ids)> {
    let (work, mut allocated) = (LazyCell::new(|| Work::of(&kernel.body)), Vec::new());
    pairs.sort_by_key(|pair| pair.pipes);
    for pairs in pairs.chunk_by(|a, b| a.pipes == b.pipes) {
        let [from, to] = pairs[0].pipes;
        let ids: Ids = kernel.info.free_ids(from, to).collect();
        if ids.is_empty() {
            allocated.extend(pairs.iter().map(|pair| (pair.clone(), Ids::new())));
            continue;
        }
        let mut held_until = vec![None; ids.len()];
        for pair in fit(pairs, ids.len(), &kernel.info.opaque_steps, &work) {
            let [start, end] = pair.span();
            let free = ids.iter().zip(&mut held_until).filter(|(_, until)| **until < Some(start));
            let taken = free.take(pair.rotation.period.into()).map(|(&id, until)| {
                *until = Some(end);
                id
            });
            let taken = taken.collect();
            allocated.push((pair, taken));
        }
    }
    allocated
}

/// Changes pairs until they hold at most `count` ids at any point, and none across an opaque step.
/// The result is sorted by the start of their spans.
fn fit(
    pairs: &[Pair],
    count: usize,
    opaque_steps: &[u32],
    work: &LazyCell<Work, impl FnOnce() -> Work>,
) -> Vec<Pair> {
    let mut pairs: Vec<_> = pairs.iter().cloned().map(Some).collect();
    let starts =
        pairs.iter().flatten().enumerate().map(|(index, pair)| (pair.span()[0], Some(index)));
    let opaque = opaque_steps.iter().map(|&tick| (Point::last_at(tick), None));
    let mut events: BinaryHeap<_> = starts.chain(opaque).map(Reverse).collect();
    let (mut held, mut ended) = (Vec::<Pair>::new(), Vec::new());
    while let Some(Reverse((point, index))) = events.pop() {
        held.extend(index.and_then(|index| pairs[index].take()));
        loop {
            for pair in held.extract_if(.., |pair| !point.is_within(pair.span())) {
                let [start, end] = pair.span();
                if end < point {
                    ended.push(pair);
                } else {
                    events.push(Reverse((start, Some(pairs.len()))));
                    pairs.push(Some(pair));
                }
            }
            let needed: usize = held.iter().map(|pair| usize::from(pair.rotation.period)).sum();
            if needed <= index.map_or(0, |_| count) {
                break;
            }
            let remedies = work.remedies(&held, point).into_iter();
            let cheapest = remedies.min_by(|a, b| a.0.total_cmp(&b.0));
            let (_, index, remedy) =
                cheapest.expect("only one flag at a point is awaited as soon as it is set");
            remedy.apply(&mut held, index, point);
        }
    }
    ended.append(&mut held);
    ended.sort_by_key(|pair| pair.span()[0]);
    ended
}

/// A way for a pair to hold fewer ids at some point.
#[derive(Clone, Copy)]
enum Remedy {
    /// Its scope shrinks to one without the point.
    Narrow,
    /// It takes fewer ids in turn.
    Shorten(u8),
    /// It does the job of another pair too.
    Absorb(usize),
    /// It is set right before its wait.
    SetLate,
    /// It is awaited right after its set.
    WaitEarly,
}

impl Remedy {
    fn apply(self, pairs: &mut Vec<Pair>, index: usize, point: Point) {
        let pair = &mut pairs[index];
        match self {
            Self::Narrow => pair.scopes.retain(|&scope| !point.is_within(Point::around(scope))),
            Self::Shorten(period) => pair.rotation = pair.rotation.with_period(period),
            Self::SetLate => {
                (pair.set, pair.rotation, pair.scopes) =
                    (pair.wait.previous(), Rotation::NONE, Vec::new())
            }
            Self::WaitEarly => pair.wait = pair.set.next(),
            Self::Absorb(other) => {
                let (set, scopes) = (pairs[other].set, pairs[other].scopes.len());
                pairs[index].set = pairs[index].set.max(set);
                pairs[index].scopes.truncate(scopes);
                pairs.remove(other);
            }
        }
    }
}

/// For each tick, the cycles that each pipe works before it in the text, over all likely iterations.
struct Work(Vec<[f64; PipeId::COUNT]>);

impl Work {
    fn of(body: &Sequence<'_>) -> Self {
        let mut work = Self(Vec::new());
        work.add(body, 1.0, &mut [0.0; PipeId::COUNT]);
        work
    }

    fn add(&mut self, sequence: &Sequence<'_>, runs: f64, totals: &mut [f64; PipeId::COUNT]) {
        for step in &sequence.steps {
            self.0.push(*totals);
            let trips = match step.kind {
                StepKind::Loop { .. } => likely_trips(step.op),
                _ => 1,
            };
            for region in step.regions() {
                with_stack(|| self.add(region, (runs * trips as f64).min(MAX_RUNS), totals));
            }
            if let StepKind::Instructions(_) = step.kind {
                for (pipe, cycles) in work_of(&Model::of(step.op)) {
                    totals[PipeId::of(pipe).unwrap_or(PipeId::SEVERAL).index()] +=
                        runs * cycles as f64;
                }
            }
            self.0.push(*totals);
        }
    }

    /// The work of a pipe from one tick to another, or 0 if that one is earlier.
    fn between(&self, pipe: PipeId, start: u32, end: u32) -> f64 {
        (self.0[end as usize][pipe.index()] - self.0[start as usize][pipe.index()]).max(0.0)
    }

    /// The remedies for the pairs that are held at a point, each with its loss and its pair.
    ///
    /// A remedy makes some work of the waiting pipe follow some work of the other, which it could
    /// overlap before. Its loss is the geometric mean of the two.
    fn remedies(&self, pairs: &[Pair], point: Point) -> Vec<(f64, usize, Remedy)> {
        let mut remedies = Vec::new();
        for (index, pair) in pairs.iter().enumerate() {
            let mut offer = |remedy, source: f64, target: f64| {
                remedies.push(((source * target).sqrt(), index, remedy))
            };
            let source = |start, end| self.between(pair.pipes[0], start, end);
            // A wait of the scalar unit holds up every pipe.
            let is_held = |pipe: &PipeId| [*pipe, PipeId::SCALAR].contains(&pair.pipes[1]);
            let target = |start, end| -> f64 {
                PipeId::all().filter(is_held).map(|pipe| self.between(pipe, start, end)).sum()
            };
            let ([first, last], set, wait) = (pair.sequence, pair.set.tick, pair.wait.tick);
            let (all_source, all_target, period) =
                (source(first, last), target(first, last), pair.rotation.period);
            if let Some(&own_loop) = pair.scopes.first() {
                if !point.is_within(Point::around(own_loop)) {
                    offer(Remedy::Narrow, all_source * NARROWING_LOSS, all_target * NARROWING_LOSS);
                }
                // A pair in a branch passes over the rest of its loop.
                let passed = source(set, own_loop[1]) + source(own_loop[0], wait);
                offer(Remedy::SetLate, passed + f64::from(period - 1) * all_source, all_target);
            } else if pair.set.next() != pair.wait {
                offer(Remedy::SetLate, source(set, wait), target(wait, last));
                if pair.set != point {
                    offer(Remedy::WaitEarly, source(first, set), target(set, wait));
                }
            }
            if let Some(shorter) = (1..period).rfind(|shorter| period % shorter == 0) {
                offer(Remedy::Shorten(shorter), all_source, all_target / f64::from(shorter));
            }
            let kind = |pair: &Pair| {
                (pair.sequence, pair.is_carried(), pair.rotation, pair.scopes.first().copied())
            };
            for (other_index, other) in pairs.iter().enumerate() {
                if pair.wait < other.wait && kind(pair) == kind(other) {
                    offer(
                        Remedy::Absorb(other_index),
                        source(set, other.set.tick),
                        target(wait, other.wait.tick),
                    );
                }
            }
        }
        remedies
    }
}
