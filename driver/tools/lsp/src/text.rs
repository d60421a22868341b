//! The text of a document, and positions in it as the protocol counts them: in lines and UTF-16 units, from 0.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};
use tilir_ir::Source;

use crate::protocol::{Answer, Refusal};

pub struct Text {
    /// The sources that are made of it share it, so that weights are not copied.
    content: Arc<String>,
    /// Where each line starts. Within a series of changes, only the first few are known.
    line_starts: Vec<usize>,
    /// If set, a UTF-16 unit is a byte.
    is_ascii: bool,
}

/// A line and a UTF-16 unit in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(usize, usize);

impl Position {
    pub fn of(position: &Value) -> Answer<Self> {
        // A negative number is before the start.
        let number = |name| {
            let number = &position[name];
            number
                .as_u64()
                .or(number.as_i64().map(|_| 0))
                .map(|it| it.try_into().unwrap_or(usize::MAX))
        };
        let both = number("line").zip(number("character"));
        both.map(|(line, unit)| Self(line, unit)).ok_or_else(|| Refusal::needs("a position"))
    }

    /// The ends of a range, in order.
    pub fn ends_of(range: &Value) -> Answer<[Self; 2]> {
        let (start, end) = (Self::of(&range["start"])?, Self::of(&range["end"])?);
        Ok([start.min(end), start.max(end)])
    }
}

/// New text for a range, or for the whole document.
pub struct Change {
    pub range: Option<[Position; 2]>,
    pub text: String,
}

impl Text {
    pub fn new(content: String) -> Self {
        let is_ascii = content.is_ascii();
        let mut text = Self { content: Arc::new(content), line_starts: vec![0], is_ascii };
        text.find_lines(usize::MAX);
        text
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn source(&self, name: &str) -> Arc<Source> {
        struct Shared(Arc<String>);

        impl AsRef<[u8]> for Shared {
            fn as_ref(&self) -> &[u8] {
                self.0.as_bytes()
            }
        }

        Source::new(name, Shared(Arc::clone(&self.content)))
    }

    /// Makes the changes in order. A position past the end of its line, or of the text, stands for that end.
    pub fn apply(&mut self, changes: Vec<Change>) {
        for Change { range, text } in changes {
            let Some([start, end]) = range else {
                *self = Self::new(text);
                continue;
            };
            self.find_lines(end.0.saturating_add(2));
            let range = self.offset(start)..self.offset(end);
            self.is_ascii &= text.is_ascii();
            // A line that starts right at the change may be joined to a `\r` before it.
            self.line_starts.truncate(self.line_of(range.start).max(1));
            Arc::make_mut(&mut self.content).replace_range(range, &text);
        }
        self.find_lines(usize::MAX);
    }

    /// Finds the starts of lines until `count` are known.
    fn find_lines(&mut self, count: usize) {
        let (bytes, known) = (self.content.as_bytes(), self.line_starts.len());
        let from = self.line_starts[known - 1];
        let breaks = memchr::memchr2_iter(b'\n', b'\r', &bytes[from..]).map(|found| from + found);
        let starts = breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at + 1);
        self.line_starts.extend(starts.take(count.saturating_sub(known)));
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The line around an offset, without its ending.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        self.line(self.line_of(offset))
    }

    fn line(&self, line: usize) -> Range<usize> {
        let Some(&start) = self.line_starts.get(line) else {
            return self.content.len()..self.content.len();
        };
        let next = self.line_starts.get(line + 1).copied().unwrap_or(self.content.len());
        start..start + self.content[start..next].trim_end_matches(['\r', '\n']).len()
    }

    /// What the first line ends with.
    pub fn line_ending(&self) -> &str {
        self.line_starts.get(1).map_or("\n", |&second| &self.content[self.line(0).end..second])
    }

    pub fn offset(&self, Position(line, unit): Position) -> usize {
        let line = self.line(line);
        if self.is_ascii {
            return line.start + unit.min(line.len());
        }
        let mut units = 0;
        let mut characters = self.content[line.clone()].char_indices();
        let found = characters.find(|(_, character)| {
            units += character.len_utf16();
            units > unit
        });
        found.map_or(line.end, |(index, _)| line.start + index)
    }

    fn position(&self, offset: usize) -> Value {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let before = &self.content[self.line_starts[line]..offset];
        let units = if self.is_ascii { before.len() } else { before.encode_utf16().count() };
        json!({ "line": line, "character": units })
    }

    pub fn range(&self, range: Range<usize>) -> Value {
        json!({ "start": self.position(range.start), "end": self.position(range.end) })
    }

    pub fn edit(&self, range: Range<usize>, new_text: &str) -> Value {
        json!({ "range": self.range(range), "newText": new_text })
    }
}
