//! MLIR's C API on Tilir; `include/tilir.h` declares it.
//!
//! A handle is the number of a context and an id, so a null, stale or foreign one is recognised.
//! Each function is an entry of `api!`, which finds and locks the context of its arguments, turns
//! errors and panics into diagnostics, and records the declaration that the header is made from.

#![allow(non_snake_case, reason = "MLIR's names")]

#[cfg(not(target_pointer_width = "64"))]
compile_error!("a handle needs 64 bits");

mod attributes;
mod blocks;
mod call;
mod context;
mod elements;
#[cfg(test)]
mod header;
mod operations;
mod passes;
mod raw;
mod registry;
mod scope;
mod types;

pub use registry::set_registry;
pub use tilir_registry::Registry;

/// What every module of functions needs.
mod prelude {
    pub use tilir_bindings::{CallError, Result, item, position};
    pub use tilir_ir::{AttrId, AttrKind, TypeId, TypeKind};

    pub(crate) use crate::call::api;
    pub use crate::call::{Call, some};
    pub use crate::raw::*;
    pub use crate::scope::*;
}
