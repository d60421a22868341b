//! What the library does for reductions.

use tilir_ir::prelude::*;

use super::*;
use crate::Pipe;
use crate::ops::vector_defects::*;

pub(super) static ROWS_WRAPPING: Device = VECTOR.and(reduce_rows_model).except(wrapping);
pub(super) static ROWS: Device = ROWS_WRAPPING.except(signed);
pub(super) static COLUMNS: Device = IN_PLACE.except(defects![signed, copies_first_row]);
pub(super) static COLUMNS_WRAPPING: Device = IN_PLACE.except(defects![wrapping, copies_first_row]);
pub(super) static COLUMN_SUM: Device = COLUMNS_WRAPPING.and(sum_columns_model);
pub(super) static ROW_SEARCH: Device = VECTOR.and(search_rows_model);
pub(super) static COLUMN_SEARCH: Device = VECTOR.and(search_columns_model).except(searches_floats);
pub(super) static HISTOGRAM: Device = VECTOR.except(packs_counts);

fn reduce_rows_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, dst] = tiles!(check, RowReduce { src, dst });
    let (ctx, element) = (check.op.ctx(), src.ty.element);
    if check.is_a5() {
        return model.scratch(Scratch::placeholder(ctx, element));
    }
    if check.op.is(&TROWPROD) || src.element().is(E::INTEGER) {
        // Each row is reduced to a block, and its lanes by a loop.
        model.scratch(Scratch::needed(BLOCK_BYTES, one_row(ctx, BLOCK_BYTES, element)));
        model.step(Pipe::V).reads(src);
        model.scalar_step_within_vector().writes(dst);
        return;
    }
    let ([rows, cols], repeat) = (src.sizes_for_scratch(), src.per_repeat());
    if cols <= repeat {
        return model.scratch(Scratch::placeholder(ctx, element));
    }
    // Each row is folded into one repeat. A sum goes by a tree, whose first level is half a row.
    let repeats = if check.op.is(&TROWSUM) { (cols / (2 * repeat)).max(1) } else { 1 };
    model.scratch(if has_own_routine(src, dst) {
        Scratch::needed(4096, one_row(ctx, 4096, element))
    } else {
        Scratch::needed_in_rows(
            check,
            rows,
            repeats * REPEAT_BYTES,
            vec_tile(rows, repeats * repeat, element),
        )
    });
}

/// Whether a reduction of rows has one of the four shapes that a2 and a3 treat apart.
fn has_own_routine(src: Tile<'_>, dst: Tile<'_>) -> bool {
    matches!(src.ty.valid(), [64, 128] | [32, 256] | [16, 512] | [8, 1024])
        && src.as_compiled().ty.shape() == src.ty.valid()
        && src.element().is(E::F32)
        && dst.is(Layouts::DN)
        && dst.ty.valid_cols == 1
}

/// Before a5, a reduction of columns starts with a copy of whole blocks.
fn copies_first_row<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if !check.is_a5() {
        writes_whole_blocks(check, model);
    }
}

/// A sum by pairs keeps a row of scratch for each pair.
fn sum_columns_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, TColSum { src });
    if !TColSum(check.op).is_binary() {
        return model.scratch(Scratch::IGNORED);
    }
    let [rows, cols] = src.sizes_for_scratch();
    let (row_bytes, room) =
        (round_up(src.bytes_of(cols), BLOCK_BYTES), rows_like(div_ceil(rows, 2).max(1), src));
    model.scratch(Scratch::needed_in_rows(check, rows / 2, row_bytes, room));
}

fn search_rows_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, ArgReduce { src });
    let ([rows, cols], block) = (src.sizes_for_scratch(), src.element().per_block());
    let repeats = div_ceil(cols, src.per_repeat());
    let scratch = if repeats > 1 {
        Scratch::needed_in_rows(
            check,
            rows,
            src.bytes_of(round_up(2 * repeats, block) + round_up(repeats, block)),
            like(src),
        )
    } else if ArgReduce(check.op).dst_val().is_some() {
        Scratch::needed(src.bytes_of(2 * rows), like(src))
    } else {
        // The instruction writes the indices itself. The verifier asks for a whole tile even so.
        Scratch { need: ScratchNeed::Placeholder, ..Scratch::needed(0, like(src)) }
    };
    model.scratch(scratch.or_placeholder_on_a5(check));
    if !check.is_a5() && scratch.need == ScratchNeed::Needed {
        model.step(Pipe::V);
        model.scalar_step_within_vector();
    }
}

/// Before a5 the scratch tile holds a repeat of the best values, and one or two of indices.
fn search_columns_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, ArgReduce { src });
    let [_, cols] = src.sizes_for_scratch();
    let run = round_up(src.bytes_of(cols), BLOCK_BYTES).min(REPEAT_BYTES);
    let widens_indices = src.element().bytes() == 2 && ArgReduce(check.op).dst_val().is_none();
    let bytes = run * if widens_indices { 3 } else { 2 };
    let room = bytes.max(src.bytes_of(search_scratch_columns(src).value.unwrap_or(0)));
    model.scratch(
        Scratch::needed(bytes, one_row(check.op.ctx(), room, src.ty.element))
            .or_placeholder_on_a5(check),
    );
}

/// Before a5 a search of columns compares f16 and f32 only.
fn searches_floats<'a>(check: Check<'a>, model: &mut Model<'a>) {
    /// The last of the indices that an f16 holds exactly.
    const EXACT_IN_F16: i64 = 2048;
    let [src] = tiles!(check, ArgReduce { src });
    let (element, [rows, _]) = (src.element(), src.most_valid());
    if check.is_a5() {
        return;
    }
    let has_only_indices = ArgReduce(check.op).dst_val().is_none();
    let rounds_indices = element.is(E::F16) && has_only_indices && rows - 1 > EXACT_IN_F16;
    if rounds_indices || has_only_indices && element.is(E::INT8.or(E::I16).or(E::SI16).or(E::BF16))
    {
        model.rewrite("is exact only for f32", |edit| {
            let [src] = tiles!(edit.check(), ArgReduce { src }).map(Tile::operand);
            edit.convert_to_f32(src)?;
            edit.set_operand_group(ArgReduce::OPERANDS.tmp.group(), &[]);
            Ok(())
        });
    } else if !element.is(E::FLOATS) {
        model.refuse(format_args!(
            "searches {}, but the device would compare its bits as floats",
            element.ty
        ));
    }
}

fn packs_counts<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, THistogram { dst });
    if dst.stride() != BINS && dst.most_valid()[0] > 1 {
        model.rewrite(
            "would write its rows 256 counts apart, whatever the stride of 'dst'",
            |edit| {
                let [mut dst] = tiles!(edit.check(), THistogram { dst }).map(Tile::operand);
                let ([rows, _], cols) =
                    (edit.valid_sizes(dst.value)?, edit.integer(TypeId::INDEX, BINS));
                dst.value = edit.window(dst.value, [0, 0], [dst.ty.rows, BINS], [rows, cols]);
                edit.stage(dst, edit.tile_type(dst.value)?)
            },
        );
    }
}
