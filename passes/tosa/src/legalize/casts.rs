//! Casts that the target lacks, and ops that it has only for a wider type.

use smallvec::smallvec;
use tilir_ir::decl::OperandIndex;
use tilir_ir::rewrite::require;
use tilir_ir::{AttrId, OpState, TypeId, ValueId};
use tilir_tosa::signatures::ElementType::{self, *};
use tilir_tosa::signatures::Signature;
use tilir_tosa::{Opcode, Role, ops};

use super::{Change, Rewrite};

/// The types that values may pass through, the narrowest first.
const INTERMEDIATE_TYPES: [(ElementType, TypeId); 5] = [
    (I8, TypeId::I8),
    (I16, TypeId::I16),
    (I32, TypeId::I32),
    (F16, TypeId::F16),
    (F32, TypeId::F32),
];

/// Whether `wide` has every value of `narrow`.
fn holds(wide: ElementType, narrow: ElementType) -> bool {
    match narrow {
        I1 => wide != I1,
        I8 => matches!(wide, I16 | I32 | I64 | F16 | Bf16 | F32),
        I16 => matches!(wide, I32 | I64 | F32),
        I32 => wide == I64,
        F8E4M3 | F8E5M2 => matches!(wide, F16 | Bf16 | F32),
        F16 | Bf16 => wide == F32,
        _ => false,
    }
}

fn is_integer(ty: ElementType) -> bool {
    ty <= I64
}

/// Whether two casts give what one from `from` to `to` does, for every input.
fn is_exact_route(from: ElementType, via: ElementType, to: ElementType) -> bool {
    match (from, via, to) {
        // Both steps drop high bits.
        (I64, I32, I8 | I16) => true,
        // f32 rounds only integers that are far from zero, and beyond the range of these types.
        (I32, F32, I1 | F8E4M3 | F8E5M2) => true,
        // A cast from a float saturates, where one between integers wraps.
        _ if is_integer(from) && !is_integer(via) && is_integer(to) && to != I1 => {
            holds(via, from) && holds(to, from)
        }
        _ => holds(via, from),
    }
}

/// Whether the op gives the same values if its data has a wider type.
pub(super) fn can_widen(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        Reshape
            | Reverse
            | Slice
            | Tile
            | Transpose
            | Gather
            | RowGather
            | Scatter
            | Concat
            | Select
    ) || matches!(opcode, ReduceMax | ReduceMin | MaxPool2d | Maximum | Minimum)
        || matches!(opcode, Add | Sub | Abs | ReduceSum | Equal | Greater | GreaterEqual | ArgMax)
}

