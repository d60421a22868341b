//! Converting scalars from one element type to another, as `tosa.cast` does.

use std::cmp::Ordering;

use tilir_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use tilir_ir::num::FloatFormat;
use tilir_ir::prelude::*;
use tilir_math as math;

use super::{Data, Lowering};
use crate::element::Element;

/// What one unit of an `mxint8` is divided by.
const MX_UNITS: f64 = 64.0;

impl Lowering<'_, '_> {
    /// Converts to a type that is not block-scaled, unless the value has that type already.
    pub fn convert(&mut self, from: Data, to: Element) -> ValueId {
        use Element::*;
        let (value, ty) = (from.value, to.stored(self.ctx));
        match (from.element, to) {
            (from, to) if from == to => value,
            (MxInt8 | Scaled(_), _) => {
                let value = self.decode(from);
                self.convert(Data { value, element: Element::F32 }, to)
            }
            (Float(_), Unsigned(1)) => {
                let real = self.converted(from, from.element.computed());
                let zero = self.number(real.element, 0);
                self.cmpf(CmpFPredicate::Une, real.value, zero)
            }
            (_, Unsigned(1)) => self.cmpi_with(CmpIPredicate::Ne, value, 0),
            (Float(_), Signed(_) | Unsigned(_)) => self.round_and_saturate(from, to),
            (_, Signed(bits) | Unsigned(bits)) => self.resize(from, bits),
            (Float(from), Float(to)) => self.convert_float(value, from, to),
            (_, Float(format)) if self.emulates(format) => {
                let real = self.converted(from, Element::F32);
                self.convert(real, to)
            }
            (Signed(_), Float(_)) => self.cast(&arith::SITOFP, value, ty),
            (Unsigned(_), Float(_)) => self.cast(&arith::UITOFP, value, ty),
            (_, MxInt8) => {
                let wide = if from.element == Element::F64 { Element::F64 } else { Element::F32 };
                let real = self.converted(from, wide);
                let units = self.float(wide.stored(self.ctx), MX_UNITS);
                let counted = real.with(self.mul(real.value, units));
                self.round_and_saturate(counted, Signed(8))
            }
            (_, Scaled(_)) => unreachable!("a scale depends on a whole block"),
        }
    }

    pub fn converted(&mut self, from: Data, element: Element) -> Data {
        Data { value: self.convert(from, element), element }
    }

    /// Extends an integer by its sign, or keeps its low bits. It may be a vector.
    pub fn resize(&mut self, from: Data, bits: u32) -> ValueId {
        let (old, element) = (self.rw.value(from.value).ty(), self.ctx.int_type(bits));
        let ty = if old.is_shaped() { old.with_element(element) } else { element };
        let (order, is_unsigned) = (from.element.bits().cmp(&bits), from.element.is_unsigned());
        if let Some(number) = self.known(from.value) {
            let mask = if is_unsigned { from.element.range().1 as i64 } else { -1 };
            return self.int(ty, number & mask);
        }
        match order {
            Ordering::Equal => from.value,
            Ordering::Greater => self.cast(&arith::TRUNCI, from.value, ty),
            Ordering::Less if is_unsigned => self.cast(&arith::EXTUI, from.value, ty),
            Ordering::Less => self.cast(&arith::EXTSI, from.value, ty),
        }
    }

    /// Limits a signed integer to the range of `to`, and gives it that type.
    pub fn saturate(&mut self, from: Data, to: Element) -> ValueId {
        let ((least, most), (lowest, highest)) = (to.range(), from.element.range());
        let mut value = from.value;
        if least > lowest {
            value = self.binary_with(&arith::MAXSI, value, least as i64);
        }
        if most < highest {
            value = self.binary_with(&arith::MINSI, value, most as i64);
        }
        self.resize(from.with(value), to.bits())
    }

