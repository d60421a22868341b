//! How far apart two tensors are, and what one of them holds.

use std::fmt;

use crate::element::Element;
use crate::error::{Result, require};
use crate::lane::Lane;
use crate::tensor::Tensor;

/// The differences between two tensors of one shape. Two NaNs are equal, and so are the two zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    /// How many elements differ.
    pub count: usize,
    /// The largest absolute difference; infinite where only one side is a NaN.
    pub largest: f64,
    /// The position, in row-major order, of the first element that differs by `largest`.
    pub position: usize,
    /// The largest finite magnitude in the first tensor.
    pub magnitude: f64,
}

impl Difference {
    /// Compares by value, so the element types may differ.
    pub fn between(first: &Tensor, second: &Tensor) -> Result<Self> {
        require!(
            first.shape() == second.shape(),
            "has the shapes of {first} and {second}, which differ"
        );
        if first.element().is_integer() && second.element().is_integer() {
            return Self::measure(first, second, |a: i64, b| a.abs_diff(b) as f64);
        }
        Self::measure(first, second, |a: f64, b| match (a - b).abs() {
            _ if a == b || (a.is_nan() && b.is_nan()) => 0.0,
            distance if distance.is_nan() => f64::INFINITY,
            distance => distance,
        })
    }

    fn measure<T: Lane>(
        first: &Tensor,
        second: &Tensor,
        distance: fn(T, T) -> f64,
    ) -> Result<Self> {
        let (firsts, seconds) = (first.values::<T>(), second.values::<T>());
        let stored = firsts.len().max(seconds.len());
        let mut difference = Self { magnitude: Summary::of(first).magnitude(), ..Self::default() };
        for (position, (&a, &b)) in
            firsts.iter().cycle().zip(seconds.iter().cycle()).take(stored).enumerate()
        {
            let distance = distance(a, b);
            difference.count += if distance == 0.0 { 0 } else { first.count() / stored };
            if distance > difference.largest {
                (difference.largest, difference.position) = (distance, position);
            }
        }
        Ok(difference)
    }

    /// The largest difference as a share of [`magnitude`](Self::magnitude).
    pub fn relative(&self) -> f64 {
        if self.count == 0 { 0.0 } else { self.largest / self.magnitude }
    }
}

/// One line about a tensor's elements: the first few and, if there are more, their range and mean.
pub struct Summary<'t> {
    tensor: &'t Tensor,
    least: f64,
    most: f64,
    sum: f64,
    /// Counts of stored elements.
    finite: usize,
    nans: usize,
    infinities: usize,
}

impl<'t> Summary<'t> {
    const SHOWN: usize = 8;

    /// Reads every stored element once.
    pub fn of(tensor: &'t Tensor) -> Self {
        let (least, most) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut summary = Self { tensor, least, most, sum: 0.0, finite: 0, nans: 0, infinities: 0 };
        tensor.scan(&mut |values| values.iter().for_each(|&value| summary.add(value)));
        summary
    }

    fn add(&mut self, value: f64) {
        self.nans += usize::from(value.is_nan());
        self.infinities += usize::from(value.is_infinite());
        if value.is_finite() {
            (self.least, self.most) = (self.least.min(value), self.most.max(value));
            self.sum += value;
            self.finite += 1;
        }
    }

    /// The largest finite magnitude, or 0.
    pub fn magnitude(&self) -> f64 {
        if self.finite == 0 { 0.0 } else { self.most.max(-self.least) }
    }

    /// With as many digits as the tensor's type can tell apart.
    fn number(&self, value: f64) -> String {
        match self.tensor.element() {
            element if element.is_integer() => format!("{value}"),
            element if element.bits() <= 32 => format!("{:?}", value as f32),
            _ => format!("{value:?}"),
        }
    }

    fn element(&self, bytes: &[u8]) -> String {
        let element = self.tensor.element();
        let one = Tensor::new(element, &[], bytes.to_vec());
        match element {
            Element::Bool => (one.first::<i64>() != 0).to_string(),
            Element::Unsigned(_) => (one.first::<i64>() as u64).to_string(),
            Element::Signed(_) => one.first::<i64>().to_string(),
            _ => self.number(one.first()),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stored = self.tensor.bytes().chunks(self.tensor.element().width());
        let shown = stored
            .take(Self::SHOWN)
            .map(|bytes| self.element(bytes))
            .collect::<Vec<_>>()
            .join(", ");
        match self.tensor.count() {
            1 if self.tensor.shape().is_empty() => return f.write_str(&shown),
            2.. if self.tensor.is_splat() => return write!(f, "all {shown}"),
            ..=Self::SHOWN => return write!(f, "[{shown}]"),
            _ => write!(f, "[{shown}, ...]")?,
        }
        if self.finite > 0 {
            let mean = (self.sum / self.finite as f64) as f32;
            write!(
                f,
                ", min {}, max {}, mean {mean:?}",
                self.number(self.least),
                self.number(self.most)
            )?;
        }
        let rest = [(self.nans, "NaN"), (self.infinities, "infinite")];
        rest.iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}
