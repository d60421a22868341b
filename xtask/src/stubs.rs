//! The type stubs of what the Python package makes at run time, which `cargo xtask docs` writes.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use driver::Registry;
use driver::bindings::python::{self, Enum, Member, Parameters, Parametric, Part};
use tilir_ir::decl::{Arity, AttrForm};
use tilir_ir::num::FloatFormat;
use tilir_ir::parametric::ParamKind;
use tilir_ir::{Context, Dialect, OpDef};

use crate::{Result, repository};

const NOTICE: &str = "# Made by `cargo xtask docs` from the declarations. Edit those instead.\n# mypy: ignore-errors\n";
/// The imports of a stub. Each is left out if the stub does not use the name that it ends with.
const IMPORTS: [&str; 11] = [
    "import enum as _enum",
    "from collections.abc import Sequence as _Seq",
    "from typing import Any as _Any",
    "",
    "from typing_extensions import Self as _Self",
    "",
    "from .. import ir as _ir",
    "from ._generate import DeclaredOpView as _Op",
    "from ._generate import EnumAttr as _EnumAttr",
    "from ._ods_common import Operand as _In",
    "from ._ods_common import Operands as _Ins",
];
const ALIASES: &str = "\n_Loc = _ir.Location | None\n_Ip = _ir.InsertionPoint | bool | None\n";
const NEXT_MEMBER: &str = "\n    ";

