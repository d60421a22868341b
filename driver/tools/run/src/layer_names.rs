//! What the tensors inside a model are called.

use hashbrown::HashMap;
use tilir_ir::prelude::*;

/// The last value that has each name. A pass gives one name to all the ops that replace one, and the last of them
/// computes what that did.
pub(super) struct LayerNames(HashMap<String, ValueId>);

impl LayerNames {
    pub fn new(module: Op<'_>) -> Self {
        Self(computed_values(module).filter_map(|it| Some((name_of(it)?, it.id()))).collect())
    }

    /// The name of an op's result, or else the kind of the op. Several values may have one stem.
    pub fn stem(&self, value: Value<'_>) -> String {
        let op = value.defining_op().expect("it is a result").name();
        let kind = op.split_once('.').map_or(op, |(_, kind)| kind);
        match name_of(value) {
            Some(name) if self.0.get(&name) == Some(&value.id()) => name,
            Some(name) => format!("{name}.{kind}"),
            None => kind.into(),
        }
    }
}

/// The results of all ops but constants.
pub(super) fn computed_values(module: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    module.walk().filter(|op| !op.has(Trait::Constant)).flat_map(Op::results)
}

/// The name that a value has from the model's producer, or else from its text.
pub(super) fn name_of(value: Value<'_>) -> Option<String> {
    value.producer_name().map(String::from).or_else(|| value.written_name().map(String::from))
}
