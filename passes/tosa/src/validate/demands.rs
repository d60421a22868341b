//! The smallest target that resolves a list of violations.

use hashbrown::HashSet;
use tilir_tosa::target::Target;

use super::{Fault, Violation};

/// Alternatives, one of which a target must include, and the first violation that has them.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    pub violation: Violation,
    /// Empty if no target will do.
    pub needs: Vec<Target>,
}

/// The distinct demands of the violations.
pub(crate) fn demands<'a>(violations: impl IntoIterator<Item = &'a Violation>) -> Vec<Demand> {
    let (mut signatures, mut known, mut demands) = (HashSet::new(), HashSet::new(), Vec::new());
    for violation in violations {
        if matches!(violation.fault, Fault::Signature(signature) if !signatures.insert(signature)) {
            continue;
        }
        let needs = violation.fault.needs();
        if known.insert(needs.clone()) {
            demands.push(Demand { violation: violation.clone(), needs });
        }
    }
    demands
}

/// The smallest possible target that includes `base` and meets every demand that some target can.
pub(crate) fn smallest_target(base: Target, demands: &[Demand]) -> Target {
    // Alternatives differ in only a few features (profile, version, level and `mxfp`), so the list stays short.
    let mut candidates = vec![base];
    for Demand { needs, .. } in demands.iter().filter(|demand| !demand.needs.is_empty()) {
        let widened =
            candidates.iter().flat_map(|candidate| needs.iter().map(|&need| candidate.union(need)));
        candidates = Target::least(widened.collect());
    }
    Target::least(candidates.into_iter().map(Target::completed).collect())[0]
}
