//! The Rust types that parameters can have, and their values without those types.

use std::fmt;

use super::ParametricDef;
use crate::attrs::EnumDef;
use crate::num::ApFloat;
use crate::{AttrId, Context, DYNAMIC, Part, Shape, Syntax, TypeId, TypeIds, joined};

/// What a parameter holds. It decides how formats write it and how bindings convert it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum ParamKind {
    /// `true` or `false`.
    Bool,
    /// An integer from `min` to `max`.
    Int { min: i128, max: i128 },
    /// A float, which a format reads as an `f64`.
    Float,
    /// A string of UTF-8.
    String,
    /// Any type.
    Type,
    /// Any attribute.
    Attr,
    /// An attribute of this declaration.
    DeclaredAttr(&'static ParametricDef),
    /// A case of an enum, or a set of flags.
    Enum(&'static EnumDef),
    /// A list of sizes, each perhaps [`DYNAMIC`].
    Shape,
    /// A list of `item`s, of any length unless one is given.
    List { item: &'static ParamKind, length: Option<usize> },
    /// A value that may be absent.
    Optional(&'static ParamKind),
}

impl ParamKind {
    /// The kind of the value if it is there.
    pub fn present(&self) -> &Self {
        if let Self::Optional(kind) = self { kind } else { self }
    }
}

/// The values that are allowed, to follow "must be".
impl fmt::Display for ParamKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool => f.write_str("true or false"),
            Self::Int { min, .. } if min == i64::MIN.into() => f.write_str("a 64-bit integer"),
            Self::Int { max, .. } if max == u64::MAX.into() => {
                f.write_str("an unsigned 64-bit integer")
            }
            Self::Int { min, max } => write!(f, "an integer from {min} to {max}"),
            Self::Float => f.write_str("a float"),
            Self::String => f.write_str("a string of UTF-8"),
            Self::Type => f.write_str("a type"),
            Self::Attr => f.write_str("an attribute"),
            Self::DeclaredAttr(def) => write!(f, "a #{}", def.name),
            Self::Enum(def) => {
                write!(f, "one of {}", joined(def.cases.iter().map(|case| case.keyword), ", "))
            }
            Self::Shape => f.write_str("a list of sizes, each at least 0 or dynamic"),
            Self::List { item, length: None } => write!(f, "a list, each item {item}"),
            Self::List { item, length: Some(length) } => {
                write!(f, "a list of {length} items, each {item}")
            }
            Self::Optional(kind) => kind.fmt(f),
        }
    }
}

/// The value of a parameter of any [kind](ParamKind).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParamValue {
    /// An optional parameter that is not there, or one that is left to its default.
    Absent,
    /// A truth value.
    Bool(bool),
    /// An integer, or the bits of an enum.
    Int(i128),
    /// A float.
    Float(ApFloat),
    /// A string.
    String(String),
    /// A type.
    Type(TypeId),
    /// An attribute.
    Attr(AttrId),
    /// A list or a shape.
    List(Vec<ParamValue>),
}

impl From<Part> for ParamValue {
    fn from(part: Part) -> Self {
        match part {
            Part::Type(id) => Self::Type(id),
            Part::Attr(id) => Self::Attr(id),
        }
    }
}

/// A Rust type that a parameter in [`types!`](crate::types!) or [`attrs!`](crate::attrs!) can have.
pub trait Parameter: Sized {
    /// What it holds.
    const KIND: ParamKind;

    /// The value, which is of that kind.
    fn to_value(&self, ctx: &Context) -> ParamValue;

    /// The reverse of [`to_value`](Self::to_value); `None` for a value that it never gives.
    fn from_value(ctx: &Context, value: ParamValue) -> Option<Self>;

    /// Visits the types and attributes that it holds.
    fn visit_children(&self, _visit: &mut dyn FnMut(Part)) {}

    /// The first generation that has the value, apart from its children.
    fn first_generation(&self) -> Syntax {
        Syntax::OLDEST
    }
}

