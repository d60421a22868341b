//! Questions that verifiers, passes and the evaluator all ask of ops and values.

use tilir_ir::attrs::Dense;
use tilir_ir::prelude::*;

use crate::NanMode;
use crate::ops::{
    ArgExtreme, Clamp, Concat, Dim, Extreme, MaxPool2d, MaxPool2dAdaptive, Reduce, ReduceExtreme,
    Reverse, Variable, VariableRead, VariableWrite,
};
use crate::shapes::Dims;
use crate::types::shape_length;

/// Every type of data that an op mentions: its operands', its results', and those that it holds in
/// attributes, which are an accumulator's, a constant's and a variable's.
pub fn mentioned_types(op: Op<'_>) -> impl Iterator<Item = Type<'_>> {
    let held = op.slots().iter().flatten().filter_map(move |&attr| {
        let attr = op.ctx().attr(attr);
        match attr.as_type() {
            Some(ty) => Some(op.cast::<Variable>().map_or(ty, Variable::ty)),
            // Index elements are extents, not data.
            None => attr.ty().filter(|ty| attr.is_elements() && !ty.element().is_index()),
        }
    });
    op.operands().types().chain(op.results().types()).chain(held)
}

/// The axis of an op that has one. The verifier keeps it within the rank of a ranked input.
pub fn axis(op: Op<'_>) -> Option<i64> {
    match_op!(op, {
        op @ Reduce | ReduceExtreme | Concat | ArgExtreme | Reverse | Dim => Some(op.axis()),
        _ => None,
    })
}

/// What an op does with NaN. Ops without the attribute propagate it.
pub fn nan_mode(op: Op<'_>) -> NanMode {
    match_op!(op, {
        op @ Clamp | Extreme | ReduceExtreme | ArgExtreme | MaxPool2d | MaxPool2dAdaptive => op.nan_mode(),
        _ => NanMode::Propagate,
    })
}

/// The name of the variable that an op reads or writes, and the value that it reads or writes.
pub fn variable_access(op: Op<'_>) -> Option<(Attr<'_>, Value<'_>)> {
    match_op!(op, {
        read @ VariableRead => Some((read.name(), read.output1())),
        write @ VariableWrite => Some((write.name(), write.input1())),
        _ => None,
    })
}

/// The elements of a constant value, if they are dense or in a resource that has its data.
pub fn constant_elements(value: Value<'_>) -> Option<Dense<'_>> {
    value.constant()?.as_dense_or_resource()
}

/// The values of a constant `!tosa.shape`.
pub fn shape_values(value: Value<'_>) -> Option<Dims> {
    shape_length(value.ty())?;
    integers(value.ty(), value.constant()?)
}

/// The values in the constant of a `!tosa.shape`, or the one value of a scalar integer tensor.
pub(crate) fn integers(ty: Type<'_>, constant: Attr<'_>) -> Option<Dims> {
    let length = shape_length(ty).unwrap_or(1);
    let mut stored = constant.as_dense_or_resource()?.stored_i64s()?;
    match stored.len() {
        1 => Some(Dims::from_elem(stored.next()?, length)),
        count => (count == length).then(|| stored.collect()),
    }
}

/// The value of a constant tensor of one integer, such as a zero point or a shift. Signless
/// integers are read as signed.
pub fn scalar_integer(value: Value<'_>) -> Option<i64> {
    constant_elements(value).filter(|elements| elements.is_splat())?.stored_i64s()?.next()
}

impl<'a> Variable<'a> {
    /// The numbers in `var_shape`, where -1 is an unknown extent.
    pub(crate) fn written_dims(self) -> Dims {
        self.var_shape().as_dense().and_then(Dense::i64s).into_iter().flatten().collect()
    }

    /// The extents of the variable.
    pub fn dims(self) -> Dims {
        let extents = self.written_dims().into_iter();
        extents.map(|extent| if extent == -1 { DYNAMIC } else { extent }).collect()
    }

    /// The tensor type of the variable.
    pub fn ty(self) -> Type<'a> {
        let ctx = self.0.ctx();
        ctx.ty(ctx.tensor_type(&self.dims(), self.element_type().id()))
    }
}

/// The order of two integer or float attributes of one type, as TOSA reads them: signless integers
/// are signed, except `i1`. `None` if one is NaN.
pub fn compare_numbers(a: Attr<'_>, b: Attr<'_>) -> Option<std::cmp::Ordering> {
    if let Some((a, b)) = a.as_float().zip(b.as_float()) {
        return a.compare(&b);
    }
    let is_unsigned = a.ty().is_some_and(|ty| ty.is_unsigned() || ty == TypeId::I1);
    let (a, b) = (a.as_int()?, b.as_int()?);
    Some(if is_unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) })
}
