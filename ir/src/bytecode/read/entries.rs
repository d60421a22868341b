//! The tables of attributes and types, whose entries are decoded at their first use.

use std::fmt::Display;

use super::{Cursor, File};
use crate::bytecode::BinaryTypes;
use crate::diagnostic::quoted;
use crate::limits::{MAX_ALIAS_EXPANSION, MAX_NESTING, with_stack};
use crate::num::{ApFloat, ApInt, FloatFormat};
use crate::parametric::{ParamKind, ParamValue, Parameter, ParametricDef};
use crate::parse::parse_sharing;
use crate::{AttrId, Context, Diagnostic, Part, Result, TypeId};

struct Entry<'a> {
    bytes: Cursor<'a>,
    /// The dialect whose binary form it is in; `None` if it is text.
    dialect: Option<&'a [u8]>,
    /// Its value, and how many entries that expands to.
    decoded: Option<(Part, u64)>,
}

#[derive(Default)]
pub(super) struct Entries<'a> {
    /// Attributes, then types.
    all: Vec<Entry<'a>>,
    attr_count: usize,
    depth: usize,
    /// Of the entry that is being decoded.
    expansion: u64,
}

impl<'a> File<'a> {
    pub(super) fn locate_entries(&mut self, mut sizes: Cursor<'a>, mut data: Cursor<'a>) -> Result {
        let (attr_count, type_count) = (sizes.count()?, sizes.count()?);
        self.entries.attr_count = attr_count;
        self.entries.all.reserve(attr_count + type_count);
        while !sizes.is_empty() {
            let dialect = *sizes.item(&self.dialects, "dialect")?;
            for _ in 0..sizes.count()? {
                let (len, is_binary) = sizes.flagged()?;
                self.entries.all.push(Entry {
                    bytes: data.take(len)?,
                    dialect: is_binary.then_some(dialect),
                    decoded: None,
                });
            }
        }
        if self.entries.all.len() != attr_count + type_count {
            return Err(sizes.error("the number of types and attributes is not the one announced"));
        }
        Ok(())
    }

    /// The attribute at `index`, which was read from `cursor`.
    #[inline]
    pub(super) fn attr_at(&mut self, index: u64, cursor: &Cursor<'_>) -> Result<AttrId> {
        cursor.pick(&self.entries.all[..self.entries.attr_count], index, "attribute")?;
        match self.entry(index as usize)? {
            Part::Attr(id) => Ok(id),
            Part::Type(_) => unreachable!("attributes come first"),
        }
    }

    /// The type at `index`, which was read from `cursor`.
    #[inline]
    pub(super) fn type_at(&mut self, index: u64, cursor: &Cursor<'_>) -> Result<TypeId> {
        cursor.pick(&self.entries.all[self.entries.attr_count..], index, "type")?;
        match self.entry(self.entries.attr_count + index as usize)? {
            Part::Type(id) => Ok(id),
            Part::Attr(_) => unreachable!("types come last"),
        }
    }

    #[inline]
    pub(super) fn attr(&mut self, cursor: &mut Cursor<'_>) -> Result<AttrId> {
        self.attr_at(cursor.number()?, cursor)
    }

    #[inline]
    pub(super) fn ty(&mut self, cursor: &mut Cursor<'_>) -> Result<TypeId> {
        self.type_at(cursor.number()?, cursor)
    }

    /// An attribute that must pass a test.
    #[inline]
    pub(super) fn attr_that_is(
        &mut self,
        cursor: &mut Cursor<'_>,
        noun: &str,
        test: impl Fn(crate::Attr<'_>) -> bool,
    ) -> Result<AttrId> {
        let attr = self.ctx.attr(self.attr(cursor)?);
        if test(attr) {
            Ok(attr.id())
        } else {
            Err(cursor.error(format_args!("expected {noun}, found {}", attr.brief())))
        }
    }

    #[inline]
    pub(super) fn location(&mut self, cursor: &mut Cursor<'_>) -> Result<AttrId> {
        self.attr_that_is(cursor, "a location", |attr| attr.as_location().is_some())
    }

    #[inline]
    fn entry(&mut self, index: usize) -> Result<Part> {
        let (part, expansion) =
            self.entries.all[index].decoded.map_or_else(|| self.decode(index), Ok)?;
        self.entries.expansion = self.entries.expansion.saturating_add(expansion);
        Ok(part)
    }

    fn decode(&mut self, index: usize) -> Result<(Part, u64)> {
        let Entry { ref bytes, dialect, .. } = self.entries.all[index];
        let (start, is_attr) = (bytes.clone(), index < self.entries.attr_count);
        if self.entries.depth == MAX_NESTING {
            return Err(start.error(format_args!(
                "this holds itself, or is nested more than {MAX_NESTING} levels deep"
            )));
        }
        let outer_expansion = std::mem::replace(&mut self.entries.expansion, 1);
        self.entries.depth += 1;
        let part = with_stack(|| {
            EntryReader { file: self, cursor: start.clone() }.whole(dialect, is_attr)
        });
        self.entries.depth -= 1;
        let (part, mut expansion) =
            (part?, std::mem::replace(&mut self.entries.expansion, outer_expansion));
        // Locations are printed through aliases, so they do not expand.
        if matches!(part, Part::Attr(id) if self.ctx.attr(id).as_location().is_some()) {
            expansion = 1;
        }
        if expansion > MAX_ALIAS_EXPANSION.saturating_add(16 * self.source.bytes().len() as u64) {
            return Err(start.error(format_args!(
                "this expands to {expansion} types and attributes, far more than the file holds"
            )));
        }
        Ok(*self.entries.all[index].decoded.insert((part, expansion)))
    }
}

/// Reads the fields of one type or attribute.
pub struct EntryReader<'r, 'a> {
    pub(super) file: &'r mut File<'a>,
    pub(super) cursor: Cursor<'a>,
}

impl<'a> EntryReader<'_, 'a> {
    fn whole(mut self, dialect: Option<&[u8]>, is_attr: bool) -> Result<Part> {
        let part = match dialect {
            None => return self.text(is_attr),
            Some(b"builtin") if is_attr => Part::Attr(self.builtin_attr()?),
            Some(b"builtin") => Part::Type(self.builtin_type()?),
            Some(name) => match self
                .ctx()
                .dialect(&String::from_utf8_lossy(name))
                .and_then(|dialect| dialect.interface())
            {
                Some(BinaryTypes(read)) if !is_attr => Part::Type(read(&mut self)?),
                _ => {
                    return Err(self.error(format_args!(
                        "this is in a binary form of dialect {} that is not known",
                        quoted(name)
                    )));
                }
            },
        };
        self.cursor.finish().map(|()| part)
    }

