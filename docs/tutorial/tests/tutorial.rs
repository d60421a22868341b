//! The tutorial's page shows the crate's real code and the tool's real output.

use std::process::Command;

#[test]
fn the_page_quotes_the_code_and_its_output() {
    let run = Command::new(env!("CARGO_BIN_EXE_toy-opt"))
        .args(["input.mlir", "--toy-merge-rotations", "--canonicalize", "--verify-roundtrip"])
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let output = String::from_utf8(run.stdout).unwrap();
    let (library, tool) = (include_str!("../src/lib.rs"), include_str!("../src/main.rs"));
    let originals = [library, tool, include_str!("../input.mlir"), &output];
    let blocks: Vec<_> = include_str!("../README.md").split("```").skip(1).step_by(2).collect();
    assert!(blocks.last().is_some_and(|last| last.contains(output.trim())), "{output}");
    for block in blocks {
        let quoted = block.split_once('\n').unwrap().1;
        assert!(originals.iter().any(|text| text.contains(quoted)), "this is not real:\n{quoted}");
    }
}
