//! Writes the parameters of a type or an attribute by its assembly format.

use super::format::{Element, Style, Variable, style_in_list};
use super::{ParamKind, ParamValue, Parameter, ParametricDef};
use crate::Printer;

pub(super) fn values(p: &mut Printer<'_>, def: &ParametricDef, values: &[ParamValue]) {
    elements(p, def, def.elements(), values);
}

fn elements(p: &mut Printer<'_>, def: &ParametricDef, list: &[Element], values: &[ParamValue]) {
    let ctx = p.ctx();
    let is_explicit = |it: &Variable| def.params[it.index].is_explicit(ctx, &values[it.index]);
    for element in list {
        match element {
            Element::Space => p.text(" "),
            Element::Punctuation(text) | Element::Keyword(text) => p.text(text),
            Element::Variable(it) if is_explicit(it) => {
                value(p, &def.params[it.index].kind, it.style, &values[it.index]);
            }
            Element::Variable(_) => {}
            Element::Params(variables) => {
                let count = variables.iter().rposition(is_explicit).map_or(0, |last| last + 1);
                p.comma_separated(&variables[..count], |p, it| {
                    let kind = &def.params[it.index].kind;
                    value(p, kind, style_in_list(kind, it.style), &values[it.index]);
                });
            }
            Element::Struct { variables, is_full } => {
                let is_shown = |it: &&Variable| {
                    if *is_full { values[it.index] != ParamValue::Absent } else { is_explicit(it) }
                };
                p.comma_separated(variables.iter().filter(is_shown), |p, it| {
                    let param = &def.params[it.index];
                    p.text(param.name);
                    p.text(if *is_full { "=" } else { " = " });
                    item(p, &param.kind, it.style, &values[it.index]);
                });
            }
            Element::Optional { anchors, then, otherwise } => {
                let taken = if anchors.iter().any(is_explicit) { then } else { otherwise };
                elements(p, def, taken, values);
            }
        }
    }
}

/// A value among others with commas between them, where a list needs brackets.
fn item(p: &mut Printer<'_>, kind: &ParamKind, style: Style, it: &ParamValue) {
    match (kind.present(), style_in_list(kind, style)) {
        (ParamKind::List { .. }, Style::Plain | Style::Qualified) => {
            p.list("[", "]", [it], |p, it| value(p, kind, style, it));
        }
        (_, style) => value(p, kind, style, it),
    }
}

fn value(p: &mut Printer<'_>, kind: &ParamKind, style: Style, value: &ParamValue) {
    match (value, *kind.present()) {
        (ParamValue::Absent, _) => {}
        (ParamValue::Bool(value), _) => p.display(value),
        (&ParamValue::Int(bits), ParamKind::Enum(def)) if style == Style::Qualified => {
            p.attr(def.encode(p.ctx(), bits as u64));
        }
        (&ParamValue::Int(bits), ParamKind::Enum(def)) => p.enum_value(def, bits as u64),
        (&ParamValue::Int(value), _) => p.int(value),
        (&ParamValue::Float(value), _) => p.float(value),
        (ParamValue::String(text), _) => p.string(text.as_bytes()),
        (&ParamValue::Type(id), _) => p.ty(id),
        (&ParamValue::Attr(id), ParamKind::DeclaredAttr(def)) if style == Style::Plain => {
            p.attr_in_form(id, crate::decl::AttrForm::Prefixed(def.name));
        }
        (&ParamValue::Attr(id), _) => p.attr(id),
        (ParamValue::List(items), ParamKind::List { item: kind, .. })
            if style != Style::DimensionList =>
        {
            p.comma_separated(items, |p, it| item(p, kind, style, it));
        }
        (ParamValue::List(_), _) => {
            let sizes = Vec::<i64>::from_value(p.ctx(), value.clone()).expect("sizes fit an i64");
            if style == Style::DimensionList {
                p.dimension_list(&sizes)
            } else {
                p.dimensions(&sizes)
            }
        }
    }
}

impl Printer<'_> {
    /// Writes the value of a parameter as `struct(...)` in a format does.
    pub fn parameter(&mut self, kind: &ParamKind, value: &ParamValue) {
        item(self, kind, Style::Plain, value);
    }

    /// Writes `4x?x8`, or `[]` for no sizes.
    pub fn dimension_list(&mut self, sizes: &[i64]) {
        let [outer @ .., last] = sizes else { return self.text("[]") };
        self.dimensions(outer);
        self.dimension(*last);
    }
}
