//! Tile ops that reorder elements within the vector buffer.

mod gather_model;
mod model;

use smallvec::SmallVec;
use tilir_ir::prelude::*;

use self::gather_model::*;
use self::model::*;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::EFFECTS;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::{gather, ins_outs, merge_sort};

const SIGNLESS_INTS: E = E::I8.or(E::I16).or(E::I32);
static INTERLEAVING: Takes = takes(VEC_ROW_MAJOR, E::NONE, E::NUMBERS);

ops! {
    pub(crate) static PERMUTE in "pto";

    /// `pto.ttrans`
    TTrans {
        operands { src: TILE => INPUT, tmp[?]: TILE => SCRATCH, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS) }

        /// Swaps rows and columns.
        TTRANS = "ttrans".with(&TRANSPOSE).with(&takes(ANYWHERE, E::NUMBERS, E::NUMBERS)).verify(transpose);
    }

    /// `pto.tconcat`
    TConcat {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(concatenate) }

        /// Puts the valid columns of `src1` after those of `src0`.
        TCONCAT = "tconcat".with(&CONCATENATE).with(&takes(VEC, E::NUMBERS, E::NUMBERS));
    }

    /// `pto.tconcatidx`
    TConcatIdx {
        operands {
            src0: TILE => INPUT, src1: TILE => INPUT, src0_idx as "src0Idx": TILE => INPUT,
            src1_idx as "src1Idx": TILE => INPUT, dst: TILE => OUTPUT,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(concatenate_counted) }

        /// Like `pto.tconcat`, with a length for each row of each source.
        TCONCATIDX = "tconcatidx".with(&CONCATENATE_COUNTED).with(&takes(VEC, SIGNLESS_INTS.or(E::ALL_FLOATS), SIGNLESS_INTS.or(E::ALL_FLOATS)));
    }

    /// `pto.tinterleave`
    TInterleave {
        operands { src0: TILE => INPUT, src1: TILE => INPUT, dst0: TILE => OUTPUT, dst1: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(interleave) }

        /// Alternates the elements of two tiles; the first half of each row goes to `dst0`.
        TINTERLEAVE = "tinterleave".with(&INTERLEAVE).with(&INTERLEAVING);
    }

    /// `pto.tdeinterleave`
    TDeinterleave {
        operands { srcs[*]: TILE => INPUT, dsts[*]: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(deinterleave) }

        /// Splits the rows of one or two tiles into their even and their odd elements.
        TDEINTERLEAVE = "tdeinterleave".with(&INTERLEAVE).with(&INTERLEAVING);
    }

    /// `pto.tgather`
    TGather {
        operands {
            src: TILE => INPUT, dst: TILE => OUTPUT, cdst[?]: TILE => OUTPUT, indices[?]: TILE => INPUT,
            tmp[?]: TILE => SCRATCH_BEFORE_A5, k_value[?] as "kValue": TILE_OR_NUMBER => INPUT,
        }
        attrs {
            mask_pattern[?] as "maskPattern": MaskPattern, axis[?]: StringAttr,
            cmp_mode[?] as "cmpMode": CmpMode, offset[?]: I32Attr,
        }
        all { .syntax(gather::parse, gather::print).verify_also(scratch_fits).with(&EFFECTS).verify(gather_tile) }

        /// Picks elements by `indices` or by a mask pattern; or, with `kValue`, lists the indices
        /// of the elements that compare true, and counts them in `cdst`.
        TGATHER = "tgather".with(&GATHER);
    }

    /// `pto.tgatherb`
    TGatherB {
        operands { src: TILE => INPUT, offsets: TILE => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).verify(gather_blocks) }

        /// Picks blocks of 32 bytes by their byte offsets.
        TGATHERB = "tgatherb".with(&GATHER_BLOCKS);
    }

    /// `pto.tscatter`
    TScatter {
        operands { src: TILE => INPUT, dst: TILE => OUTPUT, indexes[?]: TILE => INPUT }
        attrs { axis[?]: StringAttr, mask_pattern[?] as "maskPattern": MaskPattern }
        all { .syntax(gather::parse, gather::print).with(&EFFECTS).verify(scatter) }

        /// Spreads elements by `indexes` or by a mask pattern.
        TSCATTER = "tscatter".with(&SCATTER).with(&takes(VEC_ROW_MAJOR, E::NUMBERS, E::NUMBERS));
    }

    /// `pto.tsort32`
    TSort32 {
        operands { src: TILE => INPUT, idx: TILE => INPUT, tmp[?]: TILE => SCRATCH, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).verify_also(scratch_fits).with(&EFFECTS).verify(sort) }

        /// Sorts each run of 32 elements, into pairs of a value and its index.
        TSORT32 = "tsort32".with(&SORT).with(&takes(VEC_ROW_MAJOR, E::FLOATS, E::FLOATS));
    }

    /// `pto.tmrgsort`
    TMrgSort {
        operands {
            srcs[*]: TILE => INPUT, block_len[?] as "blockLen": INTEGER, dsts[*]: TILE => OUTPUT, tmp[?]: TILE => SCRATCH,
            executed[?] as "excuted": ANY,
        }
        attrs { exhausted: BoolAttr = false }
        // It also writes `excuted`, which is no memory, so it declares no precise effects.
        all { .syntax(merge_sort::parse, merge_sort::print).verify_also(scratch_fits).verify(merge) }

        /// Merges the sorted runs of `blockLen` in one tile four at a time, or merges two to four
        /// sorted tiles.
        TMRGSORT = "tmrgsort".with(&MERGE);
    }
}

