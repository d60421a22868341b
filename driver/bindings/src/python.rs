//! What ops, types and attributes are called in Python, and the parameters of their builders. The extension
//! module and its generated stubs both come from here.

use std::collections::HashMap;
use std::sync::LazyLock;

use tilir_ir::attrs::{EnumCase, EnumDef};
use tilir_ir::decl::{Arity, AttrForm};
use tilir_ir::parametric::{ParamDef, ParamKind, ParametricDef};
use tilir_ir::{Context, Dialect, OpDef};

/// Where MLIR's and ptoas's modules depart from the rules below.
const EXCEPTIONS: &str = include_str!("python_names.txt");

/// Python's keywords, and what MLIR's op classes use themselves. Such a name gets an underscore.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif",
    "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda",
    "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield", "None",
    "True", "False", "attributes", "callable", "context", "create", "get_asm", "ip", "issubclass",
    "loc", "operands", "operation", "print", "regions", "results", "self", "type", "verify",
];

/// The words on the line of [`EXCEPTIONS`] for an op or an enum.
fn exceptions(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    static ROWS: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| EXCEPTIONS.lines().filter_map(|line| line.split_once(' ')).collect());
    ROWS.get(name).copied().unwrap_or_default().split_whitespace()
}

fn identifier(name: &str) -> String {
    let is_reserved = RESERVED.contains(&name);
    let start = if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    [start, &name.replace(['.', '-'], "_"), if is_reserved { "_" } else { "" }].concat()
}

fn camel_case(name: &str) -> String {
    let words = name.split(['_', '.']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// What an op's function calls a parameter of its class: `overflow_flags` for `overflowFlags`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && snake.ends_with(|last| last != '_') {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

fn mnemonic(def: &OpDef) -> &'static str {
    def.name.split_once('.').unwrap_or_default().1
}

/// The class of an op, such as `AddIOp`.
pub fn class_name(def: &OpDef) -> String {
    exceptions(def.name).next().map_or_else(|| camel_case(mnemonic(def)) + "Op", String::from)
}

/// The function that builds an op and returns its results, such as `addi`.
pub fn function_name(def: &OpDef) -> String {
    identifier(mnemonic(def))
}

/// The part of an op that a parameter or a property stands for, by its declared index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A group of results; a builder takes their types.
    Result(usize),
    /// A group of operands.
    Operand(usize),
    /// An inherent attribute.
    Attr(usize),
    /// A successor, or all that remain.
    Successor(usize),
    /// A region, or all that remain; a builder takes the number of those.
    Region(usize),
}

/// A parameter of a builder, or a property of an op's class.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name in Python.
    pub name: String,
    /// What it stands for.
    pub part: Part,
    /// How many of that the op has. An attribute with a default is optional.
    pub arity: Arity,
}

/// Every declared part of an op.
pub fn properties(def: &OpDef) -> Vec<Member> {
    let signature = def.signature;
    let mut members = Vec::new();
    let mut add = |name, part, arity| members.push(Member { name: identifier(name), part, arity });
    (0..).zip(signature.results).for_each(|(at, it)| add(it.name, Part::Result(at), it.arity));
    (0..).zip(signature.operands).for_each(|(at, it)| add(it.name, Part::Operand(at), it.arity));
    for (at, attr) in signature.attrs.iter().enumerate() {
        let is_required = attr.is_required() && attr.form != AttrForm::Unit;
        add(attr.name, Part::Attr(at), if is_required { Arity::One } else { Arity::Optional });
    }
    (0..)
        .zip(signature.successors)
        .for_each(|(at, it)| add(it.name, Part::Successor(at), it.arity));
    (0..).zip(signature.regions).for_each(|(at, it)| add(it.name, Part::Region(at), it.arity));
    members
}

/// The parameters of an op's builder, before `results`, `loc` and `ip`.
#[derive(Clone, Debug)]
pub struct Parameters {
    /// The positional parameters, which are required, and then those by keyword only.
    pub members: Vec<Member>,
    /// How many are positional.
    pub positional: usize,
    /// Whether the result types are not among them, and are inferred unless `results` gives them.
    pub infers_results: bool,
}

impl Parameters {
    /// Unless `python_names.txt` says otherwise, the positional parameters are the
    /// result types if the declaration does not imply them, then the operands, attributes
    /// and successors that are not optional.
    ///
    /// # Panics
    /// If the exceptions name a part that the op lacks.
    pub fn of(def: &OpDef) -> Self {
        let mut rest = properties(def);
        rest.retain_mut(|member| {
            if let Part::Region(_) = member.part {
                member.name.insert_str(0, "num_");
                return member.arity == Arity::Variadic;
            }
            true
        });
        let mut listed = exceptions(def.name).skip(1).peekable();
        let mut members: Vec<_> = if listed.peek().is_some() {
            let take = |word: &str| {
                let (name, declared) = word.split_once('=').unwrap_or((word, word));
                let at = rest.iter().position(|member| member.name == declared);
                let at = at.unwrap_or_else(|| panic!("'{}' has no part '{declared}'", def.name));
                Member { name: name.into(), ..rest.remove(at) }
            };
            listed.filter(|&word| word != "*").map(take).collect()
        } else {
            let is_implied = |result: &tilir_ir::decl::ValueDef| {
                result.rule.is_some() && result.arity == Arity::One
            };
            let implies_results = def.signature.results.iter().all(is_implied);
            let is_positional = |member: &mut Member| match member.part {
                Part::Result(_) => !implies_results,
                _ => member.arity != Arity::Optional,
            };
            rest.extract_if(.., is_positional).collect()
        };
        let positional = members.len();
        let infers_results =
            rest.extract_if(.., |member| matches!(member.part, Part::Result(_))).count() > 0;
        members.append(&mut rest);
        Self { members, positional, infers_results }
    }
}

