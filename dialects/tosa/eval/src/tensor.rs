//! The values that TOSA programs compute.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;
use tilir_ir::Type;
use tilir_ir::interpret::{Array, Datum};

use crate::element::{BLOCK_SIZE, Element};
use crate::error::{Result, eval_error, require};
use crate::lane::Lane;
use crate::view::View;

/// The most bytes that a tensor other than a splat may take: four times what TOSA's level 8K allows.
pub const MAX_TENSOR_BYTES: u64 = 1 << 33;

/// The extents of a tensor.
pub(crate) type Shape = SmallVec<[usize; 6]>;

/// An immutable tensor, cheap to clone. A splat stores one element however many it has.
///
/// Elements are little-endian, in row-major order and [`Element::width`] bytes each, as in the interpreter's
/// [`Array`], so the two share their bytes.
#[derive(Clone)]
pub struct Tensor {
    element: Element,
    shape: Shape,
    bytes: Arc<Vec<u8>>,
}

/// The number of elements of a shape, saturating.
pub(crate) fn count_of(shape: &[usize]) -> usize {
    shape.iter().fold(1, |count, &extent| count.saturating_mul(extent))
}

/// A shape in another integer type. This is done for each operand, and a loop is markedly faster than `collect`.
pub(crate) fn map_extents<T: Copy, A: smallvec::Array>(
    shape: &[T],
    convert: impl Fn(T) -> A::Item,
) -> SmallVec<A> {
    let mut converted = SmallVec::new();
    for &extent in shape {
        converted.push(convert(extent));
    }
    converted
}

/// The bytes that `count` elements take, unless that is past [`MAX_TENSOR_BYTES`].
pub(crate) fn checked_size(element: Element, count: usize) -> Result<usize> {
    let size = count.checked_mul(element.width()).filter(|&size| size as u64 <= MAX_TENSOR_BYTES);
    size.ok_or_else(|| {
        eval_error!(
            "needs {count} elements of {element}; a tensor may take {} GiB",
            MAX_TENSOR_BYTES >> 30
        )
    })
}

/// Room for `count` elements.
pub(crate) fn allocate(element: Element, count: usize) -> Result<Vec<u8>> {
    Ok(vec![0; checked_size(element, count)?])
}

impl Tensor {
    /// A tensor of the given elements, or a splat of the only one. Bits that the type does not have are ignored.
    pub fn from_bytes(element: Element, shape: &[usize], bytes: Vec<u8>) -> Result<Self> {
        let (found, width, count) = (bytes.len(), element.width(), count_of(shape));
        require!(
            Some(found) == count.checked_mul(width) || (found == width && count > 0),
            "has {found} bytes of data for {count} elements of {width} bytes each"
        );
        let tensor = Self::new(element, shape, bytes);
        if element.bits() as usize == 8 * width {
            Ok(tensor)
        } else {
            crate::kernels::wrap(&tensor, element)
        }
    }

    /// A tensor of the given values, or a splat of the only one. See [`Lane`] for how they are converted.
    pub fn from_values<T: Lane>(element: Element, shape: &[usize], values: &[T]) -> Result<Self> {
        let mut bytes = allocate(element, values.len())?;
        T::encode(element, values, &mut bytes);
        let count = count_of(shape);
        require!(
            values.len() == count || (values.len() == 1 && count > 0),
            "has {} of {count} values",
            values.len()
        );
        Ok(Self::new(element, shape, bytes))
    }

    /// Trusts that `bytes` holds one element or all of them.
    pub(crate) fn new(element: Element, shape: &[usize], bytes: Vec<u8>) -> Self {
        Self { element, shape: shape.into(), bytes: Arc::new(bytes) }
    }

