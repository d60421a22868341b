//! The reference of ops, types and attributes as Markdown, for a manual and for an editor's hover.

use std::fmt::Write;

use tilir_ir::decl::{Arity, AttrDef, CustomForm, PartDef, ValueDef};
use tilir_ir::parametric::{ParamDef, ParamKind, ParamValue, ParametricDef};
use tilir_ir::{Context, OpDef, Printer, Syntax, Trait};

/// Writes a table, unless it has no rows.
pub fn table<const N: usize>(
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

/// Inline code, unless the text is empty.
pub fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

/// Plain text, in which Markdown must not see tags.
pub fn prose(text: &str) -> String {
    let outside_code = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { piece.replace('<', "\\<") } else { piece.into() }
    };
    text.split('`').enumerate().map(outside_code).collect::<Vec<_>>().join("`")
}

fn format_block(format: &str, page: &mut String) {
    _ = writeln!(page, "\n```\n{}\n```", format.split_whitespace().collect::<Vec<_>>().join(" "));
}

/// Writes the reference of a type or an attribute, whose name follows `sigil`.
pub fn parametric_section(ctx: &Context, sigil: char, def: &ParametricDef, page: &mut String) {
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

/// Writes the reference of an op. `roles` says what it does with an operand or a result.
pub fn op_section(
    ctx: &Context,
    op: &OpDef,
    roles: &dyn Fn(&ValueDef) -> Vec<String>,
    page: &mut String,
) {
    _ = writeln!(page, "\n## {}\n\n{}", op.name, tilir_ir::decl::doc_text(op.doc));
    if let CustomForm::Format(format) = op.form {
        format_block(format, page);
    }
    let kind = |kind: &str, arity| match arity {
        Arity::One => kind.to_owned(),
        Arity::Optional => format!("optional {kind}"),
        Arity::Variadic => format!("{kind}s"),
    };
    let declared_roles = |def: &ValueDef| match roles(def).join("; ") {
        none if none.is_empty() => none,
        roles => format!(" ({roles})"),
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
