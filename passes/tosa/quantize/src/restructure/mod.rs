//! Rewrites of the float graph into forms that are cheaper or more accurate in integers.

mod affine;
mod convolutions;
mod indexing;
mod spellings;

use tilir_ir::prelude::*;
use tilir_tosa::build;

use crate::graph::{body, dims, is_float};

/// Builds a replacement for the result of the op at the builder's position, if it applies.
pub(crate) type Rewrite = fn(&mut Builder<'_>, OpId) -> Option<ValueId>;

/// The rewrites that need the export's own layout, before transposes are cancelled.
pub(crate) const BEFORE_LAYOUT: &[Rewrite] = &[
    spellings::norm_as_product_and_sum,
    spellings::parametric_relu,
    indexing::gathers_as_resize,
    indexing::gather_as_slices,
];

/// The other rewrites in order. Scales and shifts are folded into convolutions after each stage.
pub(crate) fn stages(is_calibrated: bool) -> [Vec<Rewrite>; 3] {
    let mut last: Vec<Rewrite> =
        vec![convolutions::slice_of_dense_layer, convolutions::convolution_of_patches];
    // Its partial sums are new tensors, for which no export has a scale.
    if is_calibrated {
        last.push(convolutions::convolution_of_concat);
    }
    [
        vec![convolutions::product_with_weights, spellings::global_average, affine::of_groups],
        vec![affine::into_dense_layer, affine::as_depthwise],
        last,
    ]
}

pub(crate) fn apply(ir: &mut Ir, function: OpId, rewrites: &[Rewrite]) {
    let gives_float = |op: &Op<'_>| op.num_results() == 1 && is_float(op.only_result());
    let ops: Vec<_> = body(ir.op(function)).ops().filter(gives_float).map(Op::id).collect();
    // Last to first, so that each rewrite sees the ops before it as they were.
    for op in ops.into_iter().rev() {
        if ir.op(op).is_unused() {
            ir.erase(op);
            continue;
        }
        let mut b = ir.builder(Position::Before(op), ir.op(op).loc());
        if let Some(value) = rewrites.iter().find_map(|rewrite| rewrite(&mut b, op)) {
            let shape = dims(b.ir.op(op).only_result()).to_vec();
            let value = build::reshape(&mut b, value, &shape);
            ir.replace_op(op, &[value]);
        }
    }
}
