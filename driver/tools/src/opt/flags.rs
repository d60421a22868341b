//! The command line of `tilir-opt`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use tilir_pass::PassRegistry;

use crate::cli::{self, optionally_valued, switch, valued};
use crate::sections::DEFAULT_MARKER;
use crate::{Printing, Registry, printing, watching};

pub(super) fn command(name: &'static str, registry: &Registry) -> Command {
    let path = |name, value, help| valued(name, value, help).value_parser(value_parser!(PathBuf));
    cli::command(name, "Reads MLIR, runs passes on it and prints the result.")
        .override_usage(format!("{name} [FILE] [--PASS[=OPTIONS]]... [FLAGS] [-o FILE]"))
        .args(cli::input_and_output())
        .args([
            switch("show-dialects", "List the dialects"),
            switch("list-passes", "List the passes with their options"),
            switch("mlir-disable-threading", "Use one thread; the result is the same"),
        ])
        .next_help_heading("Reading")
        .args([switch(
            "allow-unregistered-dialect",
            "Accept ops, types and attributes of unknown dialects",
        )])
        .args(cli::setting_flags(registry))
        .args([
            switch("no-implicit-module", "Do not wrap the input in a module; it must be one op"),
            optionally_valued(
                "split-input-file",
                "MARKER",
                DEFAULT_MARKER,
                "Process each section between '// -----' separately",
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
        .args(printing::format_flags())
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
        ])
        .args(watching::measuring_flags())
        .next_help_heading("Debugging passes")
        .args(watching::printing_flags())
        .args([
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
        .args(IGNORED.map(|name| Arg::hide(optionally_valued(name, "BOOL", "true", ""), true)))
}

/// Flags of `mlir-opt` that tests often pass, and that change nothing here.
const IGNORED: [&str; 3] = ["mlir-print-op-on-diagnostic", "mlir-print-assume-verified", "color"];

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
