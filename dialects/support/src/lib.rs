//! What the other dialects lean on: all of [`cf`] and [`ub`], and a few ops of [`tensor`] and
//! [`memref`]. Any other op of those two passes through in generic form.
//!
//! The arith dialect depends on this crate, so rewrites here find its ops by name in the context,
//! and do not happen where it is missing.

pub mod assignments;
pub mod cf;
pub mod eval;
pub mod memref;
pub mod mixed;
mod shaped;
pub mod tensor;
pub mod ub;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::Materialize;

/// Describes an `arith.constant`, or a `ub.poison`.
fn arith_constant(ctx: &Context, value: AttrId, ty: TypeId, loc: Loc) -> Option<OpState> {
    ctx.dialect_interface::<Materialize>("arith")?.0(ctx, value, ty, loc)
}
