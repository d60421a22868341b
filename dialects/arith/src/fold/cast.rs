//! Folders of casts.

use std::cmp::Ordering;

use tilir_ir::Op;

use super::{Folding, to};
use crate::semantics::Params;
use crate::types::element_width;
use crate::{EXTF, EXTSI, EXTUI, FastMathFlags, TRUNCF, TRUNCI};
use tilir_ir::rewrite::Folded;

/// A sign or zero extension.
pub fn extend(folding: Folding<'_>) -> Option<Folded> {
    match folding.op.only_operand().defined_by(folding.op.def()) {
        Some(inner) => folding.updated(&[inner.only_operand()], Params::of(inner)),
        None => folding.evaluated(),
    }
}

/// Folds the truncation of an extension that changes no value, unless the two together extend.
fn truncate_extension(folding: Folding<'_>, extension: Op<'_>) -> Option<Folded> {
    let (source, result) = (extension.only_operand(), folding.op.only_result());
    match element_width(source.ty()).cmp(&element_width(result.ty())) {
        Ordering::Greater => folding.updated(&[extension.only_operand()], Params::of(folding.op)),
        _ if source.type_id() == result.type_id() => to(source),
        _ => None,
    }
}

pub fn truncate(folding: Folding<'_>) -> Option<Folded> {
    match folding.op.only_operand().defining_op() {
        Some(inner) if inner.is(&EXTSI) || inner.is(&EXTUI) => truncate_extension(folding, inner),
        Some(inner) if inner.is(&TRUNCI) => {
            let overflow = Params::of(folding.op).overflow & Params::of(inner).overflow;
            folding.updated(&[inner.only_operand()], Params { overflow, ..Params::default() })
        }
        _ => None,
    }
    .or_else(|| folding.evaluated())
}

/// With `contract` on both, a truncation and the extension back may skip their rounding.
pub fn extend_float(folding: Folding<'_>) -> Option<Folded> {
    let contracts = |op| Params::of(op).fastmath.contains(FastMathFlags::CONTRACT);
    match folding.op.only_operand().defined_by(&TRUNCF) {
        Some(inner)
            if inner.only_operand().ty() == folding.op.only_result().ty()
                && contracts(inner)
                && contracts(folding.op) =>
        {
            to(inner.only_operand())
        }
        _ => folding.evaluated(),
    }
}

pub fn truncate_float(folding: Folding<'_>) -> Option<Folded> {
    // A format with infinities also has signalling NaNs, which an extension would make quiet.
    let keeps_every_value = |extension: &Op<'_>| {
        let [from, to] = [extension.only_operand(), extension.only_result()]
            .map(|value| value.ty().element().as_float());
        from.zip(to).is_some_and(|(from, to)| to.contains(from) && !from.has_infinity())
    };
    let extension = folding.op.only_operand().defined_by(&EXTF).filter(keeps_every_value);
    extension
        .and_then(|extension| truncate_extension(folding, extension))
        .or_else(|| folding.evaluated())
}

pub fn bitcast(folding: Folding<'_>) -> Option<Folded> {
    let operand = folding.op.only_operand();
    if operand.type_id() == folding.op.only_result().type_id() {
        to(operand)
    } else {
        folding.evaluated()
    }
}
