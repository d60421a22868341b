//! Running a schedule.

use std::time::Instant;

use tilir_ir::{Diagnostic, Ir, Op, OpId, Trait, verify, verify_symbol_uses};

use crate::analysis::Analyses;
use crate::schedule::{Body, Instance, Schedule, Step};
use crate::{Effect, Instrumentation, PassContext, PassManager, PassResult, PassRun};

/// Runs the [external](PassManager::add_external) pass of a number. It must leave the root valid, or else fail. If it
/// fails it may even have erased the root.
pub type RunExternal<'a> = dyn FnMut(usize, &mut PassContext<'_>) -> PassResult + 'a;

/// What one thread gathers and keeps while it runs passes.
#[derive(Default)]
pub(crate) struct Run {
    pub diagnostics: Vec<Diagnostic>,
    /// How many of them are errors.
    pub errors: usize,
    pub printed: String,
}

impl Run {
    pub fn emit(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.push(diagnostic);
        }
    }
}

pub(crate) struct Runner<'a, 'o> {
    pub manager: &'a PassManager,
    pub ir: &'a mut Ir,
    pub observers: &'a mut [&'o mut dyn Instrumentation],
    pub external: Option<&'a mut RunExternal<'o>>,
    pub run: &'a mut Run,
}

impl Runner<'_, '_> {
    /// Runs the steps on `op`, up to the first that fails.
    pub fn schedule(&mut self, schedule: &Schedule, op: OpId) {
        let (mut analyses, errors) = (Analyses::default(), self.run.errors);
        for step in &schedule.steps {
            let before = self.ir.revision();
            match step {
                Step::Pass(pass) => self.pass(pass, op, &mut analyses),
                Step::Nested(nested) => self.children(nested, op),
            }
            if self.run.errors > errors {
                return;
            }
            analyses.carry(before, self.ir.revision(), |analysis| step.preserves(analysis));
        }
    }

    /// Runs a nested schedule on each child that it selects. One that fails does not stop the others.
    fn children(&mut self, schedule: &Schedule, parent: OpId) {
        let is_selected =
            |child: &Op<'_>| child.has(Trait::IsolatedFromAbove) && schedule.selects(child.name());
        let children: Vec<OpId> =
            self.ir.op(parent).children().filter(is_selected).map(Op::id).collect();
        let (before, errors) = (self.ir.revision(), self.run.errors);
        self.each(schedule, &children);
        // Each child has been verified alone, which leaves the references between them.
        if self.manager.verifies_each && self.run.errors == errors && self.ir.revision() != before {
            let culprit = || format!("the passes on '{}'", schedule.anchor);
            self.run.emit(attributed_to_pass(verify_symbol_uses(self.ir.op(parent)), culprit));
        }
    }

    fn pass(&mut self, pass: &Instance, op: OpId, analyses: &mut Analyses) {
        let name = pass.def.name;
        let symbol = || self.ir.op(op).symbol_name().map(|name| name.brief());
        let _span =
            tracing::info_span!("pass", name, op = self.ir.op(op).name(), symbol = symbol())
                .entered();
        let (before, errors) = (self.ir.revision(), self.run.errors);
        self.observe(pass, op, |observer, run| observer.before_pass(run));

        let start = self.manager.measures.then(Instant::now);
        let mut cx = PassContext {
            ir: self.ir,
            root: op,
            pass,
            manager: self.manager,
            analyses,
            run: self.run,
        };
        let outcome = match (&pass.body, &mut self.external) {
            (Body::Own(run), _) => run(&mut cx),
            (&Body::External(number), Some(run)) => run(number, &mut cx),
            (Body::External(_), None) => {
                Err(cx.op().error(format_args!("has nothing to run the external pass '{name}'")))
            }
        };
        self.run.emit(outcome.err());
        if self.ir.op(op).is_erased() {
            return;
        }
        let running = start.map(|start| start.elapsed());

        let is_changed = self.ir.revision() != before;
        let verifies = is_changed
            && pass.def.needs_verifying
            && self.manager.verifies_each
            && self.run.errors == errors;
        if verifies {
            self.run.emit(attributed_to_pass(verify(self.ir.op(op)), || format!("'{name}'")));
        }
        if let Some((start, running)) = start.zip(running) {
            pass.metrics.add_time(
                running,
                if verifies { start.elapsed() - running } else { Default::default() },
            );
        }
        let effect = match is_changed {
            _ if self.run.errors > errors => Effect::Failed,
            true => Effect::Changed,
            false => Effect::Unchanged,
        };
        self.observe(pass, op, |observer, run| observer.after_pass(run, effect));
    }

    fn observe(
        &mut self,
        pass: &Instance,
        op: OpId,
        tell: impl Fn(&mut dyn Instrumentation, PassRun<'_>) -> PassResult,
    ) {
        for observer in &mut *self.observers {
            self.run.emit(tell(*observer, PassRun { pass, op: self.ir.op(op) }).err());
        }
    }
}

/// The verifier's errors, the first with a note that names the pass that caused them.
fn attributed_to_pass(
    verdict: Result<(), Vec<Diagnostic>>,
    culprit: impl FnOnce() -> String,
) -> impl Iterator<Item = Diagnostic> {
    let mut errors = verdict.err().unwrap_or_default().into_iter();
    let note = |error: Diagnostic| {
        error.with_note(
            tilir_ir::Loc::UNKNOWN,
            format_args!("the IR was valid before {} ran", culprit()),
        )
    };
    errors.next().map(note).into_iter().chain(errors)
}
