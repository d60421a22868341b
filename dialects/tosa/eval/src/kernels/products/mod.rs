//! Convolutions and matrix products, as dot products.
//!
//! Floats narrower than `f32` are summed in `f32`. Padding is multiplied like any other zero, which the
//! specification allows: an infinite weight over it gives NaN.

mod padding;
mod sums;
mod tile;

use std::iter;

use self::padding::{PaddedAxis, Padding};
use self::sums::{Left, Panels, Products, Right};
use self::tile::Arithmetic;
use super::concat;
use super::convert::cast;
use super::scalar::{Bounds, magnitude};
use super::window::{Slide, Spread};
use crate::element::Element;
use crate::error::Result;
use crate::layout::Layout;
use crate::plan::{Builder, Value};
use crate::tensor::{Shape, Tensor, checked_size, count_of};
use crate::view::View;

/// The two operands of the dot products, and the type that they are summed in.
pub(crate) struct Factors {
    pub left: Value,
    pub right: Value,
    pub zero_points: [i64; 2],
    pub accumulator: Element,
}

impl Factors {
    /// The fastest way to sum `terms` products that is exact for integers.
    fn arithmetic(&self, terms: usize, is_depthwise: bool) -> Arithmetic {
        let operands = [self.left.element, self.right.element];
        if !self.accumulator.is_integer() {
            // The product of a value and a block's scale may lie outside the range of `f32`.
            let is_wide = |element| matches!(element, Element::F64 | Element::Scaled(_));
            let is_wide = operands.into_iter().chain([self.accumulator]).any(is_wide);
            return if is_wide { Arithmetic::Double } else { Arithmetic::Single };
        }
        let Bounds { least, most, .. } = Bounds::of(self.accumulator);
        let [left, right] = [0, 1].map(|side| magnitude(operands[side], self.zero_points[side]));
        let is_short = |side: usize| match self.zero_points[side] {
            0 => matches!(operands[side], Element::Signed(..=16) | Element::Unsigned(..=15)),
            _ => [left, right][side] <= i16::MAX as u64,
        };
        match left.saturating_mul(right).saturating_mul(terms as u64) {
            sum if sum > most as u64 => Arithmetic::Checked(least, most),
            sum if sum <= i32::MAX as u64 && is_depthwise => Arithmetic::Words,
            sum if sum <= i32::MAX as u64 && is_short(0) && is_short(1) => Arithmetic::Pairs,
            sum if sum < 1 << f64::MANTISSA_DIGITS => Arithmetic::Double,
            _ => Arithmetic::Checked(least, most),
        }
    }

    /// The operands without their zero points, as words of the arithmetic. The terms of both lie along the last axis.
    fn words(&self, builder: &mut Builder, arithmetic: Arithmetic) -> Result<[Value; 2]> {
        let mut words = |operand: &Value, zero_point| {
            builder.fold(operand, |builder| {
                let centered = centered(builder, operand, zero_point, arithmetic.operand())?;
                if arithmetic == Arithmetic::Pairs {
                    in_pairs(builder, &centered)
                } else {
                    Ok(centered)
                }
            })
        };
        Ok([words(&self.left, self.zero_points[0])?, words(&self.right, self.zero_points[1])?])
    }
}

fn centered(
    builder: &mut Builder,
    operand: &Value,
    zero_point: i64,
    element: Element,
) -> Result<Value> {
    if zero_point == 0 {
        return cast(builder, operand, element);
    }
    builder.map([operand], |program, [value]| {
        let difference = match magnitude(value.element, zero_point) <= i64::MAX as u64 {
            true => program.unary(value, Element::I64, move |value: i64| value - zero_point),
            false => program.try_unary(value, Element::I64, move |value| {
                Bounds::of(Element::I64).sub(value, zero_point)
            }),
        };
        Ok(match element.is_integer() {
            true => program.retyped(difference, element),
            false => program.cast(difference, element),
        })
    })
}

/// Makes a word of each two neighbours along the last axis, which gets a zero at its end if it is odd.
fn in_pairs(builder: &mut Builder, halves: &Value) -> Result<Value> {
    let (mut shape, last) = (Shape::from(halves.shape()), halves.shape().len() - 1);
    let mut padding = vec![0; 2 * shape.len()];
    padding[2 * last + 1] = shape[last] % 2;
    let zero = Value::from(&Tensor::from_values(halves.element, &[], &[0i64])?);
    let even = concat::pad(builder, halves, &padding, &zero)?;
    shape[last] = shape[last].div_ceil(2);
    let place = builder.dense(&even)?.place;
    Ok(Value { place, element: Element::I32, layout: Layout::row_major(&shape) })
}

