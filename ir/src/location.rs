//! Where an op, a block argument or a diagnostic comes from.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::attrs::AttrKind;
use crate::diagnostic::quoted;
use crate::{AttrId, Context, OpDef, Source, clip, joined};

const OFFSET_BITS: u32 = 40;

/// The location of an op or a block argument: its position in the text that was read, and the
/// `loc(...)` that its producer gave it. Either may be absent.
///
/// Diagnostics point at the position, since that is the text the user has. Printing uses the
/// producer's location, and the position where there is none. In an input without lines, a
/// position stands for a [`NamedPart`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct Loc {
    /// The source's number plus one, above a byte offset; zero for none.
    position: u64,
    attr: Option<AttrId>,
}

impl Loc {
    /// No location.
    pub const UNKNOWN: Self = Self { position: 0, attr: None };

    /// The location that a location attribute describes.
    pub const fn from_attr(attr: AttrId) -> Self {
        Self { position: 0, attr: Some(attr) }
    }

    /// The same position with another producer's location.
    pub const fn with_attr(self, attr: AttrId) -> Self {
        Self { attr: Some(attr), ..self }
    }

    /// The position `bytes` further on in the same source.
    #[inline]
    pub const fn advanced(self, bytes: usize) -> Self {
        Self { position: self.position + bytes as u64, ..self }
    }

    /// The location attribute that the producer wrote, if any.
    pub const fn attr(self) -> Option<AttrId> {
        self.attr
    }

    /// The source and the byte offset in its text.
    pub fn position(self, ctx: &Context) -> Option<(&Source, usize)> {
        self.source_and_index(ctx).filter(|(source, _)| source.parts.get().is_none())
    }

    /// The part of an input without lines. Like a position in a text, it outlasts the producer's location.
    pub fn part(self, ctx: &Context) -> Option<&NamedPart> {
        let (source, index) = self.source_and_index(ctx)?;
        source.parts.get()?.get(index)
    }

    fn source_and_index(self, ctx: &Context) -> Option<(&Source, usize)> {
        let source = ((self.position >> OFFSET_BITS) as usize).checked_sub(1)?;
        Some((ctx.sources.get(source)?, (self.position % (1 << OFFSET_BITS)) as usize))
    }

    /// The location as MLIR sees it.
    pub fn to_attr(self, ctx: &Context) -> AttrId {
        self.attr.unwrap_or_else(|| {
            let Some(place) = self.input_place(ctx) else { return AttrId::UNKNOWN_LOC };
            let child = ctx.file_location(&place.file, place.line as u32, place.column as u32);
            match place.part.and_then(|part| part.names.first()) {
                Some(name) => ctx.location(Location::Name { name: ctx.string_attr(name), child }),
                None => child,
            }
        })
    }

    /// Where to point a user: the position in the text, else the producer's place.
    pub fn place(self, ctx: &Context) -> Option<Place<'_>> {
        self.input_place(ctx).or_else(|| self.producer_place(ctx))
    }

    fn input_place(self, ctx: &Context) -> Option<Place<'_>> {
        let (source, index) = self.source_and_index(ctx)?;
        let file = source.name().into();
        Some(match source.parts.get() {
            Some(parts) => Place { file, line: 0, column: 0, source: None, part: parts.get(index) },
            None => {
                let (line, column) = source.line_and_column(index);
                Place { file, line, column, source: Some(source), part: None }
            }
        })
    }

    /// The name in the producer's location, such as that of a network's layer: its own, or its first part's.
    pub fn producer_name(self, ctx: &Context) -> Option<Cow<'_, str>> {
        let mut attr = self.attr?;
        loop {
            attr = match ctx.attr(attr).as_location()? {
                Location::Name { name, .. } => return Some(ctx.name_text(*name)),
                Location::CallSite { callee, .. } => *callee,
                Location::Fused { parts, .. } => *parts.first()?,
                Location::Unknown | Location::File { .. } => return None,
            };
        }
    }

    /// The place that the producer's location names, where it adds a line to the [`place`](Self::place) in the text.
    pub fn second_place(self, ctx: &Context) -> Option<Place<'_>> {
        self.source_and_index(ctx)
            .and_then(|_| self.producer_place(ctx))
            .filter(|place| place.line > 0)
    }

    /// The first file position within the producer's location.
    pub(crate) fn producer_place(self, ctx: &Context) -> Option<Place<'_>> {
        let mut pending = vec![self.attr?];
        let mut seen = hashbrown::HashSet::new();
        while let Some(attr) = pending.pop() {
            if !seen.insert(attr) {
                continue;
            }
            match ctx.attr(attr).as_location()? {
                Location::Unknown => {}
                &Location::File { file, start: (line, column), .. } => {
                    let file = String::from_utf8_lossy(ctx.attr(file).as_bytes()?);
                    return Some(Place {
                        file,
                        line: line as usize,
                        column: column as usize,
                        source: None,
                        part: None,
                    });
                }
                Location::Name { child, .. } => pending.push(*child),
                Location::CallSite { callee, caller } => pending.extend([caller, callee]),
                Location::Fused { parts, .. } => pending.extend(parts.iter().rev()),
            }
        }
        None
    }
}

