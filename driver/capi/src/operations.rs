//! Modules, operations, their printing, and symbol tables.

use std::path::Path;
use std::sync::{Arc, Mutex};

use tilir_bindings::{SymbolTable, Walker};
use tilir_ir::builtin::MODULE;
use tilir_ir::symbols::{SYMBOL_NAME, SYMBOL_VISIBILITY};
use tilir_ir::{NamedAttr, Op, OpId, Position, PrintOptions, Source};

use crate::call::{Argument, Export, Receiver};
use crate::context::dump;
use crate::prelude::*;

#[repr(C)]
#[derive(Default)]
pub struct MlirOperationState {
    name: MlirStringRef,
    location: MlirLocation,
    results: Growing<MlirType>,
    operands: Growing<MlirValue>,
    regions: Growing<MlirRegion>,
    successors: Growing<MlirBlock>,
    attributes: Growing<MlirNamedAttribute>,
    infers_results: bool,
}

type StatePointer<'a> = Option<&'a mut MlirOperationState>;
type MlirWalkOrder = u32;
type MlirOperationWalkCallback = Option<extern "C" fn(MlirOperation, UserData) -> u32>;
type MlirSymbolTableCallback = Option<extern "C" fn(MlirOperation, bool, UserData)>;

impl Argument for MlirSymbolTableCallback {}

impl Argument for StatePointer<'_> {
    fn scope(&self) -> Option<Arc<Scope>> {
        self.as_ref()?.location.scope()
    }
}

impl Export<Self> for MlirOperationState {
    fn export(self, _: u32) -> Self {
        self
    }
}

/// Each `MlirOpPrintingFlags` and `MlirAsmState`.
pub static FLAGS: Mutex<Table<PrintOptions>> = Mutex::new(Table::new());

/// Each `MlirBytecodeWriterConfig`, which holds only a version.
static VERSIONS: Mutex<Table<Option<u64>>> = Mutex::new(Table::new());

pub fn options(flags: Token) -> Result<PrintOptions> {
    lock(&FLAGS).get(flags.0).cloned()
}

fn new_flags(options: PrintOptions) -> Token {
    Token(lock(&FLAGS).insert(options))
}

fn given(state: StatePointer<'_>) -> Result<&mut MlirOperationState> {
    some(state, "a state")
}

impl Call<'_> {
    fn read(
        &mut self,
        context: MlirContext,
        source: &Arc<Source>,
        as_module: bool,
    ) -> Result<OpId> {
        self.id(context)?;
        let (root, warnings) = self.work.read(source, as_module)?;
        self.emit(warnings);
        Ok(root)
    }

    fn create(&mut self, given: &mut MlirOperationState) -> Result<OpId> {
        let (results, operands) = (given.results.drain(), given.operands.drain());
        let (regions, successors) = (given.regions.drain(), given.successors.drain());
        let (attributes, loc) = (self.named(&given.attributes.drain())?, self.loc(given.location)?);
        let state = self.work.state(given.name.text()?, loc)?;
        let mut state = state.results(&self.ids(&results)?).operands(&self.ids(&operands)?);
        state.regions = regions.into_iter().map(|it| self.own(it)).collect::<Result<_>>()?;
        state.successors = successors.into_iter().map(|it| self.own(it)).collect::<Result<_>>()?;
        let ctx = &self.scope.ctx;
        attributes.iter().for_each(|it| state.set_attr(ctx, ctx.name_bytes(it.name), it.value));
        self.work.create(state, given.infers_results, None)
    }

    fn print(&mut self, op: MlirOperation, options: &PrintOptions, mut to: Receiver) -> Result {
        let op = self.id(op)?;
        let text = self.work.print_deferred(op, options)?;
        self.unlocked(|| text.write_to(&mut to)).map_err(CallError::misuse)
    }

    /// The id of an op that has not been erased.
    pub fn live(&self, op: MlirOperation) -> Result<OpId> {
        self.op(op).map(Op::id)
    }

    /// Sets or removes an attribute, and returns whether the op had it. If `inherent` is given, it says
    /// whether the attribute must be inherent or discardable.
    fn set_attr(
        &mut self,
        op: MlirOperation,
        name: MlirStringRef,
        value: MlirAttribute,
        inherent: Option<bool>,
    ) -> Result<bool> {
        let (view, name, value) = (self.op(op)?, name.text()?, self.optional(value)?);
        let (id, had_it) = (view.id(), view.attr(name).is_some());
        match (value, inherent.is_none_or(|inherent| inherent == is_inherent(view, name))) {
            (Some(value), true) => self.work.ir.set_attr(id, name, value),
            (None, true) => self.work.ir.remove_attr(id, name),
            (None, false) => return Ok(false),
            (Some(_), false) => {
                return Err(CallError::misuse(format_args!("'{name}' is of the other kind")));
            }
        }
        Ok(had_it)
    }
}

