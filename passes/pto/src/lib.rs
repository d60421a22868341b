//! The passes of the PTO dialect.

mod lint;
mod memory;
mod plan;
mod sync;

pub use lint::Lint;
pub use plan::PlanMemory;
pub use sync::{CheckSync, InjectBarriers, InsertSync};
use tilir_pass::PassDef;

/// Every pass of this crate.
#[rustfmt::skip]
pub const PASSES: &[PassDef] = &[
    PassDef::of::<Lint>(),
    PassDef::of::<PlanMemory>(),
    PassDef::of::<CheckSync>(),
    PassDef::of::<InsertSync>(),
    PassDef::of::<InjectBarriers>(),
];
