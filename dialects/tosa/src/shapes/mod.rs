//! The shape rules: each op's result extents and the conditions on them, written once.
//!
//! The verifier, `tosa-validate`, shape inference, the builders and the evaluator all run these rules. They differ
//! in where the operands' extents come from ([`Operands`]) and in what is an error ([`Strictness`]).
//!
//! An extent is never negative, so [`DYNAMIC`] stands for an unknown one, as it does in a type. The values of a
//! `!tosa.shape` or an attribute may be any integers, so there an unknown one is `None`.

mod block_scaled;
mod elementwise;
mod expression;
mod extent;
mod layout;
mod matrix;
mod window;

use std::fmt::Arguments;

pub use expression::expression;
pub(crate) use expression::inferred_length;
pub use extent::refine;
use extent::{Extent, compatible, unify};
pub(crate) use extent::{shown, shown_values};
use smallvec::{SmallVec, smallvec};
use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;
pub use window::Window;

use crate::Role;
use crate::ops::Opcode;
use crate::types::{BlockScaled, shape_length};

/// Extents, or the values of a `!tosa.shape` that are all known. The padding of a tensor of rank 6 stays off the heap.
pub type Dims = SmallVec<[i64; 12]>;

/// The extents of each result of an op; `None` where the rank is not known.
pub type ResultShapes = SmallVec<[Option<Dims>; 2]>;

/// The values of a `!tosa.shape`, each of which may be unknown.
pub type ShapeValues = SmallVec<[Option<i64>; 8]>;

/// The values, if none is unknown.
pub fn all_known(values: &[Option<i64>]) -> Option<Dims> {
    values.iter().copied().collect()
}

fn known(values: &[i64]) -> ShapeValues {
    values.iter().copied().map(Some).collect()
}

/// What is known of the values of the shape operand at `index`.
fn values_of(op: Op<'_>, operands: &dyn Operands, index: usize) -> ShapeValues {
    let unknown = || smallvec![None; shape_length(op.operand(index).ty()).unwrap_or(1)];
    match operands.integers(index) {
        Some(values) => known(&values),
        None => operands.partial_integers(index).unwrap_or_else(unknown),
    }
}

/// What is known about the operands of an op, by their positions.
pub trait Operands {
    /// The extents of a tensor operand; `None` if its rank is not known.
    fn dims(&self, index: usize) -> Option<&[i64]>;

    /// The values of a `!tosa.shape` operand, or the one value of a scalar integer tensor, if all are known.
    fn integers(&self, index: usize) -> Option<Dims>;

    /// What is known of a `!tosa.shape` operand for which [`integers`](Self::integers) has no answer.
    fn partial_integers(&self, _index: usize) -> Option<ShapeValues> {
        None
    }
}

/// The operands as their types and constant definitions tell.
impl Operands for Op<'_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        self.operand(index).ty().shape()
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        let operand = self.operand(index);
        crate::query::integers(operand.ty(), operand.constant()?)
    }
}

/// Which conditions a rule enforces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Those that MLIR's verifier enforces, so that whatever its tools write can be read.
    Verifier,
    /// The same conditions, but every extent that can be derived is, and must fit the result's type.
    Inference,
    /// Every condition of the specification.
    Specification,
}

/// The extents of each result of a verified op: what its rule derives, joined with what its type
/// says. A result is `None` if it is no tensor or its rank stays unknown. Control flow, variables
/// and `tosa.custom` have no rule.
pub fn result_shapes(
    op: Op<'_>,
    operands: &dyn Operands,
    strictness: Strictness,
) -> Result<ResultShapes> {
    let mut shapes: ResultShapes =
        op.results().types().map(|ty| ty.shape().map(Dims::from_slice)).collect();
    if let Some(opcode) = Opcode::of(op) {
        Rule { derived: Some(&mut shapes), ..Rule::new(op, opcode, operands, strictness) }.run()?;
    }
    Ok(shapes)
}

/// The extents of the `count` results of an op that is being built, and has none yet.
pub(crate) fn inferred_shapes(op: Op<'_>, opcode: Opcode, count: usize) -> Result<ResultShapes> {
    let mut shapes = smallvec![None; count];
    Rule { derived: Some(&mut shapes), ..Rule::new(op, opcode, &op, Strictness::Inference) }
        .run()?;
    Ok(shapes)
}