    /// An index as a number of any type.
    pub fn index_as(&mut self, index: ValueId, to: Element) -> ValueId {
        if to.is_integer() {
            return self.index_cast(index, to.stored(self.ctx));
        }
        let value = self.index_cast(index, TypeId::I64);
        self.convert(Data { value, element: Element::I64 }, to)
    }

    fn convert_float(&mut self, value: ValueId, from: FloatFormat, to: FloatFormat) -> ValueId {
        let ty = self.ctx.float_type(to);
        let is_narrow = from.width() < 16 || to.width() < 16 && from.width() < 32;
        if to != FloatFormat::F32 && (is_narrow || from.width() == to.width()) {
            let wide = self.converted(Data { value, element: Element::Float(from) }, Element::F32);
            return self.convert(wide, Element::Float(to));
        }
        match from.width() < to.width() {
            true if self.emulates(from) => self.look_up_float(value, from),
            true => self.cast(&arith::EXTF, value, ty),
            false if self.emulates(to) && to.has_negative_zero() => {
                self.round_float(value, from, to)
            }
            false => self.cast(&arith::TRUNCF, value, ty),
        }
    }

    /// Rounds to the nearest integer, ties to even. NaN gives 0. No step can give poison.
    fn round_and_saturate(&mut self, from: Data, to: Element) -> ValueId {
        let real = self.converted(from, from.element.precise());
        let (ty, integer) = (real.element.stored(self.ctx), to.stored(self.ctx));
        let (least, most) = to.range();
        let def: &OpDef = if to.is_unsigned() { &arith::FPTOUI } else { &arith::FPTOSI };
        let (zero, floor) = (self.float(ty, 0.0), self.float(ty, least as f64));
        let rounded = self.unary(&math::ROUNDEVEN, real.value);
        let number = self.if_nan(rounded, zero, rounded);
        let raised = self.binary(&arith::MAXIMUMF, number, floor);
        if to.bits() <= FloatFormat::F32.precision() {
            let ceiling = self.float(ty, most as f64);
            let limited = self.binary(&arith::MINIMUMF, raised, ceiling);
            return self.cast(def, limited, integer);
        }
        // The largest integer may be no float, but the one after it is.
        let beyond = self.float(ty, (most + 1) as f64);
        let overflows = self.cmpf(CmpFPredicate::Oge, raised, beyond);
        let limited = self.select(overflows, zero, raised);
        let (converted, most) = (self.cast(def, limited, integer), self.int(integer, most as i64));
        self.select(overflows, most, converted)
    }

    /// The `f32` that an `mxint8` or a block-scaled element stands for.
    fn decode(&mut self, from: Data) -> ValueId {
        if from.element == Element::MxInt8 {
            let units = self.cast(&arith::SITOFP, from.value, TypeId::F32);
            let unit = self.float(TypeId::F32, 1.0 / MX_UNITS);
            return self.mul(units, unit);
        }
        let high = self.binary_with(&arith::SHRUI, from.value, 8);
        let [value, scale] = [(from.value, from.element.unscaled()), (high, Element::SCALE)].map(
            |(bits, element)| {
                let code = self.cast(&arith::TRUNCI, bits, self.ctx.int_type(element.bits()));
                let value = self.bitcast(code, element.stored(self.ctx));
                self.convert(Data { value, element }, Element::F32)
            },
        );
        self.mul(value, scale)
    }

    /// The block-scaled element of a value and its scale.
    pub fn pack(&mut self, value: Data, scale: Data) -> ValueId {
        let [low, high] = [value, scale].map(|part| {
            let code = self.bitcast(part.value, self.ctx.int_type(part.element.bits()));
            self.cast(&arith::EXTUI, code, self.ctx.int_type(16))
        });
        let high = self.binary_with(&arith::SHLI, high, 8);
        self.binary(&arith::ORI, low, high)
    }

    pub fn bitcast(&mut self, value: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(value) == ty { value } else { self.cast(&arith::BITCAST, value, ty) }
    }
}
