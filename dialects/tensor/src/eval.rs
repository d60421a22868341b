//! The ops on tensors. One that changes a tensor at its last use writes in place.

use std::sync::Arc;

use tilir_ir::interpret::{Array, Datum, ElementType, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Op, Shape, Type};

use tilir_ir::num::Number;
use tilir_ir::types::{Layout, dynamic_product, dynamic_sum};
use tilir_shaped::eval::*;
use tilir_shaped::reshape;

use crate::*;

/// Lets the interpreter run the tensor dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&CAST], &Evaluate::new(cast)),
        (&[&DIM], &Evaluate::new(dim)),
        (&[&EMPTY], &Evaluate::new(empty)),
        (&[&FROM_ELEMENTS], &Evaluate::new(from_elements)),
        (&[&EXTRACT], &Evaluate::new(extract)),
        (&[&INSERT], &Evaluate::new(insert)),
        (&[&EXTRACT_SLICE], &Evaluate::new(extract_slice)),
        (&[&INSERT_SLICE], &Evaluate::new(insert_slice_op)),
        (&[&BITCAST], &Evaluate::new(bitcast)),
        (&[&RANK], &Evaluate::new(rank)),
        (&[&SPLAT], &Evaluate::new(splat)),
        (&[&GENERATE], &Evaluate::new(generate)),
        (&[&PAD], &Evaluate::new(pad)),
        (&[&CONCAT], &Evaluate::new(concat)),
        (&[&COLLAPSE_SHAPE], &Evaluate::new(collapse_shape)),
        (&[&RESHAPE], &Evaluate::new(reshape)),
        (&[&GATHER], &Evaluate::new(gather)),
        (&[&SCATTER], &Evaluate::new(scatter)),
        (&[&EXPAND_SHAPE], &Evaluate::new(|step| finish_reshaped(step, expanded_shape))),
    ],
    ..DialectExtension::of("tensor")
};

fn cast(step: &mut Step<'_>) -> Result<Flow> {
    let ty = Cast(step.op).dest().ty();
    match step[Cast::OPERANDS.source].as_array() {
        Some(array) if !array.has_shape_of(ty) => {
            let shape = array.shape();
            Err(Trap::undefined(
                step.op,
                format_args!("casts a tensor of the shape {shape:?} to '{ty}'"),
            ))
        }
        _ => Ok(Flow::Finish),
    }
}

fn dim(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Dim::OPERANDS);
    let dimension = step[keys.index].require_index(op)?;
    let size = read(op, &step[keys.source], |array| dimension_size(op, array.shape(), dimension))?;
    step.finish([size])
}

fn empty(step: &mut Step<'_>) -> Result<Flow> {
    let array = uninitialized(step)?;
    step.finish([array.into()])
}

fn from_elements(step: &mut Step<'_>) -> Result<Flow> {
    let (op, ty) = (step.op, FromElements(step.op).result().ty());
    let element = ElementType::of(ty).ok_or_else(|| Trap::unsupported(op))?;
    let shape = ty.shape().unwrap_or_default().into();
    let array = Array::from_fn(op, element, shape, |index| Ok(step.values[index].element(0)))?;
    step.finish([array.into()])
}

fn extract(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Extract::OPERANDS);
    let element = read(op, &step[keys.tensor], |array| {
        Ok(Datum::from_element(array.get(position(op, array, step.group(keys.indices))?)))
    })?;
    step.finish([element])
}

fn insert(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, Insert::OPERANDS);
    let mut dest = step.take(keys.dest);
    write(op, &mut dest, Insert(op).dest().ty(), |array| {
        array.set(op, position(op, array, step.group(keys.indices))?, step[keys.scalar].element(0))
    })?;
    step.finish([dest])
}

fn extract_slice(step: &mut Step<'_>) -> Result<Flow> {
    let (op, view) = (step.op, ExtractSlice(step.op));
    let slice = read(op, &step[ExtractSlice::OPERANDS.source], |whole| {
        let part = window_layout(op, &step.values, &Layout::row_major(whole.shape()))?;
        // The result may leave out dimensions of size one.
        let kept = Window::of(op).kept_dimensions(view.result().ty().shape().unwrap_or_default());
        Ok(extracted(op, whole, &part, part.select(&kept.unwrap_or_default()).sizes)?.into())
    })?;
    step.finish([slice])
}

fn insert_slice_op(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (step.op, InsertSlice::OPERANDS);
    let mut dest = step.take(keys.dest);
    insert_slice(op, &step.values, &step[keys.source], &mut dest, InsertSlice(op).dest().ty())?;
    step.finish([dest])
}

