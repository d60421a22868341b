//! Compiles the assembly format of a type or an attribute.

use super::{ParamKind, ParametricDef};
use crate::decl::format_text::{FormatText, is_keyword};

/// How a parameter is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    /// An enum or a declared attribute, with its `#dialect.mnemonic`.
    Qualified,
    /// Integers as `4x?x8`.
    DimensionList,
}

/// A parameter, where a format mentions it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    pub index: usize,
    pub style: Style,
}

#[derive(Debug)]
pub(super) enum Element {
    /// Printed, and ignored when reading.
    Space,
    Punctuation(&'static str),
    Keyword(&'static str),
    Variable(Variable),
    /// Values with commas between them.
    Params(Vec<Variable>),
    /// Values with their names, in any order. If `is_full`, defaults are printed and spaces not.
    Struct {
        variables: Vec<Variable>,
        is_full: bool,
    },
    /// Printed if any anchor is explicit, and read if its first element is there.
    Optional {
        anchors: Vec<Variable>,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    },
}

impl Element {
    pub fn variables(&self) -> &[Variable] {
        match self {
            Self::Variable(variable) => std::slice::from_ref(variable),
            Self::Params(variables) | Self::Struct { variables, .. } => variables,
            _ => &[],
        }
    }
}

pub(super) fn compile(def: &ParametricDef) -> Result<Vec<Element>, String> {
    let Some(format) = def.format else { return Ok(Vec::new()) };
    let mut compiler =
        Compiler { def, text: FormatText::new(format), mentioned: vec![false; def.params.len()] };
    let elements = compiler.sequence(&mut Vec::new())?;
    if !compiler.text.rest().is_empty() {
        return Err(format!("cannot read \"{}\"", compiler.text.rest()));
    }
    match compiler.mentioned.iter().position(|&is_mentioned| !is_mentioned) {
        Some(index) => Err(format!("'{}' is missing", def.params[index].name)),
        None => Ok(elements),
    }
}

struct Compiler<'a> {
    def: &'a ParametricDef,
    text: FormatText,
    mentioned: Vec<bool>,
}

impl Compiler<'_> {
    /// Elements up to a `)` or the end. The variables of those marked `^` go to `anchors`.
    fn sequence(&mut self, anchors: &mut Vec<Variable>) -> Result<Vec<Element>, String> {
        let mut elements = Vec::new();
        while !matches!(self.text.rest().chars().next(), None | Some(')')) {
            if self.text.eat("`") {
                let (has_space, literal) = self.text.literal()?;
                elements.extend(has_space.then_some(Element::Space));
                elements.extend(literal.map(|it| {
                    if is_keyword(it) { Element::Keyword(it) } else { Element::Punctuation(it) }
                }));
            } else if self.text.eat("(") {
                elements.push(self.optional_group()?);
            } else {
                let element = self.directive()?;
                elements.extend(self.text.space_before_value().then_some(Element::Space));
                if let Element::Variable(Variable { index, style: Style::Plain }) = element
                    && self.def.params[index].kind == ParamKind::Shape
                {
                    self.text.omit_next_space();
                }
                if self.text.eat("^") {
                    anchors.extend(element.variables());
                }
                elements.push(element);
            }
        }
        Ok(elements)
    }

    fn optional_group(&mut self) -> Result<Element, String> {
        let (mut anchors, mut otherwise) = (Vec::new(), Vec::new());
        let then = self.sequence(&mut anchors)?;
        self.text.expect(")")?;
        if self.text.eat(":") {
            otherwise = self.parenthesized(|this| this.sequence(&mut Vec::new()))?;
        }
        self.text.expect("?")?;
        if anchors.is_empty() {
            return Err("an optional group has no anchor".into());
        }
        let inside = then.iter().chain(&otherwise).flat_map(Element::variables);
        match inside.map(|it| &self.def.params[it.index]).find(|param| param.is_required()) {
            Some(param) => Err(format!("'{}' is required, but in an optional group", param.name)),
            None => Ok(Element::Optional { anchors, then, otherwise }),
        }
    }

    fn parenthesized<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        self.text.expect("(")?;
        let result = inside(self)?;
        self.text.expect(")").map(|()| result)
    }

    fn directive(&mut self) -> Result<Element, String> {
        Ok(match self.text.word() {
            "params" => Element::Params(self.all_params()?),
            word @ ("struct" | "full-struct") => {
                let variables = self.parenthesized(Self::variables)?;
                crate::ensure_valid!(variables.len() <= 64, "a struct has more than 64 keys")?;
                Element::Struct { variables, is_full: word != "struct" }
            }
            word => Element::Variable(self.variable(word)?),
        })
    }

    /// `params`, or variables with commas between them.
    fn variables(&mut self) -> Result<Vec<Variable>, String> {
        let mut variables = Vec::new();
        loop {
            match self.text.word() {
                "params" => variables.extend(self.all_params()?),
                word => variables.push(self.variable(word)?),
            }
            if !self.text.eat(",") {
                return Ok(variables);
            }
        }
    }

    fn all_params(&mut self) -> Result<Vec<Variable>, String> {
        (0..self.def.params.len()).map(|index| self.mention(index, Style::Plain)).collect()
    }

    /// The variable that starts with `word`.
    fn variable(&mut self, word: &'static str) -> Result<Variable, String> {
        let style = match word {
            "qualified" => Style::Qualified,
            "custom" => self.text.expect("<DimensionList>").map(|()| Style::DimensionList)?,
            _ => Style::Plain,
        };
        let word = match style {
            Style::Plain => word,
            _ => self.parenthesized(|this| Ok(this.text.word()))?,
        };
        let index = word.strip_prefix('$').and_then(|name| self.def.param_index(name));
        self.mention(index.ok_or_else(|| format!("'{word}' is no parameter"))?, style)
    }

    fn mention(&mut self, index: usize, style: Style) -> Result<Variable, String> {
        let param = &self.def.params[index];
        let holds_sizes = matches!(
            param.kind.present(),
            ParamKind::Shape | ParamKind::List { item: ParamKind::Int { .. }, .. }
        );
        if style == Style::DimensionList && !holds_sizes {
            return Err(format!("'{}' is no list of sizes", param.name));
        }
        if std::mem::replace(&mut self.mentioned[index], true) {
            return Err(format!("'{}' is there twice", param.name));
        }
        Ok(Variable { index, style })
    }
}

/// The style of a variable among others with commas between them, where no element type follows a shape.
pub(super) fn style_in_list(kind: &ParamKind, style: Style) -> Style {
    if *kind.present() == ParamKind::Shape { Style::DimensionList } else { style }
}
