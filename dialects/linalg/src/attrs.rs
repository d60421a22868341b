//! The dialect's enums, and the classes of its attributes.

use smallvec::SmallVec;
use tilir_ir::affine::AffineMap;
use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, attr_classes};

enum_attr! {
    /// Whether the iterations of a loop are independent.
    IteratorType: Angled("linalg.iterator_type") {
        Parallel = 0 "parallel",
        Reduction = 1 "reduction",
    }

    /// How integers are read when elements are converted to the type of the output.
    TypeFn: Angled("linalg.type_fn") {
        CastSigned = 0 "cast_signed",
        CastUnsigned = 1 "cast_unsigned",
    }

    /// What a `linalg.elementwise` computes.
    ElementwiseKind: Angled("linalg.elementwise_kind") {
        Exp = 0 "exp",
        Log = 1 "log",
        Abs = 2 "abs",
        Ceil = 3 "ceil",
        Floor = 4 "floor",
        Negf = 5 "negf",
        Reciprocal = 6 "reciprocal",
        Round = 7 "round",
        Sqrt = 8 "sqrt",
        Rsqrt = 9 "rsqrt",
        Square = 10 "square",
        Tanh = 11 "tanh",
        Erf = 12 "erf",
        Sin = 13 "sin" since Llvm23,
        Cos = 14 "cos" since Llvm23,
        Tan = 15 "tan" since Llvm23,
        Acos = 16 "acos" since Llvm23,
        Acosh = 17 "acosh" since Llvm23,
        Asin = 18 "asin" since Llvm23,
        Asinh = 19 "asinh" since Llvm23,
        Atan = 20 "atan" since Llvm23,
        Atanh = 21 "atanh" since Llvm23,
        Log10 = 22 "log10" since Llvm23,
        Log1p = 23 "log1p" since Llvm23,
        Log2 = 24 "log2" since Llvm23,
        Add = 25 "add",
        Sub = 26 "sub",
        Mul = 27 "mul",
        Div = 28 "div",
        DivUnsigned = 29 "div_unsigned",
        MaxSigned = 30 "max_signed",
        MinSigned = 31 "min_signed",
        MaxUnsigned = 32 "max_unsigned",
        MinUnsigned = 33 "min_unsigned",
        Powf = 34 "powf",
        Select = 35 "select",
    }

    /// Winograd's F(m, r), which computes `m` outputs at once with a filter of size `r`.
    WinogradConv2DFmr: Integer(TypeId::I32) {
        F2x3 = 0 "F_2_3",
        F4x3 = 1 "F_4_3",
        F2x5 = 2 "F_2_5",
    }
}

impl ElementwiseKind {
    /// The number of inputs.
    pub fn arity(self) -> usize {
        1 + usize::from(self >= Self::Add) + usize::from(self == Self::Select)
    }
}

attr_classes! {
    /// `[affine_map<...>, ...]`
    AffineMapArrayAttr<'a>("an array of affine maps", AttrForm::Full) -> &'a [AttrId] {
        decode: |attr| array_of(attr, |item| item.as_affine_map().is_some()),
        encode: |ctx, items| ctx.array_attr(items),
    }
    /// `[#linalg.iterator_type<parallel>, ...]`
    IteratorTypeArrayAttr<'a>("an array of iterator types", AttrForm::Full) -> &'a [AttrId] {
        decode: |attr| array_of(attr, |item| IteratorType::decode(item).is_some()),
        encode: |ctx, items| ctx.array_attr(items),
    }
    /// `dense<[2, 2]> : tensor<2xi64>`
    DenseI64ListAttr<'a>("a dense list of i64", AttrForm::Full) -> Attr<'a> {
        decode: |attr| {
            let ty = attr.as_dense()?.ty();
            (ty.rank() == Some(1) && ty.element() == TypeId::I64).then_some(attr)
        },
        encode: |_, attr| attr.id(),
    }
}

fn array_of(attr: Attr<'_>, test: fn(Attr<'_>) -> bool) -> Option<&[AttrId]> {
    attr.as_array().filter(|items| items.iter().all(|&item| test(attr.ctx().attr(item))))
}

/// The items of an [`AffineMapArrayAttr`].
///
/// # Panics
/// If a map uses a dimension that it does not have.
pub fn affine_maps(ctx: &Context, maps: &[AffineMap]) -> SmallVec<[AttrId; 4]> {
    maps.iter().map(|map| ctx.affine_map_attr(map.clone()).expect("the map is valid")).collect()
}

/// The items of an [`IteratorTypeArrayAttr`].
pub fn iterator_types(ctx: &Context, iterators: &[IteratorType]) -> SmallVec<[AttrId; 8]> {
    let mut items = SmallVec::new();
    for run in iterators.chunk_by(IteratorType::eq) {
        items.resize(items.len() + run.len(), IteratorType::encode(ctx, run[0]));
    }
    items
}
