//! The affine dialect: loops, conditions and memory accesses whose indices are affine expressions.
//!
//! An op's operands are the dimensions and then the symbols of its map; [`Applied`] holds the two together.
//! An expression that overflows gives poison. To divide by a number that is not positive is undefined behaviour.

mod applied;
mod attrs;
mod basis;
pub mod build;
mod eval;
mod flow;
mod linear;
mod ranges;
mod scope;
mod simplify;
mod syntax;
mod verify;
mod views;

use tilir_arith::MakesPoisonIf;
use tilir_ir::interfaces::{
    Access, Effects, InferType, Inlining, Loop, NormalizeSyntax, RegionBranch, SpeculatableIf,
};
use tilir_ir::patterns;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Materialize};
use tilir_memref::AlignmentAttr;

pub use crate::applied::Applied;
pub use crate::attrs::reduction_start;
use crate::attrs::{GroupSizesAttr, ReductionsAttr, StepsAttr};
pub use crate::eval::EVALUATION;
pub use crate::linear::simplified;
pub use crate::scope::{is_dimension, is_symbol};
use crate::simplify::{bases::*, control::*, extremes::*, maps::*};
pub use crate::views::{MemoryAccess, accesses, counts};

/// The affine dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[
        &Materialize(tilir_arith::materialize),
        &Inlining { allows: scope::is_valid_anywhere, jump: None },
        &NormalizeSyntax(syntax::renumber_inputs),
    ],
    ..Dialect::new(
        "affine",
        "Loops, conditions and memory accesses whose indices are affine expressions.",
    )
};

const INDEX_LIKE: TypeConstraint = TypeConstraint::new("an index or a vector of indices", |ty| {
    ty.is_index() || ty.is_vector() && ty.element().is_index()
});
const SAFE_DIVISORS: SpeculatableIf = SpeculatableIf(has_safe_divisors);

/// Whether the maps and the sets of an op divide only by positive numbers.
fn has_safe_divisors(op: Op<'_>) -> bool {
    op.slots().iter().flatten().all(|&attr| match op.ctx().attr(attr).kind() {
        AttrKind::AffineMap(map) => map.results.iter().all(linear::is_always_defined),
        AttrKind::IntegerSet(set) => {
            set.constraints.iter().all(|it| linear::is_always_defined(&it.expr))
        }
        _ => true,
    })
}

