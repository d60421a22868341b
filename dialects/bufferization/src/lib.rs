//! The bufferization dialect: ops that stand between tensors and buffers. Its passes are left to other tools.

mod attrs;
mod eval;
mod simplify;
mod syntax;

use smallvec::smallvec;
use tilir_ir::TypeIds;
use tilir_ir::interfaces::{Access, Effect, Effects, InferType, Inlining};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Materialize, patterns};
use tilir_shaped::rewrite::constant_sizes;
use tilir_shaped::{self as shaped, ANY_MEMREF, DynamicSize};
use tilir_tensor::Destination;

pub use self::eval::EVALUATION;
use self::simplify::*;

/// The bufferization dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    // The name of `to_buffer` before LLVM 21.
    passes_through: |name| name == "bufferization.to_memref",
    interfaces: &[&Materialize(shaped::arith_constant), &Inlining::ALWAYS, &attrs::FUNCTION_ATTRS],
    ..Dialect::new("bufferization", "What stands between tensors and buffers.")
};

const TENSOR_OR_MEMREF: TypeConstraint =
    TypeConstraint::new("a tensor or a memref", |ty| ty.is_tensor() || ty.is_memref());

ops! {
    static OPS in "bufferization";

    /// A `bufferization.alloc_tensor`.
    AllocTensor {
        operands { dynamic_sizes[*]: INDEX => DynamicSize, copy[?]: TENSOR = same(result), size_hint[?]: INDEX }
        results { result: TENSOR }
        attrs { memory_space[?]: AnyAttr }

        /// A tensor that will get a buffer of its own. Its elements are those of `copy`, or else unspecified.
        ALLOC_TENSOR = "alloc_tensor"
            .syntax(syntax::parse_alloc_tensor, syntax::print_alloc_tensor)
            .with(&patterns![constant_sizes, measure_source])
            .verify(verify_alloc_tensor);
    }

    /// A `bufferization.dealloc_tensor`.
    DeallocTensor {
        operands { tensor: TENSOR }

        /// Frees the buffer that a tensor will get.
        DEALLOC_TENSOR = "dealloc_tensor".format("$tensor attr-dict `:` type($tensor)");
    }

    /// A `bufferization.materialize_in_destination`.
    MaterializeInDestination {
        operands { source: TENSOR, dest: TENSOR_OR_MEMREF => Destination }
        results { result[?]: TENSOR }
        attrs { restrict[?]: UnitAttr, writable[?]: UnitAttr }

        /// Writes a tensor to a buffer, or gives it as a tensor that will have the buffer of `dest`.
        MATERIALIZE_IN_DESTINATION = "materialize_in_destination"
            .format(
                "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
                 attr-dict `:` functional-type(operands, results)"
            )
            .with(&Effects::Computed(|op, visit| {
                let value = Some(MaterializeInDestination(op).dest()).filter(|dest| dest.ty().is_memref());
                value.iter().for_each(|_| visit(Effect { access: Access::Write, value }));
            }))
            .with(&InferType(|op| Ok(materialized_types(op))))
            .verify(verify_materialize);
    }

    /// A `bufferization.to_tensor`.
    ToTensor {
        operands { buffer: ANY_MEMREF => Access::Read }
        results { result: TENSOR }
        attrs { restrict[?]: UnitAttr, writable[?]: UnitAttr }

        /// The elements that a buffer has now.
        TO_TENSOR = "to_tensor"
            .format("$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)")
            .with(&Effects::OfRoles)
            .with(&Fold(fold_to_tensor))
            .with(&patterns![measure_source])
            .verify(check_same_contents);
    }

    /// A `bufferization.to_buffer`.
    ToBuffer {
        operands { tensor: TENSOR }
        results { buffer: ANY_MEMREF }
        attrs { read_only[?]: UnitAttr }

        /// A buffer with the elements of a tensor. `read_only` promises that it is not written.
        TO_BUFFER = "to_buffer"
            .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)")
            .since(Syntax::Llvm22)
            .with(&Effects::Computed(|op, visit| {
                // Two that may be written must not be merged.
                if ToBuffer(op).read_only().is_none() {
                    visit(Effect { access: Access::Allocate, value: Some(op.only_result()) });
                }
            }))
            .with(&patterns![measure_source, to_buffer_of_cast, load_from_tensor])
            .verify(check_same_contents);
    }

    /// A `bufferization.clone`.
    CloneOp {
        operands { input: ANY_MEMREF => Access::Read }
        results { output: ANY_MEMREF => Access::Allocate | Access::Write }

        /// A new buffer with the elements of another.
        CLONE = "clone"
            .format("$input attr-dict `:` type($input) `to` type($output)")
            .with(&Effects::OfRoles)
            .with(&Fold(fold_clone))
            .with(&patterns![clone_of_freed])
            .verify(verify_clone);
    }

    /// A `bufferization.dealloc`.
    Dealloc {
        operands { memrefs[*]: ANY_MEMREF, conditions[*]: I1, retained[*]: ANY_MEMREF }
        results { updated_conditions[*] as "updatedConditions": I1 }

        /// Frees each buffer whose condition holds, unless a retained buffer has the same memory.
        ///
        /// Each result says whether a retained buffer has the memory of one whose condition holds.
        DEALLOC = "dealloc"
            .format(
                "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
                 (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? `` custom<Results>(type($updatedConditions)) attr-dict"
            )
            .directives(&[RESULTS])
            .with(&InferType(|op| Ok(smallvec![TypeId::I1; Dealloc(op).retained().len()])))
            .with(&patterns![fewer_buffers])
            .verify(verify_dealloc);
    }
}

