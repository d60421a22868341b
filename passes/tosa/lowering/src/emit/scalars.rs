//! Arithmetic on the scalars in the body of a structured op.

use tilir_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use tilir_ir::decl::OperandIndex;
use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;

use super::{Data, Lowering};
use crate::element::Element;

/// Which of two values an op keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extremum {
    /// The larger one, or else the smaller.
    pub largest: bool,
    /// Whether a number wins over a NaN.
    pub ignores_nan: bool,
}

impl Lowering<'_, '_> {
    /// A constant of an integer type, of `index`, or of a vector of integers.
    pub fn int(&mut self, ty: TypeId, number: i64) -> ValueId {
        let element = self.ctx.ty(ty).element().id();
        let scalar = self.ctx.int_attr(element, number);
        let splat = (element != ty).then(|| self.ctx.splat_attr(ty, scalar)).flatten();
        self.constant(splat.unwrap_or(scalar))
    }

    pub fn float(&mut self, ty: TypeId, number: f64) -> ValueId {
        self.constant(self.ctx.float_attr(ty, number))
    }

    /// A small whole number, as an integer or a float.
    pub fn number(&mut self, element: Element, number: i64) -> ValueId {
        match element {
            Element::Float(_) => self.float(element.stored(self.ctx), number as f64),
            _ => self.int(element.stored(self.ctx), number),
        }
    }

    /// The one number in a constant tensor whose elements are all equal.
    pub fn splat(&mut self, tensor: ValueId) -> Option<ValueId> {
        let mut tensor = self.rw.value(tensor);
        let element = tensor.ty().element();
        // A constant that another pass will lower is behind a cast.
        if let Some(cast) = tensor.defining_op().filter(|&op| crate::types::is_cast(op)) {
            tensor = cast.operand(0);
        }
        let dense = tilir_tosa::constant_elements(tensor).filter(|dense| dense.is_splat())?;
        let number = match element.is_float() {
            true => {
                let is_same = |it: &ApFloat| Some(it.format()) == element.as_float();
                self.ctx.apfloat_attr(dense.float_at(0).filter(is_same)?)
            }
            false => {
                let bits = dense.int_at(0).filter(|it| Some(it.width()) == element.width())?;
                self.ctx.apint_attr(element.id(), bits)
            }
        };
        Some(self.constant(number))
    }

    /// The element of a tensor that has only one.
    pub fn only_element(&mut self, tensor: ValueId) -> ValueId {
        self.splat(tensor).unwrap_or_else(|| {
            let zeros = vec![self.int(TypeId::INDEX, 0); self.dims(tensor).len()];
            self.extract(tensor, &zeros)
        })
    }

    /// The value of an operand such as a zero point.
    pub fn scalar(&mut self, operand: impl OperandIndex) -> Data {
        let tensor = self.operand(operand);
        tensor.with(self.only_element(tensor.value))
    }

    /// The number, if an integer is constant.
    pub fn known(&self, value: ValueId) -> Option<i64> {
        self.rw.value(value).constant()?.as_i64()
    }

    /// Applies an op whose result has the type of its operand.
    pub fn unary(&mut self, def: &'static OpDef, operand: ValueId) -> ValueId {
        self.cast(def, operand, self.type_of(operand))
    }

    /// Applies an op whose result has the type of its operands.
    pub fn binary(&mut self, def: &'static OpDef, left: ValueId, right: ValueId) -> ValueId {
        self.value(OpState::grouped(def, &[&[left], &[right]]).results(&[self.type_of(left)]))
    }

    /// As [`binary`](Self::binary), with a constant integer on the right.
    pub fn binary_with(&mut self, def: &'static OpDef, left: ValueId, right: i64) -> ValueId {
        let right = self.int(self.type_of(left), right);
        self.binary(def, left, right)
    }

