//! The tiles of a convolution, and what describes their windows.

use tilir_ir::prelude::*;
use tilir_ir::types::element_count;
use tilir_ir::{AttrClass, DialectAttr, DialectType, Part, Shape};

use super::{element_bytes, keyed_fields, print_sizes, sizes};
use crate::ConvLayout;

/// `!pto.conv_tile_buf<mat, 1x2x8x8x16xf16>`: an image or weights in mat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConvTileType {
    /// The sizes, in the order of the layout.
    pub shape: Shape,
    /// The element type.
    pub element: TypeId,
    /// The elements that it has room for.
    pub buffer_size: i64,
    /// The order of the dimensions.
    pub layout: ConvLayout,
    /// The sizes that hold data.
    pub valid: Shape,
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

    pub(super) fn parse(p: &mut Parser<'_>) -> Result<Self> {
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
                    _ => tile.valid = sizes(p)?,
                }
                Ok(())
            })?;
            Ok(tile)
        })
    }
}

impl DialectType for ConvTileType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("conv_tile_buf<mat, ");
        p.dimensions(&self.shape);
        p.ty(self.element);
        p.display(format_args!(", buffer_size={} : i64, layout=", self.buffer_size));
        p.attr(ConvLayout::encode(p.ctx(), self.layout));
        if self.valid != self.shape {
            p.text(", valid_shape=");
            print_sizes(p, &self.valid);
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.element));
    }
}

/// `#pto.conv_tile_config<...>`: how `pto.timg2col` walks the image in a [`ConvTileType`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(
    missing_docs,
    reason = "the fields are the keys of the text, which the hardware's registers name"
)]
pub struct ConvConfig {
    pub fmap_h: i64,
    pub fmap_w: i64,
    /// The border: left, right, top and bottom.
    pub pad_list: [i64; 4],
    pub filter_h: i64,
    pub filter_w: i64,
    pub dilation_h: i64,
    pub dilation_w: i64,
    pub stride_h: i64,
    pub stride_w: i64,
    /// An integer or float attribute.
    pub pad_value: AttrId,
    pub channel_size: i64,
    pub repeat_stride: i64,
    pub repeat_time: i64,
    pub repeat_mode: i64,
    pub dst_stride: i64,
    pub dst_mposition: i64,
    pub transpose: bool,
}

#[rustfmt::skip]
const KEYS: [&str; 17] = [
    "fmap_h", "fmap_w", "pad_list", "filter_h", "filter_w", "dilation_h", "dilation_w", "stride_h", "stride_w", "pad_value",
    "channel_size", "repeat_stride", "repeat_time", "repeat_mode", "dst_stride", "dst_mposition", "transpose",
];

impl ConvConfig {
    /// The configuration that `#pto.conv_tile_config<>` stands for.
    #[rustfmt::skip]
    pub fn new(ctx: &Context) -> Self {
        Self {
            fmap_h: 0, fmap_w: 0, pad_list: [0; 4], filter_h: 1, filter_w: 1, dilation_h: 1, dilation_w: 1, stride_h: 1, stride_w: 1,
            pad_value: ctx.int_attr(TypeId::I32, 0), channel_size: 0, repeat_stride: 0, repeat_time: 1, repeat_mode: 0,
            dst_stride: 0, dst_mposition: 0, transpose: false,
        }
    }

    /// The field that is one number, and the bits of its register.
    fn number(&mut self, key: &str) -> Option<(&mut i64, u32)> {
        Some(match key {
            "fmap_h" => (&mut self.fmap_h, 16),
            "fmap_w" => (&mut self.fmap_w, 16),
            "filter_h" => (&mut self.filter_h, 16),
            "filter_w" => (&mut self.filter_w, 16),
            "dilation_h" => (&mut self.dilation_h, 8),
            "dilation_w" => (&mut self.dilation_w, 8),
            "stride_h" => (&mut self.stride_h, 8),
            "stride_w" => (&mut self.stride_w, 8),
            "channel_size" => (&mut self.channel_size, 16),
            "repeat_stride" => (&mut self.repeat_stride, 16),
            "repeat_time" => (&mut self.repeat_time, 8),
            "repeat_mode" => (&mut self.repeat_mode, 8),
            "dst_stride" => (&mut self.dst_stride, 16),
            "dst_mposition" => (&mut self.dst_mposition, 16),
            _ => return None,
        })
    }

    /// Says what is wrong with the configuration, if anything.
    pub fn check(mut self, ctx: &Context) -> Result<(), String> {
        let (borders, pad) =
            (self.pad_list.map(|size| ("pad_list", size, 8)), ctx.attr(self.pad_value));
        let numbers = KEYS
            .into_iter()
            .filter_map(|key| self.number(key).map(|(&mut value, bits)| (key, value, bits)));
        match numbers.chain(borders).find(|&(_, value, bits)| !(0..1 << bits).contains(&value)) {
            Some((key, value, bits)) => {
                Err(format!("'{key}' is {value}, but must be 0 to {}", (1 << bits) - 1))
            }
            None if pad.as_int().is_none() && pad.as_float().is_none() => {
                Err(format!("'pad_value' is {}, but must be a number", pad.brief()))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (loc, mut config) = (p.loc(), Self::new(p.ctx()));
        crate::attrs::field_list(p, &KEYS, |p, key| {
            match (config.number(key), key) {
                (Some((number, _)), _) => *number = p.integer()?,
                (_, "pad_list") => {
                    config.pad_list = sizes(p)?[..]
                        .try_into()
                        .map_err(|_| p.error("'pad_list' needs four sizes"))?
                }
                (_, "pad_value") => config.pad_value = p.attr()?,
                _ => config.transpose = crate::attrs::parse_class::<BoolAttr>(p)?,
            }
            Ok(())
        })?;
        config.check(p.ctx()).map(|()| config).map_err(|fault| Diagnostic::error(loc, fault))
    }
}

impl DialectAttr for ConvConfig {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        let mut config = *self;
        p.list("conv_tile_config<", ">", KEYS, |p, key| {
            p.display(format_args!("{key}="));
            match (config.number(key), key) {
                (Some((number, _)), _) => p.int(*number),
                (_, "pad_list") => print_sizes(p, &self.pad_list),
                (_, "pad_value") => p.attr(self.pad_value),
                _ => p.display(self.transpose),
            }
        });
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Attr(self.pad_value));
    }
}
