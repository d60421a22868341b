//! Reads the parameters of a type or an attribute by its assembly format.

use super::format::{Element, Style, Variable, style_in_list};
use super::{ParamKind, ParamValue, Parameter, ParametricDef};
use crate::num::FloatFormat;
use crate::{Diagnostic, Parser, Result};

pub(super) fn values(p: &mut Parser<'_>, def: &ParametricDef) -> Result<Vec<ParamValue>> {
    let mut reader = Reader { p, def, values: vec![ParamValue::Absent; def.params.len()] };
    reader.elements(def.elements(), None)?;
    Ok(reader.values)
}

struct Reader<'r, 'a> {
    p: &'r mut Parser<'a>,
    def: &'r ParametricDef,
    values: Vec<ParamValue>,
}

impl Reader<'_, '_> {
    /// `anchor` is the optional parameter whose presence these elements stand for.
    fn elements(&mut self, elements: &[Element], anchor: Option<usize>) -> Result {
        elements.iter().try_for_each(|element| match element {
            Element::Space => Ok(()),
            Element::Punctuation(text) => self.p.expect(text),
            Element::Keyword(text) => self.p.expect_keyword(text),
            Element::Variable(variable) => self.variable(*variable, anchor == Some(variable.index)),
            Element::Params(variables) => self.params(variables),
            Element::Struct { variables, .. } => self.named_values(variables),
            Element::Optional { anchors, then, .. } if self.at_group(then) => {
                self.elements(then, if let [only] = anchors[..] { Some(only.index) } else { None })
            }
            Element::Optional { otherwise, .. } => self.elements(otherwise, None),
        })
    }

    fn at_group(&self, elements: &[Element]) -> bool {
        let at_element = |element: &Element| match element {
            Element::Space => None,
            Element::Punctuation(text) => Some(self.p.at(text)),
            Element::Keyword(text) => Some(self.p.at_keyword(text)),
            Element::Struct { variables, .. } => {
                Some(variables.iter().any(|it| self.p.at_keyword(self.def.params[it.index].name)))
            }
            Element::Optional { then, .. } => self.at_group(then).then_some(true),
            _ => element.variables().first().map(|&first| self.at_variable(first)),
        };
        elements.iter().find_map(at_element).unwrap_or(false)
    }

    fn at_variable(&self, Variable { index, style }: Variable) -> bool {
        at_value(self.p, &self.def.params[index].kind, style)
    }

    fn variable(&mut self, variable: Variable, is_due: bool) -> Result {
        let param = &self.def.params[variable.index];
        if is_due || param.is_required() || self.at_variable(variable) {
            self.values[variable.index] = value(self.p, &param.kind, variable.style)?;
        }
        Ok(())
    }

    /// Optional ones at the end may be left out with their commas.
    fn params(&mut self, variables: &[Variable]) -> Result {
        let params = self.def.params;
        for (position, &Variable { index, style }) in variables.iter().enumerate() {
            if position > 0 && !self.p.eat(",") {
                let is_short =
                    variables[position..].iter().any(|it| params[it.index].is_required());
                return if is_short { self.p.expect(",") } else { Ok(()) };
            }
            self.variable(
                Variable { index, style: style_in_list(&params[index].kind, style) },
                position + 1 == variables.len() && position > 0,
            )?;
        }
        Ok(())
    }

    fn named_values(&mut self, variables: &[Variable]) -> Result {
        let (params, values) = (self.def.params, &mut self.values);
        if at_closer(self.p) {
            return Ok(());
        }
        let names: Vec<_> = variables.iter().map(|it| params[it.index].name).collect();
        let mut seen = 0;
        self.p.comma_separated(|p| {
            let Variable { index, style } = variables[p.key(&names, &mut seen)?];
            values[index] = item(p, &params[index].kind, style)?;
            Ok(())
        })
    }
}

fn at_closer(p: &Parser<'_>) -> bool {
    p.at_end() || matches!(p.peek(), b'>' | b']' | b')' | b'}')
}

