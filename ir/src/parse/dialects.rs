//! Types and attributes that start with `!` and `#`: aliases, and those of dialects.

use super::Parser;
use super::scan::{is_word, word_text};
use crate::attrs::{AttrKind, OpaqueBody};
use crate::diagnostic::quoted;
use crate::types::TypeKind;
use crate::{AttrId, Diagnostic, Dialect, Part, Result, TypeId};

/// What a name after `!` or `#` turns out to be.
enum Member<'a> {
    Alias(&'a [u8]),
    /// The parser stands after the mnemonic. If `is_enclosed`, the text is `dialect<mnemonic ...>`.
    Known {
        dialect: &'static Dialect,
        mnemonic: &'a str,
        is_enclosed: bool,
    },
    Opaque {
        dialect: &'a str,
        body: OpaqueBody,
    },
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<TypeId> {
        let start = self.pos;
        match self.member(b'!')? {
            Member::Alias(name) => self.type_alias(start, name),
            Member::Opaque { dialect, body } => Ok(self
                .ctx
                .intern_type(TypeKind::Opaque { dialect: dialect.into(), body: body.into() })),
            Member::Known { dialect, mnemonic, is_enclosed } => {
                let ty = self.known_type(start, dialect, mnemonic)?;
                if is_enclosed { self.expect(">").map(|()| ty) } else { Ok(ty) }
            }
        }
    }

    pub(super) fn dialect_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        let start = self.pos;
        match self.member(b'#')? {
            Member::Alias(name) => self.attr_alias(start, name),
            Member::Opaque { dialect, body } => {
                let ty = self.given_or_trailing_type(ty)?.filter(|&ty| ty != TypeId::NONE);
                Ok(self.ctx.intern_attr(AttrKind::Opaque {
                    dialect: dialect.into(),
                    body: body.into(),
                    ty,
                }))
            }
            Member::Known { dialect, mnemonic, is_enclosed } => {
                let attr = self.known_attr(start, dialect, mnemonic)?;
                if is_enclosed { self.expect(">").map(|()| attr) } else { Ok(attr) }
            }
        }
    }

    /// Takes a type whose `!dialect.mnemonic` may be left out; `prefix` is that without the `!`.
    pub fn type_after_prefix(&mut self, prefix: &str) -> Result<TypeId> {
        match if self.at("<") { self.split_prefix(prefix) } else { None } {
            Some((dialect, mnemonic)) => self.known_type(self.pos, dialect, mnemonic),
            None => self.ty(),
        }
    }

    pub(super) fn attr_after_prefix(&mut self, prefix: &str) -> Result<AttrId> {
        match self.split_prefix(prefix) {
            Some((dialect, mnemonic)) => self.known_attr(self.pos, dialect, mnemonic),
            None => self.attr(),
        }
    }

    fn split_prefix<'p>(&self, prefix: &'p str) -> Option<(&'static Dialect, &'p str)> {
        let (dialect, mnemonic) = prefix.split_once('.')?;
        Some((self.ctx.dialect(dialect)?, mnemonic))
    }

    fn known_type(&mut self, start: usize, dialect: &Dialect, mnemonic: &str) -> Result<TypeId> {
        self.saw_spelling_until(dialect.newest_syntax);
        let ctx = self.ctx;
        if let Some(def) = ctx.types_of(dialect).find(|def| def.mnemonic == mnemonic) {
            let Part::Type(ty) = def.parse(self)? else { panic!("'{def:?}' is listed as a type") };
            return Ok(ty);
        }
        let ty = dialect.parse_type.map_or(Ok(None), |parse| parse(self, mnemonic))?;
        ty.ok_or_else(|| {
            self.unknown_member(start, dialect, "type", &format!("!{}.{mnemonic}", dialect.name))
        })
    }

    fn known_attr(&mut self, start: usize, dialect: &Dialect, mnemonic: &str) -> Result<AttrId> {
        self.saw_spelling_until(dialect.newest_syntax);
        let ctx = self.ctx;
        if let Some(def) = ctx.attrs_of(dialect).find(|def| def.mnemonic == mnemonic) {
            let Part::Attr(attr) = def.parse(self)? else {
                panic!("'{def:?}' is listed as an attribute")
            };
            return Ok(attr);
        }
        if let Some(attr) = dialect.parse_attr.map_or(Ok(None), |parse| parse(self, mnemonic))? {
            return Ok(attr);
        }
        match dialect
            .enums
            .iter()
            .find(|def| def.dialect_and_mnemonic().is_some_and(|(_, own)| own == mnemonic))
        {
            Some(def) => self.enum_attr(def),
            None => Err(self.unknown_member(
                start,
                dialect,
                "attribute",
                &format!("#{}.{mnemonic}", dialect.name),
            )),
        }
    }

    fn unknown_member(
        &self,
        offset: usize,
        dialect: &Dialect,
        noun: &str,
        name: &str,
    ) -> Diagnostic {
        let plain =
            || format!("the {} dialect has no {noun} {}", dialect.name, quoted(name.as_bytes()));
        self.error_at(offset, (dialect.explain_unknown)(name).unwrap_or_else(plain))
    }

    fn member(&mut self, sigil: u8) -> Result<Member<'a>> {
        let (start, name) = (self.pos, self.sigil_name(sigil, "a name")?);
        let has_body = self.pos == self.token_end && self.at("<");
        let (dialect, mnemonic) = match word_text(name).split_once('.') {
            Some((dialect, mnemonic)) => (dialect, Some(mnemonic)),
            None if has_body => (word_text(name), None),
            None => return Ok(Member::Alias(name)),
        };
        if let Some(dialect) = self.ctx.dialect(dialect) {
            let is_enclosed = mnemonic.is_none() && self.eat("<");
            let mnemonic = mnemonic.map_or_else(|| self.keyword("a mnemonic"), Ok)?;
            return Ok(Member::Known { dialect, mnemonic, is_enclosed });
        }
        if !is_word(dialect.as_bytes()) {
            return Err(self.error_at(
                start,
                format_args!("{} cannot be the name of a dialect", quoted(dialect.as_bytes())),
            ));
        }
        let open = self.pos;
        let len = if has_body { self.balanced_text()?.len() } else { 0 };
        self.ctx.admit_unregistered(dialect).map_err(|error| self.error_at(start, error))?;
        let body = match mnemonic {
            Some(mnemonic) => self.opaque_body(mnemonic, open..open + len)?,
            None => self.opaque_body("", open + 1..open + len - 1)?,
        };
        Ok(Member::Opaque { dialect, body })
    }
}
