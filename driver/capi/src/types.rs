//! Types.

use tilir_bindings::{
    checked_type, memref_affine_map, memref_layout, opaque_type, strides_and_offset, type_kind,
};
use tilir_ir::num::FloatFormat;
use tilir_ir::parse::parse_type;
use tilir_ir::{DYNAMIC, Diagnostic, Signedness};

use crate::context::dump;
use crate::prelude::*;

/// Gives a field of a type of one kind.
macro_rules! field {
    ($cx:ident, $ty:ident, $kind:ident { $field:tt }) => {
        match $cx.ty($ty)?.kind() {
            TypeKind::$kind { $field: value, .. } => value,
            _ => some(None, concat!("a type of the kind ", stringify!($kind)))?,
        }
    };
}

impl<'a> Call<'a> {
    /// Makes a type. An error points at `location` unless that is null.
    fn make(&self, location: MlirLocation, kind: TypeKind) -> Result<TypeId> {
        checked_type(&self.scope.ctx, kind).map_err(|error| match self.loc(location) {
            Ok(loc) => Diagnostic::error(loc, error).into(),
            Err(_) => error,
        })
    }

    fn integer(&self, context: MlirContext, width: u32, signedness: Signedness) -> Result<TypeId> {
        checked_type(self.ctx(context)?, TypeKind::Integer { width, signedness })
    }

    fn vector(
        &self,
        at: MlirLocation,
        shape: &[i64],
        scalable: Option<&[bool]>,
        element: MlirType,
    ) -> Result<TypeId> {
        let scalable = scalable.map_or_else(|| vec![false; shape.len()].into(), Into::into);
        self.make(
            at,
            TypeKind::Vector { shape: shape.into(), scalable, element: self.id(element)? },
        )
    }

    fn tensor(
        &self,
        at: MlirLocation,
        shape: Option<&[i64]>,
        element: MlirType,
        encoding: MlirAttribute,
    ) -> Result<TypeId> {
        let (element, encoding) = (self.id(element)?, self.optional(encoding)?);
        self.make(at, TypeKind::Tensor { shape: shape.map(Into::into), element, encoding })
    }

    fn memref(
        &self,
        at: MlirLocation,
        shape: Option<&[i64]>,
        element: MlirType,
        [layout, space]: [MlirAttribute; 2],
    ) -> Result<TypeId> {
        let (element, layout, space) =
            (self.id(element)?, self.optional(layout)?, self.optional(space)?);
        self.make(at, TypeKind::MemRef { shape: shape.map(Into::into), element, layout, space })
    }

    fn shape(&self, ty: MlirType) -> Result<&'a [i64]> {
        some(self.ty(ty)?.shape(), "a ranked type")
    }
}

fn null() -> MlirAttribute {
    Handle::default()
}

