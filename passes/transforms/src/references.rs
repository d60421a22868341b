//! Finding the symbols that ops refer to.

use hashbrown::{HashMap, HashSet};
use tilir_ir::attrs::AttrKind;
use tilir_ir::decl::AttrForm;
use tilir_ir::symbols::SYMBOL_NAME;
use tilir_ir::{AttrId, Context, Op, Part, SymbolTables};

/// Resolves the symbol references of ops, and remembers which attributes hold any.
pub(crate) struct References {
    pub tables: SymbolTables,
    /// The references at any depth in each compound attribute seen so far.
    within: HashMap<AttrId, Box<[AttrId]>>,
}

impl References {
    pub fn under(root: Op<'_>) -> Self {
        Self { tables: SymbolTables::under(root), within: HashMap::new() }
    }

    /// Visits each symbol that an attribute of `user` names in `table`; for `@a::@b`, both.
    pub fn of<'a>(&mut self, user: Op<'a>, table: Op<'a>, mut visit: impl FnMut(Op<'a>)) {
        let ctx = user.ctx();
        names(user).filter_map(|name| self.tables.get(table, name)).for_each(&mut visit);
        let discardable = user.discardable().iter().map(|entry| &entry.value);
        for attr in user.slots().iter().flatten().chain(discardable) {
            let references = match ctx.attr(*attr).kind() {
                AttrKind::SymbolRef { .. } => std::slice::from_ref(attr),
                AttrKind::Array(_)
                | AttrKind::Dictionary(_)
                | AttrKind::Distinct { .. }
                | AttrKind::Dialect(_)
                | AttrKind::Opaque { .. }
                | AttrKind::Type(_) => {
                    self.within.entry(*attr).or_insert_with(|| search(ctx, *attr))
                }
                _ => continue,
            };
            for &reference in references {
                if let AttrKind::SymbolRef { root, nested } = ctx.attr(reference).kind() {
                    let mut path = std::iter::once(root).chain(nested);
                    path.try_fold(table, |outer, &name| {
                        self.tables.get(outer, name).inspect(|&symbol| visit(symbol))
                    });
                }
            }
        }
    }
}

/// The symbols that an op names by plain strings, as TOSA does its variables.
fn names(user: Op<'_>) -> impl Iterator<Item = AttrId> {
    let declared = user.def().signature.attrs.iter().zip(user.slots());
    declared
        .filter(|(attr, _)| matches!(attr.form, AttrForm::SymbolName) && attr.name != SYMBOL_NAME)
        .filter_map(|(_, &name)| name)
}

fn search(ctx: &Context, attr: AttrId) -> Box<[AttrId]> {
    let (mut pending, mut seen, mut found) = (vec![Part::Attr(attr)], HashSet::new(), Vec::new());
    while let Some(part) = pending.pop() {
        match part {
            Part::Attr(id) if matches!(ctx.attr(id).kind(), AttrKind::SymbolRef { .. }) => {
                found.push(id)
            }
            _ => part.for_each_child(ctx, &mut |child| {
                pending.extend(seen.insert(child).then_some(child))
            }),
        }
    }
    found.into()
}
