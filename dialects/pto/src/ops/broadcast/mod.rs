//! Tile ops that repeat one row down the columns, or one column along the rows.

mod model;

use tilir_ir::prelude::*;

use self::model::*;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::DivPrecision;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

static ARITHMETIC: Takes = takes(ROW_MAJOR, E::ARITHMETIC, E::NUMBERS);
static EXPONENTIAL: Takes = takes(ROW_MAJOR, E::FLOATS, E::FLOATS);
const UNSIGNED_OR_FLOAT: E = E::UI8.or(E::UI16).or(E::UI32).or(E::ALL_FLOATS);

ops! {
    pub(crate) static BROADCAST in "pto";

    /// A copy of one row or column into all.
    Expand {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS) }

        /// Fills each column with its first element in `src`.
        TCOLEXPAND = "tcolexpand".with(&EXPAND_COLUMNS).with(&takes(VEC_ND, E::NUMBERS, E::NUMBERS)).verify(expand_columns);
        /// Fills each row with its first element in `src`.
        TROWEXPAND = "trowexpand".with(&EXPAND_ROWS).with(&takes(VEC_UNBOXED, E::NUMBERS, E::NUMBERS)).verify(expand_rows);
    }

    /// A function of a tile and of one value for each column.
    ColumnBinary {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(by_column) }

        /// `src0[i, j] + src1[0, j]`
        TCOLEXPANDADD = "tcolexpandadd".with(&BY_COLUMN_WRAPPING).with(&ARITHMETIC);
        /// `src0[i, j] - src1[0, j]`
        TCOLEXPANDSUB = "tcolexpandsub".with(&BY_COLUMN_WRAPPING).with(&ARITHMETIC);
        /// `src0[i, j] * src1[0, j]`
        TCOLEXPANDMUL = "tcolexpandmul".with(&BY_COLUMN_WRAPPING).with(&ARITHMETIC);
        /// `max(src0[i, j], src1[0, j])`
        TCOLEXPANDMAX = "tcolexpandmax".with(&BY_COLUMN).with(&ARITHMETIC);
        /// `min(src0[i, j], src1[0, j])`
        TCOLEXPANDMIN = "tcolexpandmin".with(&BY_COLUMN).with(&ARITHMETIC);
        /// `exp(src0[i, j] - src1[0, j])`
        TCOLEXPANDEXPDIF = "tcolexpandexpdif".with(&BY_COLUMN).with(&EXPONENTIAL);
    }

    /// `pto.tcolexpanddiv`
    TColExpandDiv {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": DivPrecision = DivPrecision::Intrinsic }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(by_column) }

        /// `src0[i, j] / src1[0, j]`
        TCOLEXPANDDIV = "tcolexpanddiv".with(&BY_COLUMN).with(&takes(ROW_MAJOR, E::FLOATS, UNSIGNED_OR_FLOAT.or(E::I16).or(E::I32)));
    }

    /// A function of a tile and of one value for each row. The values are a column, or a block of
    /// 32 bytes for each row.
    RowBinary {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(by_row) }

        /// `src0[i, j] + src1[i, 0]`
        TROWEXPANDADD = "trowexpandadd".with(&BY_ROW_WRAPPING).with(&ARITHMETIC).verify(add_by_row);
        /// `src0[i, j] - src1[i, 0]`
        TROWEXPANDSUB = "trowexpandsub".with(&BY_ROW_WRAPPING).with(&ARITHMETIC);
        /// `src0[i, j] * src1[i, 0]`
        TROWEXPANDMUL = "trowexpandmul".with(&BY_ROW_WRAPPING).with(&ARITHMETIC);
        /// `max(src0[i, j], src1[i, 0])`
        TROWEXPANDMAX = "trowexpandmax".with(&BY_ROW).with(&ARITHMETIC).verify(extremum_by_row);
        /// `min(src0[i, j], src1[i, 0])`
        TROWEXPANDMIN = "trowexpandmin".with(&BY_ROW).with(&ARITHMETIC).verify(extremum_by_row);
        /// `exp(src0[i, j] - src1[i, 0])`
        TROWEXPANDEXPDIF = "trowexpandexpdif".with(&BY_ROW).with(&EXPONENTIAL).verify(either_by_row);
    }

    /// `pto.trowexpanddiv`
    TRowExpandDiv {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        attrs { precision as "precisionType": DivPrecision = DivPrecision::Intrinsic }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// `src0[i, j] / src1[i, 0]`
        TROWEXPANDDIV = "trowexpanddiv".with(&BY_ROW).with(&takes(ROW_MAJOR, E::FLOATS, UNSIGNED_OR_FLOAT)).verify(by_row);
    }
}

