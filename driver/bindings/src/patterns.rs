//! The greedy driver, with patterns in the caller's language.

use std::cell::RefCell;
use std::mem::take;
use std::sync::Mutex;

use tilir_ir::rewrite::{Greedy, PatternSet, Rewriter};
use tilir_ir::{Diagnostic, Dominance, Ir, Loc, Op, OpId, verify};

use super::callbacks::{Host, blame, check_root};
use super::journal::Touch;
use super::{CallError, Result, Workspace};

/// The driver bounds a round by the ops that it starts with, so under a pattern that always adds ops each round is many
/// times as long as the last. This bounds the matches of all rounds, by the ops that there were at first.
fn most_matches(root: Op<'_>) -> usize {
    32_768 + 16 * root.walk().count()
}

/// A pattern whose code the caller runs.
#[derive(Clone, Debug)]
pub struct ExternalPattern {
    /// The name of the ops that it is tried on.
    pub root: String,
    /// Its name in errors and logs.
    pub name: String,
}

/// What such a pattern says that it has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It matched. If it has changed nothing, that counts as no match.
    Matched,
    /// It did not match, and so must have changed nothing.
    Unmatched,
    /// It went wrong, and the driver is to stop.
    Failed,
}

/// Applies patterns and folds inside `root` until nothing changes, and says whether that happened within the limits.
///
/// `run_pattern` tries the pattern at an index on an op with its location, while the workspace is unlocked. Folds rely on valid IR, so the
/// ops that it touches are verified at once, and `root` before and after. With `only_existing`, it gets no new op.
pub fn apply_patterns(
    shared: &Mutex<Workspace>,
    root: OpId,
    patterns: &[ExternalPattern],
    options: &Greedy,
    only_existing: bool,
    run_pattern: impl FnMut(usize, OpId, Loc) -> Verdict,
) -> Result<bool> {
    Host::run(shared, root, |ir, host| {
        let (ctx, first_new) = (ir.ctx().clone(), ir.op_count());
        let matches_left = options.max_iterations.map_or(usize::MAX, |_| most_matches(ir.op(root)));
        let (touched, errors) = Default::default();
        let application =
            RefCell::new(Application { host, root, run_pattern, matches_left, touched, errors });
        let mut set = PatternSet::default();
        for (index, pattern) in patterns.iter().enumerate() {
            let (application, culprit) = (&application, format!("the pattern '{}'", pattern.name));
            let apply = move |rw: &mut Rewriter<'_>, op: OpId| {
                let is_wanted =
                    rw.op(op).name() == pattern.root && !(only_existing && op.index() >= first_new);
                is_wanted.then(|| application.borrow_mut().attempt(rw, op, index, &culprit))?
            };
            match ctx.op_def(&pattern.root) {
                Some(def) => set.add(def, &pattern.name, apply),
                None => set.add_for_any_op(&pattern.name, apply),
            };
        }
        let outcome = set.apply(ir, root, options);
        if let Some(errors) = application.borrow_mut().errors.take() {
            return Err(CallError::Diagnostics(errors));
        }
        let outcome = outcome.check()?;
        if outcome.rewrites > 0 {
            verify(ir.op(root)).map_err(|errors| blame(errors, "the patterns"))?;
        }
        Ok(outcome.converged && application.borrow().matches_left > 0)
    })
}

struct Application<'h, 'w, F> {
    host: &'h mut Host<'w>,
    root: OpId,
    run_pattern: F,
    matches_left: usize,
    /// The journal of the last attempt.
    touched: Vec<(OpId, Touch)>,
    /// Why the driver was stopped.
    errors: Option<Vec<Diagnostic>>,
}

impl<F: FnMut(usize, OpId, Loc) -> Verdict> Application<'_, '_, F> {
    fn attempt(
        &mut self,
        rw: &mut Rewriter<'_>,
        op: OpId,
        index: usize,
        culprit: &str,
    ) -> Option<()> {
        if self.matches_left == 0 {
            return None;
        }
        let loc = rw.op(op).loc();
        let journal = self.host.workspace().journals.open(self.root, take(&mut self.touched));
        let verdict = self.host.call(rw.untracked(), || (self.run_pattern)(index, op, loc));
        self.touched = self.host.workspace().journals.close(journal);
        if let Err(errors) = self.check(rw, loc, verdict, culprit) {
            // The driver stops at a pattern that edits and then reports no match, so make sure of an edit.
            let root_loc = rw.op(self.root).loc();
            rw.untracked().set_loc(self.root, root_loc);
            self.errors = Some(errors);
            return None;
        }
        // It may have made ops in other modules, so the driver learns of edits from the journal alone.
        rw.ignore_edits();
        if self.touched.is_empty() {
            return None;
        }
        self.matches_left -= 1;
        for &(op, _) in &self.touched {
            if op != self.root && !rw.op(op).is_erased() {
                rw.revisit(op);
            }
        }
        Some(())
    }

    fn check(
        &self,
        ir: &Ir,
        loc: Loc,
        verdict: Verdict,
        culprit: &str,
    ) -> Result<(), Vec<Diagnostic>> {
        let root = ir.op(self.root);
        let refuse =
            |what: &str| Err(vec![Diagnostic::error(loc, format_args!("{culprit} {what}"))]);
        check_root(root, culprit).map_err(|error| vec![error])?;
        match verdict {
            Verdict::Failed => return refuse("failed"),
            Verdict::Unmatched if !self.touched.is_empty() => {
                return refuse("edited the IR and then reported no match");
            }
            _ => {}
        }
        let is_suspect = |op: Op<'_>| self.touched.binary_search(&(op.id(), Touch::Direct)).is_ok();
        for &(op, touch) in &self.touched {
            let op = ir.op(op);
            if touch == Touch::Nearby || op.is_erased() {
                continue;
            }
            if !root.contains(op) {
                return refuse(&format!(
                    "took a '{}' out of the op that it runs on; clone and erase it instead",
                    op.name()
                ));
            }
            // One that is inside another is verified with that.
            if op.ancestors().skip(1).any(is_suspect) {
                continue;
            }
            let scope = match (sees_its_operands(op), touch) {
                (true, Touch::Rewired) => continue,
                (true, _) => op,
                (false, _) => root,
            };
            verify(scope).map_err(|errors| blame(errors, culprit))?;
        }
        Ok(())
    }
}

/// Whether all that is used in `op` is defined around it and earlier, which verifying it alone does not tell. The order of
/// blocks is left to the verification at the end.
fn sees_its_operands(op: Op<'_>) -> bool {
    let within_blocks = Dominance::default();
    op.walk().all(|user| user.operands().all(|value| within_blocks.value_dominates(value, user)))
}
