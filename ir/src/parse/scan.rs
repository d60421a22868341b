//! Tokens: punctuation, words, strings and lists of things.

use std::borrow::Cow;

use super::Parser;
use crate::diagnostic::quoted;
use crate::{AttrId, Result};

const WORD_START: u8 = 1;
const WORD: u8 = 2;
/// What may follow `%`, `^`, `#` or `!`.
const SUFFIX: u8 = 4;
const DIGIT: u8 = 8;
/// What may start a blank or a comment.
const BLANK: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD_START | WORD | SUFFIX,
            b'0'..=b'9' => WORD | SUFFIX | DIGIT,
            b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            0..=b' ' | b'/' => BLANK,
            _ => 0,
        };
        byte += 1u8;
    }
    classes
};

#[inline]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether `text` can be written without quotes as a key or a symbol's name.
pub(crate) fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| is(WORD_START, first))
        && text.iter().all(|&byte| is(WORD, byte))
}

#[inline]
fn run_of(text: &[u8], class: u8, start: usize) -> &[u8] {
    let text = &text[start..];
    &text[..text.iter().position(|&byte| !is(class, byte)).unwrap_or(text.len())]
}

/// The bytes from `start` on that a word can have.
#[inline]
pub(super) fn word_at(text: &[u8], start: usize) -> &[u8] {
    run_of(text, WORD, start)
}

/// The name that starts at `start`, after a sigil.
#[inline(always)]
pub(super) fn suffix_at(text: &[u8], start: usize) -> &[u8] {
    run_of(
        text,
        if text.get(start).is_some_and(u8::is_ascii_digit) { DIGIT } else { SUFFIX },
        start,
    )
}

/// Words are ASCII.
pub(super) fn word_text(word: &[u8]) -> &str {
    str::from_utf8(word).unwrap_or_default()
}

impl<'a> Parser<'a> {
    /// The byte at an offset; zero past the end.
    #[inline]
    pub(super) fn byte_at(&self, offset: usize) -> u8 {
        self.text.get(offset).copied().unwrap_or(0)
    }

