//! Inputs that are too large to keep as files.

use driver::{Opt, Tool};

fn printed(args: &[&str], input: &str) -> String {
    let run = Opt::default().capture(args, input.as_bytes());
    assert!(run.succeeded, "{}", run.stderr);
    String::from_utf8(run.stdout).unwrap()
}

/// `@f0` is a declaration, and each later private function runs `body` and calls the one before.
fn call_chain(len: usize, body: &str) -> String {
    let link = |i: usize| {
        let visibility = if i == len { "" } else { "private" };
        format!(
            "func.func {visibility} @f{i}(%a: i32) -> i32 {{\n{body}\n%r = func.call @f{}(%b) : (i32) -> i32\nreturn %r : i32\n}}\n",
            i - 1
        )
    };
    (1..=len)
        .map(link)
        .fold("func.func private @f0(i32) -> i32\n".to_owned(), |text, link| text + &link)
}

#[test]
fn a_long_chain_of_calls_collapses_and_reads_back() {
    let input = call_chain(5_000, "%b = arith.muli %a, %a : i32");
    let output =
        printed(&["--symbol-dce", "--inline=default-pipeline=", "--verify-roundtrip"], &input);
    let counts = ["func.func", "call", "arith.muli"].map(|word| output.matches(word).count());
    assert_eq!(counts, [2, 1, 5_000]);
}

#[test]
fn threads_do_not_change_the_result() {
    // Canonicalizing leaves uses and branches out of their first order, and the later passes depend on that order.
    let function = |i: usize| {
        format!(
            "func.func @f{i}(%c: i1, %a: i32) -> i32 {{
               %k = arith.constant {} : i32
               %x = arith.addi %k, %a : i32
               %y = arith.addi %x, %k : i32
               cf.cond_br %c, ^left, ^right
             ^right:
               %z = arith.muli %y, %x : i32
               cf.cond_br %c, ^join(%z : i32), ^left
             ^left:
               %w = arith.addi %a, %k : i32
               cf.br ^join(%w : i32)
             ^join(%r: i32):
               return %r : i32
             }}\n",
            i % 3
        )
    };
    let input: String = (0..2_400).map(function).collect();
    let pipeline = "--pass-pipeline=builtin.module(func.func(canonicalize,print-op-stats),symbol-dce,func.func(cse,canonicalize))";
    let run = |threading| {
        Opt::default().capture(&[pipeline, "--mlir-print-debuginfo", threading], input.as_bytes())
    };
    let alone = run("--mlir-disable-threading");
    assert!(alone.succeeded, "{}", alone.stderr);
    assert!(alone == run("--mlir-disable-threading=false"));
}