/// Puts `source` into the [`Window`] that `op` has with these operands, in the tensor `dest` of type `ty`.
pub fn insert_slice(
    op: Op<'_>,
    operands: &[Datum],
    source: &Datum,
    dest: &mut Datum,
    ty: Type<'_>,
) -> Result<()> {
    write(op, dest, ty, |whole| {
        let part = window_layout(op, operands, &Layout::row_major(whole.shape()))?;
        let source = source_of(op, source, whole.element(), &part.sizes)?;
        Array::checked_len(op, whole.element(), &part.sizes)?;
        whole.copy(op, &part, &source, &Layout::row_major(&part.sizes))
    })
}

fn position(op: Op<'_>, array: &Array, subscripts: &[Datum]) -> Result<usize> {
    row_major(op, array.shape(), &indices(op, subscripts)?)
}

/// The part of `whole` that has a layout, in a shape with as many elements.
fn extracted(op: Op<'_>, whole: &Array, part: &Layout, shape: Shape) -> Result<Array> {
    if whole.is_splat() {
        return Ok(Array::splat(whole.element(), shape, whole.get(0)));
    }
    let mut array = unwritten(op, whole.element(), shape)?;
    array.copy(op, &Layout::row_major(&part.sizes), whole, part)?;
    Ok(array)
}

/// An array of zeros, all of which are about to be replaced.
fn unwritten(op: Op<'_>, element: ElementType, shape: Shape) -> Result<Array> {
    let count = Array::checked_len(op, element, &shape)?;
    Ok(Array::from_bytes(element, shape, Arc::new(vec![0; count * element.size()])))
}

fn bitcast(step: &mut Step<'_>) -> Result<Flow> {
    let (op, ty) = (step.op, Bitcast(step.op).dest().ty());
    let element = ElementType::of(ty).ok_or_else(|| Trap::unsupported(op))?;
    if let Some(array) = step[Bitcast::OPERANDS.source].as_array() {
        check_shape(op, ty, array.shape())?;
    }
    step.map_numbers(|[number]: [&Number; 1]| {
        let mut bytes = Vec::new();
        number.write_le_bytes(&mut bytes);
        Some(element.decode(&bytes))
    })
}

fn rank(step: &mut Step<'_>) -> Result<Flow> {
    let rank = read(step.op, &step[Rank::OPERANDS.tensor], |array| {
        Ok(Datum::index(array.shape().len() as i64))
    })?;
    step.finish([rank])
}

fn splat(step: &mut Step<'_>) -> Result<Flow> {
    let unset = uninitialized(step)?;
    let array =
        Array::splat(unset.element(), unset.shape().into(), step[Splat::OPERANDS.input].element(0));
    step.finish([array.into()])
}

