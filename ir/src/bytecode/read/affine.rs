//! Affine maps and integer sets, which tools since LLVM 23 write in a binary form.

use super::EntryReader;
use crate::Result;
use crate::affine::{AffineConstraint, AffineExpr, AffineMap, AffineOp, IntegerSet};
use crate::limits::{MAX_AFFINE_DEPTH, MAX_NESTING};

/// How a map is written; the low bits of its first number.
const IDENTITY: u32 = 0;
const PERMUTATION: u32 = 1;
const PROJECTION: u32 = 2;

/// The kinds of expression. Those from `FIRST_OPERATOR` on are the `OPERATORS`.
const DIM: u64 = 0;
const SYMBOL: u64 = 1;
const CONSTANT: u64 = 2;
const FIRST_OPERATOR: u64 = 3;
const OPERATORS: [AffineOp; 5] =
    [AffineOp::Add, AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv];

impl EntryReader<'_, '_> {
    pub(super) fn affine_map(&mut self) -> Result<AffineMap> {
        let header: u32 = self.number()?;
        let (dims, mut symbols) = (self.variable_count(header >> 2)?, 0);
        let dim = |r: &mut Self| r.position(dims).map(AffineExpr::dim);
        let results = match header & 3 {
            IDENTITY => (0..dims).map(AffineExpr::dim).collect(),
            PERMUTATION => (0..dims).map(|_| dim(self)).collect::<Result<_>>()?,
            PROJECTION => self.list(dim)?,
            _ => {
                symbols = self.number().and_then(|count| self.variable_count(count))?;
                self.list(|r| r.affine_expr(dims, symbols, 0))?
            }
        };
        Ok(AffineMap { dims, symbols, results })
    }

    pub(super) fn integer_set(&mut self) -> Result<IntegerSet> {
        let (dims, symbols) = (self.number()?, self.number()?);
        let (dims, symbols) = (self.variable_count(dims)?, self.variable_count(symbols)?);
        let exprs: Vec<_> = self.list(|r| r.affine_expr(dims, symbols, 0))?;
        let constraint =
            |expr| Ok(AffineConstraint { expr, is_equality: self.cursor.byte()? != 0 });
        Ok(IntegerSet {
            dims,
            symbols,
            constraints: exprs.into_iter().map(constraint).collect::<Result<_>>()?,
        })
    }

    /// Variables cost nothing in bytecode but are each printed, so their number must be limited.
    fn variable_count(&self, count: u32) -> Result<u32> {
        if count as usize <= MAX_NESTING {
            Ok(count)
        } else {
            Err(self.error(format_args!("an affine map has at most {MAX_NESTING} variables")))
        }
    }

    fn position(&mut self, count: u32) -> Result<u32> {
        let position = self.number()?;
        if position < count {
            Ok(position)
        } else {
            Err(self.error(format_args!("there is no variable {position} among {count}")))
        }
    }

    fn affine_expr(&mut self, dims: u32, symbols: u32, depth: u32) -> Result<AffineExpr> {
        match self.number()? {
            DIM => self.position(dims).map(AffineExpr::dim),
            SYMBOL => self.position(symbols).map(AffineExpr::symbol),
            CONSTANT => self.signed().map(AffineExpr::constant),
            _ if depth == MAX_AFFINE_DEPTH => Err(self.error(format_args!(
                "this expression is more than {MAX_AFFINE_DEPTH} operations deep"
            ))),
            kind => {
                let op = *self.cursor.pick(&OPERATORS, kind - FIRST_OPERATOR, "affine operator")?;
                let mut operand =
                    || crate::limits::with_stack(|| self.affine_expr(dims, symbols, depth + 1));
                Ok(AffineExpr::binary(op, operand()?, operand()?))
            }
        }
    }
}
