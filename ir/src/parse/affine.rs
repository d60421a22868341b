//! Affine maps and integer sets.

use hashbrown::HashMap;

use super::Parser;
use crate::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
use crate::attrs::AttrKind;
use crate::diagnostic::quoted;
use crate::limits::MAX_AFFINE_DEPTH;
use crate::{AttrId, Result};

/// The dimensions and symbols that a map or a set declares.
struct Variables<'a> {
    by_name: HashMap<&'a [u8], AffineExpr>,
    dims: u32,
    symbols: u32,
}

impl Variables<'_> {
    fn read(&self, p: &mut Parser<'_>) -> Result<AffineExpr> {
        let (start, name) = (p.pos, p.peek_word());
        if name.is_empty() {
            return Err(p.expected("an affine expression"));
        }
        p.advance(name.len());
        self.by_name.get(name).cloned().ok_or_else(|| {
            p.error_at(
                start,
                format_args!("{} is not a declared dimension or symbol", quoted(name)),
            )
        })
    }
}

/// Takes a dimension or a symbol.
type ReadVariable<'r> = dyn FnMut(&mut Parser<'_>) -> Result<AffineExpr> + 'r;

impl<'a> Parser<'a> {
    /// Takes a map without the `affine_map<...>` around it.
    pub fn affine_map(&mut self) -> Result<AttrId> {
        let variables = self.affine_variables()?;
        self.expect("->")?;
        let results = self.list_of("(", ")", |p| p.affine_expr(&mut |p| variables.read(p)))?;
        Ok(self.ctx.intern_attr(AttrKind::AffineMap(AffineMap {
            dims: variables.dims,
            symbols: variables.symbols,
            results,
        })))
    }

    pub(super) fn integer_set(&mut self) -> Result<AttrId> {
        let variables = self.affine_variables()?;
        self.expect(":")?;
        let mut constraints: Vec<_> =
            self.list_of("(", ")", |p| p.affine_constraint(&variables))?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint { expr: AffineExpr::constant(0), is_equality: true });
        }
        let set = IntegerSet { dims: variables.dims, symbols: variables.symbols, constraints };
        Ok(self.ctx.intern_attr(AttrKind::IntegerSet(set)))
    }

    fn affine_variables(&mut self) -> Result<Variables<'a>> {
        let mut by_name = HashMap::new();
        let mut declare =
            |p: &mut Self, open, close, variable: fn(u32) -> AffineExpr| -> Result<u32> {
                let mut count = 0;
                p.list(open, close, |p| {
                    let (start, name) = (p.pos, p.keyword("a name")?);
                    count += 1;
                    match by_name.insert(name.as_bytes(), variable(count - 1)) {
                        Some(_) => Err(p.error_at(
                            start,
                            format_args!("{} is declared twice", quoted(name.as_bytes())),
                        )),
                        None => Ok(()),
                    }
                })?;
                Ok(count)
            };
        let dims = declare(self, "(", ")", AffineExpr::dim)?;
        let symbols = if self.at("[") { declare(self, "[", "]", AffineExpr::symbol)? } else { 0 };
        Ok(Variables { by_name, dims, symbols })
    }

    fn affine_constraint(&mut self, variables: &Variables<'_>) -> Result<AffineConstraint> {
        let (lhs, relation) = (self.affine_expr(&mut |p| variables.read(p))?, self.peek());
        if !(self.eat(">") || self.eat("<") || self.eat("=")) || !self.eat("=") {
            return Err(self.expected("'>=', '<=' or '=='"));
        }
        let rhs = self.affine_expr(&mut |p| variables.read(p))?;
        let (larger, smaller) = if relation == b'<' { (rhs, lhs) } else { (lhs, rhs) };
        Ok(AffineConstraint {
            expr: self.affine_binary(AffineOp::Add, larger, -smaller)?,
            is_equality: relation == b'=',
        })
    }

    fn affine_binary(&self, op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> Result<AffineExpr> {
        if lhs.depth().max(rhs.depth()) >= MAX_AFFINE_DEPTH {
            return Err(self.error(format_args!(
                "this expression is more than {MAX_AFFINE_DEPTH} operations deep"
            )));
        }
        Ok(AffineExpr::binary(op, lhs, rhs))
    }

    /// Takes an affine expression, whose dimensions and symbols `variable` reads.
    pub fn affine_expr(&mut self, variable: &mut ReadVariable<'_>) -> Result<AffineExpr> {
        let mut sum = self.affine_product(variable)?;
        loop {
            let term = if self.eat("+") {
                self.affine_product(variable)?
            } else if self.eat("-") {
                -self.affine_product(variable)?
            } else {
                return Ok(sum);
            };
            sum = self.affine_binary(AffineOp::Add, sum, term)?;
        }
    }

    fn affine_product(&mut self, variable: &mut ReadVariable<'_>) -> Result<AffineExpr> {
        let mut product = self.affine_operand(variable)?;
        loop {
            let (start, word) = (self.pos, self.peek_word());
            let op = match word {
                b"mod" => AffineOp::Mod,
                b"floordiv" => AffineOp::FloorDiv,
                b"ceildiv" => AffineOp::CeilDiv,
                _ if self.at("*") => AffineOp::Mul,
                _ => return Ok(product),
            };
            self.advance(word.len().max(1));
            let factor = self.affine_operand(variable)?;
            if !(factor.is_symbolic_or_constant()
                || op == AffineOp::Mul && product.is_symbolic_or_constant())
            {
                let side = if op == AffineOp::Mul { "one factor" } else { "the divisor" };
                return Err(self.error_at(
                    start,
                    format_args!("this is not affine: {side} must be free of dimensions"),
                ));
            }
            product = self.affine_binary(op, product, factor)?;
        }
    }

    fn affine_operand(&mut self, variable: &mut ReadVariable<'_>) -> Result<AffineExpr> {
        if self.at("(") {
            return self.nested(|p| p.enclosed("(", ")", |p| p.affine_expr(variable)));
        }
        // The lowest integer is the only one whose magnitude is out of range.
        if self.at("-") && !self.rest().starts_with(b"-9223372036854775808") {
            self.advance(1);
            let operand = self.nested(|p| p.affine_operand(variable))?;
            return self.affine_binary(AffineOp::Mul, operand, AffineExpr::constant(-1));
        }
        if self.at_number() {
            return self.integer().map(AffineExpr::constant);
        }
        variable(self)
    }
}
