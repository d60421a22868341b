//! Pooling. Padding counts neither towards a maximum nor in the divisor of an average.

use bytemuck::cast_slice_mut;

use super::accumulate::Accumulator;
use super::scalar::{Bounds, Extremum, Scale};
use super::window::Slide;
use crate::element::Element;
use crate::error::{Result, require};
use crate::layout::Layout;
use crate::plan::{Areas, Builder, Place, Producer, Scratch, Task, Value};
use crate::tensor::{checked_size, count_of};

/// Turns the sums of a pixel's channels, and the number of pixels in them, into its results.
type Finish = Box<dyn Fn(&mut [u8], usize) -> Result<()> + Send + Sync>;

struct Pool {
    /// A dense image.
    place: Place,
    slides: [Slide; 2],
    channels: usize,
    accumulator: Accumulator,
    finish: Option<Finish>,
}

impl Producer for Pool {
    fn produce(&self, task: &Task<'_>, scratch: &mut Scratch) -> Result<usize> {
        let (area, [rows, columns]) = (task.area(), self.slides);
        let (source, pixel) =
            (task.read(&self.place), self.channels * self.accumulator.input.width());
        let pitch = self.channels * self.accumulator.lanes.width();
        let results = scratch.produced.sized(area.rows * pitch);
        self.accumulator.start(results);
        for (index, results) in (area.row..).zip(results.chunks_mut(pitch)) {
            let (line, column) = (index / columns.output, index % columns.output);
            let (image, ys, xs) =
                (line / rows.output, rows.covered(line % rows.output), columns.covered(column));
            require!(
                !ys.is_empty() && !xs.is_empty(),
                "has a window that lies wholly in the padding"
            );
            for y in ys.clone() {
                let first = (image * rows.input + y) * columns.input + xs.start;
                let pixels = &source[first * pixel..][..xs.len() * pixel];
                self.accumulator.add(task.vectors(), results, pixels, &mut scratch.panel)?;
            }
            if let Some(finish) = &self.finish {
                finish(results, ys.len() * xs.len())?;
            }
        }
        Ok(pitch)
    }
}

fn pool(
    builder: &mut Builder,
    input: &Value,
    slides @ [rows, columns]: [Slide; 2],
    (accumulator, finish): (Accumulator, Option<Finish>),
    element: Element,
) -> Result<Value> {
    let (input, channels) = (builder.dense(input)?, input.shape()[3]);
    let shape = [input.shape()[0], rows.output, columns.output, channels];
    checked_size(element, count_of(&shape))?;
    let work = count_of(&[4, rows.kernel.min(rows.input), columns.kernel.min(columns.input)]);
    let mut areas = Areas::contiguous(count_of(&shape[..3]), channels, work);
    areas.size[1] = channels;
    let (lanes, place) = (accumulator.lanes.element(), builder.read(&input));
    let pooled = builder.produce(
        Pool { place, slides, channels, accumulator, finish },
        (areas, (areas.elements() / 16).saturating_mul(work)),
        lanes,
        Layout::row_major(&shape),
    );
    builder.map([&pooled], |program, [value]| Ok(program.convert(value, element)))
}

pub(crate) fn max_pool(
    builder: &mut Builder,
    input: &Value,
    slides: [Slide; 2],
    ignore_nan: bool,
) -> Result<Value> {
    let largest = Accumulator::extremum(input.element, Extremum { largest: true, ignore_nan });
    pool(builder, input, slides, (largest, None), input.element)
}

/// `zero_points` are those of the input and of the output.
pub(crate) fn avg_pool(
    builder: &mut Builder,
    input: &Value,
    slides: [Slide; 2],
    zero_points: [i64; 2],
    element: Element,
) -> Result<Value> {
    if !element.is_integer() {
        let divide = |sums: &mut [u8], count: usize| {
            cast_slice_mut::<_, f64>(sums).iter_mut().for_each(|sum| *sum /= count as f64);
            Ok(())
        };
        let average = (Accumulator::float_sum(input.element), Some(Box::new(divide) as _));
        return pool(builder, input, slides, average, element);
    }
    let (bounds, sums) = (Bounds::of(element), Bounds::of(Element::I32));
    let add = move |sum, value| sums.add(sum, sums.sub(value, zero_points[0])?);
    let divide = move |results: &mut [u8], count: usize| {
        let scale = Scale::<true>::reciprocal(count);
        for sum in cast_slice_mut::<_, i64>(results) {
            *sum = bounds.saturate(sums.add(scale.apply_32(*sum, false)?, zero_points[1])?);
        }
        Ok(())
    };
    let average = (Accumulator::checked(input.element, add), Some(Box::new(divide) as _));
    pool(builder, input, slides, average, element)
}
