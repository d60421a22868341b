//! The tokens of any text, valid or not. The parser reads bytes; these serve recovery and editors.

use std::ops::Range;

use super::scan::{suffix_at, word_at};

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name` or `@"name"`
    Symbol,
    /// `#name`: an alias, an attribute of a dialect, or the index of a result.
    Attr,
    /// `!name`: an alias, or a type of a dialect.
    Type,
    /// A keyword, a key, or the name of an op or a type.
    Word,
    /// Digits, and the word that they run into, as in `2x3xf32`.
    Number,
    /// A string. One that is not closed ends with its line.
    String,
    /// `->`, `{-#` or `#-}`.
    Digraph,
    /// Any other byte, or a character that is not ASCII by its first byte.
    Other(u8),
}

/// A piece of text between blanks and comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset after its last byte.
    pub end: usize,
    /// Whether a line ends between it and the token before it.
    pub follows_line_break: bool,
}

impl Token {
    /// Its bytes, as offsets.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether it is this punctuation.
    pub fn is(self, punctuation: u8) -> bool {
        self.kind == TokenKind::Other(punctuation)
    }
}

/// An iterator over the tokens of a text.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Tokens<'a> {
    /// The tokens from `offset` on, which must not be inside a string or a comment.
    pub fn new(text: &'a [u8], offset: usize) -> Self {
        Self { text, offset: offset.min(text.len()) }
    }

    /// The next token, without taking it.
    pub fn peek(&self) -> Option<Token> {
        self.clone().next()
    }

    fn string_end(&self, quote: usize) -> usize {
        let mut offset = quote + 1;
        while let Some(found) = memchr::memchr3(b'"', b'\\', b'\n', &self.text[offset..]) {
            offset += found;
            match self.text[offset..] {
                [b'"', ..] => return offset + 1,
                [b'\n', ..] => return offset - usize::from(self.text[offset - 1] == b'\r'),
                [_, b'"' | b'\\', ..] => offset += 2,
                _ => offset += 1,
            }
        }
        self.text.len()
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (text, mut start, mut follows_line_break) = (self.text, self.offset, false);
        loop {
            match &text[start..] {
                [] => return None,
                [b' ' | b'\t' | 0, ..] => start += 1,
                [b'\n' | b'\r', ..] => (start, follows_line_break) = (start + 1, true),
                [b'/', b'/', comment @ ..] => {
                    start += 2 + memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len());
                }
                _ => break,
            }
        }
        let named = |kind, name: &[u8]| match name.len() {
            0 => (TokenKind::Other(text[start]), start + 1),
            len => (kind, start + 1 + len),
        };
        let (kind, end) = match text[start..] {
            [b'-', b'>', ..] => (TokenKind::Digraph, start + 2),
            [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] => (TokenKind::Digraph, start + 3),
            [b'%', ..] => named(TokenKind::Value, suffix_at(text, start + 1)),
            [b'^', ..] => named(TokenKind::Block, suffix_at(text, start + 1)),
            [b'#', ..] => named(TokenKind::Attr, suffix_at(text, start + 1)),
            [b'!', ..] => named(TokenKind::Type, suffix_at(text, start + 1)),
            [b'@', b'"', ..] => (TokenKind::Symbol, self.string_end(start + 1)),
            [b'@', ..] => named(TokenKind::Symbol, word_at(text, start + 1)),
            [b'"', ..] => (TokenKind::String, self.string_end(start)),
            [b'0'..=b'9', ..] => (TokenKind::Number, start + word_at(text, start).len()),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                (TokenKind::Word, start + word_at(text, start).len())
            }
            _ => {
                let rest = text[start + 1..].iter().take_while(|&&byte| byte & 0xC0 == 0x80);
                (TokenKind::Other(text[start]), start + 1 + rest.count())
            }
        };
        self.offset = end;
        Some(Token { kind, start, end, follows_line_break })
    }
}
