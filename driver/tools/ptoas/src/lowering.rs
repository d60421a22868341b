//! How a kernel is lowered, for each tool that takes the flags of `ptoas`.

use clap::{Arg, ArgMatches};
use tilir_ir::{Context, Diagnostic, Loc, Op, builtin};
use tilir_pass::{Declared, OptionValue, PassManager};
use tilir_pto::Arch;
use tilir_pto_passes::LowerKernels;
use tilir_tools::Registry;
use tilir_tools::cli::{optionally_valued, switch, valued};

/// `--pto-arch`.
pub fn arch_flag() -> Arg {
    let arch = |name: &str| match name {
        "linx" => Err("tilir-ptoas has no back end for it; there are a2, a3 and a5".to_owned()),
        _ => name.parse::<Arch>().map_err(|unknown| unknown.to_string()),
    };
    valued("pto-arch", "ARCH", "a2, a3 or a5 [default: the module's, else a3]").value_parser(arch)
}

/// Gives `ctx` the architecture of `--pto-arch`, if that is given.
pub fn force_arch(ctx: &Context, args: &ArgMatches) {
    if let Some(arch) = args.get_one::<Arch>("pto-arch") {
        arch.force(ctx);
    }
}

/// The flags that choose the steps.
pub fn flags() -> impl Iterator<Item = Arg> {
    [
        valued(
            "pto-level",
            "LEVEL",
            "At level3 the kernel gives every address; below, they are planned",
        )
        .value_parser(["level1", "level2", "level3"])
        .ignore_case(true)
        .default_value("level2"),
        switch(
            "enable-insert-sync",
            "Insert the flags and barriers that are needed, rather than warn of races",
        ),
        switch("enable-bufid_sync", "The same; ptoas would use a5's buffer ids instead of flags")
            .conflicts_with("enable-inject-barrier-all-sync"),
        switch(
            "enable-inject-barrier-all-sync",
            "Put a full barrier before each op, which is slow",
        )
        .conflicts_with("enable-insert-sync"),
        switch(
            "enable-pipelining",
            "Multi-buffer tiles and reorder ops so that the pipes overlap; implies --enable-insert-sync",
        )
        .conflicts_with("enable-inject-barrier-all-sync"),
        optionally_valued("enable-plan-memory", "BOOL", "true", "=false means --pto-level=level3")
            .value_parser(|text: &str| bool::parse(text)),
        switch("disable-infer-layout", "Do not infer the layout of views"),
    ]
    .into_iter()
}

/// The options of `pto-lower-kernels` that a tool takes where its flags do not choose.
pub struct Defaults {
    /// `level`.
    pub level: &'static str,
    /// `sync`.
    pub sync: &'static str,
}

/// The passes that the flags ask for.
pub fn pipeline(
    ctx: &Context,
    registry: &Registry,
    args: &ArgMatches,
    defaults: &Defaults,
) -> Result<PassManager, Vec<Diagnostic>> {
    let mut pipeline = PassManager::new(registry.passes(), builtin::MODULE.name);
    // Some front ends compute offsets with `affine.apply`. A registry without that dialect lacks the pass too.
    let affine = registry.passes().get("lower-affine").map(|pass| (pass.name, String::new()));
    for (name, options) in affine.into_iter().chain([(LowerKernels::NAME, options(args, defaults))])
    {
        pipeline.add_flag(name, &options).map_err(|error| vec![error.to_diagnostic(ctx)])?;
    }
    pipeline.set_verifies_each(false);
    Ok(pipeline)
}

/// The options of the lowering pipeline.
fn options(args: &ArgMatches, defaults: &Defaults) -> String {
    let level = args
        .get_one::<String>("pto-level")
        .map_or(defaults.level, String::as_str)
        .to_ascii_lowercase();
    let level = if args.get_one("enable-plan-memory") == Some(&false) { "level3" } else { &level };
    let sync = if args.contains_id("enable-insert-sync") || args.contains_id("enable-bufid_sync") {
        "insert"
    } else if args.contains_id("enable-inject-barrier-all-sync") {
        "barrier-all"
    } else {
        defaults.sync
    };
    let (infer_layout, pipelining) =
        (!args.contains_id("disable-infer-layout"), args.contains_id("enable-pipelining"));
    format!("level={level} sync={sync} infer-layout={infer_layout} pipelining={pipelining}")
}

/// Verifies a lowered module. Some rules can be checked only once addresses and sizes have become constants.
pub fn verify(module: Op<'_>) -> Result<(), Vec<Diagnostic>> {
    let note = "this is the lowered kernel; --mlir-print-ir-after-change shows how it came about";
    let with_note = |error: Diagnostic| error.with_note(Loc::UNKNOWN, note);
    tilir_ir::verify(module).map_err(|errors| errors.into_iter().map(with_note).collect())
}
