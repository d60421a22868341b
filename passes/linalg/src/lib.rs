//! The passes that lower linalg. Each is a [conversion](tilir_ir::conversion) of all structured ops at once.

mod generalize;
mod loops;

pub use generalize::GeneralizeNamedOps;
pub use loops::ConvertToLoops;
use tilir_ir::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};
use tilir_ir::rewrite::{Greedy, RegionSimplification, apply_patterns};
use tilir_ir::{Op, OpId, Result};
use tilir_linalg::Structured;
use tilir_pass::{PassContext, PassDef, PassResult};

/// Every pass of this crate.
pub const PASSES: &[PassDef] =
    &[PassDef::of::<ConvertToLoops>(), PassDef::of::<GeneralizeNamedOps>()];

/// Converts the structured ops that pass a test. As MLIR's passes do, it also folds ops and merges constants.
fn convert(
    cx: &mut PassContext<'_>,
    is_illegal: fn(Structured<'_>) -> bool,
    pattern: fn(&mut ConversionRewriter<'_>, OpId) -> Result,
) -> PassResult {
    fold(cx)?;
    let root = cx.root;
    let target = Target::default()
        .illegal_if(move |op: Op<'_>| op.id() != root && op.cast().is_some_and(is_illegal));
    let converted = Conversion::new(TypeConverter::default(), target)
        .pattern_for_any_op(pattern)
        .apply(cx.ir, root)?;
    cx.count("converted ops", converted.converted_ops);
    fold(cx)
}

fn fold(cx: &mut PassContext<'_>) -> PassResult {
    let options =
        Greedy { top_down: false, regions: RegionSimplification::Aggressive, ..Greedy::default() };
    apply_patterns(cx.ir, cx.root, &[], &options).check()?;
    Ok(())
}
