//! Attributes.

use smallvec::SmallVec;

use super::Parser;
use super::numbers::Notation;
use crate::attrs::{AttrKind, EnumDef, EnumStyle};
use crate::decl::AttrForm;
use crate::{AttrId, DYNAMIC, Result, Type, TypeId};

impl Parser<'_> {
    /// Whether the next token starts an attribute.
    pub fn at_attr(&self) -> bool {
        match self.peek_word() {
            [] => {
                matches!(self.peek(), b'"' | b'[' | b'#' | b'@')
                    || self.at("{")
                    || self.at_number()
                    || self.at_type()
            }
            b"true" | b"false" | b"unit" | b"dense" | b"dense_resource" | b"sparse" | b"array"
            | b"loc" | b"affine_map" | b"affine_set" | b"strided" | b"distinct" => true,
            _ => self.at_type(),
        }
    }

    /// Takes an attribute.
    pub fn attr(&mut self) -> Result<AttrId> {
        self.attr_of_type(None)
    }

    /// Takes an attribute where a `:` cannot be the start of anything else. MLIR allows a type after any attribute
    /// of a dialect, and those that have none ignore it.
    #[inline(always)]
    pub(super) fn delimited_attr(&mut self) -> Result<AttrId> {
        let attr = self.attr()?;
        let is_of_dialect = |kind: &_| matches!(kind, AttrKind::Enum { .. } | AttrKind::Dialect(_));
        if self.at(":") && is_of_dialect(self.ctx.attr(attr).kind()) {
            self.colon_type()?;
        }
        Ok(attr)
    }

    /// Takes an attribute. If `ty` is given, the text has no `: type`.
    pub fn attr_of_type(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        match self.peek() {
            b'0'..=b'9' | b'-' => self.number_attr(ty),
            b'"' => self.string_attr(ty),
            b'@' => self.symbol_ref(),
            b'#' => self.nested(|p| p.dialect_attr(ty)),
            b'{' => self.dictionary(),
            b'[' => {
                let items: SmallVec<[_; 8]> =
                    self.nested(|p| p.list_of("[", "]", Self::delimited_attr))?;
                Ok(self.ctx.array_attr(&items))
            }
            _ => self.keyword_attr(ty),
        }
    }

    fn keyword_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        let word = self.peek_word();
        let read: fn(&mut Self, Option<TypeId>) -> Result<AttrId> = match word {
            b"true" => |_, _| Ok(AttrId::TRUE),
            b"false" => |_, _| Ok(AttrId::FALSE),
            b"unit" => |_, _| Ok(AttrId::UNIT),
            b"dense" => Self::dense_attr,
            b"dense_resource" => Self::resource_attr,
            b"sparse" => Self::sparse_attr,
            b"array" => |p, _| p.enclosed("<", ">", Self::array_body),
            b"loc" => |p, _| p.enclosed("(", ")", Self::location),
            b"affine_map" => |p, _| p.enclosed("<", ">", Self::affine_map),
            b"affine_set" => |p, _| p.enclosed("<", ">", Self::integer_set),
            b"strided" => |p, _| p.enclosed("<", ">", Self::strided_body),
            b"distinct" => |p, _| p.nested(Self::distinct_attr),
            _ if self.at_type() => return Ok(self.ctx.type_attr(self.ty()?)),
            _ => return Err(self.expected("an attribute")),
        };
        self.advance(word.len());
        read(self, ty)
    }

    pub(super) fn given_or_trailing_type(
        &mut self,
        given: Option<TypeId>,
    ) -> Result<Option<TypeId>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn number_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        let number = self.number()?;
        let implied = if number.notation == Notation::Float { TypeId::F64 } else { TypeId::I64 };
        let ty = self.given_or_trailing_type(ty)?.unwrap_or(implied);
        let view = self.ctx.ty(ty);
        Ok(match view.as_float() {
            Some(format) => self
                .ctx
                .intern_attr(AttrKind::Float { ty, value: self.float_value(number, format)? }),
            None => self.ctx.apint_attr(ty, self.int_value(number, view)?),
        })
    }

    fn string_attr(&mut self, ty: Option<TypeId>) -> Result<AttrId> {
        let bytes = self.string()?;
        Ok(match self.given_or_trailing_type(ty)? {
            None | Some(TypeId::NONE) => self.ctx.string_attr(bytes),
            ty => self.ctx.intern_attr(AttrKind::String { bytes: bytes.into(), ty }),
        })
    }

    fn symbol_ref(&mut self) -> Result<AttrId> {
        let (root, mut nested) = (self.symbol_name()?, Vec::new());
        while self.eat("::") {
            nested.push(self.symbol_name()?);
        }
        Ok(self.ctx.intern_attr(AttrKind::SymbolRef { root, nested: nested.into() }))
    }

    fn array_body(&mut self) -> Result<AttrId> {
        let (start, element) = (self.pos, self.ctx.ty(self.ty()?));
        if element.is_int_array_element() {
            let mut values = SmallVec::<[_; 8]>::new();
            if self.eat(":") {
                self.comma_separated(|p| p.small_int(element).map(|value| values.push(value)))?;
            }
            return Ok(self.ctx.int_array_attr(element.id(), &values));
        }
        let mut bytes = Vec::new();
        if element.is_array_element() && self.eat(":") {
            self.comma_separated(|p| p.element_into(element, &mut bytes))?;
        }
        self.ctx.array_from_bytes(element.id(), &bytes).ok_or_else(|| {
            self.error_at(
                start,
                format_args!(
                    "an array holds 'i1', or integers or floats of whole bytes, not '{element}'"
                ),
            )
        })
    }

    /// An element of an [`AttrKind::IntArray`].
    #[inline(always)]
    fn small_int(&mut self, ty: Type<'_>) -> Result<i64> {
        if !self.at_number() {
            return self.truth_value(ty).map(i64::from);
        }
        let number = self.number()?;
        let value = self.int_value(number, ty)?;
        Ok(if value.width() == 1 {
            i64::from(!value.is_zero())
        } else {
            value.to_i64().unwrap_or_default()
        })
    }

    /// Takes `[1, 2]` as an `array<...>` of an integer type of up to 64 bits.
    pub(crate) fn int_list(&mut self, element: TypeId) -> Result<AttrId> {
        let (ty, mut values) = (self.ctx.ty(element), SmallVec::<[_; 8]>::new());
        self.list("[", "]", |p| p.small_int(ty).map(|value| values.push(value)))?;
        Ok(self.ctx.int_array_attr(element, &values))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        match (self.pos, self.integer()?) {
            (start, DYNAMIC) => Err(self.error_at(start, "this integer is out of range")),
            (_, value) => Ok(value),
        }
    }

    fn strided_body(&mut self) -> Result<AttrId> {
        let strides: Vec<_> = self.list_of("[", "]", Self::stride)?;
        let mut offset = 0;
        if self.eat(",") {
            self.expect_keyword("offset")?;
            self.expect(":")?;
            offset = self.stride()?;
        }
        Ok(self.ctx.intern_attr(AttrKind::Strided { strides: strides.into(), offset }))
    }

    fn distinct_attr(&mut self) -> Result<AttrId> {
        let (start, number) = (self.pos, self.enclosed("[", "]", Self::integer::<u64>)?);
        let referenced =
            self.enclosed("<", ">", |p| if p.at(">") { Ok(AttrId::UNIT) } else { p.attr() })?;
        let &mut (attr, first) = self
            .file
            .shared
            .distinct
            .entry(number)
            .or_insert_with(|| (self.ctx.distinct_attr(referenced), referenced));
        if first != referenced {
            let first = self.ctx.attr(first).brief();
            return Err(
                self.error_at(start, format_args!("distinct[{number}] already refers to {first}"))
            );
        }
        Ok(attr)
    }

    /// Takes an attribute as a format writes one of this form.
    pub fn attr_in_form(&mut self, form: AttrForm) -> Result<AttrId> {
        match form {
            AttrForm::Unit => Ok(AttrId::UNIT),
            AttrForm::Number(ty) => self.attr_of_type(Some(ty)),
            AttrForm::String => self.attr_of_type(Some(TypeId::NONE)),
            AttrForm::SymbolName => self.symbol_name(),
            AttrForm::IntList(element) if self.at("[") => self.int_list(element),
            AttrForm::Enum(def) if !self.at("#") => self.enum_attr(def),
            AttrForm::Prefixed(prefix) if !self.at("#") => self.attr_after_prefix(prefix),
            _ => self.attr(),
        }
    }

    /// Whether the next token starts an attribute of this form.
    pub(crate) fn at_attr_in_form(&self, form: AttrForm) -> bool {
        match form {
            AttrForm::Unit => false,
            AttrForm::Number(TypeId::I1) => self.at_keyword("true") || self.at_keyword("false"),
            AttrForm::Number(_) => self.at_number(),
            AttrForm::String => self.at("\""),
            AttrForm::SymbolName | AttrForm::FlatSymbolRef => self.at("@"),
            AttrForm::Type => self.at_type(),
            AttrForm::IntList(_) => self.at("["),
            AttrForm::Enum(EnumDef { style: EnumStyle::Angled(_), .. }) | AttrForm::Prefixed(_) => {
                self.at("<") || self.at("#")
            }
            AttrForm::Enum(def) => def.value_of(self.peek_word()).is_some() || self.at("\""),
            AttrForm::Full => self.at_attr(),
        }
    }

    /// Takes what follows an enum's mnemonic: `<case>` or `case`, by its style.
    pub(super) fn enum_attr(&mut self, def: &'static EnumDef) -> Result<AttrId> {
        let value = match def.style {
            EnumStyle::Angled(_) => self.enclosed("<", ">", |p| p.enum_value(def))?,
            _ => self.enum_value(def)?,
        };
        Ok(def.encode(self.ctx, value))
    }

    /// Takes the bare keyword of a case, or of each flag that is set.
    pub fn enum_value(&mut self, def: &EnumDef) -> Result<u64> {
        let keywords = || def.cases.iter().map(|case| case.keyword).collect::<Vec<_>>().join(", ");
        let mut bits = 0;
        loop {
            let (word, end) = match self.peek() {
                b'"' => self.string_at(self.pos)?,
                _ => (self.peek_word().into(), self.pos + self.peek_word().len()),
            };
            bits |= def
                .value_of(&word)
                .ok_or_else(|| self.expected(format_args!("one of {}", keywords())))?;
            self.advance_to(end);
            if !def.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(bits);
            }
        }
    }
}
