//! Tile ops that compare, choose, and fill a tile from scalars.

mod model;

use tilir_ir::prelude::*;

use self::model::*;
use super::elementwise::partly_valid;
use super::vector_defects::PLAIN;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

const SELECTABLE: E = E::ARITHMETIC.or(E::BF16);

ops! {
    pub(crate) static CHOICES in "pto";

    /// `pto.tcmp`
    TCmp {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        attrs { cmp_mode[?] as "cmpMode": CmpMode }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::AmongInputs).with(&EFFECTS) }

        /// Compares two tiles, into a mask with one bit for each element.
        TCMP = "tcmp".with(&COMPARE).with(&takes(ANYWHERE, E::FLOATS.or(E::INT32), E::NUMBERS)).verify(compare);
    }

    /// `pto.tcmps`
    TCmpS {
        operands { src: TILE => INPUT, scalar: SCALAR => ElementValue, dst: TILE => OUTPUT }
        attrs { cmp_mode as "cmpMode": CmpMode = CmpMode::Eq }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::AmongInputs).with(&EFFECTS) }

        /// Compares a tile with a scalar, into a mask with one bit for each element.
        TCMPS = "tcmps".with(&COMPARE_SCALAR).with(&takes(VEC, E::ARITHMETIC, E::NUMBERS)).verify(compare_scalar);
    }

    /// A choice between two tiles.
    TileSelect {
        operands {
            mask: TILE => INPUT, src0: TILE => INPUT, src1: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5,
            dst: TILE => OUTPUT,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS) }

        /// `src0` where the mask's bit is set, and `src1` elsewhere.
        TSEL = "tsel".with(&SELECT).with(&takes(ROW_MAJOR, SELECTABLE, E::NUMBERS)).verify(select);
        /// Chooses as `pto.tsel` does where both sources are valid, and the valid source elsewhere.
        TPARTSEL = "tpartsel".with(&PARTIAL_SELECT).with(&takes(ROW_MAJOR, SELECTABLE, E::NUMBERS)).verify(select);
    }

    /// `pto.tsels`
    TSelS {
        operands {
            mask: TILE => INPUT, src: TILE => INPUT, tmp[?]: TILE => SCRATCH_BEFORE_A5,
            scalar: SCALAR => ElementValue, dst: TILE => OUTPUT,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(select_scalar) }

        /// `src` where the mask's bit is set, and `scalar` elsewhere.
        TSELS = "tsels".with(&SELECT_SCALAR).with(&takes(ROW_MAJOR, SELECTABLE, E::NUMBERS));
    }

    /// A choice between two tiles and between their indices.
    PartialArg {
        operands {
            src0: TILE => INPUT, src1: TILE => INPUT, src0_idx as "src0Idx": TILE => INPUT,
            src1_idx as "src1Idx": TILE => INPUT, dst: TILE => OUTPUT, dst_idx as "dstIdx": TILE => OUTPUT,
        }
        all {
            .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS)
            .with(&takes(ANYWHERE, E::ARITHMETIC, E::NUMBERS)).verify(partial_arg)
        }

        /// Like `pto.tpartmax`, and keeps the index of each element chosen.
        TPARTARGMAX = "tpartargmax".with(&PARTIAL_ARG);
        /// Like `pto.tpartmin`, and keeps the index of each element chosen.
        TPARTARGMIN = "tpartargmin".with(&PARTIAL_ARG);
    }

    /// `pto.texpands`
    TExpandS {
        operands { scalar: NUMBER => ElementValue, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(splat) }

        /// Fills a tile with a scalar of its element type.
        TEXPANDS = "texpands".with(&FILL).with(&takes(placed(Spaces::VEC.or(Spaces::MAT), Layouts::ANY), SELECTABLE, E::NUMBERS));
    }

    /// `pto.tci`
    TCi {
        operands { start: INTEGER, tmp[?]: TILE => SCRATCH_BEFORE_A5, dst: TILE => OUTPUT }
        attrs { descending: BoolAttr = false }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&Dictionary::WithDefaults).with(&EFFECTS) }

        /// Fills a tile with consecutive integers.
        TCI = "tci".with(&SEQUENCE).with(&takes(ANYWHERE, E::WIDE_INTS, E::WIDE_INTS)).verify(sequence);
    }

    /// `pto.ttri`
    TTri {
        operands { diagonal: INTEGER, dst: TILE => OUTPUT }
        attrs { upper_or_lower as "upperOrLower": I32Attr = 0 }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::AmongInputs).with(&EFFECTS) }

        /// Fills a tile with ones below (0) or above (1) a diagonal, and zeros elsewhere.
        TTRI = "ttri".with(&TRIANGLE).with(&takes(VEC_ROW_MAJOR, E::ARITHMETIC, E::NUMBERS)).verify(triangle);
    }

    /// `pto.trandom`
    TRandom {
        operands {
            key0: SIGNLESS_32, key1: SIGNLESS_32, counter0: SIGNLESS_32, counter1: SIGNLESS_32,
            counter2: SIGNLESS_32, counter3: SIGNLESS_32, dst: TILE => OUTPUT,
        }
        attrs { rounds: I32Attr = 10 }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::AmongInputs).with(&EFFECTS) }

        /// Fills a tile with random bits made from a key and a counter.
        TRANDOM = "trandom".with(&PLAIN).with(&takes(ROW_MAJOR, E::NONE, E::INT32)).verify(random);
    }

    /// `pto.tsetval`
    TSetVal {
        operands { dst: TILE => OUTPUT, offset: INDEX, val: SCALAR => ElementValue }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS) }

        /// Writes one element of a tile.
        TSETVAL = "tsetval".with(&SET_ELEMENT);
    }

    /// `pto.tgetval`
    TGetVal {
        operands { src: TILE => INPUT, offset: INDEX }
        results { dst: SCALAR }
        all { .with(&EFFECTS).verify(get_element) }

        /// Reads one element of a tile.
        TGETVAL = "tgetval".with(&SCALAR_UNIT).format("`ins` `(` $src `,` $offset `:` type($src) `,` type($offset) `)` `outs` `:` type($dst) attr-dict");
    }
}

