//! The smallest target that resolves a list of violations.

use hashbrown::HashSet;
use tilir_tosa::target::Target;

use super::{Violation, ViolationKind};

/// Alternatives, one of which a target must include, and the first violation that has them.
#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub violation: Violation,
    /// Empty if no target will do.
    pub needs: Vec<Target>,
}

/// The distinct requirements of the violations.
pub(crate) fn requirements<'a>(
    violations: impl IntoIterator<Item = &'a Violation>,
) -> Vec<Requirement> {
    let (mut signatures, mut known, mut requirements) =
        (HashSet::new(), HashSet::new(), Vec::new());
    for violation in violations {
        if matches!(violation.fault, ViolationKind::Signature(signature) if !signatures.insert(signature))
        {
            continue;
        }
        let needs = violation.fault.needs();
        if known.insert(needs.clone()) {
            requirements.push(Requirement { violation: violation.clone(), needs });
        }
    }
    requirements
}

/// The smallest possible target that includes `base` and meets every requirement that some target can.
pub(crate) fn smallest_target(base: Target, requirements: &[Requirement]) -> Target {
    // Alternatives differ in only a few features (profile, version, level and `mxfp`), so the list stays short.
    let mut candidates = vec![base];
    for Requirement { needs, .. } in
        requirements.iter().filter(|requirement| !requirement.needs.is_empty())
    {
        let widened =
            candidates.iter().flat_map(|candidate| needs.iter().map(|&need| candidate.union(need)));
        candidates = Target::least(widened.collect());
    }
    Target::least(candidates.into_iter().map(Target::completed).collect())[0]
}
