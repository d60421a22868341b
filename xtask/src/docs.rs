//! `cargo xtask docs`: the reference pages that are made from the declarations of ops and passes, and the README's picture.

mod device;
mod timeline;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use driver::Registry;
use tilir_ir::{Context, Dialect};
use tilir_pass::PassDef;
use tilir_tools::reference::{code, op_section, parametric_section, table};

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
    ops.into_iter().for_each(|op| op_section(ctx, op, &driver::pto_roles, &mut page));
    page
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
