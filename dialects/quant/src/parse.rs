//! Reading and checking the dialect's types.

use std::ops::RangeInclusive;

use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_ir::types::Signedness;

use crate::types::{Calibrated, Parameters, Quantile, Quantized, Scheme, Storage, full_range};

pub(crate) fn parse_type(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<TypeId>> {
    let ctx = p.ctx();
    Ok(Some(match mnemonic {
        "any" => ctx.dialect_type(p.enclosed("<", ">", any)?),
        "uniform" => ctx.dialect_type(p.enclosed("<", ">", uniform)?),
        "calibrated" => ctx.dialect_type(p.enclosed("<", ">", calibrated)?),
        "quantile" => ctx.dialect_type(p.enclosed("<", ">", quantile)?),
        _ => return Ok(None),
    }))
}

/// Fails at a location unless a condition holds.
macro_rules! check {
    ($loc:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Diagnostic::error($loc, format_args!($($message)+)));
        }
    };
}

fn any(p: &mut Parser<'_>) -> Result<Quantized> {
    let storage = storage(p)?;
    let expressed = if p.eat(":") { Some(float_type(p)?.0) } else { None };
    Ok(Quantized { storage, expressed, scheme: Scheme::Any })
}

fn uniform(p: &mut Parser<'_>) -> Result<Quantized> {
    let storage = storage(p)?;
    p.expect(":")?;
    let (expressed, format) = float_type(p)?;
    let scheme = if !p.eat(":") {
        p.expect(",")?;
        Scheme::PerTensor(parameters(p, format)?)
    } else if p.at("{") {
        let width = p.ctx().ty(storage.element).width().unwrap_or(32);
        per_block(p, format, width)?
    } else {
        let (axis, mut each) = (axis(p)?, Vec::new());
        p.expect(",")?;
        p.enclosed("{", "}", |p| {
            p.comma_separated(|p| parameters(p, format).map(|own| each.push(own)))
        })?;
        Scheme::PerAxis { axis, parameters: each.into() }
    };
    Ok(Quantized { storage, expressed: Some(expressed), scheme })
}

fn float_type(p: &mut Parser<'_>) -> Result<(TypeId, FloatFormat)> {
    let (loc, ty) = (p.loc(), p.ctx().ty(p.ty()?));
    let format = ty.as_float().ok_or_else(|| {
        Diagnostic::error(loc, format_args!("a quantized type expresses a float, not '{ty}'"))
    })?;
    Ok((ty.id(), format))
}

fn storage(p: &mut Parser<'_>) -> Result<Storage> {
    const ALLOWED: &str = "an integer of 1 to 32 bits, f8E5M2, f8E4M3FN, f4E2M1FN or a quantile";
    let (ctx, loc) = (p.ctx(), p.loc());
    let shorthand = p
        .peek_word()
        .strip_prefix(b"u")
        .and_then(|digits| str::from_utf8(digits).ok()?.parse::<u16>().ok());
    let ty = match shorthand {
        Some(width) => p
            .keyword("a storage type")
            .map(|_| ctx.integer_type(width.into(), Signedness::Unsigned))?,
        None if p.at_type() => p.ty()?,
        None => return Err(p.expected(format_args!("a storage type ({ALLOWED})"))),
    };
    let ty = ctx.ty(ty);
    let full = full_range(ty)
        .ok_or_else(|| Diagnostic::error(loc, format_args!("storage is {ALLOWED}, not '{ty}'")))?;
    let range = if p.at("<") { range(p)? } else { full.clone() };
    check!(
        loc,
        full.contains(range.start()) && full.contains(range.end()),
        "the range {range:?} is not within that of '{ty}', {full:?}"
    );
    let stored = ty.downcast::<Quantile>().map_or(ty, |quantile| ctx.ty(quantile.storage));
    let element = match stored.as_integer() {
        Some((width, Signedness::Signed)) => ctx.int_type(width),
        _ => stored.id(),
    };
    let since = if ty.is_integer() { Syntax::OLDEST } else { Syntax::Llvm23 };
    Ok(Storage { written: shorthand.is_none().then(|| ty.id()), element, range, since })
}

/// `<min:max>`
fn range(p: &mut Parser<'_>) -> Result<RangeInclusive<i64>> {
    let loc = p.loc();
    let (min, max) = pair(p, Parser::integer::<i64>)?;
    check!(loc, min < max, "the range starts at {min}, but that must be less than its end, {max}");
    Ok(min..=max)
}

fn pair<'a, T>(p: &mut Parser<'a>, part: impl Fn(&mut Parser<'a>) -> Result<T>) -> Result<(T, T)> {
    p.enclosed("<", ">", |p| {
        let first = part(p)?;
        p.expect(":")?;
        Ok((first, part(p)?))
    })
}

