//! What every TOSA op has in common, and the enum that tells the ops apart.

use tilir_ir::Op;

use crate::ops::Opcode;

/// `ops!` with the hooks that all TOSA ops share, and an [`Opcode`] for each op.
macro_rules! tosa_ops {
    ($(
        $(#[$view_doc:meta])*
        $view:ident {
            $(operands $operands:tt)?
            $(results $results:tt)?
            $(attrs $attrs:tt)?
            $(regions $regions:tt)?
            $(all { $($shared:tt)* })?
            $($(#[doc = $doc:literal])+ $op:ident $code:ident = $name:literal $(.$method:ident $arguments:tt)*;)+
        }
    )*) => {
        tilir_ir::ops! {
            /// Every op of the dialect.
            pub static OPS in "tosa";
            $(
                $(#[$view_doc])*
                $view {
                    $(operands $operands)?
                    $(results $results)?
                    $(attrs $attrs)?
                    $(regions $regions)?
                    all {
                        .syntax($crate::syntax::parse, $crate::syntax::print)
                        .upgrade($crate::syntax::upgrade)
                        .verify($crate::verify::verify)
                        .with(&$crate::infer::INFER_TYPE)
                        .with(&tilir_ir::rewrite::Fold($crate::canonical::fold))
                        $($($shared)*)?
                    }
                    $($(#[doc = $doc])+ $op = $name $(.$method $arguments)*.with(&Opcode::$code);)+
                }
            )*
        }

        /// Which TOSA op an op is, for `match`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Opcode {
            $($(#[doc = concat!("`tosa.", $name, "`")] $code,)+)*
        }

        impl Opcode {
            /// Every opcode, each at the index of its number.
            pub const ALL: &'static [Self] = &[$($(Self::$code,)+)*];

            /// The declaration of the op.
            pub fn def(self) -> &'static tilir_ir::OpDef {
                OPS[self as usize]
            }

            #[inline]
            pub(crate) fn groups_by_role(self) -> &'static $crate::roles::GroupsByRole {
                match self {$(
                    $(Self::$code)|+ => &const {
                        $crate::roles::groups_by_role($crate::opcode::operand_roles!($($operands)?))
                    },
                )*}
            }
        }
    };
}
pub(crate) use tosa_ops;

/// The roles of each group in an `operands` section.
macro_rules! operand_roles {
    ($({ $($name:ident $([$arity:tt])? : $constraint:path $(=> $($role:path)|+)?),* $(,)? })?) => {
        &[$($(&[$($($role),+)?]),*)?]
    };
}
pub(crate) use operand_roles;

impl Opcode {
    /// The opcode of a TOSA op.
    #[inline]
    pub fn of(op: Op<'_>) -> Option<Self> {
        op.def().interface().copied()
    }

    /// Whether the op's result is a `!tosa.shape`.
    #[inline]
    pub fn makes_shape(self) -> bool {
        (Self::ConstShape..=Self::SliceShape).contains(&self)
    }

    /// Whether the op combines the elements along an axis, whose extent becomes 1.
    pub fn is_reduction(self) -> bool {
        use Opcode::*;
        matches!(self, ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum)
    }
}
