//! Folders of casts.

use std::cmp::Ordering;

use tilir_ir::Op;

use super::{Site, to};
use crate::semantics::Params;
use crate::types::element_width;
use crate::{EXTF, EXTSI, EXTUI, FastMathFlags, TRUNCF, TRUNCI};
use tilir_ir::rewrite::Folded;

/// A sign or zero extension.
pub fn extend(site: Site<'_>) -> Option<Folded> {
    match site.op.operand(0).defined_by(site.op.def()) {
        Some(inner) => site.updated(&[inner.operand(0)], Params::of(inner)),
        None => site.evaluated(),
    }
}

/// Folds the truncation of an extension that changes no value, unless the two together extend.
fn truncate_extension(site: Site<'_>, extension: Op<'_>) -> Option<Folded> {
    let (source, result) = (extension.operand(0), site.op.result(0));
    match element_width(source.ty()).cmp(&element_width(result.ty())) {
        Ordering::Greater => site.updated(&[extension.operand(0)], Params::of(site.op)),
        _ if source.type_id() == result.type_id() => to(source),
        _ => None,
    }
}

pub fn truncate(site: Site<'_>) -> Option<Folded> {
    match site.op.operand(0).defining_op() {
        Some(inner) if inner.is(&EXTSI) || inner.is(&EXTUI) => truncate_extension(site, inner),
        Some(inner) if inner.is(&TRUNCI) => {
            let overflow = Params::of(site.op).overflow & Params::of(inner).overflow;
            site.updated(&[inner.operand(0)], Params { overflow, ..Params::default() })
        }
        _ => None,
    }
    .or_else(|| site.evaluated())
}

/// With `contract` on both, a truncation and the extension back may skip their rounding.
pub fn extend_float(site: Site<'_>) -> Option<Folded> {
    let contracts = |op| Params::of(op).fastmath.contains(FastMathFlags::CONTRACT);
    match site.op.operand(0).defined_by(&TRUNCF) {
        Some(inner)
            if inner.operand(0).ty() == site.op.result(0).ty()
                && contracts(inner)
                && contracts(site.op) =>
        {
            to(inner.operand(0))
        }
        _ => site.evaluated(),
    }
}

pub fn truncate_float(site: Site<'_>) -> Option<Folded> {
    // A format with infinities also has signalling NaNs, which an extension would make quiet.
    let keeps_every_value = |extension: &Op<'_>| {
        let [from, to] = [extension.operand(0), extension.result(0)]
            .map(|value| value.ty().element().as_float());
        from.zip(to).is_some_and(|(from, to)| to.contains(from) && !from.has_infinity())
    };
    let extension = site.op.operand(0).defined_by(&EXTF).filter(keeps_every_value);
    extension.and_then(|extension| truncate_extension(site, extension)).or_else(|| site.evaluated())
}

pub fn bitcast(site: Site<'_>) -> Option<Folded> {
    let operand = site.op.operand(0);
    if operand.type_id() == site.op.result(0).type_id() { to(operand) } else { site.evaluated() }
}