    /// Adds or subtracts an integer, unless it is known to be zero.
    pub fn offset(&mut self, def: &'static OpDef, value: ValueId, by: ValueId) -> ValueId {
        if self.known(by) == Some(0) { value } else { self.binary(def, value, by) }
    }

    pub fn add(&mut self, left: ValueId, right: ValueId) -> ValueId {
        let is_float = self.rw.value(left).ty().is_float();
        self.binary(if is_float { &arith::ADDF } else { &arith::ADDI }, left, right)
    }

    pub fn sub(&mut self, left: ValueId, right: ValueId) -> ValueId {
        let is_float = self.rw.value(left).ty().is_float();
        self.binary(if is_float { &arith::SUBF } else { &arith::SUBI }, left, right)
    }

    pub fn mul(&mut self, left: ValueId, right: ValueId) -> ValueId {
        let is_float = self.rw.value(left).ty().is_float();
        self.binary(if is_float { &arith::MULF } else { &arith::MULI }, left, right)
    }

    pub fn cast(&mut self, def: &'static OpDef, operand: ValueId, ty: TypeId) -> ValueId {
        self.value(OpState::grouped(def, &[&[operand]]).results(&[ty]))
    }

    pub fn index_cast(&mut self, value: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(value) == ty { value } else { self.cast(&arith::INDEX_CAST, value, ty) }
    }

    pub fn cmpi(&mut self, predicate: CmpIPredicate, left: ValueId, right: ValueId) -> ValueId {
        self.value(arith::CMPI::build(self.ctx, left, right, predicate))
    }

    /// Compares an integer with a constant.
    pub fn cmpi_with(&mut self, predicate: CmpIPredicate, left: ValueId, right: i64) -> ValueId {
        let right = self.int(self.type_of(left), right);
        self.cmpi(predicate, left, right)
    }

    pub fn cmpf(&mut self, predicate: CmpFPredicate, left: ValueId, right: ValueId) -> ValueId {
        self.value(arith::CMPF::build(self.ctx, left, right, predicate))
    }

    pub fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        self.value(arith::SELECT::build(condition, if_true, if_false))
    }

    /// `instead` if `value` is NaN, or else `otherwise`.
    pub fn if_nan(&mut self, value: ValueId, instead: ValueId, otherwise: ValueId) -> ValueId {
        let constant = self.rw.value(value).constant().and_then(Attr::as_float);
        if constant.is_some_and(|number| !number.is_nan()) {
            return otherwise;
        }
        let is_nan = self.cmpf(CmpFPredicate::Uno, value, value);
        self.select(is_nan, instead, otherwise)
    }

    /// The specification's `apply_max_s` and `apply_min_s`.
    pub fn pick(&mut self, which: Extremum, left: Data, right: ValueId) -> ValueId {
        let def: &OpDef = match (left.element, which.largest) {
            (Element::Signed(_), true) => &arith::MAXSI,
            (Element::Signed(_), false) => &arith::MINSI,
            (Element::Unsigned(_), true) => &arith::MAXUI,
            (Element::Unsigned(_), false) => &arith::MINUI,
            (_, true) => &arith::MAXIMUMF,
            (_, false) => &arith::MINIMUMF,
        };
        let picked = self.binary(def, left.value, right);
        if left.element.is_integer() || !which.ignores_nan {
            return picked;
        }
        // `arith.maxnumf` would leave open which zero wins, and what a signaling NaN does.
        let picked = self.if_nan(left.value, right, picked);
        self.if_nan(right, left.value, picked)
    }

    /// The value that never wins. A float type must have infinities.
    pub fn neutral(&mut self, which: Extremum, element: Element) -> ValueId {
        let ty = element.stored(self.ctx);
        if element.is_integer() {
            let (least, most) = element.range();
            return self.int(ty, if which.largest { least } else { most } as i64);
        }
        let infinity = if which.largest { f64::NEG_INFINITY } else { f64::INFINITY };
        self.float(ty, if which.ignores_nan { f64::NAN } else { infinity })
    }
}