impl Rewrite<'_> {
    /// Whether there is a cast, or a replacement for one that needs no other cast.
    fn casts_directly(&self, from: ElementType, to: ElementType) -> bool {
        self.supports(Opcode::Cast, &[from, to])
            || to == I1 && self.supports(Opcode::Equal, &[from, I1]) && !is_integer(from)
            || from == I1 && self.supports(Opcode::Select, &[to]) && !is_integer(to)
    }

    fn exact_route(&self, from: ElementType, to: ElementType) -> Option<TypeId> {
        let works = |via| {
            is_exact_route(from, via, to)
                && self.casts_directly(from, via)
                && self.casts_directly(via, to)
        };
        INTERMEDIATE_TYPES.into_iter().find(|&(via, _)| works(via)).map(|(_, via)| via)
    }

    /// A cast between `from` and `to` that the target lacks.
    pub(super) fn unsupported_cast(
        &mut self,
        from: ElementType,
        to: ElementType,
    ) -> Option<(ValueId, Change)> {
        let (input, output) = (self.input(), self.result_element());
        if from == to {
            return Some((input, Change::NeedlessCast));
        }
        if self.casts_directly(from, to) {
            return Some((self.boolean_cast(to == I1)?, Change::BooleanCast));
        }
        // Each step of a route is direct, so no step is routed again.
        let narrows = (from == I64 || to == I64)
            && self.casts_directly(from, I32)
            && self.casts_directly(I32, to);
        let exact = self.exact_route(from, to).map(|via| (via, Change::RoutedCast));
        let (via, change) = exact.or(narrows.then_some((TypeId::I32, Change::CastThroughI32)))?;
        let between = self.cast(input, via);
        Some((self.cast(between, output), change))
    }

    /// The replacement for a cast between a float and a boolean.
    fn boolean_cast(&mut self, makes_boolean: bool) -> Option<ValueId> {
        let (input, output) = (self.input(), self.result_element());

        Some(if makes_boolean {
            // A cast to i8 on the way would make 0.25 false. NaN equals nothing, so it stays true.
            let zero = self.splat_like(input, self.ty(input).element().id(), 0.0)?;
            let is_zero = self.create_result(ops::EQUAL::build(input, zero));
            self.create_result(ops::LOGICAL_NOT::build(is_zero))
        } else {
            let (one, zero) =
                (self.splat_like(input, output, 1.0)?, self.splat_like(input, output, 0.0)?);
            self.create_result(ops::SELECT::build(input, one, zero))
        })
    }

    /// A cast with `input_unsigned`, as signed casts and a mask.
    pub(super) fn unsigned_cast(&mut self) -> Option<(ValueId, Change)> {
        let (mut value, output) = (self.input(), self.result_element());
        let (width, to) = (self.ty(value).element().width()?, self.ctx().ty(output));
        // The sign matters only where the result has room for it to show.
        if to.is_float() || to.width()? > width {
            let mask = self.scalar_like(
                value,
                self.ctx()
                    .int_attr(TypeId::I32, (1 << Some(width).filter(|&width| width < 32)?) - 1),
            )?;
            let extended = self.cast(value, TypeId::I32);
            value = self.create(ops::BITWISE_AND::build(extended, mask))?;
        }
        Some((self.cast(value, output), Change::UnsignedCast))
    }

    /// The op in the narrowest type that the target has it for and that holds its data.
    pub(super) fn widened(&mut self, signature: Signature) -> Option<(ValueId, Change)> {
        let opcode = signature.opcode();
        require(can_widen(opcode))?;
        // A comparison or an argmax keeps its result type.
        let widens_result = opcode.has_role(Role::SameElement);
        let mut types: Vec<_> = signature.types().collect();
        let narrow = types[0];
        // A sum is the same in i32 once it is cut to its width, but not so for floats, nor for a boolean's "any".
        let is_arithmetic =
            matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Abs | Opcode::ReduceSum);
        let can_cast =
            |from, to| self.casts_directly(from, to) || self.exact_route(from, to).is_some();
        let (_, wide) = INTERMEDIATE_TYPES.into_iter().find(|&(wide, _)| {
            types[0] = wide;
            (!is_arithmetic || wide == I32 && narrow != I1)
                && holds(wide, narrow)
                && self.supports(opcode, &types)
                && can_cast(narrow, wide)
                && (!widens_result || can_cast(wide, narrow))
        })?;
        let mut state = OpState::like(self.op());
        let positions: Vec<usize> = match widens_result {
            true => opcode.positions(self.op(), Role::SameElement).collect(),
            false => (0..state.operands.len()).collect(),
        };
        for position in positions {
            state.operands[position] = self.cast(state.operands[position], wide);
        }
        if widens_result {
            state.result_types = smallvec![self.ctx().ty(self.result_type()).with_element(wide)];
        }
        let value = self.create(state)?;
        Some((self.cast(value, self.result_element()), Change::Widened))
    }

    /// A product of mixed or narrow floats with an f32 result, on operands that are cast to f32.
    pub(super) fn product_in_f32(&mut self, signature: Signature) -> Option<(ValueId, Change)> {
        let types: Vec<_> = signature.types().collect();
        let (factors, sums) = types.split_at(2);
        let can_widen = |&ty: &ElementType| {
            ty == F32 || !is_integer(ty) && holds(F32, ty) && self.casts_directly(ty, F32)
        };
        if factors == [F32, F32]
            || !factors.iter().all(can_widen)
            || sums.iter().any(|&ty| ty != F32)
        {
            return None;
        }
        let mut state = OpState::like(self.op());
        let zero = self.constant(&[1], self.ctx().float_attr(TypeId::F32, 0.0))?;
        for (data, zero_point) in
            [(Role::Input, Role::InputZeroPoint), (Role::Weight, Role::WeightZeroPoint)]
        {
            let data = data.position_in(self.op());
            state.operands[data] = self.cast(state.operands[data], TypeId::F32);
            state.operands[zero_point.position_in(self.op())] = zero;
        }
        Some((self.create(state)?, Change::Widened))
    }

    /// Values of i64 go only with indices of i64.
    pub(super) fn with_wide_indices(&mut self, opcode: Opcode) -> Option<(ValueId, Change)> {
        let applies = self.supports(opcode, &[I64, I64]);
        applies.then(|| (self.with_operand_cast(Role::Indices, TypeId::I64), Change::Widened))
    }

    /// No version has an argmax from i32 to i32, which is what narrowing one of i64 leaves.
    pub(super) fn arg_extreme_in_f32(&mut self) -> Option<(ValueId, Change)> {
        let applies =
            self.result_element() == TypeId::I32 && self.supports(Opcode::Cast, &[I32, F32]);
        applies.then(|| (self.with_operand_cast(Role::Input, TypeId::F32), Change::ArgMaxInF32))
    }

    fn with_operand_cast(&mut self, role: Role, element: TypeId) -> ValueId {
        let (mut state, index) = (OpState::like(self.op()), role.position_in(self.op()));
        state.operands[index] = self.cast(state.operands[index], element);
        self.builder().create_value(state)
    }

    /// A clamp of integers, for which there is a maximum and a minimum in more types.
    pub(super) fn clamp_in_two_steps(&mut self) -> Option<(ValueId, Change)> {
        let (clamp, input) = (ops::Clamp(self.op()), self.input());
        let (least, most) = (clamp.min_val().id(), clamp.max_val().id());
        let (least, most) = (self.scalar_like(input, least)?, self.scalar_like(input, most)?);
        let raised = self.create_result(ops::MAXIMUM::build(input, least));
        Some((self.create_result(ops::MINIMUM::build(raised, most)), Change::Clamp))
    }

    /// A float constant that broadcasts against `other`.
    fn splat_like(&mut self, other: ValueId, element: TypeId, value: f64) -> Option<ValueId> {
        self.scalar_like(other, self.ctx().float_attr(element, value))
    }

    fn scalar_like(&mut self, other: ValueId, value: AttrId) -> Option<ValueId> {
        self.constant(&vec![1; self.ty(other).rank()?], value)
    }
}
