//! The smallest target on which a module conforms.

use tilir_ir::Severity;
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::target::{Feature, Target, TargetEnv};

use crate::validate::{
    ErrorFormatter, Requirement, Validate, Violation, needs, requirements, smallest_target,
};

pass! {
    /// Attaches the smallest target on which the module validates, and says which op needs each part of it.
    ///
    /// It prefers version 1.0, then level 8k, then fewer extensions, then fewer profiles. If there is no such target,
    /// it reports what is wrong on every one.
    pub struct InferTarget: "tosa-infer-target" {}
}

impl Pass for InferTarget {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const NEEDS_VERIFYING: bool = false;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let module = cx.op();
        match infer_target(module) {
            Ok(inferred) => {
                cx.emit(inferred.explanation(module));
                TargetEnv::from(inferred.target).attach(cx.ir, cx.root);
            }
            Err(violations) => {
                let mut formatter =
                    ErrorFormatter::new(cx.ir, Target::EVERYTHING, &violations, true);
                let mut errors: Vec<_> =
                    violations.iter().map(|violation| formatter.error(violation)).collect();
                let count = counted(errors.len(), "violation");
                errors.push(module.error(format_args!(
                    "conforms on no target: with every profile and extension, {count} would remain"
                )));
                cx.emit_all(errors);
            }
        }
        Ok(())
    }
}

/// The smallest target of a module.
#[derive(Clone, Debug)]
pub struct Inferred {
    /// The target.
    pub target: Target,
    requirements: Vec<Requirement>,
}

/// The smallest target on which `module` validates, or else the violations that remain on every target.
pub fn infer_target(module: Op<'_>) -> Result<Inferred, Vec<Violation>> {
    let requirements = requirements(&Validate::default().violations(module, Target::BARE));
    if requirements.iter().any(|requirement| requirement.needs.is_empty()) {
        return Err(Validate::default().violations(module, Target::EVERYTHING));
    }
    Ok(Inferred { target: smallest_target(Target::BARE, &requirements), requirements })
}

impl Inferred {
    /// A violation that the target would have without one of its features.
    pub fn reason(&self, feature: Feature) -> Option<&Violation> {
        let without = self.target.minus(feature.into());
        let unmet = self
            .requirements
            .iter()
            .filter(|requirement| !requirement.needs.iter().any(|&need| without.includes(need)));
        // An op that has no other choice explains more than one that any profile would do for.
        unmet
            .min_by_key(|requirement| requirement.needs.len())
            .map(|requirement| &requirement.violation)
    }

    fn explanation(&self, module: Op<'_>) -> Diagnostic {
        let remark = Diagnostic::new(
            Severity::Remark,
            Loc::UNKNOWN,
            format_args!("the smallest target is '{}'", self.target),
        );
        self.target.features().fold(remark, |remark, feature| {
            let Some(Violation { op, fault }) = self.reason(feature) else { return remark };
            let op = module.ir().op(*op);
            remark.with_note(
                op.loc(),
                format_args!("'{}' {}", op.name(), needs(op.ctx(), feature, fault)),
            )
        })
    }
}
