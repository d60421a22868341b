//! What must hold for all the ops of the PTO dialect, checked on the files in `cases/pto`.

use std::collections::BTreeSet;
use std::fmt::Write;

use driver::{Opt, Registry, Tool};
use tilir_ir::{Ir, Source};
use tilir_pto::{DIALECT, Takes, TileType, accesses, pipe_of};

/// The text of the case files whose names start with one of `prefixes`.
pub fn cases(prefixes: &[&str]) -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases/pto")).unwrap();
    let paths: BTreeSet<_> = files.map(|file| file.unwrap().path()).collect();
    let chosen = paths.iter().filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".mlir") && prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    chosen.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn valid_cases() -> Vec<String> {
    cases(&["ops-", "pipes", "sessions", "kernel"])
}

fn ops_missing_from(text: &str) -> Vec<&'static str> {
    let words: BTreeSet<_> =
        text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).collect();
    DIALECT.ops().map(|def| def.name).filter(|name| !words.contains(name)).collect()
}

#[test]
fn every_op_has_a_valid_and_an_invalid_case() {
    assert_eq!(DIALECT.ops().count(), 291);
    assert_eq!(ops_missing_from(&valid_cases().concat()), [""; 0]);

    let invalid = cases(&["errors-"]);
    assert_eq!(ops_missing_from(&invalid.concat()), [""; 0]);
    for case in invalid.iter().flat_map(|file| file.split("// -----")) {
        assert!(!Opt::default().capture(&[], case.as_bytes()).succeeded, "{case}");
    }
}

#[test]
fn an_op_that_computes_a_tile_has_a_pipe_and_writes() {
    let ctx = Registry::standard().context();
    for text in cases(&["ops-elementwise", "ops-rows", "ops-matmul"]) {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&Source::new("case", text)).unwrap().module;
        let on_tiles = ir.op(module).walk().filter(|op| {
            op.operands().any(|operand| operand.ty().downcast::<TileType>().is_some())
        });
        for op in on_tiles.filter(|op| op.name() != "pto.tget_scale_addr") {
            assert!(pipe_of(op).is_some(), "{} has no pipe", op.name());
            assert!(
                accesses(op).any(|(_, access)| access.writes()),
                "{} writes nothing",
                op.name()
            );
        }
    }
}

/// Each op of a tile and a scalar is tried with each element type, and must print what it read.
#[test]
fn element_types_of_ops_with_a_scalar() {
    const ELEMENTS: [&str; 12] =
        ["i8", "ui8", "i16", "ui16", "i32", "ui32", "i64", "ui64", "f16", "bf16", "f32", "f64"];
    let text = cases(&["ops-"]).concat();
    let mut table = String::new();
    for def in DIALECT.ops().filter(|def| Takes::of(def).is_some()) {
        if !def.signature.operands.iter().any(|operand| matches!(operand.name, "scalar" | "slope"))
        {
            continue;
        }
        let start = text.find(&format!("func.func @{}(", &def.name["pto.".len()..])).unwrap();
        let function = text[start..].split_inclusive("\n  }").next().unwrap();
        let written = if function.contains("f32") { "f32" } else { "i16" };
        for arch in ["a3", "a5"] {
            let flags = ["--pto-arch", arch, "--verify-roundtrip"];
            let accepted = ELEMENTS.into_iter().filter(|element| {
                // A slope or a shift count keeps its type.
                let tiles_only = function.replace(&format!("x{written}"), &format!("x{element}"));
                let is_valid =
                    |text: &String| Opt::default().capture(&flags, text.as_bytes()).succeeded;
                [function.replace(written, element), tiles_only].iter().any(is_valid)
            });
            writeln!(table, "{} on {arch}: {}", def.name, accepted.collect::<Vec<_>>().join(" "))
                .unwrap();
        }
    }
    insta::assert_snapshot!(table);
}
