//! What the types and attributes of unknown dialects refer to, where there are no aliases to keep it.

use driver::{Captured, Opt, Tool};

fn run(flags: &[&str], input: &[u8]) -> Captured {
    Opt::default().capture(&[&["--allow-unregistered-dialect"], flags].concat(), input)
}

fn output(flags: &[&str], input: &[u8]) -> Vec<u8> {
    let run = run(flags, input);
    assert!(run.succeeded, "{}", run.stderr);
    run.stdout
}

fn text(flags: &[&str], input: &[u8]) -> String {
    String::from_utf8(output(flags, input)).unwrap()
}

#[test]
fn bytecode_keeps_what_bodies_refer_to() {
    let input = br#"
        #set = affine_set<(d0) : (d0 >= 0)>
        #here = loc("a.c":1:2)
        #scope = #demo.scope<distinct[1]<>, #set>
        "demo.op"() {
          a = distinct[2]<>, b = #demo.first<#scope, distinct[2]<>>, c = #demo.second<distinct[3]<>, #scope>,
          d = #demo.span<loc(fused[#here, "b"])>, e = !demo.weights<dense_resource<blob> : tensor<1xi8>>,
          f = memref<2xf32, #demo.tiled<#here>>, g = memref<2xf32, #demo.tiled, 1>
        } : () -> ()
        {-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}"#;
    let bytecode = output(&["--emit-bytecode"], input);
    let spelled = |input| text(&["--mlir-print-local-scope"], input);
    assert_eq!(spelled(&bytecode), spelled(input));
    let back = text(&[], &bytecode);
    assert!(
        back.contains("dense_resource<blob>") && back.contains(r#"blob: "0x0100000007""#),
        "{back}"
    );
}

/// Each alias holds the one before twice.
fn doubling(levels: usize, pair: impl Fn(&str) -> String) -> String {
    let level = |i: usize| format!("#a{} = {}\n", i + 1, pair(&format!("#a{i}")));
    let aliases: String = (0..levels).map(level).collect();
    format!("#a0 = loc(\"a\")\n{aliases}\"demo.op\"() {{a = #demo.top<#a{levels}>}} : () -> ()")
}

#[test]
fn shared_parts_stay_shared_and_their_expansion_is_limited() {
    let node = |child: &str| format!("#demo.node<{child}, {child}>");
    assert!(text(&["--verify-roundtrip"], doubling(16, node).as_bytes()).len() < 2000);
    let call = |child: &str| format!("loc(callsite({child} at {child}))");
    for input in [doubling(60, node), doubling(60, call)] {
        let run = run(&["--emit-bytecode"], input.as_bytes());
        assert!(!run.succeeded && run.stderr.contains("expands to more than"), "{}", run.stderr);
    }
}

#[test]
fn the_expansion_of_a_whole_bytecode_file_is_limited() {
    let user = |i| format!("\"demo.op\"() {{a = #demo.use<{i}, #big>}} : () -> ()\n");
    let users: String = (0..3000).map(user).collect();
    let input = format!("#big = #demo.text<{}>\n{users}", "x".repeat(1 << 20));
    let run = run(&["--emit-bytecode"], input.as_bytes());
    assert!(!run.succeeded && run.stderr.contains("more than 128 MiB"), "{}", run.stderr);
}

#[test]
fn a_symbol_that_only_a_body_names_is_not_dead() {
    let input = br#"func.func private @used()
        func.func private @unused()
        "demo.op"() {a = #demo.calls<@used>} : () -> ()"#;
    let left = text(&["--symbol-dce"], input);
    assert!(left.contains("private @used") && !left.contains("@unused"), "{left}");
}

#[test]
fn a_type_that_was_read_before_counts_towards_the_depth_again() {
    let nest = |levels| "tuple<".repeat(levels) + &">".repeat(levels);
    let (ty, open, close) = (nest(100), "[".repeat(4000), "]".repeat(4000));
    let run = run(
        &[],
        format!("\"demo.op\"() {{a = {ty}, b = {open}{ty}{close}}} : () -> ()").as_bytes(),
    );
    assert!(!run.succeeded && run.stderr.contains("levels deep"), "{}", run.stderr);
}

#[test]
fn a_location_in_a_body_cannot_name_a_later_alias_without_a_warning() {
    let run =
        run(&[], b"\"demo.op\"() {a = #demo.span<loc(#later)>} : () -> ()\n#later = loc(\"a\")");
    assert!(
        run.succeeded && run.stderr.contains("1:33: warning: alias '#later' is defined only later"),
        "{}",
        run.stderr
    );
}
