//! Reductions along one axis, which keeps the extent 1.
//!
//! Floats are summed and multiplied in `f64`, in order, and rounded once.

use super::accumulate::Accumulator;
use super::scalar::{Bounds, Checked, Extremum, is_nan};
use crate::block::Block;
use crate::element::Element;
use crate::error::Result;
use crate::lane::Lane;
use crate::layout::Layout;
use crate::plan::{Areas, Builder, Place, Producer, Scratch, Task, Value, even_parts};
use crate::tensor::{Shape, Tensor};
use crate::view::View;

/// Up to this length a splat's line is reduced element by element, like any other; past it, by a formula.
const LONGEST_WALKED_SPLAT: usize = 1 << 16;
/// The most lines that are reduced side by side.
const MOST_LINES: usize = 64;
/// The elements that are gathered at a time, which stay in the first cache.
const GATHERED: usize = 2048;
/// The elements that make a task.
const TASK_ELEMENTS: usize = 1 << 14;

struct Reduction {
    place: Place,
    /// The first element of each line.
    lines: View,
    length: usize,
    stride: isize,
    accumulator: Accumulator,
}

impl Producer for Reduction {
    fn produce(&self, task: &Task<'_>, scratch: &mut Scratch) -> Result<usize> {
        let (area, width) = (task.area(), self.accumulator.input.width());
        let (pitch, lines) = (area.columns * self.accumulator.lanes.width(), self.lines.axes()[0]);
        let (results, source) = (scratch.produced.sized(area.rows * pitch), task.read(&self.place));
        self.accumulator.start(results);
        let most_rows = (GATHERED / area.columns).next_multiple_of(16);
        for (row, results) in (area.row..).zip(results.chunks_mut(pitch)) {
            let start = self.lines.offset(row * lines.extent + area.column);
            for position in (0..self.length).step_by(most_rows) {
                let block = Block {
                    start: start.wrapping_add_signed(position as isize * self.stride) * width,
                    rows: most_rows.min(self.length - position),
                    row_stride: self.stride * width as isize,
                    columns: area.columns,
                    column_stride: lines.stride * width as isize,
                    width,
                };
                let rows = block.rows_in(task.vectors(), source, &mut scratch.gathered);
                self.accumulator.add(task.vectors(), results, rows, &mut scratch.panel)?;
            }
        }
        Ok(pitch)
    }
}

/// The results lie in memory as the lines do.
fn reduce(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    accumulator: Accumulator,
    element: Element,
) -> Result<Value> {
    let (length, stride) = (input.shape()[axis], input.layout.strides[axis]);
    let shape = reduced_shape(input, axis);
    let firsts = match input.is_splat() {
        true => input.splat(&Shape::from_elem(1, shape.len())).layout,
        false => first_of_each_line(input, axis).layout,
    };
    let order = firsts.order();
    let (lines, count) = (firsts.view_in(&order), firsts.count());
    let row_length = lines.axes()[0].extent;
    let (rows, columns) = (count / row_length, row_length.min(MOST_LINES));
    let most_rows = TASK_ELEMENTS.div_ceil(length.saturating_mul(columns));
    let size = [rows.div_ceil(even_parts(rows, most_rows)), columns];
    let areas = Areas { batches: 1, rows, row_length, size };

    let (lanes, place) = (accumulator.lanes.element(), builder.read(input));
    let layout = Layout::dense(&firsts.shape, order.into_iter()).broadcast(&shape);
    let producer = Reduction { place, lines, length, stride, accumulator };
    let reduced =
        builder.produce(producer, (areas, count.saturating_mul(length) / 2), lanes, layout);
    builder.map([&reduced], |program, [value]| Ok(program.convert(value, element)))
}

fn reduced_shape(input: &Value, axis: usize) -> Shape {
    let mut shape = Shape::from(input.shape());
    shape[axis] = 1;
    shape
}

fn first_of_each_line(input: &Value, axis: usize) -> Value {
    input.with_layout(input.layout.sliced(&[], &reduced_shape(input, axis)))
}

