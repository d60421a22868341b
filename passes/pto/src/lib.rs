//! The passes of the PTO dialect.

mod lint;

pub use lint::Lint;
use tilir_pass::PassDef;

/// Every pass of this crate.
#[rustfmt::skip]
pub const PASSES: &[PassDef] = &[
    PassDef::of::<Lint>(),
];
