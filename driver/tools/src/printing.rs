//! The flags that say how a module is written.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, value_parser};
use tilir_files::{Format, Writing};
use tilir_ir::bytecode::{self, BytecodeOptions};
use tilir_ir::{Diagnostic, Op, PrintOptions, Syntax};

use crate::cli::{switch, valued};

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
                "VERSION",
                "The LLVM version whose syntax is written [default: the input's]",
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
        tilir_files::check_syntax(root, &self.options)
    }

    /// Writes verified and [checked](Self::check) IR as a file.
    pub fn write(&self, root: Op<'_>, out: &mut dyn Write) -> io::Result<()> {
        tilir_files::write_text(root, &self.options, out)
    }
}

/// The flags that [`writing`] reads, beside those of [`Printing`].
pub(crate) fn format_flags() -> impl IntoIterator<Item = Arg> {
    [
        switch("emit-bytecode", "Write bytecode for the LLVM version in --syntax"),
        valued(
            "emit-bytecode-version",
            "N",
            "The version of the bytecode format [default: the newest]",
        )
        .value_parser(value_parser!(u64).range(..=bytecode::NEWEST_VERSION))
        .requires("emit-bytecode"),
        switch("elide-resource-data-from-bytecode", "Leave the data of resources out of bytecode")
            .requires("emit-bytecode"),
        switch("emit-tosa", "Write a TOSA FlatBuffer").conflicts_with("emit-bytecode"),
    ]
}

/// Reads the [`format_flags`].
pub(crate) fn writing(args: &ArgMatches) -> Writing {
    let printing = Printing::from_flags(args);
    let bytecode = BytecodeOptions {
        version: args.get_one("emit-bytecode-version").copied().unwrap_or(bytecode::NEWEST_VERSION),
        syntax: printing.options.syntax,
        elide_resources: args.contains_id("elide-resource-data-from-bytecode"),
    };
    let format = if args.contains_id("emit-bytecode") {
        Format::Bytecode
    } else if args.contains_id("emit-tosa") {
        Format::TosaFlatBuffer
    } else {
        Format::Text
    };
    Writing { format, text: printing.options, bytecode }
}
