//! The linalg dialect: loop nests over tensors and buffers.
//!
//! A [`Structured`] op has one affine map for each operand, which says which element each iteration touches, and a
//! body that computes on those elements. `linalg.generic` spells both out. For a named op they follow from its row in
//! a table, and the verifier, the passes and the interpreter treat all alike.

mod attrs;
mod body;
pub mod build;
mod eval;
mod indexing;
mod named;
mod ops;
mod packing;
mod simplify;
mod structured;
mod syntax;
mod verify;
mod winograd;

use tilir_ir::Dialect;
use tilir_ir::interfaces::{Inlining, NormalizeSyntax};
use tilir_ir::rewrite::Materialize;

pub use crate::attrs::*;
pub use crate::eval::EVALUATION;
pub use crate::named::*;
pub use crate::ops::*;
pub use crate::packing::*;
pub use crate::simplify::TENSOR_PATTERNS;
pub use crate::structured::{Maps, Structured, loop_sources};
pub use crate::winograd::*;

/// The linalg dialect. The bodies of its named ops hold ops of arith and math.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS, NAMED_OPS, PACKING_OPS, WINOGRAD_OPS],
    enums: &[IteratorType::def(), TypeFn::def(), ElementwiseKind::def(), WinogradConv2DFmr::def()],
    interfaces: &[
        &Materialize(tilir_shaped::arith_constant),
        &Inlining::ALWAYS,
        &simplify::PATTERNS,
        &NormalizeSyntax(syntax::normalize),
    ],
    ..Dialect::new(
        "linalg",
        "Loop nests over tensors and buffers, such as products and convolutions.",
    )
};
