//! Arithmetic on sizes, which is done here where they are constants, and in the C++ elsewhere.

use std::fmt::{self, Display};

use tilir_ir::{Value, Values, joined};
use tilir_pto::folded_int;

use crate::writer::{Text, Writer};

/// A size, a stride or an offset.
#[derive(Clone, PartialEq)]
pub(crate) enum Extent {
    Known(i64),
    /// An expression that can be a factor.
    Runtime(Text),
}
use Extent::{Known, Runtime};

impl Extent {
    pub(crate) fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Known(a), Known(b)) => Known(a.wrapping_mul(*b)),
            (Known(0), _) | (_, Known(0)) => Known(0),
            (Known(1), factor) | (factor, Known(1)) => factor.clone(),
            _ => Runtime(format!("{self} * {other}").into()),
        }
    }

    /// How many whole blocks of `block` fit in it, after adding `slack`.
    pub(crate) fn blocks(&self, block: i64, slack: i64) -> Self {
        match self {
            Known(size) => Known(size.saturating_add(slack) / block),
            Runtime(size) => Runtime(format!("(({size} + {slack}) / {block})").into()),
        }
    }

    pub(crate) fn known(&self) -> Option<i64> {
        if let Known(number) = self { Some(*number) } else { None }
    }
}

impl Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Known(number) => number.fmt(f),
            Runtime(text) => text.fmt(f),
        }
    }
}

impl Writer<'_> {
    pub(crate) fn extent(&self, value: Value<'_>) -> Extent {
        folded_int(value).map_or_else(|| Runtime(self.text(value)), Known)
    }

    pub(crate) fn extents(&self, values: Values<'_>) -> Vec<Extent> {
        values.map(|value| self.extent(value)).collect()
    }
}

/// `pointer` plus the sum of all `distances`, with the constant ones added up last.
pub(crate) fn offset_by(pointer: &str, distances: &[Extent]) -> String {
    let known = Known(distances.iter().filter_map(Extent::known).fold(0, i64::wrapping_add));
    let terms = distances.iter().filter(|term| term.known().is_none()).chain([&known]);
    let terms = terms.filter(|&term| *term != Known(0));
    match terms.clone().count() {
        0 => pointer.into(),
        1 => format!("{pointer} + {}", joined(terms, "")),
        _ => format!("{pointer} + ({})", joined(terms, " + ")),
    }
}
