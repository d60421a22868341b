//! Where ops, regions and definitions stand in a text.

use std::ops::Range;

use crate::{OpDef, OpId, ValueId};

/// The byte ranges of what [`Ir::parse_tolerantly`](crate::Ir::parse_tolerantly) read, valid or not. With the text's
/// [`Tokens`](super::Tokens), it tells what each name means. No other way of parsing makes one.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// In the order of their starts.
    pub ops: Vec<OpSpan>,
    /// In the order of their starts.
    pub regions: Vec<RegionSpan>,
    /// The arguments of regions and blocks. The results of an op are the names in front of its own.
    pub arguments: Vec<ArgumentSpan>,
    /// The offset of the `^` of each block's label.
    pub labels: Vec<usize>,
    /// The definition of each alias, from its name on.
    pub aliases: Vec<Range<usize>>,
}

/// The text of an op.
#[derive(Clone, Debug)]
pub struct OpSpan {
    /// From its results to its location.
    pub range: Range<usize>,
    /// The offset of its name.
    pub name: usize,
    /// Its declaration, if its name is known.
    pub def: Option<&'static OpDef>,
    /// The op, unless its own text has an error. It may be in a region that no op holds.
    pub id: Option<OpId>,
    /// The index of the region that it is in; none at the top level.
    pub region: Option<usize>,
}

/// The text of a region.
#[derive(Clone, Debug)]
pub struct RegionSpan {
    /// With its braces.
    pub range: Range<usize>,
    /// The index of its op.
    pub op: usize,
}

/// The name of an argument.
#[derive(Clone, Copy, Debug)]
pub struct ArgumentSpan {
    /// The offset of its `%`, which may be in front of its region.
    pub offset: usize,
    /// The index of its region.
    pub region: usize,
    /// The argument, unless it is in text with an error.
    pub value: Option<ValueId>,
}
