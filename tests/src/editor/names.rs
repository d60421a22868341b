//! Definitions, references and renaming.

use std::sync::atomic::{AtomicUsize, Ordering};

use driver::{Opt, Tool};
use fastrand::Rng;
use serde_json::json;
use tests::editor::{open, position, request, session};
use tilir_ir::parse::{TokenKind, Tokens};

use super::{NESTED, ask, diagnostics, edited, show, with_cursor};
use crate::cases::for_each_case;
use crate::recovery::printed_sections;

const TABLES: &str = r#"module @outer {
  "builtin.module"() <{sym_name = "inner"}> ({
    func.func private @f()
    "demo.use"() {own = @f, unseen = @g} : () -> ()
  }) : () -> ()
  func.func private @f()
  func.func private @g()
  "demo.use"() {deep = @inner::@"f", near = @"\66", type = !demo.t<%x, @g>} : () -> ()
}
// -----
func.func private @f()
"#;

fn places(text: &str, marked: &str, method: &str) -> Vec<String> {
    let (reply, text) = ask(&with_cursor(text, marked), method, json!({}));
    reply["result"].as_array().unwrap().iter().map(|it| show(&text, &it["range"])).collect()
}

fn references(text: &str, marked: &str) -> Vec<String> {
    places(text, marked, "references")
}

fn renamed(text: &str, marked: &str, name: &str) -> Result<String, String> {
    let (reply, text) = ask(&with_cursor(text, marked), "rename", json!({ "newName": name }));
    match reply["error"]["message"].as_str() {
        Some(message) => Err(message.into()),
        None => Ok(edited(&text, &reply["result"])),
    }
}

#[test]
fn a_name_leads_to_its_own_definition_and_uses() {
    assert_eq!(references(NESTED, "yield %¦t"), ["11: %t", "12: %t"]);
    assert_eq!(references(NESTED, "%pair#¦1"), ["9: %pair", "20: %pair", "22: %pair"]);
    assert_eq!(references(NESTED, "%zero¦: i32"), ["24: %zero", "25: %zero"]);
    assert_eq!(references(NESTED, "¦^done("), ["25: ^done", "31: ^done", "32: ^done"]);
    assert_eq!(references(NESTED, "@\"odd¦ name"), ["20: @\"odd name\"", "24: @\"odd name\""]);
    assert_eq!(
        references(NESTED, "[#¦identity"),
        ["2: #identity", "36: #identity", "36: #identity"]
    );
    assert_eq!(references(NESTED, "¦!row").len(), 7);
    assert_eq!(places(NESTED, "addi %¦a", "definition"), ["9: %a"]);
    assert_eq!(places(NESTED, "negf %¦x", "documentHighlight"), ["38: %x", "39: %x"]);
    let repeated = "%0 = tosa.cond_if %c (%a = %c) : tensor<i1> (tensor<i1>) -> tensor<i1> {\n^bb0(%a: tensor<i1>):\n} else {}";
    assert_eq!(references(repeated, "%¦a"), ["1: %a", "2: %a"]);
    assert_eq!(places(NESTED, "arith.¦addi", "definition"), [""; 0]);
    let without = json!({ "context": { "includeDeclaration": false } });
    let (reply, _) = ask(&with_cursor(NESTED, "%¦next"), "references", without);
    assert_eq!(reply["result"].as_array().unwrap().len(), 1);
}

#[test]
fn symbols_are_found_through_their_tables() {
    assert_eq!(references(TABLES, "own = @¦f"), ["3: @f", "4: @f", "8: @\"f\""]);
    assert_eq!(references(TABLES, "near = @¦"), ["6: @f", "8: @\"\\66\""]);
    assert_eq!(references(TABLES, "@¦inner"), ["2: \"inner\"", "8: @inner"]);
    assert_eq!(references(TABLES, "private @¦g"), ["7: @g", "8: @g"]);
    assert_eq!(references(TABLES, "unseen = @¦g"), [""; 0]);
}

#[test]
fn names_are_followed_in_broken_ops() {
    let text = NESTED
        .replace("func.func @sum(%n: index,", "func.fnc @sum(%n: index")
        .replace("step %c1 iter_args", "stop %c1 iter_args")
        .replace("arith.addi %a, %b", "arith.addi %a %b")
        .replace("^done(%result: i32):", "^done(%result i32):")
        .replace("tensor<4xf32>", "tensor<4xf32");
    assert_eq!(diagnostics(&text).len(), 5);
    for marked in ["%¦n:", "%¦b", "%¦pair", "%¦t", "%¦result", "^¦done", "!¦row", "@¦sum"] {
        assert_eq!(references(&text, marked), references(NESTED, marked));
    }
}

