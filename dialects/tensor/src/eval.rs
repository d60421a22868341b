//! The ops on tensors. One that changes a tensor at its last use writes in place.

use std::sync::Arc;

use tilir_ir::interpret::{Array, Datum, ElementType, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Op, Shape, Type};

use crate::*;
use tilir_shaped::eval::{
    dimension_size, list_values, poison_array, position, row_major, uninitialized,
};

/// Lets the interpreter run the tensor dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&CAST], &Evaluate::new(cast)),
        (&[&DIM], &Evaluate::new(dim)),
        (&[&EMPTY], &Evaluate::new(empty)),
        (&[&FROM_ELEMENTS], &Evaluate::new(from_elements)),
        (&[&EXTRACT], &Evaluate::new(extract)),
        (&[&INSERT], &Evaluate::new(insert)),
        (&[&EXTRACT_SLICE], &Evaluate::new(extract_slice)),
        (&[&INSERT_SLICE], &Evaluate::new(insert_slice_op)),
    ],
    ..DialectExtension::of("tensor")
};

fn cast(step: &mut Step<'_>) -> Result<Flow> {
    let ty = Cast(step.op).dest().ty();
    match step[Cast::OPERANDS.source].as_array() {
        Some(array) if !array.has_shape_of(ty) => {
            let shape = array.shape();
            Err(Trap::undefined(
                step.op,
                format_args!("casts a tensor of the shape {shape:?} to '{ty}'"),
            ))
        }
        _ => Ok(Flow::Finish),
    }
}

fn dim(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Dim::OPERANDS);
    let dimension = step[keys.index].require_index(op)?;
    let size = read(op, &step[keys.source], |array| dimension_size(op, array, dimension))?;
    step.finish([size])
}

fn empty(step: &mut Step<'_>) -> Result<Flow> {
    let array = uninitialized(step, Empty(step.op).dynamic_sizes())?;
    step.finish([array.into()])
}

fn from_elements(step: &mut Step<'_>) -> Result<Flow> {
    let (op, ty) = (step.op, FromElements(step.op).result().ty());
    let element = ElementType::of(ty).ok_or_else(|| Trap::unsupported(op))?;
    let shape = ty.shape().unwrap_or_default().into();
    let array = Array::from_fn(op, element, shape, |index| Ok(step.values[index].element(0)))?;
    step.finish([array.into()])
}

fn extract(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Extract::OPERANDS);
    let element = read(op, &step[keys.tensor], |array| {
        Ok(Datum::from_element(array.get(position(op, array, step.group(keys.indices))?)))
    })?;
    step.finish([element])
}

fn insert(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Insert::OPERANDS);
    let mut dest = step.take(keys.dest);
    write(op, &mut dest, Insert(op).dest().ty(), |array| {
        array.set(op, position(op, array, step.group(keys.indices))?, step[keys.scalar].element(0))
    })?;
    step.finish([dest])
}

fn extract_slice(step: &mut Step<'_>) -> Result<Flow> {
    let (op, view) = (step.op, ExtractSlice(step.op));
    let slice = read(op, &step[ExtractSlice::OPERANDS.source], |whole| {
        let (sizes, positions) = window(op, &step.values, whole)?;
        // The result may leave out dimensions of size one.
        let mut declared = view.result().ty().shape().unwrap_or_default().iter().peekable();
        let kept = sizes.into_iter().zip(view.static_sizes());
        let shape =
            kept.filter(|(_, fixed)| declared.next_if_eq(fixed).is_some()).map(|(size, _)| size);
        Ok(Array::from_fn(op, whole.element(), shape.collect(), |index| {
            Ok(whole.get(positions[index]))
        })?
        .into())
    })?;
    step.finish([slice])
}

fn insert_slice_op(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, InsertSlice::OPERANDS);
    let mut dest = step.take(keys.dest);
    insert_slice(op, &step.values, &step[keys.source], &mut dest, InsertSlice(op).dest().ty())?;
    step.finish([dest])
}

/// Puts `source` into the [`Window`] that `op` has with these operands, in the tensor `dest` of type `ty`.
pub fn insert_slice(
    op: Op<'_>,
    operands: &[Datum],
    source: &Datum,
    dest: &mut Datum,
    ty: Type<'_>,
) -> Result<()> {
    write(op, dest, ty, |whole| {
        let (sizes, positions) = window(op, operands, whole)?;
        let is_kept = |size: &&i64| **size != 1;
        if let Some(shape) = source.as_array().map(Array::shape)
            && !shape.iter().filter(is_kept).eq(sizes.iter().filter(is_kept))
        {
            return Err(Trap::undefined(
                op,
                format_args!("puts the shape {shape:?} into a slice of {sizes:?}"),
            ));
        }
        let mut positions = positions.into_iter().enumerate();
        positions.try_for_each(|(index, position)| whole.set(op, position, source.element(index)))
    })
}

/// The sizes of an op's [`Window`], and the row-major index in `whole` of each of its elements.
fn window(op: Op<'_>, operands: &[Datum], whole: &Array) -> Result<(Shape, Vec<usize>)> {
    let [offsets, sizes, strides] =
        Window::of(op).lists().map(|list| list_values(op, operands, list));
    let (offsets, sizes, strides) = (offsets?, sizes?, strides?);
    let mut indices = offsets.clone();
    let positions = (0..Array::checked_len(op, whole.element(), &sizes)? as i64).map(|mut rest| {
        for dimension in (0..sizes.len()).rev() {
            let distance = strides[dimension].saturating_mul(rest % sizes[dimension]);
            indices[dimension] = offsets[dimension].saturating_add(distance);
            rest /= sizes[dimension];
        }
        row_major(op, whole.shape(), &indices)
    });
    let positions = positions.collect::<Result<_>>()?;
    Ok((sizes, positions))
}

/// Whatever is read from a poison tensor is poison.
fn read(op: Op<'_>, tensor: &Datum, read: impl FnOnce(&Array) -> Result<Datum>) -> Result<Datum> {
    match tensor {
        Datum::Array(array) => read(array),
        Datum::Poison => Ok(Datum::Poison),
        _ => Err(Trap::unsupported(op)),
    }
}

/// A poison tensor of type `ty` stays poison, unless its shape is static.
fn write(
    op: Op<'_>,
    tensor: &mut Datum,
    ty: Type<'_>,
    write: impl FnOnce(&mut Array) -> Result<()>,
) -> Result<()> {
    if tensor.is_poison()
        && let Some(shape) = ty.static_shape()
    {
        *tensor = poison_array(op, ty, shape.into())?.into();
    }
    match tensor {
        Datum::Array(array) if ElementType::of(ty).is_some() => write(Arc::make_mut(array)),
        Datum::Poison => Ok(()),
        _ => Err(Trap::unsupported(op)),
    }
}
