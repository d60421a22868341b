//! Running a pipeline for a caller in another language.

use std::fmt::Write;
use std::time::Instant;

use tilir_ir::OpId;
use tilir_pass::{IrPrinting, Layout, Outcome, PassManager, Timing};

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
        manager.set_measures(options.timing || options.statistics.is_some());
        let (start, mut dumps) = (Instant::now(), Vec::new());
        let mut outcome = self.in_file_of(op, |ir| match &options.printing {
            Some(printing) => {
                manager.run_observed(ir, op, &mut [&mut printing.printer(&mut dumps)])
            }
            None => manager.run(ir, op),
        })?;
        if outcome.succeeded() && manager.verifies_each() {
            self.note_valid(op);
        }
        outcome.printed.insert_str(0, &String::from_utf8_lossy(&dumps));
        if options.timing {
            let whole = Timing { parts: manager.timings(), ..Timing::new("", start.elapsed()) };
            outcome.printed += &whole.table(Layout::Tree);
        }
        if let Some(layout) = options.statistics {
            _ = write!(outcome.printed, "{}", manager.statistics(layout));
        }
        Ok(outcome)
    }
}
