//! The command line of `tilir-opt`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use tilir_ir::PrintOptions;
use tilir_ir::suggest::did_you_mean;
use tilir_pass::{IrPrinting, Layout, PassRegistry, Selection};

use super::sections::DEFAULT_MARKER;
use crate::cli::{self, optionally_valued, switch, valued};
use crate::formats::Emitting;
use crate::{Printing, Stop};

pub(super) fn command(name: &'static str) -> Command {
    let path = |name, value, help| valued(name, value, help).value_parser(value_parser!(PathBuf));
    let passes =
        |name, help| valued(name, "PASS,...", help).action(ArgAction::Append).value_delimiter(',');
    let layout = |name, tree, help| {
        valued(name, "LAYOUT", help).value_parser([tree, "list"]).default_value(tree)
    };
    cli::command(name, "Reads MLIR, runs passes on it and prints the result.")
        .override_usage(format!("{name} [FILE] [--PASS[=OPTIONS]]... [FLAGS] [-o FILE]"))
        .args(cli::input_and_output())
        .args([
            switch("show-dialects", "List the dialects"),
            switch("list-passes", "List the passes with their options"),
            switch("mlir-disable-threading", "Use one thread; the result is the same"),
        ])
        .next_help_heading("Reading")
        .args([
            switch(
                "allow-unregistered-dialect",
                "Accept ops, types and attributes of unknown dialects",
            ),
            valued(
                "pto-arch",
                "ARCH",
                "The architecture of PTO ops [default: the module's, else a3]",
            )
            .value_parser(str::parse::<tilir_pto::Arch>),
            switch("no-implicit-module", "Do not wrap the input in a module; it must be one op"),
            optionally_valued(
                "split-input-file",
                "MARKER",
                DEFAULT_MARKER,
                "Process the sections between '// -----' apart",
            ),
            valued("output-split-marker", "MARKER", "The line between the sections of the output")
                .default_value(DEFAULT_MARKER),
            optionally_valued(
                "verify-diagnostics",
                "WHICH",
                "all",
                "Compare diagnostics with the expected-* comments",
            )
            .value_parser(["all", "only-expected"]),
            switch(
                "verify-roundtrip",
                "Check that input and result read back from their custom and generic forms",
            ),
        ])
        .next_help_heading("Printing")
        .args(Printing::flags())
        .args(Emitting::flags())
        .next_help_heading("Running passes")
        .args([
            valued(
                "pass-pipeline",
                "PIPELINE",
                "The passes, as in 'builtin.module(func.func(cse),inline)'",
            )
            .short('p'),
            switch("dump-pass-pipeline", "Show the pipeline with all its options"),
            optionally_valued(
                "verify-each",
                "BOOL",
                "true",
                "Verify what each pass changes; otherwise only the result",
            )
            .value_parser(|text: &str| <bool as tilir_pass::OptionValue>::parse(text))
            .default_value("true"),
            switch("mlir-timing", "Report the time of each stage"),
            layout("mlir-timing-display", "tree", "How the times are listed"),
            switch("mlir-pass-statistics", "Report what each pass counted"),
            layout("mlir-pass-statistics-display", "pipeline", "How the counts are listed"),
        ])
        .next_help_heading("Debugging passes")
        .args([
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
            path(
                "mlir-pass-pipeline-crash-reproducer",
                "FILE",
                "If a pass fails or crashes, write input and pipeline here",
            ),
            switch(
                "mlir-pass-pipeline-local-reproducer",
                "Write only the pass that failed, with the IR just before it",
            )
            .requires("mlir-pass-pipeline-crash-reproducer"),
            path("mlir-generate-reproducer", "FILE", "Write input and pipeline here in any case"),
            switch("run-reproducer", "Run the pipeline that the input holds"),
        ])
        .args(ALREADY_SO.map(|name| Arg::hide(optionally_valued(name, "BOOL", "true", ""), true)))
}

/// Flags of `mlir-opt` that tests often pass, and that change nothing here.
const ALREADY_SO: [&str; 3] =
    ["mlir-print-op-on-diagnostic", "mlir-print-assume-verified", "color"];

pub(super) fn layout(args: &ArgMatches, flag: &str) -> Layout {
    if args.get_one::<String>(flag).is_some_and(|layout| layout == "list") {
        Layout::List
    } else {
        Layout::Tree
    }
}

/// What the `--mlir-print-ir-*` flags ask for, if anything.
pub(super) fn ir_printing(
    args: &ArgMatches,
    passes: &PassRegistry,
) -> Result<Option<IrPrinting>, Stop> {
    let selection = |named: &str, all: &str| {
        let names: Vec<String> = args.get_many(named).unwrap_or_default().cloned().collect();
        if let Some(name) = names.iter().find(|name| passes.get(name).is_none()) {
            let hint = did_you_mean(name, passes.names());
            return Err(Stop::error(format_args!(
                "--{named} names '{name}', but there is no such pass{hint}"
            )));
        }
        Ok(match args.get_flag(all) {
            true => Selection::All,
            false if names.is_empty() => Selection::None,
            false => Selection::Named(names),
        })
    };
    let mut printing = IrPrinting {
        before: selection("mlir-print-ir-before", "mlir-print-ir-before-all")?,
        after: selection("mlir-print-ir-after", "mlir-print-ir-after-all")?,
        only_after_change: args.get_flag("mlir-print-ir-after-change"),
        only_after_failure: args.get_flag("mlir-print-ir-after-failure"),
        module_scope: args.get_flag("mlir-print-ir-module-scope"),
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

/// Each pass with its summary, and with its options if `detailed`.
pub(super) fn pass_list(passes: &PassRegistry, detailed: bool) -> String {
    let passes = passes.sorted();
    let width = passes.iter().map(|pass| pass.name.len()).max().unwrap_or(0);
    let mut list = String::from("Passes:\n");
    for pass in passes {
        _ = writeln!(list, "  --{:width$}  {}", pass.name, pass.summary());
        for option in pass.options().iter().filter(|_| detailed) {
            let default = if option.default.is_empty() {
                String::new()
            } else {
                format!(" [default: {}]", option.default)
            };
            _ = writeln!(
                list,
                "      {}=<{}>{default}\n          {}",
                option.name, option.placeholder, option.help
            );
        }
    }
    list
}
