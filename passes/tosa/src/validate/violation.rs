//! What can be wrong with an op, and which targets would accept it.

use tilir_ir::prelude::*;
use tilir_tosa::signatures::{Mixed, Signature};
use tilir_tosa::target::{Extension, Feature, Level, Target};

/// One way in which an op or a function does not conform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The op.
    pub op: OpId,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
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

impl Fault {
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

/// A quantity that a level limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// The rank of a tensor.
    Rank,
    /// The bytes of a tensor.
    TensorBytes,
    /// An extent of a kernel, times its dilation.
    Kernel,
    /// The padding of a pool or a convolution.
    Padding,
    /// A stride.
    Stride,
    /// The factor of a resize.
    Scale,
    /// The control flow ops around an op, and itself.
    Nesting,
    /// The tensors in one list of operands or results.
    ListLength,
    /// The length of a shape that is computed, or computed with.
    ShapeLength,
}

impl Limit {
    /// The largest value that a level allows.
    pub const fn at(self, level: Level) -> u64 {
        let (eight_k, none) = match self {
            Self::Rank => (6, 32),
            Self::TensorBytes => (i32::MAX as u64, i64::MAX as u64),
            Self::Kernel | Self::Padding | Self::Stride => (8192, i32::MAX as u64),
            Self::Scale => (256, 2048),
            // MLIR counts the function as a level, so its tools refuse the last one that the specification allows.
            Self::Nesting => (5, 256),
            Self::ListLength => (64, 256),
            Self::ShapeLength => (16, 64),
        };
        match level {
            Level::EightK => eight_k,
            Level::None => none,
        }
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Rank => "rank",
            Self::TensorBytes => "tensor size in bytes",
            Self::Kernel => "kernel extent",
            Self::Padding => "padding",
            Self::Stride => "stride",
            Self::Scale => "scale factor",
            Self::Nesting => "nesting depth",
            Self::ListLength => "list length",
            Self::ShapeLength => "shape length",
        }
    }
}
