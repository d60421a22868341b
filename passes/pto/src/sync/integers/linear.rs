//! Linear expressions.

use num_integer::Integer;
use smallvec::SmallVec;

/// An integer that is no linear expression of others. Its operands have lower ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtomId(pub(super) u32);

/// The most atoms in one expression.
const MAX_TERMS: usize = 8;

/// The largest coefficient or constant, so that none overflows when it is negated.
const LIMIT: i64 = 1 << 61;

/// A constant, plus multiples of atoms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// Sorted by atom. No coefficient is 0.
    terms: SmallVec<[(AtomId, i64); 2]>,
    constant: i64,
}

impl From<AtomId> for Linear {
    fn from(atom: AtomId) -> Self {
        Self { terms: SmallVec::from_slice(&[(atom, 1)]), constant: 0 }
    }
}

impl From<i32> for Linear {
    fn from(constant: i32) -> Self {
        Self { terms: SmallVec::new(), constant: constant.into() }
    }
}

impl Linear {
    /// A constant, unless it is too large.
    pub fn of(constant: i64) -> Option<Self> {
        (-LIMIT..=LIMIT).contains(&constant).then(|| Self { terms: SmallVec::new(), constant })
    }

    pub fn terms(&self) -> &[(AtomId, i64)] {
        &self.terms
    }

    pub fn atoms(&self) -> impl Iterator<Item = AtomId> {
        self.terms.iter().map(|&(atom, _)| atom)
    }

    pub fn constant(&self) -> i64 {
        self.constant
    }

    /// Its value, if it has no atoms.
    pub fn value(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn coefficient(&self, atom: AtomId) -> i64 {
        self.terms.iter().find(|term| term.0 == atom).map_or(0, |term| term.1)
    }

    /// `self + factor * other`, unless that is too large.
    pub fn plus(&self, factor: i64, other: &Self) -> Option<Self> {
        let add = |own: i64, added: i64| {
            own.checked_add(added.checked_mul(factor)?).filter(|sum| (-LIMIT..=LIMIT).contains(sum))
        };
        let mut terms = SmallVec::<[_; 2]>::from_slice(&self.terms);
        for &(atom, added) in &other.terms {
            match terms.binary_search_by_key(&atom, |term| term.0) {
                Ok(index) => terms[index].1 = add(terms[index].1, added)?,
                Err(index) => terms.insert(index, (atom, add(0, added)?)),
            }
        }
        terms.retain(|term| term.1 != 0);
        let constant = add(self.constant, other.constant)?;
        (terms.len() <= MAX_TERMS).then_some(Self { terms, constant })
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.plus(-1, other)
    }

    pub fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// The opposite of a condition.
    pub fn not(&self) -> Option<Self> {
        Self::from(1).minus(self)
    }

    /// The terms that `keep` accepts, and the constant.
    pub fn filtered(&self, keep: impl Fn(AtomId, i64) -> bool) -> Self {
        let terms = self.terms.iter().copied().filter(|&(atom, factor)| keep(atom, factor));
        Self { terms: terms.collect(), constant: self.constant }
    }

    /// The same, with an expression in place of some atoms.
    pub fn replacing(&self, replacement: impl Fn(AtomId) -> Option<Self>) -> Option<Self> {
        self.terms.iter().try_fold(self.filtered(|_, _| false), |sum, &(atom, factor)| {
            sum.plus(factor, &replacement(atom).unwrap_or_else(|| atom.into()))
        })
    }

    /// Its quotient by a positive `divisor`, rounded down, if that divides every coefficient.
    pub fn divided(&self, divisor: i64) -> Option<Self> {
        let terms = self
            .terms
            .iter()
            .map(|&(atom, factor)| (factor % divisor == 0).then_some((atom, factor / divisor)));
        Some(Self {
            terms: terms.collect::<Option<_>>()?,
            constant: self.constant.div_euclid(divisor),
        })
    }

    /// The `(unit, scale)` for which it is `scale * unit` plus its constant. Expressions that differ
    /// only in their scale and constant have the same unit.
    pub fn unit(&self) -> Option<(Self, i64)> {
        let sign = self.terms.last()?.1.signum();
        let scale = sign * self.terms.iter().fold(0, |gcd, term| term.1.gcd(&gcd));
        let terms = self.terms.iter().map(|&(atom, factor)| (atom, factor / scale));
        Some((Self { terms: terms.collect(), constant: 0 }, scale))
    }
}
