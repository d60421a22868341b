//! `cargo xtask docs`: the reference pages that are made from the declarations of ops and passes, and the README's picture.

mod device;
mod timeline;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use driver::Registry;
use tilir_ir::decl::{Arity, AttrDef, CustomForm, PartDef, ValueDef};
use tilir_ir::parametric::{ParamDef, ParamKind, ParamValue, ParametricDef};
use tilir_ir::{Context, Dialect, OpDef, Printer, Syntax, Trait};
use tilir_pass::PassDef;
use tilir_pto::roles::{ElementValue, MemoryRole, Reassigned, ViewSource};

use crate::{Result, repository};

const NOTICE: &str =
    "<!-- Made by `cargo xtask docs` from the declarations. Edit those instead. -->";

pub fn command() -> clap::Command {
    clap::Command::new("docs")
        .about("Regenerates docs/reference, docs/timeline.svg and the Python stubs")
}

pub fn run() -> Result<()> {
    if folder().exists() {
        fs::remove_dir_all(folder())?;
    }
    fs::create_dir_all(folder())?;
    fs::write(timeline::path(), timeline::picture()?)?;
    pages().iter().try_for_each(|(name, text)| Ok(fs::write(folder().join(name), text)?))
}

fn folder() -> PathBuf {
    repository().join("docs/reference")
}

/// The name and the text of each page, sorted by name.
fn pages() -> Vec<(String, String)> {
    let registry = Registry::standard();
    let ctx = registry.context();
    let mut dialects: Vec<_> = ctx.dialects().collect();
    dialects.sort_by_key(|dialect| dialect.name);
    let mut index = format!(
        "{NOTICE}\n# Reference\n\n[Passes](passes.md), [TOSA signatures](tosa-signatures.md), [PTO ops on the device](pto-device.md), and the types, attributes and ops of each dialect:\n"
    );
    let row = |it: &&Dialect| {
        [format!("[{0}]({0}.md)", it.name), it.ops().count().to_string(), it.summary.into()]
    };
    table(&mut index, ["Dialect", "Ops", "Purpose"], dialects.iter().map(row));
    let mut pages = vec![
        ("README.md".into(), index),
        ("tosa-signatures.md".into(), format!("{NOTICE}\n{}", tilir_tosa::signatures::reference())),
        ("pto-device.md".into(), format!("{NOTICE}\n{}", device::page(&registry))),
        ("passes.md".into(), passes_page(&registry.passes().sorted())),
    ];
    pages.extend(
        dialects
            .iter()
            .map(|dialect| (format!("{}.md", dialect.name), dialect_page(&ctx, dialect))),
    );
    pages.sort();
    pages
}

/// Writes a table, unless it has no rows.
fn table<const N: usize>(
    page: &mut String,
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    let rows: Vec<_> =
        rows.into_iter().map(|row| row.map(|cell| cell.replace('|', "\\|")).join(" | ")).collect();
    if !rows.is_empty() {
        _ = writeln!(
            page,
            "\n| {} |\n|{}\n| {} |",
            heads.join(" | "),
            " --- |".repeat(N),
            rows.join(" |\n| ")
        );
    }
}

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

/// Plain text, in which Markdown must not see tags.
fn prose(text: &str) -> String {
    let outside_code = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { piece.replace('<', "\\<") } else { piece.into() }
    };
    text.split('`').enumerate().map(outside_code).collect::<Vec<_>>().join("`")
}

fn passes_page(passes: &[&PassDef]) -> String {
    let mut page = format!(
        "{NOTICE}\n# Passes\n\nEach is a flag, `--name='option=value ...'`, and a name in [pipeline text](../tools.md#pipelines).\n"
    );
    table(
        &mut page,
        ["Pass", "Purpose"],
        passes.iter().map(|pass| [format!("[{0}](#{0})", pass.name), pass.summary()]),
    );
    for pass in passes {
        _ = writeln!(page, "\n## {}\n\n{}", pass.name, tilir_ir::decl::doc_text(pass.doc));
        let mut facts: Vec<String> =
            pass.anchor.map(|anchor| format!("Runs on `{anchor}`.")).into_iter().collect();
        facts.extend(pass.expansion().map(|text| format!("Stands for `{text}`.")));
        facts.extend(pass.prerequisites.iter().map(|earlier| {
            let relation = if earlier.is_required { "Needs" } else { "Comes after any" };
            format!("{relation} `{}`, because {}.", earlier.pass, earlier.reason)
        }));
        if !facts.is_empty() {
            _ = writeln!(page, "\n{}", facts.join(" "));
        }
        let options = pass.options().into_iter();
        let rows = options
            .map(|it| [code(&it.name), code(&it.placeholder), code(&it.default), it.help.into()]);
        table(&mut page, ["Option", "Value", "Default", "Meaning"], rows);
    }
    page
}

fn dialect_page(ctx: &Context, dialect: &Dialect) -> String {
    let mut page = format!("{NOTICE}\n# The {} dialect\n\n{}\n", dialect.name, dialect.summary);
    let enums = dialect.enums.iter().map(|def| {
        let cases: Vec<_> = def.cases.iter().map(|case| code(case.keyword)).collect();
        [def.name.to_owned(), cases.join(", ")]
    });
    table(&mut page, ["Enum", "Cases"], enums);
    for (sigil, mut defs) in
        [('!', Vec::from_iter(dialect.types())), ('#', Vec::from_iter(dialect.attrs()))]
    {
        defs.sort_by_key(|def| def.name);
        defs.into_iter().for_each(|def| parametric_section(ctx, sigil, def, &mut page));
    }
    let mut ops: Vec<_> = dialect.ops().collect();
    ops.sort_by_key(|op| op.name);
    ops.into_iter().for_each(|op| op_section(ctx, op, &mut page));
    page
}

