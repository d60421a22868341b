//! Constraints on the types of operands and results, and rules that derive one type from another.

use crate::{Context, Type, TypeId};

/// What a type must be.
#[derive(Clone, Copy, Debug)]
pub struct TypeConstraint {
    /// The types that are allowed, to follow "must be": `a tensor of floats`.
    pub summary: &'static str,
    /// Whether a type is allowed.
    pub accepts: fn(Type<'_>) -> bool,
    /// Makes the type, if only one is allowed; formats and builders may then leave it out.
    pub exact: Option<fn(&Context) -> TypeId>,
    /// `dialect.mnemonic`, if all allowed types begin with it. A format then writes only what
    /// follows, unless it says `qualified`.
    pub prefix: Option<&'static str>,
}

impl TypeConstraint {
    /// A constraint from its summary and its test.
    pub const fn new(summary: &'static str, accepts: fn(Type<'_>) -> bool) -> Self {
        Self { summary, accepts, exact: None, prefix: None }
    }

    /// Sets [`exact`](Self::exact).
    pub const fn exactly(self, make: fn(&Context) -> TypeId) -> Self {
        Self { exact: Some(make), ..self }
    }

    /// Sets [`prefix`](Self::prefix).
    pub const fn prefixed(self, prefix: &'static str) -> Self {
        Self { prefix: Some(prefix), ..self }
    }
}

macro_rules! exact_constraints {
    ($($name:ident $text:literal),*) => {$(
        #[doc = concat!("`", $text, "`")]
        pub const $name: TypeConstraint = TypeConstraint::new($text, |ty| ty == TypeId::$name).exactly(|_| TypeId::$name);
    )*};
}
exact_constraints!(I1 "i1", I8 "i8", I16 "i16", I32 "i32", I64 "i64", INDEX "index", F32 "f32");

/// Any type.
pub const ANY: TypeConstraint = TypeConstraint::new("any type", |_| true);
/// An integer of any width and signedness.
pub const INTEGER: TypeConstraint = TypeConstraint::new("an integer", |ty| ty.is_integer());
/// A signless integer or `index`.
pub const SIGNLESS_OR_INDEX: TypeConstraint =
    TypeConstraint::new("a signless integer or index", |ty| ty.is_signless() || ty.is_index());
/// A float of any format.
pub const FLOAT: TypeConstraint = TypeConstraint::new("a float", |ty| ty.is_float());
/// A function type.
pub const FUNCTION: TypeConstraint =
    TypeConstraint::new("a function", |ty| ty.as_function().is_some());
/// A tensor, ranked or not.
pub const TENSOR: TypeConstraint = TypeConstraint::new("a tensor", |ty| ty.is_tensor());
/// A ranked tensor.
pub const RANKED_TENSOR: TypeConstraint =
    TypeConstraint::new("a ranked tensor", |ty| ty.is_tensor() && ty.shape().is_some());
/// A ranked memref.
pub const MEMREF: TypeConstraint =
    TypeConstraint::new("a ranked memref", |ty| ty.is_memref() && ty.shape().is_some());

/// The rule that a type equals its source's.
pub fn same(source: Type<'_>) -> Option<TypeId> {
    Some(source.id())
}

/// The rule that a type is the element type of its shaped source.
pub fn element_of(source: Type<'_>) -> Option<TypeId> {
    source.is_shaped().then(|| source.element().id())
}

/// The rule that a type is `i1`, in the shape of its source if that has one.
pub fn i1_like(source: Type<'_>) -> Option<TypeId> {
    Some(if source.is_shaped() { source.with_element(TypeId::I1) } else { TypeId::I1 })
}