#[test]
fn renaming_spells_the_name_as_each_place_needs() {
    assert_eq!(renamed(NESTED, "%¦pair", "%both"), Ok(NESTED.replace("%pair", "%both")));
    assert_eq!(renamed(NESTED, "^¦yes", "7"), Ok(NESTED.replace("^yes", "^7")));
    assert_eq!(renamed(NESTED, "!¦row", "identity"), Ok(NESTED.replace("!row", "!identity")));
    assert_eq!(renamed(NESTED, "@¦\"odd", "plain"), Ok(NESTED.replace("\"odd name\"", "plain")));
    assert_eq!(
        renamed(NESTED, "@¦sum", "a \"b\"\n"),
        Ok(NESTED.replace("@sum", r#"@"a \22b\22\0A""#))
    );
    assert_eq!(renamed(NESTED, "@¦sum", "\"1 2\""), Ok(NESTED.replace("@sum", "@\"1 2\"")));
    assert_eq!(renamed(TABLES, "@¦inner", "lib"), Ok(TABLES.replace("inner", "lib")));
    // Another function, or a sibling region, has names of its own.
    assert_eq!(renamed(NESTED, "%¦result", "n"), Ok(NESTED.replace("%result", "%n")));
    assert_eq!(renamed(NESTED, "%¦next", "next"), Ok(NESTED.into()));
    let (reply, text) = ask(&with_cursor(NESTED, "¦%pair#0"), "prepareRename", json!({}));
    assert_eq!(show(&text, &reply["result"]["range"]), "20: %pair");
    assert_eq!(reply["result"]["placeholder"], "pair");
}

#[test]
fn renaming_refuses_a_name_that_is_taken_or_illegal() {
    let refusal = |text, marked, name| renamed(text, marked, name).unwrap_err();
    assert_eq!(refusal(NESTED, "%¦c0", "c1"), "'%c1' is taken on line 7");
    assert_eq!(refusal(NESTED, "%¦c0", "t"), "'%t' is taken on line 11");
    assert_eq!(refusal(NESTED, "%¦t", "flag"), "'%flag' is taken on line 5");
    assert_eq!(refusal(NESTED, "^¦yes", "done"), "'^done' is taken on line 25");
    assert_eq!(refusal(NESTED, "@¦sum", "odd name"), "'@\"odd name\"' is taken on line 20");
    assert_eq!(refusal(TABLES, "own = @¦f", "g"), "'@g' is taken on line 4");
    assert_eq!(refusal("%a = \"d.op\"(%b) : (i1) -> i1", "%¦a", "b"), "'%b' is taken on line 1");
    assert_eq!(refusal(NESTED, "!¦row", "a.b"), "an alias cannot have a '.'");
    assert_eq!(refusal(NESTED, "¦module", "x"), "there is no name with a definition here");
    for name in ["", "%", "a b", "1a", "é", "a#1", "a // b"] {
        assert!(refusal(NESTED, "%¦c0", name).starts_with("a name "), "{name}");
    }
}

/// The parser is the judge of what a name means.
#[test]
fn a_rename_that_is_granted_changes_no_meaning() {
    let granted = AtomicUsize::new(0);
    let printed =
        |text: &str| Opt::default().capture(&["--allow-unregistered-dialect"], text.as_bytes());
    for_each_case(|case| {
        let Some(text) = printed_sections(&case.text).into_iter().find(|it| it.len() < 4000) else {
            return;
        };
        let is_local = |kind| matches!(kind, TokenKind::Value | TokenKind::Block);
        let names = Vec::from_iter(Tokens::new(text.as_bytes(), 0).filter(|it| is_local(it.kind)));
        let (mut rng, mut messages) = (Rng::with_seed(text.len() as u64), vec![open(&text)]);
        for id in 0..names.len().min(6) {
            let [old, other] = [(); 2].map(|()| rng.choice(&names).unwrap());
            let name = if id % 2 == 0 { "fresh" } else { &text[other.start + 1..other.end] };
            let params = json!({ "position": position(&text, old.start), "newName": name });
            messages.push(request(id, "rename", params));
        }
        let original = printed(&text);
        for (id, reply) in session(&messages)[1..].iter().enumerate() {
            assert!(reply.get("result").is_some() || id % 2 == 1, "{reply}\n{text}");
            if let Some(edit) = reply.get("result") {
                assert!(printed(&edited(&text, edit)) == original, "{}", edited(&text, edit));
                granted.fetch_add(1, Ordering::Relaxed);
            }
        }
    });
    assert!(granted.into_inner() > 200 || std::env::var("CASE").is_ok());
}
