//! The buffer between the printer and its sink.

use std::borrow::Borrow;
use std::io::{self, Write};

use crate::SideTable;
use crate::attrs::Blob;

/// The least and the most text that gathers before it is written. It starts at the least, since a
/// short run spends more on touching fresh memory than on system calls.
const FIRST_FLUSH_AT: usize = 16 << 10;
const FLUSH_AT: usize = 256 << 10;
/// A larger blob goes to the sink from where it is, not through the buffer.
const LARGEST_COPIED_BLOB: usize = 8 << 10;
/// A longer text is printed anew each time.
const LONGEST_CACHED: usize = 512;

/// Text that is not written yet.
#[derive(Default)]
pub(super) struct Text<'a> {
    buffer: Vec<u8>,
    blobs: Vec<(usize, &'a Blob)>,
}

/// The text of an op, to be written after the IR has been let go. Large constants are not spelt out until then.
#[derive(Default)]
pub struct DeferredText(Vec<Piece>);

struct Piece {
    text: Vec<u8>,
    blobs: Vec<(usize, Blob)>,
}

impl DeferredText {
    /// Writes what [`Op::write_to`](crate::Op::write_to) would have.
    pub fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|piece| write_with_blobs(&piece.text, &piece.blobs, sink))
    }
}

pub(super) enum Sink<'a> {
    Writer(&'a mut dyn Write),
    Deferred(&'a mut DeferredText),
}

/// Gathers text for a sink. It is only flushed between ops, so the text of a type or an attribute
/// can still be changed while it is being printed.
#[derive(Default)]
pub(super) struct Output<'a> {
    pub(super) buffer: Vec<u8>,
    /// Blobs whose hex digits belong at an offset of the buffer.
    blobs: Vec<(usize, &'a Blob)>,
    sink: Option<Sink<'a>>,
    /// Whether the text is kept for [`into_text`](Self::into_text).
    holds: bool,
    /// How much text has left the buffer.
    flushed: usize,
    error: Option<io::Error>,
}

/// A position in an [`Output`].
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) offset: usize,
    blobs: usize,
}

impl<'a> Output<'a> {
    pub(super) fn to(sink: &'a mut dyn Write) -> Self {
        Self { sink: Some(Sink::Writer(sink)), ..Self::default() }
    }

    pub(super) fn deferred(text: &'a mut DeferredText) -> Self {
        Self { sink: Some(Sink::Deferred(text)), ..Self::default() }
    }

    /// An output that adds to `text` and writes nothing.
    pub(super) fn holding(Text { buffer, blobs }: Text<'a>) -> Self {
        Self { buffer, blobs, holds: true, ..Self::default() }
    }

    pub(super) fn into_text(self) -> Text<'a> {
        Text { buffer: self.buffer, blobs: self.blobs }
    }

    pub(super) fn has_sink(&self) -> bool {
        self.sink.is_some()
    }

    /// Writes the text so far and then `text`, which is left empty.
    pub(super) fn write_after(&mut self, text: &mut Text<'a>) {
        for _ in 0..2 {
            self.flush();
            std::mem::swap(&mut self.buffer, &mut text.buffer);
            std::mem::swap(&mut self.blobs, &mut text.blobs);
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { offset: self.buffer.len(), blobs: self.blobs.len() }
    }

    /// What was printed since a mark, if all of it is in the buffer.
    #[inline]
    pub(super) fn since(&self, mark: Mark) -> Option<&[u8]> {
        self.buffer.get(mark.offset..).filter(|_| self.blobs.len() == mark.blobs)
    }

    /// Appends the upper-case hex digits of bytes.
    pub(super) fn hex(&mut self, bytes: &[u8]) {
        append_hex(bytes, &mut self.buffer);
    }

    /// Appends the upper-case hex digits of a blob.
    pub(super) fn blob(&mut self, blob: &'a Blob) {
        match blob.hex_text() {
            _ if blob.len() > LARGEST_COPIED_BLOB => self.blobs.push((self.buffer.len(), blob)),
            Some(digits) => self.buffer.extend_from_slice(digits),
            None => self.hex(blob.bytes()),
        }
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self) {
        let limit = || (self.flushed / 8).min(FLUSH_AT);
        if self.buffer.len() >= FIRST_FLUSH_AT && !self.holds && self.buffer.len() >= limit() {
            self.flush();
        }
    }

    /// Without a sink, or after an error, the text is dropped.
    fn flush(&mut self) {
        match &mut self.sink {
            Some(Sink::Writer(sink)) if self.error.is_none() => {
                self.error = write_with_blobs(&self.buffer, &self.blobs, sink).err();
            }
            Some(Sink::Deferred(text)) => {
                let blobs = self.blobs.iter().map(|&(at, blob)| (at, blob.clone())).collect();
                text.0.push(Piece { text: self.buffer.clone(), blobs });
            }
            _ => {}
        }
        self.flushed += self.buffer.len();
        self.buffer.clear();
        self.blobs.clear();
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.error.map_or(Ok(()), Err)
    }
}

fn append_hex(bytes: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    const_hex::encode_to_slice_upper(bytes, &mut out[start..])
        .expect("there is room for two digits a byte");
}

fn write_with_blobs(
    text: &[u8],
    blobs: &[(usize, impl Borrow<Blob>)],
    sink: &mut dyn Write,
) -> io::Result<()> {
    let (mut written, mut digits) = (0, Vec::new());
    for (offset, blob) in blobs {
        let (offset, blob) = (*offset, blob.borrow());
        sink.write_all(&text[written..offset])?;
        written = offset;
        if let Some(text) = blob.hex_text() {
            sink.write_all(text)?;
            continue;
        }
        for chunk in blob.bytes().chunks(FLUSH_AT / 2) {
            digits.clear();
            append_hex(chunk, &mut digits);
            sink.write_all(&digits)?;
        }
    }
    sink.write_all(&text[written..])
}

/// What `write` writes, as a string. Only the body of an unregistered dialect's type or attribute
/// can be anything but ASCII.
pub(super) fn to_text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes any bytes");
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The texts of types or attributes by index: most are printed many times.
#[derive(Default)]
pub(super) struct TextCache {
    /// Nothing is kept until [`enable`](Self::enable) is called.
    spans: SideTable<(u32, u32)>,
    texts: Vec<u8>,
}

impl TextCache {
    pub(super) fn enable(&mut self, indices: usize) {
        self.spans = SideTable::new(indices, (0, 0));
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&[u8]> {
        let (start, end) = self.spans[index];
        (end != 0).then(|| &self.texts[start as usize..end as usize])
    }

    pub(super) fn insert(&mut self, index: usize, text: Option<&[u8]>) {
        if let Some(text) = text.filter(|text| text.len() <= LONGEST_CACHED)
            && index < self.spans.bound()
            && let Ok(end) = u32::try_from(self.texts.len() + text.len())
        {
            self.spans[index] = (self.texts.len() as u32, end);
            self.texts.extend_from_slice(text);
        }
    }
}
