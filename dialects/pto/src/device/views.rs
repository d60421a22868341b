//! Rewrites that show the library the bytes of a tile under another type.

use tilir_ir::decl::OperandKey;
use tilir_ir::{DYNAMIC, Result, TypeId, ValueId, ensure};

use super::Edit;
use crate::check::Check;
use crate::ops::{SET_VALIDSHAPE, valid_at};
use crate::{BLayout, TileConfig, TileType};

/// Where a valid size of a retyped tile comes from.
#[derive(Clone, Copy)]
pub enum ValidSize {
    /// This axis of the old tile.
    Axis(usize),
    /// A constant.
    Fixed(i64),
}

impl Edit<'_> {
    /// The operand that a key names, which the op must have.
    pub fn operand(&self, key: OperandKey) -> ValueId {
        self.op().operand_group(key.group()).at(0).id()
    }

    /// The bytes of a tile, with the shape and the layout of `ty` and the given valid region.
    pub fn retyped(
        &mut self,
        tile: ValueId,
        ty: TileType,
        valid: [ValidSize; 2],
    ) -> Result<ValueId> {
        let known = valid_at(self.ir.value(tile), self.op());
        let constants = valid.map(|size| match size {
            ValidSize::Axis(axis) => known[axis],
            ValidSize::Fixed(size) => Some(size),
        });
        let is_static = !self.tile_type(tile)?.valid().contains(&DYNAMIC);
        if let ([Some(valid_rows), Some(valid_cols)], true) = (constants, is_static) {
            self.require_own_strides(tile)?;
            return self.reshaped(tile, TileType { valid_rows, valid_cols, ..ty });
        }
        let old = if constants.contains(&None) { Some(self.valid_sizes(tile)?) } else { None };
        let sizes = [0, 1].map(|axis| match (valid[axis], old, constants[axis]) {
            (ValidSize::Axis(from), Some(old), None) => old[from],
            (_, _, size) => self.integer(TypeId::INDEX, size.unwrap_or(0)),
        });
        self.with_valid_region(tile, ty, sizes)
    }

    /// The bytes of a tile, with the shape and the layout of `ty` and a dynamic valid region.
    pub fn with_valid_region(
        &mut self,
        tile: ValueId,
        ty: TileType,
        [rows, cols]: [ValueId; 2],
    ) -> Result<ValueId> {
        self.require_own_strides(tile)?;
        let view =
            self.reshaped(tile, TileType { valid_rows: DYNAMIC, valid_cols: DYNAMIC, ..ty })?;
        self.create(SET_VALIDSHAPE::build(view, rows, cols));
        Ok(view)
    }

    fn require_own_strides(&self, tile: ValueId) -> Result {
        let check = Check::new(self.op());
        let tile = check.as_tile("tile", self.ir.value(tile))?;
        ensure!(
            check,
            tile.as_compiled().ty == tile.ty,
            "is right only if a tile is seen with another type, which a window with gaps cannot be"
        );
        Ok(())
    }

    /// The row-major transpose of a column-major tile, which has the same bytes.
    pub(crate) fn transposed(&mut self, tile: ValueId) -> Result<ValueId> {
        let old = self.tile_type(tile)?;
        let config = TileConfig { blayout: BLayout::RowMajor, ..old.config };
        let ty = TileType { rows: old.cols, cols: old.rows, config, ..old };
        self.retyped(tile, ty, [ValidSize::Axis(1), ValidSize::Axis(0)])
    }

    /// Replaces a column-major operand by its row-major transpose, which has the same bytes.
    pub fn transpose_operand(&mut self, key: OperandKey) -> Result {
        let transpose = self.transposed(self.operand(key))?;
        self.set_operand(key, transpose);
        Ok(())
    }

    /// Gives an operand other valid rows or columns, for this op alone.
    pub fn resize_operand(&mut self, key: OperandKey, sizes: [Option<i64>; 2]) -> Result {
        let tile = self.operand(key);
        let valid = [0, 1].map(|axis| sizes[axis].map_or(ValidSize::Axis(axis), ValidSize::Fixed));
        let resized = self.retyped(tile, self.tile_type(tile)?, valid)?;
        self.set_operand(key, resized);
        Ok(())
    }
}
