//! What the ops do in the interpreter. A view that reaches outside its memory is undefined behaviour.

use std::collections::HashMap;

use tilir_arith::Outcome;
use tilir_ir::interpret::{Array, Buffer, Datum, ElementType, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Shape};
use tilir_shaped::eval::{
    self, check_reshape, check_shape, indices, list_values, poison_array, result_shape,
};
use tilir_shaped::{Window, reshape};

use crate::*;

/// Lets the interpreter run the memref dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&ALLOC, &ALLOCA], &Evaluate::new(alloc)),
        (&[&REALLOC], &Evaluate::new(realloc)),
        (
            &[&DEALLOC],
            &Evaluate::new(|step| source(step)?.free(step.op).and_then(|()| step.finish([]))),
        ),
        (&[&ALLOCA_SCOPE], &Evaluate::choice(|step| Ok(Flow::Enter(step.op.region(0).id())))),
        (&[&GET_GLOBAL], &Evaluate::new(get_global)),
        (&[&LOAD], &Evaluate::new(load)),
        (&[&STORE], &Evaluate::new(store)),
        (&[&ATOMIC_RMW], &Evaluate::new(atomic_rmw)),
        (&[&GENERIC_ATOMIC_RMW], &Evaluate::new(generic_atomic_rmw)),
        (&[&COPY], &Evaluate::new(copy)),
        (&[&DMA_START], &Evaluate::new(dma_start)),
        (&[&DMA_WAIT, &PREFETCH], &Evaluate::new(|step| step.finish([]))),
        (&[&DIM], &Evaluate::new(dim)),
        (
            &[&RANK],
            &Evaluate::new(|step| step.finish([Datum::index(source(step)?.shape().len() as i64)])),
        ),
        (&[&EXTRACT_STRIDED_METADATA], &Evaluate::new(metadata)),
        (&[&EXTRACT_ALIGNED_POINTER_AS_INDEX], &Evaluate::new(address)),
        (
            &[&MEMORY_SPACE_CAST, &ASSUME_ALIGNMENT, &DISTINCT_OBJECTS],
            &Evaluate::new(|_| Ok(Flow::Finish)),
        ),
        (&[&CAST], &Evaluate::new(cast)),
        (&[&VIEW], &Evaluate::new(view)),
        (&[&SUBVIEW], &Evaluate::new(|step| finish_view(step, subview))),
        (&[&REINTERPRET_CAST], &Evaluate::new(|step| finish_view(step, reinterpret_cast))),
        (&[&COLLAPSE_SHAPE], &Evaluate::new(|step| finish_view(step, collapse_shape))),
        (&[&EXPAND_SHAPE], &Evaluate::new(|step| finish_view(step, expand_shape))),
        (&[&RESHAPE], &Evaluate::new(|step| finish_view(step, reshape))),
        (&[&TRANSPOSE], &Evaluate::new(|step| finish_view(step, transpose))),
    ],
    ..DialectExtension::of("memref")
};

/// The buffer that is the first operand.
fn source<'s>(step: &'s Step<'_>) -> Result<&'s Buffer> {
    step.values[0].require_buffer(step.op)
}

/// A buffer of poison of type `ty`; see [`Buffer::laid_out`].
fn allocate(op: Op<'_>, ty: Type<'_>, shape: Shape, symbols: &[i64]) -> Result<Buffer> {
    check_shape(op, ty, &shape)?;
    Buffer::laid_out(op, ty, poison_array(op, ty, shape)?, symbols)
}

/// Has `op` make a buffer of the memref type `ty` with some contents.
pub fn buffer_of(op: Op<'_>, ty: Type<'_>, contents: &Array) -> Result<Buffer> {
    check_shape(op, ty, contents.shape())?;
    Buffer::laid_out(op, ty, contents.clone(), &[])
}

fn alloc(step: &mut Step<'_>) -> Result<Flow> {
    let (op, symbols) = (step.op, indices(step.op, step.group(Alloc::OPERANDS.symbol_operands))?);
    let buffer = allocate(op, op.only_result().ty(), result_shape(step)?, &symbols)?;
    step.finish([buffer.into()])
}

