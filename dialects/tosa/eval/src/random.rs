//! Seeded inputs for trying a model.

use crate::element::Element;
use crate::error::Result;
use crate::tensor::{Tensor, checked_size, count_of};

/// Integers wider than 16 bits are mostly indices and token numbers, so they stay below this.
const INDEX_LIMIT: i64 = 2;

/// A source of tensors that depends on its seed alone.
pub struct RandomTensors(fastrand::Rng);

impl RandomTensors {
    /// Starts the sequence of a seed.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// The next tensor. Floats lie in [-1, 1), integers of up to 16 bits take any value, and wider ones are 0 or 1.
    ///
    /// The values of wide integers, and those of floats but for rounding, do not depend on the exact type.
    pub fn tensor(&mut self, element: Element, shape: &[usize]) -> Result<Tensor> {
        let count = count_of(shape);
        checked_size(Element::I64, count)?;
        if element.is_integer() {
            let range = if element.bits() <= 16 { element.range() } else { 0..=INDEX_LIMIT - 1 };
            let values: Vec<i64> = (0..count).map(|_| self.0.i64(range.clone())).collect();
            return Tensor::from_values(element, shape, &values);
        }
        let values: Vec<f64> = (0..count)
            .map(|_| f64::from(self.0.i32(-1 << 23..1 << 23)) / f64::from(1 << 23))
            .collect();
        Tensor::from_values(Element::F32, shape, &values)?.cast(element)
    }
}