/// Checks every condition that the specification puts on the shapes of a verified op.
pub fn check_exact(op: Op<'_>) -> Result {
    Opcode::of(op).map_or(Ok(()), |opcode| check(op, opcode, &op, Strictness::Specification))
}

/// Checks the conditions on the shapes of an op, whose opcode is given.
pub fn check(
    op: Op<'_>,
    opcode: Opcode,
    operands: &dyn Operands,
    strictness: Strictness,
) -> Result {
    Rule::new(op, opcode, operands, strictness).run()
}

/// One application of an op's rule, with the helpers that rules share.
struct Rule<'a> {
    op: Op<'a>,
    opcode: Opcode,
    operands: &'a dyn Operands,
    strictness: Strictness,
    /// A rule states the extents of its results in order. This many have been stated.
    stated_results: usize,
    /// Receives the extents of each result.
    derived: Option<&'a mut ResultShapes>,
}

impl<'a> Rule<'a> {
    fn new(op: Op<'a>, opcode: Opcode, operands: &'a dyn Operands, strictness: Strictness) -> Self {
        Self { op, opcode, operands, strictness, stated_results: 0, derived: None }
    }

    fn run(&mut self) -> Result {
        use Opcode::*;
        match self.opcode {
            Clamp | Erf | Sigmoid | Tanh | Table | Abs | BitwiseNot | Ceil | Clz | Exp | Floor
            | Log | Reciprocal | Rsqrt | Cos | Sin | LogicalNot | Negate | Cast => {
                self.same_shape()
            }
            Identity | ApplyScale if self.strictness == Strictness::Verifier => Ok(()),
            Identity | ApplyScale => self.same_shape(),
            Add | Sub | Pow | BitwiseAnd | BitwiseOr | BitwiseXor | LogicalLeftShift
            | LogicalRightShift | ArithmeticRightShift | IntDiv | LogicalAnd | LogicalOr
            | LogicalXor | Maximum | Minimum | Mul | Equal | Greater | GreaterEqual | Select => {
                self.broadcast()
            }
            Rescale => self.rescale(),
            ArgMax | ArgMin => self.arg_extreme(),
            ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum => {
                self.reduce()
            }
            AvgPool2d | MaxPool2d | AvgPool2dAdaptive | MaxPool2dAdaptive => self.pool(),
            Conv2d | Conv3d | DepthwiseConv2d => self.convolution(),
            Conv2dBlockScaled => self.block_scaled_convolution(),
            TransposeConv2d => self.transposed_convolution(),
            Resize => self.resize(),
            Fft2d => self.fft(),
            Rfft2d => self.real_fft(),
            MatMul | MatMulT => self.matmul(),
            MatMulTBlockScaled => self.block_scaled_matmul(),
            Gather | RowGather => self.gather(self.position(Role::Input)),
            RowGatherBlockScaled => self.block_scaled_gather(),
            Scatter => self.scatter(),
            Concat => self.concat(),
            Pad => self.pad(),
            Reshape => self.reshape(),
            ReshapeBlockScaled => self.block_scaled_reshape(),
            Reverse => self.reverse(),
            Slice => self.slice(),
            Tile => self.tile(),
            Transpose => self.transpose(),
            CastFromBlockScaled => self.cast_from_block_scaled(),
            CastToBlockScaled => self.cast_to_block_scaled(),
            ConstShape | Dim | AddShape | SubShape | MulShape | DivCeilShape | DivFloorShape
            | ModShape | MaxShape | MinShape | Exp2Shape | Log2CeilShape | Log2FloorShape
            | ConcatShape | SliceShape | AssertEqualShape => self.shape_op(),
            Const | Custom | CondIf | WhileLoop | Yield | Variable | VariableRead
            | VariableWrite => Ok(()),
        }
    }

    fn position(&self, role: Role) -> usize {
        self.opcode.position(self.op, role)
    }

