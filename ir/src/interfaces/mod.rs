//! What passes may ask of an op without knowing its dialect.
//!
//! Each interface is a plain value that an op attaches with [`OpDef::with`](crate::OpDef::with), or
//! that a dialect lists in [`Dialect::interfaces`](crate::Dialect::interfaces). A
//! [`DialectExtension`](crate::DialectExtension) attaches one from another crate. Those for folding
//! and patterns are in [`rewrite`](crate::rewrite).

mod calls;
mod control;
mod effects;
mod infer;
mod syntax;

pub use calls::{AttrPlace, Call, Callable, Callee, FunctionAttrs, Inlining, JumpFn};
pub use control::{Branch, Constants, Edge, Edges, Loop, PassedOperands, RegionBranch};
pub use effects::{Access, Effect, Effects, Removability, SpeculatableIf};
pub use infer::InferType;
pub use syntax::NormalizeSyntax;