ops! {
    static OPS in "affine";

    /// An op that computes an index from a map.
    Mapped {
        operands { operands[*] as "mapOperands": INDEX }
        results { result: INDEX }
        attrs { map: AffineMapAttr }
        all {
            .syntax(syntax::parse_mapped, syntax::print_mapped)
            .traits(&[Trait::NoMemoryEffect])
            .with(&SAFE_DIVISORS)
            .verify(verify::mapped)
        }

        /// The value of a map with one result.
        APPLY = "apply".with(&Fold(fold_apply)).with(&patterns![compose_map]).verify_together(&verify::FIXED_SYMBOLS);
        /// The smallest of the results of a map.
        MIN = "min"
            .with(&Fold(fold_extreme))
            .with(&patterns![single_result, repeated_results, nested_extremes, compose_map, order_results]);
        /// The largest of the results of a map.
        MAX = "max"
            .with(&Fold(fold_extreme))
            .with(&patterns![single_result, repeated_results, nested_extremes, compose_map, order_results]);
    }

    /// An `affine.for`.
    For {
        operands {
            lower_operands[*] as "lowerBoundOperands": INDEX,
            upper_operands[*] as "upperBoundOperands": INDEX,
            inits[*]: ANY,
        }
        results { results[*]: ANY }
        attrs {
            lower_map as "lowerBoundMap": AffineMapAttr,
            upper_map as "upperBoundMap": AffineMapAttr,
            step: IndexAttr,
        }
        regions { region }

        /// Runs its body from the largest result of one map up to, but without, the smallest of another.
        ///
        /// Each iteration yields the values that the next one gets, and those of the last are the results.
        FOR = "for"
            .syntax(syntax::parse_for, syntax::print_for)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects])
            .with(&Loop)
            .with(&RegionBranch(flow::for_edges))
            .with(&InferType(|op| Ok(For(op).inits().type_ids())))
            .with(&SpeculatableIf(|op| For(op).step() == 1 && has_safe_divisors(op)))
            .with(&Fold(fold_for))
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::for_loop);
    }

    /// An `affine.if`.
    If {
        operands { operands[*]: INDEX }
        results { results[*]: ANY }
        attrs { condition: IntegerSetAttr }
        regions { then_region as "thenRegion", else_region as "elseRegion" }

        /// Runs its first region if its operands lie in a set, and else its second, which may be empty.
        IF = "if"
            .syntax(syntax::parse_if, syntax::print_if)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects, Trait::NoRegionArguments])
            .with(&SAFE_DIVISORS)
            .with(&RegionBranch(flow::if_edges))
            .with(&Fold(fold_if))
            .with(&patterns![empty_else, known_condition])
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::conditional);
    }

    /// An `affine.parallel`.
    Parallel {
        operands { operands[*] as "mapOperands": INDEX }
        results { results[*]: ANY }
        attrs {
            reductions: ReductionsAttr,
            lower_map as "lowerBoundsMap": AffineMapAttr,
            lower_groups as "lowerBoundsGroups": GroupSizesAttr,
            upper_map as "upperBoundsMap": AffineMapAttr,
            upper_groups as "upperBoundsGroups": GroupSizesAttr,
            steps: StepsAttr,
        }
        regions { region }

        /// Runs its body for each point of a grid, in any order, and reduces the values that it yields.
        PARALLEL = "parallel"
            .syntax(syntax::parse_parallel, syntax::print_parallel)
            .implicit_terminator(&YIELD)
            .traits(&[Trait::RecursiveEffects])
            .with(&Loop)
            .with(&Fold(fold_parallel))
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::parallel);
    }

    /// An `affine.yield`.
    Yield {
        operands { operands[*]: ANY }

        /// Ends a region, and hands values to the op that holds it.
        YIELD = "yield"
            .format("attr-dict ($operands^ `:` type($operands))?")
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .parents(&["affine.for", "affine.if", "affine.parallel"])
            .verify(verify::yielded);
    }

    /// An op that reads a memref.
    Load {
        operands { memref: MEMREF => Access::Read, indices[*]: INDEX }
        results { result: ANY }
        attrs { map: AffineMapAttr, alignment[?]: AlignmentAttr => Llvm23 }
        all {
            .syntax(syntax::parse_load, syntax::print_load)
            .with(&Effects::OfRoles)
            .with(&patterns![compose_map])
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::load)
        }

        /// Reads one element.
        LOAD = "load"
            .with(&Fold(fold_load))
            .with(&InferType(|op| Ok([Load(op).memref().ty().element().id()][..].into())));
        /// Reads the block of elements that starts at an index and has the shape of a vector.
        VECTOR_LOAD = "vector_load";
    }

    /// An op that writes a memref.
    Store {
        operands { value: ANY, memref: MEMREF => Access::Write, indices[*]: INDEX }
        attrs { map: AffineMapAttr, alignment[?]: AlignmentAttr => Llvm23 }
        all {
            .syntax(syntax::parse_store, syntax::print_store)
            .with(&Effects::OfRoles)
            .with(&patterns![compose_map])
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::store)
        }

        /// Writes one element.
        STORE = "store".with(&Fold(skip_casts));
        /// Writes a vector to the block of elements that starts at an index.
        VECTOR_STORE = "vector_store";
    }

    /// An `affine.prefetch`.
    Prefetch {
        operands { memref: MEMREF, indices[*]: INDEX }
        attrs {
            is_write as "isWrite": BoolAttr,
            locality as "localityHint": I32Attr,
            is_data_cache as "isDataCache": BoolAttr,
            map: AffineMapAttr,
        }

        /// Hints that an element will be needed soon. The locality is from 0, for none, to 3.
        PREFETCH = "prefetch"
            .syntax(syntax::parse_prefetch, syntax::print_prefetch)
            .with(&Fold(skip_casts))
            .with(&patterns![compose_map])
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::prefetch);
    }

    /// An `affine.dma_start`.
    DmaStart {
        operands { operands[*]: ANY }
        attrs { src_map: AffineMapAttr, dst_map: AffineMapAttr, tag_map: AffineMapAttr }

        /// Starts to copy elements between memrefs.
        ///
        /// The operands are the source, the destination and the tag, each with its map's operands; then the
        /// number of elements; and perhaps a stride and the number of elements for each stride.
        DMA_START = "dma_start"
            .syntax(syntax::parse_dma, syntax::print_dma)
            .properties_since(Syntax::Llvm23)
            .with(&Fold(skip_casts))
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::dma);
    }

    /// An `affine.dma_wait`.
    DmaWait {
        operands { operands[*]: ANY }
        attrs { tag_map: AffineMapAttr }

        /// Waits for the copy with a tag. The operands are the tag, its map's operands and the number of elements.
        DMA_WAIT = "dma_wait"
            .syntax(syntax::parse_dma, syntax::print_dma)
            .properties_since(Syntax::Llvm23)
            .with(&Fold(skip_casts))
            .verify_together(&verify::VALID_INPUTS)
            .verify(verify::dma);
    }

    /// An `affine.delinearize_index`.
    Delinearize {
        operands { linear_index: INDEX_LIKE, dynamic_basis[*]: INDEX }
        results { multi_index[*]: INDEX_LIKE }
        attrs { static_basis: I64ArrayAttr }

        /// The indices of the element at a row-major position in a shape, the basis.
        ///
        /// The outermost size may be left out. If it is given, a position outside the shape gives poison. A size
        /// that is not positive is undefined behaviour.
        DELINEARIZE_INDEX = "delinearize_index"
            .syntax(syntax::parse_delinearize, syntax::print_delinearize)
            .traits(&[Trait::NoMemoryEffect])
            .min_version(basis::min_version)
            .with(&SpeculatableIf(|op| Delinearize(op).dynamic_basis().is_empty()))
            .with(&MakesPoisonIf(|op| Delinearize(op).basis()[0].is_some()))
            .with(&Fold(fold_delinearize))
            .with(&patterns![delinearize_of_linearize, delinearize_unit_sizes, split_last_index])
            .verify(verify::delinearize);
    }

    /// An `affine.linearize_index`.
    Linearize {
        operands { multi_index[*]: INDEX_LIKE, dynamic_basis[*]: INDEX }
        results { linear_index: INDEX_LIKE }
        attrs { static_basis: I64ArrayAttr, disjoint: UnitProperty = false }

        /// The row-major position of the element with some indices in a shape, the basis.
        ///
        /// The outermost size may be left out. With `disjoint`, an index outside its size gives poison.
        LINEARIZE_INDEX = "linearize_index"
            .syntax(syntax::parse_linearize, syntax::print_linearize)
            .traits(PURE)
            .min_version(basis::min_version)
            .with(&InferType(|op| Ok(Linearize(op).multi_index().slice(0..1).type_ids())))
            .with(&MakesPoisonIf(|op| Linearize(op).disjoint()))
            .with(&Fold(fold_linearize))
            .with(&patterns![linearize_of_delinearize, leading_zero, linearize_unit_sizes])
            .verify(verify::linearize);
    }
}
