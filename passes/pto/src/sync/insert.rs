//! Gives each race a flag or a barrier, unless those that are there already order it.
//!
//! Sequences are solved from the innermost out, and a loop or a branch is one step of the sequence
//! around it. The set and the wait of a flag are in one sequence, so they match on every path.
//!
//! A carried flag, which one iteration sets for a later one, has its wait before its set. It may be
//! in an arm of a branch, and then passes over the iterations that do not take the arm. Where the
//! two ops meet only in iterations with the same slot, it takes an id for each slot in turn.
//!
//! Here there are as many flags as are needed. [`ids`](super::ids) then fits them into those that the
//! device has.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use tilir_ir::limits::with_stack;

use super::happens_before::{Analysis, Purpose, SyncError};
use super::ids::{Pair, Point};
use super::kernel::{Kernel, KernelInfo, Sequence, Step, StepKind, Ticks};
use super::pending_set::{InstrId, PendingSet};
use super::pipes::PipeId;
use super::state::SyncState;
use super::sync_ops::{Flag, Link, SyncOp};
use super::variants::Rotation;

/// The instructions that race, each with the pipe that it races with.
pub(super) type Racing = HashSet<(InstrId, PipeId)>;

/// Adds barriers to the steps of a kernel, and returns the flags that it needs besides. If it has
/// flags of its own, `racing` has the races that those leave.
pub(super) fn synchronize(kernel: &mut Kernel<'_>, racing: Option<&Racing>) -> Vec<Pair> {
    let mut solver = Solver {
        info: &kernel.info,
        racing,
        pairs: Vec::new(),
        pending_after: HashMap::new(),
        scopes: Vec::new(),
        selectors: 0..0,
    };
    solver.sequence(&mut kernel.body);
    solver.pairs
}

#[derive(Clone, Copy)]
struct Race {
    earlier: InstrId,
    later: InstrId,
}

impl Race {
    fn pipes(self) -> [PipeId; 2] {
        [self.earlier.pipe(), self.later.pipe()]
    }

    fn needs_barrier(self) -> bool {
        self.earlier.pipe() == self.later.pipe() || self.pipes().contains(&PipeId::SEVERAL)
    }

    /// The arm of a branch that holds both instructions.
    fn arm_in(self, step: &Step<'_>) -> Option<usize> {
        let StepKind::Branch(arms) = &step.kind else { return None };
        arms.iter()
            .position(|arm| [self.earlier, self.later].iter().all(|&it| arm.step_of(it).is_some()))
    }
}

/// Where the earlier instructions are whose races a sweep removes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Earlier {
    /// In the same run of the sequence.
    Here,
    /// In the region before it, in the same iteration of an `scf.while`.
    Region,
    /// In an earlier iteration of the loop at this level.
    Iteration(u32),
}

/// The state in each variant of a sequence.
type States<'a> = SmallVec<[SyncState<'a>; 1]>;

struct Solver<'a, 'f> {
    info: &'f KernelInfo<'a>,
    racing: Option<&'f Racing>,
    pairs: Vec<Pair>,
    /// For the tick after each step, and each pipe that the step uses: which instructions of its
    /// sequence a flag that is set there leaves pending.
    pending_after: HashMap<(u32, PipeId), PendingSet>,
    /// The sequences and steps around the one that is being solved, from the outermost.
    scopes: Vec<Ticks>,
    /// Those of the region of a loop that is being swept.
    selectors: std::ops::Range<usize>,
}