macro_rules! integer_parameters {
    ($($ty:ty),*) => {$(
        impl Parameter for $ty {
            const KIND: ParamKind = ParamKind::Int { min: Self::MIN as i128, max: Self::MAX as i128 };

            fn to_value(&self, _: &Context) -> ParamValue {
                ParamValue::Int(*self as i128)
            }

            fn from_value(_: &Context, value: ParamValue) -> Option<Self> {
                if let ParamValue::Int(value) = value { value.try_into().ok() } else { None }
            }
        }
    )*};
}
integer_parameters!(i8, i16, i32, i64, u8, u16, u32, u64, usize);

/// Types that a variant of [`ParamValue`] holds as they are.
macro_rules! plain_parameters {
    ($($ty:ty: $variant:ident $(in $part:ident)?),*) => {$(
        impl Parameter for $ty {
            const KIND: ParamKind = ParamKind::$variant;

            fn to_value(&self, _: &Context) -> ParamValue {
                ParamValue::$variant(self.clone())
            }

            fn from_value(_: &Context, value: ParamValue) -> Option<Self> {
                if let ParamValue::$variant(value) = value { Some(value) } else { None }
            }

            $(fn visit_children(&self, visit: &mut dyn FnMut(Part)) {
                visit($part::$variant(*self));
            })?
        }
    )*};
}
plain_parameters!(bool: Bool, ApFloat: Float, String: String, TypeId: Type in Part, AttrId: Attr in Part);

impl<T: Parameter> Parameter for Option<T> {
    const KIND: ParamKind = ParamKind::Optional(&T::KIND);

    fn to_value(&self, ctx: &Context) -> ParamValue {
        self.as_ref().map_or(ParamValue::Absent, |value| value.to_value(ctx))
    }

    fn from_value(ctx: &Context, value: ParamValue) -> Option<Self> {
        if value == ParamValue::Absent { Some(None) } else { T::from_value(ctx, value).map(Some) }
    }

    fn visit_children(&self, visit: &mut dyn FnMut(Part)) {
        self.iter().for_each(|value| Parameter::visit_children(value, visit));
    }

    fn first_generation(&self) -> Syntax {
        self.as_ref().map_or(Syntax::OLDEST, Parameter::first_generation)
    }
}

/// Types that hold items. Each is made from a `Vec` of them, if its function gives one.
macro_rules! list_parameters {
    ($([$($generics:tt)*] $ty:ty, $kind:expr, $from_vec:expr;)*) => {$(
        impl<$($generics)*> Parameter for $ty {
            const KIND: ParamKind = $kind;

            fn to_value(&self, ctx: &Context) -> ParamValue {
                ParamValue::List(self.iter().map(|item| item.to_value(ctx)).collect())
            }

            fn from_value(ctx: &Context, value: ParamValue) -> Option<Self> {
                let ParamValue::List(items) = value else { return None };
                let items = items.into_iter().map(|item| Parameter::from_value(ctx, item));
                items.collect::<Option<Vec<_>>>().and_then($from_vec)
            }

            fn visit_children(&self, visit: &mut dyn FnMut(Part)) {
                self.iter().for_each(|item| Parameter::visit_children(item, visit));
            }

            fn first_generation(&self) -> Syntax {
                self.iter().map(Parameter::first_generation).max().unwrap_or(Syntax::OLDEST)
            }
        }
    )*};
}
list_parameters! {
    [T: Parameter] Vec<T>, ParamKind::List { item: &T::KIND, length: None }, Some;
    [T: Parameter] Box<[T]>, Vec::<T>::KIND, |items: Vec<T>| Some(items.into());
    [T: Parameter, const N: usize] [T; N], ParamKind::List { item: &T::KIND, length: Some(N) },
        |items: Vec<T>| items.try_into().ok();
    [] TypeIds, Vec::<TypeId>::KIND, |items: Vec<TypeId>| Some(items.into());
    [] Shape, ParamKind::Shape,
        |sizes: Vec<i64>| sizes.iter().all(|&size| size >= 0 || size == DYNAMIC).then(|| sizes.into());
}
