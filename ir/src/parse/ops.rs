//! Ops: their results, their names, and the generic form.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::locations::Trailing;
use super::scan::{is_word, word_text};
use super::{Draft, Operand, Parser};
use crate::builtin::{MODULE, UNREGISTERED};
use crate::decl::CustomForm;
use crate::diagnostic::quoted;
use crate::{
    AttrId, BlockId, Diagnostic, Fix, Loc, OpDef, OpId, OpState, Position, Result, counted,
};

/// The default dialect inside an op whose name is not known.
pub(super) const ANY_DIALECT: &str = "*";

/// What the parser knows of op names.
pub(super) struct OpCache<'a> {
    /// By a full name as written, with its quotes if it has them.
    by_full_name: HashMap<&'a [u8], &'static OpDef>,
    by_short_name: HashMap<(&'static str, &'a [u8]), &'static OpDef>,
    pub(super) default_dialect: &'static str,
    /// Whether an enclosing op other than a module is in custom form.
    pub(super) inside_custom_op: bool,
}

impl Default for OpCache<'_> {
    fn default() -> Self {
        Self {
            by_full_name: HashMap::new(),
            by_short_name: HashMap::new(),
            default_dialect: "builtin",
            inside_custom_op: false,
        }
    }
}

impl<'a> Parser<'a> {
    /// Reads an op and appends it to `block`.
    pub(super) fn op(&mut self, block: BlockId) -> Result {
        let start = self.pos;
        let mut names = SmallVec::<[(Operand, u32); 2]>::new();
        if self.at("%") {
            self.comma_separated(|p| p.result_name().map(|name| names.push(name)))?;
            self.expect("=")?;
        }
        let loc = self.loc();
        let op = self.new_op(loc)?;
        self.ir.insert(op, Position::End(block));
        let named: usize = names.iter().map(|&(_, count)| count as usize).sum();
        let results = self.ir.op(op).num_results();
        if named != 0 && named != results {
            let (results, named) = (counted(results, "result"), counted(named, "name"));
            return Err(
                self.error_at(start, format_args!("the op has {results}, but is given {named}"))
            );
        }
        match self.trailing_location()? {
            Trailing::Absent => {}
            Trailing::Known(attr) => self.ir.set_loc(op, loc.with_attr(attr)),
            Trailing::Deferred(alias) => self.file.op_locations.push((op, alias)),
        }
        let mut next = 0;
        for &(name, count) in &names {
            self.define(name, self.ir.op(op).result(next).id(), count)?;
            next += count as usize;
        }
        Ok(())
    }

    /// Reads an op from its name up to its location.
    #[inline]
    fn new_op(&mut self, loc: Loc) -> Result<OpId> {
        let mut draft = self.spare_drafts.pop().unwrap_or_else(Draft::boxed);
        draft.state.clear(loc);
        if self.at("\"") {
            self.generic_op(&mut draft.state)?
        } else {
            self.custom_op(&mut draft)?
        }
        let op = self.ir.create_op(&draft.state);
        self.spare_drafts.push(draft);
        Ok(op)
    }

    /// `%name` or `%name:2`.
    #[inline]
    fn result_name(&mut self) -> Result<(Operand, u32)> {
        let name = self.value_name()?;
        if !self.eat(":") {
            return Ok((name, 1));
        }
        match (self.pos, self.integer()?) {
            (offset, 0) => Err(self.error_at(offset, "a name must stand for at least one result")),
            (_, count) => Ok((name, count)),
        }
    }

    fn custom_op(&mut self, draft: &mut Draft) -> Result {
        let name = self.peek_word();
        let def = match self.ops.by_full_name.get(name) {
            Some(&def) => def,
            None => self.look_up_custom(name)?,
        };
        draft.state.restart(def);
        self.advance(name.len());
        let outer = (self.ops.default_dialect, self.ops.inside_custom_op);
        self.ops.default_dialect = def.default_dialect;
        self.ops.inside_custom_op |= *def != MODULE;
        match def.form {
            CustomForm::Format(_) => self.formatted_op(draft)?,
            CustomForm::Hooks(parse, _) => parse(self, &mut draft.state)?,
            CustomForm::None => {
                return Err(draft.state.error("has no custom form; write it in generic form"));
            }
        }
        (self.ops.default_dialect, self.ops.inside_custom_op) = outer;
        def.upgrade.map_or(Ok(()), |upgrade| upgrade(self.ctx, &mut draft.state))
    }

