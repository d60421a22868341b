//! The ops that make tiles, and ask for or set their addresses and valid regions.

use tilir_ir::{DYNAMIC, Op, Result, Value};
use tilir_pto::location::AliasAnalysis;
use tilir_pto::ops::*;
use tilir_pto::{ConvConfig, ConvTileType, TileType, int_constant};

use crate::scalars::reinterpret;
use crate::types::scalar_name;
use crate::writer::Rule::{Custom, Expression};
use crate::writer::{Rules, Text, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&ALLOC_TILE], Custom(allocate)),
    (&[&DECLARE_TILE], Custom(|w, op| w.declare_tile(op, [None, None]))),
    (&[&TASSIGN], Custom(assign)),
    (&[&TRESHAPE], Custom(reshape)),
    (&[&BITCAST], Custom(bitcast)),
    (&[&COPY_TILE_DESCRIPTOR], Expression("$source")),
    (&[&SET_VALIDSHAPE], Custom(set_valid_shape)),
    (&[&GET_VALIDSHAPE, &TILE_VALID_ROWS, &TILE_VALID_COLS], Custom(get_valid_shape)),
];

pub(crate) const VALID_SIZES: [&str; 2] = ["GetValidRow", "GetValidCol"];

impl<'a> Writer<'a> {
    /// Declares the tile that `op` gives. A valid size that neither its type nor `valid` has is the
    /// whole.
    fn declare_tile(&mut self, op: Op<'a>, valid: [Option<Text>; 2]) -> Result {
        let result = op.only_result();
        let Some(tile) =
            result.ty().downcast::<TileType>().filter(|tile| tile.valid().contains(&DYNAMIC))
        else {
            return self.declare(result);
        };
        let packing = self.packing(tile);
        let size = |axis: usize| {
            valid[axis].clone().unwrap_or_else(|| {
                tile.shape()[axis].saturating_mul(packing[axis]).to_string().into()
            })
        };
        let (ty, name) = (self.type_of(result)?, self.name(result));
        match tile.valid().map(|size| size == DYNAMIC) {
            [true, true] => put!(self, "auto {name} = {ty}({}, {});", size(0), size(1)),
            [by_rows, _] => put!(self, "auto {name} = {ty}({});", size(usize::from(!by_rows))),
        }
        Ok(())
    }

    /// A valid size of `tile` as the library counts it.
    fn unpacked(&self, tile: Value<'_>, axis: usize, size: Value<'_>) -> Text {
        match tile.ty().downcast().map_or(1, |tile| self.packing(tile)[axis]) {
            1 => self.text(size),
            packing => format!("{} * {packing}", self.text(size)).into(),
        }
    }

    /// Whether two operands of `op` are known to start at one address.
    pub(crate) fn start_together(&self, op: Op<'a>, a: Value<'a>, b: Value<'a>) -> bool {
        let function = || op.ancestors().find(|outer| outer.is(&tilir_func::FUNC)).unwrap_or(op);
        self.current.aliases.get_or_init(|| AliasAnalysis::of(function())).same_start(op, a, b)
    }

    fn assign_address(&mut self, tile: Value<'_>, addr: Value<'_>) {
        match int_constant(addr) {
            Some(known @ 0..) => put!(self, "TASSIGN({}, {known}ul);", self.text(tile)),
            _ => put!(self, "TASSIGN({}, uint64_t({}));", self.text(tile), self.text(addr)),
        }
    }

    fn configure_image(&mut self, op: Op<'a>, image: &ConvTileType, config: &ConvConfig) -> Result {
        let name = self.text(op.only_result());
        let settings = [
            ("FmapH", config.fmap_h),
            ("FmapW", config.fmap_w),
            ("FilterH", config.filter_h),
            ("FilterW", config.filter_w),
            ("DilationH", config.dilation_h),
            ("DilationW", config.dilation_w),
            ("StrideH", config.stride_h),
            ("StrideW", config.stride_w),
            ("ChannelSize", config.channel_size),
            ("RepeatStride", config.repeat_stride),
            ("RepeatTime", config.repeat_time),
            ("RepeatMode", config.repeat_mode),
            ("Transpose", config.transpose.into()),
        ];
        let on_a5 = [("DstStride", config.dst_stride), ("DstMposition", config.dst_mposition)];
        for (setting, value) in settings.iter().chain(self.arch.choose(&[][..], &on_a5)) {
            put!(self, "{name}.Set{setting}({value});");
        }
        for (side, padding) in config.pad_list.iter().enumerate() {
            put!(self, "{name}.SetPadList({side}, {padding});");
        }
        let (padding, element) = (self.ctx.attr(config.pad_value), self.ctx.ty(image.element));
        let padding = self.literal(padding, padding.ty().unwrap_or(element), op)?;
        put!(self, "{name}.SetPadValue({}({padding}));", scalar_name(element, op.loc())?);
        Ok(())
    }
}

fn allocate<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (alloc, tile) = (AllocTile(op), AllocTile(op).result());
    let valid = [(0, alloc.valid_row()), (1, alloc.valid_col())]
        .map(|(axis, size)| Some(w.unpacked(tile, axis, size?)));
    if let Some(image) = tile.ty().downcast::<ConvTileType>() {
        w.declare(tile)?;
        w.configure_image(op, image, &alloc.config().unwrap_or_else(|| ConvConfig::new(w.ctx)))?;
    } else {
        w.declare_tile(op, valid)?;
    }
    alloc.addr().inspect(|&addr| w.assign_address(tile, addr));
    Ok(())
}

fn assign<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let assign = TAssign(op);
    w.assign_address(assign.tile(), assign.addr());
    w.bind_same(assign.result(), assign.tile());
    Ok(())
}

fn reshape<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.declare_tile(op, [None, None])?;
    put!(w, "TRESHAPE({}, {});", w.text(TReshape(op).result()), w.text(TReshape(op).src()));
    Ok(())
}

fn bitcast<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (src, result) = (Bitcast(op).src(), Bitcast(op).result());
    let (Some(from), Some(to)) =
        (src.ty().downcast::<TileType>(), result.ty().downcast::<TileType>())
    else {
        return reinterpret(w, op);
    };
    let (src, keeps_sizes) =
        (w.text(src), from.shape() == to.shape() && w.packing(from) == w.packing(to));
    w.declare_tile(
        op,
        VALID_SIZES.map(|getter| keeps_sizes.then(|| format!("{src}.{getter}()").into())),
    )?;
    put!(w, "TASSIGN({}, uint64_t({src}.data()));", w.text(result));
    Ok(())
}

fn set_valid_shape<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (set, tile) = (SetValidShape(op), SetValidShape(op).source());
    let (rows, cols) = (w.unpacked(tile, 0, set.valid_row()), w.unpacked(tile, 1, set.valid_col()));
    put!(w, "{}.SetValidShape({rows}, {cols});", w.text(tile));
    Ok(())
}

fn get_valid_shape<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (tile, first) = (w.text(op.only_operand()), usize::from(op.is(&TILE_VALID_COLS)));
    let packing = op.only_operand().ty().downcast().map_or([1, 1], |tile| w.packing(tile));
    op.results().zip(first..).try_for_each(|(size, axis)| {
        w.define(
            size,
            format_args!(
                "{tile}.{}(){}",
                VALID_SIZES[axis],
                if packing[axis] > 1 { " / 2" } else { "" }
            ),
        )
    })
}
