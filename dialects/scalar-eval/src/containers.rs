//! Runs tensor and memref ops.

use std::sync::Arc;

use tilir_ir::types::flat_index;
use tilir_ir::{DYNAMIC, Op};
use tilir_support::{memref, tensor};

use crate::datum::{Array, Buffer, Datum, scalar};
use crate::machine::unsupported;
use crate::stop::{Result, Stop};

pub(crate) fn run(op: Op<'_>, mut operands: Vec<Datum>) -> Result<Vec<Datum>> {
    if op.operands().chain(op.results()).any(|value| value.ty().element().width().is_none()) {
        return Err(unsupported(op));
    }
    let result = if op.is(&tensor::EMPTY) {
        uninitialized(op, &operands)?.into()
    } else if op.is(&memref::ALLOC) || op.is(&memref::ALLOCA) {
        Datum::Buffer(Buffer::new(uninitialized(op, &operands)?))
    } else if op.is(&tensor::FROM_ELEMENTS) {
        Array::new(op, result_shape(op).to_vec(), |index| operands[index].element(0).cloned())?
            .into()
    } else if op.is(&tensor::CAST) {
        cast(op, operands.remove(0))?
    } else if op.is(&tensor::DIM) || op.is(&memref::DIM) {
        let dimension = operands[1].decisive_index(op)?;
        read(op, &operands[0], |array| {
            match usize::try_from(dimension).ok().and_then(|index| array.shape.get(index)) {
                Some(&size) => Ok(Datum::index(size)),
                None => Err(Stop::undefined(
                    op,
                    format_args!("asks for dimension {dimension} of the shape {:?}", array.shape),
                )),
            }
        })?
    } else if op.is(&tensor::EXTRACT) || op.is(&memref::LOAD) {
        read(op, &operands[0], |array| {
            Ok(scalar(array.elements[position(op, array, &operands[1..])?].clone()))
        })?
    } else if op.is(&tensor::EXTRACT_SLICE) {
        read(op, &operands[0], |array| extract_slice(op, &operands, array))?
    } else if op.is(&tensor::INSERT) || op.is(&memref::STORE) || op.is(&tensor::INSERT_SLICE) {
        return insert(op, operands);
    } else if op.is(&memref::DEALLOC) {
        return match &operands[0] {
            Datum::Buffer(buffer) if buffer.lock().take().is_some() => Ok(Vec::new()),
            _ => Err(invalid_memory(op)),
        };
    } else {
        return Err(unsupported(op));
    };
    Ok(vec![result])
}

fn invalid_memory(op: Op<'_>) -> Stop {
    Stop::undefined(op, "uses a memref that is freed or poison")
}

/// Reads a tensor or memref. Whatever is read from a poison tensor is poison.
fn read(
    op: Op<'_>,
    container: &Datum,
    reader: impl FnOnce(&Array) -> Result<Datum>,
) -> Result<Datum> {
    match container {
        Datum::Array(array) => reader(array),
        Datum::Buffer(buffer) => reader(buffer.lock().as_ref().ok_or_else(|| invalid_memory(op))?),
        _ if op.operand(0).ty().is_memref() => Err(invalid_memory(op)),
        _ => Ok(Datum::Poison),
    }
}

/// Changes a tensor or memref, the second operand of `op`.
fn write(
    op: Op<'_>,
    container: &mut Datum,
    writer: impl FnOnce(&mut Array) -> Result<()>,
) -> Result<()> {
    let ty = op.operand(1).ty();
    if let (Datum::Poison, Some(shape), true) = (&container, ty.static_shape(), ty.is_tensor()) {
        *container = Array::new(op, shape.to_vec(), |_| None)?.into();
    }
    match container {
        Datum::Array(array) => writer(Arc::make_mut(array)),
        Datum::Buffer(buffer) => writer(buffer.lock().as_mut().ok_or_else(|| invalid_memory(op))?),
        _ if ty.is_memref() => Err(invalid_memory(op)),
        _ => Ok(()),
    }
}

fn insert(op: Op<'_>, mut operands: Vec<Datum>) -> Result<Vec<Datum>> {
    let mut target = std::mem::replace(&mut operands[1], Datum::Poison);
    if op.is(&tensor::INSERT_SLICE) {
        insert_slice(op, &operands, &mut target)?;
    } else {
        write(op, &mut target, |array| {
            let position = position(op, array, &operands[2..])?;
            array.elements[position] = operands[0].element(0).cloned();
            Ok(())
        })?;
    }
    Ok(if op.is(&memref::STORE) { Vec::new() } else { vec![target] })
}

