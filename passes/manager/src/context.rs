//! What a running pass can see and do.

use std::fmt::Display;
use std::sync::Arc;

use tilir_ir::{Diagnostic, Ir, Op, OpId};

use crate::analysis::Analyses;
use crate::run::{Run, Runner};
use crate::schedule::Instance;
use crate::{Analysis, PassManager};

/// How a pass ends. It also fails if it has [emitted](PassContext::emit) an error.
pub type PassResult = Result<(), Diagnostic>;

/// One run of a pass on one op.
pub struct PassContext<'a> {
    /// The IR. The pass may change [`root`](Self::root) and what is inside it, but not erase or move it.
    /// It may read the ops around the root, but not those beside it, which other threads may hold.
    pub ir: &'a mut Ir,
    /// The op that the pass runs on.
    pub root: OpId,
    pub(crate) pass: &'a Instance,
    pub(crate) manager: &'a PassManager,
    pub(crate) analyses: &'a mut Analyses,
    pub(crate) run: &'a mut Run,
}

impl PassContext<'_> {
    /// The view of [`root`](Self::root).
    pub fn op(&self) -> Op<'_> {
        self.ir.op(self.root)
    }

    /// Reports a diagnostic. After an error the pass may go on, to find more, and the pipeline stops when it returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        self.run.emit([diagnostic]);
    }

    /// Reports each of `diagnostics`; see [`emit`](Self::emit).
    pub fn emit_all(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.run.emit(diagnostics);
    }

    /// Adds to the text that the pipeline shows on standard error.
    pub fn print(&mut self, text: impl Display) {
        self.run.printed += &text.to_string();
    }

    /// Adds to one of the pass's statistics.
    pub fn count(&self, statistic: &'static str, amount: usize) {
        if self.manager.measures {
            self.pass.metrics.count(statistic, amount as u64);
        }
    }

    /// An analysis of [`root`](Self::root) as it is now. It is computed only if there is none from an earlier pass, or
    /// the IR has changed since in a way that does not [preserve](crate::Pass::PRESERVES) it.
    pub fn analysis<A: Analysis>(&mut self) -> Arc<A> {
        self.analyses.get(self.ir.op(self.root))
    }

    /// Reads a whole pipeline, such as `func.func(cse)` from an option, to [`run`](Self::run_pipeline).
    pub fn pipeline(&self, text: &str) -> Result<PassManager, Diagnostic> {
        let inner = PassManager::parse(self.manager.registry(), text);
        let mut inner = inner.map_err(|error| error.to_diagnostic(self.ir.ctx()))?;
        inner.set_verifies_each(self.manager.verifies_each);
        Ok(inner)
    }

    /// Runs a pipeline on an op at or under [`root`](Self::root), and says whether it succeeded.
    /// Its diagnostics are those of this pass.
    #[must_use]
    pub fn run_pipeline(&mut self, pipeline: &PassManager, op: OpId) -> bool {
        let errors = self.run.errors;
        match pipeline.root_error(self.ir.op(op)) {
            Some(root_error) => self.emit(root_error),
            None => {
                let (manager, ir, run) = (pipeline, &mut *self.ir, &mut *self.run);
                Runner { manager, ir, observers: &mut [], external: None, run }
                    .schedule(&pipeline.schedule, op)
            }
        }
        self.run.errors == errors
    }
}
