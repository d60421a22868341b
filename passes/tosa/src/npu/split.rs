//! A convolution whose channels are taken apart, as into attention's queries, keys and values, becomes several.

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::ops::{self, Conv2d};
use tilir_tosa::shapes::Dims;
use tilir_tosa::{Opcode, Role, shape_values};

use super::layer::{CHANNEL_BLOCK, Layer, reshape, slice, transpose};
use crate::edit::{builder_before, replace_and_prune};
use crate::growth::is_replaceable;
use crate::integers::forms::MAX_DEPTH;

/// A slice that takes a range of a convolution's channels.
struct Part {
    slice: OpId,
    channels: Range<i64>,
    /// Its shape before the transpose, if one lies between.
    dims: Dims,
    perms: Option<Dims>,
}

impl Part {
    /// `source` has the elements of the convolution in their order, and `perms` leads from it to the slice.
    fn of(op: Op<'_>, source: Value<'_>, perms: Option<Dims>, channels: i64) -> Option<Self> {
        let slice = op.cast::<ops::Slice>()?;
        let (whole, size) = (source.ty().static_shape()?, slice.output().ty().static_shape()?);
        let start = shape_values(slice.start())?;
        let moved = |axis: usize| match &perms {
            Some(perms) => perms.iter().position(|&from| from as usize == axis),
            None => Some(axis),
        };
        let dims: Dims =
            (0..whole.len()).map(|it| size.get(moved(it)?).copied()).collect::<Option<_>>()?;
        let mut cut = (0..whole.len()).filter(|&axis| dims[axis] != whole[axis]);
        let axis = cut.next().filter(|_| cut.next().is_none())?;
        let (first, inner) = (*start.get(moved(axis)?)?, whole[axis + 1..].iter().product::<i64>());
        require(
            whole[axis] * inner == channels && (0..=whole[axis] - dims[axis]).contains(&first),
        )?;
        Some(Self {
            slice: op.id(),
            channels: first * inner..(first + dims[axis]) * inner,
            dims,
            perms,
        })
    }
}

/// Collects the slices that `value` ends in, by way of reshapes and then a transpose; `None` if it has other users.
fn collect(value: Value<'_>, channels: i64, depth: usize, parts: &mut Vec<Part>) -> Option<()> {
    value.users().try_for_each(|user| match Opcode::of(user)? {
        Opcode::Reshape if depth < MAX_DEPTH => {
            collect(user.only_result(), channels, depth + 1, parts)
        }
        // An NPU reads a slice in place, unless it is of a reshape.
        Opcode::Slice if depth > 0 => {
            Part::of(user, value, None, channels).map(|it| parts.push(it))
        }
        Opcode::Transpose => user.only_result().users().try_for_each(|slice| {
            let perms = ops::Transpose(user).perms().into();
            Part::of(slice, value, Some(perms), channels).map(|it| parts.push(it))
        }),
        _ => None,
    })
}

pub(super) fn at_slices(ir: &mut Ir, op: OpId) -> Option<()> {
    let layer = Layer::ending_in(ir.op(op), Opcode::Conv2d)?;
    let (conv, [batch, height, width, channels]) = (ir.op(layer.conv), layer.output);
    let mut parts = Vec::new();
    collect(ir.op(op).only_result(), channels, 0, &mut parts)?;
    let counts = || parts.iter().map(|part| part.channels.end - part.channels.start);
    require(!parts.is_empty() && counts().all(|count| count > 0 && count % CHANNEL_BLOCK == 0))?;
    require(counts().sum::<i64>() <= channels && is_replaceable(Role::Weight.of(conv)))?;

    let state = OpState::like(conv);
    let mut replacements = Vec::new();
    let b = &mut builder_before(ir, op);
    for Part { slice: old, channels: Range { start, end }, dims, perms } in parts {
        let (mut state, [_, kernel_y, kernel_x, depth]) = (state.clone(), layer.weight);
        let weight = &mut state.operands[Conv2d::OPERANDS.weight];
        *weight = slice(b, *weight, start, &[end - start, kernel_y, kernel_x, depth]);
        let select = |b: &mut Builder<'_>, list| slice(b, list, start, &[end - start]);
        let part = layer.build(b, state, [batch, height, width, end - start], select);
        let part = reshape(b, part, &dims);
        replacements.push((old, perms.map_or(part, |perms| transpose(b, part, &perms))));
    }
    replacements.into_iter().for_each(|(old, new)| replace_and_prune(ir, old, new));
    Some(())
}