fn transpose(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, dst] = tiles!(check, TTrans { src, dst });
    check.table(&[src, dst])?;
    if check.is_a5() {
        src.line_bytes().multiple_of(BLOCK_BYTES)?;
        dst.line_bytes().multiple_of(BLOCK_BYTES)?;
    } else {
        src.placed(ROW_MAJOR)?;
    }
    let Some(tmp) = check.scratch()? else { return Ok(()) };
    same_element(&[src, tmp])?;
    tmp.bytes().at_least(BLOCK_BYTES).map(drop)
}

fn concatenate(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, dst] = tiles!(check, TConcat { src0, src1, dst });
    check.table(&[src0, src1, dst])?;
    all_placed(&[src0, src1, dst], check.arch.choose(VEC, VEC_ROW_MAJOR))?;
    agree(&[dst, src0, src1], Tile::valid_rows)?;
    dst.cols()
        .at_least(src0.valid_cols().value.zip(src1.valid_cols().value).map(|(a, b)| a + b))
        .map(drop)
}

fn concatenate_counted(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src0, src1, counts0, counts1, dst] =
        tiles!(check, TConcatIdx { src0, src1, src0_idx, src1_idx, dst });
    let tiles = [dst, src0, src1, counts0, counts1];
    check.table(&tiles[..3])?;
    all_placed(&tiles, check.arch.choose(VEC, VEC_ROW_MAJOR))?;
    same_element(&[counts0.holds(SIGNLESS_INTS)?, counts1])?;
    agree(&tiles, Tile::valid_rows)?;
    counts0.valid_cols().at_least(1)?;
    counts1.valid_cols().at_least(1).map(drop)
}

fn interleave(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles @ [src0, ..] = tiles!(check, TInterleave { src0, src1, dst0, dst1 });
    check.table(&tiles)?;
    same_valid(&tiles)?;
    src0.valid_cols().multiple_of(2).map(drop)
}

fn tiles_of<'a>(
    check: Check<'a>,
    name: &'static str,
    values: Values<'a>,
) -> SmallVec<[Tile<'a>; 4]> {
    values.filter_map(|value| check.tile(name, value)).collect()
}

fn deinterleave(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let (srcs, dsts) = (
        tiles_of(check, "srcs", TDeinterleave(op).srcs()),
        tiles_of(check, "dsts", TDeinterleave(op).dsts()),
    );
    let counts = (srcs.len(), dsts.len());
    require!(
        check,
        matches!(counts, (1 | 2, 2)),
        "has {} sources and {} destinations, but takes 1 or 2, and 2",
        counts.0,
        counts.1
    );
    check.table(&[&srcs[..], &dsts[..]].concat())?;
    same_valid(&srcs)?;
    let cols = srcs[0].valid_cols().multiple_of(2)?;
    dsts.iter().try_for_each(|dst| {
        dst.valid_rows().equals(srcs[0].valid_rows())?;
        dst.valid_cols().equals(cols.map(|cols| cols * srcs.len() as i64 / 2)).map(drop)
    })
}

/// Requires that `sparse` be large enough for the pattern along an axis, and `dense` hold what it chooses.
fn patterned<'a>(
    sparse: Tile<'a>,
    dense: Tile<'a>,
    pattern: MaskPattern,
    axis: Option<&[u8]>,
) -> Result {
    require!(
        dense.check,
        matches!(axis, Some(b"row" | b"col")),
        "needs an 'axis' of \"row\" or \"col\" with its mask pattern"
    );
    let along = usize::from(axis == Some(b"row"));
    sparse.valid()[1 - along].equals(dense.valid()[1 - along])?;
    sparse.valid()[along].equals(dense.valid()[along].map(|size| size * pattern.step())).map(drop)
}

