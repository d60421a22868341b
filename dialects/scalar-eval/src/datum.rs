//! The values of a running program.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilir_arith::Number;
use tilir_ir::num::ApInt;
use tilir_ir::types::{TypeKind, element_count};
use tilir_ir::{Attr, DYNAMIC, Op, OpId, Type};

use crate::stop::{Result, Stop};

/// The most elements that the interpreter puts in one [`Array`].
pub const MAX_ELEMENTS: u64 = 1 << 24;

/// What an SSA value holds.
#[derive(Clone, Debug)]
pub enum Datum {
    /// Poison, of any type.
    Poison,
    /// An integer, `index` or float.
    Number(Number),
    /// A vector or tensor.
    Array(Arc<Array>),
    /// A memref.
    Buffer(Buffer),
    /// A function.
    Function(OpId),
    /// A value of the [`Host`](crate::Host), which is equal only to itself.
    Opaque(Arc<dyn Any + Send + Sync>),
}

/// The elements of a vector, tensor or memref.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// The size of each dimension.
    pub shape: Vec<i64>,
    /// The elements in row-major order; `None` is poison.
    pub elements: Vec<Option<Number>>,
}

/// Memory that all clones share.
#[derive(Clone, Debug)]
pub struct Buffer(Arc<Mutex<Option<Array>>>);

impl Buffer {
    /// New memory with these contents.
    pub fn new(contents: Array) -> Self {
        Self(Arc::new(Mutex::new(Some(contents))))
    }

    /// The contents, which are `None` once the memory is freed.
    pub fn lock(&self) -> MutexGuard<'_, Option<Array>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Array {
    /// An array whose element at each row-major index comes from `element`.
    pub(crate) fn new(
        op: Op<'_>,
        shape: Vec<i64>,
        element: impl FnMut(usize) -> Option<Number>,
    ) -> Result<Self> {
        Ok(Self { elements: (0..Self::count(op, &shape)?).map(element).collect(), shape })
    }

    /// The number of elements in a shape that `op` asks for.
    pub(crate) fn count(op: Op<'_>, shape: &[i64]) -> Result<usize> {
        if shape.iter().any(|&size| size < 0) {
            return Err(Stop::undefined(
                op,
                format_args!("has a negative size in the shape {shape:?}"),
            ));
        }
        let count =
            element_count(shape).filter(|&count| count <= MAX_ELEMENTS).map(|count| count as usize);
        count.ok_or_else(|| {
            Stop::limit(
                op,
                format_args!(
                    "has the shape {shape:?}, but at most {MAX_ELEMENTS} elements can be run"
                ),
            )
        })
    }

    /// Whether a value of type `ty` can have this shape.
    pub(crate) fn has_shape_of(&self, ty: Type<'_>) -> bool {
        let agrees = |(&size, &declared): (&i64, &i64)| declared == size || declared == DYNAMIC;
        ty.shape().is_none_or(|shape| {
            shape.len() == self.shape.len() && self.shape.iter().zip(shape).all(agrees)
        })
    }

    fn is_of(&self, ty: Type<'_>) -> bool {
        self.has_shape_of(ty)
            && element_count(&self.shape) == Some(self.elements.len() as u64)
            && self.elements.iter().flatten().all(|number| is_number_of(number, ty.element()))
    }
}

fn is_number_of(number: &Number, ty: Type<'_>) -> bool {
    match number {
        Number::Int(value) => !ty.is_float() && ty.width() == Some(value.width()),
        Number::Float(value) => ty.as_float() == Some(value.format()),
    }
}

impl Datum {
    /// Whether a value of type `ty` can hold this. An opaque value is taken to fit any type.
    pub fn is_of(&self, ty: Type<'_>) -> bool {
        match self {
            Self::Poison | Self::Opaque(_) => true,
            Self::Number(number) => is_number_of(number, ty),
            Self::Array(array) => (ty.is_tensor() || ty.is_vector()) && array.is_of(ty),
            Self::Buffer(buffer) => {
                ty.is_memref() && buffer.lock().as_ref().is_some_and(|array| array.is_of(ty))
            }
            Self::Function(_) => ty.as_function().is_some(),
        }
    }

    /// The value of the constant of `op`.
    pub(crate) fn from_attr(op: Op<'_>, attr: Attr<'_>) -> Result<Self> {
        if let Some(number) = Number::from_attr(attr) {
            return Ok(number.into());
        }
        let is_scalable = |ty: Type<'_>| match ty.kind() {
            TypeKind::Vector { scalable, .. } => scalable.contains(&true),
            _ => false,
        };
        let is_supported =
            |ty: Type<'_>| ty.element().width().is_some() && !is_scalable(ty) && !ty.is_memref();
        let Some(dense) = attr.as_dense_or_resource().filter(|dense| is_supported(dense.ty()))
        else {
            return Err(op
                .error(format_args!("cannot be run with the constant {}", attr.brief()))
                .into());
        };
        let shape = dense.ty().shape().unwrap_or_default().to_vec();
        Ok(Array::new(op, shape, |index| Number::from_dense(dense, index))?.into())
    }

    pub(crate) fn index(value: i64) -> Self {
        ApInt::from_i64(64, value).into()
    }

    /// The element at a row-major index, where a scalar stands for every element. `None` is poison.
    pub(crate) fn element(&self, index: usize) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            Self::Array(array) => array.elements[index].as_ref(),
            _ => None,
        }
    }

    /// An integer that decides what `op` does, and so must not be poison.
    pub(crate) fn decisive_int(&self, op: Op<'_>) -> Result<&ApInt> {
        match self {
            Self::Number(Number::Int(value)) => Ok(value),
            Self::Poison => Err(Stop::undefined(op, "depends on poison")),
            _ => Err(op.error("cannot be run: it needs an integer").into()),
        }
    }

    /// A [`decisive_int`](Self::decisive_int) of type `index`.
    pub(crate) fn decisive_index(&self, op: Op<'_>) -> Result<i64> {
        Ok(self.decisive_int(op)?.to_i64().unwrap_or_default())
    }
}

impl<T: Into<Number>> From<T> for Datum {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl From<Array> for Datum {
    fn from(array: Array) -> Self {
        Self::Array(Arc::new(array))
    }
}

impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Poison, Self::Poison) => true,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => a == b,
            (Self::Buffer(a), Self::Buffer(b)) => Arc::ptr_eq(&a.0, &b.0),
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
            Self::Buffer(buffer) => match &*buffer.lock() {
                Some(array) => array.fmt(f),
                None => f.write_str("freed memory"),
            },
            Self::Function(_) => f.write_str("a function"),
            Self::Opaque(_) => f.write_str("an opaque value"),
        }
    }
}

impl Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, element) in self.elements.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, scalar(element.clone()))?;
        }
        f.write_str("]")
    }
}

/// An element as a value of its own.
pub(crate) fn scalar(element: Option<Number>) -> Datum {
    element.map_or(Datum::Poison, Datum::Number)
}
