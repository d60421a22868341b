//! What must hold for all the ops of the PTO dialect, checked on the files in `cases/pto`.

use std::collections::BTreeSet;
use std::fmt::Write;

use driver::{Opt, Registry, Tool};
use tilir_ir::decl::{AttrForm, SEGMENT_SIZES};
use tilir_ir::{AttrId, Ir, Op, PrintOptions, Source, TypeId};
use tilir_pto::{Arch, DIALECT, Takes, TileType, accesses, pipe_of};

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

fn ops_missing_from(names: &BTreeSet<String>) -> Vec<&'static str> {
    DIALECT.ops().map(|def| def.name).filter(|&name| !names.contains(name)).collect()
}

#[test]
fn every_op_has_a_valid_case() {
    let (ctx, mut verified) = (Registry::standard().context(), BTreeSet::new());
    for text in valid_cases() {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&Source::new("case", text)).unwrap().module;
        assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
        verified.extend(ir.op(module).walk().map(|op| op.name().to_owned()));
    }
    assert_eq!(DIALECT.ops().count(), 291);
    assert_eq!(ops_missing_from(&verified), [""; 0]);
}

/// An op's case counts only if the error is about that op.
#[test]
fn every_op_has_an_invalid_case() {
    let mut blamed = BTreeSet::new();
    for case in cases(&["errors-"]).iter().flat_map(|file| file.split("// -----")) {
        let run = Opt::default().capture(&[], case.as_bytes());
        assert!(!run.succeeded, "{case}");
        let errors = run.stderr.split("error: '").skip(1);
        blamed.extend(errors.filter_map(|error| Some(error.split_once("' op ")?.0.to_owned())));
    }
    assert_eq!(ops_missing_from(&blamed), [""; 0]);
}

/// The attributes to give an op, or with `None` to take from it, one at a time.
fn attribute_changes(op: Op<'_>) -> Vec<(&'static str, Option<AttrId>)> {
    let ctx = op.ctx();
    let sizes = Some(ctx.int_array_attr(TypeId::I32, &[1, 1, 0, 64]));
    let mut changes = vec![(SEGMENT_SIZES, sizes), (SEGMENT_SIZES, None), ("satmode", sizes)];
    for attr in op.def().signature.attrs {
        let values: Vec<_> = match attr.form {
            AttrForm::Enum(def) => {
                def.cases.iter().take(2).map(|it| def.encode(ctx, it.value)).collect()
            }
            _ => vec![ctx.int_attr(TypeId::I32, 1), AttrId::from_bool(true)],
        };
        changes.extend(values.into_iter().map(Some).chain([None]).map(|value| (attr.name, value)));
    }
    changes
}

#[test]
fn custom_forms_keep_every_attribute() {
    let (ctx, mut seen) = (Registry::standard().context(), BTreeSet::new());
    let generic = PrintOptions { generic: true, ..PrintOptions::default() };
    let mut errors = String::new();
    for text in valid_cases() {
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&Source::new("case", text)).unwrap().module;
        let is_new = |op: &Op<'_>| seen.insert((op.def().name, op.num_operands()));
        let ops = ir.op(module).walk().filter(|op| op.name().starts_with("pto.")).filter(is_new);
        for op in ops.map(Op::id).collect::<Vec<_>>() {
            let function = ir.op(op).ancestors().find(|op| op.name() == "func.func").unwrap().id();
            let arch = Arch::of(ir.op(op)).name();
            for (name, value) in attribute_changes(ir.op(op)) {
                let before = ir.op(op).attr(name).map(|attr| attr.id());
                let set = |ir: &mut Ir, value| match value {
                    Some(value) => ir.set_attr(op, name, value),
                    None => ir.remove_attr(op, name),
                };
                set(&mut ir, value);
                if value != before && tilir_ir::verify(ir.op(function)).is_ok() {
                    let flags = ["--pto-arch", arch, "--verify-roundtrip"];
                    let text = ir.op(function).to_text(&generic);
                    errors += &Opt::default().capture(&flags, text.as_bytes()).stderr;
                }
                set(&mut ir, before);
            }
        }
    }
    assert!(errors.is_empty(), "{errors}");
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

