//! A number of either kind.

use super::{ApFloat, ApInt};
use crate::attrs::Dense;
use crate::{Attr, AttrId, AttrKind, Type};

/// An integer, an `index` of 64 bits, or a float.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// An integer or `index`.
    Int(ApInt),
    /// A float.
    Float(ApFloat),
}

impl Number {
    /// The value of an integer or float attribute.
    #[inline]
    pub fn from_attr(attr: Attr<'_>) -> Option<Self> {
        match attr.kind() {
            AttrKind::Integer { value, .. } => Some(Self::Int(value.clone())),
            AttrKind::Float { value, .. } => Some(Self::Float(*value)),
            _ => None,
        }
    }

    /// The element at `index` of a constant.
    pub fn from_dense(dense: Dense<'_>, index: usize) -> Option<Self> {
        Self::from_le_bytes(dense.ty().element(), &dense.bytes_at(index))
    }

    /// The number of type `ty` with these little-endian bits.
    #[inline]
    pub fn from_le_bytes(ty: Type<'_>, bytes: &[u8]) -> Option<Self> {
        Some(match ty.as_float() {
            Some(format) => Self::Float(ApFloat::from_le_bytes(format, bytes)),
            None => Self::Int(ApInt::from_le_bytes(ty.width()?, bytes)),
        })
    }

    /// Appends the bits as dense data holds them.
    #[inline]
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        match self {
            Self::Int(value) => value.write_le_bytes(out),
            Self::Float(value) => value.write_le_bytes(out),
        }
    }

    /// A constant of type `ty` with this number in every element. `None` for a dynamic shape.
    #[inline]
    pub fn into_attr(self, ty: Type<'_>) -> Option<AttrId> {
        if ty.is_shaped() {
            let mut bytes = Vec::new();
            self.write_le_bytes(&mut bytes);
            return ty.ctx().dense_attr(ty.id(), bytes);
        }
        Some(ty.ctx().intern_attr(match self {
            Self::Int(value) => AttrKind::Integer { ty: ty.id(), value },
            Self::Float(value) => AttrKind::Float { ty: ty.id(), value },
        }))
    }

    /// The integer, if it is one.
    #[inline]
    pub fn as_int(&self) -> Option<&ApInt> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    /// The float, if it is one.
    #[inline]
    pub fn as_float(&self) -> Option<ApFloat> {
        if let Self::Float(value) = self { Some(*value) } else { None }
    }
}

impl From<ApInt> for Number {
    fn from(value: ApInt) -> Self {
        Self::Int(value)
    }
}

impl From<ApFloat> for Number {
    fn from(value: ApFloat) -> Self {
        Self::Float(value)
    }
}

impl From<bool> for Number {
    fn from(value: bool) -> Self {
        Self::Int(ApInt::from_bool(value))
    }
}
