//! The greedy driver, for `tilir.rewrite`.

use driver::bindings::{ExternalPattern, Verdict, apply_patterns};
use pyo3::prelude::*;
use tilir_ir::rewrite::{Greedy, RegionSimplification};

use crate::context::Session;
use crate::convert::{Object, Wrap};
use crate::operation::OperationBase;

/// A `GreedyRewriteConfig`, whose enums are integers.
#[derive(FromPyObject)]
struct Config {
    max_iterations: i64,
    max_num_rewrites: i64,
    use_top_down_traversal: bool,
    enable_folding: bool,
    enable_constant_cse: bool,
    strictness: u8,
    region_simplification_level: u8,
}

/// Applies patterns, each given as its root's name and its own, and says whether they converged.
/// `run(index, op)` tries one, and says whether it matched.
#[pyfunction]
pub fn apply_patterns_greedily(
    op: &OperationBase,
    patterns: Vec<(String, String)>,
    run: Py<PyAny>,
    config: Object<'_>,
) -> PyResult<bool> {
    const EXISTING_OPS: u8 = 2;
    let (py, config, root) = (config.py(), config.extract::<Config>()?, op.handle()?);
    let options = Greedy {
        top_down: config.use_top_down_traversal,
        regions: match config.region_simplification_level {
            0 => RegionSimplification::Disabled,
            1 => RegionSimplification::Normal,
            _ => RegionSimplification::Aggressive,
        },
        // A negative limit is none.
        max_iterations: config.max_iterations.try_into().ok(),
        max_rewrites: config.max_num_rewrites.try_into().ok(),
        fold: config.enable_folding,
        unique_constants: config.enable_constant_cse,
        ..Greedy::default()
    };
    let patterns: Vec<_> =
        patterns.into_iter().map(|(root, name)| ExternalPattern { root, name }).collect();
    let only_existing = config.strictness == EXISTING_OPS;
    root.context(py).run_with_callbacks("Failure while applying patterns", |work, callbacks| {
        apply_patterns(work, root.id, &patterns, &options, only_existing, |index, op| {
            match callbacks.call(|cx| run.bind(cx.py()).call1((index, op.wrap(cx)?))?.is_truthy()) {
                Some(true) => Verdict::Matched,
                Some(false) => Verdict::Unmatched,
                None => Verdict::Failed,
            }
        })
    })
}
