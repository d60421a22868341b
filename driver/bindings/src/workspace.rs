//! The ops of one context, behind checks.

use std::mem::{replace, swap};
use std::sync::Arc;

use hashbrown::HashMap;
use tilir_files::{Format, Reading, Writing, check_syntax};
use tilir_ir::attrs::ExternalResource;
use tilir_ir::bytecode::{BytecodeOptions, NEWEST_VERSION};
use tilir_ir::print::DeferredText;
use tilir_ir::suggest::did_you_mean;
use tilir_ir::{
    Block, BlockId, Context, Diagnostic, Ir, Loc, Mapping, Op, OpDef, OpId, OpState, Position,
    PrintOptions, Region, RegionId, Source, Syntax, Value, ValueId, verify,
};

use super::journal::Journals;
use super::{CallError, Result};

/// All modules and loose ops of a context. They share one arena, so that ops can move among them.
#[derive(Debug)]
pub struct Workspace {
    /// The arena, for edits that need no more than [live](Self::op) ids. Where patterns may be running,
    /// [note](Self::note_edit) each.
    pub ir: Ir,
    /// By top-level op.
    files: HashMap<OpId, FileState>,
    op_defs: HashMap<&'static str, &'static OpDef>,
    /// The op that was last found valid, and the revision of the arena then.
    verified: Option<(OpId, u64)>,
    pub(super) journals: Journals,
}

/// What an [`Ir`] stores once for its whole file. A workspace holds many files, and swaps each one's in when it is used.
#[derive(Debug, Default)]
struct FileState {
    syntax: Syntax,
    external_resources: Vec<ExternalResource>,
}

impl FileState {
    fn swap_with(&mut self, ir: &mut Ir) {
        let syntax = replace(&mut self.syntax, ir.syntax());
        ir.set_syntax(syntax);
        swap(&mut self.external_resources, ir.external_resources_mut());
    }
}

/// Handles.
impl Workspace {
    /// A workspace with no ops.
    pub fn new(ctx: &Arc<Context>) -> Self {
        let (files, op_defs, verified, journals) = Default::default();
        Self { ir: Ir::new(ctx), files, op_defs, verified, journals }
    }

    /// The op, unless it has been erased.
    pub fn op(&self, id: OpId) -> Result<Op<'_>> {
        Some(self.ir.op(id)).filter(|op| !op.is_erased()).ok_or(CallError::Erased("operation"))
    }

    /// The value, unless it has been erased.
    pub fn value(&self, id: ValueId) -> Result<Value<'_>> {
        Some(self.ir.value(id)).filter(|value| !value.is_erased()).ok_or(CallError::Erased("value"))
    }

    /// The block, unless it has been erased.
    pub fn block(&self, id: BlockId) -> Result<Block<'_>> {
        Some(self.ir.block(id)).filter(|block| !block.is_erased()).ok_or(CallError::Erased("block"))
    }

    /// The region, unless its op has been erased.
    pub fn region(&self, id: RegionId) -> Result<Region<'_>> {
        let is_live = |region: &Region<'_>| !region.parent().is_some_and(Op::is_erased);
        Some(self.ir.region(id)).filter(is_live).ok_or(CallError::Erased("region"))
    }

    /// The block of a position.
    pub fn block_at(&self, position: Position) -> Result<Block<'_>> {
        match position {
            Position::Start(block) | Position::End(block) => self.block(block),
            Position::Before(op) | Position::After(op) => self
                .op(op)?
                .block()
                .ok_or_else(|| CallError::misuse("the operation is in no block")),
        }
    }
}

/// Whole files.
impl Workspace {
    /// Reads and verifies a source, and returns its top-level op and the warnings. Unless
    /// `implicit_module` is set, the source must be one op.
    pub fn read(
        &mut self,
        source: &Arc<Source>,
        implicit_module: bool,
    ) -> Result<(OpId, Vec<Diagnostic>)> {
        let reading = Reading { range: 0..source.bytes().len(), implicit_module };
        let outcome = reading.read_into(&mut self.ir, source);
        let mut file = FileState::default();
        file.swap_with(&mut self.ir);
        let (root, warnings) = outcome?;
        self.files.insert(root, file);
        self.note_valid(root);
        Ok((root, warnings))
    }

