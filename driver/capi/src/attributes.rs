//! Identifiers, and attributes other than constants.

use tilir_bindings::{attr_kind, float_attr, opaque_attr};
use tilir_ir::affine::AffineMap;
use tilir_ir::num::{ApFloat, ApInt};
use tilir_ir::parse::parse_attr;
use tilir_ir::{Attr, Diagnostic};

use crate::context::dump;
use crate::prelude::*;

/// Gives a field of an attribute of one kind.
macro_rules! field {
    ($cx:ident, $attr:expr, $kind:ident { $field:tt }) => {
        match $cx.attr($attr)?.kind() {
            AttrKind::$kind { $field: value, .. } => value,
            _ => some(None, concat!("an attribute of the kind ", stringify!($kind)))?,
        }
    };
}
pub(crate) use field;

/// The low 64 bits of an integer attribute.
pub fn low_bits(attr: Attr<'_>, is_signed: bool) -> Result<u64> {
    let value = some(attr.as_int(), "an integer")?;
    let low = if is_signed { value.resize_signed(64) } else { value.resize_unsigned(64) };
    Ok(low.to_u64().unwrap_or_default())
}

api! {
    ATTRIBUTES "Identifiers and attributes" cx;

    fn mlirIdentifierGet(context: MlirContext, text: MlirStringRef) -> MlirIdentifier =
        cx.ctx(context)?.string_attr(text.bytes()?);
    fn mlirIdentifierGetContext(identifier: MlirIdentifier) -> MlirContext =
        cx.context(identifier)?;
    fn mlirIdentifierEqual(a: MlirIdentifier, b: MlirIdentifier) -> bool = a == b;
    fn mlirIdentifierStr(identifier: MlirIdentifier) -> MlirStringRef =
        &**field!(cx, identifier, String { bytes });
    fn mlirNamedAttributeGet(name: MlirIdentifier, attribute: MlirAttribute) -> MlirNamedAttribute =
        MlirNamedAttribute { name, attribute };

    fn mlirAttributeGetNull() -> MlirAttribute = None::<AttrId>;
    fn mlirAttributeParseGet(context: MlirContext, text: MlirStringRef) -> MlirAttribute =
        parse_attr(cx.ctx(context)?, text.text()?)?;
    fn mlirAttributeGetContext(attr: MlirAttribute) -> MlirContext = cx.context(attr)?;
    fn mlirAttributeGetType(attr: MlirAttribute) -> MlirType =
        cx.attr(attr)?.ty().map_or(TypeId::NONE, TypeId::from);
    fn mlirAttributeGetTypeID(attr: MlirAttribute) -> MlirTypeID = attr_kind(cx.attr(attr)?);
    fn mlirAttributeGetDialect(attr: MlirAttribute) -> MlirDialect =
        attr_kind(cx.attr(attr)?).split_once('.').and_then(|(dialect, _)| cx.dialect(dialect));
    fn mlirAttributeEqual(a: MlirAttribute, b: MlirAttribute) -> bool = a == b;
    fn mlirAttributePrint(attr: MlirAttribute, callback: MlirStringCallback, data: UserData) =
        cx.send(cx.attr(attr)?.to_string(), callback, data);
    fn mlirAttributeDump(attr: MlirAttribute) = dump(cx.attr(attr)?);
    fn mlirAttributeIsALocation(attr: MlirAttribute) -> bool =
        cx.attr(attr)?.as_location().is_some();

    fn mlirUnitAttrGet(context: MlirContext) -> MlirAttribute =
        cx.id(context).map(|_| AttrId::UNIT)?;
    fn mlirAttributeIsABool(attr: MlirAttribute) -> bool = cx.attr(attr)?.as_bool().is_some();
    fn mlirBoolAttrGet(context: MlirContext, value: i32) -> MlirAttribute =
        cx.id(context).map(|_| AttrId::from_bool(value != 0))?;
    fn mlirBoolAttrGetValue(attr: MlirAttribute) -> bool =
        some(cx.attr(attr)?.as_bool(), "true or false")?;
    /// The value wraps to the width of the type.
    fn mlirIntegerAttrGet(ty: MlirType, value: i64) -> MlirAttribute = {
        let ty = cx.ty(ty)?;
        let width = some(ty.width().filter(|_| !ty.is_float()), "an integer type")?;
        let bits = match ty.is_unsigned() {
            true => ApInt::from_u64(width, value as u64),
            false => ApInt::from_i64(width, value),
        };
        ty.ctx().apint_attr(ty.id(), bits)
    };
    fn mlirIntegerAttrGetValueInt(attr: MlirAttribute) -> i64 =
        low_bits(cx.attr(attr)?, true)? as i64;
    fn mlirIntegerAttrGetValueSInt(attr: MlirAttribute) -> i64 =
        low_bits(cx.attr(attr)?, true)? as i64;
    fn mlirIntegerAttrGetValueUInt(attr: MlirAttribute) -> u64 = low_bits(cx.attr(attr)?, false)?;
    fn mlirFloatAttrDoubleGet(context: MlirContext, ty: MlirType, value: f64) -> MlirAttribute =
        float_attr(cx.ty(ty)?, value)?;
    fn mlirFloatAttrDoubleGetChecked(
        at: MlirLocation, ty: MlirType, value: f64
    ) -> MlirAttribute = {
        let loc = cx.loc(at)?;
        float_attr(cx.ty(ty)?, value).map_err(|error| Diagnostic::error(loc, error))?
    };
    fn mlirFloatAttrGetValueDouble(attr: MlirAttribute) -> f64 =
        field!(cx, attr, Float { value }).to_f64();

    fn mlirStringAttrGet(context: MlirContext, text: MlirStringRef) -> MlirAttribute =
        cx.ctx(context)?.string_attr(text.bytes()?);
    fn mlirStringAttrTypedGet(ty: MlirType, text: MlirStringRef) -> MlirAttribute = {
        let (bytes, own) = (text.bytes()?.into(), Some(cx.id(ty)?).filter(|&ty| ty != TypeId::NONE));
        cx.ctx(ty)?.intern_attr(AttrKind::String { bytes, ty: own })
    };
    fn mlirStringAttrGetValue(attr: MlirAttribute) -> MlirStringRef =
        &**field!(cx, attr, String { bytes });
    fn mlirTypeAttrGet(ty: MlirType) -> MlirAttribute = cx.ctx(ty)?.type_attr(cx.id(ty)?);
    fn mlirTypeAttrGetValue(attr: MlirAttribute) -> MlirType = *field!(cx, attr, Type { 0 });

    fn mlirArrayAttrGet(
        context: MlirContext, count: isize, items: In<MlirAttribute>
    ) -> MlirAttribute =
        cx.ctx(context)?.array_attr(&cx.ids(items.take(count)?)?);
    fn mlirArrayAttrGetNumElements(attr: MlirAttribute) -> isize =
        field!(cx, attr, Array { 0 }).len();
    fn mlirArrayAttrGetElement(attr: MlirAttribute, index: isize) -> MlirAttribute =
        *item(field!(cx, attr, Array { 0 }), index)?;
    fn mlirDictionaryAttrGet(
        context: MlirContext, count: isize, entries: In<MlirNamedAttribute>
    ) -> MlirAttribute =
        cx.ctx(context)?.dictionary_attr(&cx.named(entries.take(count)?)?);
    fn mlirDictionaryAttrGetNumElements(attr: MlirAttribute) -> isize =
        field!(cx, attr, Dictionary { 0 }).len();
    fn mlirDictionaryAttrGetElement(attr: MlirAttribute, index: isize) -> MlirNamedAttribute =
        *item(field!(cx, attr, Dictionary { 0 }), index)?;
    fn mlirDictionaryAttrGetElementByName(
        attr: MlirAttribute, name: MlirStringRef
    ) -> MlirAttribute = cx.attr(attr)?.get(name.text()?);

    fn mlirSymbolRefAttrGet(
        context: MlirContext, root: MlirStringRef, count: isize, nested: In<MlirAttribute>
    ) -> MlirAttribute = {
        let name = |&flat| Ok(some(cx.attr(flat)?.as_flat_symbol(), "a flat symbol reference")?.id());
        let (ctx, nested) = (cx.ctx(context)?, nested.take(count)?.iter().map(name).collect::<Result<_>>()?);
        ctx.intern_attr(AttrKind::SymbolRef { root: ctx.string_attr(root.bytes()?), nested })
    };
    fn mlirSymbolRefAttrGetRootReference(attr: MlirAttribute) -> MlirStringRef =
        cx.ctx(attr)?.name_bytes(*field!(cx, attr, SymbolRef { root }));
    fn mlirSymbolRefAttrGetLeafReference(attr: MlirAttribute) -> MlirStringRef = {
        let root = field!(cx, attr, SymbolRef { root });
        cx.ctx(attr)?.name_bytes(*field!(cx, attr, SymbolRef { nested }).last().unwrap_or(root))
    };
    fn mlirSymbolRefAttrGetNumNestedReferences(attr: MlirAttribute) -> isize =
        field!(cx, attr, SymbolRef { nested }).len();
    fn mlirSymbolRefAttrGetNestedReference(attr: MlirAttribute, index: isize) -> MlirAttribute =
        cx.ctx(attr)?.symbol_attr(*item(field!(cx, attr, SymbolRef { nested }), index)?);
    fn mlirAttributeIsAFlatSymbolRef(attr: MlirAttribute) -> bool =
        cx.attr(attr)?.as_flat_symbol().is_some();
    fn mlirFlatSymbolRefAttrGet(context: MlirContext, name: MlirStringRef) -> MlirAttribute =
        cx.ctx(context)?.symbol_attr(cx.ctx(context)?.string_attr(name.bytes()?));
    fn mlirFlatSymbolRefAttrGetName() -> MlirStringRef = "builtin.symbol_ref";
    fn mlirFlatSymbolRefAttrGetValue(attr: MlirAttribute) -> MlirStringRef =
        cx.ctx(attr)?.name_bytes(*field!(cx, attr, SymbolRef { root }));
    /// Spelt as in mlir-c.
    fn mlirDisctinctAttrCreate(referenced: MlirAttribute) -> MlirAttribute =
        cx.ctx(referenced)?.distinct_attr(cx.id(referenced)?);

    fn mlirOpaqueAttrGet(
        context: MlirContext, dialect: MlirStringRef, length: isize, data: Chars, ty: MlirType
    ) -> MlirAttribute =
        opaque_attr(cx.ctx(context)?, dialect.text()?, MlirStringRef::to(data.take(length)?).text()?, cx.id(ty)?)?;
    fn mlirOpaqueAttrGetDialectNamespace(attr: MlirAttribute) -> MlirStringRef =
        &**field!(cx, attr, Opaque { dialect });
    fn mlirOpaqueAttrGetData(attr: MlirAttribute) -> MlirStringRef =
        field!(cx, attr, Opaque { body }).text(cx.ctx(attr)?);

    fn mlirStridedLayoutAttrGet(
        context: MlirContext, offset: i64, count: isize, strides: In<i64>
    ) -> MlirAttribute =
        cx.ctx(context)?.intern_attr(AttrKind::Strided { strides: strides.take(count)?.into(), offset });
    fn mlirStridedLayoutAttrGetOffset(attr: MlirAttribute) -> i64 =
        *field!(cx, attr, Strided { offset });
    fn mlirStridedLayoutAttrGetNumStrides(attr: MlirAttribute) -> isize =
        field!(cx, attr, Strided { strides }).len();
    fn mlirStridedLayoutAttrGetStride(attr: MlirAttribute, index: isize) -> i64 =
        *item(field!(cx, attr, Strided { strides }), index)?;

    /// Any other map or set comes from mlirAttributeParseGet.
    fn mlirAffineMapMultiDimIdentityGet(context: MlirContext, dims: isize) -> MlirAffineMap = {
        let dims = some(u16::try_from(dims).ok(), "a number of dimensions")?;
        cx.ctx(context)?.intern_attr(AttrKind::AffineMap(AffineMap::identity(dims.into())))
    };
    fn mlirAffineMapAttrGet(map: MlirAffineMap) -> MlirAttribute = map;
    fn mlirAffineMapAttrGetValue(attr: MlirAttribute) -> MlirAffineMap =
        (field!(cx, attr, AffineMap { 0 }), attr).1;
    fn mlirAffineMapEqual(a: MlirAffineMap, b: MlirAffineMap) -> bool = a == b;
    fn mlirAffineMapIsIdentity(map: MlirAffineMap) -> bool =
        field!(cx, map, AffineMap { 0 }).is_identity();
    fn mlirAffineMapGetNumDims(map: MlirAffineMap) -> isize =
        field!(cx, map, AffineMap { 0 }).dims as usize;
    fn mlirAffineMapGetNumSymbols(map: MlirAffineMap) -> isize =
        field!(cx, map, AffineMap { 0 }).symbols as usize;
    fn mlirAffineMapGetNumResults(map: MlirAffineMap) -> isize =
        field!(cx, map, AffineMap { 0 }).results.len();
    fn mlirAffineMapPrint(map: MlirAffineMap, callback: MlirStringCallback, data: UserData) =
        cx.send(field!(cx, map, AffineMap { 0 }).to_string(), callback, data);
    fn mlirIntegerSetAttrGet(set: MlirIntegerSet) -> MlirAttribute = set;
    fn mlirIntegerSetAttrGetValue(attr: MlirAttribute) -> MlirIntegerSet =
        (field!(cx, attr, IntegerSet { 0 }), attr).1;
    fn mlirIntegerSetPrint(set: MlirIntegerSet, callback: MlirStringCallback, data: UserData) =
        cx.send(field!(cx, set, IntegerSet { 0 }).to_string(), callback, data);
}