/// What an op does with an operand, in parentheses; nothing if it is declared without a role.
fn declared_roles(def: &ValueDef) -> String {
    let roles = [
        def.role::<MemoryRole>().map(ToString::to_string),
        def.role::<ViewSource>().map(|_| "viewed by the result".into()),
        def.role::<Reassigned>().map(|_| "given a new address".into()),
        def.role::<ElementValue>().map(|_| "converted to the element type".into()),
    ];
    let roles: Vec<_> = roles.into_iter().flatten().collect();
    if roles.is_empty() { String::new() } else { format!(" ({})", roles.join("; ")) }
}

fn format_block(format: &str, page: &mut String) {
    _ = writeln!(page, "\n```\n{}\n```", format.split_whitespace().collect::<Vec<_>>().join(" "));
}

fn parametric_section(ctx: &Context, sigil: char, def: &ParametricDef, page: &mut String) {
    _ = writeln!(page, "\n## {sigil}{}\n\n{}", def.name, tilir_ir::decl::doc_text(def.doc));
    if let Some(format) = def.format.filter(|format| !format.is_empty()) {
        format_block(format, page);
    }
    let row = |param: &ParamDef| {
        let presence = match param.default {
            Some(default) => format!("; default `{}`", value_text(ctx, &param.kind, &default(ctx))),
            None if param.is_required() => String::new(),
            None => "; optional".into(),
        };
        let meaning = tilir_ir::decl::doc_text(param.doc).replace('\n', " ");
        [code(param.name), format!("{}{presence}", param.kind), meaning]
    };
    table(page, ["Parameter", "Must be", "Meaning"], def.params.iter().map(row));
    if def.since > Syntax::OLDEST {
        _ = writeln!(page, "\nSince {}.", def.since);
    }
}

fn value_text(ctx: &Context, kind: &ParamKind, value: &ParamValue) -> String {
    Printer::fragment(ctx, &Default::default(), |p| p.parameter(kind, value))
}

fn op_section(ctx: &Context, op: &OpDef, page: &mut String) {
    _ = writeln!(page, "\n## {}\n\n{}", op.name, tilir_ir::decl::doc_text(op.doc));
    if let CustomForm::Format(format) = op.form {
        format_block(format, page);
    }
    let kind = |kind: &str, arity| match arity {
        Arity::One => kind.to_owned(),
        Arity::Optional => format!("optional {kind}"),
        Arity::Variadic => format!("{kind}s"),
    };
    let value = |role, def: &ValueDef| {
        let rule = def
            .rule
            .as_ref()
            .map(|rule| format!(", as `{}` implies", rule.source))
            .unwrap_or_default();
        [
            code(def.name),
            kind(role, def.arity) + &declared_roles(def),
            prose(def.constraint.summary) + &rule,
        ]
    };
    let attr = |def: &AttrDef| {
        let default = def
            .default
            .as_ref()
            .map(|it| format!("; default `{}`", ctx.attr((it.make)(ctx))))
            .unwrap_or_default();
        let since =
            if def.since > op.since { format!("; since {}", def.since) } else { String::new() };
        let arity = if def.is_required() { Arity::One } else { Arity::Optional };
        [code(def.name), kind("attribute", arity), prose(def.summary) + &default + &since]
    };
    let part = |role, def: &PartDef| [code(def.name), kind(role, def.arity), String::new()];
    let signature = op.signature;
    let rows = (signature.operands.iter().map(|def| value("operand", def)))
        .chain(signature.attrs.iter().map(attr))
        .chain(signature.results.iter().map(|def| value("result", def)))
        .chain(signature.regions.iter().map(|def| part("region", def)))
        .chain(signature.successors.iter().map(|def| part("successor", def)));
    table(page, ["Name", "Role", "Must be"], rows);

    let traits: Vec<_> =
        Trait::ALL.iter().filter(|&&it| op.has(it)).map(|it| format!("{it:?}")).collect();
    let facts = [
        (!traits.is_empty()).then(|| format!("Traits: {}.", traits.join(", "))),
        (!op.parents.is_empty()).then(|| format!("Only inside `{}`.", op.parents.join("`, `"))),
        (op.since > Syntax::OLDEST).then(|| format!("Since {}.", op.since)),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if !facts.is_empty() {
        _ = writeln!(page, "\n{}", facts.join(" "));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_is_current() {
        let pages = pages();
        let is_stale = |(name, text): &&(String, String)| {
            fs::read_to_string(folder().join(name)).ok().as_ref() != Some(text)
        };
        let stale: Vec<_> = pages.iter().filter(is_stale).map(|(name, _)| name).collect();
        assert!(stale.is_empty(), "run `cargo xtask docs`: {stale:?} are stale");
        assert_eq!(
            fs::read_dir(folder()).unwrap().count(),
            pages.len(),
            "run `cargo xtask docs`: a page is left over"
        );
    }
}
