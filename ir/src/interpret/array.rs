//! The elements of a tensor, vector or memref.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Datum, Result, Trap};
use crate::attrs::Dense;
use crate::num::{ApFloat, ApInt, FloatFormat, Number};
use crate::types::{Layout, element_count};
use crate::{Op, Shape, Type, joined};

/// The most elements of an [`Array`] that is filled one element at a time. One that is wider than 128 bits counts
/// once for each 128.
pub const MAX_ELEMENTS: usize = 1 << 24;

/// The type of a stored number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementType {
    /// A signless or signed integer of this many bits, stored sign-extended.
    Signed(u32),
    /// An unsigned integer or an `i1`, stored zero-extended.
    Unsigned(u32),
    /// A float.
    Float(FloatFormat),
}

impl ElementType {
    /// How a scalar type, or the elements of a shaped type, are stored. `None` if they are not numbers, and have no
    /// [storage type](crate::DialectType::storage_type) that is.
    pub fn of(ty: Type<'_>) -> Option<Self> {
        Self::of_number(ty.storage().storage_element())
    }

    fn of_number(ty: Type<'_>) -> Option<Self> {
        Some(match (ty.as_float(), ty.width()?) {
            (Some(format), _) => Self::Float(format),
            (None, bits) if bits == 1 || ty.is_unsigned() => Self::Unsigned(bits),
            (None, bits) => Self::Signed(bits),
        })
    }

    /// The bits that carry the value.
    pub fn bits(self) -> u32 {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) => bits,
            Self::Float(format) => format.width(),
        }
    }

    /// The bytes that one element takes, which is a power of two.
    pub fn size(self) -> usize {
        (self.bits() as usize).div_ceil(8).next_power_of_two()
    }

    /// Whether `number` has this type.
    pub fn holds(self, number: &Number) -> bool {
        match (self, number) {
            (Self::Signed(bits) | Self::Unsigned(bits), Number::Int(int)) => int.width() == bits,
            (Self::Float(format), Number::Float(float)) => float.format() == format,
            _ => false,
        }
    }

    /// The number of this type that has these little-endian bytes.
    pub fn decode(self, bytes: &[u8]) -> Number {
        match self {
            Self::Float(format) => ApFloat::from_le_bytes(format, bytes).into(),
            Self::Signed(bits) | Self::Unsigned(bits) => ApInt::from_le_bytes(bits, bytes).into(),
        }
    }

    pub(super) fn encode(self, number: &Number, out: &mut [u8]) {
        let bits = match number {
            Number::Float(float) => Some(float.bits()),
            Number::Int(int) if matches!(self, Self::Signed(_)) => {
                int.to_i128().map(|it| it as u128)
            }
            Number::Int(int) => int.to_u128(),
        };
        if let Some(bytes) = bits.map(u128::to_le_bytes).filter(|bytes| out.len() <= bytes.len()) {
            return out.copy_from_slice(&bytes[..out.len()]);
        }
        let mut bytes = Vec::with_capacity(out.len());
        match (self, number) {
            (Self::Signed(_), Number::Int(int)) => {
                int.resize_signed(8 * out.len() as u32).write_le_bytes(&mut bytes)
            }
            _ => number.write_le_bytes(&mut bytes),
        }
        bytes.resize(out.len(), 0);
        out.copy_from_slice(&bytes);
    }
}

/// Packed elements, any of which may be poison. A splat stores one element however many it has.
///
/// Elements are little-endian, in row-major order and [`ElementType::size`] bytes each. Clones share the bytes until
/// one of them is written.
#[derive(Clone)]
pub struct Array {
    element: ElementType,
    shape: Shape,
    bytes: Arc<Vec<u8>>,
    /// Whether each stored element is poison. It may be empty if none is.
    poison: Vec<bool>,
}

impl Array {
    /// An array that shares `bytes`.
    ///
    /// # Panics
    /// Unless they are one element or all of them.
    pub fn from_bytes(element: ElementType, shape: Shape, bytes: Arc<Vec<u8>>) -> Self {
        let array = Self { element, shape, bytes, poison: Vec::new() };
        assert!(array.is_splat() || array.bytes.len() == array.len() * element.size());
        array
    }

