//! Folds, patterns, and the driver that applies them until nothing changes.
//!
//! A [`Fold`] only reads: it says what an op's results are, or how the op itself should change.
//! A [`Pattern`] matches on views, keeps ids, and then edits through a [`Rewriter`]. One that needs
//! state is a closure in a [`PatternSet`]. Rewrites that change types are a
//! [`conversion`](crate::conversion).
//!
//! ```
//! use tilir_ir::prelude::*;
//! use tilir_ir::rewrite::*;
//!
//! ops! {
//!     pub static OPS in "demo";
//!
//!     /// An op with one operand.
//!     Unary {
//!         operands { input: INTEGER }
//!         results { result: INTEGER = same(input) }
//!         all { .format("$input attr-dict `:` type($input)").traits(PURE) }
//!
//!         /// Negates.
//!         NEG = "neg".with(&Fold(double_negation));
//!         /// Gives the magnitude.
//!         ABS = "abs".with(&patterns![abs_of_neg]);
//!     }
//! }
//!
//! fn double_negation(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
//!     let inner = Unary(op).input().defined_by(&NEG)?;
//!     Some(Unary(inner).input().into())
//! }
//!
//! fn abs_of_neg(rw: &mut Rewriter<'_>, abs: OpId) -> Option<()> {
//!     let neg = Unary(rw.op(abs)).input().defined_by(&NEG)?;
//!     rw.replace_with(abs, ABS::build(Unary(neg).input()));
//!     Some(())
//! }
//!
//! static DEMO: Dialect = Dialect { op_tables: &[OPS], ..Dialect::new("demo", "An example.") };
//! let mut ir = Ir::new(&Context::new(&[&DEMO]));
//! ir.ctx().set_allows_unregistered_dialects(true);
//! let text = r#"%x = "io.get"() : () -> i8  %n = demo.neg %x : i8  %a = demo.abs %n : i8  "io.put"(%a) : (i8) -> ()"#;
//! let module = ir.parse(&tilir_ir::Source::new("demo", text.as_bytes().to_vec())).unwrap().module;
//! assert!(canonicalize(&mut ir, module, &Greedy::default()).changed);
//! assert!(!ir.op(module).to_string().contains("demo.neg"));
//! ```

mod apply;
mod constants;
mod fold;
mod greedy;
mod hooks;
mod merge;
mod options;
mod patterns;
mod regions;
mod rewriter;
mod structure;
#[cfg(test)]
mod tests;
mod worklist;

pub use constants::constant_home;
pub use fold::{Fold, FoldFn, FoldResult, Folded, Materialize, fold, materialize};
pub use greedy::{Outcome, apply_patterns, canonicalize};
pub use options::{Greedy, RegionSimplification};
pub use patterns::{Pattern, PatternSet, Patterns};
pub use rewriter::Rewriter;
pub use structure::Structure;

pub use crate::interfaces::Constants;
pub use crate::patterns;

/// Makes a condition something that `?` can end a fold or a pattern on.
#[inline]
#[must_use]
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Empties a table in time proportional to what it holds, however large it once was.
fn clear_for_reuse<K, V>(table: &mut hashbrown::HashMap<K, V>) {
    if table.capacity() > 64 + 8 * table.len() {
        *table = hashbrown::HashMap::new();
    } else {
        table.clear();
    }
}
