//! Affine expressions, maps and sets as MLIR prints them.

use std::fmt::{self, Display, Formatter};

use super::{AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};

/// Takes the text of an expression, and names its dimensions and symbols.
pub trait VariableWriter: fmt::Write {
    /// Writes a dimension or a symbol.
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result;
}

impl VariableWriter for Formatter<'_> {
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result {
        write!(self, "{}{position}", if is_symbol { 's' } else { 'd' })
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

impl AffineExpr {
    /// Writes the expression with the writer's own names for dimensions and symbols.
    pub fn write(&self, out: &mut dyn VariableWriter) -> fmt::Result {
        let (op, lhs, rhs) = match self.kind() {
            AffineKind::Dim(position) => return out.variable(false, position),
            AffineKind::Symbol(position) => return out.variable(true, position),
            AffineKind::Constant(value) => return write!(out, "{value}"),
            AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let spelling = match op {
            AffineOp::Add => return lhs.write(out).and_then(|()| rhs.write_as_addend(out)),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => {
                return out.write_str("-").and_then(|()| lhs.write_tightly(out));
            }
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        lhs.write_tightly(out)?;
        out.write_str(spelling)?;
        rhs.write_tightly(out)
    }

    /// Writes an operand of an operator that binds tightly: in parentheses if it is binary.
    fn write_tightly(&self, out: &mut dyn VariableWriter) -> fmt::Result {
        if self.depth() == 1 {
            return self.write(out);
        }
        out.write_str("(")?;
        self.write(out)?;
        out.write_str(")")
    }

    /// Writes ` + term`, or a subtraction if the term has a negative constant.
    fn write_as_addend(&self, out: &mut dyn VariableWriter) -> fmt::Result {
        match (self.as_binary_with_constant(AffineOp::Mul), self.as_constant()) {
            (Some((negated, -1)), _) => {
                out.write_str(" - ")?;
                let is_sum = negated.as_binary(AffineOp::Add).is_some();
                if is_sum { negated.write_tightly(out) } else { negated.write(out) }
            }
            (Some((scaled, factor @ ..0)), _) => {
                out.write_str(" - ")?;
                scaled.write_tightly(out)?;
                write!(out, " * {}", factor.unsigned_abs())
            }
            (_, Some(value @ ..0)) => write!(out, " - {}", value.unsigned_abs()),
            _ => out.write_str(" + ").and_then(|()| self.write(out)),
        }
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
