//! The message for a violation: its error, and the cause and remedy that it shares with others.

use hashbrown::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use tilir_ir::prelude::*;
use tilir_ir::{Cause, Fix, clip, joined};
use tilir_tosa::signatures::{ElementType, Mixed, Signature};
use tilir_tosa::target::{Extension, Feature, Level, Profile, Target, TargetEnv};

use super::{Violation, ViolationKind, requirements, smallest_target};
use crate::legalize;

/// Turns the violations of one target into errors.
pub(crate) struct ErrorFormatter<'a> {
    ir: &'a Ir,
    target: Target,
    /// The target that every remedy names: it resolves every violation that another target can.
    sufficient: Target,
    /// Whether the target is that of a nested module, which `--tosa-attach-target` leaves as it is.
    pub is_nested: bool,
    suggests_legalizing: bool,
    /// Writes the sufficient target in place of the one in the text.
    fix: Option<Arc<Fix>>,
    /// The text and cause for each signature, since a wrong target repeats a few of them many times.
    signatures: HashMap<Signature, (String, Arc<Cause>)>,
}

/// What an op has that a target may lack; `None` where that is the operator itself.
fn subject(ctx: &Context, kind: &ViolationKind) -> Option<String> {
    Some(match *kind {
        ViolationKind::Signature(signature) if signature.types().next().is_some() => {
            signature.to_string()
        }
        ViolationKind::Feature { what, .. } => what.into(),
        ViolationKind::Limit { limit, found: u64::MAX } => {
            format!("a {} of 2^64 or more", limit.name())
        }
        ViolationKind::Limit { limit, found } => format!("a {} of {found}", limit.name()),
        ViolationKind::UnknownShape { ty, .. } => {
            format!("the unknown shape of '{}'", clip(ctx.ty(ty), 200))
        }
        ViolationKind::NotConstant(operand) => format!("a non-constant '{operand}'"),
        _ => return None,
    })
}

/// `needs profile pro_fp for f32`
pub(crate) fn needs(ctx: &Context, what: impl Display, kind: &ViolationKind) -> String {
    subject(ctx, kind)
        .map_or_else(|| format!("needs {what}"), |subject| format!("needs {what} for {subject}"))
}

fn cause(rule: &'static str, summary: impl Display, remedy: Option<String>) -> Arc<Cause> {
    Arc::new(Cause { rule, summary: summary.to_string(), remedy })
}

fn all_of(features: Target) -> impl Display {
    joined(features.features(), " and ")
}

impl<'a> ErrorFormatter<'a> {
    pub(crate) fn new(
        ir: &'a Ir,
        target: Target,
        violations: &[Violation],
        suggests_legalizing: bool,
    ) -> Self {
        // Unknown shapes have a remedy of their own.
        let resolvable =
            violations.iter().filter(|it| !matches!(it.fault, ViolationKind::UnknownShape { .. }));
        let sufficient = smallest_target(target, &requirements(resolvable));
        Self {
            ir,
            target,
            sufficient,
            is_nested: false,
            suggests_legalizing,
            fix: None,
            signatures: HashMap::new(),
        }
    }

    /// Gives the errors that the sufficient target resolves a fix, if `module` has a target to replace.
    pub(crate) fn offer_retargeting(&mut self, module: Op<'_>) {
        if self.sufficient != self.target && TargetEnv::on(module).is_some() {
            let edits = vec![TargetEnv::from(self.sufficient).replacing_that_of(module)];
            let title = format!("Change the target to '{}'", self.sufficient);
            self.fix = Some(Arc::new(Fix { title, edits }));
        }
    }

    pub(crate) fn error(&mut self, violation: &Violation) -> Diagnostic {
        let (op, kind) = (self.ir.op(violation.op), &violation.fault);
        let (message, cause) = match kind {
            ViolationKind::Condition(error) => {
                return error.clone().with_cause(cause("tosa-error-if", error.message(), None));
            }
            ViolationKind::Signature(signature)
                if let Some(known) = self.signatures.get(signature) =>
            {
                known.clone()
            }
            ViolationKind::Signature(signature) => {
                let text = self.message_and_cause(op, kind);
                self.signatures.entry(*signature).or_insert(text).clone()
            }
            _ => self.message_and_cause(op, kind),
        };
        let error = op.error(message).with_cause(cause);
        let is_resolved = || kind.needs().into_iter().any(|need| self.sufficient.includes(need));
        match self.fix.clone().filter(|_| is_resolved()) {
            Some(fix) => error.with_fix(fix),
            None => error,
        }
    }

