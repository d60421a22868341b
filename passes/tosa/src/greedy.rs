//! Running a pass's own patterns.

use tilir_ir::OpDef;
use tilir_ir::rewrite::{Greedy, Patterns, RegionSimplification, apply_patterns};
use tilir_pass::{PassContext, PassResult};

/// MLIR's passes go from the last op to the first.
fn options() -> Greedy {
    Greedy { top_down: false, regions: RegionSimplification::Aggressive, ..Greedy::default() }
}

/// Applies patterns as MLIR's passes do: folding, removing dead ops and merging constants on the way.
pub(crate) fn apply(cx: &mut PassContext<'_>, patterns: &[(&OpDef, Patterns)]) -> PassResult {
    apply_patterns(cx.ir, cx.root, patterns, &options()).check()?;
    Ok(())
}

/// As [`apply`] without patterns. Says whether anything changed.
pub(crate) fn fold(cx: &mut PassContext<'_>) -> tilir_ir::Result<bool> {
    Ok(apply_patterns(cx.ir, cx.root, &[], &options()).check()?.changed)
}
