//! The tiles of a convolution, and what describes their windows.

use tilir_ir::parametric::Parameter;
use tilir_ir::prelude::*;
use tilir_ir::types::element_count;
use tilir_ir::{AttrClass, Shape};

use super::{element_bytes, keyed_fields};
use crate::ConvLayout;

types! {
    pub(super) static IMAGES in "pto";

    /// An image or weights in mat, as in `!pto.conv_tile_buf<mat, 1x2x8x8x16xf16>`.
    ConvTileType = "conv_tile_buf" {
        /// The sizes, in the order of the layout.
        shape: Shape,
        /// The element type.
        element as "element_type": TypeId,
        /// The elements that it has room for.
        buffer_size: i64,
        /// The order of the dimensions.
        layout: ConvLayout,
        /// The sizes that hold data.
        valid as "valid_shape": Shape,
    }
    .parse(ConvTileType::parse)
    .print(ConvTileType::print)
    .verify(ConvTileType::check);
}

impl ConvTileType {
    /// Says what is wrong with the type, if anything. Only a type that passes may be interned.
    pub fn check(&self, ctx: &Context) -> Result<(), String> {
        let Self { shape, layout, valid, buffer_size, .. } = self;
        let block = 32
            / element_bytes(ctx.ty(self.element))
                .ok_or("a conv_tile_buf needs elements of whole bytes")?;
        let tail: &[i64] = match (layout, shape.len()) {
            (ConvLayout::Nc1hwc0 | ConvLayout::FractalZ, 5) | (ConvLayout::Ndc1hwc0, 6) => &[block],
            (ConvLayout::FractalZ | ConvLayout::FractalZ3d, 4) => &[16, block],
            (_, rank) => {
                return Err(format!(
                    "a conv_tile_buf has {rank} sizes in layout {layout}, but takes 5 in nc1hwc0, 6 in ndc1hwc0, 4 or 5 in fractal_z, or 4 in fractal_z_3d"
                ));
            }
        };
        let count = element_count(shape)
            .filter(|&count| count > 0)
            .ok_or("a conv_tile_buf needs static, positive sizes")?;
        if !shape.ends_with(tail) {
            return Err(format!(
                "a conv_tile_buf has sizes {shape:?}, but in layout {layout} they must end with {tail:?}"
            ));
        }
        if valid.len() != shape.len()
            || !valid.ends_with(tail)
            || valid.iter().zip(shape).any(|(valid, &size)| !(1..=size).contains(valid))
        {
            return Err(format!(
                "a conv_tile_buf has valid sizes {valid:?}, but they must lie within {shape:?} and end with {tail:?}"
            ));
        }
        if *buffer_size < count.cast_signed() {
            return Err(format!(
                "a conv_tile_buf has buffer_size={buffer_size}, but needs at least {count}"
            ));
        }
        Ok(())
    }

    /// The bytes that it has room for.
    pub fn bytes(&self, ctx: &Context) -> Option<i64> {
        self.buffer_size.checked_mul(element_bytes(ctx.ty(self.element))?)
    }

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.enclosed("<", ">", |p| {
            p.expect_keyword("mat")?;
            p.expect(",")?;
            let (shape, element) = (p.dimensions()?, p.ty()?);
            let buffer_size = element_count(&shape).unwrap_or(0).cast_signed();
            let mut tile = Self {
                valid: shape.clone(),
                shape,
                element,
                buffer_size,
                layout: ConvLayout::Nc1hwc0,
            };
            keyed_fields(p, &["buffer_size", "layout", "valid_shape"], None, |p, key| {
                match key {
                    "buffer_size" => tile.buffer_size = crate::attrs::parse_class::<I64Attr>(p)?,
                    "layout" => tile.layout = crate::attrs::parse_class::<ConvLayout>(p)?,
                    _ => tile.valid = p.dimension_list()?,
                }
                Ok(())
            })?;
            Ok(tile)
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<mat, ");
        p.dimensions(&self.shape);
        p.ty(self.element);
        p.display(format_args!(", buffer_size={} : i64, layout=", self.buffer_size));
        p.attr(ConvLayout::encode(p.ctx(), self.layout));
        if self.valid != self.shape {
            p.text(", valid_shape=");
            p.dimension_list(&self.valid);
        }
        p.text(">");
    }
}

attrs! {
    pub(super) static CONFIGS in "pto";

    /// How `pto.timg2col` walks the image in a `!pto.conv_tile_buf`. The parameters are named as the
    /// hardware's registers.
    #[derive(Copy)]
    ConvConfig = "conv_tile_config" {
        fmap_h: i64 = 0,
        fmap_w: i64 = 0,
        /// The border: left, right, top and bottom.
        pad_list: [i64; 4] = [0; 4],
        filter_h: i64 = 1,
        filter_w: i64 = 1,
        dilation_h: i64 = 1,
        dilation_w: i64 = 1,
        stride_h: i64 = 1,
        stride_w: i64 = 1,
        /// An integer or a float.
        pad_value: AttrId = |ctx: &Context| ctx.int_attr(TypeId::I32, 0),
        channel_size: i64 = 0,
        repeat_stride: i64 = 0,
        repeat_time: i64 = 1,
        repeat_mode: i64 = 0,
        dst_stride: i64 = 0,
        dst_mposition: i64 = 0,
        transpose: bool = false,
    }
    .format(
        "`<` full-struct($fmap_h, $fmap_w, custom<DimensionList>($pad_list), $filter_h, $filter_w,
        $dilation_h, $dilation_w, $stride_h, $stride_w, $pad_value, $channel_size, $repeat_stride,
        $repeat_time, $repeat_mode, $dst_stride, $dst_mposition, $transpose) `>`"
    )
    .verify(|config, ctx| config.check(ctx));
}

impl ConvConfig {
    /// The configuration that `#pto.conv_tile_config<>` stands for.
    pub fn new(ctx: &Context) -> Self {
        let defaults = Self::def().get(ctx, Vec::new()).expect("the defaults are valid");
        Self::from_value(ctx, defaults.into()).expect("a declaration makes its own struct")
    }

    /// Says what is wrong with the configuration, if anything.
    pub fn check(self, ctx: &Context) -> Result<(), String> {
        macro_rules! registers {
            ($bits:literal: $($name:ident),*) => { [$((stringify!($name), self.$name, $bits)),*] };
        }
        let wide = registers!(16: fmap_h, fmap_w, filter_h, filter_w, channel_size, repeat_stride, dst_stride, dst_mposition);
        let narrow =
            registers!(8: dilation_h, dilation_w, stride_h, stride_w, repeat_time, repeat_mode);
        let borders = self.pad_list.map(|size| ("pad_list", size, 8));
        for (name, value, bits) in wide.into_iter().chain(narrow).chain(borders) {
            let max = (1 << bits) - 1;
            ensure_valid!(
                (0..=max).contains(&value),
                "'{name}' is {value}, but must be 0 to {max}"
            )?;
        }
        let pad = ctx.attr(self.pad_value);
        let is_number = pad.as_int().is_some() || pad.as_float().is_some();
        ensure_valid!(is_number, "'pad_value' is {}, but must be a number", pad.brief())
    }
}
