//! The words for a violation: its error, and the cause and remedy that it shares with others.

use hashbrown::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use tilir_ir::Cause;
use tilir_ir::prelude::*;
use tilir_ir::{clip, joined};
use tilir_tosa::signatures::{ElementType, Mixed, Signature};
use tilir_tosa::target::{Extension, Feature, Level, Target};

use super::{Fault, Violation, demands, smallest_target};
use crate::legalize;

/// Turns the violations of one target into errors.
pub(crate) struct Wording<'a> {
    ir: &'a Ir,
    target: Target,
    /// The target that every remedy names: it resolves all that the target is to blame for.
    sufficient: Target,
    /// Whether the target is that of a nested module, which `--tosa-attach-target` leaves as it is.
    pub is_nested: bool,
    suggests_legalizing: bool,
    /// The text and cause for each signature, since a wrong target repeats a few of them many times.
    signatures: HashMap<Signature, (String, Arc<Cause>)>,
}

/// What an op has that a target may lack; `None` where that is the operator itself.
fn subject(ctx: &Context, fault: &Fault) -> Option<String> {
    Some(match *fault {
        Fault::Signature(signature) if signature.types().next().is_some() => signature.to_string(),
        Fault::Feature { what, .. } => what.into(),
        Fault::Limit { limit, found: u64::MAX } => format!("a {} of 2^64 or more", limit.name()),
        Fault::Limit { limit, found } => format!("a {} of {found}", limit.name()),
        Fault::UnknownShape { ty, .. } => {
            format!("the unknown shape of '{}'", clip(ctx.ty(ty), 200))
        }
        Fault::NotConstant(operand) => format!("a non-constant '{operand}'"),
        _ => return None,
    })
}

/// `needs profile pro_fp for f32`
pub(crate) fn needs(ctx: &Context, what: impl Display, fault: &Fault) -> String {
    subject(ctx, fault)
        .map_or_else(|| format!("needs {what}"), |subject| format!("needs {what} for {subject}"))
}

fn cause(rule: &'static str, summary: impl Display, remedy: Option<String>) -> Arc<Cause> {
    Arc::new(Cause { rule, summary: summary.to_string(), remedy })
}

fn all_of(features: Target) -> impl Display {
    joined(features.features(), " and ")
}

impl<'a> Wording<'a> {
    pub(crate) fn new(
        ir: &'a Ir,
        target: Target,
        violations: &[Violation],
        suggests_legalizing: bool,
    ) -> Self {
        // Unknown shapes have a remedy of their own.
        let blamed = violations.iter().filter(|it| !matches!(it.fault, Fault::UnknownShape { .. }));
        let sufficient = smallest_target(target, &demands(blamed));
        Self {
            ir,
            target,
            sufficient,
            is_nested: false,
            suggests_legalizing,
            signatures: HashMap::new(),
        }
    }

    pub(crate) fn error(&mut self, violation: &Violation) -> Diagnostic {
        let (op, fault) = (self.ir.op(violation.op), &violation.fault);
        let (message, cause) = match fault {
            Fault::Condition(error) => {
                return error.clone().with_cause(cause("tosa-error-if", error.message(), None));
            }
            Fault::Signature(signature) if let Some(known) = self.signatures.get(signature) => {
                known.clone()
            }
            Fault::Signature(signature) => {
                let words = self.words(op, fault);
                self.signatures.entry(*signature).or_insert(words).clone()
            }
            _ => self.words(op, fault),
        };
        op.error(message).with_cause(cause)
    }

