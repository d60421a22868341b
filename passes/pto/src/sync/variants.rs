//! Splits a sequence into variants, one for each value of the slot numbers that it computes.
//!
//! A selector is a remainder such as `i % 2` on which an address, an event id or a condition
//! depends. In a variant each selector has one value, so the slots of a buffer and the arms of a
//! ping-pong are told apart. The variants of a sequence refine those of the sequence around it.
//!
//! Insertion lets any variant of a loop's body follow any other, so it does not rely on the order of
//! the slots.

use hashbrown::HashMap;
use num_integer::Integer;
use smallvec::SmallVec;
use tilir_ir::{Block, BlockId, Dominance, OpId, ValueId};
use tilir_pto::ops::Section;

use super::integers::{Atom, Definition, Facts, IntRange, Integers, Linear};

/// The most variants of a sequence.
const MAX_VARIANTS: u8 = 32;

/// The most variants that conditions alone may bring about. They matter less than addresses.
const MAX_VARIANTS_FOR_CONDITIONS: u8 = 8;

/// The most values of one selector.
const MAX_VALUES: i64 = 16;

/// An expression modulo `count`.
#[derive(Clone)]
pub(super) struct Selector {
    pub expression: Linear,
    pub count: u8,
    /// What its value is multiplied by in the number of a variant.
    pub stride: u8,
    /// How to compute the expression at the start of its block, if that is possible.
    pub formula: Option<Formula>,
    /// Whether the expression is never negative.
    is_natural: bool,
}

/// A sum of values that are known before the first op of a block.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Formula {
    pub first_op: OpId,
    pub terms: Vec<Term>,
}

/// `(value - origin) / step * factor`
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub value: ValueId,
    pub origin: Option<ValueId>,
    pub step: i64,
    pub factor: i64,
}

impl Formula {
    fn of(integers: &Integers<'_>, expression: &Linear, block: Block<'_>) -> Option<Self> {
        let first_op = block.ops().next()?;
        let term = |&(atom, factor)| {
            let atom: &Atom<'_> = &integers[atom];
            if let Some(value) =
                atom.value.filter(|&it| Dominance::default().value_dominates(it, first_op))
            {
                return Some(Term { value: value.id(), origin: None, step: 1, factor });
            }
            let (Definition::Iteration(op) | Definition::Progress(op)) = atom.definition else {
                return None;
            };
            let counter = integers.known_counter(op)?;
            let step = if atom.definition == Definition::Progress(op) {
                1
            } else {
                counter.step.value()?
            };
            let (value, origin) =
                (counter.op.induction_variable().id(), Some(counter.op.lower_bound().id()));
            Some(Term { value, origin, step, factor })
        };
        Some(Self {
            first_op: first_op.id(),
            terms: expression.terms().iter().map(term).collect::<Option<_>>()?,
        })
    }
}

impl Selector {
    /// The rotations by it that the kernel can compute. `index` is its own in the kernel.
    pub fn rotations(&self, index: usize) -> impl Iterator<Item = Rotation> {
        // The unsigned remainder of a negative number is its residue only for a power of two.
        let is_computable =
            |period: &u8| self.formula.is_some() && (self.is_natural || period.is_power_of_two());
        let periods = (2..=self.count).filter(|&period| self.count.is_multiple_of(period));
        periods.filter(is_computable).map(move |period| Rotation {
            selector: index as u32,
            stride: self.stride,
            period,
        })
    }

    pub fn value_in(&self, variant: u8) -> u8 {
        variant / self.stride % self.count
    }

    /// The facts in which it has a value, unless it cannot.
    pub fn assume(&self, integers: &Integers<'_>, facts: &Facts, value: u8) -> Option<Facts> {
        facts.assuming(
            integers,
            &self.expression,
            IntRange::congruent(value.into(), self.count.into()),
        )
    }
}

/// How a flag takes `period` ids in turn: by a selector, whose count is a multiple of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rotation {
    /// The selector's index in the kernel.
    pub selector: u32,
    pub stride: u8,
    pub period: u8,
}

impl Rotation {
    pub const NONE: Self = Self { selector: 0, stride: 1, period: 1 };

    /// Which of its ids a variant takes.
    pub fn turn(self, variant: u8) -> u8 {
        variant / self.stride % self.period
    }

