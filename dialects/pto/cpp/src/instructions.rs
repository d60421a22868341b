//! The tile instructions, and those that query, check and print.

use tilir_ir::{Op, Result, ensure};
use tilir_pto::device::{Model, ScratchNeed, Step};
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, ConvTileType, Pipe, QuantType, Tf32Mode, TileType, space_of};

use crate::functions::flush_data_cache;
use crate::template::{Template, template};
use crate::writer::Rule::{Custom, Expression, Statements};
use crate::writer::{Rules, Writer, put};

// Integers that choose an overload are cast, so that they cannot bind to its list of events.
#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&TLOAD], Custom(load)),
    (&[&TSTORE], Custom(store)),
    (&[&MGATHER], Statements("@<$coalesce{gatherOob?, $gatherOob}>($dst, $mem, $idx{scratch?, $scratch})")),
    (&[&MSCATTER], Custom(scatter_to_memory)),
    (&[&TMOV], Custom(move_tile)),
    (&[&TEXTRACT], Statements("@{fp?{accToVecMode?|_FP}}\
        {accToVecMode,reluPreMode?<#dst, #src{fp?, #fp}{accToVecMode?, $accToVecMode}, $reluPreMode>}\
        ($dst, $src{fp?, $fp}{preQuantScalar?, uint64_t($preQuantScalar)}, uint16_t($indexRow), uint16_t($indexCol))")),
    (&[&TINSERT], Statements("@{fp?{accToVecMode?|_FP}}{tinsertMode?<$tinsertMode>|\
        {accToVecMode,reluPreMode,preQuantScalar?<#dst, #src{fp?, #fp}{accToVecMode?, $accToVecMode}, $reluPreMode>}}\
        ($dst, $src{fp?, $fp}{preQuantScalar?, uint64_t($preQuantScalar)}, uint16_t($indexRow), uint16_t($indexCol))")),
    (&[&TFILLPAD], Custom(fill_pad)),

    (&[&TABS, &TNEG, &TNOT, &TRELU, &TCOLEXPAND, &TROWEXPAND, &TCOLMAX, &TCOLMIN, &TCOLPROD, &TPREFETCH], Statements("@($dst, $src)")),
    (&[&TEXP, &TLOG, &TSQRT, &TRECIP], Statements("@{precisionType?<$precisionType>}($dst, $src)")),
    (&[&TRSQRT], Statements("@{precisionType?<$precisionType>}($dst, $src{tmp?, $tmp})")),
    (&[&TADD, &TSUB, &TMUL, &TMAX, &TMIN, &TAND, &TOR, &TSHL, &TSHR, &TPARTADD, &TPARTMUL, &TPARTMAX, &TPARTMIN, &TCONCAT,
        &TCOLEXPANDADD, &TCOLEXPANDSUB, &TCOLEXPANDMUL, &TCOLEXPANDMAX, &TCOLEXPANDMIN, &TCOLEXPANDEXPDIF],
        Statements("@($dst, $src0, $src1)")),
    (&[&TADDRELU], Statements("TADD($dst, $src0, $src1)\nTRELU($dst, $dst)")),
    (&[&TDIV, &TFMOD, &TCOLEXPANDDIV], Statements("@{precisionType?<$precisionType>}($dst, $src0, $src1)")),
    (&[&TXOR, &TPRELU], Statements("@($dst, $src0, $src1, $tmp)")),
    (&[&TREM], Statements("@{precisionType?<$precisionType>}($dst, $src0, $src1, $tmp)")),
    (&[&TPOW, &TPOWS], Custom(power)),
    (&[&TADDC, &TSUBC, &TADDSC, &TSUBSC], Custom(in_two_steps)),
    (&[&TADDS, &TSUBS, &TMAXS, &TMINS, &TFMODS, &TANDS, &TORS, &TSHLS, &TSHRS, &TAXPY], Statements("@($dst, $src, $scalar)")),
    (&[&TMULS], Statements("@($dst, $src0, $scalar)")),
    (&[&TLRELU], Statements("@($dst, $src, $slope)")),
    (&[&TDIVS], Statements("@{precisionType?<$precisionType>}($dst, $src, $scalar)")),
    (&[&TXORS, &TREMS], Statements("@($dst, $src, $scalar, $tmp)")),
    (&[&TROWEXPANDADD, &TROWEXPANDSUB, &TROWEXPANDMUL, &TROWEXPANDMAX, &TROWEXPANDMIN, &TROWEXPANDEXPDIF],
        Statements("@($dst, $src0, $src1{tmp?, $tmp})")),
    (&[&TROWEXPANDDIV], Statements("@{precisionType?<$precisionType>}($dst, $src0, $src1{tmp?, $tmp})")),

    (&[&TROWSUM, &TROWPROD, &TROWMAX, &TROWMIN, &TTRANS], Statements("@($dst, $src, $tmp)")),
    (&[&TCOLSUM], Statements("@($dst, $src{tmp?, $tmp, $isBinary})")),
    (&[&TROWARGMAX, &TROWARGMIN, &TCOLARGMAX, &TCOLARGMIN], Statements("@({dstVal?$dstVal, }$dstIdx, $src, $tmp)")),
    (&[&THISTOGRAM], Custom(histogram)),

    (&[&TCMP], Statements("@($dst, $src0, $src1, {cmpMode?$cmpMode|CmpMode::EQ})")),
    (&[&TCMPS], Statements("@($dst, $src, $scalar, $cmpMode)")),
    (&[&TSEL, &TPARTSEL], Statements("@($dst, $mask, $src0, $src1, $tmp)")),
    (&[&TSELS], Statements("@($dst, $mask, $src, $tmp, $scalar)")),
    (&[&TPARTARGMAX, &TPARTARGMIN], Statements("@($dst, $src0, $src1, $dstIdx, $src0Idx, $src1Idx)")),
    (&[&TEXPANDS], Statements("@($dst, $scalar)")),
    (&[&TCI], Statements("@<#dst, {tmp?#tmp, }#start, {descending?1|0}>($dst, $start{tmp?, $tmp})")),
    (&[&TTRI], Statements("@<#dst, $upperOrLower>($dst, $diagonal)")),
    (&[&TRANDOM], Custom(random)),
    (&[&TSETVAL], Statements("$dst.SetValue($offset, $val)")),
    (&[&TGETVAL], Expression("$src.GetValue($offset)")),

    (&[&TCONCATIDX], Statements("TCONCAT($dst, $src0, $src1, $src0Idx, $src1Idx)")),
    (&[&TINTERLEAVE, &TDEINTERLEAVE], Custom(interleave)),
    (&[&TGATHER], Custom(gather)),
    (&[&TGATHERB], Statements("@($dst, $src, $offsets)")),
    (&[&TSCATTER], Custom(scatter)),
    (&[&TSORT32], Statements("@($dst, $src, $idx{tmp?, $tmp})")),
    (&[&TMRGSORT], Custom(merge_sort)),

    (&[&TCVT], Statements("@($dst, $src{tmp?, $tmp}, $rmode, $sat_mode)")),
    (&[&TQUANT], Statements("@<$quant_type, #dst, #src, #fp{tmp?, #tmp}>($dst, $src, $fp{tmp?, $tmp}{offset?, &$offset})")),
    (&[&TDEQUANT], Statements("@<#dst, #src, #scale>($dst, $src, $scale, $offset)")),
    (&[&TQUANT_MX], Custom(quantize_mx)),

    (&[&TMATMUL], Custom(|w, op| matmul(w, op, TMatmul(op).tf32_mode(), template!(TMatmul, PRODUCT)))),
    (&[&TMATMUL_ACC], Custom(|w, op| matmul(w, op, TMatmulAcc(op).tf32_mode(), template!(TMatmulAcc, PRODUCT_ACC)))),
    (&[&TMATMUL_BIAS], Custom(|w, op| matmul(w, op, TMatmulBias(op).tf32_mode(), template!(TMatmulBias, PRODUCT_BIAS)))),
    (&[&TGEMV], Statements(PRODUCT)),
    (&[&TGEMV_ACC], Statements(PRODUCT_ACC)),
    (&[&TGEMV_BIAS], Statements(PRODUCT_BIAS)),
    (&[&TMATMUL_MX, &TGEMV_MX], Statements("@{accPhase?<$accPhase>}($dst, $a, $a_scale, $b, $b_scale)")),
    (&[&TMATMUL_MX_ACC], Statements("TMATMUL_MX{accPhase?<$accPhase>}($dst, $c_in, $a, $a_scale, $b, $b_scale)")),
    (&[&TGEMV_MX_ACC], Statements("TGEMV_MX{accPhase?<$accPhase>}($dst, $c_in, $a, $a_scale, $b, $b_scale)")),
    (&[&TMATMUL_MX_BIAS], Statements("TMATMUL_MX{accPhase?<$accPhase>}($dst, $a, $a_scale, $b, $b_scale, $bias)")),
    (&[&TGEMV_MX_BIAS], Statements("TGEMV_MX{accPhase?<$accPhase>}($dst, $a, $a_scale, $b, $b_scale, $bias)")),
    (&[&TGET_SCALE_ADDR], Statements("TASSIGN($dst, uint64_t(GetScaleAddr($src.data())))")),
    (&[&SET_FMATRIX], Statements("SETFMATRIX{fmatrixMode?<#src, $fmatrixMode>}($src)")),
    (&[&SET_IMG2COL_RPT, &SET_IMG2COL_PADDING], Statements("@{fmatrixMode?<#src, $fmatrixMode>}($src)")),
    (&[&TIMG2COL], Statements("@{fmatrixMode?<#dst, #src, $fmatrixMode>}($dst, $src, uint16_t({posM?$posM|0}), uint16_t({posK?$posK|0}))")),

    (&[&GET_BLOCK_IDX], Expression("get_block_idx()")),
    (&[&GET_BLOCK_NUM], Expression("get_block_num()")),
    (&[&GET_SUBBLOCK_IDX], Expression("get_subblockid()")),
    (&[&GET_SUBBLOCK_NUM], Expression("get_subblockdim()")),
    (&[&GET_L2_CACHE_OFFSET], Expression("get_l2_cache_offset()")),
    (&[&TRAP], Statements("trap()")),
    (&[&ASSERT], Statements("DEBUG_CHECK($condition, {message?$message|\"an assertion failed\"})")),
    (&[&tilir_cf::ASSERT], Statements("DEBUG_CHECK($arg, $msg)")),
    (&[&PRINT], Statements("cce::printf($format, #scalar($scalar))")),
    (&[&TPRINT], Statements("@{printFormat?<$printFormat>}($src{tmp?, $tmp})")),
];

