//! The command line of `tilir-ptoas`.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command};
use tilir_tools::cli::{self, OpenFlag, optionally_valued, switch, valued};
use tilir_tools::{Printing, Stop, watching};

use crate::lowering;

pub(super) const NO_VPTO: &str = "the vpto back end, but tilir-ptoas only writes C++ (emitc)";

/// The name under which front ends look for the compiler.
pub(super) const PEER_NAME: &str = "ptoas";

/// The version under that name. Front ends take the first number for the release of `ptoas`.
const PEER_VERSION: &str = concat!("0.80 (Tilir ", env!("CARGO_PKG_VERSION"), ")");

pub(super) fn command(name: &'static str) -> Command {
    let command = cli::command(name, "Compiles PTO kernels to C++ for the pto-isa library.");
    if name == PEER_NAME { command.version(PEER_VERSION) } else { command }
        .override_usage(format!("{name} [FILE] [FLAGS] [-o FILE]"))
        .args(cli::input_and_output())
        .next_help_heading("Compiling")
        .arg(lowering::arch_flag())
        .args(lowering::flags())
        .args([
            valued("pto-backend", "NAME", "The back end; there is only emitc, which writes C++"),
            switch("emit-pto-ir", "Write the lowered IR instead of C++"),
            switch(
                "self-check",
                "Simulate the kernel before and after compiling; fail on a race or a difference",
            ),
            switch("mlir-disable-threading", "Use one thread; the result is the same"),
        ])
        .next_help_heading("Printing IR")
        .args(Printing::flags())
        .next_help_heading("Watching passes")
        .args(watching::printing_flags())
        .args(watching::measuring_flags())
        .args(IGNORED.map(|name| Arg::hide(optionally_valued(name, "BOOL", "true", ""), true)))
}

/// Flags of `ptoas` that change nothing here.
const IGNORED: [&str; 4] =
    ["color", "emit-addptr-trace", "enable-tile-op-expand", "plan-memory-order-by-size"];

/// The flags of `ptoas` that are not supported, grouped by the feature that they belong to.
#[rustfmt::skip]
const UNSUPPORTED: [(&str, &[&str]); 5] = [
    (NO_VPTO, &[
        "cann-output-version", "dump-vfsim-unroll-test", "dump-vpto-ir", "emit-vpto", "emit-vpto-device-object",
        "emit-vpto-llvm-ir", "enable-unroll-after-loop-fusion", "enable-vecscope-mem-bar",
        "enable-vecscope-mem-bar-all", "enable-vexpdif-fusion", "enable-vpto-soft-postupdate", "pto-print-seam-ir",
        "pto-seam-ir-file", "simt-fastmath", "vmi-debug-narrow-side-compute", "vmi-fastmath",
        "vmi-layout-max-frontier-entries", "vmi-layout-max-transitions", "vmi-narrow-side-compute-gate",
        "vmi-prefer-cast-spine-round-trip", "vmi-prefer-lane-stride-narrowing", "vpto-bridge-policy",
        "vpto-fix-vfsimt-size", "vpto-lowering-strategy", "vpto-print-dtdata", "vpto-print-ir", "vpto-scheduler",
        "vpto-scheduler-remat", "vpto-scheduler-trace",
    ]),
    ("the back end that calls Bisheng, but tilir-ptoas only writes C++ (emitc)", &[
        "Xbisheng", "bisheng-arg", "bisheng-vec-misched", "bisheng-vf-auto-sync", "enable-bisheng-vec-misched", "mllvm",
    ]),
    ("tile fusion, which tilir-ptoas lacks", &[
        "enable-op-fusion", "enable-shape-inference", "enable-vfsim-costmodel-optimization",
    ]),
    ("a way to synchronize that tilir-ptoas lacks; use --enable-insert-sync", &[
        "enable-bufid-sync-debug", "enable-graph-sync-solver", "enable-unified-sync",
        "enable-unified-sync-debug", "pto-deduplicate-slot-events", "pto-insert-sync-debug",
    ]),
    ("a check that tilir-ptoas lacks; it warns of races itself, and tilir-opt --pto-check-sync fails on them", &[
        "check-addr-reuse-war", "check-sync-count-floor", "check-sync-coverage", "check-sync-ids",
        "check-sync-interference", "check-sync-self-coverage", "dump-sync-counts", "dump-sync-coverage",
        "dump-sync-extract",
    ]),
];

pub(super) fn unsupported() -> Vec<&'static str> {
    UNSUPPORTED.iter().flat_map(|(_, names)| *names).copied().collect()
}

/// Drops what follows a flag that forwards its next argument, which would be read as one of ours.
pub(super) fn without_forwarded(mut args: Vec<OsString>) -> Vec<OsString> {
    let forwards = |arg: &OsString| {
        let name = arg.to_str().and_then(|arg| arg.strip_prefix('-')).unwrap_or_default();
        matches!(name.trim_start_matches('-'), "mllvm" | "Xbisheng" | "bisheng-arg")
    };
    args.truncate(args.iter().position(forwards).map_or(args.len(), |last| last + 1));
    args
}

/// Fails if a flag turns on something that we lack.
pub(super) fn refuse_unsupported(args: &ArgMatches, given: &[OpenFlag]) -> Result<(), Stop> {
    let is_on = |flag: &&OpenFlag| !matches!(&*flag.value, "false" | "0" | "off");
    for flag in given.iter().filter(is_on) {
        if let Some((purpose, _)) =
            UNSUPPORTED.iter().find(|(_, names)| names.contains(&&*flag.name))
        {
            return Err(Stop::error(format_args!("--{} is for {purpose}", flag.name)));
        }
    }
    match args.get_one::<String>("pto-backend").map(|name| name.to_ascii_lowercase()).as_deref() {
        None | Some("emitc") => Ok(()),
        Some("vpto") => Err(Stop::error(format_args!("--pto-backend asks for {NO_VPTO}"))),
        Some(other) => Err(Stop::error(format_args!("there is no back end '{other}', only emitc"))),
    }
}
