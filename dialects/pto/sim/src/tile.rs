//! Tiles as a running kernel holds them.

use tilir_ir::interpret::{ElementType, Result};
use tilir_ir::num::ApFloat;
use tilir_ir::{AttrId, Op};
use tilir_pto::{AddressSpace, Arch, BLayout, CompactMode, PadValue, SLayout, TileType};

use crate::block::Block;
use crate::element::Element;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::memory::BufferId;
use crate::region::{Axis, Region, Shape};

/// The description of a tile: where it is, how its elements lie there, and how many are valid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    /// Its type, in the layout of the architecture.
    pub ty: TileType,
    pub element: Element,
    pub buffer: BufferId,
    pub address: i64,
    pub valid: Shape,
    /// The rows and columns of a box; 1 by 1 if the tile has none.
    pub box_shape: Shape,
    /// As [`TileType::strides`]. A window has those of its source.
    pub strides: [i64; 2],
    /// The [`ConvConfig`](tilir_pto::ConvConfig) of an image.
    pub image_config: Option<AttrId>,
}

impl Tile {
    /// A tile that `op` makes at the start of `buffer`. A valid size that is dynamic in `ty` is the whole.
    pub fn new(op: Op<'_>, ty: TileType, arch: Arch, buffer: BufferId) -> Result<Self> {
        let (ctx, mut ty) = (op.ctx(), ty);
        ty.config.blayout = ty.blayout_on(arch);
        let element = Element::required(op, ctx.ty(ty.element))?;
        let valid = [0, 1]
            .map(|axis| usize::try_from(ty.valid()[axis]).unwrap_or(ty.shape()[axis] as usize));
        // The library packs a single row, where boxes would leave gaps.
        if ty.rows == 1
            && (ty.config.blayout, ty.config.slayout) == (BLayout::RowMajor, SLayout::RowMajor)
        {
            ty.config.slayout = SLayout::NoneBox;
        }
        let (box_shape, strides) = (ty.box_shape(ctx).map(|len| len as usize), ty.strides(ctx));
        let mut tile =
            Self { ty, element, buffer, address: 0, valid, box_shape, strides, image_config: None };
        if element.is_pair() {
            let in_pairs =
                |shape: Shape| [0, 1].map(|axis| shape[axis].div_ceil(tile.kernel_units()[axis]));
            let (shape, valid) = (in_pairs(tile.shape()), in_pairs(valid));
            [tile.ty.rows, tile.ty.cols] = shape.map(|len| len as i64);
            (tile.valid, tile.strides) = (valid, tile.ty.strides(ctx));
        }
        Ok(tile)
    }

    pub fn space(&self) -> AddressSpace {
        self.ty.space
    }

    /// The rows and columns that it has room for.
    pub fn shape(&self) -> Shape {
        self.ty.shape().map(|len| len as usize)
    }

    pub fn is_boxed(&self) -> bool {
        self.ty.config.slayout != SLayout::NoneBox
    }

    /// Whether it has the boxes of MX scales, which take 32 bytes.
    pub fn holds_boxed_scales(&self) -> bool {
        self.is_boxed() && self.ty.config.fractal == 32 && self.element.size == 1
    }

    /// Whether the boxes hold no more than the valid region needs.
    pub fn is_compact(&self) -> bool {
        self.is_boxed() && self.ty.config.compact == CompactMode::Normal
    }

    /// The axis along which neighbours are adjacent in memory.
    pub fn contiguous_axis(&self) -> usize {
        usize::from(match self.ty.config.slayout {
            SLayout::NoneBox => self.ty.config.blayout == BLayout::RowMajor,
            slayout => slayout == SLayout::RowMajor,
        })
    }

    /// `shape`, rounded up to whole boxes.
    pub fn in_whole_boxes(&self, shape: Shape) -> Shape {
        [0, 1].map(|axis| shape[axis].next_multiple_of(self.box_shape[axis]))
    }

    /// The rows and columns that are stored.
    pub fn stored_shape(&self) -> Shape {
        let [shape, packed] = [self.shape(), self.in_whole_boxes(self.valid)];
        if self.is_compact() { [0, 1].map(|axis| packed[axis].min(shape[axis])) } else { shape }
    }

    /// The first rows and columns, which may be more than the tile has.
    pub fn region(&self, shape: Shape) -> Region {
        let (size, mut strides) = (self.element.size as i64, self.strides);
        if self.is_compact() {
            let outer = usize::from(self.ty.config.blayout == BLayout::ColMajor);
            strides[outer] = self.in_whole_boxes(self.valid)[1 - outer] as i64;
        }
        let axes = [0, 1].map(|axis| {
            let len = self.box_shape[axis];
            let within =
                if axis == self.contiguous_axis() { 1 } else { self.box_shape[1 - axis] as i64 };
            Axis::new(
                [(len, within * size), (usize::MAX, strides[axis] * len as i64 * size)],
                shape[axis],
            )
        });
        Region { buffer: self.buffer, element: self.element, base: self.address, axes }
    }

    /// The rectangle of `shape` at `corner`, which the running op needs to be inside the tile.
    pub fn window(&self, x: &Execution<'_, '_>, corner: Shape, shape: Shape) -> Result<Region> {
        let [rows, cols] =
            [0, 1].map(|axis| corner[axis]..corner[axis].saturating_add(shape[axis]));
        let [height, width] = self.shape();
        if !shape.contains(&0) && (rows.end > height || cols.end > width) {
            let what =
                format_args!("needs rows {rows:?} and columns {cols:?} of a {height}x{width} tile");
            return Err(x.out_of_bounds(what));
        }
        Ok(self.region(shape).window(corner, shape))
    }

    /// The first `len` elements of its storage, as one row.
    pub fn storage(&self, len: usize) -> Region {
        Region::row(self.buffer, self.address, self.element, len)
    }

    /// How many elements its storage has, from the first to the last.
    pub fn storage_len(&self) -> usize {
        let Region { axes, .. } = self.region(self.shape());
        let last: i64 = axes.iter().zip(self.shape()).map(|(axis, len)| axis.offset(len - 1)).sum();
        last as usize / self.element.size + 1
    }

    /// A block of `shape` that is filled with `pad`.
    pub fn padding(&self, pad: PadValue, shape: Shape) -> Block {
        let value = match (self.element.number, pad) {
            (None, _) | (_, PadValue::Null | PadValue::Zero) => vec![0; self.element.size],
            (Some(number), _) => {
                let extreme = match number {
                    ElementType::Float(format) if !format.has_infinity() => {
                        ApFloat::largest(format).to_f64()
                    }
                    _ => f64::INFINITY,
                };
                Matrix::new([1, 1], vec![if pad == PadValue::Max { extreme } else { -extreme }])
                    .encode(number)
                    .bytes
            }
        };
        Block::filled(shape, self.element, &value)
    }
}
