//! Operators and forms that TOSA 1.0 lacks, in terms of those that it has.

use tilir_ir::prelude::*;
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, build, constant_elements, ops, scalar_integer};

use super::{Change, Rewrite};

/// The most rows for each index of a `row_gather` that is rewritten; the offsets become a constant.
const MOST_ROWS: i64 = 1 << 20;

impl Rewrite<'_> {
    /// An argmax of the input in reversed order. Ties and NaN stay where they were.
    pub(super) fn argmin(&mut self) -> Option<(ValueId, Change)> {
        let mut input = self.operand(0);
        if self.ty(input).element().width()? == 8 && self.ty(input).element().is_float() {
            input = self.cast(input, TypeId::F16);
        }
        let (ty, element) = (self.ty(input).id(), self.ty(input).element().id());
        let reversed = if self.ctx().ty(element).is_float() {
            let zero = self.constant(&[1], self.ctx().float_attr(element, 0.0))?;
            self.value(&ops::NEGATE, &[input, zero, zero], ty)
        } else {
            // Unlike negation, this cannot overflow.
            self.value(&ops::BITWISE_NOT, &[input], ty)
        };
        Some((self.respelled(&ops::ARGMAX, &[reversed]), Change::Operator))
    }

    /// A small whole power as products. Exporters square and cube signed values with `pow`, as in RMS norm and
    /// GELU, but no version defines it for a negative base.
    pub(super) fn whole_power(&mut self) -> Option<(ValueId, Change)> {
        let (base, ty) = (self.operand(0), self.result_type());
        let exponent =
            constant_elements(self.op().operand(1)).filter(|elements| elements.is_splat())?;
        let exponent = exponent.float_at(0)?.to_f64();
        let broadcasts = self.ty(base) != ty
            || self.ty(self.operand(1)).element_count() != Some(1)
                && self.ty(base).static_shape().is_none();
        if broadcasts || ![2.0, 3.0, 4.0].contains(&exponent) {
            return None;
        }
        let no_shift = self.constant(&[1], self.ctx().int_attr(TypeId::I8, 0))?;
        let square = self.value(&ops::MUL, &[base, base, no_shift], ty);
        if exponent == 2.0 {
            return Some((square, Change::Square));
        }
        let factor = if exponent == 3.0 { base } else { square };
        Some((self.value(&ops::MUL, &[square, factor, no_shift], ty), Change::Power))
    }

    /// A pool with attributes in place of its constant shape operands.
    pub(super) fn adaptive_pool(&mut self) -> Option<(ValueId, Change)> {
        Some((self.build(build::plain_pool(self.op())?), Change::Operator))
    }

    pub(super) fn transposed_matmul(&mut self) -> Option<(ValueId, Change)> {
        let mut operands = self.op().operands().ids();
        let b = self.ty(operands[1]);
        let mut dims = Dims::from_slice(b.shape()?);
        let mut perms: Dims = (0..dims.len() as i64).collect();
        let last = dims.len() - 1;
        dims.swap(last - 1, last);
        perms.swap(last - 1, last);
        let (ty, perms) = (b.with_shape(&dims), self.ctx().int_array_attr(TypeId::I32, &perms));
        operands[1] =
            self.build(self.state(&ops::TRANSPOSE, &operands[1..2], ty).attr("perms", perms));
        Some((self.respelled(&ops::MATMUL, &operands), Change::Operator))
    }

    /// A product of any rank, with broadcast batches, as one of rank 3.
    pub(super) fn batched_matmul(&mut self) -> Option<(ValueId, Change)> {
        let mut operands = self.op().operands().ids();
        let dims_of = |value| self.ty(value).static_shape().map(Dims::from_slice);
        let (a, b, output) =
            (dims_of(operands[0])?, dims_of(operands[1])?, dims_of(self.op().result(0).id())?);
        let (batches, &[rows, columns]) = output.split_last_chunk()?;
        let (depth, count) =
            (*a.last()?, i64::try_from(tilir_ir::types::element_count(batches)?).ok()?);
        // One matrix on the right, such as a layer's weights, is not copied for each batch: the batches become rows.
        let is_shared = b[..b.len() - 2].iter().all(|&size| size == 1);
        let (count, rows) = if is_shared { (1, count.checked_mul(rows)?) } else { (count, rows) };
        if !is_shared {
            operands[0] = self.with_batches(operands[0], &a, batches);
            operands[1] = self.with_batches(operands[1], &b, batches);
        }
        operands[0] = self.reshape(operands[0], &[count, rows, depth]);
        operands[1] = self.reshape(operands[1], &[count, depth, columns]);
        let ty = self.ctx().tensor_type(&[count, rows, columns], self.result_element());
        let product = self.value(&ops::MATMUL, &operands, ty);
        Some((self.reshape(product, &output), Change::BatchedProduct))
    }

    /// Repeats the matrices of `value`, whose shape is `dims`, to fill `batches`.
    fn with_batches(&mut self, value: ValueId, dims: &[i64], batches: &[i64]) -> ValueId {
        let full: Dims = batches.iter().chain(&dims[dims.len() - 2..]).copied().collect();
        let aligned: Dims =
            std::iter::repeat_n(1, full.len() - dims.len()).chain(dims.iter().copied()).collect();
        if aligned == full {
            return value;
        }
        let multiples: Dims = full.iter().zip(&aligned).map(|(full, part)| full / part).collect();
        let operands = [self.reshape(value, &aligned), self.shape(&multiples)];
        self.value(&ops::TILE, &operands, self.ty(value).with_shape(&full))
    }

    /// A gather whose indices list every row.
    pub(super) fn row_gather(&mut self) -> Option<(ValueId, Change)> {
        let &[values, mut indices, row_count] = &self.op().operands().ids()[..] else {
            return None;
        };
        let rows = scalar_integer(self.ir.value(row_count))
            .filter(|rows| (1..=MOST_ROWS).contains(rows))?;
        if rows > 1 {
            let &[batch, count] = self.ty(indices).static_shape()? else { return None };
            let ty = self.ty(indices);
            let (offsets_type, each_row) =
                (ty.with_shape(&[1, 1, rows]), ty.with_shape(&[batch, count, rows]));
            let flat = [batch, count.checked_mul(rows)?];
            let offsets =
                self.ctx().dense_from_i64s(offsets_type, &(0..rows).collect::<Vec<_>>())?;
            let offsets =
                self.build(self.state(&ops::CONST, &[], offsets_type).attr("values", offsets));
            let firsts = self.reshape(indices, &[batch, count, 1]);
            let all = self.value(&ops::ADD, &[firsts, offsets], each_row);
            indices = self.reshape(all, &flat);
        }
        Some((self.respelled(&ops::GATHER, &[values, indices]), Change::Operator))
    }

    /// The op with the same operands under another name, where that is all that differs.
    pub(super) fn renamed(&mut self, opcode: Opcode, change: Change) -> Option<(ValueId, Change)> {
        let operands = self.op().operands().ids();
        Some((self.respelled(opcode.def(), &operands), change))
    }

    /// Another op with this one's result type and those of its attributes that the other has too.
    fn respelled(&mut self, def: &'static OpDef, operands: &[ValueId]) -> ValueId {
        let mut state = self.state(def, operands, self.result_type());
        for (name, attr) in self.op().inherent_attrs() {
            if state.slot_of(name.as_bytes()).is_some() {
                state.set_inherent(name, attr.id());
            }
        }
        self.build(state)
    }
}
