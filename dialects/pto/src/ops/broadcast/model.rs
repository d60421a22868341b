//! What the library does for the ops that repeat a row or a column.

use tilir_ir::prelude::*;

use super::*;
use crate::ops::vector_defects::*;
use crate::{AddressSpace, Pipe, TileType};

/// Where a2 and a3 spread a column if they are given no scratch tile.
const LIBRARY_SCRATCH: i64 = 188_416;

pub(super) static EXPAND_COLUMNS: Device = VECTOR.except(|check, model| {
    if !check.is_a5() {
        writes_whole_blocks(check, model);
    }
});
pub(super) static EXPAND_ROWS: Device = VECTOR.and(expand_rows_model).except(first_of_columns);

pub(super) static BY_COLUMN_WRAPPING: Device =
    IN_PLACE.and(by_column_model).except(defects![in_vec, wrapping, by_column_defects]);
pub(super) static BY_COLUMN: Device =
    BY_COLUMN_WRAPPING.except(defects![in_vec, signed, by_column_defects]);
pub(super) static BY_ROW_WRAPPING: Device =
    IN_PLACE.and(by_row_model).except(defects![in_vec, wrapping, first_of_columns, by_row_defects]);
pub(super) static BY_ROW: Device =
    BY_ROW_WRAPPING.except(defects![in_vec, signed, first_of_columns, by_row_defects]);

/// As [`full_and_repeated`], but also by the constants that give dynamic valid sizes.
fn full_and_repeated_now(tiles @ [src0, src1, dst]: [Tile<'_>; 3]) -> (Tile<'_>, Tile<'_>) {
    if !src1.may_have_valid_of(dst)
        || src0.ty.shape() == dst.ty.shape() && src1.ty.shape() != dst.ty.shape()
    {
        return full_and_repeated(tiles);
    }
    let can_be_full =
        |source: Tile<'_>| source.is(Layouts::ROW_MAJOR) && source.has_valid_of(dst) != Some(false);
    if !can_be_full(src0) && can_be_full(src1) { (src1, src0) } else { (src0, src1) }
}

/// Before a5 the scalar pipe reads each row's element, unless one instruction can spread them all.
fn expand_rows_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [src, dst] = tiles!(check, Expand { src, dst }).map(Tile::as_compiled);
    let is_one_instruction = tiles.iter().all(|tile| tile.ty.valid() == tile.ty.shape())
        && src.ty.shape() == [dst.ty.rows, 1]
        && src.element().bytes() > 1
        && dst.ty.cols == dst.element().per_block();
    if !check.is_a5() && !is_one_instruction {
        model.scalar_step_within_vector().reads(src);
        model.step(Pipe::V).writes(dst);
    }
}

/// On a5 the rows of a column-major tile are taken to be as far apart as it has columns.
fn first_of_columns<'a>(check: Check<'a>, model: &mut Model<'a>) {
    fn has_several(tile: Tile<'_>) -> bool {
        tile.access() == crate::Access::Read && tile.is(Layouts::DN) && tile.ty.cols > 1
    }
    if check.is_a5() && check.data_tiles().any(has_several) {
        model.rewrite("would not read the first column of a column-major tile", |edit| {
            for tile in edit.tiles_where(has_several) {
                let ([rows, _], one) =
                    (edit.valid_sizes(tile.value)?, edit.integer(TypeId::INDEX, 1));
                let column = edit.window(tile.value, [0, 0], [tile.ty.rows, 1], [rows, one]);
                edit.replace(tile, column);
            }
            Ok(())
        });
    }
}

/// The library takes `src1` for the full source whenever `src0` lacks the valid region of `dst`.
fn has_full_source<'a>(model: &mut Model<'a>, full: Tile<'a>, dst: Tile<'a>) {
    if full.has_valid_of(dst) == Some(false) && !dst.most_valid().contains(&0) {
        model
            .refuse("has no source with the valid region of 'dst', and would repeat the wrong one");
    }
}

fn column_tiles(check: Check<'_>) -> [Tile<'_>; 3] {
    tiles!(check, ColumnBinary | TColExpandDiv { src0, src1, dst })
}

