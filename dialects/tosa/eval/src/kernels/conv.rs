//! Convolutions and matrix products, as dot products.
//!
//! Floats narrower than `f32` are summed in `f32`. Padding is multiplied like any other zero, which the
//! specification allows: an infinite weight over it gives NaN.

use std::sync::atomic::AtomicBool;

use super::convert::cast;
use super::dot::{Checked, Double, Products, Single, Terms, Unchecked, Weights, float_accumulator};
use super::elementwise::add;
use super::layout::take;
use super::map::{try_unary, unary};
use super::scalar::Bounds;
use super::window::Slide;
use crate::element::Element;
use crate::error::{Result, require};
use crate::tensor::{Shape, Tensor, checked_size, count_of};
use crate::view::View;

/// The two operands of the dot products, and how they are summed.
pub(crate) struct Factors<'f> {
    pub left: &'f Tensor,
    pub right: &'f Tensor,
    pub zero_points: [i64; 2],
    pub accumulator: Element,
    /// Whether to use vector instructions beyond the architecture's baseline. The bits are the same.
    pub wide_vectors: bool,
}

/// The operands without their zero points, dense, and in the type that is fastest for summing them exactly.
struct Prepared<'f> {
    left: Tensor,
    right: Tensor,
    factors: &'f Factors<'f>,
}

impl<'f> Prepared<'f> {
    /// `depth` is the number of terms in each sum.
    fn new(factors: &'f Factors<'f>, depth: usize) -> Result<Self> {
        let Factors { left, right, zero_points, accumulator, .. } = *factors;
        if !accumulator.is_integer() {
            let element = float_accumulator([left.element(), right.element(), accumulator]);
            return Ok(Self {
                left: cast(left, element)?.dense()?,
                right: cast(right, element)?.dense()?,
                factors,
            });
        }
        let largest_term =
            magnitude(left, zero_points[0]).saturating_mul(magnitude(right, zero_points[1]));
        let element = match largest_term.saturating_mul(depth as u64) {
            sum if sum > *accumulator.range().end() as u64 => Element::I64,
            sum if sum <= i32::MAX as u64 => Element::I32,
            sum if sum < 1 << f64::MANTISSA_DIGITS => Element::F64,
            _ => Element::I64,
        };
        let centered = |operand: &Tensor, zero_point: i64| match element {
            Element::F64 => {
                unary(operand, element, |value: f64| value - zero_point as f64)?.dense()
            }
            _ => try_unary(operand, element, |value| {
                Bounds::of(Element::I64).sub(value, zero_point)
            })?
            .dense(),
        };
        Ok(Self {
            left: centered(left, zero_points[0])?,
            right: centered(right, zero_points[1])?,
            factors,
        })
    }

    fn sum(&self, terms: &Terms, weights: &Weights) -> Result<Tensor> {
        let Factors { accumulator, wide_vectors, .. } = *self.factors;
        let products =
            Products { left: &self.left, right: &self.right, terms, weights, wide_vectors };
        match self.left.element() {
            Element::F32 => products.sum(Single),
            Element::F64 if accumulator.is_integer() => cast(&products.sum(Double)?, Element::I64),
            Element::F64 => products.sum(Double),
            Element::I32 => products.sum(Unchecked),
            _ => {
                let Bounds { least, most, .. } = Bounds::of(accumulator);
                let has_overflowed = AtomicBool::new(false);
                let sums =
                    products.sum(Checked { least, most, has_overflowed: &has_overflowed })?;
                require!(
                    !has_overflowed.into_inner(),
                    "overflows: a sum leaves {accumulator}, which holds {least} to {most}"
                );
                Ok(sums)
            }
        }
    }
}

/// The largest distance of an element from the zero point, and at least 1.
fn magnitude(operand: &Tensor, zero_point: i64) -> u64 {
    let mut largest = 1;
    operand.scan::<i64>(&mut |values| {
        largest = values.iter().fold(largest, |most, v| most.max(v.abs_diff(zero_point)))
    });
    largest
}

