//! What the ops do in the interpreter. A tensor and a buffer never share memory there.

use tilir_ir::DialectExtension;
use tilir_ir::interpret::{Array, Buffer, Evaluate, Flow, Result, Step, Trap};
use tilir_shaped::eval::{poison_array, uninitialized};

use crate::*;

/// Lets the interpreter run the bufferization dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&ALLOC_TENSOR], &Evaluate::new(alloc_tensor)),
        (&[&DEALLOC_TENSOR], &Evaluate::new(|step| step.finish([]))),
        (&[&MATERIALIZE_IN_DESTINATION], &Evaluate::new(materialize)),
        (&[&TO_TENSOR], &Evaluate::new(to_tensor)),
        (&[&TO_BUFFER], &Evaluate::new(to_buffer)),
        (&[&CLONE], &Evaluate::new(clone)),
        (&[&DEALLOC], &Evaluate::new(dealloc)),
    ],
    ..DialectExtension::of("bufferization")
};

/// The elements of the first operand, a tensor.
fn source_elements(step: &Step<'_>) -> Result<Array> {
    let (op, ty) = (step.op, step.op.operand(0).ty());
    match (step.values[0].as_array(), ty.static_shape()) {
        (Some(array), _) => Ok(array.clone()),
        (None, Some(shape)) => poison_array(op, ty, shape.into()),
        (None, None) => Err(Trap::undefined(op, "depends on the shape of poison")),
    }
}

fn alloc_tensor(step: &mut Step<'_>) -> Result<Flow> {
    if AllocTensor(step.op).copy().is_some() {
        step.keep_group(AllocTensor::OPERANDS.copy);
        return Ok(Flow::Finish);
    }
    let array = uninitialized(step)?;
    step.finish([array.into()])
}

fn materialize(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, MaterializeInDestination::OPERANDS);
    if op.num_results() == 0 {
        step[keys.dest].require_buffer(op)?.write(op, &source_elements(step)?)?;
        return step.finish([]);
    }
    if let [Some(given), Some(shape)] =
        [keys.source, keys.dest].map(|key| step[key].as_array().map(Array::shape))
        && given != shape
    {
        return Err(Trap::undefined(op, format_args!("writes the shape {given:?} into {shape:?}")));
    }
    step.keep_group(keys.source);
    Ok(Flow::Finish)
}

fn to_tensor(step: &mut Step<'_>) -> Result<Flow> {
    let array = step[ToTensor::OPERANDS.buffer].require_buffer(step.op)?.read(step.op)?;
    step.finish([array.into()])
}

/// Ends an op whose result is a new buffer with these elements.
fn finish_with_buffer(step: &mut Step<'_>, contents: &Array) -> Result<Flow> {
    let buffer: Buffer = tilir_memref::buffer_of(step.op, step.op.only_result().ty(), contents)?;
    step.finish([buffer.into()])
}

fn to_buffer(step: &mut Step<'_>) -> Result<Flow> {
    let contents = source_elements(step)?;
    finish_with_buffer(step, &contents)
}

fn clone(step: &mut Step<'_>) -> Result<Flow> {
    let contents = step[CloneOp::OPERANDS.input].require_buffer(step.op)?.read(step.op)?;
    finish_with_buffer(step, &contents)
}

fn dealloc(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Dealloc::OPERANDS);
    let mut owned = std::collections::BTreeMap::new();
    for (memref, condition) in step.group(keys.memrefs).iter().zip(step.group(keys.conditions)) {
        if !condition.require_int(op)?.is_zero() {
            let buffer = memref.require_buffer(op)?;
            owned.insert(buffer.memory_id(), (buffer, false));
        }
    }
    let mut results = Vec::new();
    for memref in step.group(keys.retained) {
        let entry = owned.get_mut(&memref.require_buffer(op)?.memory_id());
        results.push(tilir_ir::num::ApInt::from_i64(1, entry.is_some().into()).into());
        entry.into_iter().for_each(|(_, is_retained)| *is_retained = true);
    }
    owned
        .values()
        .filter(|(_, is_retained)| !is_retained)
        .try_for_each(|(buffer, _)| buffer.free(op))?;
    step.finish(results)
}