    /// An array whose elements all equal `value`, where `None` is poison.
    pub fn splat(element: ElementType, shape: Shape, value: Option<Number>) -> Self {
        let stored = usize::from(!shape.contains(&0));
        let mut array =
            Self::from_bytes(element, shape, Arc::new(vec![0; stored * element.size()]));
        if stored > 0 {
            array.store(0, value);
        }
        array
    }

    /// The array that `op` makes from the element at each row-major index, where `None` is poison.
    pub fn from_fn(
        op: Op<'_>,
        element: ElementType,
        shape: Shape,
        mut element_at: impl FnMut(usize) -> Result<Option<Number>>,
    ) -> Result<Self> {
        let count = Self::checked_len(op, element, &shape)?;
        let (mut bytes, mut poison) = (vec![0; count * element.size()], Vec::new());
        for (index, out) in bytes.chunks_exact_mut(element.size()).enumerate() {
            match element_at(index)? {
                Some(number) => element.encode(&number, out),
                None => {
                    poison.resize(count, false);
                    poison[index] = true;
                }
            }
        }
        Ok(Self { element, shape, bytes: Arc::new(bytes), poison })
    }

    /// The elements of a constant, unless they are not numbers.
    pub fn from_dense(dense: Dense<'_>) -> Option<Self> {
        let element = ElementType::of_number(dense.ty().dense_element())?;
        let shape = Shape::from(dense.ty().static_shape()?);
        if dense.is_empty() || element.bits() == 0 {
            return Some(Self::splat(element, shape, Some(element.decode(&[]))));
        }
        let mut bytes = dense.to_bytes();
        if element.bits() as usize != 8 * element.size() {
            let mut extended = vec![0; dense.stored_len() * element.size()];
            let numbers = bytes.chunks(dense.element_bytes()).map(|bytes| element.decode(bytes));
            for (number, out) in numbers.zip(extended.chunks_exact_mut(element.size())) {
                element.encode(&number, out);
            }
            bytes = extended;
        }
        Some(Self::from_bytes(element, shape, Arc::new(bytes)))
    }

    /// The number of elements in a shape that `op` asks for, unless that is past [`MAX_ELEMENTS`].
    pub fn checked_len(op: Op<'_>, element: ElementType, shape: &[i64]) -> Result<usize> {
        if shape.iter().any(|&size| size < 0) {
            let what = format_args!("has a negative size in the shape {shape:?}");
            return Err(Trap::undefined(op, what));
        }
        let most = MAX_ELEMENTS / element.size().div_ceil(16);
        match element_count(shape) {
            Some(count) if count <= most as u64 => Ok(count as usize),
            _ => Err(Trap::limit(
                op,
                format_args!("has the shape {shape:?}, but at most {most} elements can be run"),
            )),
        }
    }

