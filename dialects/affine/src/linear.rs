//! Simplifying an expression by writing it as a sum of terms, each with a factor.
//!
//! The terms come out in the order that MLIR gives them, since that decides the text.

use std::collections::BTreeMap;

use num_integer::gcd;
use tilir_ir::affine::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use tilir_ir::affine::{AffineExpr, AffineKind, AffineOp};

/// No rewrite makes an expression with more parts. Each step of a composition, and each nested `mod`, could
/// otherwise double the size.
const MAX_PARTS: usize = 1000;

/// No rewrite makes a minimum or a maximum with more results, since each level could double their number, or compares
/// more with each other.
pub(crate) const MAX_RESULTS: usize = 256;

/// Whether a rewrite may make this expression.
pub(crate) fn is_small(expr: &AffineExpr) -> bool {
    fn spend(expr: &AffineExpr, budget: usize) -> Option<usize> {
        match expr.kind() {
            AffineKind::Binary(_, lhs, rhs) => spend(rhs, spend(lhs, budget.checked_sub(1)?)?),
            _ => budget.checked_sub(1),
        }
    }
    spend(expr, MAX_PARTS).is_some()
}

/// Whether each operator of an expression passes a test of it and its operands.
fn all_operators(expr: &AffineExpr, test: fn(AffineOp, &AffineExpr, &AffineExpr) -> bool) -> bool {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return true };
    test(op, lhs, rhs) && all_operators(lhs, test) && all_operators(rhs, test)
}

/// Whether it multiplies and divides only by what is free of dimensions, as the syntax demands.
pub(crate) fn is_semi_affine(expr: &AffineExpr) -> bool {
    all_operators(expr, |op, lhs, rhs| {
        op == Add || rhs.is_symbolic_or_constant() || op == Mul && lhs.is_symbolic_or_constant()
    })
}

/// Whether it multiplies and divides only by numbers.
fn is_pure(expr: &AffineExpr) -> bool {
    all_operators(expr, |op, _, rhs| op == Add || rhs.as_constant().is_some())
}

/// Whether it divides only by positive numbers.
pub(crate) fn is_always_defined(expr: &AffineExpr) -> bool {
    all_operators(expr, |op, _, rhs| {
        matches!(op, Add | Mul) || rhs.as_constant().is_some_and(|it| it > 0)
    })
}

/// What a factor multiplies, in the order of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// An index into [`Flattener::atoms`].
    Atom(usize),
    One,
}

/// The factors that are not zero.
#[derive(Clone, Debug, Default)]
struct Sum(BTreeMap<Term, i64>);

impl Sum {
    fn of(term: Term, factor: i64) -> Self {
        Self((factor != 0).then_some((term, factor)).into_iter().collect())
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        for (term, factor) in other.0 {
            match self.0.remove(&term).unwrap_or(0).checked_add(factor)? {
                0 => None,
                sum => self.0.insert(term, sum),
            };
        }
        Some(self)
    }

    fn times(mut self, scale: i64) -> Option<Self> {
        self.0.retain(|_, _| scale != 0);
        for factor in self.0.values_mut() {
            *factor = factor.checked_mul(scale)?;
        }
        Some(self)
    }

    /// The sum and a positive divisor, both without their common factor.
    fn cancelled(mut self, divisor: i64) -> (Self, i64) {
        let magnitudes = self.0.values().map(|factor| factor.unsigned_abs());
        let common = magnitudes.fold(divisor.unsigned_abs(), gcd).cast_signed();
        self.0.values_mut().for_each(|factor| *factor /= common);
        (self, divisor / common)
    }
}

#[derive(Default)]
struct Flattener {
    /// The quotients, remainders and products that are not sums of other terms.
    atoms: Vec<AffineExpr>,
}

impl Flattener {
    /// `None` if a factor overflows, a divisor is not positive, or the expression grows too large.
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Sum> {
        let (op, lhs, rhs) = match expr.kind() {
            AffineKind::Dim(position) => return Some(Sum::of(Term::Dim(position), 1)),
            AffineKind::Symbol(position) => return Some(Sum::of(Term::Symbol(position), 1)),
            AffineKind::Constant(value) => return Some(Sum::of(Term::One, value)),
            AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let (left, right) = (self.flatten(lhs)?, self.flatten(rhs)?);
        match (op, rhs.as_constant()) {
            (Add, _) => left.plus(right),
            (Mul, Some(scale)) => left.times(scale),
            (_, None) => self.atom(AffineExpr::binary(op, self.expr(&left), self.expr(&right))),
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) => {
                let quotient = self.quotient(FloorDiv, left.clone(), modulus)?;
                left.plus(quotient.times(-modulus)?)
            }
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(op, left, divisor),
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: Sum, divisor: i64) -> Option<Sum> {
        match dividend.cancelled(divisor) {
            (dividend, 1) => Some(dividend),
            (dividend, divisor) => {
                self.atom(AffineExpr::binary(op, self.expr(&dividend), divisor.into()))
            }
        }
    }

    fn atom(&mut self, expr: AffineExpr) -> Option<Sum> {
        if expr.depth() == 1 {
            return self.flatten(&expr);
        }
        is_small(&expr).then_some(())?;
        let index = self.atoms.iter().position(|atom| *atom == expr).unwrap_or_else(|| {
            self.atoms.push(expr);
            self.atoms.len() - 1
        });
        Some(Sum::of(Term::Atom(index), 1))
    }

    fn expr(&self, sum: &Sum) -> AffineExpr {
        self.sum_in_order(sum.0.iter())
    }

    fn sum_in_order<'s>(&self, terms: impl Iterator<Item = (&'s Term, &'s i64)>) -> AffineExpr {
        terms.fold(0.into(), |sum, (&term, &factor)| {
            let term = match term {
                Term::Dim(position) => AffineExpr::dim(position),
                Term::Symbol(position) => AffineExpr::symbol(position),
                Term::Atom(index) => self.atoms[index].clone(),
                Term::One => 1.into(),
            };
            sum + term * factor
        })
    }

