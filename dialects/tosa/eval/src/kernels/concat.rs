//! Copying, joining and padding, which only move elements and so serve every type.

use smallvec::SmallVec;

use crate::error::Result;
use crate::layout::Layout;
use crate::plan::{Areas, BufferId, Builder, Kernel, Place, Scratch, Task, Value};
use crate::tensor::{Shape, count_of};
use crate::view::{Reader, View};

/// The rows that a transposition should get at a time, for its squares.
const TRANSPOSED_ROWS: usize = 16;

/// Some columns of every row of the result.
struct Piece {
    place: Place,
    view: View,
    first_column: usize,
    columns: usize,
}

struct Concat {
    pieces: Vec<Piece>,
    result: BufferId,
    width: usize,
}

impl Kernel for Concat {
    fn run(&self, task: &mut Task<'_>, _: &mut Scratch) -> Result<()> {
        let (area, width) = (task.area(), self.width);
        let end = area.column + area.columns;
        let first = self.pieces.partition_point(|it| it.first_column + it.columns <= area.column);
        for piece in self.pieces[first..].iter().take_while(|piece| piece.first_column < end) {
            let left = piece.first_column.max(area.column);
            let columns = (piece.first_column + piece.columns).min(end) - left;
            let reader = Reader { view: &piece.view, source: task.read(&piece.place), width };
            let position = area.row * piece.columns + left - piece.first_column;
            let out = &mut task.write(self.result, area, width)[(left - area.column) * width..];
            let size = [area.rows, columns];
            reader.copy_rows(position, size, piece.columns, out, area.columns * width);
        }
        Ok(())
    }
}

/// Adds the step that lays pieces side by side. Each is a value, its order and its share of a row.
fn join<'v>(
    builder: &mut Builder,
    pieces: impl Iterator<Item = (&'v Value, View, usize)>,
    layout: Layout,
) -> Result<Value> {
    let mut pieces = pieces.peekable();
    let (element, count) = (pieces.peek().expect("there is a piece").0.element, layout.count());
    let (result, value) = builder.output(element, layout)?;
    let mut row_length = 0;
    let piece = |(value, view, columns)| {
        row_length += columns;
        Piece { place: builder.read(value), view, first_column: row_length - columns, columns }
    };
    let pieces: Vec<_> = pieces.map(piece).collect();
    let is_strided = pieces.iter().any(|piece| piece.view.axes()[0].stride.abs() > 1);
    let work = if is_strided { 8 } else { 2 };
    let mut areas = Areas::contiguous(count / row_length, row_length, work);
    if is_strided {
        areas.size = [areas.size[0].next_multiple_of(TRANSPOSED_ROWS), row_length];
    }
    let kernel = Concat { pieces, result, width: element.width() };
    builder.add_step(kernel, areas, count / 16 * work);
    Ok(value)
}

/// A copy in row-major order.
pub(crate) fn copy(builder: &mut Builder, value: &Value) -> Result<Value> {
    let view = value.layout.view();
    let columns = view.axes()[0].extent;
    join(builder, [(value, view, columns)].into_iter(), Layout::row_major(value.shape()))
}

/// Whether the values are constant splats of one element.
pub(crate) fn are_equal_splats(values: &[&Value]) -> bool {
    let element = |value: &Value| value.is_splat().then(|| value.splat(&[]).tensor().ok())?;
    let first = element(values[0]);
    first.is_some() && values[1..].iter().all(|value| element(value) == first)
}

/// The result lies in memory as the largest input does.
pub(crate) fn concat(builder: &mut Builder, inputs: &[&Value], axis: usize) -> Result<Value> {
    let mut shape = Shape::from(inputs[0].shape());
    shape[axis] = inputs.iter().fold(0, |extent, input| input.shape()[axis].saturating_add(extent));
    if let [only] = inputs {
        return Ok((*only).clone());
    } else if are_equal_splats(inputs) {
        return Ok(inputs[0].splat(&shape));
    }
    let largest = inputs.iter().max_by_key(|input| (!input.is_splat(), input.count()));
    let order = largest.expect("there is an input").layout.order();
    let inner = order.iter().skip_while(|&&other| other != axis).skip(1);
    let inner = count_of(&inner.map(|&axis| shape[axis]).collect::<Shape>());
    let pieces = inputs
        .iter()
        .map(|&input| (input, input.layout.view_in(&order), input.shape()[axis] * inner));
    join(builder, pieces, Layout::dense(&shape, order.iter().copied()))
}

/// Surrounds `input` with the splat `value`; `padding` holds the amounts before and after for each axis.
pub(crate) fn pad(
    builder: &mut Builder,
    input: &Value,
    padding: &[usize],
    value: &Value,
) -> Result<Value> {
    padding.chunks(2).enumerate().rev().try_fold(input.clone(), |inner, (axis, amounts)| {
        let border = |extent: usize| {
            let mut shape = Shape::from(inner.shape());
            shape[axis] = extent;
            (extent > 0).then(|| value.splat(&shape))
        };
        let (before, after) = (border(amounts[0]), border(amounts[1]));
        let pieces: SmallVec<[&Value; 3]> = before.iter().chain([&inner]).chain(&after).collect();
        concat(builder, &pieces, axis)
    })
}