const PRODUCT: &str = "@{accPhase?<$accPhase>}($dst, $lhs, $rhs)";
const PRODUCT_ACC: &str = "@{accPhase?<$accPhase>}($dst, $acc_in, $lhs, $rhs)";
const PRODUCT_BIAS: &str = "@{accPhase?<$accPhase>}($dst, $a, $b, $bias)";

/// The library takes the key and the counter of `TRANDOM` as arrays, by reference.
const RANDOM: &str = "template <uint16_t Rounds, typename Dst>
static AICORE inline void tilir_random(Dst &dst, uint32_t k0, uint32_t k1, uint32_t c0, uint32_t c1, uint32_t c2, uint32_t c3) {
  TRandomCounter counter{c0, c1, c2, c3};
  TRandomKey key{k0, k1};
  TRANDOM<Rounds>(dst, key, counter);
}
";

fn random<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.require(RANDOM);
    w.statements(
        op,
        template!(
            TRandom,
            "tilir_random<$rounds>($dst, $key0, $key1, $counter0, $counter1, $counter2, $counter3)"
        ),
    )
}

fn load<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let load = TLoad(op);
    w.transfer(
        op,
        load.src(),
        load.dst(),
        load.offset(),
        template!(TLoad, "@{l2_hint?<$l2_hint>}($dst, $src)"),
    )?;
    // a5 can leave the repeat counts of an image set, and later loads into mat would repeat too.
    if w.arch.is_a5() && load.dst().ty().downcast::<ConvTileType>().is_some() {
        put!(w, "#if defined(__DAV_CUBE__)");
        put!(w, "set_loop_size_outtol1(1ULL << 21 | 1);");
        put!(w, "#endif");
    }
    Ok(())
}

