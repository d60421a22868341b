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
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, Folded, Materialize, require};

use crate::build::indices_attr;
use crate::ops::{CONST, CONST_SHAPE, Opcode};
use crate::shapes::{self, Dims, Operands};
use crate::types::shape_length;
use crate::{is_tosa_tensor, query};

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
    let def = match shape_length(result) {
        Some(_) => &CONST_SHAPE,
        None => {
            require(is_tosa_tensor(result) && held.shape() == result.shape()).map(|()| &CONST)?
        }
    };
    Some(OpState::new(def, loc).attr("values", values).results(&[ty]))
});

pub(crate) fn fold<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    use Opcode::*;
    let folding = Folding { op, constants };
    match Opcode::of(op)? {
        Add => folding.add(),
        Sub => folding.sub(),
        Mul => folding.mul(),
        IntDiv => folding.intdiv(),
        Equal => folding.equal(),
        Greater | GreaterEqual => folding.of_splats(),
        Reciprocal => {
            require(op.result(0).ty().element().is_float()).and_then(|()| folding.of_splats())
        }
        Cast => folding.unchanged().or_else(|| folding.of_splats()),
        Abs => folding.abs(),
        Negate => folding.negate(),
        Select => folding.select(),
        ArgMax | ArgMin => folding.arg_extreme(),
        opcode if opcode.is_reduction() => folding.unchanged_if(folding.has_unit_axis()),
        Concat => folding.concat(),
        Reverse => folding.unchanged_if(folding.has_unit_axis() || folding.splat(0).is_some()),
        Pad => folding.unchanged_if(folding.integers(1)?.iter().all(|&side| side == 0)),
        Tile => folding.unchanged_if(folding.integers(1)?.iter().all(|&multiple| multiple == 1)),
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
        self.op.result(0).ty()
    }

    /// The first operand, if it has the result's type.
    fn unchanged(&self) -> Option<Folded> {
        keeps_type(self.op).then(|| self.op.operand(0).into())
    }

    fn unchanged_if(&self, condition: bool) -> Option<Folded> {
        require(condition).and_then(|()| self.unchanged())
    }

    fn has_unit_axis(&self) -> bool {
        crate::axis(self.op).and_then(|axis| self.dims(0)?.get(usize::try_from(axis).ok()?))
            == Some(&1)
    }

    /// The result's type, if a dense attribute can have it.
    fn constant_type(&self) -> Option<Type<'a>> {
        let ty = self.result_type();
        (ty.static_shape().is_some() && is_plain(ty)).then_some(ty)
    }

    /// What the evaluator makes of an op whose operands are all splats.
    fn of_splats(&self) -> Option<Folded> {
        require((0..self.constants.len()).all(|index| self.splat(index).is_some()))?;
        self.constant_type()?;
        let operands: SmallVec<[_; 3]> =
            self.constants.iter().flatten().map(|attr| attr.id()).collect();
        let evaluator = self.op.dialect_interface::<ConstantEvaluator>()?;
        evaluator.0(self.op, &operands).map(Folded::from)
    }
}

fn keeps_type(op: Op<'_>) -> bool {
    op.operand(0).type_id() == op.result(0).type_id()
}

/// Whether the elements are integers or floats. Those of other types do not mean what they store.
fn is_plain(ty: Type<'_>) -> bool {
    ty.element().is_integer() || ty.element().is_float()
}

/// Replaces an op by its first operand, if that has the result's type.
fn bypass(rw: &mut tilir_ir::rewrite::Rewriter<'_>, id: OpId) -> Option<()> {
    require(keeps_type(rw.op(id)))?;
    rw.replace(id, &[rw.op(id).operand(0).id()]);
    Some(())
}
