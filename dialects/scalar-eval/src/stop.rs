//! Why a run ends early.

use std::fmt::Display;

use tilir_ir::{Diagnostic, Op};

/// The kind of a [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// The program has undefined behaviour on these inputs.
    Undefined,
    /// It needs more steps, nested calls or elements than are allowed.
    Limit,
    /// An assertion failed, or the program cannot be run at all.
    Error,
}

/// The reason that a run gave no results.
#[derive(Debug)]
pub struct Stop {
    /// The kind of reason.
    pub kind: StopKind,
    /// An error at the op where the run stopped.
    pub diagnostic: Diagnostic,
}

pub(crate) type Result<T> = std::result::Result<T, Stop>;

impl Stop {
    pub(crate) fn undefined(op: Op<'_>, what: impl Display) -> Self {
        Self {
            kind: StopKind::Undefined,
            diagnostic: op.error(format_args!("{what}, which is undefined behaviour")),
        }
    }

    pub(crate) fn limit(op: Op<'_>, message: impl Display) -> Self {
        Self { kind: StopKind::Limit, diagnostic: op.error(message) }
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { kind: StopKind::Error, diagnostic }
    }
}

impl From<Stop> for Diagnostic {
    fn from(stop: Stop) -> Self {
        stop.diagnostic
    }
}
