//! Tile ops that reduce each row or each column to one element.

mod model;

use tilir_ir::prelude::*;

use self::model::*;
use super::vector_defects::REPEAT_BYTES;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

/// The counts in a row of a histogram.
const BINS: i64 = 256;

static ROW_ARITHMETIC: Takes = takes(VEC_ND, E::ARITHMETIC, E::ARITHMETIC);
static ROW_EXTREMUM: Takes = takes(VEC_ND, E::ARITHMETIC, E::ARITHMETIC.or(E::INT8));
static ROW_ARG: Takes = takes(VEC_ND, E::ARITHMETIC, E::ARITHMETIC.or(E::BF16));
static COLUMN_ARITHMETIC: Takes = takes(VEC_ND, E::ARITHMETIC, E::NUMBERS);
static COLUMN_ARG: Takes = takes(VEC_ND, E::NUMBERS, E::NUMBERS);

ops! {
    pub(crate) static REDUCE in "pto";

    /// A reduction of each row, into a column.
    RowReduce {
        operands { src: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(reduce_rows) }

        /// The sum of each row.
        TROWSUM = "trowsum".with(&ROWS_WRAPPING).with(&ROW_ARITHMETIC);
        /// The product of each row.
        TROWPROD = "trowprod".with(&ROWS_WRAPPING).with(&ROW_ARITHMETIC);
        /// The largest element of each row.
        TROWMAX = "trowmax".with(&ROWS).with(&ROW_EXTREMUM);
        /// The smallest element of each row.
        TROWMIN = "trowmin".with(&ROWS).with(&ROW_EXTREMUM);
    }

    /// A reduction of each column, into a row.
    ColumnReduce {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(reduce_columns) }

        /// The largest element of each column.
        TCOLMAX = "tcolmax".with(&COLUMNS).with(&COLUMN_ARITHMETIC);
        /// The smallest element of each column.
        TCOLMIN = "tcolmin".with(&COLUMNS).with(&COLUMN_ARITHMETIC);
        /// The product of each column.
        TCOLPROD = "tcolprod".with(&COLUMNS_WRAPPING).with(&takes(VEC_ND, E::ARITHMETIC, E::ARITHMETIC.or(E::BF16))).verify(multiply_columns);
    }

    /// `pto.tcolsum`
    TColSum {
        operands { src: TILE => INPUT, tmp[?]: TILE => SCRATCH, dst: TILE => OUTPUT }
        attrs { is_binary[?] as "isBinary": BoolAttr = false }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::BesideScratch).with(&EFFECTS) }

        /// The sum of each column. With `isBinary`, rows are added in pairs, in `tmp`.
        TCOLSUM = "tcolsum".with(&COLUMN_SUM).with(&COLUMN_ARITHMETIC).verify(sum_columns);
    }

    /// A search of each row or column, which gives the index found and perhaps the element.
    ArgReduce {
        operands {
            src: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst_idx as "dstIdx": TILE => OUTPUT,
            dst_val[?] as "dstVal": TILE => OUTPUT,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS) }

        /// The index of the largest element of each row.
        TROWARGMAX = "trowargmax".with(&ROW_SEARCH).with(&ROW_ARG).verify(search_rows);
        /// The index of the smallest element of each row.
        TROWARGMIN = "trowargmin".with(&ROW_SEARCH).with(&ROW_ARG).verify(search_rows);
        /// The index of the largest element of each column.
        TCOLARGMAX = "tcolargmax".with(&COLUMN_SEARCH).with(&COLUMN_ARG).verify(search_columns);
        /// The index of the smallest element of each column.
        TCOLARGMIN = "tcolargmin".with(&COLUMN_SEARCH).with(&COLUMN_ARG).verify(search_columns);
    }

    /// `pto.thistogram`
    THistogram {
        operands { src: TILE => INPUT, idx: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { byte[?]: I32Attr = 1 }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(histogram) }

        /// Counts, for each row, the values of one byte of the elements whose higher bytes match `idx`.
        THISTOGRAM = "thistogram".with(&HISTOGRAM).with(&takes(VEC_ROW_MAJOR, E::NONE, E::WIDE_INTS));
    }
}

/// Requires a tile that is stored as one column, or has its rows contiguous.
fn column_result(dst: Tile<'_>) -> Result<Tile<'_>> {
    if dst.placed(VEC_UNBOXED)?.is(Layouts::DN) {
        dst.cols().equals(1)?;
    }
    Ok(dst)
}

fn one_for_each_row<'a>(src: Tile<'a>, dst: Tile<'a>) -> Result {
    agree(&[src.not_empty()?, dst], Tile::valid_rows)?;
    dst.valid_cols().equals(1).map(drop)
}

fn reduce_rows(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, RowReduce { src, dst });
    check.table(&[src])?;
    same_element(&[src, column_result(dst)?])?;
    if let Some(tmp) = check.scratch()?
        && tmp.placed(VEC).map(|_| !check.is_a5())?
    {
        same_element(&[src, tmp])?;
        tmp.bytes().at_least(BLOCK_BYTES)?;
    }
    if dst.is_empty() { Ok(()) } else { one_for_each_row(src, dst) }
}

fn one_for_each_column<'a>(src: Tile<'a>, dst: Tile<'a>, needs_elements: bool) -> Result {
    if dst.is_empty() {
        return Ok(());
    }
    if needs_elements {
        src.not_empty()?;
    }
    agree(&[src, dst], Tile::valid_cols)
}

fn reduce_columns(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, ColumnReduce | TColSum { src, dst });
    check.table(&[src, dst])?;
    one_for_each_column(src, dst, check.is_a5())
}

