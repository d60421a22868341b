//! The attributes of the dialect other than enums, and the classes that ops declare them with.

use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, DialectAttr, Signedness, attr_classes, joined};

use crate::enums::*;
use crate::types::enum_word;
use crate::{ConvConfig, TileConfig, later};

/// `#pto.acc_push_epilogue<...>`: what happens to an accumulator on its way through a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PushEpilogue {
    /// The layout in which it arrives.
    pub layout: FixpipeLayout,
    /// The conversion.
    pub quant: FixpipeQuant,
    /// The activation.
    pub relu: FixpipeRelu,
}

impl DialectAttr for PushEpilogue {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!(
            "acc_push_epilogue<layout = {}, quant = {}, relu = {}>",
            self.layout, self.quant, self.relu
        ));
    }
}

impl DialectAttr for TileConfig {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        let Self { blayout, slayout, fractal, pad, compact } = self;
        p.display(format_args!(
            "tile_buf_config<blayout=#pto.blayout<{blayout}>, slayout=#pto.slayout<{slayout}>, s_fractal_size={fractal}, \
            pad=#pto.pad_value<{pad}>, compact=#pto.compact_mode<{compact}>>"
        ));
    }
}

/// Makes a struct that is a dialect attribute the class of itself.
macro_rules! own_classes {
    ($($name:ident $summary:literal;)*) => {$(
        impl AttrClass for $name {
            type Value<'a> = Self;
            const SUMMARY: &'static str = $summary;

            fn decode(attr: Attr<'_>) -> Option<Self> {
                attr.downcast().copied()
            }

            fn encode(ctx: &Context, value: Self) -> AttrId {
                ctx.dialect_attr(value)
            }
        }
    )*};
}
own_classes! {
    PushEpilogue "a #pto.acc_push_epilogue";
    ConvConfig "a #pto.conv_tile_config";
    TileConfig "a #pto.tile_buf_config";
}

attr_classes! {
    /// A kind of op, in either of its spellings.
    OpKindAttr("a #pto.pipe_event_type or a #pto.sync_op_type", AttrForm::Full) -> SyncOpType {
        decode: |attr| SyncOpType::decode(attr).or_else(|| SyncOpType::from_bits(PipeEventType::decode(attr)?.bits())),
        encode: |ctx, kind| PipeEventType::def().encode(ctx, kind.bits()),
    }
    /// A pipe, named itself or by a kind of op.
    PipeLikeAttr("a #pto.pipe, a #pto.pipe_event_type or a #pto.sync_op_type", AttrForm::Full) -> Pipe {
        decode: |attr| Pipe::decode(attr).or_else(|| OpKindAttr::decode(attr).map(SyncOpType::pipe)),
        encode: |ctx, pipe| Pipe::encode(ctx, pipe),
    }
    /// An integer of type `ui32`.
    UI32Attr("an integer of type ui32", AttrForm::Full) -> i64 {
        decode: |attr| attr.as_int()?.to_u64().filter(|_| attr.ty().is_some_and(|ty| crate::Elements::UI32.holds(ty))).map(u64::cast_signed),
        encode: |ctx, value| ctx.int_attr(ctx.integer_type(32, Signedness::Unsigned), value),
    }
}

pub(crate) fn parse(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<AttrId>> {
    p.saw_spelling_until(Syntax::Llvm19);
    let ctx = p.ctx();
    Ok(Some(match mnemonic {
        "acc_push_epilogue" => ctx.dialect_attr(p.enclosed("<", ">", parse_epilogue)?),
        "conv_tile_config" => ctx.dialect_attr(ConvConfig::parse(p)?),
        "tile_buf_config" => ctx.dialect_attr(parse_tile_config(p)?),
        "div_precision" => return Ok(former_precision(p)),
        _ => return later::parse_attr(p, mnemonic),
    }))
}

/// Before 0.80, a division was `default` or `high_precision`.
fn former_precision(p: &mut Parser<'_>) -> Option<AttrId> {
    let former =
        [("default", DivPrecision::Intrinsic), ("high_precision", DivPrecision::Ulp0FtzTrue)];
    former
        .into_iter()
        .find(|(name, _)| p.eat_keyword(name))
        .map(|(_, today)| DivPrecision::encode(p.ctx(), today))
}

fn parse_epilogue(p: &mut Parser<'_>) -> Result<PushEpilogue> {
    let label = |p: &mut Parser<'_>, before: &str, key| {
        p.expect(before).and_then(|()| p.expect_keyword(key)).and_then(|()| p.expect("="))
    };
    p.expect_keyword("layout")?;
    let layout = p.expect("=").and_then(|()| enum_word(p))?;
    let quant = label(p, ",", "quant").and_then(|()| enum_word(p))?;
    let relu = label(p, ",", "relu").and_then(|()| enum_word(p))?;
    Ok(PushEpilogue { layout, quant, relu })
}

fn parse_tile_config(p: &mut Parser<'_>) -> Result<TileConfig> {
    let (loc, mut config) = (p.loc(), TileConfig::default());
    field_list(p, &["blayout", "slayout", "s_fractal_size", "pad", "compact"], |p, key| {
        match key {
            "blayout" => config.blayout = parse_class::<BLayout>(p)?,
            "slayout" => config.slayout = parse_class::<SLayout>(p)?,
            "s_fractal_size" => config.fractal = p.integer()?,
            "pad" => config.pad = parse_class::<PadValue>(p)?,
            _ => config.compact = parse_class::<CompactMode>(p)?,
        }
        Ok(())
    })?;
    config.check().map(|()| config).map_err(|fault| Diagnostic::error(loc, fault))
}

/// Reads an attribute, which must be of the class `T`.
pub(crate) fn parse_class<'a, T: AttrClass>(p: &mut Parser<'a>) -> Result<T::Value<'a>> {
    let (loc, attr) = (p.loc(), p.ctx().attr(p.attr()?));
    T::decode(attr).ok_or_else(|| {
        Diagnostic::error(loc, format_args!("found {}, but expected {}", attr.brief(), T::SUMMARY))
    })
}

/// Reads `key =`, for one of `keys` whose bit is not yet in `seen`.
pub(crate) fn key(
    p: &mut Parser<'_>,
    keys: &[&'static str],
    seen: &mut u32,
) -> Result<&'static str> {
    let loc = p.loc();
    let index = keys
        .iter()
        .position(|key| p.eat_keyword(key))
        .ok_or_else(|| p.unexpected(format_args!("one of {}", joined(keys, ", "))))?;
    if *seen >> index & 1 != 0 {
        return Err(Diagnostic::error(loc, format_args!("'{}' is given twice", keys[index])));
    }
    *seen |= 1 << index;
    p.expect("=").map(|()| keys[index])
}

/// Reads `<key = value, ...>` with the keys in any order.
pub(crate) fn field_list(
    p: &mut Parser<'_>,
    keys: &[&'static str],
    mut value: impl FnMut(&mut Parser<'_>, &'static str) -> Result,
) -> Result {
    let mut seen = 0;
    p.list("<", ">", |p| key(p, keys, &mut seen).and_then(|key| value(p, key)))
}
