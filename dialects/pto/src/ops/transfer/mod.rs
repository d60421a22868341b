//! Tile ops that move data between global memory and the on-chip buffers.

mod device;
mod view_fit;

pub use device::{MAX_VEC_BYTES_BESIDE_THREADS, VEC_BYTES_BESIDE_THREADS, runs_as_threads};
use tilir_ir::AttrClass;
use tilir_ir::prelude::*;
pub use view_fit::{ViewFit, ViewShape};

use super::moves::{A3_QUANTIZED, A5_QUANTIZED, Fixpipe};
use super::view_layout;
use crate::ConvTileType;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::effects::{EFFECTS, space_of};
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

const TRANSFERRED: E = E::NUMBERS.or(E::INT64);
const ON_CHIP_LOADS: Placement = placed(Spaces::VEC.or(Spaces::MAT), Layouts::ANY);
const VECTOR_LAYOUTS: Layouts = Layouts::ND.or(Layouts::DN).or(Layouts::NZ);

static TRANSFERS: Takes = takes(ANYWHERE, TRANSFERRED, TRANSFERRED.or(E::LOW_PRECISION));
static INDEXED: Takes = takes(ANYWHERE, E::NUMBERS, E::NUMBERS.or(E::FP8).or(E::HIF8));

ops! {
    pub(crate) static TRANSFER in "pto";

    /// `pto.tload`
    TLoad {
        operands {
            src: PARTITION => INPUT, dst: ANY_TILE => OUTPUT, pad_value[?]: ANY => ElementValue, left_padding_num[?]: INDEX,
            right_padding_num[?]: ANY, init_condition[?]: ANY, offset[?]: I64_OR_INDEX,
        }
        results { result[?]: RANKED_TENSOR }
        attrs {
            pad_mode[?]: PadMode, init_out_buffer[?]: BoolAttr,
            cache_policy[?]: LoadCachePolicy, l2_hint[?]: LoadL2Hint,
        }
        all { .with(&EFFECTS).with(&device::LOAD).with(&TRANSFERS).verify(load) }

        /// Copies a partition of global memory into a tile.
        TLOAD = "tload".format(
            "`ins` `(` $src `:` type($src) `)` `outs` `(` $dst `:` type($dst) `)` attr-dict
            (`pad_mode` `=` $pad_mode^)? (`pad_value` `=` $pad_value^ `:` type($pad_value))?
            (`left_padding_num` `=` $left_padding_num^ `:` type($left_padding_num))?
            (`init_out_buffer` `=` $init_out_buffer^)?
            (`right_padding_num` `=` $right_padding_num^ `:` type($right_padding_num))?
            (`init_condition` `=` $init_condition^ `:` type($init_condition))?
            (`offset` `=` $offset^ `:` type($offset))? (`->` type($result)^)?"
        );
    }

    /// `pto.tprefetch`
    TPrefetch {
        operands { src: PARTITION => INPUT, dst: TILE => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::PREFETCH).verify(prefetch) }

        /// Brings a partition into the cache, by loading it into a tile.
        TPREFETCH = "tprefetch".with(&takes(ON_CHIP_LOADS, E::REGULAR, TRANSFERRED.or(E::LOW_PRECISION)));
    }

    /// `pto.tstore`
    TStore {
        operands {
            src: TILE => INPUT, dst: PARTITION => OUTPUT, fp[?]: TILE => INPUT,
            pre_quant_scalar[?] as "preQuantScalar": I64,
        }
        results { result[?]: RANKED_TENSOR }
        attrs {
            st_phase as "stPhase": StPhase = StPhase::Unspecified,
            atomic_type as "atomicType": AtomicType = AtomicType::AtomicNone,
            relu_pre_mode as "reluPreMode": ReluPreMode = ReluPreMode::NoRelu,
            l2_hint[?]: StoreL2Hint,
        }
        all { .with(&EFFECTS).with(&device::STORE).with(&TRANSFERS).verify(store) }

        /// Copies a tile's valid region into a partition of global memory. An accumulator can be
        /// converted on the way, with a scale for each column (`fp`) or one for all.
        TSTORE = "tstore".format(
            "`ins` `(` $src `:` type($src) (`fp` $fp^ `:` type($fp))? (`,` $preQuantScalar^ `:` type($preQuantScalar))? `)`
            `outs` `(` $dst `:` type($dst) `)` attr-dict (`->` type($result)^)?"
        );
    }

    /// `pto.mgather`
    MGather {
        operands {
            mem: PARTITION => INPUT, idx: TILE_OR_PARTITION => INPUT, dst: TILE => OUTPUT,
            scratch[?]: PARTITION => SCRATCH,
        }
        attrs { coalesce: Coalesce, gather_oob as "gatherOob": GatherOob = GatherOob::Undefined }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::GATHER).verify(gather) }

        /// Loads the rows or elements of global memory that `idx` names.
        MGATHER = "mgather".with(&INDEXED).with(&Dictionary::InherentLast);
    }

    /// `pto.mscatter`
    MScatter {
        operands { src: TILE => INPUT, idx: TILE => INPUT, mem: PARTITION => OUTPUT }
        attrs {
            coalesce[?]: Coalesce,
            atomic_op as "scatterAtomicOp": ScatterAtomicOp = ScatterAtomicOp::None,
            scatter_oob as "scatterOob": ScatterOob = ScatterOob::Undefined,
            conflict[?] as "scatterConflict": ScatterConflict,
        }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&EFFECTS).with(&device::SCATTER).verify(scatter) }

        /// Stores rows or elements to the places in global memory that `idx` names.
        MSCATTER = "mscatter".with(&INDEXED).with(&Dictionary::InherentLast);
    }
}

