//! The generations of MLIR's text.

use std::fmt;
use std::str::FromStr;

/// A generation of MLIR's text. All are read with no flag; printing picks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Syntax {
    /// What ptoas reads. It is inferred from PTO text and cannot be asked for, as it has no TOSA 1.0.
    Llvm19,
    /// LLVM 22: inherent attributes in dictionaries.
    Llvm22,
    /// What torch-mlir reads: dictionaries, with newer ops and types.
    Llvm23,
    /// LLVM 24: inherent attributes as keywords.
    Llvm24,
}

impl Syntax {
    /// The generation that everything without a marker belongs to.
    pub const OLDEST: Self = Self::Llvm19;
    /// The latest generation, and the default.
    pub const NEWEST: Self = Self::Llvm24;
    /// Every generation that can be asked for, oldest first.
    pub const ALL: [Self; 3] = [Self::Llvm22, Self::Llvm23, Self::Llvm24];

    /// The name that `--syntax` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Llvm19 => "llvm19",
            Self::Llvm22 => "llvm22",
            Self::Llvm23 => "llvm23",
            Self::Llvm24 => "llvm24",
        }
    }
}

impl Default for Syntax {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is no [`Syntax`].
#[derive(Debug, thiserror::Error)]
#[error("unknown syntax '{0}'; there are llvm22, llvm23 and llvm24")]
pub struct UnknownSyntax(String);

impl FromStr for Syntax {
    type Err = UnknownSyntax;

    fn from_str(name: &str) -> Result<Self, UnknownSyntax> {
        Self::ALL
            .into_iter()
            .find(|syntax| syntax.name() == name)
            .ok_or_else(|| UnknownSyntax(name.into()))
    }
}
