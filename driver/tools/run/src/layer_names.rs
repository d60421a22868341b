//! What the tensors inside a model are called.

use hashbrown::HashMap;
use tilir_ir::ValueNames;
use tilir_ir::prelude::*;

pub(super) struct LayerNames<'a> {
    values: ValueNames<'a>,
    /// The last value that has each name. A pass gives one name to all the ops that replace one, and the last of them
    /// computes what that did.
    owners: HashMap<String, ValueId>,
}

impl<'a> LayerNames<'a> {
    pub fn new(module: Op<'a>) -> Self {
        let mut names = Self { values: ValueNames::around(module), owners: HashMap::new() };
        names.owners = computed_values(module).map(|it| (names.name(it), it.id())).collect();
        names
    }

    /// The name that a value has from the model's producer, or else in its text.
    pub fn name(&self, value: Value<'_>) -> String {
        value.producer_name().map_or_else(|| self.values.in_text(value), String::from)
    }

    /// The name of an op's result, with the kind of the op if a later result has it too. Several values may have one stem.
    pub fn stem(&self, value: Value<'_>) -> String {
        let (op, name) = (value.defining_op().expect("it is a result").name(), self.name(value));
        let kind = op.split_once('.').map_or(op, |(_, kind)| kind);
        if self.owners.get(&name) == Some(&value.id()) { name } else { format!("{name}.{kind}") }
    }
}

/// The results of all ops but constants.
pub(super) fn computed_values(module: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    module.walk().filter(|op| !op.has(Trait::Constant)).flat_map(Op::results)
}
