//! The ops that give the elements of a tensor another shape, and keep their row-major order.

use smallvec::smallvec;
use tilir_ir::TypeIds;
use tilir_ir::interfaces::{InferType, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_shaped::reshape::{self, ReassociationAttr};
use tilir_shaped::{self as shaped, compose, name_after_op};

use crate::PARTIAL;
use crate::simplify::{expand_of_cast, fold_reshape, reshape_of_scalars};

const SIZES: TypeConstraint =
    TypeConstraint::new("a tensor of one dimension, of signless integers or index", |ty| {
        ty.is_tensor() && shaped::is_size_list(ty)
    });

ops! {
    pub(crate) static RESHAPING in "tensor";

    /// A `tensor.collapse_shape`.
    CollapseShape {
        operands { src: RANKED_TENSOR }
        results { result: RANKED_TENSOR }
        attrs { reassociation: ReassociationAttr }

        /// Merges each group of neighbouring dimensions into one.
        COLLAPSE_SHAPE = "collapse_shape"
            .format(reshape::COLLAPSE_FORMAT)
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| op.only_result().ty().rank() != Some(0) || op.operand(0).ty().static_shape().is_some()))
            .with(&InferType(collapsed_type))
            .name_results(|op, names| names.set(op.only_result(), "collapsed"))
            .with(&Fold(compose::fold))
            .with(&patterns![compose::two_of_a_kind, compose::collapse_of_expand, reshape_of_scalars, compose::collapse_of_cast])
            .verify(reshape::verify_collapse);
    }

    /// A `tensor.expand_shape`.
    ExpandShape {
        operands { src: RANKED_TENSOR, output_shape[*]: INDEX }
        results { result: RANKED_TENSOR }
        attrs { reassociation: ReassociationAttr, static_output_shape: I64ArrayAttr }

        /// Splits each dimension into a group of dimensions, whose sizes must have its size as their product.
        EXPAND_SHAPE = "expand_shape"
            .format(reshape::EXPAND_FORMAT)
            .directives(&[reshape::OUTPUT_SHAPE])
            .traits(PARTIAL)
            .with(&SpeculatableIf(reshape::expands_static_shape))
            .name_results(|op, names| names.set(op.only_result(), "expanded"))
            .with(&Fold(compose::fold))
            .with(&patterns![compose::two_of_a_kind, compose::expand_of_collapse, expand_of_cast, reshape_of_scalars])
            .verify(reshape::verify_expand);
    }

    /// A `tensor.reshape`.
    Reshape {
        operands { source: TENSOR, shape: SIZES }
        results { result: TENSOR }

        /// The same elements, in the shape that another tensor lists.
        RESHAPE = "reshape"
            .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
            .traits(PARTIAL)
            .name_results(name_after_op)
            .with(&Fold(fold_reshape))
            .verify(verify_reshape);
    }
}

fn collapsed_type(op: Op<'_>) -> Result<TypeIds> {
    let ty = CollapseShape(op).src().ty();
    let groups = reshape::check_groups(op, ty)?;
    Ok(smallvec![ty.with_shape(&reshape::collapsed_shape(ty.shape().unwrap_or_default(), &groups))])
}

fn verify_reshape(op: Op<'_>) -> Result {
    let (from, to) = (Reshape(op).source().ty(), Reshape(op).result().ty());
    shaped::check_same_element(op, from, to)?;
    ensure!(
        op,
        from.element_count().zip(to.element_count()).is_none_or(|(old, new)| old == new),
        "turns '{from}' into '{to}', but the number of elements must stay"
    );
    shaped::check_shape_operand(op, Reshape(op).shape())
}
