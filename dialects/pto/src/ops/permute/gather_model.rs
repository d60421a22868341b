//! What the library does for the ops that gather and scatter.

use tilir_ir::prelude::*;

use super::*;
use crate::TileType;
use crate::ops::vector_defects::*;
use crate::ops::{TCVT, TSETVAL};

pub(super) static GATHER: Device =
    VECTOR.and(gather_model).except(defects![in_vec, gather_defects]);
pub(super) static GATHER_BLOCKS: Device =
    VECTOR.and(gather_blocks_model).except(defects![in_vec, gather_blocks_defects]);
pub(super) static SCATTER: Device = VECTOR.and(scatter_model).except(scatter_defects);

/// The elements that the library reaches when it picks rows by a pattern.
const ROW_OFFSET_REACH: i64 = 1 << 16;

fn gather_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let gather = TGather(check.op);
    if let Some(indices) = check.tile("indices", gather.indices()) {
        by_indices_model(indices, model);
    } else if gather.k_value().is_some() {
        by_comparison_model(check, model);
    }
}

/// Before a5 the indices become byte offsets: in `dst` if they fit there, else in the scratch tile.
fn by_indices_model<'a>(indices: Tile<'a>, model: &mut Model<'a>) {
    let (check, room) = (indices.check, like(indices));
    let [dst] = tiles!(check, TGather { dst });
    let scratch = if dst.element().bytes() == 4 {
        model.share(dst, indices, Sharing::InPlace);
        // The verifier asks for a whole tile even so.
        Scratch { need: ScratchNeed::Placeholder, ..Scratch::needed(0, room) }
    } else {
        let [rows, cols] = dst.sizes_for_scratch();
        let offsets = (rows - 1).max(0) * dst.stride() + cols;
        Scratch::needed(
            indices.bytes_of(offsets),
            TileType { rows: room.rows.max(div_ceil(offsets, room.cols)), ..room },
        )
    };
    model.scratch(scratch.or_placeholder_on_a5(check));
}

fn by_comparison_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let ([src], keys) = (tiles!(check, TGather { src }), TGather::OPERANDS);
    if check.is_a5() {
        model.step(Pipe::S).reads(keys.k_value);
        model.step(Pipe::V).uses_all_operands();
        return;
    }
    // The scalar pipe numbers the elements in the scratch tile, and later writes the counts.
    model.step(Pipe::S).works_in(keys.tmp).reads(keys.k_value);
    model.flag(Pipe::S, Pipe::V, 0);
    model.step(Pipe::V).uses_all_operands();
    model.scalar_step_within_vector().reads(keys.tmp);
    model.step(Pipe::S).writes(keys.cdst);
    if let Some(tmp) = check.tile("tmp", TGather(check.op).tmp()) {
        // A byte for each element of the tile holds masks. The numbers and the keys come after
        // that, so past the end of a tile of bytes, however large it is.
        let [masks, numbers] =
            [tmp, src].map(|tile| tile.as_compiled().ty).map(|ty| ty.rows * ty.cols);
        let converted_keys = round_up(src.bytes_of(src.ty.rows), REPEAT_BYTES);
        model.overruns(
            tmp,
            masks.saturating_add(numbers.saturating_mul(4)).saturating_add(converted_keys),
        );
    }
}

fn gather_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const PACKS_ROWS: &str = "would pack the valid rows of 'dst', whatever its stride";
    let (gather, [src, dst]) = (TGather(check.op), tiles!(check, TGather { src, dst }));
    if let Some(indices) = check.tile("indices", gather.indices()) {
        index_widths(indices, model);
    } else if let Some(key) = gather.k_value() {
        comparison_defects(src, key, model);
    } else if gather.has_wider_dst() {
        if dst.most_valid()[0] > 1 {
            model.refuse(PACKS_ROWS);
        }
    } else if gather.axis() == Some(b"col") {
        let is_large = src.ty.rows * src.stride() > ROW_OFFSET_REACH;
        if is_large || gather.mask_pattern().is_some_and(|pattern| pattern.step() > 1) {
            model.rewrite(
                "would copy as many rows as 'src' has, past the end of both tiles",
                copy_chosen_rows,
            );
        }
    } else if let [rows, cols] = dst.most_valid()
        && rows > 1
        && cols != dst.stride()
    {
        writes_whole_rows(check, model);
        model.refuse(PACKS_ROWS);
    }
}

