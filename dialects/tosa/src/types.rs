//! The dialect's types.

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;

use crate::BlockShape;

/// The most values of a `!tosa.shape`. The specification's largest level allows 64.
pub const MAX_SHAPE_LENGTH: usize = 1024;

types! {
    pub(crate) static TYPES in "tosa";

    /// A list of extents that is known before the graph's data is, as in `!tosa.shape<4>`.
    Shape = "shape" {
        /// How many values it has.
        length as "rank": usize,
    }
    .format("`<` $rank `>`")
    .verify(|&Shape { length }, _| {
        ensure_valid!(length <= MAX_SHAPE_LENGTH, "a shape has from 0 to {MAX_SHAPE_LENGTH} values, not {length}")
    });

    /// An 8-bit integer that counts 64ths, for block-scaled data.
    MxInt8 = "mxint8" overrides {
        fn dense_element(&self) -> Option<TypeId> {
            Some(TypeId::I8)
        }
    };
}

/// `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>`
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct BlockScaled {
    /// Which values share a scale.
    pub block_shape: BlockShape,
    /// The type of the scales.
    pub scale_type: TypeId,
    /// The type of the values.
    pub value_type: TypeId,
    /// The scale of each block in the type of a constant's attribute; empty in the type of a value.
    pub scales: Box<[ApFloat]>,
}

types! {
    pub(crate) static SCALED in "tosa";

    impl BlockScaled {
        /// Narrow values, of which each block along the last axis shares one scale. Only the type of
        /// a constant's attribute lists the scales.
        BLOCK_SCALED = "block_scaled" for (BlockScaled { block_shape, scale_type, value_type, scales }) {
            block_shape: BlockShape,
            scale_type: TypeId,
            value_type: TypeId,
            scales: Box<[ApFloat]> = Box::<[ApFloat]>::default(),
        }
        new (BlockScaled { block_shape, scale_type, value_type, scales: narrowed_scales(&scales)? })
        .format("`<` $block_shape `` `:` `` $scale_type `` `:` `` $value_type (`,` `{` $scales^ `}`)? `>`")
        .parse(|p| p.enclosed("<", ">", parse_block_scaled))
        .verify(|ty, ctx| check_scale_type(ctx.ty(ty.scale_type)).and(check_value_type(ctx.ty(ty.value_type))))
        .since(Syntax::Llvm23);
    }
    overrides {
        fn dense_element(&self) -> Option<TypeId> {
            Some(self.value_type)
        }
    }
}

impl BlockScaled {
    /// Whether a tensor with these extents holds whole blocks.
    pub fn divides(&self, dims: &[i64]) -> bool {
        dims.last().is_some_and(|&last| last == DYNAMIC || last % self.block_shape.size() == 0)
    }

    /// Whether the types are the same but for their scales.
    pub fn has_format_of(&self, other: &Self) -> bool {
        (self.block_shape, self.scale_type, self.value_type)
            == (other.block_shape, other.scale_type, other.value_type)
    }
}

/// The length of a `!tosa.shape`.
#[inline]
pub fn shape_length(ty: Type<'_>) -> Option<usize> {
    ty.downcast::<Shape>().map(|shape| shape.length)
}

/// Whether an element type is quantized: stored as [another](Type::storage_element) type.
#[inline]
pub fn is_quantized(element: Type<'_>) -> bool {
    element.storage_element() != element.element()
}

/// Whether an element type is [`MxInt8`] or `mxi8`, its builtin successor.
pub fn is_mx_int8(element: Type<'_>) -> bool {
    matches!(element.kind(), TypeKind::MxInt8) || element.downcast::<MxInt8>().is_some()
}

/// Whether an element type can be the values of block-scaled data.
pub(crate) fn is_mx_value(element: Type<'_>) -> bool {
    use FloatFormat as F;
    match element.as_float() {
        Some(format) => {
            [F::F8E4M3FN, F::F8E5M2, F::F4E2M1FN, F::F6E2M3FN, F::F6E3M2FN].contains(&format)
        }
        None => is_mx_int8(element),
    }
}

/// Whether an element type can be the scales of block-scaled data.
pub(crate) fn is_mx_scale(element: Type<'_>) -> bool {
    element.as_float() == Some(FloatFormat::F8E8M0FNU)
}

fn check_scale_type(ty: Type<'_>) -> Result<(), String> {
    ensure_valid!(is_mx_scale(ty), "block-scaled scales are f8E8M0FNU, not '{ty}'")
}

fn check_value_type(ty: Type<'_>) -> Result<(), String> {
    const ALLOWED: &str = "f8E4M3FN, f8E5M2, f6E2M3FN, f6E3M2FN, f4E2M1FN, mxi8 or !tosa.mxint8";
    ensure_valid!(is_mx_value(ty), "block-scaled values are {ALLOWED}, not '{ty}'")
}

fn narrowed_scales(scales: &[ApFloat]) -> Result<Box<[ApFloat]>, String> {
    let narrow = |value: f64| {
        let scale = ApFloat::from_f64(FloatFormat::F8E8M0FNU, value);
        let is_exact = scale.to_f64() == value || value.is_nan();
        ensure_valid!(is_exact, "the scale {value} is no f8E8M0FNU").map(|()| scale)
    };
    scales.iter().map(|scale| narrow(scale.to_f64())).collect()
}

/// Unlike the format, this reads scales in their own float format, each perhaps with its type.
fn parse_block_scaled(p: &mut Parser<'_>) -> Result<BlockScaled> {
    let block_shape =
        BlockShape::from_bits(p.enum_value(BlockShape::def())?).expect("the parser gives a case");
    let mut part = |check: fn(Type<'_>) -> Result<(), String>| {
        p.expect(":")?;
        let (loc, ty) = (p.loc(), p.ctx().ty(p.ty()?));
        check(ty).map(|()| ty.id()).map_err(|message| Diagnostic::error(loc, message))
    };
    let (scale_type, value_type) = (part(check_scale_type)?, part(check_value_type)?);
    let mut scales = Vec::new();
    if p.eat(",") {
        p.enclosed("{", "}", |p| {
            p.comma_separated(|p| parse_scale(p, scale_type).map(|scale| scales.push(scale)))
        })?;
    }
    Ok(BlockScaled { block_shape, scale_type, value_type, scales: scales.into() })
}

fn parse_scale(p: &mut Parser<'_>, ty: TypeId) -> Result<ApFloat> {
    let scale = p.float(FloatFormat::F8E8M0FNU)?;
    let loc = p.loc();
    if p.at(":") && p.colon_type()? != ty {
        return Err(Diagnostic::error(
            loc,
            format_args!("a scale must have the type '{}'", p.ctx().ty(ty)),
        ));
    }
    Ok(scale)
}
