//! Watching passes run, and printing the IR around them.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use tilir_ir::{Diagnostic, Loc, Op, PrintOptions, clip};

use crate::schedule::Instance;
use crate::{PassDef, PassResult};

/// Callbacks before and after each run of a pass. An error that one returns fails the pipeline.
pub trait Instrumentation {
    /// The pass is about to run.
    fn before_pass(&mut self, _run: PassRun<'_>) -> PassResult {
        Ok(())
    }

    /// The pass has run, and what it changed has been verified.
    fn after_pass(&mut self, _run: PassRun<'_>, _effect: Effect) -> PassResult {
        Ok(())
    }
}

/// One run of a pass on one op.
#[derive(Clone, Copy)]
pub struct PassRun<'a> {
    pub(crate) pass: &'a Instance,
    /// The op that it runs on.
    pub op: Op<'a>,
}

impl<'a> PassRun<'a> {
    /// The declaration of the pass.
    pub fn def(self) -> &'a PassDef {
        &self.pass.def
    }

    /// The pass with its options, as pipeline text.
    pub fn text(self) -> impl Display + 'a {
        self.pass
    }

    /// The op that holds all others.
    pub fn top(self) -> Op<'a> {
        self.op.ancestors().last().unwrap_or(self.op)
    }
}

/// What a run of a pass did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It edited nothing.
    Unchanged,
    /// It edited the IR.
    Changed,
    /// It reported an error, or left invalid IR.
    Failed,
}

/// Some passes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// No pass.
    #[default]
    None,
    /// Those with these names.
    Named(Vec<String>),
    /// Every pass.
    All,
}

impl Selection {
    fn includes(&self, pass: &PassDef) -> bool {
        match self {
            Self::None => false,
            Self::Named(names) => names.iter().any(|name| name == pass.name),
            Self::All => true,
        }
    }
}

/// When and how to print the IR around passes: the `--mlir-print-ir-*` flags.
#[derive(Clone, Debug, Default)]
pub struct IrPrinting {
    /// The passes to print before.
    pub before: Selection,
    /// The passes to print after.
    pub after: Selection,
    /// Print after a pass only if it changed the IR, or failed.
    pub only_after_change: bool,
    /// Print after a pass only if it failed.
    pub only_after_failure: bool,
    /// Print the top-level op, and not only the one that the pass runs on.
    pub module_scope: bool,
    /// Write one file for each dump under this folder, in folders that nest as the ops do.
    pub tree: Option<PathBuf>,
    /// How the IR is printed.
    pub options: PrintOptions,
}

impl IrPrinting {
    /// The instrumentation that prints so, to `out` unless there is a [`tree`](Self::tree).
    pub fn printer<'a>(&'a self, out: &'a mut dyn Write) -> impl Instrumentation + 'a {
        IrPrinter { settings: self, out, dumps: HashMap::new() }
    }
}

struct IrPrinter<'a> {
    settings: &'a IrPrinting,
    out: &'a mut dyn Write,
    /// How many files have been written in each folder of the tree.
    dumps: HashMap<PathBuf, usize>,
}

impl Instrumentation for IrPrinter<'_> {
    fn before_pass(&mut self, run: PassRun<'_>) -> PassResult {
        if self.settings.before.includes(run.def()) {
            self.dump(run, "Before", false)
        } else {
            Ok(())
        }
    }

    fn after_pass(&mut self, run: PassRun<'_>, effect: Effect) -> PassResult {
        let is_wanted = match effect {
            Effect::Unchanged => {
                !self.settings.only_after_change && !self.settings.only_after_failure
            }
            Effect::Changed => !self.settings.only_after_failure,
            Effect::Failed => true,
        };
        if is_wanted && self.settings.after.includes(run.def()) {
            self.dump(run, "After", effect == Effect::Failed)
        } else {
            Ok(())
        }
    }
}

impl IrPrinter<'_> {
    fn dump(&mut self, run: PassRun<'_>, when: &str, has_failed: bool) -> PassResult {
        let IrPrinting { module_scope, tree, options, .. } = self.settings;
        let name = run.def().name;
        let mut title = format!(
            "{when} {}{} ({name})",
            camel_case(name),
            if has_failed { " Failed" } else { "" }
        );
        if *module_scope {
            let symbol = symbol(run.op)
                .map(|symbol| format!(": @{}", symbol.escape_debug()))
                .unwrap_or_default();
            title += &format!(" ('{}' operation{symbol})", run.op.name());
        }
        let op = if *module_scope { run.top() } else { run.op };
        let mut options = options.clone();
        options.local_scope |= op.parent().is_some();
        let write = |out: &mut dyn Write| -> io::Result<()> {
            writeln!(out, "// -----// IR Dump {title} //----- //")?;
            op.write_to(out, &options)?;
            out.write_all(b"\n\n")
        };
        let Some(tree) = tree else {
            // As with diagnostics, a closed pipe does not stop the pipeline.
            _ = write(self.out);
            return Ok(());
        };
        let path = tree.join(self.next_file(run));
        let written = fs::create_dir_all(path.parent().unwrap_or(tree))
            .and_then(|()| write(&mut File::create(&path)?));
        written.map_err(|error| {
            Diagnostic::error(
                Loc::UNKNOWN,
                format_args!("cannot write '{}': {error}", path.display()),
            )
        })
    }

    /// A folder for each enclosing op, and a file whose name starts with the number of dumps so far in each folder.
    fn next_file(&mut self, run: PassRun<'_>) -> PathBuf {
        let (mut folder, mut name) = (PathBuf::new(), String::new());
        for op in run.op.ancestors().collect::<Vec<_>>().into_iter().rev() {
            let symbol = symbol(op).map_or("no-symbol-name".into(), |symbol| clip(symbol, 150));
            folder.push(
                format!("{}_{symbol}", op.name())
                    .replace(|c: char| !c.is_alphanumeric() && c != '-', "_"),
            );
            let dumps = self.dumps.entry(folder.clone()).or_default();
            name += &format!("{dumps}_");
            *dumps += usize::from(op == run.op);
        }
        folder.join(format!("{name}{}.mlir", run.def().name))
    }
}

fn symbol(op: Op<'_>) -> Option<std::borrow::Cow<'_, str>> {
    Some(String::from_utf8_lossy(op.symbol_name()?.as_bytes()?))
}

/// `symbol-dce` as `SymbolDce`.
fn camel_case(name: &str) -> String {
    let capitalized = |word| {
        str::chars(word)
            .enumerate()
            .map(|(index, c)| if index == 0 { c.to_ascii_uppercase() } else { c })
    };
    name.split('-').flat_map(capitalized).collect()
}
