//! Diagnostics, quick fixes, hover, completion and the outline.

use driver::Lsp;
use serde_json::{Value, json};
use tests::editor::{open, request, session, session_with, stream_of};

use super::{NESTED, ask, diagnostics, edited, listed, show, with_cursor};

const MODEL: &str = r#"module attributes {a.before = 1, tosa.target_env = #tosa.target_env<specification_version = "1.0",
    level = "8k", profiles = [pro_int], extensions = [none]>, z.after} {
  func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
"#;

const KERNEL: &str = "!tile = !pto.tile_buf<vec, 16x16xf32>
!part = !pto.partition_tensor_view<16x16xf32>
func.func @kernel(%global: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %view = pto.make_tensor_view %global, shape = [%c16, %c16], strides = [%c16, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c16] : !pto.tensor_view<?x?xf32> -> !part
  %a = pto.alloc_tile : !tile
  %b = pto.alloc_tile : !tile
  pto.tload ins(%part : !part) outs(%a : !tile)
  pto.texp ins(%a : !tile) outs(%b : !tile)
  pto.tabs ins(%b : !tile) outs(%b : !tile)
  pto.tstore ins(%b : !tile) outs(%part : !part)
  return
}
";

/// Takes the first quick fix until none is left, and gives their titles and the text.
fn fixed(text: &str) -> (Vec<String>, String) {
    let range =
        json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    let (mut titles, mut text) = (Vec::new(), text.to_owned());
    while titles.len() < 10 {
        let replies = session(&[open(&text), request(1, "codeAction", json!({ "range": range }))]);
        let Some(action) = replies[1]["result"].get(0) else { break };
        titles.push(action["title"].as_str().unwrap().to_owned());
        text = edited(&text, &action["edit"]);
    }
    (titles, text)
}

fn hover(text: &str, marked: &str) -> String {
    let (reply, _) = ask(&with_cursor(text, marked), "hover", json!({}));
    reply["result"]["contents"]["value"].as_str().unwrap_or("nothing").to_owned()
}

/// The labels, after `typed` has been put in place of the first `old` in the text.
fn completions(text: &str, old: &str, typed: &str) -> Vec<String> {
    let (reply, text) = ask(&text.replacen(old, typed, 1), "completion", json!({}));
    let items = reply["result"].as_array().unwrap();
    let name =
        typed.split('¦').next().unwrap().rsplit([' ', '(', '{', '<', ':', '"']).next().unwrap();
    if let Some(first) = items.first() {
        assert_eq!(show(&text, &first["textEdit"]["range"]).split_once(": ").unwrap().1, name);
    }
    items.iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn functions_without_syntax_errors_are_verified_and_sections_are_apart() {
    let text = "func.func @f() {\n  retrun\n}\nfunc.func @g() -> i32 {\n  func.call @f() : () -> ()\n  return\n}\n\
        // -----\nfunc.func @g(%a: i1, %a: i1) {\n  return\n}\n";
    let wanted = [
        "2: retrun [1] op 'retrun' is not known; did you mean 'return'?",
        "6: return [1] 'func.return' op has 0 operands, but the function's signature calls for 1",
        "9: %a [1] '%a' is defined a second time",
    ];
    assert_eq!(diagnostics(text), wanted);
    let note = &session(&[open(text)])[0]["params"]["diagnostics"][2]["relatedInformation"][0];
    assert_eq!(note["location"]["range"]["start"], json!({ "line": 8, "character": 13 }));
    assert_eq!(diagnostics(NESTED), [""; 0]);
}

#[test]
fn a_flag_refuses_unknown_dialects() {
    let text = r#""demo.op"() : () -> ()"#;
    let replies =
        session_with(&Lsp, &["--allow-unregistered-dialect=false"], &stream_of(&[open(text)]));
    assert_eq!((diagnostics(text).len(), listed(text, &replies[0]).len()), (0, 1));
}

#[test]
fn quick_fixes_repair_syntax() {
    let right = NESTED.replace('\n', "\r\n");
    let wrong = right
        .replace("arith.addi", "arith.adid")
        .replace("\"arith.constant\"", "\"arith.constnat\"")
        .replace("return %out", "retrun %out")
        .replace("-> i32\r\n    }\r\n", "-> i32\r\n")
        .replace("-> !row {", "-> !row");
    let (titles, text) = fixed(&wrong);
    let wanted = [
        "Change to 'arith.addi'",
        "Close the region",
        "Change to 'arith.constant'",
        "Open the region",
        "Change to 'return'",
    ];
    assert_eq!(titles, wanted);
    assert_eq!(text, right);
    let (reply, _) = ask(&with_cursor(&wrong, "¦module"), "codeAction", json!({}));
    assert_eq!(reply["result"], json!([]));
}

#[test]
fn a_model_is_held_to_its_target_and_a_fix_changes_that() {
    let (titles, text) = fixed(MODEL);
    insta::assert_snapshot!(
        [diagnostics(MODEL).join("\n"), titles.join("\n"), text.clone()].join("\n\n")
    );
    assert_eq!(diagnostics(&text), [""; 0]);
    // Without a target, even what no target has is left alone.
    let body = MODEL.split_once("z.after} {").unwrap().1.replace("f32", "f64");
    assert_eq!(diagnostics(&format!("module {{{body}")), [""; 0]);
}

#[test]
fn races_are_shown_and_fixes_order_the_pipes() {
    let (titles, text) = fixed(KERNEL);
    let work = text[text.find("  pto.tload").unwrap()..].to_owned();
    insta::assert_snapshot!([diagnostics(KERNEL).join("\n"), titles.join("\n"), work].join("\n\n"));
    assert_eq!(diagnostics(&text), [""; 0]);
    let unloaded = KERNEL.replace("  pto.tload ins(%part : !part) outs(%a : !tile)\n", "");
    let replies = session_with(&Lsp, &["--pto-races=false"], &stream_of(&[open(&unloaded)]));
    insta::assert_snapshot!("lint", listed(&unloaded, &replies[0]).join("\n"));
}

#[test]
fn hover_shows_types_references_and_tiles() {
    let placed = KERNEL
        .replace(
            "%a = pto.alloc_tile",
            "%at = arith.constant 512 : i64\n  %a = pto.alloc_tile addr = %at",
        )
        .replace("%b = pto.alloc_tile", "%b = pto.alloc_tile addr = %at");
    let broken = KERNEL.replace("%b = pto.alloc_tile", "%b = pto.aloc_tile");
    let hovers = [
        (NESTED, "%pair#¦1"),
        (NESTED, "%¦pair:2"),
        (NESTED, "negf %¦x"),
        (NESTED, "call @¦\"odd"),
        (NESTED, "^¦done"),
        (NESTED, "-> !¦row"),
        (NESTED, "arith.¦subi"),
        (NESTED, "{¦value = 1"),
        (NESTED, "// Reg¦ions"),
        ("#a = \"```\"", "#¦a"),
        (KERNEL, "ins(%¦b"),
        (KERNEL, "pto.¦tload"),
        (KERNEL, "!pto.¦ptr"),
        (&placed, "ins(%¦a"),
        (&broken, "ins(%¦a"),
        (&broken, "ins(%¦b"),
    ];
    let shown = hovers.map(|(text, marked)| format!("=== {marked}\n{}\n", hover(text, marked)));
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn completion_offers_the_names_in_scope() {
    let outer = ["%n", "%flag", "%c0", "%c1", "%zero"];
    let in_else = [&outer[..], &["%i", "%a", "%b"]].concat();
    assert_eq!(completions(NESTED, "subi %a, %b : i32", "subi %a, %¦"), in_else);
    assert_eq!(completions(NESTED, "subi %a", "subi %z¦"), in_else);
    assert_eq!(
        completions(NESTED, "return %pair#1", "return ¦"),
        [&outer[..], &["%pair#0", "%pair#1"]].concat()
    );
    assert_eq!(completions(NESTED, "br ^done(%t : i32)", "br ^¦"), ["^yes", "^done"]);
    assert_eq!(
        completions(NESTED, "call @\"odd name\"", "call @¦"),
        ["@sum", "@\"odd name\"", "@negate"]
    );
    assert_eq!(completions(NESTED, "[#identity", "[ #¦")[0], "#identity");
    assert_eq!(completions(NESTED, "(%in: !row", "(%in: !¦")[0], "!row");
    let tables = "module @lib {\n  func.func private @f()\n}\n\"d.op\"() {a = @lib} : () -> ()";
    assert_eq!(completions(tables, "@lib}", "@lib::@¦}"), ["@f"]);
    assert_eq!(completions("func.func @f(%a: i1) {\n  X", "X", "scf.if %¦"), ["%a"]);
    assert_eq!(completions(NESTED, "// Regions", "// ¦"), [""; 0]);
}

#[test]
fn completion_offers_ops_their_attributes_and_types() {
    let has = |labels: Vec<String>, wanted: &str| labels.iter().any(|label| label == wanted);
    let ops = completions(NESTED, "arith.subi %a, %b : i32", "arith.¦");
    assert!(ops.iter().all(|op| op.starts_with("arith.")) && has(ops, "arith.subi"));
    assert!(has(completions(NESTED, "return %pair#1 : i32", "ret¦"), "return"));
    assert!(has(completions(NESTED, "%c0 = arith.constant 0 : index", "¦"), "tosa.add"));
    assert!(has(completions(NESTED, "arith.constant 0 : index", "¦"), "tosa.add"));
    assert!(has(completions(NESTED, "\"arith.constant\"", "\"arith.c¦\""), "arith.constant"));
    assert!(has(completions("", "", "¦"), "module"));
    assert!(has(completions(NESTED, "subi %a, %b : i32", "subi %a, %b : ¦"), "i32"));
    let op = "tosa.exp %x";
    assert_eq!(
        completions(MODEL, op, "tosa.clamp %x {min_val = 0.0 : f32, ¦}"),
        ["max_val", "nan_mode"]
    );
    assert_eq!(completions(MODEL, op, "tosa.clamp %x <m¦>"), ["min_val", "max_val", "nan_mode"]);
    assert_eq!(completions(MODEL, op, "tosa.clamp %x {nan_mode = ¦}"), ["PROPAGATE", "IGNORE"]);
    assert!(has(completions(MODEL, op, "tosa.exp %x {a = #arith.fastmath<¦>}"), "nnan"));
}

#[test]
fn the_outline_nests_symbols_also_of_broken_ops() {
    fn lines(text: &str, symbols: &Value, depth: usize) -> String {
        let line = |it: &Value| {
            let (name, lines_of) = (show(text, &it["selectionRange"]), &it["range"]["end"]["line"]);
            let children = lines(text, &it["children"], depth + 1);
            format!(
                "{}{name} to {lines_of}, {} {}\n{children}",
                "  ".repeat(depth),
                it["kind"],
                it["detail"]
            )
        };
        symbols.as_array().unwrap().iter().map(line).collect()
    }
    let text = NESTED.replace("module {", "module @all {").replace("@negate(", "@negate((")
        + "#l = loc(unknown)";
    let replies = session(&[open(&text), request(1, "documentSymbol", json!({}))]);
    insta::assert_snapshot!(lines(&text, &replies[1]["result"], 0));
}
