//! What lines and indentation say about where ops start and regions end.

use crate::parse::scan::word_text;
use crate::parse::{Parser, Token, TokenKind, Tokens};
use crate::{BlockId, OpDef, Result, Trait};

/// How many tokens a guess looks ahead, which keeps recovery linear.
pub(super) const LOOKAHEAD: usize = 256;

/// Whether a token can be part of `%a, %b:2`.
pub(super) fn is_in_results(token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Value | TokenKind::Number | TokenKind::Other(b':' | b',' | b'%')
    )
}

impl<'a> Parser<'a> {
    pub(super) fn tokens(&self, offset: usize) -> Tokens<'a> {
        Tokens::new(self.text, offset)
    }

    pub(super) fn text_of(&self, token: Token) -> &'a [u8] {
        &self.text[token.range()]
    }

    /// The width of the blanks before `offset`, if nothing else is before it on its line.
    pub(super) fn indent_before(&self, offset: usize) -> Option<usize> {
        let mut width = 0;
        for byte in self.text[self.source.text_start().min(offset)..offset].iter().rev() {
            match byte {
                b' ' => width += 1,
                b'\t' => width += 4,
                b'\n' | b'\r' => break,
                _ => return None,
            }
        }
        Some(width)
    }

    pub(super) fn line_end(&self, offset: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', &self.text[offset..])
            .map_or(self.text.len(), |found| offset + found)
    }

    /// Whether to go by the braces, here where the indentation disagrees with them.
    pub(super) fn trusts_braces(&mut self) -> bool {
        self.recovery.layout_disagrees = true;
        !self.recovery.follows_indentation
    }

    /// The op that `name` stands for in any region that lets its dialect be left out.
    pub(in crate::parse) fn short_op(&mut self, name: &[u8]) -> Option<&'static OpDef> {
        if self.recovery.short_ops.is_empty() {
            let all = || self.ctx.dialects().flat_map(|dialect| self.ctx.ops_of(dialect));
            let defaults: hashbrown::HashSet<_> = all().map(|def| def.default_dialect).collect();
            for def in all().filter(|def| defaults.contains(def.dialect_name())) {
                let short = &def.name.as_bytes()[def.dialect_name().len() + 1..];
                self.recovery.short_ops.entry(short).or_insert(def);
            }
        }
        self.recovery.short_ops.get(name).copied()
    }

    /// The op that a word or a string names.
    pub(super) fn op_named(&mut self, name: Token) -> Option<&'static OpDef> {
        match (name.kind, self.text_of(name)) {
            (TokenKind::String, [_, name @ .., b'"']) => self.ctx.readable_def(word_text(name)),
            (TokenKind::Word, name) => {
                self.ctx.readable_def(word_text(name)).or_else(|| self.short_op(name))
            }
            _ => None,
        }
    }

    /// Whether the text from `first` on can hardly be anything but an op.
    pub(super) fn starts_op(&mut self, first: Token) -> bool {
        let mut rest = self.tokens(first.end).take(LOOKAHEAD);
        let has_dot = |p: &Self, name| p.text_of(name).contains(&b'.');
        match first.kind {
            TokenKind::Value => {
                let mut last = first;
                let after_results = rest.find(|&token| {
                    let before = std::mem::replace(&mut last, token);
                    !is_in_results(&token) || token.kind == TokenKind::Value && !before.is(b',')
                });
                after_results.is_some_and(|token| token.is(b'='))
                    && rest.next().is_some_and(|name| match name.kind {
                        TokenKind::Word => has_dot(self, name) || self.op_named(name).is_some(),
                        kind => kind == TokenKind::String,
                    })
            }
            TokenKind::String => rest.next().is_some_and(|it| it.is(b'(')) && has_dot(self, first),
            // A key of a dictionary can have a dot too.
            TokenKind::Word => match rest.next().map(|next| next.kind) {
                Some(TokenKind::Other(b'=' | b',')) => false,
                Some(TokenKind::Other(b'}')) => self.op_named(first).is_some(),
                _ => has_dot(self, first) || self.op_named(first).is_some(),
            },
            _ => false,
        }
    }

    /// Whether `first` starts the definition of an alias, or the resource section.
    pub(super) fn starts_file_item(&self, first: Token) -> bool {
        let is_assigned = self.tokens(first.end).next().is_some_and(|next| next.is(b'='));
        let is_outermost =
            self.recovery.region.index.is_none() && self.indent_before(first.start) == Some(0);
        match first.kind {
            TokenKind::Attr | TokenKind::Type => is_assigned || is_outermost,
            TokenKind::Word => is_assigned && is_outermost,
            _ => self.text_of(first) == b"{-#",
        }
    }

    /// Whether the `{` of a broken op opens a region, not a dictionary.
    pub(super) fn opens_region(&mut self, brace: Token) -> bool {
        let mut rest = self.tokens(brace.end);
        let Some(first) = rest.next() else { return false };
        if first.kind == TokenKind::Block {
            return true;
        }
        let Some(indent) = self.indent_before(first.start) else {
            return self.starts_op(first)
                && (first.kind != TokenKind::Word || self.op_named(first).is_some());
        };
        let is_closed_string = first.kind == TokenKind::String && self.text[first.end - 1] == b'"';
        let is_key = (first.kind == TokenKind::Word || is_closed_string)
            && rest.next().is_some_and(|next| b"=,}".iter().any(|&byte| next.is(byte)));
        let is_stray = self.recovery.region.is_indented
            && indent <= self.recovery.op.indent
            && !self.trusts_braces();
        !is_stray && (self.starts_op(first) || !is_key && !first.is(b'}'))
    }

    /// Whether the line that starts with `first` is in a region of the open op whose `{` is missing.
    pub(super) fn starts_unopened_region(&mut self, first: Token) -> bool {
        let (indent, own_indent) = (self.indent_before(first.start), Some(self.recovery.op.indent));
        let is_inside = match first.kind {
            TokenKind::Block => indent >= own_indent && self.recovery.region.is_indented,
            _ => indent > own_indent && self.starts_op(first),
        };
        is_inside && !self.trusts_braces()
    }

    /// Fails if the op that was just read lacks the `{` of a region that is optional, as a function's is.
    pub(super) fn check_not_missing_open(&mut self, block: BlockId) -> Result {
        let lacks_region = |p: &Self| {
            let op = p.ir.block(block).last_op();
            op.is_some_and(|op| op.regions().any(|region| region.is_empty()))
        };
        if lacks_region(self)
            && self.tokens(self.pos).next().is_some_and(|next| {
                next.kind != TokenKind::Block && self.starts_unopened_region(next)
            })
        {
            return Err(self.expected("'{'"));
        }
        Ok(())
    }

    /// Whether the next line is outside the open region, although no `}` has closed that.
    pub(super) fn at_missing_close(&mut self, block: BlockId) -> bool {
        let region = self.recovery.region;
        let Some(indent) = self.indent_before(self.pos) else { return false };
        let is_deeper = indent > region.owner_indent;
        if is_deeper && region.body_indent.is_none_or(|body| indent >= body) {
            return false;
        }
        let Some(next) = self.tokens(self.pos).next() else { return false };
        if matches!(self.peek(), b'^' | b'}') {
            return region.is_indented && indent < region.owner_indent && !self.trusts_braces();
        }
        // The `}` may have stood in front of the rest of the region's op, such as an `else`.
        if is_deeper && self.starts_op(next) {
            return false;
        }
        let has_ended = self.ir.block(block).last_op().is_some_and(|op| op.has(Trait::Terminator));
        if region.is_indented && has_ended && self.starts_op(next) {
            return true;
        }
        (region.is_indented || self.starts_file_item(next) || self.starts_sibling_function(next))
            && !self.trusts_braces()
    }

    fn starts_sibling_function(&mut self, name: Token) -> bool {
        let owner = self.recovery.map.ops[self.recovery.op.index].range.start;
        self.text[owner..].starts_with(self.text_of(name))
            && self
                .op_named(name)
                .is_some_and(|def| def.has(Trait::Symbol) && !def.has(Trait::SymbolTable))
    }

    /// Whether, by the indentation, the open region goes on after the `}` at `brace`.
    pub(super) fn is_stray_close(&self, brace: usize) -> bool {
        let region = self.recovery.region;
        let Some(body_indent) = region.body_indent.filter(|_| region.is_indented) else {
            return false;
        };
        if self.indent_before(brace).is_some_and(|indent| indent < body_indent) {
            return false;
        }
        let mut rest = self.tokens(brace + 1).take(LOOKAHEAD);
        let next_line = rest.find(|token| token.follows_line_break);
        next_line.is_some_and(|first| match self.indent_before(first.start) {
            Some(indent) if first.is(b'}') => indent >= region.owner_indent,
            Some(indent) if first.kind == TokenKind::Block => indent >= region.owner_indent,
            indent => indent >= Some(body_indent),
        })
    }
}