/// Earlier releases of ptoas had no axis for a pattern. They picked from each row, and took a `dst`
/// with more valid columns than are picked.
impl<'a> TGather<'a> {
    /// Whether the op has that older form, and `dst` has columns to spare.
    fn has_wider_dst(self) -> bool {
        let (Some(pattern), None) = (self.mask_pattern(), self.axis()) else { return false };
        let [src, dst] = tiles!(Check::new(self.0), TGather { src, dst });
        let sizes = src.valid_cols().value.zip(dst.valid_cols().value);
        sizes.is_some_and(|(given, room)| {
            given % pattern.step() == 0 && given / pattern.step() < room
        })
    }

    /// The axis that is printed: the op's own, or `"row"` where that says the same as none.
    pub(crate) fn printed_axis(self) -> Option<&'a [u8]> {
        let implies_rows = || self.mask_pattern().is_some() && !self.has_wider_dst();
        self.axis().or_else(|| implies_rows().then_some(b"row"))
    }
}

fn gather_tile(op: Op<'_>) -> Result {
    let (check, gather) = (Check::new(op), TGather(op));
    let [src, dst] = tiles!(check, TGather { src, dst });
    let forms =
        [gather.mask_pattern().is_some(), gather.indices().is_some(), gather.k_value().is_some()];
    let count = forms.iter().filter(|&&is_given| is_given).count();
    require!(
        check,
        count == 1,
        "has {count} of 'maskPattern', 'indices' and 'kValue', but takes exactly one"
    );
    check.given_exactly(
        "cdst",
        gather.cdst().is_some(),
        gather.k_value().is_some(),
        "with 'kValue'",
    )?;
    if let Some(pattern) = gather.mask_pattern() {
        check.given_only("tmp", gather.tmp().is_some(), false, "without 'maskPattern'")?;
        all_placed(&[src, dst.full_rows()?], VEC_ROW_MAJOR)?;
        all_hold(&[src, dst], check.arch.choose(E::REGULAR, E::NUMBERS.or(E::FP8).or(E::HIF8)))?;
        dst.element()
            .size()
            .equals(src.element().size().one_of(check.arch.choose(&[2, 4][..], &[1, 2, 4]))?)?;
        if gather.has_wider_dst() {
            return src.valid_rows().equals(dst.valid_rows()).map(drop);
        }
        return patterned(src, dst, pattern, gather.axis().or(Some(b"row")));
    }
    check.given_only("axis", gather.axis().is_some(), false, "with 'maskPattern'")?;
    let tmp = check.scratch()?;
    require!(check, tmp.is_some() || gather.indices().is_some(), "lacks 'tmp', which it needs");
    let Some(indices) = check.tile("indices", gather.indices()) else {
        return gather_matches(check, tmp);
    };
    let elements = check.arch.choose(E::ARITHMETIC, E::NUMBERS.or(E::FP8));
    same_element(&[src.holds(elements)?, dst.full_rows()?])?;
    indices.holds(check.arch.choose(E::INT32, E::WIDE_INTS))?.full_rows()?;
    if !check.is_a5() {
        all_placed(&[dst, indices], ROW_MAJOR)?;
        same_valid(&[dst, indices])?;
    }
    if let Some(tmp) = check.scratch_in_use()? {
        tmp.placed(ROW_MAJOR)?;
        same_element(&[indices, tmp])?;
        same_valid(&[indices, tmp])?;
    }
    Ok(())
}

fn gather_matches<'a>(check: Check<'a>, tmp: Option<Tile<'a>>) -> Result {
    let gather = TGather(check.op);
    let [src, dst] = tiles!(check, TGather { src, dst });
    let counts = check.tile("cdst", gather.cdst());
    [src, dst]
        .into_iter()
        .chain(counts)
        .chain(tmp)
        .try_for_each(|tile| tile.placed(VEC_ROW_MAJOR).map(drop))?;
    dst.holds(check.arch.choose(E::INT32, E::UI32))?;
    counts.map_or(Ok(()), |counts| same_element(&[dst, counts]))?;
    let mode = gather.cmp_mode().unwrap_or(CmpMode::Eq);
    require!(
        check,
        matches!(mode, CmpMode::Eq | CmpMode::Gt),
        "compares by {mode}, but can only by eq or gt"
    );
    src.holds(check.arch.choose(
        if mode == CmpMode::Eq { E::FLOATS.or(E::INT32) } else { E::FLOATS },
        E::ARITHMETIC,
    ))?;
    match (check.tile("kValue", gather.k_value()), gather.k_value()) {
        (Some(keys), _) => {
            // The library reads integers, whatever the source holds.
            if keys.element().is(E::INTEGER) {
                keys.element().size().equals(src.element().size())?;
            } else {
                same_element(&[src, keys])?;
            }
            keys.elements().at_least(src.rows()).map(drop)
        }
        (None, Some(key)) if (SCALAR.accepts)(key.ty()) => {
            check.element("kValue", key.ty()).same_as(src.element()).map(drop)
        }
        (None, key) => {
            key.map_or(Ok(()), |key| Err(check.wrong_type("kValue", key, SCALAR.summary)))
        }
    }
}

