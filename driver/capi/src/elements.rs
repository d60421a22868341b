//! Dense, sparse and resource constants.

use tilir_bindings::{dense_attr, dense_element, resource_attr, sparse_attr};
use tilir_ir::attrs::Dense;
use tilir_ir::{Attr, Type};

use crate::attributes::{field, low_bits};
use crate::call::Argument;
use crate::prelude::*;

type MlirResourceDeleter = Option<extern "C" fn(UserData, Bytes, usize, usize)>;

impl Argument for MlirResourceDeleter {}

/// A C type that holds one element.
trait Number: Copy {
    const IS_FLOAT: bool = false;

    fn bytes(self) -> impl IntoIterator<Item = u8>;
    fn of(element: Attr<'_>) -> Result<Self>;
}

macro_rules! numbers {
    ($($int:ident)*; $($float:ident)*) => {
        $(impl Number for $int {
            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }

            fn of(element: Attr<'_>) -> Result<Self> {
                Ok(low_bits(element, Self::MIN != 0)? as Self)
            }
        })*
        $(impl Number for $float {
            const IS_FLOAT: bool = true;

            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }

            fn of(element: Attr<'_>) -> Result<Self> {
                Ok(some(element.as_float(), "a constant of floats")?.to_f64() as Self)
            }
        })*
    };
}
numbers!(u8 i8 u16 i16 u32 i32 u64 i64; f32 f64);

/// The bytes of numbers, which must be of the size and the kind of the elements of `ty`.
fn bytes_for<T: Number>(ty: Type<'_>, numbers: &[T]) -> Result<Vec<u8>> {
    let element = ty.storage_element();
    if element.element_bytes() != Some(size_of::<T>()) || element.is_float() != T::IS_FLOAT {
        return Err(CallError::misuse(format_args!(
            "the numbers are not of the element type of '{ty}'"
        )));
    }
    Ok(numbers.iter().flat_map(|number| number.bytes()).collect())
}

fn truths(ty: Type<'_>, values: &[i32]) -> Result<Vec<u8>> {
    bytes_for(ty, &values.iter().map(|&value| u8::from(value != 0)).collect::<Vec<_>>())
}

/// The position in row-major order of an element's indices, if they are in range.
fn flat_index(attr: Attr<'_>, indices: &[u64]) -> Option<isize> {
    let shape = attr.ty()?.static_shape().filter(|shape| shape.len() == indices.len())?;
    let step = |flat: u64, (&size, &index): (&i64, &u64)| {
        flat.checked_mul(size as u64)?.checked_add(index).filter(|_| index < size as u64)
    };
    shape.iter().zip(indices).try_fold(0, step)?.try_into().ok()
}

impl<'a> Call<'a> {
    fn element(&self, attr: MlirAttribute, index: isize) -> Result<Attr<'a>> {
        Ok(self.ctx(attr)?.attr(dense_element(self.attr(attr)?, index)?))
    }

    fn dense(&self, attr: MlirAttribute) -> Result<Dense<'a>> {
        some(self.attr(attr)?.as_dense(), "a dense constant of numbers")
    }

    fn halves(&self, ty: MlirType, element: TypeId, bits: &[u16]) -> Result<AttrId> {
        let ty =
            some(Some(self.ty(ty)?).filter(|ty| ty.element() == element), "a type of such floats")?;
        dense_attr(ty, bits.iter().flat_map(|bits| bits.to_le_bytes()).collect::<Vec<_>>().into())
    }

    fn copied_resource(
        &self,
        ty: MlirType,
        name: MlirStringRef,
        bytes: Result<&[u8]>,
        alignment: usize,
    ) -> Result<AttrId> {
        resource_attr(self.ty(ty)?, name.text()?, alignment.try_into().unwrap_or(0), bytes?.into())
    }

    fn of_attrs(&self, ty: MlirType, elements: &[MlirAttribute]) -> Result<AttrId> {
        let made = self.ctx(ty)?.dense_from_attrs(self.id(ty)?, &self.ids(elements)?);
        some(made, "a static shape with one number of its element type, or one for each element")
    }
}

