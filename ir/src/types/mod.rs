//! Types: what each kind holds, and the view that reads it.

mod build;
mod layout;

pub(crate) use build::LONGEST_INLINE_TUPLE;
pub use layout::{Layout, dynamic_product, dynamic_sum};

use std::any::Any;
use std::fmt::{self, Debug};

use smallvec::SmallVec;

use crate::id::view_of;
use crate::intern::{DynKey, Interned, dyn_key};
use crate::num::FloatFormat;
use crate::parametric::Declared;
use crate::{AttrId, Context, Part, Printer, Syntax, TypeId};

/// The size of a dimension that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The sizes of a type's dimensions.
pub type Shape = SmallVec<[i64; 5]>;
/// A short list of types.
pub type TypeIds = SmallVec<[TypeId; 4]>;

/// The product of the sizes; `None` if one is [`DYNAMIC`] or the product exceeds `i64::MAX`.
#[inline]
pub fn element_count(shape: &[i64]) -> Option<u64> {
    if shape.iter().any(|&size| size < 0) {
        return None;
    }
    if shape.contains(&0) {
        return Some(0);
    }
    shape.iter().try_fold(1i64, |product, &size| product.checked_mul(size)).map(i64::cast_unsigned)
}

/// How many of the sizes are [`DYNAMIC`].
pub fn count_dynamic(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// The position in row-major order of an element, if its indices lie inside a static shape.
pub fn flat_index(shape: &[i64], indices: &[i64]) -> Option<usize> {
    let flat = shape.iter().zip(indices).try_fold(0i64, |flat, (&size, index)| {
        flat.checked_mul(size)?.checked_add(*index).filter(|_| (0..size).contains(index))
    });
    flat.filter(|_| indices.len() == shape.len())?.try_into().ok()
}

/// How an integer type's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// The content of a type.
#[derive(Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum TypeKind {
    /// `i32`, `si32` or `ui32`, of any width.
    Integer { width: u32, signedness: Signedness },
    /// `index`
    Index,
    /// `f32` and every other float format.
    Float(FloatFormat),
    /// `none`
    None,
    /// `token`
    Token,
    /// `mxi8`: an 8-bit integer that counts 64ths, for block-scaled data.
    MxInt8,
    /// `complex<f32>`
    Complex(TypeId),
    /// `tuple<i32, f32>`
    Tuple(TypeIds),
    /// `(i32) -> f32`
    Function { inputs: TypeIds, results: TypeIds },
    /// `vector<2x[4]xf32>`, with one `scalable` flag for each dimension.
    Vector { shape: Shape, scalable: SmallVec<[bool; 8]>, element: TypeId },
    /// `tensor<2x?xf32, encoding>`; an unranked tensor has no shape.
    Tensor { shape: Option<Shape>, element: TypeId, encoding: Option<AttrId> },
    /// `memref<2x?xf32, layout, space>`; an unranked memref has no shape. The identity layout and
    /// memory space 0 are `None`.
    MemRef { shape: Option<Shape>, element: TypeId, layout: Option<AttrId>, space: Option<AttrId> },
    /// `!dialect<body>`, of a dialect that is not registered.
    Opaque { dialect: Box<str>, body: Box<crate::attrs::OpaqueBody> },
    /// A type of a registered dialect.
    Dialect(Box<dyn DialectType>),
}

/// A type that a dialect defines: one of [`types!`](crate::types!), or any `Eq + Hash` struct that
/// can print itself and that [`Dialect::parse_type`](crate::Dialect::parse_type) reads back.
pub trait DialectType: DynKey + Debug {
    /// The name of the dialect.
    fn dialect(&self) -> &'static str;

    /// Prints what follows `!dialect.`, such as `shape<3>`.
    fn print(&self, p: &mut Printer<'_>);

    /// The builtin type that holds values of this type, as for a quantized type.
    fn storage_type(&self) -> Option<TypeId> {
        None
    }

    /// The type of the numbers in a dense constant of this type, if they are written after the
    /// constant's type: `dense<tensor<2x!demo.byte> : [1 : i8, 2 : i8]>`.
    fn dense_element(&self) -> Option<TypeId> {
        None
    }

    /// Whether a memref may have elements of this type.
    fn is_memref_element(&self) -> bool {
        false
    }

    /// Whether a vector may have elements of this type.
    fn is_vector_element(&self) -> bool {
        false
    }

    /// The first generation that has the type.
    fn since(&self) -> Syntax {
        self.declared().map_or(Syntax::OLDEST, Declared::since)
    }

    /// Visits the types and attributes that this one holds.
    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        if let Some(declared) = self.declared() {
            declared.for_each_child(visit);
        }
    }