/// Requires that memory and tile hold elements of one size, which the engine copies as they are.
fn copied_as_is<'a>(memory: Element<'a>, tile: Tile<'a>) -> Result {
    tile.check.table(&[tile])?;
    memory.among(tile.check.arch.choose(E::REGULAR, tile.check.supported()?))?;
    memory.size().equals(tile.element().size()).map(drop)
}

fn load(op: Op<'_>) -> Result {
    let (check, load) = (Check::new(op), TLoad(op));
    let src = check.view("src", load.src())?.not_empty()?;
    if load.l2_hint().is_some() {
        let bypasses =
            load.offset().is_some() || load.cache_policy() == Some(LoadCachePolicy::L2Bypass);
        check.needs_a5("'l2_hint'")?.given_only(
            "l2_hint",
            true,
            !bypasses,
            "without 'offset' and l2_bypass",
        )?;
    }
    let Some(dst) = check.tile("dst", load.dst()) else {
        return load.dst().ty().downcast().map_or(Ok(()), |dst| load_image(src, dst));
    };
    copied_as_is(src.element(), dst)?;
    if !check.is_a5() {
        return dst.placed(ON_CHIP_LOADS).map(drop);
    }
    let pad = dst.ty.config.pad;
    let can_pad = !dst.element().is(E::INT64) || matches!(pad, PadValue::Null | PadValue::Zero);
    require!(
        check,
        can_pad,
        "'dst' is padded with the {pad} value, but 64-bit integers can only be padded with zero"
    );
    if dst.space() == AddressSpace::Vec {
        dst.laid_out(VECTOR_LAYOUTS)?;
    }
    Ok(())
}

fn load_image(src: View<'_>, dst: &ConvTileType) -> Result {
    use ConvLayout::*;
    let check = src.check;
    let ctx = check.op.ctx();
    let element = check.element("dst", ctx.ty(dst.element));
    src.element()
        .size()
        .equals(element.among(E::NUMBERS.or(check.arch.choose(E::NONE, E::FP8)))?.size())?;
    let Some(layout) = src.ty.layout.and_then(|layout| ConvLayout::decode(ctx.attr(layout))) else {
        return Err(check.wrong_type("src", src.value, "a partition with a #pto.conv_layout"));
    };
    let converts = matches!(
        (layout, dst.layout),
        (Nchw | Nhwc, Nc1hwc0) | (Nchw, FractalZ) | (Ncdhw, Ndc1hwc0 | FractalZ3d)
    );
    let can_load = layout == dst.layout || converts && check.is_a5();
    require!(check, can_load, "cannot load layout {layout} into layout {}", dst.layout);
    // The dimensions that a conversion keeps, in the source and in the tile.
    let kept: &[_] = match (layout, dst.layout) {
        (Nhwc, Nc1hwc0) => &[(0, 0), (1, 2), (2, 3)],
        (Nchw, Nc1hwc0) => &[(0, 0), (2, 2), (3, 3)],
        (Ncdhw, Ndc1hwc0) => &[(0, 0), (3, 3), (4, 4)],
        _ => &[],
    };
    let mut sizes = kept.iter().filter_map(|&(from, to)| Some((src.dims().nth(from)?, to)));
    sizes.try_for_each(|(size, to)| size.equals(dst.shape[to])?.at_most(dst.valid[to]).map(drop))
}

fn prefetch(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [dst] = tiles!(check, TPrefetch { dst });
    copied_as_is(check.view("src", TPrefetch(op).src())?.not_empty()?.element(), dst)
}

