//! Regions, blocks, values and their uses.

use tilir_ir::{Block, BlockId, Definition, Op, Position, PrintOptions, Use};

use crate::context::dump;
use crate::operations::options;
use crate::prelude::*;

impl Call<'_> {
    /// Puts a block into a region, before the block that `follower` finds there.
    fn insert_block(
        &mut self,
        region: MlirRegion,
        block: MlirBlock,
        follower: impl FnOnce(&Self) -> Result<Option<Block<'_>>>,
    ) -> Result {
        let (region, block) = (self.own(region)?, self.own(block)?);
        let before = follower(self)?.map(BlockId::from);
        self.work.place_block(block, region, before)
    }

    /// Puts an op into a block: beside `reference`, or else at `end`.
    fn insert_op(
        &mut self,
        block: MlirBlock,
        op: MlirOperation,
        (reference, beside): (MlirOperation, fn(tilir_ir::OpId) -> Position),
        end: fn(BlockId) -> Position,
    ) -> Result {
        let (block, op) = (self.own(block)?, self.id(op)?);
        let position = self.optional(reference)?.map_or(end(block), beside);
        if self.work.block_at(position)? != block {
            return Err(CallError::misuse("the reference operation is not in the block"));
        }
        self.work.place(op, position)
    }

    /// A loose scope is closed once its last block or region is destroyed.
    fn close_if_empty(&self) {
        let ir = &self.work.ir;
        let is_erased = |index| ir.block(BlockId::from_index(index)).is_erased();
        if self.scope.is_loose && self.loose_regions == 0 && (0..ir.block_count()).all(is_erased) {
            self.scope.close(self);
        }
    }

    fn argument(&self, value: MlirValue) -> Result<(Block<'_>, usize)> {
        match self.value(value)?.definition() {
            Some(Definition::Argument(block, index)) => Ok((block, index)),
            _ => some(None, "the argument of a block"),
        }
    }

    fn result(&self, value: MlirValue) -> Result<(Op<'_>, usize)> {
        match self.value(value)?.definition() {
            Some(Definition::Result(op, index)) => Ok((op, index)),
            _ => some(None, "the result of an operation"),
        }
    }

    fn operand(&self, handle: MlirOpOperand) -> Result<Use<'_>> {
        let operand = self.work.ir.operand(self.id(handle)?);
        operand
            .user()
            .operand_uses()
            .find(|&live| live == operand)
            .ok_or(CallError::Erased("operand"))
    }

    fn set_type(&mut self, value: MlirValue, ty: MlirType) -> Result {
        let (value, ty) = (self.value(value)?.id(), self.id(ty)?);
        self.work.ir.set_type(value, ty);
        Ok(())
    }

    fn describe(&mut self, value: MlirValue) -> Result<String> {
        let value = self.id(value)?;
        self.work.describe(value)
    }
}

/// A block in the context of its arguments, or in a loose scope if it has none.
fn new_block(types: &[MlirType], locations: &[MlirLocation]) -> MlirBlock {
    let scope = types.first().map_or_else(|| Some(Scope::open(None)), crate::call::Argument::scope);
    crate::call::run("mlirBlockCreate", [scope], |cx| {
        let types = cx.ids(types)?;
        let locations: Vec<_> = locations.iter().map(|&it| cx.loc(it)).collect::<Result<_>>()?;
        let block = cx.work.ir.create_block();
        for (ty, loc) in types.into_iter().zip(locations) {
            cx.work.ir.add_argument(block, ty, loc);
        }
        Ok(Handle::new(cx.scope.number, block))
    })
}

/// The item at `index`, or none for the position after the last.
fn item_or_end<T>(items: impl Iterator<Item = T> + Clone, index: isize) -> Result<Option<T>> {
    item(items.map(Some).chain([()].into_iter().map(|()| None)), index)
}