/// Ends an op that gives the elements of its first operand the shape that follows from theirs.
fn finish_reshaped(
    step: &mut Step<'_>,
    shape: fn(&Step<'_>, &[i64]) -> Result<Shape>,
) -> Result<Flow> {
    let result = read(step.op, &step.values[0], |array| {
        let shape = shape(step, array.shape())?;
        check_reshape(step.op, array.shape(), &shape)?;
        Ok(array.reshaped(shape).ok_or_else(|| Trap::unsupported(step.op))?.into())
    })?;
    step.finish([result])
}

fn collapse_shape(step: &mut Step<'_>) -> Result<Flow> {
    finish_reshaped(step, |step, from| {
        Ok(reshape::collapsed_shape(from, &reshape::groups(step.op)))
    })
}

fn reshape(step: &mut Step<'_>) -> Result<Flow> {
    finish_reshaped(step, |step, _| {
        Ok(integers(step.op, required(step.op, &step[Reshape::OPERANDS.shape])?)?.into())
    })
}

/// The elements of an operand. One that is poison as a whole has them only if its type has a static shape.
fn elements(step: &Step<'_>, operand: usize) -> Result<Option<Array>> {
    let ty = step.op.operand(operand).ty();
    match &step.values[operand] {
        Datum::Array(array) => Ok(Some(Array::clone(array))),
        _ => ty.static_shape().map(|shape| poison_array(step.op, ty, shape.into())).transpose(),
    }
}

/// A tensor that decides what `op` does, so that poison is undefined behaviour.
fn required<'d>(op: Op<'_>, tensor: &'d Datum) -> Result<&'d Array> {
    tensor.as_array().ok_or_else(|| Trap::undefined(op, "depends on poison"))
}

fn concat(step: &mut Step<'_>) -> Result<Flow> {
    let (op, axis) = (step.op, Concat(step.op).dim() as usize);
    let inputs = (0..op.num_operands()).map(|operand| elements(step, operand));
    let Some(inputs) = inputs.collect::<Result<Option<Vec<_>>>>()? else {
        return step.finish([Datum::Poison]);
    };
    let mut shape = Shape::from(inputs[0].shape());
    shape[axis] = inputs.iter().map(|input| input.shape()[axis]).fold(0, dynamic_sum);
    check_shape(op, op.only_result().ty(), &shape)?;
    let (mut place, mut result) =
        (Layout::row_major(&shape), unwritten(op, inputs[0].element(), shape)?);
    for input in &inputs {
        let (first, own) = (inputs[0].shape(), input.shape());
        place.sizes[axis] = own[axis];
        if place.sizes[..] != *own {
            return Err(Trap::undefined(
                op,
                format_args!("joins the shapes {first:?} and {own:?}"),
            ));
        }
        result.copy(op, &place, input, &Layout::row_major(own))?;
        place.offset = dynamic_sum(place.offset, dynamic_product(own[axis], place.strides[axis]));
    }
    step.finish([result.into()])
}

/// The indices of the element at a row-major position.
fn unflattened(shape: &[i64], mut position: usize) -> Shape {
    let mut indices = Shape::from(shape);
    for size in indices.iter_mut().rev() {
        (*size, position) = (position as i64 % *size, position / *size as usize);
    }
    indices
}

/// Ends an op with `array`, once its region has computed each element whose indices pass a test.
fn fill<'a>(
    step: &mut Step<'a>,
    array: Array,
    is_wanted: impl Fn(&[i64]) -> bool + 'a,
) -> Result<Flow> {
    let (op, shape) = (step.op, Shape::from(array.shape()));
    let all = (0..array.len()).map(move |position| (position, unflattened(&shape, position)));
    let mut wanted = all.filter(move |(_, indices)| is_wanted(indices));
    let (mut array, mut running) = (array, None);
    step.iterate(move |step| {
        if let Some(position) = running {
            array.set(op, position, step.values[0].element(0))?;
        }
        let Some((position, indices)) = wanted.next() else {
            return step.finish([array.clone().into()]);
        };
        running = Some(position);
        step.set_values(indices.into_iter().map(Datum::index));
        Ok(Flow::Enter(op.region(0).id()))
    })
}

fn generate(step: &mut Step<'_>) -> Result<Flow> {
    let element =
        ElementType::of(step.op.only_result().ty()).ok_or_else(|| Trap::unsupported(step.op))?;
    let array = unwritten(step.op, element, result_shape(step)?)?;
    fill(step, array, |_| true)
}

fn pad(step: &mut Step<'_>) -> Result<Flow> {
    let (op, padding) = (step.op, Pad(step.op).padding());
    let (low, high) = (
        list_values(op, &step.values, &padding.low)?,
        list_values(op, &step.values, &padding.high)?,
    );
    if low.iter().chain(&high).any(|&amount| amount < 0) {
        return Err(Trap::undefined(
            op,
            format_args!("has a negative amount in {low:?} or {high:?}"),
        ));
    }
    let Some(source) = elements(step, 0)? else { return step.finish([Datum::Poison]) };
    let sizes = Shape::from(source.shape());
    let shape: Shape = (0..sizes.len())
        .map(|at| low[at].saturating_add(sizes[at]).saturating_add(high[at]))
        .collect();
    check_shape(op, op.only_result().ty(), &shape)?;
    let place = Layout::row_major(&shape).window(&low, &sizes, &vec![1; sizes.len()]);
    let mut array = unwritten(op, source.element(), shape)?;
    array.copy(op, &place, &source, &Layout::row_major(&sizes))?;
    fill(step, array, move |indices| {
        (0..sizes.len()).any(|at| !(0..sizes[at]).contains(&(indices[at] - low[at])))
    })
}