/// An enum as Python sees it.
#[derive(Clone, Debug)]
pub struct Enum {
    /// The class of its members, such as `PIPE`.
    pub name: &'static str,
    /// The class of its attributes, such as `PipeAttr`, unless they are integer attributes.
    pub attr_class: Option<String>,
    /// The name and the value of each member.
    pub members: Vec<(String, u64)>,
}

impl Enum {
    /// The class of the members of `def`, an enum of `dialect`.
    pub fn name_of(dialect: &str, def: &EnumDef) -> &'static str {
        exceptions(&format!("{dialect}.{}", def.name)).next().unwrap_or(def.name)
    }

    /// The class of its attributes.
    pub fn attr_class_of(dialect: &str, def: &EnumDef) -> Option<String> {
        let name = Self::name_of(dialect, def);
        let is_capitals = !name.contains(char::is_lowercase);
        def.dialect_and_mnemonic()
            .map(|_| format!("{}Attr", if is_capitals { def.name } else { name }))
    }

    /// By default a member is named after its keyword, in camel case for `pto`.
    pub fn of(dialect: &str, def: &EnumDef) -> Self {
        let words: Vec<_> = exceptions(&format!("{dialect}.{}", def.name)).skip(1).collect();
        let name = |case: &EnumCase| {
            let own =
                words.iter().find_map(|word| word.strip_prefix(case.keyword)?.strip_prefix('='));
            identifier(&match own {
                Some(name) => name.into(),
                None if words.contains(&"UPPER") => case.keyword.to_uppercase(),
                None if dialect == "pto" && case.keyword.starts_with(char::is_lowercase) => {
                    camel_case(case.keyword)
                }
                None => case.keyword.into(),
            })
        };
        Self {
            name: Self::name_of(dialect, def),
            attr_class: Self::attr_class_of(dialect, def),
            members: def.cases.iter().map(|case| (name(case), case.value)).collect(),
        }
    }
}

/// A declared type or attribute as Python sees it.
#[derive(Clone, Debug)]
pub struct Parametric {
    /// The declaration.
    pub def: &'static ParametricDef,
    /// Whether it is a type, rather than an attribute.
    pub is_type: bool,
    /// Its class, such as `TileBufType`.
    pub class_name: String,
    /// The name of each parameter, as an argument of `get` and as a property.
    pub parameters: Vec<String>,
}

impl Parametric {
    /// The types of a dialect, and then its attributes.
    pub fn all(ctx: &Context, dialect: &Dialect) -> Vec<Self> {
        let types = ctx.types_of(dialect).map(|def| Self::of(def, true));
        types.chain(ctx.attrs_of(dialect).map(|def| Self::of(def, false))).collect()
    }

    fn of(def: &'static ParametricDef, is_type: bool) -> Self {
        let (sigil, suffix) = if is_type { ('!', "Type") } else { ('#', "Attr") };
        let usual = || camel_case(&def.name[def.dialect_name().len()..]) + suffix;
        let exception = exceptions(&format!("{sigil}{}", def.name)).next();
        let parameters = def.params.iter().map(Self::parameter_name).collect();
        Self { def, is_type, class_name: exception.map_or_else(usual, String::from), parameters }
    }

    /// What a parameter is called.
    pub fn parameter_name(param: &ParamDef) -> String {
        identifier(param.name)
    }
}

fn enum_in(kind: &ParamKind) -> Option<&'static EnumDef> {
    match *kind {
        ParamKind::Enum(def) => Some(def),
        ParamKind::List { item, .. } | ParamKind::Optional(item) => enum_in(item),
        _ => None,
    }
}

/// The enums of a dialect: those that it lists, and those that only its declarations have.
pub fn enums(ctx: &Context, dialect: &Dialect) -> Vec<&'static EnumDef> {
    let mut all = dialect.enums.to_vec();
    let params = ctx.types_of(dialect).chain(ctx.attrs_of(dialect)).flat_map(|def| def.params);
    let attrs = ctx.ops_of(dialect).flat_map(|def| def.signature.attrs);
    let of_ops =
        attrs.filter_map(|it| if let AttrForm::Enum(def) = it.form { Some(def) } else { None });
    for def in params.filter_map(|param| enum_in(&param.kind)).chain(of_ops) {
        if !all.contains(&def) && def.dialect_and_mnemonic().is_none() {
            all.push(def);
        }
    }
    all
}
