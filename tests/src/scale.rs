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

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// A function that may call `@get` and `@put`.
fn function(body: &str) -> String {
    format!(
        "func.func private @get() -> i32
         func.func private @put(i32)
         func.func @f(%c: i1, %x: i32, %y: i32, %lower: index, %upper: index) {{
           %zero = arith.constant 0 : i32
           %one = arith.constant 1 : index
           {body}
           return
         }}"
    )
}

fn put(value: &str) -> String {
    format!("func.call @put({value}) : (i32) -> ()\n")
}

/// The figure that `--mlir-pass-statistics` gives for one thing that a pass counts.
fn statistic(pass: &str, name: &str, input: &str) -> usize {
    let run = Opt::default().capture(&[pass, "--mlir-pass-statistics"], input.as_bytes());
    assert!(run.succeeded, "{}", run.stderr);
    let line = run.stderr.lines().find(|line| line.contains(name)).expect(&run.stderr);
    line.split_whitespace().find_map(|word| word.parse().ok()).unwrap()
}

#[test]
fn invariants_leave_a_thousand_loops_in_their_order() {
    let level = |i| {
        let before = if i == 0 { "%x".into() } else { format!("%v{}", i - 1) };
        format!(
            "scf.for %i{i} = %lower to %upper step %one {{\n%v{i} = arith.muli {before}, %y : i32\n"
        )
    };
    let input = function(&(each(1_000, level) + &put("%v999") + &"}".repeat(1_000)));
    let output =
        printed(&["--loop-invariant-code-motion", "--canonicalize", "--cse", "--sccp"], &input);
    let (before, inside) = output.split_once("scf.for").unwrap();
    assert_eq!([before, inside].map(|text| text.matches("arith.muli").count()), [1_000, 0]);
    assert_eq!(inside.matches("scf.for").count(), 999);
}

#[test]
fn deep_nests_are_merged_only_if_they_agree_at_the_bottom() {
    let nest = |name: &str, bottom: &str| {
        each(500, |i| format!("%{name}{i} = scf.if %c -> i32 {{\n"))
            + &format!("%{name}500 = arith.muli %x, {bottom} : i32\n")
            + &each(500, |i| {
                format!("scf.yield %{name}{} : i32\n}} else {{ scf.yield %x : i32 }}\n", 500 - i)
            })
            + &put(&format!("%{name}0"))
    };
    let input =
        function(&[nest("a", "%x"), nest("b", "%y"), nest("d", "%y"), nest("e", "%x")].concat());
    assert_eq!(printed(&["--cse"], &input).matches("scf.if").count(), 1_000);
}

#[test]
fn a_wide_op_is_rebuilt_once_for_all_its_unused_results() {
    let (count, types) = (1_000, list(1_000, |_| "i32".into()));
    let input = function(&format!(
        "%r:{count} = scf.if %c -> ({types}) {{ {} scf.yield {} : {types} }} else {{ scf.yield {} : {types} }} {}",
        each(count, |i| format!("%a{i} = func.call @get() : () -> i32\n")),
        list(count, |i| format!("%a{i}")),
        list(count, |_| "%x".into()),
        each(count, |i| format!("%u{i} = arith.muli %r#{i}, %zero : i32\n")
            + &put(&format!("%u{i}"))),
    ));
    assert!(statistic("--canonicalize=test-convergence", "rewrites", &input) < 10);
}

#[test]
fn a_round_from_the_last_op_does_not_follow_a_chain_from_each_link() {
    let link = |i: usize| {
        format!("%v{} = arith.select %c, %v{i}, %y : i32\n", i + 1) + &put(&format!("%v{}", i + 1))
    };
    let input = function(&("%v0 = func.call @get() : () -> i32\n".to_owned() + &each(1_000, link)));
    let pass = "--canonicalize=top-down=false test-convergence";
    assert!(statistic(pass, "rewrites", &input) < 20_000);
}

/// Each iteration shifts an unknown value one place further, so the last place is no constant.
#[test]
fn constant_propagation_stays_right_where_it_gives_up_on_a_wide_loop() {
    let (count, types) = (500, list(500, |_| "i32".into()));
    let input = function(&format!(
        "%r:{count} = scf.for %i = %lower to %upper step %one iter_args({}) -> ({types}) {{
           scf.yield %x, {} : {types}
         }} {}",
        list(count, |i| format!("%a{i} = %zero")),
        list(count - 1, |i| format!("%a{i}")),
        put("%r#499"),
    ));
    assert!(printed(&["--sccp"], &input).contains("call @put(%0#499)"));
}