    pub fn with_period(self, period: u8) -> Self {
        if period == 1 { Self::NONE } else { Self { period, ..self } }
    }
}

/// What an expression chooses. Selectors are taken in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    Address,
    Id,
    Arm,
}

struct Candidate {
    expression: Linear,
    count: i64,
    is_for_condition: bool,
}

/// The selectors that each block could have.
#[derive(Default)]
pub(super) struct Candidates(HashMap<BlockId, SmallVec<[Candidate; 1]>>);

impl Candidates {
    /// Notes the selectors that decide an expression. Those that are the same throughout a run count
    /// only for ids.
    pub fn add(&mut self, integers: &mut Integers<'_>, expression: &Linear, choice: Choice) {
        let is_for_condition = choice == Choice::Arm;
        for atom in integers.atoms_under(expression) {
            if matches!(integers[atom].definition, Definition::Carried(_)) {
                integers.bound_carried(atom);
            }
            let itself = Linear::from(atom);
            let range = integers.range(&itself);
            let (of, modulus) = match integers[atom].definition {
                Definition::Remainder { ref of, divisor, is_signed } => {
                    // The unsigned remainder of a negative number need not be its residue.
                    let is_residue =
                        is_signed || divisor.count_ones() == 1 || integers.range(of).is_natural();
                    (if is_residue { of } else { &itself }, divisor)
                }
                Definition::Carried(_) if range.is_below(MAX_VALUES) => {
                    (&itself, range.max().unwrap_or(0) + 1)
                }
                // A short loop over the slots of a buffer.
                Definition::Iteration(_)
                    if !is_for_condition && is_compared(integers, expression, &itself) =>
                {
                    (&itself, range.max().map_or(1, |last| last + 1))
                }
                _ => continue,
            };
            let Some((unit, scale)) = of.filtered(|_, factor| factor % modulus != 0).unit() else {
                continue;
            };
            let count = modulus / modulus.gcd(&scale);
            let scope = integers.scope(std::slice::from_ref(&unit));
            let Some(scope) = scope.filter(|scope| choice == Choice::Id || scope.loops > 0) else {
                continue;
            };
            if !(2..=MAX_VALUES).contains(&count) {
                continue;
            }
            let known = self.0.entry(outside_sections(scope.block).id()).or_default();
            match known.iter_mut().find(|it| it.expression == unit) {
                Some(same) if same.count.lcm(&count) <= MAX_VALUES => {
                    same.count = same.count.lcm(&count);
                    same.is_for_condition &= is_for_condition;
                }
                Some(_) => {}
                None => known.push(Candidate { expression: unit, count, is_for_condition }),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The selectors of a block, in a sequence that has `variants` without them.
    pub fn take(
        &mut self,
        integers: &Integers<'_>,
        block: Block<'_>,
        mut variants: u8,
    ) -> Vec<Selector> {
        let candidates = self.0.remove(&block.id()).unwrap_or_default().into_iter();
        let selectors =
            candidates.filter_map(|Candidate { expression, count, is_for_condition }| {
                let limit =
                    if is_for_condition { MAX_VARIANTS_FOR_CONDITIONS } else { MAX_VARIANTS };
                let (count, stride) = (count as u8, variants);
                variants = variants.checked_mul(count).filter(|&product| product <= limit)?;
                let formula = Formula::of(integers, &expression, block);
                Some(Selector {
                    is_natural: integers.range(&expression).is_natural(),
                    expression,
                    count,
                    stride,
                    formula,
                })
            });
        selectors.collect()
    }
}

/// Whether an expression depends on a test of `number` for equality with a constant.
fn is_compared(integers: &Integers<'_>, expression: &Linear, number: &Linear) -> bool {
    integers.atoms_under(expression).into_iter().any(|atom| {
        matches!(&integers[atom].definition, Definition::IsZero(of) if of.terms() == number.terms())
    })
}

/// The ops of a section are steps of the sequence around it.
fn outside_sections(block: Block<'_>) -> Block<'_> {
    let section = block.parent().and_then(|op| op.cast::<Section<'_>>());
    section.and_then(|section| section.0.block()).map_or(block, outside_sections)
}
