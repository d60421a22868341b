//! Sets of element types, buffers and layouts: the cells of the dialect's tables.

use std::fmt;

use tilir_ir::Type;
use tilir_ir::num::FloatFormat;
use tilir_ir::types::{Signedness, TypeKind};

use crate::{AddressSpace, BLayout, PackedFloat, SLayout};

/// Declares a bit set. Its text lists the labelled members, of which earlier ones hide later ones.
macro_rules! sets {
    ($(
        $(#[$doc:meta])*
        $set:ident { $($name:ident = $bits:expr, $label:literal;)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $set(u32);

        impl $set {
            $(#[doc = $label] pub const $name: Self = Self($bits);)*

            /// The union.
            pub const fn or(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// The difference.
            pub const fn except(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }

            /// Whether all of `other` is in the set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_members(f, self.0, &[$((Self::$name.0, $label)),*])
            }
        }
    )*};
}

fn write_members(f: &mut fmt::Formatter<'_>, mut rest: u32, labels: &[(u32, &str)]) -> fmt::Result {
    let mut is_first = true;
    for &(bits, label) in labels {
        if bits != 0 && rest & bits == bits {
            rest &= !bits;
            let separator = if rest == 0 { " or " } else { ", " };
            write!(f, "{}{label}", if is_first { "" } else { separator })?;
            is_first = false;
        }
    }
    Ok(())
}

sets! {
    /// A set of element types.
    Elements {
        NONE = 0, "no type";
        ANY = (1 << 28) - 1, "any type";
        REGULAR = (1 << 18) - 1, "any type but the 8-bit and packed floats";
        INTEGER = (1 << 13) - 1, "an integer";
        INT8 = 0b111, "an 8-bit integer";
        INT16 = 0b111 << 3, "a 16-bit integer";
        INT32 = 0b111 << 6, "a 32-bit integer";
        INT64 = 0b111 << 9, "a 64-bit integer";
        I8 = 1, "i8";
        SI8 = 1 << 1, "si8";
        UI8 = 1 << 2, "ui8";
        I16 = 1 << 3, "i16";
        SI16 = 1 << 4, "si16";
        UI16 = 1 << 5, "ui16";
        I32 = 1 << 6, "i32";
        SI32 = 1 << 7, "si32";
        UI32 = 1 << 8, "ui32";
        I64 = 1 << 9, "i64";
        SI64 = 1 << 10, "si64";
        UI64 = 1 << 11, "ui64";
        ODD_INTEGER = 1 << 12, "an integer of another width";
        F16 = 1 << 13, "f16";
        BF16 = 1 << 14, "bf16";
        F32 = 1 << 15, "f32";
        F64 = 1 << 16, "f64";
        OTHER = 1 << 17, "another type";
        LOW_PRECISION = 0x3ff << 18, "an 8-bit or packed float";
        FP8 = 0b1111 << 18, "an f8E4M3 or f8E5M2 type";
        E4M3 = 0b11 << 18, "an f8E4M3 type";
        E4M3FN = 1 << 18, "f8E4M3FN";
        OTHER_E4M3 = 1 << 19, "another f8E4M3 type";
        E5M2 = 1 << 20, "f8E5M2";
        E5M2FNUZ = 1 << 21, "f8E5M2FNUZ";
        HIF8 = 1 << 22, "!pto.hif8";
        E8M0 = 1 << 23, "!pto.f8E8M0";
        FP4 = 0b11 << 24, "a pair of 4-bit floats";
        FP4_E1M2 = 1 << 24, "!pto.f4E1M2x2";
        FP4_E2M1 = 1 << 25, "!pto.f4E2M1x2";
        HIF8_PAIR = 1 << 26, "!pto.hif8x2";
        BF16_PAIR = 1 << 27, "!pto.bf16x2";
    }
    /// A set of on-chip buffers.
    Spaces {
        ANY = 0x1ff, "any buffer";
        VEC = 1 << AddressSpace::Vec as u32, "vec";
        MAT = 1 << AddressSpace::Mat as u32, "mat";
        LEFT = 1 << AddressSpace::Left as u32, "left";
        RIGHT = 1 << AddressSpace::Right as u32, "right";
        ACC = 1 << AddressSpace::Acc as u32, "acc";
        BIAS = 1 << AddressSpace::Bias as u32, "bias";
        SCALING = 1 << AddressSpace::Scaling as u32, "scaling";
    }
    /// A set of tile layouts.
    Layouts {
        ANY = 0b111_111, "any layout";
        ROW_MAJOR = 0b111, "blayout=row_major";
        COL_MAJOR = 0b111_000, "blayout=col_major";
        UNBOXED = 0b001_001, "slayout=none_box";
        ND = 1, "layout ND (row_major, none_box)";
        ZZ = 1 << 1, "layout ZZ (row_major, row_major)";
        ZN = 1 << 2, "layout ZN (row_major, col_major)";
        DN = 1 << 3, "layout DN (col_major, none_box)";
        NZ = 1 << 4, "layout NZ (col_major, row_major)";
        NN = 1 << 5, "layout NN (col_major, col_major)";
    }
}

impl Elements {
    /// What the vector unit of every architecture computes in: f16 and f32.
    pub const FLOATS: Self = Self::F16.or(Self::F32);
    /// f16, bf16 and f32.
    pub const ALL_FLOATS: Self = Self::FLOATS.or(Self::BF16);
    /// The integers of 8, 16 and 32 bits.
    pub const INTS: Self = Self::INT8.or(Self::WIDE_INTS);
    /// The integers of 16 and 32 bits.
    pub const WIDE_INTS: Self = Self::INT16.or(Self::INT32);
    /// The numbers that a2 and a3 add and compare.
    pub const ARITHMETIC: Self = Self::WIDE_INTS.or(Self::FLOATS);
    /// The numbers that a5 adds and compares.
    pub const NUMBERS: Self = Self::INTS.or(Self::ALL_FLOATS);

    /// The smallest set that holds `ty`.
    pub fn of(ty: Type<'_>) -> Self {
        match ty.kind() {
            TypeKind::Integer { width: width @ (8 | 16 | 32 | 64), signedness } => {
                let sign = match signedness {
                    Signedness::Signless => 0,
                    Signedness::Signed => 1,
                    Signedness::Unsigned => 2,
                };
                Self(1 << (3 * (width / 8).ilog2() + sign))
            }
            TypeKind::Integer { .. } => Self::ODD_INTEGER,
            TypeKind::Float(format) => Self::of_float(*format),
            _ => ty.downcast().map_or(Self::OTHER, |&packed| Self::of_packed(packed)),
        }
    }

    fn of_float(format: FloatFormat) -> Self {
        match format {
            FloatFormat::F16 => Self::F16,
            FloatFormat::BF16 => Self::BF16,
            FloatFormat::F32 => Self::F32,
            FloatFormat::F64 => Self::F64,
            FloatFormat::F8E4M3FN => Self::E4M3FN,
            FloatFormat::F8E4M3 | FloatFormat::F8E4M3FNUZ | FloatFormat::F8E4M3B11FNUZ => {
                Self::OTHER_E4M3
            }
            FloatFormat::F8E5M2 => Self::E5M2,
            FloatFormat::F8E5M2FNUZ => Self::E5M2FNUZ,
            _ => Self::OTHER,
        }
    }

    fn of_packed(packed: PackedFloat) -> Self {
        match packed {
            PackedFloat::HiF8 => Self::HIF8,
            PackedFloat::F8E8M0 => Self::E8M0,
            PackedFloat::F4E1M2x2 => Self::FP4_E1M2,
            PackedFloat::F4E2M1x2 => Self::FP4_E2M1,
            PackedFloat::HiF8x2 => Self::HIF8_PAIR,
            PackedFloat::BF16x2 => Self::BF16_PAIR,
        }
    }

    /// Whether `ty` is in the set.
    pub fn holds(self, ty: Type<'_>) -> bool {
        self.contains(Self::of(ty))
    }
}

impl Spaces {
    /// The set of one buffer.
    pub const fn of(space: AddressSpace) -> Self {
        Self(1 << space as u32)
    }
}

impl Layouts {
    /// The set of one layout.
    pub const fn of(blayout: BLayout, slayout: SLayout) -> Self {
        Self(1 << (3 * blayout as u32 + slayout as u32))
    }
}