/// The `count` elements of a buffer's memory from the position `offset` on.
fn run_of(op: Op<'_>, buffer: &Buffer, offset: i64, count: i64) -> Result<Buffer> {
    buffer.with_layout(op, Layout { offset, ..Layout::row_major(&[count]) })
}

fn realloc(step: &mut Step<'_>) -> Result<Flow> {
    let (op, old) = (step.op, source(step)?);
    let new = allocate(op, op.only_result().ty(), result_shape(step)?, &[])?;
    let kept = old.shape()[0].min(new.shape()[0]);
    run_of(op, &new, 0, kept)?.write(op, &run_of(op, old, 0, kept)?.read(op)?)?;
    old.free(op)?;
    step.finish([new.into()])
}

/// The buffers of the globals that have been used.
#[derive(Default)]
struct Globals(HashMap<OpId, Buffer>);

fn get_global(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let global: Global<'_> = step
        .resolve(GetGlobal(op).name())
        .and_then(Op::cast)
        .ok_or_else(|| Trap::unsupported(op))?;
    let (ty, buffers) = (global.ty(), &mut step.state::<Globals>().0);
    let buffer = match (buffers.get(&global.0.id()), global.initial_value()) {
        (Some(buffer), _) => buffer.clone(),
        (None, None) => {
            return Err(op.error("cannot be run: the global is defined elsewhere").into());
        }
        (None, Some(unset)) if unset == AttrId::UNIT => {
            allocate(op, ty, ty.shape().unwrap_or_default().into(), &[])?
        }
        (None, Some(value)) => buffer_of(
            op,
            ty,
            Datum::from_attr(op, value)?.as_array().ok_or_else(|| Trap::unsupported(op))?,
        )?,
    };
    buffers.insert(global.0.id(), buffer.clone());
    step.finish([buffer.into()])
}

fn load(step: &mut Step<'_>) -> Result<Flow> {
    let element =
        source(step)?.load(step.op, &indices(step.op, step.group(Load::OPERANDS.indices))?)?;
    step.finish([Datum::from_element(element)])
}

fn store(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Store::OPERANDS);
    step[keys.memref].require_buffer(op)?.store(
        op,
        &indices(op, step.group(keys.indices))?,
        step[keys.value].element(0),
    )?;
    step.finish([])
}

fn atomic_rmw(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, AtomicRMW::OPERANDS);
    let (buffer, at) =
        (step[keys.memref].require_buffer(op)?, indices(op, step.group(keys.indices))?);
    let (old, value) = (buffer.load(op, &at)?, step[keys.value].element(0));
    let combiner = AtomicRMW(op)
        .kind()
        .op()
        .and_then(|def| tilir_arith::Evaluator::without_flags(def, op.only_result().ty()));
    let new = match combiner {
        None => value,
        Some(combiner) => {
            match old.clone().zip(value).map(|(old, value)| combiner.apply(0, &[old, value])) {
                Some(Outcome::Value(new) | Outcome::Lossy(new)) => Some(new),
                _ => None,
            }
        }
    };
    buffer.store(op, &at, new)?;
    step.finish([Datum::from_element(old)])
}

fn generic_atomic_rmw(step: &mut Step<'_>) -> Result<Flow> {
    let (op, buffer) = (step.op, source(step)?.clone());
    let (at, mut seen) = (indices(op, step.group(GenericAtomicRMW::OPERANDS.indices))?, None);
    step.iterate(move |step| {
        // Another core may have changed the element while the region ran.
        let current = Datum::from_element(buffer.load(op, &at)?);
        if seen.replace(current.clone()).as_ref() == Some(&current) {
            buffer.store(op, &at, step.values[0].element(0))?;
            return step.finish([current]);
        }
        step.set_values([current]);
        Ok(Flow::Enter(op.region(0).id()))
    })
}

