//! Operators that move the elements which indices name.

use crate::error::{Result, require};
use crate::layout::Layout;
use crate::plan::{Areas, BufferId, Builder, Kernel, Place, Scratch, Task, Value};
use crate::tensor::{Shape, Tensor, count_of};
use crate::view::{Reader, View};

/// Each row of the result is one of the input, which has groups of `extent` rows.
struct Take {
    place: Place,
    view: View,
    extent: usize,
    /// For each row of a group of the result, the row of the input's group.
    sources: Vec<usize>,
    row_length: usize,
    result: BufferId,
    width: usize,
}

impl Kernel for Take {
    fn run(&self, task: &mut Task<'_>, _: &mut Scratch) -> Result<()> {
        let (area, width) = (task.area(), self.width);
        let reader = Reader { view: &self.view, source: task.read(&self.place), width };
        let rows = task.write(self.result, area, width).chunks_mut(area.columns * width);
        for (row, out) in (area.row..).zip(rows) {
            let (group, index) = (row / self.sources.len(), row % self.sources.len());
            let source = group * self.extent + self.sources[index];
            reader.copy(source * self.row_length + area.column, out);
        }
        Ok(())
    }
}

/// Picks the given positions along `axis`.
pub(super) fn take(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    sources: &[usize],
) -> Result<Value> {
    let (extent, mut shape) = (input.shape()[axis], Shape::from(input.shape()));
    shape[axis] = sources.len();
    if input.is_splat() {
        return Ok(input.splat(&shape));
    } else if sources.iter().copied().eq(0..extent) {
        return Ok(input.clone());
    }
    let (result, value) = builder.output(input.element, Layout::row_major(&shape))?;
    let (rows, row_length) = (count_of(&shape[..=axis]), count_of(&shape[axis + 1..]));
    let (place, view, width) = (builder.read(input), input.layout.view(), input.element.width());
    let kernel = Take { place, view, extent, sources: sources.into(), row_length, result, width };
    let work = 2 + 512 / row_length;
    builder.add_step(kernel, Areas::contiguous(rows, row_length, work), value.count() / 16 * work);
    Ok(value)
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
pub(crate) fn gather(
    builder: &mut Builder,
    values: &Value,
    indices: &Tensor,
    length: usize,
) -> Result<Value> {
    let (batches, rows, channels) = (values.shape()[0], values.shape()[1], values.shape()[2]);
    check_indices(indices, length, rows)?;
    let shape = [batches, indices.shape()[1].saturating_mul(length), channels];
    if values.is_splat() {
        return Ok(values.splat(&shape));
    }
    let sources: Vec<_> =
        flat_rows(indices, rows)?.flat_map(|first| first..first + length).collect();
    let flat = builder.reshape(values, &[batches * rows, channels])?;
    let taken = take(builder, &flat, 0, &sources)?;
    builder.reshape(&taken, &shape)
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
