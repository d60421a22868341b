//! The manual's commands work and print what it shows, and its links lead somewhere.

mod links;
mod reader;

use std::fs;
use std::path::Path;

use reader::Reader;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
fn the_readme() {
    let reader = Reader::follow("README.md");
    assert!(reader.read("trace.json").contains("tmuls"));
}

#[test]
fn the_model_guide() {
    let reader = Reader::follow("docs/guide.md");
    assert_eq!(reader.read("ready.mlir").matches("tosa.transpose").count(), 1);
    assert!(reader.read("cpu.mlir").contains("tosa.conv2d"));
}

#[test]
fn the_kernel_guide() {
    let reader = Reader::follow("docs/kernel-guide.md");
    let [before, after] = ["report.json", "faster.json"].map(|name| {
        let report: serde_json::Value = serde_json::from_str(&reader.read(name)).unwrap();
        report["cycles"].as_u64().unwrap()
    });
    assert!(after < before * 3 / 4, "{after} against {before}");
    assert!(reader.read("trace.json").contains("wait for MTE3"));
    assert!(reader.read("map.svg").contains("line 11"));
    assert!(reader.read("scale.cpp").contains("TMULS"));

    let pictured = fs::read_to_string(repository().join("tests/programs/scale.pto")).unwrap();
    assert_eq!(reader.read("plain.pto"), pictured, "the guide's picture shows another kernel");
}

#[test]
fn the_compiler_guide() {
    let reader = Reader::follow("docs/compiler-guide.md");
    assert!(!reader.read("lowered.mlir").contains("tosa."));
    let reproducer = reader.read("repro.mlir");
    assert!(reproducer.contains("tosa-validate") && !reproducer.contains("canonicalize"));
}

#[test]
fn the_page_on_quantizing() {
    let reader = Reader::follow("docs/quantizing.md");
    assert!(reader.read("int8.mlir").contains("tosa.scale"));
}
