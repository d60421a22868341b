//! The values of a running program.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::buffer::invalid_memory;
use super::{Array, Buffer, ElementType, Result, Trap};
use crate::num::{ApInt, Number};
use crate::{Attr, Op, OpId, Type, TypeKind};

/// What an SSA value holds. A type with a [storage type](crate::DialectType::storage_type) holds what that does.
#[derive(Clone, Debug, Default)]
pub enum Datum {
    /// Poison, of any type.
    #[default]
    Poison,
    /// An integer, `index` or float.
    Number(Number),
    /// A vector or tensor.
    Array(Arc<Array>),
    /// A memref.
    Buffer(Buffer),
    /// A function.
    Function(OpId),
    /// A dialect's own kind of value, which is equal only to itself.
    Opaque(Arc<dyn Any + Send + Sync>),
}

impl Datum {
    /// A value of type `index`.
    pub fn index(value: i64) -> Self {
        ApInt::from_i64(64, value).into()
    }

    /// An element as a value of its own; `None` is poison.
    #[inline]
    pub fn from_element(element: Option<Number>) -> Self {
        element.map_or(Self::Poison, Self::Number)
    }

    /// The value of a number or of elements, which are the constant of `op`.
    pub fn from_attr(op: Op<'_>, attr: Attr<'_>) -> Result<Self> {
        if let Some(number) = Number::from_attr(attr) {
            return Ok(number.into());
        }
        let is_supported = |ty: Type<'_>| match ty.kind() {
            TypeKind::Vector { scalable, .. } => !scalable.contains(&true),
            _ => ty.is_tensor(),
        };
        let dense = attr.as_dense_or_resource().filter(|dense| is_supported(dense.ty()));
        dense.and_then(Array::from_dense).map(Self::from).ok_or_else(|| {
            op.error(format_args!("cannot be run with the constant {}", attr.brief())).into()
        })
    }

    /// Whether a value of type `ty` can hold this. What a dialect's own type holds is up to that dialect.
    pub fn is_of(&self, ty: Type<'_>) -> bool {
        let ty = ty.storage();
        let fits = |shape: &[i64], element| {
            ty.admits_shape(shape) && ElementType::of(ty).is_none_or(|it| it == element)
        };
        match self {
            Self::Poison | Self::Opaque(_) => true,
            _ if !ty.is_shaped() && ty.width().is_none() && ty.as_function().is_none() => true,
            Self::Number(number) => {
                !ty.is_shaped() && ElementType::of(ty).is_some_and(|it| it.holds(number))
            }
            Self::Array(array) => {
                (ty.is_tensor() || ty.is_vector()) && fits(array.shape(), array.element())
            }
            Self::Buffer(buffer) => {
                ty.is_memref() && !buffer.is_freed() && fits(buffer.shape(), buffer.element())
            }
            Self::Function(_) => ty.as_function().is_some(),
        }
    }

    /// Whether the whole value is poison.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison)
    }

    /// The vector or tensor, if it is one.
    #[inline]
    pub fn as_array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// The [opaque](Self::Opaque) value, if it is a `T`.
    pub fn downcast<T: Any>(&self) -> Option<&T> {
        if let Self::Opaque(opaque) = self { opaque.downcast_ref() } else { None }
    }

    /// The element at a row-major index, where a scalar stands for every element. `None` is poison.
    #[inline]
    pub fn element(&self, index: usize) -> Option<Number> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Array(array) => array.get(index),
            _ => None,
        }
    }

    /// An integer that decides what `op` does, so that poison is undefined behaviour.
    #[inline]
    pub fn require_int(&self, op: Op<'_>) -> Result<&ApInt> {
        match self {
            Self::Number(Number::Int(value)) => Ok(value),
            Self::Poison => Err(Trap::undefined(op, "depends on poison")),
            _ => Err(op.error("cannot be run: it needs an integer").into()),
        }
    }

    /// The memref that `op` uses, so that poison is undefined behaviour.
    #[inline]
    pub fn require_buffer(&self, op: Op<'_>) -> Result<&Buffer> {
        if let Self::Buffer(buffer) = self { Ok(buffer) } else { Err(invalid_memory(op)) }
    }

    /// As [`require_int`](Self::require_int), for an `index`.
    #[inline]
    pub fn require_index(&self, op: Op<'_>) -> Result<i64> {
        Ok(self.require_int(op)?.to_i64().unwrap_or_default())
    }
}

impl<T: Into<Number>> From<T> for Datum {
    #[inline]
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl From<Array> for Datum {
    fn from(array: Array) -> Self {
        Self::Array(Arc::new(array))
    }
}

impl From<Buffer> for Datum {
    fn from(buffer: Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Poison, Self::Poison) => true,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => a == b,
            (Self::Buffer(a), Self::Buffer(b)) => a == b,
            (Self::Function(a), Self::Function(b)) => a == b,
            (Self::Opaque(a), Self::Opaque(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// Shows a scalar as MLIR would, and an array as the flat list of its elements.
impl Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Poison => f.write_str("poison"),
            Self::Number(Number::Int(bit)) if bit.width() == 1 => bit.is_one().fmt(f),
            Self::Number(Number::Int(value)) => value.fmt(f),
            Self::Number(Number::Float(value)) => value.fmt(f),
            Self::Array(array) => array.fmt(f),
            Self::Buffer(buffer) => buffer.fmt(f),
            Self::Function(_) => f.write_str("a function"),
            Self::Opaque(_) => f.write_str("an opaque value"),
        }
    }
}
