//! Enums and sets of flags as attributes.

use std::hash::{Hash, Hasher};

use super::{Attr, AttrKind};
use crate::{AttrId, Context, Syntax, TypeId};

/// The declaration of an enum; [`enum_attr!`](crate::enum_attr) and
/// [`flags_attr!`](crate::flags_attr) make one.
#[derive(Debug)]
pub struct EnumDef {
    /// The name of the Rust type, which bindings reuse.
    pub name: &'static str,
    /// How a value is stored and written.
    pub style: EnumStyle,
    /// For flags, the text between two that are set; `None` if a value is exactly one case.
    pub separator: Option<&'static str>,
    /// The cases. Of flags, those that stand for several are printed in preference.
    pub cases: &'static [EnumCase],
}

/// How an enum is stored and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnumStyle {
    /// `#dialect.mnemonic<case>`, given as `"dialect.mnemonic"`. A format writes `<case>`.
    Angled(&'static str),
    /// `#dialect<mnemonic case>`, given as `"dialect.mnemonic"`. A format writes `case`.
    Spaced(&'static str),
    /// An integer attribute of the type. A format writes `case`.
    Integer(TypeId),
}

/// One case of an enum, or one flag.
#[derive(Debug)]
pub struct EnumCase {
    /// How it is written.
    pub keyword: &'static str,
    /// The name of the Rust variant or constant.
    pub name: &'static str,
    /// Its number, or its bits.
    pub value: u64,
    /// The first generation that has it.
    pub since: Syntax,
}

impl EnumDef {
    /// The dialect and the mnemonic, unless the enum is stored as an integer.
    pub fn dialect_and_mnemonic(&self) -> Option<(&'static str, &'static str)> {
        match self.style {
            EnumStyle::Angled(name) | EnumStyle::Spaced(name) => name.split_once('.'),
            EnumStyle::Integer(_) => None,
        }
    }

    /// The case with exactly this value.
    pub fn case(&self, value: u64) -> Option<&'static EnumCase> {
        self.cases.iter().find(|case| case.value == value)
    }

    /// The value of the case with this keyword.
    pub fn value_of(&self, keyword: &[u8]) -> Option<u64> {
        self.cases.iter().find(|case| case.keyword.as_bytes() == keyword).map(|case| case.value)
    }

    /// Whether `value` is a case, or a union of flags.
    pub fn holds(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => self.cases.iter().fold(value, |rest, case| rest & !case.value) == 0,
            None => self.case(value).is_some(),
        }
    }

    /// The attribute for a value.
    pub fn encode(&'static self, ctx: &Context, value: u64) -> AttrId {
        match self.style {
            EnumStyle::Integer(ty) => ctx.int_attr(ty, value.cast_signed()),
            _ => ctx.intern_attr(AttrKind::Enum { def: self, value }),
        }
    }

    /// The value of an attribute, if it is of this enum.
    #[inline]
    pub fn decode(&self, attr: Attr<'_>) -> Option<u64> {
        match attr.kind() {
            AttrKind::Enum { def, value } if *def == self => Some(*value),
            AttrKind::Integer { ty, value } if self.style == EnumStyle::Integer(*ty) => {
                value.to_u64().filter(|&value| self.holds(value))
            }
            _ => None,
        }
    }
}

impl PartialEq for EnumDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for EnumDef {}

impl Hash for EnumDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

