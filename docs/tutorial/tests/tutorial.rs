//! The tutorial's page shows the crate's real code and the tools' real output.

use std::process::Command;

use driver::{Registry, Run, Tool};

fn toy_opt(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-opt"));
    let run = command.args(arguments).arg("--verify-roundtrip").output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

fn toy_run(module: &str, ring: &str) -> String {
    let registry = Registry::standard().with_dialect(&toy::DIALECT);
    let tool = Run::with_registry("toy-run", registry.with_extension(&toy::EVALUATION));
    let run = tool.capture(&["-", "--input", ring], module.as_bytes());
    assert!(run.succeeded, "{}", run.stderr);
    String::from_utf8(run.stdout).unwrap()
}

#[test]
fn a_lowered_loop_computes_what_the_source_does() {
    let (source, lowered) =
        (include_str!("../repeat.mlir"), toy_opt(&["repeat.mlir", "--toy-lower"]));
    // Six slots forward, 0b0000_0101 is 0b0100_0001.
    assert!(toy_run(source, "5").ends_with("= 65\n"), "{}", toy_run(source, "5"));
    assert!(toy_run(&lowered, "5").ends_with("= 65\n"), "{lowered}");
}

#[test]
fn the_page_quotes_the_code_and_its_output() {
    let merged = toy_opt(&["input.mlir", "--toy-merge-rotations", "--canonicalize"]);
    let lowered = toy_opt(&["repeat.mlir", "--toy-lower", "--canonicalize"]);
    let page = include_str!("../README.md");
    assert!(page.contains(merged.trim()) && page.contains(lowered.trim()), "{merged}{lowered}");
    let originals = [
        include_str!("../src/lib.rs"),
        include_str!("../src/lowering.rs"),
        include_str!("../src/evaluation.rs"),
        include_str!("../src/main.rs"),
        include_str!("tutorial.rs"),
        include_str!("../input.mlir"),
        include_str!("../repeat.mlir"),
        &merged,
        &lowered,
    ];
    for block in page.split("```").skip(1).step_by(2) {
        let quoted = block.split_once('\n').unwrap().1;
        assert!(originals.iter().any(|text| text.contains(quoted)), "this is not real:\n{quoted}");
    }
}
