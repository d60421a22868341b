//! The macros that declare types and attributes.

/// Declares a dialect's types by their parameters. List the table in
/// [`Dialect::type_tables`](crate::Dialect::type_tables).
///
/// Each gets a struct with a public field for each parameter, a parser and a printer, and a
/// [`ParametricDef`](crate::parametric::ParametricDef) for bindings and the reference. Bytecode
/// holds its text, as in MLIR. The calls after the parameters are the methods of
/// [`Hooks`](crate::parametric::Hooks).
///
/// ```
/// use tilir_ir::prelude::*;
///
/// types! {
///     static TYPES in "toy";
///
///     /// Slots that can be rotated.
///     Ring = "ring" { slots: u32 }
///         .format("`<` $slots `>`")
///         .verify(|ring, _| ensure_valid!(ring.slots > 0, "a ring needs at least one slot"));
/// }
/// static DIALECT: Dialect = Dialect { type_tables: &[TYPES], ..Dialect::new("toy", "Rings.") };
///
/// let ctx = Context::new(&[&DIALECT]);
/// let ring = ctx.ty(tilir_ir::parse::parse_type(&ctx, "!toy.ring<8>")?);
/// assert_eq!(ring.downcast(), Some(&Ring { slots: 8 }));
/// assert_eq!(Ring { slots: 8 }.intern(&ctx), Ok(ring.id()));
/// assert!(Ring { slots: 0 }.intern(&ctx).is_err());
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// In [`ops!`](crate::ops), `input: Ring::CONSTRAINT` allows any ring. `intern` runs the verifier;
/// [`Context::dialect_type`](crate::Context::dialect_type) trusts its caller.
///
/// # Parameters
///
/// A parameter is `name: Type`, where the type is a [`Parameter`](crate::parametric::Parameter):
/// an integer, `bool`, `ApFloat`, `String`, `TypeId`, `AttrId`, `Shape`, an enum of
/// [`enum_attr!`](crate::enum_attr), a struct of [`attrs!`](crate::attrs!), or an `Option`, `Vec`,
/// boxed slice or array of those. `= value` or `= |ctx: &Context| value` gives it a default, and
/// `name as "other"` sets its name in formats, text and bindings.
///
/// `#[derive(Copy)]` may follow the doc comment. `overrides { fn ... }` before the `;` adds methods
/// to the implementation of [`DialectType`](crate::DialectType).
///
/// # Formats
///
/// Without a format, the text is `<name = value, ...>`, or nothing if there are no parameters.
///
/// | Element | Stands for |
/// | --- | --- |
/// | `` `<` ``, `` `word` `` | Itself. An empty literal takes out a space. |
/// | `$name` | The value, unless it is absent or the default. An enum is its keyword, a list is `a, b`, and a shape is the `2x?x` before an element type. |
/// | `qualified($name)` | An enum or a declared attribute with its `#dialect.mnemonic`. |
/// | `custom<DimensionList>($name)` | Sizes as `2x?x4`. |
/// | `params` | All values, with commas between them. |
/// | `struct($a, $b)`, `struct(params)` | `a = 1, b = [2, 3]`, read in any order. |
/// | `full-struct(...)` | The same, printed as `a=1, b=[2, 3]` and with the defaults. |
/// | `(... $name^ ...)?`, `(...) : (...)?` | A group that is printed if the parameter with `^` is. |
///
/// # Several declarations for one Rust type
///
/// A hand-written enum or struct can stand for several types. Each declaration then has a pattern
/// that binds its parameters, and that also serves as the expression which makes the value.
///
/// ```
/// use tilir_ir::prelude::*;
///
/// #[derive(Debug, PartialEq, Eq, Hash)]
/// enum Link { Wire, Queue(u32), Bus { bytes: u32 } }
///
/// types! {
///     static TYPES in "toy";
///
///     impl Link {
///         /// Holds nothing.
///         WIRE = "wire" for (Link::Wire) {};
///         /// Holds some values.
///         QUEUE = "queue" for (Link::Queue(depth)) { depth: u32 = 2 };
///         /// Carries whole bytes.
///         BUS = "bus" for (Link::Bus { bytes }) { bits: u64 => u64::from(*bytes) * 8 }
///             new (Link::Bus { bytes: (bits / 8).try_into().map_err(|_| "the bus is too wide")? });
///     }
/// }
/// # assert!(TYPES.iter().all(|def| def.check().is_ok()));
/// ```
///
/// Where the parameters are not stored as they are, `=> expression` computes one from the pattern's
/// bindings, and `new (expression)` makes the value from the parameters. With `in ctx` after the
/// pattern, both can use the context. Computed parameters are not walked: if they hold types or
/// attributes, put `overrides { fn for_each_child ... }` after the `impl`.
#[macro_export]
macro_rules! types {
    ($($body:tt)*) => { $crate::__parametric! { [DialectType Type dialect_type] $($body)* } };
}