macro_rules! classes {
    ($($class:literal $kind:literal),*; $($location:literal $location_kind:literal),*) => {
        api! {
            CLASSES "The classes of attributes and locations" cx;
            $(
                fn ["mlirAttributeIsA", $class](attr: MlirAttribute) -> bool =
                    attr_kind(cx.attr(attr)?) == concat!("builtin.", $kind);
                fn ["mlir", $class, "AttrGetTypeID"]() -> MlirTypeID = concat!("builtin.", $kind);
                fn ["mlir", $class, "AttrGetName"]() -> MlirStringRef = concat!("builtin.", $kind);
            )*
            $(
                fn ["mlirLocationIsA", $location](location: MlirLocation) -> bool =
                    attr_kind(cx.attr(location)?) == concat!("builtin.", $location_kind);
                fn ["mlirLocation", $location, "GetTypeID"]() -> MlirTypeID =
                    concat!("builtin.", $location_kind);
            )*
        }
    };
}
classes! {
    "AffineMap" "affine_map", "Array" "array", "Dictionary" "dictionary", "Float" "float", "Integer" "integer",
    "IntegerSet" "integer_set", "Opaque" "opaque", "String" "string", "SymbolRef" "symbol_ref", "Type" "type",
    "Unit" "unit", "StridedLayout" "strided_layout", "SparseElements" "sparse_elements",
    "DenseResourceElements" "dense_resource_elements";
    "FileLineColRange" "file_line_range", "CallSite" "call_site_loc", "Fused" "fused_loc", "Name" "name_loc"
}

