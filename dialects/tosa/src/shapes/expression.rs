//! The ops on `!tosa.shape` values: their lengths and what they compute.

use smallvec::smallvec;
use tilir_ir::prelude::*;

use super::{Operands, Rule, ShapeValues, Strictness, known, shown_values};
use crate::ops::{AssertEqualShape, ConstShape, Opcode, SliceShape};
use crate::shape_values;
use crate::types::shape_length;

/// The values that a verified op on shapes computes; those that depend on unknown ones are
/// `None`. It is an error if the specification leaves one undefined, or if the op is a
/// `tosa.assert_equal_shape` that fails. Ops without a shape result give no values.
pub fn expression(op: Op<'_>, operands: &dyn Operands) -> Result<ShapeValues> {
    let rule = |opcode| Rule::new(op, opcode, operands, Strictness::Specification);
    Opcode::of(op).map_or(Ok(ShapeValues::new()), |opcode| rule(opcode).evaluate())
}

/// The length of the shape that an op gives which is being built, and has no result yet.
pub(crate) fn inferred_length(op: Op<'_>, opcode: Opcode) -> Result<usize> {
    let rule = Rule::new(op, opcode, &op, Strictness::Inference);
    let is_known = opcode != Opcode::SliceShape || rule.scalar(SliceShape::OPERANDS.size).is_some();
    ensure!(op, is_known, "needs a constant 'size' for its result type to be inferred");
    rule.result_length()
}

fn length(shape: Value<'_>) -> usize {
    shape_length(shape.ty()).unwrap_or_default()
}

