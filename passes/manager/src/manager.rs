//! Building a pipeline, and starting it.

use std::fmt;

use tilir_ir::suggest::did_you_mean;
use tilir_ir::{Context, Diagnostic, Ir, Op, OpId, Trait};

use crate::run::{Run, RunExternal, Runner};
use crate::schedule::{ANY_OP, Instance, Origin, Resolver, Schedule, Step};
use crate::syntax::Span;
use crate::{
    Instrumentation, Layout, Pass, PassRegistry, PipelineError, Timing, prerequisites, report,
};

/// A pipeline of passes, ready to run on any number of ops.
///
/// `Display` gives its text with every option spelt out; `{:#}` puts one pass on each line.
pub struct PassManager {
    registry: PassRegistry,
    pub(crate) schedule: Schedule,
    pub(crate) verifies_each: bool,
    pub(crate) measures: bool,
}

/// The result of running a pipeline.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Outcome {
    /// Its diagnostics, in an order that does not depend on the number of threads.
    pub diagnostics: Vec<Diagnostic>,
    /// What passes [printed](crate::PassContext::print) for standard error.
    pub printed: String,
}

impl Outcome {
    /// Whether there was no error. After one the IR may be half changed, and invalid.
    pub fn succeeded(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl PassManager {
    /// An empty pipeline for ops called `anchor`, or for any op if that is `any`.
    pub fn new(registry: &PassRegistry, anchor: &str) -> Self {
        let schedule = Schedule::new(anchor, Origin::default());
        PassManager { registry: registry.clone(), schedule, verifies_each: true, measures: false }
    }

    /// Reads a whole pipeline, such as `builtin.module(func.func(cse),inline{max-iterations=2})`.
    pub fn parse(registry: &PassRegistry, text: &str) -> Result<Self, PipelineError> {
        let schedule = Resolver::new(registry, text, false).anchored(Span::whole(text))?;
        Ok(PassManager { schedule, ..Self::new(registry, ANY_OP) })
    }

    /// Appends the passes of pipeline text, such as `cse,func.func(sccp)`. A pass for another op is nested.
    /// After an error the pipeline is as it was.
    pub fn add(&mut self, text: &str) -> Result<(), PipelineError> {
        self.append(text, |resolver, schedule| resolver.append(schedule, Span::whole(text)))
    }

    /// Appends a pass or a named pipeline as its flag `--name=options` does.
    pub fn add_flag(&mut self, name: &str, options: &str) -> Result<(), PipelineError> {
        let flag =
            if options.is_empty() { format!("--{name}") } else { format!("--{name}={options}") };
        let whole = Span::whole(&flag);
        let (name, options) =
            (whole.slice(2..2 + name.len()), whole.after(flag.len() - options.len()));
        self.append(&flag, |resolver, schedule| {
            resolver.append_named(schedule, name, options.unquoted())
        })
    }

    fn append(
        &mut self,
        text: &str,
        read: impl FnOnce(Resolver<'_>, &mut Schedule) -> Result<(), PipelineError>,
    ) -> Result<(), PipelineError> {
        let mut added = Schedule::new(&self.schedule.anchor, Origin::default());
        read(Resolver::new(&self.registry, text, true), &mut added)?;
        added.steps.into_iter().for_each(|step| self.schedule.push(step));
        Ok(())
    }

    /// Appends a pass with its options set, which need not be registered. A pass for another op is nested.
    pub fn add_pass<P: Pass>(&mut self, pass: P) {
        self.schedule.push_nesting(Instance::new(pass));
    }

    /// Appends a pass whose code is not Rust's, such as a Python function. It runs on the root, when
    /// [`run_with_external`](Self::run_with_external) passes `number` to its caller.
    pub fn add_external(&mut self, name: &'static str, number: usize) {
        self.schedule.push(Step::Pass(Instance::external(name, number)));
    }

    /// Whether what a pass has changed is verified before the next runs. It is on at first.
    pub fn verifies_each(&self) -> bool {
        self.verifies_each
    }

    /// Sets [`verifies_each`](Self::verifies_each).
    pub fn set_verifies_each(&mut self, verify: bool) {
        self.verifies_each = verify;
    }

    /// Sets whether [`timings`](Self::timings) and [`statistics`](Self::statistics) are gathered. It is off at first.
    pub fn set_measures(&mut self, measure: bool) {
        self.measures = measure;
    }

    /// The passes that its text may name.
    pub fn registry(&self) -> &PassRegistry {
        &self.registry
    }

    /// The name of the op that it runs on, or `any`.
    pub fn anchor(&self) -> &str {
        &self.schedule.anchor
    }

    /// The number of passes and nested pipelines at its top level.
    pub fn len(&self) -> usize {
        self.schedule.steps.len()
    }

    /// Whether it does nothing.
    pub fn is_empty(&self) -> bool {
        self.schedule.steps.is_empty()
    }

    /// Runs the pipeline on `root`, which must be verified. Nothing runs if a prerequisite is missing.
    pub fn run(&self, ir: &mut Ir, root: OpId) -> Outcome {
        self.run_observed(ir, root, &mut [])
    }

    /// Like [`run`](Self::run), and tells `observers` of every run of a pass. With any, it keeps to one thread.
    pub fn run_observed(
        &self,
        ir: &mut Ir,
        root: OpId,
        observers: &mut [&mut dyn Instrumentation],
    ) -> Outcome {
        self.run_with_external(ir, root, observers, None)
    }

    /// Like [`run_observed`](Self::run_observed), for a pipeline with [external](Self::add_external) passes.
    pub fn run_with_external<'o>(
        &self,
        ir: &mut Ir,
        root: OpId,
        observers: &mut [&'o mut dyn Instrumentation],
        external: Option<&mut RunExternal<'o>>,
    ) -> Outcome {
        let mut run = Run::default();
        if !self.is_empty() {
            let mut errors = Vec::new();
            check_anchors(&self.schedule, ir.ctx(), &mut errors);
            errors.extend(prerequisites::check(&self.schedule, &self.registry, ir.op(root)));
            run.emit(errors.iter().map(|error| error.to_diagnostic(ir.ctx())));
            run.emit(self.root_error(ir.op(root)).filter(|_| errors.is_empty()));
        }
        if run.errors == 0 {
            Runner { manager: self, ir, observers, external, run: &mut run }
                .schedule(&self.schedule, root);
        }
        Outcome { diagnostics: run.diagnostics, printed: run.printed }
    }

    /// Why the pipeline cannot run on `root`, if it cannot.
    pub(crate) fn root_error(&self, root: Op<'_>) -> Option<Diagnostic> {
        let anchor = self.anchor();
        if self.schedule.selects(root.name()) {
            let is_isolated = root.has(Trait::IsolatedFromAbove);
            (!is_isolated).then(|| {
                root.error("cannot be the root of a pipeline, since it is not isolated from above")
            })
        } else if anchor == ANY_OP {
            Some(
                root.error(format_args!(
                    "is not the op that the passes of '{self}' run on; nest them"
                )),
            )
        } else {
            Some(root.error(format_args!(
                "is the root, but the pipeline runs on '{anchor}': write '{}({anchor}(...))'",
                root.name()
            )))
        }
    }

    /// The time of each step over all runs so far, if it [measures](Self::set_measures).
    pub fn timings(&self) -> Vec<Timing> {
        Timing::of_steps(&self.schedule)
    }

    /// A report of what each pass has [counted](crate::PassContext::count) so far, if it [measures](Self::set_measures).
    pub fn statistics(&self, layout: Layout) -> String {
        report::statistics(&self.schedule, layout)
    }
}

/// Finds the pipelines that are anchored on no op, or on one that passes cannot run on.
fn check_anchors(schedule: &Schedule, ctx: &Context, errors: &mut Vec<PipelineError>) {
    let anchor = schedule.anchor.as_str();
    let is_isolated = |def: &tilir_ir::OpDef| def.has(Trait::IsolatedFromAbove);
    let error = match ctx.op_def(anchor) {
        _ if anchor == ANY_OP => None,
        Some(def) => (!is_isolated(def)).then(|| {
            format!("no pipeline can run on '{anchor}', since it is not isolated from above")
        }),
        None => {
            let anchors =
                ctx.dialects().flat_map(|dialect| dialect.ops()).filter(|def| is_isolated(def));
            let hint = did_you_mean(anchor, anchors.map(|def| def.name).chain([ANY_OP]));
            Some(format!("there is no op called '{anchor}' to run a pipeline on{hint}"))
        }
    };
    errors.extend(error.map(|message| schedule.origin.error(message)));
    for step in &schedule.steps {
        if let Step::Nested(nested) = step {
            check_anchors(nested, ctx, errors);
        }
    }
}

impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.schedule.write(f.alternate().then_some(0), f)
    }
}

impl fmt::Debug for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