fn store<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let template = template!(
        TStore,
        "@{fp?{l2_hint?|_FP}}{l2_hint,stPhase,atomicType,reluPreMode?<\
        {l2_hint?$l2_hint{stPhase,atomicType,reluPreMode?, }}{stPhase?$stPhase{atomicType,reluPreMode?, }}\
        {atomicType,reluPreMode?#src, #dst{fp?, #fp}, $atomicType{reluPreMode?, $reluPreMode}}>}\
        ($dst, $src{fp?, $fp}{preQuantScalar?, uint64_t($preQuantScalar)})"
    );
    w.transfer(op, TStore(op).dst(), TStore(op).src(), None, template)
}

fn scatter_to_memory<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let template = template!(
        MScatter,
        "@{coalesce,scatterAtomicOp,scatterOob,scatterConflict?<$coalesce\
        {scatterAtomicOp,scatterOob,scatterConflict?, $scatterAtomicOp}{scatterOob,scatterConflict?, $scatterOob}\
        {scatterConflict?, $scatterConflict}>}($mem, $src, $idx)"
    );
    w.statements(op, template)?;
    // What the scalar pipe stores stays in its cache, and the library does not flush that.
    let (model, mem) = (Model::on(op, w.arch), Some(MScatter(op).mem()));
    let mut steps = model.steps().iter().enumerate();
    if steps.any(|(index, &step)| {
        step == Step::Work(Pipe::S) && model.accesses_of(index).any(|(it, _)| it.value() == mem)
    }) {
        flush_data_cache(w);
    }
    Ok(())
}

