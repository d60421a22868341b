//! Running a pipeline for a caller in another language.

use std::fmt::Write;
use std::sync::Mutex;
use std::time::Instant;

use tilir_ir::{Diagnostic, Ir, OpId, verify};
use tilir_pass::{
    Instrumentation, IrPrinting, Layout, Outcome, PassContext, PassManager, RunExternal, Timing,
};

use super::callbacks::{Host, blame, check_root};
use super::{Result, Workspace};

/// What a run reports besides its diagnostics.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// When to print the IR.
    pub printing: Option<IrPrinting>,
    /// Whether to report the time of each pass.
    pub timing: bool,
    /// How to report what the passes count, if at all.
    pub statistics: Option<Layout>,
}

impl Workspace {
    /// Verifies an op, which passes rely on, and runs a pipeline on it. What `options` ask for is
    /// added to [`Outcome::printed`].
    pub fn run(
        &mut self,
        manager: &mut PassManager,
        op: OpId,
        options: &RunOptions,
    ) -> Result<Outcome> {
        self.verify(op)?;
        let outcome = self.in_file_of(op, |ir| run(ir, manager, op, options, None))?;
        if outcome.succeeded() && manager.verifies_each() {
            self.note_valid(op);
        }
        Ok(outcome)
    }
}

/// As [`Workspace::run`], for a pipeline with [external](PassManager::add_external) passes, which are called `names`.
///
/// `run_pass` runs the one of a number and gives its errors. The workspace is unlocked meanwhile. What it changes is
/// always verified, since Tilir's own passes rely on that.
pub fn run_pipeline(
    shared: &Mutex<Workspace>,
    manager: &mut PassManager,
    op: OpId,
    options: &RunOptions,
    names: &[&str],
    mut run_pass: impl FnMut(usize) -> Vec<Diagnostic>,
) -> Result<Outcome> {
    Host::run(shared, op, |ir, host| {
        let mut external = |number: usize, cx: &mut PassContext<'_>| {
            let (before, culprit) = (cx.ir.revision(), format!("the pass '{}'", names[number]));
            let mut errors = host.call(cx.ir, || run_pass(number));
            check_root(cx.op(), &culprit)?;
            if errors.is_empty() && cx.ir.revision() != before {
                errors = blame(verify(cx.op()).err().unwrap_or_default(), &culprit);
            }
            cx.emit_all(errors);
            Ok(())
        };
        let outcome = run(ir, manager, op, options, Some(&mut external));
        if outcome.succeeded() && manager.verifies_each() {
            host.workspace().note_valid_at(op, ir.revision());
        }
        Ok(outcome)
    })
}

fn run(
    ir: &mut Ir,
    manager: &mut PassManager,
    op: OpId,
    options: &RunOptions,
    external: Option<&mut RunExternal<'_>>,
) -> Outcome {
    manager.set_measures(options.timing || options.statistics.is_some());
    let (start, mut dumps) = (Instant::now(), Vec::new());
    let mut outcome = {
        let mut printer = options.printing.as_ref().map(|printing| printing.printer(&mut dumps));
        let mut observers: Vec<_> =
            printer.iter_mut().map(|it| it as &mut dyn Instrumentation).collect();
        manager.run_with_external(ir, op, &mut observers, external.map(|run| run as _))
    };
    outcome.printed.insert_str(0, &String::from_utf8_lossy(&dumps));
    if options.timing {
        let whole = Timing { parts: manager.timings(), ..Timing::new("", start.elapsed()) };
        outcome.printed += &whole.table(Layout::Tree);
    }
    if let Some(layout) = options.statistics {
        _ = write!(outcome.printed, "{}", manager.statistics(layout));
    }
    outcome
}
