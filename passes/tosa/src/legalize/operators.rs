//! Operators and forms that TOSA 1.0 lacks, in terms of those that it has.

use tilir_ir::prelude::*;
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, Role, build, constant_elements, ops, scalar_integer};

use super::{Change, Rewrite};

/// The most rows for each index of a `row_gather` that is rewritten; the offsets become a constant.
const MAX_ROWS: i64 = 1 << 20;

impl Rewrite<'_> {
    /// An argmax of the input in reversed order. Ties and NaN stay where they were.
    pub(super) fn argmin(&mut self) -> Option<(ValueId, Change)> {
        let mut input = self.input();
        if self.ty(input).element().width()? == 8 && self.ty(input).element().is_float() {
            input = self.cast(input, TypeId::F16);
        }
        let element = self.ty(input).element().id();
        let reversed = if self.ctx().ty(element).is_float() {
            let zero = self.constant(&[1], self.ctx().float_attr(element, 0.0))?;
            self.create(ops::NEGATE::build(input, zero, zero))?
        } else {
            // Unlike negation, this cannot overflow.
            self.create(ops::BITWISE_NOT::build(input))?
        };
        Some((self.create_with_same_attrs(&ops::ARGMAX, &[reversed]), Change::Operator))
    }

    /// A small whole power as products. Exporters square and cube signed values with `pow`, as in RMS norm and
    /// GELU, but no version defines it for a negative base.
    pub(super) fn whole_power(&mut self) -> Option<(ValueId, Change)> {
        let pow = ops::Binary(self.op());
        let (base, ty) = (pow.input1().id(), self.result_type());
        let exponent = constant_elements(pow.input2()).filter(|elements| elements.is_splat())?;
        let exponent = exponent.float_at(0)?.to_f64();
        let broadcasts = self.ty(base) != ty
            || pow.input2().ty().element_count() != Some(1)
                && self.ty(base).static_shape().is_none();
        if broadcasts || ![2.0, 3.0, 4.0].contains(&exponent) {
            return None;
        }
        let no_shift = self.constant(&[1], self.ctx().int_attr(TypeId::I8, 0))?;
        let square = self.create_result(ops::MUL::build(base, base, no_shift));
        if exponent == 2.0 {
            return Some((square, Change::Square));
        }
        let factor = if exponent == 3.0 { base } else { square };
        Some((self.create_result(ops::MUL::build(square, factor, no_shift)), Change::Power))
    }

    /// A pool with attributes in place of its constant shape operands.
    pub(super) fn adaptive_pool(&mut self) -> Option<(ValueId, Change)> {
        Some((self.create(build::plain_pool(self.op())?)?, Change::Operator))
    }

    pub(super) fn transposed_matmul(&mut self) -> Option<(ValueId, Change)> {
        let mut operands = self.op().operands().ids();
        let b = &mut operands[ops::MatMul::OPERANDS.b];
        let rank = self.ty(*b).rank()?;
        let mut perms: Dims = (0..rank as i64).collect();
        perms.swap(rank - 2, rank - 1);
        *b = self.create(ops::TRANSPOSE::build(self.ctx(), *b, &perms))?;
        Some((self.create_with_same_attrs(&ops::MATMUL, &operands), Change::Operator))
    }

    /// A product of any rank, with broadcast batches, as one of rank 3.
    pub(super) fn batched_matmul(&mut self) -> Option<(ValueId, Change)> {
        let matmul = ops::MatMul(self.op());
        let dims_of = |value: Value<'_>| value.ty().static_shape().map(Dims::from_slice);
        let (a, b, output) =
            (dims_of(matmul.a())?, dims_of(matmul.b())?, dims_of(matmul.output())?);
        let [mut left, mut right, a_zp, b_zp] =
            [matmul.a(), matmul.b(), matmul.a_zp(), matmul.b_zp()].map(Value::id);
        let (batches, &[rows, columns]) = output.split_last_chunk()?;
        let (depth, count) =
            (*a.last()?, i64::try_from(tilir_ir::types::element_count(batches)?).ok()?);
        // One matrix on the right, such as a layer's weights, is not copied for each batch: the batches become rows.
        let is_shared = b[..b.len() - 2].iter().all(|&size| size == 1);
        let (count, rows) = if is_shared { (1, count.checked_mul(rows)?) } else { (count, rows) };
        if !is_shared {
            left = self.with_batches(left, &a, batches)?;
            right = self.with_batches(right, &b, batches)?;
        }
        left = self.reshape(left, &[count, rows, depth]);
        right = self.reshape(right, &[count, depth, columns]);
        let (state, element) = (ops::MATMUL::build(left, right, a_zp, b_zp), self.result_element());
        let product = build::with_result_element(&mut self.builder(), state, element).ok()?;
        Some((self.reshape(product, &output), Change::BatchedProduct))
    }

    /// Repeats the matrices of `value`, whose shape is `dims`, to fill `batches`.
    fn with_batches(&mut self, value: ValueId, dims: &[i64], batches: &[i64]) -> Option<ValueId> {
        let full: Dims = batches.iter().chain(&dims[dims.len() - 2..]).copied().collect();
        let aligned: Dims =
            std::iter::repeat_n(1, full.len() - dims.len()).chain(dims.iter().copied()).collect();
        if aligned == full {
            return Some(value);
        }
        let multiples: Dims = full.iter().zip(&aligned).map(|(full, part)| full / part).collect();
        let value = self.reshape(value, &aligned);
        let multiples = build::const_shape(&mut self.builder(), &multiples);
        self.create(ops::TILE::build(value, multiples))
    }

    /// A gather whose indices list every row.
    pub(super) fn row_gather(&mut self) -> Option<(ValueId, Change)> {
        let op = self.op();
        let row_count = match_op!(op, {
            gather @ ops::RowGather | ops::RowGatherBlockScaled => gather.row_count(),
            _ => return None,
        });
        let rows = scalar_integer(row_count).filter(|rows| (1..=MAX_ROWS).contains(rows))?;
        let (values, mut indices) = (self.input(), Role::Indices.of(op).id());
        if rows > 1 {
            let &[batch, count] = self.ty(indices).static_shape()? else { return None };
            let offsets_type = self.ty(indices).with_shape(&[1, 1, rows]);
            let flat = [batch, count.checked_mul(rows)?];
            let offsets =
                self.ctx().dense_from_i64s(offsets_type, &(0..rows).collect::<Vec<_>>())?;
            let offsets = build::constant(&mut self.builder(), offsets_type, offsets);
            let firsts = self.reshape(indices, &[batch, count, 1]);
            let all = self.create(ops::ADD::build(firsts, offsets))?;
            indices = self.reshape(all, &flat);
        }
        Some((self.create_result(ops::GATHER::build(values, indices)), Change::Operator))
    }

    /// The op with the same operands under another name, where that is all that differs.
    pub(super) fn with_opcode(
        &mut self,
        opcode: Opcode,
        change: Change,
    ) -> Option<(ValueId, Change)> {
        let operands = self.op().operands().ids();
        Some((self.create_with_same_attrs(opcode.def(), &operands), change))
    }

    /// Another op with this one's result type and those of its attributes that the other has too.
    fn create_with_same_attrs(&mut self, def: &'static OpDef, operands: &[ValueId]) -> ValueId {
        let mut state = OpState::new(def, self.op().loc()).operands(operands);
        for (name, attr) in self.op().inherent_attrs() {
            if state.slot_of(name.as_bytes()).is_some() {
                state.set_inherent(name, attr.id());
            }
        }
        self.create_result(state)
    }
}
