//! Two-dimensional Fourier transforms, by radix 2 in `f64`.

use std::f64::consts::TAU;

use crate::element::Element;
use crate::error::{Result, require};
use crate::tensor::{Tensor, checked_size};

/// A real and an imaginary part.
type Complex = (f64, f64);

/// The transforms of the lines of one length.
struct Plan {
    length: usize,
    /// The first half of the roots of unity.
    roots: Vec<Complex>,
}

impl Plan {
    fn new(length: usize, inverse: bool) -> Result<Self> {
        require!(length.is_power_of_two(), "has the extent {length}, which must be a power of two");
        let turn = if inverse { TAU } else { -TAU };
        let root = |index: usize| {
            let (sin, cos) = libm::sincos(turn * index as f64 / length as f64);
            (if 4 * index == length { 0.0 } else { cos }, sin)
        };
        Ok(Self { length, roots: (0..length / 2).map(root).collect() })
    }

    /// Transforms the line of `values` that starts at its first element and has the given stride.
    fn transform(&self, values: &mut [Complex], stride: usize, line: &mut Vec<Complex>) {
        let reversed = |index: usize| {
            index.reverse_bits().unbounded_shr(usize::BITS - self.length.trailing_zeros())
        };
        line.clear();
        line.extend((0..self.length).map(|index| values[reversed(index) * stride]));
        for half in (0..self.length.trailing_zeros()).map(|stage| 1 << stage) {
            for block in line.chunks_mut(2 * half) {
                let (evens, odds) = block.split_at_mut(half);
                let roots = self.roots.iter().step_by(self.length / (2 * half));
                for ((even, odd), (cos, sin)) in evens.iter_mut().zip(odds).zip(roots) {
                    let turned = (odd.0 * cos - odd.1 * sin, odd.0 * sin + odd.1 * cos);
                    (*even, *odd) = (
                        (even.0 + turned.0, even.1 + turned.1),
                        (even.0 - turned.0, even.1 - turned.1),
                    );
                }
            }
        }
        values.iter_mut().step_by(stride).zip(line).for_each(|(slot, value)| *slot = *value);
    }
}

/// The real and imaginary parts of each image's transform, of which `shape` keeps the first columns.
pub(crate) fn fft2d(
    real: &Tensor,
    imaginary: Option<&Tensor>,
    inverse: bool,
    shape: &[usize],
    element: Element,
) -> Result<[Tensor; 2]> {
    let (height, width) = (real.shape()[1], real.shape()[2]);
    checked_size(Element::F64, real.count())?;
    let (columns, rows) = (Plan::new(height, inverse)?, Plan::new(width, inverse)?);
    let mut values: Vec<Complex> =
        real.dense()?.values().into_iter().map(|value| (value, 0.0)).collect();
    if let Some(imaginary) = imaginary {
        values.iter_mut().zip(imaginary.dense()?.values()).for_each(|(slot, value)| slot.1 = value);
    }
    let mut line = Vec::new();
    for image in values.chunks_mut(height * width) {
        image.chunks_mut(width).for_each(|row| rows.transform(row, 1, &mut line));
        (0..width).for_each(|column| columns.transform(&mut image[column..], width, &mut line));
    }
    let part = |pick: fn(&Complex) -> f64| {
        let whole = Tensor::from_values(
            element,
            real.shape(),
            &values.iter().map(pick).collect::<Vec<_>>(),
        )?;
        whole.with_layout(whole.layout().sliced(&[], shape))
    };
    Ok([part(|value| value.0)?, part(|value| value.1)?])
}