/// The loops of some axes of a value, in bytes.
fn byte_loops(
    value: &Value,
    axes: std::ops::Range<usize>,
) -> impl DoubleEndedIterator<Item = (usize, isize)> {
    let width = value.element.width() as isize;
    axes.map(move |axis| (value.shape()[axis], value.layout.strides[axis] * width))
}

fn byte_stride(value: &Value, axis: usize) -> isize {
    value.layout.strides[axis] * value.element.width() as isize
}

/// The byte at which each element of some axes starts.
fn byte_view(value: &Value, axes: std::ops::Range<usize>) -> View {
    View::new(value.layout.start * value.element.width(), byte_loops(value, axes))
}

/// Weights whose last two axes are the columns and the terms.
fn right_of(builder: &mut Builder, weights: &Value) -> Right {
    let columns = weights.shape().len() - 2;
    Right {
        place: builder.read(weights),
        batches: byte_view(weights, 0..columns),
        term_stride: byte_stride(weights, columns + 1),
        column_stride: byte_stride(weights, columns),
    }
}

/// The axes with the last two swapped.
fn swap_last_axes(value: &Value) -> Value {
    let mut perms: Shape = (0..value.shape().len()).collect();
    perms.swap(value.shape().len() - 2, value.shape().len() - 1);
    value.with_layout(value.layout.transposed(&perms))
}

/// Multiplies matrices, whose leading axes are broadcast to those of `shape`.
/// The right matrices have their terms along the last axis if `transposed`.
pub(crate) fn matmul(
    builder: &mut Builder,
    mut factors: Factors,
    transposed: bool,
    shape: &[usize],
    element: Element,
) -> Result<Value> {
    let (rank, terms) = (shape.len(), factors.left.shape().last().copied().unwrap_or(1));
    checked_size(element, count_of(shape))?;
    if !transposed {
        factors.right = swap_last_axes(&factors.right);
    }
    let arithmetic = factors.arithmetic(terms, false);
    let [mut left, right] = factors.words(builder, arithmetic)?;
    if left.shape().last() != Some(&1) && left.layout.strides.last() != Some(&1) {
        left = builder.fold(&left, |builder| concat::copy(builder, &left))?;
    }
    let [left, right] = [left, right].map(|operand| {
        let matrix = &operand.shape()[operand.shape().len() - 2..];
        operand.with_layout(operand.layout.broadcast(&[&shape[..rank - 2], matrix].concat()))
    });
    let right = right_of(builder, &right);
    // Batches that share their weights are just more rows.
    let batch_axes = if right.batches.period() == 1 { 0 } else { rank - 2 };
    let left = Left {
        place: builder.read(&left),
        batches: byte_view(&left, 0..batch_axes),
        rows: View::new(0, byte_loops(&left, batch_axes..rank - 1)),
        taps: vec![0],
        run: left.shape()[rank - 1],
        padding: None,
        channels: 0,
    };
    let panels = Panels::new(shape[rank - 1], arithmetic, builder.vectors);
    let (batches, rows) = (count_of(&shape[..batch_axes]), count_of(&shape[batch_axes..rank - 1]));
    let products =
        Products::new(left, right, (arithmetic, factors.accumulator), panels, rows, false);
    let areas = products.areas(batches, 1);
    let sums = builder.produce(products, areas, arithmetic.sum(), Layout::row_major(shape));
    rounded(builder, &sums, factors.accumulator, element)
}

/// Sums as the type of the result.
fn rounded(
    builder: &mut Builder,
    sums: &Value,
    accumulator: Element,
    element: Element,
) -> Result<Value> {
    match accumulator.is_integer() && !sums.element.is_integer() {
        true => cast(builder, sums, Element::I64).and_then(|exact| cast(builder, &exact, element)),
        false => cast(builder, sums, element),
    }
}

