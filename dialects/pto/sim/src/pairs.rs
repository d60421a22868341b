//! Tiles of 4-bit floats, of which two share a byte, the first in its low half.
//!
//! A [`Tile`] counts such pairs. Ops that look at single floats work on blocks that have a byte for each. For other
//! elements, all that is here does as the plain accesses do.

use tilir_ir::interpret::Result;
use tilir_pto::AddressSpace;

use crate::block::Block;
use crate::execution::Execution;
use crate::region::Shape;
use crate::tile::Tile;
use crate::undefined::Origins;

impl Tile {
    /// How many numbers an element has along each axis.
    fn packing(&self) -> Shape {
        [0, 1].map(|axis| 1 + usize::from(self.element.is_pair() && axis == self.contiguous_axis()))
    }

    /// By how much the kernel's count of rows, and of columns, exceeds the tile's: only in vec does it count pairs.
    pub fn kernel_units(&self) -> Shape {
        if self.space() == AddressSpace::Vec { [1, 1] } else { self.packing() }
    }

    /// Some of its rows and columns, counted in single numbers.
    pub fn singly(&self, shape: Shape) -> Shape {
        [0, 1].map(|axis| shape[axis].saturating_mul(self.packing()[axis]))
    }

    fn in_elements(&self, shape: Shape) -> Shape {
        [0, 1].map(|axis| shape[axis].div_ceil(self.packing()[axis]))
    }
}

impl Execution<'_, '_> {
    /// The rectangle of `shape` at `corner`, which both count single numbers.
    pub fn read_singly(&mut self, tile: &Tile, corner: Shape, shape: Shape) -> Result<Block> {
        let pairs =
            self.read(&tile.window(self, tile.in_elements(corner), tile.in_elements(shape))?)?;
        if !tile.element.is_pair() {
            return Ok(pairs);
        }
        let axis = tile.contiguous_axis();
        let (pairs, len) = (pairs.ordered(axis == 0), shape[axis]);
        let places = (0..shape[0] * shape[1])
            .map(|at| (at / len * len.div_ceil(2) + at % len / 2, at % len % 2));
        let bytes =
            places.clone().map(|(pair, half)| pairs.bytes[pair] >> (4 * half) & 0xF).collect();
        let origins = places.map(|(pair, _)| pairs.origins.get(pair)).collect();
        Ok(Block { shape, bytes, origins, ..pairs })
    }

    /// Stores a block of single numbers at `corner`, which counts those.
    pub fn write_singly(&mut self, tile: &Tile, corner: Shape, mut block: Block) -> Result<()> {
        let shape = tile.in_elements(block.shape);
        if tile.element.is_pair() {
            let axis = tile.contiguous_axis();
            let singles = block.ordered(axis == 0);
            let len = singles.shape[axis].max(1);
            let bytes = singles.bytes.chunks(len).flat_map(|line| line.chunks(2));
            let bytes = bytes
                .map(|pair| pair.iter().rev().fold(0, |byte, half| byte << 4 | half))
                .collect();
            let origins = singles.origins.0.chunks(len).flat_map(|line| line.chunks(2));
            let origins = Origins(origins.filter_map(|pair| pair.iter().copied().max()).collect());
            block = Block { shape, bytes, origins, ..singles };
        }
        self.write(&tile.window(self, tile.in_elements(corner), shape)?, block)
    }
}
