//! Copying ops, within an arena or from another.

use hashbrown::HashMap;

use super::{Ir, Op, OpState, Position};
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
    /// block from outside the op that it uses.
    pub fn import_op(&mut self, op: Op<'_>, mapping: &mut Mapping) -> OpId {
        Copier::run(self, Some(op.ir), mapping, |copier| copier.op(op.id))
    }

    /// Copies a region of another arena with the same context; see [`import_op`](Self::import_op).
    pub fn import_region(&mut self, region: super::Region<'_>, mapping: &mut Mapping) -> RegionId {
        Copier::run(self, Some(region.ir), mapping, |copier| copier.region(region.id))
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
        for (original, copy) in std::mem::take(&mut copier.copied) {
            let mut operands = copier.source().op(original).operands().ids();
            operands.iter_mut().for_each(|value| *value = copier.mapping.value(*value));
            copier.target.set_operands(copy, &operands);
        }
        result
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
        let originals: smallvec::SmallVec<[_; 4]> =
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
