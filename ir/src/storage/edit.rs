//! Making, changing and erasing ops, blocks and regions.

use super::{
    Argument, BlockData, Definition, Ir, Links, OpData, OpState, Owner, Position, RegionData, Span,
};
use crate::attrs::NamedAttr;
use crate::decl::{AttrClass, AttrKey};
use crate::{AttrId, BlockId, Loc, OpDef, OpId, RegionId, TypeId, ValueId};

/// Ops.
impl Ir {
    /// Makes an op that no block holds. It is not verified.
    pub fn create_op(&mut self, state: &OpState) -> OpId {
        let (id, def) = (OpId::from_index(self.ops.len()), state.def);
        let results = Span::new(self.values.len(), state.result_types.len());
        for &ty in &state.result_types {
            self.push_value(ty, Owner::Op(id));
        }
        let first_slot = Span::new(self.slots.len(), def.slot_count()).start;
        for (slot, &value) in state.slots[..def.slot_count()].iter().enumerate() {
            self.slots.push(self.stored_form(def, slot, value));
        }
        if def.has_segments() && !state.segments.is_empty() {
            let sizes = self.ctx.int_array_attr(TypeId::I32, &state.segments);
            self.slots[first_slot as usize + def.signature.attrs.len()] = Some(sizes);
        }
        let discardable = match &state.discardable[..] {
            [] => AttrId::EMPTY_DICTIONARY,
            entries => self.ctx.dictionary_attr(entries),
        };
        let operands = self.push_uses(id, &state.operands);
        self.ops.push(OpData {
            def,
            order: 0,
            loc: state.loc,
            parent: None,
            prev: None,
            next: None,
            operands,
            results,
            first_slot,
            discardable,
            links: 0,
            erased: false,
            marked: false,
        });
        state.regions.iter().for_each(|&region| self.add_region(id, region));
        if !state.successors.is_empty() {
            self.set_successors(id, &state.successors);
        }
        id
    }

    /// An implied default is stored as nothing.
    #[inline]
    fn stored_form(&self, def: &OpDef, slot: usize, value: Option<AttrId>) -> Option<AttrId> {
        let attr = self.ctx.attr(value?);
        self.ctx.note_use_as_value(attr);
        let implied = def.signature.attrs.get(slot).and_then(|attr| attr.implied());
        value.filter(|_| !implied.is_some_and(|default| (default.matches)(attr)))
    }

    pub(super) fn links_mut(&mut self, op: OpId) -> &mut Links {
        self.revision += 1;
        if self.ops[op].links == 0 {
            self.ops[op].links = Span::new(self.links.len(), 1).start;
            self.links.push(Links::default());
        }
        &mut self.links[self.ops[op].links as usize]
    }

    /// Erases an op and all that it holds. The verifier rejects any uses of its results that remain.
    pub fn erase(&mut self, op: OpId) {
        self.detach(op);
        if self.ops[op].links == 0 {
            return self.retire(op);
        }
        for inner in self.op(op).walk().map(OpId::from).collect::<Vec<_>>() {
            let blocks = self.op(inner).regions().flat_map(|region| region.blocks());
            for block in blocks.map(BlockId::from).collect::<Vec<_>>() {
                self.blocks[block].erased = true;
            }
            self.retire(inner);
        }
    }

    #[inline]
    fn retire(&mut self, op: OpId) {
        self.ops[op].erased = true;
        self.drop_operands(op);
        if self.ops[op].links != 0 {
            self.set_successors(op, &[]);
        }
    }

