//! `symbol-dce` and `symbol-privatize`.

use hashbrown::HashSet;
use tilir_ir::symbols::SYMBOL_VISIBILITY;
use tilir_ir::{Op, OpId, Result, Trait, Visibility, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};

use crate::references::References;

pass! {
    /// Erases the symbols that are unreachable from any public symbol.
    ///
    /// A private symbol stays if a live op refers to it. So does a nested one, which also stays where ops outside the
    /// root of the pass could refer to it.
    pub struct SymbolDce: "symbol-dce" {}
}

impl Pass for SymbolDce {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let dead = dead_symbols(symbol_table(cx.op())?)?;
        cx.count("erased symbols", dead.len());
        dead.into_iter().for_each(|symbol| cx.ir.erase(symbol));
        Ok(())
    }
}

pub(crate) fn symbol_table(root: Op<'_>) -> Result<Op<'_>> {
    ensure!(
        root,
        root.has(Trait::SymbolTable),
        "is no symbol table; run this pass on the module that holds it"
    );
    Ok(root)
}

pub(crate) fn is_symbol(op: Op<'_>) -> bool {
    op.has(Trait::Symbol) && op.symbol_name().is_some()
}

/// Whether all references to a table's symbols are visible to the pass, given whether that is so
/// for the enclosing table.
pub(crate) fn hides_its_symbols(table: Op<'_>, is_in_hiding: bool) -> bool {
    is_in_hiding
        || table.parent().is_none()
        || !is_symbol(table)
        || table.visibility() == Visibility::Private
}

/// Whether a symbol may be erased if the pass sees no reference to it.
pub(crate) fn is_discardable(symbol: Op<'_>, is_in_hiding: bool) -> bool {
    is_symbol(symbol)
        && match symbol.visibility() {
            Visibility::Public => false,
            Visibility::Nested => is_in_hiding,
            Visibility::Private => true,
        }
}

/// Fails for an unregistered op with one region. It might be a symbol table, so references inside it might mean anything.
fn check_is_known(op: Op<'_>) -> Result {
    ensure!(
        op,
        op.is_registered() || op.num_regions() != 1,
        "is unregistered and may be a symbol table, so the uses of symbols are unknown"
    );
    Ok(())
}

fn dead_symbols(root: Op<'_>) -> Result<Vec<OpId>> {
    let mut references = References::under(root);
    let (mut candidates, mut live) = (Vec::new(), HashSet::new());
    // Live ops whose references are still to follow, each with whether its table hides its symbols.
    let mut pending = Vec::new();
    let mut tables = vec![(root, hides_its_symbols(root, false))];
    let mut is_hiding = hashbrown::HashMap::new();
    loop {
        for (table, hides) in tables.drain(..) {
            is_hiding.insert(table.id(), hides);
            for child in table.children() {
                if is_discardable(child, hides) {
                    candidates.push(child.id());
                } else if live.insert(child.id()) {
                    pending.push(child);
                }
            }
        }
        let Some(top) = pending.pop() else { break };
        let table = top.parent().expect("a symbol is in its table");
        let mut walk = top.walk();
        while let Some(op) = walk.next() {
            check_is_known(op)?;
            references
                .of(op, table, |symbol| pending.extend(live.insert(symbol.id()).then_some(symbol)));
            if op.has(Trait::SymbolTable) {
                walk.skip_regions();
                tables.push((
                    op,
                    hides_its_symbols(op, op != top || is_hiding.get(&table.id()) == Some(&true)),
                ));
            }
        }
    }
    candidates.retain(|symbol| !live.contains(symbol));
    Ok(candidates)
}

pass! {
    /// Makes the symbols directly inside a symbol table private, so that `symbol-dce` and `inline` may remove them.
    pub struct SymbolPrivatize: "symbol-privatize" {
        /// The symbols that keep their visibility.
        exclude: Vec<String> = Vec::new(),
    }
}

impl Pass for SymbolPrivatize {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let ctx = cx.ir.ctx();
        let excluded: HashSet<_> = self.exclude.iter().map(|name| ctx.string_attr(name)).collect();
        let private = ctx.string_attr(Visibility::Private.keyword());
        let changes = |op: &Op<'_>| {
            let is_chosen = op.symbol_name().is_some_and(|name| !excluded.contains(&name.id()));
            op.has(Trait::Symbol) && is_chosen && op.visibility() != Visibility::Private
        };
        let symbols: Vec<_> = cx.op().children().filter(changes).map(Op::id).collect();
        cx.count("privatized symbols", symbols.len());
        symbols.into_iter().for_each(|symbol| cx.ir.set_attr(symbol, SYMBOL_VISIBILITY, private));
        Ok(())
    }
}
