//! Reductions along one axis.
//!
//! Floats are summed and multiplied in `f64`, in order, and rounded once.

use super::layout::transpose;
use super::map::{try_unary, unary};
use super::scalar::{Bounds, Extremum, is_nan};
use crate::element::Element;
use crate::error::Result;
use crate::lane::Lane;
use crate::parallel::{for_each_part, items_per_part};
use crate::tensor::{Shape, Tensor, allocate, checked_size, count_of};

/// Up to this length a splat's line is reduced element by element, like any other; past it, by a formula.
const LONGEST_WALKED_SPLAT: usize = 1 << 16;

/// Computes a result from the elements along the axis, of which there is at least one.
type LineKernel<'k, T, U> = &'k (dyn Fn(&[T]) -> Result<U> + Sync);

/// Applies `kernel` to each line along `axis`, which keeps the extent 1.
pub(super) fn reduce_lines<T: Lane, U: Lane>(
    input: &Tensor,
    axis: usize,
    element: Element,
    kernel: LineKernel<'_, T, U>,
) -> Result<Tensor> {
    let (length, shape) = (input.shape()[axis], reduced_shape(input, axis));
    checked_size(Element::F64, length)?;
    if input.is_splat() {
        return Tensor::from_values(element, &shape, &[kernel(&vec![input.first(); length])?]);
    }
    let perms: Shape = (0..shape.len()).filter(|&other| other != axis).chain([axis]).collect();
    let lines = transpose(input, &perms)?;
    let mut bytes = allocate(element, count_of(&shape))?;
    let (width, line_bytes, per_part) =
        (element.width(), length * input.element().width(), items_per_part(length));
    for_each_part(&mut bytes, per_part * width, input.count(), &|part, out| {
        let mut line = vec![T::default(); length];
        let stored = lines.bytes()[part * per_part * line_bytes..].chunks(line_bytes);
        let results = stored.take(out.len() / width).map(|bytes| {
            T::decode(input.element(), bytes, &mut line);
            kernel(&line)
        });
        U::encode(element, &results.collect::<Result<Vec<U>>>()?, out);
        Ok(())
    })?;
    Ok(Tensor::new(element, &shape, bytes))
}

fn reduced_shape(input: &Tensor, axis: usize) -> Shape {
    let mut shape = Shape::from(input.shape());
    shape[axis] = 1;
    shape
}

/// One element of each line of a splat, or else the whole input: all that an extremum depends on.
fn without_repeats(input: &Tensor, axis: usize) -> Tensor {
    if input.is_splat() { input.reshaped(&reduced_shape(input, axis)) } else { input.clone() }
}

/// The length of the lines of a splat that is too long to walk.
fn long_splat(input: &Tensor, axis: usize) -> Option<usize> {
    Some(input.shape()[axis]).filter(|&length| input.is_splat() && length > LONGEST_WALKED_SPLAT)
}

fn fold<T: Lane>(line: &[T], step: impl Fn(T, T) -> T) -> Result<T> {
    Ok(line[1..].iter().fold(line[0], |result, &value| step(result, value)))
}

pub(crate) fn sum(input: &Tensor, axis: usize, element: Element) -> Result<Tensor> {
    let (bounds, one) = (Bounds::of(element), without_repeats(input, axis));
    match (long_splat(input, axis), element.is_integer()) {
        (Some(length), true) => {
            try_unary(&one, element, |value: i64| bounds.check(i128::from(value) * length as i128))
        }
        (Some(length), false) => unary(&one, element, |value: f64| value * length as f64),
        (None, true) => reduce_lines(input, axis, element, &|line| {
            line.iter().try_fold(0, |sum, &value| bounds.add(sum, value))
        }),
        (None, false) => {
            reduce_lines(input, axis, element, &|line| fold(line, |sum: f64, value| sum + value))
        }
    }
}

/// An integer product keeps its low bits.
pub(crate) fn product(input: &Tensor, axis: usize, element: Element) -> Result<Tensor> {
    let one = without_repeats(input, axis);
    match (long_splat(input, axis), element.is_integer()) {
        (Some(length), true) => unary(&one, element, |value: i64| {
            let (high, low) = ((length as u64 >> 32) as u32, length as u32);
            value
                .wrapping_pow(1 << 16)
                .wrapping_pow(1 << 16)
                .wrapping_pow(high)
                .wrapping_mul(value.wrapping_pow(low))
        }),
        (Some(length), false) => unary(&one, element, |value: f64| libm::pow(value, length as f64)),
        (None, true) => reduce_lines(input, axis, element, &|line| fold(line, i64::wrapping_mul)),
        (None, false) => reduce_lines(input, axis, element, &|line| {
            fold(line, |product: f64, value| product * value)
        }),
    }
}

/// Also "any" and "all", which are the largest and the smallest boolean.
pub(crate) fn extremum(input: &Tensor, axis: usize, which: Extremum) -> Result<Tensor> {
    let (input, element) = (&without_repeats(input, axis), input.element());
    match element.is_integer() {
        true => reduce_lines(input, axis, element, &|line| {
            fold::<i64>(line, |best, value| which.pick(best, value))
        }),
        false => reduce_lines(input, axis, element, &|line| {
            fold::<f64>(line, |best, value| which.pick(best, value))
        }),
    }
}

/// The first position of the extremum. The axis keeps the extent 1.
pub(crate) fn position(
    input: &Tensor,
    axis: usize,
    which: Extremum,
    element: Element,
) -> Result<Tensor> {
    fn find<T: Lane>(line: &[T], which: Extremum, element: Element) -> Result<i64> {
        let best = fold(line, |best, value| which.pick(best, value))?;
        let position =
            line.iter().position(|&value| value == best || (is_nan(value) && is_nan(best)));
        Bounds::of(element).check(position.unwrap_or(0) as i128)
    }
    let input = &without_repeats(input, axis);
    match input.element().is_integer() {
        true => reduce_lines(input, axis, element, &|line| find::<i64>(line, which, element)),
        false => reduce_lines(input, axis, element, &|line| find::<f64>(line, which, element)),
    }
}
