//! What the library does for the ops that transpose, join and sort.

use tilir_ir::prelude::*;

use super::*;
use crate::ops::TINSERT;
use crate::ops::vector_defects::*;

pub(super) static TRANSPOSE: Device =
    VECTOR.and(transpose_model).except(defects![in_vec, transposable, transpose_defects]);
pub(super) static CONCATENATE: Device =
    VECTOR.and(concatenate_model).except(defects![row_major, concatenate_defects]);
pub(super) static CONCATENATE_COUNTED: Device = VECTOR.and(counted_model).except(counted_defects);
pub(super) static INTERLEAVE: Device = VECTOR.except(pairs_of_one_type);
pub(super) static SORT: Device = VECTOR.and(sort_model).except(sort_defects);
pub(super) static MERGE: Device =
    VECTOR.and(merge_model).except(defects![in_vec, merges_whole_groups]);

/// How many elements a5 reaches with offsets that have the width of a tile's elements.
fn reach_of_offsets(tile: Tile<'_>) -> i64 {
    1 << (8 * tile.element().bytes().min(4))
}

/// The rows that a2 and a3 transpose at a time.
fn band_rows(src: Tile<'_>) -> i64 {
    src.element().per_block().max(16)
}

/// Whether a2 and a3 transpose on the vector pipe, as they do when both strides are aligned.
fn is_staged([src, dst]: [Tile<'_>; 2]) -> bool {
    dst.stride() % band_rows(src) == 0 && src.stride() % src.element().per_block() == 0
}

fn transpose_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [src, dst] = tiles!(check, TTrans { src, dst });
    if check.is_a5() || !is_staged(tiles) {
        model.scratch(Scratch::placeholder(check.op.ctx(), src.ty.element));
        if !check.is_a5() {
            model.scalar_step_within_vector();
        }
        return;
    }
    // All of the source is in the scratch tile, in whole bands, before the result is written.
    let [rows, cols] = src.sizes_for_scratch();
    let room = vec_tile(
        round_up(rows, band_rows(src)),
        round_up(cols.max(1), src.element().per_block()),
        src.ty.element,
    );
    model.scratch(Scratch::needed(src.bytes_of(room.rows.saturating_mul(room.cols)), room));
    model.share(dst, src, Sharing::Allowed);
}

fn transpose_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let tiles @ [src, dst] = tiles!(check, TTrans { src, dst });
    if check.is_a5() {
        let [src, dst] = [src, dst].map(Tile::as_compiled);
        let indexed = if src.ty.rows >= src.ty.cols { src } else { dst };
        if src.element().bytes() < 4 {
            model.require(
                indexed.elements().at_most(1 << 16),
                "the library's 16-bit offsets would wrap",
            );
        }
    } else if is_staged(tiles) {
        let ([rows, cols], [known_rows, _]) = (src.most_valid(), src.valid_now());
        let has_partial_band = known_rows.is_none_or(|rows| rows % band_rows(src) != 0);
        let blocks = div_ceil(cols, src.element().per_block());
        if rows / band_rows(src) > MAX_REPEATS || has_partial_band && blocks > MAX_REPEATS {
            model.refuse(
                "would transpose only part of its source, since it counts blocks in 8 bits",
            );
        }
        writes_whole_blocks(check, model);
    }
}

/// Before a5, a second source that does not start at a block is copied by a loop, and no flag
/// follows that.
fn concatenate_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, dst] = tiles!(check, TConcat { src0, src1, dst });
    if check.is_a5()
        || src0.valid_now()[1].is_some_and(|cols| cols % src0.element().per_block() == 0)
    {
        return;
    }
    model.step(Pipe::V).uses_all_operands();
    model.flag(Pipe::V, Pipe::S, 0);
    model.flag(Pipe::Mte2, Pipe::S, 0);
    model.step(Pipe::S).reads(src1).writes(dst);
}

/// Whether a5, which scatters the second source by offsets from the start of `dst`, would wrap them.
fn wraps_offsets(dst: Tile<'_>) -> bool {
    let [rows, _] = dst.most_valid();
    dst.check.is_a5() && (rows - 1) * dst.stride() + dst.ty.cols > reach_of_offsets(dst)
}

const WRAPPED_OFFSETS: &str =
    "would misplace its second source, by offsets as narrow as its elements";

fn concatenate_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TConcat { dst });
    if !check.is_a5() {
        writes_whole_blocks(check, model);
    } else if wraps_offsets(dst) && dst.element().is(E::INT16) {
        model.refuse(WRAPPED_OFFSETS);
    } else if wraps_offsets(dst) {
        model.rewrite(WRAPPED_OFFSETS, |edit| {
            let [src0, src1, dst] =
                tiles!(edit.check(), TConcat { src0, src1, dst }).map(|tile| tile.value.id());
            let (zero, [_, middle]) = (edit.integer(TypeId::INDEX, 0), edit.valid_sizes(src0)?);
            edit.create(TINSERT::build(src0, zero, zero, dst, None, None));
            edit.create(TINSERT::build(src1, zero, middle, dst, None, None));
            edit.erase()
        });
    }
}

