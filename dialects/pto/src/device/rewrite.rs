//! The means with which an op is rewritten into forms that the device computes rightly.

use tilir_ir::decl::{OperandKey, SEGMENT_SIZES};
use tilir_ir::{
    Builder, DYNAMIC, Ir, Op, OpId, OpState, Position, Result, TypeId, ValueId, ensure,
};

use crate::ops::{self, GetValidShape};
use crate::{AddressSpace, TileType, implied_sizes};

/// The rewriting of one op. New ops go right before or after it, and it may be changed or erased.
/// New tiles have no address; they are placed later.
pub struct Edit<'a> {
    /// The IR.
    pub ir: &'a mut Ir,
    /// The op.
    pub id: OpId,
}

impl Edit<'_> {
    /// The op.
    pub fn op(&self) -> Op<'_> {
        self.ir.op(self.id)
    }

    /// A builder whose ops go before the op.
    pub fn before(&mut self) -> Builder<'_> {
        let loc = self.op().loc();
        self.ir.builder(Position::Before(self.id), loc)
    }

    /// A builder whose ops go right after the op.
    pub fn after(&mut self) -> Builder<'_> {
        let loc = self.op().loc();
        self.ir.builder(Position::After(self.id), loc)
    }

    /// Makes an op before this one.
    pub fn create(&mut self, state: OpState) -> OpId {
        self.before().create(state)
    }

    /// Erases the op, whose results must be unused. Nothing can be made after that.
    pub fn erase(&mut self) -> Result {
        ensure!(
            self.op(),
            self.op().is_unused(),
            "has no tensor result on a device; use its destination"
        );
        self.ir.erase(self.id);
        Ok(())
    }

    /// Sets an operand, which may be an optional one that is absent.
    pub fn set_operand(&mut self, key: OperandKey, value: ValueId) {
        self.set_operand_group(key.group(), &[value]);
    }

    /// Replaces the operands of a declared group.
    pub fn set_operand_group(&mut self, group: usize, values: &[ValueId]) {
        self.ir.set_operand_group(self.id, group, values);
        if let Some(sizes) = self.op().attr(SEGMENT_SIZES).and(implied_sizes(self.op())) {
            self.ir.set_attr(self.id, SEGMENT_SIZES, sizes);
        }
    }

    /// A constant of an integer type or of `index`.
    pub fn integer(&mut self, ty: TypeId, value: i64) -> ValueId {
        let ctx = self.ir.ctx();
        let constant = tilir_arith::CONSTANT::build(ctx, ctx.attr(ctx.int_attr(ty, value)));
        self.before().create_value(constant)
    }

    /// The type of a value that must be a tile.
    pub fn tile_type(&self, tile: ValueId) -> Result<TileType> {
        let ty = self.ir.value(tile).ty();
        ty.downcast()
            .copied()
            .ok_or_else(|| self.op().error(format_args!("needs a tile, not {ty}")))
    }

    /// The valid rows and columns of a tile, where the op is.
    pub fn valid_sizes(&mut self, tile: ValueId) -> Result<[ValueId; 2]> {
        let valid = self.tile_type(tile)?.valid();
        if !valid.contains(&DYNAMIC) {
            return Ok(valid.map(|size| self.integer(TypeId::INDEX, size)));
        }
        let query = self.create(ops::GET_VALIDSHAPE::build(tile));
        let query = GetValidShape(self.ir.op(query));
        Ok([query.valid_row().id(), query.valid_col().id()])
    }

    /// A new tile. A valid size that its type leaves dynamic is the whole size.
    pub fn new_tile(&mut self, ty: TileType) -> Result<ValueId> {
        let valid = [0, 1].map(|axis| {
            (ty.valid()[axis] == DYNAMIC).then(|| self.integer(TypeId::INDEX, ty.shape()[axis]))
        });
        self.allocate(ty, valid)
    }

    /// A new tile. A valid size that its type leaves dynamic is that of `model`.
    pub fn new_tile_sized_like(&mut self, ty: TileType, model: ValueId) -> Result<ValueId> {
        if !ty.valid().contains(&DYNAMIC) {
            return self.allocate(ty, [None; 2]);
        }
        let sizes = self.valid_sizes(model)?;
        self.allocate(ty, [0, 1].map(|axis| (ty.valid()[axis] == DYNAMIC).then_some(sizes[axis])))
    }

    /// A new tile, with the valid sizes that its type leaves dynamic.
    pub fn allocate(
        &mut self,
        ty: TileType,
        [rows, cols]: [Option<ValueId>; 2],
    ) -> Result<ValueId> {
        let ty = self.intern(ty)?;
        Ok(self.before().create_value(ops::ALLOC_TILE::build(None, rows, cols).results(&[ty])))
    }

    /// The bytes of a tile, seen with another type.
    pub fn reshaped(&mut self, tile: ValueId, ty: TileType) -> Result<ValueId> {
        let ty = self.intern(ty)?;
        Ok(self.before().create_value(ops::TRESHAPE::build(tile).results(&[ty])))
    }

    /// A new tile that holds what a tile in vec holds before the op.
    pub fn copy_of(&mut self, tile: ValueId) -> Result<ValueId> {
        let ty = self.tile_type(tile)?;
        ensure!(
            self.op(),
            ty.space == AddressSpace::Vec,
            "needs a copy of a tile in {}, but only tiles in vec can be copied",
            ty.space
        );
        let copy = self.new_tile_sized_like(ty, tile)?;
        // Before a5 a move needs equal shapes, and a window with gaps has its parent's.
        let has_gaps = super::compiled_type(self.ir.value(tile)) != Some(&ty);
        let state = if has_gaps {
            self.copying(tile, copy)?
        } else {
            ops::TMOV::build(tile, copy, None, None)
        };
        self.create(state);
        Ok(copy)
    }

    fn intern(&self, ty: TileType) -> Result<TypeId> {
        ensure!(self.op(), ty.check().is_ok(), "needs a 'tmp' tile that is too large");
        Ok(self.ir.ctx().dialect_type(ty))
    }
}
