//! What the bits of a TOSA element mean, and the builtin type that holds them.

use tilir_ir::num::FloatFormat;
use tilir_ir::prelude::*;
use tilir_tosa::types::{BlockScaled, is_mx_int8, shape_length};

/// The values that share a scale.
pub(crate) const BLOCK: i64 = tilir_tosa::BlockShape::ThirtyTwo.size();

/// The element type of a TOSA tensor. A quantized type is its storage type here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    /// A signless or signed integer of this width.
    Signed(u32),
    /// An unsigned integer of this width, or a boolean.
    Unsigned(u32),
    Float(FloatFormat),
    /// An `i8` that counts sixty-fourths.
    MxInt8,
    /// An `i16` with the code of a value in its low byte, and the scale of its block in the high one.
    /// So whatever moves elements moves their scales too. Values without a format are `MxInt8`.
    Scaled(Option<FloatFormat>),
}

impl Element {
    pub const BOOL: Self = Self::Unsigned(1);
    pub const I32: Self = Self::Signed(32);
    pub const I64: Self = Self::Signed(64);
    pub const F32: Self = Self::Float(FloatFormat::F32);
    pub const F64: Self = Self::Float(FloatFormat::F64);
    pub const SCALE: Self = Self::Float(FloatFormat::F8E8M0FNU);

    /// The elements of a shaped type, or a scalar type itself.
    pub fn of(ty: Type<'_>) -> Option<Self> {
        let element = ty.storage_element();
        if let Some((bits, _)) = element.as_integer() {
            let is_unsigned = element.is_unsigned() || bits == 1;
            return (1..=64).contains(&bits).then(|| Self::Signed(bits).with_sign(is_unsigned));
        }
        if let Some(scaled) = element.downcast::<BlockScaled>() {
            return Some(Self::Scaled(ty.ctx().ty(scaled.value_type).as_float()));
        }
        element.as_float().map(Self::Float).or(is_mx_int8(element).then_some(Self::MxInt8))
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) => bits,
            Self::Float(format) => format.width(),
            Self::MxInt8 => 8,
            Self::Scaled(_) => 16,
        }
    }

    /// The type that lowered code holds it in.
    pub fn stored(self, ctx: &Context) -> TypeId {
        match self {
            Self::Float(format) => ctx.float_type(format),
            _ => ctx.int_type(self.bits()),
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Signed(_) | Self::Unsigned(_))
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Unsigned(_))
    }

    /// The integer type of the same bits with the given sign. Other types stay as they are.
    pub fn with_sign(self, is_unsigned: bool) -> Self {
        match self {
            _ if !self.is_integer() => self,
            _ if is_unsigned => Self::Unsigned(self.bits()),
            _ => Self::Signed(self.bits()),
        }
    }

    /// The least and the largest value of an integer type.
    pub fn range(self) -> (i128, i128) {
        let count = 1i128 << self.bits();
        if self.is_unsigned() { (0, count - 1) } else { (-count / 2, count / 2 - 1) }
    }

    /// The type that arithmetic is done in: back ends have none for floats of under 16 bits.
    pub fn computed(self) -> Self {
        match self {
            Self::Float(format) if format.width() >= 16 => self,
            _ => self.precise(),
        }
    }

    /// The type for a computation of several steps: `f32` for any narrower real.
    pub fn precise(self) -> Self {
        if self.is_integer() || self.bits() >= 32 { self } else { Self::F32 }
    }

    /// The values of a block-scaled type, without their scale.
    pub fn unscaled(self) -> Self {
        match self {
            Self::Scaled(format) => format.map_or(Self::MxInt8, Self::Float),
            _ => self,
        }
    }
}

/// The type that a tensor or a `!tosa.shape` is lowered to.
pub(crate) fn lowered_type(ty: Type<'_>) -> Option<TypeId> {
    if ty.is_tensor() {
        let element = ty.element();
        if element.is_float() || element.is_signless() {
            return Some(ty.id());
        }
        return Element::of(ty).map(|element| ty.with_element(element.stored(ty.ctx())));
    }
    shape_length(ty).map(|length| ty.ctx().tensor_type(&[length as i64], TypeId::INDEX))
}
