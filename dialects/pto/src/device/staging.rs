//! The means with which vector ops are rewritten: other views of their tiles, copies into and out
//! of new tiles, and splitting by columns.

use smallvec::SmallVec;
use tilir_arith::{MAXSI, MINSI, SUBI};
use tilir_ir::{Mapping, OpState, Position, Result, TypeId, ValueId, ensure};

use super::{Edit, compiled_type};
use crate::check::{Check, Elements, Tile, round_up};
use crate::ops::{self, GetValidShape};
use crate::roles::MemoryRole;
use crate::{Access, TileType};

/// A tile operand, apart from the IR, so that it can be kept across edits.
#[derive(Clone, Copy)]
pub(crate) struct TileOperand {
    pub group: usize,
    pub value: ValueId,
    pub ty: TileType,
    pub access: Access,
    /// The elements in a block.
    pub per_block: i64,
    /// See [`Tile::most_valid`].
    pub most_valid: [i64; 2],
}

impl TileOperand {
    /// Its own type, with rows of whole blocks, which a window may lack.
    pub fn allocatable(self) -> TileType {
        TileType { cols: round_up(self.ty.cols, self.per_block), ..self.ty }
    }

    /// The smallest type that holds its valid region.
    pub fn compact(self) -> TileType {
        let [rows, cols] = self.most_valid.map(|size| size.max(1));
        TileType { rows, cols: round_up(cols, self.per_block), ..self.ty }
    }
}

impl Tile<'_> {
    /// The index of the declared group that the tile is in.
    fn group(self) -> usize {
        let declared = self.check.op.def().signature.operands;
        declared.iter().position(|operand| operand.name == self.name).expect("it is an operand")
    }

    /// What its role says that the op does with it.
    pub(crate) fn access(self) -> Access {
        let operand = &self.check.op.def().signature.operands[self.group()];
        operand.role::<MemoryRole>().map_or(Access::Read, |role| role.access)
    }

    pub(crate) fn operand(self) -> TileOperand {
        TileOperand {
            group: self.group(),
            value: self.value.id(),
            ty: *self.ty,
            access: self.access(),
            per_block: self.element().per_block(),
            most_valid: self.most_valid(),
        }
    }

    /// The valid rows and columns when the op runs, where its type or constants give them.
    pub(crate) fn valid_now(self) -> [Option<i64>; 2] {
        ops::valid_at(self.value, self.check.op)
    }

    /// Those, or else the most that there can be.
    pub(crate) fn most_valid(self) -> [i64; 2] {
        let (known, shape) = (self.valid_now(), self.ty.shape());
        [0, 1].map(|axis| known[axis].map_or(shape[axis], |size| size.clamp(0, shape[axis])))
    }

    /// Whether it is a window that the library will see with its parent's shape.
    pub(crate) fn is_strided_window(self) -> bool {
        self.as_compiled().ty.shape() != self.ty.shape()
    }
}

impl<'a> Check<'a> {
    /// The first tile of each group of operands, scratch too.
    pub(crate) fn all_tiles(self) -> impl Iterator<Item = Tile<'a>> + Clone {
        (0..self.op.def().signature.operands.len()).filter_map(move |group| self.tile_in(group))
    }

    /// The same without scratch.
    pub(crate) fn data_tiles(self) -> impl Iterator<Item = Tile<'a>> + Clone {
        self.all_tiles().filter(|tile| tile.access() != Access::Scratch)
    }
}