    fn look_up_custom(&mut self, name: &'a [u8]) -> Result<&'static OpDef> {
        let scope = self.ops.default_dialect;
        if let Some(&def) = self.ops.by_short_name.get(&(scope, name)) {
            return Ok(def);
        }
        if name.is_empty() {
            return Err(self.expected("an op"));
        }
        let is_full = name.contains(&b'.');
        let full_name =
            if is_full { word_text(name).into() } else { format!("{scope}.{}", word_text(name)) };
        let def = self.ctx.readable_def(&full_name);
        let def = def.or_else(|| (scope == ANY_DIALECT).then(|| self.short_op(name)).flatten());
        let def = def.ok_or_else(|| self.unknown_op(self.pos, self.pos, name))?;
        if is_full {
            self.ops.by_full_name.insert(name, def)
        } else {
            self.ops.by_short_name.insert((scope, name), def)
        };
        Ok(def)
    }

    /// The error at `start` for the op whose name is written at `offset`.
    #[cold]
    fn unknown_op(&mut self, start: usize, offset: usize, name: &'a [u8]) -> Diagnostic {
        let (ctx, scope) = (self.ctx, self.ops.default_dialect);
        let known = self.recovery.unknown_ops.entry((scope, name));
        let (message, near) =
            known.or_insert_with(|| ctx.unknown_op(word_text(name), scope)).clone();
        let error = self.error_at(start, message);
        match near {
            Some(near) => error.with_fix(Fix::respell(self.loc_at(offset), name.len(), near)),
            None => error,
        }
    }

    fn generic_op(&mut self, state: &mut OpState) -> Result {
        self.generic_name(state)?;
        let operands = self.enclosed("(", ")", Self::operands)?;
        if self.at("[") {
            self.enclosed("[", "]", |p| {
                p.comma_separated(|p| p.successor().map(|block| state.successors.push(block)))
            })?;
        }
        if self.at("<") {
            self.generic_properties(state)?;
        }
        let undeclared: Vec<_> = state.discardable.iter().map(|entry| entry.name).collect();
        if self.at("(") {
            self.enclosed("(", ")", |p| {
                p.comma_separated(|p| p.region(&[]).map(|region| state.regions.push(region)))
            })?;
        }
        self.attr_dict(state)?;
        self.expect(":")?;
        let (operand_types, result_types) = self.function_signature()?;
        state.result_types = result_types;
        self.resolve_all(&operands, &operand_types, &mut state.operands)?;
        if let Some(upgrade) = state.def.upgrade {
            upgrade(self.ctx, state)?;
        }
        if let Some(until) = state.def.generic_until.filter(|_| self.ops.inside_custom_op) {
            self.saw_spelling_until(until);
        }
        for name in undeclared {
            self.drop_property(state, name)?;
        }
        Ok(())
    }

    /// Drops an undeclared property as MLIR does, but with a warning.
    #[cold]
    fn drop_property(&mut self, state: &mut OpState, name: AttrId) -> Result {
        if let Some(index) = state.discardable.iter().position(|entry| entry.name == name) {
            state.discardable.remove(index);
            let name = quoted(self.ctx.name_bytes(name));
            if state.def.slot_count() == 0 {
                return Err(state.error(format_args!("has the property {name}, but takes none")));
            }
            self.warn(
                state.loc,
                format_args!("'{}' has no property {name}, so it is left out", state.def.name),
            );
        }
        Ok(())
    }

    fn def_for_generic(&mut self, quote: usize, name: &[u8]) -> Result<&'static OpDef> {
        let written = &self.text[quote + 1..self.token_end - 1];
        if written == name && is_word(name) && self.ctx.is_unknown_op(word_text(name)) {
            return Err(self.unknown_op(quote, quote + 1, written));
        }
        self.ctx.def_for_input(name).map_err(|error| self.error_at(quote, error))
    }

    fn generic_name(&mut self, state: &mut OpState) -> Result {
        let (start, name) = (self.pos, self.string()?);
        let as_written = &self.text[start..self.token_end];
        let def = match self.ops.by_full_name.get(as_written) {
            Some(&def) => def,
            None => {
                let def = self.def_for_generic(start, &name)?;
                self.ops.by_full_name.insert(as_written, def);
                def
            }
        };
        state.restart(def);
        if *def == UNREGISTERED {
            state.slots[0] = Some(self.ctx.string_attr(name));
        }
        Ok(())
    }
}
