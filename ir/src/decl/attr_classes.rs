//! The classes that an op's attributes are declared with.

use crate::affine::{AffineMap, IntegerSet};
use crate::attrs::{AttrKind, EnumDef};
use crate::{Attr, AttrId, Context, Type, TypeId};

/// A set of attributes and the Rust value that each stands for. A type that implements it can
/// declare an attribute in [`ops!`](crate::ops), whose accessor then gives a `Value`.
pub trait AttrClass {
    /// What accessors give and builders take.
    type Value<'a>;
    /// The attributes that are allowed, to follow "must be": `a string`.
    const SUMMARY: &'static str;
    /// How a format writes it.
    const FORM: AttrForm = AttrForm::Full;

    /// The value, if the attribute is of the class.
    fn decode(attr: Attr<'_>) -> Option<Self::Value<'_>>;

    /// The attribute for a value.
    fn encode(ctx: &Context, value: Self::Value<'_>) -> AttrId;
}

/// How `$attr` is written in a format, and how bindings convert values to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrForm {
    /// As anywhere else.
    Full,
    /// Not at all: only its presence counts.
    Unit,
    /// A number of this type, without `: type`.
    Number(TypeId),
    /// A string.
    String,
    /// A string, as `@name`.
    SymbolName,
    /// `@name`, never nested.
    FlatSymbolRef,
    /// A type.
    Type,
    /// An `array<...>` of this integer type, as `[1, 2]`.
    IntList(TypeId),
    /// An enum, without its dialect and mnemonic.
    Enum(&'static EnumDef),
    /// A dialect's attribute, without this `dialect.mnemonic`.
    Prefixed(&'static str),
}

/// Declares [`AttrClass`]es.
///
/// ```
/// use tilir_ir::{TypeId, decl::AttrForm};
///
/// tilir_ir::attr_classes! {
///     /// A count.
///     CountAttr("a positive i64", AttrForm::Number(TypeId::I64)) -> i64 {
///         decode: |attr| attr.as_i64().filter(|&count| count > 0 && attr.ty().is_some_and(|ty| ty == TypeId::I64)),
///         encode: |ctx, count| ctx.int_attr(TypeId::I64, count),
///     }
/// }
/// ```
#[macro_export]
macro_rules! attr_classes {
    ($(
        $(#[$doc:meta])*
        $name:ident $(<$lifetime:lifetime>)? ($summary:expr, $form:expr) -> $value:ty {
            decode: |$attr:pat_param| $decode:expr,
            encode: |$ctx:pat_param, $encoded:pat_param| $encode:expr $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        $crate::attr_classes!(@impl $name [$($lifetime)? 'value] $value, $summary, $form, $attr, $decode, $ctx, $encoded, $encode);
    )*};
    (@impl $name:ident [$lifetime:lifetime $($unused:lifetime)?] $value:ty, $summary:expr, $form:expr,
        $attr:pat_param, $decode:expr, $ctx:pat_param, $encoded:pat_param, $encode:expr) => {
        impl $crate::AttrClass for $name {
            type Value<$lifetime> = $value;
            const SUMMARY: &'static str = $summary;
            const FORM: $crate::decl::AttrForm = $form;

            #[inline]
            fn decode($attr: $crate::Attr<'_>) -> Option<Self::Value<'_>> {
                $decode
            }

            fn encode($ctx: &$crate::Context, $encoded: Self::Value<'_>) -> $crate::AttrId {
                $encode
            }
        }
    };
}

/// The value of an integer attribute of exactly the type `ty`.
#[inline]
pub fn int_of_type(attr: Attr<'_>, ty: TypeId) -> Option<i64> {
    match attr.kind() {
        AttrKind::Integer { ty: own, value } if *own == ty => value.to_i64(),
        _ => None,
    }
}

/// The values of an `array<...>` with elements of exactly the type `ty`.
#[inline]
pub(crate) fn ints_of_type(attr: Attr<'_>, ty: TypeId) -> Option<&[i64]> {
    match attr.kind() {
        AttrKind::IntArray { element, values } if *element == ty => Some(values),
        _ => None,
    }
}

macro_rules! integer_classes {
    ($($name:ident $ty:ident $text:literal;)*) => {
        attr_classes! {$(
            #[doc = concat!("An integer of type `", $text, "`.")]
            $name(concat!("an integer of type ", $text), AttrForm::Number(TypeId::$ty)) -> i64 {
                decode: |attr| int_of_type(attr, TypeId::$ty),
                encode: |ctx, value| ctx.int_attr(TypeId::$ty, value),
            }
        )*}
    };
}

integer_classes! {
    I8Attr I8 "i8";
    I16Attr I16 "i16";
    I32Attr I32 "i32";
    I64Attr I64 "i64";
    IndexAttr INDEX "index";
}

attr_classes! {
    /// Any attribute.
    AnyAttr<'a>("any attribute", AttrForm::Full) -> Attr<'a> {
        decode: |attr| Some(attr),
        encode: |_, attr| attr.id(),
    }
    /// An attribute that has a type.
    TypedAttr<'a>("an attribute with a type", AttrForm::Full) -> Attr<'a> {
        decode: |attr| attr.ty().map(|_| attr),
        encode: |_, attr| attr.id(),
    }
    /// A dense, sparse or resource attribute.
    ElementsAttr<'a>("a dense, sparse or resource constant", AttrForm::Full) -> Attr<'a> {
        decode: |attr| attr.is_elements().then_some(attr),
        encode: |_, attr| attr.id(),
    }
    /// `unit`; declare it optional.
    UnitAttr("a unit attribute", AttrForm::Unit) -> () {
        decode: |attr| (attr == AttrId::UNIT).then_some(()),
        encode: |_, ()| AttrId::UNIT,
    }
    /// A flag that MLIR keeps as a property of its own: `unit` if it is set, and else `false`. Declare
    /// it with the default `false`.
    UnitProperty("a unit attribute or false", AttrForm::Unit) -> bool {
        decode: |attr| if attr == AttrId::UNIT { Some(true) } else { attr.as_bool() },
        encode: |_, is_set| if is_set { AttrId::UNIT } else { AttrId::from_bool(false) },
    }
    /// `true` or `false`.
    BoolAttr("true or false", AttrForm::Number(TypeId::I1)) -> bool {
        decode: |attr| attr.as_bool(),
        encode: |_, value| AttrId::from_bool(value),
    }
    /// A float of type `f32`.
    F32Attr("a float of type f32", AttrForm::Number(TypeId::F32)) -> f64 {
        decode: |attr| attr.as_float().filter(|_| attr.ty().is_some_and(|ty| ty == TypeId::F32)).map(|value| value.to_f64()),
        encode: |ctx, value| ctx.float_attr(TypeId::F32, value),
    }
    /// A string.
    StringAttr<'a>("a string", AttrForm::String) -> &'a [u8] {
        decode: |attr| attr.as_bytes(),
        encode: |ctx, text| ctx.string_attr(text),
    }
    /// The name that a symbol defines, as a string attribute.
    SymbolNameAttr<'a>("a string", AttrForm::SymbolName) -> Attr<'a> {
        decode: |attr| attr.as_bytes().map(|_| attr),
        encode: |_, name| name.id(),
    }
    /// `@name`; its value is the name as a string attribute.
    FlatSymbolRefAttr<'a>("a symbol reference without '::'", AttrForm::FlatSymbolRef) -> Attr<'a> {
        decode: |attr| attr.as_flat_symbol(),
        encode: |ctx, name| ctx.symbol_attr(name.id()),
    }
    /// A type.
    TypeAttr<'a>("a type", AttrForm::Type) -> Type<'a> {
        decode: |attr| attr.as_type(),
        encode: |ctx, ty| ctx.type_attr(ty.id()),
    }
    /// A function type.
    FunctionTypeAttr<'a>("a function type", AttrForm::Type) -> Type<'a> {
        decode: |attr| attr.as_type().filter(|ty| ty.as_function().is_some()),
        encode: |ctx, ty| ctx.type_attr(ty.id()),
    }
    /// `affine_map<...>`
    AffineMapAttr<'a>("an affine map", AttrForm::Full) -> &'a AffineMap {
        decode: |attr| attr.as_affine_map(),
        encode: |ctx, map| ctx.intern_attr(AttrKind::AffineMap(map.clone())),
    }
    /// `affine_set<...>`
    IntegerSetAttr<'a>("an integer set", AttrForm::Full) -> &'a IntegerSet {
        decode: |attr| attr.as_integer_set(),
        encode: |ctx, set| ctx.intern_attr(AttrKind::IntegerSet(set.clone())),
    }
    /// `[a, b]`
    ArrayAttr<'a>("an array", AttrForm::Full) -> &'a [AttrId] {
        decode: |attr| attr.as_array(),
        encode: |ctx, items| ctx.array_attr(items),
    }
    /// `[{...}, {...}]`
    DictionaryArrayAttr<'a>("an array of dictionaries", AttrForm::Full) -> &'a [AttrId] {
        decode: |attr| attr.as_array().filter(|items| items.iter().all(|&item| attr.ctx().attr(item).as_dictionary().is_some())),
        encode: |ctx, items| ctx.array_attr(items),
    }
    /// `array<i32: ...>`
    I32ArrayAttr<'a>("an array<i32>", AttrForm::IntList(TypeId::I32)) -> &'a [i64] {
        decode: |attr| ints_of_type(attr, TypeId::I32),
        encode: |ctx, values| ctx.int_array_attr(TypeId::I32, values),
    }
    /// `array<i64: ...>`
    I64ArrayAttr<'a>("an array<i64>", AttrForm::IntList(TypeId::I64)) -> &'a [i64] {
        decode: |attr| ints_of_type(attr, TypeId::I64),
        encode: |ctx, values| ctx.int_array_attr(TypeId::I64, values),
    }
}
