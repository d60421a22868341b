//! Copying ops, within an arena or from another.

use std::cell::LazyCell;
use std::cmp::Reverse;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Ir, Op, OpState, Position};
use crate::limits::with_stack;
use crate::{BlockId, OpId, RegionId, UseId, Value, ValueId};

/// What stands in a copy for the values and blocks of the original. Copying adds to it.
/// Anything that it lacks stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// From original values.
    pub values: HashMap<ValueId, ValueId>,
    /// From original blocks.
    pub blocks: HashMap<BlockId, BlockId>,
}

impl Mapping {
    /// Clears the mapping, and keeps enough capacity for a copy of similar size.
    pub fn clear(&mut self) {
        // Clearing takes time in proportion to the capacity, which one large copy must not set for all later ones.
        let (values, blocks) = (self.values.len(), self.blocks.len());
        self.values.clear();
        self.blocks.clear();
        self.values.shrink_to(4 * values + 64);
        self.blocks.shrink_to(4 * blocks + 64);
    }

    /// What stands for a value.
    pub fn value(&self, original: ValueId) -> ValueId {
        self.values.get(&original).copied().unwrap_or(original)
    }

    /// What stands for a block.
    pub fn block(&self, original: BlockId) -> BlockId {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}

impl Ir {
    /// Copies an op and all that it holds. No block holds the copy.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        Copier::run(self, None, mapping, |copier| copier.op(op))
    }

    /// Copies a region and all that it holds. No op holds the copy.
    /// An argument that is mapped already is left out.
    pub fn clone_region(&mut self, region: RegionId, mapping: &mut Mapping) -> RegionId {
        Copier::run(self, None, mapping, |copier| copier.region(region))
    }

    /// Copies an op of another arena with the same context. `mapping` must have every value and
    /// block from outside the op that it uses; a value that it lacks becomes a placeholder.
    /// Uses and branches keep their order, on which rewrites depend.
    pub fn import_op(&mut self, op: Op<'_>, mapping: &mut Mapping) -> OpId {
        Copier::run(self, Some(op.ir), mapping, |copier| copier.op(op.id))
    }
}

struct Copier<'a> {
    target: &'a mut Ir,
    /// `None` if the original is in the target.
    source: Option<&'a Ir>,
    mapping: &'a mut Mapping,
    /// Originals and copies. Operands come last, since a use may precede its definition.
    copied: Vec<(OpId, OpId)>,
}

impl<'a> Copier<'a> {
    fn run<T>(
        target: &'a mut Ir,
        source: Option<&'a Ir>,
        mapping: &'a mut Mapping,
        copy: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut copier = Self { target, source, mapping, copied: Vec::new() };
        let result = copy(&mut copier);
        let copied = std::mem::take(&mut copier.copied);
        for &(original, copy) in &copied {
            let mut operands = copier.source().op(original).operands().ids();
            for value in &mut operands {
                *value = match (copier.mapping.values.get(value), source) {
                    (Some(&mapped), _) => mapped,
                    (None, Some(source)) => {
                        copier.target.create_placeholder(source.value(*value).type_id())
                    }
                    (None, None) => *value,
                };
            }
            copier.target.set_operands(copy, &operands);
        }
        if let Some(source) = source {
            copier.restore_orders(source, &copied);
        }
        result
    }

    /// Puts the uses of each copied value, and the branches to each copied block, in the order of the original's.
    fn restore_orders(&mut self, source: &Ir, copied: &[(OpId, OpId)]) {
        // If ops were copied in creation order, only use lists that are not in that order need
        // sorting.
        let kept_order = copied.is_sorted_by_key(|&(original, _)| original);
        let is_in_order = |value: &Value<'_>| {
            let ranks = value.uses().map(|operand| Reverse((operand.user().id(), operand.id())));
            value.is_unused() || value.has_one_use() || kept_order && ranks.is_sorted()
        };
        let copies = LazyCell::new(|| copied.iter().copied().collect::<HashMap<_, _>>());
        for op in copied.iter().map(|&(original, _)| source.op(original)) {
            let blocks = op.regions().flat_map(|region| region.blocks());
            let values = op.results().chain(blocks.clone().flat_map(|block| block.arguments()));
            for value in values.filter(|value| !is_in_order(value)) {
                let uses = value.uses().filter_map(|operand| {
                    let first = self.target.ops[*copies.get(&operand.user().id())?].operands.start;
                    Some(UseId::from_index(first as usize + operand.index()))
                });
                self.target.reorder_uses(&uses.collect::<SmallVec<[_; 8]>>());
            }
            for block in blocks.filter(|block| block.branches().len() > 1) {
                let edges: SmallVec<[_; 8]> = block.incoming_edges().collect();
                for (branch, index) in edges.into_iter().rev() {
                    if let Some(&copy) = copies.get(&branch.id()) {
                        self.target.set_successor(copy, index, self.mapping.block(block.id()));
                    }
                }
            }
        }
    }

    fn source(&self) -> &Ir {
        self.source.unwrap_or(self.target)
    }

    fn op(&mut self, id: OpId) -> OpId {
        let original = self.source().op(id);
        let (results, discardable) = (original.data().results, original.data().discardable);
        let mut state = OpState::new(original.def(), original.loc());
        state.result_types = original.results().type_ids();
        state.slots.copy_from_slice(original.slots());
        state.successors.extend(original.successors().map(|block| self.mapping.block(block.id())));
        state.regions.extend(original.regions().map(RegionId::from));
        for region in &mut state.regions {
            *region = with_stack(|| self.region(*region));
        }
        let copy = self.target.create_op(&state);
        self.target.ops[copy].discardable = discardable;
        let copied_results = self.target.op(copy).results().map(ValueId::from);
        self.mapping.values.extend(results.range().map(ValueId::from_index).zip(copied_results));
        self.copied.push((id, copy));
        copy
    }

    fn region(&mut self, id: RegionId) -> RegionId {
        let region = self.target.create_region();
        let originals: SmallVec<[_; 4]> =
            self.source().region(id).blocks().map(BlockId::from).collect();
        for &original in &originals {
            let block = self.target.create_block();
            self.target.insert_block(block, region, None);
            self.mapping.blocks.insert(original, block);
            for argument in self.source().blocks[original].arguments.clone() {
                if !self.mapping.values.contains_key(&argument.value) {
                    let ty = self.source().value(argument.value).type_id();
                    self.mapping
                        .values
                        .insert(argument.value, self.target.add_argument(block, ty, argument.loc));
                }
            }
        }
        for original in originals {
            let end = Position::End(self.mapping.block(original));
            let mut next = self.source().blocks[original].first;
            while let Some(op) = next {
                next = self.source().ops[op].next;
                let copy = self.op(op);
                self.target.insert(copy, end);
            }
        }
        region
    }
}
