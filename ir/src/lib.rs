//! The core of Tilir: an MLIR-compatible intermediate representation.

pub mod affine;
pub mod num;
