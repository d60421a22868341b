//! The integers of a kernel that choose its branches, addresses and event ids.
//!
//! Each is a [`Linear`] expression of atoms, such as an argument, the number of an iteration, a
//! remainder or a comparison. Equal atoms are one, so two spellings of a condition are related.
//! [`Facts`] say what is known of them at some point.
//!
//! Arithmetic of 32 bits or more is taken not to overflow. Narrower arithmetic is not followed.

mod facts;
mod linear;
mod loops;
mod range;
mod translate;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interfaces::Loop;
use tilir_ir::{Block, Op, OpId, Value, ValueId};

pub use self::facts::Facts;
pub use self::linear::{AtomId, Linear};
pub use self::loops::{Assignments, Counter};
pub use self::range::IntRange;

/// How deep atoms may nest. A deeper one counts as unknown.
const MAX_HEIGHT: u8 = 24;

/// What an atom is. A condition is 1 if it holds, and else 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Definition {
    /// A value of which nothing is known.
    Unknown(ValueId),
    /// A value that a loop passes from one iteration to the next, or gives as its result.
    Carried(ValueId),
    /// How many iterations of an `scf.for` have ended.
    Iteration(OpId),
    /// How far the induction variable is from its lower bound, where the step is not a constant.
    Progress(OpId),
    Remainder {
        of: Linear,
        divisor: i64,
        is_signed: bool,
    },
    /// It is rounded down if `of` is not negative, or with `is_floor`.
    Quotient {
        of: Linear,
        divisor: i64,
        is_floor: bool,
    },
    Product([Linear; 2]),
    Extreme {
        of: [Linear; 2],
        is_max: bool,
    },
    Less {
        of: [Linear; 2],
        is_signed: bool,
    },
    IsZero(Linear),
    /// A condition, the value if it holds, and the value if not.
    Select([Linear; 3]),
}

impl Definition {
    pub fn operands(&self) -> &[Linear] {
        match self {
            Self::Unknown(_) | Self::Carried(_) | Self::Iteration(_) | Self::Progress(_) => &[],
            Self::Remainder { of, .. } | Self::Quotient { of, .. } | Self::IsZero(of) => {
                std::slice::from_ref(of)
            }
            Self::Product(of) | Self::Extreme { of, .. } | Self::Less { of, .. } => of,
            Self::Select(of) => of,
        }
    }
}

/// The innermost block that something depends on. It has one value while that block runs.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub block: Block<'a>,
    /// How many ops are around the block.
    nesting: u32,
    /// How many of those are loops.
    pub loops: u32,
}

impl<'a> Scope<'a> {
    fn of(block: Block<'a>) -> Self {
        let mut scope = Self { block, nesting: 0, loops: 0 };
        for op in block.parent().into_iter().flat_map(Op::ancestors) {
            scope.nesting += 1;
            scope.loops += u32::from(op.interface::<Loop>().is_some());
        }
        scope
    }
}

pub struct Atom<'a> {
    pub definition: Definition,
    pub scope: Option<Scope<'a>>,
    /// A value of the kernel that it equals.
    pub value: Option<Value<'a>>,
    /// What is known of it everywhere, beyond its definition.
    range: IntRange,
    height: u8,
}

impl Atom<'_> {
    /// How many loops are around its scope.
    pub fn loops(&self) -> u32 {
        self.scope.map_or(0, |scope| scope.loops)
    }
}

/// The integers of one function. Each is translated when it is first asked for.
#[derive(Default)]
pub struct Integers<'a> {
    atoms: Vec<Atom<'a>>,
    ids: HashMap<Definition, AtomId>,
    values: HashMap<ValueId, Linear>,
    counters: HashMap<OpId, Counter<'a>>,
    assignments: HashMap<OpId, Assignments>,
    /// All that is ever assigned to each carried atom.
    sources: HashMap<AtomId, SmallVec<[Linear; 2]>>,
}

impl<'a> std::ops::Index<AtomId> for Integers<'a> {
    type Output = Atom<'a>;

    fn index(&self, atom: AtomId) -> &Atom<'a> {
        &self.atoms[atom.0 as usize]
    }
}

impl<'a> Integers<'a> {
    /// The values that an expression may have anywhere.
    pub fn range(&self, expression: &Linear) -> IntRange {
        Facts::default().range(self, expression)
    }

