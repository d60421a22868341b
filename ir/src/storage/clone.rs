//! Copying ops and regions.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Ir, OpState, Position};
use crate::limits::with_stack;
use crate::{BlockId, OpId, RegionId, ValueId};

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
        Copier::run(self, mapping, |copier| copier.op(op))
    }

    /// Copies a region and all that it holds. No op holds the copy.
    /// An argument that is mapped already is left out.
    pub fn clone_region(&mut self, region: RegionId, mapping: &mut Mapping) -> RegionId {
        Copier::run(self, mapping, |copier| copier.region(region))
    }
}

struct Copier<'a> {
    ir: &'a mut Ir,
    mapping: &'a mut Mapping,
    /// Originals and copies. Operands come last, since a use may precede its definition.
    copied: Vec<(OpId, OpId)>,
}

impl<'a> Copier<'a> {
    fn run<T>(ir: &'a mut Ir, mapping: &'a mut Mapping, copy: impl FnOnce(&mut Self) -> T) -> T {
        let mut copier = Self { ir, mapping, copied: Vec::new() };
        let result = copy(&mut copier);
        for (original, copy) in copier.copied {
            let mut operands = copier.ir.op(original).operands().ids();
            operands.iter_mut().for_each(|value| *value = copier.mapping.value(*value));
            copier.ir.set_operands(copy, &operands);
        }
        result
    }

    fn op(&mut self, id: OpId) -> OpId {
        let original = self.ir.op(id);
        let (results, discardable) = (original.data().results, original.data().discardable);
        let mut state = OpState::new(original.def(), original.loc());
        state.result_types = original.results().type_ids();
        state.slots.copy_from_slice(original.slots());
        state.successors.extend(original.successors().map(|block| self.mapping.block(block.id())));
        state.regions.extend(original.regions().map(RegionId::from));
        for region in &mut state.regions {
            *region = with_stack(|| self.region(*region));
        }
        let copy = self.ir.create_op(&state);
        self.ir.ops[copy].discardable = discardable;
        let copied_results = self.ir.op(copy).results().map(ValueId::from);
        self.mapping.values.extend(results.range().map(ValueId::from_index).zip(copied_results));
        self.copied.push((id, copy));
        copy
    }

    fn region(&mut self, id: RegionId) -> RegionId {
        let region = self.ir.create_region();
        let originals: SmallVec<[_; 4]> = self.ir.region(id).blocks().map(BlockId::from).collect();
        for &original in &originals {
            let block = self.ir.create_block();
            self.ir.insert_block(block, region, None);
            self.mapping.blocks.insert(original, block);
            for argument in self.ir.blocks[original].arguments.clone() {
                if !self.mapping.values.contains_key(&argument.value) {
                    let ty = self.ir.value(argument.value).type_id();
                    self.mapping
                        .values
                        .insert(argument.value, self.ir.add_argument(block, ty, argument.loc));
                }
            }
        }
        for original in originals {
            let end = Position::End(self.mapping.block(original));
            let mut next = self.ir.blocks[original].first;
            while let Some(op) = next {
                next = self.ir.ops[op].next;
                let copy = self.op(op);
                self.ir.insert(copy, end);
            }
        }
        region
    }
}
