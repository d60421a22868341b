//! The values of shape expressions, so that conditions on computed shapes are checked like those on constant ones.

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_tosa::shapes::{self, Dims, Operands};
use tilir_tosa::{Opcode, shape_values};

/// The shape expressions whose values are all known.
#[derive(Default)]
pub(super) struct KnownShapes(HashMap<ValueId, Dims>);

/// The operands of an op, with the values of those that are known expressions.
pub(super) struct KnownOperands<'a>(pub Op<'a>, pub &'a KnownShapes);

impl KnownShapes {
    pub(super) fn new(ir: &Ir, ops: &[(OpId, Option<Opcode>)]) -> Self {
        let mut known = Self::default();
        let is_expression = |opcode: Opcode| opcode.makes_shape() && opcode != Opcode::ConstShape;
        for op in ops
            .iter()
            .filter(|(_, opcode)| opcode.is_some_and(is_expression))
            .map(|&(id, _)| ir.op(id))
        {
            let values = shapes::expression(op, &KnownOperands(op, &known)).ok();
            known.0.extend(
                values
                    .and_then(|values| shapes::all_known(&values))
                    .map(|values| (op.only_result().id(), values)),
            );
        }
        known
    }

    /// The values of a `!tosa.shape`.
    pub(super) fn values(&self, shape: Value<'_>) -> Option<Dims> {
        shape_values(shape).or_else(|| self.0.get(&shape.id()).cloned())
    }
}

impl Operands for KnownOperands<'_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        self.0.dims(index)
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        self.0.integers(index).or_else(|| self.1.0.get(&self.0.operand(index).id()).cloned())
    }
}
