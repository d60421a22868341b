//! Input texts, which locations and undecoded constants point into.

use std::sync::{Arc, OnceLock};

use crate::NamedPart;

/// The name and bytes of one input.
pub struct Source {
    name: String,
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    line_starts: OnceLock<Vec<usize>>,
    pub(crate) parts: OnceLock<Vec<NamedPart>>,
}

impl Source {
    /// Takes any owner of bytes, such as a `String`, a `Vec<u8>` or a memory map.
    pub fn new(
        name: impl Into<String>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Arc<Self> {
        let (line_starts, parts) = Default::default();
        Arc::new(Self { name: name.into(), bytes: Box::new(bytes), line_starts, parts })
    }

    /// Makes this an input without lines, in which a position is an index into `parts`. Only the
    /// first call counts.
    pub fn set_parts(&self, parts: Vec<NamedPart>) {
        _ = self.parts.set(parts);
    }

    /// The name that locations show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole input.
    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    /// The offset of the first byte after any byte order mark.
    pub(crate) fn text_start(&self) -> usize {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if self.bytes().starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.bytes()).map(|end| end + 1);
            std::iter::once(self.text_start()).chain(later).collect()
        })
    }

    /// The line and the byte column of an offset, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset).max(1);
        (line, offset.saturating_sub(starts[line - 1]) + 1)
    }

    /// The text of a line, counted from 1, without its line ending.
    pub fn line(&self, line: usize) -> Option<&[u8]> {
        let starts = self.line_starts();
        let start = *starts.get(line.checked_sub(1)?)?;
        let end = starts.get(line).map_or(self.bytes().len(), |next| next - 1);
        let text = &self.bytes()[start..end];
        Some(text.strip_suffix(b"\r").unwrap_or(text))
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Source({:?}, {} bytes)", self.name, self.bytes().len())
    }
}
