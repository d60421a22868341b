//! Writing a module in a format.

use std::io::{self, Write};

use tilir_ir::bytecode::{Bytecode, BytecodeOptions};
use tilir_ir::{Diagnostic, Op, PrintOptions};

use crate::Format;

/// The format that a module is written in, with its options.
#[derive(Clone, Debug)]
pub struct Writing {
    /// The format.
    pub format: Format,
    /// The options for text. In any format, the module must fit the generation that they name.
    pub text: PrintOptions,
    /// The options for bytecode.
    pub bytecode: BytecodeOptions,
}

impl Writing {
    /// A format with its default options.
    pub fn new(format: Format) -> Self {
        Self { format, text: PrintOptions::default(), bytecode: BytecodeOptions::default() }
    }

    /// Prepares a verified module, or says what the format or the generation cannot hold.
    pub fn encode<'a>(&'a self, root: Op<'a>) -> Result<Encoded<'a>, Vec<Diagnostic>> {
        check_syntax(root, &self.text)?;
        Ok(Encoded(match self.format {
            Format::Text => Content::Text(root, &self.text),
            Format::TosaFlatBuffer => Content::TosaFlatBuffer(tilir_tosa_flatbuffer::encode(root)?),
            Format::Bytecode => {
                Content::Bytecode(root.to_bytecode(&self.bytecode).map_err(|error| vec![error])?)
            }
        }))
    }
}

/// A module that is known to fit its format, so that only I/O can still fail.
pub struct Encoded<'a>(Content<'a>);

enum Content<'a> {
    Text(Op<'a>, &'a PrintOptions),
    Bytecode(Bytecode<'a>),
    TosaFlatBuffer(tilir_tosa_flatbuffer::File<'a>),
}

impl Encoded<'_> {
    /// Whether it is binary, and so should not go to a terminal.
    pub fn is_binary(&self) -> bool {
        !matches!(self.0, Content::Text(..))
    }

    /// Writes the whole file.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Content::Text(root, options) => write_text(*root, options, out),
            Content::Bytecode(file) => file.write_to(out),
            Content::TosaFlatBuffer(file) => file.write_to(out),
        }
    }
}

/// Fails for each op under `root` that the generation in `options`, if there is one, cannot express.
pub fn check_syntax(root: Op<'_>, options: &PrintOptions) -> Result<(), Vec<Diagnostic>> {
    let errors = options.syntax.map(|syntax| syntax.check(root)).unwrap_or_default();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Writes [checked](check_syntax) IR as a text file.
pub fn write_text(root: Op<'_>, options: &PrintOptions, out: &mut dyn Write) -> io::Result<()> {
    root.write_to(out, options)?;
    out.write_all(b"\n")
}
