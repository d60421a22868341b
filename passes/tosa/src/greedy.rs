//! Running a pass's own patterns.

use tilir_ir::OpDef;
use tilir_ir::rewrite::{Greedy, Patterns, RegionSimplification, apply_patterns};
use tilir_pass::{PassContext, PassResult};

/// Applies patterns as MLIR's passes do: from the last op to the first, folding, removing dead ops
/// and merging constants on the way.
pub(crate) fn apply(cx: &mut PassContext<'_>, patterns: &[(&OpDef, Patterns)]) -> PassResult {
    let options =
        Greedy { top_down: false, regions: RegionSimplification::Aggressive, ..Greedy::default() };
    apply_patterns(cx.ir, cx.root, patterns, &options).check()?;
    Ok(())
}
