//! One run of `tilir-opt`: for each section of the input, read, run the passes and write.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use tilir_files::{Format, Module, Reading, Writing, replaced_file};
use tilir_ir::{Context, Diagnostic, Loc, Severity, Source, verify};
use tilir_pass::{Instrumentation, IrPrinting, PassManager, PipelineError};

use super::expected::{self, Strictness};
use super::reproducer::{Reproducer, Settings};
use super::round_trip;
use crate::cli::{self, OpenFlag};
use crate::watching::ErrorRecorder;
use crate::{Registry, Session, Stop, printing, sections, watching};

struct Job<'a> {
    registry: &'a Registry,
    args: &'a ArgMatches,
    session: &'a mut Session,
    pass_flags: &'a [OpenFlag],
    /// The pipeline of the last section, which the next uses too if its root is the same op.
    pipeline: PassManager,
    writing: &'a Writing,
    ir_printing: Option<IrPrinting>,
    /// Under `--verify-diagnostics`, the diagnostics of the current section, which are compared instead of shown.
    held: Option<Vec<Diagnostic>>,
    reading_time: Duration,
    writing_time: Duration,
}

pub(super) fn run(
    registry: &Registry,
    args: &ArgMatches,
    pass_flags: &[OpenFlag],
    session: &mut Session,
) -> Result<(), Stop> {
    let start = Instant::now();
    let given = [
        args.contains_id("pass-pipeline"),
        !pass_flags.is_empty(),
        args.contains_id("run-reproducer"),
    ];
    if given.into_iter().filter(|&is_given| is_given).count() > 1 {
        return Err(Stop::error(
            "name the passes in one way: by their flags, with --pass-pipeline, or with --run-reproducer",
        ));
    }
    check_reproducer_path(args)?;
    let mut job = Job {
        pipeline: PassManager::new(registry.passes(), ""),
        writing: &printing::writing(args),
        ir_printing: watching::ir_printing(args, registry.passes())?,
        held: None,
        reading_time: Duration::ZERO,
        writing_time: Duration::ZERO,
        registry,
        args,
        session,
        pass_flags,
    };
    // An error in the pipeline is reported once, and before a large input is read.
    if !args.contains_id("no-implicit-module") {
        job.build_pipeline(tilir_ir::builtin::MODULE.name, None)?;
    }
    let source = job.session.read(job.path("input").expect("has a default"))?;
    job.reading_time = start.elapsed();
    let outcome = job.all_sections(&source);
    let times = [job.reading_time, job.writing_time, start.elapsed()];
    job.session.log(&watching::measurements(args, &job.pipeline, times));
    job.session.discard(source);
    outcome
}

/// Refuses a reproducer that the output would replace.
fn check_reproducer_path(args: &ArgMatches) -> Result<(), Stop> {
    let file = |flag| args.get_one::<PathBuf>(flag).and_then(|path| replaced_file(path));
    match file("mlir-generate-reproducer") {
        Some(path) if file("output").as_ref() == Some(&path) => Err(Stop::error(format_args!(
            "cannot write both the reproducer and the output to '{}'",
            path.display()
        ))),
        _ => Ok(()),
    }
}