    fn message_and_cause(&self, op: Op<'_>, kind: &ViolationKind) -> (String, Arc<Cause>) {
        const FIX_SHAPES: &str = "fix the shapes of the inputs with --tosa-input-shape=batch=N or --tosa-input-shape=args=arg0:AxB";
        let (ctx, level) = (op.ctx(), self.target.level());

        let lacking =
            Target::least(kind.needs().into_iter().map(|need| need.minus(self.target)).collect());
        match *kind {
            ViolationKind::Element(ty) => {
                let text = clip(ctx.ty(ty), 200);
                let message = format!("is not profile-aligned: element type '{text}' is not legal");
                (message, self.element_cause(ctx.ty(ty)))
            }
            ViolationKind::Signature(signature) if lacking.is_empty() => {
                let nearest = signature.nearest(self.target);
                let message = format!(
                    "has no signature for {signature} on any target; the nearest: {}",
                    joined(nearest.iter().take(3), ", ")
                );
                let remedy = self.legalizing(kind).unwrap_or("cast the operands to a supported signature; docs/reference/tosa-signatures.md lists them");
                (
                    message,
                    cause(
                        "tosa-signature",
                        format_args!("no target has '{}' for {signature}", op.name()),
                        Some(remedy.into()),
                    ),
                )
            }
            ViolationKind::Mixed(Mixed(column, a, b)) => (
                format!("has both {a} and {b} as its {column}, but takes one element type there"),
                cause("tosa-signature", format_args!("'{}' mixes element types", op.name()), None),
            ),
            ViolationKind::Limit { limit, .. } => {
                let (most, subject) = (limit.at(level), subject(ctx, kind).unwrap_or_default());
                let summary =
                    format_args!("the {} is over the limit of level {level}, {most}", limit.name());
                let remedy =
                    (level == Level::EightK && !lacking.is_empty()).then(|| self.retargeting());
                (
                    format!("has {subject}, but level {level} allows at most {most}"),
                    cause("tosa-level", summary, remedy),
                )
            }
            ViolationKind::UnknownShape { ty, is_ranked, .. } => {
                let (unknown, rule) = if is_ranked {
                    ("an extent", "version 1.0 needs static shapes")
                } else {
                    ("a rank", "TOSA needs ranked tensors")
                };
                let message = format!("has the type '{}', but {rule}", clip(ctx.ty(ty), 200));
                (
                    message,
                    cause(
                        "tosa-shape",
                        format_args!("{unknown} is not known"),
                        Some(FIX_SHAPES.into()),
                    ),
                )
            }
            ViolationKind::Implied(operand) => {
                let remedy = "--tosa-input-shape and --tosa-legalize fill the value in where the input's shape is known";
                let message = format!(
                    "has -1 in its '{operand}', but the specification needs every value written out"
                );
                (message, cause("tosa-shape", "a shape operand holds -1", Some(remedy.into())))
            }
            ViolationKind::Boundary(ty) => {
                let message = format!(
                    "takes or returns '{}', but a graph's inputs and outputs are tensors with elements",
                    clip(ctx.ty(ty), 200)
                );
                let remedy = "if the function is no TOSA graph, use --tosa-validate=validate-function-signature=false";
                (
                    message,
                    cause(
                        "tosa-function",
                        "a function's signature is not a graph's",
                        Some(remedy.into()),
                    ),
                )
            }
            _ => {
                let alternatives = joined(lacking.iter().copied().map(all_of), ", or ");
                let message = needs(ctx, alternatives, kind) + ", but the target lacks that";
                let chosen = lacking.iter().find(|&&features| self.sufficient.includes(features));
                (message, self.lacking_cause(kind, *chosen.unwrap_or(&lacking[0])))
            }
        }
    }

    fn element_cause(&self, ty: Type<'_>) -> Arc<Cause> {
        let (what, remedy) = match ty.id() {
            _ if ty.storage_element() != ty => (
                "quantized types".into(),
                Some("replace each by its storage type; zero points and scales are operands"),
            ),
            _ if ty.is_integer() && !ty.is_signless() => (
                format!("'{ty}'"),
                Some("make integers signless with --tosa-convert-integer-type-to-signless"),
            ),
            id => (format!("'{}'", clip(ty, 200)), self.legalizing(&ViolationKind::Element(id))),
        };
        cause(
            "tosa-element-type",
            format_args!("TOSA does not have {what}"),
            remedy.map(String::from),
        )
    }

    fn lacking_cause(&self, kind: &ViolationKind, lacking: Target) -> Arc<Cause> {
        // Legalization is the likelier remedy only for what the 1.1 draft added.
        let is_new =
            lacking.has(Feature::Draft) || lacking.has(Feature::Extension(Extension::Int64));
        let has_only_integers = lacking.has(Feature::Profile(Profile::Float))
            && self.target.has(Feature::Profile(Profile::Int));
        let quantizing = (has_only_integers && self.suggests_legalizing)
            .then_some("make an integer graph with --tosa-quantize");
        let remedy = match quantizing.or(self.legalizing(kind).filter(|_| is_new)) {
            Some(rewrite) => format!("{rewrite}, or {}", self.retargeting()),
            None => self.retargeting(),
        };
        cause("tosa-target", format_args!("the target lacks {}", all_of(lacking)), Some(remedy))
    }

    fn retargeting(&self) -> String {
        match self.is_nested {
            true => format!("give the nested module the target '{}'", self.sufficient),
            false => format!("use --tosa-attach-target='{}'", self.sufficient),
        }
    }

    fn legalizing(&self, kind: &ViolationKind) -> Option<&'static str> {
        let narrows = !self.target.has(Feature::Extension(Extension::Int64));
        let remedy = match kind {
            ViolationKind::Element(TypeId::F64) => "narrow to f32 with --tosa-legalize",
            ViolationKind::Signature(signature)
                if narrows && signature.types().any(|ty| ty == ElementType::I64) =>
            {
                "narrow to i32 with --tosa-legalize"
            }
            ViolationKind::Signature(signature) if legalize::has_rewrite(signature.opcode()) => {
                "try --tosa-legalize"
            }
            ViolationKind::Feature { feature: Feature::Draft, .. } => "try --tosa-legalize",
            _ => return None,
        };
        self.suggests_legalizing.then_some(remedy)
    }
}
