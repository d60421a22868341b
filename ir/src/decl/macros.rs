//! The macro that declares ops.

/// Declares ops: constant data, typed accessors and typed builders.
///
/// Ops come in families that share their operands, results and attributes, so that no copy can
/// drift. Each family gets a view type with an accessor for each part, and each op gets a static
/// [`OpDef`](crate::OpDef). The calls after a family's parts and after an op's name are the builder
/// methods of `OpDef`; the op's run after the family's.
///
/// ```
/// use tilir_ir::prelude::*;
///
/// ops! {
///     /// The ops of the demo dialect.
///     pub static OPS in "demo";
///
///     /// An op with two operands of one type.
///     Binary {
///         operands { lhs: INTEGER, rhs: INTEGER = same(lhs) }
///         results { result: INTEGER = same(lhs) }
///         attrs { saturate: BoolAttr = false, tag[?] as "debugTag": StringAttr }
///         all { .format("$lhs `,` $rhs attr-dict `:` type($lhs)").traits(PURE) }
///
///         /// Adds.
///         ADD = "add".traits(&[Trait::Commutative]);
///         /// Subtracts.
///         SUB = "sub".verify(verify_sub);
///     }
/// }
///
/// fn verify_sub(op: Op<'_>) -> Result {
///     let sub = Binary(op);
///     ensure!(op, sub.lhs() != sub.rhs() || !sub.saturate(), "cannot saturate x - x");
///     Ok(())
/// }
/// # assert_eq!(OPS[1].name, "demo.sub");
/// # assert_eq!(ADD.check(), Ok(()));
/// ```
///
/// | Section | Entry | Accessor gives |
/// | --- | --- | --- |
/// | `operands`, `results` | `name: CONSTRAINT`, then perhaps `= rule(source)` and `=> ROLE \| ROLE` | [`Value`](crate::Value) |
/// | `attrs` | `name: Class`, then perhaps `= default` and `=> Llvm24` (its first generation) | the class's value |
/// | `regions` | `name` | [`Region`](crate::Region) |
/// | `successors` | `name` | [`Block`](crate::Block) |
///
/// `name[?]` is optional and gives an `Option`, unless it has a default; `name[*]` is variadic and
/// gives an iterator. `name as "otherName"` sets the name in text and bindings. The sections keep
/// this order, and any may be left out. Accessors trust the op to match its declaration, and may
/// panic on one that is not verified.
///
/// A role is a constant of any type that says what the op does with the value, such as
/// [`Access::Read`](crate::interfaces::Access); see [`Op::operands_with_role`](crate::Op::operands_with_role).
///
/// # Building and editing
///
/// `ADD::build` describes an op. It takes the operands, the required attributes, the regions and
/// the successors, each in the order of declaration, and before them the context if there is a
/// required attribute. Result types are [inferred](crate::interfaces::InferType) unless they are given.
/// `Binary::OPERANDS` and `Binary::ATTRS` have a key for each name.
///
/// ```
/// # use tilir_ir::prelude::*;
/// # ops! {
/// #     pub static OPS in "demo";
/// #     /// An op with two operands of one type.
/// #     Binary {
/// #         operands { lhs: INTEGER, rhs: INTEGER = same(lhs) }
/// #         results { result: INTEGER = same(lhs) }
/// #         attrs { saturate: BoolAttr = false }
/// #         /// Adds.
/// #         ADD = "add";
/// #     }
/// # }
/// # let ctx = Context::new(&[]);
/// # let mut ir = Ir::new(&ctx);
/// # let region = ir.create_region();
/// # let block = ir.add_block(region, &[TypeId::I8], Loc::UNKNOWN);
/// # let x = ir.block(block).argument(0).id();
/// let mut b = ir.builder(Position::End(block), Loc::UNKNOWN);
/// let twice = b.create_value(ADD::build(x, x));
/// let add = b.create(ADD::build(x, x).with(&ctx, Binary::ATTRS.saturate, true));
/// ir.set_operand(add, Binary::OPERANDS.rhs, twice);
///
/// let add = Binary(ir.op(add));
/// assert!(add.saturate() && add.rhs() == twice && add.result().ty() == TypeId::I8);
/// ```
///
/// A misspelt name does not compile:
///
/// ```compile_fail,E0609
/// let _ = tilir_ir::builtin::Module::ATTRS.symbol_name;
/// ```
#[macro_export]
macro_rules! ops {
    (
        $(#[$table_doc:meta])*
        $visibility:vis static $table:ident in $dialect:literal;
        $(
            $(#[$view_doc:meta])*
            $view:ident {
                $(operands $operands:tt)?
                $(results $results:tt)?
                $(attrs $attrs:tt)?
                $(regions $regions:tt)?
                $(successors $successors:tt)?
                $(all $shared:tt)?
                $(
                    $(#[doc = $doc:literal])+
                    $op:ident = $name:literal $(.$method:ident $arguments:tt)*;
                )+
            }
        )*
    ) => {
        $(#[$table_doc])*
        $visibility static $table: &[&$crate::OpDef] = &[$($(&$op,)+)*];
        $(
            $crate::__view! {
                $(#[$view_doc])* $view
                [$($operands)? {}] [$($results)? {}] [$($attrs)? {}] [$($regions)? {}] [$($successors)? {}]
            }
            $crate::__defs! {
                $dialect $view [$($shared)? {}] $([$($doc)+] $op $name { $(.$method $arguments)* })+
            }
            $crate::__builders! {
                $view [$($op)+] [$($operands)? {}] [$($regions)? {}] [$($successors)? {}] [$($attrs)? {}]
            }
        )*
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __defs {
    ($dialect:literal $view:ident [$shared:tt $($unused:tt)?] $([$($doc:literal)+] $op:ident $name:literal $own:tt)+) => {$(
        #[doc = concat!("`", $dialect, ".", $name, "`:")]
        $(#[doc = $doc])+
        pub static $op: $crate::OpDef = $crate::__chain!(
            $crate::OpDef::new(concat!($dialect, ".", $name), concat!($($doc, "\n"),+), $view::signature()),
            $shared $own
        );
    )+};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __chain {
    ($start:expr, { $($shared:tt)* } { $($own:tt)* }) => { $start $($shared)* $($own)* };
}

/// The first of its arguments: a value that may be missing, then its default.
#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __arity {
    () => {
        $crate::decl::Arity::One
    };
    (?) => {
        $crate::decl::Arity::Optional
    };
    (*) => {
        $crate::decl::Arity::Variadic
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    (
        $(#[$doc:meta])* $view:ident
        [$operands:tt $($_1:tt)?] [$results:tt $($_2:tt)?] [$attrs:tt $($_3:tt)?]
        [$regions:tt $($_4:tt)?] [$successors:tt $($_5:tt)?]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $view<'a>(pub $crate::Op<'a>);

        impl $view<'_> {
            /// The parts that the ops of this family have.
            pub const fn signature() -> &'static $crate::decl::Signature {
                static SIGNATURE: $crate::decl::Signature = $crate::decl::Signature::new(
                    $crate::__values!(defs $operands),
                    $crate::__values!(defs $results),
                    $crate::__attrs!(defs $attrs),
                    $crate::__parts!(defs $regions),
                    $crate::__parts!(defs $successors),
                );
                &SIGNATURE
            }
        }

        impl<'a> $crate::OpView<'a> for $view<'a> {
            #[inline]
            fn new(op: $crate::Op<'a>) -> Option<Self> {
                ::std::ptr::eq(op.def().signature, Self::signature()).then_some(Self(op))
            }
        }

        $crate::__values!($view operand_group $operands);
        $crate::__values!($view result_group $results);
        $crate::__attrs!($view $attrs);
        $crate::__parts!($view regions Region $regions);
        $crate::__parts!($view successors Block $successors);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __values {
    (defs { $($name:ident $([$arity:tt])? $(as $text:literal)? : $constraint:path $(= $rule:ident($source:ident))? $(=> $($role:path)|+)?),* $(,)? }) => {
        &[$($crate::decl::ValueDef {
            name: $crate::__first!($($text,)? stringify!($name)),
            arity: $crate::__arity!($($arity)?),
            constraint: &$constraint,
            rule: $crate::__first!($(Some($crate::decl::TypeRule { source: stringify!($source), derive: $rule }),)? None),
            roles: &[$($(&$role),+)?],
        }),*]
    };
    ($view:ident $group:ident {}) => {};
    ($view:ident $group:ident { $($name:ident $([$arity:tt])? $(as $text:literal)? : $constraint:path $(= $rule:ident($source:ident))? $(=> $($role:path)|+)?),* $(,)? }) => {
        const _: () = {
            #[allow(non_camel_case_types)]
            enum Index { $($name),* }

            #[allow(dead_code, clippy::wrong_self_convention)]
            impl<'a> $view<'a> {
                $($crate::__values!(@accessor $group $name $($arity)?);)*
            }

            $crate::__values!(@keys $group $view Index $($name [$($arity)?])*);
        };
    };
    (@keys result_group $($unused:tt)*) => {};
    (@keys operand_group $view:ident $index:ident $($name:ident [$($arity:tt)?])*) => {
        #[allow(dead_code, missing_docs)]
        pub struct OperandKeys { $(pub $name: $crate::decl::OperandKey),* }

        #[allow(dead_code)]
        impl $view<'_> {
            #[doc = concat!("The key of each operand:" $(, " `", stringify!($name), "`")*)]
            pub const OPERANDS: OperandKeys = {
                let arities = &[$($crate::__arity!($($arity)?)),*];
                OperandKeys { $($name: $crate::decl::OperandKey::new($index::$name as usize, arities)),* }
            };
        }
    };
    (@accessor $group:ident $name:ident) => {
        #[doc = concat!("The value `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::Value<'a> {
            self.0.$group(Index::$name as usize).at(0)
        }
    };
    (@accessor $group:ident $name:ident ?) => {
        #[doc = concat!("The value `", stringify!($name), "`, if there is one.")]
        #[inline]
        pub fn $name(self) -> Option<$crate::Value<'a>> {
            self.0.$group(Index::$name as usize).next()
        }
    };
    (@accessor $group:ident $name:ident *) => {
        #[doc = concat!("The values `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> $crate::Values<'a> {
            self.0.$group(Index::$name as usize)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __attrs {
    (defs { $($name:ident $([$arity:tt])? $(as $text:literal)? : $class:ty $(= $default:expr)? $(=> $since:ident)?),* $(,)? }) => {
        &[$($crate::decl::AttrDef::of::<$class>(
            $crate::__first!($($text,)? stringify!($name)),
            $crate::__arity!($($arity)?),
            $crate::__first!(
                $(Some($crate::decl::DefaultValue {
                    make: |ctx| <$class as $crate::AttrClass>::encode(ctx, $default),
                    matches: |attr| <$class as $crate::AttrClass>::decode(attr) == Some($default),
                }),)?
                None
            ),
            $crate::__first!($($crate::Syntax::$since,)? $crate::Syntax::OLDEST),
        )),*]
    };
    ($view:ident {}) => {};
    ($view:ident { $($name:ident $([$arity:tt])? $(as $text:literal)? : $class:ty $(= $default:expr)? $(=> $since:ident)?),* $(,)? }) => {
        const _: () = {
            #[allow(non_camel_case_types)]
            enum Index { $($name),* }

            #[allow(dead_code, missing_docs)]
            pub struct AttrKeys { $(pub $name: $crate::decl::AttrKey<$class>),* }

            #[allow(dead_code, clippy::wrong_self_convention)]
            impl<'a> $view<'a> {
                #[doc = concat!("The key of each attribute:" $(, " `", stringify!($name), "`")*)]
                pub const ATTRS: AttrKeys = AttrKeys {$(
                    $name: $crate::decl::AttrKey::new($crate::__first!($($text,)? stringify!($name)), Index::$name as usize)
                ),*};

                $($crate::__attrs!(@accessor $name $class, [$($arity)?] $($default)?);)*
            }
        };
    };
    (@accessor $name:ident $class:ty, []) => {
        $crate::__attrs!(@accessor $name $class, [] panic!(concat!("the op lacks a valid '", stringify!($name), "'")));
    };
    (@accessor $name:ident $class:ty, [?]) => {
        #[doc = concat!("The attribute `", stringify!($name), "`, if there is one.")]
        #[inline]
        pub fn $name(self) -> Option<<$class as $crate::AttrClass>::Value<'a>> {
            self.0.slot(Index::$name as usize).and_then(<$class as $crate::AttrClass>::decode)
        }
    };
    (@accessor $name:ident $class:ty, [$($arity:tt)?] $default:expr) => {
        #[doc = concat!("The attribute `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(self) -> <$class as $crate::AttrClass>::Value<'a> {
            let Some(value) = self.0.slot(Index::$name as usize).and_then(<$class as $crate::AttrClass>::decode) else {
                #[allow(unreachable_code, clippy::diverging_sub_expression)]
                return $default;
            };
            value
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parts {
    (defs { $($name:ident $([$arity:tt])? $(as $text:literal)?),* $(,)? }) => {
        &[$($crate::decl::PartDef {
            name: $crate::__first!($($text,)? stringify!($name)),
            arity: $crate::__arity!($($arity)?),
        }),*]
    };
    ($view:ident $all:ident $item:ident {}) => {};
    ($view:ident $all:ident $item:ident { $($name:ident $([$arity:tt])? $(as $text:literal)?),* $(,)? }) => {
        const _: () = {
            #[allow(non_camel_case_types)]
            enum Index { $($name),* }

            #[allow(dead_code)]
            impl<'a> $view<'a> {
                $($crate::__parts!(@accessor $all $item $name $($arity)?);)*
            }
        };
    };
    (@accessor $all:ident $item:ident $name:ident) => {
        #[doc = concat!("The `", stringify!($name), "` of the op.")]
        pub fn $name(self) -> $crate::$item<'a> {
            self.0.$all().nth(Index::$name as usize).expect("the op matches its declaration")
        }
    };
    (@accessor $all:ident $item:ident $name:ident *) => {
        #[doc = concat!("The `", stringify!($name), "` of the op.")]
        pub fn $name(self) -> impl ExactSizeIterator<Item = $crate::$item<'a>> + Clone {
            self.0.$all().skip(Index::$name as usize)
        }
    };
}