    fn dims(&self, operand: impl OperandIndex) -> Option<&'a [i64]> {
        self.operands.dims(operand.position_in(self.op))
    }

    fn input_dims(&self) -> Option<&'a [i64]> {
        self.dims(self.position(Role::Input))
    }

    /// The extents of an operand whose rank is `N`.
    fn dims_of_rank<const N: usize>(&self, operand: impl OperandIndex) -> Result<[i64; N]> {
        let index = operand.position_in(self.op);
        let Some(dims) = self.dims(index) else { return Ok([DYNAMIC; N]) };
        dims.try_into().map_err(|_| {
            self.op
                .error(format_args!("operand {index} has rank {}, but needs rank {N}", dims.len()))
        })
    }

    /// The extents of the input of an op that keeps its rank. If it has no rank, it takes
    /// the result's, or else `rank`.
    fn input_of_result_rank(&self, rank: Option<usize>) -> Option<Dims> {
        match self.input_dims() {
            Some(dims) => Some(dims.into()),
            None => Some(smallvec![DYNAMIC; self.declared().map(<[i64]>::len).or(rank)?]),
        }
    }

    /// The values of a shape operand.
    fn integers(&self, operand: impl OperandIndex) -> ShapeValues {
        values_of(self.op, self.operands, operand.position_in(self.op))
    }

    /// The value of a scalar operand, if it is known.
    fn scalar(&self, operand: impl OperandIndex) -> Option<i64> {
        self.operands.integers(operand.position_in(self.op))?.first().copied()
    }

    /// The type of the next result to be stated; `None` in an op that is being built.
    fn result_type(&self) -> Option<Type<'a>> {
        self.op.results().get(self.stated_results).map(Value::ty)
    }

    /// The extents in the [`result_type`](Self::result_type).
    fn declared(&self) -> Option<&'a [i64]> {
        self.result_type()?.shape()
    }

    /// The op's axis, which must be less than `rank`.
    fn axis(&self, rank: usize) -> Result<usize> {
        let axis = crate::axis(self.op).unwrap_or_default();
        let error = || {
            self.op.error(format_args!(
                "has axis {axis}, but a tensor of rank {rank} has axes 0 to {}",
                rank.max(1) - 1
            ))
        };
        usize::try_from(axis).ok().filter(|&axis| axis < rank).ok_or_else(error)
    }

    fn is_strict(&self) -> bool {
        self.strictness == Strictness::Specification
    }

    /// A condition of the specification that the verifier leaves to validation.
    fn strictly(&self, holds: bool, message: Arguments<'_>) -> Result {
        ensure!(self.op, holds || !self.is_strict(), "{message}");
        Ok(())
    }

    /// A derived extent that the verifier does not compare with the result's type.
    fn unverified(&self, size: i64) -> i64 {
        if self.strictness == Strictness::Verifier { DYNAMIC } else { size }
    }

    /// The one size of an extent that two operands share.
    fn agree(&self, what: &str, a: i64, b: i64) -> Result<i64> {
        unify(a, b).ok_or_else(|| {
            self.op.error(format_args!("has operands that differ in {what}: {a} and {b}"))
        })
    }

    /// Like [`agree`](Self::agree), for a condition that the verifier leaves to validation.
    fn agree_strictly(&self, what: &str, a: i64, b: i64) -> Result<i64> {
        if self.is_strict() { self.agree(what, a, b) } else { Ok(unify(a, b).unwrap_or(a)) }
    }

    fn size(&self, extent: Extent) -> Result<i64> {
        extent.size().ok_or_else(|| {
            self.op.error(format_args!("gives an extent of {extent}, which exceeds 64 bits"))
        })
    }

    /// States the extents of the next result, which its type must allow.
    fn result(&mut self, dims: &[i64]) -> Result {
        let ty = self.result_type();
        if let Some(ty) = ty {
            ensure!(
                self.op,
                ty.shape().is_none_or(|declared| compatible(declared, dims)),
                "has result type '{ty}', but its operands give the shape {}",
                shown(dims)
            );
        }
        if self.strictness != Strictness::Verifier {
            let is_positive = dims.iter().all(|&size| size > 0 || size == DYNAMIC);
            ensure!(
                self.op,
                is_positive,
                "gives the shape {}, but extents must be positive",
                shown(dims)
            );
            if let Some(scaled) = ty.and_then(|ty| ty.element().downcast::<BlockScaled>()) {
                let block = scaled.block_shape.size();
                ensure!(
                    self.op,
                    scaled.divides(dims),
                    "gives the shape {}, but the last axis must hold blocks of {block}",
                    shown(dims)
                );
            }
        }
        if let Some(derived) = &mut self.derived {
            let shape = &mut derived[self.stated_results];
            *shape = refine(shape.as_deref(), dims);
        }
        self.stated_results += 1;
        Ok(())
    }
}
