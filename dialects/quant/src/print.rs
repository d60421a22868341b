//! Printing the dialect's types.

use tilir_ir::prelude::*;

use crate::Quantile;
use crate::types::{Parameters, Quantized, Scheme, Storage, full_range};

pub(crate) fn quantized(ty: &Quantized, p: &mut Printer<'_>) {
    p.text("<");
    storage(p, &ty.storage);
    if let Some(expressed) = ty.expressed {
        p.text(":");
        p.ty(expressed);
    }
    match &ty.scheme {
        Scheme::Any => {}
        Scheme::PerTensor(own) => {
            p.text(", ");
            parameters(p, own);
        }
        Scheme::PerAxis { axis, parameters: each } => {
            p.display(format_args!(":{axis}, "));
            tight_list(p, each, parameters);
        }
        Scheme::PerBlock { blocks, shape, parameters } => {
            p.text(":{");
            p.comma_separated(blocks, |p, (axis, size)| p.display(format_args!("{axis}:{size}")));
            p.text("}, ");
            nested(p, shape, parameters);
        }
    }
    p.text(">");
}

fn storage(p: &mut Printer<'_>, storage: &Storage) {
    let element = p.ctx().ty(storage.element);
    // LLVM 22 reads `si8` and `ui8`, but writes them as `i8` and `u8`.
    match storage.written.filter(|_| p.syntax() > Syntax::Llvm22 || storage.since > Syntax::Llvm22)
    {
        Some(written) => p.ty(written),
        None => p.display(format_args!(
            "{}{}",
            if element.is_unsigned() { 'u' } else { 'i' },
            element.width().unwrap_or_default()
        )),
    }
    if full_range(storage.written.map_or(element, |written| p.ctx().ty(written))).as_ref()
        != Some(&storage.range)
    {
        range(p, [*storage.range.start(), *storage.range.end()]);
    }
}

fn range(p: &mut Printer<'_>, [min, max]: [i64; 2]) {
    p.display(format_args!("<{min}:{max}>"));
}

fn parameters(p: &mut Printer<'_>, parameters: &Parameters) {
    p.float(parameters.scale);
    if parameters.zero_point != 0 {
        p.display(format_args!(":{}", parameters.zero_point));
    }
}

/// `{a,b}`, with no space after a comma.
fn tight_list<T>(p: &mut Printer<'_>, items: &[T], print: impl Fn(&mut Printer<'_>, &T)) {
    for (index, item) in items.iter().enumerate() {
        p.text(if index == 0 { "{" } else { "," });
        print(p, item);
    }
    p.text("}");
}

fn nested(p: &mut Printer<'_>, shape: &[i64], items: &[Parameters]) {
    let Some((&count, inner)) = shape.split_first() else { return parameters(p, &items[0]) };
    p.text("{");
    tilir_ir::limits::with_stack(|| {
        p.comma_separated(items.chunks(items.len() / count as usize), |p, items| {
            nested(p, inner, items)
        })
    });
    p.text("}");
}

pub(crate) fn quantile(ty: &Quantile, p: &mut Printer<'_>) {
    p.text("<");
    p.ty(ty.storage);
    p.text(":");
    p.ty(ty.expressed);
    p.text(", ");
    tight_list(p, &ty.values, |p, &value| p.float(value));
    if let Some(used) = ty.range {
        p.text(", ");
        range(p, used);
    }
    p.text(">");
}
