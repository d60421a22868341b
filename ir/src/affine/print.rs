//! Affine expressions, maps and sets as MLIR prints them.

use std::fmt::{self, Display, Formatter};

use super::{AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet};
use crate::limits::MAX_AFFINE_DEPTH;

/// Takes the text of an expression, and names its dimensions and symbols.
pub trait VariableWriter: fmt::Write {
    /// Writes a dimension or a symbol.
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result;
}

impl VariableWriter for Formatter<'_> {
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result {
        write_variable(self, is_symbol, position)
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

impl VariableWriter for String {
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result {
        write_variable(self, is_symbol, position)
    }
}

fn write_variable(out: &mut dyn fmt::Write, is_symbol: bool, position: u32) -> fmt::Result {
    write!(out, "{}{position}", if is_symbol { 's' } else { 'd' })
}

impl AffineExpr {
    /// Writes the expression with the writer's own names for dimensions and symbols.
    ///
    /// Like MLIR, it writes `a + (b + c)` as `a + b + c`, but only if that text stays the same when it is read back.
    pub fn write(&self, out: &mut dyn VariableWriter) -> fmt::Result {
        let mut has_inner_sum = false;
        self.walk(&mut |part| {
            has_inner_sum |= part.as_binary(AffineOp::Add).is_some_and(|(_, rhs)| rhs.is_sum());
        });
        let brackets_sums = has_inner_sum
            && self.read_back().is_none_or(|read| read.flat_text() != self.flat_text());
        Writer { out, brackets_sums }.expr(self)
    }

    fn is_sum(&self) -> bool {
        self.as_binary(AffineOp::Add).is_some()
    }

    fn flat_text(&self) -> String {
        let mut text = String::new();
        Writer { out: &mut text, brackets_sums: false }
            .expr(self)
            .expect("a string takes any text");
        text
    }

    /// What the parser makes of the [flat text](Self::flat_text), unless that is too deep for it.
    fn read_back(&self) -> Option<Self> {
        match self.kind() {
            AffineKind::Binary(AffineOp::Add, lhs, rhs) => rhs.read_back_after(lhs.read_back()?),
            AffineKind::Binary(op, lhs, rhs) => {
                Some(Self::binary(op, lhs.read_back()?, rhs.read_back()?))
            }
            _ => Some(self.clone()),
        }
    }

    /// Adds each term of the expression to `sum` in turn.
    fn read_back_after(&self, sum: Self) -> Option<Self> {
        match self.as_binary(AffineOp::Add) {
            Some((lhs, rhs)) => rhs.read_back_after(lhs.read_back_after(sum)?),
            None => Some(sum + self.read_back()?).filter(|sum| sum.depth() <= MAX_AFFINE_DEPTH),
        }
    }
}

struct Writer<'w> {
    out: &'w mut dyn VariableWriter,
    /// Whether a sum that is the right operand of another gets parentheses.
    brackets_sums: bool,
}

impl Writer<'_> {
    fn expr(&mut self, expr: &AffineExpr) -> fmt::Result {
        let (op, lhs, rhs) = match expr.kind() {
            AffineKind::Dim(position) => return self.out.variable(false, position),
            AffineKind::Symbol(position) => return self.out.variable(true, position),
            AffineKind::Constant(value) => return write!(self.out, "{value}"),
            AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let spelling = match op {
            AffineOp::Add => return self.expr(lhs).and_then(|()| self.addend(rhs)),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => {
                return self.out.write_str("-").and_then(|()| self.tightly(lhs));
            }
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        self.tightly(lhs)?;
        self.out.write_str(spelling)?;
        self.tightly(rhs)
    }

    /// Writes an operand of an operator that binds tightly: in parentheses if it is binary.
    fn tightly(&mut self, expr: &AffineExpr) -> fmt::Result {
        if expr.depth() == 1 {
            return self.expr(expr);
        }
        self.out.write_str("(")?;
        self.expr(expr)?;
        self.out.write_str(")")
    }

    /// Writes ` + term`, or a subtraction if the term has a negative constant.
    fn addend(&mut self, term: &AffineExpr) -> fmt::Result {
        match (term.as_binary_with_constant(AffineOp::Mul), term.as_constant()) {
            (Some((negated, -1)), _) => {
                self.out.write_str(" - ")?;
                if negated.is_sum() { self.tightly(negated) } else { self.expr(negated) }
            }
            (Some((scaled, factor @ ..0)), _) => {
                self.out.write_str(" - ")?;
                self.tightly(scaled)?;
                write!(self.out, " * {}", factor.unsigned_abs())
            }
            (_, Some(value @ ..0)) => write!(self.out, " - {}", value.unsigned_abs()),
            _ => {
                self.out.write_str(" + ")?;
                if term.is_sum() && self.brackets_sums {
                    self.tightly(term)
                } else {
                    self.expr(term)
                }
            }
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