fn axis(p: &mut Parser<'_>) -> Result<u32> {
    let (loc, axis) = (p.loc(), p.integer::<i32>()?);
    check!(loc, axis >= 0, "the quantized axis is {axis}, but axes count from 0");
    Ok(axis.unsigned_abs())
}

/// `scale` or `scale:zero_point`
fn parameters(p: &mut Parser<'_>, expressed: FloatFormat) -> Result<Parameters> {
    let (loc, scale) = (p.loc(), p.float(FloatFormat::F64)?);
    let (value, least, most) = (
        scale.to_f64(),
        ApFloat::from_bits(expressed, 1).to_f64(),
        ApFloat::largest(expressed).to_f64(),
    );
    let name = expressed.name();
    check!(
        loc,
        value > 0.0 && (least..=most).contains(&value),
        "the scale is {value:e}, but a positive {name} is from {least:e} to {most:e}"
    );
    Ok(Parameters { scale, zero_point: if p.eat(":") { p.integer()? } else { 0 } })
}

/// `{axis:size, ...}, {{parameters, ...}, ...}`
fn per_block(p: &mut Parser<'_>, expressed: FloatFormat, storage_width: u32) -> Result<Scheme> {
    let blocks: Vec<_> = p.list_of("{", "}", |p| {
        let axis = axis(p)?;
        p.expect(":")?;
        let (loc, size) = (p.loc(), p.integer()?);
        check!(loc, size > 0, "a block has size {size}, but needs at least 1");
        Ok((axis, size))
    })?;
    p.expect(",")?;
    let mut each = Vec::new();
    let mut shape = nested(p, &mut |p| {
        // These parameters are held as values of the expressed and the storage type.
        let (own, spare) = (parameters(p, expressed)?, 64 - storage_width);
        each.push(Parameters {
            scale: ApFloat::from_f64(expressed, own.scale.to_f64()),
            zero_point: own.zero_point << spare >> spare,
        });
        Ok(())
    })?;
    shape.reverse();
    Ok(Scheme::PerBlock { blocks: blocks.into(), shape: shape.into(), parameters: each.into() })
}

/// Takes items in nested braces, and returns their shape from the inside out.
fn nested(p: &mut Parser<'_>, item: &mut dyn FnMut(&mut Parser<'_>) -> Result) -> Result<Vec<i64>> {
    let (mut inner, mut count) = (None::<Vec<i64>>, 0);
    p.expect("{")?;
    p.comma_separated(|p| {
        let loc = p.loc();
        let own = if p.at("{") {
            p.nested(|p| nested(p, item))?
        } else {
            item(p).map(|()| Vec::new())?
        };
        check!(
            loc,
            inner.as_ref().is_none_or(|first| *first == own),
            "this entry differs in shape from the first of its list"
        );
        (inner, count) = (Some(own), count + 1);
        Ok(())
    })?;
    p.expect("}")?;
    let mut shape = inner.unwrap_or_default();
    shape.push(count);
    Ok(shape)
}

fn calibrated(p: &mut Parser<'_>) -> Result<Calibrated> {
    let (expressed, loc) = (float_type(p)?.0, p.loc());
    let (min, max) = pair(p, |p| p.float(FloatFormat::F64))?;
    let (least, most) = (min.to_f64(), max.to_f64());
    let is_ordered = least < most;
    check!(
        loc,
        is_ordered,
        "the range starts at {least}, but that must be less than its end, {most}"
    );
    Ok(Calibrated { expressed, min, max })
}

fn quantile(p: &mut Parser<'_>) -> Result<Quantile> {
    let (ctx, loc) = (p.ctx(), p.loc());
    let (storage, expressed) = (ctx.ty(p.ty()?), ctx.ty(p.colon_type()?));
    for ty in [storage, expressed] {
        check!(
            loc,
            ty.is_integer() || ty.is_float(),
            "a quantile is made of integers and floats, not of '{ty}'"
        );
    }
    p.expect(",")?;
    let values: Vec<_> = p.list_of("{", "}", |p| p.float(FloatFormat::F64))?;
    let range = if p.eat(",") { Some(range(p)?) } else { None };
    let indices = match &range {
        Some(range) => u128::from(range.end().abs_diff(*range.start())) + 1,
        None => 1 << storage.width().unwrap_or_default().min(64),
    };
    check!(
        loc,
        values.len() as u128 == indices,
        "the table has {}, but needs one for each of {indices} stored numbers",
        counted(values.len(), "value")
    );
    check!(loc, values.iter().all(ApFloat::is_finite), "the table has a value that is not finite");
    Ok(Quantile { storage: storage.id(), expressed: expressed.id(), values: values.into(), range })
}
