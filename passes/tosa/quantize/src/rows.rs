//! The rows of a tensor that a reduction, a softmax or a normalization works on.

use std::ops::RangeInclusive;

/// A tensor seen in the shape `[outer, length, inner, depth]`, whose rows run along `length` and `depth`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rows {
    pub outer: i64,
    pub length: i64,
    pub inner: i64,
    /// The channels of a group, in a group norm that has its channels last. Otherwise 1.
    pub depth: i64,
}

impl Rows {
    /// The rows along some neighbouring axes.
    pub fn along(dims: &[i64], axes: RangeInclusive<usize>) -> Self {
        let product = |dims: &[i64]| dims.iter().product();
        let (outer, inner) = (product(&dims[..*axes.start()]), product(&dims[axes.end() + 1..]));
        Self { outer, length: product(&dims[axes]), inner, depth: 1 }
    }

    /// The rows of `full` that have one element in `reduced`.
    pub fn between(full: &[i64], reduced: &[i64]) -> Option<Self> {
        let (mut extents, mut part) = ([1; 4], 0);
        for (&extent, &left) in full.iter().zip(reduced).filter(|&(&extent, _)| extent > 1) {
            // The parts are kept and reduced in turn.
            part += usize::from((left == 1) != (part % 2 == 1));
            *extents.get_mut(part)? *= extent;
        }
        let [outer, length, inner, depth] = extents;
        (length > 1).then_some(Self { outer, length, inner, depth })
    }

    /// How many elements a row has.
    pub fn size(self) -> f64 {
        (self.length * self.depth) as f64
    }

    /// The elements of each row.
    pub fn split<T: Copy>(self, elements: &[T]) -> impl Iterator<Item = Vec<T>> {
        let [length, inner, depth] = [self.length, self.inner, self.depth].map(|it| it as usize);
        elements.chunks(length * inner * depth).flat_map(move |plane| {
            (0..inner).map(move |start| {
                plane.chunks(depth).skip(start).step_by(inner).flatten().copied().collect()
            })
        })
    }
}
