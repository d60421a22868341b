//! Diagnostics, and the quick fixes that they carry.

use std::ops::Range;

use hashbrown::HashSet;
use serde_json::{Value, json};
use tilir_ir::parse::TokenKind;
use tilir_ir::{Diagnostic, Edit, Fix, Severity};

use crate::document::{Document, Query};
use crate::names::is_key;
use crate::protocol::Answer;
use crate::section::{MOST_DIAGNOSTICS, Section};
use crate::text::{Position, Text};

pub const QUICK_FIX: &str = "quickfix";

fn severity_number(severity: Severity) -> u8 {
    match severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Remark => 3,
        Severity::Note => 4,
    }
}

/// Those that the editor is told of.
fn shown(document: &Document) -> impl Iterator<Item = (&Section, &Diagnostic)> {
    let sections = document.sections().iter();
    let all = sections.flat_map(|section| section.diagnostics.iter().map(move |it| (section, it)));
    all.take(MOST_DIAGNOSTICS)
}

/// The parameters of `publishDiagnostics`.
pub fn report(document: &Document, tool: &str) -> Value {
    let panics = document.analysis.iter().flat_map(|analysis| &analysis.panics);
    let panics = panics.map(|(start, panic)| {
        let (range, severity) =
            (document.text.range(*start..*start), severity_number(Severity::Error));
        json!({ "range": range, "severity": severity, "source": tool, "message": panic.message })
    });
    let found = shown(document).map(|(section, it)| describe(document, section, it, tool));
    let mut report = json!({ "uri": document.uri });
    report["diagnostics"] = panics.chain(found).collect();
    if let Some(version) = document.version {
        report["version"] = version.into();
    }
    report
}

/// The token that a diagnostic points at. It is empty where something is missing.
fn range_of(section: &Section, diagnostic: &Diagnostic) -> Option<Range<usize>> {
    let offset = section.offset_of(diagnostic.loc())?;
    let token = section.tokens(offset).next().filter(|token| token.start == offset);
    Some(token.map_or(offset..offset, |token| token.range()))
}

fn place_of(section: &Section, diagnostic: &Diagnostic) -> Range<usize> {
    range_of(section, diagnostic).unwrap_or(section.range.start..section.range.start)
}

fn describe(document: &Document, section: &Section, diagnostic: &Diagnostic, tool: &str) -> Value {
    let (mut message, mut related) = (diagnostic.message().to_owned(), Vec::new());
    for note in diagnostic.notes() {
        match range_of(section, note).filter(|_| note.loc() != diagnostic.loc()) {
            Some(range) => {
                related.push(
                    json!({ "location": document.location(range), "message": note.message() }),
                );
            }
            None => message.extend(["\nnote: ", note.message()]),
        }
    }
    if let Some(remedy) = diagnostic.cause().and_then(|cause| cause.remedy.as_deref()) {
        message.extend(["\nremedy: ", remedy]);
    }
    let mut described = json!({
        "range": document.text.range(place_of(section, diagnostic)),
        "severity": severity_number(diagnostic.severity()),
        "source": tool,
        "message": message,
    });
    if !related.is_empty() {
        described["relatedInformation"] = related.into();
    }
    if let Some(cause) = diagnostic.cause() {
        described["code"] = cause.rule.into();
    }
    described
}

/// The fixes of the diagnostics on the lines of the request's range.
pub fn quick_fixes(query: &Query<'_>) -> Answer {
    let (document, text) = (query.document, &query.document.text);
    let [first, last] =
        Position::ends_of(&query.params["range"])?.map(|it| text.line_of(text.offset(it)));
    let kinds = query.params["context"]["only"].as_array();
    if kinds.is_some_and(|kinds| !kinds.iter().any(|kind| kind == QUICK_FIX)) {
        return Ok(json!([]));
    }
    let mut offered = HashSet::new();
    let action = |(section, diagnostic): (&Section, &Diagnostic)| {
        let line = text.line_of(place_of(section, diagnostic).start);
        let fix = diagnostic.fix().filter(|_| (first..=last).contains(&line))?;
        let edits = text_edits(text, section, fix).filter(|edits| offered.insert(edits.clone()))?;
        let edits = edits.into_iter().map(|(range, new_text)| text.edit(range, &new_text));
        Some(json!({
            "title": fix.title,
            "kind": QUICK_FIX,
            "diagnostics": [describe(document, section, diagnostic, query.language.tool.name)],
            "edit": document.workspace_edit(edits.collect()),
        }))
    };
    Ok(shown(document).filter_map(action).collect())
}

/// None if a part of the fix has no place in the text.
fn text_edits(text: &Text, section: &Section, fix: &Fix) -> Option<Vec<(Range<usize>, String)>> {
    let op_at = |loc| section.op_at(section.offset_of(loc)?);
    let resolve = |edit: &Edit| match edit {
        Edit::Replace { loc, len, text: new_text } => {
            let start = section.offset_of(*loc)?;
            Some((start..start + len, new_text.replace('\n', text.line_ending())))
        }
        Edit::InsertBefore { op, ops } => {
            let start = section.map().ops[op_at(*op)?].range.start;
            let before = &text.as_str()[text.line_around(start).start..start];
            let indent = &before[..before.len() - before.trim_start().len()];
            let lines = ops.iter().flat_map(|op| [op, text.line_ending(), indent]);
            Some((start..start, lines.collect()))
        }
        Edit::ReplaceAttr { op, name, value } => {
            Some((attr_value(section, op_at(*op)?, name)?, value.clone()))
        }
    };
    fix.edits.iter().map(resolve).collect()
}

/// The text of the value that a dictionary of an op gives a key.
fn attr_value(section: &Section, op: usize, key: &str) -> Option<Range<usize>> {
    let mut tokens = section.own_tokens(op);
    tokens.find(|token| is_key(&section.bytes()[token.range()], key))?;
    tokens.next().filter(|token| token.is(b'='))?;
    let mut depth = 0;
    let mut value = tokens.take_while(|token| {
        match token.kind {
            TokenKind::Other(b'<' | b'(' | b'[' | b'{') => depth += 1,
            TokenKind::Other(b'>' | b')' | b']' | b'}') => depth -= 1,
            _ => {}
        }
        depth > 0 || depth == 0 && !token.is(b',')
    });
    let first = value.next()?;
    Some(first.start..value.last().unwrap_or(first).end)
}
