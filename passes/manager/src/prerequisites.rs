//! What a pass needs before it, checked before anything runs.

use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use tilir_ir::Op;

use crate::schedule::{Instance, Schedule};
use crate::{PassRegistry, PipelineError};

/// A pass that must come before the one that declares this.
#[derive(Clone, Copy, Debug)]
pub struct Prerequisite {
    /// The name of the earlier pass.
    pub pass: &'static str,
    /// Why, as the end of a sentence that goes "..., because".
    pub reason: &'static str,
    /// Whether the earlier pass must be in the pipeline at all, or only the order matters.
    pub is_required: bool,
    is_done: Option<fn(Op<'_>) -> bool>,
}

impl Prerequisite {
    /// `pass` must run earlier.
    pub const fn needs(pass: &'static str, reason: &'static str) -> Self {
        Prerequisite { pass, reason, is_required: true, is_done: None }
    }

    /// `pass` must run earlier if it runs at all.
    pub const fn after(pass: &'static str, reason: &'static str) -> Self {
        Prerequisite { is_required: false, ..Self::needs(pass, reason) }
    }

    /// Waives the prerequisite where `is_done` says that the input, given by its root, already has what it provides.
    pub const fn unless(self, is_done: fn(Op<'_>) -> bool) -> Self {
        Prerequisite { is_done: Some(is_done), ..self }
    }
}

/// An error for each prerequisite that is missing or misplaced, which says how to fix the pipeline.
pub(crate) fn check(
    schedule: &Schedule,
    registry: &PassRegistry,
    root: Op<'_>,
) -> Vec<PipelineError> {
    let passes = schedule.passes();
    let mut errors = Vec::new();
    for (index, pass) in passes.iter().enumerate() {
        let (earlier, later) = passes.split_at(index);
        let is_open = |needed: &Prerequisite| {
            !has(earlier, needed.pass) && !needed.is_done.is_some_and(|done| done(root))
        };
        for needed in pass.def.prerequisites {
            let is_late = has(later, needed.pass);
            if !(is_late || needed.is_required) || !is_open(needed) {
                continue;
            }
            let fix = match with_prerequisites(needed.pass, registry, is_open) {
                _ if is_late => format!("move '{}' in front of it", needed.pass),
                Ok(missing) => format!("add '{}' in front of it", missing.join("', then '")),
                Err(name) => {
                    format!("no order works, since the prerequisites of '{name}' lead back to it")
                }
            };
            let (name, Prerequisite { pass: needed, reason, .. }) = (pass.def.name, needed);
            errors
                .push(pass.origin.error(format!(
                    "'{name}' must come after '{needed}', because {reason}: {fix}"
                )));
        }
    }
    errors
}

fn has(passes: &[&Instance], name: &str) -> bool {
    passes.iter().any(|pass| pass.def.name == name)
}

/// `pass` after all that it still needs, in an order that works; or a pass on a cycle.
fn with_prerequisites(
    pass: &'static str,
    registry: &PassRegistry,
    is_open: impl Fn(&Prerequisite) -> bool,
) -> Result<Vec<&'static str>, &'static str> {
    let prerequisites = |name| registry.get(name).map_or(&[][..], |def| def.prerequisites);
    let mut missing = vec![pass];
    let mut next = 0;
    while let Some(&name) = missing.get(next) {
        for needed in prerequisites(name) {
            if needed.is_required && is_open(needed) && !missing.contains(&needed.pass) {
                missing.push(needed.pass);
            }
        }
        next += 1;
    }
    let mut order = DiGraph::<&str, ()>::new();
    missing.iter().for_each(|&name| _ = order.add_node(name));
    for (then, &name) in missing.iter().enumerate() {
        for first in prerequisites(name)
            .iter()
            .filter_map(|needed| missing.iter().position(|&name| name == needed.pass))
        {
            order.add_edge(NodeIndex::new(first), NodeIndex::new(then), ());
        }
    }
    let sorted = toposort(&order, None).map_err(|cycle| order[cycle.node_id()])?;
    Ok(sorted.into_iter().map(|node| order[node]).collect())
}