/// Declares a Rust enum that is also an [`AttrClass`](crate::AttrClass).
///
/// List `Name::def()` in the dialect's [`enums`](crate::Dialect::enums).
///
/// ```
/// tilir_ir::enum_attr! {
///     /// What a maximum does with NaN.
///     NanMode: Angled("demo.nan_mode") {
///         Propagate = 1 "PROPAGATE",
///         Ignore = 2 "IGNORE" since Llvm23,
///     }
/// }
/// assert_eq!(NanMode::Ignore.keyword(), "IGNORE");
/// ```
#[macro_export]
macro_rules! enum_attr {
    ($(
        $(#[$doc:meta])*
        $name:ident : $style:ident($argument:expr) {
            $($(#[$case_doc:meta])* $case:ident = $value:literal $keyword:literal $(since $since:ident)?),+ $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $keyword, "`")] $(#[$case_doc])* $case = $value),+
        }

        impl $name {
            /// Every case, in the order of declaration.
            #[allow(dead_code)]
            pub const ALL: &'static [Self] = &[$(Self::$case),+];

            /// How the case is written.
            pub const fn keyword(self) -> &'static str {
                match self { $(Self::$case => $keyword),+ }
            }

            /// The case with a given number.
            pub const fn from_bits(bits: u64) -> Option<Self> {
                match bits { $($value => Some(Self::$case),)+ _ => None }
            }

            /// The number of the case.
            pub const fn bits(self) -> u64 {
                self as u64
            }
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(self.keyword())
            }
        }

        $crate::__enum_class!($name, $style($argument), None, $($case $value $keyword $($since)?;)+);
    )*};
}

/// Declares a set of flags that is also an [`AttrClass`](crate::AttrClass).
///
/// List `Name::def()` in the dialect's [`enums`](crate::Dialect::enums).
///
/// ```
/// tilir_ir::flags_attr! {
///     /// Which overflows cannot happen.
///     Overflow: Angled("demo.overflow"), separated by ", " {
///         NONE = 0 "none",
///         SIGNED = 1 "nsw",
///         UNSIGNED = 2 "nuw",
///     }
/// }
/// assert!((Overflow::SIGNED | Overflow::UNSIGNED).contains(Overflow::SIGNED));
/// ```
#[macro_export]
macro_rules! flags_attr {
    ($(
        $(#[$doc:meta])*
        $name:ident : $style:ident($argument:expr), separated by $separator:literal {
            $($(#[$case_doc:meta])* $case:ident = $value:literal $keyword:literal),+ $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            $(#[doc = concat!("`", $keyword, "`")] $(#[$case_doc])* pub const $case: Self = Self($value);)+

            /// The set with given bits, if all are flags.
            pub const fn from_bits(bits: u64) -> Option<Self> {
                if bits & !(0 $(| Self::$case.0)+) == 0 { Some(Self(bits)) } else { None }
            }

            /// The bits of the set.
            pub const fn bits(self) -> u64 {
                self.0
            }

            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl ::std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl ::std::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        $crate::__enum_class!($name, $style($argument), Some($separator), $($case $value $keyword;)+);
    )*};
}

/// What [`enum_attr!`] and [`flags_attr!`] have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_class {
    ($name:ident, $style:ident($argument:expr), $separator:expr, $($case:ident $value:literal $keyword:literal $($since:ident)?;)+) => {
        impl $name {
            /// The declaration, for the dialect's list of enums.
            pub const fn def() -> &'static $crate::attrs::EnumDef {
                static DEF: $crate::attrs::EnumDef = $crate::attrs::EnumDef {
                    name: stringify!($name),
                    style: $crate::attrs::EnumStyle::$style($argument),
                    separator: $separator,
                    cases: &[$($crate::attrs::EnumCase {
                        keyword: $keyword,
                        name: stringify!($case),
                        value: $value,
                        since: $crate::__first!($($crate::Syntax::$since,)? $crate::Syntax::OLDEST),
                    }),+],
                };
                &DEF
            }
        }

        impl $crate::parametric::Parameter for $name {
            const KIND: $crate::parametric::ParamKind = $crate::parametric::ParamKind::Enum(Self::def());

            fn to_value(&self, _: &$crate::Context) -> $crate::parametric::ParamValue {
                $crate::parametric::ParamValue::Int(self.bits().into())
            }

            fn from_value(ctx: &$crate::Context, value: $crate::parametric::ParamValue) -> Option<Self> {
                Self::from_bits($crate::parametric::Parameter::from_value(ctx, value)?)
            }

            fn first_generation(&self) -> $crate::Syntax {
                Self::def().case(self.bits()).map_or($crate::Syntax::OLDEST, |case| case.since)
            }
        }

        impl $crate::AttrClass for $name {
            type Value<'a> = Self;
            const SUMMARY: &'static str = concat!("one of" $(, " '", $keyword, "'")+);
            const FORM: $crate::decl::AttrForm = $crate::decl::AttrForm::Enum(Self::def());

            #[inline]
            fn decode(attr: $crate::Attr<'_>) -> Option<Self> {
                Self::from_bits(Self::def().decode(attr)?)
            }

            fn encode(ctx: &$crate::Context, value: Self) -> $crate::AttrId {
                Self::def().encode(ctx, value.bits())
            }
        }
    };
}
