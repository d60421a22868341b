//! Computing with expressions and maps: operators, values, substitution and composition.

use std::ops;

use super::{AffineExpr, AffineKind, AffineMap, AffineOp};

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl<T: Into<AffineExpr>> ops::Add<T> for AffineExpr {
    type Output = Self;

    fn add(self, rhs: T) -> Self {
        Self::binary(AffineOp::Add, self, rhs.into())
    }
}

impl<T: Into<AffineExpr>> ops::Sub<T> for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: T) -> Self {
        Self::binary(AffineOp::Add, self, -rhs.into())
    }
}

impl<T: Into<AffineExpr>> ops::Mul<T> for AffineExpr {
    type Output = Self;

    fn mul(self, rhs: T) -> Self {
        Self::binary(AffineOp::Mul, self, rhs.into())
    }
}

impl ops::Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl AffineExpr {
    /// `self floordiv divisor`
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::FloorDiv, self, divisor.into())
    }

    /// `self ceildiv divisor`
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOp::CeilDiv, self, divisor.into())
    }

    /// `self mod modulus`
    pub fn modulo(self, modulus: impl Into<Self>) -> Self {
        Self::binary(AffineOp::Mod, self, modulus.into())
    }

    /// The position, if the expression is one dimension.
    pub fn as_dim(&self) -> Option<u32> {
        if let AffineKind::Dim(position) = self.kind() { Some(position) } else { None }
    }

    /// The value at a point, or `None` if it is undefined, overflows or needs an input that is not given.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position as usize).copied(),
            AffineKind::Symbol(position) => symbols.get(position as usize).copied(),
            AffineKind::Constant(value) => Some(value),
            AffineKind::Binary(op, lhs, rhs) => {
                op.apply(lhs.evaluate(dims, symbols)?, rhs.evaluate(dims, symbols)?)
            }
        }
    }

    /// Visits each part of the expression, after the parts inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        if let AffineKind::Binary(_, lhs, rhs) = self.kind() {
            lhs.walk(visit);
            rhs.walk(visit);
        }
        visit(self);
    }

    /// Whether `part` occurs in the expression.
    pub fn contains(&self, part: &Self) -> bool {
        self == part
            || matches!(self.kind(), AffineKind::Binary(_, lhs, rhs) if lhs.contains(part) || rhs.contains(part))
    }

    /// Replaces each outermost part for which `replacement` gives another. What changes is simplified.
    pub fn replace(&self, replacement: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self.kind() {
            AffineKind::Binary(op, lhs, rhs) => {
                match (lhs.replace(replacement), rhs.replace(replacement)) {
                    (left, right) if left == *lhs && right == *rhs => self.clone(),
                    (left, right) => Self::binary(op, left, right),
                }
            }
            _ => self.clone(),
        })
    }

    /// Puts an expression in the place of each dimension and symbol. Those past the lists stay.
    pub fn substitute(&self, dims: &[Self], symbols: &[Self]) -> Self {
        self.replace(&mut |part| match part.kind() {
            AffineKind::Dim(position) => dims.get(position as usize).cloned(),
            AffineKind::Symbol(position) => symbols.get(position as usize).cloned(),
            _ => None,
        })
    }
}

impl AffineMap {
    /// The map without inputs that gives these numbers.
    pub fn constants(values: &[i64]) -> Self {
        Self { dims: 0, symbols: 0, results: values.iter().map(|&value| value.into()).collect() }
    }

    /// The number of dimensions and symbols together.
    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The map that applies `inner` and then this one. Its symbols are this map's, and then those of `inner`.
    pub fn compose(&self, inner: &Self) -> Self {
        let symbols = self.symbols + inner.symbols;
        let shifted: Vec<_> = (self.symbols..symbols).map(AffineExpr::symbol).collect();
        let dims: Vec<_> = inner.results.iter().map(|it| it.substitute(&[], &shifted)).collect();
        let results = self.results.iter().map(|it| it.substitute(&dims, &[])).collect();
        Self { dims: inner.dims, symbols, results }
    }
}
