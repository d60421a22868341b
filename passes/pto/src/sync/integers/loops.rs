//! The integers of loops: induction variables, carried values and results.

use smallvec::SmallVec;
use tilir_ir::{Op, OpId, Value};
use tilir_scf::{For, While};

use super::translate::{Choices, is_boolean, is_wide};
use super::{AtomId, Definition, Facts, IntRange, Integers, Linear};

/// The most values that a loop takes in turn, or that a carried slot number has.
const MAX_PERIOD: i64 = 8;

/// How an `scf.for` counts.
#[derive(Clone)]
pub struct Counter<'a> {
    pub op: For<'a>,
    /// The number of the iteration, from 0.
    pub iteration: AtomId,
    /// See [`Definition::Progress`].
    pub progress: Option<AtomId>,
    pub step: Linear,
    pub induction_variable: Linear,
    pub lower_bound: Linear,
    pub upper_bound: Linear,
}

/// What a loop assigns to the atoms that stand for its arguments and results.
#[derive(Clone, Default)]
pub struct Assignments {
    /// Before its first iteration.
    pub entry: Vec<(AtomId, Linear)>,
    /// Between two iterations.
    pub next: Vec<(AtomId, Linear)>,
    /// After its last iteration.
    pub exit: Vec<(AtomId, Linear)>,
    /// If it runs no times.
    pub skip: Vec<(AtomId, Linear)>,
}

impl<'a> Integers<'a> {
    /// Those of a loop, for the values that have been translated so far.
    pub fn assignments(&self, op: OpId) -> Option<&Assignments> {
        self.assignments.get(&op)
    }

