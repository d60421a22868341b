//! What can be wrong with an op, and which targets would accept it.

use tilir_ir::prelude::*;
use tilir_tosa::signatures::{Mixed, Signature};
pub use tilir_tosa::target::Limit;
use tilir_tosa::target::{Extension, Feature, Level, Target};

/// One way in which an op or a function does not conform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The op.
    pub op: OpId,
    /// What is wrong with it.
    pub fault: ViolationKind,
}

/// What is wrong with an op. It is also exported as `Fault`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    /// An element type that no version of the specification has.
    Element(TypeId),
    /// Element types that the target does not support for the operator; perhaps no target does.
    Signature(Signature),
    /// Two element types where the operator takes one.
    Mixed(Mixed),
    /// An attribute's value or a form of the operator that the target lacks.
    Feature {
        /// What the op uses.
        what: &'static str,
        /// What has it.
        feature: Feature,
    },
    /// A value beyond the target's level.
    Limit {
        /// Which limit.
        limit: Limit,
        /// The op's largest value; `u64::MAX` stands for any that is larger still.
        found: u64,
    },
    /// A tensor with an unknown rank or extent.
    UnknownShape {
        /// Its type.
        ty: TypeId,
        /// Whether its rank is known.
        is_ranked: bool,
        /// Whether it is in a function's signature, which is checked at every level.
        is_boundary: bool,
    },
    /// The operand of this name must be a constant.
    NotConstant(&'static str),
    /// The shape operand of this name leaves a value to follow from the others, with -1.
    Implied(&'static str),
    /// A function takes or returns this type, which is no tensor with elements.
    Boundary(TypeId),
    /// A condition that the specification puts on the operator does not hold.
    Condition(Diagnostic),
}

impl ViolationKind {
    /// The least features that would make the op conform, as alternatives. There is none if it is wrong on every target.
    pub fn needs(&self) -> Vec<Target> {
        let features = match *self {
            Self::Signature(signature) => return signature.needs(),
            Self::Feature { feature, .. } => vec![feature],
            Self::NotConstant(_) => vec![Feature::Extension(Extension::Dynamic)],
            Self::Limit { limit, found } if found <= limit.at(Level::None) => {
                vec![Feature::NoLevel]
            }
            Self::UnknownShape { is_ranked, is_boundary, .. } => {
                [is_ranked.then_some(Feature::Draft), (!is_boundary).then_some(Feature::NoLevel)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            _ => Vec::new(),
        };
        features.into_iter().map(Target::from).collect()
    }
}
