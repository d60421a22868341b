//! Elements in the types that ops compute in.

use tilir_ir::Op;
use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::ApFloat;
use tilir_numeric::Lane;
use tilir_pto::RoundMode;

use crate::block::Block;
use crate::element::Element;
use crate::region::Shape;
use crate::undefined::{DEFINED, Origin, Origins};

/// Numbers, row by row.
#[derive(Clone, Debug)]
pub(crate) struct Matrix<T> {
    pub shape: Shape,
    pub values: Vec<T>,
    pub origins: Origins,
}

impl<T: Lane> Matrix<T> {
    /// A matrix of defined values.
    pub fn new(shape: Shape, values: Vec<T>) -> Self {
        Self { shape, values, origins: Origins::default() }
    }

    /// A matrix in which every element is the same.
    pub fn filled(shape: Shape, value: T, origin: Origin) -> Self {
        let count = shape[0] * shape[1];
        let origins = Origins(vec![origin; if origin == DEFINED { 0 } else { count }]);
        Self { shape, values: vec![value; count], origins }
    }

    /// A matrix of values, each with its origin.
    pub fn from_elements(shape: Shape, elements: impl Iterator<Item = (T, Origin)>) -> Self {
        let (values, origins): (_, Vec<_>) = elements.unzip();
        Self { shape, values, origins: origins.into_iter().collect() }
    }

    pub fn decode(block: Block, number: ElementType) -> Self {
        let Block { shape, bytes, origins, .. } = block.ordered(false);
        let mut values = vec![T::default(); shape[0] * shape[1]];
        T::decode(number, &bytes, &mut values);
        Self { shape, values, origins }
    }

    /// Integers wrap, and floats round to nearest, ties to even.
    pub fn encode(self, number: ElementType) -> Block {
        let element = Element::from(number);
        let mut bytes = vec![0; self.values.len() * element.size];
        T::encode(number, &self.values, &mut bytes);
        Block { shape: self.shape, element, is_by_columns: false, bytes, origins: self.origins }
    }

    /// The values as `number` holds them, for an op that rounds between its steps.
    pub fn rounded(self, number: ElementType) -> Self {
        Self::decode(self.encode(number), number)
    }

    /// A function of each element.
    pub fn map<U>(self, function: impl FnMut(T) -> U) -> Matrix<U> {
        Matrix {
            shape: self.shape,
            values: self.values.into_iter().map(function).collect(),
            origins: self.origins,
        }
    }

    /// A function of each element and the same element of `other`.
    pub fn zip<U: Copy>(mut self, other: &Matrix<U>, function: impl Fn(T, U) -> T) -> Self {
        self.values
            .iter_mut()
            .zip(&other.values)
            .for_each(|(own, &other)| *own = function(*own, other));
        self.origins.merge(&other.origins);
        self
    }

    /// The matrix, repeated down and across until it has `shape`.
    pub fn repeated(self, shape: Shape) -> Self {
        fn repeat<T: Copy>(items: &[T], width: usize, [rows, cols]: Shape) -> Vec<T> {
            let mut out = Vec::with_capacity(if items.is_empty() { 0 } else { rows * cols });
            for row in items.chunks(width.max(1)).cycle().take(rows) {
                match *row {
                    [only] => out.resize(out.len() + cols, only),
                    _ => (0..cols)
                        .step_by(width)
                        .for_each(|col| out.extend(&row[..width.min(cols - col)])),
                }
            }
            out
        }
        let width = self.shape[1];
        Self {
            shape,
            values: repeat(&self.values, width, shape),
            origins: Origins(repeat(&self.origins.0, width, shape)),
        }
    }

    /// The origin of what is computed from each row.
    pub fn row_origins(&self) -> Origins {
        let [rows, cols] = self.shape;
        (0..rows).map(|row| self.origins.of_range(row * cols..(row + 1) * cols)).collect()
    }
}

/// Numbers of any format. A block of 4-bit floats has [a byte for each](crate::pairs).
impl Matrix<f64> {
    /// The numbers that `op` finds in a block.
    pub fn of(op: Op<'_>, block: Block) -> Result<Self> {
        let Some(format) = block.element.narrow else {
            let number = block.element.arithmetic(op)?;
            return Ok(Self::decode(block, number));
        };
        Ok(Matrix::<i64>::decode(block, ElementType::Unsigned(8))
            .map(|code| format.decode(code as u8)))
    }

    /// The elements that are nearest to the values. A finite one stays finite.
    pub fn saturated(self, op: Op<'_>, element: Element) -> Result<Block> {
        if element.narrow.is_some() {
            return Ok(self.narrowed(element, RoundMode::Rint, true));
        }
        let number = element.arithmetic(op)?;
        let ElementType::Float(format) = number else { return Ok(self.encode(number)) };
        let largest = ApFloat::largest(format).to_f64();
        let stays = |value: f64| value.is_infinite() && format.has_infinity();
        Ok(self.map(|it| if stays(it) { it } else { it.clamp(-largest, largest) }).encode(number))
    }

    /// The values as elements of a format that builtin lacks.
    pub fn narrowed(self, element: Element, mode: RoundMode, saturates: bool) -> Block {
        let format = element.narrow.expect("the caller has checked it");
        let bytes = format.encode(&self.values, mode, saturates);
        Block { shape: self.shape, element, is_by_columns: false, bytes, origins: self.origins }
    }
}
