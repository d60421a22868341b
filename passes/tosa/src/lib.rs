//! The passes of the TOSA dialect: validation against a target, and the rewrites that take a model there.

mod attach_target;
mod infer_target;
mod legalize;
mod shape_operands;
pub mod validate;

pub use attach_target::{AttachTarget, Keyword};
pub use infer_target::{InferTarget, Inferred, infer_target};
pub use legalize::Legalize;
use tilir_pass::PassDef;
pub use validate::Validate;

/// Every pass of this crate.
#[rustfmt::skip]
pub const PASSES: &[PassDef] = &[
    PassDef::of::<AttachTarget>(),
    PassDef::of::<InferTarget>(),
    PassDef::of::<Legalize>(),
    PassDef::of::<Validate>(),
];