/// Convolves along the axes between the first and the last, adds the bias, and gives the result `shape`.
pub(crate) fn convolve(
    builder: &mut Builder,
    factors: Factors,
    slides: &[Slide],
    is_depthwise: bool,
    bias: &Value,
    (shape, element): (&[usize], Element),
) -> Result<Value> {
    let last = slides.len() + 1;
    let (channels, outputs) = (factors.left.shape()[last], shape[last]);
    let taps = count_of(&slides.iter().map(|slide| slide.kernel).collect::<Shape>());
    let terms = if is_depthwise { taps } else { taps.saturating_mul(channels) };
    checked_size(element, count_of(shape))?;
    checked_size(Element::I64, terms)?;
    let arithmetic = factors.arithmetic(terms, is_depthwise);
    let [mut image, weights] = factors.words(builder, arithmetic)?;
    let weights = match is_depthwise {
        true => {
            image = repeat_channels(builder, &image, outputs / channels)?;
            swap_last_axes(&builder.reshape(&weights, &[taps, outputs])?)
        }
        false => builder.reshape(&weights, &[outputs, weights.count() / outputs])?,
    };
    let panels = Panels::new(outputs, arithmetic, builder.vectors);
    let left = windows(builder, &image, slides, is_depthwise.then_some(panels.width))?;
    let (right, batch_axes) = (right_of(builder, &weights), usize::from(left.padding.is_some()));
    let (batches, rows) = (count_of(&shape[..batch_axes]), count_of(&shape[batch_axes..last]));
    let summing = (arithmetic, factors.accumulator);
    let products = Products::new(left, right, summing, panels, rows, is_depthwise);
    let areas = products.areas(batches, count_of(&shape[2..last]));
    let sums = builder.produce(products, areas, arithmetic.sum(), Layout::row_major(shape));
    let sums = rounded(builder, &sums, factors.accumulator, element)?;
    builder.map([&sums, bias], |program, [sum, bias]| {
        let bias = program.cast(bias, element);
        Ok(program.add([sum, bias], element))
    })
}

/// Where the window of each output pixel lies. A depthwise convolution reads `panel` channels at a time.
fn windows(
    builder: &mut Builder,
    image: &Value,
    slides: &[Slide],
    panel: Option<usize>,
) -> Result<Left> {
    let (last, width) = (slides.len() + 1, image.element.width());
    let (channels, channel_stride) = (image.shape()[last], byte_stride(image, last));
    let pixel = panel.unwrap_or(channels) * width;
    let is_in_place = panel.is_none()
        && (channels == 1 || channel_stride == width as isize)
        && image.layout.strides.iter().all(|&stride| stride >= 0)
        && !slides.iter().any(|slide| slide.is_padded());

    // For each axis: the first window, the stride of windows, and that of taps.
    let (mut steps, mut axes) = (Vec::new(), Vec::new());
    let mut stride = pixel;
    for (index, slide) in slides.iter().enumerate().rev() {
        let input_stride = byte_stride(image, index + 1);
        if is_in_place {
            let [windows, taps] =
                [slide.stride, slide.dilation].map(|it| input_stride.wrapping_mul(it as isize));
            steps.insert(0, (0, windows, taps as usize));
            continue;
        }
        let Spread { sources, start, stride: windows, step } = slide.spread()?;
        let [windows, taps] = [windows, step as isize].map(|it| it.wrapping_mul(stride as isize));
        steps.insert(0, (start * stride, windows, taps as usize));
        let outer = checked_size(Element::Signed(8), stride.saturating_mul(sources.len()))?;
        axes.insert(0, PaddedAxis { sources, input_stride, stride });
        stride = outer;
    }
    let (mut taps, mut run) = (vec![0], if panel.is_some() { 1 } else { channels });
    for (index, (slide, &(.., step))) in slides.iter().zip(&steps).enumerate() {
        if index + 1 == slides.len() && step == pixel && panel.is_none() {
            // The pixels under one line of the kernel are neighbours in memory.
            run *= slide.kernel;
        } else {
            let line = |first: usize| (0..slide.kernel).map(move |tap| first + tap * step);
            taps = taps.into_iter().flat_map(line).collect();
        }
    }
    let batch_axes = usize::from(!is_in_place);
    let pixels = iter::zip(slides, &steps).map(|(slide, &(_, stride, _))| (slide.output, stride));
    Ok(Left {
        place: builder.read(image),
        batches: byte_view(image, 0..batch_axes),
        rows: View::new(
            steps.iter().map(|(start, ..)| start).sum(),
            byte_loops(image, batch_axes..1).chain(pixels),
        ),
        taps,
        run,
        padding: (!is_in_place).then(|| Padding::new(axes, channel_stride, width)),
        channels,
    })
}

/// Repeats each channel `times` times, so that each output of a depthwise convolution has its own.
fn repeat_channels(builder: &mut Builder, image: &Value, times: usize) -> Result<Value> {
    let (mut shape, mut repeated) = (Shape::from(image.shape()), image.clone());
    *shape.last_mut().expect("an image has channels") *= times;
    repeated.layout.shape.push(times);
    repeated.layout.strides.push(0);
    builder.reshape(&repeated, &shape)
}