fn cast(op: Op<'_>, source: Datum) -> Result<Datum> {
    match (&source, op.result(0).ty()) {
        (Datum::Array(array), ty) if !array.has_shape_of(ty) => Err(Stop::undefined(
            op,
            format_args!("casts a tensor of the shape {:?} to '{ty}'", array.shape),
        )),
        _ => Ok(source),
    }
}

fn result_shape(op: Op<'_>) -> &[i64] {
    op.result(0).ty().shape().unwrap_or_default()
}

/// `fixed`, with each dynamic entry taken from `dynamic`.
fn filled_in(op: Op<'_>, fixed: &[i64], dynamic: &[Datum]) -> Result<Vec<i64>> {
    let mut dynamic = dynamic.iter();
    let mut next = || dynamic.next().expect("the op is verified").decisive_index(op);
    fixed.iter().map(|&entry| if entry == DYNAMIC { next() } else { Ok(entry) }).collect()
}

fn fixed_list<'a>(op: Op<'a>, name: &str) -> &'a [i64] {
    op.attr(name).and_then(|list| list.as_ints()).unwrap_or_default()
}

/// The list in the attribute `name`, whose dynamic entries are the operands of a group.
pub(crate) fn mixed_list(
    op: Op<'_>,
    operands: &[Datum],
    group: usize,
    name: &str,
) -> Result<Vec<i64>> {
    filled_in(op, fixed_list(op, name), &operands[op.operand_range(group)])
}

fn uninitialized(op: Op<'_>, sizes: &[Datum]) -> Result<Array> {
    Array::new(op, filled_in(op, result_shape(op), sizes)?, |_| None)
}

fn position(op: Op<'_>, array: &Array, indices: &[Datum]) -> Result<usize> {
    let indices: Vec<_> =
        indices.iter().map(|index| index.decisive_index(op)).collect::<Result<_>>()?;
    row_major(op, &array.shape, &indices)
}

fn row_major(op: Op<'_>, shape: &[i64], indices: &[i64]) -> Result<usize> {
    flat_index(shape, indices).ok_or_else(|| {
        Stop::undefined(op, format_args!("accesses {indices:?} in the shape {shape:?}"))
    })
}

/// The sizes of the slice that an op's last three groups describe, and the positions of its
/// elements.
fn slice(op: Op<'_>, operands: &[Datum], whole: &Array) -> Result<(Vec<i64>, Vec<usize>)> {
    let list = |from_end: usize, name| {
        mixed_list(op, operands, op.def().signature.operands.len() - from_end, name)
    };
    let (offsets, sizes, strides) =
        (list(3, "static_offsets")?, list(2, "static_sizes")?, list(1, "static_strides")?);
    let mut indices = offsets.clone();
    let positions = (0..Array::count(op, &sizes)? as i64).map(|mut rest| {
        for dimension in (0..sizes.len()).rev() {
            indices[dimension] = offsets[dimension]
                .saturating_add(strides[dimension].saturating_mul(rest % sizes[dimension]));
            rest /= sizes[dimension];
        }
        row_major(op, &whole.shape, &indices)
    });
    let positions = positions.collect::<Result<_>>()?;
    Ok((sizes, positions))
}

fn extract_slice(op: Op<'_>, operands: &[Datum], whole: &Array) -> Result<Datum> {
    let (sizes, positions) = slice(op, operands, whole)?;
    // The result may leave out dimensions of size one.
    let mut declared = result_shape(op).iter().peekable();
    let kept = sizes
        .into_iter()
        .zip(fixed_list(op, "static_sizes"))
        .filter(|(_, fixed)| declared.next_if_eq(fixed).is_some());
    Ok(Array::new(op, kept.map(|(size, _)| size).collect(), |index| {
        whole.elements[positions[index]].clone()
    })?
    .into())
}

pub(crate) fn insert_slice(op: Op<'_>, operands: &[Datum], target: &mut Datum) -> Result<()> {
    write(op, target, |whole| {
        let (sizes, positions) = slice(op, operands, whole)?;
        if let Datum::Array(source) = &operands[0]
            && !source
                .shape
                .iter()
                .filter(|&&size| size != 1)
                .eq(sizes.iter().filter(|&&size| size != 1))
        {
            return Err(Stop::undefined(
                op,
                format_args!("puts the shape {:?} into a slice of {sizes:?}", source.shape),
            ));
        }
        for (index, position) in positions.into_iter().enumerate() {
            whole.elements[position] = operands[0].element(index).cloned();
        }
        Ok(())
    })
}