/// Multiplies matrices, whose leading axes are broadcast to those of `shape`.
/// The right matrices have their terms along the last axis if `transposed`.
pub(crate) fn matmul(
    factors: &Factors<'_>,
    transposed: bool,
    shape: &[usize],
    element: Element,
) -> Result<Tensor> {
    let (batch, [rows, columns]) =
        (&shape[..shape.len() - 2], [shape[shape.len() - 2], shape[shape.len() - 1]]);
    let depth = factors.left.shape().last().copied().unwrap_or(1);
    checked_size(Element::I64, count_of(batch).saturating_mul(rows))?;
    let prepared = Prepared::new(factors, depth)?;
    let left_starts = matrix_starts(&prepared.left, batch);
    let rows = left_starts
        .iter()
        .flat_map(|start| (0..rows).map(move |row| start + row * depth))
        .collect();
    let (column_stride, term_stride) = if transposed { (depth, 1) } else { (1, columns) };
    let weights = Weights::Matrices {
        starts: matrix_starts(&prepared.right, batch),
        columns,
        column_stride,
        term_stride,
    };
    let sums = prepared.sum(&Terms { rows, taps: vec![0], run: depth }, &weights)?;
    // Even where the type stays, this gives every NaN the same bits.
    let sums = if element.is_integer() {
        cast(&sums, element)?
    } else {
        unary(&sums, element, |sum: f64| sum)?
    };
    Ok(sums.reshaped(shape))
}

/// Where the matrix of each batch starts in `operand`.
fn matrix_starts(operand: &Tensor, batch: &[usize]) -> Vec<usize> {
    let (shape, strides) = (operand.shape(), operand.strides());
    let lacking = batch.len() + 2 - shape.len();
    batch.iter().enumerate().fold(vec![0], |starts, (axis, &extent)| {
        let own = axis.checked_sub(lacking).filter(|&own| shape[own] != 1);
        let stride = own.map_or(0, |own| strides[own] as usize);
        outer_sum(&starts, (0..extent).map(|index| index * stride))
    })
}

/// Each of `outer` plus each of `inner`, in row-major order.
fn outer_sum(outer: &[usize], inner: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
    outer.iter().flat_map(|&base| inner.clone().map(move |offset| base + offset)).collect()
}

/// Convolves along the axes between the first and the last, adds the bias, and gives the result `shape`.
pub(crate) fn convolve(
    factors: &Factors<'_>,
    slides: &[Slide],
    depthwise: bool,
    bias: &Tensor,
    shape: &[usize],
    element: Element,
) -> Result<Tensor> {
    let (channels, outputs) = (factors.left.shape()[slides.len() + 1], shape[slides.len() + 1]);
    let tap_count = count_of(&slides.iter().map(|slide| slide.kernel).collect::<Shape>());
    let depth = if depthwise { tap_count } else { tap_count.saturating_mul(channels) };
    checked_size(Element::I64, count_of(&shape[..=slides.len()]))?;
    let mut prepared = Prepared::new(factors, depth)?;
    if depthwise {
        prepared.left = repeat_channels(&prepared.left, outputs / channels)?;
    }
    let spreads = slides.iter().map(|slide| slide.spread()).collect::<Result<Vec<_>>>()?;
    for (axis, spread) in spreads.iter().enumerate().rev() {
        prepared.left = take(&prepared.left, axis + 1, &spread.sources)?.dense()?;
    }

    let strides: Shape = prepared.left.strides().iter().map(|&stride| stride as usize).collect();
    let images = (0..shape[0]).map(|image| image * strides[0]).collect();
    let mut terms =
        Terms { rows: images, taps: vec![0], run: if depthwise { outputs } else { channels } };
    for (axis, (slide, spread)) in slides.iter().zip(&spreads).enumerate() {
        let stride = strides[axis + 1];
        terms.rows = outer_sum(&terms.rows, spread.starts.iter().map(|start| start * stride));
        if axis + 1 == slides.len() && spread.step == 1 && !depthwise {
            // The pixels under one line of the kernel are neighbours in memory.
            terms.run *= slide.kernel;
        } else {
            terms.taps =
                outer_sum(&terms.taps, (0..slide.kernel).map(|tap| tap * spread.step * stride));
        }
    }
    let weights = match depthwise {
        true => Weights::Depthwise,
        false => Weights::Matrices {
            starts: vec![0],
            columns: outputs,
            column_stride: depth,
            term_stride: 1,
        },
    };
    let sums = cast(&prepared.sum(&terms, &weights)?, element)?;
    add([&sums.reshaped(shape), &cast(bias, element)?], element)
}

/// Repeats each channel `times` times, so that each output of a depthwise convolution has its own.
fn repeat_channels(input: &Tensor, times: usize) -> Result<Tensor> {
    let mut shape = Shape::from(input.shape());
    *shape.last_mut().expect("an image has channels") *= times;
    input.viewed(&View::new(0, &[(input.count(), 1), (times, 0)]), &shape)?.dense()
}
