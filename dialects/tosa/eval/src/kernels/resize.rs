//! Resizing images.

use super::convert::cast;
use super::indexed::take;
use crate::element::Element;
use crate::error::{Result, require};
use crate::plan::{Builder, Value};
use crate::tensor::{Tensor, checked_size};

/// One axis: the output `o` samples the input at `(o * denominator + offset) / numerator`.
#[derive(Clone, Copy)]
pub(crate) struct Sampling {
    pub output: usize,
    pub numerator: i64,
    pub denominator: i64,
    pub offset: i64,
}

/// For each output, the inputs on both sides and how far it lies past the first, in units of `1 / numerator`.
struct Samples {
    before: Vec<usize>,
    after: Vec<usize>,
    fractions: Vec<i64>,
}

impl Sampling {
    fn samples(self, input: usize) -> Result<Samples> {
        require!(
            self.numerator > 0,
            "has the scale numerator {}, which must be positive",
            self.numerator
        );
        checked_size(Element::I64, self.output)?;
        let position =
            |output: usize| output as i128 * i128::from(self.denominator) + i128::from(self.offset);
        let (positions, unit) = ((0..self.output).map(position), i128::from(self.numerator));
        let neighbour = |at: i128, side: i128| {
            (at.div_euclid(unit) + side).clamp(0, input as i128 - 1) as usize
        };
        Ok(Samples {
            before: positions.clone().map(|at| neighbour(at, 0)).collect(),
            after: positions.clone().map(|at| neighbour(at, 1)).collect(),
            fractions: positions.map(|at| at.rem_euclid(unit) as i64).collect(),
        })
    }
}

pub(crate) fn nearest(builder: &mut Builder, input: &Value, axes: [Sampling; 2]) -> Result<Value> {
    [1, 2].into_iter().zip(axes).try_fold(input.clone(), |image, (axis, sampling)| {
        let Samples { before, after, fractions } = sampling.samples(image.shape()[axis])?;
        let nearest = |(output, &past): (usize, &i64)| {
            if past >= sampling.numerator - past { after[output] } else { before[output] }
        };
        take(builder, &image, axis, &fractions.iter().enumerate().map(nearest).collect::<Vec<_>>())
    })
}

/// Integer results are not divided by the numerators. They have at most 48 bits, which `f64` holds exactly.
pub(crate) fn bilinear(
    builder: &mut Builder,
    input: &Value,
    [y, x]: [Sampling; 2],
    element: Element,
) -> Result<Value> {
    let area = if element.is_integer() { 1.0 } else { y.numerator as f64 * x.numerator as f64 };
    let wide = interpolate(builder, input, 2, x, 1.0)?;
    let both = interpolate(builder, &wide, 1, y, area)?;
    cast(builder, &both, element)
}

/// Weighs the neighbours along one axis in `f64`, and divides by `divisor`.
fn interpolate(
    builder: &mut Builder,
    input: &Value,
    axis: usize,
    sampling: Sampling,
    divisor: f64,
) -> Result<Value> {
    let Samples { before, after, fractions } = sampling.samples(input.shape()[axis])?;
    let (before, after) =
        (take(builder, input, axis, &before)?, take(builder, input, axis, &after)?);
    let shape = &[sampling.output, 1, 1][..4 - axis];
    let fractions = Value::from(&Tensor::from_values(Element::I64, shape, &fractions)?);
    let unit = sampling.numerator as f64;
    builder.map([&before, &after, &fractions], |program, operands| {
        let operands = operands.map(|operand| program.cast(operand, Element::F64));
        Ok(program.ternary(operands, Element::F64, move |before: f64, after: f64, past: f64| {
            (before * (unit - past) + after * past) / divisor
        }))
    })
}