    /// The type of the elements.
    pub fn element(&self) -> ElementType {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The number of elements, saturating.
    pub fn len(&self) -> usize {
        self.shape.iter().fold(1, |count, &size| count.saturating_mul(size as usize))
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.shape.contains(&0)
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes.len() == self.element.size()
    }

    /// The stored elements, or `None` if one is poison.
    pub fn bytes(&self) -> Option<&Arc<Vec<u8>>> {
        (!self.poison.contains(&true)).then_some(&self.bytes)
    }

    /// The element at a row-major index; `None` is poison.
    pub fn get(&self, index: usize) -> Option<Number> {
        let (index, size) = (if self.is_splat() { 0 } else { index }, self.element.size());
        (self.poison.get(index) != Some(&true))
            .then(|| self.element.decode(&self.bytes[index * size..][..size]))
    }

    /// Has `op` replace the element at a row-major index; `None` is poison.
    pub fn set(&mut self, op: Op<'_>, index: usize, value: Option<Number>) -> Result<()> {
        self.expand_splat(op)?;
        self.store(index, value);
        Ok(())
    }

    /// Has `op` copy the elements at the positions of `from` in `source`, which has the same type of elements, to the
    /// positions of `to`. Both layouts must have the same sizes, and lie inside their arrays.
    pub fn copy(&mut self, op: Op<'_>, to: &Layout, source: &Self, from: &Layout) -> Result<()> {
        self.expand_splat(op)?;
        if !source.poison.is_empty() {
            self.poison.resize(self.len(), false);
        }
        let (size, bytes) = (self.element.size(), Arc::make_mut(&mut self.bytes));
        let step = usize::from(!source.is_splat());
        for (to, from) in to.positions().zip(from.positions().map(|from| from * step)) {
            bytes[to * size..][..size].copy_from_slice(&source.bytes[from * size..][..size]);
            if let Some(is_poison) = self.poison.get_mut(to) {
                *is_poison = source.poison.get(from) == Some(&true);
            }
        }
        Ok(())
    }

    /// The same elements in another shape, unless that has another number of them.
    pub fn reshaped(&self, shape: Shape) -> Option<Self> {
        (element_count(&shape)? == self.len() as u64).then(|| Self { shape, ..self.clone() })
    }

    fn expand_splat(&mut self, op: Op<'_>) -> Result<()> {
        if self.is_splat() && self.len() > 1 {
            let count = Self::checked_len(op, self.element, &self.shape)?;
            (self.bytes, self.poison) =
                (self.bytes.repeat(count).into(), self.poison.repeat(count));
        }
        Ok(())
    }

    fn store(&mut self, index: usize, value: Option<Number>) {
        let size = self.element.size();
        if value.is_none() || !self.poison.is_empty() {
            self.poison.resize(self.bytes.len() / size, false);
            self.poison[index] = value.is_none();
        }
        if let Some(number) = value {
            self.element
                .encode(&number, &mut Arc::make_mut(&mut self.bytes)[index * size..][..size]);
        }
    }

    /// Whether a value of the shaped type `ty` can have this shape.
    pub fn has_shape_of(&self, ty: Type<'_>) -> bool {
        ty.admits_shape(&self.shape)
    }
}

/// A result of `op` in the shape of its operands, from the element at each row-major index.
///
/// It is a scalar if no operand is an array, and a splat if all that are arrays are splats.
#[inline(always)]
pub fn map_elements(
    op: Op<'_>,
    operands: &[Datum],
    ty: Type<'_>,
    mut element_at: impl FnMut(usize) -> Result<Option<Number>>,
) -> Result<Datum> {
    match operands.iter().find_map(Datum::as_array) {
        None => element_at(0).map(Datum::from_element),
        Some(first) => {
            map_arrays(op, operands, first.shape(), ty, &mut element_at).map(Datum::from)
        }
    }
}

fn map_arrays(
    op: Op<'_>,
    operands: &[Datum],
    shape: &[i64],
    ty: Type<'_>,
    element_at: &mut dyn FnMut(usize) -> Result<Option<Number>>,
) -> Result<Array> {
    let arrays = || operands.iter().filter_map(Datum::as_array);
    if let Some(other) = arrays().map(Array::shape).find(|&other| other != shape) {
        let what = format_args!("has operands of the shapes {shape:?} and {other:?}");
        return Err(Trap::undefined(op, what));
    }
    let element = ElementType::of(ty).ok_or_else(|| Trap::unsupported(op))?;
    if arrays().all(Array::is_splat) {
        return Ok(Array::splat(element, shape.into(), element_at(0)?));
    }
    Array::from_fn(op, element, shape.into(), element_at)
}

/// Equal types and equal elements, however they are stored.
impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        let count = if self.is_splat() && other.is_splat() { 1 } else { self.len() };
        (self.element, &self.shape) == (other.element, &other.shape)
            && (0..count).all(|index| self.get(index) == other.get(index))
    }
}

/// Writes the flat list of the elements.
impl Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elements = (0..self.len()).map(|index| Datum::from_element(self.get(index)));
        write!(f, "[{}]", joined(elements, ", "))
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {:?} x {:?}", self.shape, self.element)
    }
}