/// The repeated row is read again for each row of the result.
fn by_column_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [_, _, dst] = column_tiles(check);
    let ((_, row), [rows, _]) = (full_and_repeated_now(tiles), dst.max_valid());
    if rows > 1 {
        model.share(dst, row, Sharing::Disjoint);
    }
}

/// Before a5, static full rows get a repeat each, though counts and strides have only 8 bits.
fn by_column_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [_, _, dst] = column_tiles(check);
    let ((full, _), [rows, _]) = (full_and_repeated_now(tiles), dst.most_valid());
    has_full_source(model, full, dst);
    if check.is_a5() || !dst.has_static_full_rows() {
        return;
    }
    if rows > MAX_REPEATS || rows > 1 && (dst.has_wide_rows() || full.has_wide_rows()) {
        model.rewrite(
            "would cut its count of rows, or their stride, to 8 bits",
            hide_valid_sizes_of_result,
        );
    }
}

fn by_row_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [_, _, dst] = row_tiles(check);
    let (_, values) = full_and_repeated_now(tiles);
    model.share(dst, values, Sharing::Disjoint);
    if check.is_a5() {
        return model.scratch(Scratch::IGNORED);
    }
    if values.is(Layouts::ROW_MAJOR) {
        // With a scratch tile, the blocks would be read as a column.
        return model.scratch(Scratch::HARMFUL);
    }
    // Each value is spread over a block, eight at a time. From 256 rows, 240 are done in each turn.
    let [rows, _] = dst.sizes_for_scratch();
    let is_turned = rows > MAX_REPEATS && dst.ty.valid_rows != DYNAMIC;
    let bytes = BLOCK_BYTES * if is_turned { 240 } else { round_up(rows.min(MAX_REPEATS), 8) };
    model.scratch(Scratch::preferred(bytes, one_row(check.op.ctx(), bytes, dst.ty.element)));
    if !check.has_scratch() {
        model.step(Pipe::V).works_in(Place::Fixed {
            space: AddressSpace::Vec,
            start: LIBRARY_SCRATCH,
            bytes,
        });
    }
}

fn by_row_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [_, _, dst] = row_tiles(check);
    let ((full, values), [rows, _]) = (full_and_repeated_now(tiles), dst.most_valid());
    has_full_source(model, full, dst);
    model.require(full.laid_out(Layouts::ROW_MAJOR), "its bytes would be taken for rows");
    if values.is(Layouts::ROW_MAJOR) && !dst.is_empty() {
        // The library takes packed blocks, and combines each element with one lane of its row's.
        let (block, [_, cols]) = (values.element().per_block(), values.valid_now());
        if cols.map_or(values.ty.cols != block, |cols| cols != block) {
            model.rewrite(
                "would use a whole block of each row, not its first element",
                spread_into_blocks,
            );
        } else if values.stride() != block && rows > 1 {
            model.rewrite("would read the blocks of its rows as if they were adjacent", |edit| {
                let (_, values) = full_and_repeated_now(row_tiles(edit.check()));
                let values = values.operand();
                edit.stage(values, values.compact())
            });
        }
    }
    let is_narrow = dst.has_static_full_rows() && dst.stride() < dst.per_repeat();
    if check.is_a5() && is_narrow && full.stride() != dst.stride() && rows > 1 {
        model.rewrite("would read its source with the stride of 'dst'", hide_valid_sizes_of_result);
    }
}

fn spread_into_blocks(edit: &mut Edit<'_>) -> Result {
    let tiles @ [_, _, dst] = row_tiles(edit.check());
    let (values, dst) = (full_and_repeated_now(tiles).1.operand(), dst.operand());
    let (rows, cols) = (dst.ty.rows, values.per_block);
    // The sizes are dynamic, since ptoas's rule for static ones miscounts a block of bf16.
    let ty = TileType {
        valid_rows: DYNAMIC,
        valid_cols: DYNAMIC,
        ..vec_tile(rows, cols, dst.ty.element)
    };
    let [valid_rows, _] = edit.valid_sizes(dst.value)?;
    let valid_cols = edit.integer(TypeId::INDEX, cols);
    let blocks = edit.allocate(ty, [Some(valid_rows), Some(valid_cols)])?;
    edit.create(TROWEXPAND::build(values.value, blocks));
    edit.replace(values, blocks);
    Ok(())
}