api! {
    REGIONS "Regions and blocks" cx;

    fn mlirRegionCreate() -> MlirRegion = {
        let scope = Scope::open(None);
        let mut state = lock(&scope.state);
        state.loose_regions = 1;
        Handle::new(scope.number, state.work.ir.create_region())
    };
    fn mlirRegionDestroy(region: MlirRegion) = {
        cx.id(region).and_then(|region| cx.work.clear_region(region))?;
        cx.loose_regions = cx.loose_regions.saturating_sub(1);
        cx.close_if_empty()
    };
    fn mlirRegionEqual(a: MlirRegion, b: MlirRegion) -> bool = a.settled() == b.settled();
    fn mlirRegionGetFirstBlock(region: MlirRegion) -> MlirBlock = cx.region(region)?.entry();
    fn mlirRegionGetNextInOperation(region: MlirRegion) -> MlirRegion = {
        let region = cx.region(region)?;
        region.parent().zip(region.index()).and_then(|(op, index)| op.regions().nth(index + 1))
    };
    fn mlirRegionAppendOwnedBlock(region: MlirRegion, block: MlirBlock) =
        cx.insert_block(region, block, |_| Ok(None))?;
    fn mlirRegionInsertOwnedBlock(region: MlirRegion, index: isize, block: MlirBlock) =
        cx.insert_block(region, block, |cx| item_or_end(cx.region(region)?.blocks(), index))?;
    fn mlirRegionInsertOwnedBlockAfter(region: MlirRegion, reference: MlirBlock, block: MlirBlock) =
        cx.insert_block(region, block, |cx| match cx.region(region)? {
            region if reference.is_null() => Ok(region.entry()),
            region if cx.block(reference)?.region() == Some(region) => Ok(cx.block(reference)?.next()),
            _ => Err(CallError::misuse("the reference block is not in the region")),
        })?;
    fn mlirRegionInsertOwnedBlockBefore(
        region: MlirRegion, reference: MlirBlock, block: MlirBlock
    ) =
        cx.insert_block(region, block, |cx| (!reference.is_null()).then(|| cx.block(reference)).transpose())?;
    fn mlirRegionTakeBody(target: MlirRegion, source: MlirRegion) = {
        let (target, source) = (cx.own(target)?, cx.own(source)?);
        cx.work.take_body(target, source)?
    };

    fn mlirBlockCreate(
        count: isize, types: In<MlirType>, locations: In<MlirLocation>
    ) -> MlirBlock = {
        let (types, locations) = (types.take(count)?, locations.take(count)?);
        cx.unlocked(|| new_block(types, locations))
    };
    fn mlirBlockDestroy(block: MlirBlock) = {
        cx.block(block).map(Block::id).map(|block| cx.work.ir.erase_block(block))?;
        cx.close_if_empty()
    };
    fn mlirBlockDetach(block: MlirBlock) =
        cx.block(block).map(Block::id).map(|block| cx.work.ir.detach_block(block))?;
    fn mlirBlockEqual(a: MlirBlock, b: MlirBlock) -> bool = a.settled() == b.settled();
    fn mlirBlockGetParentOperation(block: MlirBlock) -> MlirOperation = cx.block(block)?.parent();
    fn mlirBlockGetParentRegion(block: MlirBlock) -> MlirRegion = cx.block(block)?.region();
    fn mlirBlockGetNextInRegion(block: MlirBlock) -> MlirBlock = cx.block(block)?.next();
    fn mlirBlockGetFirstOperation(block: MlirBlock) -> MlirOperation = cx.block(block)?.first_op();
    fn mlirBlockGetTerminator(block: MlirBlock) -> MlirOperation =
        cx.block(block)?.terminator().filter(|op| op.is_registered());
    fn mlirBlockAppendOwnedOperation(block: MlirBlock, op: MlirOperation) =
        cx.insert_op(block, op, (Handle::default(), Position::Before), Position::End)?;
    fn mlirBlockInsertOwnedOperation(block: MlirBlock, index: isize, op: MlirOperation) = {
        let own = cx.own(block)?;
        let next = item_or_end(cx.work.block(own)?.ops(), index)?;
        let reference = next.map(|next| Handle::new(cx.scope.number, next.id())).unwrap_or_default();
        cx.insert_op(block, op, (reference, Position::Before), Position::End)?
    };
    fn mlirBlockInsertOwnedOperationAfter(
        block: MlirBlock, reference: MlirOperation, op: MlirOperation
    ) =
        cx.insert_op(block, op, (reference, Position::After), Position::Start)?;
    fn mlirBlockInsertOwnedOperationBefore(
        block: MlirBlock, reference: MlirOperation, op: MlirOperation
    ) =
        cx.insert_op(block, op, (reference, Position::Before), Position::End)?;
    fn mlirBlockGetNumArguments(block: MlirBlock) -> isize = cx.block(block)?.arguments().len();
    fn mlirBlockGetArgument(block: MlirBlock, index: isize) -> MlirValue =
        item(cx.block(block)?.arguments(), index)?;
    fn mlirBlockAddArgument(block: MlirBlock, ty: MlirType, location: MlirLocation) -> MlirValue = {
        let (ty, loc, block) = (cx.id(ty)?, cx.loc(location)?, cx.own(block)?);
        cx.work.block(block)?;
        cx.work.ir.add_argument(block, ty, loc)
    };
    fn mlirBlockEraseArgument(block: MlirBlock, index: u32) =
        cx.id(block).and_then(|block| cx.work.erase_argument(block, index as isize))?;
    fn mlirBlockGetNumSuccessors(block: MlirBlock) -> isize = cx.block(block)?.successors().count();
    fn mlirBlockGetSuccessor(block: MlirBlock, index: isize) -> MlirBlock =
        item(cx.block(block)?.successors(), index)?;
    fn mlirBlockGetNumPredecessors(block: MlirBlock) -> isize =
        cx.block(block)?.predecessors().count();
    fn mlirBlockGetPredecessor(block: MlirBlock, index: isize) -> MlirBlock =
        item(cx.block(block)?.predecessors(), index)?;
    fn mlirBlockPrint(block: MlirBlock, callback: MlirStringCallback, data: UserData) =
        cx.send(cx.block(block)?.to_text(&PrintOptions::default()), callback, data);
}

