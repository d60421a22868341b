//! Dense constants: making them and reading their elements.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{Attr, AttrKind, Blob};
use crate::num::{ApFloat, ApInt};
use crate::parallel::pool;
use crate::{AttrId, Context, Type, TypeId};

/// The numbers of a `dense<...>` attribute or of a resource.
///
/// Each element takes [`Type::element_bytes`] little-endian bytes, with unused high bits zero; an
/// `i1` takes a whole byte. A splat stores one element, however many it has.
#[derive(Clone, Copy, Debug)]
pub struct Dense<'a> {
    ty: Type<'a>,
    data: &'a Blob,
    element_bytes: usize,
}

impl<'a> Attr<'a> {
    /// The numbers of a `dense<...>` attribute.
    #[inline]
    pub fn as_dense(self) -> Option<Dense<'a>> {
        let AttrKind::Dense { ty, data } = self.kind() else { return None };
        Dense::new(self.ctx.ty(*ty), data)
    }

    /// The numbers of a `dense<...>` attribute, or of a resource that has data with a byte or more
    /// for each element.
    pub fn as_dense_or_resource(self) -> Option<Dense<'a>> {
        let AttrKind::DenseResource { ty, resource } = self.kind() else { return self.as_dense() };
        let dense = Dense::new(self.ctx.ty(*ty), &self.ctx.resource(*resource).data()?.blob)?;
        (dense.len().checked_mul(dense.element_bytes as u64) == Some(dense.data.len() as u64))
            .then_some(dense)
    }
}

impl<'a> Dense<'a> {
    #[inline]
    fn new(ty: Type<'a>, data: &'a Blob) -> Option<Self> {
        Some(Self { ty, data, element_bytes: ty.dense_element().element_bytes()? })
    }

    /// The shaped type.
    pub fn ty(self) -> Type<'a> {
        self.ty
    }

    /// The stored bytes.
    pub fn data(self) -> &'a Blob {
        self.data
    }

    /// A copy of the stored bytes. Threads share the decoding of a large constant, if the context uses them.
    pub fn to_bytes(self) -> Vec<u8> {
        const PART_BYTES: usize = 256 << 10;
        let (blob, mut bytes) = (self.data, vec![0; self.data.len()]);
        let is_shared = bytes.len() >= 4 * PART_BYTES && self.ty.ctx().uses_threads();
        match is_shared.then(pool).flatten() {
            Some(pool) => pool.install(|| {
                let parts = bytes.par_chunks_mut(PART_BYTES).enumerate();
                parts.for_each(|(index, part)| blob.read_into(index * PART_BYTES, part));
            }),
            None => blob.read_into(0, &mut bytes),
        }
        bytes
    }

    /// The bytes of one element.
    pub fn element_bytes(self) -> usize {
        self.element_bytes
    }

    /// The number of elements; `u64::MAX` for a splat with too many to count.
    pub fn len(self) -> u64 {
        self.ty.element_count().unwrap_or(u64::MAX)
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether one stored element stands for all.
    #[inline]
    pub fn is_splat(self) -> bool {
        self.data.len() == self.element_bytes
    }

    /// The number of stored elements: 1 for a splat.
    pub fn stored_len(self) -> usize {
        self.data.len().checked_div(self.element_bytes).unwrap_or(1)
    }

    /// The bytes of the element at `index`, in row-major order.
    #[inline]
    pub fn bytes_at(self, index: usize) -> Cow<'a, [u8]> {
        let start = if self.is_splat() { 0 } else { index * self.element_bytes };
        self.data.read(start..start + self.element_bytes)
    }

    /// The element at `index`, if the elements are integers.
    pub fn int_at(self, index: usize) -> Option<ApInt> {
        let element = self.ty.dense_element();
        let width = element.width().filter(|_| !element.is_float())?;
        Some(ApInt::from_le_bytes(width, &self.bytes_at(index)))
    }

    /// The element at `index`, if the elements are floats.
    pub fn float_at(self, index: usize) -> Option<ApFloat> {
        Some(ApFloat::from_le_bytes(self.ty.dense_element().as_float()?, &self.bytes_at(index)))
    }

    /// The element at `index` as an integer or float attribute.
    pub fn attr_at(self, index: usize) -> Option<AttrId> {
        let (ctx, ty) = (self.ty.ctx(), self.ty.dense_element().id());
        match self.float_at(index) {
            Some(value) => Some(ctx.intern_attr(AttrKind::Float { ty, value })),
            None => Some(ctx.apint_attr(ty, self.int_at(index)?)),
        }
    }

    /// The stored elements, if they are integers of 1 to 64 bits. Unsigned types and `i1` are
    /// zero-extended and the others sign-extended.
    pub fn stored_i64s(self) -> Option<impl ExactSizeIterator<Item = i64> + Clone + 'a> {
        let element = self.ty.dense_element();
        let width =
            element.width().filter(|width| (1..=64).contains(width) && !element.is_float())?;
        let spare = if element.is_unsigned() || element == TypeId::I1 { 0 } else { 64 - width };
        Some(self.data.bytes().chunks_exact(self.element_bytes).map(move |bytes| {
            bytes.iter().rev().fold(0, |value, &byte| value << 8 | i64::from(byte)) << spare
                >> spare
        }))
    }

    /// All elements, with a splat repeated; see [`stored_i64s`](Self::stored_i64s).
    /// Check [`len`](Self::len) first: a splat can be of any length.
    pub fn i64s(self) -> Option<impl Iterator<Item = i64> + Clone + 'a> {
        Some(self.stored_i64s()?.cycle().take(usize::try_from(self.len()).ok()?))
    }
}

