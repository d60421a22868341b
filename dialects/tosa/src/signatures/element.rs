//! The element types of the specification, and the extensions that bring them.

use std::fmt::{self, Display};

use std::sync::LazyLock;

use tilir_ir::num::FloatFormat;
use tilir_ir::{Type, TypeKind};

use crate::target::{Extension, Feature};
use crate::types::{BlockScaled, is_mx_int8};

/// An element type that some version of the specification has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the variants are named as the types are written")]
pub enum ElementType {
    I1,
    I4,
    I8,
    I16,
    I32,
    I48,
    I64,
    F16,
    Bf16,
    F32,
    F8E4M3,
    F8E5M2,
    F4E2M1,
    F6E2M3,
    F6E3M2,
    F8E8M0,
    MxInt8,
    ScaledF4E2M1,
    ScaledF6E2M3,
    ScaledF6E3M2,
    ScaledF8E4M3,
    ScaledF8E5M2,
    ScaledMxInt8,
}

struct Properties {
    ty: ElementType,
    name: &'static str,
    bytes: u64,
    /// The extensions that every op on this type needs, as feature bits.
    extensions: u32,
    /// The `!tosa.block_scaled` type with values of this one.
    scaled: Option<ElementType>,
}

const fn properties(
    ty: ElementType,
    name: &'static str,
    bytes: u64,
    mut extensions: &[Extension],
    scaled: Option<ElementType>,
) -> Properties {
    let mut bits = 0;
    while let [first, rest @ ..] = extensions {
        bits |= Feature::Extension(*first).bit();
        extensions = rest;
    }
    Properties { ty, name, bytes, extensions: bits, scaled }
}

/// In the order of the variants.
static PROPERTIES: [Properties; 23] = {
    use ElementType::{MxInt8, *};
    use Extension as E;
    [
        properties(I1, "i1", 1, &[], None),
        properties(I4, "i4", 1, &[E::Int4], None),
        properties(I8, "i8", 1, &[], None),
        properties(I16, "i16", 2, &[], None),
        properties(I32, "i32", 4, &[], None),
        properties(I48, "i48", 6, &[E::Int16], None),
        properties(I64, "i64", 8, &[E::Int64], None),
        properties(F16, "f16", 2, &[], None),
        properties(Bf16, "bf16", 2, &[E::Bf16], None),
        properties(F32, "f32", 4, &[], None),
        properties(F8E4M3, "f8E4M3FN", 1, &[E::Fp8E4M3], Some(ScaledF8E4M3)),
        properties(F8E5M2, "f8E5M2", 1, &[E::Fp8E5M2], Some(ScaledF8E5M2)),
        properties(F4E2M1, "f4E2M1FN", 1, &[E::MxFp4E2M1], Some(ScaledF4E2M1)),
        properties(F6E2M3, "f6E2M3FN", 1, &[E::MxFp6E2M3], Some(ScaledF6E2M3)),
        properties(F6E3M2, "f6E3M2FN", 1, &[E::MxFp6E3M2], Some(ScaledF6E3M2)),
        properties(F8E8M0, "f8E8M0FNU", 1, &[E::MxCommon], None),
        properties(MxInt8, "mxint8", 1, &[E::MxInt8], Some(ScaledMxInt8)),
        properties(ScaledF4E2M1, "block-scaled f4E2M1FN", 1, &[E::MxCommon, E::MxFp4E2M1], None),
        properties(ScaledF6E2M3, "block-scaled f6E2M3FN", 1, &[E::MxCommon, E::MxFp6E2M3], None),
        properties(ScaledF6E3M2, "block-scaled f6E3M2FN", 1, &[E::MxCommon, E::MxFp6E3M2], None),
        properties(ScaledF8E4M3, "block-scaled f8E4M3FN", 1, &[E::MxCommon, E::MxFp8E4M3], None),
        properties(ScaledF8E5M2, "block-scaled f8E5M2", 1, &[E::MxCommon, E::MxFp8E5M2], None),
        properties(ScaledMxInt8, "block-scaled mxint8", 1, &[E::MxCommon, E::MxInt8], None),
    ]
};

impl ElementType {
    /// Every element type.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        PROPERTIES.iter().map(|properties| properties.ty)
    }

    /// The element type of a tensor or scalar, if the specification has it. Integers are signless.
    pub fn of(ty: Type<'_>) -> Option<Self> {
        static FLOATS: LazyLock<Vec<Option<ElementType>>> = LazyLock::new(|| {
            let named = |name| ElementType::all().find(|ty| ty.properties().name == name);
            FloatFormat::all().map(|format| named(format.name())).collect()
        });
        let element = ty.element();
        match element.kind() {
            TypeKind::Integer { width, .. } if element.is_signless() => Self::integer(*width),
            TypeKind::Float(format) => FLOATS[format.index()],
            _ if is_mx_int8(element) => Some(Self::MxInt8),
            _ => {
                let scaled = element.downcast::<BlockScaled>()?;
                let part = |id| Self::of(ty.ctx().ty(id));
                part(scaled.value_type)?
                    .properties()
                    .scaled
                    .filter(|_| part(scaled.scale_type) == Some(Self::F8E8M0))
            }
        }
    }

    /// The integer type of a width.
    pub const fn integer(width: u32) -> Option<Self> {
        Some(match width {
            1 => Self::I1,
            4 => Self::I4,
            8 => Self::I8,
            16 => Self::I16,
            32 => Self::I32,
            48 => Self::I48,
            64 => Self::I64,
            _ => return None,
        })
    }

    /// The bytes that an element counts for towards a level's limit on tensor size.
    pub fn bytes(self) -> u64 {
        self.properties().bytes
    }

    /// The type's place in a set of types.
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The feature bits of the extensions that an op on this type needs. Beside a tensor of
    /// `scales`, values need what their block-scaled type needs.
    #[inline]
    pub(super) fn extensions(self, scales: bool) -> u32 {
        self.properties().scaled.filter(|_| scales).unwrap_or(self).properties().extensions
    }

    #[inline]
    fn properties(self) -> &'static Properties {
        &PROPERTIES[self as usize]
    }
}

impl Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.properties().name)
    }
}