/// For each list of coordinates, where its slice lies in a tensor of the shape `whole`, and where among all slices.
fn slice_layouts(
    op: Op<'_>,
    whole: &[i64],
    coordinates: &Array,
    dimensions: &[i64],
) -> Result<Vec<[Layout; 2]>> {
    let indexed: Vec<usize> = dimensions.iter().map(|&dimension| dimension as usize).collect();
    let (whole, mut layouts) = (Layout::row_major(whole), Vec::new());
    let (across, mut slice) = (whole.select(&indexed), whole);
    indexed.iter().for_each(|&dimension| slice.sizes[dimension] = 1);
    let (packed, count) =
        (Layout::row_major(&slice.sizes), slice.sizes.iter().copied().fold(1, dynamic_product));
    for (index, point) in (0..).zip(integers(op, coordinates)?.chunks(indexed.len())) {
        row_major(op, &across.sizes, point)?;
        let offset = across.window(point, &[], &[]).offset;
        layouts.push([
            Layout { offset, ..slice.clone() },
            Layout { offset: dynamic_product(index, count), ..packed.clone() },
        ]);
    }
    Ok(layouts)
}

/// The shape of the slices of type `ty`, which has the indexed dimensions or lacks them.
fn slices_shape(whole: &Array, coordinates: &Array, dimensions: &[i64], ty: Type<'_>) -> Shape {
    let keeps_rank = ty.rank() == Some(coordinates.shape().len() - 1 + whole.shape().len());
    gathered_shape(whole.shape(), coordinates.shape(), dimensions, keeps_rank)
}

fn gather(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys, dimensions) = (step.op, Gather::OPERANDS, Gather(step.op).gather_dims());
    let coordinates = required(op, &step[keys.indices])?;
    let result = read(op, &step[keys.source], |whole| {
        let mut slices = unwritten(
            op,
            whole.element(),
            slices_shape(whole, coordinates, dimensions, op.only_result().ty()),
        )?;
        for [inside, packed] in slice_layouts(op, whole.shape(), coordinates, dimensions)? {
            slices.copy(op, &packed, whole, &inside)?;
        }
        Ok(slices.into())
    })?;
    step.finish([result])
}

fn scatter(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys, view) = (step.op, Scatter::OPERANDS, Scatter(step.op));
    let mut dest = step.take(keys.dest);
    let coordinates = required(op, &step[keys.indices])?;
    write(op, &mut dest, view.dest().ty(), |whole| {
        check_shape(op, view.result().ty(), whole.shape())?;
        let shape = slices_shape(whole, coordinates, view.scatter_dims(), view.source().ty());
        let slices = source_of(op, &step[keys.source], whole.element(), &shape)?;
        let layouts = slice_layouts(op, whole.shape(), coordinates, view.scatter_dims())?;
        let mut starts = std::collections::HashSet::new();
        if !whole.is_empty() && !layouts.iter().all(|[inside, _]| starts.insert(inside.offset)) {
            return Err(Trap::undefined(op, "has the same coordinates twice"));
        }
        layouts.iter().try_for_each(|[inside, packed]| whole.copy(op, inside, &slices, packed))
    })?;
    step.finish([dest])
}

/// The elements that are put in a place of these sizes. They may lack its dimensions of size 1.
fn source_of(op: Op<'_>, source: &Datum, element: ElementType, sizes: &[i64]) -> Result<Array> {
    let Some(array) = source.as_array() else {
        return Ok(Array::splat(element, sizes.into(), None));
    };
    let (shape, is_kept) = (array.shape(), |size: &&i64| **size != 1);
    if !shape.iter().filter(is_kept).eq(sizes.iter().filter(is_kept)) {
        return Err(Trap::undefined(
            op,
            format_args!("puts the shape {shape:?} into a slice of {sizes:?}"),
        ));
    }
    Ok(array.clone())
}

/// Whatever is read from a poison tensor is poison.
fn read(op: Op<'_>, tensor: &Datum, read: impl FnOnce(&Array) -> Result<Datum>) -> Result<Datum> {
    match tensor {
        Datum::Array(array) => read(array),
        Datum::Poison => Ok(Datum::Poison),
        _ => Err(Trap::unsupported(op)),
    }
}

/// A poison tensor of type `ty` stays poison, unless its shape is static.
fn write(
    op: Op<'_>,
    tensor: &mut Datum,
    ty: Type<'_>,
    write: impl FnOnce(&mut Array) -> Result<()>,
) -> Result<()> {
    if tensor.is_poison()
        && let Some(shape) = ty.static_shape()
    {
        *tensor = poison_array(op, ty, shape.into())?.into();
    }
    match tensor {
        Datum::Array(array) if ElementType::of(ty).is_some() => write(Arc::make_mut(array)),
        Datum::Poison => Ok(()),
        _ => Err(Trap::unsupported(op)),
    }
}
