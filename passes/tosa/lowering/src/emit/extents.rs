//! Extents and indices. Arithmetic on those that are known makes no ops.

use tilir_arith as arith;
use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;
use tilir_ir::{Shape, ValueIds};
pub(crate) use tilir_shaped::mixed::{Mixed as Extent, MixedList as Extents};
use tilir_tensor as tensor;
use tilir_tosa::types::shape_length;

use self::Extent::{Dynamic, Static};
use super::Lowering;

impl Lowering<'_, '_> {
    /// The extents in the type of a ranked tensor.
    pub fn dims(&self, tensor: ValueId) -> Shape {
        Shape::from_slice(self.declared_dims(tensor))
    }

    fn declared_dims(&self, tensor: ValueId) -> &[i64] {
        self.rw.value(tensor).ty().shape().unwrap_or_default()
    }

    pub fn extent(&mut self, tensor: ValueId, axis: usize) -> Extent {
        let declared = self.declared_dims(tensor)[axis];
        if declared != DYNAMIC {
            return Static(declared);
        } else if let Some(extents) = self.shared.extents.get(&tensor) {
            return extents[axis];
        }
        let key = (tensor, axis, self.position.block(self.rw));
        Dynamic(self.shared.measured.get(&key).copied().unwrap_or_else(|| {
            let axis = self.index(Static(axis as i64));
            let measured = self.value(tensor::DIM::build(tensor, axis));
            *self.shared.measured.entry(key).or_insert(measured)
        }))
    }

    /// Makes an op whose result has these extents, and remembers them.
    pub fn sized(&mut self, state: OpState, extents: &[Extent]) -> ValueId {
        let tensor = self.value(state);
        if extents.iter().any(|extent| matches!(extent, Dynamic(_))) {
            self.shared.extents.insert(tensor, extents.into());
        }
        tensor
    }

    /// Notes that `result` has the extents of `init`, and returns it.
    pub fn shaped_like(&mut self, init: ValueId, result: ValueId) -> ValueId {
        if let Some(extents) = self.shared.extents.get(&init).cloned() {
            self.shared.extents.insert(result, extents);
        }
        result
    }

    pub fn extents(&mut self, tensor: ValueId) -> Extents {
        let dims = self.dims(tensor);
        let extent = |(axis, &extent)| match extent {
            DYNAMIC => self.extent(tensor, axis),
            _ => Static(extent),
        };
        dims.iter().enumerate().map(extent).collect()
    }

    /// Computed extents of the op's first result, made as precise as its type is.
    pub fn refined(&mut self, mut extents: Extents) -> Extents {
        let declared = self.dims(self.op().result(0).id());
        for (extent, declared) in extents.iter_mut().zip(declared) {
            if declared != DYNAMIC && matches!(extent, Dynamic(_)) {
                *extent = Static(declared);
            }
        }
        extents
    }

    /// The values of a shape operand.
    pub fn shape(&mut self, operand: impl OperandIndex) -> Extents {
        let written = self.op().operand(operand.position_in(self.op()));
        if let Some(values) = tilir_tosa::shape_values(written) {
            return values.into_iter().map(Static).collect();
        }
        let length = shape_length(written.ty()).unwrap_or_default() as i64;
        let lowered = self.rw.converted(written);
        let listed = self.rw.value(lowered).defined_by(&tensor::FROM_ELEMENTS);
        let values = listed.map(|op| op.operands().ids()).unwrap_or_else(|| {
            let element = |at| {
                let at = self.index(Static(at));
                self.extract(lowered, &[at])
            };
            (0..length).map(element).collect()
        });
        values.into_iter().map(|value| self.as_extent(value)).collect()
    }

    /// An extent from a value of any integer type.
    pub fn as_extent(&mut self, value: ValueId) -> Extent {
        match Dynamic(value).constant(self.rw) {
            Some(number) => Static(number),
            None => Dynamic(self.index_cast(value, TypeId::INDEX)),
        }
    }

    pub fn index(&mut self, extent: Extent) -> ValueId {
        match extent {
            Static(number) => self.int(TypeId::INDEX, number),
            Dynamic(value) => value,
        }
    }

    pub fn indices(&mut self, extents: &[Extent]) -> ValueIds {
        extents.iter().map(|&extent| self.index(extent)).collect()
    }

    /// Applies an op of arith, whose result on known numbers `fold` gives where it is defined.
    pub fn combine(
        &mut self,
        def: &'static OpDef,
        fold: fn(i64, i64) -> Option<i64>,
        [left, right]: [Extent; 2],
    ) -> Extent {
        if let (Static(left), Static(right)) = (left, right)
            && let Some(number) = fold(left, right).filter(|&number| number != DYNAMIC)
        {
            return Static(number);
        }
        let (left, right) = (self.index(left), self.index(right));
        Dynamic(self.binary(def, left, right))
    }

    pub fn plus(&mut self, left: Extent, right: Extent) -> Extent {
        match (left, right) {
            (Static(0), other) | (other, Static(0)) => other,
            _ => self.combine(&arith::ADDI, i64::checked_add, [left, right]),
        }
    }

    pub fn minus(&mut self, left: Extent, right: Extent) -> Extent {
        match right {
            Static(0) => left,
            _ => self.combine(&arith::SUBI, i64::checked_sub, [left, right]),
        }
    }

    pub fn times(&mut self, left: Extent, right: Extent) -> Extent {
        match (left, right) {
            (Static(0), _) | (_, Static(0)) => Static(0),
            (Static(1), other) | (other, Static(1)) => other,
            _ => self.combine(&arith::MULI, i64::checked_mul, [left, right]),
        }
    }

    /// The quotient, rounded toward zero.
    pub fn over(&mut self, left: Extent, right: Extent) -> Extent {
        match right {
            Static(1) => left,
            _ => self.combine(&arith::DIVSI, i64::checked_div, [left, right]),
        }
    }

    pub fn remainder(&mut self, left: Extent, right: Extent) -> Extent {
        match right {
            Static(1) => Static(0),
            _ => self.combine(&arith::REMSI, i64::checked_rem, [left, right]),
        }
    }

    pub fn larger(&mut self, left: Extent, right: Extent) -> Extent {
        if left == right {
            return left;
        }
        self.combine(&arith::MAXSI, |left, right| Some(left.max(right)), [left, right])
    }

    pub fn smaller(&mut self, left: Extent, right: Extent) -> Extent {
        self.combine(&arith::MINSI, |left, right| Some(left.min(right)), [left, right])
    }

    pub fn product(&mut self, extents: &[Extent]) -> Extent {
        extents.iter().fold(Static(1), |product, &extent| self.times(product, extent))
    }

    /// Compares two extents, and gives an `i1`.
    pub fn holds(
        &mut self,
        left: Extent,
        predicate: arith::CmpIPredicate,
        right: Extent,
    ) -> ValueId {
        let (left, right) = (self.index(left), self.index(right));
        self.cmpi(predicate, left, right)
    }
}
