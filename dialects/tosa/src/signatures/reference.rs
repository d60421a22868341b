//! The table of signatures as a page of the manual.

use std::fmt::{self, Display};

use tilir_ir::joined;

use super::table::{self, ABSENT, SAME};
use super::{ElementType, Row, Table, availability};
use crate::Opcode;
use crate::target::{Feature, Target};

const INTRODUCTION: &str = "\
# TOSA signatures

The element types that `--tosa-validate` accepts for each operator. A row needs either of its profiles, and
the rest of what it lists. Each type also needs the extensions below, and an extension of the 1.1 draft needs
that version. For operators that take values and scales as separate tensors, the values need what their
block-scaled type needs. Wherever no `!tosa.block_scaled` type is involved, `mxfp` stands for all the `mx_*`
extensions.
";

/// The supported signatures of every operator, as Markdown.
pub fn reference() -> impl Display {
    fmt::from_fn(|f| {
        writeln!(f, "{INTRODUCTION}\n| Type | Extensions |\n| --- | --- |")?;
        for ty in ElementType::all().filter(|ty| ty.extensions(false) != 0) {
            writeln!(
                f,
                "| {ty} | {} |",
                joined(Target::from_bits(ty.extensions(false)).extensions(), ", ")
            )?;
        }
        let key = |opcode: Opcode| (table::of(opcode), table::since(opcode));
        let mut opcodes = Opcode::ALL.to_vec();
        opcodes.sort_by_key(|opcode| opcode.def().name);
        while let Some(&first) = opcodes.first() {
            let family: Vec<_> =
                opcodes.extract_if(.., |&mut opcode| key(opcode) == key(first)).collect();
            if let Some(table) = table::of(first) {
                write_family(&family, table, f)?;
            }
        }
        Ok(())
    })
}

fn write_family(family: &[Opcode], table: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let names = family.iter().map(|opcode| opcode.def().name.trim_start_matches("tosa."));
    writeln!(f, "\n## {}\n", joined(names, ", "))?;
    let headings = table.columns.iter().map(|(name, _)| *name).chain(["needs"]);
    writeln!(f, "| {} |\n|{}", joined(headings, " | "), " --- |".repeat(table.columns.len() + 1))?;
    for Row { types, needs } in table.rows {
        let needs = Target::from_bits(needs | table::since(family[0]));
        let rest = needs.features().filter(|feature| !matches!(feature, Feature::Profile(_)));
        let needs = [joined(needs.profiles(), " or ").to_string()]
            .into_iter()
            .chain(rest.map(|it| it.to_string()));
        let cells = types.iter().map(|&set| cell(set, table.columns[0].0));
        writeln!(f, "| {} |", joined(cells.chain([joined(needs, ", ").to_string()]), " | "))?;
    }
    let extensions = availability(family[0]).extensions();
    if extensions.clone().next().is_some() {
        writeln!(f, "\nExtensions that some row uses: {}.", joined(extensions, ", "))?;
    }
    Ok(())
}

fn cell(set: u32, first_column: &str) -> String {
    match set {
        SAME => format!("as {first_column}"),
        ABSENT => "none".into(),
        _ => {
            let types = ElementType::all()
                .filter(|ty| set & ty.bit() != 0 && *ty <= ElementType::ScaledF4E2M1);
            let name = |ty| {
                if ty == ElementType::ScaledF4E2M1 {
                    "any block-scaled".into()
                } else {
                    format!("{ty}")
                }
            };
            joined(types.map(name), ", ").to_string()
        }
    }
}
