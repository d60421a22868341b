//! What the evaluation of ops on tensors and on memrefs has in common.

use tilir_ir::interpret::{Array, Datum, ElementType, Result, Step, Trap};
use tilir_ir::types::flat_index;
use tilir_ir::{Op, Shape, Type, Values};

use crate::mixed::{self, Mixed};

/// The number that an entry of a list of `op` stands for, given the values of its operands.
pub fn entry_value(op: Op<'_>, operands: &[Datum], entry: Mixed) -> Result<i64> {
    match entry {
        Mixed::Static(number) => Ok(number),
        Mixed::Dynamic(value) => {
            let position = op.operands().position(|operand| operand == value);
            operands[position.expect("the entry is an operand")].require_index(op)
        }
    }
}

/// The numbers that a list of `op` stands for.
pub fn list_values(op: Op<'_>, operands: &[Datum], list: &[Mixed]) -> Result<Shape> {
    list.iter().map(|&entry| entry_value(op, operands, entry)).collect()
}

/// An array of poison for a value of type `ty`.
pub fn poison_array(op: Op<'_>, ty: Type<'_>, shape: Shape) -> Result<Array> {
    let element = ElementType::of(ty).ok_or_else(|| Trap::unsupported(op))?;
    Array::checked_len(op, element, &shape)?;
    Ok(Array::splat(element, shape, None))
}

/// The contents of the op's result, whose dynamic sizes are the operands `sizes`.
pub fn uninitialized(step: &Step<'_>, sizes: Values<'_>) -> Result<Array> {
    let ty = step.op.only_result().ty();
    let shape = mixed::join(ty.shape().unwrap_or_default(), sizes);
    poison_array(step.op, ty, list_values(step.op, &step.values, &shape)?)
}

/// The size of one dimension.
pub fn dimension_size(op: Op<'_>, array: &Array, dimension: i64) -> Result<Datum> {
    let shape = array.shape();
    match usize::try_from(dimension).ok().and_then(|index| shape.get(index)) {
        Some(&size) => Ok(Datum::index(size)),
        None => Err(Trap::undefined(
            op,
            format_args!("asks for dimension {dimension} of the shape {shape:?}"),
        )),
    }
}

/// The row-major index of the element that `indices` name.
pub fn position(op: Op<'_>, array: &Array, indices: &[Datum]) -> Result<usize> {
    let mut numbers = Shape::new();
    for index in indices {
        numbers.push(index.require_index(op)?);
    }
    row_major(op, array.shape(), &numbers)
}

/// The row-major index of an element, which must be inside the shape.
pub fn row_major(op: Op<'_>, shape: &[i64], indices: &[i64]) -> Result<usize> {
    flat_index(shape, indices).ok_or_else(|| {
        Trap::undefined(op, format_args!("accesses {indices:?} in the shape {shape:?}"))
    })
}
