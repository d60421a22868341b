//! Symbols and the tables that resolve references to them.

use std::sync::atomic::Ordering;

use hashbrown::HashMap;

use crate::attrs::AttrKind;
use crate::{Attr, AttrId, Op, OpId, Trait};

/// The attribute that names a symbol.
pub const SYMBOL_NAME: &str = "sym_name";
/// The attribute that holds a symbol's [`Visibility`].
pub const SYMBOL_VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, also outside the IR.
    #[default]
    Public,
    /// Only ops in the same symbol table.
    Private,
    /// Only ops in the IR.
    Nested,
}

impl Visibility {
    /// How it is written.
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }

    /// The visibility that is written so.
    pub fn from_keyword(keyword: &[u8]) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested]
            .into_iter()
            .find(|known| known.keyword().as_bytes() == keyword)
    }
}

impl<'a> Op<'a> {
    /// The name of the symbol that the op defines, as a string attribute.
    pub fn symbol_name(self) -> Option<Attr<'a>> {
        self.attr(SYMBOL_NAME).filter(|name| name.as_bytes().is_some())
    }

    /// The visibility of the symbol that the op defines.
    pub fn visibility(self) -> Visibility {
        self.attr(SYMBOL_VISIBILITY)
            .and_then(Attr::as_bytes)
            .and_then(Visibility::from_keyword)
            .unwrap_or_default()
    }

    /// The closest symbol table at or above the op. There is none past an unregistered op with one
    /// region, which could be a symbol table itself.
    pub fn nearest_symbol_table(self) -> Option<Op<'a>> {
        self.ancestors().find(|op| op.could_be_symbol_table()).filter(|op| op.is_registered())
    }

    /// The symbol of a name in the [nearest table](Self::nearest_symbol_table), for a fold or a pattern, which has no
    /// [`SymbolTables`]. To keep a pass linear, only the table's first 1,024 ops are searched.
    pub fn nearby_symbol(self, name: Attr<'_>) -> Option<Op<'a>> {
        self.ir().has_sought_symbol.store(true, Ordering::Relaxed);
        let mut symbols = self.nearest_symbol_table()?.children().take(1024);
        symbols.find(|symbol| symbol.attr(SYMBOL_NAME).is_some_and(|own| own == name.id()))
    }

    /// Whether it is a symbol table, or an unregistered op that has the form of one.
    pub fn could_be_symbol_table(self) -> bool {
        self.num_regions() == 1 && self.might_have(Trait::SymbolTable)
    }
}

/// The symbols of some symbol tables, by name. It does not follow edits.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    symbols: HashMap<(OpId, AttrId), OpId>,
}

impl SymbolTables {
    /// The symbols of every possible table at or under `root`. Of two with one name, the first counts.
    pub fn under(root: Op<'_>) -> Self {
        let mut tables = Self::default();
        for symbol in root.walk().filter(|op| op.could_be_symbol_table()).flat_map(Op::children) {
            tables.insert(symbol);
        }
        tables
    }

    /// Adds an op to its parent's table if it has a name. If the name is taken, this changes nothing
    /// and returns the op that has it.
    pub fn insert(&mut self, symbol: Op<'_>) -> Option<OpId> {
        let existing = *self.symbols.entry(Self::key(symbol)?).or_insert(symbol.id());
        (existing != symbol.id()).then_some(existing)
    }

    /// Removes an op from its parent's table.
    pub fn remove(&mut self, symbol: Op<'_>) {
        if let Some(key) = Self::key(symbol) {
            self.symbols.remove(&key);
        }
    }

    fn key(symbol: Op<'_>) -> Option<(OpId, AttrId)> {
        Some((symbol.parent()?.id(), symbol.symbol_name()?.id()))
    }

    /// The symbol directly inside `table` whose name is the string attribute `name`.
    pub fn get<'a>(&self, table: Op<'a>, name: impl Into<AttrId>) -> Option<Op<'a>> {
        self.symbols.get(&(table.id(), name.into())).map(|&id| table.ir().op(id))
    }

    /// What a symbol reference, or a name as a string attribute, means where `user` stands.
    ///
    /// An unregistered op around `user` counts as a table if it holds a symbol of that name, and otherwise as none.
    pub fn resolve<'a>(&self, user: Op<'a>, reference: Attr<'_>) -> Option<Op<'a>> {
        let (root, nested) = match reference.kind() {
            AttrKind::SymbolRef { root, nested } => (*root, &nested[..]),
            _ => (reference.id(), &[][..]),
        };
        let mut tables = user.ancestors().filter(|op| op.could_be_symbol_table());
        let table =
            tables.find(|&table| table.is_registered() || self.get(table, root).is_some())?;
        nested.iter().try_fold(self.get(table, root)?, |outer, &name| self.get(outer, name))
    }
}