impl Context {
    /// A dense attribute from the bytes of every element, or of one for a splat; see [`Dense`].
    /// `None` if the type is not a static shape of numbers or the length does not fit it.
    pub fn dense_attr(&self, ty: TypeId, data: impl Into<Blob>) -> Option<AttrId> {
        self.intern_dense(self.ty(ty), data.into())
    }

    fn intern_dense(&self, ty: Type<'_>, mut data: Blob) -> Option<AttrId> {
        ty.static_shape()?;
        let element = ty.dense_element();
        let size = element.element_bytes()?;
        if data.len() != size && ty.element_count()?.checked_mul(size as u64)? != data.len() as u64
        {
            return None;
        }
        if let Some(cleaned) = with_spare_bits_cleared(element, &data) {
            data = cleaned.into();
        }
        if data.len() > size && data.repeats(size) {
            data = data.read(0..size).into_owned().into();
        }
        Some(self.intern_attr(AttrKind::Dense { ty: ty.id(), data }))
    }

    /// A dense attribute of strings: one for each element of a static shape, or one for a splat.
    pub(crate) fn dense_strings_attr(&self, ty: TypeId, mut strings: Vec<Box<[u8]>>) -> AttrId {
        if strings.iter().all(|text| *text == strings[0]) {
            strings.truncate(1);
        }
        self.intern_attr(AttrKind::DenseStrings { ty, strings: strings.into() })
    }

    /// `sparse<indices, values> : ty` from two dense attributes, or what is wrong with them.
    pub fn sparse_attr(
        &self,
        ty: TypeId,
        indices: AttrId,
        values: AttrId,
    ) -> Result<AttrId, String> {
        let ty = self.ty(ty);
        let shape = ty
            .static_shape()
            .ok_or_else(|| format!("a constant needs a type with a static shape, not '{ty}'"))?;
        let positions =
            self.attr(indices).as_dense().filter(|dense| dense.ty().element() == TypeId::I64);
        let is_dense = matches!(
            self.attr(values).kind(),
            AttrKind::Dense { .. } | AttrKind::DenseStrings { .. }
        );
        let value_type =
            self.attr(values).ty().filter(|own| is_dense && own.element() == ty.element());
        let fits = match (
            positions.and_then(|dense| dense.ty().shape()),
            value_type.and_then(Type::shape),
        ) {
            (Some(&[count, rank]), Some(&[values])) => {
                count == values && rank == shape.len() as i64
            }
            (Some(&[count]), Some(&[values])) => count == values && shape.len() == 1,
            _ => false,
        };
        let Some(positions) = positions.filter(|_| fits) else {
            return Err(format!(
                "a sparse '{ty}' needs as many values as indices, each of {}",
                crate::counted(shape.len(), "number")
            ));
        };
        let checked = positions.stored_len().max(shape.len());
        let mut positions =
            positions.i64s().into_iter().flatten().take(checked).zip(shape.iter().cycle());
        match positions.find(|&(index, &size)| !(0..size).contains(&index)) {
            Some((index, size)) => {
                Err(format!("index {index} is outside a dimension of size {size} in '{ty}'"))
            }
            None => Ok(self.intern_attr(AttrKind::Sparse { ty: ty.id(), indices, values })),
        }
    }