fn at_value(p: &Parser<'_>, kind: &ParamKind, style: Style) -> bool {
    match *kind.present() {
        _ if style == Style::DimensionList => p.at_dimension() || p.at("["),
        ParamKind::Bool => p.at_keyword("true") || p.at_keyword("false"),
        ParamKind::Int { .. } | ParamKind::Float => p.at_number(),
        ParamKind::String => p.at("\""),
        ParamKind::Type => p.at_type(),
        ParamKind::Enum(def) if style == Style::Plain => {
            p.at("\"") || def.value_of(p.peek_word()).is_some()
        }
        ParamKind::Shape => p.at_dimension(),
        ParamKind::List { item: ParamKind::List { .. }, .. } => p.at("["),
        ParamKind::List { item, .. } => at_value(p, item, style),
        _ => !at_closer(p) && !matches!(p.peek(), b',' | b':'),
    }
}

/// A value among others with commas between them, where a list needs brackets.
fn item(p: &mut Parser<'_>, kind: &ParamKind, style: Style) -> Result<ParamValue> {
    match (kind.present(), style_in_list(kind, style)) {
        (ParamKind::List { .. }, Style::Plain | Style::Qualified) => {
            p.enclosed("[", "]", |p| value(p, kind, style))
        }
        (_, style) => value(p, kind, style),
    }
}

fn value(p: &mut Parser<'_>, kind: &ParamKind, style: Style) -> Result<ParamValue> {
    let (ctx, loc) = (p.ctx(), p.loc());
    let mismatch = |found: &dyn std::fmt::Display| {
        Diagnostic::error(loc, format_args!("found {found}, but expected {kind}"))
    };
    Ok(match *kind {
        ParamKind::Optional(kind) => return value(p, kind, style),
        _ if style == Style::DimensionList => p.dimension_list()?.to_value(ctx),
        ParamKind::Bool => {
            let attr = ctx.attr(p.attr()?);
            ParamValue::Bool(attr.as_bool().ok_or_else(|| mismatch(&attr.brief()))?)
        }
        ParamKind::Int { min, max } => match p.integer()? {
            value if (min..=max).contains(&value) => ParamValue::Int(value),
            value => return Err(mismatch(&value)),
        },
        ParamKind::Float => ParamValue::Float(p.float(FloatFormat::F64)?),
        ParamKind::String => ParamValue::String(
            String::from_utf8(p.string()?.into()).map_err(|_| mismatch(&"other bytes"))?,
        ),
        ParamKind::Type => ParamValue::Type(p.ty()?),
        ParamKind::DeclaredAttr(def) if p.at("<") => def.parse(p)?.into(),
        ParamKind::Attr | ParamKind::DeclaredAttr(_) => ParamValue::Attr(p.attr()?),
        ParamKind::Enum(def) if style == Style::Qualified => {
            let attr = ctx.attr(p.attr()?);
            ParamValue::Int(def.decode(attr).ok_or_else(|| mismatch(&attr.brief()))?.into())
        }
        ParamKind::Enum(def) => ParamValue::Int(p.enum_value(def)?.into()),
        ParamKind::Shape => p.dimensions()?.to_value(ctx),
        ParamKind::List { item: kind, .. } => {
            let mut items = Vec::new();
            if !at_closer(p) {
                p.comma_separated(|p| item(p, kind, style).map(|value| items.push(value)))?;
            }
            ParamValue::List(items)
        }
    })
}

impl Parser<'_> {
    /// Takes `key =` for one of `keys` whose bit is not yet in `seen`, sets that bit, and returns
    /// the position of the key. There can be 64 keys.
    pub fn key(&mut self, keys: &[&str], seen: &mut u64) -> Result<usize> {
        let loc = self.loc();
        let position = keys
            .iter()
            .position(|key| self.eat_keyword(key))
            .ok_or_else(|| self.unexpected(format_args!("one of {}", crate::joined(keys, ", "))))?;
        if *seen >> position & 1 != 0 {
            return Err(Diagnostic::error(
                loc,
                format_args!("'{}' is given twice", keys[position]),
            ));
        }
        *seen |= 1 << position;
        self.expect("=").map(|()| position)
    }

    /// Takes `4x?x8`, or `[]` for no sizes.
    pub fn dimension_list(&mut self) -> Result<crate::Shape> {
        let mut sizes = crate::Shape::new();
        if self.eat("[") {
            return self.expect("]").map(|()| sizes);
        }
        sizes.push(self.dimension()?);
        while self.eat("x") {
            sizes.push(self.dimension()?);
        }
        Ok(sizes)
    }
}
