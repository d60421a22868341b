//! Changes to the text that resolve a diagnostic.

use std::fmt::Display;

use crate::Loc;

/// A change that resolves a [`Diagnostic`](crate::Diagnostic). An editor offers it as a quick fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What it does, as a short command such as `Change to 'tosa.add'`.
    pub title: String,
    /// Its parts, which do not overlap.
    pub edits: Vec<Edit>,
}

/// A part of a [`Fix`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Edit {
    /// Replaces `len` bytes at `loc` with `text`.
    Replace { loc: Loc, len: usize, text: String },
    /// Inserts `ops`, each on a line of its own, in front of the op at the location `op`.
    InsertBefore { op: Loc, ops: Vec<String> },
    /// Writes `value` in place of the value that the attribute `name` has in a dictionary of the op at `op`.
    ReplaceAttr { op: Loc, name: &'static str, value: String },
}

impl Fix {
    /// A fix that is one [`Edit::Replace`].
    pub fn replace(title: impl Display, loc: Loc, len: usize, text: impl Into<String>) -> Self {
        let edit = Edit::Replace { loc, len, text: text.into() };
        Self { title: title.to_string(), edits: vec![edit] }
    }

    /// The fix for a misspelled name of `len` bytes at `loc`.
    pub fn respell(loc: Loc, len: usize, name: &str) -> Self {
        Self::replace(format_args!("Change to '{name}'"), loc, len, name)
    }
}
