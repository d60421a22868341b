//! Numbers.

use super::Parser;
use crate::diagnostic::quoted;
use crate::num::{ApFloat, ApInt, FloatFormat};
use crate::types::{Signedness, TypeKind};
use crate::{Result, Type};

/// A number as it was written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    offset: usize,
    negative: bool,
    pub(super) notation: Notation,
    /// Without a sign or `0x`.
    digits: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Decimal,
    Hex,
    Float,
}

impl Number<'_> {
    #[inline]
    fn magnitude(self, width: u32) -> Option<ApInt> {
        if self.notation == Notation::Decimal && self.digits.len() < 20 {
            let value =
                self.digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'));
            return (u64::BITS - value.leading_zeros() <= width)
                .then(|| ApInt::from_u64(width, value));
        }
        ApInt::parse_magnitude(
            width,
            self.digits,
            if self.notation == Notation::Hex { 16 } else { 10 },
        )
    }
}

impl<'a> Parser<'a> {
    /// Whether the next token is a number, or its minus sign.
    #[inline]
    pub fn at_number(&self) -> bool {
        self.peek().is_ascii_digit() || self.at("-")
    }

    #[inline(always)]
    fn end_of_digits(&self, mut offset: usize) -> usize {
        while self.byte_at(offset).is_ascii_digit() {
            offset += 1;
        }
        offset
    }

    #[inline(always)]
    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let negative = self.eat("-");
        let offset = self.pos;
        let (mut start, mut end, mut notation) =
            (offset, self.end_of_digits(offset), Notation::Decimal);
        if end == start {
            return Err(self.expected("a number"));
        }
        match self.byte_at(end) {
            b'.' => {
                (end, notation) = (self.end_of_digits(end + 1), Notation::Float);
                if self.byte_at(end) | 0x20 == b'e' {
                    let exponent =
                        end + 1 + usize::from(matches!(self.byte_at(end + 1), b'+' | b'-'));
                    if self.byte_at(exponent).is_ascii_digit() {
                        end = self.end_of_digits(exponent);
                    }
                }
            }
            b'x' if self.text[start..end] == *b"0" && self.byte_at(end + 1).is_ascii_hexdigit() => {
                (start, notation) = (end + 1, Notation::Hex);
                end = start
                    + self.text[start..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            }
            _ => {}
        }
        self.advance_to(end);
        Ok(Number { offset, negative, notation, digits: &self.text[start..end] })
    }

    /// Takes an integer that fits a `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        if !self.at_number() {
            return Err(self.expected("an integer"));
        }
        let number = self.number()?;
        if number.notation == Notation::Float {
            return Err(self.error_at(
                number.offset,
                format_args!("expected an integer, found {}", quoted(number.digits)),
            ));
        }
        let magnitude =
            number.magnitude(127).and_then(|value| value.to_u128()).map(u128::cast_signed);
        let value = magnitude
            .and_then(|value| T::try_from(if number.negative { -value } else { value }).ok());
        value.ok_or_else(|| self.error_at(number.offset, "this integer is out of range"))
    }

    /// Takes a float, or the hex digits of its bits.
    pub fn float(&mut self, format: FloatFormat) -> Result<ApFloat> {
        let number = self.number()?;
        self.float_value(number, format)
    }

    /// The value of a number in an integer or `index` type.
    #[inline(always)]
    pub(super) fn int_value(&self, number: Number<'_>, ty: Type<'_>) -> Result<ApInt> {
        let (width, signedness) = match *ty.kind() {
            TypeKind::Integer { width, signedness } if number.notation != Notation::Float => {
                (width, signedness)
            }
            TypeKind::Index if number.notation != Notation::Float => (64, Signedness::Signed),
            _ => return Err(self.unfit(number, ty)),
        };
        let value =
            number.magnitude(width).and_then(|magnitude| match (number.negative, signedness) {
                (true, Signedness::Unsigned) => None,
                (true, _) => {
                    Some(magnitude.neg()).filter(|value| value.is_negative() || value.is_zero())
                }
                (false, Signedness::Signed) if magnitude.is_negative() => None,
                (false, _) => Some(magnitude),
            });
        value.ok_or_else(|| self.unfit(number, ty))
    }

    #[cold]
    fn unfit(&self, number: Number<'_>, ty: Type<'_>) -> crate::Diagnostic {
        let problem = match number.notation {
            Notation::Float => "a float cannot have",
            _ if ty.width().is_some() => "this integer is out of the range of",
            _ => "an integer cannot have",
        };
        self.error_at(number.offset, format_args!("{problem} type '{ty}'"))
    }

    #[inline(always)]
    pub(super) fn float_value(&self, number: Number<'_>, format: FloatFormat) -> Result<ApFloat> {
        let value = match number.notation {
            Notation::Float => ApFloat::parse_decimal(format, number.negative, number.digits),
            Notation::Hex if !number.negative => number
                .magnitude(format.width())
                .and_then(|bits| bits.to_u128())
                .map(|bits| ApFloat::from_bits(format, bits)),
            _ => None,
        };
        value.ok_or_else(|| self.not_a_float(number, format))
    }

    #[cold]
    fn not_a_float(&self, number: Number<'_>, format: FloatFormat) -> crate::Diagnostic {
        let problem = match number.notation {
            Notation::Decimal => "needs a decimal point",
            Notation::Hex if !number.negative => "has fewer bits than these hex digits",
            Notation::Hex => "in hex takes no minus sign; set its sign bit",
            Notation::Float => "cannot be negative",
        };
        self.error_at(number.offset, format_args!("a value of type '{}' {problem}", format.name()))
    }

    /// Takes a number, or `true` or `false` for a 1-bit type, and appends its bytes as in dense data.
    #[inline(always)]
    pub(super) fn element_into(&mut self, ty: Type<'_>, out: &mut Vec<u8>) -> Result {
        if !self.at_number() {
            return self.truth_value(ty).map(|value| out.push(u8::from(value)));
        }
        let number = self.number()?;
        match ty.as_float() {
            Some(format) => self.float_value(number, format)?.write_le_bytes(out),
            None => self.int_value(number, ty)?.write_le_bytes(out),
        }
        Ok(())
    }

    pub(super) fn truth_value(&mut self, ty: Type<'_>) -> Result<bool> {
        let value = self.at_keyword("true");
        if !value && !self.at_keyword("false") {
            return Err(self.expected(format_args!("a value of type '{ty}'")));
        }
        if !matches!(ty.as_integer(), Some((1, _))) {
            return Err(self.error(format_args!("'true' and 'false' are of type 'i1', not '{ty}'")));
        }
        self.advance(self.peek_word().len());
        Ok(value)
    }
}
