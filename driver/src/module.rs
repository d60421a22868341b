//! Reading a module from a source, and writing it out again.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use clap::{Arg, ArgMatches, value_parser};
use tilir_ir::parse::Parsed;
use tilir_ir::{Context, Diagnostic, Ir, Loc, Op, OpId, PrintOptions, Source, Syntax, verify};

use crate::Format;
use crate::cli::{switch, valued};
use crate::formats::conversion_advice;

/// Verified IR that was read from a source.
#[derive(Debug)]
pub struct Module {
    /// The arena that holds it.
    pub ir: Ir,
    /// The top-level op.
    pub root: OpId,
    /// What was accepted, but is probably not what its author meant.
    pub warnings: Vec<Diagnostic>,
}

impl Module {
    /// The view of [`root`](Self::root).
    pub fn op(&self) -> Op<'_> {
        self.ir.op(self.root)
    }
}

/// Reads and verifies all of `source`, in whichever [`Format`] it is.
pub fn read_module(ctx: &Arc<Context>, source: &Arc<Source>) -> Result<Module, Vec<Diagnostic>> {
    Reading { range: 0..source.bytes().len(), implicit_module: true }.read(ctx, source)
}

/// What to read of a source, and how.
pub(crate) struct Reading {
    pub range: Range<usize>,
    /// Whether top-level ops are wrapped in a module; otherwise there must be one.
    pub implicit_module: bool,
}

impl Reading {
    pub fn read(self, ctx: &Arc<Context>, source: &Arc<Source>) -> Result<Module, Vec<Diagnostic>> {
        let mut ir = Ir::new(ctx);
        let (root, warnings) = self.read_into(&mut ir, source)?;
        Ok(Module { ir, root, warnings })
    }

    /// Adds the IR to an arena, and returns its top-level op and the warnings.
    pub fn read_into(
        self,
        ir: &mut Ir,
        source: &Arc<Source>,
    ) -> Result<(OpId, Vec<Diagnostic>), Vec<Diagnostic>> {
        if let Some(advice) = conversion_advice(source.bytes()) {
            let file = Loc::from_attr(ir.ctx().file_location(source.name(), 0, 0));
            return Err(vec![Diagnostic::error(file, advice)]);
        }
        let whole = |module| Parsed { module, is_implicit: false, warnings: Vec::new() };
        let parsed = match Format::of(source.bytes()) {
            Format::Text => ir.parse_range(source, self.range),
            Format::Bytecode => ir.read_bytecode(source).map(whole),
            Format::TosaFlatBuffer => tilir_tosa_flatbuffer::read(ir, source).map(whole),
        };
        let parsed = parsed.map_err(|fault| vec![fault])?;
        let mut root = parsed.module;
        if parsed.is_implicit && !self.implicit_module {
            root = only_child(ir.op(root)).map_err(|fault| vec![fault])?;
            ir.detach(root);
        }
        match verify(ir.op(root)) {
            Ok(()) => Ok((root, parsed.warnings)),
            Err(faults) => Err([parsed.warnings, faults].concat()),
        }
    }
}

fn only_child(module: Op<'_>) -> tilir_ir::Result<OpId> {
    let refuse = |at: Op<'_>, found| {
        Diagnostic::error(
            at.loc(),
            format_args!("with no implicit module the input must be one op, but {found}"),
        )
    };
    let first = module.children().next().ok_or_else(|| refuse(module, "it has none"))?;
    first.next().map_or(Ok(first.id()), |second| Err(refuse(second, "here is another")))
}

/// How a tool writes IR, as its flags say.
#[derive(Clone, Debug)]
pub struct Printing {
    /// The options for text. They assume that the IR is verified.
    pub options: PrintOptions,
}

impl Printing {
    /// The flags that [`from_flags`](Self::from_flags) reads.
    pub fn flags() -> impl IntoIterator<Item = Arg> {
        let limit = |name, help| valued(name, "N", help).value_parser(value_parser!(u64));
        [
            valued(
                "syntax",
                "GENERATION",
                "The generation of MLIR's text [default: the one that was read]",
            )
            .value_parser(Syntax::ALL.map(Syntax::name)),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-print-local-scope", "Print no aliases and no resource section"),
            switch("mlir-print-skip-regions", "Leave out what is inside regions"),
            switch("mlir-print-unique-ssa-ids", "Never use one name for two values"),
            limit(
                "mlir-elide-elementsattrs-if-larger",
                "Leave out constants of more than N elements",
            ),
            limit(
                "mlir-elide-resource-strings-if-larger",
                "Leave out resources of more than N characters",
            ),
            valued(
                "mlir-print-elementsattrs-with-hex-if-larger",
                "N",
                "Print constants of more than N elements in hex; -1 for never",
            )
            .value_parser(value_parser!(i64).range(-1..))
            .default_value("100"),
        ]
    }

    /// Reads the [`flags`](Self::flags).
    pub fn from_flags(args: &ArgMatches) -> Self {
        let hex_above = args.get_one::<i64>("mlir-print-elementsattrs-with-hex-if-larger");
        let options = PrintOptions {
            syntax: args.get_one::<String>("syntax").and_then(|name| name.parse().ok()),
            generic: args.contains_id("mlir-print-op-generic"),
            locations: args.contains_id("mlir-print-debuginfo"),
            local_scope: args.contains_id("mlir-print-local-scope"),
            skip_regions: args.contains_id("mlir-print-skip-regions"),
            unique_names: args.contains_id("mlir-print-unique-ssa-ids"),
            elide_elements_above: args.get_one("mlir-elide-elementsattrs-if-larger").copied(),
            elide_resources_above: args.get_one("mlir-elide-resource-strings-if-larger").copied(),
            hex_above: hex_above.and_then(|&limit| limit.try_into().ok()),
            assume_verified: true,
        };
        Printing { options }
    }

    /// Fails for each op under `root` that the chosen generation cannot express.
    pub fn check(&self, root: Op<'_>) -> Result<(), Vec<Diagnostic>> {
        let faults = self.options.syntax.map(|syntax| syntax.check(root)).unwrap_or_default();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// Writes verified and [checked](Self::check) IR as a file.
    pub fn write(&self, root: Op<'_>, out: &mut dyn Write) -> io::Result<()> {
        root.write_to(out, &self.options)?;
        out.write_all(b"\n")
    }
}