/// No text: there is an `i1` for each retained buffer.
const RESULTS: Directive = Directive {
    name: "Results",
    parse: |_, draft| {
        draft.set_types("updatedConditions", &vec![TypeId::I1; draft.operands("retained").len()]);
        Ok(())
    },
    print: |_, _| {},
};

fn verify_alloc_tensor(op: Op<'_>) -> Result {
    if AllocTensor(op).copy().is_none() {
        return shaped::check_dynamic_sizes(op);
    }
    ensure!(
        op,
        AllocTensor(op).dynamic_sizes().is_empty(),
        "has sizes, but takes them from the tensor that it copies"
    );
    Ok(())
}

fn check_same_contents(op: Op<'_>) -> Result {
    let (from, to) = (op.operand(0).ty(), op.only_result().ty());
    ensure!(
        op,
        from.element() == to.element() && from.shape() == to.shape(),
        "turns '{from}' into '{to}', but the shape and the element type must stay"
    );
    Ok(())
}

fn materialized_types(op: Op<'_>) -> TypeIds {
    let dest = MaterializeInDestination(op).dest().ty();
    dest.is_tensor().then_some(dest.id()).into_iter().collect()
}

fn verify_materialize(op: Op<'_>) -> Result {
    let it = MaterializeInDestination(op);
    let (from, to) = (it.source().ty(), it.dest().ty());
    op.check_types("result", op.results(), "its destination", &materialized_types(op))?;
    ensure!(
        op,
        it.writable().is_some() == to.is_memref(),
        "must be 'writable' if and only if its destination is a memref"
    );
    ensure!(
        op,
        it.restrict().is_none() || to.is_memref(),
        "is 'restrict', but its destination is no memref"
    );
    ensure!(
        op,
        from.element() == to.element() && from.rank() == to.rank() && from.has_compatible_shape(to),
        "puts '{from}' in '{to}', but needs one shape and one element type"
    );
    Ok(())
}

fn verify_clone(op: Op<'_>) -> Result {
    let (from, to) = (CloneOp(op).input().ty(), CloneOp(op).output().ty());
    ensure!(
        op,
        from.element() == to.element() && from.has_compatible_shape(to),
        "turns '{from}' into '{to}', but the shape and the element type must stay"
    );
    Ok(())
}

fn verify_dealloc(op: Op<'_>) -> Result {
    let (memrefs, conditions) = (Dealloc(op).memrefs().len(), Dealloc(op).conditions().len());
    ensure!(
        op,
        memrefs == conditions,
        "has {}, but {}",
        counted(memrefs, "buffer"),
        counted(conditions, "condition")
    );
    let (retained, results) = (Dealloc(op).retained().len(), op.num_results());
    ensure!(
        op,
        retained == results,
        "retains {}, but has {}",
        counted(retained, "buffer"),
        counted(results, "result")
    );
    Ok(())
}
