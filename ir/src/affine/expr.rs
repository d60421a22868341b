//! The expression tree.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// The operator of a binary expression. `a - b` is `a + b * -1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// The root of an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineKind<'a> {
    /// `d0`, `d1` and so on.
    Dim(u32),
    /// `s0`, `s1` and so on.
    Symbol(u32),
    /// An integer.
    Constant(i64),
    /// An operator with its left and right operand.
    Binary(AffineOp, &'a AffineExpr, &'a AffineExpr),
}

/// An immutable affine expression, cheap to clone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

#[derive(Clone, PartialEq, Eq)]
enum Repr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(Arc<Node>),
}

impl Hash for Repr {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // One word for each, since maps are hashed whenever an op is built with one.
        state.write_u64(match self {
            Self::Dim(position) => u64::from(*position) << 2,
            Self::Symbol(position) => u64::from(*position) << 2 | 1,
            Self::Constant(value) => value.cast_unsigned().rotate_left(2) ^ 2,
            Self::Binary(node) => node.fingerprint,
        });
    }
}

/// A binary expression, with the facts about it that would otherwise take a walk.
#[derive(PartialEq, Eq)]
struct Node {
    /// First, so that unequal trees are told apart at once.
    fingerprint: u64,
    op: AffineOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
    depth: u32,
    has_dims: bool,
    divisor: u64,
}

impl AffineExpr {
    /// The dimension at `position`.
    pub fn dim(position: u32) -> AffineExpr {
        AffineExpr(Repr::Dim(position))
    }

    /// The symbol at `position`.
    pub fn symbol(position: u32) -> AffineExpr {
        AffineExpr(Repr::Symbol(position))
    }

    /// An integer.
    pub fn constant(value: i64) -> AffineExpr {
        AffineExpr(Repr::Constant(value))
    }

    /// `lhs op rhs` exactly as given.
    pub(super) fn unsimplified(op: AffineOp, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr {
        let (left, right) = (lhs.known_divisor(), rhs.known_divisor());
        let divisor = match op {
            AffineOp::Add | AffineOp::Mod => gcd(left, right),
            AffineOp::Mul => left.checked_mul(right).unwrap_or(left.max(right)),
            _ if rhs.as_constant().is_some() && left.checked_rem(right) == Some(0) => left / right,
            _ => 1,
        };
        AffineExpr(Repr::Binary(Arc::new(Node {
            fingerprint: foldhash::quality::FixedState::default().hash_one((op, &lhs, &rhs)),
            depth: lhs.depth().max(rhs.depth()) + 1,
            has_dims: !lhs.is_symbolic_or_constant() || !rhs.is_symbolic_or_constant(),
            divisor,
            op,
            lhs,
            rhs,
        })))
    }

    /// The root, for matching.
    pub fn kind(&self) -> AffineKind<'_> {
        match &self.0 {
            Repr::Dim(position) => AffineKind::Dim(*position),
            Repr::Symbol(position) => AffineKind::Symbol(*position),
            Repr::Constant(value) => AffineKind::Constant(*value),
            Repr::Binary(node) => AffineKind::Binary(node.op, &node.lhs, &node.rhs),
        }
    }

    /// The value of a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let Repr::Constant(value) = self.0 { Some(value) } else { None }
    }

    /// The operands, if the root is `op`.
    pub fn as_binary(&self, op: AffineOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match &self.0 {
            Repr::Binary(node) if node.op == op => Some((&node.lhs, &node.rhs)),
            _ => None,
        }
    }

    /// The operands, if the root is `op` with a constant on the right.
    pub fn as_binary_with_constant(&self, op: AffineOp) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.as_binary(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether no dimension occurs in the expression.
    pub fn is_symbolic_or_constant(&self) -> bool {
        match &self.0 {
            Repr::Dim(_) => false,
            Repr::Binary(node) => !node.has_dims,
            _ => true,
        }
    }

    /// The number of levels in the tree, in constant time. Printing and dropping recurse this deep.
    pub fn depth(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.depth } else { 1 }
    }

    /// A number that divides every value of the expression; 0 if that is always 0.
    pub fn known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.divisor,
            _ => 1,
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