api! {
    TYPES "Types" cx;

    fn mlirTypeParseGet(context: MlirContext, text: MlirStringRef) -> MlirType =
        parse_type(cx.ctx(context)?, text.text()?)?;
    fn mlirTypeGetContext(ty: MlirType) -> MlirContext = cx.context(ty)?;
    fn mlirTypeGetTypeID(ty: MlirType) -> MlirTypeID = type_kind(cx.ty(ty)?);
    fn mlirTypeGetDialect(ty: MlirType) -> MlirDialect =
        type_kind(cx.ty(ty)?).split_once('.').and_then(|(dialect, _)| cx.dialect(dialect));
    fn mlirTypeEqual(a: MlirType, b: MlirType) -> bool = a == b;
    fn mlirTypePrint(ty: MlirType, callback: MlirStringCallback, data: UserData) =
        cx.send(cx.ty(ty)?.to_string(), callback, data);
    fn mlirTypeDump(ty: MlirType) = dump(cx.ty(ty)?);

    fn mlirIntegerTypeGet(context: MlirContext, width: u32) -> MlirType =
        cx.integer(context, width, Signedness::Signless)?;
    fn mlirIntegerTypeSignedGet(context: MlirContext, width: u32) -> MlirType =
        cx.integer(context, width, Signedness::Signed)?;
    fn mlirIntegerTypeUnsignedGet(context: MlirContext, width: u32) -> MlirType =
        cx.integer(context, width, Signedness::Unsigned)?;
    fn mlirIntegerTypeGetWidth(ty: MlirType) -> u32 = *field!(cx, ty, Integer { width });
    fn mlirIntegerTypeIsSignless(ty: MlirType) -> bool =
        *field!(cx, ty, Integer { signedness }) == Signedness::Signless;
    fn mlirIntegerTypeIsSigned(ty: MlirType) -> bool =
        *field!(cx, ty, Integer { signedness }) == Signedness::Signed;
    fn mlirIntegerTypeIsUnsigned(ty: MlirType) -> bool =
        *field!(cx, ty, Integer { signedness }) == Signedness::Unsigned;
    fn mlirIndexTypeGet(context: MlirContext) -> MlirType = cx.id(context).map(|_| TypeId::INDEX)?;
    fn mlirNoneTypeGet(context: MlirContext) -> MlirType = cx.id(context).map(|_| TypeId::NONE)?;
    fn mlirTypeIsAFloat(ty: MlirType) -> bool = cx.ty(ty)?.is_float();
    fn mlirFloatTypeGetWidth(ty: MlirType) -> u32 = field!(cx, ty, Float { 0 }).width();
    fn mlirComplexTypeGet(element: MlirType) -> MlirType =
        cx.make(null(), TypeKind::Complex(cx.id(element)?))?;
    fn mlirComplexTypeGetElementType(ty: MlirType) -> MlirType = *field!(cx, ty, Complex { 0 });

    fn mlirTypeIsAShaped(ty: MlirType) -> bool = cx.ty(ty)?.is_shaped();
    fn mlirShapedTypeGetElementType(ty: MlirType) -> MlirType = cx.ty(ty)?.element();
    fn mlirShapedTypeHasRank(ty: MlirType) -> bool = cx.ty(ty)?.shape().is_some();
    fn mlirShapedTypeGetRank(ty: MlirType) -> i64 = cx.shape(ty)?.len() as i64;
    fn mlirShapedTypeHasStaticShape(ty: MlirType) -> bool = cx.ty(ty)?.static_shape().is_some();
    fn mlirShapedTypeGetDimSize(ty: MlirType, dim: isize) -> i64 = *item(cx.shape(ty)?, dim)?;
    fn mlirShapedTypeIsDynamicDim(ty: MlirType, dim: isize) -> bool =
        *item(cx.shape(ty)?, dim)? == DYNAMIC;
    fn mlirShapedTypeIsStaticDim(ty: MlirType, dim: isize) -> bool =
        *item(cx.shape(ty)?, dim)? != DYNAMIC;
    fn mlirShapedTypeGetDynamicSize() -> i64 = DYNAMIC;
    fn mlirShapedTypeIsDynamicSize(size: i64) -> bool = size == DYNAMIC;
    fn mlirShapedTypeIsStaticSize(size: i64) -> bool = size != DYNAMIC;
    fn mlirShapedTypeGetDynamicStrideOrOffset() -> i64 = DYNAMIC;
    fn mlirShapedTypeIsDynamicStrideOrOffset(value: i64) -> bool = value == DYNAMIC;
    fn mlirShapedTypeIsStaticStrideOrOffset(value: i64) -> bool = value != DYNAMIC;

    /// Every constructor checks its arguments; a "Checked" one adds a location to the error.
    fn mlirVectorTypeGet(rank: isize, shape: In<i64>, element: MlirType) -> MlirType =
        cx.vector(null(), shape.take(rank)?, None, element)?;
    fn mlirVectorTypeGetChecked(
        at: MlirLocation, rank: isize, shape: In<i64>, element: MlirType
    ) -> MlirType =
        cx.vector(at, shape.take(rank)?, None, element)?;
    fn mlirVectorTypeGetScalable(
        rank: isize, shape: In<i64>, scalable: In<bool>, element: MlirType
    ) -> MlirType =
        cx.vector(null(), shape.take(rank)?, Some(scalable.take(rank)?), element)?;
    fn mlirVectorTypeGetScalableChecked(
        at: MlirLocation, rank: isize, shape: In<i64>, scalable: In<bool>, element: MlirType
    ) -> MlirType = cx.vector(at, shape.take(rank)?, Some(scalable.take(rank)?), element)?;
    fn mlirVectorTypeIsScalable(ty: MlirType) -> bool =
        field!(cx, ty, Vector { scalable }).contains(&true);
    fn mlirVectorTypeIsDimScalable(ty: MlirType, dim: isize) -> bool =
        *item(field!(cx, ty, Vector { scalable }), dim)?;

    fn mlirTypeIsATensor(ty: MlirType) -> bool = cx.ty(ty)?.is_tensor();
    fn mlirRankedTensorTypeGet(
        rank: isize, shape: In<i64>, element: MlirType, encoding: MlirAttribute
    ) -> MlirType =
        cx.tensor(null(), Some(shape.take(rank)?), element, encoding)?;
    fn mlirRankedTensorTypeGetChecked(
        at: MlirLocation, rank: isize, shape: In<i64>, element: MlirType, encoding: MlirAttribute
    ) -> MlirType = cx.tensor(at, Some(shape.take(rank)?), element, encoding)?;
    fn mlirRankedTensorTypeGetEncoding(ty: MlirType) -> MlirAttribute =
        *field!(cx, ty, Tensor { encoding });
    fn mlirUnrankedTensorTypeGet(element: MlirType) -> MlirType =
        cx.tensor(null(), None, element, null())?;
    fn mlirUnrankedTensorTypeGetChecked(at: MlirLocation, element: MlirType) -> MlirType =
        cx.tensor(at, None, element, null())?;

    fn mlirMemRefTypeGet(
        element: MlirType, rank: isize, shape: In<i64>, layout: MlirAttribute, space: MlirAttribute
    ) -> MlirType =
        cx.memref(null(), Some(shape.take(rank)?), element, [layout, space])?;
    fn mlirMemRefTypeGetChecked(
        at: MlirLocation, element: MlirType, rank: isize, shape: In<i64>, layout: MlirAttribute, space: MlirAttribute
    ) -> MlirType = cx.memref(at, Some(shape.take(rank)?), element, [layout, space])?;
    fn mlirMemRefTypeContiguousGet(
        element: MlirType, rank: isize, shape: In<i64>, space: MlirAttribute
    ) -> MlirType =
        cx.memref(null(), Some(shape.take(rank)?), element, [null(), space])?;
    fn mlirMemRefTypeContiguousGetChecked(
        at: MlirLocation, element: MlirType, rank: isize, shape: In<i64>, space: MlirAttribute
    ) -> MlirType = cx.memref(at, Some(shape.take(rank)?), element, [null(), space])?;
    fn mlirUnrankedMemRefTypeGet(element: MlirType, space: MlirAttribute) -> MlirType =
        cx.memref(null(), None, element, [null(), space])?;
    fn mlirUnrankedMemRefTypeGetChecked(
        at: MlirLocation, element: MlirType, space: MlirAttribute
    ) -> MlirType =
        cx.memref(at, None, element, [null(), space])?;
    fn mlirMemRefTypeGetLayout(ty: MlirType) -> MlirAttribute =
        some(memref_layout(cx.ty(ty)?), "a ranked memref")?;
    fn mlirMemRefTypeGetAffineMap(ty: MlirType) -> MlirAffineMap =
        some(memref_affine_map(cx.ty(ty)?), "a ranked memref")?;
    fn mlirMemRefTypeGetMemorySpace(ty: MlirType) -> MlirAttribute =
        *field!(cx, ty, MemRef { space });
    fn mlirUnrankedMemrefGetMemorySpace(ty: MlirType) -> MlirAttribute =
        *field!(cx, ty, MemRef { space });
    fn mlirMemRefTypeGetStridesAndOffset(
        ty: MlirType, strides: Out<i64>, offset: Out<i64>
    ) -> MlirLogicalResult =
        match strides_and_offset(cx.ty(ty)?) {
            Some(found) => strides.fill(&found.0).and(offset.fill(&[found.1])).map(|()| true)?,
            None => false,
        };

    fn mlirTupleTypeGet(context: MlirContext, count: isize, types: In<MlirType>) -> MlirType =
        cx.ctx(context)?.intern_type(TypeKind::Tuple(cx.ids(types.take(count)?)?.into()));
    fn mlirTupleTypeGetNumTypes(ty: MlirType) -> isize = field!(cx, ty, Tuple { 0 }).len();
    fn mlirTupleTypeGetType(ty: MlirType, index: isize) -> MlirType =
        *item(field!(cx, ty, Tuple { 0 }), index)?;

    fn mlirFunctionTypeGet(
        context: MlirContext, inputCount: isize, inputs: In<MlirType>, resultCount: isize, results: In<MlirType>
    ) -> MlirType = {
        let (inputs, results) = (inputs.take(inputCount)?, results.take(resultCount)?);
        cx.ctx(context)?.function_type(&cx.ids(inputs)?, &cx.ids(results)?)
    };
    fn mlirFunctionTypeGetNumInputs(ty: MlirType) -> isize =
        field!(cx, ty, Function { inputs }).len();
    fn mlirFunctionTypeGetNumResults(ty: MlirType) -> isize =
        field!(cx, ty, Function { results }).len();
    fn mlirFunctionTypeGetInput(ty: MlirType, index: isize) -> MlirType =
        *item(field!(cx, ty, Function { inputs }), index)?;
    fn mlirFunctionTypeGetResult(ty: MlirType, index: isize) -> MlirType =
        *item(field!(cx, ty, Function { results }), index)?;

    fn mlirOpaqueTypeGet(
        context: MlirContext, dialect: MlirStringRef, data: MlirStringRef
    ) -> MlirType =
        opaque_type(cx.ctx(context)?, dialect.text()?, data.text()?)?;
    fn mlirOpaqueTypeGetDialectNamespace(ty: MlirType) -> MlirStringRef =
        &**field!(cx, ty, Opaque { dialect });
    fn mlirOpaqueTypeGetData(ty: MlirType) -> MlirStringRef =
        field!(cx, ty, Opaque { body }).text(cx.ctx(ty)?);
}

