//! `tilir-ptoas`: PTO kernels to C++.

mod flags;
pub mod lowering;
mod self_check;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::ArgMatches;
use tilir_files::read_module;
use tilir_ir::{Diagnostic, Op, builtin};
use tilir_pass::Instrumentation;
use tilir_tools::{Printing, Registry, Session, Stop, Tool, cli, watching};

const DEFAULTS: lowering::Defaults = lowering::Defaults { level: "level2", sync: "check" };

/// The tool that compiles PTO kernels to C++, with the flags of `ptoas`.
#[derive(Clone, Debug)]
pub struct Ptoas {
    name: &'static str,
    registry: Registry,
}

impl Ptoas {
    /// A tool called `name` that knows what `registry` holds, which must include the PTO dialect and its passes.
    pub fn new(name: &'static str, registry: impl Into<Registry>) -> Self {
        Self { name, registry: registry.into() }
    }

    /// The name of the standard tool when it is started as `program`: `ptoas` through a link or a
    /// copy of that name, and otherwise `tilir-ptoas`.
    ///
    /// A tool called `ptoas` gives the release that it matches as its version.
    pub fn name_for(program: &Path) -> &'static str {
        let is_peer = program.file_stem().is_some_and(|stem| stem == flags::PEER_NAME);
        if is_peer { flags::PEER_NAME } else { "tilir-ptoas" }
    }

    /// Its flags.
    pub fn command(&self) -> clap::Command {
        flags::command(self.name)
    }
}

impl Tool for Ptoas {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        let (start, args) = (Instant::now(), flags::without_forwarded(args));
        let (args, unsupported) =
            cli::parse(self.command(), args, &flags::unsupported(), String::new, session)?;
        flags::refuse_unsupported(&args, &unsupported)?;
        let registry = &self.registry;
        let ir_printing = watching::ir_printing(&args, registry.passes())?;
        let ctx = registry.context();
        ctx.set_uses_threads(!args.contains_id("mlir-disable-threading"));
        lowering::force_arch(&ctx, &args);
        let mut pipeline =
            session.check(&ctx, lowering::pipeline(&ctx, registry, &args, &DEFAULTS))?;
        pipeline.set_measures(watching::measures(&args));

        let source = session.read(path(&args, "input"))?;
        let mut module = session.check(&ctx, read_module(&ctx, &source))?;
        session.report(&ctx, &module.warnings)?;
        if !args.contains_id("pto-backend") {
            session.report(&ctx, &other_back_ends(module.op()))?;
        }
        let reading = start.elapsed();

        let mut printer = ir_printing.as_ref().map(|printing| printing.printer(session.stderr()));
        let mut observers =
            Vec::from_iter(printer.iter_mut().map(|printer| printer as &mut dyn Instrumentation));
        let outcome = pipeline.run_observed(&mut module.ir, module.root, &mut observers);
        drop(printer);
        session.report(&ctx, &outcome.diagnostics)?;
        session.check(&ctx, lowering::verify(module.op()))?;
        if args.contains_id("self-check") {
            let original = session.check(&ctx, read_module(&ctx, &source))?;
            session.report(&ctx, &self_check::errors(original.op(), module.op()))?;
        }

        let lowered = Instant::now();
        write(module.op(), &args, session)?;
        let times = [reading, lowered.elapsed(), start.elapsed()];
        session.log(&watching::measurements(&args, &pipeline, times));
        session.discard((module, source));
        Ok(())
    }
}

fn path<'a>(args: &'a ArgMatches, name: &str) -> &'a PathBuf {
    args.get_one(name).expect("has a default")
}

/// An error for each module that asks for a back end that we lack.
fn other_back_ends(root: Op<'_>) -> Vec<Diagnostic> {
    let modules = [root].into_iter().chain(root.children().filter(|op| op.is(&builtin::MODULE)));
    let refusal = |module: Op<'_>| {
        let named = module.attr("pto.backend")?;
        match named.as_str() {
            Some("emitc") => None,
            Some("vpto") => Some(module.error(format_args!("asks for {}", flags::NO_VPTO))),
            _ => Some(module.error(format_args!(
                "asks for the back end {}, but there is only emitc",
                named.brief()
            ))),
        }
    };
    modules.filter_map(refusal).collect()
}

fn write(module: Op<'_>, args: &ArgMatches, session: &mut Session) -> Result<(), Stop> {
    let output = path(args, "output");
    if args.contains_id("emit-pto-ir") {
        let printing = Printing::from_flags(args);
        session.check(module.ctx(), printing.check(module))?;
        return session.write(output, |out| printing.write(module, out));
    }
    let cpp = tilir_pto_cpp::emit(module).map_err(|error| vec![error]);
    let cpp = session.check(module.ctx(), cpp)?;
    session.write(output, |out| out.write_all(cpp.as_bytes()))
}
