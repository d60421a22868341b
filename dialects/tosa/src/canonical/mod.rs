//! What `canonicalize` does to TOSA ops.
//!
//! No rewrite here changes a result, and none makes a graph invalid for its target. Arithmetic on
//! constants is left to the [`ConstantEvaluator`].

mod arithmetic;
pub(crate) mod elementwise;
pub(crate) mod layout;
mod splat;
pub(crate) mod window;

use smallvec::SmallVec;
use tilir_ir::decl::OperandKey;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, Materialize, require};

use crate::build::indices_attr;
use crate::ops::{self, CONST, CONST_SHAPE, Opcode};
use crate::shapes::{self, Dims, Operands};
use crate::types::shape_length;
use crate::{Role, is_tosa_tensor, query};

/// The dialect interface that computes an op's one result from the constant of each operand.
///
/// [`DIALECT`](crate::DIALECT) has none, so that reading and rewriting graphs does not need the
/// evaluator's kernels; the evaluator's crate attaches one.
#[derive(Clone, Copy, Debug)]
pub struct ConstantEvaluator(pub fn(Op<'_>, &[AttrId]) -> Option<AttrId>);

/// The dialect interface that makes `tosa.const` and `tosa.const_shape`.
pub static MATERIALIZE: Materialize = Materialize(|ctx, values, ty, loc| {
    let (result, held) =
        (ctx.ty(ty), ctx.attr(values).ty().filter(|_| ctx.attr(values).is_elements())?);
    let state = match shape_length(result) {
        Some(_) => CONST_SHAPE::build(ctx, ctx.attr(values)),
        None => {
            require(is_tosa_tensor(result) && held.shape() == result.shape())?;
            CONST::build(ctx, ctx.attr(values))
        }
    };
    Some(state.results(&[ty]).or_at(loc))
});

pub(crate) fn fold<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    use Opcode::*;
    let folding = Folding { op, opcode: Opcode::of(op)?, constants };
    match folding.opcode {
        Add => folding.add(),
        Sub => folding.sub(),
        Mul => folding.mul(),
        IntDiv => folding.intdiv(),
        Equal => folding.equal(),
        Greater | GreaterEqual => folding.evaluate_splats(),
        Reciprocal => require(folding.result_type().element().is_float())
            .and_then(|()| folding.evaluate_splats()),
        Cast => folding.unchanged().or_else(|| folding.evaluate_splats()),
        Abs => folding.abs(),
        Negate => folding.negate(),
        Select => folding.select(),
        ArgMax | ArgMin => folding.arg_extreme(),
        opcode if opcode.is_reduction() => folding.unchanged_if(folding.has_unit_axis()),
        Concat => folding.concat(),
        Reverse => folding.unchanged_if(
            folding.has_unit_axis() || folding.splat(folding.input_position()).is_some(),
        ),
        Pad => folding.unchanged_if(
            folding.shape_values(ops::Pad::OPERANDS.padding)?.iter().all(|&side| side == 0),
        ),
        Tile => folding.unchanged_if(
            folding
                .shape_values(ops::Tile::OPERANDS.multiples)?
                .iter()
                .all(|&multiple| multiple == 1),
        ),
        Reshape => folding.reshape(),
        Slice => folding.slice(),
        Transpose => folding.transpose(),
        Resize => folding.resize(),
        opcode if opcode.makes_shape() => {
            let values = shapes::all_known(&shapes::expression(op, &folding).ok()?)?;
            Some(indices_attr(op.ctx(), &values).into())
        }
        _ => None,
    }
}

/// An op that is being folded, with the constants of its operands.
struct Folding<'a, 'b> {
    op: Op<'a>,
    opcode: Opcode,
    constants: &'b Constants<'a>,
}

impl Operands for Folding<'_, '_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        self.op.dims(index)
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        query::integers(self.op.operand(index).ty(), self.constants[index]?)
    }
}

impl<'a> Folding<'a, '_> {
    fn result_type(&self) -> Type<'a> {
        self.op.only_result().ty()
    }

    fn input_position(&self) -> usize {
        self.opcode.position(self.op, Role::Input)
    }

    fn input(&self) -> Value<'a> {
        self.op.operand(self.input_position())
    }

    fn shape_values(&self, operand: OperandKey) -> Option<Dims> {
        self.integers(operand.position())
    }

    /// The input, if it has the result's type.
    fn unchanged(&self) -> Option<Folded> {
        with_result_type(self.op, self.input()).map(Folded::from)
    }

    fn unchanged_if(&self, condition: bool) -> Option<Folded> {
        require(condition).and_then(|()| self.unchanged())
    }

    fn has_unit_axis(&self) -> bool {
        crate::axis(self.op)
            .and_then(|axis| self.input().ty().shape()?.get(usize::try_from(axis).ok()?))
            == Some(&1)
    }

    /// The result's type, if a dense attribute can have it.
    fn constant_type(&self) -> Option<Type<'a>> {
        let ty = self.result_type();
        (ty.static_shape().is_some() && is_plain(ty)).then_some(ty)
    }

    /// What the evaluator makes of an op whose operands are all splats.
    fn evaluate_splats(&self) -> Option<Folded> {
        require((0..self.constants.len()).all(|index| self.splat(index).is_some()))?;
        self.constant_type()?;
        let operands: SmallVec<[_; 3]> =
            self.constants.iter().flatten().map(|attr| attr.id()).collect();
        let evaluator = self.op.dialect_interface::<ConstantEvaluator>()?;
        evaluator.0(self.op, &operands).map(Folded::from)
    }
}

/// `operand`, if it has the type of the op's result.
fn with_result_type<'a>(op: Op<'_>, operand: Value<'a>) -> Option<Value<'a>> {
    (operand.type_id() == op.only_result().type_id()).then_some(operand)
}

/// Whether the elements are integers or floats. Those of other types do not mean what they store.
fn is_plain(ty: Type<'_>) -> bool {
    ty.element().is_integer() || ty.element().is_float()
}

/// Replaces an op by its input, if that has the result's type.
fn bypass(rw: &mut tilir_ir::rewrite::Rewriter<'_>, id: OpId) -> Option<()> {
    let input = with_result_type(rw.op(id), Role::Input.of(rw.op(id)))?;
    rw.replace(id, &[input.id()]);
    Some(())
}
