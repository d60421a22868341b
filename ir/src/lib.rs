//! The core of Tilir: an MLIR-compatible intermediate representation.
