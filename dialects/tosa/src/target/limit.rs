//! What the levels limit.

use super::Level;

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

    /// What the quantity is called in messages.
    pub const fn name(self) -> &'static str {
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
