//! Affine expressions, maps and sets as MLIR prints them.

use std::fmt::{self, Display, Formatter};

use super::{AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};

/// An operand of an operator that binds tightly: in parentheses if it is binary.
struct Tight<'a>(&'a AffineExpr);

impl Display for Tight<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0.depth() > 1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (op, lhs, rhs) = match self.kind() {
            AffineKind::Dim(position) => return write!(f, "d{position}"),
            AffineKind::Symbol(position) => return write!(f, "s{position}"),
            AffineKind::Constant(value) => return write!(f, "{value}"),
            AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let spelling = match op {
            AffineOp::Add => return lhs.fmt(f).and_then(|()| write_addend(rhs, f)),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => return write!(f, "-{}", Tight(lhs)),
            AffineOp::Mul => "*",
            AffineOp::Mod => "mod",
            AffineOp::FloorDiv => "floordiv",
            AffineOp::CeilDiv => "ceildiv",
        };
        write!(f, "{} {spelling} {}", Tight(lhs), Tight(rhs))
    }
}

/// Writes ` + term`, or a subtraction if the term has a negative constant.
fn write_addend(term: &AffineExpr, f: &mut Formatter<'_>) -> fmt::Result {
    match (term.as_binary_with_constant(AffineOp::Mul), term.as_constant()) {
        (Some((negated, -1)), _) if negated.as_binary(AffineOp::Add).is_some() => {
            write!(f, " - ({negated})")
        }
        (Some((negated, -1)), _) => write!(f, " - {negated}"),
        (Some((scaled, factor @ ..0)), _) => {
            write!(f, " - {} * {}", Tight(scaled), factor.unsigned_abs())
        }
        (_, Some(value @ ..0)) => write!(f, " - {}", value.unsigned_abs()),
        _ => write!(f, " + {term}"),
    }
}

impl fmt::Debug for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

fn write_list(
    f: &mut Formatter<'_>,
    brackets: [char; 2],
    items: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    write!(f, "{}", brackets[0])?;
    for (position, item) in items.enumerate() {
        write!(f, "{}{item}", if position == 0 { "" } else { ", " })?;
    }
    write!(f, "{}", brackets[1])
}

fn write_inputs(f: &mut Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    write_list(f, ['(', ')'], (0..dims).map(AffineExpr::dim))?;
    if symbols == 0 {
        Ok(())
    } else {
        write_list(f, ['[', ']'], (0..symbols).map(AffineExpr::symbol))
    }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        f.write_str(" -> ")?;
        write_list(f, ['(', ')'], self.results.iter())
    }
}

impl Display for AffineConstraint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} 0", self.expr, if self.is_equality { "==" } else { ">=" })
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        f.write_str(" : ")?;
        write_list(f, ['(', ')'], self.constraints.iter())
    }
}
