//! Why a run ends early.

use std::fmt::Display;

use crate::{Diagnostic, Op};

/// The kind of a [`Trap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapKind {
    /// The program has undefined behaviour on these inputs.
    Undefined,
    /// It needs more steps, nested calls or elements than are allowed.
    Limit,
    /// Every core that has not finished is blocked.
    Deadlock,
    /// An assertion failed, or the program cannot be run at all.
    Error,
}

/// The reason that a run gave no results.
#[derive(Debug)]
pub struct Trap {
    /// The kind of reason.
    pub kind: TrapKind,
    /// An error at the op where the run ended.
    pub diagnostic: Diagnostic,
}

/// A value, or the [`Trap`] that ends the run.
pub type Result<T, E = Trap> = std::result::Result<T, E>;

impl Trap {
    /// `op` does `what`, such as "divides by zero", which is undefined behaviour.
    #[cold]
    pub fn undefined(op: Op<'_>, what: impl Display) -> Self {
        let diagnostic = op.error(format_args!("{what}, which is undefined behaviour"));
        Self { kind: TrapKind::Undefined, diagnostic }
    }

    /// `op` needs more than is allowed.
    #[cold]
    pub fn limit(op: Op<'_>, message: impl Display) -> Self {
        Self { kind: TrapKind::Limit, diagnostic: op.error(message) }
    }

    /// `op` has no evaluation, or none for its types.
    #[cold]
    pub fn unsupported(op: Op<'_>) -> Self {
        op.error("cannot be run").into()
    }
}

impl From<Diagnostic> for Trap {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { kind: TrapKind::Error, diagnostic }
    }
}

impl From<Trap> for Diagnostic {
    fn from(trap: Trap) -> Self {
        trap.diagnostic
    }
}
