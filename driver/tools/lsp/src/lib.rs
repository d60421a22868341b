//! A language server for MLIR text in any dialects. `driver::Lsp` is the one for all of Tilir's.
//!
//! ```no_run
//! use tilir_lsp::Lsp;
//! use tilir_tools::{Registry, Tool};
//! # static DIALECT: tilir_ir::Dialect = tilir_ir::Dialect::new("toy", "An example.");
//!
//! fn main() -> std::process::ExitCode {
//!     Lsp::new("toy-lsp", Registry::default().with_dialect(&DIALECT)).main()
//! }
//! ```
//!
//! Errors, hover and completion follow from the declarations of the dialects. [`Hooks`] add what those do not say.
//!
//! Each edit reads the whole document again, in a new context, so nothing outlives the text that it came from.

mod completion;
mod diagnostics;
mod document;
mod hover;
mod names;
mod navigation;
mod outline;
mod protocol;
mod section;
mod server;
mod text;
mod transport;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::ArgMatches;
use tilir_ir::decl::ValueDef;
use tilir_ir::{Context, Diagnostic, Ir, Op, OpId, Value};
use tilir_tools::{Registry, STANDARD_STREAM, Session, Stop, Tool, cli};

pub use protocol::INTERNAL_ERROR;

/// What a dialect adds to the server. Start from [`Hooks::NONE`] with `..` syntax. Texts are Markdown.
#[derive(Clone, Copy, Debug)]
pub struct Hooks {
    /// Finds more faults in a module that verifies. It must leave the module as it is, but may clone it and run the
    /// registry's passes on the clone.
    pub check: fn(&mut Ir, OpId, &Registry) -> Vec<Diagnostic>,
    /// Adds to the hover of a value. Unless `is_verified`, only its type can be relied on.
    pub describe_value: fn(Value<'_>, is_verified: bool) -> Option<String>,
    /// Adds to the hover of an op, if its function verifies.
    pub describe_op: fn(Op<'_>) -> Option<String>,
    /// What ops do with a declared operand or result, for their reference.
    pub roles: fn(&ValueDef) -> Vec<String>,
}

impl Hooks {
    /// Hooks that add nothing.
    pub const NONE: Self = Self {
        check: |_, _, _| Vec::new(),
        describe_value: |_, _| None,
        describe_op: |_| None,
        roles: |_| Vec::new(),
    };
}

/// A tool that speaks the Language Server Protocol on its standard streams.
#[derive(Clone, Debug)]
pub struct Lsp {
    name: &'static str,
    registry: Registry,
    hooks: Vec<Hooks>,
}

impl Lsp {
    /// A server called `name` that knows what `registry` holds.
    pub fn new(name: &'static str, registry: impl Into<Registry>) -> Self {
        Self { name, registry: registry.into(), hooks: Vec::new() }
    }

    /// Adds the hooks of a dialect.
    #[must_use]
    pub fn with_hooks(mut self, hooks: Hooks) -> Self {
        self.hooks.push(hooks);
        self
    }

    /// Its flags.
    pub fn command(&self) -> clap::Command {
        let unregistered = cli::optionally_valued(
            "allow-unregistered-dialect",
            "BOOL",
            "true",
            "Accept ops, types and attributes of unknown dialects [default: true]",
        );
        cli::command(self.name, "Serves an editor over standard input and output.")
            .arg(unregistered.value_parser(clap::value_parser!(bool)))
            .args(cli::setting_flags(&self.registry))
            .arg(cli::switch("stdio", "Has no effect; some editors pass it"))
    }
}

impl Tool for Lsp {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        let (args, _) = cli::parse(self.command(), args, &[], String::new, session)?;
        let (language, input) = (Language { tool: self, args }, session.standard_input());
        let mut was_shut_down = true;
        session.write(Path::new(STANDARD_STREAM), |output| {
            was_shut_down = server::serve(&language, input, output)?;
            Ok(())
        })?;
        match was_shut_down {
            true => Ok(()),
            false => Err(Stop::error("the editor left without asking for a shutdown")),
        }
    }
}

/// The tool with its flags.
struct Language<'a> {
    tool: &'a Lsp,
    args: ArgMatches,
}

impl Language<'_> {
    fn context(&self) -> Arc<Context> {
        let ctx = self.tool.registry.context();
        let allows = self.args.get_one("allow-unregistered-dialect") != Some(&false);
        ctx.set_allows_unregistered_dialects(allows);
        cli::apply_settings(&self.tool.registry, &self.args, &ctx);
        ctx
    }
}
