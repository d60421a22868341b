//! What is known of a kernel's integers on some paths.

use num_integer::Integer;
use smallvec::SmallVec;

use super::{AtomId, Definition, IntRange, Integers, Linear};

/// The most facts that are kept. Any may be dropped, since that only loses precision.
const MAX_FACTS: usize = 32;

/// How many facts about several atoms are combined to bound one expression.
const MAX_COMBINED: u32 = 3;

/// How many atoms are looked at to bound one expression.
const MAX_STEPS: u32 = 512;

/// How many atoms one assumption is followed into.
const MAX_CONSEQUENCES: u32 = 16;

/// The ranges of some expressions, each of which is its own [unit](Linear::unit).
#[derive(Clone, Default, PartialEq)]
pub struct Facts(Vec<(Linear, IntRange)>);

impl Facts {
    /// The values that an expression may have.
    pub fn range(&self, integers: &Integers<'_>, expression: &Linear) -> IntRange {
        Evaluator { integers, facts: &self.0, steps: 0 }.linear(expression, 0)
    }

    pub(super) fn range_of(&self, integers: &Integers<'_>, definition: &Definition) -> IntRange {
        Evaluator { integers, facts: &self.0, steps: 0 }.definition(definition)
    }

    /// These facts, and that an expression is in a range. `None` if it cannot be.
    pub fn assuming(
        &self,
        integers: &Integers<'_>,
        expression: &Linear,
        range: IntRange,
    ) -> Option<Self> {
        let mut facts = self.clone();
        facts.assume(integers, expression, range, &mut { MAX_CONSEQUENCES })?;
        // What was known of an atom may contradict what is now known of its operands.
        let is_possible = |(known, range): &(Linear, IntRange)| match *known.terms() {
            [(atom, _)]
                if matches!(
                    integers[atom].definition,
                    Definition::Select(_) | Definition::IsZero(_)
                ) =>
            {
                facts.range_of(integers, &integers[atom].definition).meet(*range).is_some()
            }
            _ => true,
        };
        self.0.iter().all(is_possible).then_some(facts)
    }

    /// Adds a fact, and what it says of the operands of its atom.
    fn assume(
        &mut self,
        integers: &Integers<'_>,
        expression: &Linear,
        range: IntRange,
        budget: &mut u32,
    ) -> Option<()> {
        let range = self.range(integers, expression).meet(range)?;
        self.add(expression, range);
        let (&[(atom, _)], 1..) = (expression.terms(), *budget) else { return Some(()) };
        let Some(value) = self.range(integers, &atom.into()).value() else { return Some(()) };
        *budget -= 1;
        let is_natural = |it: &Linear| self.range(integers, it).is_natural();
        let (operand, range) = match &integers[atom].definition {
            Definition::Less { of: [lhs, rhs], is_signed }
                if *is_signed || is_natural(lhs) && is_natural(rhs) =>
            {
                (
                    lhs.minus(rhs),
                    if value == 0 { IntRange::at_least(0) } else { IntRange::at_most(-1) },
                )
            }
            Definition::IsZero(of) if value == 1 => (Some(of.clone()), IntRange::exactly(0)),
            Definition::IsZero(of) if is_natural(of) => (Some(of.clone()), IntRange::at_least(1)),
            Definition::IsZero(of) => (of.times(-1).filter(is_natural), IntRange::at_least(1)),
            Definition::Remainder { of, divisor, is_signed }
                if *is_signed || divisor.count_ones() == 1 || is_natural(of) =>
            {
                (Some(of.clone()), IntRange::congruent(value, *divisor))
            }
            Definition::Select([condition, then, otherwise]) => {
                let mut case = |holds, chosen| {
                    let mut facts = self.clone();
                    facts.assume(integers, condition, IntRange::exactly(holds), budget)?;
                    facts.assume(integers, chosen, IntRange::exactly(value), budget).map(|()| facts)
                };
                match (case(1, then), case(0, otherwise)) {
                    (Some(_), Some(_)) => {}
                    (one, other) => *self = one.or(other)?,
                }
                return Some(());
            }
            _ => return Some(()),
        };
        operand.map_or(Some(()), |operand| self.assume(integers, &operand, range, budget))
    }

    fn add(&mut self, expression: &Linear, range: IntRange) {
        let Some((unit, scale)) = expression.unit() else { return };
        let multiples = range.plus(IntRange::exactly(-expression.constant())).times(scale.signum());
        let Some(multiples) = multiples.meet(IntRange::congruent(0, scale.abs())) else { return };
        let range = multiples.divided(scale.abs());
        match self.0.iter().position(|fact| fact.0 == unit) {
            Some(index) => self.0[index].1 = self.0[index].1.meet(range).unwrap_or(range),
            None if range == IntRange::ANY => {}
            None => {
                if self.0.len() == MAX_FACTS {
                    self.0.remove(0);
                }
                self.0.push((unit, range));
            }
        }
    }

