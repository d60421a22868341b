//! Messages that are malformed or out of order, and positions in odd texts.

use driver::{EditorHooks, Lsp, Registry, Tool};
use fastrand::Rng;
use serde_json::{Value, json};
use tests::Target;
use tests::editor::{
    URI, change, frame, messages_in, open, position, request, session, session_with, stream_of,
};

use super::{NESTED, diagnostics, listed, show};
use crate::cases::for_each_case;

fn outline(id: usize) -> Value {
    request(id, "documentSymbol", json!({}))
}

/// The id and the error code of each response.
fn outcomes(replies: &[Value]) -> Value {
    let responses = replies.iter().filter(|reply| reply.get("id").is_some());
    responses.map(|reply| json!([reply["id"], reply["error"]["code"]])).collect()
}

#[test]
fn the_message_after_a_malformed_one_is_answered() {
    let body = outline(7).to_string();
    let with_length =
        |length: usize| format!("Content-Length: {length}\r\n\r\n{body}").into_bytes();
    let mut malformed = Vec::from_iter(["", "{", "[]", "3", "null", r#"{"id":1}"#].map(frame));
    malformed.extend([
        frame(r#"{"id":1.5,"method":"shutdown"}"#),
        frame(r#"{"id":1,"result":null}"#),
        frame(b"\xFF\xFE"),
        frame("[".repeat(100_000)),
        b"Content-Length: many\r\n\r\n{}".to_vec(),
        b"Content-Type: text\r\n\r\n{}".to_vec(),
        b"\0\xFF noise\n\n".to_vec(),
        with_length(1 << 60),
    ]);
    malformed.extend((0..body.len() + 60).filter(|&it| it != body.len()).map(with_length));
    for bad in malformed {
        let stream =
            [stream_of(&[open("func.func private @f()")]), bad.clone(), stream_of(&[outline(8)])];
        let replies = session_with(&Lsp, &[], &stream.concat());
        assert_eq!(replies.last().unwrap()["result"][0]["name"], "@f", "{}", bad.escape_ascii());
    }
    let replies = session_with(&Lsp, &[], &[frame("{"), frame(r#"{"id":1}"#)].concat());
    assert_eq!(outcomes(&replies), json!([[null, -32700], [1, -32600]]));
}

#[test]
fn messages_out_of_order_are_refused() {
    let plain = |id: usize, method: &str| json!({ "id": id, "method": method });
    let close =
        json!({ "method": "textDocument/didClose", "params": { "textDocument": { "uri": URI } } });
    let messages = [
        outline(1),
        open(""),
        plain(2, "initialize"),
        plain(3, "initialize"),
        outline(4),
        change(2, json!([{ "text": "" }])),
        close.clone(),
        open("x"),
        plain(5, "textDocument/hover"),
        request(6, "hover", json!({ "position": "here" })),
        plain(7, "workspace/unknown"),
        change(2, json!("all")),
        outline(8),
        close,
        outline(9),
        plain(10, "shutdown"),
        outline(11),
        json!({ "method": "exit" }),
    ];
    let run = Lsp.capture(&["--stdio"], &stream_of(&messages));
    let replies = messages_in(&run.stdout);
    assert!(run.succeeded);
    #[rustfmt::skip]
    assert_eq!(outcomes(&replies), json!([
        [1, -32002], [2, null], [3, -32600], [4, -32602], [5, -32602], [6, -32602], [7, -32601], [8, null],
        [9, -32602], [10, null], [11, -32600],
    ]));
    let published = replies.iter().filter_map(|reply| reply["params"]["diagnostics"].as_array());
    assert_eq!(Vec::from_iter(published.map(Vec::len)), [1, 0]);
    assert!(!Lsp.capture(&[], &stream_of(&messages[..3])).succeeded);
}

/// A server whose check of a module with a function takes until the rest of a short session has arrived.
fn slow_server() -> impl Tool {
    let check = |ir: &mut tilir_ir::Ir, root, _: &_| {
        if ir.op(root).children().next().is_some() {
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
        Vec::new()
    };
    Lsp::with_registry("slow", Registry::standard())
        .with_hooks(EditorHooks { check, ..EditorHooks::NONE })
}

#[test]
fn cancelled_requests_and_superseded_edits_are_skipped() {
    let whole = |version, text| change(version, json!([{ "text": text }]));
    let cancel = |id| json!({ "method": "$/cancelRequest", "params": { "id": id } });
    let messages = [
        open("func.func private @f()"),
        whole(2, "two"),
        outline(1),
        cancel(1),
        whole(4, "four"),
        whole(3, "three"),
        cancel(9),
        outline(2),
    ];
    let replies = session_with(&slow_server(), &[], &stream_of(&messages));
    assert_eq!(outcomes(&replies), json!([[1, -32800], [2, null]]));
    let published = Vec::from_iter(replies.iter().filter(|it| it["params"]["version"].is_number()));
    assert_eq!(Vec::from_iter(published.iter().map(|it| &it["params"]["version"])), [1, 4]);
    assert!(listed("four", published[1])[0].contains("'four'"));
}

#[test]
fn a_panic_is_reported_and_the_server_goes_on() {
    let hooks = EditorHooks {
        check: |_, _, _| panic!("a faulty check"),
        describe_op: |_| panic!("a faulty hover"),
        ..EditorHooks::NONE
    };
    let server = Lsp::with_registry("faulty", Registry::standard()).with_hooks(hooks);
    let text = "func.func private @f()";
    let hover = request(1, "hover", json!({ "position": position(text, 0) }));
    let replies = session_with(&server, &[], &stream_of(&[open(text), hover, outline(2)]));
    assert_eq!(
        listed(text, &replies[0]),
        ["1:  [1] internal error in the language server: a faulty check"]
    );
    assert_eq!(outcomes(&replies), json!([[1, -32603], [2, null]]));
    assert_eq!(replies[2]["result"][0]["name"], "@f");
}

#[test]
fn positions_count_utf16_units_and_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let lines = ["\u{feff}// é", "module attributes {a.b = \"😀é\", a.c = #nowhere} {", "}"];
        assert_eq!(
            diagnostics(&lines.join(ending)),
            ["2: #nowhere [1] alias '#nowhere' is not defined"]
        );
    }
    let text = "\u{feff}func.func private @f()";
    let replies = session(&[open(text), outline(1)]);
    assert_eq!(show(text, &replies[1]["result"][0]["selectionRange"]), "1: @f");
}

#[test]
fn a_document_need_not_be_unicode() {
    let message = open("module attributes {a.b = \"HALF BYTE\"} { oops }").to_string();
    let (before, after) = message.split_once("HALF BYTE").unwrap();
    let body =
        [before.as_bytes(), br"\ud83d\ud83d\ude00\\ud800", b"\xFF", after.as_bytes()].concat();
    let replies = session_with(&Lsp, &[], &frame(body));
    let text = "module attributes {a.b = \"\u{FFFD}😀\\ud800\u{FFFD}\"} { oops }";
    assert_eq!(listed(text, &replies[0]), diagnostics(text));
}

#[test]
fn a_uri_may_be_escaped_in_another_way() {
    let mut asked = outline(1);
    asked["params"]["textDocument"]["uri"] = "file:///my mode%6c%2Emlir".into();
    let replies = session(&[open("func.func private @f()"), asked]);
    assert_eq!(replies[0]["params"]["uri"], URI);
    assert_eq!(replies[1]["result"][0]["name"], "@f");
}

#[test]
fn edits_give_what_their_result_gives_when_it_is_opened() {
    const PIECES: [&str; 9] = ["", "\n", "\r\n", "\r", "😀", "é", "%x", "// -----\n", "}"];
    for seed in 0..40 {
        let (mut rng, mut text) = (Rng::with_seed(seed), NESTED.replace('\n', "\r\n"));
        let (opened, mut changes) = (open(&text), Vec::new());
        for _ in 0..8 {
            // No position is between the two bytes of a line ending.
            let boundary = |at| {
                let at = text.floor_char_boundary(at);
                at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
            };
            let start = boundary(rng.usize(..=text.len()));
            let (end, new) =
                (boundary(start + rng.usize(..40)).max(start), rng.choice(PIECES).unwrap());
            let mut ends = [position(&text, start), position(&text, end)];
            if end == text.len() {
                ends[1]["line"] = 9999.into();
            } else if text[end..].starts_with(['\r', '\n']) {
                ends[1]["character"] = u64::MAX.into();
            }
            rng.shuffle(&mut ends);
            changes.push(json!({ "range": { "start": ends[0], "end": ends[1] }, "text": new }));
            text.replace_range(start..end, new);
        }
        let later = changes.split_off(3);
        let edited =
            session(&[opened, change(2, changes.into()), change(3, later.into()), outline(1)]);
        let direct = session(&[open(&text), outline(1)]);
        let [.., published, symbols] = &edited[..] else { panic!("{edited:?}") };
        assert_eq!(
            published["params"]["diagnostics"], direct[0]["params"]["diagnostics"],
            "seed {seed}"
        );
        assert_eq!(*symbols, direct[1], "seed {seed}");
    }
}

#[test]
fn no_request_fails_on_a_changed_case() {
    let target = Target::named("editor").unwrap();
    for_each_case(|case| {
        let text = String::from_utf8_lossy(&case.text);
        let mut rng = Rng::with_seed(text.len() as u64);
        let section = rng.choice(Vec::from_iter(text.split("// -----"))).unwrap();
        if section.len() < 4000 {
            target.run(tests::mutated(section, &mut rng).as_bytes());
        }
    });
}
