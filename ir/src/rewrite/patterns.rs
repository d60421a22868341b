//! Patterns: plain functions that a declaration can list, and closures that hold state.

use super::{Greedy, Outcome, Rewriter};
use crate::{Ir, OpDef, OpId};

/// A rewrite that starts from one op.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// Its name in logs.
    pub name: &'static str,
    /// Rewrites, or returns `None` having changed nothing.
    pub apply: fn(&mut Rewriter<'_>, OpId) -> Option<()>,
}

/// The interface that lists canonicalization patterns, in the order in which they are tried.
/// Those of a dialect are tried on each of its ops, after the op's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patterns(pub &'static [Pattern]);

/// Makes [`Patterns`](crate::rewrite::Patterns) of functions, each named as it is written.
#[macro_export]
macro_rules! patterns {
    ($($apply:path),* $(,)?) => {
        $crate::rewrite::Patterns(&[$($crate::rewrite::Pattern { name: stringify!($apply), apply: $apply }),*])
    };
}

type Apply<'a> = dyn FnMut(&mut Rewriter<'_>, OpId) -> Option<()> + 'a;

pub(super) struct Entry<'a> {
    /// `None` for a pattern that is tried on every op.
    pub root: Option<&'a OpDef>,
    pub name: &'a str,
    pub apply: Box<Apply<'a>>,
}

/// Patterns that may borrow a pass's options, analyses or counters. They are tried in the order in
/// which they were added.
///
/// ```
/// use tilir_ir::rewrite::{Greedy, PatternSet, require};
/// use tilir_ir::{Context, Ir, Source};
///
/// let mut ir = Ir::new(&Context::new(&[]));
/// ir.ctx().set_allows_unregistered_dialects(true);
/// let module = ir.parse(&Source::new("demo", r#""debug.trace"() : () -> ()"#))?.module;
///
/// let (dialect, mut erased) = (String::from("debug"), 0);
/// PatternSet::default()
///     .add_for_any_op("strip", |rw, op| {
///         require(rw.op(op).dialect_name() == dialect)?;
///         rw.erase(op);
///         erased += 1;
///         Some(())
///     })
///     .apply(&mut ir, module, &Greedy::default())
///     .check()?;
/// assert_eq!(erased, 1);
/// # Ok::<(), tilir_ir::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct PatternSet<'a> {
    pub(super) entries: Vec<Entry<'a>>,
}

impl<'a> PatternSet<'a> {
    /// Adds a pattern for one kind of op. It rewrites, or returns `None` having changed nothing.
    pub fn add(
        &mut self,
        root: &'a OpDef,
        name: &'a str,
        apply: impl FnMut(&mut Rewriter<'_>, OpId) -> Option<()> + 'a,
    ) -> &mut Self {
        self.entries.push(Entry { root: Some(root), name, apply: Box::new(apply) });
        self
    }

    /// Adds a pattern that is tried on every op.
    pub fn add_for_any_op(
        &mut self,
        name: &'a str,
        apply: impl FnMut(&mut Rewriter<'_>, OpId) -> Option<()> + 'a,
    ) -> &mut Self {
        self.entries.push(Entry { root: None, name, apply: Box::new(apply) });
        self
    }

    /// Adds plain functions as patterns for one kind of op.
    pub fn add_all(&mut self, root: &'a OpDef, patterns: Patterns) -> &mut Self {
        patterns.0.iter().fold(self, |set, pattern| set.add(root, pattern.name, pattern.apply))
    }

    /// As [`canonicalize`](super::canonicalize), but with these patterns.
    pub fn apply(&mut self, ir: &mut Ir, root: OpId, options: &Greedy) -> Outcome {
        super::greedy::run(ir, root, Some(self), options)
    }
}

impl std::fmt::Debug for PatternSet<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| entry.name)).finish()
    }
}
