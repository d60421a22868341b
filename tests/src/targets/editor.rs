//! The language server, and the parser's recovery under it. An input is a document, or if it starts with `{"`, a message
//! on each line. Either is also sent as it is, with no header.

use driver::{Lsp, Registry, Tool};
use serde_json::{Value, json};
use tilir_ir::{Ir, Source, verify};

/// The document of a session.
pub const URI: &str = "file:///my%20model.mlir";
const AT_A_POSITION: [&str; 7] = [
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "hover",
    "completion",
];

/// A message with its header.
pub fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

/// A request about the document.
pub fn request(id: usize, method: &str, mut params: Value) -> Value {
    params["textDocument"]["uri"] = URI.into();
    json!({ "jsonrpc": "2.0", "id": id, "method": format!("textDocument/{method}"), "params": params })
}

/// The notification that opens the document.
pub fn open(text: &str) -> Value {
    let document = json!({ "uri": URI, "languageId": "mlir", "version": 1, "text": text });
    json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } })
}

/// The notification that changes the document.
pub fn change(version: usize, changes: Value) -> Value {
    let params =
        json!({ "textDocument": { "uri": URI, "version": version }, "contentChanges": changes });
    json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params })
}

/// The protocol's position of an offset.
pub fn position(text: &str, offset: usize) -> Value {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let line = before.rsplit('\n').next().unwrap_or_default();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

/// The messages in what a server wrote.
pub fn messages_in(mut output: &[u8]) -> Vec<Value> {
    let mut messages = Vec::new();
    while let Some(rest) = output.strip_prefix(b"Content-Length: ") {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let length = str::from_utf8(&rest[..digits]).unwrap().parse().unwrap();
        let body;
        (body, output) = rest[digits + 4..].split_at(length);
        messages.push(serde_json::from_slice(body).unwrap());
    }
    assert!(output.is_empty(), "the server wrote something that is no message");
    messages
}

/// What a server sends for `stream`, between its start and its shutdown, which it must live to see.
pub fn session_with(server: &dyn Tool, flags: &[&str], stream: &[u8]) -> Vec<Value> {
    let outline = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let params = json!({ "capabilities": { "textDocument": outline } });
    let start =
        frame(json!({ "id": "start", "method": "initialize", "params": params }).to_string());
    let end = [frame(r#"{"id":"end","method":"shutdown"}"#), frame(r#"{"method":"exit"}"#)];
    let run = server.capture(flags, &[&start, stream, &end[0], &end[1]].concat());
    assert!(run.succeeded, "{}", run.stderr);
    let mut messages = messages_in(&run.stdout);
    assert_eq!(messages.pop().unwrap()["id"], "end");
    assert_eq!(messages.remove(0)["id"], "start");
    messages
}

/// The messages with their headers.
pub fn stream_of(messages: &[Value]) -> Vec<u8> {
    messages.iter().flat_map(|message| frame(message.to_string())).collect()
}

/// What `tilir-lsp` sends for some messages.
pub fn session(messages: &[Value]) -> Vec<Value> {
    session_with(&Lsp, &[], &stream_of(messages))
}

/// A session that opens a text, and asks for everything at a few places, before and after an edit.
pub fn exercise(text: &str) -> Vec<Value> {
    let mut rng = fastrand::Rng::with_seed(text.len() as u64);
    let mut anywhere = || position(text, text.floor_char_boundary(rng.usize(..=text.len())));
    let mut messages = vec![open(text)];
    for version in 2..4 {
        let whole = json!({ "start": position(text, 0), "end": position(text, text.len()) });
        messages.push(request(messages.len(), "codeAction", json!({ "range": whole })));
        messages.push(request(messages.len(), "documentSymbol", json!({})));
        for at in [anywhere(), anywhere()] {
            for method in AT_A_POSITION {
                let params = json!({ "position": at, "newName": "x" });
                messages.push(request(messages.len(), method, params));
            }
        }
        let range = json!({ "start": anywhere(), "end": anywhere() });
        messages.push(change(version, json!([{ "range": range, "text": "" }])));
    }
    messages
}

pub(crate) fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let is_panic = |message: &Value| message.to_string().contains(tilir_lsp::INTERNAL_ERROR);
    if text.contains("internal") {
        return;
    }
    let replies = if input.starts_with(b"{\"") {
        let framed = Vec::from_iter(input.split(|&byte| byte == b'\n').flat_map(frame));
        // These may end the session, or take a shutdown's id.
        messages_in(
            &Lsp.capture(
                &[],
                &[&frame(r#"{"id":0,"method":"initialize"}"#), &framed, input].concat(),
            )
            .stdout,
        )
    } else {
        check_recovery(input);
        let messages = exercise(&text);
        let replies = session(&messages);
        let count =
            |messages: &[Value]| messages.iter().filter(|it| it.get("id").is_some()).count();
        assert_eq!(count(&replies), count(&messages), "each request has one answer");
        replies
    };
    assert_eq!(replies.iter().find(|reply| is_panic(reply)), None);
}

/// A tolerant parser must accept what is valid, and refuse what a strict one does.
fn check_recovery(input: &[u8]) {
    let (ctx, source) = (Registry::standard().context(), Source::new("input", input.to_vec()));
    ctx.set_allows_unregistered_dialects(true);
    let errors = Ir::new(&ctx).parse_tolerantly(&source, 0..input.len(), usize::MAX).errors;
    let mut ir = Ir::new(&ctx);
    match ir.parse(&source) {
        Ok(parsed) => {
            assert!(errors.is_empty() || verify(ir.op(parsed.module)).is_err(), "{errors:?}")
        }
        Err(first) => assert!(!errors.is_empty(), "{first}"),
    }
}