/// One element of each line of a splat, or else the whole input: all that an extremum depends on.
fn without_repeats(input: &Value, axis: usize) -> Value {
    if input.is_splat() { first_of_each_line(input, axis) } else { input.clone() }
}

/// Applies `formula` to the element of a splat whose lines are too long to walk, and to their length.
fn on_long_splat(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    element: Element,
    integer: fn(i64, usize, Bounds) -> Checked,
    float: fn(f64, f64) -> f64,
) -> Option<Result<Value>> {
    let (length, bounds) = (input.shape()[axis], Bounds::of(element));
    (input.is_splat() && length > LONGEST_WALKED_SPLAT).then(|| {
        builder.map([&first_of_each_line(input, axis)], |program, [value]| {
            let result = if element.is_integer() {
                program.try_unary(value, Element::I64, move |value| integer(value, length, bounds))
            } else {
                let value = program.convert(value, Element::F64);
                program.unary(value, Element::F64, move |value| float(value, length as f64))
            };
            Ok(program.convert(result, element))
        })
    })
}

pub(crate) fn sum(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    element: Element,
) -> Result<Value> {
    let integer = |value, length, bounds: Bounds| bounds.check(i128::from(value) * length as i128);
    on_long_splat(builder, input, axis, element, integer, |value, length| value * length)
        .unwrap_or_else(|| {
            let bounds = Bounds::of(element);
            let accumulator = match element.is_integer() {
                true => {
                    Accumulator::checked(input.element, move |sum, value| bounds.add(sum, value))
                }
                false => Accumulator::float_sum(input.element),
            };
            reduce(builder, input, axis, accumulator, element)
        })
}

/// An integer product keeps its low bits.
pub(crate) fn product(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    element: Element,
) -> Result<Value> {
    let integer = |value: i64, length, _| {
        let (high, low) = ((length as u64 >> 32) as u32, length as u32);
        let power = value.wrapping_pow(1 << 16).wrapping_pow(1 << 16).wrapping_pow(high);
        Ok(power.wrapping_mul(value.wrapping_pow(low)))
    };
    on_long_splat(builder, input, axis, element, integer, libm::pow).unwrap_or_else(|| {
        let accumulator = match element.is_integer() {
            true => Accumulator::new(input.element, 1, i64::wrapping_mul),
            false => Accumulator::new(input.element, 1.0f64, |product, value: f64| product * value),
        };
        reduce(builder, input, axis, accumulator, element)
    })
}

/// Also "any" and "all", which are the largest and the smallest boolean.
pub(crate) fn extremum(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    which: Extremum,
) -> Result<Value> {
    let accumulator = Accumulator::extremum(input.element, which);
    reduce(builder, &without_repeats(input, axis), axis, accumulator, input.element)
}

/// The first position of the extremum, in a constant.
pub(crate) fn position(
    input: &Value,
    axis: usize,
    which: Extremum,
    element: Element,
) -> Result<Tensor> {
    fn find<T: Lane>(
        lines: &Tensor,
        length: usize,
        which: Extremum,
        bounds: Bounds,
    ) -> Result<Vec<i64>> {
        let mut line = vec![T::default(); length];
        let position = |bytes| {
            T::decode(lines.element(), bytes, &mut line);
            let best = line.iter().fold(line[0], |best, &value| which.pick(best, value));
            let position =
                line.iter().position(|&value| value == best || (is_nan(value) && is_nan(best)));
            Ok(bounds.check(position.unwrap_or(0) as i128)?)
        };
        lines.bytes().chunks(length * lines.element().width()).map(position).collect()
    }
    let (input, shape) = (without_repeats(input, axis), reduced_shape(input, axis));
    let perms: Shape = (0..shape.len()).filter(|&other| other != axis).chain([axis]).collect();
    let lines = input.with_layout(input.layout.transposed(&perms)).tensor()?;
    let (length, bounds) = (input.shape()[axis], Bounds::of(element));
    let positions = match input.element.is_integer() {
        true => find::<i64>(&lines, length, which, bounds)?,
        false => find::<f64>(&lines, length, which, bounds)?,
    };
    Tensor::from_values(element, &shape, &positions)
}
