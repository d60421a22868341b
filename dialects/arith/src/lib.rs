//! The arith dialect: integer and float arithmetic on scalars, vectors and tensors.
//!
//! Each op is a static, such as [`ADDI`](static@ADDI), and each family of ops has a view, such as
//! [`WrappingOp`]. What an op computes is written once, behind [`Evaluator`], for folders and
//! interpreters alike.

mod attrs;
mod eval;
mod fold;
mod matching;
mod ops;
mod patterns;
mod poison;
mod semantics;
mod types;
mod update;

pub use attrs::{CmpFPredicate, CmpIPredicate, FastMathFlags, IntegerOverflowFlags, Rounding};
pub use eval::EVALUATION;
pub use fold::constants::fold_elements;
pub use ops::*;
pub use poison::{MakesPoisonIf, may_be_poison};
pub use semantics::{Evaluator, Number, Outcome};
use tilir_ir::interfaces::Inlining;
use tilir_ir::rewrite::Materialize;
use tilir_ir::{AttrId, Context, Dialect, Loc, OpState, TypeId};
pub use types::{BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE};
pub use update::AtomicRMWKind;

/// The dialect, for [`Context::new`](tilir_ir::Context::new).
pub static DIALECT: Dialect = Dialect {
    op_tables: &[CONSTANT_OPS, INTEGER_OPS, FLOAT_OPS, CAST_OPS, SELECT_OPS],
    enums: &[
        CmpIPredicate::def(),
        CmpFPredicate::def(),
        Rounding::def(),
        AtomicRMWKind::def(),
        IntegerOverflowFlags::def(),
        FastMathFlags::def(),
    ],
    interfaces: &[&Materialize(materialize), &Inlining::ALWAYS],
    ..Dialect::new("arith", "Integer and float arithmetic on scalars, vectors and tensors.")
};

/// Describes an `arith.constant`, or a `ub.poison`.
pub fn materialize(ctx: &Context, value: AttrId, ty: TypeId, loc: Loc) -> Option<OpState> {
    let state = constant(ctx.attr(value), loc).filter(|state| state.result_types[0] == ty);
    state.or_else(|| tilir_ub::materialize(ctx, value, ty, loc))
}
