//! Making a plan of a function that is a straight line of TOSA ops.
//!
//! Nothing here reports an error. Where there is one, there is no plan, and the interpreter finds it.

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::prelude::*;

use crate::constant::allows_shape;
use crate::element::Element;
use crate::error::{Result, require};
use crate::layout::Layout;
use crate::operator::{Call, Checked, Settings, Values};
use crate::plan::{Areas, BufferId, Builder, Kernel, Plan, Scratch, Task, Value};
use crate::tensor::Tensor;

/// The most elements of a splat that a step may spell out. A longer one is reduced by a formula.
const LARGEST_SPLAT: usize = 1 << 16;

/// The values that ops still need, each with the number of its uses to come. A constant goes with its last use.
#[derive(Default)]
struct Live(HashMap<ValueId, (Value, usize)>);

impl Live {
    fn define(
        &mut self,
        value: tilir_ir::Value<'_>,
        planned: Value,
        is_wanted: bool,
    ) -> Option<()> {
        let ty = Some(value.ty()).filter(|ty| !ty.is_memref())?;
        (Element::of(ty).ok()? == planned.element && allows_shape(ty, planned.shape())).then(|| {
            self.0.insert(value.id(), (planned, value.uses().count() + usize::from(is_wanted)));
        })
    }

    fn take(&mut self, value: ValueId) -> Option<Value> {
        let (planned, uses) = self.0.get_mut(&value)?;
        *uses -= 1;
        if *uses > 0 { Some(planned.clone()) } else { self.0.remove(&value).map(|(it, _)| it) }
    }
}

pub(super) fn plan(
    function: Op<'_>,
    arguments: &[Tensor],
    intermediates: &[ValueId],
    (settings, step_limit): (Settings, u64),
) -> Option<Plan> {
    let block = function.callable_body()?.entry()?;
    let end = block.terminator().filter(|op| op.has(Trait::ReturnLike))?;
    if block.arguments().len() != arguments.len() || block.ops().count() as u64 > step_limit {
        return None;
    }
    let wanted: hashbrown::HashSet<ValueId> = intermediates.iter().copied().collect();
    let (mut builder, mut live) = (Builder::new(settings.vectors), Live::default());
    for (index, (value, tensor)) in block.arguments().zip(arguments).enumerate() {
        live.define(value, builder.argument(index, tensor), wanted.contains(&value.id()))?;
    }
    for op in block.ops().take_while(|&op| op != end) {
        let operands: SmallVec<[Value; 5]> =
            op.operands().map(|value| live.take(value.id())).collect::<Option<_>>()?;
        for (value, planned) in op.results().zip(plan_op(&mut builder, op, &operands, settings)?) {
            live.define(value, planned, wanted.contains(&value.id()))?;
        }
    }
    let mut results: Vec<_> = end.operands().map(|it| live.take(it.id())).collect::<Option<_>>()?;
    for value in intermediates {
        results.push(live.0.get(value)?.0.clone());
    }
    builder.finish(&results).ok()
}

fn plan_op(
    builder: &mut Builder,
    op: Op<'_>,
    operands: &[Value],
    settings: Settings,
) -> Option<Values> {
    let constants = |tensors: &[Tensor]| tensors.iter().map(Value::from).collect();
    if let Some(result) = op.results().next()
        && let Some(elements) = result.constant().filter(|_| operands.is_empty())
    {
        return Some(constants(&[Tensor::from_constant(elements, result.ty()).ok()?]));
    }
    let call = match Checked::new(op, operands, settings).ok()? {
        Checked::Shapes(lists) => return Some(constants(&lists)),
        Checked::Call(call) => call,
    };
    if operands.iter().all(Value::is_constant) {
        let mut folder = Builder::new(settings.vectors);
        let results = call.plan(&mut folder).ok()?;
        // A view of a constant stays one, since weights are copied anyway when they are packed.
        return Some(match results.iter().all(Value::is_constant) {
            true => results,
            false => constants(&folder.run_once(&results).ok()?),
        });
    }
    call.plan(builder).or_else(|_| evaluate_later(builder, op, &call, operands)).ok()
}

/// A step that evaluates an op once it has the elements of all operands, as a gather needs its indices.
struct Evaluation {
    op: OpId,
    operands: Vec<Value>,
    results: Vec<(BufferId, Value)>,
}

fn evaluate_later(
    builder: &mut Builder,
    op: Op<'_>,
    call: &Call<'_>,
    operands: &[Value],
) -> Result<Values> {
    let operand = |value: &Value| match value.is_constant() {
        true => Ok((&value.tensor()?).into()),
        false => Ok(Value { place: builder.read(value), ..value.clone() }),
    };
    let operands = operands.iter().map(operand).collect::<Result<_>>()?;
    let results = op.results().types().zip(&call.shapes);
    let results: Vec<_> = results
        .map(|(ty, shape)| builder.output(Element::of(ty)?, Layout::row_major(shape)))
        .collect::<Result<_>>()?;
    let values = results.iter().map(|(_, value)| value.clone()).collect();
    builder.add_step(Evaluation { op: op.id(), operands, results }, Areas::WHOLE, 0);
    Ok(values)
}

impl Kernel for Evaluation {
    fn run(&self, task: &mut Task<'_>, _: &mut Scratch) -> Result<()> {
        let operands: SmallVec<[Tensor; 3]> =
            self.operands.iter().map(|value| value.tensor_in(task)).collect::<Result<_>>()?;
        for ((buffer, planned), tensor) in
            self.results.iter().zip(task.evaluator()(self.op, &operands)?)
        {
            require!(
                (tensor.element(), tensor.shape()) == (planned.element, planned.shape())
                    && (!tensor.is_splat() || tensor.count() <= LARGEST_SPLAT),
                "gives {tensor}, which its plan has no room for"
            );
            task.write_whole(*buffer).copy_from_slice(tensor.dense()?.bytes());
        }
        Ok(())
    }
}
