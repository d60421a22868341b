//! Between the IR's types and constants and the evaluator's tensors.

use tilir_ir::attrs::Blob;
use tilir_ir::prelude::*;
use tilir_tosa::types::{BlockScaled, is_mx_int8, shape_length};

use crate::element::Element;
use crate::error::{Result, eval_error};
use crate::tensor::{Shape, Tensor};

impl Element {
    /// The type that the elements of a shaped type, or a scalar type, are stored as.
    pub fn of(ty: Type<'_>) -> Result<Self> {
        let element = ty.storage().element();
        let found = match element.downcast::<BlockScaled>() {
            Some(scaled) => Self::of(ty.ctx().ty(scaled.value_type))?.scaled(),
            None if shape_length(ty).is_some() => Some(Self::I64),
            None if is_mx_int8(element) => Some(Self::MxInt8),
            None => Self::of_number(element.storage_element()),
        };
        found.ok_or_else(|| {
            eval_error!(
                "has elements of type '{element}'; TOSA is evaluated on numbers of at most 64 bits"
            )
        })
    }

    fn of_number(ty: Type<'_>) -> Option<Self> {
        if ty.is_index() {
            return Some(Self::I64);
        }
        let bits = ty.width().filter(|bits| (1..=64).contains(bits))?;
        Some(match ty.as_float() {
            Some(format) => Self::Float(format),
            None if bits == 1 => Self::Bool,
            None => Self::Signed(bits).with_sign(ty.is_unsigned()),
        })
    }

    /// The bytes of an element in a dense attribute.
    fn attribute_width(self) -> usize {
        self.bits().div_ceil(8) as usize
    }
}

/// The extents of a type whose shape is static.
pub(crate) fn static_shape(ty: Type<'_>) -> Option<Shape> {
    ty.static_shape()?.iter().map(|&extent| usize::try_from(extent).ok()).collect()
}

/// Whether `ty`, which may leave its extents or its rank open, allows a shape.
pub(crate) fn allows_shape(ty: Type<'_>, shape: &[usize]) -> bool {
    if let Some(length) = shape_length(ty) {
        return shape == [length];
    }
    let allows =
        |(&declared, &extent): (&i64, &usize)| declared == DYNAMIC || declared as usize == extent;
    let ty = ty.storage();
    let dims = if ty.is_shaped() { ty.shape() } else { Some(&[][..]) };
    dims.is_none_or(|dims| dims.len() == shape.len() && dims.iter().zip(shape).all(allows))
}

/// Gives each element of `from` bytes `to` bytes instead, by dropping high bytes or adding zeros.
fn resize_elements(bytes: Vec<u8>, from: usize, to: usize) -> Vec<u8> {
    if from == to {
        return bytes;
    }
    bytes.chunks(from).flat_map(|element| element.iter().copied().chain([0; 8]).take(to)).collect()
}

/// The bytes of a constant in the file that it was read from.
struct FileBytes(Blob);

impl AsRef<[u8]> for FileBytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl Tensor {
    /// The value of a `dense` or `dense_resource` attribute, or a number as a tensor of rank 0.
    pub fn from_attr(attr: Attr<'_>) -> Result<Self> {
        if let Some(ty) = attr.ty().filter(|ty| !ty.is_shaped()) {
            let mut bytes = Vec::new();
            attr.as_int().inspect(|value| value.write_le_bytes(&mut bytes));
            attr.as_float().inspect(|value| value.write_le_bytes(&mut bytes));
            return Self::from_attribute_bytes(Element::of(ty)?, &[], bytes);
        }
        let no_data = || {
            eval_error!("has a constant whose elements are not in the file, one to a byte or more")
        };
        let dense = attr.as_dense_or_resource().ok_or_else(no_data)?;
        let shape = static_shape(dense.ty()).ok_or_else(no_data)?;
        let (element, data) = (Element::of(dense.ty())?, dense.data());
        let is_as_stored = !matches!(element, Element::Scaled(_))
            && element.bits() as usize == 8 * element.width();
        if is_as_stored && data.is_in_binary_source() && !dense.is_splat() && !dense.is_empty() {
            return Self::from_shared_bytes(element, &shape, FileBytes(data.clone()));
        }
        let bytes = dense.to_bytes();
        let Element::Scaled(value) = element else {
            return Self::from_attribute_bytes(element, &shape, bytes);
        };
        let values = Self::from_attribute_bytes(value.into(), &shape, bytes)?;
        values.with_scales(&scales_of(dense.ty(), &values)?)
    }

    /// The value of a constant of type `ty`, whose sign may differ from its attribute's if it is quantized.
    pub fn from_constant(attr: Attr<'_>, ty: Type<'_>) -> Result<Self> {
        let tensor = Self::from_attr(attr)?;
        match shape_length(ty) {
            Some(0) => Self::from_bytes(Element::I64, &[0], Vec::new()),
            _ => tensor.with_sign(matches!(Element::of(ty)?, Element::Unsigned(_))),
        }
    }

    /// Whether a value of type `ty` can be this tensor. A number has rank 0, and a `!tosa.shape` rank 1.
    pub fn has_type(&self, ty: Type<'_>) -> bool {
        Element::of(ty) == Ok(self.element()) && self.has_shape_of(ty)
    }

    /// Whether `ty`, which may leave its extents or its rank open, allows the tensor's shape.
    pub fn has_shape_of(&self, ty: Type<'_>) -> bool {
        allows_shape(ty, self.shape())
    }

    /// Like [`from_bytes`](Self::from_bytes), for elements in the fewest whole bytes, as attributes hold them.
    pub fn from_attribute_bytes(element: Element, shape: &[usize], bytes: Vec<u8>) -> Result<Self> {
        let bytes = if shape.contains(&0) { Vec::new() } else { bytes };
        Self::from_bytes(
            element,
            shape,
            resize_elements(bytes, element.attribute_width(), element.width()),
        )
    }

    /// The stored elements in the fewest whole bytes, as attributes hold them.
    pub(crate) fn into_attribute_bytes(self) -> Vec<u8> {
        let element = self.element();
        resize_elements(self.into_bytes(), element.width(), element.attribute_width())
    }

    /// The `dense` attribute that a constant of type `ty` with this value holds. For a quantized type it has
    /// the storage type. `None` if the shapes or elements differ, and for block-scaled elements.
    pub fn into_attr(self, ty: Type<'_>) -> Option<AttrId> {
        let element =
            Element::of(ty).ok().filter(|element| !matches!(element, Element::Scaled(_)))?;
        if element != self.element() || static_shape(ty)?.as_slice() != self.shape() {
            return None;
        }
        ty.ctx().dense_attr(ty.with_element(ty.storage_element().id()), self.into_attribute_bytes())
    }
}

/// The scales of a block-scaled constant, which its type lists.
fn scales_of(ty: Type<'_>, values: &Tensor) -> Result<Tensor> {
    let listed =
        ty.element().downcast::<BlockScaled>().map(|scaled| &scaled.scales[..]).unwrap_or_default();
    let shape = values
        .scale_shape()
        .ok_or_else(|| eval_error!("has the constant {values}, which is not whole blocks"))?;
    Tensor::from_bytes(
        Element::SCALE,
        &shape,
        listed.iter().map(|scale| scale.bits() as u8).collect(),
    )
}
