//! The binary form of the dialect's types.
//!
//! Each is spelled as text and read from that, so that the parser's checks are the only ones.

use tilir_ir::bytecode::EntryReader;
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;

const ANY: u64 = 1;
const ANY_WITH_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const PER_BLOCK: u64 = 6;

const SIGNED_FLAG: u64 = 1;

pub(crate) fn read_type(r: &mut EntryReader<'_, '_>) -> Result<TypeId> {
    let text = match r.number()? {
        ANY => format!("any<{}{}>", storage(r)?, range(r)?),
        ANY_WITH_EXPRESSED => format!("any<{0}{2}:{1}>", storage(r)?, type_text(r)?, range(r)?),
        CALIBRATED => format!("calibrated<{}<{}:{}>>", type_text(r)?, double(r)?, double(r)?),
        PER_TENSOR => {
            let (storage, expressed, scale, zero_point) =
                (storage(r)?, type_text(r)?, double(r)?, r.signed()?);
            format!("uniform<{storage}{}:{expressed}, {scale}:{zero_point}>", range(r)?)
        }
        PER_AXIS => {
            let (storage, expressed, axis, range) =
                (storage(r)?, type_text(r)?, r.number::<u64>()?, range(r)?);
            let (scales, zero_points) = (r.list(double)?, r.list(EntryReader::signed)?);
            format!(
                "uniform<{storage}{range}:{expressed}:{axis}, {{{}}}>",
                pairs(r, scales, zero_points)?.join(",")
            )
        }
        PER_BLOCK => {
            let (storage, expressed, range) = (storage(r)?, type_text(r)?, range(r)?);
            let (axes, sizes) = (
                r.list(|r| r.signed().map(|axis| axis.to_string()))?,
                r.list(EntryReader::signed)?,
            );
            let blocks = pairs(r, axes, sizes)?.join(",");
            format!("uniform<{storage}{range}:{expressed}:{{{blocks}}}, {}>", block_parameters(r)?)
        }
        code => return Err(r.error(format_args!("{code} is not the code of a quantized type"))),
    };
    r.type_from_text(&format!("!quant.{text}"))
}

fn type_text(r: &mut EntryReader<'_, '_>) -> Result<String> {
    Ok(r.ctx().ty(r.ty()?).to_string())
}

fn storage(r: &mut EntryReader<'_, '_>) -> Result<String> {
    let (flags, ty) = (r.number::<u64>()?, r.ctx().ty(r.ty()?));
    Ok(match ty.width() {
        Some(width) if ty.is_signless() && flags & SIGNED_FLAG == 0 => format!("u{width}"),
        _ => ty.to_string(),
    })
}

fn range(r: &mut EntryReader<'_, '_>) -> Result<String> {
    Ok(format!("<{}:{}>", r.signed()?, r.signed()?))
}

fn exact_text(value: ApFloat) -> String {
    format!("{:#X}", value.to_f64().to_bits())
}

fn double(r: &mut EntryReader<'_, '_>) -> Result<String> {
    r.float(FloatFormat::F64).map(exact_text)
}

/// `left:right` for each.
fn pairs(r: &EntryReader<'_, '_>, left: Vec<String>, right: Vec<i64>) -> Result<Vec<String>> {
    if left.len() != right.len() {
        return Err(r.error("two lists of a quantized type differ in length"));
    }
    Ok(left.into_iter().zip(right).map(|(left, right)| format!("{left}:{right}")).collect())
}

/// Dense scales and zero points, as pairs in nested braces.
fn block_parameters(r: &mut EntryReader<'_, '_>) -> Result<String> {
    /// Two splats could stand for any number of blocks.
    const MAX_BLOCKS: u64 = 1 << 24;
    let (scales, zero_points) =
        (r.ctx().attr(r.attr()?).as_dense(), r.ctx().attr(r.attr()?).as_dense());
    let both = scales.zip(zero_points).filter(|(scales, zero_points)| {
        scales.ty().shape() == zero_points.ty().shape() && (1..=MAX_BLOCKS).contains(&scales.len())
    });
    let (scales, zero_points) =
        both.ok_or_else(|| r.error("scales and zero points must be dense constants of one shape"))?;
    let texts =
        (0..scales.len() as usize).filter_map(|index| scales.float_at(index)).map(exact_text);
    let items = pairs(r, texts.collect(), zero_points.i64s().into_iter().flatten().collect())?;
    let enclose = |items: Vec<String>, &size: &i64| {
        items.chunks(size as usize).map(|row| format!("{{{}}}", row.join(","))).collect()
    };
    Ok(scales.ty().shape().unwrap_or_default().iter().rev().fold(items, enclose).concat())
}
