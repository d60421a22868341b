//! The part of its source that a view covers, where constants decide it.

use std::ops::Range;

use crate::ops::{self, AddPtr, MakeTensorView, MultiTileGet, PartitionView, Subview};
use crate::{CompactMode, PointerType, SLayout, TileType, ViewType, element_bytes, folded_int};
use tilir_ir::{Op, Value};

use super::footprint::{bytes_of, slot_stride, uncut};
use crate::roles::{ViewSource, view_source};

/// The bytes that the result of `op` may reach, counted from the first of its source.
pub(super) fn bytes_within_source(op: Op<'_>) -> Option<Range<i64>> {
    if let Some(subview) = op.cast::<Subview<'_>>() {
        tile_window(subview)
    } else if let Some(partition) = op.cast::<PartitionView<'_>>() {
        tensor_window(partition)
    } else if let Some(get) = op.cast::<MultiTileGet<'_>>() {
        let start = folded_int(get.slot())?.checked_mul(slot_stride(get.source())?)?;
        Some(start..start.checked_add(bytes_of(get.result())?)?)
    } else if let Some(add) = op.cast::<AddPtr<'_>>() {
        let pointee = op.ctx().ty(add.ptr().ty().downcast::<PointerType>()?.element);
        Some(distance(add.offset())?.checked_mul(element_bytes(pointee)?)?..i64::MAX)
    } else {
        let keeps_start = op.is(&ops::MAKE_TENSOR_VIEW)
            || view_source(op).is_some_and(|(_, role)| role == ViewSource::Whole);
        keeps_start.then_some(0..i64::MAX)
    }
}

fn distance(value: Value<'_>) -> Option<i64> {
    folded_int(value).filter(|&value| value >= 0)
}

fn tile_window(subview: Subview<'_>) -> Option<Range<i64>> {
    // A window keeps the strides of the tile that it was cut from, which its type does not tell.
    let is_whole = |tile: &Value<'_>| {
        tile.defining_op().is_some_and(|op| op.num_regions() == 0) && uncut(*tile) == *tile
    };
    let source = Some(subview.source()).filter(is_whole)?;
    let tile = source.ty().downcast::<TileType>()?;
    let is_plain =
        tile.config.slayout == SLayout::NoneBox && tile.config.compact != CompactMode::RowPlusOne;
    if !is_plain {
        return None;
    }
    let strides = tile.strides(subview.0.ctx());
    let axes = subview.offsets().zip(subview.shape()?).zip(strides);
    let axes = axes.map(|((offset, size), stride)| Some((distance(offset)?, size, stride)));
    bounds(axes, element_bytes(subview.0.ctx().ty(tile.element))?)
}

fn tensor_window(partition: PartitionView<'_>) -> Option<Range<i64>> {
    let tensor = partition.source().defined_as::<MakeTensorView<'_>>()?;
    let element = partition.0.ctx().ty(partition.source().ty().downcast::<ViewType>()?.element);
    let axes = partition.offsets().zip(partition.sizes()).zip(tensor.strides());
    let axes = axes.map(|((offset, size), stride)| {
        Some((distance(offset)?, distance(size)?, distance(stride)?))
    });
    bounds(axes, element_bytes(element)?)
}

/// The bytes from the first element of a box to its last, given the offset, size and stride of
/// each axis.
fn bounds(axes: impl Iterator<Item = Option<(i64, i64, i64)>>, element: i64) -> Option<Range<i64>> {
    let (mut first, mut last) = (0_i64, 0_i64);
    for axis in axes {
        let (offset, size, stride) = axis?;
        first = first.checked_add(offset.checked_mul(stride)?)?;
        last = last.checked_add(offset.checked_add(size.max(1) - 1)?.checked_mul(stride)?)?;
    }
    Some(first.checked_mul(element)?..last.checked_add(1)?.checked_mul(element)?)
}