impl Rule<'_> {
    pub(super) fn shape_op(&self) -> Result {
        let expected = self.result_length()?;
        if let Some(declared) = self.declared_length() {
            ensure!(
                self.op,
                declared == expected,
                "has a result of length {declared}, but gives {}",
                counted(expected, "value")
            );
        }
        if self.is_strict() {
            self.evaluate()?;
        }
        Ok(())
    }

    fn declared_length(&self) -> Option<usize> {
        self.result_type().and_then(shape_length)
    }

    fn result_length(&self) -> Result<usize> {
        let op = self.op;
        Ok(match self.opcode {
            Opcode::ConstShape => {
                let Some(&[count]) = ConstShape(op).values().ty().and_then(Type::shape) else {
                    return Err(op.error("needs 'values' of rank 1"));
                };
                // Older files have no empty dense literal, and write an empty shape with one value.
                if count == 1 && self.declared_length() == Some(0) { 0 } else { count as usize }
            }
            Opcode::Dim => {
                self.input_dims().map(|dims| self.axis(dims.len())).transpose()?;
                1
            }
            Opcode::ConcatShape => {
                ensure!(op, op.num_operands() > 0, "has no operand, but needs at least one");
                ensure!(
                    op,
                    op.operands().all(|shape| length(shape) > 0),
                    "has an empty shape, but needs values in each"
                );
                op.operands().map(length).sum()
            }
            Opcode::SliceShape => self.sliced_range(length(SliceShape(op).input()))?.1,
            _ => {
                let mut lengths = op.operands().map(length);
                let first = lengths.next().unwrap_or_default();
                let last = lengths.next().unwrap_or(first);
                ensure!(
                    op,
                    first == last,
                    "has shapes of lengths {first} and {last}, but they must be equal"
                );
                first
            }
        })
    }

    /// The start, if it is known, and the size of a `tosa.slice_shape` of `length` values.
    fn sliced_range(&self, length: usize) -> Result<(Option<usize>, usize)> {
        let declared = self.declared_length().unwrap_or_default() as i64;
        let (start, size) =
            (self.scalar(SliceShape::OPERANDS.start), self.scalar(SliceShape::OPERANDS.size));
        let (first, count) = (start.unwrap_or(0), size.unwrap_or(declared));
        let is_inside =
            first >= 0 && size.is_none_or(|size| size > 0) && first + count <= length as i64;
        ensure!(
            self.op,
            is_inside,
            "takes {count} values from index {first}, but needs a range that is not empty and within the shape's {length}"
        );
        Ok((start.map(|start| start as usize), count as usize))
    }

    fn evaluate(&self) -> Result<ShapeValues> {
        let (op, opcode) = (self.op, self.opcode);
        Ok(match opcode {
            Opcode::ConstShape => known(&shape_values(ConstShape(op).output()).unwrap_or_default()),
            Opcode::Dim => {
                let extent =
                    self.input_dims().map(|dims| self.axis(dims.len()).map(|axis| dims[axis]));
                smallvec![extent.transpose()?.filter(|&extent| extent != DYNAMIC)]
            }
            Opcode::ConcatShape => {
                (0..op.num_operands()).flat_map(|index| self.integers(index)).collect()
            }
            Opcode::SliceShape => {
                let values = self.integers(SliceShape::OPERANDS.input);
                let (start, size) = self.sliced_range(values.len())?;
                ensure!(
                    op,
                    Some(size) == self.declared_length(),
                    "takes {size} values, but its result has another length"
                );
                start.map_or_else(
                    || smallvec![None; size],
                    |start| values[start..start + size].into(),
                )
            }
            Opcode::AssertEqualShape => {
                let keys = AssertEqualShape::OPERANDS;
                let (a, b) = (self.integers(keys.input1), self.integers(keys.input2));
                let broadcasts = AssertEqualShape(op).allow_broadcast();
                let relation = if broadcasts { "broadcast" } else { "be equal" };
                let agree = |(a, b)| a == b || broadcasts && (a == 1 || b == 1);
                ensure!(
                    op,
                    a.iter().zip(&b).all(|(&a, &b)| a.zip(b).is_none_or(agree)),
                    "has the shapes {} and {}, but they must {relation}",
                    shown_values(&a),
                    shown_values(&b)
                );
                ShapeValues::new()
            }
            _ if opcode.makes_shape() => {
                let mut operands = (0..op.num_operands()).map(|index| self.integers(index));
                let first = operands.next().unwrap_or_default();
                let last = operands.next().unwrap_or_else(|| first.clone());
                let undefined = |index| {
                    op.error(format_args!(
                        "is not defined for the values at index {index} of {}",
                        self.shown_operands()
                    ))
                };
                let value = |(index, (&a, &b))| match (a, b) {
                    (Some(a), Some(b)) => {
                        compute(opcode, a, b).map(Some).ok_or_else(|| undefined(index))
                    }
                    _ => Ok(None),
                };
                first.iter().zip(&last).enumerate().map(value).collect::<Result<_>>()?
            }
            _ => ShapeValues::new(),
        })
    }

    fn shown_operands(&self) -> String {
        (0..self.op.num_operands())
            .map(|index| shown_values(&self.integers(index)))
            .collect::<Vec<_>>()
            .join(" and ")
    }
}

/// One value of an elementwise op on shapes, where it is defined. A unary op ignores `b`.
fn compute(opcode: Opcode, a: i64, b: i64) -> Option<i64> {
    let divides = a >= 0 && b >= 1;
    match opcode {
        Opcode::AddShape => a.checked_add(b),
        Opcode::SubShape => a.checked_sub(b),
        Opcode::MulShape => a.checked_mul(b),
        Opcode::DivCeilShape => divides.then(|| a / b + i64::from(a % b != 0)),
        Opcode::DivFloorShape => divides.then(|| a / b),
        Opcode::ModShape => divides.then(|| a % b),
        Opcode::MaxShape => Some(a.max(b)),
        Opcode::MinShape => Some(a.min(b)),
        Opcode::Exp2Shape => 2i64.checked_pow(a.try_into().ok()?),
        Opcode::Log2CeilShape => {
            Some(i64::from(a.checked_ilog2()?) + i64::from(a.count_ones() > 1))
        }
        Opcode::Log2FloorShape => a.checked_ilog2().map(i64::from),
        _ => None,
    }
}