    /// The tensor that a value of type `ty` holds in the interpreter. A number has rank 0.
    pub fn from_datum(datum: &Datum, ty: Type<'_>) -> Result<Self> {
        let element = Element::of(ty)?;
        let poison = || eval_error!("has poison in a '{ty}' that must hold values");
        match datum {
            Datum::Array(array) if array.element() == element.stored_as() => {
                let shape = map_extents(array.shape(), |extent| extent as usize);
                Ok(Self { element, shape, bytes: array.bytes().ok_or_else(poison)?.clone() })
            }
            Datum::Number(number) if element.stored_as().holds(number) => {
                let mut bytes = Vec::new();
                number.write_le_bytes(&mut bytes);
                Self::from_attribute_bytes(element, &[], bytes)
            }
            Datum::Poison => Err(poison()),
            _ => Err(eval_error!("has a '{ty}' whose value is not stored as numbers of {element}")),
        }
    }

    /// What a value of type `ty`, which the tensor [has](Self::has_type), holds in the interpreter.
    pub fn into_datum(self, ty: Type<'_>) -> Datum {
        let shape = map_extents(&self.shape, |extent| extent as i64);
        let array = Array::from_bytes(self.element.stored_as(), shape, self.bytes);
        let is_number = self.shape.is_empty() && !ty.storage().is_shaped();
        if is_number { Datum::from_element(array.get(0)) } else { array.into() }
    }

    /// The type of the elements.
    pub fn element(&self) -> Element {
        self.element
    }

    /// The extents.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of elements.
    pub fn count(&self) -> usize {
        count_of(&self.shape)
    }

    /// The stored elements: one for a splat.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The stored elements, without a copy unless the tensor has clones.
    pub fn into_bytes(self) -> Vec<u8> {
        Arc::unwrap_or_clone(self.bytes)
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes().len() == self.element.width()
    }

    /// The stored elements as numbers: one for a splat.
    pub fn values<T: Lane>(&self) -> Vec<T> {
        let mut values = vec![T::default(); self.bytes().len() / self.element.width()];
        T::decode(self.element, self.bytes(), &mut values);
        values
    }

    /// Calls `visit` on the stored elements, a few at a time and in order.
    pub fn scan<T: Lane>(&self, visit: &mut dyn FnMut(&[T])) {
        let (mut values, width) = ([T::default(); 256], self.element.width());
        for bytes in self.bytes().chunks(values.len() * width) {
            let values = &mut values[..bytes.len() / width];
            T::decode(self.element, bytes, values);
            visit(values);
        }
    }

    /// The first element, or zero if there is none.
    pub fn first<T: Lane>(&self) -> T {
        let mut value = [T::default()];
        T::decode(self.element, self.bytes(), &mut value);
        value[0]
    }

    /// The same tensor with every element stored.
    pub fn dense(&self) -> Result<Self> {
        if !self.is_splat() || self.count() == 1 {
            return Ok(self.clone());
        }
        checked_size(self.element, self.count())?;
        Ok(Self::new(self.element, &self.shape, self.bytes().repeat(self.count())))
    }

    /// Each float times its factor, rounded to this tensor's type. The factors are broadcast from the last axis.
    pub fn times(&self, factors: &Self) -> Result<Self> {
        crate::kernels::elementwise::mul([self, factors], 0, self.element)
    }

    /// The transpose whose first axis is this tensor's last, and so on.
    pub fn with_axes_reversed(&self) -> Result<Self> {
        crate::kernels::layout::transpose(self, &(0..self.shape.len()).rev().collect::<Shape>())
    }

    /// The tensor as `tosa.cast` converts it.
    pub fn cast(&self, element: Element) -> Result<Self> {
        crate::kernels::convert::cast(self, element)
    }

    /// The same elements in another shape, which must have as many unless the tensor is a splat.
    pub(crate) fn reshaped(&self, shape: &[usize]) -> Self {
        debug_assert!(self.is_splat() || count_of(shape) == self.count());
        Self { shape: shape.into(), ..self.clone() }
    }