fn compare(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles @ [src0, src1, dst] = tiles!(check, TCmp { src0, src1, dst });
    check.table(&[src0, src1])?;
    dst.holds(E::INT8)?;
    if check.is_a5() {
        same_shape(&[src0, src1])?;
    } else {
        all_placed(&tiles, VEC)?;
        same_valid(&[src0, src1])?;
    }
    agree(&[src0, dst], Tile::valid_rows)
}

fn compare_scalar(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, TCmpS { src, dst });
    check.table(&[src])?;
    dst.holds(E::REGULAR)?.placed(VEC)?;
    agree(&[src, dst], Tile::valid_rows)
}

fn select(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [mask, src0, src1, dst] = tiles!(check, TileSelect { mask, src0, src1, dst });
    check.table(&[src0, src1, dst])?;
    mask.holds(E::INT8)?.placed(VEC)?;
    let Some(tmp) = check.scratch()? else { return Ok(()) };
    tmp.placed(VEC_ROW_MAJOR)?;
    if !check.is_a5() {
        tmp.element().size().equals(4)?;
        tmp.bytes().at_least(dst.element().per_block())?;
    }
    Ok(())
}

fn select_scalar(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [mask, src, dst] = tiles!(check, TSelS { mask, src, dst });
    check.table(&[src, dst])?;
    same_valid(&[src, dst])?;
    mask.holds(E::REGULAR)?.placed(check.arch.choose(ANYWHERE, ROW_MAJOR))?;
    if let Some(tmp) = check.scratch()?.filter(|_| !check.is_a5()) {
        same_element(&[src, tmp.placed(ROW_MAJOR)?])?;
        tmp.bytes().at_least(src.row_bytes())?;
    }
    Ok(())
}

fn partial_arg(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles @ [src0, src1, src0_idx, src1_idx, dst, dst_idx] =
        tiles!(check, PartialArg { src0, src1, src0_idx, src1_idx, dst, dst_idx });
    check.table(&[src0, src1, dst])?;
    same_element(&[src0_idx.holds(E::INT32)?, src1_idx, dst_idx])?;
    same_shape(&tiles)?;
    partly_valid([src0, src1], dst, true)?;
    [(src0, src0_idx), (src1, src1_idx), (dst, dst_idx)]
        .into_iter()
        .try_for_each(|(data, idx)| identical_valid(data, idx))
}

fn splat(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [dst] = tiles!(check, TExpandS { dst });
    check.table(&[dst])?;
    if !check.is_a5() && dst.space() == AddressSpace::Vec {
        dst.placed(ROW_MAJOR)?;
    }
    check.element("scalar", TExpandS(op).scalar().ty()).same_as(dst.element()).map(drop)
}

fn sequence(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [dst] = tiles!(check, TCi { dst });
    check.table(&[dst])?;
    check.element("start", TCi(op).start().ty()).same_as(dst.element())?;
    dst.cols().at_least(2)?;
    if let Some(tmp) = check.scratch()?.filter(|_| !check.is_a5()) {
        tmp.placed(VEC_ND)?.holds(E::F32.or(E::INT32))?.fractal().equals(512)?;
        tmp.bytes().at_least(if dst.element().is(E::INT32) { 768 } else { 1792 })?;
    }
    Ok(())
}

fn triangle(op: Op<'_>) -> Result {
    let check = Check::new(op);
    check.table(&check.required_tiles())?;
    check.number("upperOrLower", TTri(op).upper_or_lower()).between(0, 1).map(drop)
}

fn random(op: Op<'_>) -> Result {
    let check = Check::new(op);
    check.table(&check.required_tiles())?;
    check.number("rounds", TRandom(op).rounds()).one_of(&[7, 10]).map(drop)
}

fn get_element(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src] = tiles!(check, TGetVal { src });
    check.element("dst", TGetVal(op).dst().ty()).same_as(src.placed(VEC)?.element()).map(drop)
}