macro_rules! classes {
    ($($class:literal $kind:literal),*) => {
        api! {
            CLASSES "The classes of types" cx;
            $(
                fn ["mlirTypeIsA", $class](ty: MlirType) -> bool =
                    type_kind(cx.ty(ty)?) == concat!("builtin.", $kind);
                fn ["mlir", $class, "TypeGetTypeID"]() -> MlirTypeID = concat!("builtin.", $kind);
                fn ["mlir", $class, "TypeGetName"]() -> MlirStringRef = concat!("builtin.", $kind);
            )*
        }
    };
}
classes! {
    "Integer" "integer", "Index" "index", "None" "none", "Complex" "complex", "Vector" "vector",
    "RankedTensor" "tensor", "UnrankedTensor" "unranked_tensor", "MemRef" "memref",
    "UnrankedMemRef" "unranked_memref", "Tuple" "tuple", "Function" "function", "Opaque" "opaque"
}

macro_rules! floats {
    ($($format:ident: $text:literal $python:literal $c:literal $($class:literal)? $(, $parameter:expr)*;)*) => {
        api! {
            FLOATS "Float types" cx;
            $(
                fn ["mlir", $c, "TypeGet"](context: MlirContext) -> MlirType =
                    cx.ctx(context)?.float_type(FloatFormat::$format);
                fn ["mlirTypeIsA", $c](ty: MlirType) -> bool =
                    cx.ty(ty)?.as_float() == Some(FloatFormat::$format);
                fn ["mlir", tilir_ir::__first!($($class,)? $c), "TypeGetTypeID"]() -> MlirTypeID =
                    concat!("builtin.", $text);
                fn ["mlir", $c, "TypeGetName"]() -> MlirStringRef = concat!("builtin.", $text);
            )*
        }
    };
}
tilir_ir::with_float_formats!(floats);
