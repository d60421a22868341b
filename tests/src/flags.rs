//! The command line of `tilir-opt`, and its formats for diagnostics.

use driver::{Opt, Tool};
use serde_json::{Value, json};

use crate::cases::transcript;

const FAULTY: &str = "func.func @\"é\"() -> i32 { return loc(\"model.py\":7:3) }\n";

fn run(args: &[&str], input: &str) -> String {
    transcript(&Opt::default().capture(args, input.as_bytes()))
}

#[test]
fn a_flag_has_many_spellings() {
    let generic = run(&["--mlir-print-op-generic"], "");
    assert_ne!(generic, run(&[], ""));
    assert_eq!(run(&["-mlir-print-op-generic", "-"], ""), generic);
    assert_eq!(run(&["-mlir-print-op-generic=true", "-o", "-"], ""), generic);
    assert_eq!(run(&["--mlir-print-op-generic", "-mlir-print-op-generic=0"], ""), run(&[], ""));
    assert_eq!(run(&["-pass-pipeline", "builtin.module()", "-verify-each=0"], ""), run(&[], ""));
}

#[test]
fn faults_in_the_command_line_say_what_is_allowed() {
    let lines: [&[&str]; 7] = [
        &["--split-input-files"],
        &["-output-assembly"],
        &["--syntax=llvm19"],
        &["--mlir-timing=perhaps"],
        &["--mlir-elide-elementsattrs-if-larger", "many"],
        &["one.mlir", "two.mlir"],
        &["--run-reproducer"],
    ];
    insta::assert_snapshot!(
        lines.map(|args| format!("$ {}\n{}", args.join(" "), run(args, ""))).join("\n")
    );
}

#[test]
fn questions_about_the_tool_need_no_input() {
    assert_eq!(
        run(&["-version"], "nonsense"),
        format!("tilir-opt {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(run(&["--help"], "nonsense").contains("--split-input-file[=<MARKER>]"));
    assert!(run(&["--show-dialects"], "nonsense").contains("builtin,"));
    assert!(run(&["--list-passes"], "nonsense").starts_with("Passes:\n"));
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let clean = "// expected-error @below {{nonsense}}\nnonsense\n// -----\nmodule {} // end\n";
    let flags = ["--split-input-file", "--verify-diagnostics"];
    assert_eq!(run(&flags, clean), "// -----\nmodule {\n}\n");
    for saved in [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.trim_end().into()]
    {
        assert_eq!(run(&flags, &saved), run(&flags, clean));
    }
}

#[test]
fn a_file_that_is_no_plain_text_is_named_as_such() {
    let error = |input: &[u8]| Opt::default().capture(&[], input).stderr;
    let utf16: Vec<u8> = "\u{feff}module {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(error(&utf16).contains("found bytes that are not UTF-8 text"));
    assert!(error(b"\x1B[32mmodule {}").contains("found a terminal's colour code"));
}

fn document(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&Opt::default().capture(args, input.as_bytes()).stderr).unwrap()
}

#[test]
fn json_holds_all_diagnostics_of_a_run() {
    let flags = ["--diagnostics-format=json", "--split-input-file"];
    assert_eq!(document(&flags, ""), json!([]));
    let found = document(&flags, &format!("{FAULTY}// -----\nnonsense"));
    assert_eq!(found[0]["location"], json!({ "file": "<stdin>", "line": 1, "column": 28 }));
    assert_eq!(found[0]["producer"], json!({ "file": "model.py", "line": 7, "column": 3 }));
    assert_eq!(
        (&found[1]["severity"], &found[1]["location"]["line"]),
        (&json!("error"), &json!(3))
    );
    assert_eq!(document(&[flags[0], "absent.mlir"], "")[0]["location"], Value::Null);
}

#[test]
fn sarif_counts_characters_and_escapes_names() {
    let found = document(&["--diagnostics-format=sarif"], FAULTY);
    assert_eq!(found["version"], "2.1.0");
    let place = json!({ "artifactLocation": { "uri": "%3Cstdin%3E" }, "region": { "startLine": 1, "startColumn": 27 } });
    assert_eq!(found["runs"][0]["results"][0]["locations"][0]["physicalLocation"], place);
}
