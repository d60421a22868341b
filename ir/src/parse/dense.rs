//! `dense<...>`, `sparse<...>` and `dense_resource<...>`.
//!
//! A literal comes before its type, so it is passed over first and read once the type is known.

use std::ops::Range;
use std::sync::Arc;

use super::Parser;
use crate::attrs::{AttrKind, Blob, unpack_bits};
use crate::types::{Shape, TypeKind};
use crate::{AttrId, Result, Syntax, Type, TypeId, counted};

/// Shorter hex text is decoded at once, which is cheaper than pointing at it.
const SHORTEST_KEPT_AS_TEXT: usize = 1024;

/// The bytes of a longer literal are not copied out of the buffer that they were read into.
const LONGEST_COPIED: usize = 1024;

/// A literal that has been passed over.
struct Literal {
    start: usize,
    /// The digits of a string that is all upper-case hex.
    hex: Option<Range<usize>>,
}

/// How many bytes at the start of `text` are upper-case hex digits.
fn upper_hex_len(text: &[u8]) -> usize {
    const BLOCK: usize = 256;
    let is_digit = |byte: &u8| (byte.wrapping_sub(b'0') < 10) | (byte.wrapping_sub(b'A') < 6);
    // Without an early exit inside a block, this compiles to vector instructions.
    let is_all_digits =
        |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & is_digit(byte));
    let whole = BLOCK * text.as_chunks().0.iter().take_while(is_all_digits).count();
    whole + text[whole..].iter().take_while(|byte| is_digit(byte)).count()
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        self.expect("<")?;
        if !matches!(self.peek(), b'(' | b'0'..=b'9') && self.at_type() {
            return self.nested(Self::type_first_dense);
        }
        let start = self.pos;
        let literal = match memchr::memchr3(b'>', b'"', b'/', self.rest()) {
            Some(close) if self.rest()[close] == b'>' => {
                self.advance_to(start + close);
                Literal { start, hex: None }
            }
            _ => self.skip_literal()?,
        };
        let ty = self.expect(">").and_then(|()| self.elements_type(ty)).map_err(|late| {
            // An error in the literal comes first, and may be why its end was misjudged.
            self.advance_to(start);
            self.skip_literal().and_then(|_| self.expect(">")).err().unwrap_or(late)
        })?;
        self.literal_value(&literal, ty, ">")
    }

    /// `dense<tensor<2xi32> : [1 : i32, 2 : i32]>`, after its `<`.
    fn type_first_dense(&mut self) -> Result<AttrId> {
        self.saw_spelling_since(Syntax::Llvm23);
        let (start, ty) = (self.pos, self.ty()?);
        let ty = self.static_shaped(start, ty)?;
        self.expect(":")?;
        let (part, splat_shape) = match *ty.element().kind() {
            TypeKind::Complex(part) => (self.ctx.ty(part), &[2][..]),
            _ if ty.leads_dense_literal() => (ty.dense_element(), &[][..]),
            _ => (ty.element(), &[][..]),
        };
        let mut bytes = Vec::new();
        let shape = self.literal_shape(&mut |p| {
            let start = p.pos;
            match p.ctx.attr(p.attr()?).kind() {
                AttrKind::Integer { ty, value } if part == *ty => value.write_le_bytes(&mut bytes),
                AttrKind::Float { ty, value } if part == *ty => value.write_le_bytes(&mut bytes),
                _ => {
                    return Err(
                        p.error_at(start, format_args!("expected a number of type '{part}'"))
                    );
                }
            }
            Ok(())
        })?;
        if shape[..] != *splat_shape {
            self.check_shape(
                start,
                &shape,
                &[ty.shape().unwrap_or_default(), splat_shape].concat(),
            )?;
        }
        self.expect(">")?;
        self.sized_dense(start, ty, bytes.into())
    }

    #[inline(always)]
    fn elements_type(&mut self, given: Option<TypeId>) -> Result<Type<'a>> {
        let start = self.pos;
        let ty = given.map_or_else(|| self.colon_type(), Ok)?;
        self.static_shaped(start, ty)
    }

    #[inline(always)]
    fn static_shaped(&self, offset: usize, ty: TypeId) -> Result<Type<'a>> {
        let ty = self.ctx.ty(ty);
        match ty.static_shape() {
            Some(_) => Ok(ty),
            None => Err(self.error_at(
                offset,
                format_args!("a constant needs a type with a static shape, not '{ty}'"),
            )),
        }
    }

    /// The digits of the next token, if it is a string of `0x` and upper-case hex digits.
    fn peek_upper_hex(&self) -> Option<Range<usize>> {
        let len = upper_hex_len(self.rest().strip_prefix(b"\"0x")?);
        let digits = self.pos + 3..self.pos + 3 + len;
        (self.byte_at(digits.end) == b'"' && len.is_multiple_of(2)).then_some(digits)
    }

    /// Takes a string of `0x` and hex digits, and returns its first `N` bytes and the rest.
    pub(super) fn hex_string<const N: usize>(&mut self) -> Result<([u8; N], Blob)> {
        let digits = self.peek_upper_hex();
        self.hex_string_with(digits)
    }

    fn hex_string_with<const N: usize>(
        &mut self,
        digits: Option<Range<usize>>,
    ) -> Result<([u8; N], Blob)> {
        let start = self.pos;
        if let Some(digits) = digits.filter(|digits| digits.len() >= SHORTEST_KEPT_AS_TEXT)
            && let Ok(head) = const_hex::decode_to_array(&self.text[digits.start..][..2 * N])
        {
            self.advance_to(digits.end + 1);
            return Ok((
                head,
                Blob::from_checked_hex(Arc::clone(self.source), digits.start + 2 * N..digits.end),
            ));
        }
        let text = self.string()?;
        let mut bytes = const_hex::decode(&text)
            .ok()
            .filter(|_| text.starts_with(b"0x"))
            .filter(|bytes| bytes.len() >= N);
        let head = bytes.as_mut().and_then(|bytes| bytes.drain(..N).as_slice().try_into().ok());
        let at_least = if N == 0 { String::new() } else { format!(", at least {N} of them") };
        let decoded = head.zip(bytes.map(Blob::from));
        decoded.ok_or_else(|| {
            self.error_at(
                start,
                format_args!("this string must be '0x' and pairs of hex digits{at_least}"),
            )
        })
    }

    fn skip_literal(&mut self) -> Result<Literal> {
        let (start, hex) = (self.pos, self.peek_upper_hex());
        match &hex {
            Some(digits) => self.advance_to(digits.end + 1),
            None if self.at(">") => {}
            None => drop(self.literal_shape(&mut Self::skip_element)?),
        }
        Ok(Literal { start, hex })
    }

    fn skip_element(&mut self) -> Result {
        let scalar = |p: &mut Self| match p.peek() {
            b'"' => p.string().map(drop),
            _ if p.at_number() => p.number().map(drop),
            _ if p.eat_keyword("true") || p.eat_keyword("false") => Ok(()),
            _ => Err(p.expected("a number, a string, 'true' or 'false'")),
        };
        if self.at("(") { self.pair(scalar) } else { scalar(self) }
    }

    fn pair(&mut self, mut part: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect("(")?;
        part(self)?;
        self.expect(",")?;
        part(self)?;
        self.expect(")")
    }

    /// Reads one element or nested lists of them, and returns the lengths of the lists.
    #[inline]
    fn literal_shape(&mut self, element: &mut impl FnMut(&mut Self) -> Result) -> Result<Shape> {
        if self.at("[") { self.list_shape(element) } else { element(self).map(|()| Shape::new()) }
    }

    fn list_shape(&mut self, element: &mut impl FnMut(&mut Self) -> Result) -> Result<Shape> {
        let (mut count, mut inner) = (0, Shape::new());
        self.list("[", "]", |p| {
            let start = p.pos;
            let is_alike = if p.at("[") {
                let shape = p.nested(|p| p.list_shape(element))?;
                let is_alike = count == 0 || shape == inner;
                inner = shape;
                is_alike
            } else {
                element(p)?;
                inner.is_empty()
            };
            count += 1;
            if is_alike {
                Ok(())
            } else {
                Err(p.error_at(start, "this item has another shape than the one before it"))
            }
        })?;
        inner.insert(0, count);
        Ok(inner)
    }

    fn check_shape(&self, offset: usize, found: &[i64], expected: &[i64]) -> Result {
        if found == expected {
            return Ok(());
        }
        Err(self.error_at(
            offset,
            format_args!("the literal has shape {found:?}, but its type has shape {expected:?}"),
        ))
    }

    /// Goes back to read a literal as a value of `ty`, up to `follower`, and returns to where it was.
    fn literal_value(&mut self, literal: &Literal, ty: Type<'a>, follower: &str) -> Result<AttrId> {
        let resume = (self.pos, self.token_end);
        self.advance_to(literal.start);
        let is_builtin = !matches!(ty.element().kind(), TypeKind::Dialect(_));
        let value = if !is_builtin || ty.dense_element().element_bytes().is_none() {
            self.string_literal(ty)?
        } else if self.at("\"") {
            let ([], data) = self.hex_string_with(literal.hex.clone())?;
            let data = self.with_bits_unpacked(ty, data);
            self.sized_dense(literal.start, ty, data)?
        } else {
            self.number_literal(ty)?
        };
        self.expect(follower)?;
        (self.pos, self.token_end) = resume;
        Ok(value)
    }

    /// Reads a splat, a list of the type's shape, or nothing for a type without elements.
    fn shaped_literal(
        &mut self,
        ty: Type<'_>,
        element: &mut impl FnMut(&mut Self) -> Result,
    ) -> Result {
        if self.at(">") {
            let is_empty = ty.element_count() == Some(0);
            return if is_empty {
                Ok(())
            } else {
                Err(self.error(format_args!("the literal is empty, but '{ty}' has elements")))
            };
        }
        let (start, shape) = (self.pos, self.literal_shape(element)?);
        if shape.is_empty() {
            Ok(())
        } else {
            self.check_shape(start, &shape, ty.shape().unwrap_or_default())
        }
    }

    fn number_literal(&mut self, ty: Type<'a>) -> Result<AttrId> {
        let (start, element, mut bytes) =
            (self.pos, ty.dense_element(), std::mem::take(&mut self.spare_bytes));
        match *element.kind() {
            TypeKind::Complex(part) => self.shaped_literal(ty, &mut |p| {
                p.pair(|p| p.element_into(p.ctx.ty(part), &mut bytes))
            })?,
            _ => self.shaped_literal(ty, &mut |p| p.element_into(element, &mut bytes))?,
        }
        if bytes.len() > LONGEST_COPIED {
            return self.sized_dense(start, ty, bytes.into());
        }
        let data = bytes[..].into();
        bytes.clear();
        self.spare_bytes = bytes;
        self.sized_dense(start, ty, data)
    }

    fn string_literal(&mut self, ty: Type<'a>) -> Result<AttrId> {
        let mut strings: Vec<Box<[u8]>> = Vec::new();
        self.shaped_literal(ty, &mut |p| match p.peek() {
            b'"' => p.string().map(|text| strings.push(text.into())),
            _ => {
                Err(p.expected(format_args!("a string, since '{}' is not a number", ty.element())))
            }
        })?;
        Ok(self.ctx.dense_strings_attr(ty.id(), strings))
    }

    /// LLVM 22 writes `i1` elements as bits, and later generations as bytes.
    fn with_bits_unpacked(&mut self, ty: Type<'_>, data: Blob) -> Blob {
        let Some(count) =
            ty.element_count().filter(|&count| count > 1 && ty.element().width() == Some(1))
        else {
            return data;
        };
        if data.len() as u64 == count {
            self.saw_spelling_since(Syntax::Llvm23);
        } else if let Some(elements) = unpack_bits(&data.read(0..data.len()), count) {
            self.saw_spelling_until(Syntax::Llvm22);
            return elements.into();
        }
        data
    }

    fn sized_dense(&self, offset: usize, ty: Type<'_>, data: Blob) -> Result<AttrId> {
        let found = counted(data.len(), "byte");
        self.ctx.dense_attr(ty.id(), data).ok_or_else(|| {
            self.error_at(
                offset,
                format_args!(
                    "the data has {found}, which is neither one element of '{ty}' nor all of them"
                ),
            )
        })
    }

    pub(super) fn sparse_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        self.expect("<")?;
        let start = self.pos;
        let literals = if self.at(">") {
            None
        } else {
            Some((
                self.measured_literal()?,
                self.expect(",").and_then(|()| self.measured_literal())?,
            ))
        };
        self.expect(">")?;
        let ty = self.elements_type(ty)?;
        let shape = ty.shape().unwrap_or_default();
        let (rank, separator) = (shape.len() as i64, if literals.is_some() { "," } else { ">" });
        let empty = |shape: &[i64]| (Literal { start, hex: None }, Shape::from(shape));
        let ((indices, mut index_shape), (values, mut value_shape)) =
            literals.unwrap_or_else(|| (empty(&[0, rank]), empty(&[0])));
        if index_shape.is_empty() {
            index_shape = [value_shape.first().copied().unwrap_or(1), rank][..].into();
        }
        let count = index_shape[0];
        if value_shape.is_empty() {
            value_shape.push(count);
        }
        let tensor = |shape: &[i64], element| self.ctx.ty(self.ctx.tensor_type(shape, element));
        let (index_type, value_type) =
            (tensor(&index_shape, TypeId::I64), tensor(&value_shape, ty.element().id()));
        let (indices, values) = (
            self.literal_value(&indices, index_type, separator)?,
            self.literal_value(&values, value_type, ">")?,
        );
        self.ctx.sparse_attr(ty.id(), indices, values).map_err(|error| self.error_at(start, error))
    }

    fn measured_literal(&mut self) -> Result<(Literal, Shape)> {
        Ok((Literal { start: self.pos, hex: None }, self.literal_shape(&mut Self::skip_element)?))
    }

    pub(super) fn resource_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        let start = self.pos;
        let resource = self.enclosed("<", ">", Self::resource_handle)?;
        let ty = self.ctx.ty(ty.map_or_else(|| self.colon_type(), Ok)?);
        if !ty.is_shaped() {
            return Err(
                self.error_at(start, format_args!("a resource needs a shaped type, not '{ty}'"))
            );
        }
        self.file.resource_uses.push((resource, ty.id(), start));
        Ok(self.ctx.resource_attr(ty.id(), resource))
    }
}