    /// The type with its declaration, unless it is hand-written.
    fn declared(&self) -> Option<Declared<'_>> {
        None
    }
}
dyn_key!(dyn DialectType);

/// The view of a type. `Display` and `Debug` show its text.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) entry: &'a Interned<TypeKind>,
}
view_of!(Type, TypeId);

impl<'a> Type<'a> {
    /// The id.
    #[inline]
    pub fn id(self) -> TypeId {
        TypeId::from_index(self.entry.index as usize)
    }

    /// The context that holds it.
    #[inline]
    pub fn ctx(self) -> &'a Context {
        self.ctx
    }

    /// The content.
    #[inline]
    pub fn kind(self) -> &'a TypeKind {
        &self.entry.value
    }

    /// The dialect's own struct, if the type is a `T`.
    #[inline]
    pub fn downcast<T: DialectType>(self) -> Option<&'a T> {
        let TypeKind::Dialect(custom) = self.kind() else { return None };
        (&**custom as &dyn Any).downcast_ref()
    }

    /// The width and signedness of an integer type.
    #[inline]
    pub fn as_integer(self) -> Option<(u32, Signedness)> {
        let &TypeKind::Integer { width, signedness } = self.kind() else { return None };
        Some((width, signedness))
    }

    /// The format of a float type.
    #[inline]
    pub fn as_float(self) -> Option<FloatFormat> {
        let &TypeKind::Float(format) = self.kind() else { return None };
        Some(format)
    }

    /// The inputs and results of a function type.
    #[inline]
    pub fn as_function(self) -> Option<(&'a [TypeId], &'a [TypeId])> {
        let TypeKind::Function { inputs, results } = self.kind() else { return None };
        Some((inputs, results))
    }

    /// Whether this is an integer type, of any signedness. `index` is not.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.as_integer().is_some()
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub fn is_signless(self) -> bool {
        matches!(self.as_integer(), Some((_, Signedness::Signless)))
    }

    /// Whether this is an unsigned integer type.
    #[inline]
    pub fn is_unsigned(self) -> bool {
        matches!(self.as_integer(), Some((_, Signedness::Unsigned)))
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        matches!(self.kind(), TypeKind::Index)
    }

    /// Whether this is a float type.
    #[inline]
    pub fn is_float(self) -> bool {
        self.as_float().is_some()
    }

    /// Whether this is a tensor, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor { .. })
    }

    /// Whether this is a vector.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    /// Whether this is a memref, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. })
    }

    /// Whether this is a tensor, a vector or a memref.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.is_tensor() || self.is_vector() || self.is_memref()
    }

    /// The bits of an integer or float type; 64 for `index`.
    #[inline]
    pub fn width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer { width, .. } => Some(*width),
            TypeKind::Index => Some(64),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    /// The bytes that one element of this type takes in dense data.
    #[inline]
    pub fn element_bytes(self) -> Option<usize> {
        let (part, parts) = match self.kind() {
            TypeKind::Complex(part) => (self.ctx.ty(*part), 2),
            _ => (self, 1),
        };
        match part.kind() {
            TypeKind::Float(format) => Some(parts * format.storage_bytes()),
            _ => part.width().map(|bits| parts * bits.div_ceil(8) as usize),
        }
    }

    /// The element type of a shaped type; any other type is its own.
    #[inline]
    pub fn element(self) -> Self {
        match self.kind() {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. } => self.ctx.ty(*element),
            _ => self,
        }
    }

    /// The [storage type](DialectType::storage_type) of a dialect's type that has one; any other type is its own.
    #[inline]
    pub fn storage(self) -> Self {
        match self.kind() {
            TypeKind::Dialect(custom) => custom.storage_type().map_or(self, |id| self.ctx.ty(id)),
            _ => self,
        }
    }

    /// The [`element`](Self::element) type as it is stored: a quantized type gives its integer.
    #[inline]
    pub fn storage_element(self) -> Self {
        self.element().storage()
    }

    /// The builtin type of the numbers in a constant of this type: the
    /// [`storage_element`](Self::storage_element), or what another type's are written as.
    #[inline]
    pub fn dense_element(self) -> Self {
        let element = self.element();
        match element.kind() {
            TypeKind::Dialect(_) | TypeKind::MxInt8 => element.written_as(),
            _ => element,
        }
    }

    fn written_as(self) -> Self {
        let mut element = self.storage();
        while let TypeKind::Dialect(custom) = element.kind()
            && let Some(inner) = custom.dense_element()
        {
            element = self.ctx.ty(inner);
        }
        if matches!(element.kind(), TypeKind::MxInt8) { self.ctx.ty(TypeId::I8) } else { element }
    }

    /// Whether a dense constant of this type is written with its type first.
    #[inline]
    pub(crate) fn leads_dense_literal(self) -> bool {
        let element = self.element();
        matches!(element.kind(), TypeKind::Dialect(_) | TypeKind::MxInt8)
            && element.written_as() != element.storage()
    }

    /// The dimensions of a ranked shaped type.
    #[inline]
    pub fn shape(self) -> Option<&'a [i64]> {
        match self.kind() {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked shaped type.
    #[inline]
    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// The dimensions, if all are known.
    #[inline]
    pub fn static_shape(self) -> Option<&'a [i64]> {
        self.shape().filter(|shape| shape.iter().all(|&size| size != DYNAMIC))
    }

    /// The [`element_count`] of a ranked shaped type.
    #[inline]
    pub fn element_count(self) -> Option<u64> {
        element_count(self.shape()?)
    }

    /// Whether two shaped types can have the same dimensions when the program runs.
    pub fn has_compatible_shape(self, other: Self) -> bool {
        let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
        match (self.shape(), other.shape()) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(agree),
            _ => true,
        }
    }

    /// Whether a value of this type can have these sizes when the program runs.
    pub fn admits_shape(self, sizes: &[i64]) -> bool {
        let agrees = |(&declared, &size): (&i64, &i64)| declared == size || declared == DYNAMIC;
        self.shape()
            .is_none_or(|shape| shape.len() == sizes.len() && shape.iter().zip(sizes).all(agrees))
    }

    /// Whether it is of a dialect that is not registered, and so may be of any class.
    pub fn is_opaque(self) -> bool {
        matches!(self.kind(), TypeKind::Opaque { .. })
    }

    /// Whether a tensor may have elements of this type.
    pub fn is_tensor_element(self) -> bool {
        use TypeKind::{Complex, Dialect, MxInt8, Opaque, Vector};
        self.width().is_some()
            || matches!(
                self.kind(),
                MxInt8 | Complex(_) | Vector { .. } | Opaque { .. } | Dialect(_)
            )
    }

    /// Whether a memref may have elements of this type.
    pub fn is_memref_element(self) -> bool {
        match self.kind() {
            TypeKind::Complex(_) | TypeKind::Vector { .. } | TypeKind::MemRef { .. } => true,
            TypeKind::Opaque { .. } => true,
            TypeKind::Dialect(custom) => custom.is_memref_element(),
            _ => self.width().is_some(),
        }
    }

    /// Whether an `array<...>` may have elements of this type.
    #[inline]
    pub(crate) fn is_array_element(self) -> bool {
        !self.is_index()
            && self.width().is_some_and(|width| width == 1 || width > 0 && width.is_multiple_of(8))
    }

    /// Whether an `array<...>` of this type is an [`IntArray`](crate::AttrKind::IntArray).
    #[inline]
    pub(crate) fn is_int_array_element(self) -> bool {
        self.is_array_element() && self.as_integer().is_some_and(|(width, _)| width <= 64)
    }

    /// Whether a vector may have elements of this type.
    pub(crate) fn is_vector_element(self) -> bool {
        match self.kind() {
            TypeKind::MxInt8 | TypeKind::Opaque { .. } => true,
            TypeKind::Dialect(custom) => custom.is_vector_element(),
            _ => self.width().is_some(),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::fragment(self.ctx, &Default::default(), |p| p.ty(*self)))
    }
}

impl Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