    /// The first byte of the next token; zero at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.pos)
    }

    /// The text from the next token on.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.pos..]
    }

    /// Whether only blanks and comments are left.
    pub fn at_end(&self) -> bool {
        self.pos == self.text.len()
    }

    /// Takes `bytes` of [`rest`](Self::rest), and the blanks and comments after them.
    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        let end = self.pos + bytes;
        (self.token_end, self.pos) = (end, end);
        // These are branches, which the processor predicts, so that the next token need not wait for the bytes.
        let byte = self.byte_at(end);
        if is(BLANK, byte) {
            if byte == b' ' && !is(BLANK, self.byte_at(end + 1)) {
                self.pos = end + 1;
            } else {
                self.skip_blanks();
            }
        }
    }

    #[inline]
    pub(super) fn advance_to(&mut self, offset: usize) {
        self.pos = offset;
        self.advance(0);
    }

    #[inline(never)]
    fn skip_blanks(&mut self) {
        let mut pos = self.pos;
        loop {
            match &self.text[pos..] {
                [b' ' | b'\n' | b'\t' | b'\r' | 0, after @ ..] => {
                    // The indentation after it is counted eight bytes at a time.
                    let others = after.first_chunk().map_or(1, |&word| {
                        u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8])
                    });
                    pos += 1 + others.trailing_zeros() as usize / 8;
                }
                [b'/', b'/', comment @ ..] => {
                    pos += 2 + memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len())
                }
                _ => break,
            }
        }
        self.pos = pos;
    }

    /// Whether the next token is this punctuation.
    #[inline(always)]
    pub fn at(&self, punctuation: &str) -> bool {
        match *punctuation.as_bytes() {
            [b'{'] => self.peek() == b'{' && !self.rest().starts_with(b"{-#"),
            [b'-'] => self.peek() == b'-' && self.byte_at(self.pos + 1) != b'>',
            [only] => self.peek() == only,
            _ => self.rest().starts_with(punctuation.as_bytes()),
        }
    }

    /// Takes the next token if it is this punctuation.
    #[inline(always)]
    pub fn eat(&mut self, punctuation: &str) -> bool {
        let found = self.at(punctuation);
        if found {
            self.advance(punctuation.len());
        }
        found
    }

    /// Takes this punctuation.
    #[inline(always)]
    pub fn expect(&mut self, punctuation: &str) -> Result {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_token(punctuation)) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> crate::Diagnostic {
        self.expected(format_args!("'{token}'"))
    }

    /// The next token if it is a word, such as `tensor` or `tosa.add`; else nothing.
    #[inline]
    pub fn peek_word(&self) -> &'a [u8] {
        if is(WORD_START, self.peek()) { word_at(self.text, self.pos) } else { &[] }
    }

    /// The name after the `%`, `^`, `#` or `!` that the next token starts with; empty if it has none.
    #[inline(always)]
    pub(super) fn peek_suffix(&self) -> &'a [u8] {
        suffix_at(self.text, self.pos + 1)
    }

    /// Takes a name with its sigil, and returns the name.
    #[inline(always)]
    pub(super) fn sigil_name(&mut self, sigil: u8, what: &str) -> Result<&'a [u8]> {
        if self.peek() != sigil {
            return Err(self.expected(what));
        }
        let name = self.peek_suffix();
        if name.is_empty() {
            return Err(self.error(format_args!("a name must follow '{}'", char::from(sigil))));
        }
        self.advance(1 + name.len());
        Ok(name)
    }

    /// Whether the next token is this word.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.rest().first() == keyword.as_bytes().first()
            && self.rest().starts_with(keyword.as_bytes())
            && !is(WORD, self.byte_at(self.pos + keyword.len()))
    }

    /// Takes the next token if it is this word.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.at_keyword(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    /// Takes this word.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.unexpected(format_args!("'{keyword}'")))
        }
    }

    /// Takes any word. `what` names it in the error.
    pub fn keyword(&mut self, what: &str) -> Result<&'a str> {
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.unexpected(what));
        }
        self.advance(word.len());
        Ok(word_text(word))
    }

    /// Takes a word or a string, and returns its bytes.
    #[inline(always)]
    pub fn keyword_or_string(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        match self.peek_word() {
            [] if self.at("\"") => self.string(),
            [] => Err(self.expected(what)),
            word => {
                self.advance(word.len());
                Ok(word.into())
            }
        }
    }

    /// Takes a string, and returns the bytes that it stands for.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if !self.at("\"") {
            return Err(self.expected("a string"));
        }
        let (bytes, end) = self.string_at(self.pos)?;
        self.advance_to(end);
        Ok(bytes)
    }

    /// The bytes of the string whose opening quote is at `quote`, and the offset after it.
    pub(super) fn string_at(&self, quote: usize) -> Result<(Cow<'a, [u8]>, usize)> {
        let (mut unescaped, mut start) = (Vec::new(), quote + 1);
        loop {
            let stop = memchr::memchr3(b'"', b'\\', b'\n', &self.text[start..])
                .map_or(self.text.len(), |found| start + found);
            let plain = &self.text[start..stop];
            let (byte, escape_len) = match self.text[stop..] {
                [b'"', ..] if start == quote + 1 => return Ok((plain.into(), stop + 1)),
                [b'"', ..] => return Ok(([&unescaped, plain].concat().into(), stop + 1)),
                [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', ..] => {
                    match self.text.get(stop + 1..stop + 3).map(const_hex::decode_to_array) {
                        Some(Ok([byte])) => (byte, 3),
                        _ => {
                            return Err(self.error_at(
                                stop,
                                r#"a '\' in a string needs n, t, ", \ or two hex digits"#,
                            ));
                        }
                    }
                }
                _ => return Err(self.error_at(quote, "this string is not closed on its line")),
            };
            unescaped.extend_from_slice(plain);
            unescaped.push(byte);
            start = stop + escape_len;
        }
    }

    /// Takes `@name` or `@"name"`, and returns the name as a string attribute.
    pub fn symbol_name(&mut self) -> Result<AttrId> {
        if !self.at("@") {
            return Err(self.unexpected("a symbol such as '@name'"));
        }
        self.pos += 1;
        if self.at("\"") {
            return Ok(self.ctx.string_attr(self.string()?));
        }
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.error_at(self.pos - 1, "a letter, '_' or a string must follow '@'"));
        }
        self.advance(word.len());
        Ok(self.ctx.string_attr(word))
    }

    /// Reads one or more items with commas between them.
    #[inline(always)]
    pub fn comma_separated(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Reads any number of items, with commas between them, inside brackets.
    #[inline(always)]
    pub fn list(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        self.expect(open)?;
        if !self.at(close) {
            self.comma_separated(item)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.expected(format_args!("',' or '{close}'"))) }
    }

    /// Reads a [`list`](Self::list), and collects what each item gives.
    #[inline]
    pub fn list_of<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        self.list(open, close, |p| item(p).map(|value| items.extend([value])))?;
        Ok(items)
    }

    /// Reads something inside brackets.
    #[inline]
    pub fn enclosed<T>(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(open)?;
        let value = inside(self)?;
        self.expect(close)?;
        Ok(value)
    }

    pub(super) fn describe_token(&self) -> String {
        let len = match self.rest() {
            [] => return "the end of the input".into(),
            [b'"', ..] => return "a string".into(),
            [b'%' | b'^' | b'#' | b'!' | b'@', ..] => 1 + self.peek_suffix().len(),
            [b'-', b'>', ..] => 2,
            [0x1B, b'[', ..] => return "a terminal's colour code".into(),
            [0x80..=0xFF, ..] => {
                let run = &self.rest()[..self.rest().len().min(40)];
                match run.utf8_chunks().next().map_or("", |chunk| chunk.valid()) {
                    "" => return "bytes that are not UTF-8 text".into(),
                    text => text.bytes().take_while(|byte| !byte.is_ascii()).count(),
                }
            }
            _ => word_at(self.text, self.pos).len().clamp(1, 40),
        };
        quoted(&self.rest()[..len])
    }
}