    fn words(&self, op: Op<'_>, fault: &Fault) -> (String, Arc<Cause>) {
        const FIX_SHAPES: &str = "fix the shapes of the inputs with --tosa-input-shape=batch=N or --tosa-input-shape=args=arg0:AxB";
        let (ctx, level) = (op.ctx(), self.target.level());

        let lacking =
            Target::least(fault.needs().into_iter().map(|need| need.minus(self.target)).collect());
        match *fault {
            Fault::Element(ty) => {
                let text = clip(ctx.ty(ty), 200);
                let message = format!("is not profile-aligned: element type '{text}' is not legal");
                (message, self.element_cause(ctx.ty(ty)))
            }
            Fault::Signature(signature) if lacking.is_empty() => {
                let nearest = signature.nearest(self.target);
                let message = format!(
                    "has no signature for {signature} on any target; the nearest: {}",
                    joined(nearest.iter().take(3), ", ")
                );
                let remedy = self.legalizing(fault).unwrap_or("cast the operands to a supported signature; docs/reference/tosa-signatures.md lists them");
                (
                    message,
                    cause(
                        "tosa-signature",
                        format_args!("no target has '{}' for {signature}", op.name()),
                        Some(remedy.into()),
                    ),
                )
            }
            Fault::Mixed(Mixed(column, a, b)) => (
                format!("has both {a} and {b} as its {column}, but takes one element type there"),
                cause("tosa-signature", format_args!("'{}' mixes element types", op.name()), None),
            ),
            Fault::Limit { limit, .. } => {
                let (most, subject) = (limit.at(level), subject(ctx, fault).unwrap_or_default());
                let summary =
                    format_args!("the {} is over the limit of level {level}, {most}", limit.name());
                let remedy =
                    (level == Level::EightK && !lacking.is_empty()).then(|| self.retargeting());
                (
                    format!("has {subject}, but level {level} allows at most {most}"),
                    cause("tosa-level", summary, remedy),
                )
            }
            Fault::UnknownShape { ty, is_ranked, .. } => {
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
            Fault::Implied(operand) => {
                let remedy = "--tosa-input-shape and --tosa-legalize fill the value in where the input's shape is known";
                let message = format!(
                    "has -1 in its '{operand}', but the specification needs every value written out"
                );
                (message, cause("tosa-shape", "a shape operand holds -1", Some(remedy.into())))
            }
            Fault::Boundary(ty) => {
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
                let message = needs(ctx, alternatives, fault) + ", but the target lacks that";
                let chosen = lacking.iter().find(|&&features| self.sufficient.includes(features));
                (message, self.lacking_cause(fault, *chosen.unwrap_or(&lacking[0])))
            }
        }
    }

    fn element_cause(&self, ty: Type<'_>) -> Arc<Cause> {
        let (kind, remedy) = match ty.id() {
            _ if ty.storage_element() != ty => (
                "quantized types".into(),
                Some("replace each by its storage type; zero points and scales are operands"),
            ),
            _ if ty.is_integer() && !ty.is_signless() => (
                format!("'{ty}'"),
                Some("make integers signless with --tosa-convert-integer-type-to-signless"),
            ),
            id => (format!("'{}'", clip(ty, 200)), self.legalizing(&Fault::Element(id))),
        };
        cause(
            "tosa-element-type",
            format_args!("TOSA does not have {kind}"),
            remedy.map(String::from),
        )
    }

    fn lacking_cause(&self, fault: &Fault, lacking: Target) -> Arc<Cause> {
        // Legalization is the likelier remedy only for what the 1.1 draft added.
        let is_new =
            lacking.has(Feature::Draft) || lacking.has(Feature::Extension(Extension::Int64));
        let remedy = match self.legalizing(fault).filter(|_| is_new) {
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

    fn legalizing(&self, fault: &Fault) -> Option<&'static str> {
        let narrows = !self.target.has(Feature::Extension(Extension::Int64));
        let remedy = match fault {
            Fault::Element(TypeId::F64) => "narrow to f32 with --tosa-legalize",
            Fault::Signature(signature)
                if narrows && signature.types().any(|ty| ty == ElementType::I64) =>
            {
                "narrow to i32 with --tosa-legalize"
            }
            Fault::Signature(signature) if legalize::has_rewrite(signature.opcode()) => {
                "try --tosa-legalize"
            }
            Fault::Feature { feature: Feature::Draft, .. } => "try --tosa-legalize",
            _ => return None,
        };
        self.suggests_legalizing.then_some(remedy)
    }
}