    /// Gives new values to some atoms, all at once, and forgets those that `is_stale` accepts.
    pub fn assign(
        &mut self,
        integers: &Integers<'_>,
        assignments: &[(AtomId, Linear)],
        is_stale: impl Fn(AtomId) -> bool,
    ) {
        // Each new value has a temporary name until the old ones are forgotten.
        let first_name = integers.atoms.len() as u32;
        let name = |index: usize| Linear::from(AtomId(first_name + index as u32));
        let ranges: Vec<_> = assignments.iter().map(|it| self.range(integers, &it.1)).collect();
        for (index, ((_, value), range)) in assignments.iter().zip(ranges).enumerate() {
            self.add(&name(index), range);
            if let Some(difference) = name(index).minus(value) {
                self.add(&difference, IntRange::exactly(0));
            }
        }
        let is_forgotten = |atom: &AtomId| {
            atom.0 < first_name && (is_stale(*atom) || assignments.iter().any(|it| it.0 == *atom))
        };
        while let Some(atom) = self.0.iter().flat_map(|it| it.0.atoms()).filter(is_forgotten).max()
        {
            self.eliminate(atom);
        }
        let own_name =
            |atom: AtomId| Some(assignments[atom.0.checked_sub(first_name)? as usize].0.into());
        for (expression, range) in std::mem::take(&mut self.0) {
            if let Some(renamed) = expression.replacing(own_name) {
                self.add(&renamed, range);
            }
        }
    }

    /// Drops the facts about an atom, and keeps what they say of others together.
    fn eliminate(&mut self, atom: AtomId) {
        let facts: Vec<_> = self.0.extract_if(.., |it| it.0.coefficient(atom) != 0).collect();
        // An equation says all that there is to say of the atom. One that also has a newer atom is
        // preferred, since that is what takes its place.
        let is_equation =
            |it: &&(Linear, IntRange)| it.1.value().is_some() && it.0.coefficient(atom).abs() == 1;
        let equation = facts.iter().filter(is_equation).max_by_key(|it| it.0.atoms().last());
        for (index, first) in facts.iter().enumerate() {
            for second in equation.map_or(&facts[..index], std::slice::from_ref) {
                let [a, b] = [first, second].map(|fact| fact.0.coefficient(atom));
                let [a, b] = [a, b].map(|it| it / a.gcd(&b));
                if let Some(sum) = first.0.times(b).and_then(|it| it.plus(-a, &second.0)) {
                    self.add(&sum, first.1.times(b).plus(second.1.times(-a)));
                }
            }
        }
    }

    /// What holds on the paths of both.
    pub fn join(&self, integers: &Integers<'_>, other: &Self) -> Self {
        let mut joined = Self::default();
        let only_others = other.0.iter().filter(|fact| self.0.iter().all(|own| own.0 != fact.0));
        for fact @ (expression, range) in self.0.iter().chain(only_others) {
            if self.0.contains(fact) && other.0.contains(fact) {
                joined.add(expression, *range);
                continue;
            }
            let [own, others] = [self, other].map(|facts| facts.range(integers, expression));
            let either = own.join(others);
            if either != integers.range(expression) {
                joined.add(expression, either);
            }
        }
        joined
    }

    /// As [`Self::join`], but it can be repeated only so often until nothing changes: no fact is
    /// added, and a bound that moves goes to the next of its expression's `thresholds`.
    pub fn widened<'t>(
        &self,
        integers: &Integers<'_>,
        other: &Self,
        thresholds: impl Fn(&Linear) -> &'t [i64],
    ) -> Self {
        let facts = self.0.iter().map(|fact @ (expression, old)| {
            if other.0.contains(fact) {
                return fact.clone();
            }
            let (new, stops) =
                (old.join(other.range(integers, expression)), thresholds(expression));
            let below = |min| stops.iter().copied().filter(|&stop| stop <= min).max();
            let above = |max| stops.iter().copied().filter(|&stop| stop >= max).min();
            let min = if new.min() == old.min() { old.min() } else { new.min().and_then(below) };
            let max = if new.max() == old.max() { old.max() } else { new.max().and_then(above) };
            (expression.clone(), new.with_bounds(min, max))
        });
        Self(facts.filter(|fact| fact.1 != IntRange::ANY).collect())
    }
}

struct Evaluator<'e, 'a> {
    integers: &'e Integers<'a>,
    facts: &'e [(Linear, IntRange)],
    steps: u32,
}

