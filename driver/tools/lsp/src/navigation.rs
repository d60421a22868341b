//! Definitions, references and renaming.

use serde_json::{Value, json};
use tilir_ir::parse::{TokenKind, Tokens};
use tilir_ir::{Context, clip};

use crate::document::Query;
use crate::names::{Kind, Mention, Scope, plain_name, symbol_scopes};
use crate::protocol::{Answer, Refusal};
use crate::section::Section;

/// A name under the cursor that has a definition.
struct Found<'a> {
    section: &'a Section,
    mention: &'a Mention,
    /// The index of the mention that defines it.
    definition: usize,
}

impl<'a> Found<'a> {
    fn at_cursor(query: &Query<'a>) -> Answer<Option<Self>> {
        Ok(query.cursor()?.and_then(|(section, offset)| {
            let mention = &section.names().mentions[section.names().at(offset)?];
            Some(Self { section, mention, definition: mention.definition? })
        }))
    }

    fn definition(&self) -> &'a Mention {
        &self.section.names().mentions[self.definition]
    }

    fn all_mentions(&self) -> impl Iterator<Item = &'a Mention> + use<'a> {
        self.section.names().mentions_of(self.definition)
    }

    /// Whether `other`, if it had the same name, would be a second definition, or could change its meaning or that of a use.
    fn would_clash_with(&self, other: &Mention) -> bool {
        let (section, own) = (self.section, self.definition().scope);
        let is_within = |inner: Scope, outer| section.regions_outward(inner).any(|it| it == outer);
        let finds =
            |user: &Mention, table| symbol_scopes(section, user.scope).any(|it| it == table);
        let is_definition = other.subject.is_some();
        match other.kind {
            // A value cannot hide one of an outer region.
            Kind::Value => {
                is_within(other.scope, own) || is_definition && is_within(own, other.scope)
            }
            Kind::Symbol if is_definition => {
                let mut uses = self.all_mentions().filter(|it| it.subject.is_none());
                other.scope == own || uses.any(|it| finds(it, other.scope))
            }
            Kind::Symbol => finds(other, own),
            _ => other.scope == own,
        }
    }
}

pub fn definition(query: &Query<'_>) -> Answer {
    let place = |found: Found<'_>| query.document.location(found.definition().range.clone());
    Ok(Found::at_cursor(query)?.map(place).into_iter().collect())
}

pub fn references(query: &Query<'_>) -> Answer {
    let wants_definition = query.params["context"]["includeDeclaration"] != false;
    let mentions = Found::at_cursor(query)?.into_iter().flat_map(|found| found.all_mentions());
    let wanted = mentions.filter(|mention| wants_definition || mention.subject.is_none());
    Ok(wanted.map(|mention| query.document.location(mention.range.clone())).collect())
}

pub fn highlights(query: &Query<'_>) -> Answer {
    const READ: u8 = 2;
    const WRITE: u8 = 3;
    let highlight = |mention: &Mention| {
        let kind = if mention.subject.is_some() { WRITE } else { READ };
        json!({ "range": query.document.text.range(mention.range.clone()), "kind": kind })
    };
    let mentions = Found::at_cursor(query)?.into_iter().flat_map(|found| found.all_mentions());
    Ok(mentions.map(highlight).collect())
}

pub fn prepare_rename(query: &Query<'_>) -> Answer {
    let Some(Found { section, mention, .. }) = Found::at_cursor(query)? else {
        return Ok(Value::Null);
    };
    // The range must hold the cursor, which may be on the sigil.
    let placeholder = section
        .text(mention.range.start + usize::from(!mention.is_string(section))..mention.range.end);
    Ok(
        json!({ "range": query.document.text.range(mention.range.clone()), "placeholder": placeholder }),
    )
}

pub fn rename(query: &Query<'_>) -> Answer {
    let typed = query.params["newName"].as_str().ok_or_else(|| Refusal::needs("a new name"))?;
    let found = Found::at_cursor(query)?
        .ok_or_else(|| Refusal::failed("there is no name with a definition here"))?;
    let (section, kind, text) = (found.section, found.mention.kind, &query.document.text);
    let spelled = spell(section.ctx(), kind, typed)?;
    let name = plain_name(spelled.as_bytes());
    let others = section.names().mentions.iter().filter(|other| {
        other.kind == kind
            && other.definition != Some(found.definition)
            && other.name(section) == name
    });
    if let Some(other) = others.into_iter().find(|other| found.would_clash_with(other)) {
        let line = text.line_of(other.range.start) + 1;
        return Err(Refusal::failed(format_args!(
            "'{}' is taken on line {line}",
            clip(&spelled, 80)
        )));
    }
    let string = quoted(section.ctx(), &name);
    let edit = |mention: &Mention| {
        text.edit(
            mention.range.clone(),
            if mention.is_string(section) { &string } else { &spelled },
        )
    };
    Ok(query.document.workspace_edit(found.all_mentions().map(edit).collect()))
}

fn quoted(ctx: &Context, name: &[u8]) -> String {
    ctx.attr(ctx.string_attr(name)).to_string()
}

/// The name that the user typed, with its sigil or without, as it is to be written.
fn spell(ctx: &Context, kind: Kind, typed: &str) -> Answer<String> {
    let sigil = kind.sigil();
    let name = typed.strip_prefix(sigil).unwrap_or(typed);
    let spelled = format!("{sigil}{name}");
    let first = Tokens::new(spelled.as_bytes(), 0).next();
    let is_one_name =
        first.is_some_and(|it| it.end == spelled.len() && !matches!(it.kind, TokenKind::Other(_)));
    let rule = match kind {
        _ if name.is_empty() => "a name cannot be empty",
        Kind::Symbol
            if is_one_name
                && !name.starts_with(|it: char| !it.is_ascii_alphabetic() && it != '_') =>
        {
            return Ok(spelled);
        }
        Kind::Symbol => {
            let is_string = is_one_name && name.starts_with('"');
            let bytes =
                if is_string { plain_name(name.as_bytes()) } else { name.as_bytes().into() };
            return Ok(format!("@{}", quoted(ctx, &bytes)));
        }
        Kind::AttrAlias | Kind::TypeAlias if name.contains('.') => "an alias cannot have a '.'",
        _ if is_one_name => return Ok(spelled),
        _ => {
            "a name is all digits, or is made of letters, digits and '_$.-' and starts with no digit"
        }
    };
    Err(Refusal::failed(rule))
}
