//! The ops that read and replace the slices of a tensor at the coordinates in another.

use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Fold;
use tilir_shaped::{check_same_element, name_after_op};

use crate::PARTIAL;
use crate::simplify::resized_splat;

const COORDINATES: TypeConstraint =
    TypeConstraint::new("a tensor of signless integers or index, of rank 1 or more", |ty| {
        ty.is_tensor() && ty.rank() > Some(0) && (SIGNLESS_OR_INDEX.accepts)(ty.element())
    });

ops! {
    pub(crate) static INDEXED in "tensor";

    /// A `tensor.gather`.
    Gather {
        operands { source: RANKED_TENSOR, indices: COORDINATES }
        results { result: RANKED_TENSOR }
        attrs { gather_dims: I64ArrayAttr, unique[?]: UnitAttr }

        /// The slices at some coordinates, which the last dimension of `indices` gives for the `gather_dims`.
        ///
        /// The result has the other dimensions of `indices`, and then those of a slice, in which the `gather_dims` have
        /// size 1 or are all left out. `unique` promises that no coordinates occur twice.
        GATHER = "gather"
            .format(
                "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
                 attr-dict `:` functional-type(operands, results)"
            )
            .traits(PARTIAL)
            .name_results(name_after_op)
            .with(&Fold(|op, constants| resized_splat(op, constants[Gather::OPERANDS.source])))
            .verify(verify_gather);
    }

    /// A `tensor.scatter`.
    Scatter {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, indices: COORDINATES }
        results { result: RANKED_TENSOR }
        attrs { scatter_dims: I64ArrayAttr, unique[?]: UnitAttr }

        /// A tensor with the slices replaced that a `tensor.gather` would take. No coordinates may occur twice.
        SCATTER = "scatter"
            .format(
                "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
                 attr-dict `:` functional-type(operands, results)"
            )
            .traits(PARTIAL)
            .name_results(name_after_op)
            .verify(verify_scatter);
    }
}

/// The shape of all slices of `whole` at `indices`. The indexed `dimensions` have size 1, or are left out.
pub(crate) fn gathered_shape(
    whole: &[i64],
    indices: &[i64],
    dimensions: &[i64],
    keeps_rank: bool,
) -> Shape {
    let slice =
        (0..).zip(whole).filter_map(|(dimension, &size)| match dimensions.contains(&dimension) {
            true => keeps_rank.then_some(1),
            false => Some(size),
        });
    indices[..indices.len() - 1].iter().copied().chain(slice).collect()
}

fn check_slices(
    op: Op<'_>,
    whole: Type<'_>,
    indices: Type<'_>,
    dimensions: &[i64],
    slices: Type<'_>,
) -> Result {
    let [shape, coordinates] = [whole, indices].map(|ty| ty.shape().unwrap_or_default());
    let exist = dimensions.iter().all(|dimension| (0..shape.len() as i64).contains(dimension));
    ensure!(
        op,
        !dimensions.is_empty() && exist && dimensions.is_sorted_by(|a, b| a < b),
        "needs one or more dimensions of '{whole}', in increasing order"
    );
    ensure!(
        op,
        coordinates.last() == Some(&(dimensions.len() as i64)),
        "indexes {}, which must be the last size of '{indices}'",
        counted(dimensions.len(), "dimension")
    );
    check_same_element(op, whole, slices)?;
    let [full, reduced] =
        [true, false].map(|keeps_rank| gathered_shape(shape, coordinates, dimensions, keeps_rank));
    ensure!(
        op,
        slices.shape() == Some(&full) || slices.shape() == Some(&reduced),
        "has slices of type '{slices}', but needs '{}' or '{}'",
        op.ctx().ty(whole.with_shape(&full)),
        op.ctx().ty(whole.with_shape(&reduced))
    );
    Ok(())
}

fn verify_gather(op: Op<'_>) -> Result {
    let it = Gather(op);
    check_slices(op, it.source().ty(), it.indices().ty(), it.gather_dims(), it.result().ty())
}

fn verify_scatter(op: Op<'_>) -> Result {
    let (it, dest, ty) = (Scatter(op), Scatter(op).dest().ty(), Scatter(op).result().ty());
    ensure!(op, it.unique().is_some(), "needs 'unique'");
    ensure!(
        op,
        ty.element() == dest.element() && ty.has_compatible_shape(dest),
        "has type '{ty}', but its destination has '{dest}'"
    );
    check_slices(op, dest, it.indices().ty(), it.scatter_dims(), it.source().ty())
}