fn expand_columns(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles = check.required_tiles();
    check.table(&tiles)?;
    agree(&tiles, Tile::valid_cols)
}

fn expand_rows(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, Expand { src, dst });
    check.table(&[src, dst.placed(VEC_ND)?])?;
    if dst.is_empty() {
        Ok(())
    } else {
        agree(&[src.not_empty()?, dst.not_empty()?], Tile::valid_rows)
    }
}

/// The source that is as large as `dst`, and the one that is repeated. Their valid regions tell which is which.
fn full_and_repeated([src0, src1, dst]: [Tile<'_>; 3]) -> (Tile<'_>, Tile<'_>) {
    let is_swapped = !src0.may_have_valid_of(dst) && src1.may_have_valid_of(dst);
    if is_swapped { (src1, src0) } else { (src0, src1) }
}

fn row_tiles(check: Check<'_>) -> [Tile<'_>; 3] {
    tiles!(check, RowBinary | TRowExpandDiv { src0, src1, dst })
}

fn by_column(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles @ [_, _, dst] = tiles!(check, ColumnBinary | TColExpandDiv { src0, src1, dst });
    all_hold(&tiles, check.supported()?)?;
    all_placed(&tiles, ROW_MAJOR)?;
    let (full, values) = full_and_repeated(tiles);
    same_valid(&[dst, full])?;
    same_shape(&[dst, full])?;
    agree(&[dst, values], Tile::valid_cols)
}

fn row_operands(check: Check<'_>) -> Result<[Tile<'_>; 3]> {
    let tiles @ [_, _, dst] = row_tiles(check);
    check.table(&[dst])?;
    check.scratch()?;
    same_element(&tiles).map(|()| tiles)
}

/// Requires that `values` hold one value, or one block, for each row of `dst`.
fn one_for_each_row<'a>(values: Tile<'a>, dst: Tile<'a>) -> Result {
    agree(&[dst, values], Tile::valid_rows)?;
    // ptoas counts a bf16 as four bytes here.
    let block = if values.element().is(E::BF16) { 8 } else { values.element().per_block() };
    let cols = if values.is(Layouts::ROW_MAJOR) { block } else { 1 };
    values.valid_cols().equals(cols).map(drop)
}

/// Before a5, the scratch tile is where a column of values is spread into blocks.
fn scratch_for_spreading(check: Check<'_>) -> Result {
    let Some(tmp) = check.scratch_in_use()? else { return Ok(()) };
    let tiles @ [_, _, dst] = row_tiles(check);
    let (full, values) = full_and_repeated(tiles);
    same_valid(&[dst, full])?;
    values.laid_out(Layouts::COL_MAJOR)?.valid_cols().equals(1)?;
    same_element(&[dst, tmp.placed(VEC)?])
}

fn by_row(op: Op<'_>) -> Result {
    let check = Check::new(op);
    row_operands(check)?;
    scratch_for_spreading(check)
}

fn add_by_row(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = row_operands(check)?;
    same_valid(&[dst, src0.placed(ROW_MAJOR)?])?;
    one_for_each_row(src1, dst)?;
    scratch_for_spreading(check)
}

/// For ops in which either source may be the one with a value for each row.
fn either_by_row(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = row_operands(check)?;
    if let Some(tmp) = check.scratch()? {
        same_element(&[dst, tmp])?;
    }
    if dst.is_empty() {
        return Ok(());
    }
    dst.not_empty()?;
    let spreads = check.scratch_in_use()?.is_some();
    let as_pair = |full: Tile<'_>, values: Tile<'_>| {
        full.valid_rows().equals(dst.valid_rows())?;
        full.placed(ROW_MAJOR)?.valid_cols().equals(dst.valid_cols())?;
        values.laid_out(if spreads { Layouts::COL_MAJOR } else { Layouts::ANY }).map(drop)
    };
    let in_order = as_pair(src0, src1).and_then(|()| one_for_each_row(src1, dst));
    in_order.or_else(|error| {
        as_pair(src1, src0).and_then(|()| one_for_each_row(src0, dst)).map_err(|_| error)
    })
}

fn extremum_by_row(op: Op<'_>) -> Result {
    let check = Check::new(op);
    either_by_row(op)?;
    let [_, _, dst] = row_tiles(check);
    if dst.is_empty() { Ok(()) } else { scratch_for_spreading(check) }
}
