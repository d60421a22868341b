//! Declaring dialects and ops as constant data. Start at [`ops!`](crate::ops).

pub mod attr_classes;
mod builders;
pub mod constraints;
mod dialect;
mod extension;
pub(crate) mod format;
pub(crate) mod format_text;
mod keys;
mod lookup;
mod macros;
mod signature;

use std::any::Any;
use std::sync::OnceLock;

pub use attr_classes::{AttrClass, AttrForm};
pub use constraints::TypeConstraint;
pub use dialect::Dialect;
pub(crate) use extension::Extensions;
pub use extension::{AnyInterface, DialectExtension, RegistrationError};
pub use keys::{AttrKey, OperandIndex, OperandKey};
pub use signature::{
    Arity, AttrDef, DefaultValue, PartDef, SEGMENT_SIZES, Signature, TypeRule, ValueDef,
};

use crate::parse::Draft;
use crate::print::ResultNames;
use crate::{
    Context, Ir, NamedAttr, Op, OpId, OpState, Parser, Printer, Result, SymbolTables, Syntax,
};

const MAX_INTERFACES: usize = 10;

/// A property of an op that generic code may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// It ends its block.
    Terminator,
    /// It is a terminator that hands its operands to the enclosing op.
    ReturnLike,
    /// Its regions use no value from outside it.
    IsolatedFromAbove,
    /// Its regions may use values from outside it, but no rewrite introduces such a use: they keep
    /// their own constants.
    SelfContained,
    /// It defines the symbol in its `sym_name`, if it has one.
    Symbol,
    /// The symbols directly inside it have distinct names, and references resolve to them.
    SymbolTable,
    /// Each region has at most one block.
    SingleBlock,
    /// Its blocks need no terminator.
    NoTerminator,
    /// In its regions a use may come before its definition.
    GraphRegions,
    /// Its regions have no arguments.
    NoRegionArguments,
    /// All its variadic operands have the same length, so it needs no segment sizes.
    SameVariadicSize,
    /// The order of its operands does not matter.
    Commutative,
    /// Its one result is the value of its first attribute.
    Constant,
    /// It reads and writes no memory.
    NoMemoryEffect,
    /// It may run where the program would not have run it: it always ends, with defined behaviour.
    Speculatable,
    /// Its effects include those of the ops in its regions.
    RecursiveEffects,
    /// Its results depend on the op that holds it, so it does not repeat an equal op further out.
    DependsOnParent,
}

impl Trait {
    /// Every trait.
    pub const ALL: &[Self] = &[
        Self::Terminator,
        Self::ReturnLike,
        Self::IsolatedFromAbove,
        Self::SelfContained,
        Self::Symbol,
        Self::SymbolTable,
        Self::SingleBlock,
        Self::NoTerminator,
        Self::GraphRegions,
        Self::NoRegionArguments,
        Self::SameVariadicSize,
        Self::Commutative,
        Self::Constant,
        Self::NoMemoryEffect,
        Self::Speculatable,
        Self::RecursiveEffects,
        Self::DependsOnParent,
    ];
}

/// The traits of an op that only computes its results.
pub const PURE: &[Trait] = &[Trait::NoMemoryEffect, Trait::Speculatable];

