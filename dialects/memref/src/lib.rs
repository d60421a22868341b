//! The memref ops that allocate, free, read, write and measure a buffer, and that view it anew.

mod eval;
mod views;

use tilir_ir::decl::AttrForm;
use tilir_ir::interfaces::{Access, Callable, Effects, Inlining, Loop, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_ir::types::count_dynamic;
use tilir_shaped::{self as shaped, check_indices, name_after_op};

pub use self::eval::EVALUATION;
pub use self::views::*;

/// The memref dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS, VIEWS],
    passes_through: |_| true,
    interfaces: &[&Materialize(shaped::arith_constant), &Inlining::ALWAYS],
    ..Dialect::new("memref", "Buffers. Ops other than these pass through in generic form.")
};

const ANY_MEMREF: TypeConstraint = TypeConstraint::new("a memref", |ty| ty.is_memref());
const MEASURABLE: TypeConstraint = TypeConstraint::new("a memref whose rank is not 0", |ty| {
    ty.is_memref() && ty.rank() != Some(0)
});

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
        operands { dynamic_sizes[*] as "dynamicSizes": INDEX, symbol_operands[*] as "symbolOperands": INDEX }
        results { memref: MEMREF => Access::Allocate }
        attrs { alignment[?]: AlignmentAttr }
        all {
            .format(
                "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? newest((`alignment` `=` $alignment^)?)
                 attr-dict `:` type($memref)"
            )
            .name_results(name_after_op)
            .with(&Effects::OfRoles)
            .with(&patterns![alloc_of_constant_size, alloc_never_read])
        }

        /// Makes a buffer on the heap.
        ALLOC = "alloc".verify(verify_alloc);
        /// Makes a buffer that lasts until the enclosing function or loop body ends.
        ALLOCA = "alloca".verify(verify_alloca);
    }

    /// A `memref.dealloc`.
    Dealloc {
        operands { memref: ANY_MEMREF => Access::Free }

        /// Frees a buffer that `memref.alloc` made.
        DEALLOC = "dealloc"
            .format("$memref attr-dict `:` type($memref)")
            .with(&Effects::OfRoles);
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
            .with(&Fold(fold_dim));
    }
}

fn fold_dim<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    let source = Dim(op).source();
    let dimension = shaped::asked_dimension(source, constants[Dim::OPERANDS.index])?;
    shaped::size_of(source, dimension, source.defined_as().map(Alloc::dynamic_sizes))
}

fn layout(ty: Type<'_>) -> Option<Attr<'_>> {
    let TypeKind::MemRef { layout, .. } = ty.kind() else { return None };
    layout.map(|layout| ty.ctx().attr(layout))
}

fn verify_alloc(op: Op<'_>) -> Result {
    shaped::check_dynamic_sizes(op, Alloc(op).dynamic_sizes())?;
    let (ty, count) = (Alloc(op).memref().ty(), Alloc(op).symbol_operands().len());
    let needed = match layout(ty).map(Attr::kind) {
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
    let may_be_scope = |outer: Op<'_>| {
        !outer.is_registered()
            || outer.interface::<Callable>().is_some()
            || outer.interface::<Loop>().is_some()
    };
    ensure!(
        op,
        op.ancestors().any(may_be_scope),
        "must be inside a function or a loop, whose end frees it"
    );
    verify_alloc(op)
}

/// Whether a use is one of `kinds` of op working on the buffer, rather than storing it somewhere.
fn is_access(operand: tilir_ir::Use<'_>, kinds: &[&OpDef]) -> bool {
    let is_stored =
        operand.user().is(&STORE) && operand.index() == Store::OPERANDS.value.position();
    kinds.contains(&operand.user().def()) && !is_stored
}

/// Constant sizes move into the type, if no user would need a cast back.
fn alloc_of_constant_size(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, buffer) = (rw.op(id), Alloc(rw.op(id)).memref());
    let (refined, sizes) = shaped::refine_dynamic_sizes(buffer.ty(), Alloc(op).dynamic_sizes())?;
    require(buffer.uses().all(|operand| is_access(operand, &[&LOAD, &STORE, &DEALLOC, &DIM])))?;
    let mut state =
        rw.state(op.def()).operand_groups(&[&sizes, &Alloc(op).symbol_operands().ids()]);
    state.slots = op.slots().into();
    rw.replace_with(id, state.results(&[refined]));
    Some(())
}

fn alloc_never_read(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let buffer = Alloc(rw.op(id)).memref();
    require(buffer.uses().all(|operand| is_access(operand, &[&STORE, &DEALLOC])))?;
    for user in buffer.users().map(Op::id).collect::<Vec<_>>() {
        rw.erase(user);
    }
    rw.erase(id);
    Some(())
}