fn multiply_columns(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, ColumnReduce { src, dst });
    check.table(&[src, dst])?;
    one_for_each_column(src, dst, false)
}

fn sum_columns(op: Op<'_>) -> Result {
    let check = Check::new(op);
    reduce_columns(op)?;
    let Some(tmp) = check.scratch()? else { return Ok(()) };
    let [src] = tiles!(check, TColSum { src });
    check.table(&[src, tmp])?;
    if TColSum(op).is_binary() {
        let sizes = src.valid_rows().value.zip(src.valid_cols().value);
        tmp.cols().at_least(src.valid_cols())?;
        tmp.elements().at_least(sizes.map(|(rows, cols)| div_ceil(rows, 2) * cols))?;
    }
    Ok(())
}

/// The columns of scratch that a search over several repeats needs: a value and an index for each
/// repeat, and their reduction.
fn search_scratch_columns(src: Tile<'_>) -> Extent<'_> {
    let block = src.element().per_block();
    let repeats = src.valid_cols().groups_of(block * REPEAT_BYTES / BLOCK_BYTES);
    repeats.map(|repeats| round_up(2 * repeats, block) + round_up(repeats, block))
}

/// The scratch tile of a search, if its size remains to be checked.
fn search_scratch<'a>(src: Tile<'a>, before_a5: Placement) -> Result<Option<Tile<'a>>> {
    let Some(tmp) = src.check.scratch()? else { return Ok(None) };
    if src.check.is_a5() {
        return tmp.placed(VEC_ROW_MAJOR).map(|_| None);
    }
    same_element(&[src, tmp.placed(before_a5)?])?;
    tmp.bytes().at_least(BLOCK_BYTES)?;
    Ok(Some(tmp).filter(|tmp| tmp.ty.valid() != src.ty.valid()))
}

/// The tiles that a search writes, with their element types checked.
fn search_results<'a>(src: Tile<'a>, idx: Tile<'a>) -> Result<impl Iterator<Item = Tile<'a>>> {
    let value = src.check.tile("dstVal", ArgReduce(src.check.op).dst_val());
    match value {
        Some(value) => {
            same_element(&[src.holds(E::FLOATS.or(E::UI16).or(E::UI32))?, value])?;
            idx.holds(E::WIDE_INTS)?.element().size().equals(src.element().size())?;
        }
        None => drop(idx.holds(E::INT32)?),
    }
    Ok([idx].into_iter().chain(value))
}

fn search_rows(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, idx] = tiles!(check, ArgReduce { src, dst_idx });
    check.table(&[src])?;
    search_results(src, idx)?.try_for_each(|dst| one_for_each_row(src, column_result(dst)?))?;
    let Some(tmp) = search_scratch(src, VEC)? else { return Ok(()) };
    let fits_one_repeat =
        src.valid_cols().value.is_some_and(|cols| cols * src.element().bytes() <= REPEAT_BYTES);
    if fits_one_repeat && tmp.is(Layouts::DN) {
        tmp.cols().equals(1)?;
        tmp.valid_cols().equals(1)?;
        return tmp.valid_rows().at_least(src.valid_rows().map(|rows| 2 * rows)).map(drop);
    }
    tmp.valid_rows().at_least(src.valid_rows())?;
    if fits_one_repeat {
        return tmp.laid_out(Layouts::ND)?.valid_cols().at_least(2).map(drop);
    }
    agree(&[src, tmp.placed(ROW_MAJOR)?], Tile::rows)?;
    tmp.valid_cols().at_least(search_scratch_columns(src)).map(drop)
}

fn search_columns(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, idx] = tiles!(check, ArgReduce { src, dst_idx });
    check.table(&[src])?;
    for dst in search_results(src, idx)? {
        dst.placed(VEC_ND)?.valid_rows().equals(1)?;
        one_for_each_column(src, dst, true)?;
    }
    let Some(tmp) = search_scratch(src, VEC_ROW_MAJOR)? else { return Ok(()) };
    tmp.valid_rows().at_least(1)?;
    tmp.valid_cols().at_least(search_scratch_columns(src)).map(drop)
}

impl THistogram<'_> {
    /// The byte whose values are counted. `isMSB` is the older way to choose between bytes 0 and 1.
    pub fn counted_byte(self) -> i64 {
        self.0.attr("isMSB").and_then(Attr::as_bool).map_or(self.byte(), i64::from)
    }
}

fn histogram(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, idx, dst] = tiles!(check, THistogram { src, idx, dst });
    check.table(&[src])?;
    idx.holds(E::INT8)?.placed(VEC)?;
    dst.holds(E::INT32)?.placed(VEC_ROW_MAJOR)?.cols().at_least(BINS)?;
    if !dst.valid_cols().is(0) {
        dst.valid_cols().at_least(BINS)?;
    }
    agree(&[src, dst], Tile::rows)?;
    agree(&[src, dst], Tile::valid_rows)?;

    let byte = THistogram(op).counted_byte();
    check
        .number("byte", op.slot(THistogram::ATTRS.byte.slot).and_then(Attr::as_i64))
        .equals(check.number("isMSB", byte))?;
    check.number("byte", byte).between(0, src.element().bytes() - 1)?;
    if src.element().is(E::INT16) {
        agree(&[src, idx.laid_out(Layouts::DN)?], Tile::rows)?;
        agree(&[src, idx], Tile::valid_rows)?;
        idx.cols().equals(1)?;
    } else if byte < 3 {
        agree(&[src, idx.laid_out(Layouts::ROW_MAJOR)?], Tile::cols)?;
        agree(&[src, idx], Tile::valid_cols)?;
        idx.rows().equals(3 - byte)?;
        idx.valid_rows().one_of(&[0, 3 - byte])?;
    }
    Ok(())
}
