//! The dialect's attributes, and the classes that its ops declare theirs with.

use tilir_ir::AttrClass;
use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;

tilir_ir::enum_attr! {
    /// What an op that compares does with NaN.
    NanMode: Angled("tosa.nan_mode") {
        /// gives NaN.
        Propagate = 1 "PROPAGATE",
        /// takes the other value.
        Ignore = 2 "IGNORE",
    }
    /// How a rescale rounds.
    RoundingMode: Angled("tosa.rounding_mode") {
        Single = 1 "SINGLE_ROUND",
        Inexact = 2 "INEXACT_ROUND",
        Double = 3 "DOUBLE_ROUND",
    }
    /// How a resize samples.
    ResizeMode: Angled("tosa.resize_mode") {
        NearestNeighbor = 1 "NEAREST_NEIGHBOR",
        Bilinear = 2 "BILINEAR",
    }
    /// How many values share a scale in an op that takes them as two tensors.
    BlockSize: Angled("tosa.block_size") {
        One = 1 "BLOCK_SIZE_1" since Llvm23,
        ThirtyTwo = 32 "BLOCK_SIZE_32",
    }
    /// Which values share a scale in a [`BlockScaled`](crate::types::BlockScaled) type.
    BlockShape: Angled("tosa.block_shape") {
        ThirtyTwo = 32 "BLOCK_SHAPE_32" since Llvm23,
    }
}

impl BlockShape {
    /// The values in a block.
    pub const fn size(self) -> i64 {
        self as i64
    }
}

/// An `array<i64>` of `N` values.
#[derive(Clone, Copy, Debug)]
pub struct IntsAttr<const N: usize>;

impl<const N: usize> AttrClass for IntsAttr<N> {
    type Value<'a> = [i64; N];
    const SUMMARY: &'static str = match N {
        2 => "an array<i64> of 2 values",
        3 => "an array<i64> of 3 values",
        4 => "an array<i64> of 4 values",
        6 => "an array<i64> of 6 values",
        _ => panic!("the length has no summary"),
    };
    const FORM: AttrForm = I64ArrayAttr::FORM;

    #[inline]
    fn decode(attr: Attr<'_>) -> Option<[i64; N]> {
        I64ArrayAttr::decode(attr)?.try_into().ok()
    }

    fn encode(ctx: &Context, values: [i64; N]) -> AttrId {
        I64ArrayAttr::encode(ctx, &values)
    }
}

fn is_accumulator(ty: Type<'_>) -> bool {
    [TypeId::F16, TypeId::BF16, TypeId::F32].contains(&ty.id())
        || ty.is_signless() && matches!(ty.width(), Some(32 | 48 | 64))
}

tilir_ir::attr_classes! {
    /// The type in which an op sums.
    AccumulatorAttr<'a>("one of the types i32, i48, i64, f16, bf16 and f32", AttrForm::Type) -> Type<'a> {
        decode: |attr| attr.as_type().filter(|&ty| is_accumulator(ty)),
        encode: |ctx, ty| ctx.type_attr(ty.id()),
    }
    /// An integer or a float of any type.
    NumberAttr<'a>("an integer or a float", AttrForm::Full) -> Attr<'a> {
        decode: |attr| (attr.as_int().is_some() || attr.as_float().is_some()).then_some(attr),
        encode: |_, attr| attr.id(),
    }
    /// Extents, as a dense attribute.
    IndicesAttr<'a>("a dense constant of index", AttrForm::Full) -> Attr<'a> {
        decode: |attr| attr.as_dense().is_some_and(|dense| dense.ty().element().is_index()).then_some(attr),
        encode: |_, attr| attr.id(),
    }
}

attrs! {
    /// These held zero points before those became operands. No op uses them, but MLIR still reads them.
    pub(crate) static ZERO_POINTS in "tosa";

    /// The zero points of a unary op, before they became operands.
    UnaryZeroPoints = "unary_quant" { input_zp: i64, output_zp: i64 };
    /// The zero points of a convolution, before they became operands.
    ConvZeroPoints = "conv_quant" { input_zp: i64, weight_zp: i64 };
    /// The zero points of a matrix product, before they became operands.
    MatMulZeroPoints = "matmul_quant" { a_zp: i64, b_zp: i64 };
    /// The zero point of a padding, before it became an operand.
    PadZeroPoint = "pad_quant" { input_zp: i64 };
}