impl Evaluator<'_, '_> {
    /// Takes the last atom out in each way that is known, and bounds the rest. `used` has a bit for
    /// each fact that has gone into the expression.
    fn linear(&mut self, expression: &Linear, used: u64) -> IntRange {
        let Some(&(atom, factor)) = expression.terms().last() else {
            return IntRange::exactly(expression.constant());
        };
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return IntRange::ANY;
        }
        let rest = expression.filtered(|other, _| other != atom);
        let mut range = self.atom(atom).times(factor).plus(self.linear(&rest, used));
        if used.count_ones() == MAX_COMBINED {
            return range;
        }
        // The remainder of a division is known, which relates a quotient to its dividend.
        let remainder = match &self.integers[atom].definition {
            Definition::Quotient { of, divisor, is_floor } if factor % divisor == 0 => {
                let is_floor = *is_floor || self.linear(of, used).is_natural();
                let range = IntRange::between(Some(0), Some(divisor - 1));
                of.plus(-divisor, &atom.into()).filter(|_| is_floor).map(|it| (it, range))
            }
            _ => None,
        };
        let facts = self.facts.iter().enumerate().map(|(index, fact)| (1 << index, fact));
        for (bit, (fact, known)) in facts.chain(remainder.iter().map(|fact| (0, fact))) {
            let own = fact.coefficient(atom);
            let applies =
                own != 0 && factor % own == 0 && used & bit == 0 && fact.terms().len() > 1;
            if applies
                && range.value().is_none()
                && let Some(rest) = expression.plus(-factor / own, fact)
            {
                let bound = known.times(factor / own).plus(self.linear(&rest, used | bit));
                range = range.meet(bound).unwrap_or(range);
            }
        }
        range
    }

    fn atom(&mut self, id: AtomId) -> IntRange {
        let atom = &self.integers[id];
        let fact = self.facts.iter().find(|fact| fact.0.terms() == [(id, 1)]);
        let range = fact.and_then(|fact| fact.1.meet(atom.range)).unwrap_or(atom.range);
        if self.facts.is_empty() || range.value().is_some() || atom.height == 0 {
            return range;
        }
        range.meet(self.definition(&atom.definition)).unwrap_or(range)
    }

    fn definition(&mut self, definition: &Definition) -> IntRange {
        let truth = |holds, fails| match (holds, fails) {
            (false, false) => IntRange::BOOLEAN,
            _ => IntRange::exactly(i64::from(holds)),
        };
        if let Definition::Select([condition, then, otherwise]) = definition {
            return match self.linear(condition, 0).value() {
                Some(0) => self.linear(otherwise, 0),
                Some(_) => self.linear(then, 0),
                None => self.linear(then, 0).join(self.linear(otherwise, 0)),
            };
        }
        if let Definition::Less { of: [lhs, rhs], is_signed } = definition {
            let is_signed =
                *is_signed || [lhs, rhs].iter().all(|it| self.linear(it, 0).is_natural());
            let distance = lhs.minus(rhs).filter(|_| is_signed);
            let distance = distance.map_or(IntRange::ANY, |it| self.linear(&it, 0));
            return truth(distance.max().is_some_and(|max| max < 0), distance.is_natural());
        }
        let operands = definition.operands().iter().map(|operand| self.linear(operand, 0));
        match (definition, &operands.collect::<SmallVec<[_; 2]>>()[..]) {
            (&Definition::Remainder { divisor, is_signed, .. }, &[of]) => {
                let remainders = of.remainders(divisor);
                if of.is_natural() || !is_signed && divisor.count_ones() == 1 {
                    remainders
                } else if !is_signed {
                    IntRange::between(Some(0), Some(divisor - 1))
                } else if let Some(value) = of.value() {
                    IntRange::exactly(value % divisor)
                } else {
                    IntRange::congruent(of.residue(), of.modulus().gcd(&divisor))
                        .with_bounds(Some(1 - divisor), Some(divisor - 1))
                }
            }
            (&Definition::Quotient { divisor, is_floor, .. }, &[of])
                if is_floor || of.is_natural() =>
            {
                of.divided(divisor)
            }
            (Definition::Product(_), &[lhs, rhs]) => match (lhs.value(), rhs.value()) {
                (Some(factor), _) => rhs.times(factor),
                (_, Some(factor)) => lhs.times(factor),
                _ if lhs.is_natural() && rhs.is_natural() => IntRange::at_least(0),
                _ => IntRange::ANY,
            },
            (&Definition::Extreme { is_max, .. }, &[lhs, rhs]) => {
                let sign = if is_max { 1 } else { -1 };
                let [lhs, rhs] = [lhs, rhs].map(|it| it.times(sign));
                let either = lhs.join(rhs);
                either.with_bounds(lhs.min().max(rhs.min()), either.max()).times(sign)
            }
            (Definition::IsZero(_), &[of]) => {
                truth(of.value() == Some(0), of.meet(IntRange::exactly(0)).is_none())
            }
            _ => IntRange::ANY,
        }
    }
}
