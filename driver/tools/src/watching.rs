//! The flags that show what passes do: the IR around them, their times and their counts.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use tilir_ir::suggest::did_you_mean;
use tilir_ir::{Diagnostic, PrintOptions};
use tilir_pass::{
    Effect, Instrumentation, IrPrinting, Layout, PassManager, PassRegistry, PassResult, PassRun,
    Selection, Timing,
};

use crate::cli::{switch, valued};
use crate::{Printing, Stop};

/// The flags that [`ir_printing`] reads, beside those of [`Printing`].
pub fn printing_flags() -> impl IntoIterator<Item = Arg> {
    let path = |name, value, help| valued(name, value, help).value_parser(value_parser!(PathBuf));
    let passes =
        |name, help| valued(name, "PASS,...", help).action(ArgAction::Append).value_delimiter(',');
    [
        passes("mlir-print-ir-before", "Show the IR before these passes"),
        passes("mlir-print-ir-after", "Show the IR after these passes"),
        switch("mlir-print-ir-before-all", "Show the IR before every pass"),
        switch("mlir-print-ir-after-all", "Show the IR after every pass"),
        switch("mlir-print-ir-after-change", "Show the IR only after a pass that changed it"),
        switch("mlir-print-ir-after-failure", "Show the IR only after a pass that failed"),
        switch(
            "mlir-print-ir-module-scope",
            "Show the whole module, and not only the op that the pass runs on",
        ),
        path(
            "mlir-print-ir-tree-dir",
            "FOLDER",
            "Write the IR to files in this folder instead of showing it",
        ),
    ]
}

/// The flags that [`measurements`] reads.
pub fn measuring_flags() -> impl IntoIterator<Item = Arg> {
    let layout = |name, tree, help| {
        valued(name, "LAYOUT", help).value_parser([tree, "list"]).default_value(tree)
    };
    [
        switch("mlir-timing", "Report the time of each stage"),
        layout("mlir-timing-display", "tree", "How the times are listed"),
        switch("mlir-pass-statistics", "Report what each pass counted"),
        layout("mlir-pass-statistics-display", "pipeline", "How the counts are listed"),
    ]
}

/// Whether a pipeline must measure its passes.
pub fn measures(args: &ArgMatches) -> bool {
    args.contains_id("mlir-timing") || args.contains_id("mlir-pass-statistics")
}

/// The reports that were asked for, given the times of reading, of writing and of the whole job.
pub fn measurements(
    args: &ArgMatches,
    pipeline: &PassManager,
    [reading, writing, total]: [Duration; 3],
) -> String {
    let mut report = String::new();
    if args.contains_id("mlir-pass-statistics") {
        report += &pipeline.statistics(layout(args, "mlir-pass-statistics-display"));
    }
    if args.contains_id("mlir-timing") {
        let mut parts = vec![Timing::new("Parser", reading)];
        parts.extend(pipeline.timings());
        parts.push(Timing::new("Output", writing));
        let whole = Timing { parts, ..Timing::new("Total", total) };
        report += &whole.table(layout(args, "mlir-timing-display"));
    }
    report
}

fn layout(args: &ArgMatches, flag: &str) -> Layout {
    if args.get_one::<String>(flag).is_some_and(|layout| layout == "list") {
        Layout::List
    } else {
        Layout::Tree
    }
}

/// What the `--mlir-print-ir-*` flags ask for, if anything.
pub fn ir_printing(args: &ArgMatches, passes: &PassRegistry) -> Result<Option<IrPrinting>, Stop> {
    let selection = |named: &str, all: &str| {
        let names: Vec<String> = args.get_many(named).unwrap_or_default().cloned().collect();
        if let Some(name) = names.iter().find(|name| passes.get(name).is_none()) {
            let hint = did_you_mean(name, passes.names());
            return Err(Stop::error(format_args!(
                "--{named} names '{name}', but there is no such pass{hint}"
            )));
        }
        Ok(match args.contains_id(all) {
            true => Selection::All,
            false if names.is_empty() => Selection::None,
            false => Selection::Named(names),
        })
    };
    let mut printing = IrPrinting {
        before: selection("mlir-print-ir-before", "mlir-print-ir-before-all")?,
        after: selection("mlir-print-ir-after", "mlir-print-ir-after-all")?,
        only_after_change: args.contains_id("mlir-print-ir-after-change"),
        only_after_failure: args.contains_id("mlir-print-ir-after-failure"),
        module_scope: args.contains_id("mlir-print-ir-module-scope"),
        tree: args.get_one("mlir-print-ir-tree-dir").cloned(),
        options: PrintOptions { assume_verified: false, ..Printing::from_flags(args).options },
    };
    let is_bare_tree = printing.tree.is_some() && printing.before == Selection::None;
    if printing.after == Selection::None
        && (printing.only_after_change || printing.only_after_failure || is_bare_tree)
    {
        printing.after = Selection::All;
    }
    Ok((printing.before != Selection::None || printing.after != Selection::None)
        .then_some(printing))
}

/// Wraps an instrumentation and keeps its last error. The pipeline reports that like an error in the IR, so it could
/// not be told apart afterwards.
pub(crate) struct ErrorRecorder<I> {
    inner: I,
    pub error: Option<Diagnostic>,
}

impl<I> ErrorRecorder<I> {
    pub fn new(inner: I) -> Self {
        Self { inner, error: None }
    }
}

impl<I: Instrumentation> Instrumentation for ErrorRecorder<I> {
    fn before_pass(&mut self, run: PassRun<'_>) -> PassResult {
        self.inner.before_pass(run).inspect_err(|error| self.error = Some(error.clone()))
    }

    fn after_pass(&mut self, run: PassRun<'_>, effect: Effect) -> PassResult {
        self.inner.after_pass(run, effect).inspect_err(|error| self.error = Some(error.clone()))
    }
}
