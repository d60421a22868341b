//! Changing operands, while keeping each value's list of uses true.

use super::{Ir, Owner, Span, Use, UseData, ValueData};
use crate::decl::OperandIndex;
use crate::{OpId, TypeId, UseId, ValueId};

impl Ir {
    #[inline]
    fn link(&mut self, operand: UseId, value: ValueId) {
        let next = self.values[value].first_use.replace(operand);
        let data = &mut self.uses[operand];
        (data.value, data.prev, data.next) = (value, None, next);
        if let Some(next) = next {
            self.uses[next].prev = Some(operand);
        }
    }

    #[inline]
    fn unlink(&mut self, operand: UseId) {
        self.revision += 1;
        let UseData { value, prev, next, .. } = self.uses[operand];
        *prev.map_or(&mut self.values[value].first_use, |prev| &mut self.uses[prev].next) = next;
        if let Some(next) = next {
            self.uses[next].prev = prev;
        }
    }

    /// Makes a fresh run of uses at the end of the pool.
    #[inline(always)]
    pub(super) fn push_uses(&mut self, user: OpId, values: &[ValueId]) -> Span {
        let span = Span::new(self.uses.len(), values.len());
        for (index, &value) in span.range().zip(values) {
            self.uses.push(UseData { value, user, prev: None, next: None });
            self.link(UseId::from_index(index), value);
        }
        span
    }

    #[inline]
    pub(super) fn push_value(&mut self, ty: TypeId, owner: Owner) -> ValueId {
        self.values.push(ValueData { ty, owner, first_use: None });
        ValueId::from_index(self.values.len() - 1)
    }

    /// A value that nothing defines, to stand in for one that does not exist yet.
    /// The verifier rejects its uses.
    pub(crate) fn create_placeholder(&mut self, ty: TypeId) -> ValueId {
        self.push_value(ty, Owner::Nobody)
    }

    /// Makes one operand use another value.
    #[inline]
    pub fn set_use(&mut self, operand: UseId, value: ValueId) {
        self.unlink(operand);
        self.link(operand, value);
    }

    /// Changes an operand, which must exist.
    pub fn set_operand(&mut self, op: OpId, operand: impl OperandIndex, value: ValueId) {
        let index = operand.position_in(self.op(op));
        let position =
            self.ops[op].operands.range().nth(index).expect("the op has an operand at this index");
        self.set_use(UseId::from_index(position), value);
    }

    #[inline]
    pub(super) fn drop_operands(&mut self, op: OpId) {
        self.revision += 1;
        let old = self.ops[op].operands;
        self.ops[op].operands.len = 0;
        old.range().for_each(|index| self.unlink(UseId::from_index(index)));
    }

    /// Replaces all operands. Any segment sizes are the caller's to update; see
    /// [`set_operand_group`](Self::set_operand_group).
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) {
        let old = self.ops[op].operands;
        self.drop_operands(op);
        self.ops[op].operands = if values.len() <= old.range().len() {
            old.range()
                .zip(values)
                .for_each(|(index, &value)| self.link(UseId::from_index(index), value));
            Span { len: values.len() as u32, ..old }
        } else {
            self.push_uses(op, values)
        };
    }

    /// Replaces the operands of the declared group at `group`, and updates any segment sizes.
    pub fn set_operand_group(&mut self, op: OpId, group: usize, values: &[ValueId]) {
        let view = self.op(op);
        let (range, mut operands) = (view.operand_range(group), view.operands().ids().into_vec());
        operands.splice(range, values.iter().copied());
        if let Some(mut sizes) = view.segment_sizes().map(<[i64]>::to_vec) {
            sizes[group] = values.len() as i64;
            let sizes = self.ctx.int_array_attr(TypeId::I32, &sizes);
            self.set_slot(op, view.def().signature.attrs.len(), Some(sizes));
        }
        self.set_operands(op, &operands);
    }

    /// Makes every use of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        while let Some(operand) = self.values[old].first_use.filter(|_| old != new) {
            self.set_use(operand, new);
        }
    }

    /// Makes the uses of `old` that pass a test use `new`.
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut test: impl FnMut(Use<'_>) -> bool,
    ) {
        let mut next = self.values[old].first_use.filter(|_| old != new);
        while let Some(operand) = next {
            next = self.uses[operand].next;
            if test(self.operand(operand)) {
                self.set_use(operand, new);
            }
        }
    }

    /// Puts these uses, all of one value, at the front of its list in this order.
    pub fn reorder_uses(&mut self, order: &[UseId]) {
        for &operand in order.iter().rev() {
            self.set_use(operand, self.uses[operand].value);
        }
    }
}
