//! Reading the dialect's types.

use tilir_ir::num::FloatFormat;
use tilir_ir::prelude::*;
use tilir_ir::types::Signedness;

use crate::Quantile;
use crate::types::{
    Parameters, Quantized, STORAGE_TYPES, Scheme, Storage, check_range, checked_axis,
    checked_block_size, expressed_format,
};

/// Gives the error of a check its place.
fn located<T>(loc: Loc, checked: Result<T, String>) -> Result<T> {
    checked.map_err(|message| Diagnostic::error(loc, message))
}

pub(crate) fn any(p: &mut Parser<'_>) -> Result<Quantized> {
    let storage = storage(p)?;
    let expressed = if p.eat(":") { Some(float_type(p)?.0) } else { None };
    Ok(Quantized { storage, expressed, scheme: Scheme::Any })
}

pub(crate) fn uniform(p: &mut Parser<'_>) -> Result<Quantized> {
    let storage = storage(p)?;
    p.expect(":")?;
    let (expressed, format) = float_type(p)?;
    let scheme = if !p.eat(":") {
        p.expect(",")?;
        Scheme::PerTensor(parameters(p, format)?)
    } else if p.at("{") {
        per_block(p, format, storage.width(p.ctx()))?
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
    Ok((ty.id(), located(loc, expressed_format(ty))?))
}

fn storage(p: &mut Parser<'_>) -> Result<Storage> {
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
        None => return Err(p.expected(format_args!("a storage type ({STORAGE_TYPES})"))),
    };
    let range = if p.at("<") { Some(range(p)?) } else { None };
    located(loc, Storage::new(ctx.ty(ty), shorthand.is_some(), range))
}

/// `<min:max>`
fn range(p: &mut Parser<'_>) -> Result<[i64; 2]> {
    let loc = p.loc();
    p.enclosed("<", ">", |p| {
        let (min, (), max) = (p.integer()?, p.expect(":")?, p.integer()?);
        located(loc, check_range(min, max)).map(|()| [min, max])
    })
}

fn axis(p: &mut Parser<'_>) -> Result<u32> {
    located(p.loc(), checked_axis(p.integer()?))
}

/// `scale` or `scale:zero_point`
fn parameters(p: &mut Parser<'_>, expressed: FloatFormat) -> Result<Parameters> {
    let (loc, scale) = (p.loc(), p.float(FloatFormat::F64)?);
    let zero_point = if p.eat(":") { p.integer()? } else { 0 };
    located(loc, Parameters::new(scale.to_f64(), zero_point, expressed))
}

/// `{axis:size, ...}, {{parameters, ...}, ...}`
fn per_block(p: &mut Parser<'_>, expressed: FloatFormat, storage_width: u32) -> Result<Scheme> {
    let blocks: Vec<_> = p.list_of("{", "}", |p| {
        let axis = axis(p)?;
        p.expect(":")?;
        Ok((axis, located(p.loc(), checked_block_size(p.integer()?))?))
    })?;
    p.expect(",")?;
    let mut each = Vec::new();
    let mut shape = nested(p, &mut |p| {
        parameters(p, expressed).map(|own| each.push(own.for_block(expressed, storage_width)))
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
        if inner.as_ref().is_some_and(|first| *first != own) {
            return Err(Diagnostic::error(
                loc,
                "this entry differs in shape from the first of its list",
            ));
        }
        (inner, count) = (Some(own), count + 1);
        Ok(())
    })?;
    p.expect("}")?;
    let mut shape = inner.unwrap_or_default();
    shape.push(count);
    Ok(shape)
}

pub(crate) fn quantile(p: &mut Parser<'_>) -> Result<Quantile> {
    let (storage, expressed) = (p.ty()?, p.colon_type()?);
    p.expect(",")?;
    let values: Vec<_> = p.list_of("{", "}", |p| p.float(FloatFormat::F64))?;
    let range = if p.eat(",") { Some(range(p)?) } else { None };
    Ok(Quantile { storage, expressed, values: values.into(), range })
}
