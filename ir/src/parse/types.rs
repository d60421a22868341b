//! Types.

use super::Parser;
use super::recent_types::{RecentType, RecentTypes};
use crate::limits::MAX_NESTING;
use crate::num::FloatFormat;
use crate::types::{DYNAMIC, Shape, Signedness, TypeIds, TypeKind};
use crate::{Result, TypeId};

/// The signedness and the digits of `i32`, `si32` or `ui32`.
fn split_integer_type(word: &[u8]) -> Option<(Signedness, &[u8])> {
    let (signedness, digits) = match word {
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => return None,
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some((signedness, digits))
}

impl<'a> Parser<'a> {
    /// Whether the next token starts a type.
    pub fn at_type(&self) -> bool {
        match self.peek_word() {
            [] => matches!(self.peek(), b'(' | b'!'),
            b"tensor" | b"memref" | b"vector" | b"tuple" | b"complex" | b"index" | b"none"
            | b"token" | b"mxi8" => true,
            word => split_integer_type(word).is_some() || FloatFormat::from_name(word).is_some(),
        }
    }

    /// Takes a type.
    #[inline(always)]
    pub fn ty(&mut self) -> Result<TypeId> {
        if self.at("(") { self.function_type() } else { self.plain_type() }
    }

    /// Takes `: type`.
    #[inline]
    pub fn colon_type(&mut self) -> Result<TypeId> {
        self.expect(":")?;
        self.ty()
    }

    /// Takes one or more types with commas between them.
    pub fn types(&mut self) -> Result<TypeIds> {
        let mut types = TypeIds::new();
        self.comma_separated(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes `(types)`.
    #[inline(always)]
    pub fn parenthesized_types(&mut self) -> Result<TypeIds> {
        let mut types = TypeIds::new();
        self.list("(", ")", |p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes what follows a function type's arrow: one type, or any number in parentheses.
    #[inline(always)]
    pub fn result_types(&mut self) -> Result<TypeIds> {
        if self.at("(") {
            self.parenthesized_types()
        } else {
            Ok(smallvec::smallvec![self.plain_type()?])
        }
    }

    /// Takes `-> results` if it is there.
    pub fn optional_arrow_types(&mut self) -> Result<TypeIds> {
        if self.eat("->") { self.result_types() } else { Ok(TypeIds::new()) }
    }

    /// Takes `(inputs) -> results`, or an alias of that, without making a type of it.
    #[inline(always)]
    pub fn function_signature(&mut self) -> Result<(TypeIds, TypeIds)> {
        if !self.at("(") {
            let (start, ty) = (self.pos, self.ctx.ty(self.plain_type()?));
            let signature =
                ty.as_function().map(|(inputs, results)| (inputs.into(), results.into()));
            return signature.ok_or_else(|| {
                self.error_at(start, format_args!("expected a function type, found '{ty}'"))
            });
        }
        let inputs = self.parenthesized_types()?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    fn function_type(&mut self) -> Result<TypeId> {
        let (inputs, results) = self.nested(Self::function_signature)?;
        Ok(self.ctx.intern_type(TypeKind::Function { inputs, results }))
    }

    /// Any type but a function type.
    #[inline(always)]
    fn plain_type(&mut self) -> Result<TypeId> {
        if self.rest().starts_with(b"tensor<") { self.remembered_type() } else { self.named_type() }
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let word = self.peek_word();
        let ty = match word {
            b"i1" => TypeId::I1,
            b"i8" => TypeId::I8,
            b"i32" => TypeId::I32,
            b"i64" => TypeId::I64,
            b"index" => TypeId::INDEX,
            b"f16" => TypeId::F16,
            b"f32" => TypeId::F32,
            b"f64" => TypeId::F64,
            b"none" => TypeId::NONE,
            b"mxi8" => self.ctx.intern_type(TypeKind::MxInt8),
            b"token" => self.ctx.intern_type(TypeKind::Token),
            b"tensor" | b"memref" | b"vector" | b"tuple" | b"complex" => {
                return self.remembered_type();
            }
            [] if self.at("!") => {
                return match self.byte_at(self.pos + 1 + self.peek_suffix().len()) {
                    b'<' => self.remembered_type(),
                    _ => self.nested(Self::dialect_type),
                };
            }
            _ => self.number_type(word)?,
        };
        self.advance(word.len());
        Ok(ty)
    }

    fn number_type(&mut self, word: &[u8]) -> Result<TypeId> {
        if let Some((signedness, digits)) = split_integer_type(word) {
            let width = super::scan::word_text(digits).parse().unwrap_or(u32::MAX);
            return self.checked_type(self.pos, TypeKind::Integer { width, signedness });
        }
        FloatFormat::from_name(word)
            .map(|format| self.ctx.float_type(format))
            .ok_or_else(|| self.expected("a type"))
    }

    #[inline(always)]
    fn checked_type(&self, offset: usize, kind: TypeKind) -> Result<TypeId> {
        self.ctx.check_type(&kind).map_err(|error| self.error_at(offset, error))?;
        Ok(self.ctx.intern_type(kind))
    }

    /// A type with angle brackets, from the cache if its text was seen.
    fn remembered_type(&mut self) -> Result<TypeId> {
        if !self.remembers {
            return self.composite_type();
        }
        let key = RecentTypes::key(self.rest());
        match self.recent_types.get(key, self.rest()) {
            Some(&RecentType { text, ty, levels, .. })
                if self.depth + levels as usize <= MAX_NESTING =>
            {
                self.advance(text.len());
                Ok(ty)
            }
            _ => self.read_and_remember_type(key),
        }
    }

    #[inline(never)]
    fn read_and_remember_type(&mut self, key: u64) -> Result<TypeId> {
        let (start, warnings) = (self.pos, self.warnings.len());
        (self.remembers, self.deepest) = (false, self.depth);
        let ty = self.composite_type();
        self.remembers = true;
        let (ty, text) = (ty?, &self.text[start..self.token_end]);
        // A type that warns is not cached, since it must warn at each use.
        if text.ends_with(b">") && self.warnings.len() == warnings {
            let levels = (self.deepest - self.depth) as u32;
            self.recent_types.insert(RecentType { text, key, ty, levels });
        }
        Ok(ty)
    }

    #[inline(never)]
    fn composite_type(&mut self) -> Result<TypeId> {
        self.nested(|p| {
            if p.at("!") {
                return p.dialect_type();
            }
            let (start, name) = (p.pos, p.peek_word());
            p.advance(name.len());
            let kind = match name {
                b"tuple" => TypeKind::Tuple(p.list_of("<", ">", Self::ty)?),
                b"complex" => TypeKind::Complex(p.enclosed("<", ">", Self::ty)?),
                b"vector" => p.enclosed("<", ">", Self::vector_body)?,
                b"memref" => p.enclosed("<", ">", Self::memref_body)?,
                _ => p.enclosed("<", ">", Self::tensor_body)?,
            };
            p.checked_type(start, kind)
        })
    }

    #[inline(always)]
    fn tensor_body(&mut self) -> Result<TypeKind> {
        let (shape, element) = (self.optional_dimensions()?, self.ty()?);
        let encoding = if self.eat(",") && !self.at(">") { Some(self.attr()?) } else { None };
        Ok(TypeKind::Tensor { shape, element, encoding })
    }

    fn memref_body(&mut self) -> Result<TypeKind> {
        let (shape, element) = (self.optional_dimensions()?, self.ty()?);
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            // What stood first was a layout after all, if it is of an unknown dialect.
            if layout.is_none() {
                layout = space.take_if(|id| self.ctx.attr(*id).is_opaque());
            }
            if space.is_some() {
                return Err(self.error("nothing can follow a memref's memory space"));
            }
            let attr = self.attr()?;
            *if self.ctx.attr(attr).layout_rank().is_some() { &mut layout } else { &mut space } =
                Some(attr);
        }
        Ok(TypeKind::MemRef { shape, element, layout, space })
    }

    fn vector_body(&mut self) -> Result<TypeKind> {
        let (mut shape, mut scalable) = (Shape::new(), smallvec::SmallVec::new());
        while self.at("[") || self.at_dimension() {
            scalable.push(self.at("["));
            shape.push(if self.at("[") {
                self.enclosed("[", "]", Self::dimension)?
            } else {
                self.dimension()?
            });
            self.expect("x")?;
        }
        Ok(TypeKind::Vector { shape, scalable, element: self.ty()? })
    }

    #[inline(always)]
    fn optional_dimensions(&mut self) -> Result<Option<Shape>> {
        if self.eat("*") { self.expect("x").map(|()| None) } else { self.dimensions().map(Some) }
    }

    /// Takes the `2x?x` before an element type: any number of sizes, each with its `x`.
    #[inline(always)]
    pub fn dimensions(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while self.at_dimension() {
            shape.push(self.dimension()?);
            self.expect("x")?;
        }
        Ok(shape)
    }

    /// Whether the next token is a size or `?`.
    #[inline]
    pub fn at_dimension(&self) -> bool {
        self.peek().is_ascii_digit() || self.at("?")
    }

    /// Takes one decimal size, or `?` as [`DYNAMIC`].
    #[inline(always)]
    pub fn dimension(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let (mut size, mut end) = (0i64, self.pos);
        while let digit @ 0..=9 = self.byte_at(end).wrapping_sub(b'0') {
            let longer = size.checked_mul(10).and_then(|size| size.checked_add(digit.into()));
            size = longer.ok_or_else(|| self.error("a size must be below 2^63"))?;
            end += 1;
        }
        if end == self.pos {
            return Err(self.expected("a size or '?'"));
        }
        self.advance_to(end);
        Ok(size)
    }
}