#[test]
fn builders_infer_result_types() {
    use tilir_pto::ops::{ADDUI_EXTENDED, CONSTANT, SELECT, SUBVIEW};

    let ctx = Registry::standard().context();
    let mut ir = Ir::new(&ctx);
    let text =
        "func.func @f(%tile: !pto.tile_buf<vec, 16x64xf32>, %n: index, %c: i1, %x: vector<2xi32>) {
        %four = arith.constant 4 : index
        return
    }";
    let module = ir.parse(&Source::new("case", text)).unwrap().module;
    let four = ir.op(module).walk().find(|op| op.num_results() == 1).unwrap();
    let [tile, n, c, x] = four.block().unwrap().arguments().ids()[..] else { unreachable!() };
    let (position, four) = (tilir_ir::Position::After(four.id()), four.only_result().id());
    let int = |value| ctx.int_attr(TypeId::I64, value);
    let mut inferred = |state| match ir.try_build(position, state) {
        Ok(op) => {
            assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
            tilir_ir::joined(ir.op(op).results().types(), ", ").to_string()
        }
        Err(error) => error.message().to_string(),
    };
    let window = |[rows, cols]: [_; 2], sizes: &[AttrId]| {
        SUBVIEW::build(&ctx, tile, &[n, n], rows, cols, sizes)
    };

    assert_eq!(inferred(SELECT::build(c, x, x)), "vector<2xi32>");
    assert_eq!(inferred(ADDUI_EXTENDED::build(x, x)), "vector<2xi32>, vector<2xi1>");
    assert_eq!(inferred(CONSTANT::build(&ctx, ctx.attr(int(7)))), "i64");
    assert_eq!(inferred(window([None; 2], &[int(8), int(32)])), "!pto.tile_buf<vec, 8x32xf32>");
    assert_eq!(
        inferred(window([Some(four), Some(n)], &[int(8), int(32)])),
        "!pto.tile_buf<vec, 8x32xf32, valid=4x?>"
    );
    assert_eq!(inferred(window([None; 2], &[int(8)])), "'pto.subview' op needs two sizes");
    assert!(inferred(window([None; 2], &[int(-8), int(32)])).contains("has no result type"));
}

#[test]
fn lint_checks_the_scalar_on_either_side_of_a_division() {
    for operands in ["%t, %huge : !tile, f32", "%huge, %t : f32, !tile"] {
        let kernel = format!(
            "!tile = !pto.tile_buf<vec, 8x32xf16>
            func.func @f(%t: !tile) {{
              %huge = arith.constant 1.0e5 : f32
              pto.tdivs ins({operands}) outs(%t : !tile)
              return
            }}"
        );
        let warnings = Opt::default().capture(&["--pto-lint"], kernel.as_bytes()).stderr;
        assert!(warnings.contains("is out of the range of f16"), "{operands}: {warnings}");
    }
}

#[test]
fn the_layout_of_left_tiles_reaches_signatures_calls_and_loops() {
    let kernel = "!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
        func.func private @declared(!left) -> !left
        func.func @f(%t: !left, %n: index) -> !left {
          %r = scf.for %i = %n to %n step %n iter_args(%u = %t) -> !left {
            %v = func.call @declared(%u) : (!left) -> !left
            scf.yield %v : !left
          }
          %callee = func.constant @declared : (!left) -> !left
          %s = func.call_indirect %callee(%r) : (!left) -> !left
          return %s : !left
        }";
    let run = Opt::default().capture(&["--pto-arch=a5", "--pto-apply-target"], kernel.as_bytes());
    let output = String::from_utf8(run.stdout).unwrap();
    assert!(run.succeeded && !output.contains("cast"), "{output}{}", run.stderr);
    let count = |text| output.matches(text).count();
    assert_eq!((count("tile_buf<left"), count("blayout=col_major")), (13, 13), "{output}");
}
