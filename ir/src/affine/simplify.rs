//! The simplifications that MLIR applies as it builds an expression, which decide how it prints.
//! One whose constants would overflow is left out.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineKind, AffineOp};

impl AffineExpr {
    /// `lhs op rhs`, simplified as MLIR does.
    pub fn binary(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        build(op, &lhs, &rhs)
    }
}

impl AffineOp {
    /// The value of `lhs op rhs`, or `None` if it is undefined or overflows.
    pub fn apply(self, lhs: i64, rhs: i64) -> Option<i64> {
        let quotient_is_positive = (lhs < 0) == (rhs < 0);
        match self {
            Add => lhs.checked_add(rhs),
            Mul => lhs.checked_mul(rhs),
            Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            FloorDiv => {
                Some(lhs.checked_div(rhs)? - i64::from(lhs % rhs != 0 && !quotient_is_positive))
            }
            CeilDiv => {
                Some(lhs.checked_div(rhs)? + i64::from(lhs % rhs != 0 && quotient_is_positive))
            }
        }
    }
}

fn build(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> AffineExpr {
    simplify(op, lhs, rhs).unwrap_or_else(|| {
        let swap = matches!(op, Add | Mul)
            && match (lhs.kind(), rhs.kind()) {
                (AffineKind::Dim(a), AffineKind::Dim(b))
                | (AffineKind::Symbol(a), AffineKind::Symbol(b)) => a > b,
                _ => false,
            };
        let (lhs, rhs) = if swap { (rhs, lhs) } else { (lhs, rhs) };
        AffineExpr::unsimplified(op, lhs.clone(), rhs.clone())
    })
}

fn with_constant(op: AffineOp, lhs: &AffineExpr, rhs: i64) -> AffineExpr {
    build(op, lhs, &AffineExpr::constant(rhs))
}

fn simplify(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if let (Some(lhs), Some(rhs)) = (lhs.as_constant(), rhs.as_constant()) {
        return op.apply(lhs, rhs).map(AffineExpr::constant);
    }
    // Constants go last, and symbols after dimensions.
    let belongs_right = lhs.as_constant().is_some()
        || (lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant());
    match op {
        Add | Mul if belongs_right => Some(build(op, rhs, lhs)),
        Add => sum(lhs, rhs),
        Mul if rhs.is_symbolic_or_constant() => product(lhs, rhs),
        Mul => None,
        // These hold wherever the expression is defined.
        Mod if lhs == rhs => Some(AffineExpr::constant(0)),
        FloorDiv | CeilDiv if lhs == rhs => Some(AffineExpr::constant(1)),
        Mod => remainder(lhs, rhs.as_constant().filter(|&modulus| modulus > 0)?),
        FloorDiv | CeilDiv => quotient(op, lhs, rhs.as_constant().filter(|&divisor| divisor != 0)?),
    }
}

/// Moves the constant of `(x op c) op rhs` outward, or merges it with a constant `rhs`.
fn reassociate(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (inner, constant) = lhs.as_binary_with_constant(op)?;
    Some(match rhs.as_constant() {
        Some(other) => with_constant(op, inner, op.apply(constant, other)?),
        None => with_constant(op, &build(op, inner, rhs), constant),
    })
}

fn sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if rhs.as_constant() == Some(0) {
        return Some(lhs.clone());
    }
    let (left, left_factor) = lhs.as_binary_with_constant(Mul).unwrap_or((lhs, 1));
    let (right, right_factor) = rhs.as_binary_with_constant(Mul).unwrap_or((rhs, 1));
    if left == right {
        return Some(with_constant(Mul, left, left_factor.checked_add(right_factor)?));
    }
    if let Some(reassociated) = reassociate(Add, lhs, rhs) {
        return Some(reassociated);
    }
    // `x - (x floordiv q) * q` is `x mod q`.
    if right_factor == -1
        && let Some((quotient, factor)) = right.as_binary(Mul)
    {
        return (quotient.as_binary(FloorDiv)? == (lhs, factor)).then(|| build(Mod, lhs, factor));
    }
    let (dividend, divisor) = rhs.as_binary(Mul)?.0.as_binary(FloorDiv)?;
    if dividend == lhs
        && divisor.as_constant().is_some_and(|divisor| divisor > 0 && -divisor == right_factor)
    {
        return Some(build(Mod, lhs, divisor));
    }
    let (first, last) = lhs.as_binary(Add)?;
    Some(build(Add, first, &simplify(Add, last, rhs)?))
}

fn product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match rhs.as_constant() {
        Some(0) => Some(rhs.clone()),
        Some(1) => Some(lhs.clone()),
        _ => reassociate(Mul, lhs, rhs),
    }
}

fn is_multiple(expr: &AffineExpr, of: i64) -> bool {
    expr.known_divisor().is_multiple_of(of.unsigned_abs())
}

fn quotient(op: AffineOp, lhs: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((inner, factor)) = lhs.as_binary_with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0)
            .then(|| with_constant(Mul, inner, factor / divisor));
    }
    let (first, last) = lhs.as_binary(Add).filter(|_| op == FloorDiv)?;
    (is_multiple(first, divisor) || is_multiple(last, divisor))
        .then(|| build(Add, &with_constant(op, first, divisor), &with_constant(op, last, divisor)))
}

fn remainder(lhs: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    let rest = match lhs.kind() {
        _ if is_multiple(lhs, modulus) => return Some(AffineExpr::constant(0)),
        AffineKind::Binary(Add, first, last) if is_multiple(first, modulus) => last,
        AffineKind::Binary(Add, first, last) if is_multiple(last, modulus) => first,
        AffineKind::Binary(Mod, inner, first)
            if first.as_constant()? > 0 && is_multiple(first, modulus) =>
        {
            inner
        }
        _ => return None,
    };
    Some(with_constant(Mod, rest, modulus))
}