/// The same for an extent that grows in the first place.
#[test]
fn shape_inference_stays_right_where_it_gives_up_on_a_wide_loop() {
    let (count, ty) = (100, "tensor<?xf32>");
    let (types, arguments) = (list(count, |_| ty.into()), list(count, |i| format!("%a{i}: {ty}")));
    let input = format!(
        "func.func @f(%x: {ty}, %c: tensor<i1>) -> {ty} {{
           %r:{count} = \"tosa.while_loop\"({}) ({{
           ^test({arguments}):
             tosa.yield %c : tensor<i1>
           }}, {{
           ^body({arguments}):
             %longer = tosa.concat %a0, %a0 {{axis = 0 : i32}} : ({ty}, {ty}) -> {ty}
             tosa.yield %longer, {} : {types}
           }}) : ({types}) -> ({types})
           return %r#99 : {ty}
         }}",
        list(count, |_| "%x".into()),
        list(count - 1, |i| format!("%a{i}")),
    );
    let output = printed(&["--tosa-input-shape=batch=2"], &input);
    assert!(
        output.contains("(%arg0: tensor<2xf32>, %arg1: tensor<i1>) -> tensor<?xf32>"),
        "{output}"
    );
}

#[test]
fn the_cases_of_a_wide_switch_merge_in_pairs() {
    let case = |i: usize| {
        format!("^b{i}:\ncf.assert %c, \"{}\"\n{}return\n", i / 2, put(["%x", "%y"][i % 2]))
    };
    let cases = list(2_000, |i| format!("{i}: ^b{i}"));
    let input = function(&format!(
        "cf.switch %x : i32, [default: ^end, {cases}]\n{}^end:",
        each(2_000, case)
    ));
    let output = printed(&["--canonicalize=region-simplify=aggressive"], &input);
    let counts =
        ["cf.assert", "(%arg1 : i32)", "(%arg2 : i32)"].map(|text| output.matches(text).count());
    assert_eq!(counts, [1_000; 3]);
}

#[test]
fn a_chain_of_generated_tensors_does_not_double_at_each_link() {
    let link = |i: usize| {
        format!(
            "%t{} = tensor.generate {{
             ^bb0(%i: index):
               %a = tensor.extract %t{i}[%i] : tensor<4xi32>
               %b = tensor.extract %t{i}[%lower] : tensor<4xi32>
               %product = arith.muli %a, %b : i32
               tensor.yield %product : i32
             }} : tensor<4xi32>\n",
            i + 1
        )
    };
    let input = function(&format!(
        "%t0 = tensor.splat %x : tensor<4xi32> {} %r = tensor.extract %t40[%upper] : tensor<4xi32> {}",
        each(40, link),
        put("%r")
    ));
    for pass in ["--canonicalize", "--canonicalize=top-down=false"] {
        assert!(printed(&[pass], &input).lines().count() < 100_000);
    }
}

/// Past the distance that a rewrite looks back, a symbol becomes a dimension, which is as valid.
#[test]
fn a_long_chain_of_symbols_in_a_loop_stays_valid() {
    let link = |i: usize| {
        format!(
            "%a{i} = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%v{i}]
             %v{} = arith.xori %a{i}, %upper : index\n",
            i + 1
        )
    };
    let input = function(&format!(
        "%m = memref.alloc(%upper) : memref<?xi32>
         affine.for %i = 0 to 4 {{
           %v0 = arith.muli %lower, %upper : index
           {}
           %r = affine.load %m[%i * symbol(%v200)] : memref<?xi32>
           {}
         }}",
        each(200, link),
        put("%r")
    ));
    let output = printed(&["--canonicalize=test-convergence"], &input);
    assert!(output.contains(" * symbol(") && output.contains("(d0) -> (d0 + 1)"), "{output}");
}

#[test]
fn threads_do_not_hide_a_constant_global() {
    let load = |i: usize| {
        format!(
            "func.func @f{i}() -> i32 {{
               %m = memref.get_global @seven : memref<i32>
               %r = memref.load %m[] : memref<i32>
               return %r : i32
             }}\n"
        )
    };
    let input =
        "memref.global constant @seven : memref<i32> = dense<7>\n".to_owned() + &each(4_200, load);
    let output = printed(&["--pass-pipeline=builtin.module(func.func(canonicalize))"], &input);
    assert_eq!(output.matches("return %c7_i32").count(), 4_200);
}
