//! `tosa-optional-decompositions`.

mod depthwise;
mod transposed;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::shapes::{self, Strictness};
use tilir_tosa::target::Target;
use tilir_tosa::{Opcode, build, constant_elements, ops, scalar_integer, signatures};

use crate::greedy;

pass! {
    /// Writes transposed convolutions as plain ones, and 1x1 depthwise convolutions as products.
    ///
    /// Integer results stay the same. Float results may differ as the specification allows a
    /// convolution's to: in the order of the sum, in the sign of a zero, and where a weight or an input is
    /// not finite.
    pub struct OptionalDecompositions: "tosa-optional-decompositions" {}
}

impl Pass for OptionalDecompositions {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        greedy::apply(
            cx,
            &[
                (&ops::DEPTHWISE_CONV2D, patterns![depthwise::as_product]),
                (
                    &ops::TRANSPOSE_CONV2D,
                    patterns![transposed::without_stride, transposed::with_stride],
                ),
            ],
        )
    }
}

/// The shapes of a valid convolution, of which only the batch may be unknown.
struct Shapes {
    input: [i64; 4],
    weight: [i64; 4],
    output: [i64; 4],
}

impl Shapes {
    fn of(op: Op<'_>) -> Option<Self> {
        let derived = shapes::result_shapes(op, &op, Strictness::Specification).ok()?;
        let shapes = Self {
            input: op.operand(0).ty().shape()?.try_into().ok()?,
            weight: op.operand(1).ty().static_shape()?.try_into().ok()?,
            output: derived[0].as_deref()?.try_into().ok()?,
        };
        op.operand(2).ty().static_shape()?;
        (!shapes.input[1..].contains(&DYNAMIC)).then_some(shapes)
    }

    /// Whether reshapes may be made: an unknown batch would be a -1 in them, which no target allows.
    fn allow_reshapes(&self, op: Op<'_>) -> bool {
        self.input[0] != DYNAMIC || Target::attached(op).is_none()
    }
}

/// Whether the attached target, if there is one, supports an operator on these types.
fn is_supported(op: Op<'_>, opcode: Opcode, types: &[Type<'_>]) -> bool {
    Target::attached(op).is_none_or(|target| signatures::allows(target, opcode, types))
}

/// The zero points of a convolution's input and weights, if they are constants. That of floats is 0.
fn zero_points(op: Op<'_>) -> Option<[i64; 2]> {
    let value = |point| constant_elements(point).map(|_| scalar_integer(point).unwrap_or(0));
    Some([value(op.operand(3))?, value(op.operand(4))?])
}

fn has_plain_elements(op: Op<'_>) -> bool {
    let is_plain = |ty: Type<'_>| ty.element().is_signless() || ty.element().is_float();
    op.operands().chain(op.results()).all(|value| is_plain(value.ty()))
}

/// Makes ops before the matched one, with the result shapes that their rules give.
struct Emitter<'a, 'b>(&'a mut Rewriter<'b>);

impl Emitter<'_, '_> {
    fn ty(&self, value: ValueId) -> Type<'_> {
        self.0.value(value).ty()
    }

    /// An op whose result has elements of type `element`.
    fn typed(&mut self, state: OpState, element: TypeId) -> ValueId {
        let unranked = self.0.ctx().unranked_tensor_type(element);
        let id = self.0.build(state.results(&[unranked]));
        let op = self.0.op(id);
        let dims = shapes::result_shapes(op, &op, Strictness::Inference)
            .ok()
            .and_then(|mut shapes| shapes.swap_remove(0));
        let (result, ty) =
            (op.result(0).id(), dims.map_or(unranked, |dims| op.ctx().tensor_type(&dims, element)));
        self.0.untracked().set_type(result, ty);
        result
    }

    /// An op whose result has the elements of its first operand, and that has at most one attribute.
    fn op(&mut self, def: &'static OpDef, operands: &[ValueId], attr: Option<AttrId>) -> ValueId {
        let mut state = self.0.state(def).operands(operands);
        if attr.is_some() {
            state.slots[0] = attr;
        }
        self.typed(state, self.ty(operands[0]).element().id())
    }

    fn shape(&mut self, values: &[i64]) -> ValueId {
        build::const_shape(&mut self.0.builder(), values)
    }

    /// A constant with one small integer, or zero if it is of floats.
    fn splat(&mut self, dims: &[i64], element: TypeId, value: i64) -> ValueId {
        let ctx = self.0.ctx();
        let number = if ctx.ty(element).is_float() {
            ctx.float_attr(element, 0.0)
        } else {
            ctx.int_attr(element, value)
        };
        build::splat(&mut self.0.builder(), dims, number).expect("a number has a type")
    }

    fn reshape(&mut self, input: ValueId, dims: &[i64]) -> ValueId {
        build::reshape(&mut self.0.builder(), input, dims)
    }

    /// Pads with `value`, or else with zero.
    fn pad(&mut self, input: ValueId, padding: &[i64], value: Option<ValueId>) -> ValueId {
        let padding = self.shape(padding);
        let value = value.unwrap_or_else(|| self.splat(&[1], self.ty(input).element().id(), 0));
        self.op(&ops::PAD, &[input, padding, value], None)
    }

    /// Replaces a convolution by the sum of `unbiased` and its bias.
    fn finish(&mut self, convolution: OpId, unbiased: ValueId) {
        let bias = self.0.op(convolution).operand(2).id();
        let bias = build::with_rank(&mut self.0.builder(), bias, 4);
        self.0.replace_with(convolution, self.0.state(&ops::ADD).operands(&[unbiased, bias]));
    }
}