    /// Where symbols multiply or divide, terms are grouped by the position of their first variable. In a group, those
    /// of a dimension come before those of a symbol. Terms with nested parts follow all groups.
    fn grouped(&self, sum: &Sum) -> AffineExpr {
        use AffineKind::{Binary, Constant, Dim, Symbol};
        const LAST: (u32, u8, i64) = (u32::MAX, 0, 0);
        let place = |term: Term| match term {
            Term::Dim(position) => (position, 0, 0),
            Term::Symbol(position) => (position, 3, 0),
            Term::Atom(index) if let Binary(_, lhs, rhs) = self.atoms[index].kind() => {
                match (lhs.kind(), rhs.kind()) {
                    (Dim(position), Constant(_)) => (position, 1, -(index as i64)),
                    (Dim(position), Symbol(other)) => (position, 2, other.into()),
                    (Symbol(position), Symbol(_) | Constant(_)) => (position, 4, 0),
                    _ => LAST,
                }
            }
            Term::Atom(_) | Term::One => LAST,
        };
        let mut terms: Vec<_> = sum.0.iter().collect();
        terms.sort_by_key(|&(&term, _)| place(term));
        self.sum_in_order(terms.into_iter())
    }
}

/// An equal expression with its like terms collected, and common factors taken out of divisions.
pub fn simplified(expr: &AffineExpr) -> AffineExpr {
    try_simplify(expr).filter(is_small).unwrap_or_else(|| expr.clone())
}

fn try_simplify(expr: &AffineExpr) -> Option<AffineExpr> {
    is_small(expr).then_some(())?;
    let (expr, mut flattener) = (cancel_symbols(expr), Flattener::default());
    let sum = flattener.flatten(&expr)?;
    let plain = flattener.expr(&sum);
    Some(if plain == expr || is_pure(&expr) { plain } else { flattener.grouped(&sum) })
}

/// Carries out the divisions by a symbol that every term of the dividend has as a factor.
fn cancel_symbols(expr: &AffineExpr) -> AffineExpr {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return expr.clone() };
    let (left, right) = (cancel_symbols(lhs), cancel_symbols(rhs));
    let divides = matches!((op, right.kind()), (Mod | FloorDiv | CeilDiv, AffineKind::Symbol(_)));
    let cancelled = match op {
        _ if !divides => None,
        Mod => exact_quotient(&left, &right).map(|_| 0.into()),
        _ => rounded_quotient(op, &left, &right),
    };
    match cancelled {
        Some(cancelled) => cancelled,
        None if left == *lhs && right == *rhs => expr.clone(),
        None => AffineExpr::binary(op, left, right),
    }
}

/// Two divisions that round the same way may be done in either order, and an exact addend does not affect the rounding.
fn rounded_quotient(
    op: AffineOp,
    dividend: &AffineExpr,
    symbol: &AffineExpr,
) -> Option<AffineExpr> {
    exact_quotient(dividend, symbol).or_else(|| match dividend.kind() {
        AffineKind::Binary(inner, lhs, rhs)
            if inner == op && rhs.as_constant().is_some_and(|it| it > 0) =>
        {
            Some(AffineExpr::binary(op, rounded_quotient(op, lhs, symbol)?, rhs.clone()))
        }
        AffineKind::Binary(Add, lhs, rhs) => match exact_quotient(lhs, symbol) {
            Some(exact) => Some(exact + rounded_quotient(op, rhs, symbol)?),
            None => Some(exact_quotient(rhs, symbol)? + rounded_quotient(op, lhs, symbol)?),
        },
        _ => None,
    })
}

fn exact_quotient(dividend: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let part = |part| exact_quotient(part, symbol);
    match dividend.kind() {
        _ if dividend == symbol => Some(1.into()),
        AffineKind::Constant(0) => Some(0.into()),
        AffineKind::Binary(op @ (Add | Mod), lhs, rhs) => {
            Some(AffineExpr::binary(op, part(lhs)?, part(rhs)?))
        }
        AffineKind::Binary(Mul, lhs, rhs) => {
            part(lhs).map(|lhs| lhs * rhs.clone()).or_else(|| Some(lhs.clone() * part(rhs)?))
        }
        _ => None,
    }
}

/// The factor of each dimension, of each symbol and of 1, if the expression is a sum of nothing else.
pub(crate) fn factors(expr: &AffineExpr, dims: u32, symbols: u32) -> Option<Vec<i64>> {
    let mut flattener = Flattener::default();
    let sum = flattener.flatten(expr).filter(|_| flattener.atoms.is_empty())?;
    let terms = (0..dims).map(Term::Dim).chain((0..symbols).map(Term::Symbol)).chain([Term::One]);
    Some(terms.map(|term| sum.0.get(&term).copied().unwrap_or(0)).collect())
}