fn copy(step: &mut Step<'_>) -> Result<Flow> {
    step[CopyOp::OPERANDS.target]
        .require_buffer(step.op)?
        .write(step.op, &source(step)?.read(step.op)?)?;
    step.finish([])
}

fn dma_start(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let transfer = DmaStart(op).transfer().expect("the op is verified");
    let (from, rest) = step.values.split_at(transfer.source.len());
    let (to, rest) = rest.split_at(transfer.target.len());
    let end = |place: &Values<'_>, values: &[Datum]| {
        Ok::<_, Trap>(DmaEnd {
            ty: place.at(0).type_id(),
            buffer: values[0].require_buffer(op)?.clone(),
            indices: indices(op, &values[1..])?,
        })
    };
    let ends = [end(&transfer.source, from)?, end(&transfer.target, to)?];
    let stride = indices(op, &rest[1 + transfer.tag.len()..])?;
    run_dma(op, &ends, rest[0].require_index(op)?, &stride)?;
    step.finish([])
}

/// The first element that a DMA reads, or the first that it writes.
#[derive(Clone, Debug)]
pub struct DmaEnd {
    /// The type of the memref.
    pub ty: TypeId,
    /// The memref.
    pub buffer: Buffer,
    /// The element's indices in it.
    pub indices: Shape,
}

/// Has `op` copy `count` elements that follow each other in memory. The copy is complete at once.
///
/// With a `stride`, which is a distance and a length, the end in the memory space of the lower number has runs of that
/// length at that distance.
pub fn run_dma(op: Op<'_>, ends: &[DmaEnd; 2], count: i64, stride: &[i64]) -> Result<()> {
    if ends[0].buffer.element() != ends[1].buffer.element() {
        return Err(Trap::unsupported(op));
    }
    let mut layouts = [(); 2].map(|()| Layout::row_major(&[count]));
    if let &[distance, length] = stride {
        if length <= 0 || count % length != 0 {
            let what = format_args!("copies {count} elements in runs of {length}");
            return Err(Trap::undefined(op, what));
        }
        layouts.fill(Layout::row_major(&[count / length, length]));
        layouts[slower_end(op, ends)?].strides[0] = distance;
    }
    let view = |end: &DmaEnd, layout| {
        if count > 0 {
            eval::row_major(op, end.buffer.shape(), &end.indices)?;
        }
        let offset = end.buffer.layout().window(&end.indices, &[], &[]).offset;
        end.buffer.with_layout(op, Layout { offset, ..layout })
    };
    let [from, to] = layouts;
    view(&ends[1], to)?.write(op, &view(&ends[0], from)?.read(op)?)
}

fn slower_end(op: Op<'_>, ends: &[DmaEnd; 2]) -> Result<usize> {
    let number = |end: &DmaEnd| match op.ctx().ty(end.ty).memory_space() {
        Some(space) => op.ctx().attr(space).as_i64(),
        None => Some(0),
    };
    match ends.each_ref().map(number) {
        [Some(from), Some(to)] if from != to => Ok(usize::from(to < from)),
        _ => Err(op
            .error("cannot be run: a stride is for the memory space of the lower number, and neither has that")
            .into()),
    }
}

fn dim(step: &mut Step<'_>) -> Result<Flow> {
    let size = eval::dimension_size(
        step.op,
        source(step)?.shape(),
        step[Dim::OPERANDS.index].require_index(step.op)?,
    )?;
    step.finish([size])
}

fn metadata(step: &mut Step<'_>) -> Result<Flow> {
    let buffer = source(step)?.clone();
    let Layout { offset, sizes, strides } = buffer.layout();
    // Empty memory has no first element to view, but other views can start from the buffer just as well.
    let base = buffer.with_layout(step.op, Layout::default()).unwrap_or_else(|_| buffer.clone());
    let numbers =
        std::iter::once(offset).chain(sizes).chain(strides).map(|&number| Datum::index(number));
    step.finish(std::iter::once(base.into()).chain(numbers))
}

