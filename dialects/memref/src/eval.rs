//! The ops on buffers.

use tilir_ir::interpret::{Array, Buffer, Datum, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Op};

use crate::{ALLOC, ALLOCA, Alloc, DEALLOC, DIM, Dealloc, Dim, LOAD, Load, STORE, Store};
use tilir_shaped::eval::{dimension_size, position, uninitialized};

/// Lets the interpreter run the memref dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&ALLOC, &ALLOCA], &Evaluate::new(alloc)),
        (&[&DEALLOC], &Evaluate::new(dealloc)),
        (&[&LOAD], &Evaluate::new(load)),
        (&[&STORE], &Evaluate::new(store)),
        (&[&DIM], &Evaluate::new(dim)),
    ],
    ..DialectExtension::of("memref")
};

fn alloc(step: &mut Step<'_>) -> Result<Flow> {
    let contents = uninitialized(step, Alloc(step.op).dynamic_sizes())?;
    step.finish([Datum::Buffer(Buffer::new(contents))])
}

fn dealloc(step: &mut Step<'_>) -> Result<Flow> {
    match step.take(Dealloc::OPERANDS.memref) {
        Datum::Buffer(buffer) if buffer.lock().take().is_some() => step.finish([]),
        _ => Err(invalid_memory(step.op)),
    }
}

fn load(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Load::OPERANDS);
    let element = access(op, &step[keys.memref], |array| {
        Ok(array.get(position(op, array, step.group(keys.indices))?))
    })?;
    step.finish([Datum::from_element(element)])
}

fn store(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Store::OPERANDS);
    access(op, &step[keys.memref], |array| {
        array.set(op, position(op, array, step.group(keys.indices))?, step[keys.value].element(0))
    })?;
    step.finish([])
}

fn dim(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Dim::OPERANDS);
    let dimension = step[keys.index].require_index(op)?;
    let size = access(op, &step[keys.source], |array| dimension_size(op, array, dimension))?;
    step.finish([size])
}

fn access<R>(
    op: Op<'_>,
    memref: &Datum,
    access: impl FnOnce(&mut Array) -> Result<R>,
) -> Result<R> {
    let Datum::Buffer(buffer) = memref else { return Err(invalid_memory(op)) };
    access(buffer.lock().as_mut().ok_or_else(|| invalid_memory(op))?)
}

fn invalid_memory(op: Op<'_>) -> Trap {
    Trap::undefined(op, "uses a memref that is freed or poison")
}