/// A line and a column of a named file.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    /// The file's name.
    pub file: Cow<'a, str>,
    /// The line, from 1, or 0 in a file that has none.
    pub line: usize,
    /// The column in bytes, from 1.
    pub column: usize,
    /// The file's text, if it was read.
    pub source: Option<&'a Source>,
    /// What is meant in a file that has no lines.
    pub part: Option<&'a NamedPart>,
}

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Something with a name in an input that has no lines, such as a tensor of a binary graph. It is
/// shown as `tensor 'logits'`.
#[derive(Clone, Debug)]
pub struct NamedPart {
    /// The word for it.
    pub noun: &'static str,
    /// Its name, or that of each of several values.
    pub names: SmallVec<[Box<[u8]>; 1]>,
    /// The op that was read from it, if these are the names of its results.
    pub writer: Option<&'static OpDef>,
}

impl std::fmt::Display for NamedPart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names = clip(joined(self.names.iter().map(|name| quoted(name)), ", "), 200);
        write!(f, "{}{}{names}", self.noun, if names.is_empty() { "" } else { " " })
    }
}

/// The content of a location attribute. Names are string attributes; the other ids are locations.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Location {
    /// `unknown`
    Unknown,
    /// `"file":line:column`, with `to line:column` if `end` differs from `start`.
    File { file: AttrId, start: (u32, u32), end: (u32, u32) },
    /// `"name"(child)`
    Name { name: AttrId, child: AttrId },
    /// `callsite(callee at caller)`
    CallSite { callee: AttrId, caller: AttrId },
    /// `fused<metadata>[parts]`; see [`Context::fused_location`].
    Fused { metadata: Option<AttrId>, parts: Box<[AttrId]> },
}

impl Context {
    /// Keeps a source for the life of the context, and returns the location of its first byte.
    pub fn add_source(&self, source: Arc<Source>) -> Loc {
        let number = self.sources.push(source) as u64 + 1;
        if number >> (u64::BITS - OFFSET_BITS) != 0 {
            return Loc::UNKNOWN;
        }
        Loc { position: number << OFFSET_BITS, attr: None }
    }

    /// A location attribute.
    pub fn location(&self, location: Location) -> AttrId {
        self.intern_attr(AttrKind::Location(location))
    }

    /// `loc("file":line:column)`
    pub fn file_location(&self, file: &str, line: u32, column: u32) -> AttrId {
        let start = (line, column);
        self.location(Location::File { file: self.string_attr(file), start, end: start })
    }

    /// The fusion of locations, without repeats, unknown parts or needless nesting.
    pub fn fused_location(&self, locations: &[AttrId], metadata: Option<AttrId>) -> AttrId {
        let mut seen = hashbrown::HashSet::new();
        let mut parts = Vec::new();
        for location in locations {
            let flat = match self.attr(*location).as_location() {
                Some(Location::Fused { metadata: inner, parts }) if *inner == metadata => parts,
                Some(Location::Unknown) => &[][..],
                _ => std::slice::from_ref(location),
            };
            parts.extend(flat.iter().filter(|part| seen.insert(**part)));
        }
        if parts.is_empty() {
            parts.push(AttrId::UNKNOWN_LOC);
        }
        match (&parts[..], metadata) {
            (&[only], None) => only,
            _ => self.location(Location::Fused { metadata, parts: parts.into() }),
        }
    }
}