impl<'a> Job<'a> {
    fn path(&self, flag: &str) -> Option<&'a Path> {
        self.args.get_one::<PathBuf>(flag).map(PathBuf::as_path)
    }

    fn text(&self, flag: &str) -> Option<&'a str> {
        self.args.get_one::<String>(flag).map(String::as_str)
    }

    fn output(&self) -> &'a Path {
        self.path("output").expect("has a default")
    }

    fn verifies_each(&self) -> bool {
        self.args.get_one("verify-each") != Some(&false)
    }

    fn build_pipeline(&mut self, root: &str, stored: Option<&Settings>) -> Result<(), Stop> {
        let passes = self.registry.passes();
        let from_flags = || -> Result<PassManager, PipelineError> {
            let mut pipeline = PassManager::new(passes, root);
            self.pass_flags
                .iter()
                .try_for_each(|flag| pipeline.add_flag(&flag.name, &flag.value))?;
            Ok(pipeline)
        };
        let text = stored.map(|settings| settings.pipeline.as_str()).or(self.text("pass-pipeline"));
        self.pipeline = text
            .map_or_else(from_flags, |text| PassManager::parse(passes, text))
            .map_err(|error| {
                let ctx = Context::new(&[]);
                self.session.fail(&ctx, &[error.to_diagnostic(&ctx)])
            })?;
        self.pipeline.set_verifies_each(
            self.verifies_each() && stored.is_none_or(|settings| settings.verify_each),
        );
        self.pipeline.set_measures(watching::measures(self.args));
        if self.args.contains_id("dump-pass-pipeline")
            && self.args.contains_id("run-reproducer") == stored.is_some()
        {
            self.session.log(&format!(
                "Pass Manager with {} passes:\n{:#}\n\n",
                self.pipeline.len(),
                self.pipeline
            ));
        }
        Ok(())
    }

    /// A context as the flags ask for it.
    fn new_context(&self) -> Arc<Context> {
        let ctx = self.registry.context();
        ctx.set_allows_unregistered_dialects(self.args.contains_id("allow-unregistered-dialect"));
        ctx.set_uses_threads(!self.args.contains_id("mlir-disable-threading"));
        cli::apply_settings(self.registry, self.args, &ctx);
        ctx
    }

    /// A section that fails does not stop the others.
    fn all_sections(&mut self, source: &Arc<Source>) -> Result<(), Stop> {
        let is_text = Format::of(source.bytes()) == Format::Text;
        let marker = self.text("split-input-file").filter(|_| is_text).unwrap_or_default();
        let sections = sections::split(source.bytes(), marker);
        let separator = self.text("output-split-marker").filter(|marker| !marker.is_empty());
        let mut outcome = Ok(());
        for (index, range) in sections.iter().enumerate() {
            if let Some(separator) = separator.filter(|_| index > 0) {
                self.session.write(self.output(), |out| {
                    out.write_all(format!("{separator}\n").as_bytes())
                })?;
            }
            let ctx = self.new_context();
            for offset in sections::near_misses(&source.bytes()[range.clone()], marker) {
                let loc = ctx.add_source(source.clone()).advanced(range.start + offset);
                let message =
                    format!("this line does not split the file; the marker is '{marker}'");
                self.session.report(&ctx, &[Diagnostic::new(Severity::Warning, loc, message)])?;
            }
            match self.checked_section(&ctx, source, range.clone(), index + 1 == sections.len()) {
                Err(Stop::Failed) => outcome = Err(Stop::Failed),
                other => other?,
            }
        }
        // An input whose every section fails as expected still replaces an old output file.
        outcome.and_then(|()| self.session.write(self.output(), |_| Ok(())))
    }

    fn checked_section(
        &mut self,
        ctx: &Arc<Context>,
        source: &Arc<Source>,
        range: Range<usize>,
        is_last: bool,
    ) -> Result<(), Stop> {
        let Some(which) = self.text("verify-diagnostics") else {
            return self.section(ctx, source, range, is_last);
        };
        self.held = Some(Vec::new());
        let outcome = self.section(ctx, source, range.clone(), is_last);
        let actual = self.held.take().unwrap_or_default();
        if !matches!(outcome, Ok(()) | Err(Stop::Failed)) {
            return outcome;
        }
        let strictness = if which == "all" { Strictness::All } else { Strictness::OnlyExpected };
        let start = ctx.add_source(source.clone()).advanced(range.start);
        self.session
            .report(ctx, &expected::check(ctx, &source.bytes()[range], start, &actual, strictness))
    }

    fn section(
        &mut self,
        ctx: &Arc<Context>,
        source: &Arc<Source>,
        range: Range<usize>,
        is_last: bool,
    ) -> Result<(), Stop> {
        let start = Instant::now();
        let reading =
            Reading { range, implicit_module: !self.args.contains_id("no-implicit-module") };
        // A test that was written for MLIR expects only the first syntax error.
        let read = match self.held {
            Some(_) => reading.read_strictly(ctx, source),
            None => reading.read(ctx, source),
        };
        self.reading_time += start.elapsed();
        let mut module = self.check(ctx, read)?;
        self.report(ctx, std::mem::take(&mut module.warnings))?;
        let outcome = self.transform(ctx, &mut module).and_then(|()| self.write(ctx, &module));
        if is_last {
            self.session.discard(module);
        }
        outcome
    }

    fn transform(&mut self, ctx: &Arc<Context>, module: &mut Module) -> Result<(), Stop> {
        if self.args.contains_id("run-reproducer") {
            let missing = || {
                Stop::error(
                    "--run-reproducer needs an input with a pipeline in its 'mlir_reproducer' resource",
                )
            };
            let settings = Settings::take(&mut module.ir).ok_or_else(missing)?;
            ctx.set_uses_threads(ctx.uses_threads() && !settings.disable_threading);
            self.build_pipeline(module.op().name(), Some(&settings))?;
        } else if self.pipeline.anchor().is_empty()
            || (self.pipeline.anchor() != module.op().name()
                && self.text("pass-pipeline").is_none())
        {
            self.build_pipeline(module.op().name(), None)?;
        }
        self.check_round_trip(module)?;
        let before = module.ir.revision();
        self.run_passes(ctx, module)?;
        if let Some(syntax) = self.writing.text.syntax {
            syntax.replace_dropped_ops(&mut module.ir, module.root);
        }
        if module.ir.revision() == before {
            return Ok(());
        }
        if !self.pipeline.verifies_each() {
            self.check(ctx, verify(module.op()))?;
        }
        self.check_round_trip(module)
    }

    fn check_round_trip(&mut self, module: &Module) -> Result<(), Stop> {
        // This is a bug in the tool, so it bypasses `--verify-diagnostics`.
        let check = || round_trip::check(module.op(), || self.new_context());
        match self.args.contains_id("verify-roundtrip").then(check) {
            Some(Err(error)) => self.session.report(module.ir.ctx(), &[error]),
            _ => Ok(()),
        }
    }

    fn run_passes(&mut self, ctx: &Context, module: &mut Module) -> Result<(), Stop> {
        let record = |_| {
            let (pipeline, verify_each) =
                (self.pipeline.to_string(), self.pipeline.verifies_each());
            Reproducer::new(
                module.op(),
                Settings { pipeline, verify_each, disable_threading: !ctx.uses_threads() },
            )
        };
        if let Some(path) = self.path("mlir-generate-reproducer") {
            record(path).save(path, self.session)?;
        }
        let crash_path = self.path("mlir-pass-pipeline-crash-reproducer");
        let mut reproducer = crash_path.map(record);

        let mut printer = self
            .ir_printing
            .as_ref()
            .map(|printing| ErrorRecorder::new(printing.printer(self.session.stderr())));
        let mut observers: Vec<&mut dyn Instrumentation> =
            printer.iter_mut().map(|printer| printer as _).collect();
        if self.args.contains_id("mlir-pass-pipeline-local-reproducer") {
            observers.extend(
                reproducer.iter_mut().map(|reproducer| reproducer as &mut dyn Instrumentation),
            );
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.pipeline.run_observed(&mut module.ir, module.root, &mut observers)
        }));
        let unwritten = printer.and_then(|printer| printer.error);

        let has_failed = !outcome.as_ref().is_ok_and(|outcome| outcome.succeeded());
        let saved = reproducer.zip(crash_path).filter(|_| has_failed).map(|(reproducer, path)| {
            reproducer.save(path, self.session)?;
            let message =
                format!("'{}' reproduces this failure with --run-reproducer", path.display());
            self.session.report(ctx, &[Diagnostic::new(Severity::Remark, Loc::UNKNOWN, message)])
        });
        let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        self.session.log(&outcome.printed);
        let reported = self.report(ctx, outcome.diagnostics);
        if let Some(error) = unwritten.filter(|_| self.held.is_some()) {
            // An `expected-error` comment must not hide that a file was not written.
            return Err(Stop::error(error));
        }
        saved.unwrap_or(Ok(())).and(reported)
    }

    fn write(&mut self, ctx: &Context, module: &Module) -> Result<(), Stop> {
        let start = Instant::now();
        let encoded = self.check(ctx, self.writing.encode(module.op()))?;
        let written = match encoded.is_binary() {
            true => self.session.write_binary(self.output(), |out| encoded.write_to(out)),
            false => self.session.write(self.output(), |out| encoded.write_to(out)),
        };
        self.writing_time += start.elapsed();
        written
    }

    fn report(&mut self, ctx: &Context, diagnostics: Vec<Diagnostic>) -> Result<(), Stop> {
        let Some(held) = &mut self.held else { return self.session.report(ctx, &diagnostics) };
        held.extend(diagnostics);
        if held.iter().any(Diagnostic::is_error) { Err(Stop::Failed) } else { Ok(()) }
    }

    fn check<T>(&mut self, ctx: &Context, result: Result<T, Vec<Diagnostic>>) -> Result<T, Stop> {
        result.map_err(|errors| self.report(ctx, errors).err().unwrap_or(Stop::Failed))
    }
}
