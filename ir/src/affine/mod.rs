//! Affine expressions, maps and integer sets, as memref layouts and attributes hold them.

mod algebra;
mod build;
mod expr;
mod print;
mod simplify;
#[cfg(test)]
mod tests;

pub use expr::{AffineExpr, AffineKind, AffineOp};
pub use print::VariableWriter;

/// A function from dimensions and symbols to a list of results: `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// One expression for each result.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// The map that returns its `dims` dimensions in order.
    pub fn identity(dims: u32) -> AffineMap {
        AffineMap { dims, symbols: 0, results: (0..dims).map(AffineExpr::dim).collect() }
    }

    /// Whether the map returns its dimensions in order, whatever symbols it declares.
    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize
            && self
                .results
                .iter()
                .zip(0..)
                .all(|(result, position)| result.kind() == AffineKind::Dim(position))
    }
}

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

/// The points that meet every constraint: `(d0)[s0] : (d0 >= 0, s0 - d0 >= 0)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// The constraints.
    pub constraints: Vec<AffineConstraint>,
}
