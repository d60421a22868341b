//! Editing on behalf of a conversion pattern.

use std::ops::Deref;

use super::TypeConverter;
use super::replacements::Replacements;
use crate::{
    BlockId, Builder, Ir, OpId, OpState, Position, RegionId, Result, TypeId, TypeIds, UseId,
    ValueId, ValueIds, counted, ensure,
};

/// Gives a pattern the converted operands of its op, and records what replaces the op.
///
/// It dereferences to the [`Ir`] for reading. A replaced op stays there until the conversion ends.
pub struct ConversionRewriter<'a> {
    pub(super) ir: &'a mut Ir,
    pub(super) types: &'a TypeConverter<'a>,
    pub(super) replacements: &'a mut Replacements,
    pub(super) matched: OpId,
    pub(super) operands: ValueIds,
}

impl Deref for ConversionRewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

/// What the matched op's parts become.
impl ConversionRewriter<'_> {
    /// The type converter.
    pub fn types(&self) -> &TypeConverter<'_> {
        self.types
    }

    /// The converted operands of the matched op.
    pub fn converted_operands(&self) -> ValueIds {
        self.operands.clone()
    }

    /// The converted form of an operand of the matched op: `rw.converted(add.lhs())`.
    ///
    /// # Panics
    /// If the op has no such operand; see [`convert`](Self::convert).
    #[track_caller]
    pub fn converted(&self, operand: impl Into<ValueId>) -> ValueId {
        let operand = operand.into();
        let position = self.op(self.matched).operands().position(|value| value == operand);
        self.operands[position.expect("the value is an operand of the matched op")]
    }

    /// The converted form of any value, with a cast if it has none yet.
    pub fn convert(&mut self, value: ValueId) -> ValueId {
        self.replacements.converted(self.ir, self.types, value)
    }

    /// The converted types of the matched op's results.
    pub fn converted_result_types(&self) -> TypeIds {
        self.op(self.matched).results().map(|result| self.types.convert_value(result)).collect()
    }
}

/// Making and replacing ops.
impl ConversionRewriter<'_> {
    /// A builder of ops before the matched one, with its location.
    pub fn builder(&mut self) -> Builder<'_> {
        let loc = self.op(self.matched).loc();
        self.ir.builder(Position::Before(self.matched), loc)
    }

    /// The arena, for changes in place. Replace and erase ops through the rewriter instead.
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    /// Has `values` take the place of an op's results, whatever their types, and removes the op.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Result {
        let (old, given) = (self.op(op).results().ids(), counted(values.len(), "value"));
        let results = counted(old.len(), "result");
        ensure!(
            self.op(op),
            old.len() == values.len(),
            "has {results}, but is replaced by {given}"
        );
        old.iter().zip(values).for_each(|(&old, &new)| self.replace_value(old, new));
        self.erase(op);
        Ok(())
    }

    /// Replaces an op with a new one in its place. Without result types, the new op gets those that
    /// its declaration implies, or else the converted types of the old op's.
    pub fn replace_with(&mut self, op: OpId, mut state: OpState) -> Result<OpId> {
        if state.result_types.is_empty() {
            let converted = self.op(op).results().map(|result| self.types.convert_value(result));
            state.result_types =
                state.infer_result_types(self).unwrap_or_else(|| converted.collect());
        }
        let new = self.ir.build(Position::Before(op), state.or_at(self.op(op).loc()));
        self.replace(op, &self.op(new).results().ids()).map(|()| new)
    }

    /// Has `new` take the place of `old`, whatever its type.
    pub fn replace_value(&mut self, old: ValueId, new: ValueId) {
        self.replacements.replace(old, new);
    }

    /// Removes an op and all that it still holds. Its results must be unused when the conversion ends.
    pub fn erase(&mut self, op: OpId) {
        self.replacements.remove(op);
    }
}

/// Changing types in place.
impl ConversionRewriter<'_> {
    /// Gives the matched op its converted operands, and the converted types to its results, the
    /// arguments of its blocks and its signature. The op and its values keep their ids.
    pub fn update_types(&mut self) {
        let op = self.matched;
        self.types.update_signature(self.ir, op, |value| self.types.convert_value(value));
        for (position, converted) in self.converted_operands().into_iter().enumerate() {
            if self.op(op).operand(position) != converted {
                self.ir.set_operand(op, position, converted);
            }
        }
        self.op(op).results().ids().into_iter().for_each(|result| self.convert_in_place(result));
        for index in 0..self.op(op).num_regions() {
            self.convert_arguments(self.op(op).region(index).id());
        }
    }

    /// Gives the arguments of each block of a region their converted types.
    pub fn convert_arguments(&mut self, region: RegionId) {
        let arguments = self.region(region).blocks().flat_map(|block| block.arguments());
        let arguments: ValueIds = arguments.map(ValueId::from).collect();
        arguments.into_iter().for_each(|argument| self.convert_in_place(argument));
    }

    fn convert_in_place(&mut self, value: ValueId) {
        self.set_type(value, self.types.convert_value(self.value(value)));
    }

    /// Changes the type of a result or an argument. Until they are converted, the ops that use it
    /// see a stand-in of the old type, which no op defines.
    pub fn set_type(&mut self, value: ValueId, ty: TypeId) {
        let old_type = self.value(value).type_id();
        if old_type == ty {
            return;
        }
        let stand_in = self.ir.create_placeholder(old_type);
        let uses: smallvec::SmallVec<[UseId; 8]> =
            self.value(value).uses().map(UseId::from).collect();
        uses.into_iter().rev().for_each(|operand| self.ir.set_use(operand, stand_in));
        self.ir.set_type(value, ty);
        self.replacements.retype(stand_in, value);
    }
}

/// Moving blocks to the ops that replace their parent op.
impl ConversionRewriter<'_> {
    /// Moves the blocks of a region into a new one that no op holds, and converts their arguments.
    /// The ops inside are converted later.
    pub fn take_region(&mut self, region: RegionId) -> RegionId {
        let taken = self.ir.take_blocks(region);
        self.convert_arguments(taken);
        taken
    }

    /// Moves the ops of a block to a position, with `arguments` for its own, and removes the block.
    /// The ops, and so the terminator, are converted later.
    pub fn inline_block(&mut self, block: BlockId, position: Position, arguments: &[ValueId]) {
        for (old, &new) in self.block(block).arguments().ids().into_iter().zip(arguments) {
            self.replace_value(old, new);
        }
        self.ir.move_ops(block, position);
        self.ir.detach_block(block);
        self.replacements.remove_block(block);
    }
}

impl std::fmt::Debug for ConversionRewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ConversionRewriter").field("matched", &self.op(self.matched)).finish()
    }
}