/// The number of each memory whose address has been taken. Holding a buffer keeps its id from being used again.
#[derive(Default)]
struct Addresses(HashMap<usize, (i64, Buffer)>);

/// Addresses are made up in the order in which they are asked for, so that a run can be repeated.
fn address(step: &mut Step<'_>) -> Result<Flow> {
    const SPACING: i64 = 1 << 36;
    let buffer = source(step)?.clone();
    let (shift, known) = (buffer.byte_shift() as i64, &mut step.state::<Addresses>().0);
    let next = known.len() as i64 + 1;
    let number = known.entry(buffer.memory_id()).or_insert((next, buffer)).0;
    step.finish([Datum::index(number.wrapping_mul(SPACING).wrapping_add(shift))])
}

fn cast(step: &mut Step<'_>) -> Result<Flow> {
    let (ty, buffer) = (step.op.only_result().ty(), source(step)?);
    check_shape(step.op, ty, buffer.shape())?;
    // Nothing can be seen of the layout of an empty buffer.
    let Layout { offset, sizes, strides } = buffer.layout();
    if !sizes.contains(&0)
        && ty.layout().is_some_and(|claimed| !layouts_agree(&claimed, buffer.layout()))
    {
        return Err(Trap::undefined(
            step.op,
            format_args!(
                "casts a buffer at offset {offset} with the strides {strides:?} to '{ty}'"
            ),
        ));
    }
    Ok(Flow::Finish)
}

fn view(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let element = ElementType::of(op.only_result().ty()).ok_or_else(|| Trap::unsupported(op))?;
    let shift = step[View::OPERANDS.byte_shift].require_index(op)?;
    let buffer = source(step)?.with_element(op, shift, element, &result_shape(step)?)?;
    step.finish([buffer.into()])
}

/// Ends an op that views the memory of its first operand with the layout that follows from that one's.
fn finish_view(
    step: &mut Step<'_>,
    layout: fn(&Step<'_>, &Layout) -> Result<Layout>,
) -> Result<Flow> {
    let buffer = source(step)?;
    let view = buffer.with_layout(step.op, layout(step, buffer.layout())?)?;
    step.finish([view.into()])
}

fn subview(step: &Step<'_>, whole: &Layout) -> Result<Layout> {
    Ok(eval::window_layout(step.op, &step.values, whole)?
        .select(&SubView(step.op).kept_dimensions().unwrap_or_default()))
}

fn reinterpret_cast(step: &Step<'_>, _: &Layout) -> Result<Layout> {
    let [offsets, sizes, strides] =
        Window::of(step.op).lists().map(|list| list_values(step.op, &step.values, list));
    Ok(Layout { offset: offsets?[0], sizes: sizes?, strides: strides? })
}

fn collapse_shape(step: &Step<'_>, from: &Layout) -> Result<Layout> {
    let groups = reshape::groups(step.op);
    let empty = || {
        from.sizes
            .contains(&0)
            .then(|| Layout::row_major(&reshape::collapsed_shape(&from.sizes, &groups)))
    };
    let to = collapsed_layout(from, &groups).or_else(empty);
    to.ok_or_else(|| {
        Trap::undefined(
            step.op,
            format_args!("merges dimensions that have the strides {:?}", from.strides),
        )
    })
}

fn expand_shape(step: &Step<'_>, from: &Layout) -> Result<Layout> {
    Ok(expanded_layout(from, &reshape::groups(step.op), &eval::expanded_shape(step, &from.sizes)?))
}

fn reshape(step: &Step<'_>, from: &Layout) -> Result<Layout> {
    let sizes = eval::integers(
        step.op,
        &step[Reshape::OPERANDS.shape].require_buffer(step.op)?.read(step.op)?,
    )?;
    check_reshape(step.op, &from.sizes, &sizes)
        .map(|()| Layout { offset: from.offset, ..Layout::row_major(&sizes) })
}

fn transpose(step: &Step<'_>, from: &Layout) -> Result<Layout> {
    Ok(from.select(&Transpose(step.op).permutation()))
}