    /// The innermost scope of some expressions, unless they are constants.
    pub fn scope(&self, expressions: &[Linear]) -> Option<Scope<'a>> {
        let scopes = expressions.iter().flat_map(Linear::atoms).filter_map(|atom| self[atom].scope);
        scopes.max_by_key(|scope| scope.nesting)
    }

    /// The atoms of an expression, and those that they are computed from.
    pub fn atoms_under(&self, expression: &Linear) -> SmallVec<[AtomId; 8]> {
        // The rest of a larger expression is left out, so that the time is bounded.
        const MAX_ATOMS: usize = 64;
        let (mut atoms, mut next): (SmallVec<_>, _) = (expression.atoms().collect(), 0);
        while let Some(&atom) = atoms.get(next).filter(|_| atoms.len() < MAX_ATOMS) {
            for operand in self[atom].definition.operands().iter().flat_map(Linear::atoms) {
                if !atoms.contains(&operand) {
                    atoms.push(operand);
                }
            }
            next += 1;
        }
        atoms
    }

    /// For each [unit](Linear::unit) that the kernel compares, the values near those at which a
    /// comparison changes.
    pub fn thresholds(&self) -> HashMap<Linear, Vec<i64>> {
        let differences = self.atoms.iter().filter_map(|atom| match &atom.definition {
            Definition::Less { of: [lhs, rhs], .. } => lhs.minus(rhs),
            Definition::IsZero(of) => Some(of.clone()),
            _ => None,
        });
        let mut thresholds = HashMap::<_, Vec<_>>::new();
        for difference in differences {
            let Some((unit, scale)) = difference.unit() else { continue };
            let zero = -difference.constant() / scale;
            thresholds.entry(unit).or_default().extend(zero - 2..=zero + 2);
        }
        thresholds
    }

    /// Whether an expression depends on a value that the kernel computes or loads in a way that is
    /// not followed, and which may therefore be related to others unseen.
    pub fn is_unclear(&self, expression: &Linear) -> bool {
        self.atoms_under(expression).into_iter().any(|atom| {
            let Atom { definition, value, .. } = &self[atom];
            let maker = value.and_then(Value::defining_op);
            matches!(definition, Definition::Unknown(_))
                && maker.is_some_and(|op| !op.operands().is_empty())
        })
    }

    /// An atom without operands.
    fn leaf(
        &mut self,
        definition: Definition,
        block: Option<Block<'a>>,
        range: IntRange,
    ) -> AtomId {
        let scope = block.map(Scope::of);
        self.intern(Atom { definition, scope, value: None, range, height: 0 })
    }

    /// An atom that is computed from others, or the constant that it always is.
    fn derived(&mut self, definition: Definition) -> Option<Linear> {
        if let Some(&atom) = self.ids.get(&definition) {
            return Some(atom.into());
        }
        let operands = definition.operands();
        let heights = operands.iter().flat_map(Linear::atoms).map(|atom| self[atom].height);
        let height = Some(heights.max().unwrap_or(0) + 1).filter(|&it| it <= MAX_HEIGHT)?;
        let (scope, range) = (self.scope(operands), Facts::default().range_of(self, &definition));
        if let Some(value) = range.value() {
            return Linear::of(value);
        }
        Some(self.intern(Atom { definition, scope, value: None, range, height }).into())
    }

    fn intern(&mut self, atom: Atom<'a>) -> AtomId {
        *self.ids.entry(atom.definition.clone()).or_insert_with(|| {
            self.atoms.push(atom);
            AtomId(self.atoms.len() as u32 - 1)
        })
    }

    pub fn less(&mut self, lhs: Linear, rhs: Linear, is_signed: bool) -> Option<Linear> {
        let is_signed = is_signed || self.are_natural([&lhs, &rhs]);
        self.derived(Definition::Less { of: [lhs, rhs], is_signed })
    }

    pub fn equal(&mut self, lhs: &Linear, rhs: &Linear) -> Option<Linear> {
        self.derived(Definition::IsZero(lhs.minus(rhs)?))
    }

    pub fn select(&mut self, condition: Linear, then: Linear, otherwise: Linear) -> Option<Linear> {
        match condition.value() {
            Some(0) => Some(otherwise),
            None if then != otherwise => {
                self.derived(Definition::Select([condition, then, otherwise]))
            }
            _ => Some(then),
        }
    }

    pub fn product(&mut self, lhs: Linear, rhs: Linear) -> Option<Linear> {
        match (lhs.value(), rhs.value()) {
            (Some(factor), _) => rhs.times(factor),
            (_, Some(factor)) => lhs.times(factor),
            _ if lhs.terms() < rhs.terms() => self.derived(Definition::Product([lhs, rhs])),
            _ => self.derived(Definition::Product([rhs, lhs])),
        }
    }

    fn remainder(&mut self, of: Linear, divisor: i64, is_signed: bool) -> Option<Linear> {
        if self.range(&of).is_below(divisor) {
            return Some(of);
        }
        self.derived(Definition::Remainder { of, divisor, is_signed })
    }

    fn quotient(&mut self, of: Linear, divisor: i64, is_floor: bool) -> Option<Linear> {
        let is_floor = is_floor || self.are_natural([&of]);
        let exact = of.divided(divisor).filter(|_| is_floor);
        exact.or_else(|| self.derived(Definition::Quotient { of, divisor, is_floor }))
    }

    fn extreme(&mut self, lhs: Linear, rhs: Linear, is_max: bool) -> Option<Linear> {
        let distance = self.range(&lhs.minus(&rhs)?);
        match (distance.is_natural(), distance.times(-1).is_natural()) {
            (false, false) => self.derived(Definition::Extreme { of: [lhs, rhs], is_max }),
            (lhs_is_larger, _) => Some(if lhs_is_larger == is_max { lhs } else { rhs }),
        }
    }

    fn are_natural<const N: usize>(&self, expressions: [&Linear; N]) -> bool {
        expressions.iter().all(|expression| self.range(expression).is_natural())
    }
}
