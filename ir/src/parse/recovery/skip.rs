//! Passing over an op, a label or an alias that has an error.

use std::ops::Range;

use super::layout::{LOOKAHEAD, is_in_results};
use crate::parse::ops::ANY_DIALECT;
use crate::parse::{Operand, Parser, Token, TokenKind};
use crate::{Diagnostic, Fix, OpDef};

/// How many results of one name may have been used before their broken definition without a second error.
const MOST_AWAITED_RESULTS: u32 = 64;

/// The results and the name of a broken op.
struct Head {
    results: Vec<Operand>,
    /// The offset after the results.
    name: usize,
    def: Option<&'static OpDef>,
    is_generic: bool,
}

/// A stretch of broken text with no region in it.
struct Stretch {
    /// Its first token belongs to it, whatever that looks like.
    start: usize,
    indent: usize,
    error_offset: usize,
    may_have_regions: bool,
}

/// What comes after a [`Stretch`].
enum Next {
    Item,
    /// With the offset after its `{`, if it has one.
    Region(Option<usize>),
}

impl Parser<'_> {
    /// Records the error of the op that starts at `start`, reads its regions, and goes on to what follows it.
    #[cold]
    pub(super) fn skip_op(&mut self, start: usize, mut error: Diagnostic) {
        self.values.forget_awaited(self.recovery.op.awaited.1);
        let (head, mut names) = match self.reopen_last_op(start) {
            Some(header) => {
                if error.fix().is_none() {
                    self.advance_to(start);
                    error = self.unexpected("the end of the op");
                }
                let head = self.head(header.start);
                let names = self.value_names(head.name.min(header.end)..header.end);
                (head, names)
            }
            None => (self.head(start), Vec::new()),
        };
        let op = self.recovery.op;
        let span = &mut self.recovery.map.ops[op.index];
        (span.name, span.def, span.id) = (head.name, head.def, None);
        let mut stretch = Stretch {
            start,
            indent: op.indent,
            error_offset: self.offset_of(&error),
            may_have_regions: head.def.is_none_or(|def| !def.signature.regions.is_empty()),
        };
        let (mut from, mut error) = (op.resume.max(start), Some(error));
        loop {
            let (end, next) = self.stretch_end(&stretch, from);
            names.extend(self.value_names(from.max(head.name).min(end)..end));
            if let Some(mut error) = error.take() {
                if matches!(next, Next::Region(None)) && stretch.error_offset == end {
                    error =
                        error.with_fix(Fix::replace("Open the region", self.loc_at(end), 0, " {"));
                }
                let limit = if let Next::Region(Some(inside)) = next { inside } else { end };
                self.record_within(error, end, limit);
            }
            let Next::Region(inside) = next else { break self.resume_at(end) };
            self.advance_to(inside.unwrap_or(end));
            self.region_of_broken_op(&head, inside.map_or(end, |it| it - 1), &names);
            names.clear();
            (from, stretch.error_offset) = (self.token_end, 0);
        }
        // What looks like a use may have been meant as a definition.
        names.retain(|&name| !self.is_bound(name));
        for &name in head.results.iter().chain(&names) {
            self.bind_to_unknown(name, MOST_AWAITED_RESULTS);
        }
    }

    /// Records the error of the label or the alias that starts at `start`, and goes on to what follows it.
    #[cold]
    pub(in crate::parse) fn skip_line(&mut self, start: usize, error: Diagnostic) {
        let indent = self.indent_before(start).unwrap_or(self.recovery.region.owner_indent);
        let error_offset = self.offset_of(&error);
        let stretch = Stretch { start, indent, error_offset, may_have_regions: false };
        let (mut end, mut next) = self.stretch_end(&stretch, start);
        while let Next::Region(Some(inside)) = next {
            (end, next) = self.stretch_end(&stretch, inside);
        }
        self.record_within(error, end, end);
        self.guess_arguments(&self.value_names(start..end));
        self.resume_at(end);
    }

    fn resume_at(&mut self, end: usize) {
        self.advance_to(end);
        // The text was cut short, so its regions are not closed either.
        self.recovery.is_stopped |= self.at_end() && self.recovery.region.index.is_some();
    }

    fn offset_of(&self, error: &Diagnostic) -> usize {
        error.loc().position(self.ctx).map_or(0, |(_, offset)| offset)
    }

    /// Records an error of text that ends at `end`. If that is cut short, the parser has read on past `limit` and
    /// failed in text that is right, so the error is moved back.
    fn record_within(&mut self, error: Diagnostic, end: usize, limit: usize) {
        let next = self.tokens(limit).next().map_or(usize::MAX, |token| token.start);
        if self.offset_of(&error) < next || self.recovery.explained.contains(&error.loc()) {
            return self.record(error);
        }
        let moved = self.error_at(end, "something is missing here");
        self.record(moved.with_note(error.loc(), format_args!("reading on gives: {error}")));
    }

    /// If the text at `start` is no op, but the rest of the op before it, which ended too early, makes that the open op
    /// and returns its text up to its regions.
    fn reopen_last_op(&mut self, start: usize) -> Option<Range<usize>> {
        let last = self.recovery.region.last_op?;
        let first = self.tokens(start).next()?;
        let continues = self.indent_before(start).is_none_or(|indent| indent > last.indent);
        if !continues || self.recovery.op.header_end.is_some() || self.starts_op(first) {
            return None;
        }
        self.recovery.map.ops.truncate(self.recovery.op.index);
        self.recovery.intact.truncate(last.intact);
        self.recovery.op = last;
        Some(self.recovery.map.ops[last.index].range.start..last.header_end.unwrap_or(start))
    }

    fn head(&mut self, start: usize) -> Head {
        let mut tokens = self.tokens(start);
        let mut name = tokens.next();
        // It may be the name of a value, a block or an alias that has lost its sigil.
        if let Some(bare) = name.filter(|it| matches!(it.kind, TokenKind::Word | TokenKind::Number))
        {
            self.recovery.excused.insert(self.text_of(bare));
            if tokens.peek().is_some_and(|next| next.is(b'=')) {
                name = tokens.next();
            }
        }
        let mut line = tokens.take(LOOKAHEAD).take_while(|token| !token.follows_line_break);
        let mut end = start;
        while let Some(token) = name.filter(|token| is_in_results(token) || token.is(b'=')) {
            (name, end) = (line.next(), token.end);
            if token.is(b'=') {
                break;
            }
        }
        Head {
            results: self.value_names(start..end),
            name: name.map_or(end, |name| name.start),
            def: name.and_then(|name| self.op_named(name)),
            is_generic: name.is_some_and(|name| name.kind == TokenKind::String),
        }
    }

    fn value_names(&self, range: Range<usize>) -> Vec<Operand> {
        let tokens = self.tokens(range.start).take_while(|token| token.start < range.end);
        tokens.filter(|token| token.kind == TokenKind::Value).map(Operand::of_token).collect()
    }

    /// Defines those of `names` that are new as arguments of the open region, of any type.
    pub(in crate::parse) fn guess_arguments(&mut self, names: &[Operand]) {
        for &name in names {
            if !self.is_bound(name) {
                self.bind_to_unknown(name, 1);
                self.map_argument(name, None);
            }
        }
    }

    fn region_of_broken_op(&mut self, head: &Head, open: usize, names: &[Operand]) {
        let outer = self.ops.default_dialect;
        self.ops.default_dialect = match head.def {
            Some(_) if head.is_generic => outer,
            Some(def) => def.default_dialect,
            None => ANY_DIALECT,
        };
        // Only the limit on nesting can fail this.
        self.recovery.is_stopped |= self.nested(|p| p.region_body(open, &[], names)).is_err();
        self.has_stopped();
        self.ops.default_dialect = outer;
    }

    /// The end of the last token of a stretch, which is searched for from `from` on.
    fn stretch_end(&mut self, stretch: &Stretch, from: usize) -> (usize, Next) {
        let (mut end, mut dictionaries, mut before) = (from, Vec::new(), None::<Token>);
        let mut tokens = self.tokens(from);
        while let Some(token) = tokens.next() {
            if token.is(b'{') {
                if self.opens_region(token) {
                    return (end, Next::Region(Some(token.end)));
                }
                dictionaries.push(tokens.peek().is_some_and(|next| next.follows_line_break));
            } else if token.start == stretch.start {
            } else if token.is(b'}') {
                if self.closes_open_region(stretch, token, dictionaries.pop()) {
                    break;
                }
            } else if token.follows_line_break {
                if stretch.may_have_regions && self.starts_unopened_region(token) {
                    return (end, Next::Region(None));
                }
                if self.starts_item(stretch, token) {
                    break;
                }
            } else if token.kind == TokenKind::Value
                && token.start >= stretch.error_offset
                && before.is_none_or(|before| !is_in_results(&before) || before.is(b':'))
                && self.starts_op(token)
            {
                break;
            }
            (end, before) = (token.end, Some(token));
        }
        (end, Next::Item)
    }

    /// Whether a line that starts with `first` is not part of the stretch.
    fn starts_item(&mut self, stretch: &Stretch, first: Token) -> bool {
        let indent = self.indent_before(first.start).unwrap_or(0);
        let region = self.recovery.region;
        if first.kind == TokenKind::Block {
            // A successor on a line of its own is indented further than its op.
            return region.index.is_some() && indent <= stretch.indent;
        }
        // A line in the same column is likely another op, and as broken as this one.
        let is_aligned = region.is_indented
            && indent <= stretch.indent
            && first.start > stretch.error_offset
            && matches!(first.kind, TokenKind::Value | TokenKind::Word | TokenKind::String);
        is_aligned || self.starts_op(first) || self.starts_file_item(first)
    }

    /// Whether a `}` is not part of the stretch. If a dictionary is open, `dictionary` tells whether its `{` ends a line.
    fn closes_open_region(
        &mut self,
        stretch: &Stretch,
        brace: Token,
        dictionary: Option<bool>,
    ) -> bool {
        let region = self.recovery.region;
        match (self.indent_before(brace.start), dictionary) {
            _ if region.index.is_none() => false,
            (Some(indent), Some(ends_line)) => {
                indent < stretch.indent || !region.is_indented && !ends_line
            }
            (Some(_), None) => !self.is_stray_close(brace.start) || self.trusts_braces(),
            (None, Some(_)) => false,
            (None, None) => {
                let next = self.tokens(brace.end).next();
                let can_follow_region = next.is_none_or(|next| {
                    next.follows_line_break
                        || matches!(next.kind, TokenKind::Word | TokenKind::Other(b'}' | b')'))
                });
                region.body_indent.is_none()
                    || can_follow_region && !self.is_stray_close(brace.start)
            }
        }
    }
}
