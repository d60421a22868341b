//! The declaration of a dialect.

use std::any::Any;

use super::{AnyInterface, OpDef};
use crate::attrs::EnumDef;
use crate::parametric::{ParametricDef, ParametricTable};
use crate::{AttrId, Parser, Result, Syntax, TypeId};

/// Reads what follows the mnemonic of a dialect's type or attribute. It returns `None`, having
/// read nothing, for a mnemonic that it does not know.
pub type ParseMember<Id> = fn(&mut Parser<'_>, mnemonic: &str) -> Result<Option<Id>>;

/// A named set of ops, types and attributes.
///
/// ```
/// use tilir_ir::Dialect;
///
/// static DIALECT: Dialect = Dialect { op_tables: &[], ..Dialect::new("demo", "An example.") };
/// assert!(tilir_ir::Context::new(&[&DIALECT]).dialect("demo").is_some());
/// ```
#[derive(Clone, Copy)]
pub struct Dialect {
    /// The prefix of its ops' names.
    pub name: &'static str,
    /// One sentence for the reference.
    pub summary: &'static str,
    /// The tables that [`ops!`](crate::ops) made.
    pub op_tables: &'static [&'static [&'static OpDef]],
    /// Ops that are only read: each has an [`upgrade`](OpDef::upgrade) to one of today's.
    pub former_ops: &'static [&'static OpDef],
    /// Its enum attributes.
    pub enums: &'static [&'static EnumDef],
    /// The tables that [`types!`](crate::types!) made.
    pub type_tables: &'static [ParametricTable],
    /// The tables that [`attrs!`](crate::attrs!) made.
    pub attr_tables: &'static [ParametricTable],
    /// The newest generation whose tools have its types and attributes.
    pub newest_syntax: Syntax,
    /// Reads its types that are not declared.
    pub parse_type: Option<ParseMember<TypeId>>,
    /// Reads its attributes that are not declared, and former spellings of enums.
    pub parse_attr: Option<ParseMember<AttrId>>,
    /// Whether an undeclared op of a given name is accepted in generic form.
    pub passes_through: fn(&str) -> bool,
    /// Says why an op, or a type or attribute with its `!` or `#`, of a given full name is not
    /// known, where there is more to say than that it is unknown.
    pub explain_unknown: fn(&str) -> Option<String>,
    /// Values of any type, which [`interface`](Self::interface) finds by that type.
    pub interfaces: &'static [AnyInterface],
}

impl Dialect {
    /// A dialect with nothing in it, for `..` syntax.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            op_tables: &[],
            former_ops: &[],
            enums: &[],
            type_tables: &[],
            attr_tables: &[],
            newest_syntax: Syntax::NEWEST,
            parse_type: None,
            parse_attr: None,
            passes_through: |_| false,
            explain_unknown: |_| None,
            interfaces: &[],
        }
    }

    /// Its ops, in the order of declaration.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDef> + use<> {
        self.op_tables.iter().copied().flatten().copied()
    }

    /// Its declared types.
    pub fn types(&self) -> impl Iterator<Item = &'static ParametricDef> + use<> {
        self.type_tables.iter().copied().flatten().copied()
    }

    /// Its declared attributes, other than enums.
    pub fn attrs(&self) -> impl Iterator<Item = &'static ParametricDef> + use<> {
        self.attr_tables.iter().copied().flatten().copied()
    }

    /// The interface of type `T`, if the dialect is declared with one; see also
    /// [`Context::dialect_interface`](crate::Context::dialect_interface).
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces.iter().find_map(|&found| (found as &dyn Any).downcast_ref())
    }
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