    /// Gives the uses of an op's results to `values`, and erases it.
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        debug_assert_eq!(self.op(op).num_results(), values.len());
        for (old, &new) in self.ops[op].results.range().zip(values) {
            self.replace_all_uses(ValueId::from_index(old), new);
        }
        self.erase(op);
    }

    /// Sets the bit that the rewrite driver keeps for each op in place of a side table, and returns
    /// what it was. All are clear outside the driver.
    #[inline]
    pub(crate) fn set_mark(&mut self, op: OpId, marked: bool) -> bool {
        std::mem::replace(&mut self.ops[op].marked, marked)
    }

    /// Gives results to an op that has none.
    pub(crate) fn add_results(&mut self, op: OpId, types: &[TypeId]) {
        debug_assert_eq!(self.ops[op].results.len, 0);
        self.ops[op].results = Span::new(self.values.len(), types.len());
        for &ty in types {
            self.push_value(ty, Owner::Op(op));
        }
    }

    /// Changes an op's location.
    pub fn set_loc(&mut self, op: OpId, loc: Loc) {
        self.revision += 1;
        self.ops[op].loc = loc;
    }

    /// Changes a value's type.
    pub fn set_type(&mut self, value: ValueId, ty: TypeId) {
        self.revision += 1;
        self.values[value].ty = ty;
    }

    /// Sets or removes the inherent attribute in a slot.
    pub fn set_slot(&mut self, op: OpId, slot: usize, value: Option<AttrId>) {
        self.revision += 1;
        let OpData { def, first_slot, .. } = self.ops[op];
        let value = self.stored_form(def, slot, value);
        self.slots[first_slot as usize..][..def.slot_count()][slot] = value;
    }

    /// Sets an attribute, inherent or not.
    pub fn set_attr(&mut self, op: OpId, name: &str, value: AttrId) {
        self.change_attr(op, name, Some(value));
    }

    /// Sets an attribute to a value of its class.
    pub fn set<C: AttrClass>(&mut self, op: OpId, key: AttrKey<C>, value: C::Value<'_>) {
        self.set_attr(op, key.name, C::encode(&self.ctx, value));
    }

    /// Removes an attribute, inherent or not.
    pub fn remove_attr(&mut self, op: OpId, name: &str) {
        self.change_attr(op, name, None);
    }

    fn change_attr(&mut self, op: OpId, name: &str, value: Option<AttrId>) {
        let view = self.op(op);
        if let Some(slot) = view.def().slot_of(name).filter(|_| view.is_registered()) {
            return self.set_slot(op, slot, value);
        }
        let name = self.ctx.string_attr(name);
        let others = view.discardable().iter().copied().filter(|entry| entry.name != name);
        let entries: Vec<_> = others.chain(value.map(|value| NamedAttr { name, value })).collect();
        self.set_discardable(op, &entries);
    }

    /// Replaces all attributes that are not inherent.
    pub fn set_discardable(&mut self, op: OpId, entries: &[NamedAttr]) {
        self.revision += 1;
        self.ops[op].discardable = self.ctx.dictionary_attr(entries);
    }

    /// Gives an op one more region, which no op holds yet.
    pub fn add_region(&mut self, op: OpId, region: RegionId) {
        let previous = self.regions[region].parent.replace(op);
        assert!(previous.is_none(), "the region belongs to an op; move its blocks instead");
        self.links_mut(op).regions.push(region);
    }
}

/// Blocks and regions.
impl Ir {
    /// Makes an empty region that no op holds.
    pub fn create_region(&mut self) -> RegionId {
        self.regions.push(RegionData::default());
        RegionId::from_index(self.regions.len() - 1)
    }

    /// Makes an empty block that no region holds.
    pub fn create_block(&mut self) -> BlockId {
        self.blocks.push(BlockData::default());
        BlockId::from_index(self.blocks.len() - 1)
    }

    /// Makes a block with arguments at the end of a region.
    pub fn add_block(&mut self, region: RegionId, argument_types: &[TypeId], loc: Loc) -> BlockId {
        let block = self.create_block();
        for &ty in argument_types {
            self.add_argument(block, ty, loc);
        }
        self.insert_block(block, region, None);
        block
    }

    /// Gives a block one more argument.
    pub fn add_argument(&mut self, block: BlockId, ty: TypeId, loc: Loc) -> ValueId {
        self.revision += 1;
        let value = self.push_value(ty, Owner::Block(block));
        self.blocks[block].arguments.push(Argument { value, loc });
        value
    }

