//! Elements on their way from one region to another.

use crate::element::Element;
use crate::region::Shape;
use crate::undefined::Origins;

/// The packed bytes of a matrix. They keep the order that they had in memory until another is needed.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub shape: Shape,
    pub element: Element,
    /// Whether the bytes and the origins go column by column.
    pub is_by_columns: bool,
    pub bytes: Vec<u8>,
    pub origins: Origins,
}

impl Block {
    /// A block in which every element has the bytes `value`.
    pub fn filled(shape: Shape, element: Element, value: &[u8]) -> Self {
        let bytes = value.repeat(shape[0] * shape[1]);
        Self { shape, element, is_by_columns: false, bytes, origins: Origins::default() }
    }

    /// The same matrix, column by column or row by row.
    pub fn ordered(mut self, is_by_columns: bool) -> Self {
        if self.is_by_columns != is_by_columns && self.shape.iter().all(|&len| len > 1) {
            let line = self.shape[usize::from(!self.is_by_columns)];
            self.bytes = match self.element.size {
                1 => transpose(&self.bytes, line),
                2 => transpose(self.bytes.as_chunks::<2>().0, line).into_flattened(),
                4 => transpose(self.bytes.as_chunks::<4>().0, line).into_flattened(),
                _ => transpose(self.bytes.as_chunks::<8>().0, line).into_flattened(),
            };
            self.origins.0 = transpose(&self.origins.0, line);
        }
        Self { is_by_columns, ..self }
    }

    /// The matrix with its rows and columns swapped.
    pub fn transposed(self) -> Self {
        Self { shape: [self.shape[1], self.shape[0]], is_by_columns: !self.is_by_columns, ..self }
    }

    /// A block of `shape` that has, row by row, the elements at these row-major indices.
    pub fn gathered(self, shape: Shape, indices: &[usize]) -> Self {
        fn gather<T: Copy>(items: &[T], indices: &[usize]) -> Vec<T> {
            indices.iter().map(|&index| items[index]).collect()
        }
        let source = self.ordered(false);
        let bytes = match source.element.size {
            1 => gather(&source.bytes, indices),
            2 => gather(source.bytes.as_chunks::<2>().0, indices).into_flattened(),
            4 => gather(source.bytes.as_chunks::<4>().0, indices).into_flattened(),
            _ => gather(source.bytes.as_chunks::<8>().0, indices).into_flattened(),
        };
        let origins = match source.origins.are_defined() {
            true => Origins::default(),
            false => indices.iter().map(|&index| source.origins.get(index)).collect(),
        };
        Self { shape, bytes, origins, ..source }
    }
}

/// The items of lines of `line` items each, with the first of each line first.
pub(crate) fn transpose<T: Copy>(items: &[T], line: usize) -> Vec<T> {
    /// So many lines are read side by side, which keeps them in the cache.
    const BAND: usize = 16;
    let Some(&first) = items.first() else { return Vec::new() };
    let (count, mut out) = (items.len() / line, vec![first; items.len()]);
    for (band, lines) in items.chunks(BAND * line).enumerate() {
        for (position, out) in out.chunks_exact_mut(count).enumerate() {
            for (slot, line) in out[band * BAND..].iter_mut().zip(lines.chunks_exact(line)) {
                *slot = line[position];
            }
        }
    }
    out
}