api! {
    CONSTANTS "Constants" cx;

    fn mlirAttributeIsAElements(attr: MlirAttribute) -> bool = cx.attr(attr)?.is_elements();
    fn mlirElementsAttrGetNumElements(attr: MlirAttribute) -> i64 =
        some(cx.attr(attr)?.ty().and_then(Type::element_count), "a constant")? as i64;
    fn mlirElementsAttrIsValidIndex(attr: MlirAttribute, rank: isize, indices: InMut<u64>) -> bool =
        flat_index(cx.attr(attr)?, indices.take(rank)?).is_some();
    fn mlirElementsAttrGetValue(
        attr: MlirAttribute, rank: isize, indices: InMut<u64>
    ) -> MlirAttribute =
        cx.element(attr, some(flat_index(cx.attr(attr)?, indices.take(rank)?), "a valid index")?)?;

    fn mlirAttributeIsADenseElements(attr: MlirAttribute) -> bool =
        matches!(cx.attr(attr)?.kind(), AttrKind::Dense { .. } | AttrKind::DenseStrings { .. });
    fn mlirAttributeIsADenseIntElements(attr: MlirAttribute) -> bool =
        cx.attr(attr)?.as_dense().map(|dense| dense.ty().element()).is_some_and(|it| it.is_integer() || it.is_index());
    fn mlirAttributeIsADenseFPElements(attr: MlirAttribute) -> bool =
        cx.attr(attr)?.as_dense().is_some_and(|dense| dense.ty().element().is_float());
    fn mlirDenseIntOrFPElementsAttrGetTypeID() -> MlirTypeID = "builtin.dense_int_or_fp_elements";
    fn mlirDenseElementsAttrGet(
        ty: MlirType, count: isize, elements: In<MlirAttribute>
    ) -> MlirAttribute =
        cx.of_attrs(ty, elements.take(count)?)?;
    fn mlirDenseElementsAttrSplatGet(ty: MlirType, element: MlirAttribute) -> MlirAttribute =
        cx.of_attrs(ty, &[element])?;
    /// Raw data is little-endian, and an i1 takes a byte, as it does after LLVM 22.
    fn mlirDenseElementsAttrRawBufferGet(ty: MlirType, size: usize, data: Bytes) -> MlirAttribute =
        dense_attr(cx.ty(ty)?, data.take(size)?.into())?;
    fn mlirDenseElementsAttrGetRawData(attr: MlirAttribute) -> Bytes =
        cx.dense(attr)?.data().bytes();
    fn mlirDenseElementsAttrReshapeGet(attr: MlirAttribute, ty: MlirType) -> MlirAttribute = {
        let (dense, ty) = (cx.dense(attr)?, cx.ty(ty)?);
        let fits = ty.element() == dense.ty().element() && ty.element_count() == dense.ty().element_count();
        dense_attr(some(fits.then_some(ty), "a type with the same elements")?, dense.data().bytes().into())?
    };
    fn mlirDenseElementsAttrIsSplat(attr: MlirAttribute) -> bool = match cx.attr(attr)?.kind() {
        AttrKind::DenseStrings { strings, .. } => strings.len() == 1,
        _ => cx.dense(attr)?.is_splat(),
    };
    fn mlirDenseElementsAttrGetSplatValue(attr: MlirAttribute) -> MlirAttribute =
        cx.element(attr, 0)?;

    fn mlirDenseElementsAttrBoolGet(ty: MlirType, count: isize, values: In<i32>) -> MlirAttribute =
        dense_attr(cx.ty(ty)?, truths(cx.ty(ty)?, values.take(count)?)?.into())?;
    fn mlirDenseElementsAttrBoolSplatGet(ty: MlirType, value: bool) -> MlirAttribute =
        dense_attr(cx.ty(ty)?, truths(cx.ty(ty)?, &[value.into()])?.into())?;
    fn mlirDenseElementsAttrGetBoolValue(attr: MlirAttribute, index: isize) -> bool =
        u8::of(cx.element(attr, index)?)? != 0;
    fn mlirDenseElementsAttrGetBoolSplatValue(attr: MlirAttribute) -> i32 =
        i32::from(u8::of(cx.element(attr, 0)?)? != 0);
    fn mlirDenseElementsAttrGetIndexValue(attr: MlirAttribute, index: isize) -> u64 =
        u64::of(cx.element(attr, index)?)?;
    fn mlirDenseElementsAttrFloat16Get(ty: MlirType, count: isize, bits: In<u16>) -> MlirAttribute =
        cx.halves(ty, TypeId::F16, bits.take(count)?)?;
    fn mlirDenseElementsAttrBFloat16Get(
        ty: MlirType, count: isize, bits: In<u16>
    ) -> MlirAttribute =
        cx.halves(ty, TypeId::BF16, bits.take(count)?)?;
    fn mlirDenseElementsAttrStringGet(
        ty: MlirType, count: isize, strings: InMut<MlirStringRef>
    ) -> MlirAttribute = {
        let (ty, given) = (cx.ty(ty)?, strings.take(count)?);
        let fits = ty.element_count().is_some_and(|count| given.len() == 1 || count == given.len() as u64);
        some((fits && ty.storage_element().element_bytes().is_none()).then_some(()), "a static shape for these strings")?;
        let mut strings: Vec<_> = given.iter().map(|it| it.bytes().map(Box::from)).collect::<Result<_>>()?;
        if strings.windows(2).all(|pair| pair[0] == pair[1]) {
            strings.truncate(1);
        }
        ty.ctx().intern_attr(AttrKind::DenseStrings { ty: ty.id(), strings: strings.into() })
    };
    fn mlirDenseElementsAttrGetStringValue(attr: MlirAttribute, index: isize) -> MlirStringRef =
        some(cx.element(attr, index)?.as_bytes(), "a constant of strings")?;
    fn mlirDenseElementsAttrGetStringSplatValue(attr: MlirAttribute) -> MlirStringRef =
        some(cx.element(attr, 0)?.as_bytes(), "a constant of strings")?;

    /// A resource's data is copied, so the deleter is called before this returns.
    fn mlirUnmanagedDenseResourceElementsAttrGet(
        ty: MlirType, name: MlirStringRef, bytes: BytesMut, size: usize, alignment: usize, isMutable: bool,
        deleter: MlirResourceDeleter, data: UserData
    ) -> MlirAttribute = {
        let made = cx.copied_resource(ty, name, bytes.take(size), alignment);
        // The deleter may free the name too, or destroy the context. It must be called even after an error.
        cx.unlocked(|| deleter.map(|delete| delete(data, bytes, size, alignment)));
        made?
    };
    fn mlirUnmanagedDenseBoolResourceElementsAttrGet(
        ty: MlirType, name: MlirStringRef, count: isize, values: In<i32>
    ) -> MlirAttribute =
        resource_attr(cx.ty(ty)?, name.text()?, 1, truths(cx.ty(ty)?, values.take(count)?)?.into())?;
    fn mlirDenseBoolResourceElementsAttrGetValue(attr: MlirAttribute, index: isize) -> bool =
        u8::of(cx.element(attr, index)?)? != 0;

    fn mlirSparseElementsAttribute(
        ty: MlirType, indices: MlirAttribute, values: MlirAttribute
    ) -> MlirAttribute =
        sparse_attr(cx.ctx(ty)?, cx.id(ty)?, cx.id(indices)?, cx.id(values)?)?;
    fn mlirSparseElementsAttrGetIndices(attr: MlirAttribute) -> MlirAttribute =
        *field!(cx, attr, Sparse { indices });
    fn mlirSparseElementsAttrGetValues(attr: MlirAttribute) -> MlirAttribute =
        *field!(cx, attr, Sparse { values });
}