/// Reads an op's custom form, after its name, into the state.
pub type ParseFn = fn(&mut Parser<'_>, &mut OpState) -> Result;
/// Prints an op's custom form, or a part of it.
pub type PrintFn = fn(&mut Printer<'_>, Op<'_>);
/// The minimum version that one use of an op needs beyond that of its kind, types and attributes,
/// with the feature that needs it.
pub type MinVersionFn = fn(Op<'_>) -> Option<(Syntax, &'static str)>;
/// Puts an op with the same meaning in the place of a verified one.
pub type ReplaceFn = fn(&mut Ir, OpId);

/// A hand-written part of a format: `custom<Name>($a, type($b))`. The arguments only say which
/// parts of the op it takes care of.
#[derive(Debug)]
pub struct Directive {
    /// The name between the angle brackets.
    pub name: &'static str,
    /// Reads the part.
    pub parse: fn(&mut Parser<'_>, &mut Draft) -> Result,
    /// Prints the part. The space before it is printed already.
    pub print: PrintFn,
}

/// Rules that relate several ops, checked once for all the ops that declare them. The function gets
/// the root of the verification, those ops in program order, and a callback for errors.
#[derive(Debug)]
pub struct JointRules(pub for<'a> fn(Op<'a>, &[Op<'a>], &mut ReportError<'_>));
/// Reports an error on an op.
pub type ReportError<'r> = dyn FnMut(Op<'_>, crate::Diagnostic) + 'r;

/// How an op's custom form is defined.
#[derive(Clone, Copy, Debug)]
pub enum CustomForm {
    /// It has only the generic form.
    None,
    /// See [`OpDef::format`].
    Format(&'static str),
    /// See [`OpDef::syntax`].
    Hooks(ParseFn, PrintFn),
}

/// The declaration of an op. [`ops!`](crate::ops) makes one and calls its builder methods.
pub struct OpDef {
    /// The full name, such as `tosa.add`.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// Its operands, results, attributes, regions and successors, shared with its family.
    pub signature: &'static Signature,
    /// Its custom form.
    pub form: CustomForm,
    /// The first generation that has the op.
    pub since: Syntax,
    /// The names of the ops that may hold it; any op if empty.
    pub parents: &'static [&'static str],
    /// See [`implicit_terminator`](Self::implicit_terminator).
    pub implicit_terminator: Option<&'static OpDef>,
    pub(crate) directives: &'static [Directive],
    pub(crate) default_dialect: &'static str,
    pub(crate) generic_until: Option<Syntax>,
    pub(crate) properties_since: Syntax,
    pub(crate) prints_generic: Option<fn(Op<'_>, Syntax) -> bool>,
    pub(crate) verify: Option<fn(Op<'_>) -> Result>,
    pub(crate) verify_also: Option<fn(Op<'_>) -> Result>,
    pub(crate) verify_symbols: Option<fn(Op<'_>, &SymbolTables) -> Result>,
    pub(crate) joint_rules: Option<&'static JointRules>,
    pub(crate) upgrade: Option<fn(&Context, &mut OpState) -> Result>,
    pub(crate) name_results: Option<fn(Op<'_>, &mut ResultNames<'_>)>,
    pub(crate) argument_name: Option<fn(Op<'_>, usize) -> &'static str>,
    pub(crate) derived_attr: Option<fn(Op<'_>) -> Option<NamedAttr>>,
    pub(crate) min_version: Option<MinVersionFn>,
    pub(crate) dropped_in: Option<(Syntax, ReplaceFn)>,
    traits: u32,
    interfaces: [Option<AnyInterface>; MAX_INTERFACES],
    plan: OnceLock<Box<format::Plan>>,
}

impl OpDef {
    /// An op with no traits, hooks or custom form.
    pub const fn new(name: &'static str, doc: &'static str, signature: &'static Signature) -> Self {
        Self {
            name,
            doc,
            signature,
            form: CustomForm::None,
            since: Syntax::OLDEST,
            parents: &[],
            implicit_terminator: None,
            directives: &[],
            default_dialect: "",
            generic_until: None,
            properties_since: Syntax::OLDEST,
            prints_generic: None,
            verify: None,
            verify_also: None,
            verify_symbols: None,
            joint_rules: None,
            upgrade: None,
            name_results: None,
            argument_name: None,
            derived_attr: None,
            min_version: None,
            dropped_in: None,
            traits: 0,
            interfaces: [None; MAX_INTERFACES],
            plan: OnceLock::new(),
        }
    }

    /// Adds traits.
    pub const fn traits(mut self, mut traits: &[Trait]) -> Self {
        while let [first, rest @ ..] = traits {
            self.traits |= 1 << *first as u32;
            traits = rest;
        }
        self
    }

    /// Attaches an interface: a value of any type, which [`interface`](Self::interface) finds by
    /// that type. A later one of a type hides an earlier one, so an op can override its family.
    pub const fn with(mut self, interface: AnyInterface) -> Self {
        let mut index = MAX_INTERFACES - 1;
        assert!(self.interfaces[index].is_none(), "too many interfaces");
        while index > 0 {
            self.interfaces[index] = self.interfaces[index - 1];
            index -= 1;
        }
        self.interfaces[0] = Some(interface);
        self
    }

    /// Gives the op a custom form in MLIR's assembly format language.
    ///
    /// | Element | Meaning |
    /// | --- | --- |
    /// | `` `word` ``, `` `,` `` | A keyword or punctuation. `` ` ` `` and an empty literal add and remove a space. |
    /// | `$name` | An operand, attribute, region or successor, by its declared name. |
    /// | `operands`, `regions`, `successors` | All of them. |
    /// | `type(x)`, `functional-type(x, y)` | The types of `$name`, `operands` or `results`. |
    /// | `qualified(x)` | An attribute or type with its `#dialect.name` or `!dialect.name`. |
    /// | `attr-dict`, `attr-dict-with-keyword` | The attributes that nothing else prints. |
    /// | `prop-dict` | From llvm24 on, those of them that are inherent, as `<a = 1>`. |
    /// | `(a b^ c)?`, `(a b^):(c)?` | A group that is printed if its anchor `b` is present. |
    /// | `` oilist(`a` $x \| `b` $y) `` | Optional clauses in any order. |
    /// | `newest(...)` | Optional groups that older generations write in the dictionary instead. |
    /// | `custom<Name>(...)` | One of the op's [`directives`](Self::directives). |
    ///
    /// A type that the format leaves out must follow from a type rule or an exact constraint.
    pub const fn format(mut self, format: &'static str) -> Self {
        self.form = CustomForm::Format(format);
        self
    }

    /// The hand-written parts of the [`format`](Self::format).
    pub const fn directives(mut self, directives: &'static [Directive]) -> Self {
        self.directives = directives;
        self
    }

    /// Gives the op a hand-written custom form. `print` starts right after the op's name.
    pub const fn syntax(mut self, parse: ParseFn, print: PrintFn) -> Self {
        self.form = CustomForm::Hooks(parse, print);
        self
    }

    /// The op had no custom form up to this generation. Its generic form inside an op in custom
    /// form then tells that the text is that old.
    pub const fn generic_until(mut self, syntax: Syntax) -> Self {
        self.generic_until = Some(syntax);
        self
    }

    /// Before this generation, the generic form has the inherent attributes among the others, and no
    /// `<{...}>`.
    pub const fn properties_since(mut self, syntax: Syntax) -> Self {
        self.properties_since = syntax;
        self
    }

    /// Prints the generic form instead of the custom one where `test` holds.
    pub const fn generic_if(mut self, test: fn(Op<'_>, Syntax) -> bool) -> Self {
        self.prints_generic = Some(test);
        self
    }

    /// The rules beyond the declaration. When it runs, the op, its parent, its children and the
    /// ops that define its operands are known to match their declarations.
    pub const fn verify(mut self, rules: fn(Op<'_>) -> Result) -> Self {
        self.verify = Some(rules);
        self
    }

    /// Rules that run once those of [`verify`](Self::verify) hold, so that a family can have some in
    /// common while each of its ops has its own.
    pub const fn verify_also(mut self, rules: fn(Op<'_>) -> Result) -> Self {
        self.verify_also = Some(rules);
        self
    }

    /// Checks the op's symbol references. It runs when the enclosing symbol table is verified.
    pub const fn verify_symbols(mut self, rules: fn(Op<'_>, &SymbolTables) -> Result) -> Self {
        self.verify_symbols = Some(rules);
        self
    }

    /// Rules that would take a walk for each op if each checked them alone. When they run, every op
    /// is known to match its declaration.
    pub const fn verify_together(mut self, rules: &'static JointRules) -> Self {
        self.joint_rules = Some(rules);
        self
    }

    /// Rewrites or refuses an older spelling, after either form is read. Nothing is verified yet.
    pub const fn upgrade(mut self, upgrade: fn(&Context, &mut OpState) -> Result) -> Self {
        self.upgrade = Some(upgrade);
        self
    }

    /// Suggests names for the results, such as `%c0`.
    pub const fn name_results(mut self, name: fn(Op<'_>, &mut ResultNames<'_>)) -> Self {
        self.name_results = Some(name);
        self
    }

    /// Suggests a name for the argument at each index of its regions, such as `%in`.
    pub const fn name_arguments(mut self, name: fn(Op<'_>, usize) -> &'static str) -> Self {
        self.argument_name = Some(name);
        self
    }

    /// An attribute that follows from the rest of the op, and that the generic form shows because MLIR's does. It is
    /// not stored, so the op's [`upgrade`](Self::upgrade) should drop it. The op matches its declaration.
    pub const fn derived_attr(mut self, derive: fn(Op<'_>) -> Option<NamedAttr>) -> Self {
        self.derived_attr = Some(derive);
        self
    }

    /// Marks the op as unknown to earlier generations.
    pub const fn since(mut self, syntax: Syntax) -> Self {
        self.since = syntax;
        self
    }

    /// Marks the op as unknown to this generation and later ones; see [`Syntax::replace_dropped_ops`].
    pub const fn dropped_in(mut self, syntax: Syntax, replace: ReplaceFn) -> Self {
        self.dropped_in = Some((syntax, replace));
        self
    }

    /// For an op that needs a later generation in some uses, such as with a rank that was allowed
    /// later.
    pub const fn min_version(mut self, min_version: MinVersionFn) -> Self {
        self.min_version = Some(min_version);
        self
    }

    /// Allows the op only directly inside ops with these names.
    pub const fn parents(mut self, names: &'static [&'static str]) -> Self {
        self.parents = names;
        self
    }

    /// Each region is one block that ends with `terminator`, which a format adds when it is left
    /// out and leaves out when it has no operands or attributes.
    pub const fn implicit_terminator(mut self, terminator: &'static OpDef) -> Self {
        self.implicit_terminator = Some(terminator);
        self.traits(&[Trait::SingleBlock])
    }

    /// Ops of this dialect are written without its name directly inside the op's regions.
    pub const fn default_dialect(mut self, dialect: &'static str) -> Self {
        self.default_dialect = dialect;
        self
    }

    /// Its [`default_dialect`](Self::default_dialect); empty if it has none.
    pub const fn inner_dialect(&self) -> &'static str {
        self.default_dialect
    }

    /// Whether the op has a trait.
    #[inline]
    pub const fn has(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 != 0
    }

    /// The interface of type `T`, if the op is declared with one. [`Op::interface`] also finds those
    /// that a [`DialectExtension`] attaches.
    #[inline]
    pub fn interface<T: Any>(&self) -> Option<&'static T> {
        self.interfaces
            .iter()
            .map_while(|&slot| slot)
            .find_map(|found| (found as &dyn Any).downcast_ref())
    }

    /// The part of the name before the first dot.
    #[inline]
    pub fn dialect_name(&self) -> &'static str {
        // For such short names, a plain loop is faster than `split_once`.
        &self.name[..self.name.bytes().position(|byte| byte == b'.').unwrap_or(0)]
    }

    /// Whether it has a hand-written verifier, which may read more of its operands than their types.
    pub fn has_own_rules(&self) -> bool {
        self.verify.is_some() || self.verify_also.is_some() || self.joint_rules.is_some()
    }

    /// The first paragraph of the doc comment, on one line.
    pub fn summary(&self) -> String {
        doc_summary(self.doc)
    }

    /// Says what is wrong with the declaration's format or type rules, if anything.
    pub fn check(&self) -> Result<(), String> {
        format::Plan::compile(self).map(drop)
    }

    #[inline]
    pub(crate) fn plan(&self) -> &format::Plan {
        self.plan.get_or_init(|| match format::Plan::compile(self) {
            Ok(plan) => Box::new(plan),
            Err(error) => panic!("the declaration of '{}' is wrong: {error}", self.name),
        })
    }
}

impl PartialEq for OpDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpDef {}

impl std::hash::Hash for OpDef {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The first paragraph of a doc comment, on one line.
pub fn doc_summary(doc: &str) -> String {
    doc.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A doc comment as Markdown.
pub fn doc_text(doc: &str) -> String {
    doc.lines()
        .map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}

/// A typed view of the ops of one family; [`ops!`](crate::ops) declares one for each.
pub trait OpView<'a>: Copy {
    /// The view, if `op` is of the family.
    fn new(op: Op<'a>) -> Option<Self>;
}