fn store(op: Op<'_>) -> Result {
    let (check, store) = (Check::new(op), TStore(op));
    let ([src], dst) =
        (tiles!(check, TStore { src }), check.view("dst", store.dst())?.not_empty()?);
    let fixpipe = Fixpipe::new(src, store.fp(), store.pre_quant_scalar(), store.relu_pre_mode())?;
    let has_scales = store.fp().is_some();
    check.given_only(
        "stPhase",
        store.st_phase() != StPhase::Unspecified,
        !has_scales,
        "without 'fp'",
    )?;
    if store.l2_hint().is_some() {
        check.needs_a5("'l2_hint'")?;
    }
    if !has_scales && !src.valid_elements().is(0) {
        dst.elements().equals(src.valid_elements())?;
    }
    src.in_space(Spaces::VEC.or(check.arch.choose(Spaces::MAT, Spaces::ACC)).or(Spaces::ACC))?;
    if src.space() != AddressSpace::Acc {
        check.table(&[src])?;
        dst.element()
            .among(check.arch.choose(E::REGULAR, E::ANY))?
            .size()
            .equals(src.element().size())?;
        if check.is_a5() && src.ty.rows > 1 && src.ty.cols > 1 {
            src.laid_out(VECTOR_LAYOUTS)?;
        }
        return Ok(());
    }
    if !check.is_a5() {
        src.cols().at_most(4095)?;
    }
    let sums = E::INT32.or(E::F32);
    match (fixpipe.quantizes, has_scales) {
        (false, _) => {
            dst.element().converted_from(src.element(), &[(sums, E::ALL_FLOATS.or(E::INT32))])
        }
        (true, true) => src.element().among(sums),
        (true, false) => {
            let but = check.arch.choose(E::INT16, E::E5M2.or(E::E5M2FNUZ));
            dst.element().converted_from(
                src.element(),
                &check
                    .arch
                    .choose(A3_QUANTIZED, A5_QUANTIZED)
                    .map(|(from, to)| (from, to.except(but))),
            )
        }
    }
    .map(drop)
}

/// Requires a partition in layout `nd` with the elements of `tile`.
pub(super) fn row_major_memory<'a>(
    name: &'static str,
    memory: Value<'a>,
    tile: Tile<'a>,
) -> Result {
    tile.check.partition(name, memory)?.element().same_as(tile.element())?;
    let layout = view_layout(memory).unwrap_or(Layout::Nd);
    require!(
        tile.check,
        layout == Layout::Nd,
        "'{name}' has layout {layout}, but must have layout nd"
    );
    Ok(())
}

/// Requires an index for each row, or for each element, of `data`.
fn indexed<'a>(data: Tile<'a>, idx: Tile<'a>, coalesce: Option<Coalesce>) -> Result {
    data.check.table(&[data.placed(VEC_ND)?])?;
    idx.holds(E::INT32)?.placed(VEC_UNBOXED)?;
    let one_for_each_row = |along: usize| {
        idx.valid()[along].equals(data.valid_rows())?;
        idx.valid()[1 - along].at_most(1).map(drop)
    };
    match coalesce {
        Some(Coalesce::Row) => one_for_each_row(usize::from(idx.is(Layouts::ND))),
        None if idx.is(Layouts::ND) && one_for_each_row(0).is_ok() => Ok(()),
        Some(Coalesce::Elem) | None => same_valid(&[data, idx]),
    }
}

fn gather(op: Op<'_>) -> Result {
    let (check, gather) = (Check::new(op), MGather(op));
    let dst = check.as_tile("dst", gather.dst())?;
    row_major_memory("mem", gather.mem(), dst)?;
    let is_to_mat = dst.space() == AddressSpace::Mat;
    let is_staged = is_to_mat && gather.coalesce() == Coalesce::Elem;
    check.given_exactly(
        "scratch",
        gather.scratch().is_some(),
        is_staged,
        "to gather elements into mat",
    )?;
    if !is_to_mat {
        return indexed(dst, check.as_tile("idx", gather.idx())?, Some(gather.coalesce()));
    }
    check.table(&[dst])?;
    dst.laid_out(Layouts::NZ)?.fractal().equals(512)?;
    dst.rows().multiple_of(16)?;
    dst.cols().multiple_of(dst.element().per_block())?;
    check.partition("idx", gather.idx())?.element().among(E::INT32)?;
    if let Some(scratch) = gather.scratch() {
        let scratch = check.view("scratch", scratch)?;
        scratch.element().same_as(dst.element())?;
        scratch.elements().at_least(dst.elements())?;
    }
    Ok(())
}

fn scatter(op: Op<'_>) -> Result {
    let (check, scatter) = (Check::new(op), MScatter(op));
    let [src, idx] = tiles!(check, MScatter { src, idx });
    indexed(src, idx, scatter.coalesce())?;
    row_major_memory("mem", scatter.mem(), src)?;
    let has_options = scatter.atomic_op() != ScatterAtomicOp::None
        || scatter.scatter_oob() != ScatterOob::Undefined
        || scatter.conflict().is_some();
    require!(
        check,
        scatter.coalesce().is_some() || !has_options,
        "lacks 'coalesce', which its other attributes need"
    );
    if scatter.conflict().is_some() {
        check.needs_a5("'scatterConflict'")?;
    }
    let combined = match scatter.atomic_op() {
        ScatterAtomicOp::None => E::ANY,
        ScatterAtomicOp::Add => E::FLOATS.or(E::INT32),
        ScatterAtomicOp::Max | ScatterAtomicOp::Min => E::F32.or(E::INT32),
    };
    src.holds(combined).map(drop)
}
