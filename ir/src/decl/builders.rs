//! The part of [`ops!`](crate::ops) that gives each op its typed `build` function.

/// Leaves out the attributes that are optional or have a default, and then declares each op's builder.
#[doc(hidden)]
#[macro_export]
macro_rules! __builders {
    (
        $view:ident $ops:tt [$operands:tt $($_1:tt)?] [$regions:tt $($_2:tt)?] [$successors:tt $($_3:tt)?]
        [{ $($name:ident $([$arity:tt])? $(as $text:literal)? : $class:ty $(= $default:expr)? $(=> $since:ident)?),* $(,)? } $($_4:tt)?]
    ) => {
        $crate::__builders! {
            @required $view $ops [$operands $regions $successors] [] $([$name $class, $($arity)? $($default)?])*
        }
    };
    (@required $view:ident $ops:tt $parts:tt [$($required:tt)*] [$name:ident $class:ty,] $($rest:tt)*) => {
        $crate::__builders! { @required $view $ops $parts [$($required)* $name: $class,] $($rest)* }
    };
    (@required $view:ident $ops:tt $parts:tt $required:tt $optional:tt $($rest:tt)*) => {
        $crate::__builders! { @required $view $ops $parts $required $($rest)* }
    };
    (@required $view:ident [$($op:ident)+] $parts:tt []) => {
        $($crate::__builder! { $view $op [] $parts [] })+
    };
    (@required $view:ident [$($op:ident)+] $parts:tt $required:tt) => {
        $($crate::__builder! { $view $op [ctx] $parts $required })+
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __builder {
    (
        $view:ident $op:ident [$($ctx:ident)?]
        [
            { $($operand:ident $([$arity:tt])? $(as $_1:literal)? : $_2:path $(= $_3:ident($_4:ident))? $(=> $($_5:path)|+)?),* $(,)? }
            { $($region:ident $([$region_arity:tt])? $(as $_6:literal)?),* $(,)? }
            { $($successor:ident $([$successor_arity:tt])? $(as $_7:literal)?),* $(,)? }
        ]
        $attrs:tt
    ) => {
        $crate::__builder! {
            @function $view $op [$($ctx)?] [$($operand [$($arity)?])*] [$($region [$($region_arity)?])*]
            [$($successor [$($successor_arity)?])*] $attrs
        }
    };
    (
        @function $view:ident $op:ident [$($ctx:ident)?] [$($operand:ident $arity:tt)*]
        [$($region:ident $region_arity:tt)*] [$($successor:ident $successor_arity:tt)*]
        [$($attr:ident : $class:ty,)*]
    ) => {
        // A type and a static may share a name, so one import gives both.
        #[doc = concat!("Builds [`", stringify!($op), "`](static@", stringify!($op), ").")]
        #[derive(Clone, Copy, Debug)]
        #[allow(non_camel_case_types, dead_code, clippy::upper_case_acronyms)]
        pub enum $op {}

        #[allow(dead_code, unused_mut, unused_variables, clippy::too_many_arguments)]
        impl $op {
            /// Describes the op from its operands, required attributes, regions and successors.
            #[inline]
            #[must_use]
            pub fn build(
                $($ctx: &$crate::Context,)?
                $($operand: $crate::__builder!(@type ValueId $arity),)*
                $($attr: <$class as $crate::AttrClass>::Value<'_>,)*
                $($region: $crate::__builder!(@type RegionId $region_arity),)*
                $($successor: $crate::__builder!(@type BlockId $successor_arity),)*
            ) -> $crate::OpState {
                let mut state = $crate::OpState::grouped(&$op, &[$($crate::__builder!(@slice $operand $arity)),*]);
                let context = ($($ctx,)?);
                $(state.slots[$view::ATTRS.$attr.slot] = Some(<$class as $crate::AttrClass>::encode(context.0, $attr));)*
                $(state.regions.extend_from_slice($crate::__builder!(@slice $region $region_arity));)*
                $(state.successors.extend_from_slice($crate::__builder!(@slice $successor $successor_arity));)*
                state
            }
        }
    };
    (@type $id:ident []) => { impl Into<$crate::$id> };
    (@type $id:ident [?]) => { Option<$crate::$id> };
    (@type $id:ident [*]) => { &[$crate::$id] };
    (@slice $part:ident []) => { &[$part.into()] };
    (@slice $part:ident [?]) => { $part.as_slice() };
    (@slice $part:ident [*]) => { $part };
}