    /// Removes the arguments at the positions that pass a test. They should have no uses.
    pub fn erase_arguments(&mut self, block: BlockId, mut test: impl FnMut(usize) -> bool) {
        self.revision += 1;
        let mut positions = 0..;
        self.blocks[block].arguments.retain(|argument| {
            let is_erased = positions.next().is_some_and(&mut test);
            if is_erased {
                self.values[argument.value].owner = Owner::Nobody;
            }
            !is_erased
        });
    }

    /// Changes the location of a block's argument. For a result it does nothing.
    pub fn set_argument_loc(&mut self, argument: ValueId, loc: Loc) {
        self.revision += 1;
        if let Some(Definition::Argument(block, index)) = self.value(argument).definition() {
            let block = block.id();
            self.blocks[block].arguments[index].loc = loc;
        }
    }

    /// Puts a block into a region, before another or at the end, taking it out of any that it is in.
    pub fn insert_block(&mut self, block: BlockId, region: RegionId, before: Option<BlockId>) {
        if before == Some(block) {
            return;
        }
        self.detach_block(block);
        let prev = before.map_or(self.regions[region].last, |next| self.blocks[next].prev);
        self.blocks[block].parent = Some(region);
        self.join_blocks(region, prev, Some(block));
        self.join_blocks(region, Some(block), before);
    }

    /// Takes a block out of its region.
    pub fn detach_block(&mut self, block: BlockId) {
        let data = &mut self.blocks[block];
        if let Some(region) = data.parent.take() {
            let (prev, next) = (data.prev.take(), data.next.take());
            self.join_blocks(region, prev, next);
        }
    }

    /// Makes two blocks neighbours, where `None` is an end of the region.
    fn join_blocks(&mut self, region: RegionId, prev: Option<BlockId>, next: Option<BlockId>) {
        self.revision += 1;
        *prev.map_or(&mut self.regions[region].first, |prev| &mut self.blocks[prev].next) = next;
        *next.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].prev) = prev;
    }

    /// Erases a block and all that it holds.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(op) = self.blocks[block].last {
            self.erase(op);
        }
        self.detach_block(block);
        self.blocks[block].erased = true;
    }

    /// Moves all blocks of `from` into another region, before a block or at the end.
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId, before: Option<BlockId>) {
        while let Some(block) = self.regions[from].first.filter(|_| from != to) {
            self.insert_block(block, to, before);
        }
    }

    /// Moves the blocks of a region into a new one that no op holds, for a replacement op.
    pub fn take_blocks(&mut self, from: RegionId) -> RegionId {
        let region = self.create_region();
        self.move_blocks(from, region, None);
        region
    }

    /// Moves all ops of a block to a position in another.
    pub fn move_ops(&mut self, from: BlockId, mut to: Position) {
        assert_ne!(from, to.block(self), "the ops must move to another block");
        while let Some(op) = self.blocks[from].first {
            self.insert(op, to);
            to = to.past(op);
        }
    }

    /// Moves an op and all after it to a new block that follows theirs.
    pub fn split_block(&mut self, first_moved: OpId) -> BlockId {
        let (old, new) = (Position::Before(first_moved).block(self), self.create_block());
        if let Some(region) = self.blocks[old].parent {
            self.insert_block(new, region, self.blocks[old].next);
        }
        let mut next = Some(first_moved);
        while let Some(op) = next {
            next = self.ops[op].next;
            self.insert(op, Position::End(new));
        }
        new
    }

    /// Gives a region a block if it has none, and ends its last block with `terminator` unless it
    /// has one.
    pub fn ensure_terminator(&mut self, region: RegionId, terminator: &'static OpDef, loc: Loc) {
        let block = self.regions[region].last.unwrap_or_else(|| self.add_block(region, &[], loc));
        if !self.block(block).last_op().is_some_and(|op| op.has(crate::Trait::Terminator)) {
            let mut state = OpState::new(terminator, loc);
            for _ in terminator
                .signature
                .regions
                .iter()
                .filter(|part| part.arity == crate::decl::Arity::One)
            {
                state.regions.push(self.create_region());
            }
            self.build(Position::End(block), state);
        }
    }
}
