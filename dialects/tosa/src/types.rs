//! The dialect's types.

use tilir_ir::Part;
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_ir::types::DialectType;

use crate::BlockShape;

/// The most values of a `!tosa.shape`. The specification's largest level allows 64.
pub const MAX_SHAPE_LENGTH: usize = 1024;

/// `!tosa.shape<4>`: a list of extents that is known before the graph's data is.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// How many values it has.
    pub length: usize,
}

/// `!tosa.mxint8`: an 8-bit integer that counts 64ths, for block-scaled data.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct MxInt8;

/// `!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>`: narrow values, of which each block
/// along the last axis shares one scale.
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

impl DialectType for Shape {
    fn dialect(&self) -> &'static str {
        "tosa"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("shape<{}>", self.length));
    }
}

impl DialectType for MxInt8 {
    fn dialect(&self) -> &'static str {
        "tosa"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("mxint8");
    }

    fn dense_element(&self) -> Option<TypeId> {
        Some(TypeId::I8)
    }
}

impl DialectType for BlockScaled {
    fn dialect(&self) -> &'static str {
        "tosa"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("block_scaled<{}:", self.block_shape));
        p.ty(self.scale_type);
        p.text(":");
        p.ty(self.value_type);
        if !self.scales.is_empty() {
            p.text(", {");
            p.comma_separated(&self.scales, |p, &scale| p.float(scale));
            p.text("}");
        }
        p.text(">");
    }

    fn dense_element(&self) -> Option<TypeId> {
        Some(self.value_type)
    }

    fn since(&self) -> Syntax {
        Syntax::Llvm23
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.scale_type));
        visit(Part::Type(self.value_type));
    }
}

pub(crate) fn parse(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<TypeId>> {
    Ok(Some(match mnemonic {
        "shape" => p.ctx().dialect_type(p.enclosed("<", ">", parse_shape)?),
        "mxint8" => p.ctx().dialect_type(MxInt8),
        "block_scaled" => p.ctx().dialect_type(p.enclosed("<", ">", parse_block_scaled)?),
        _ => return Ok(None),
    }))
}

fn parse_shape(p: &mut Parser<'_>) -> Result<Shape> {
    let (loc, length) = (p.loc(), p.integer::<i64>()?);
    match usize::try_from(length) {
        Ok(length @ ..=MAX_SHAPE_LENGTH) => Ok(Shape { length }),
        _ => Err(Diagnostic::error(
            loc,
            format_args!("a shape has from 0 to {MAX_SHAPE_LENGTH} values, not {length}"),
        )),
    }
}

fn parse_block_scaled(p: &mut Parser<'_>) -> Result<BlockScaled> {
    let block_shape =
        BlockShape::from_bits(p.enum_value(BlockShape::def())?).expect("the parser gives a case");
    let mut part = |accepts: fn(Type<'_>) -> bool, allowed: &str| {
        p.expect(":")?;
        let (loc, ty) = (p.loc(), p.ctx().ty(p.ty()?));
        if accepts(ty) {
            Ok(ty.id())
        } else {
            Err(Diagnostic::error(loc, format_args!("block-scaled {allowed}, not '{ty}'")))
        }
    };
    let scale_type = part(is_mx_scale, "scales are f8E8M0FNU")?;
    let value_type = part(
        is_mx_value,
        "values are f8E4M3FN, f8E5M2, f6E2M3FN, f6E3M2FN, f4E2M1FN, mxi8 or !tosa.mxint8",
    )?;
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