    /// The counter of a loop, if [`Self::counter`] has made one.
    pub fn known_counter(&self, op: OpId) -> Option<&Counter<'a>> {
        self.counters.get(&op)
    }

    pub fn counter(&mut self, op: For<'a>) -> Option<Counter<'a>> {
        let id = op.0.id();
        let [lower_bound, upper_bound, step] =
            [op.lower_bound(), op.upper_bound(), op.step()].map(|value| self.of(value));
        // This comes after the bounds, since one that an outer loop carries may lead back here.
        if let Some(known) = self.counters.get(&id) {
            return Some(known.clone());
        }
        let is_signed =
            op.unsigned_cmp().is_none() || self.are_natural([&lower_bound, &upper_bound]);
        if !is_wide(op.step()) || !is_signed || step.value().is_some_and(|step| step <= 0) {
            return None;
        }
        let longest = self.range(&upper_bound.minus(&lower_bound)?).max().map(|it| it.max(1) - 1);
        let last = longest.map(|longest| longest / step.value().unwrap_or(1));
        let mut assignments = Assignments::default();
        let mut counting = |definition, last, step: &Linear| {
            let atom = self.leaf(definition, Some(op.body()), IntRange::between(Some(0), last));
            assignments.entry.push((atom, 0.into()));
            assignments.next.push((atom, Linear::from(atom).plus(1, step)?));
            Some(atom)
        };
        let iteration = counting(Definition::Iteration(id), last, &1.into())?;
        let (progress, induction_variable) = match step.value() {
            Some(step) => (None, lower_bound.plus(step, &iteration.into())?),
            None => {
                let progress = counting(Definition::Progress(id), longest, &step)?;
                (Some(progress), lower_bound.plus(1, &progress.into())?)
            }
        };
        let known = self.assignments.entry(id).or_default();
        known.entry.append(&mut assignments.entry);
        known.next.append(&mut assignments.next);
        let counter =
            Counter { op, iteration, progress, step, induction_variable, lower_bound, upper_bound };
        self.counters.insert(id, counter.clone());
        Some(counter)
    }

    /// The first values of the arguments that an `scf.for` passes round in a circle.
    pub(super) fn taken_in_turn(&mut self, argument: Value<'a>) -> Option<Choices<'a>> {
        let op = argument.block()?.parent()?.cast::<For<'_>>()?;
        let position = |value| op.iter_args().position(|it| it == value);
        let (mut firsts, mut current) = (SmallVec::<[_; 2]>::new(), argument);
        while firsts.is_empty() || current != argument {
            let index = position(current).filter(|_| firsts.len() < MAX_PERIOD as usize)?;
            firsts.push(op.init_args().nth(index)?);
            current = op.yielded().nth(index)?;
        }
        let iteration = self.counter(op)?.iteration;
        let turn = self.remainder(iteration.into(), firsts.len() as i64, false)?;
        let choice = |(index, first)| Some((self.equal(&turn, &Linear::from(index))?, op.0, first));
        (0..).zip(firsts).map(choice).collect()
    }

    /// The expression of an argument or a result of a loop.
    pub(super) fn of_loop(&mut self, value: Value<'a>) -> Option<Linear> {
        let owner = value.defining_op().or_else(|| value.block()?.parent())?;
        let result = owner.results().position(|it| it == value);
        if let Some(op) = owner.cast::<While<'_>>() {
            let (passed, body) = (op.condition().args(), op.after().entry()?);
            if let Some(index) = body.arguments().position(|it| it == value) {
                return Some(self.of(passed.clone().nth(index)?));
            }
            let Some(index) = result else {
                let index = op.before().entry()?.arguments().position(|it| it == value)?;
                let next = body.terminator()?.operands().nth(index)?;
                return Some(self.carried(owner, value, op.inits().nth(index), next));
            };
            return Some(self.carried(owner, value, None, passed.clone().nth(index)?));
        }
        let op = owner.cast::<For<'_>>()?;
        let counter = self.counter(op)?;
        if value == op.induction_variable() {
            return Some(counter.induction_variable);
        }
        let index = result.or_else(|| op.iter_args().position(|it| it == value))?;
        let (first, next) = (op.init_args().nth(index)?, op.yielded().nth(index)?);
        let sum = next.defined_by(&tilir_arith::ADDI).map(tilir_arith::WrappingOp);
        let increment = sum.filter(|sum| sum.lhs() == value && is_wide(value));
        match increment.and_then(|sum| tilir_pto::folded_int(sum.rhs())) {
            Some(increment) => self.of(first).plus(increment, &counter.iteration.into()),
            None => Some(self.carried(owner, value, Some(first), next)),
        }
    }

    /// The atom for a value of a loop, which is `first` until an iteration has given it `next`.
    fn carried(
        &mut self,
        op: Op<'a>,
        value: Value<'a>,
        first: Option<Value<'a>>,
        next: Value<'a>,
    ) -> Linear {
        let range = if is_boolean(value) { IntRange::BOOLEAN } else { IntRange::ANY };
        let atom = self.leaf(Definition::Carried(value.id()), value.block(), range);
        // `next` may be computed from the value itself.
        self.values.insert(value.id(), atom.into());
        let (first, next) = (first.map(|first| self.of(first)), self.of(next));
        self.sources.insert(atom, first.iter().chain([&next]).cloned().collect());
        let known = self.assignments.entry(op.id()).or_default();
        let (before, after) = match value.defining_op() {
            Some(_) => (&mut known.skip, &mut known.exit),
            None => (&mut known.entry, &mut known.next),
        };
        before.extend(first.map(|first| (atom, first)));
        after.push((atom, next));
        atom.into()
    }

    /// Finds by induction whether a carried atom stays small, as a slot number that a loop toggles
    /// does. If so, its range says that from now on.
    pub fn bound_carried(&mut self, root: AtomId) {
        const MAX_ATOMS: usize = 16;
        // The atoms that feed it, and what is assigned to them, each computed from at most one.
        let (mut atoms, mut sources, mut next) = (vec![root], Vec::new(), 0);
        while let Some(atom) = atoms.get(next) {
            let Some(assigned) = self.sources.get(atom).filter(|_| next < MAX_ATOMS) else {
                return;
            };
            for source in assigned {
                let mut inputs = self.atoms_under(source);
                inputs.retain(|input| self.sources.contains_key(input));
                if inputs.len() > 1 {
                    return;
                }
                let input = inputs.pop();
                atoms.extend(input.filter(|input| !atoms.contains(input)));
                sources.push((source, input));
            }
            next += 1;
        }
        let stays_below = |end: i64| {
            sources.iter().all(|&(source, input)| {
                let given = |value| match input {
                    Some(input) => {
                        Facts::default().assuming(self, &input.into(), IntRange::exactly(value))
                    }
                    None => Some(Facts::default()),
                };
                (0..end).filter_map(given).all(|facts| facts.range(self, source).is_below(end))
            })
        };
        if let Some(end) = (2..=MAX_PERIOD).find(|&end| stays_below(end)) {
            for atom in atoms {
                let range = &mut self.atoms[atom.0 as usize].range;
                *range = range.meet(IntRange::between(Some(0), Some(end - 1))).unwrap_or(*range);
            }
        }
    }
}