    fn text(&mut self, is_attr: bool) -> Result<Part> {
        let text = self
            .cursor
            .rest()
            .strip_suffix(b"\0")
            .ok_or_else(|| self.error("this text lacks its final NUL"))?;
        let read = |p: &mut crate::Parser<'_>| {
            if is_attr { p.attr().map(Part::Attr) } else { p.ty().map(Part::Type) }
        };
        if !self.file.is_ours {
            self.file.names.distinct.clear();
        }
        parse_sharing(self.file.ctx, text, &mut self.file.names, read)
            .map_err(|error| self.error(error))
    }

    /// Reads a declared type from the named parameters, which the file has in this order. Any
    /// others get their defaults.
    ///
    /// # Panics
    /// If the type lacks such a parameter, or it is a string or a list of optional values.
    pub fn declared_type(&mut self, def: &'static ParametricDef, order: &[&str]) -> Result<TypeId> {
        let mut values = vec![ParamValue::Absent; def.params.len()];
        for name in order {
            let index = def.param_index(name).expect("the order names the type's parameters");
            values[index] = self.parameter(def.params[index].kind.present())?;
        }
        match def.get(self.ctx(), values).map_err(|message| self.error(message))? {
            Part::Type(ty) => Ok(ty),
            Part::Attr(_) => panic!("'{def:?}' is no type"),
        }
    }

    /// Reads a value in MLIR's usual encoding for its kind.
    fn parameter(&mut self, kind: &ParamKind) -> Result<ParamValue> {
        Ok(match kind {
            ParamKind::Bool => ParamValue::Bool(self.number::<u64>()? != 0),
            ParamKind::Int { min: 0, .. } | ParamKind::Enum(_) => ParamValue::Int(self.number()?),
            ParamKind::Int { .. } => ParamValue::Int(self.signed()?.into()),
            ParamKind::Float => ParamValue::Float(self.float(FloatFormat::F64)?),
            ParamKind::Type => ParamValue::Type(self.ty()?),
            ParamKind::Attr | ParamKind::DeclaredAttr(_) => ParamValue::Attr(self.attr()?),
            ParamKind::Shape => ParamValue::List(self.list(|r| r.parameter(&i64::KIND))?),
            ParamKind::List { item, .. } => ParamValue::List(self.list(|r| r.parameter(item))?),
            ParamKind::String | ParamKind::Optional(_) => panic!("{kind:?} has no usual encoding"),
        })
    }

    /// The context.
    pub fn ctx(&self) -> &'a Context {
        self.file.ctx
    }

    /// An error that gives the offset of the next field.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.cursor.error(message)
    }

    /// Takes an unsigned number that fits a `T`.
    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.cursor.small()
    }

    /// Takes a signed number.
    pub fn signed(&mut self) -> Result<i64> {
        self.cursor.signed()
    }

    /// Takes a reference to a type.
    pub fn ty(&mut self) -> Result<TypeId> {
        self.file.ty(&mut self.cursor)
    }

    /// Takes a reference to an attribute.
    pub fn attr(&mut self) -> Result<AttrId> {
        self.file.attr(&mut self.cursor)
    }

    /// Takes a count and so many items.
    pub fn list<T, C: FromIterator<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        (0..self.cursor.count()?).map(|_| item(self)).collect()
    }

    /// Takes an integer whose width is known.
    pub fn int(&mut self, width: u32) -> Result<ApInt> {
        Ok(match width {
            ..=8 => ApInt::from_u64(width, self.cursor.byte()?.into()),
            9..=64 => ApInt::from_i64(width, self.signed()?),
            _ => {
                let words: Vec<_> = self.list(|r| r.signed().map(i64::to_le_bytes))?;
                ApInt::from_le_bytes(width, words.as_flattened())
            }
        })
    }

    /// Takes a float whose format is known.
    pub fn float(&mut self, format: FloatFormat) -> Result<ApFloat> {
        Ok(ApFloat::from_bits(format, self.int(format.width())?.to_u128().unwrap_or_default()))
    }
}