    /// Verifies an op, unless nothing has changed since it was last found valid.
    pub fn verify(&mut self, op: OpId) -> Result<()> {
        if self.verified != Some((op, self.ir.revision())) {
            verify(self.op(op)?)?;
            self.note_valid(op);
        }
        Ok(())
    }

    pub(super) fn note_valid(&mut self, op: OpId) {
        self.note_valid_at(op, self.ir.revision());
    }

    pub(super) fn note_valid_at(&mut self, op: OpId, revision: u64) {
        self.verified = Some((op, revision));
    }

    /// Runs `job` with the syntax and the external resources of the file that `op` is in.
    pub fn in_file_of<T>(&mut self, op: OpId, job: impl FnOnce(&mut Ir) -> T) -> Result<T> {
        let file = self.file_of(op)?;
        self.swap_file(file);
        let outcome = job(&mut self.ir);
        self.swap_file(file);
        Ok(outcome)
    }

    /// The top-level op around an op.
    pub(super) fn file_of(&self, op: OpId) -> Result<OpId> {
        Ok(self.op(op)?.ancestors().last().map_or(op, Op::id))
    }

    /// Moves the state of a file into the arena, or out again.
    pub(super) fn swap_file(&mut self, file: OpId) {
        self.files.entry(file).or_default().swap_with(&mut self.ir);
    }

    /// The text of an op. It is generic if the op is not valid.
    pub fn text(&mut self, op: OpId, options: &PrintOptions) -> Result<String> {
        self.with_print_options(op, options, |op, options| op.to_text(options))
    }

    /// Like [`text`](Self::text), but keeps bytes that are not UTF-8, which an unregistered dialect may have.
    pub fn print(&mut self, op: OpId, options: &PrintOptions) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.with_print_options(op, options, |op, options| op.write_to(&mut text, options))?
            .map_err(CallError::misuse)?;
        Ok(text)
    }

    /// Like [`print`](Self::print), for text that is handed on in pieces once the workspace is unlocked.
    pub fn print_deferred(&mut self, op: OpId, options: &PrintOptions) -> Result<DeferredText> {
        self.with_print_options(op, options, |op, options| op.to_deferred_text(options))
    }

    /// Calls `print` with options that are safe for the op, which is verified at most once. The caller's
    /// `assume_verified` is ignored, since a custom printer may panic on an invalid op.
    fn with_print_options<T>(
        &mut self,
        op: OpId,
        options: &PrintOptions,
        print: impl FnOnce(Op<'_>, &PrintOptions) -> T,
    ) -> Result<T> {
        if options.syntax.is_some() {
            self.verify(op)?;
            check_syntax(self.op(op)?, options)?;
        }
        // A nested op is left to the printer, which also names values in the unverified ops around it.
        let is_top_level = self.op(op)?.parent().is_none();
        let is_invalid = is_top_level && self.verify(op).is_err();
        self.in_file_of(op, |ir| {
            let mut options = PrintOptions { assume_verified: is_top_level, ..options.clone() };
            if is_invalid {
                (options.generic, options.syntax) = (true, Some(ir.syntax()));
            }
            print(ir.op(op), &options)
        })
    }

    /// The bytecode of an op, which must be valid, in a version of the format or else the newest.
    pub fn bytecode(&mut self, op: OpId, version: Option<u64>) -> Result<Vec<u8>> {
        self.verify(op)?;
        let view = self.op(op)?;
        let is_inside = |value: Value<'_>| {
            value.block().and_then(Block::parent).is_some_and(|holder| view.contains(holder))
        };
        if view.successors().len() > 0 || !view.walk().flat_map(Op::operands).all(is_inside) {
            return Err(view.error("refers to values or blocks outside it").into());
        }
        let options =
            BytecodeOptions { version: version.unwrap_or(NEWEST_VERSION), ..Default::default() };
        Ok(self.in_file_of(op, |ir| ir.op(op).to_bytecode(&options).map(|file| file.to_vec()))??)
    }

    /// The TOSA FlatBuffer of a module, which must be valid.
    pub fn flatbuffer(&mut self, op: OpId) -> Result<Vec<u8>> {
        self.verify(op)?;
        let (module, mut file) = (self.op(op)?, Vec::new());
        if !module.is(&tilir_ir::builtin::MODULE) {
            return Err(module
                .error("cannot be written as a TOSA file, since it is no module")
                .into());
        }
        let writing = Writing::new(Format::TosaFlatBuffer);
        writing.encode(module)?.write_to(&mut file).map_err(CallError::misuse)?;
        Ok(file)
    }

    /// The text of a value's op, or a description of a block's argument.
    pub fn describe(&mut self, id: ValueId) -> Result<String> {
        let value = self.value(id)?;
        if let Some(tilir_ir::Definition::Argument(_, index)) = value.definition() {
            return Ok(format!("<block argument> of type '{}' at index: {index}", value.ty()));
        }
        let op = value.defining_op().ok_or(CallError::Erased("value"))?.id();
        self.in_file_of(op, |ir| ir.op(op).to_string())
    }
}

