//! The ops that read and write one element in a single step.

use tilir_arith::AtomicRMWKind;
use tilir_ir::interfaces::{Access, Effects};
use tilir_ir::prelude::*;

use tilir_shaped::check_indices;

use crate::simplify::*;

const NUMBER: TypeConstraint =
    TypeConstraint::new("a signless integer or a float", |ty| ty.is_signless() || ty.is_float());

ops! {
    pub(crate) static ATOMICS in "memref";

    /// A `memref.atomic_rmw`.
    AtomicRMW {
        operands { value: NUMBER = element_of(memref), memref: MEMREF => Access::Read | Access::Write, indices[*]: INDEX }
        results { result: NUMBER = element_of(memref) }
        attrs { kind: AtomicRMWKind }

        /// Combines an element with a value, and gives what the element was before.
        ATOMIC_RMW = "atomic_rmw"
            .format("$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)")
            .with(&Effects::OfRoles)
            .with(&WITHOUT_CASTS)
            .verify(verify_atomic_rmw);
    }

    /// A `memref.generic_atomic_rmw`.
    GenericAtomicRMW {
        operands { memref: MEMREF => Access::Read | Access::Write, indices[*]: INDEX }
        results { result: NUMBER = element_of(memref) }
        regions { atomic_body }

        /// Replaces an element with what a region without effects computes from it, and gives what it was before.
        GENERIC_ATOMIC_RMW = "generic_atomic_rmw"
            .format("$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict")
            .traits(&[Trait::SingleBlock])
            .with(&Effects::OfRoles)
            .verify(verify_generic);
    }

    /// A `memref.atomic_yield`.
    AtomicYield {
        operands { result: ANY }

        /// Gives the new element to a `memref.generic_atomic_rmw`.
        ATOMIC_YIELD = "atomic_yield"
            .format("$result attr-dict `:` type($result)")
            .traits(PURE)
            .traits(&[Trait::Terminator])
            .parents(&["memref.generic_atomic_rmw"]);
    }
}

fn verify_atomic_rmw(op: Op<'_>) -> Result {
    let (it, ty) = (AtomicRMW(op), AtomicRMW(op).value().ty());
    ensure!(op, it.kind().accepts(ty), "is of a kind that cannot combine numbers of type '{ty}'");
    check_indices(op, it.indices(), it.memref())
}

fn verify_generic(op: Op<'_>) -> Result {
    let (it, ty) = (GenericAtomicRMW(op), GenericAtomicRMW(op).result().ty());
    check_indices(op, it.indices(), it.memref())?;
    op.check_types("region argument", it.atomic_body().arguments(), "its result", &[ty.id()])?;
    let end = it.atomic_body().ops().last().and_then(Op::cast::<AtomicYield<'_>>);
    ensure!(
        op,
        end.is_some_and(|end| end.result().ty() == ty),
        "needs a region that ends with a 'memref.atomic_yield' of '{ty}'"
    );
    // Ops that are nested deeper may not match their declarations, so only traits are safe to ask for.
    let is_harmless =
        |inner: &Op<'_>| inner.has(Trait::NoMemoryEffect) || inner.has(Trait::RecursiveEffects);
    match op.walk().skip(1).find(|inner| !is_harmless(inner)) {
        Some(inner) => Err(inner.error("has effects, but is inside a 'memref.generic_atomic_rmw'")),
        None => Ok(()),
    }
}
