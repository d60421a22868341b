//! Pooling. Padding counts neither towards a maximum nor in the divisor of an average.

use super::scalar::{Bounds, Extremum, Scale};
use super::window::Slide;
use crate::element::Element;
use crate::error::{Result, require};
use crate::lane::Lane;
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::{Tensor, allocate, count_of};

/// Updates the results of all channels from something of type `With`.
type Update<'u, T, With> = &'u (dyn Fn(&mut [T], &With) -> Result<()> + Sync);

/// How a pool combines the pixels of a window.
struct Pool<'p, T> {
    start: T,
    add: Update<'p, T, [T]>,
    /// Also takes the number of pixels that were added.
    finish: Update<'p, T, usize>,
}

impl<T: Lane> Pool<'_, T> {
    fn run(&self, input: &Tensor, [rows, columns]: [Slide; 2], element: Element) -> Result<Tensor> {
        let (input, channels) = (input.dense()?, input.shape()[3]);
        let shape = [input.shape()[0], rows.output, columns.output, channels];
        let mut bytes = allocate(element, count_of(&shape))?;
        let (pixel_in, pixel_out) =
            (channels * input.element().width(), channels * element.width());
        let work = count_of(&[channels, rows.kernel, columns.kernel]);
        let per_part = items_per_part(work);
        for_each_part(
            &mut bytes,
            per_part * pixel_out,
            work.saturating_mul(count_of(&shape[..3])),
            &|part, out| {
                let (mut results, mut pixel) =
                    (vec![self.start; channels], vec![self.start; channels]);
                for (index, out) in (part * per_part..).zip(out.chunks_mut(pixel_out)) {
                    let (image, row) = (
                        index / columns.output / rows.output,
                        index / columns.output % rows.output,
                    );
                    let (ys, xs) = (rows.covered(row), columns.covered(index % columns.output));
                    require!(
                        !ys.is_empty() && !xs.is_empty(),
                        "has a window that lies wholly in the padding"
                    );
                    results.fill(self.start);
                    for y in ys.clone() {
                        let line =
                            &input.bytes()[(image * rows.input + y) * columns.input * pixel_in..];
                        for x in xs.clone() {
                            T::decode(input.element(), &line[x * pixel_in..], &mut pixel);
                            (self.add)(&mut results, &pixel)?;
                        }
                    }
                    (self.finish)(&mut results, &(ys.len() * xs.len()))?;
                    T::encode(element, &results, out);
                }
                Ok(())
            },
        )?;
        Ok(Tensor::new(element, &shape, bytes))
    }
}

#[inline]
fn combine<T: Lane>(
    results: &mut [T],
    pixel: &[T],
    step: impl Fn(T, T) -> Result<T>,
) -> Result<()> {
    for (result, &value) in results.iter_mut().zip(pixel) {
        *result = step(*result, value)?;
    }
    Ok(())
}

pub(crate) fn max_pool(input: &Tensor, slides: [Slide; 2], ignore_nan: bool) -> Result<Tensor> {
    fn run<T: Lane>(
        input: &Tensor,
        slides: [Slide; 2],
        start: T,
        which: Extremum,
    ) -> Result<Tensor> {
        let add = &|results: &mut [T], pixel: &[T]| {
            combine(results, pixel, |best, value| Ok(which.pick(best, value)))
        };
        Pool { start, add, finish: &|_, _| Ok(()) }.run(input, slides, input.element())
    }
    let which = Extremum { largest: true, ignore_nan };
    match input.element().is_integer() {
        true => run(input, slides, i64::MIN, which),
        false => run(input, slides, if ignore_nan { f64::NAN } else { f64::NEG_INFINITY }, which),
    }
}

/// `zero_points` are those of the input and of the output.
pub(crate) fn avg_pool(
    input: &Tensor,
    slides: [Slide; 2],
    zero_points: [i64; 2],
    element: Element,
) -> Result<Tensor> {
    if !element.is_integer() {
        let add =
            &|sums: &mut [f64], pixel: &[f64]| combine(sums, pixel, |sum, value| Ok(sum + value));
        let finish = &|sums: &mut [f64], &count: &usize| {
            sums.iter_mut().for_each(|sum| *sum /= count as f64);
            Ok(())
        };
        return Pool { start: -0.0, add, finish }.run(input, slides, element);
    }
    let (bounds, accumulator) = (Bounds::of(element), Bounds::of(Element::I32));
    let add = &|sums: &mut [i64], pixel: &[i64]| {
        combine(sums, pixel, |sum, value| {
            accumulator.add(sum, accumulator.sub(value, zero_points[0])?)
        })
    };
    let finish = &|sums: &mut [i64], &count: &usize| {
        let scale = Scale::reciprocal(count);
        for sum in sums {
            *sum = bounds.saturate(accumulator.add(scale.apply_32(*sum, false)?, zero_points[1])?);
        }
        Ok(())
    };
    Pool { start: 0, add, finish }.run(input, slides, element)
}
