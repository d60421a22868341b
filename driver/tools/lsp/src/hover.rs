//! What is shown for the name under the pointer.

use std::ops::Range;

use serde_json::{Value, json};
use tilir_ir::clip;
use tilir_ir::decl::ValueDef;
use tilir_ir::parse::{Token, TokenKind};
use tilir_tools::reference;

use crate::Hooks;
use crate::document::Query;
use crate::names::{Mention, Subject};
use crate::protocol::Answer;
use crate::section::Section;

/// The most bytes of a type, or of a quotation from the text.
const LONGEST_QUOTATION: usize = 1000;
/// The most results that are listed for `%name:count`.
const MOST_RESULTS: usize = 16;

pub fn hover(query: &Query<'_>) -> Answer {
    let Some((section, offset)) = query.cursor()? else { return Ok(Value::Null) };
    let (hooks, names) = (&query.language.tool.hooks[..], section.names());
    let found = match names.at(offset).map(|index| &names.mentions[index]) {
        Some(mention) => of_name(section, mention, hooks).map(|it| (mention.range.clone(), it)),
        None => {
            let line = query.document.text.line_around(offset).start.max(section.range.start);
            let token = section.tokens(line).find(|token| offset < token.end);
            token
                .filter(|token| token.start <= offset)
                .and_then(|token| Some((token.range(), of_declared(section, token, hooks)?)))
        }
    };
    let kind = if query.abilities.markdown { "markdown" } else { "plaintext" };
    Ok(found.map_or(Value::Null, |(range, paragraphs)| {
        let contents = json!({ "kind": kind, "value": paragraphs.join("\n\n") });
        json!({ "contents": contents, "range": query.document.text.range(range) })
    }))
}

/// A block of code whose fence the code cannot close.
fn code_block(code: &str) -> String {
    let longest_run = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}mlir\n{code}\n{fence}")
}

fn quotation(section: &Section, range: Range<usize>) -> String {
    let end = range.end.min(range.start + 2 * LONGEST_QUOTATION);
    code_block(clip(section.text(range.start..end), LONGEST_QUOTATION).trim_end())
}

/// The text of an op up to its first region.
pub fn header(section: &Section, op: usize) -> Range<usize> {
    let (map, range) = (section.map(), &section.map().ops[op].range);
    let first = map.regions.get(map.regions.partition_point(|it| it.range.start < range.start));
    range.start..first.map_or(range.end, |region| region.range.start.min(range.end))
}

fn of_name(section: &Section, mention: &Mention, hooks: &[Hooks]) -> Option<Vec<String>> {
    let definition = &section.names().mentions[mention.definition?];
    let name = section.text(definition.range.clone());
    let (values, origin) = match definition.subject.as_ref()? {
        Subject::Symbol(op) => return Some(vec![quotation(section, header(section, *op))]),
        Subject::Alias(range) => return Some(vec![quotation(section, range.clone())]),
        Subject::Block => {
            let mut tokens = section.tokens(definition.range.end);
            let end = tokens.by_ref().take_while(|it| !it.follows_line_break).last();
            let end = end.map_or(definition.range.end, |token| token.end);
            return Some(vec![quotation(section, definition.range.start..end)]);
        }
        Subject::Argument(value) => {
            let owner = definition.scope.map(|region| section.map().regions[region].op);
            let values = value.map(|id| (name.to_string(), section.ir.value(id)));
            (Vec::from_iter(values), ("An argument in", owner))
        }
        Subject::Results { op, indices } => {
            let is_use = mention.subject.is_none();
            let first = mention.result.map_or(0, |(index, _)| index);
            let shown =
                indices.clone().enumerate().skip(first).take(if is_use { 1 } else { MOST_RESULTS });
            let values = shown.filter_map(|(number, index)| {
                let label =
                    if indices.len() > 1 { format!("{name}#{number}") } else { name.to_string() };
                Some((label, section.op(*op)?.results().get(index)?))
            });
            (values.collect(), ("A result of", Some(*op)))
        }
    };
    let typed = |(label, value): &(String, tilir_ir::Value<'_>)| {
        format!("{label} : {}", clip(value.ty(), LONGEST_QUOTATION))
    };
    let mut paragraphs = match values[..] {
        [] => vec![code_block(&name), "Its type is not known.".into()],
        _ => vec![code_block(&Vec::from_iter(values.iter().map(typed)).join("\n"))],
    };
    let (relation, op) = origin;
    let def = op.and_then(|op| section.map().ops[op].def);
    paragraphs.extend(def.map(|def| format!("{relation} `{}`.", def.name)));
    if let [(_, value)] = values[..] {
        let holder = value.block().and_then(|block| block.parent());
        let is_verified = holder.is_some_and(|op| section.is_verified(op));
        paragraphs.extend(hooks.iter().filter_map(|it| (it.describe_value)(value, is_verified)));
    }
    Some(paragraphs)
}

/// The reference of the op, the attribute of an op, or the type or attribute of a dialect that a token names.
fn of_declared(section: &Section, token: Token, hooks: &[Hooks]) -> Option<Vec<String>> {
    let (ctx, text) = (section.ctx(), &section.bytes()[token.range()]);
    let mut page = String::new();
    if let TokenKind::Type | TokenKind::Attr = token.kind {
        let name = str::from_utf8(&text[1..]).ok()?;
        let dialect = ctx.dialect_of(name)?;
        let def = match token.kind {
            TokenKind::Type => ctx.types_of(dialect).find(|def| def.name == name),
            _ => ctx.attrs_of(dialect).find(|def| def.name == name),
        };
        reference::parametric_section(ctx, char::from(text[0]), def?, &mut page);
        return Some(vec![page.trim().into()]);
    }
    let index = section.op_at(token.start)?;
    let span = &section.map().ops[index];
    let def = span.def?;
    if token.start != span.name {
        let attr = def.signature.attrs.iter().find(|attr| attr.name.as_bytes() == text)?;
        let summary = reference::prose(attr.summary);
        return Some(vec![format!("`{}` of `{}` must be {summary}.", attr.name, def.name)]);
    }
    let roles = |def: &ValueDef| hooks.iter().flat_map(|it| (it.roles)(def)).collect();
    reference::op_section(ctx, def, &roles, &mut page);
    let verified = section.op(index).filter(|&op| section.is_verified(op));
    let added = hooks.iter().filter_map(|it| (it.describe_op)(verified?));
    Some(added.chain([page.trim().into()]).collect())
}
