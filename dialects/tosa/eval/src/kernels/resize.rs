//! Resizing images.

use super::layout::take;
use super::map::map;
use crate::element::Element;
use crate::error::{Result, require};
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
    before: Vec<Option<usize>>,
    after: Vec<Option<usize>>,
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
            Some((at.div_euclid(unit) + side).clamp(0, input as i128 - 1) as usize)
        };
        Ok(Samples {
            before: positions.clone().map(|at| neighbour(at, 0)).collect(),
            after: positions.clone().map(|at| neighbour(at, 1)).collect(),
            fractions: positions.map(|at| at.rem_euclid(unit) as i64).collect(),
        })
    }
}

pub(crate) fn nearest(input: &Tensor, axes: [Sampling; 2]) -> Result<Tensor> {
    [1, 2].into_iter().zip(axes).try_fold(input.clone(), |image, (axis, sampling)| {
        let Samples { before, after, fractions } = sampling.samples(image.shape()[axis])?;
        let nearest = |(output, &past): (usize, &i64)| {
            if past >= sampling.numerator - past { after[output] } else { before[output] }
        };
        take(&image, axis, &fractions.iter().enumerate().map(nearest).collect::<Vec<_>>())
    })
}

/// Integer results are not divided by the numerators.
pub(crate) fn bilinear(input: &Tensor, [y, x]: [Sampling; 2], element: Element) -> Result<Tensor> {
    let (rows, columns) = (y.samples(input.shape()[1])?, x.samples(input.shape()[2])?);
    let (top, bottom) = (take(input, 1, &rows.before)?, take(input, 1, &rows.after)?);
    let operands = [
        &take(&top, 2, &columns.before)?,
        &take(&top, 2, &columns.after)?,
        &take(&bottom, 2, &columns.before)?,
        &take(&bottom, 2, &columns.after)?,
        &Tensor::from_values(Element::I64, &[y.output, 1, 1], &rows.fractions)?,
        &Tensor::from_values(Element::I64, &[x.output, 1], &columns.fractions)?,
    ];
    // Integer results have at most 48 bits, which `f64` holds exactly.
    let (height, width) = (y.numerator as f64, x.numerator as f64);
    let area = if element.is_integer() { 1.0 } else { height * width };
    map::<f64, f64, 6>(operands, element, &|inputs, out| {
        for (index, slot) in out.iter_mut().enumerate() {
            let [v00, v01, v10, v11, dy, dx] =
                std::array::from_fn(|operand| inputs[operand][index]);
            let upper = (v00 * (width - dx) + v01 * dx) * (height - dy);
            *slot = (upper + (v10 * (width - dx) + v11 * dx) * dy) / area;
        }
        Ok(())
    })
}