pub fn write() -> Result<()> {
    stubs().iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

fn package() -> PathBuf {
    repository().join("driver/python/tilir")
}

fn stubs() -> Vec<(PathBuf, String)> {
    let mut floats = format!("{NOTICE}from ._types import FloatType, Plain\n\n");
    for format in FloatFormat::all() {
        _ = writeln!(floats, "class {}(FloatType, Plain): ...", format.python_class());
    }
    let mut stubs = vec![(package().join("_floats.pyi"), floats)];
    let path =
        |dialect: &Dialect| package().join(format!("dialects/_{}_ops_gen.pyi", dialect.name));
    let ctx = Registry::standard().context();
    stubs.extend(ctx.dialects().map(|it| (path(it), dialect_stub(&ctx, it))));
    stubs
}

fn dialect_stub(ctx: &Context, dialect: &Dialect) -> String {
    let (mut text, mut names) = (ALIASES.to_owned(), Vec::new());
    for def in python::enums(ctx, dialect) {
        let Enum { name, attr_class, members } = Enum::of(dialect.name, def);
        let base = if def.separator.is_some() { "IntFlag" } else { "IntEnum" };
        let members: Vec<_> =
            members.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        _ = writeln!(text, "\nclass {name}(_enum.{base}):\n    {}", members.join(NEXT_MEMBER));
        attr_class.iter().for_each(|class| _ = writeln!(text, "class {class}(_EnumAttr): ..."));
        names.extend(attr_class.into_iter().chain([name.into()]));
    }
    for parametric in Parametric::all(ctx, dialect) {
        write_parametric(&parametric, &mut text);
        names.push(parametric.class_name);
    }
    for def in dialect.ops() {
        write_op(def, &mut text);
        names.extend([python::class_name(def), python::function_name(def)]);
    }
    // What the dialect's own module defines again is left to it.
    let read = |file| fs::read_to_string(package().join("dialects").join(file)).unwrap_or_default();
    let own = read(format!("{}.py", dialect.name)) + &read(format!("_{}_types.py", dialect.name));
    let forms =
        |name| [format!("\nclass {name}("), format!("\ndef {name}("), format!("\n{name} = ")];
    names.retain(|name| !forms(name.clone()).iter().any(|form| own.contains(form)));
    let words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_used = |line: &&str| line.rsplit_once(' ').is_none_or(|(_, name)| words.contains(name));
    let mut imports: Vec<&str> = IMPORTS.into_iter().filter(is_used).collect();
    imports.dedup();
    format!("{NOTICE}{}\n{text}\n__all__ = {names:?}\n", imports.join("\n").trim_start())
}

fn write_parametric(parametric: &Parametric, text: &mut String) {
    let Parametric { def, is_type, class_name, parameters } = parametric;
    let base = if *is_type { "Type" } else { "Attribute" };
    let doc = tilir_ir::decl::doc_text(def.doc).replace(['\\', '"'], "'").replace('\n', " ");
    _ = writeln!(text, "\nclass {class_name}(_ir.{base}):\n    \"\"\"{doc}\"\"\"");
    let required = def.params.iter().rposition(|it| it.is_required()).map_or(0, |last| last + 1);
    let mut arguments = String::new();
    for (index, (param, name)) in def.params.iter().zip(parameters).enumerate() {
        _ = writeln!(text, "    {name}: {}", parameter_type(&param.kind, false));
        let argument = parameter_type(param.kind.present(), true);
        let none = if param.is_required() { "" } else { " | None" };
        let default = if index < required { "" } else { " = None" };
        _ = write!(arguments, "{name}: {argument}{none}{default}, ");
    }
    let context = "context: _ir.Context | None = None";
    _ = writeln!(text, "    @classmethod\n    def get(cls, {arguments}{context}) -> _Self: ...");
}

/// The type of a parameter, as an argument or as a property.
fn parameter_type(kind: &ParamKind, is_argument: bool) -> String {
    let list = if is_argument { "_Seq" } else { "list" };
    match kind {
        ParamKind::Bool => "bool".into(),
        ParamKind::Int { .. } => "int".into(),
        ParamKind::Float => "float".into(),
        ParamKind::String => "str".into(),
        ParamKind::Type => "_ir.Type".into(),
        ParamKind::Attr | ParamKind::DeclaredAttr(_) if is_argument => "_ir.Attribute".into(),
        ParamKind::Enum(_) if is_argument => "_ir.Attribute | int | str".into(),
        ParamKind::Attr | ParamKind::DeclaredAttr(_) | ParamKind::Enum(_) => "_Any".into(),
        ParamKind::Shape => format!("{list}[int]"),
        ParamKind::List { item, .. } => format!("{list}[{}]", parameter_type(item, is_argument)),
        ParamKind::Optional(kind) => format!("{} | None", parameter_type(kind, is_argument)),
    }
}

fn write_op(def: &OpDef, text: &mut String) {
    let (class, parameters) = (python::class_name(def), parameters(def, str::to_owned));
    let summary = def.summary().replace(['\\', '"'], "'");
    _ = writeln!(text, "\nclass {class}(_Op):\n    \"\"\"{summary}\"\"\"");
    let property = |member: &Member| format!("{}: {}", member.name, property_type(member));
    let properties: Vec<_> = python::properties(def).iter().map(property).collect();
    if !properties.is_empty() {
        _ = writeln!(text, "    {}", properties.join(NEXT_MEMBER));
    }
    _ = writeln!(text, "    def __init__(self, {parameters}) -> None: ...");
    let returned = match def.signature.results {
        [] => &class,
        results if results.iter().any(|result| result.arity != Arity::One) => "_Any",
        [_] => "_ir.OpResult",
        _ => "_ir.OpResultList",
    };
    let parameters =
        named_op_parameters(def).unwrap_or_else(|| self::parameters(def, python::snake_case));
    _ = writeln!(text, "def {}({parameters}) -> {returned}: ...", python::function_name(def));
}

/// Those that `linalg.py` gives the function of an op whose name implies its body.
fn named_op_parameters(def: &OpDef) -> Option<String> {
    let has_body = def.signature.regions.iter().any(|region| region.name == "region");
    let attr = |member: &Member| {
        let Part::Attr(slot) = member.part else { return None };
        let default = if def.signature.attrs[slot].is_required() { "" } else { " | None = None" };
        Some(format!("{}: {}{default}, ", member.name, argument_type(def, member)))
    };
    (def.dialect_name() == "linalg" && has_body).then(|| {
        let attrs: String = Parameters::of(def).members.iter().filter_map(attr).collect();
        format!("*ins: _In, outs: _Ins, {attrs}loc: _Loc = None, ip: _Ip = None")
    })
}

fn parameters(def: &OpDef, spell: fn(&str) -> String) -> String {
    let Parameters { members, positional, infers_results } = Parameters::of(def);
    let parameter = |(index, member): (usize, &Member)| {
        let default = if index < positional { "" } else { " = None" };
        let none = if member.arity == Arity::Optional { " | None" } else { "" };
        format!("{}: {}{none}{default}", spell(&member.name), argument_type(def, member))
    };
    let mut all: Vec<_> = members.iter().enumerate().map(parameter).collect();
    all.insert(positional, "*".into());
    all.extend(infers_results.then(|| "results: _Seq[_ir.Type] | None = None".into()));
    all.join(", ") + ", loc: _Loc = None, ip: _Ip = None"
}

fn argument_type(def: &OpDef, member: &Member) -> &'static str {
    match (member.part, member.arity == Arity::Variadic) {
        (Part::Result(_), false) => "_ir.Type",
        (Part::Result(_), true) => "_Seq[_ir.Type]",
        (Part::Operand(_), false) => "_In",
        (Part::Operand(_), true) => "_Ins",
        (Part::Successor(_), false) => "_ir.Block",
        (Part::Successor(_), true) => "_Seq[_ir.Block]",
        (Part::Region(_), _) => "int",
        (Part::Attr(slot), _) => match def.signature.attrs[slot].form {
            AttrForm::Unit => "_ir.Attribute | bool",
            AttrForm::Number(_) => "_ir.Attribute | float",
            AttrForm::String | AttrForm::SymbolName | AttrForm::FlatSymbolRef => {
                "_ir.Attribute | str"
            }
            AttrForm::Type => "_ir.Attribute | _ir.Type",
            AttrForm::IntList(_) => "_ir.Attribute | _Seq[int]",
            AttrForm::Enum(_) => "_ir.Attribute | int | str",
            _ => "_Any",
        },
    }
}

fn property_type(member: &Member) -> String {
    let item = match member.part {
        Part::Attr(_) => return "_Any".into(),
        Part::Result(_) => "_ir.OpResult",
        Part::Operand(_) => "_ir.Value",
        Part::Successor(_) => "_ir.Block",
        Part::Region(_) => "_ir.Region",
    };
    match member.arity {
        Arity::One => item.into(),
        Arity::Optional => format!("{item} | None"),
        Arity::Variadic => format!("list[{item}]"),
    }
}

#[test]
fn the_stubs_are_current() {
    let is_stale =
        |(path, text): &(PathBuf, String)| fs::read_to_string(path).ok().as_ref() != Some(text);
    let stale: Vec<_> = stubs().into_iter().filter(is_stale).map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `cargo xtask docs`: {stale:?} are stale");
}