fn gather_blocks(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let tiles @ [_, offsets, dst] = tiles!(check, TGatherB { src, offsets, dst });
    all_hold(&tiles, E::REGULAR)?;
    dst.element().size().one_of(&[1, 2, 4])?;
    if check.is_a5() {
        return Ok(());
    }
    all_placed(&[dst, offsets.holds(E::INT32)?], ROW_MAJOR)?;
    agree(&[dst, offsets], Tile::valid_rows)?;
    offsets
        .valid_cols()
        .equals(
            dst.valid_cols().groups_of(dst.element().per_block()).map(|blocks| round_up(blocks, 8)),
        )
        .map(drop)
}

fn scatter(op: Op<'_>) -> Result {
    let (check, scatter) = (Check::new(op), TScatter(op));
    let [src, dst] = tiles!(check, TScatter { src, dst });
    check.table(&[src, dst])?;
    match (check.tile("indexes", scatter.indexes()), scatter.mask_pattern()) {
        (None, Some(pattern)) => patterned(dst, src, pattern, scatter.axis()),
        (Some(indexes), None) => {
            check.given_only("axis", scatter.axis().is_some(), false, "with 'maskPattern'")?;
            indexes.placed(VEC_ROW_MAJOR)?.holds(if src.element().bytes() == 4 {
                E::INT32
            } else {
                E::INT16
            })?;
            same_valid(&[src, indexes])?;
            dst.valid_rows().at_least(src.valid_rows())?;
            dst.valid_cols().at_least(src.valid_cols()).map(drop)
        }
        _ => Err(check
            .error("has both or neither of 'indexes' and 'maskPattern', but takes exactly one")),
    }
}

fn sort(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src, idx, dst] = tiles!(check, TSort32 { src, idx, dst });
    check.table(&[src, dst])?;
    idx.placed(VEC_ROW_MAJOR)?.holds(E::INT32)?;
    if let Some(tmp) = check.scratch()? {
        tmp.placed(VEC_ROW_MAJOR)?;
    }
    Ok(())
}

fn merge(op: Op<'_>) -> Result {
    let (check, merge) = (Check::new(op), TMrgSort(op));
    let (mut tiles, dsts) =
        (tiles_of(check, "srcs", merge.srcs()), tiles_of(check, "dsts", merge.dsts()));
    let count = tiles.len();
    let total_cols: i64 =
        tiles.iter().map(|src| src.valid_cols().value.unwrap_or(src.ty.cols)).sum();
    let has_counts = matches!(count, 1..=4) && dsts.len() == 1;
    require!(
        check,
        has_counts,
        "has {count} sources and {} destinations, but takes 1 to 4, and 1",
        dsts.len()
    );
    check.given_exactly("blockLen", merge.block_len().is_some(), count == 1, "with one source")?;
    check.given_exactly(
        "excuted",
        merge.executed().is_some(),
        count > 1,
        "with several sources",
    )?;
    check.given_only("tmp", merge.tmp().is_some(), count > 1, "with several sources")?;
    let (dst, tmp) = (dsts[0], check.tile("tmp", merge.tmp()));
    tiles.extend([dst].into_iter().chain(tmp));
    same_element(&tiles)?;
    tiles.iter().try_for_each(|tile| tile.rows().equals(1).map(drop))?;
    let Some(executed) = merge.executed() else {
        check.constant("blockLen", merge.block_len()).at_least(1)?.multiple_of(64)?;
        return agree(&[dst.holds(E::FLOATS)?, tiles[0]], Tile::cols);
    };
    let ty = executed.ty();
    if !(ty.is_vector() && ty.shape() == Some(&[4]) && E::INT16.holds(ty.element())) {
        return Err(check.wrong_type("excuted", executed, "vector<4xi16>"));
    }
    tmp.map_or(Ok(()), |tmp| tmp.cols().at_least(dst.cols())?.at_least(total_cols).map(drop))
}
