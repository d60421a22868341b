//! The element types that the evaluator computes with.

use std::fmt;
use std::ops::RangeInclusive;

use tilir_ir::interpret::ElementType;
use tilir_ir::num::FloatFormat;

/// How many neighbours along the last axis share one scale.
pub const BLOCK_SIZE: usize = 32;

/// The type of a tensor's elements. A quantized type is its storage type here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// `i1`, stored as 0 or 1.
    Bool,
    /// A signless or signed integer of 2 to 64 bits, stored sign-extended.
    Signed(u32),
    /// An unsigned integer of 2 to 64 bits.
    Unsigned(u32),
    /// A float of at most 64 bits.
    Float(FloatFormat),
    /// `!tosa.mxint8`: a signed byte that counts sixty-fourths.
    MxInt8,
    /// `!tosa.block_scaled`. Each element is stored as its value's code and then its block's scale, so that
    /// whatever moves elements moves their scales too.
    Scaled(BlockValue),
}

/// The type of the values in a block that shares a scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockValue {
    /// A float of at most 8 bits.
    Float(FloatFormat),
    /// `!tosa.mxint8`.
    MxInt8,
}

impl Element {
    /// `f32`.
    pub const F32: Self = Self::Float(FloatFormat::F32);
    /// `f64`.
    pub const F64: Self = Self::Float(FloatFormat::F64);
    /// `i32`.
    pub const I32: Self = Self::Signed(32);
    /// `i64`, and the extents of a `!tosa.shape`.
    pub const I64: Self = Self::Signed(64);
    /// The type of a block's scale.
    pub const SCALE: Self = Self::Float(FloatFormat::F8E8M0FNU);

    /// The bits that carry the value.
    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Signed(bits) | Self::Unsigned(bits) => bits,
            Self::Float(format) => format.width(),
            Self::MxInt8 => 8,
            Self::Scaled(_) => 16,
        }
    }

    /// The bytes that one element takes in a tensor: 1, 2, 4 or 8.
    #[inline]
    pub fn width(self) -> usize {
        (self.bits() as usize).div_ceil(8).next_power_of_two()
    }

    /// The type of the elements in the interpreter's arrays, to which TOSA's own types are plain bits.
    pub(crate) fn stored_as(self) -> ElementType {
        match self {
            Self::Float(format) => ElementType::Float(format),
            Self::Signed(_) | Self::MxInt8 => ElementType::Signed(self.bits()),
            Self::Bool | Self::Unsigned(_) | Self::Scaled(_) => ElementType::Unsigned(self.bits()),
        }
    }

    /// The integer type that holds the elements' integers or bit patterns.
    pub(crate) fn with_plain_bits(self) -> ElementType {
        match self {
            Self::Signed(bits) => ElementType::Signed(bits),
            _ => ElementType::Unsigned(self.bits()),
        }
    }

    /// Whether the elements are integers or booleans, and so compute exactly.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Signed(_) | Self::Unsigned(_))
    }

    /// The values of an integer type, as far as `i64` holds them.
    #[inline]
    pub fn range(self) -> RangeInclusive<i64> {
        let unused = 64 - self.bits();
        match self {
            Self::Bool | Self::Unsigned(_) => 0..=(u64::MAX >> unused).min(i64::MAX as u64) as i64,
            _ => i64::MIN >> unused..=i64::MAX >> unused,
        }
    }

    /// The integer type of the same bits with the given sign. Other types stay as they are.
    pub(crate) fn with_sign(self, unsigned: bool) -> Self {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) if unsigned => Self::Unsigned(bits),
            Self::Signed(bits) | Self::Unsigned(bits) => Self::Signed(bits),
            other => other,
        }
    }

    /// The block-scaled type whose values have this type, if there is one.
    pub fn scaled(self) -> Option<Self> {
        match self {
            Self::Float(format) if format.width() <= 8 => {
                Some(Self::Scaled(BlockValue::Float(format)))
            }
            Self::MxInt8 => Some(Self::Scaled(BlockValue::MxInt8)),
            _ => None,
        }
    }
}

impl From<BlockValue> for Element {
    fn from(value: BlockValue) -> Self {
        match value {
            BlockValue::Float(format) => Self::Float(format),
            BlockValue::MxInt8 => Self::MxInt8,
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool => f.write_str("i1"),
            Self::Signed(bits) => write!(f, "i{bits}"),
            Self::Unsigned(bits) => write!(f, "ui{bits}"),
            Self::Float(format) => f.write_str(format.name()),
            Self::MxInt8 => f.write_str("!tosa.mxint8"),
            Self::Scaled(value) => {
                write!(
                    f,
                    "!tosa.block_scaled<BLOCK_SHAPE_{BLOCK_SIZE}:{}:{}>",
                    Self::SCALE,
                    Self::from(value)
                )
            }
        }
    }
}
