//! The formats that a module is read from and written in.

use std::path::Path;

use clap::{Arg, ArgMatches, value_parser};
use tilir_ir::bytecode::{self, BytecodeOptions};
use tilir_ir::{Diagnostic, Op};

use crate::cli::{switch, valued};
use crate::{Printing, Session, Stop};

/// A way to store a module in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// MLIR's text.
    Text,
    /// MLIR's bytecode.
    Bytecode,
    /// TOSA's own format.
    TosaFlatBuffer,
}

impl Format {
    /// The format of a file, by its content.
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.starts_with(bytecode::MAGIC) {
            Self::Bytecode
        } else if tilir_tosa_flatbuffer::is_flatbuffer(bytes) {
            Self::TosaFlatBuffer
        } else {
            Self::Text
        }
    }
}

/// What to tell someone who gives us a model that must be converted first.
pub(crate) fn conversion_advice(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [_, _, _, 0, b'T', b'F', b'L', b'3', ..] => Some(
            "this is a TFLite model; convert it to TOSA with tosa-converter-for-tflite, from PyPI: \
             'tosa-converter-for-tflite model.tflite --bytecode -o model.mlirbc'",
        ),
        // A protocol buffer that starts with a small `ir_version`, and then another field of `ModelProto`.
        [0x08, 1..=0x7F, 0x12 | 0x1A | 0x22 | 0x28 | 0x32 | 0x3A | 0x42, ..] => Some(
            "this is an ONNX model; convert it to TOSA with torch-mlir: \
             'torch-mlir-import-onnx model.onnx | torch-mlir-opt \
             --torch-onnx-to-torch-backend-pipeline --torch-backend-to-tosa-backend-pipeline \
             -o model.mlir'",
        ),
        _ => None,
    }
}

/// The format of a tool's result, as its flags say.
pub(crate) struct Emitting {
    format: Format,
    printing: Printing,
    bytecode: BytecodeOptions,
}

/// A module in the chosen format, which can no longer fail for what it holds.
pub(crate) enum Encoded<'a> {
    Text(&'a Printing, Op<'a>),
    Bytecode(bytecode::Bytecode<'a>),
    TosaFlatBuffer(tilir_tosa_flatbuffer::File<'a>),
}

impl Emitting {
    /// The flags that [`from_flags`](Self::from_flags) reads, beside those of [`Printing`].
    pub fn flags() -> impl IntoIterator<Item = Arg> {
        [
            switch("emit-bytecode", "Write bytecode for the tools of the --syntax generation"),
            valued(
                "emit-bytecode-version",
                "N",
                "The version of the bytecode format [default: the newest]",
            )
            .value_parser(value_parser!(u64).range(..=bytecode::NEWEST_VERSION))
            .requires("emit-bytecode"),
            switch(
                "elide-resource-data-from-bytecode",
                "Leave the data of resources out of bytecode",
            )
            .requires("emit-bytecode"),
            switch("emit-tosa", "Write a TOSA FlatBuffer").conflicts_with("emit-bytecode"),
        ]
    }

    pub fn from_flags(args: &ArgMatches) -> Self {
        let printing = Printing::from_flags(args);
        let bytecode = BytecodeOptions {
            version: args
                .get_one("emit-bytecode-version")
                .copied()
                .unwrap_or(bytecode::NEWEST_VERSION),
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
        Self { format, printing, bytecode }
    }

    /// Prepares a verified module, or says what the format or the generation cannot hold.
    pub fn encode<'a>(&'a self, root: Op<'a>) -> Result<Encoded<'a>, Vec<Diagnostic>> {
        self.printing.check(root)?;
        Ok(match self.format {
            Format::Text => Encoded::Text(&self.printing, root),
            Format::TosaFlatBuffer => Encoded::TosaFlatBuffer(tilir_tosa_flatbuffer::encode(root)?),
            Format::Bytecode => {
                Encoded::Bytecode(root.to_bytecode(&self.bytecode).map_err(|fault| vec![fault])?)
            }
        })
    }
}

impl Encoded<'_> {
    pub fn write(&self, session: &mut Session, path: &Path) -> Result<(), Stop> {
        match self {
            Self::Text(printing, root) => session.write(path, |out| printing.write(*root, out)),
            Self::Bytecode(file) => session.write_binary(path, |out| file.write_to(out)),
            Self::TosaFlatBuffer(file) => session.write_binary(path, |out| file.write_to(out)),
        }
    }
}