/// On a5, 32-bit elements take 32-bit indices, and 8-bit ones take 16-bit indices.
fn index_widths<'a>(indices: Tile<'a>, model: &mut Model<'a>) {
    const MISREAD: &str = "would read its indices with another width";
    let [src] = tiles!(indices.check, TGather { src });
    if !indices.check.is_a5()
        || !matches!((src.element().bytes(), indices.element().bytes()), (4, 2) | (1, 4))
    {
        return;
    }
    if indices.element().is(E::UI16)
        || src.element().bytes() == 1 && src.ty.rows * src.stride() > 1 << 16
    {
        return model.refuse(MISREAD);
    }
    model.rewrite(MISREAD, |edit| {
        let check = edit.check();
        let Some(indices) = check.tile("indices", TGather(check.op).indices()) else {
            return Ok(());
        };
        let element =
            if indices.element().bytes() == 2 { TypeId::I32 } else { unsigned_type(check, 16) };
        let indices = indices.operand();
        let converted =
            edit.new_tile_sized_like(TileType { element, ..indices.ty }, indices.value)?;
        edit.create(TCVT::build(indices.value, None, converted));
        edit.replace(indices, converted);
        Ok(())
    });
}

/// With each group of rows seen as one long row, the chosen rows are a window.
fn copy_chosen_rows(edit: &mut Edit<'_>) -> Result {
    let [src, dst] = tiles!(edit.check(), TGather { src, dst });
    let Some(pattern) = TGather(edit.op()).mask_pattern() else { return Ok(()) };
    let (is_strided, src, dst) = (src.is_strided_window(), src.operand(), dst.operand());
    let (step, cols) = (pattern.step(), src.ty.cols);
    if is_strided || src.ty.rows % step != 0 {
        return edit
            .stage(src, TileType { rows: round_up(src.ty.rows, step), ..src.allocatable() });
    }
    let position = match pattern {
        MaskPattern::P1111 | MaskPattern::P0101 | MaskPattern::P0001 => 0,
        MaskPattern::P1010 | MaskPattern::P0010 => 1,
        MaskPattern::P0100 => 2,
        MaskPattern::P1000 => 3,
    };
    let rows = src.ty.rows / step;
    let groups = edit.reshaped(src.value, vec_tile(rows, step * cols, dst.ty.element))?;
    let sizes = edit.valid_sizes(dst.value)?;
    let chosen = edit.window(groups, [0, position * cols], [rows, cols], sizes);
    let copy = edit.copying(chosen, dst.value)?;
    edit.create(copy);
    edit.erase()
}

/// The whole number that a float is, if it is a constant that any integer key can hold.
fn whole_number(key: Value<'_>) -> Option<i64> {
    let value = key.constant()?.as_float()?.to_f64();
    (value.fract() == 0.0 && (0.0..=f64::from(i16::MAX)).contains(&value)).then_some(value as i64)
}

/// The library takes a tile of integer keys, which on a5 are unsigned, whatever `src` holds.
fn comparison_defects<'a>(src: Tile<'a>, key: Value<'a>, model: &mut Model<'a>) {
    let (check, gather, element) = (src.check, TGather(src.check.op), src.element());
    let keys = check.tile("kValue", key);
    let key_type = keys.map_or(key.ty(), |keys| keys.element().ty);
    let ([rows, cols], orders) = (src.most_valid(), gather.cmp_mode() == Some(CmpMode::Gt));
    if key_type.is_float() && whole_number(key).is_none() {
        model.refuse(
            "would take the bits of its float key for an integer; give a tile of integer keys",
        );
    }
    if let Some(tmp) = check.tile("tmp", gather.tmp()).filter(|_| !check.is_a5()) {
        let holds_masks = tmp
            .rows()
            .at_least(rows)
            .and_then(|_| tmp.cols().at_least(round_up(cols, src.per_repeat()) / 8));
        model.require(holds_masks, "its masks would overwrite each other");
    }
    if check.is_a5() {
        if element.is(E::F32) {
            model.refuse("would round its source to unsigned integers before it compares");
        } else if orders && element.is(E::UI16) {
            model.refuse("would test ui16 for equality, whatever its mode");
        } else if orders && element.is(E::INTEGER.except(UNSIGNED)) {
            model.refuse("would compare signed integers as unsigned");
        } else if element.bytes() == 2 && cols % 64 != 0 {
            model.refuse("would also find matches past its valid columns, up to a multiple of 64");
        }
    }
    if keys.is_none() {
        model.rewrite("has a scalar as its key, but the library takes a tile of keys", spread_key);
    } else if check.is_a5() && !UNSIGNED.holds(key_type) {
        model.rewrite("has signed keys, but the library takes unsigned ones", |edit| {
            let check = edit.check();
            let Some(keys) = check.tile("kValue", TGather(check.op).k_value()) else {
                return Ok(());
            };
            let (element, keys) =
                (unsigned_type(check, 8 * keys.element().bytes() as u32), keys.operand());
            edit.bitcast(keys, element);
            Ok(())
        });
    }
}

