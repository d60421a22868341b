//! Running a few ops of a graph on one tensor.

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_tosa_eval::{Settings, Tensor, evaluate};

use crate::graph::constant_tensor;

/// The values of `wanted`, which are results of `ops`. Those are in order, and read only `input`, constants and each other.
pub(crate) fn run<'a, const N: usize>(
    ops: impl IntoIterator<Item = Op<'a>>,
    input: (ValueId, Tensor),
    wanted: [ValueId; N],
) -> Option<[Tensor; N]> {
    let mut tensors = HashMap::<_, _>::from([input]);
    for op in ops.into_iter().filter(|op| !op.has(Trait::Constant)) {
        let tensor = |it: Value<'_>| tensors.get(&it.id()).cloned().or_else(|| constant_tensor(it));
        let operands: Vec<_> = op.operands().map(tensor).collect::<Option<_>>()?;
        let results = evaluate(op, &operands, Settings::default()).ok()?;
        tensors.extend(op.results().map(Value::id).zip(results));
    }
    Some(wanted.map(|value| tensors[&value].clone()))
}
