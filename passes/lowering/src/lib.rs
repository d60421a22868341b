//! The passes that lower affine, scf and arith to simpler ops. Each is a [conversion](tilir_ir::conversion).

mod affine;
mod arith;
mod ints;
mod scf;

pub use affine::LowerAffine;
pub use arith::ArithExpand;
pub use scf::ScfToControlFlow;
use tilir_pass::PassDef;

/// Every pass of this crate.
pub const PASSES: &[PassDef] = &[
    PassDef::of::<ArithExpand>(),
    PassDef::of::<LowerAffine>(),
    PassDef::of::<ScfToControlFlow>(),
];