    /// The same bytes as another type of the same width.
    pub(crate) fn reinterpreted(&self, element: Element) -> Self {
        debug_assert_eq!(element.width(), self.element.width());
        Self { element, ..self.clone() }
    }

    /// How many stored elements lie between neighbours along each axis.
    pub(crate) fn strides(&self) -> SmallVec<[isize; 6]> {
        let mut strides: SmallVec<_> = self.shape.iter().map(|_| 0).collect();
        if !self.is_splat() {
            let mut stride = 1;
            for (slot, &extent) in strides.iter_mut().zip(&self.shape).rev() {
                *slot = stride as isize;
                stride *= extent;
            }
        }
        strides
    }

    /// A block-scaled tensor from its values and from one scale for each block of [`BLOCK_SIZE`] of them.
    pub fn with_scales(&self, scales: &Self) -> Result<Self> {
        let element = self
            .element
            .scaled()
            .ok_or_else(|| eval_error!("cannot scale blocks of {}", self.element))?;
        require!(
            scales.element == Element::SCALE && Some(&scales.shape) == self.scale_shape().as_ref(),
            "has the scales {scales} for {self}; each block of {BLOCK_SIZE} along the last axis needs one {}",
            Element::SCALE
        );
        let (values, scales) = match self.is_splat() && scales.is_splat() {
            true => (self.clone(), scales.clone()),
            false => (self.dense()?, scales.dense()?),
        };
        let blocks = values.bytes().chunks(BLOCK_SIZE).zip(scales.bytes());
        let pairs =
            blocks.flat_map(|(block, &scale)| block.iter().flat_map(move |&value| [value, scale]));
        Ok(Self::new(element, &self.shape, pairs.collect()))
    }

    /// The values and the scales of a block-scaled tensor; `None` for any other.
    pub fn split_scales(&self) -> Option<(Self, Self)> {
        let Element::Scaled(value) = self.element else { return None };
        let values = self.bytes().iter().step_by(2).copied().collect();
        let scales = self.bytes().iter().skip(1).step_by(2 * BLOCK_SIZE).copied().collect();
        Some((
            Self::new(value.into(), &self.shape, values),
            Self::new(Element::SCALE, &self.scale_shape()?, scales),
        ))
    }

    /// The shape with one element for each block, if the last axis holds whole blocks.
    pub(crate) fn scale_shape(&self) -> Option<Shape> {
        let mut shape = self.shape.clone();
        *shape.last_mut().filter(|extent| extent.is_multiple_of(BLOCK_SIZE))? /= BLOCK_SIZE;
        Some(shape)
    }

    /// The elements that `view` selects, in the given shape.
    pub(crate) fn viewed(&self, view: &View, shape: &[usize]) -> Result<Self> {
        if self.is_splat() || (view.is_contiguous() && count_of(shape) == self.count()) {
            return Ok(self.reshaped(shape));
        }
        let mut bytes = allocate(self.element, count_of(shape))?;
        view.copy_all(self, &mut bytes)?;
        Ok(Self::new(self.element, shape, bytes))
    }
}

/// Equal types and equal bits, however they are stored.
impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        let repeats = |splat: &Self, dense: &Self| {
            dense.bytes().chunks(self.element.width()).all(|e| e == splat.bytes())
        };
        (self.element, &self.shape) == (other.element, &other.shape)
            && match (self.is_splat(), other.is_splat()) {
                (true, false) => repeats(self, other),
                (false, true) => repeats(other, self),
                _ => self.bytes() == other.bytes(),
            }
    }
}

/// Writes the tensor's type.
impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tensor<")?;
        self.shape.iter().try_for_each(|extent| write!(f, "{extent}x"))?;
        write!(f, "{}>", self.element)
    }
}

/// Writes every stored element and the type.
impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.element.is_integer() {
            true => write!(f, "{:?} : {self}", self.values::<i64>()),
            false => write!(f, "{:?} : {self}", self.values::<f64>()),
        }
    }
}
