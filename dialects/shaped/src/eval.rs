//! What the evaluation of ops on tensors and on memrefs has in common.

use tilir_ir::interpret::{Array, Datum, ElementType, Result, Step, Trap};
use tilir_ir::types::{Layout, element_count, flat_index};
use tilir_ir::{Op, Shape, Type};

use crate::{Mixed, Window, mixed, reshape};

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

/// The shape of the op's result, given its operands of the role [`DynamicSize`](crate::DynamicSize).
pub fn result_shape(step: &Step<'_>) -> Result<Shape> {
    let op = step.op;
    let (shape, sizes) = op
        .only_result()
        .ty()
        .shape()
        .zip(crate::dynamic_sizes(op))
        .ok_or_else(|| Trap::unsupported(op))?;
    list_values(op, &step.values, &mixed::join(shape, sizes))
}

/// An array of poison in the [`result_shape`].
pub fn uninitialized(step: &Step<'_>) -> Result<Array> {
    poison_array(step.op, step.op.only_result().ty(), result_shape(step)?)
}

/// The size of one dimension.
pub fn dimension_size(op: Op<'_>, shape: &[i64], dimension: i64) -> Result<Datum> {
    match usize::try_from(dimension).ok().and_then(|index| shape.get(index)) {
        Some(&size) => Ok(Datum::index(size)),
        None => Err(Trap::undefined(
            op,
            format_args!("asks for dimension {dimension} of the shape {shape:?}"),
        )),
    }
}

/// The numbers in some operands of type `index`.
pub fn indices(op: Op<'_>, operands: &[Datum]) -> Result<Shape> {
    operands.iter().map(|index| index.require_index(op)).collect()
}

/// The numbers in an array of integers, none of which may be poison.
pub fn integers(op: Op<'_>, array: &Array) -> Result<Vec<i64>> {
    let count = Array::checked_len(op, array.element(), array.shape())?;
    let integer = |index| {
        Ok(Datum::from_element(array.get(index)).require_int(op)?.to_i64().unwrap_or(i64::MAX))
    };
    (0..count).map(integer).collect()
}

/// Checks that the op's result, of type `ty`, can have a shape.
pub fn check_shape(op: Op<'_>, ty: Type<'_>, shape: &[i64]) -> Result<()> {
    if ty.admits_shape(shape) && shape.iter().all(|&size| size >= 0) {
        return Ok(());
    }
    Err(Trap::undefined(op, format_args!("gives the shape {shape:?} to '{ty}'")))
}

/// Checks that a reshape may give the elements in the shape `from` the shape `to`.
pub fn check_reshape(op: Op<'_>, from: &[i64], to: &[i64]) -> Result<()> {
    check_shape(op, op.only_result().ty(), to)?;
    if element_count(from) == element_count(to) {
        return Ok(());
    }
    Err(Trap::undefined(op, format_args!("turns the shape {from:?} into {to:?}")))
}

/// The shape of the result of an `expand_shape` whose source has the shape `from`.
pub fn expanded_shape(step: &Step<'_>, from: &[i64]) -> Result<Shape> {
    let (op, to) = (step.op, list_values(step.op, &step.values, &reshape::output_shape(step.op))?);
    check_reshape(op, from, &to)?;
    if reshape::collapsed_shape(&to, &reshape::groups(op))[..] == *from {
        return Ok(to);
    }
    Err(Trap::undefined(op, format_args!("splits the shape {from:?} into {to:?}")))
}

/// The layout of the [`Window`] that `op` has with these operands in `whole`, with all of its dimensions.
pub fn window_layout(op: Op<'_>, operands: &[Datum], whole: &Layout) -> Result<Layout> {
    let [offsets, sizes, steps] =
        Window::of(op).lists().map(|list| list_values(op, operands, list));
    let (offsets, sizes, steps) = (offsets?, sizes?, steps?);
    if sizes.iter().any(|&size| size < 0) {
        return Err(Trap::undefined(
            op,
            format_args!("has a negative size in the shape {sizes:?}"),
        ));
    }
    let last = (0..sizes.len())
        .map(|at| offsets[at].saturating_add(steps[at].saturating_mul(sizes[at] - 1)));
    if !sizes.contains(&0) {
        row_major(op, &whole.sizes, &offsets)?;
        row_major(op, &whole.sizes, &last.collect::<Shape>())?;
    }
    Ok(whole.window(&offsets, &sizes, &steps))
}

/// The row-major index of an element, which must be inside the shape.
pub fn row_major(op: Op<'_>, shape: &[i64], indices: &[i64]) -> Result<usize> {
    flat_index(shape, indices).ok_or_else(|| {
        Trap::undefined(op, format_args!("accesses {indices:?} in the shape {shape:?}"))
    })
}
