//! The values that TOSA programs compute.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;
use tilir_ir::Type;
use tilir_ir::interpret::{Array, Datum};

use crate::element::{BLOCK_SIZE, Element};
use crate::error::{Result, eval_error, require};
use crate::lane::Lane;
use crate::layout::Layout;
use crate::plan::{Builder, Program, Register, Value};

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
    bytes: Storage,
}

/// The bytes of a tensor.
#[derive(Clone)]
pub(crate) enum Storage {
    Owned(Arc<Vec<u8>>),
    /// Another's, such as the weights in a model's file.
    Shared(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

impl Storage {
    fn into_owned(self) -> Arc<Vec<u8>> {
        match self {
            Self::Owned(bytes) => bytes,
            shared => Arc::new(shared.to_vec()),
        }
    }
}

impl From<Vec<u8>> for Storage {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Owned(Arc::new(bytes))
    }
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Owned(bytes) => bytes,
            Self::Shared(owner) => (**owner).as_ref(),
        }
    }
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
        Self::checked(element, shape, bytes.into())
    }

    /// As [`from_bytes`](Self::from_bytes), without copying the bytes that `owner` has. They must not change.
    pub fn from_shared_bytes(
        element: Element,
        shape: &[usize],
        owner: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::checked(element, shape, Storage::Shared(Arc::new(owner)))
    }

    fn checked(element: Element, shape: &[usize], bytes: Storage) -> Result<Self> {
        let (found, width, count) = (bytes.len(), element.width(), count_of(shape));
        require!(
            Some(found) == count.checked_mul(width) || (found == width && count > 0),
            "has {found} bytes of data for {count} elements of {width} bytes each"
        );
        let tensor = Self::stored(element, shape, bytes);
        match element {
            _ if element.bits() as usize == 8 * width => Ok(tensor),
            Element::Float(_) => tensor.wrapped(Element::Unsigned(element.bits())),
            _ => tensor.wrapped(element),
        }
        .map(|tensor| Self { element, ..tensor })
    }

    /// The low bits of each stored word, as an integer type of the same width.
    pub(crate) fn wrapped(&self, element: Element) -> Result<Self> {
        let words = Element::Signed(8 * element.width() as u32);
        if element.bits() == words.bits() {
            return Ok(Self { element, ..self.clone() });
        }
        Self { element: words, ..self.clone() }
            .map(element, |program, word| program.convert(word, element))
    }

    /// Applies instructions to each element.
    fn map(
        &self,
        element: Element,
        emit: impl FnOnce(&mut Program, Register) -> Register,
    ) -> Result<Self> {
        if self.count() == 0 {
            return Ok(Self { element, ..self.clone() });
        }
        Builder::compute(|builder| {
            builder.map([&self.into()], |program, [it]| Ok(emit(program, it)))
        })
    }

    /// The integers read as unsigned or as signed.
    pub(crate) fn with_sign(&self, unsigned: bool) -> Result<Self> {
        let element = self.element.with_sign(unsigned);
        if element == self.element { Ok(self.clone()) } else { self.wrapped(element) }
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
        Self::stored(element, shape, bytes.into())
    }

    pub(crate) fn stored(element: Element, shape: &[usize], bytes: Storage) -> Self {
        Self { element, shape: Shape::from_slice(shape), bytes }
    }

    pub(crate) fn storage(&self) -> &Storage {
        &self.bytes
    }

    /// The tensor that a value of type `ty` holds in the interpreter. A number has rank 0.
    pub fn from_datum(datum: &Datum, ty: Type<'_>) -> Result<Self> {
        let element = Element::of(ty)?;
        let poison = || eval_error!("has poison in a '{ty}' that must hold values");
        match datum {
            Datum::Array(array) if array.element() == element.stored_as() => {
                let shape = map_extents(array.shape(), |extent| extent as usize);
                Ok(Self {
                    element,
                    shape,
                    bytes: Storage::Owned(array.bytes().ok_or_else(poison)?.clone()),
                })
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
        let array = Array::from_bytes(self.element.stored_as(), shape, self.bytes.into_owned());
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
        Arc::unwrap_or_clone(self.bytes.into_owned())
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
        let operands = [&self.into(), &factors.into()];
        Builder::compute(|builder| {
            builder.map(operands, |program, it| program.mul(it, 0, self.element))
        })
    }

    /// The transpose whose first axis is this tensor's last, and so on.
    pub fn with_axes_reversed(&self) -> Result<Self> {
        self.with_layout(self.layout().transposed(&(0..self.shape.len()).rev().collect::<Shape>()))
    }

    /// The tensor as `tosa.cast` converts it.
    pub fn cast(&self, element: Element) -> Result<Self> {
        match self.count() {
            0 => Ok(Self { element, ..self.clone() }),
            _ => Builder::compute(|builder| {
                crate::kernels::convert::cast(builder, &self.into(), element)
            }),
        }
    }

    /// The same elements in another shape, which must have as many unless the tensor is a splat.
    pub(crate) fn reshaped(&self, shape: &[usize]) -> Self {
        debug_assert!(self.is_splat() || count_of(shape) == self.count());
        Self { shape: shape.into(), ..self.clone() }
    }

    pub(crate) fn layout(&self) -> Layout {
        if self.is_splat() { Layout::splat(&self.shape) } else { Layout::row_major(&self.shape) }
    }

    /// The elements that a layout selects from the stored ones.
    pub(crate) fn with_layout(&self, layout: Layout) -> Result<Self> {
        Value { layout, ..self.into() }.tensor()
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
        write_type(f, &self.shape, self.element)
    }
}

pub(crate) fn write_type(
    f: &mut fmt::Formatter<'_>,
    shape: &[usize],
    element: Element,
) -> fmt::Result {
    f.write_str("tensor<")?;
    shape.iter().try_for_each(|extent| write!(f, "{extent}x"))?;
    write!(f, "{element}>")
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
