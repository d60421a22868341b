//! What each operator computes, on tensors and plain parameters. Nothing here knows the IR.
//!
//! Kernels trust the shapes of their operands, which the dialect's shape rules have checked.

pub(crate) mod conv;
pub(crate) mod convert;
mod dot;
pub(crate) mod elementwise;
pub(crate) mod fft;
pub(crate) mod layout;
mod map;
pub(crate) mod pool;
pub(crate) mod reduce;
pub(crate) mod resize;
mod scalar;
mod window;

pub(crate) use convert::wrap;
pub(crate) use scalar::Extremum;
pub(crate) use window::Slide;
