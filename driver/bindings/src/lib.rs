//! What bindings for other languages share.
//!
//! Their callers hold ids for as long as they like and may pass anything. So a [`Workspace`] checks
//! every id and every edit, and answers a [`CallError`] where the [`Ir`](tilir_ir::Ir) would panic.

mod builtin;
mod callbacks;
mod journal;
mod patterns;
mod pipeline;
pub mod python;
mod symbols;
mod walk;
mod workspace;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use builtin::{
    attr_kind, checked_type, dense_attr, dense_element, float_attr, memref_affine_map,
    memref_layout, opaque_attr, opaque_type, resource_attr, sparse_attr, strides_and_offset,
    type_kind,
};
pub use patterns::{ExternalPattern, Verdict, apply_patterns};
pub use pipeline::{RunOptions, run_pipeline};
pub use symbols::SymbolTable;
use tilir_ir::Diagnostic;
pub use walk::Walker;
pub use workspace::Workspace;

/// A value, or why a call has none.
pub type Result<T = (), E = CallError> = std::result::Result<T, E>;

/// Why a call from another language fails.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The handle of an op, a block, a region or a value has outlived it.
    #[error("the {0} has been erased")]
    Erased(&'static str),
    /// An index past the end of a list.
    #[error("index {index} is out of range for a length of {len}")]
    OutOfRange {
        /// What was asked for.
        index: isize,
        /// The length of the list.
        len: usize,
    },
    /// Any other wrong argument.
    #[error("{0}")]
    Misuse(String),
    /// What is wrong with the caller's IR or text.
    #[error("{}", tilir_ir::joined(.0, "; "))]
    Diagnostics(Vec<Diagnostic>),
    /// A panic, with its message.
    #[error("internal error in Tilir: {0}")]
    Internal(String),
}

impl CallError {
    /// A [`Misuse`](Self::Misuse) with this message.
    pub fn misuse(message: impl Display) -> Self {
        Self::Misuse(tilir_ir::clip(message, 1000))
    }
}

impl From<Diagnostic> for CallError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostics(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for CallError {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Diagnostics(diagnostics)
    }
}

/// Runs `call`, and turns a panic into [`CallError::Internal`].
pub fn guarded<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let literal = || payload.downcast_ref::<&str>().map(ToString::to_string);
        let message = payload.downcast_ref::<String>().cloned().or_else(literal);
        Err(CallError::Internal(message.unwrap_or_default()))
    })
}

/// `index` as a position in a list of `len` items.
pub fn position(index: isize, len: usize) -> Result<usize> {
    usize::try_from(index).ok().filter(|&at| at < len).ok_or(CallError::OutOfRange { index, len })
}

/// The item at `index`.
pub fn item<T>(items: impl IntoIterator<Item = T, IntoIter: Clone>, index: isize) -> Result<T> {
    let items = items.into_iter();
    let found = usize::try_from(index).ok().and_then(|at| items.clone().nth(at));
    found.ok_or_else(|| CallError::OutOfRange { index, len: items.count() })
}