macro_rules! typed {
    ($($name:literal $c:ident),*) => {
        api! {
            TYPED "Constants of each type of number" cx;
            $(
                fn ["mlirDenseElementsAttr", $name, "Get"](
                    ty: MlirType, count: isize, values: In<$c>
                ) -> MlirAttribute =
                    dense_attr(cx.ty(ty)?, bytes_for(cx.ty(ty)?, values.take(count)?)?.into())?;
                fn ["mlirDenseElementsAttr", $name, "SplatGet"](
                    ty: MlirType, value: $c
                ) -> MlirAttribute =
                    dense_attr(cx.ty(ty)?, bytes_for(cx.ty(ty)?, &[value])?.into())?;
                fn ["mlirDenseElementsAttrGet", $name, "Value"](
                    attr: MlirAttribute, index: isize
                ) -> $c = $c::of(cx.element(attr, index)?)?;
                fn ["mlirDenseElementsAttrGet", $name, "SplatValue"](attr: MlirAttribute) -> $c =
                    $c::of(cx.element(attr, 0)?)?;
                fn ["mlirUnmanagedDense", $name, "ResourceElementsAttrGet"](
                    ty: MlirType, name: MlirStringRef, count: isize, values: In<$c>
                ) -> MlirAttribute = {
                    let bytes = bytes_for(cx.ty(ty)?, values.take(count)?)?;
                    resource_attr(cx.ty(ty)?, name.text()?, size_of::<$c>() as u32, bytes.into())?
                };
                fn ["mlirDense", $name, "ResourceElementsAttrGetValue"](
                    attr: MlirAttribute, index: isize
                ) -> $c =
                    $c::of(cx.element(attr, index)?)?;
            )*
        }
    };
}
typed! {
    "UInt8" u8, "Int8" i8, "UInt16" u16, "Int16" i16, "UInt32" u32, "Int32" i32, "UInt64" u64, "Int64" i64,
    "Float" f32, "Double" f64
}
