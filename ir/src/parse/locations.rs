//! Locations.

use super::Parser;
use crate::{AttrId, Loc, Location, Result};

/// A `loc(...)` after an op or an argument. Only there may an alias come before its definition.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trailing {
    Absent,
    Known(AttrId),
    /// The offset of the alias's `#`.
    Deferred(usize),
}

impl Trailing {
    pub(super) fn applied_to(self, loc: Loc) -> Loc {
        if let Self::Known(attr) = self { loc.with_attr(attr) } else { loc }
    }
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn trailing_location(&mut self) -> Result<Trailing> {
        if self.eat_keyword("loc") { self.trailing_location_body() } else { Ok(Trailing::Absent) }
    }

    fn trailing_location_body(&mut self) -> Result<Trailing> {
        self.enclosed("(", ")", |p| {
            let alias = if p.at("#") { p.peek_suffix() } else { &[] };
            if alias.is_empty() || alias.contains(&b'.') {
                return p.location().map(Trailing::Known);
            }
            let offset = p.pos;
            p.advance(1 + alias.len());
            Ok(Trailing::Deferred(offset))
        })
    }

    /// What is inside `loc(...)`.
    pub(super) fn location(&mut self) -> Result<AttrId> {
        if self.at("#") {
            let (start, attr) = (self.pos, self.attr()?);
            return self.only_location(start, attr);
        }
        if self.at("\"") {
            return self.file_or_name_location();
        }
        if self.eat_keyword("unknown") {
            return Ok(AttrId::UNKNOWN_LOC);
        }
        if self.eat_keyword("fused") {
            let metadata = if self.at("<") {
                Some(self.nested(|p| p.enclosed("<", ">", Self::attr))?)
            } else {
                None
            };
            let parts: Vec<_> = self.nested(|p| p.list_of("[", "]", Self::location))?;
            return Ok(self.ctx.fused_location(&parts, metadata));
        }
        if !self.eat_keyword("callsite") {
            return Err(self.expected("a location"));
        }
        self.expect("(")?;
        let callee = self.nested(Self::location)?;
        self.expect_keyword("at")?;
        let caller = self.nested(Self::location)?;
        self.expect(")")?;
        Ok(self.ctx.location(Location::CallSite { callee, caller }))
    }

    pub(super) fn only_location(&self, offset: usize, attr: AttrId) -> Result<AttrId> {
        let view = self.ctx.attr(attr);
        view.as_location().map(|_| attr).ok_or_else(|| {
            self.error_at(offset, format_args!("expected a location, found {}", view.brief()))
        })
    }

    fn file_or_name_location(&mut self) -> Result<AttrId> {
        let name = self.ctx.string_attr(self.string()?);
        if !self.eat(":") {
            let child = if self.at("(") {
                self.nested(|p| p.enclosed("(", ")", Self::location))?
            } else {
                AttrId::UNKNOWN_LOC
            };
            return Ok(self.ctx.location(Location::Name { name, child }));
        }
        let line = self.integer()?;
        let start = (line, if self.eat(":") { self.integer()? } else { 0 });
        let mut end = start;
        if self.eat_keyword("to") {
            end.0 = if self.at(":") { line } else { self.integer()? };
            self.expect(":")?;
            end.1 = self.integer()?;
        }
        Ok(self.ctx.location(Location::File { file: name, start, end }))
    }
}
