//! The memref dialect: ops that allocate, free, read, write and measure a buffer, and that view it anew.

mod atomics;
mod eval;
mod globals;
mod metadata;
mod reshapes;
mod scope;
mod simplify;
mod transfers;
mod views;

use tilir_ir::decl::AttrForm;
use tilir_ir::interfaces::{Access, Effects, Inlining, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::types::{Layout, count_dynamic};
use tilir_shaped::rewrite::{ShapedOps, constant_sizes};
use tilir_shaped::{self as shaped, ANY_MEMREF, DynamicSize, check_indices, name_after_op};

pub use self::atomics::*;
pub use self::eval::{DmaEnd, EVALUATION, buffer_of, run_dma};
pub use self::globals::*;
pub use self::metadata::*;
pub use self::reshapes::*;
pub use self::scope::*;
use self::simplify::*;
pub use self::simplify::{WITHOUT_CASTS, constant_element, precise_source};
pub use self::transfers::*;
pub use self::views::*;

/// The memref dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS, SCOPES, GLOBALS, ATOMICS, TRANSFERS, VIEWS, RESHAPING, METADATA],
    interfaces: &[&Materialize(shaped::arith_constant), &Inlining::ALWAYS, &SHAPED_OPS],
    ..Dialect::new("memref", "Buffers, and views of them.")
};

static SHAPED_OPS: ShapedOps = ShapedOps {
    cast: &CAST,
    collapse: &COLLAPSE_SHAPE,
    expand: &EXPAND_SHAPE,
    can_cast,
    precise_source,
    collapsed_type,
    expanded_type,
};

/// For views whose behaviour is undefined on some values, such as a window that leaves its buffer.
const PARTIAL: &[Trait] = &[Trait::NoMemoryEffect];

const MEASURABLE: TypeConstraint = TypeConstraint::new("a memref whose rank is not 0", |ty| {
    ty.is_memref() && ty.rank() != Some(0)
});

const VECTOR: TypeConstraint =
    TypeConstraint::new("a memref of one dimension with the identity layout", |ty| {
        ty.rank() == Some(1) && is_plain(ty)
    });
const STRIDED: TypeConstraint =
    TypeConstraint::new("a ranked memref with a strided layout", |ty| ty.layout().is_some());

tilir_ir::attr_classes! {
    /// An alignment in bytes.
    AlignmentAttr("a power of two of type i64", AttrForm::Number(TypeId::I64)) -> i64 {
        decode: |attr| int_of_type(attr, TypeId::I64).filter(|&bytes| bytes > 0 && bytes.count_ones() == 1),
        encode: |ctx, bytes| ctx.int_attr(TypeId::I64, bytes),
    }
}

ops! {
    static OPS in "memref";

    /// An op that makes a buffer.
    Alloc {
        operands { dynamic_sizes[*] as "dynamicSizes": INDEX => DynamicSize, symbol_operands[*] as "symbolOperands": INDEX }
        results { memref: MEMREF => Access::Allocate }
        attrs { alignment[?]: AlignmentAttr }
        all {
            .format(
                "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? newest((`alignment` `=` $alignment^)?)
                 attr-dict `:` type($memref)"
            )
            .name_results(name_after_op)
            .with(&Effects::OfRoles)
            .with(&patterns![constant_sizes, never_read])
        }

        /// Makes a buffer on the heap.
        ALLOC = "alloc".verify(verify_alloc);
        /// Makes a buffer that lasts until the enclosing function or loop body ends.
        ALLOCA = "alloca".verify(verify_alloca);
    }

    /// A `memref.realloc`.
    Realloc {
        operands { source: VECTOR => Access::Read | Access::Free, dynamic_result_size[?] as "dynamicResultSize": INDEX => DynamicSize }
        results { result: VECTOR => Access::Allocate | Access::Write }
        attrs { alignment[?]: AlignmentAttr }

        /// Frees a buffer, and makes one of another size that starts with the same elements.
        REALLOC = "realloc"
            .format(
                "$source (`(` $dynamicResultSize^ `)`)? newest((`alignment` `=` $alignment^)?)
                 attr-dict `:` type($source) `to` type($result)"
            )
            .with(&Effects::OfRoles)
            .with(&patterns![never_read])
            .verify(|op| view_types(op, Realloc(op).source()).and_then(|_| shaped::check_dynamic_sizes(op)));
    }

    /// A `memref.dealloc`.
    Dealloc {
        operands { memref: ANY_MEMREF => Access::Free }

        /// Frees a buffer that `memref.alloc` made.
        DEALLOC = "dealloc"
            .format("$memref attr-dict `:` type($memref)")
            .with(&Effects::OfRoles)
            .with(&WITHOUT_CASTS);
    }

    /// A `memref.load`.
    Load {
        operands { memref: MEMREF => Access::Read, indices[*]: INDEX }
        results { result: ANY = element_of(memref) }
        attrs { nontemporal[?]: BoolAttr = false, alignment[?]: AlignmentAttr, invariant[?]: BoolAttr = false => Llvm23 }

        /// Reads one element.
        LOAD = "load"
            .format(
                "$memref `[` $indices `]`
                 newest(oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)` | `invariant` `(` $invariant `)`))
                 attr-dict `:` type($memref)"
            )
            .with(&Effects::OfRoles)
            .with(&Fold(fold_load))
            .verify(|op| check_indices(op, Load(op).indices(), Load(op).memref()));
    }

    /// A `memref.store`.
    Store {
        operands { value: ANY = element_of(memref), memref: MEMREF => Access::Write, indices[*]: INDEX }
        attrs { nontemporal[?]: BoolAttr = false, alignment[?]: AlignmentAttr }

        /// Writes one element.
        STORE = "store"
            .format(
                "$value `,` $memref `[` $indices `]`
                 newest(oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`))
                 attr-dict `:` type($memref)"
            )
            .with(&Effects::OfRoles)
            .with(&WITHOUT_CASTS)
            .verify(|op| check_indices(op, Store(op).indices(), Store(op).memref()));
    }

    /// A `memref.dim`.
    Dim {
        operands { source: MEASURABLE, index: INDEX }
        results { result: INDEX }

        /// The size of one dimension.
        DIM = "dim"
            .format("attr-dict $source `,` $index `:` type($source)")
            .traits(&[Trait::NoMemoryEffect])
            .name_results(name_after_op)
            .with(&SpeculatableIf(|op| shaped::dim_is_in_range(Dim(op).source(), Dim(op).index())))
            .with(&Fold(fold_dim))
            .with(&patterns![dim_of_reshape]);
    }
}

fn is_plain(ty: Type<'_>) -> bool {
    ty.is_memref() && shaped::has_identity_layout(ty)
}

fn verify_alloc(op: Op<'_>) -> Result {
    shaped::check_dynamic_sizes(op)?;
    let (ty, count) = (Alloc(op).memref().ty(), Alloc(op).symbol_operands().len());
    let needed = match ty.layout_attr().map(Attr::kind) {
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => {
            count_dynamic(strides) + count_dynamic(&[*offset])
        }
        _ => 0,
    };
    ensure!(
        op,
        count == needed,
        "has {}, but the layout of '{ty}' needs {needed}",
        counted(count, "symbol")
    );
    Ok(())
}

fn verify_alloca(op: Op<'_>) -> Result {
    let may_be_scope = |outer: Op<'_>| !outer.is_registered() || ends_allocas(outer);
    ensure!(
        op,
        op.ancestors().any(may_be_scope),
        "must be inside a function or a loop, whose end frees it"
    );
    verify_alloc(op)
}