/// Edits.
impl Workspace {
    /// The state of an op with a given name, which must be declared unless the context or its
    /// dialect accepts others.
    pub fn state(&mut self, name: &str, loc: Loc) -> Result<OpState> {
        let ctx = self.ir.ctx();
        if let Some(def) = self.op_defs.get(name).copied().or_else(|| ctx.op_def(name)) {
            self.op_defs.insert(def.name, def);
            return Ok(OpState::new(def, loc));
        }
        let hint = match ctx.dialect_of(name) {
            Some(dialect) if (dialect.passes_through)(name) => None,
            Some(dialect) => Some(did_you_mean(name, ctx.ops_of(dialect).map(|def| def.name))),
            None if ctx.allows_unregistered_dialects() && !name.is_empty() => None,
            None => Some(", and the context does not allow unregistered dialects".into()),
        };
        match hint {
            None => Ok(OpState::unregistered(ctx.string_attr(name), loc)),
            Some(hint) => {
                Err(CallError::misuse(format_args!("there is no op called '{name}'{hint}")))
            }
        }
    }

    /// Makes an op, at a position or in no block. With `infer` its result types are derived.
    pub fn create(
        &mut self,
        mut state: OpState,
        infer: bool,
        position: Option<Position>,
    ) -> Result<OpId> {
        state.operands.iter().try_for_each(|&value| self.value(value).map(drop))?;
        state.successors.iter().try_for_each(|&block| self.block(block).map(drop))?;
        for (index, &region) in state.regions.iter().enumerate() {
            if self.region(region)?.parent().is_some() || state.regions[..index].contains(&region) {
                return Err(CallError::misuse("the region belongs to an operation already"));
            }
        }
        position.map(|position| self.block_at(position)).transpose()?;
        let op = if infer {
            state.result_types.clear();
            let (op, inferred) = self.ir.create_with_inferred_types(state);
            inferred.inspect_err(|_| self.ir.erase(op))?;
            op
        } else {
            self.ir.create_op(&state)
        };
        position.map_or(Ok(()), |position| self.place(op, position)).map(|()| op)
    }

    /// Moves an op to a position.
    pub fn place(&mut self, op: OpId, position: Position) -> Result {
        let (moved, target) = (self.op(op)?, self.block_at(position)?);
        if moved.regions().any(|region| !region.is_empty()) {
            refuse_cycle(target.parent().is_some_and(|holder| moved.contains(holder)))?;
        }
        if moved.block().is_some() {
            self.note_move(op);
        }
        self.ir.insert(op, position);
        self.note_move(op);
        Ok(())
    }

    /// Moves a block into a region, before one of its blocks or to its end.
    pub fn place_block(
        &mut self,
        block: BlockId,
        region: RegionId,
        before: Option<BlockId>,
    ) -> Result {
        let (moved, target) = (self.block(block)?, self.region(region)?);
        if let Some(next) = before
            && self.block(next)?.region() != Some(target)
        {
            return Err(CallError::misuse("the reference block is not in the region"));
        }
        let is_inside = |op: Op<'_>| op.ancestors().any(|holder| holder.block() == Some(moved));
        refuse_cycle(target.parent().is_some_and(is_inside))?;
        self.note_block_edit(block);
        self.ir.insert_block(block, region, before);
        self.note_block_edit(block);
        Ok(())
    }

