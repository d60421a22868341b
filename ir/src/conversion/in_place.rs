//! A conversion that changes only types, and replaces no op.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::TypeConverter;
use crate::{Block, Ir, Op, OpId, TypeId, UseId, Value, ValueId};

impl TypeConverter<'_> {
    /// Gives `ops` their converted types: their results, block arguments and signatures. Returns
    /// how many values changed.
    ///
    /// `accepts` says which ops take converted operands. Any other user keeps the type that it had,
    /// through a cast, and so does a block that such an op branches to. An operand of `ops` that is
    /// defined elsewhere is cast if a rule for types converts it.
    ///
    /// This is what a [`Conversion`](super::Conversion) without patterns does to the ops that are
    /// [legal with converted types](super::Target::legal_with_converted_types). With no pattern to show
    /// the old types to, it needs no placeholders, and does nothing for a use that stays valid.
    pub fn convert_in_place(
        &self,
        ir: &mut Ir,
        ops: &[OpId],
        accepts: impl Fn(Op<'_>) -> bool,
    ) -> usize {
        let (mut changes, mut holders) = (Vec::new(), Vec::new());
        let mut plan = |value: Value<'_>| {
            let ty = self.convert_value(value);
            if ty != value.type_id() {
                changes.push((value.id(), ty));
            }
        };
        for &id in ops {
            let op = ir.op(id);
            op.results().for_each(&mut plan);
            if op.num_regions() > 0 {
                holders.push(id);
                let can_change = |block: &Block<'_>| {
                    block.predecessors().filter_map(Block::last_op).all(&accepts)
                };
                let blocks = op.regions().flat_map(|region| region.blocks()).filter(can_change);
                blocks.flat_map(Block::arguments).for_each(&mut plan);
            }
        }
        for &(value, ty) in &changes {
            self.change_type(ir, value, ty, &accepts);
        }
        if self.has_type_rules() {
            self.cast_operands(ir, ops);
        }
        for op in holders {
            self.update_signature(ir, op, |value| value.type_id());
        }
        changes.len()
    }

    fn change_type(&self, ir: &mut Ir, id: ValueId, ty: TypeId, accepts: impl Fn(Op<'_>) -> bool) {
        let (value, mut keeping) = (ir.value(id), SmallVec::<[UseId; 4]>::new());
        for operand in value.uses() {
            if !accepts(operand.user()) {
                keeping.push(operand.id());
            }
        }
        let old_type = value.type_id();
        ir.set_type(id, ty);
        if !keeping.is_empty() {
            let cast = self.cast(&mut ir.builder_after(id), id, old_type);
            // Oldest first, so that the uses keep their order.
            keeping.into_iter().rev().for_each(|operand| ir.set_use(operand, cast));
        }
    }

    /// Casts the operands that still have an unconverted type, each value once.
    fn cast_operands(&self, ir: &mut Ir, ops: &[OpId]) {
        let mut casts = HashMap::new();
        for &op in ops {
            for position in 0..ir.op(op).num_operands() {
                let value = ir.op(op).operand(position);
                let (id, ty) = (value.id(), self.convert(value.ty()));
                if ty != value.type_id() {
                    let cast = || self.cast(&mut ir.builder_after(id), id, ty);
                    let cast = *casts.entry(id).or_insert_with(cast);
                    ir.set_operand(op, position, cast);
                }
            }
        }
    }
}