fn move_tile<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    // A third tile outside the scaling buffer is scratch for rearranging scales.
    if TMov(op).fp().is_some_and(|third| space_of(third) != Some(AddressSpace::Scaling)) {
        return w.statements(op, template!(TMov, "@{grpAxis?<$grpAxis>}($dst, $src, $fp)"));
    }
    w.statements(op, template!(TMov, "@{fp?{accToVecMode?|_FP}}{stPhase,accToVecMode,reluPreMode,fp,preQuantScalar?\
        <{stPhase?$stPhase, }#dst, #src{fp?, #fp}{accToVecMode?, $accToVecMode}{accToVecMode,reluPreMode?, $reluPreMode}>}\
        ($dst, $src{fp?, $fp}{preQuantScalar?, uint64_t($preQuantScalar)})"))
}

fn fill_pad<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (src, dst) = (TFillPad(op).src(), TFillPad(op).dst());
    let shapes = [src, dst].map(|tile| tile.ty().downcast::<TileType>().map(TileType::shape));
    w.statements(
        op,
        match space_of(dst) {
            Some(AddressSpace::Vec) if shapes[0] != shapes[1] => {
                template!(TFillPad, "@<pto::TFillPadMode::Expand>($dst, $src)")
            }
            Some(AddressSpace::Vec) if w.start_together(op, src, dst) => {
                template!(TFillPad, "@<pto::TFillPadMode::InPlace>($dst, $src)")
            }
            Some(AddressSpace::Vec) => template!(TFillPad, "@($dst, $src)"),
            _ => template!(TFillPad, "@{padValue?<#dst, $padValue>}($dst, $src)"),
        },
    )
}

/// The device has no instruction with three sources, so the last is added in a second step.
fn in_two_steps<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (last, dst) = match op.cast::<Ternary<'_>>() {
        Some(tiles) => (tiles.src2(), tiles.dst()),
        None => (TileScalarTile(op).src1(), TileScalarTile(op).dst()),
    };
    ensure!(
        op,
        !w.start_together(op, last, dst),
        "would overwrite its last source before reading it; give 'dst' other memory"
    );
    let template = match op {
        _ if op.is(&TADDC) => {
            template!(Ternary, "TADD($dst, $src0, $src1)\nTADD($dst, $dst, $src2)")
        }
        _ if op.is(&TSUBC) => {
            template!(Ternary, "TSUB($dst, $src0, $src1)\nTADD($dst, $dst, $src2)")
        }
        _ if op.is(&TADDSC) => {
            template!(TileScalarTile, "TADDS($dst, $src0, $scalar)\nTADD($dst, $dst, $src1)")
        }
        _ => template!(TileScalarTile, "TSUBS($dst, $src0, $scalar)\nTADD($dst, $dst, $src1)"),
    };
    w.statements(op, template)
}

/// The call always takes a scratch tile. Where it does not touch it, `dst` stands in.
fn power<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let is_needed = Model::of(op).scratch_rule().is_some_and(|tmp| tmp.need == ScratchNeed::Needed);
    w.statements(
        op,
        match (op.is(&TPOW), is_needed) {
            (true, true) => {
                template!(TPow, "@{precisionType?<$precisionType>}($dst, $base, $exp, $tmp)")
            }
            (true, false) => template!(
                TPow,
                "@{precisionType?<$precisionType>}($dst, $base, $exp, {tmp?$tmp|$dst})"
            ),
            (false, true) => {
                template!(TPowS, "@{precisionType?<$precisionType>}($dst, $src, $scalar, $tmp)")
            }
            (false, false) => template!(
                TPowS,
                "@{precisionType?<$precisionType>}($dst, $src, $scalar, {tmp?$tmp|$dst})"
            ),
        },
    )
}

