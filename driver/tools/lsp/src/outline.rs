//! The symbols and aliases of a document.

use std::ops::Range;

use hashbrown::HashMap;
use serde_json::{Value, json};
use tilir_ir::Trait;

use crate::document::Query;
use crate::names::{Kind, Mention, Subject};
use crate::protocol::Answer;
use crate::section::Section;

/// Symbols that are nested deeper are listed beside their holders, since JSON is written and read by recursion.
const DEEPEST: usize = 32;

// The protocol's kinds of symbols.
const MODULE: u8 = 2;
const FUNCTION: u8 = 12;
const VARIABLE: u8 = 13;
const CONSTANT: u8 = 14;
const TYPE_PARAMETER: u8 = 26;

struct Entry<'a> {
    name: &'a Mention,
    kind: u8,
    detail: &'static str,
    range: Range<usize>,
    /// The index of the entry around it.
    holder: Option<usize>,
    depth: usize,
}

fn entries(section: &Section) -> Vec<Entry<'_>> {
    let (mut entries, mut of_ops) = (Vec::<Entry<'_>>::new(), HashMap::new());
    let mut names =
        Vec::from_iter(section.names().mentions.iter().filter_map(|name| match name.subject {
            Some(Subject::Symbol(op)) => {
                Some((section.map().ops[op].range.clone(), name, Some(op)))
            }
            Some(Subject::Alias(ref range)) => Some((range.clone(), name, None)),
            _ => None,
        }));
    // In generic form, an op's name may come after the symbols in it.
    names.sort_by_key(|(range, ..)| range.start);
    for (range, name, op) in names {
        let def = op.and_then(|op| section.map().ops[op].def);
        let kind = match name.kind {
            Kind::TypeAlias => TYPE_PARAMETER,
            Kind::AttrAlias if is_location(section, name) => continue,
            Kind::AttrAlias => CONSTANT,
            _ if def.is_some_and(|def| def.has(Trait::SymbolTable)) => MODULE,
            _ if def.is_some_and(|def| def.signature.regions.is_empty()) => VARIABLE,
            _ => FUNCTION,
        };
        let holder = section.ops_outward(op).find_map(|outer| of_ops.get(&outer).copied());
        let depth = holder.map_or(0, |holder: usize| entries[holder].depth + 1);
        of_ops.extend(op.filter(|_| depth < DEEPEST).map(|op| (op, entries.len())));
        let detail = def.map_or("", |def| def.name);
        entries.push(Entry { name, kind, detail, range, holder, depth });
    }
    entries
}

/// A file may have an alias of a location for each op.
fn is_location(section: &Section, alias: &Mention) -> bool {
    section.tokens(alias.range.end).nth(1).is_some_and(|it| section.bytes()[it.range()] == *b"loc")
}

pub fn outline(query: &Query<'_>) -> Answer {
    let (document, mut all) = (query.document, Vec::new());
    for section in document.sections() {
        let entries = entries(section);
        let name = |entry: &Entry<'_>| section.text(entry.name.range.clone());
        if !query.abilities.nested_outline {
            all.extend(entries.iter().map(|entry| {
                let location = document.location(entry.range.clone());
                let mut flat =
                    json!({ "name": name(entry), "kind": entry.kind, "location": location });
                if let Some(holder) = entry.holder {
                    flat["containerName"] = name(&entries[holder]).into();
                }
                flat
            }));
            continue;
        }
        // Backwards, so that an entry's children are done before it is.
        let (mut children, mut roots) = (vec![Vec::new(); entries.len()], Vec::new());
        for (index, entry) in entries.iter().enumerate().rev() {
            let mut nested = json!({
                "name": name(entry),
                "detail": entry.detail,
                "kind": entry.kind,
                "range": document.text.range(entry.range.clone()),
                "selectionRange": document.text.range(entry.name.range.clone()),
            });
            nested["children"] = children[index].drain(..).rev().collect::<Value>();
            entry.holder.map_or(&mut roots, |holder| &mut children[holder]).push(nested);
        }
        all.extend(roots.into_iter().rev());
    }
    Ok(all.into())
}
