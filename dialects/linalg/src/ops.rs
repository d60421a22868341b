//! The ops that have syntax of their own.

use tilir_ir::decl::constraints::INDEX as INDEX_TYPE;
use tilir_ir::interfaces::{Constants, Effects};
use tilir_ir::patterns;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Folded};
use tilir_tensor::Destination;

use crate::attrs::{AffineMapArrayAttr, IteratorTypeArrayAttr};
use crate::body::{Body, has_own_body};
use crate::indexing::Indexing;
use crate::simplify::{copies, fills};
use crate::structured::{
    EFFECTS, INFER_TYPE, OUTPUT, SPECULATABLE, Structured, TRAITS, argument_name, name_result,
    whole_operand_effects,
};
use crate::syntax::{generic, short};
use crate::verify;

ops! {
    pub(crate) static OPS in "linalg";

    /// A `linalg.generic`.
    Generic {
        operands { inputs[*]: ANY, outputs[*]: OUTPUT => Destination }
        results { result_tensors[*]: RANKED_TENSOR }
        attrs {
            indexing_maps: AffineMapArrayAttr,
            iterator_types: IteratorTypeArrayAttr,
            doc[?]: StringAttr,
            library_call[?]: StringAttr,
        }
        regions { region }

        /// Runs its body at each point of a loop nest, on the elements that one map for each operand selects.
        ///
        /// The body yields the new element of each output. The shapes of the operands give the bounds of the loops.
        GENERIC = "generic"
            .syntax(generic::parse, generic::print)
            .name_arguments(|op, index| argument_name(op, index, "out"))
            .traits(TRAITS)
            .with(&Indexing::Given)
            .with(&EFFECTS)
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .with(&patterns![copies::identity])
            .verify(verify::structured);
    }

    /// A `linalg.map`.
    Map {
        operands { inputs[*]: OUTPUT, init: OUTPUT => Destination }
        results { result[*]: RANKED_TENSOR }
        regions { mapper }

        /// Computes each element from those at the same place in inputs of one shape.
        MAP = "map"
            .syntax(short::parse, short::print)
            .name_arguments(|op, index| argument_name(op, index, "init"))
            .name_results(|op, names| name_result(op, names, "mapped"))
            .traits(TRAITS)
            .with(&Indexing::Pointwise)
            .with(&EFFECTS)
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .verify(verify::map);
    }

    /// A `linalg.reduce`.
    Reduce {
        operands { inputs[*]: OUTPUT, inits[*]: OUTPUT => Destination }
        results { results[*]: RANKED_TENSOR }
        attrs { dimensions: I64ArrayAttr }
        regions { combiner }

        /// Combines the elements along some dimensions, starting from those of `inits`.
        REDUCE = "reduce"
            .syntax(short::parse, short::print)
            .name_arguments(|op, index| argument_name(op, index, "init"))
            .name_results(|op, names| name_result(op, names, "reduced"))
            .traits(TRAITS)
            .traits(&[Trait::SameVariadicSize])
            .with(&Indexing::Reduce)
            .with(&EFFECTS)
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .verify(verify::reduce);
    }

    /// A `linalg.transpose`.
    Transpose {
        operands { input: OUTPUT, init: OUTPUT => Destination }
        results { result[*]: RANKED_TENSOR }
        attrs { permutation: I64ArrayAttr }
        regions { region }

        /// Reorders dimensions: dimension `i` of the result is dimension `permutation[i]` of the input.
        TRANSPOSE = "transpose"
            .syntax(short::parse, short::print)
            .generic_if(|op, _| has_own_body(op))
            .name_results(|op, names| name_result(op, names, "transposed"))
            .traits(TRAITS)
            .with(&Indexing::Transpose)
            .with(&Body::Forward)
            .with(&EFFECTS)
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .with(&Fold(copies::fold_transpose))
            .with(&patterns![
                copies::transpose_of_transpose, copies::transpose_of_splat, copies::transpose_of_broadcast, fills::moved_fill,
            ])
            .verify(verify::transpose);
    }

    /// A `linalg.broadcast`.
    Broadcast {
        operands { input: OUTPUT, init: OUTPUT => Destination }
        results { result[*]: RANKED_TENSOR }
        attrs { dimensions: I64ArrayAttr }
        regions { region }

        /// Repeats its input along added dimensions.
        BROADCAST = "broadcast"
            .syntax(short::parse, short::print)
            .generic_if(|op, _| has_own_body(op))
            .name_results(|op, names| name_result(op, names, "broadcasted"))
            .traits(TRAITS)
            .with(&Indexing::Broadcast)
            .with(&Body::Forward)
            .with(&EFFECTS)
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .with(&patterns![copies::identity, copies::broadcast_of_broadcast])
            .verify(verify::broadcast);
    }

    /// A `linalg.index`.
    IndexOp {
        results { result: INDEX_TYPE }
        attrs { dim: I64Attr }

        /// The position in one loop of the structured op that holds it.
        INDEX = "index"
            .format("$dim attr-dict `:` type($result)")
            .traits(PURE)
            .traits(&[Trait::DependsOnParent])
            .with(&Fold(fold_index))
            .verify(verify::index);
    }

    /// A `linalg.yield`.
    Yield {
        operands { values[*]: ANY }

        /// Ends the body of a structured op with the new element of each output.
        YIELD = "yield"
            .syntax(generic::parse_yield, generic::print_yield)
            .traits(PURE)
            .traits(&[Trait::Terminator, Trait::ReturnLike])
            .verify(verify::yielded);
    }

    /// A `linalg.softmax`.
    Softmax {
        operands { input: OUTPUT, output: OUTPUT => Destination }
        results { result[*]: RANKED_TENSOR }
        attrs { dimension: I64Attr }

        /// The exponential of each element, divided by their sum along one dimension.
        SOFTMAX = "softmax"
            .format(
                "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
                 `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?"
            )
            .with(&Effects::Computed(whole_operand_effects))
            .with(&INFER_TYPE)
            .verify(verify::softmax);
    }
}

/// A loop of one iteration is always at 0.
fn fold_index(op: Op<'_>, _: &Constants<'_>) -> Option<Folded> {
    let sizes = op.parent()?.cast::<Structured<'_>>()?.static_loop_sizes();
    let size = *sizes.get(usize::try_from(IndexOp(op).dim()).ok()?)?;
    (size == 1).then(|| op.ctx().int_attr(TypeId::INDEX, 0).into())
}
