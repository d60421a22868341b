//! Ops that print.

use std::fmt::{self, Write};

use fish_printf::{Arg, Error, printf_c_locale};
use tilir_ir::interpret::{Datum, Result};
use tilir_ir::num::Number;
use tilir_pto::PrintFormat;
use tilir_pto::ops::*;

use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::undefined::DEFINED;

/// The most that a launch may print.
const MAX_MEBIBYTES: usize = 64;

/// What a launch has printed. Writing fails past the limit.
#[derive(Default)]
pub(crate) struct Console(pub String);

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_MEBIBYTES << 20 {
            Err(fmt::Error)
        } else {
            self.0.write_str(text)
        }
    }
}

super::evaluations! {
    PRINT => print_scalar,
    TPRINT => print_tile,
}

/// Has `write` print, if anyone wants the text.
fn print(
    x: &mut Execution<'_, '_>,
    write: impl FnOnce(&mut Console) -> Result<(), Error>,
) -> Result<()> {
    match x.device.console.as_mut().map(write) {
        None | Some(Ok(()) | Err(Error::ExtraArg)) => Ok(()),
        Some(Err(Error::Fmt(_))) => {
            Err(x.error(format_args!("prints past the limit of {MAX_MEBIBYTES} MiB")))
        }
        Some(Err(_)) => Err(x.error("has a format that does not fit its scalar")),
    }
}

fn print_scalar(x: &mut Execution<'_, '_>) -> Result<()> {
    let (scalar, format) = (Print::OPERANDS.scalar, String::from_utf8_lossy(Print(x.op).format()));
    let argument = match x.datum(scalar) {
        Datum::Number(Number::Float(float)) => Arg::Float(float.to_f64()),
        Datum::Number(Number::Int(int)) => {
            match (x.int(scalar)?, x.type_of(scalar).is_unsigned()) {
                (value, true) => Arg::UInt(value as u64),
                (value, false) => Arg::SInt(value, if int.width() > 32 { 64 } else { 32 }),
            }
        }
        _ => return print(x, |out| Ok(writeln!(out, "{} (undefined)", format.trim_end())?)),
    };
    print(x, |out| printf_c_locale(out, &*format, &mut [argument]).map(drop))
}

/// Prints the valid region, with a question mark for each undefined element.
fn print_tile(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TPrint(x.op), TPrint::OPERANDS);
    let region = match x.tile(keys.src) {
        Ok(tile) => tile.region(tile.valid),
        Err(_) => x.view(keys.src)?.region(),
    };
    let block = x.read(&region)?;
    if let Some(tmp) = x.optional(keys.tmp) {
        x.clobber(&x.view(tmp)?.region())?;
    }
    let (width, digits) = match op.print_format() {
        Some(PrintFormat::Width8Precision2) => (8, 2),
        Some(PrintFormat::Width10Precision6) => (10, 6),
        Some(PrintFormat::Width8Precision4) | None => (8, 4),
    };
    let digits =
        if block.element.is_float() || block.element.narrow.is_some() { digits } else { 0 };
    let (Matrix { shape: [rows, cols], values, origins }, when) =
        (Matrix::of(x.op, block)?, x.when());
    print(x, |out| {
        writeln!(out, "{rows}x{cols} of {}{when}:", op.src().ty())?;
        for (at, value) in values.into_iter().enumerate() {
            let end = if (at + 1) % cols == 0 { '\n' } else { ' ' };
            match origins.get(at) {
                DEFINED => write!(out, "{value:width$.digits$}{end}")?,
                _ => write!(out, "{:>width$}{end}", '?')?,
            }
        }
        Ok(())
    })
}