/// Replaces a scalar key by a new tile that holds it once for each row.
fn spread_key(edit: &mut Edit<'_>) -> Result {
    let [src] = tiles!(edit.check(), TGather { src });
    let Some(key) = TGather(edit.op()).k_value() else { return Ok(()) };
    let (rows, block) = (src.ty.rows, src.element().per_block());
    let (mut element, whole, mut key) = (key.type_id(), whole_number(key), key.id());
    if let Some(whole) = whole {
        element = if src.element().bytes() == 2 { TypeId::I16 } else { TypeId::I32 };
        key = edit.integer(element, whole);
    }
    let keys = edit.new_tile(vec_tile(1, round_up(rows, block), element))?;
    let [start, end, step] = [0, rows, 1].map(|bound| edit.integer(TypeId::INDEX, bound));
    tilir_scf::build::for_loop(&mut edit.before(), start..end, step, &[], |body, row, _| {
        body.create(TSETVAL::build(keys, row, key));
        []
    });
    edit.set_operand(TGather::OPERANDS.k_value, keys);
    Ok(())
}

/// Before a5 each row is written in whole repeats.
fn gather_blocks_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let [dst] = tiles!(check, TGatherB { dst });
    if !check.is_a5() {
        let [rows, cols] = dst.most_valid();
        writes_rows_of(model, dst, [rows, round_up(cols, dst.per_repeat())]);
    }
}

fn gather_blocks_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    const MISREAD: &str = "would take the wrong offsets for the last, partial repeat of each row";
    let [offsets, dst] = tiles!(check, TGatherB { offsets, dst });
    let ([rows, cols], [_, known]) = (dst.most_valid(), dst.valid_now());
    if check.is_a5() {
        let blocks = div_ceil(cols, dst.element().per_block());
        let has_all = offsets.rows().at_least(rows).and_then(|_| offsets.cols().at_least(blocks));
        return model.require(has_all, "offsets would be read from outside it");
    }
    let is_misread = rows > 1 && offsets.stride() != REPEAT_BYTES / BLOCK_BYTES;
    match known {
        None if is_misread => model.refuse(MISREAD),
        Some(cols) if is_misread && cols % dst.per_repeat() != 0 => {
            model.rewrite(MISREAD, |edit| {
                // The verifier has asked for the offsets of whole repeats.
                let [dst] = tiles!(edit.check(), TGatherB { dst });
                let (cols, dst) = (round_up(dst.most_valid()[1], dst.per_repeat()), dst.operand());
                let whole = edit.new_tile_sized_like(
                    TileType { cols, valid_cols: cols, ..dst.ty },
                    dst.value,
                )?;
                let sizes = edit.valid_sizes(dst.value)?;
                let wanted = edit.window(whole, [0, 0], [dst.ty.rows, cols], sizes);
                edit.replace(dst, whole);
                edit.copy_afterwards(wanted, dst.value)
            })
        }
        _ => overruns_window(check, model),
    }
}

/// All of `dst` is cleared first. Before a5, the scalar pipe then moves single elements.
fn scatter_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    if !check.is_a5() && TScatter(check.op).mask_pattern() != Some(MaskPattern::P1111) {
        model.step(Pipe::V).writes(TScatter::OPERANDS.dst);
        model.scalar_step_within_vector().uses_all_operands();
    }
}

fn scatter_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let (scatter, [dst]) = (TScatter(check.op), tiles!(check, TScatter { dst }));
    if scatter.mask_pattern() == Some(MaskPattern::P1111) {
        return;
    }
    if scatter.indexes().is_some() && dst.is_strided_window() {
        // A copy would change what the indices mean.
        model.refuse("would clear as many bytes as the parent of its window has");
    }
    writes_whole_rows(check, model);
    if scatter.axis() == Some(b"col") {
        model.require(
            dst.elements().at_most(ROW_OFFSET_REACH),
            "the library's 16-bit offsets would wrap",
        );
        if !check.is_a5() && dst.element().bytes() == 1 {
            model.refuse("would copy rows of 8-bit elements at twice their length");
        }
    }
}