    /// `array<element: ...>` from little-endian bytes; `None` unless they are whole elements of
    /// `i1`, or of an integer or float type of whole bytes.
    pub(crate) fn array_from_bytes(&self, element: TypeId, bytes: &[u8]) -> Option<AttrId> {
        let ty = self.ty(element);
        let width = ty.width().filter(|_| ty.is_array_element())?;
        let items = bytes.chunks_exact(ty.element_bytes()?);
        let value = |bytes: &[u8]| match width {
            1 => i64::from(bytes != [0]),
            _ => ApInt::from_le_bytes(width, bytes).to_i64().unwrap_or_default(),
        };
        items.remainder().is_empty().then(|| {
            self.intern_attr(match ty.is_int_array_element() {
                true => AttrKind::IntArray { element, values: items.map(value).collect() },
                false => AttrKind::RawArray { element, bytes: bytes.into() },
            })
        })
    }

    /// A splat of an integer or float attribute of the type's element type.
    pub fn splat_attr(&self, ty: TypeId, element: AttrId) -> Option<AttrId> {
        self.dense_from_attrs(ty, &[element])
    }

    /// A dense attribute from integer or float attributes: all elements, or one for a splat.
    pub fn dense_from_attrs(&self, ty: TypeId, elements: &[AttrId]) -> Option<AttrId> {
        let element_type = self.ty(ty).dense_element();
        let mut bytes = Vec::new();
        for &element in elements {
            match self.attr(element).kind() {
                AttrKind::Integer { ty, value } if element_type == *ty => {
                    value.write_le_bytes(&mut bytes)
                }
                AttrKind::Float { ty, value } if element_type == *ty => {
                    value.write_le_bytes(&mut bytes)
                }
                _ => return None,
            }
        }
        self.dense_attr(ty, bytes)
    }

    /// A dense attribute of integers, which wrap to the element type: all, or one for a splat.
    pub fn dense_from_i64s(&self, ty: TypeId, values: &[i64]) -> Option<AttrId> {
        let element = self.ty(ty).dense_element();
        let width = element.width().filter(|_| !element.is_float())?;
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| ApInt::from_i64(width, value).write_le_bytes(&mut bytes));
        self.dense_attr(ty, bytes)
    }
}

/// A copy of `data` in normal form, if an element has bits set beyond its width.
fn with_spare_bits_cleared(element: Type<'_>, data: &Blob) -> Option<Vec<u8>> {
    let (used, size) = (element.width()? % 8, element.element_bytes()?);
    let mask = (1u8 << used) - 1;
    if used == 0 {
        return None;
    }
    let mut bytes = data.read(0..data.len());
    if bytes.chunks_exact(size).all(|element| element[size - 1] <= mask) {
        return None;
    }
    for chunk in bytes.to_mut().chunks_exact_mut(size) {
        let top = &mut chunk[size - 1];
        *top = if element == TypeId::I1 { u8::from(*top != 0) } else { *top & mask };
    }
    Some(bytes.into_owned())
}

/// `i1` elements, eight to a byte with the first in the lowest bit.
pub(crate) fn pack_bits(elements: &Blob) -> Vec<u8> {
    let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
    let mut packed = Vec::with_capacity(elements.len().div_ceil(8));
    elements.chunks().for_each(|chunk| packed.extend(chunk.chunks(8).map(pack)));
    packed
}

/// The inverse of [`pack_bits`], if `packed` has the length for `count` elements.
pub(crate) fn unpack_bits(packed: &[u8], count: u64) -> Option<Vec<u8>> {
    let element = |index: usize| packed[index / 8] >> (index % 8) & 1;
    (packed.len() as u64 == count.div_ceil(8)).then(|| (0..count as usize).map(element).collect())
}