fn is_inherent(op: Op<'_>, name: &str) -> bool {
    op.is_registered() && op.def().slot_of(name).is_some()
}

fn copied(name: &str, text: MlirStringRef) -> Result<Arc<Source>> {
    Ok(Source::new(if name.is_empty() { "-" } else { name }, text.bytes()?.to_vec()))
}

api! {
    MODULES "Modules" cx;

    fn mlirModuleCreateEmpty(location: MlirLocation) -> MlirModule = {
        let loc = cx.loc(location)?;
        cx.work.ir.create_module(loc)
    };
    /// Reads and verifies anything that tilir-opt reads.
    fn mlirModuleCreateParse(context: MlirContext, text: MlirStringRef) -> MlirModule =
        cx.read(context, &copied("", text)?, true)?;
    fn mlirModuleCreateParseFromFile(context: MlirContext, path: MlirStringRef) -> MlirModule = {
        let path = path.text()?;
        let uses_threads = cx.ctx(context)?.uses_threads();
        let source = tilir_files::read_file_with_threading(Path::new(path), uses_threads)
            .map_err(|error| CallError::misuse(format_args!("cannot read '{path}': {error}")))?;
        cx.read(context, &source, true)?
    };
    fn mlirModuleDestroy(module: MlirModule) = cx.id(module).and_then(|op| cx.work.erase(op))?;
    fn mlirModuleGetContext(module: MlirModule) -> MlirContext = cx.context(module)?;
    fn mlirModuleGetBody(module: MlirModule) -> MlirBlock =
        item(cx.op(module)?.regions(), 0)?.entry();
    fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation = module;
    fn mlirModuleFromOperation(op: MlirOperation) -> MlirModule =
        cx.op(op)?.is(&MODULE).then_some(op);
    fn mlirModuleEqual(a: MlirModule, b: MlirModule) -> bool = a == b;
    fn mlirModuleHashValue(module: MlirModule) -> usize = module.bits;
}

