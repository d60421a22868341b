//! The bodies of types and attributes of dialects that are not registered.

use std::ops::Range;

use super::Parser;
use crate::attrs::{OpaqueBody, Reference};
use crate::limits::MAX_ALIAS_EXPANSION;
use crate::{AttrId, Part, Result};

impl<'a> Parser<'a> {
    /// The body made of `mnemonic` and a range of the text that has been taken.
    pub(super) fn opaque_body(
        &mut self,
        mnemonic: &str,
        range: Range<usize>,
    ) -> Result<OpaqueBody> {
        let after = (self.text, self.pos, self.token_end);
        let outer_uses = std::mem::take(&mut self.file.expansion.all_uses);
        self.text = &self.text[..range.end];
        let body = self.split_body(mnemonic, range.start);
        (self.text, self.pos, self.token_end) = after;
        // Bytecode and messages have no aliases, so there even locations are spelled out.
        let uses = self.file.expansion.all_uses;
        self.file.expansion.all_uses = uses.saturating_add(outer_uses);
        if uses > MAX_ALIAS_EXPANSION {
            let message = format_args!("this expands to more than {MAX_ALIAS_EXPANSION} aliases");
            return Err(self.error_at(range.start, message));
        }
        body
    }

    /// Splits the text from `start` on into references and what is between them.
    fn split_body(&mut self, mnemonic: &str, start: usize) -> Result<OpaqueBody> {
        let mut body = OpaqueBody { text: mnemonic.into(), references: Vec::new() };
        let mut copied = start;
        let text = self.text;
        let plain = |range: Range<usize>| text[range].iter().filter(|&&byte| byte != b'\r');
        self.advance_to(start);
        while !self.at_end() {
            if let Some((range, reference)) = self.piece_of_body()? {
                body.text.extend(plain(copied..range.start));
                body.references.push((body.text.len(), reference));
                copied = range.end;
            }
        }
        body.text.extend(plain(copied..text.len()));
        if !body.references.is_empty() {
            self.ctx.expect_aliases();
        }
        Ok(body)
    }

    /// Takes at least one byte, and returns the reference in what it took, if any, with its range.
    fn piece_of_body(&mut self) -> Result<Option<(Range<usize>, Reference)>> {
        let (start, word) = (self.pos, self.peek_word());
        let reference = match (self.peek(), word) {
            (b'"', _) => self.string().map(|_| None)?,
            (b'#' | b'!', _) => self.alias_in_body()?.map(Reference::Alias),
            (b'@', _) | (_, b"distinct" | b"loc") => self.attr_in_body().map(Reference::Spelled),
            (_, b"dense_resource") => {
                self.advance(word.len());
                if !self.eat("<") {
                    return Ok(None);
                }
                let (start, resource) = (self.pos, self.resource_handle().ok());
                return Ok(resource.map(|id| (start..self.token_end, Reference::Resource(id))));
            }
            _ => {
                self.advance(word.len().max(1));
                None
            }
        };
        Ok(reference.map(|reference| (start..self.token_end, reference)))
    }

    /// Takes a name with its sigil. One that is no alias may be the dialect's own syntax.
    fn alias_in_body(&mut self) -> Result<Option<Part>> {
        let (start, sigil, name) = (self.pos, self.peek(), self.peek_suffix());
        let with_sigil = &self.text[start..][..=name.len()];
        let is_of_dialect = name.contains(&b'.') || self.byte_at(start + with_sigil.len()) == b'<';
        self.advance(with_sigil.len());
        if is_of_dialect || name.is_empty() {
            return Ok(None);
        }
        if !self.has_alias(sigil, name) {
            self.file.unresolved.entry(with_sigil).or_insert(start);
            // The printer must not give the name to something else.
            self.ctx.expect_aliases();
            return Ok(None);
        }
        Ok(Some(match sigil {
            b'#' => Part::Attr(self.attr_alias(start, name)?),
            _ => Part::Type(self.type_alias(start, name)?),
        }))
    }

    /// Takes what looks like a symbol, a distinct attribute or a location, and returns it if it is one that the
    /// text alone would not keep.
    fn attr_in_body(&mut self) -> Option<AttrId> {
        let (start, word) = (self.pos, self.peek_word());
        if let Ok(attr) = self.nested(Self::attr) {
            let text = &self.text[start..self.token_end];
            return (word != b"loc" || text.contains(&b'#') || text.contains(&b'<'))
                .then_some(attr);
        }
        // Resuming at the error, not at the start, avoids parsing nested references repeatedly.
        if self.pos == start {
            self.advance(word.len().max(1));
        }
        None
    }

    /// Takes a `<...>` of unknown syntax, in which all brackets pair up.
    pub fn balanced_text(&mut self) -> Result<&'a [u8]> {
        if !self.at("<") {
            return Err(self.expected("'<'"));
        }
        let (start, mut offset, mut closers) = (self.pos, self.pos + 1, vec![b'>']);
        while let Some(&wanted) = closers.last() {
            let mut len = 1;
            match self.text[offset..] {
                [] => {
                    return Err(self.error_at(
                        start,
                        format_args!(
                            "the input ends before the '{}' that this needs",
                            char::from(wanted)
                        ),
                    ));
                }
                [b'"', ..] => len = self.string_at(offset)?.1 - offset,
                [b'-', b'>', ..] => len = 2,
                // The comparison in an integer set.
                [b'>', b'=', ..] if wanted == b')' => len = 2,
                [b'(', ..] => closers.push(b')'),
                [b'<', ..] => closers.push(b'>'),
                [b'[', ..] => closers.push(b']'),
                [b'{', ..] => closers.push(b'}'),
                [closer, ..] if closer == wanted => drop(closers.pop()),
                [closer @ (b'>' | b')' | b']' | b'}'), ..] => {
                    let (wanted, closer) = (char::from(wanted), char::from(closer));
                    return Err(self.error_at(
                        start,
                        format_args!(
                            "brackets do not pair up here: '{closer}' comes where '{wanted}' is due"
                        ),
                    ));
                }
                _ => {}
            }
            offset += len;
        }
        self.advance_to(offset);
        Ok(&self.text[start..offset])
    }
}
