//! Finds the function that an import names, which may be in a sibling module.

use hashbrown::HashMap;
use tilir_ir::{AttrId, Op, OpId, Visibility};

use crate::ops::ImportReservedBuffer;

/// The name that a function had in its source, before it was made unique.
const LOGICAL_NAME: &str = "pto.ptodsl.logical_name";

/// Answers for any number of imports, and reads each module's functions once.
#[derive(Default)]
pub struct PeerFunctions<'a> {
    own: HashMap<OpId, HashMap<AttrId, Op<'a>>>,
    /// The public functions of all modules in a container; `None` where several share a name.
    exported: HashMap<OpId, HashMap<AttrId, Option<Op<'a>>>>,
}

impl<'a> PeerFunctions<'a> {
    /// The function of that name in the import's module, else the only public one in the module
    /// around that.
    pub fn of(&mut self, import: ImportReservedBuffer<'a>) -> Option<Op<'a>> {
        let (name, module) = (import.peer_func().id(), import.0.nearest_symbol_table()?);
        let is_function = |op: &Op<'_>| op.is(&tilir_func::FUNC);
        let own = self.own.entry(module.id()).or_insert_with(|| {
            module
                .children()
                .filter(is_function)
                .filter_map(|function| Some((function.symbol_name()?.id(), function)))
                .collect()
        });
        if let Some(&function) = own.get(&name) {
            return Some(function);
        }
        let container = module.parent()?;
        let exported = self.exported.entry(container.id()).or_insert_with(|| {
            let mut named = HashMap::<_, Option<Op<'_>>>::new();
            for function in container
                .walk()
                .filter(|op| is_function(op) && op.visibility() != Visibility::Private)
            {
                for name in function.symbol_name().into_iter().chain(function.attr(LOGICAL_NAME)) {
                    let only = named.entry(name.id()).or_insert(Some(function));
                    *only = only.filter(|&earlier| earlier == function);
                }
            }
            named
        });
        *exported.get(&name)?
    }
}