api! {
    OPERATIONS "Operations" cx;

    fn mlirOperationStateGet(name: MlirStringRef, location: MlirLocation) -> MlirOperationState =
        MlirOperationState { name, location, ..Default::default() };
    fn mlirOperationStateAddResults(state: StatePointer<'_>, count: isize, results: In<MlirType>) =
        given(state)?.results.append(results.take(count)?)?;
    fn mlirOperationStateAddOperands(
        state: StatePointer<'_>, count: isize, operands: In<MlirValue>
    ) =
        given(state)?.operands.append(operands.take(count)?)?;
    fn mlirOperationStateAddOwnedRegions(
        state: StatePointer<'_>, count: isize, regions: In<MlirRegion>
    ) =
        given(state)?.regions.append(regions.take(count)?)?;
    fn mlirOperationStateAddSuccessors(
        state: StatePointer<'_>, count: isize, successors: In<MlirBlock>
    ) =
        given(state)?.successors.append(successors.take(count)?)?;
    fn mlirOperationStateAddAttributes(
        state: StatePointer<'_>, count: isize, attributes: In<MlirNamedAttribute>
    ) =
        given(state)?.attributes.append(attributes.take(count)?)?;
    fn mlirOperationStateEnableResultTypeInference(state: StatePointer<'_>) =
        given(state)?.infers_results = true;

    /// Null if the op is unknown and the context allows no such ops, or if inference fails.
    fn mlirOperationCreate(state: StatePointer<'_>) -> MlirOperation = cx.create(given(state)?)?;
    fn mlirOperationCreateParse(
        context: MlirContext, text: MlirStringRef, name: MlirStringRef
    ) -> MlirOperation =
        cx.read(context, &copied(name.text()?, text)?, false)?;
    fn mlirOperationClone(op: MlirOperation) -> MlirOperation =
        cx.id(op).and_then(|op| cx.work.clone_op(op))?;
    fn mlirOperationDestroy(op: MlirOperation) = cx.id(op).and_then(|op| cx.work.erase(op))?;
    fn mlirOperationRemoveFromParent(op: MlirOperation) =
        cx.live(op).map(|op| cx.work.ir.detach(op))?;
    fn mlirOperationEqual(a: MlirOperation, b: MlirOperation) -> bool = a == b;
    fn mlirOperationHashValue(op: MlirOperation) -> usize = op.bits;
    fn mlirOperationVerify(op: MlirOperation) -> bool =
        cx.id(op).and_then(|op| cx.work.verify(op)).map(|()| true)?;

    fn mlirOperationGetContext(op: MlirOperation) -> MlirContext = cx.context(op)?;
    fn mlirOperationGetLocation(op: MlirOperation) -> MlirLocation =
        cx.op(op)?.loc().to_attr(cx.ctx(op)?);
    fn mlirOperationSetLocation(op: MlirOperation, location: MlirLocation) = {
        let (op, loc) = (cx.live(op)?, cx.loc(location)?);
        cx.work.ir.set_loc(op, loc)
    };
    fn mlirOperationGetTypeID(op: MlirOperation) -> MlirTypeID =
        Some(cx.op(op)?).filter(|op| op.is_registered()).map(|op| Token(std::ptr::from_ref(op.def()).addr()));
    fn mlirOperationGetName(op: MlirOperation) -> MlirIdentifier =
        cx.ctx(op)?.string_attr(cx.op(op)?.name());
    fn mlirOperationGetBlock(op: MlirOperation) -> MlirBlock = cx.op(op)?.block();
    fn mlirOperationGetParentOperation(op: MlirOperation) -> MlirOperation = cx.op(op)?.parent();
    fn mlirOperationGetNextInBlock(op: MlirOperation) -> MlirOperation = cx.op(op)?.next();
    fn mlirOperationGetNumRegions(op: MlirOperation) -> isize = cx.op(op)?.num_regions();
    fn mlirOperationGetRegion(op: MlirOperation, index: isize) -> MlirRegion =
        item(cx.op(op)?.regions(), index)?;
    fn mlirOperationGetFirstRegion(op: MlirOperation) -> MlirRegion = cx.op(op)?.regions().next();
    fn mlirOperationGetNumResults(op: MlirOperation) -> isize = cx.op(op)?.num_results();
    fn mlirOperationGetResult(op: MlirOperation, index: isize) -> MlirValue =
        item(cx.op(op)?.results(), index)?;
    fn mlirOperationGetNumOperands(op: MlirOperation) -> isize = cx.op(op)?.num_operands();
    fn mlirOperationGetOperand(op: MlirOperation, index: isize) -> MlirValue =
        item(cx.op(op)?.operands(), index)?;
    fn mlirOperationSetOperand(op: MlirOperation, index: isize, value: MlirValue) = {
        let (operand, value) = (item(cx.op(op)?.operand_uses(), index)?.id(), cx.value(value)?.id());
        cx.work.ir.set_use(operand, value)
    };
    fn mlirOperationSetOperands(op: MlirOperation, count: isize, operands: In<MlirValue>) = {
        let values: Result<Vec<_>> = operands.take(count)?.iter().map(|&it| Ok(cx.value(it)?.id())).collect();
        let op = cx.live(op)?;
        cx.work.ir.set_operands(op, &values?)
    };
    fn mlirOperationReplaceUsesOfWith(op: MlirOperation, of: MlirValue, with: MlirValue) = {
        let (op, old, new) = (cx.live(op)?, cx.id(of)?, cx.id(with)?);
        cx.work.replace_uses(old, new, |user| user == op)?
    };
    fn mlirOperationGetNumSuccessors(op: MlirOperation) -> isize = cx.op(op)?.successors().len();
    fn mlirOperationGetSuccessor(op: MlirOperation, index: isize) -> MlirBlock =
        item(cx.op(op)?.successors(), index)?;
    fn mlirOperationSetSuccessor(op: MlirOperation, index: isize, block: MlirBlock) = {
        let (block, index) = (cx.own(block)?, position(index, cx.op(op)?.successors().len())?);
        let op = cx.work.block(block).and(cx.live(op))?;
        cx.work.ir.set_successor(op, index, block)
    };

    fn mlirOperationMoveAfter(op: MlirOperation, other: MlirOperation) = {
        let (op, other) = (cx.id(op)?, cx.id(other)?);
        cx.work.place(op, Position::After(other))?
    };
    fn mlirOperationMoveBefore(op: MlirOperation, other: MlirOperation) = {
        let (op, other) = (cx.id(op)?, cx.id(other)?);
        cx.work.place(op, Position::Before(other))?
    };
    fn mlirOperationIsBeforeInBlock(op: MlirOperation, other: MlirOperation) -> bool =
        cx.work.is_before(cx.id(op)?, cx.id(other)?)?;
    /// The callback may change or destroy any op.
    fn mlirOperationWalk(
        op: MlirOperation, callback: MlirOperationWalkCallback, data: UserData, order: MlirWalkOrder
    ) = {
        const PRE_ORDER: u32 = 0;
        const INTERRUPT: u32 = 1;
        const SKIP: u32 = 2;
        let (mut walker, callback) = (Walker::new(cx.live(op)?, order == PRE_ORDER), some(callback, "a callback")?);
        while let Some(op) = walker.next(&cx.work.ir) {
            let handle = Handle::new(cx.scope.number, op);
            match cx.unlocked(|| callback(handle, data)) {
                INTERRUPT => break,
                SKIP => walker.skip_regions(),
                _ => {}
            }
        }
    };

    fn mlirOperationGetNumAttributes(op: MlirOperation) -> isize = cx.op(op)?.attrs().len();
    fn mlirOperationGetAttribute(op: MlirOperation, index: isize) -> MlirNamedAttribute = {
        let (name, value) = item(cx.op(op)?.attrs(), index)?;
        NamedAttr { name: value.ctx().string_attr(name), value: value.id() }
    };
    fn mlirOperationGetAttributeByName(op: MlirOperation, name: MlirStringRef) -> MlirAttribute =
        cx.op(op)?.attr(name.text()?);
    fn mlirOperationSetAttributeByName(
        op: MlirOperation, name: MlirStringRef, value: MlirAttribute
    ) =
        _ = cx.set_attr(op, name, value, None)?;
    fn mlirOperationRemoveAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool =
        cx.set_attr(op, name, Handle::default(), None)?;
    fn mlirOperationHasInherentAttributeByName(op: MlirOperation, name: MlirStringRef) -> bool =
        is_inherent(cx.op(op)?, name.text()?);
    fn mlirOperationGetInherentAttributeByName(
        op: MlirOperation, name: MlirStringRef
    ) -> MlirAttribute = {
        let (op, name) = (cx.op(op)?, name.text()?);
        op.attr(name).filter(|_| is_inherent(op, name))
    };
    fn mlirOperationSetInherentAttributeByName(
        op: MlirOperation, name: MlirStringRef, value: MlirAttribute
    ) =
        _ = cx.set_attr(op, name, value, Some(true))?;
    fn mlirOperationGetNumDiscardableAttributes(op: MlirOperation) -> isize =
        cx.op(op)?.discardable().len();
    fn mlirOperationGetDiscardableAttribute(op: MlirOperation, index: isize) -> MlirNamedAttribute =
        *item(cx.op(op)?.discardable(), index)?;
    fn mlirOperationGetDiscardableAttributeByName(
        op: MlirOperation, name: MlirStringRef
    ) -> MlirAttribute =
        cx.ctx(op)?.attr(cx.op(op)?.discardable_dictionary()).get(name.text()?);
    fn mlirOperationSetDiscardableAttributeByName(
        op: MlirOperation, name: MlirStringRef, value: MlirAttribute
    ) =
        _ = cx.set_attr(op, name, value, Some(false))?;
    fn mlirOperationRemoveDiscardableAttributeByName(
        op: MlirOperation, name: MlirStringRef
    ) -> bool =
        cx.set_attr(op, name, Handle::default(), Some(false))?;
}

api! {
    PRINTING "Text and bytecode" cx;

    fn mlirOpPrintingFlagsCreate() -> MlirOpPrintingFlags = new_flags(PrintOptions::default());
    fn mlirOpPrintingFlagsDestroy(flags: MlirOpPrintingFlags) = _ = lock(&FLAGS).remove(flags.0)?;
    fn mlirOpPrintingFlagsElideLargeElementsAttrs(flags: MlirOpPrintingFlags, limit: isize) =
        lock(&FLAGS).get(flags.0)?.elide_elements_above = limit.try_into().ok();
    fn mlirOpPrintingFlagsElideLargeResourceString(flags: MlirOpPrintingFlags, limit: isize) =
        lock(&FLAGS).get(flags.0)?.elide_resources_above = limit.try_into().ok();
    /// Locations are always printed in the form that can be read again.
    fn mlirOpPrintingFlagsEnableDebugInfo(flags: MlirOpPrintingFlags, enable: bool, pretty: bool) =
        lock(&FLAGS).get(flags.0)?.locations = enable;
    fn mlirOpPrintingFlagsPrintGenericOpForm(flags: MlirOpPrintingFlags) =
        lock(&FLAGS).get(flags.0)?.generic = true;
    fn mlirOpPrintingFlagsUseLocalScope(flags: MlirOpPrintingFlags) =
        lock(&FLAGS).get(flags.0)?.local_scope = true;
    fn mlirOpPrintingFlagsSkipRegions(flags: MlirOpPrintingFlags) =
        lock(&FLAGS).get(flags.0)?.skip_regions = true;
    /// Does nothing: an op that is not valid is always printed in generic form.
    fn mlirOpPrintingFlagsAssumeVerified(flags: MlirOpPrintingFlags) = ();
    /// Tilir's own: chooses the generation of the text, "llvm22", "llvm23" or "llvm24".
    fn tilirOpPrintingFlagsSetSyntax(
        flags: MlirOpPrintingFlags, name: MlirStringRef
    ) -> MlirLogicalResult = {
        lock(&FLAGS).get(flags.0)?.syntax = Some(name.text()?.parse().map_err(CallError::misuse)?);
        true
    };
    fn mlirAsmStateCreateForOperation(
        op: MlirOperation, flags: MlirOpPrintingFlags
    ) -> MlirAsmState =
        new_flags(options(flags)?);
    fn mlirAsmStateCreateForValue(value: MlirValue, flags: MlirOpPrintingFlags) -> MlirAsmState =
        new_flags(options(flags)?);
    fn mlirAsmStateDestroy(state: MlirAsmState) = _ = lock(&FLAGS).remove(state.0)?;

    fn mlirOperationPrint(op: MlirOperation, callback: MlirStringCallback, data: UserData) =
        cx.print(op, &PrintOptions::default(), Receiver(callback, data))?;
    fn mlirOperationPrintWithFlags(
        op: MlirOperation, flags: MlirOpPrintingFlags, callback: MlirStringCallback, data: UserData
    ) =
        cx.print(op, &options(flags)?, Receiver(callback, data))?;
    fn mlirOperationPrintWithState(
        op: MlirOperation, state: MlirAsmState, callback: MlirStringCallback, data: UserData
    ) =
        cx.print(op, &options(state)?, Receiver(callback, data))?;
    fn mlirBytecodeWriterConfigCreate() -> MlirBytecodeWriterConfig =
        Token(lock(&VERSIONS).insert(None));
    fn mlirBytecodeWriterConfigDestroy(config: MlirBytecodeWriterConfig) =
        _ = lock(&VERSIONS).remove(config.0)?;
    fn mlirBytecodeWriterConfigDesiredEmitVersion(config: MlirBytecodeWriterConfig, version: i64) =
        *lock(&VERSIONS).get(config.0)? = Some(version as u64);
    fn mlirOperationWriteBytecode(op: MlirOperation, callback: MlirStringCallback, data: UserData) =
        cx.id(op).and_then(|op| cx.work.bytecode(op, None)).map(|bytes| cx.send(bytes, callback, data))?;
    fn mlirOperationWriteBytecodeWithConfig(
        op: MlirOperation, config: MlirBytecodeWriterConfig, callback: MlirStringCallback, data: UserData
    ) -> MlirLogicalResult = {
        let (op, version) = (cx.id(op)?, *lock(&VERSIONS).get(config.0)?);
        cx.work.bytecode(op, version).map(|bytes| cx.send(bytes, callback, data))?;
        true
    };
    fn mlirOperationDump(op: MlirOperation) = {
        let options = PrintOptions { local_scope: true, ..PrintOptions::default() };
        dump(cx.id(op).and_then(|op| cx.work.text(op, &options))?)
    };
}

api! {
    SYMBOLS "Symbol tables" cx;

    fn mlirSymbolTableGetSymbolAttributeName() -> MlirStringRef = SYMBOL_NAME;
    fn mlirSymbolTableGetVisibilityAttributeName() -> MlirStringRef = SYMBOL_VISIBILITY;
    fn mlirSymbolTableCreate(op: MlirOperation) -> MlirSymbolTable =
        SymbolTable::new(&cx.work, cx.live(op)?).ok().map(|table| cx.symbol_tables.insert(table));
    fn mlirSymbolTableDestroy(table: MlirSymbolTable) =
        _ = cx.id(table).and_then(|it| cx.symbol_tables.remove(it))?;
    fn mlirSymbolTableLookup(table: MlirSymbolTable, name: MlirStringRef) -> MlirOperation = {
        let (table, State { work, symbol_tables, .. }) = (cx.id(table)?, &mut **cx);
        symbol_tables.get(table)?.get(work, name.bytes()?)
    };
    fn mlirSymbolTableInsert(table: MlirSymbolTable, op: MlirOperation) -> MlirAttribute = {
        let (table, op, State { work, symbol_tables, .. }) = (cx.id(table)?, cx.id(op)?, &mut **cx);
        symbol_tables.get(table)?.insert(work, op)?
    };
    fn mlirSymbolTableErase(table: MlirSymbolTable, op: MlirOperation) =
        cx.id(op).and_then(|op| cx.work.erase(op))?;
    fn mlirSymbolTableReplaceAllSymbolUses(
        oldName: MlirStringRef, newName: MlirStringRef, from: MlirOperation
    ) -> MlirLogicalResult = {
        let root = cx.id(from)?;
        SymbolTable::rename_uses(&mut cx.work, root, oldName.bytes()?, newName.bytes()?).map(|()| true)?
    };
    fn mlirSymbolTableWalkSymbolTables(
        from: MlirOperation, usesAreVisible: bool, callback: MlirSymbolTableCallback, data: UserData
    ) = {
        let (callback, scope) = (some(callback, "a callback")?, cx.scope.number);
        for (holder, is_closed) in SymbolTable::holders(cx.op(from)?, usesAreVisible) {
            cx.unlocked(|| callback(Handle::new(scope, holder), is_closed, data));
        }
    };
}
