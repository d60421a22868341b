//! What each operator computes, as steps of a plan. Nothing here knows the IR.
//!
//! Kernels trust the shapes of their operands, which the dialect's shape rules have checked.

mod accumulate;
pub(crate) mod block_scales;
pub(crate) mod concat;
pub(crate) mod convert;
pub(crate) mod elementwise;
pub(crate) mod fft;
pub(crate) mod functions;
pub(crate) mod indexed;
pub(crate) mod pool;
pub(crate) mod products;
pub(crate) mod reduce;
pub(crate) mod resize;
mod scalar;
mod window;

pub(crate) use scalar::Extremum;
pub(crate) use window::Slide;