/// The type of the elements of `array<...>`, and how many it has.
fn array_layout(attr: Attr<'_>) -> Option<(TypeId, usize)> {
    match attr.kind() {
        AttrKind::IntArray { element, values } => Some((*element, values.len())),
        AttrKind::RawArray { element, bytes } => {
            Some((*element, bytes.len() / attr.ctx().ty(*element).element_bytes()?))
        }
        _ => None,
    }
}

fn array_float(attr: Attr<'_>, index: isize) -> Result<f64> {
    let AttrKind::RawArray { element, bytes } = attr.kind() else {
        return some(None, "an array of floats");
    };
    let format = some(attr.ctx().ty(*element).as_float(), "an array of floats")?;
    Ok(ApFloat::from_le_bytes(format, item(bytes.chunks(format.storage_bytes()), index)?).to_f64())
}

macro_rules! arrays {
    ($($name:literal $element:ident $c:ident),*; $($float_name:literal $float_element:ident $float:ident),*) => {
        api! {
            ARRAYS "Dense arrays" cx;

            fn mlirDenseArrayAttrGetTypeID() -> MlirTypeID = "builtin.dense_array";
            fn mlirDenseArrayGetNumElements(attr: MlirAttribute) -> isize =
                some(array_layout(cx.attr(attr)?), "a dense array")?.1;
            fn mlirAttributeIsADenseBoolArray(attr: MlirAttribute) -> bool =
                matches!(array_layout(cx.attr(attr)?), Some((TypeId::I1, _)));
            fn mlirDenseBoolArrayGet(
                context: MlirContext, count: isize, values: In<i32>
            ) -> MlirAttribute = {
                let values: Vec<_> = values.take(count)?.iter().map(|&value| i64::from(value != 0)).collect();
                cx.ctx(context)?.int_array_attr(TypeId::I1, &values)
            };
            fn mlirDenseBoolArrayGetElement(attr: MlirAttribute, index: isize) -> bool =
                *item(field!(cx, attr, IntArray { values }), index)? != 0;
            $(
                fn ["mlirAttributeIsADense", $name, "Array"](attr: MlirAttribute) -> bool =
                    matches!(array_layout(cx.attr(attr)?), Some((TypeId::$element, _)));
                fn ["mlirDense", $name, "ArrayGet"](
                    context: MlirContext, count: isize, values: In<$c>
                ) -> MlirAttribute = {
                    let values: Vec<_> = values.take(count)?.iter().map(|&value| value as i64).collect();
                    cx.ctx(context)?.int_array_attr(TypeId::$element, &values)
                };
                fn ["mlirDense", $name, "ArrayGetElement"](
                    attr: MlirAttribute, index: isize
                ) -> $c =
                    *item(field!(cx, attr, IntArray { values }), index)? as $c;
            )*
            $(
                fn ["mlirAttributeIsADense", $float_name, "Array"](attr: MlirAttribute) -> bool =
                    matches!(array_layout(cx.attr(attr)?), Some((TypeId::$float_element, _)));
                fn ["mlirDense", $float_name, "ArrayGet"](
                    context: MlirContext, count: isize, values: In<$float>
                ) -> MlirAttribute = {
                    let bytes = values.take(count)?.iter().flat_map(|value| value.to_le_bytes()).collect();
                    cx.ctx(context)?.intern_attr(AttrKind::RawArray { element: TypeId::$float_element, bytes })
                };
                fn ["mlirDense", $float_name, "ArrayGetElement"](
                    attr: MlirAttribute, index: isize
                ) -> $float =
                    array_float(cx.attr(attr)?, index)? as $float;
            )*
        }
    };
}
arrays!("I8" I8 i8, "I16" I16 i16, "I32" I32 i32, "I64" I64 i64; "F32" F32 f32, "F64" F64 f64);