/// The scalar pipe reads the counts, and does not wait for the vector pipe first.
fn counted_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src1, counts0, counts1, dst] = tiles!(check, TConcatIdx { src1, src0_idx, src1_idx, dst });
    if !check.is_a5() {
        model.flag(Pipe::Mte2, Pipe::S, 0);
    }
    model.step(Pipe::S).reads(counts0).reads(counts1);
    if !check.is_a5() {
        model.flag(Pipe::S, Pipe::V, 0);
    }
    model.step(Pipe::V).uses_all_operands();
    if !check.is_a5() {
        model.scalar_step_within_vector().reads(src1).writes(dst);
        model.flag(Pipe::S, Pipe::Mte3, 0);
        // A count of more than a repeat is rounded up to whole repeats.
        let [rows, cols] = dst.most_valid();
        if cols > dst.per_repeat() {
            writes_rows_of(model, dst, [rows, cols + dst.per_repeat()]);
        }
    }
}

fn counted_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src0, src1, dst] = tiles!(check, TConcatIdx { src0, src1, dst });
    model.require(all_placed(&[src0, src1, dst], VEC_ND), "its bytes would be taken for rows");
    if wraps_offsets(dst) {
        model.refuse(WRAPPED_OFFSETS);
    } else if !check.is_a5() && dst.element().bytes() == 1 && dst.most_valid()[1] > 128 {
        model.refuse("would miscount 8-bit elements past column 128");
    }
    overruns_window(check, model);
}

/// The library's calls have one type for both sources, and one for both results.
fn pairs_of_one_type<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (sources, results) = match check.op.cast::<TDeinterleave<'_>>() {
        Some(split) => {
            (tiles_of(check, "srcs", split.srcs()), tiles_of(check, "dsts", split.dsts()))
        }
        None => (
            tiles!(check, TInterleave { src0, src1 })[..].into(),
            tiles!(check, TInterleave { dst0, dst1 })[..].into(),
        ),
    };
    for pair in [sources, results] {
        if let [first, second] = pair[..] {
            one_cpp_type(model, first, second);
        }
    }
}

/// The elements that are sorted together.
const RUN: i64 = 32;
/// The bytes of a sorted value with its index.
const RECORD_BYTES: i64 = 8;

/// A partial last run is padded in a copy of its row or, if that is long, of itself.
fn sort_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src] = tiles!(check, TSort32 { src });
    let ([_, known], [_, cols]) = (src.valid_now(), src.sizes_for_scratch());
    if known.is_some_and(|cols| cols % RUN == 0) {
        return model.scratch(Scratch::IGNORED);
    }
    let bytes = src.bytes_of(round_up(cols, RUN).min(RUN * MAX_REPEATS));
    model.scratch(Scratch::needed(bytes, one_row(check.op.ctx(), bytes, src.ty.element)));
}

fn sort_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [src, idx, dst] = tiles!(check, TSort32 { src, idx, dst });
    let [_, cols] = src.most_valid();
    let runs = div_ceil(cols, RUN);
    model.require(
        dst.row_bytes().at_least(runs * RUN * RECORD_BYTES),
        "the sorted runs would overrun its rows",
    );
    let is_known = src.valid_now()[1].is_some();
    if is_known && runs % MAX_REPEATS == 0 && (runs > MAX_REPEATS || cols % RUN != 0) {
        model.refuse(format_args!(
            "would lose the last of its {runs} runs, as for any multiple of 255"
        ));
    }
    if !idx.element().is(E::UI32) {
        model.rewrite("has signed indices, but the library takes ui32", |edit| {
            let [idx] = tiles!(edit.check(), TSort32 { idx }).map(Tile::operand);
            edit.bitcast(idx, unsigned_type(edit.check(), 32));
            Ok(())
        });
    }
}

/// Several sources are merged into the scratch tile, and copied from there.
fn merge_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (merge, keys) = (TMrgSort(check.op), TMrgSort::OPERANDS);
    let dst = merge.dsts().find_map(|dst| check.tile("dsts", dst));
    let Some(dst) = dst.filter(|_| merge.block_len().is_none()) else { return };
    let runs = merge.srcs().filter_map(|run| check.tile("srcs", run));
    let (valid, all) = runs
        .fold((0, 0), |(valid, all), run| (valid + run.sizes_for_scratch()[1], all + run.ty.cols));
    let bytes = dst.bytes_of(valid.max(dst.sizes_for_scratch()[1]));
    model.scratch(Scratch::needed(bytes, vec_tile(1, all.max(dst.ty.cols), dst.ty.element)));
    model.share(keys.dsts, keys.srcs, Sharing::Allowed);
    if merge.exhausted() {
        // The scalar pipe reads the counts from a register.
        model.step(Pipe::V);
        model.flag(Pipe::V, Pipe::S, 0);
    }
}

fn merges_whole_groups<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let merge = TMrgSort(check.op);
    let src = merge.srcs().find_map(|src| check.tile("srcs", src));
    let length = merge.block_len().and_then(crate::folded_int).filter(|&length| length > 0);
    let (Some(cols), Some(length)) = (src.and_then(|src| src.valid_now()[1]), length) else {
        return;
    };
    let group = length.saturating_mul(4);
    if cols % group != 0 || cols / group > MAX_REPEATS {
        let merged = cols / group % (MAX_REPEATS + 1) * group;
        model.refuse(format_args!(
            "would write only {merged} of its {cols} columns, since it merges up to 255 whole groups of four runs"
        ));
    }
}