api! {
    VALUES "Values and their uses" cx;

    fn mlirValueEqual(a: MlirValue, b: MlirValue) -> bool = a == b;
    fn mlirValueGetContext(value: MlirValue) -> MlirContext = cx.context(value)?;
    fn mlirValueGetLocation(value: MlirValue) -> MlirLocation =
        cx.value(value)?.loc().to_attr(cx.ctx(value)?);
    fn mlirValueGetType(value: MlirValue) -> MlirType = cx.value(value)?.type_id();
    fn mlirValueSetType(value: MlirValue, ty: MlirType) = cx.set_type(value, ty)?;
    fn mlirValueIsABlockArgument(value: MlirValue) -> bool =
        cx.value(value)?.defining_op().is_none();
    fn mlirValueIsAOpResult(value: MlirValue) -> bool = cx.value(value)?.defining_op().is_some();
    fn mlirBlockArgumentGetOwner(value: MlirValue) -> MlirBlock = cx.argument(value)?.0;
    fn mlirBlockArgumentGetArgNumber(value: MlirValue) -> isize = cx.argument(value)?.1;
    fn mlirBlockArgumentSetType(value: MlirValue, ty: MlirType) = cx.set_type(value, ty)?;
    fn mlirBlockArgumentSetLocation(value: MlirValue, location: MlirLocation) = {
        let (argument, loc) = (cx.argument(value).and(cx.id(value))?, cx.loc(location)?);
        cx.work.ir.set_argument_loc(argument, loc)
    };
    fn mlirOpResultGetOwner(value: MlirValue) -> MlirOperation = cx.result(value)?.0;
    fn mlirOpResultGetResultNumber(value: MlirValue) -> isize = cx.result(value)?.1;
    fn mlirValueDump(value: MlirValue) = dump(cx.describe(value)?);
    fn mlirValuePrint(value: MlirValue, callback: MlirStringCallback, data: UserData) =
        cx.describe(value).map(|text| cx.send(text, callback, data))?;
    fn mlirValuePrintAsOperand(
        value: MlirValue, state: MlirAsmState, callback: MlirStringCallback, data: UserData
    ) =
        cx.send(cx.value(value)?.name(&options(state)?), callback, data);
    fn mlirValueReplaceAllUsesOfWith(of: MlirValue, with: MlirValue) = {
        let (old, new) = (cx.id(of)?, cx.id(with)?);
        cx.work.replace_uses(old, new, |_| true)?
    };
    fn mlirValueReplaceAllUsesExcept(
        of: MlirValue, with: MlirValue, count: isize, exceptions: InMut<MlirOperation>
    ) = {
        let (old, new, kept) = (cx.id(of)?, cx.id(with)?, cx.ids(exceptions.take(count)?)?);
        cx.work.replace_uses(old, new, |user| !kept.contains(&user))?
    };

    fn mlirValueGetFirstUse(value: MlirValue) -> MlirOpOperand = cx.value(value)?.uses().next();
    fn mlirOpOperandIsNull(operand: MlirOpOperand) -> bool = operand.is_null();
    fn mlirOpOperandGetValue(operand: MlirOpOperand) -> MlirValue = cx.operand(operand)?.value();
    fn mlirOpOperandGetOwner(operand: MlirOpOperand) -> MlirOperation = cx.operand(operand)?.user();
    fn mlirOpOperandGetOperandNumber(operand: MlirOpOperand) -> u32 =
        cx.operand(operand)?.index() as u32;
    fn mlirOpOperandGetNextUse(operand: MlirOpOperand) -> MlirOpOperand =
        if operand.is_null() { None } else { cx.operand(operand)?.next_use() };
}
