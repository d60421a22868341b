//! Generators of benchmark inputs. Each writes a module whose size grows with `size`, in the syntax of LLVM 22.
//!
//! Names, types, constants and the mix of ops are drawn from a seed. A module that repeated itself would stay in every
//! cache, and flatter a tool that interns what it reads.

pub mod linalg;
pub mod network;
pub mod pto;
pub mod scalar;
mod tensors;
pub mod text;
pub mod tosa;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use fastrand::Rng;

/// Writes an input of a given size.
pub type Generator = fn(&mut Draft<'_>, usize);

/// Writes the same bytes on every run.
pub fn generate(generator: Generator, size: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut draft = Draft { out, written: Ok(()), rng: Rng::with_seed(1), names: 0 };
    generator(&mut draft, size);
    draft.written.and_then(|()| draft.out.flush())
}

#[rustfmt::skip]
const WORDS: [&str; 16] = [
    "x", "acc", "sum", "gate", "head", "bias", "query", "scale", "hidden", "offset", "encoder", "residual", "t",
    "attention_mask", "norm", "projection",
];

/// An input that is being written, and the source of its random choices.
pub struct Draft<'a> {
    out: &'a mut dyn Write,
    /// The first error, which is reported at the end.
    written: io::Result<()>,
    rng: Rng,
    names: usize,
}

impl Draft<'_> {
    /// For `write!` and `writeln!`.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        if self.written.is_ok() {
            self.written = self.out.write_fmt(text);
        }
    }

    fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.usize(range)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.rng.usize(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A number between -1 and 1.
    fn weight(&mut self) -> f32 {
        self.rng.f32() * 2.0 - 1.0
    }

    /// An identifier that has not been given before.
    fn name(&mut self) -> String {
        self.names += 1;
        format!("{}{}", self.pick(&WORDS), self.names)
    }

    /// Writes an op with one result, and returns its name with the `%`.
    fn op(&mut self, op: impl Display) -> String {
        let name = format!("%{}", self.name());
        writeln!(self, "  {name} = {op}");
        name
    }
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, ", ")
}

/// The size itself, for a program that builds its own module.
pub fn count(d: &mut Draft<'_>, size: usize) {
    writeln!(d, "{size}");
}
