//! Builtin attributes.

use super::EntryReader;
use crate::attrs::{AttrKind, Blob, NamedAttr, unpack_bits};
use crate::bytecode::attr_code as code;
use crate::{Attr, AttrId, Location, Result, Type, TypeId};

impl<'a> EntryReader<'_, 'a> {
    pub(super) fn builtin_attr(&mut self) -> Result<AttrId> {
        let ctx = self.ctx();
        let kind = match self.number()? {
            code::ARRAY => AttrKind::Array(self.list(Self::attr)?),
            code::DICTIONARY => {
                let entries: Vec<_> =
                    self.list(|r| Ok(NamedAttr { name: r.name()?, value: r.attr()? }))?;
                if entries.iter().any(|entry| ctx.name_bytes(entry.name).is_empty()) {
                    return Err(self.error("an attribute's name cannot be empty"));
                }
                return Ok(ctx.dictionary_attr(&entries));
            }
            code::STRING => return Ok(ctx.string_attr(self.string()?)),
            code::TYPED_STRING => AttrKind::String {
                bytes: self.string()?.into(),
                ty: Some(self.ty()?).filter(|&ty| ty != TypeId::NONE),
            },
            code::FLAT_SYMBOL => return Ok(ctx.symbol_attr(self.name()?)),
            code::SYMBOL => {
                AttrKind::SymbolRef { root: self.name()?, nested: self.list(Self::flat_symbol)? }
            }
            code::TYPE => AttrKind::Type(self.ty()?),
            code::UNIT => AttrKind::Unit,
            code::INTEGER => {
                let (ty, width) =
                    self.type_with("an integer type", |ty| ty.width().filter(|_| !ty.is_float()))?;
                AttrKind::Integer { ty: ty.id(), value: self.int(width)? }
            }
            code::FLOAT => {
                let (ty, format) = self.type_with("a float type", Type::as_float)?;
                AttrKind::Float { ty: ty.id(), value: self.float(format)? }
            }
            code::DENSE => return self.dense(),
            code::DENSE_ARRAY => return self.dense_array(),
            code::DENSE_STRINGS => return self.dense_strings(),
            code::DENSE_RESOURCE => {
                let (ty, ()) =
                    self.type_with("a shaped type", |ty| ty.is_shaped().then_some(()))?;
                let resource = *self.cursor.item(&self.file.resources, "resource")?;
                ctx.resource(resource).check_length(ty).map_err(|error| self.error(error))?;
                AttrKind::DenseResource { ty: ty.id(), resource }
            }
            code::SPARSE => {
                return ctx
                    .sparse_attr(self.ty()?, self.attr()?, self.attr()?)
                    .map_err(|error| self.error(error));
            }
            code::DISTINCT => return Ok(ctx.distinct_attr(self.attr()?)),
            code::AFFINE_MAP => AttrKind::AffineMap(self.affine_map()?),
            code::INTEGER_SET => AttrKind::IntegerSet(self.integer_set()?),
            code::STRIDED => {
                AttrKind::Strided { offset: self.signed()?, strides: self.list(Self::signed)? }
            }
            code => AttrKind::Location(self.location_with(code)?),
        };
        Ok(ctx.intern_attr(kind))
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        self.file.string(&mut self.cursor)
    }

    fn name(&mut self) -> Result<AttrId> {
        self.file.attr_that_is(&mut self.cursor, "a string", |attr| attr.as_bytes().is_some())
    }

    fn flat_symbol(&mut self) -> Result<AttrId> {
        let name = self.ctx().attr(self.attr()?).as_flat_symbol();
        name.map(Attr::id).ok_or_else(|| self.error("expected a symbol reference without '::'"))
    }

    fn location(&mut self) -> Result<AttrId> {
        self.file.location(&mut self.cursor)
    }

    /// A type, and something that it must have.
    fn type_with<T>(
        &mut self,
        noun: &str,
        get: impl Fn(Type<'a>) -> Option<T>,
    ) -> Result<(Type<'a>, T)> {
        let ty = self.ctx().ty(self.ty()?);
        get(ty)
            .map(|found| (ty, found))
            .ok_or_else(|| self.error(format_args!("expected {noun}, found '{ty}'")))
    }

    fn location_with(&mut self, code: u64) -> Result<Location> {
        Ok(match code {
            code::UNKNOWN_LOCATION => Location::Unknown,
            code::CALL_SITE => {
                Location::CallSite { callee: self.location()?, caller: self.location()? }
            }
            code::NAME => Location::Name { name: self.name()?, child: self.location()? },
            code::FUSED => Location::Fused { parts: self.list(Self::location)?, metadata: None },
            code::FUSED_WITH_METADATA => {
                Location::Fused { parts: self.list(Self::location)?, metadata: Some(self.attr()?) }
            }
            code::FILE_POSITION => {
                let (file, start) = (self.name()?, (self.number()?, self.number()?));
                Location::File { file, start, end: start }
            }
            code::FILE_RANGE => {
                let (file, numbers): (_, Vec<u32>) = (self.name()?, self.list(Self::number)?);
                let (start, end) = match numbers[..] {
                    [] => ((0, 0), (0, 0)),
                    [line] => ((line, 0), (line, 0)),
                    [line, column] => ((line, column), (line, column)),
                    [line, column, end_column] => ((line, column), (line, end_column)),
                    [line, column, end_line, end_column] => {
                        ((line, column), (end_line, end_column))
                    }
                    _ => return Err(self.error("a range in a file has at most four numbers")),
                };
                Location::File { file, start, end }
            }
            _ => {
                return Err(
                    self.error(format_args!("{code} is not the code of a builtin attribute"))
                );
            }
        })
    }

    fn dense(&mut self) -> Result<AttrId> {
        let (ty, bytes) = (self.ctx().ty(self.ty()?), self.cursor.blob()?);
        // `i1` is packed into bits here in every generation, and a splat of it fills a byte.
        let is_packed = ty.element().width() == Some(1) && !matches!(bytes.rest(), [0 | 0xFF]);
        let unpacked = ty
            .element_count()
            .filter(|_| is_packed)
            .and_then(|count| unpack_bits(bytes.rest(), count));
        let data = unpacked.map_or_else(|| self.file.blob(&bytes), Blob::from);
        let len = data.len();
        self.ctx().dense_attr(ty.id(), data).ok_or_else(|| {
            bytes.error(format_args!("{} are no value of type '{ty}'", crate::counted(len, "byte")))
        })
    }

    fn dense_array(&mut self) -> Result<AttrId> {
        let (element, count, bytes) =
            (self.ctx().ty(self.ty()?), self.number::<usize>()?, self.cursor.blob()?);
        let size = element.element_bytes().unwrap_or(0);
        let array = (count.checked_mul(size) == Some(bytes.rest().len()))
            .then(|| self.ctx().array_from_bytes(element.id(), bytes.rest()));
        array.flatten().ok_or_else(|| {
            bytes.error(format_args!("this is no array of {count} elements of type '{element}'"))
        })
    }

    fn dense_strings(&mut self) -> Result<AttrId> {
        let (ty, _) = self.type_with("a static shape", Type::static_shape)?;
        let count = if self.number::<u64>()? != 0 {
            1
        } else {
            self.cursor.checked_count(ty.element_count().unwrap_or(u64::MAX))?
        };
        let strings = (0..count).map(|_| self.string().map(Box::from)).collect::<Result<_>>()?;
        Ok(self.ctx().dense_strings_attr(ty.id(), strings))
    }
}
