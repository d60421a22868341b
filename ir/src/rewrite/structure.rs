//! Structural equivalence of ops and blocks.

use hashbrown::HashMap;

use crate::limits::with_stack;
use crate::{Block, Op, Trait, UseId, Value, ValueId, Values};

/// An encoding that is equal for two sequences of ops exactly if they are the same apart from their
/// locations and the names of the values that they define.
#[derive(Debug, Default)]
pub struct Structure {
    tokens: Vec<u64>,
    locals: HashMap<ValueId, u64>,
    /// If present, values from outside count only by their types, and their uses are listed here.
    open_uses: Option<Vec<UseId>>,
}

impl Structure {
    /// That of an op and all that it holds, unless a region in it has several blocks.
    pub fn of_op(op: Op<'_>) -> Option<Vec<u64>> {
        // Room for a body of a few ops.
        let (tokens, locals) = (Vec::with_capacity(64), HashMap::with_capacity(14));
        let mut structure = Self { tokens, locals, open_uses: None };
        structure.add_op(op).map(|()| structure.tokens)
    }

    /// That of a block in which values from outside count only by their types, and their uses.
    pub(super) fn of_open_block(block: Block<'_>) -> Option<(Vec<u64>, Vec<UseId>)> {
        let mut structure = Self { open_uses: Some(Vec::new()), ..Self::default() };
        structure.add_block(block)?;
        Some((structure.tokens, structure.open_uses?))
    }

    fn add_list(&mut self, items: impl Iterator<Item = usize>) {
        self.tokens.extend(items.map(|item| item as u64));
        self.tokens.push(u64::MAX);
    }

    fn define(&mut self, values: Values<'_>) {
        self.add_list(values.clone().map(|value| value.type_id().index()));
        for value in values {
            self.locals.insert(value.id(), self.locals.len() as u64);
        }
    }

    fn add_block(&mut self, block: Block<'_>) -> Option<()> {
        self.define(block.arguments());
        block.ops().try_for_each(|op| self.add_op(op))?;
        self.tokens.push(u64::MAX);
        Some(())
    }

    fn add_op(&mut self, op: Op<'_>) -> Option<()> {
        self.tokens.extend(
            [
                std::ptr::from_ref(op.def()).addr(),
                op.discardable_dictionary().index(),
                op.num_regions(),
            ]
            .map(|item| item as u64),
        );
        self.add_list(op.slots().iter().map(|slot| slot.map_or(0, |attr| attr.index() + 1)));
        self.add_list(op.successors().map(|block| block.id().index()));
        let start = self.tokens.len();
        for operand in op.operand_uses() {
            let value: Value<'_> = operand.value();
            self.tokens.push(match (self.locals.get(&value.id()), &mut self.open_uses) {
                (Some(number), _) => number << 1,
                (None, None) => (value.id().index() as u64) << 1 | 1,
                (None, Some(uses)) => {
                    uses.push(operand.id());
                    (value.type_id().index() as u64) << 1 | 1
                }
            });
        }
        if op.has(Trait::Commutative) && self.open_uses.is_none() {
            self.tokens[start..].sort_unstable();
        }
        self.tokens.push(u64::MAX);
        for region in op.regions() {
            self.tokens.push(region.is_empty().into());
            if !region.is_empty() {
                with_stack(|| self.add_block(region.single_block()?))?;
            }
        }
        self.define(op.results());
        Some(())
    }
}
