//! Operators that only move elements, and so serve every type.

use smallvec::SmallVec;

use crate::error::{Result, require};
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::{Shape, Tensor, allocate, count_of};
use crate::view::View;

type Loops = SmallVec<[(usize, isize); 6]>;

pub(crate) fn transpose(input: &Tensor, perms: &[usize]) -> Result<Tensor> {
    let strides = input.strides();
    let loops: Loops = perms.iter().map(|&axis| (input.shape()[axis], strides[axis])).collect();
    let shape: Shape = loops.iter().map(|&(extent, _)| extent).collect();
    input.viewed(&View::new(0, &loops), &shape)
}

pub(crate) fn slice(input: &Tensor, start: &[usize], shape: &[usize]) -> Result<Tensor> {
    let strides = input.strides();
    let first = start.iter().zip(&strides).map(|(&index, &stride)| index * stride as usize).sum();
    let loops: Loops = shape.iter().copied().zip(strides).collect();
    input.viewed(&View::new(first, &loops), shape)
}

pub(crate) fn reverse(input: &Tensor, axis: usize) -> Result<Tensor> {
    let mut loops: Loops = input.shape().iter().copied().zip(input.strides()).collect();
    let (extent, stride) = loops[axis];
    loops[axis].1 = -stride;
    input.viewed(&View::new((extent - 1) * stride as usize, &loops), input.shape())
}

/// Repeats `input` until it has the given shape.
pub(crate) fn tile(input: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let axes = input.shape().iter().zip(input.strides()).zip(shape);
    let loops: Loops = axes
        .flat_map(|((&extent, stride), &total)| [(total / extent, 0), (extent, stride)])
        .collect();
    input.viewed(&View::new(0, &loops), shape)
}

/// Whether the tensors are splats of one value.
pub(crate) fn are_equal_splats(tensors: &[&Tensor]) -> bool {
    tensors.iter().all(|tensor| tensor.is_splat() && tensor.bytes() == tensors[0].bytes())
}

pub(crate) fn concat(inputs: &[&Tensor], axis: usize) -> Result<Tensor> {
    let first = inputs.first().expect("there is an input");
    let (element, mut shape) = (first.element(), Shape::from(first.shape()));
    shape[axis] = inputs.iter().fold(0, |extent, input| input.shape()[axis].saturating_add(extent));
    if inputs.len() == 1 || are_equal_splats(inputs) {
        return Ok(first.reshaped(&shape));
    }
    let mut bytes = allocate(element, count_of(&shape))?;
    let (row_bytes, mut offset) = (count_of(&shape[axis..]) * element.width(), 0);
    for input in inputs {
        let (dense, length) = (input.dense()?, count_of(&input.shape()[axis..]) * element.width());
        for (row, piece) in bytes.chunks_mut(row_bytes).zip(dense.bytes().chunks(length)) {
            row[offset..offset + length].copy_from_slice(piece);
        }
        offset += length;
    }
    Ok(Tensor::new(element, &shape, bytes))
}

/// Surrounds `input` with the splat `value`; `padding` holds the amounts before and after for each axis.
pub(crate) fn pad(input: &Tensor, padding: &[usize], value: &Tensor) -> Result<Tensor> {
    padding.chunks(2).enumerate().rev().try_fold(input.clone(), |inner, (axis, amounts)| {
        let border = |extent: usize| {
            let mut shape = Shape::from(inner.shape());
            shape[axis] = extent;
            (extent > 0).then(|| value.reshaped(&shape))
        };
        let (before, after) = (border(amounts[0]), border(amounts[1]));
        let pieces: SmallVec<[&Tensor; 3]> = before.iter().chain([&inner]).chain(&after).collect();
        concat(&pieces, axis)
    })
}

/// Picks the given positions along `axis`; `None` stands for elements whose bits are zero.
pub(super) fn take(input: &Tensor, axis: usize, sources: &[Option<usize>]) -> Result<Tensor> {
    let (element, extent, mut shape) =
        (input.element(), input.shape()[axis], Shape::from(input.shape()));
    shape[axis] = sources.len();
    if sources.iter().copied().eq((0..extent).map(Some))
        || (input.is_splat() && !sources.contains(&None))
    {
        return Ok(input.reshaped(&shape));
    }
    let (input, mut bytes) = (input.dense()?, allocate(element, count_of(&shape))?);
    let row = count_of(&shape[axis + 1..]);
    let (row_bytes, rows_per_part) = (row * element.width(), items_per_part(row));
    for_each_part(&mut bytes, rows_per_part * row_bytes, count_of(&shape), &|part, out| {
        let stored = input.bytes();
        for (index, out) in (part * rows_per_part..).zip(out.chunks_mut(row_bytes)) {
            if let Some(source) = sources[index % sources.len()] {
                out.copy_from_slice(
                    &stored[(index / sources.len() * extent + source) * row_bytes..][..row_bytes],
                );
            }
        }
        Ok(())
    })?;
    Ok(Tensor::new(element, &shape, bytes))
}

/// Checks that `length` rows from each index on lie among `rows`.
fn check_indices(indices: &Tensor, length: usize, rows: usize) -> Result<()> {
    let last = rows as i128 - length as i128;
    for index in indices.values::<i64>() {
        require!(
            (0..=last).contains(&index.into()),
            "has the index {index}, which must be 0 to {last}"
        );
    }
    Ok(())
}

/// For each index, the row that it names when the batches of `rows` rows are laid end to end.
fn flat_rows(indices: &Tensor, rows: usize) -> Result<impl Iterator<Item = usize>> {
    let per_batch = indices.shape()[1];
    let values = indices.dense()?.values::<i64>();
    Ok(values
        .into_iter()
        .enumerate()
        .map(move |(position, index)| position / per_batch * rows + index as usize))
}

/// Reads `length` rows of each batch of `values` from each of its indices on.
pub(crate) fn gather(values: &Tensor, indices: &Tensor, length: usize) -> Result<Tensor> {
    let (batches, rows, channels) = (values.shape()[0], values.shape()[1], values.shape()[2]);
    check_indices(indices, length, rows)?;
    let shape = [batches, indices.shape()[1].saturating_mul(length), channels];
    if values.is_splat() {
        return Ok(values.reshaped(&shape));
    }
    let sources: Vec<_> =
        flat_rows(indices, rows)?.flat_map(|first| (first..first + length).map(Some)).collect();
    Ok(take(&values.reshaped(&[batches * rows, channels]), 0, &sources)?.reshaped(&shape))
}

/// Replaces the rows of each batch of `values` that its indices name.
pub(crate) fn scatter(values: &Tensor, indices: &Tensor, updates: &Tensor) -> Result<Tensor> {
    let (rows, row_bytes) = (values.shape()[1], values.shape()[2] * values.element().width());
    check_indices(indices, 1, rows)?;
    let (mut bytes, updates) = (values.dense()?.into_bytes(), updates.dense()?);
    let mut written = vec![false; bytes.len() / row_bytes];
    for (row, update) in flat_rows(indices, rows)?.zip(updates.bytes().chunks(row_bytes)) {
        require!(
            !written[row],
            "has the index {} twice in one batch; each row may be written once",
            row % rows
        );
        written[row] = true;
        bytes[row * row_bytes..][..row_bytes].copy_from_slice(update);
    }
    Ok(Tensor::new(values.element(), values.shape(), bytes))
}
