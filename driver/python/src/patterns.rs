//! The drivers and the rewriter of `tilir.rewrite`.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use driver::bindings::{ExternalPattern, Verdict, apply_patterns};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use tilir_ir::rewrite::{Greedy, RegionSimplification};
use tilir_ir::{Loc, Op, OpId, Position, ValueId};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap};
use crate::operation::{OperationBase, ViewClass};
use crate::scope::{self, InsertionPoint};
use crate::values::Value;

/// Edits the IR for one call of a pattern.
#[pyclass(frozen, module = "tilir.rewrite")]
pub struct PatternRewriter {
    matched: Handle<OpId>,
    has_returned: AtomicBool,
}

impl PatternRewriter {
    fn matched(&self) -> PyResult<&Handle<OpId>> {
        match self.has_returned.load(Ordering::Relaxed) {
            true => Err(PyRuntimeError::new_err("the pattern has returned already")),
            false => Ok(&self.matched),
        }
    }
}

#[pymethods]
impl PatternRewriter {
    /// The place before the op that the pattern was given.
    #[getter]
    fn ip(&self, py: Python<'_>) -> PyResult<InsertionPoint> {
        let matched = self.matched()?;
        InsertionPoint::at(matched.context(py), Position::Before(matched.id))
    }

    /// Gives the uses of an op's results to another op's results or to values, and erases it.
    #[pyo3(signature = (op, new_op=None, *, values=None))]
    fn replace_op(
        &self,
        op: &Object<'_>,
        new_op: Option<&Object<'_>>,
        values: Option<&Object<'_>>,
    ) -> PyResult<()> {
        let context = self.matched()?.context(op.py());
        let old = OpId::unwrap(op, context)?;
        let missing =
            || PyTypeError::new_err("expected an operation or values to replace the operation");
        let given = new_op.or(values).ok_or_else(missing)?;
        if let Ok(new) = given.cast::<OperationBase>() {
            let new = new.get().handle()?.id_in(context)?;
            return context.run(|work| work.replace(old, &work.op(new)?.results().ids()));
        }
        let values = match given.is_instance_of::<Value>() {
            true => vec![ValueId::unwrap(given, context)?],
            false => Vec::unwrap(given, context)?,
        };
        context.run(|work| work.replace(old, &values))
    }

    /// Erases an op whose results are not used.
    fn erase_op(&self, op: &Object<'_>) -> PyResult<()> {
        let context = self.matched()?.context(op.py());
        let op = OpId::unwrap(op, context)?;
        context.run(|work| work.erase_unused(op))
    }
}

/// A function `fn(op, rewriter)`, and the class of the ops that it takes.
struct Pattern {
    function: Py<PyAny>,
    class: ViewClass,
}

/// The name of a pattern's root, its own name, and its function.
type Listed = (String, String, Py<PyAny>);

fn unpack(py: Python<'_>, listed: Vec<Listed>) -> PyResult<(Vec<ExternalPattern>, Vec<Pattern>)> {
    let split = |(root, name, function): Listed| {
        let class = ViewClass::of(py, &root)?;
        Ok((ExternalPattern { root, name }, Pattern { function, class }))
    };
    listed.into_iter().map(split).collect()
}

impl Pattern {
    /// Runs the function. New ops get `loc`, unless they are given another.
    fn matches(&self, context: &Bound<'_, Context>, op: OpId, loc: Loc) -> PyResult<bool> {
        let (py, view) = (context.py(), self.class.view(context, op)?);
        let (matched, has_returned) = (Handle::new(context, op), AtomicBool::new(false));
        let rewriter = Bound::new(py, PatternRewriter { matched, has_returned })?;
        scope::enter_loc(&rewriter, context, loc);
        let answer = self.function.bind(py).call1((view, &rewriter));
        rewriter.get().has_returned.store(true, Ordering::Relaxed);
        let left = scope::exit(&rewriter);
        let is_unmatched = answer?.is_truthy()?;
        left.map(|()| !is_unmatched)
    }
}

/// Applies the first pattern that matches to each op inside `op`, once and inner ops first.
#[pyfunction]
pub fn walk_and_apply_patterns(
    py: Python<'_>,
    op: &OperationBase,
    patterns: Vec<Listed>,
) -> PyResult<()> {
    let (root, (names, patterns)) = (op.handle()?, unpack(py, patterns)?);
    let mut by_root = BTreeMap::<&str, Vec<&Pattern>>::new();
    for (name, pattern) in names.iter().zip(&patterns) {
        by_root.entry(&name.root).or_default().push(pattern);
    }
    let candidates: Vec<_> = root.run(py, |work, root| {
        let inner = work.op(root)?.walk_post_order().filter(|op| op.id() != root);
        Ok(inner.filter_map(|op| Some((op.id(), by_root.get(op.name())?))).collect())
    })?;
    let context = root.context(py);
    for (op, patterns) in candidates {
        for pattern in patterns {
            let Some(loc) = context.run(|work| Ok(work.op(op).ok().map(Op::loc)))? else { break };
            if pattern.matches(context, op, loc)? {
                break;
            }
        }
    }
    Ok(())
}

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

/// Applies patterns and folds until nothing changes, and raises if that does not happen.
#[pyfunction]
pub fn apply_patterns_greedily(
    op: &OperationBase,
    patterns: Vec<Listed>,
    config: Object<'_>,
) -> PyResult<()> {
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
    let (names, patterns) = unpack(py, patterns)?;
    let only_existing = config.strictness == EXISTING_OPS;
    let mut last_match = None;
    let converged = root.context(py).run_with_callbacks(
        "Failure while applying patterns",
        |work, callbacks| {
            apply_patterns(work, root.id, &names, &options, only_existing, |index, op, loc| {
                match callbacks.call(|context| patterns[index].matches(context, op, loc)) {
                    Some(true) => {
                        last_match = Some(&names[index].name);
                        Verdict::Matched
                    }
                    Some(false) => Verdict::Unmatched,
                    None => Verdict::Failed,
                }
            })
        },
    )?;
    if converged {
        return Ok(());
    }
    let hint =
        last_match.map(|name| format!("; the last to match was '{name}'")).unwrap_or_default();
    Err(PyRuntimeError::new_err(format!("pattern application failed to converge{hint}")))
}