fn histogram<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let tiles = w.expression(op, template!(THistogram, "$dst, $src, $idx"))?;
    put!(w, "THISTOGRAM<HistByte::BYTE_{}>({tiles});", THistogram(op).counted_byte());
    Ok(())
}

/// The library takes the operands of both in reverse.
fn interleave<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let operands: Vec<_> = op.operands().rev().map(|tile| w.text(tile)).collect();
    let name = w.expression(op, template!(TInterleave | TDeinterleave, "@"))?;
    put!(w, "{name}({});", operands.join(", "));
    Ok(())
}

fn gather<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let gather = TGather(op);
    w.statements(op, match gather.k_value() {
        Some(k) => {
            ensure!(op, k.ty().downcast::<TileType>().is_some(), "needs a tile as its 'kValue' in C++, not {}", k.ty());
            template!(TGather, "@<#dst, #src, #kValue, #cdst, #tmp, {cmpMode?$cmpMode|CmpMode::EQ}>($dst, $src, $kValue, $cdst, $tmp, {offset?$offset|0})")
        }
        None if gather.indices().is_some() => template!(TGather, "@($dst, $src, $indices, $tmp)"),
        None if gather.axis() == Some(b"col") => template!(TGather, "@<#dst, #src, $maskPattern, GatherAxis::GATHER_COL>($dst, $src)"),
        None => template!(TGather, "@<#dst, #src, $maskPattern>($dst, $src)"),
    })
}

fn scatter<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.statements(
        op,
        match TScatter(op).axis() {
            Some(b"col") => {
                template!(TScatter, "@<$maskPattern, ScatterAxis::SCATTER_COL>($dst, $src)")
            }
            Some(_) => template!(TScatter, "@<$maskPattern, ScatterAxis::SCATTER_ROW>($dst, $src)"),
            None => template!(TScatter, "@($dst, $src, $indexes)"),
        },
    )
}

fn merge_sort<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let Some(block_len) = TMrgSort(op).block_len() else {
        let template =
            template!(TMrgSort, "@<#dsts, #tmp, #srcs, $exhausted>($dsts, $excuted, $tmp, $srcs)");
        return w.statements(op, template);
    };
    let tiles = w.expression(op, template!(TMrgSort, "$dsts, $srcs"))?;
    let block_len = w.temporary("uint32_t", "block_len", w.text(block_len));
    put!(w, "TMRGSORT({tiles}, {block_len});");
    Ok(())
}

fn quantize_mx<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let quantize = TQuantMx(op);
    // The library overwrites the whole control register, and does not restore it.
    let saved = w.temporary("uint64_t", "control", "get_ctrl()");
    w.statements(op, match quantize.quant_type() {
        _ if quantize.exp_zz().is_some() => template!(TQuantMx, "TQUANT<$quant_type, $storeMode>($dst, $src, &$exp, &$max, &$scaling, &$exp_zz)"),
        QuantType::Mxfp8 => template!(TQuantMx, "TQUANT<$grpAxis, MxQuantAlg::{quantScaleAlg?Nv|Ocp}MxFp8E4M3{interleave?, true}>($dst, $src, &$exp, &$max, &$scaling)"),
        _ => template!(TQuantMx, "TQUANT<$grpAxis, MxQuantAlg::{quantScaleAlg?Nv|Ocp}MxFp4E2M1{interleave?, true}>($dst, $src, &$exp, &$max, &$scaling)"),
    })?;
    put!(w, "set_ctrl({saved});");
    Ok(())
}

fn matmul<'a>(
    w: &mut Writer<'a>,
    op: Op<'a>,
    tf32_mode: Option<Tf32Mode>,
    template: Template,
) -> Result {
    // Bit 46 of the control register turns TF32 on, and bit 47 chooses its rounding.
    let saved = tf32_mode.map(|_| w.temporary("uint64_t", "control", "get_ctrl()"));
    if let Some(saved) = &saved {
        let set_rounding =
            w.expression(op, template!(TMatmul | TMatmulAcc | TMatmulBias, "$tf32_mode"))?;
        put!(w, "set_ctrl({set_rounding}(sbitset1({saved}, 46), 47));");
    }
    w.statements(op, template)?;
    saved.inspect(|saved| put!(w, "set_ctrl({saved});"));
    Ok(())
}
