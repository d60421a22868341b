//! The groups of ops that an integer back end runs as one.
//!
//! TOSA computes in 32 bits. An 8-bit sum is spelled as a widening rescale of each operand, a `tosa.add` and a
//! narrowing rescale. A back end fuses those four, and a clamp or a table after them, only if each value between them
//! has one use.

use tilir_ir::prelude::*;
use tilir_tosa::ops::Rescale;
use tilir_tosa::target::Target;
use tilir_tosa::{Opcode, Role, signatures};
use tilir_tosa_eval::Element;

/// The most ops that a search follows from one value, which keeps the time linear.
pub(crate) const MAX_DEPTH: usize = 8;

/// How many users of one value a rule looks at.
pub(super) const MAX_USERS: usize = 64;

/// The width of a tensor's elements, if they are stored as signed integers.
pub(crate) fn bits(value: Value<'_>) -> Option<u32> {
    match Element::of(value.ty()) {
        Ok(Element::Signed(bits)) if value.ty().is_tensor() => Some(bits),
        _ => None,
    }
}

/// Whether the elements have 8 or 16 bits, as activations do.
pub(crate) fn is_narrow(value: Value<'_>) -> bool {
    matches!(bits(value), Some(8 | 16))
}

/// Whether the elements have 32 or 48 bits, as sums do.
pub(crate) fn is_wide(value: Value<'_>) -> bool {
    matches!(bits(value), Some(32 | 48))
}

/// Whether a value is a ranked tensor of signless integers, with no quantized type or encoding to keep right.
pub(crate) fn is_plain(value: Value<'_>) -> bool {
    matches!(value.ty().kind(), TypeKind::Tensor { shape: Some(_), encoding: None, .. })
        && value.ty().element().is_signless()
}

pub(crate) fn producer(value: Value<'_>) -> Option<(Op<'_>, Opcode)> {
    let op = value.defining_op()?;
    Some((op, Opcode::of(op)?))
}

/// The rescale that makes `value` from narrow elements.
pub(crate) fn widening(value: Value<'_>) -> Option<Rescale<'_>> {
    value.defined_as::<Rescale>().filter(|it| is_narrow(it.input()) && is_wide(value))
}

/// The op as a rescale from wide elements to narrow ones.
pub(crate) fn narrowing(op: Op<'_>) -> Option<Rescale<'_>> {
    op.cast::<Rescale>().filter(|it| is_wide(it.input()) && is_narrow(it.output()))
}

/// Whether a value comes from a widening rescale, perhaps by way of more rescales, reshapes and transposes.
pub(crate) fn is_widened(mut value: Value<'_>) -> bool {
    for _ in 0..MAX_DEPTH {
        match producer(value) {
            Some((op, Opcode::Rescale | Opcode::Reshape | Opcode::Transpose)) if is_wide(value) => {
                if widening(value).is_some() {
                    return true;
                }
                value = Role::Input.of(op);
            }
            _ => break,
        }
    }
    false
}

/// Whether an op is elementwise on several operands, all of them [widened](is_widened).
pub(crate) fn is_on_widened(op: Op<'_>) -> bool {
    is_elementwise_on(op, is_widened)
}

/// Whether an op is elementwise on several operands, all of which pass a test.
pub(super) fn is_elementwise_on<'a>(op: Op<'a>, test: impl Fn(Value<'a>) -> bool) -> bool {
    Opcode::of(op).is_some_and(|opcode| {
        opcode.has_role(Role::Broadcast) && opcode.operands(op, Role::Broadcast).all(test)
    })
}

/// Whether an op only selects and reorders the elements of its one input.
pub(crate) fn is_move(op: Op<'_>) -> bool {
    matches!(Opcode::of(op), Some(Opcode::Reshape | Opcode::Transpose | Opcode::Slice))
}

/// Whether a clamp or a table on `value`, as its only user, would join the ops that compute it.
pub(crate) fn takes_activation(value: Value<'_>) -> bool {
    takes_activation_within(value, MAX_DEPTH)
}

fn takes_activation_within(value: Value<'_>, depth: usize) -> bool {
    use Opcode::*;
    let Some((op, opcode)) = producer(value).filter(|_| depth > 0) else { return false };
    let passes_on = |input: Value<'_>| {
        input.has_one_use() && is_plain(input) && takes_activation_within(input, depth - 1)
    };
    // With a batch or few channels, an NPU gives the activation another shape, which keeps it apart.
    let is_one_deep_image =
        || matches!(value.ty().shape(), Some(&[1, _, _, channels]) if channels >= 8);
    match opcode {
        Table | Clamp => true,
        Transpose if bits(value) == Some(8) => true,
        MaxPool2d | AvgPool2d => is_one_deep_image(),
        Concat => op.operands().all(passes_on),
        Rescale => narrowing(op).and_then(|it| producer(it.input())).is_some_and(|(op, opcode)| {
            is_on_widened(op) || matches!(opcode, Conv2d | DepthwiseConv2d) && is_one_deep_image()
        }),
        _ => is_move(op) && passes_on(Role::Input.of(op)),
    }
}

/// Whether the target of `op`, or else the default one, has an operator for the elements of `value`.
pub(crate) fn allows(op: Op<'_>, opcode: Opcode, value: Value<'_>) -> bool {
    signatures::allows(Target::of(op), opcode, &[value.ty().element()])
}

/// Whether there is a rescale under `root`. A graph without one is not quantized.
pub(crate) fn has_rescale(root: Op<'_>) -> bool {
    root.walk().any(|op| Opcode::of(op) == Some(Opcode::Rescale))
}