impl Edit<'_> {
    pub(crate) fn check(&self) -> Check<'_> {
        Check::new(self.op())
    }

    /// The op's tiles that pass a test.
    pub(crate) fn tiles_where(&self, test: fn(Tile<'_>) -> bool) -> SmallVec<[TileOperand; 4]> {
        self.check().all_tiles().filter(|&tile| test(tile)).map(Tile::operand).collect()
    }

    pub(crate) fn replace(&mut self, operand: TileOperand, value: ValueId) {
        self.set_operand_group(operand.group, &[value]);
    }

    /// The op that copies `src` into `dst`. They have one valid region, but any shapes.
    pub(crate) fn copying(&mut self, src: ValueId, dst: ValueId) -> Result<OpState> {
        // On a3 `pto.tmov` needs equal shapes. The next two need one inside the other, and do not
        // take wide integers.
        let own = [self.tile_type(src)?, self.tile_type(dst)?];
        let compiled = [src, dst].map(|tile| compiled_type(self.ir.value(tile)).copied());
        let is_inside = |inner: usize, outer: usize| {
            let fits = |a: TileType, b: TileType| a.rows <= b.rows && a.cols <= b.cols;
            compiled[inner].zip(compiled[outer]).is_some_and(|(a, b)| fits(a, b))
                && (inner == 0 || fits(own[inner], own[outer]))
        };
        let element = Elements::of(self.ir.ctx().ty(own[0].element));
        let is_wide_integer = Elements::WIDE_INTS.contains(element);
        Ok(if !is_wide_integer && is_inside(0, 1) {
            let zero = self.integer(TypeId::INDEX, 0);
            ops::TINSERT::build(src, zero, zero, dst, None, None)
        } else if !is_wide_integer && is_inside(1, 0) {
            let zero = self.integer(TypeId::INDEX, 0);
            ops::TEXTRACT::build(src, zero, zero, dst, None, None)
        } else if Elements::INTS.contains(element) {
            ops::TOR::build(src, src, dst)
        } else {
            let floats = self.check().arch.choose(Elements::FLOATS, Elements::ALL_FLOATS);
            ensure!(
                self.op(),
                floats.contains(element),
                "is right only with a copy of a window, but no op copies between those shapes"
            );
            ops::TMAX::build(src, src, dst)
        })
    }

    /// Lets the op use a new tile of type `ty` for an operand, which is copied in or out or both.
    pub(crate) fn stage(&mut self, operand: TileOperand, ty: TileType) -> Result {
        let staged = self.new_tile_sized_like(ty, operand.value)?;
        if operand.access.reads() {
            let copy = self.copying(operand.value, staged)?;
            self.create(copy);
        }
        self.replace(operand, staged);
        if operand.access.writes() {
            self.copy_afterwards(staged, operand.value)?;
        }
        Ok(())
    }

    /// Copies what the op leaves in `src` into `dst`.
    pub(crate) fn copy_afterwards(&mut self, src: ValueId, dst: ValueId) -> Result {
        let copy = self.copying(src, dst)?;
        self.after().create(copy);
        Ok(())
    }

    /// The valid sizes of a tile, as values that are no constants even if its type gives them.
    fn queried_sizes(&mut self, tile: ValueId) -> [ValueId; 2] {
        let query = self.create(ops::GET_VALIDSHAPE::build(tile));
        let query = GetValidShape(self.ir.op(query));
        [query.valid_row().id(), query.valid_col().id()]
    }

    /// A window of a tile, with the given valid sizes.
    pub(crate) fn window(
        &mut self,
        tile: ValueId,
        offsets: [i64; 2],
        shape: [i64; 2],
        [rows, cols]: [ValueId; 2],
    ) -> ValueId {
        let offsets = offsets.map(|offset| self.integer(TypeId::INDEX, offset));
        let ctx = self.ir.ctx();
        let sizes = shape.map(|size| ctx.int_attr(TypeId::I64, size));
        let window = ops::SUBVIEW::build(ctx, tile, &offsets, Some(rows), Some(cols), &sizes);
        self.before().create_value(window)
    }

    /// Lets the op see an operand with dynamic valid sizes. The library chooses its loops by the
    /// static ones, and some of those choices are wrong.
    pub(crate) fn hide_valid_sizes(&mut self, operand: TileOperand) {
        let sizes = self.queried_sizes(operand.value);
        let view = self.window(operand.value, [0, 0], operand.ty.shape(), sizes);
        self.replace(operand, view);
    }

    /// Lets the op read a copy of an operand in f32.
    pub(crate) fn convert_to_f32(&mut self, operand: TileOperand) -> Result {
        let ty = TileType { element: TypeId::F32, ..operand.allocatable() };
        let floats = self.new_tile_sized_like(ty, operand.value)?;
        self.create(ops::TCVT::build(operand.value, None, floats));
        self.replace(operand, floats);
        Ok(())
    }

    /// Lets the op see the bits of an operand as another element type.
    pub(crate) fn bitcast(&mut self, operand: TileOperand, element: TypeId) {
        let ty = self.ir.ctx().dialect_type(TileType { element, ..operand.ty });
        let view = self.before().create_value(ops::BITCAST::build(operand.value).results(&[ty]));
        self.replace(operand, view);
    }

    /// Replaces the op by one for each `width` of its `cols` columns. Each of `tiles` is split, and
    /// comes with how many of the op's columns one of its own stands for.
    pub(crate) fn split_columns(
        &mut self,
        cols: i64,
        width: i64,
        tiles: &[(TileOperand, i64)],
    ) -> Result {
        const MAX_PIECES: i64 = 1024;
        ensure!(self.op(), cols / width <= MAX_PIECES, "has too many columns to split");
        for start in (0..cols).step_by(width as usize) {
            let mut windows = SmallVec::<[_; 6]>::new();
            for &(tile, scale) in tiles {
                windows.push((tile, self.columns_of(tile, start / scale, width / scale)?));
            }
            let piece = self.ir.clone_op(self.id, &mut Mapping::default());
            self.ir.insert(piece, Position::Before(self.id));
            let mut piece = Edit { ir: self.ir, id: piece };
            windows.into_iter().for_each(|(tile, window)| piece.replace(tile, window));
        }
        self.erase()
    }

    /// The window of up to `width` columns from `start`, valid where the tile is.
    fn columns_of(&mut self, tile: TileOperand, start: i64, width: i64) -> Result<ValueId> {
        let width = width.min(tile.ty.cols - start);
        ensure!(self.op(), width > 0, "has a tile with fewer columns than it computes");
        let [rows, cols] = self.valid_sizes(tile.value)?;
        let valid_cols = match ops::valid_at(self.ir.value(tile.value), self.op()) {
            [_, Some(known)] => self.integer(TypeId::INDEX, (known - start).clamp(0, width)),
            [_, None] => {
                let [zero, start, width] =
                    [0, start, width].map(|n| self.integer(TypeId::INDEX, n));
                let mut builder = self.before();
                let rest = builder.create_value(SUBI::build(cols, start));
                let rest = builder.create_value(MAXSI::build(rest, zero));
                builder.create_value(MINSI::build(rest, width))
            }
        };
        Ok(self.window(tile.value, [0, start], [tile.ty.rows, width], [rows, valid_cols]))
    }
}
