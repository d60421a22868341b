//! The rewrite of one op: which one applies, and the means to build its replacement.

use std::sync::Arc;

use tilir_ir::prelude::*;
use tilir_tosa::signatures::{ElementType, Signature};
use tilir_tosa::target::{Extension, Feature, Target};
use tilir_tosa::{Opcode, Role, RoundingMode, build, ops};

use super::Change;
use crate::edit::replace;
use crate::validate::is_plain_product;

/// New ops go before the op that they replace, and take its location.
pub(super) struct Rewrite<'a> {
    pub(super) ir: &'a mut Ir,
    /// Held apart from the IR, so that types can be looked at while ops are made.
    ctx: &'a Context,
    op: OpId,
    target: Target,
}

impl<'a> Rewrite<'a> {
    /// Replaces an op that the target lacks, if a rewrite applies, and returns the new ops.
    pub(super) fn apply(ir: &mut Ir, op: OpId, target: Target) -> Option<(Change, Vec<OpId>)> {
        let (ctx, before) = (Arc::clone(ir.ctx()), ir.op(op).prev().map(Op::id));
        let mut rewrite = Rewrite { ir, ctx: &ctx, op, target };
        let outcome =
            rewrite.choose().map(|(value, change)| (rewrite.with_result_type(value), change));
        let earlier = std::iter::successors(ir.op(op).prev(), |op| op.prev());
        let mut made: Vec<_> = earlier.map(Op::id).take_while(|&id| Some(id) != before).collect();
        let Some((value, change)) = outcome else {
            made.into_iter().for_each(|id| ir.erase(id));
            return None;
        };
        replace(ir, op, value);
        made.reverse();
        Some((change, made))
    }

    fn choose(&mut self) -> Option<(ValueId, Change)> {
        use Opcode::*;
        let (op, is_draft) = (self.op(), self.target.has(Feature::Draft));
        let opcode = Opcode::of(op).filter(|_| op.num_results() == 1)?;
        if opcode == Cast && ops::Cast(op).input_unsigned() {
            let columns = [ops::Cast(op).input(), ops::Cast(op).output()]
                .map(|value| ElementType::of(value.ty()));
            let is_supported = is_draft && self.supports(Cast, &[columns[0]?, columns[1]?]);
            return if is_supported { None } else { self.unsigned_cast() };
        }
        let signature = Signature::of(op, opcode, |ty| ElementType::of(self.ctx.ty(ty))).ok()?;
        if signature.is_supported_by(self.target) {
            return match opcode {
                MatMul if !is_draft && !is_plain_product(op) => self.batched_matmul(),
                Rescale => self.single_rounding(),
                Pow => self.whole_power(),
                _ => None,
            };
        }
        if tilir_tosa::mentioned_types(op).any(|ty| ty.is_tensor() && ElementType::of(ty).is_none())
        {
            return None;
        }
        let mut types = signature.types();
        let first = types.next()?;
        // An operator of the draft is worth rewriting only if some target has it for these types.
        let is_new = !is_draft && signature.is_supported_by(Target::EVERYTHING);
        match opcode {
            Cast => self.unsupported_cast(first, types.next()?),
            ArgMin if is_new => self.argmin(),
            AvgPool2dAdaptive | MaxPool2dAdaptive if is_new => self.adaptive_pool(),
            MatMulT if is_new => self.transposed_matmul(),
            RowGather | RowGatherBlockScaled if is_new => self.row_gather(),
            ReshapeBlockScaled if is_new => self.with_opcode(Reshape, Change::Operator),
            BitwiseAnd if first == ElementType::I1 => self.with_opcode(LogicalAnd, Change::Logical),
            BitwiseOr if first == ElementType::I1 => self.with_opcode(LogicalOr, Change::Logical),
            BitwiseXor if first == ElementType::I1 => self.with_opcode(LogicalXor, Change::Logical),
            BitwiseNot if first == ElementType::I1 => self.with_opcode(LogicalNot, Change::Logical),
            MatMul | Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d => {
                self.product_in_f32(signature)
            }
            Gather | Scatter if first == ElementType::I64 => self.with_wide_indices(opcode),
            ArgMax | ArgMin if first == ElementType::I32 => self.arg_extreme_in_f32(),
            Clamp if matches!(first, ElementType::I16 | ElementType::I32 | ElementType::I64) => {
                self.clamp_in_two_steps()
            }
            _ => self.widened(signature),
        }
    }

    /// The op's result may know more or less of its shape than the value that replaces it.
    fn with_result_type(&mut self, value: ValueId) -> ValueId {
        let ty = self.result_type();
        if self.ty(value) == ty { value } else { self.create_result(ops::IDENTITY::build(value)) }
    }

    /// INEXACT_ROUND allows any result close to that of SINGLE_ROUND.
    fn single_rounding(&mut self) -> Option<(ValueId, Change)> {
        let is_inexact = ops::Rescale(self.op()).rounding_mode() == RoundingMode::Inexact;
        (is_inexact && !self.target.has(Feature::Extension(Extension::InexactRound))).then(|| {
            let key = ops::Rescale::ATTRS.rounding_mode;
            let state = OpState::like(self.op()).with(self.ctx, key, RoundingMode::Single);
            (self.builder().create_value(state), Change::Rounding)
        })
    }

    pub(super) fn supports(&self, opcode: Opcode, columns: &[ElementType]) -> bool {
        Signature::new(opcode, columns).is_supported_by(self.target)
    }

    pub(super) fn op(&self) -> Op<'_> {
        self.ir.op(self.op)
    }

    pub(super) fn ctx(&self) -> &'a Context {
        self.ctx
    }

    pub(super) fn ty(&self, value: ValueId) -> Type<'a> {
        self.ctx.ty(self.ir.value(value).type_id())
    }

    pub(super) fn input(&self) -> ValueId {
        Role::Input.of(self.op()).id()
    }

    pub(super) fn result_type(&self) -> TypeId {
        self.op().only_result().type_id()
    }

    pub(super) fn result_element(&self) -> TypeId {
        self.op().only_result().ty().element().id()
    }

    /// Makes an op whose result type is given or inferred; `None` if its operands imply none.
    pub(super) fn create(&mut self, state: OpState) -> Option<ValueId> {
        let op = self.builder().try_create(state).ok()?;
        Some(self.ir.op(op).only_result().id())
    }

    /// Makes an op with the result type of the one that it replaces.
    pub(super) fn create_result(&mut self, state: OpState) -> ValueId {
        let ty = self.result_type();
        self.builder().create_value(state.results(&[ty]))
    }

    pub(super) fn builder(&mut self) -> tilir_ir::Builder<'_> {
        self.ir.builder(Position::Before(self.op), self.ir.op(self.op).loc())
    }

    /// `value` with another element type; itself if it has that one.
    pub(super) fn cast(&mut self, value: ValueId, element: TypeId) -> ValueId {
        let ty = self.ty(value);
        if ty.element() == element {
            value
        } else {
            self.builder()
                .create_value(ops::CAST::build(value).results(&[ty.with_element(element)]))
        }
    }

    /// `value` with another shape; itself if it has that one.
    pub(super) fn reshape(&mut self, value: ValueId, dims: &[i64]) -> ValueId {
        if self.ty(value).shape() == Some(dims) {
            value
        } else {
            build::reshape(&mut self.builder(), value, dims)
        }
    }

    /// A splat of a number.
    pub(super) fn constant(&mut self, dims: &[i64], number: AttrId) -> Option<ValueId> {
        build::splat(&mut self.builder(), dims, number)
    }
}