/// Declares a dialect's attributes by their parameters, as [`types!`](crate::types!) does types.
/// List the table in [`Dialect::attr_tables`](crate::Dialect::attr_tables).
///
/// Each struct is also an [`AttrClass`](crate::AttrClass), so `attrs { turn: Turn }` in
/// [`ops!`](crate::ops) gives an accessor that returns a `Turn`. As in MLIR, `$turn` in the op's
/// format leaves out the `#toy.turn`.
///
/// ```
/// use tilir_ir::prelude::*;
///
/// attrs! {
///     static ATTRS in "toy";
///
///     /// How far a ring turns.
///     Turn = "turn" { steps: i64, backward: bool = false };
/// }
/// static DIALECT: Dialect = Dialect { attr_tables: &[ATTRS], ..Dialect::new("toy", "Rings.") };
///
/// let ctx = Context::new(&[&DIALECT]);
/// let turn = ctx.dialect_attr(Turn { steps: 3, backward: false });
/// assert_eq!(ctx.attr(turn).to_string(), "#toy.turn<steps = 3>");
/// ```
#[macro_export]
macro_rules! attrs {
    ($($body:tt)*) => { $crate::__parametric! { [DialectAttr Attr dialect_attr] $($body)* } };
}

/// A verifier's answer: `Ok(())` if the condition holds, and otherwise the formatted message.
#[macro_export]
macro_rules! ensure_valid {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => ::std::result::Result::Ok(()),
            false => ::std::result::Result::Err(::std::format!($($message)+)),
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parametric {
    (
        $sort:tt $(#[$table_doc:meta])* $visibility:vis static $table:ident in $dialect:literal;
        $(
            impl $ty:ident {$(
                $(#[doc = $doc:literal])+
                $def:ident = $name:literal for $pattern:tt $(in $ctx:ident)? { $($params:tt)* }
                $(new $new:tt)? $(.$method:ident $arguments:tt)*;
            )+}
            $(overrides { $($items:tt)* })?
        )+
    ) => {
        $(#[$table_doc])*
        $visibility static $table: $crate::parametric::ParametricTable = &[$($(&$def,)+)+];
        $(
            $(
                $(#[doc = $doc])+
                $visibility static $def: $crate::parametric::ParametricDef = $crate::__parametric_def!(
                    $sort $ty $dialect $name [$($doc)+] $pattern [$($new)? $pattern] [$($ctx)? ctx]
                    { $($params)* } { $(.$method $arguments)* }
                );
            )+
            $crate::__parametric_impl! { $sort $ty $dialect [$($pattern => &$def,)+] $($($items)*)? }
        )+
    };
    (
        $sort:tt $(#[$table_doc:meta])* $visibility:vis static $table:ident in $dialect:literal;
        $(
            $(#[doc = $doc:literal])+ $(#[derive $derives:tt])?
            $ty:ident = $name:literal $({ $($params:tt)* })? $(.$method:ident $arguments:tt)*
            $(overrides { $($items:tt)* })?;
        )+
    ) => {
        $(#[$table_doc])*
        $visibility static $table: $crate::parametric::ParametricTable = &[$($ty::def()),+];
        $(
            $crate::__parametric_struct! {
                $sort $ty $dialect $name [$($doc)+] [$(#[derive $derives])?]
                { $($($params)*)? } { $(.$method $arguments)* }
            }
            $crate::__parametric_impl! { $sort $ty $dialect [_ => Self::def(),] $($($items)*)? }
            $crate::__parametric_class! { $sort $ty $dialect $name }
        )+
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parametric_struct {
    (@item [$($meta:tt)*] $ty:ident) => { $($meta)* pub struct $ty; };
    (@item [$($meta:tt)*] $ty:ident $($fields:tt)+) => { $($meta)* pub struct $ty { $($fields)+ } };
    (
        $sort:tt $ty:ident $dialect:literal $name:literal [$($doc:literal)+] [$($derives:tt)*]
        { $($(#[doc = $param_doc:literal])* $param:ident $(as $text:literal)? : $param_ty:ty $(= $default:expr)?),* $(,)? }
        $calls:tt
    ) => {
        $crate::__parametric_struct! {
            @item [$(#[doc = $doc])+ #[derive(Clone, Debug, PartialEq, Eq, Hash)] $($derives)* #[allow(missing_docs)]]
            $ty $($(#[doc = $param_doc])* pub $param: $param_ty,)*
        }

        impl $ty {
            /// The declaration.
            pub const fn def() -> &'static $crate::parametric::ParametricDef {
                static DEF: $crate::parametric::ParametricDef = $crate::__parametric_def!(
                    $sort $ty $dialect $name [$($doc)+] ($ty { $($param),* }) [($ty { $($param),* })] [ctx]
                    { $($(#[doc = $param_doc])* $param $(as $text)? : $param_ty $(= $default)?),* } $calls
                );
                &DEF
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parametric_def {
    (@visit $visit:ident $param:ident) => {{
        $crate::parametric::Parameter::visit_children($param, $visit);
        $crate::parametric::Parameter::first_generation($param)
    }};
    (@visit $visit:ident $param:ident $computed:expr) => { $crate::Syntax::OLDEST };
    (
        [$trait:ident $part:ident $intern:ident] $ty:ident $dialect:literal $name:literal [$($doc:literal)+]
        $pattern:tt [$new:tt $($unused_new:tt)?] [$ctx:ident $($unused_ctx:ident)?]
        { $(
            $(#[doc = $param_doc:literal])*
            $param:ident $(as $text:literal)? : $param_ty:ty $(= $default:expr)? $(=> $computed:expr)?
        ),* $(,)? }
        { $($calls:tt)* }
    ) => {{
        use $crate::parametric as parametric;
        #[allow(unused_variables, unused_mut, unused_parens, irrefutable_let_patterns)]
        static HOOKS: parametric::Hooks<$ty> = parametric::Hooks::<$ty>::new(
            $name,
            |mut arguments| {
                let $ctx = arguments.ctx;
                $(let $param: $param_ty = arguments.take()?;)*
                Ok($new)
            },
            |value, $ctx| {
                let $pattern = value else { unreachable!("the pattern chose this declaration") };
                vec![$(<$param_ty as parametric::Parameter>::to_value($crate::__first!($(&$computed,)? $param), $ctx)),*]
            },
            |value, visit| {
                let $pattern = value else { unreachable!("the pattern chose this declaration") };
                $crate::Syntax::OLDEST $(.max($crate::__parametric_def!(@visit visit $param $($computed)?)))*
            },
            |ctx, value| $crate::Part::$part(ctx.$intern(value)),
        ) $($calls)*;
        static PARAMS: &[parametric::ParamDef] = &[$(parametric::ParamDef {
            name: $crate::__first!($($text,)? stringify!($param)),
            doc: concat!($($param_doc, "\n"),*),
            kind: <$param_ty as parametric::Parameter>::KIND,
            default: $crate::__first!(
                $(Some(|ctx| parametric::Parameter::to_value(&parametric::IntoDefault::<$param_ty, _>::into_default($default, ctx), ctx)),)?
                None
            ),
        }),*];
        parametric::ParametricDef::new(concat!($dialect, ".", $name), concat!($($doc, "\n"),+), PARAMS, &HOOKS)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parametric_impl {
    ([$trait:ident $($unused:ident)*] $ty:ident $dialect:literal [$($arms:tt)*] $($items:tt)*) => {
        impl $crate::$trait for $ty {
            fn dialect(&self) -> &'static str {
                $dialect
            }

            fn print(&self, p: &mut $crate::Printer<'_>) {
                $crate::$trait::declared(self).expect("it is declared").print(p);
            }

            #[allow(unused_variables, unused_parens)]
            fn declared(&self) -> Option<$crate::parametric::Declared<'_>> {
                Some($crate::parametric::Declared::new(match self { $($arms)* }, self))
            }

            $($items)*
        }
    };
}

/// What lets ops and other declarations use a declared struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __parametric_class {
    ([DialectType $($unused:ident)*] $ty:ident $dialect:literal $name:literal) => {
        #[allow(dead_code)]
        impl $ty {
            /// Allows any such type as an operand or a result.
            pub const CONSTRAINT: $crate::decl::TypeConstraint =
                $crate::decl::TypeConstraint::new(concat!("a !", $dialect, ".", $name), |ty| {
                    ty.downcast::<Self>().is_some()
                });

            /// Verifies and interns the type.
            pub fn intern(self, ctx: &$crate::Context) -> $crate::Result<$crate::TypeId, String> {
                Self::def().verify(&self, ctx).map(|()| ctx.dialect_type(self))
            }
        }
    };
    ([DialectAttr $($unused:ident)*] $ty:ident $dialect:literal $name:literal) => {
        #[allow(dead_code)]
        impl $ty {
            /// Verifies and interns the attribute.
            pub fn intern(self, ctx: &$crate::Context) -> $crate::Result<$crate::AttrId, String> {
                Self::def().verify(&self, ctx).map(|()| ctx.dialect_attr(self))
            }
        }

        impl $crate::AttrClass for $ty {
            type Value<'a> = Self;
            const SUMMARY: &'static str = concat!("a #", $dialect, ".", $name);
            const FORM: $crate::decl::AttrForm =
                $crate::decl::AttrForm::Prefixed(concat!($dialect, ".", $name));

            fn decode(attr: $crate::Attr<'_>) -> Option<Self> {
                attr.downcast().cloned()
            }

            fn encode(ctx: &$crate::Context, value: Self) -> $crate::AttrId {
                ctx.dialect_attr(value)
            }
        }

        impl $crate::parametric::Parameter for $ty {
            const KIND: $crate::parametric::ParamKind =
                $crate::parametric::ParamKind::DeclaredAttr(Self::def());

            fn to_value(&self, ctx: &$crate::Context) -> $crate::parametric::ParamValue {
                $crate::parametric::ParamValue::Attr(ctx.dialect_attr(Clone::clone(self)))
            }

            fn from_value(
                ctx: &$crate::Context,
                value: $crate::parametric::ParamValue,
            ) -> Option<Self> {
                ctx.attr($crate::parametric::Parameter::from_value(ctx, value)?).downcast().cloned()
            }

            fn visit_children(&self, visit: &mut dyn FnMut($crate::Part)) {
                $crate::DialectAttr::for_each_child(self, visit);
            }

            fn first_generation(&self) -> $crate::Syntax {
                $crate::DialectAttr::since(self)
            }
        }
    };
}
