//! Dialect types and attributes that are declared by their parameters. Start at
//! [`types!`](crate::types!) and [`attrs!`](crate::attrs!).

mod format;
mod hooks;
mod macros;
mod parse;
mod print;
#[cfg(test)]
mod tests;
mod values;

use std::any::Any;
use std::sync::OnceLock;

use format::Element;
use hooks::AnyHooks;
pub use hooks::{Arguments, Hooks, IntoDefault};
pub use values::{ParamKind, ParamValue, Parameter};

use crate::{AttrKind, Context, Diagnostic, Parser, Part, Printer, Result, Syntax, TypeKind};

/// A table that [`types!`](crate::types!) or [`attrs!`](crate::attrs!) made.
pub type ParametricTable = &'static [&'static ParametricDef];

/// The declaration of a dialect's type or attribute.
pub struct ParametricDef {
    /// `dialect.name`
    pub name: &'static str,
    /// What follows `!dialect.` or `#dialect.` in text.
    pub mnemonic: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its parameters.
    pub params: &'static [ParamDef],
    /// Its assembly format, unless hooks both read and write it.
    pub format: Option<&'static str>,
    /// The first generation that has it.
    pub since: Syntax,
    hooks: &'static dyn AnyHooks,
    elements: OnceLock<Vec<Element>>,
}

/// The declaration of a parameter.
#[derive(Debug)]
pub struct ParamDef {
    /// Its name in formats, text and bindings.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// What it holds.
    pub kind: ParamKind,
    /// Makes the value that it has when it is left out.
    pub default: Option<fn(&Context) -> ParamValue>,
}

impl ParamDef {
    /// Whether it must be given.
    pub fn is_required(&self) -> bool {
        self.default.is_none() && !matches!(self.kind, ParamKind::Optional(_))
    }

    /// Whether a value says more than leaving the parameter out.
    fn is_explicit(&self, ctx: &Context, value: &ParamValue) -> bool {
        *value != ParamValue::Absent && self.default.is_none_or(|default| default(ctx) != *value)
    }
}

impl ParametricDef {
    /// For the macros.
    #[doc(hidden)]
    pub const fn new<T: Any>(
        name: &'static str,
        doc: &'static str,
        params: &'static [ParamDef],
        hooks: &'static Hooks<T>,
    ) -> Self {
        let format = match hooks.format {
            Some(format) => Some(format),
            None if hooks.parse.is_some() && hooks.print.is_some() => None,
            None if params.is_empty() => Some(""),
            None => Some("`<` struct(params) `>`"),
        };
        let Hooks { mnemonic, since, .. } = *hooks;
        Self { name, mnemonic, doc, params, format, since, hooks, elements: OnceLock::new() }
    }

    /// The name of its dialect.
    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').unwrap_or_default().0
    }

    /// The position of the parameter with a given name.
    pub fn param_index(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| param.name == name)
    }

    /// Verifies and interns the type or attribute with these values, in the order of the
    /// parameters. One that is [absent](ParamValue::Absent), or past the end, gets its default.
    pub fn get(&'static self, ctx: &Context, values: Vec<ParamValue>) -> Result<Part, String> {
        if values.len() > self.params.len() {
            let params = crate::counted(self.params.len(), "parameter");
            return Err(format!("'{}' has {params}, but got {}", self.name, values.len()));
        }
        self.hooks.get(Arguments::new(ctx, self, values))
    }

    /// For the macros.
    #[doc(hidden)]
    pub fn verify(&self, value: &dyn Any, ctx: &Context) -> Result<(), String> {
        self.hooks.verify(value, ctx)
    }

    /// Says what is wrong with the format, which would otherwise panic at its first use.
    pub fn check(&self) -> Result<(), String> {
        format::compile(self).map(drop)
    }

    fn elements(&self) -> &[Element] {
        self.elements.get_or_init(|| {
            format::compile(self)
                .unwrap_or_else(|error| panic!("the format of '{}' is wrong: {error}", self.name))
        })
    }

    /// Reads what follows the mnemonic.
    pub(crate) fn parse(&'static self, p: &mut Parser<'_>) -> Result<Part> {
        // The verifier's errors point inside the brackets.
        let loc = p.loc().advanced(usize::from(p.at("<")));
        let made = match self.hooks.parse(p)? {
            Some(made) => made,
            None => self.get(p.ctx(), parse::values(p, self)?),
        };
        made.map_err(|message| Diagnostic::error(loc, message))
    }
}

impl PartialEq for ParametricDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ParametricDef {}

impl std::fmt::Debug for ParametricDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// A type or an attribute together with its declaration, for code that is generic over all.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a> {
    def: &'static ParametricDef,
    value: &'a dyn Any,
}

impl<'a> Declared<'a> {
    /// For the macros.
    #[doc(hidden)]
    pub fn new(def: &'static ParametricDef, value: &'a dyn Any) -> Self {
        Self { def, value }
    }

    /// The declaration.
    pub fn def(self) -> &'static ParametricDef {
        self.def
    }

    /// The value of each parameter, from which [`ParametricDef::get`] makes it again.
    pub fn values(self, ctx: &Context) -> Vec<ParamValue> {
        self.def.hooks.values(self.value, ctx)
    }

    /// Prints the mnemonic and what follows it.
    pub fn print(self, p: &mut Printer<'_>) {
        p.text(self.def.mnemonic);
        if !self.def.hooks.print(self.value, p) {
            print::values(p, self.def, &self.values(p.ctx()));
        }
    }

    pub(crate) fn for_each_child(self, visit: &mut dyn FnMut(Part)) {
        self.def.hooks.walk_stored(self.value, visit);
    }

    pub(crate) fn since(self) -> Syntax {
        self.def.since.max(self.def.hooks.walk_stored(self.value, &mut |_| {}))
    }
}

impl Part {
    /// This type or attribute with its declaration, if it has one.
    pub fn declared(self, ctx: &Context) -> Option<Declared<'_>> {
        match self {
            Self::Type(id) => match ctx.ty(id).kind() {
                TypeKind::Dialect(ty) => ty.declared(),
                _ => None,
            },
            Self::Attr(id) => match ctx.attr(id).kind() {
                AttrKind::Dialect(attr) => attr.declared(),
                _ => None,
            },
        }
    }
}
