//! The bytes of a constant, which may still be the hex text that they were read as.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Source;

/// Small enough for the cache, so that a pass over a hex blob allocates nothing large.
const CHUNK: usize = 32 << 10;
/// The size and the number of a large blob's [samples](Blob::samples).
const WINDOW: usize = 256;
const WINDOWS: usize = 8;
const INLINE: usize = 32;

/// Immutable bytes, equal by content.
///
/// A blob from a file points into the file's text, so weights that no pass reads are never
/// decoded or copied.
#[derive(Clone)]
pub struct Blob(Storage);

#[derive(Clone)]
enum Storage {
    /// Most constants are splats or shapes, which are not worth an allocation.
    Inline {
        len: u8,
        bytes: [u8; INLINE],
    },
    Owned(Box<[u8]>),
    Borrowed(Box<Borrowed>),
}

#[derive(Clone)]
struct Borrowed {
    source: Arc<Source>,
    range: Range<usize>,
    /// Whether the range holds upper-case hex digits rather than the bytes themselves.
    is_hex: bool,
    decoded: OnceLock<Box<[u8]>>,
}

impl Borrowed {
    fn raw(&self) -> &[u8] {
        &self.source.bytes()[self.range.clone()]
    }
}

impl Blob {
    /// The bytes in a range of a binary source.
    pub fn within(source: Arc<Source>, range: Range<usize>) -> Self {
        Self::borrowed(source, range, false)
    }

    /// The bytes that an even number of upper-case hex digits in a source spell.
    pub(crate) fn from_checked_hex(source: Arc<Source>, digits: Range<usize>) -> Self {
        Self::borrowed(source, digits, true)
    }

    fn borrowed(source: Arc<Source>, range: Range<usize>, is_hex: bool) -> Self {
        let decoded = OnceLock::new();
        Self(Storage::Borrowed(Box::new(Borrowed { source, range, is_hex, decoded })))
    }

    /// The number of bytes.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Inline { len, .. } => usize::from(*len),
            Storage::Owned(bytes) => bytes.len(),
            Storage::Borrowed(borrowed) => borrowed.range.len() >> u8::from(borrowed.is_hex),
        }
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the bytes lie in a source as they are, so that a clone copies none of them.
    pub fn is_in_binary_source(&self) -> bool {
        matches!(&self.0, Storage::Borrowed(borrowed) if !borrowed.is_hex)
    }

    /// All the bytes. Hex text is decoded once and the result is kept; to look once, prefer
    /// [`read`](Self::read) or [`chunks`](Self::chunks).
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline { len, bytes } => &bytes[..usize::from(*len)],
            Storage::Owned(bytes) => bytes,
            Storage::Borrowed(hex) if hex.is_hex => {
                hex.decoded.get_or_init(|| self.read(0..self.len()).into())
            }
            Storage::Borrowed(binary) => binary.raw(),
        }
    }

    /// Some of the bytes, without keeping what had to be decoded.
    #[inline]
    pub fn read(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        match self.hex_text() {
            Some(_) => {
                let mut bytes = vec![0; range.len()];
                self.read_into(range.start, &mut bytes);
                bytes.into()
            }
            None => self.bytes()[range].into(),
        }
    }

    /// Fills `out` with the bytes from `offset` on.
    pub fn read_into(&self, offset: usize, out: &mut [u8]) {
        match self.hex_text() {
            Some(text) => const_hex::decode_to_slice(&text[2 * offset..][..2 * out.len()], out)
                .expect("the parser checked the digits"),
            None => out.copy_from_slice(&self.bytes()[offset..][..out.len()]),
        }
    }

    /// The bytes in order, in pieces whose size is a power of two, except the last.
    pub fn chunks(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        (0..self.len()).step_by(CHUNK).map(|start| self.read(start..self.len().min(start + CHUNK)))
    }

    /// Writes the bytes, without keeping what had to be decoded.
    pub fn write_to(&self, sink: &mut dyn std::io::Write) -> std::io::Result<()> {
        match self.hex_text() {
            Some(_) => self.chunks().try_for_each(|chunk| sink.write_all(&chunk)),
            None => sink.write_all(self.bytes()),
        }
    }

    /// The upper-case hex digits of the bytes, if that is how they are held.
    #[inline]
    pub(crate) fn hex_text(&self) -> Option<&[u8]> {
        match &self.0 {
            Storage::Borrowed(borrowed) if borrowed.is_hex => Some(borrowed.raw()),
            _ => None,
        }
    }

    /// Whether the blob repeats its first `period` bytes throughout.
    pub(crate) fn repeats(&self, period: usize) -> bool {
        let (raw, period) =
            self.hex_text().map_or_else(|| (self.bytes(), period), |text| (text, 2 * period));
        raw[period..] == raw[..raw.len() - period]
    }

    /// Whether it has [`samples`](Self::samples).
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        self.len() > WINDOW * WINDOWS
    }

    /// A cheap key for a large blob, so that most weights are never read in full: its length, and a
    /// few windows of its bytes.
    pub(crate) fn samples(&self) -> (usize, Vec<u8>) {
        let mut windows = vec![0; WINDOW * WINDOWS];
        for (index, window) in windows.chunks_mut(WINDOW).enumerate() {
            self.read_into(index * (self.len() / WINDOWS), window);
        }
        (self.len(), windows)
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        if bytes.len() <= INLINE { bytes[..].into() } else { Self(Storage::Owned(bytes.into())) }
    }
}

impl From<&[u8]> for Blob {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        let mut inline = [0; INLINE];
        let Some(start) = inline.get_mut(..bytes.len()) else {
            return Self(Storage::Owned(bytes.into()));
        };
        start.copy_from_slice(bytes);
        Self(Storage::Inline { len: bytes.len() as u8, bytes: inline })
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        match (self.hex_text(), other.hex_text()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            (None, None) => self.bytes() == other.bytes(),
            _ => self.len() == other.len() && self.chunks().eq(other.chunks()),
        }
    }
}

impl Eq for Blob {}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        match self.hex_text() {
            Some(_) => self.chunks().for_each(|chunk| state.write(&chunk)),
            None => self.bytes().chunks(CHUNK).for_each(|chunk| state.write(chunk)),
        }
    }
}

impl std::fmt::Debug for Blob {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Blob({} bytes)", self.len())
    }
}
