//! The grammar of pipeline text: `name`, `name{options}` and `op.name(pipeline)`, separated by commas.

use std::ops::Range;

/// The deepest that pipelines may be nested, in their text or through named pipelines.
pub const MAX_PIPELINE_DEPTH: usize = 64;

/// What is wrong at an offset of the text being read.
#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

/// A piece of the text being read, which remembers where it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'t> {
    pub text: &'t str,
    pub offset: usize,
}

impl<'t> Span<'t> {
    pub fn whole(text: &'t str) -> Self {
        Span { text, offset: 0 }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Span { offset: self.offset + range.start, text: &self.text[range] }
    }

    pub fn after(self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    pub fn error(self, message: impl Into<String>) -> SyntaxError {
        SyntaxError { offset: self.offset, message: message.into() }
    }

    pub fn trimmed(self) -> Self {
        let rest = self.after(self.text.len() - self.text.trim_start().len());
        rest.slice(0..rest.text.trim_end().len())
    }

    /// Without the braces or quotes that enclose all of it.
    pub fn unquoted(self) -> Self {
        let encloses = self.text.starts_with(['{', '"', '\''])
            && self.group_end(0).is_ok_and(|end| end == self.text.len());
        if encloses { self.slice(1..self.text.len() - 1) } else { self }
    }

    /// The trimmed pieces between the separators that stand outside brackets and quotes.
    pub fn split(self, is_separator: impl Fn(u8) -> bool) -> Result<Vec<Self>, SyntaxError> {
        let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
        while let Some(&byte) = self.text.as_bytes().get(at) {
            if is_separator(byte) {
                pieces.push(self.slice(start..at).trimmed());
                start = at + 1;
            }
            at = self.group_end(at)?;
        }
        pieces.push(self.after(start).trimmed());
        Ok(pieces)
    }

    /// The offset past the bracketed or quoted group that opens at `start`, or past that byte where none does.
    fn group_end(self, start: usize) -> Result<usize, SyntaxError> {
        let mut open: Vec<(usize, u8)> = Vec::new();
        for (at, byte) in self.text.bytes().enumerate().skip(start) {
            match (open.last().map(|&(_, closer)| closer), byte) {
                (Some(closer), _) if closer == byte => drop(open.pop()),
                (Some(b'"' | b'\''), _) => {}
                (_, b'"' | b'\'') => open.push((at, byte)),
                (_, b'(') => open.push((at, b')')),
                (_, b'{') => open.push((at, b'}')),
                (_, b'[') => open.push((at, b']')),
                (closer, b')' | b'}' | b']') => {
                    let problem = match closer {
                        Some(closer) => format!("expected '{}' before this", char::from(closer)),
                        None => "nothing opens this".into(),
                    };
                    return Err(self.after(at).error(format!("{problem} '{}'", char::from(byte))));
                }
                _ => {}
            }
            if open.is_empty() {
                return Ok(at + 1);
            }
        }
        let (at, closer) = open.pop().expect("the loop ends only inside a group");
        Err(self
            .after(at)
            .error(format!("this is never closed: expected '{}'", char::from(closer))))
    }
}

/// One element of a pipeline.
#[derive(Debug)]
pub(crate) enum Element<'t> {
    /// A pass or a named pipeline.
    Named { name: Span<'t>, options: Span<'t> },
    /// A pipeline to run on the ops called `anchor`.
    Nested { anchor: Span<'t>, body: Span<'t> },
}

/// Reads the outermost level of a pipeline.
pub(crate) fn elements(text: Span<'_>) -> Result<Vec<Element<'_>>, SyntaxError> {
    if text.text.trim().is_empty() {
        return Ok(Vec::new());
    }
    text.split(|byte| byte == b',')?.into_iter().map(element).collect()
}

fn element(text: Span<'_>) -> Result<Element<'_>, SyntaxError> {
    let name_end =
        text.text.find(|c: char| c.is_whitespace() || "({".contains(c)).unwrap_or(text.text.len());
    let (name, rest) = (text.slice(0..name_end), text.after(name_end).trimmed());
    if name.text.is_empty() {
        return Err(text.error("expected the name of a pass or of an op"));
    }
    if rest.text.is_empty() {
        return Ok(Element::Named { name, options: rest });
    }
    if !rest.text.starts_with(['(', '{']) {
        return Err(rest
            .error("expected ',' between passes; options go in braces, as in 'pass{name=value}'"));
    }
    let end = rest.group_end(0)?;
    if end < rest.text.len() {
        return Err(rest.after(end).trimmed().error("expected ',' between passes"));
    }
    let inside = rest.slice(1..end - 1);
    Ok(match rest.text.starts_with('(') {
        true => Element::Nested { anchor: name, body: inside },
        false => Element::Named { name, options: inside },
    })
}
