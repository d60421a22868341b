//! Ops that only move elements.

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_ir::{Shape, ValueIds};
use tilir_tosa::{Role, ops};

use crate::element::BLOCK;
use crate::emit::Extent::{Dynamic, Static};
use crate::emit::{Data, Extent, Extents, Lowering};

/// In a shape operand, a value that is left to follow from the others.
const IMPLIED: Extent = Static(-1);

pub(super) fn identity(l: &mut Lowering<'_, '_>) -> Result {
    l.finish(&l.rw.converted_operands())
}

/// Also reshapes the scales that go with block-scaled values.
pub(super) fn reshape(l: &mut Lowering<'_, '_>) -> Result {
    let (inputs, mut extents) = (l.operands(Role::Input), l.shape(Role::ImpliedExtent));
    if let Some(open) = extents.iter().position(|&extent| extent == IMPLIED) {
        extents[open] = Static(1);
        let old = l.extents(inputs[0].value);
        extents[open] = quotient(l, &old, &extents);
    }
    let mut extents = l.refined(extents);
    let mut results = ValueIds::from_elem(l.reshape(inputs[0].value, &extents), 1);
    if let (Some(scales), Some(last)) = (inputs.get(1), extents.last_mut()) {
        *last = l.over(*last, Static(BLOCK));
        results.push(l.reshape(scales.value, &extents));
    }
    l.finish(&results)
}

/// One product of extents over another. Known factors cancel, so a batch size stays the same value.
fn quotient(l: &mut Lowering<'_, '_>, above: &[Extent], below: &[Extent]) -> Extent {
    let (known, unknown): (Extents, Extents) =
        above.iter().copied().partition(|it| matches!(it, Static(_)));
    let [known, unknown, below] = [&known[..], &unknown, below].map(|factors| l.product(factors));
    if let (Static(known), Static(below @ 1..)) = (known, below)
        && known % below == 0
    {
        return l.times(unknown, Static(known / below));
    }
    let count = l.times(unknown, known);
    l.over(count, below)
}

pub(super) fn slice(l: &mut Lowering<'_, '_>) -> Result {
    let (input, keys) = (l.input().value, ops::Slice::OPERANDS);
    let (starts, mut sizes) = (l.shape(keys.start), l.shape(keys.size));
    for (axis, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size == IMPLIED) {
        let whole = l.extent(input, axis);
        *size = l.minus(whole, starts[axis]);
    }
    let (sizes, strides) = (l.refined(sizes), vec![Static(1); starts.len()]);
    let result = l.extract_slice(input, [&starts, &sizes, &strides]);
    l.finish(&[result])
}

pub(super) fn pad(l: &mut Lowering<'_, '_>) -> Result {
    let keys = ops::Pad::OPERANDS;
    let (padding, with) = (l.shape(keys.padding), l.scalar(keys.pad_const));
    let result = l.pad(l.input().value, &padding, with.value);
    l.finish(&[result])
}

pub(super) fn concat(l: &mut Lowering<'_, '_>) -> Result {
    let (axis, inputs) = (l.axis(), l.rw.converted_operands());
    let sizes: Vec<Extents> = inputs.iter().map(|&input| l.extents(input)).collect();
    let mut starts = vec![Static(0)];
    for (index, size) in sizes.iter().enumerate() {
        starts.push(l.plus(starts[index], size[axis]));
    }
    let mut extents = sizes[0].clone();
    extents[axis] = starts[inputs.len()];
    let extents = l.refined(extents);
    let mut result = l.empty(&extents, l.element().stored(l.ctx));
    let (mut offsets, strides) = (vec![Static(0); extents.len()], vec![Static(1); extents.len()]);
    for ((input, size), start) in inputs.into_iter().zip(&sizes).zip(starts) {
        offsets[axis] = start;
        result = l.insert_slice(input, result, [&offsets, size, &strides]);
    }
    l.finish(&[result])
}

pub(super) fn transpose(l: &mut Lowering<'_, '_>) -> Result {
    let perms = Shape::from_slice(ops::Transpose(l.op()).perms());
    let result = l.transpose(l.input().value, &perms);
    l.finish(&[result])
}

pub(super) fn reverse(l: &mut Lowering<'_, '_>) -> Result {
    let result = reversed(l, l.input(), l.axis()..l.axis() + 1);
    l.finish(&[result])
}

pub(super) fn reversed(l: &mut Lowering<'_, '_>, input: Data, axes: Range<usize>) -> ValueId {
    let extents = l.extents(input.value);
    let lasts: Extents = axes.clone().map(|axis| l.minus(extents[axis], Static(1))).collect();
    l.generate(&extents, input.element, |l, mut at| {
        for (axis, last) in axes.zip(lasts) {
            at[axis] = l.minus(last, at[axis]);
        }
        l.element_at(input.value, &at)
    })
}

/// Puts a new axis before each one that is repeated, broadcasts along it, and merges the two.
pub(super) fn tile(l: &mut Lowering<'_, '_>) -> Result {
    let (input, mut multiples) = (l.input(), l.shape(ops::Tile::OPERANDS.multiples));
    let declared = l.dims(l.op().only_result().id());
    let is_open = |(&multiple, &extent): (&Extent, &i64)| multiple == IMPLIED && extent == DYNAMIC;
    ensure!(
        l.op(),
        !multiples.iter().zip(&declared).any(is_open),
        "has a multiple of -1, which its result's type does not settle"
    );
    let (mut extents, mut groups, mut read) = (Extents::new(), Vec::new(), Vec::new());
    for (axis, extent) in l.extents(input.value).into_iter().enumerate() {
        if multiples[axis] == IMPLIED {
            multiples[axis] = l.over(Static(declared[axis]), extent);
        }
        let repeats = Some(multiples[axis]).filter(|&multiple| multiple != Static(1));
        extents.extend(repeats);
        read.push(extents.len());
        extents.push(extent);
        groups.push(1 + usize::from(repeats.is_some()));
    }
    if extents.len() == groups.len() {
        return l.finish(&[input.value]);
    }
    let inputs = [(input.value, l.projection(extents.len(), read))];
    let repeated = l.parallel(&inputs, &extents, input.element, |_, x| x[0]);
    let result = l.collapse(repeated, &groups);
    l.finish(&[result])
}

/// Every kind of gather, also that of values with their scales.
pub(super) fn gather(l: &mut Lowering<'_, '_>) -> Result {
    let (inputs, indices) = (l.operands(Role::Input), l.operand(Role::Indices));
    let mut rows = Static(1);
    if l.opcode().has_role(Role::Constant) {
        let count = l.scalar(Role::Constant);
        rows = l.as_extent(count.value);
    }
    let gathered = |values: Data| {
        // The loops run over the batch, the indices, the rows for each index, and the channels.
        let mut extents = l.extents(indices.value);
        extents.extend(Some(rows).filter(|&rows| rows != Static(1)));
        extents.push(l.extent(values.value, 2));
        let loops = extents.len();
        let inputs = [(indices.value, l.projection(loops, 0..2))];
        let result = l.parallel(&inputs, &extents, values.element, |l, x| {
            let mut row = l.index_of(indices.with(x[0]));
            if loops == 4 {
                let next = Dynamic(l.loop_index(2));
                row = l.plus(row, next);
            }
            let at = [Dynamic(l.loop_index(0)), row, Dynamic(l.loop_index(loops - 1))];
            l.element_at(values.value, &at)
        });
        l.collapse(result, &[1, loops - 2, 1])
    };
    let results: ValueIds = inputs.into_iter().map(gathered).collect();
    l.finish(&results)
}
