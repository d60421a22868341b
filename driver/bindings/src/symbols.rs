//! Symbol tables that are edited from outside.

use std::collections::HashMap;
use std::sync::Arc;

use tilir_ir::limits::with_stack;
use tilir_ir::symbols::SYMBOL_NAME;
use tilir_ir::{AttrId, AttrKind, Context, NamedAttr, Op, OpId, Position, Trait};

use super::{CallError, Result, Workspace};

/// The symbols directly inside one op. It follows its own edits, and forgets erased ops.
#[derive(Debug)]
pub struct SymbolTable {
    holder: OpId,
    symbols: HashMap<AttrId, OpId>,
    next_suffix: u64,
}

impl SymbolTable {
    /// The table of `holder`, which must be an op that has one.
    pub fn new(work: &Workspace, holder: OpId) -> Result<Self> {
        let op = work.op(holder)?;
        if !op.has(Trait::SymbolTable) {
            return Err(CallError::misuse(format_args!("'{}' is not a symbol table", op.name())));
        }
        let symbols = op.children().filter_map(|op| Some((op.symbol_name()?.id(), op.id())));
        Ok(Self { holder, symbols: symbols.collect(), next_suffix: 0 })
    }

    /// The symbol with a given name.
    pub fn get(&self, work: &Workspace, name: &[u8]) -> Option<OpId> {
        let name = work.ir.ctx().string_attr(name);
        let op = work.op(*self.symbols.get(&name)?).ok()?;
        (op.parent()? == self.holder && op.symbol_name()? == name).then_some(op.id())
    }

    /// Moves a symbol into the table, renames it if its name is taken, and returns the name.
    pub fn insert(&mut self, work: &mut Workspace, symbol: OpId) -> Result<AttrId> {
        let op = work.op(symbol)?;
        let wanted = op.symbol_name().and_then(|name| name.as_bytes());
        let wanted = wanted.ok_or_else(|| CallError::misuse("the operation has no symbol name"))?;
        let mut name = wanted.to_vec();
        while self.get(work, &name).is_some_and(|holder| holder != symbol) {
            name = [wanted, format!("_{}", self.next_suffix).as_bytes()].concat();
            self.next_suffix += 1;
        }
        if !op.parent().is_some_and(|parent| parent == self.holder) {
            let body = work.op(self.holder)?.regions().find_map(|region| region.entry());
            let body = body.ok_or_else(|| CallError::misuse("the symbol table has no block"))?;
            let terminator = body.last_op().filter(|last| last.has(Trait::Terminator));
            let end = terminator.map_or(Position::End(body.id()), |op| Position::Before(op.id()));
            work.place(symbol, end)?;
        }
        let name = work.ir.ctx().string_attr(name);
        work.note_edit(symbol);
        work.ir.set_attr(symbol, SYMBOL_NAME, name);
        self.symbols.insert(name, symbol);
        Ok(name)
    }

    /// Makes the references to `old` inside `root` refer to `new`. Nested tables keep theirs.
    pub fn rename_uses(work: &mut Workspace, root: OpId, old: &[u8], new: &[u8]) -> Result {
        let ctx = Arc::clone(work.ir.ctx());
        let (old, new) = (ctx.string_attr(old), ctx.string_attr(new));
        let (mut walk, mut users) = (work.op(root)?.walk(), Vec::new());
        while let Some(op) = walk.next() {
            users.push(op.id());
            if op != root && op.has(Trait::SymbolTable) {
                walk.skip_regions();
            }
        }
        work.note_edit(root);
        let mut renaming = Renaming { ctx: &ctx, old, new, done: HashMap::new() };
        for user in users {
            for (slot, value) in work.ir.op(user).slots().to_vec().into_iter().enumerate() {
                work.ir.set_slot(user, slot, value.map(|value| renaming.apply(value)));
            }
            let dictionary = renaming.apply(work.ir.op(user).discardable_dictionary());
            work.ir.set_discardable(user, ctx.attr(dictionary).as_dictionary().unwrap_or_default());
        }
        Ok(())
    }

    /// The ops at or under `root` that have a table, innermost first, each with whether all uses of
    /// its symbols can be seen.
    pub fn holders(root: Op<'_>, are_uses_visible: bool) -> Vec<(OpId, bool)> {
        let hides_its_symbols = |op: Op<'_>| {
            !op.has(Trait::SymbolTable)
                || op.symbol_name().is_none()
                || op.visibility() == tilir_ir::Visibility::Private
        };
        let is_closed = |table: Op<'_>| {
            let mut path = table.ancestors().take_while(|&op| Some(op) != root.parent());
            are_uses_visible || path.any(hides_its_symbols)
        };
        let tables = root.walk_post_order().filter(|op| op.has(Trait::SymbolTable));
        tables.map(|table| (table.id(), is_closed(table))).collect()
    }
}

struct Renaming<'a> {
    ctx: &'a Context,
    old: AttrId,
    new: AttrId,
    done: HashMap<AttrId, AttrId>,
}

impl Renaming<'_> {
    fn apply(&mut self, attr: AttrId) -> AttrId {
        if let Some(&known) = self.done.get(&attr) {
            return known;
        }
        let ctx = self.ctx;
        let renamed = with_stack(|| match ctx.attr(attr).kind() {
            AttrKind::SymbolRef { root, nested } if *root == self.old => {
                ctx.intern_attr(AttrKind::SymbolRef { root: self.new, nested: nested.clone() })
            }
            AttrKind::Array(items) => {
                ctx.array_attr(&items.iter().map(|&item| self.apply(item)).collect::<Vec<_>>())
            }
            AttrKind::Dictionary(entries) => {
                let entry = |old: &NamedAttr| NamedAttr { value: self.apply(old.value), ..*old };
                ctx.dictionary_attr(&entries.iter().map(entry).collect::<Vec<_>>())
            }
            _ => attr,
        });
        self.done.insert(attr, renamed);
        renamed
    }
}