    /// Erases the blocks of a region.
    pub fn clear_region(&mut self, region: RegionId) -> Result {
        while let Some(block) = self.region(region)?.last_block().map(Block::id) {
            self.note_block_edit(block);
            self.ir.erase_block(block);
        }
        Ok(())
    }

    /// Replaces the blocks of `target` by those of `source`.
    pub fn take_body(&mut self, target: RegionId, source: RegionId) -> Result {
        refuse_cycle(self.region(source)?.contains(self.region(target)?))?;
        let blocks = self.ir.take_blocks(source);
        self.clear_region(target)?;
        self.ir.move_blocks(blocks, target, None);
        Ok(())
    }

    /// Erases an op and all that it holds.
    pub fn erase(&mut self, op: OpId) -> Result {
        self.op(op)?;
        self.files.remove(&op);
        self.note_move(op);
        self.ir.erase(op);
        Ok(())
    }

    /// Erases an op, whose results must have no uses.
    pub fn erase_unused(&mut self, op: OpId) -> Result {
        let view = self.op(op)?;
        if !view.is_unused() {
            return Err(CallError::misuse(format_args!(
                "'{}' still has uses; replace_op gives them others",
                view.name()
            )));
        }
        self.erase(op)
    }

    /// Gives the uses of an op's results to `values`, and erases it. After an error nothing has changed.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Result {
        let view = self.op(op)?;
        let (wanted, given) = (view.num_results(), values.len());
        if wanted != given {
            let name = view.name();
            return Err(CallError::misuse(format_args!(
                "'{name}' has {wanted} results, but got {given}"
            )));
        }
        for &value in values {
            if self.value(value)?.defining_op() == Some(view) {
                return Err(CallError::misuse(
                    "an operation cannot be replaced with its own result",
                ));
            }
        }
        for (index, &value) in values.iter().enumerate() {
            self.replace_uses(self.ir.op(op).result(index).id(), value, |_| true)?;
        }
        self.erase(op)
    }

    /// Copies an op. No block holds the copy, and it is printed in the original's syntax.
    pub fn clone_op(&mut self, op: OpId) -> Result<OpId> {
        let (copy, syntax) =
            self.in_file_of(op, |ir| (ir.clone_op(op, &mut Mapping::default()), ir.syntax()))?;
        self.files.insert(copy, FileState { syntax, ..FileState::default() });
        Ok(copy)
    }

    /// Removes an argument, which must have no uses.
    pub fn erase_argument(&mut self, block: BlockId, index: isize) -> Result {
        if !super::item(self.block(block)?.arguments(), index)?.is_unused() {
            return Err(CallError::misuse(format_args!("argument {index} still has uses")));
        }
        self.note_block_edit(block);
        self.ir.erase_arguments(block, |at| at as isize == index);
        Ok(())
    }

    /// Makes the uses of `old` use `new`, in the ops that pass a test.
    pub fn replace_uses(
        &mut self,
        old: ValueId,
        new: ValueId,
        test: impl Fn(OpId) -> bool,
    ) -> Result {
        self.value(old).and(self.value(new))?;
        self.note_value_edit(old, new);
        self.ir.replace_uses_if(old, new, |operand| test(operand.user().id()));
        Ok(())
    }

    /// Whether `op` comes before `other`, which must be in the same block.
    pub fn is_before(&self, op: OpId, other: OpId) -> Result<bool> {
        if self.block_at(Position::Before(op))? != self.block_at(Position::Before(other))? {
            return Err(CallError::misuse("the operations are in different blocks"));
        }
        Ok(self.ir.op(op).is_before(self.ir.op(other)))
    }
}

fn refuse_cycle(would_hold_itself: bool) -> Result {
    if would_hold_itself {
        Err(CallError::misuse("nothing can be moved into itself"))
    } else {
        Ok(())
    }
}
