//! The language server, driven as an editor drives it.

mod features;
mod names;
mod protocol;

use serde_json::{Value, json};
use tests::editor::{URI, open, position, request, session};

const NESTED: &str = include_str!("../../programs/nested.mlir");

/// The offset of a position, worked out apart from the server.
fn offset(text: &str, at: &Value) -> usize {
    let boundaries =
        Vec::from_iter(text.char_indices().map(|(offset, _)| offset).chain([text.len()]));
    let pair = |at: &Value| (at["line"].as_u64(), at["character"].as_u64());
    boundaries[boundaries.partition_point(|&it| pair(&position(text, it)) < pair(at))]
}

fn span(text: &str, range: &Value) -> std::ops::Range<usize> {
    offset(text, &range["start"])..offset(text, &range["end"])
}

/// `LINE: TEXT` for a range, with lines from 1.
fn show(text: &str, range: &Value) -> String {
    format!("{}: {}", range["start"]["line"].as_u64().unwrap() + 1, &text[span(text, range)])
}

/// The text after the edits of a `WorkspaceEdit`.
fn edited(text: &str, edit: &Value) -> String {
    let mut edits = Vec::from_iter(edit["changes"][URI].as_array().unwrap());
    edits.sort_by_key(|edit| span(text, &edit["range"]).start);
    edits.iter().rev().fold(text.to_owned(), |mut result, edit| {
        result.replace_range(span(text, &edit["range"]), edit["newText"].as_str().unwrap());
        result
    })
}

/// The response to a request at the `¦` in a text, and the text without that.
fn ask(marked: &str, method: &str, mut params: Value) -> (Value, String) {
    let text = marked.replace('¦', "");
    let at = position(&text, marked.find('¦').expect("the text has a cursor"));
    (params["range"], params["position"]) = (json!({ "start": at, "end": at }), at);
    (session(&[open(&text), request(1, method, params)]).pop().unwrap(), text)
}

/// The text with a cursor at the first place that looks like `marked`.
fn with_cursor(text: &str, marked: &str) -> String {
    assert!(text.contains(&marked.replace('¦', "")), "the text has no {marked}");
    text.replacen(&marked.replace('¦', ""), marked, 1)
}

/// Each diagnostic of a `publishDiagnostics` on a line.
fn listed(text: &str, published: &Value) -> Vec<String> {
    let diagnostics = published["params"]["diagnostics"].as_array().unwrap().iter();
    let describe = |it: &Value| {
        format!(
            "{} [{}] {}",
            show(text, &it["range"]),
            it["severity"],
            it["message"].as_str().unwrap()
        )
    };
    diagnostics.map(describe).collect()
}

fn diagnostics(text: &str) -> Vec<String> {
    listed(text, &session(&[open(text)])[0])
}
