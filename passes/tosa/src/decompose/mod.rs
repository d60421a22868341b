//! `tosa-optional-decompositions`.

mod depthwise;
mod transposed;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, patterns};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::shapes::{self, Strictness};
use tilir_tosa::target::Target;
use tilir_tosa::{Opcode, Role, build, constant_elements, ops, scalar_integer, signatures};

use crate::greedy;

pass! {
    /// Decomposes `transpose_conv2d` into `conv2d`, and a 1x1 `depthwise_conv2d` into `mul` and `add`.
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
            input: Role::Input.of(op).ty().shape()?.try_into().ok()?,
            weight: Role::Weight.of(op).ty().static_shape()?.try_into().ok()?,
            output: derived.first()?.as_deref()?.try_into().ok()?,
        };
        Role::Bias.of(op).ty().static_shape()?;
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
    Some([value(Role::InputZeroPoint.of(op))?, value(Role::WeightZeroPoint.of(op))?])
}

fn has_plain_elements(op: Op<'_>) -> bool {
    let is_plain = |ty: Type<'_>| ty.element().is_signless() || ty.element().is_float();
    op.operands().chain(op.results()).all(|value| is_plain(value.ty()))
}

fn element_of(b: &Builder<'_>, value: ValueId) -> TypeId {
    b.ir.value(value).ty().element().id()
}

/// Makes an op whose result has elements of type `element`.
fn create_as(b: &mut Builder<'_>, state: OpState, element: TypeId) -> ValueId {
    build::with_result_element(b, state, element).expect("the convolution's shapes are valid")
}

/// A constant with one small integer, or zero if it is of floats.
fn splat(b: &mut Builder<'_>, dims: &[i64], element: TypeId, value: i64) -> ValueId {
    let ctx = b.ctx();
    let is_float = ctx.ty(element).is_float();
    let number = if is_float { ctx.float_attr(element, 0.0) } else { ctx.int_attr(element, value) };
    build::splat(b, dims, number).expect("a number has a type")
}

/// Pads with `value`, or else with zero.
fn pad(b: &mut Builder<'_>, input: ValueId, padding: &[i64], value: Option<ValueId>) -> ValueId {
    let padding = build::const_shape(b, padding);
    let value = value.unwrap_or_else(|| splat(b, &[1], element_of(b, input), 0));
    b.create_value(ops::PAD::build(input, padding, value))
}

/// Replaces a convolution by the sum of `unbiased` and its bias.
fn replace_with_biased(rw: &mut Rewriter<'_>, convolution: OpId, unbiased: ValueId) {
    let bias = Role::Bias.of(rw.op(convolution)).id();
    let bias = build::with_rank(&mut rw.builder(), bias, 4);
    rw.replace_with(convolution, ops::ADD::build(unbiased, bias));
}
