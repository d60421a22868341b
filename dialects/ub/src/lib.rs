//! The ub dialect: poison values, and places that are never reached.

use tilir_ir::DialectExtension;
use tilir_ir::interfaces::Inlining;
use tilir_ir::interpret::{Datum, Evaluate, Trap};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Materialize;

/// The ub dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    attr_tables: &[ATTRS],
    interfaces: &[&Materialize(materialize), &Inlining::ALWAYS],
    ..Dialect::new("ub", "Poison values, and places that are never reached.")
};

/// Lets the interpreter run the ub dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&POISON], &Evaluate::constant(|_| Ok(Datum::Poison))),
        (&[&UNREACHABLE], &Evaluate::new(|step| Err(Trap::undefined(step.op, "is reached")))),
    ],
    ..DialectExtension::of("ub")
};

ops! {
    static OPS in "ub";

    /// A `ub.poison`.
    Poison {
        results { result: ANY }
        attrs { value: PoisonValue = PoisonValue }

        /// A value that no correct run depends on. What is computed from it is poison too.
        POISON = "poison"
            .format("attr-dict (`<` $value^ `>`)? `:` type($result)")
            .traits(PURE)
            .traits(&[Trait::Constant]);
    }

    /// A `ub.unreachable`.
    Unreachable {
        /// Ends a block that no correct run reaches.
        UNREACHABLE = "unreachable".format("attr-dict").traits(&[Trait::Terminator]);
    }
}

attrs! {
    static ATTRS in "ub";

    /// The constant of a `ub.poison`.
    PoisonValue = "poison";
}

/// Whether a constant is `#ub.poison`.
#[inline]
pub fn is_poison(attr: Attr<'_>) -> bool {
    attr.downcast::<PoisonValue>().is_some()
}

/// Describes a `ub.poison`, if `value` is `#ub.poison`.
pub fn materialize(ctx: &Context, value: AttrId, ty: TypeId, loc: Loc) -> Option<OpState> {
    is_poison(ctx.attr(value)).then(|| POISON::build().results(&[ty]).or_at(loc))
}