impl<'a> Solver<'a, '_> {
    /// Removes the races within one run of a sequence, and returns the states after it.
    fn sequence(&mut self, sequence: &mut Sequence<'a>) -> States<'a> {
        let depth = self.scopes.len();
        self.scopes.extend(sequence.ticks());
        for step in sequence.steps.iter_mut().filter(|step| !step.regions().is_empty()) {
            self.scopes.push(step.ticks);
            with_stack(|| self.solve_regions(step));
            self.scopes.pop();
        }
        self.scopes.truncate(depth);
        let mut states = States::from_elem(SyncState::default(), sequence.variants.into());
        self.sweep(sequence, &mut states, Earlier::Here);
        states
    }

    fn solve_regions(&mut self, step: &mut Step<'a>) {
        let exits: Vec<_> = step.regions_mut().iter_mut().map(|it| self.sequence(it)).collect();
        let StepKind::Loop { regions, control } = &mut step.kind else { return };
        let mut exits = exits.into_iter();
        let Some(mut states) = exits.next() else { return };
        for (index, own) in (1..).zip(exits) {
            states = handed_on(&states, &regions[index - 1], &regions[index]);
            self.sweep(&mut regions[index], &mut states, Earlier::Region);
            states.iter_mut().zip(own).for_each(|(state, own)| state.join(own));
        }
        for index in 0..regions.len() {
            let previous = index.checked_sub(1).unwrap_or(regions.len() - 1);
            states = handed_on(&states, &regions[previous], &regions[index]);
            self.selectors = regions[index].selectors.clone();
            self.sweep(&mut regions[index], &mut states, Earlier::Iteration(control.level));
        }
    }

    /// Walks a sequence in all its variants at once, and removes each race as it is found.
    fn sweep(&mut self, sequence: &mut Sequence<'a>, states: &mut States<'a>, earlier: Earlier) {
        let variants: SmallVec<[_; 8]> = sequence.possible_variants().collect();
        let entry = if earlier == Earlier::Here { States::new() } else { states.clone() };
        let mut advance = Analysis::new(self.info, Purpose::Advance);
        for index in 0..sequence.steps.len() {
            let step = &sequence.steps[index];
            for &variant in &variants {
                advance.sync_ops(&step.before, step.op, variant, &mut states[usize::from(variant)]);
            }
            let mut place = Place { sequence, index, states, entry: &entry };
            let probed = self.remove_races(&mut place, earlier);

            let step = &sequence.steps[index];
            if earlier == Earlier::Here {
                for &variant in &variants {
                    let state = &mut states[usize::from(variant)];
                    advance.step(step, variant, state);
                    for pipe in PipeId::all().filter(|&pipe| sequence.uses(pipe, index..index + 1))
                    {
                        let known = self.pending_after.entry((step.ticks[1], pipe)).or_default();
                        known.extend(&state.pending_after(pipe));
                    }
                }
            } else if let Some(probed) = probed {
                *states = probed;
            }
            for &variant in &variants {
                advance.sync_ops(&step.after, step.op, variant, &mut states[usize::from(variant)]);
            }
        }
    }

    /// Removes the races of one step. If it has regions, returns the states after it, without its
    /// own instructions.
    ///
    /// This ends, since each flag or barrier takes an instruction out of a pending set, and none
    /// is added.
    fn remove_races(&mut self, place: &mut Place<'a, '_>, earlier: Earlier) -> Option<States<'a>> {
        loop {
            let step = &place.sequence.steps[place.index];
            let mut exits = (!step.regions().is_empty()).then(|| place.states.clone());
            let races =
                self.probe(place.sequence, step, exits.as_mut().unwrap_or(place.states), earlier);
            if races.is_empty() {
                return exits;
            }
            // A flag also makes its source finish, which may save a barrier. So flags go first.
            let outer = || races.iter().filter(|race| race.arm_in(step).is_none());
            let Some(first) = outer().min_by_key(|race| race.needs_barrier()) else {
                with_stack(|| self.sweep_arms(place, earlier));
                return exits;
            };
            // A flag after the latest source may order the others too.
            let source_of = |race: &Race| place.sequence.step_of(race.earlier);
            let is_like_first = |it: &&Race| {
                it.later.pipe() == first.later.pipe() && it.needs_barrier() == first.needs_barrier()
            };
            let lateness = |it: &&Race| source_of(it).map(|source| (source < place.index, source));
            let race = *outer().filter(is_like_first).max_by_key(lateness).unwrap_or(first);
            let ([from, to], source) = (race.pipes(), source_of(&race));
            match source {
                _ if race.needs_barrier() => {
                    place.barrier(if from == to { to } else { PipeId::SEVERAL })
                }
                None => self.link_at_once(place, race),
                Some(source) if earlier == Earlier::Here => {
                    self.link_after(place, race, source, None)
                }
                Some(source) if source < place.index => self.link_from_start(place, race),
                Some(source) => {
                    let alike = outer()
                        .filter(|it| it.pipes() == [from, to] && source_of(it) == Some(source));
                    let rotation =
                        self.rotation(place.sequence, &alike.copied().collect::<Vec<_>>());
                    self.link_after(place, race, source, Some(rotation));
                }
            }
        }
    }

    /// The races of a step with what is pending before it.
    fn probe(
        &self,
        sequence: &Sequence<'a>,
        step: &Step<'a>,
        states: &mut States<'a>,
        earlier: Earlier,
    ) -> Vec<Race> {
        let carrier = if let Earlier::Iteration(level) = earlier { Some(level) } else { None };
        let mut analysis = Analysis::new(self.info, Purpose::Probe { carrier });
        for variant in sequence.possible_variants() {
            analysis.step(step, variant, &mut states[usize::from(variant)]);
        }
        let races = analysis.errors.iter().filter_map(|error| match *error {
            SyncError::Race { earlier, later, .. } => Some(Race { earlier, later }),
            _ => None,
        });
        let is_left = |race: &Race| {
            self.racing
                .is_none_or(|it| it.contains(&(race.later.in_variant(0), race.earlier.pipe())))
        };
        races.filter(is_left).collect()
    }

    fn sweep_arms(&mut self, place: &mut Place<'a, '_>, earlier: Earlier) {
        for arm in place.sequence.steps[place.index].regions_mut() {
            let states = (0..arm.variants)
                .map(|it| place.states[usize::from(it % arm.outer_variants)].clone());
            self.sweep(arm, &mut states.collect(), earlier);
        }
    }

    /// The longest rotation in which the two instructions of each race have the same turn.
    fn rotation(&self, sequence: &Sequence<'a>, races: &[Race]) -> Rotation {
        let rotations =
            self.selectors.clone().flat_map(|index| self.info.selectors[index].rotations(index));
        let is_of_use = |rotation: &Rotation| {
            let is_taken = |turn| sequence.possible_variants().any(|it| rotation.turn(it) == turn);
            let agrees = |it: &Race| {
                rotation.turn(it.earlier.variant()) == rotation.turn(it.later.variant())
            };
            rotation.period <= Flag::IDS
                && (0..rotation.period).all(is_taken)
                && races.iter().all(agrees)
        };
        rotations.filter(is_of_use).max_by_key(|it| it.period).unwrap_or(Rotation::NONE)
    }

    /// Adds a flag that is set at a tick and awaited before the step. It is carried if it has a rotation.
    fn link(
        &mut self,
        place: &mut Place<'a, '_>,
        race: Race,
        set_at: u32,
        rotation: Option<Rotation>,
    ) -> Link {
        let ([from, to], number) = (race.pipes(), self.pairs.len() as u32);
        let is_carried = rotation.is_some();
        let link =
            Link { number, from, to, is_carried, rotation: rotation.unwrap_or(Rotation::NONE) };
        let [set, wait] =
            Point::of_pair(number, [set_at, place.sequence.steps[place.index].ticks[0]]);
        self.pairs.push(Pair {
            pipes: [from, to],
            set,
            wait,
            sequence: place.sequence.ticks().unwrap_or_default(),
            rotation: link.rotation,
            scopes: if is_carried {
                self.scopes.iter().rev().copied().collect()
            } else {
                Vec::new()
            },
        });
        link
    }

    /// A flag that is set right after the step `source`.
    fn link_after(
        &mut self,
        place: &mut Place<'a, '_>,
        race: Race,
        source: usize,
        rotation: Option<Rotation>,
    ) {
        let tick = place.sequence.steps[source].ticks[1];
        let link = self.link(place, race, tick, rotation);
        place.sequence.steps[source].after.push(SyncOp::SetLink(link));
        place.sequence.steps[place.index].before.push(SyncOp::WaitLink(link));

        let [start, end] = [0, source + 1].map(|index| place.sequence.counts_before(index));
        for (variant, state) in (0..).zip(place.states.iter_mut()) {
            let before_set = |instr: InstrId| match instr.pipe().index() {
                _ if link.rotation.turn(instr.variant()) != link.rotation.turn(variant) => 0..0,
                pipe => start[pipe]..end[pipe],
            };
            state.pending_mut(link.to).remove(before_set, &self.pending_after[&(tick, link.from)]);
        }
    }

    /// A flag that is set at the start of the sequence. It orders the earlier iterations, and
    /// nothing of this one, which is what a load ahead into another slot needs.
    fn link_from_start(&mut self, place: &mut Place<'a, '_>, race: Race) {
        let link = self.link(place, race, place.sequence.steps[0].ticks[0], None);
        place.sequence.steps[0].before.push(SyncOp::SetLink(link));
        place.sequence.steps[place.index].before.push(SyncOp::WaitLink(link));
        for (state, entry) in place.states.iter_mut().zip(place.entry) {
            state.pending_mut(link.to).intersect(&entry.pending_after(link.from));
        }
    }

    /// A flag that is set right before its wait.
    fn link_at_once(&mut self, place: &mut Place<'a, '_>, race: Race) {
        let link = self.link(place, race, place.sequence.steps[place.index].ticks[0], None);
        place.sequence.steps[place.index]
            .before
            .extend([SyncOp::SetLink(link), SyncOp::WaitLink(link)]);
        place.states.iter_mut().for_each(|state| state.wait_for_pipe(link.from, link.to));
    }
}

/// The point right before a step, during a sweep.
struct Place<'a, 'p> {
    sequence: &'p mut Sequence<'a>,
    index: usize,
    states: &'p mut States<'a>,
    /// The states at the start of the sequence, unless nothing is pending there.
    entry: &'p States<'a>,
}

impl Place<'_, '_> {
    fn barrier(&mut self, pipe: PipeId) {
        self.sequence.steps[self.index].before.push(SyncOp::Barrier(pipe));
        self.states.iter_mut().for_each(|state| state.barrier(pipe));
    }
}

/// The states in which one region of a loop starts, given those in which another ends. Any variant
/// may follow any other within the same variant of the sequence around the loop.
fn handed_on<'a>(states: &States<'a>, from: &Sequence<'a>, to: &Sequence<'a>) -> States<'a> {
    let ends = |outer| from.variants_within(outer).map(|it| states[usize::from(it)].clone());
    let joined: States<'a> = (0..from.outer_variants)
        .map(|outer| SyncState::joined(ends(outer)).unwrap_or_default())
        .collect();
    joined.iter().cycle().take(to.variants.into()).cloned().collect()
}
