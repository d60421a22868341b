//! The result types that TOSA's builders infer.

use std::path::Path;

use driver::Registry;
use tilir_ir::prelude::*;
use tilir_ir::{Source, joined};
use tilir_tosa::ops::{ARGMAX, CAST, COND_IF, EQUAL, WHILE_LOOP, YIELD};
use tilir_tosa::{Opcode, build};

/// A function of `arguments` with the ops in `body`, unverified, and its last op before the return.
fn function(arguments: &str, body: &str) -> (Ir, OpId) {
    let text = format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}");
    let mut ir = Ir::new(&Registry::standard().context());
    let module = ir.parse(&Source::new("in.mlir", text.into_bytes())).unwrap().module;
    let last = ir.op(module).walk().filter(|op| !op.has(Trait::Terminator)).last().unwrap().id();
    (ir, last)
}

/// The result types of a copy of `op` that is built without any.
fn inferred(ir: &mut Ir, op: OpId) -> Result<Vec<TypeId>> {
    let mut state = OpState::like(ir.op(op));
    state.result_types.clear();
    let copy = ir.try_build(Position::Before(op), state)?;
    Ok(ir.op(copy).results().type_ids().to_vec())
}

/// What is inferred for an op, with any attributes in `attrs`, on arguments of these tensor types.
fn infer(name: &str, attrs: &str, operands: &[&str]) -> String {
    let types = || operands.iter().map(|ty| format!("tensor<{ty}>"));
    let arguments = types().enumerate().map(|(index, ty)| format!("%a{index}: {ty}"));
    let names = (0..operands.len()).map(|index| format!("%a{index}"));
    let op =
        format!("tosa.{name} {} {attrs} : ({}) -> ()", joined(names, ", "), joined(types(), ", "));
    let (mut ir, op) = function(&joined(arguments, ", ").to_string(), &op);
    match inferred(&mut ir, op) {
        Ok(types) => joined(types.iter().map(|&ty| ir.ctx().ty(ty)), ", ").to_string(),
        Err(error) => error.message().to_string(),
    }
}

#[test]
fn shapes_and_element_types_follow_from_the_operands() {
    let conv = "pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32)";
    let cases: &[(&str, &str, &[&str], &str)] = &[
        ("add", "", &["2x1xf32", "?x3xf32"], "tensor<2x3xf32>"),
        ("add", "", &["*xf32", "2x3xf32"], "tensor<*xf32>"),
        ("abs", "", &["2xf32, \"e\""], "tensor<2xf32, \"e\">"),
        ("greater", "", &["2x1xi32", "1x3xi32"], "tensor<2x3xi1>"),
        ("select", "", &["4xi1", "1xf16", "1xf16"], "tensor<4xf16>"),
        ("mul", "", &["4xi8", "4xi8", "1xi8"], "tensor<4xi32>"),
        ("mul", "", &["4xf16", "4xf16", "1xi8"], "tensor<4xf16>"),
        ("table", "", &["4xi16", "513xi16"], "tensor<4xi32>"),
        ("matmul", "", &["1x2x3xi16", "1x3x5xi16", "1xi16", "1xi16"], "tensor<1x2x5xi48>"),
        (
            "conv2d",
            conv,
            &["?x8x8x3xi8", "4x3x3x3xi8", "1xi32", "1xi8", "1xi8"],
            "tensor<?x8x8x4xi32>",
        ),
        ("rfft2d", "", &["1x4x8xf32"], "tensor<1x4x5xf32>, tensor<1x4x5xf32>"),
        ("concat", "axis(1)", &["2x3xi8", "?x4xi8"], "tensor<2x7xi8>"),
        ("dim", "axis(0)", &["?xf32"], "!tosa.shape<1>"),
    ];
    for (name, attrs, operands, expected) in cases {
        assert_eq!(infer(name, attrs, operands), *expected, "{name} of {operands:?}");
    }
}

#[test]
fn a_choice_or_a_mismatch_is_an_error() {
    let halves = ["1x2x3xf16", "1x3x5xf16", "1xf16", "1xf16"];
    assert!(infer("matmul", "", &halves).contains("cannot be inferred"));
    assert!(infer("cast", "", &["2xf32"]).contains("cannot be inferred"));
    assert!(infer("add", "", &["2xf32", "3xf32"]).contains("cannot broadcast"));
    assert!(infer("reduce_sum", "axis(1)", &["2xf32"]).contains("has axis 1"));
}

#[test]
fn the_caller_may_choose_the_element_type() {
    let (mut ir, op) =
        function("%x: tensor<2x3xf32>", "tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>");
    let input = ir.op(op).only_result().id();
    let mut b = ir.builder_after(input);
    let half = build::with_result_element(&mut b, CAST::build(input), TypeId::F16).unwrap();
    let argmax = ARGMAX::build(b.ctx(), half, 1);
    let indices = build::with_result_element(&mut b, argmax, TypeId::I32).unwrap();
    assert_eq!(ir.value(indices).ty().to_string(), "tensor<2xi32>");
    assert_eq!(tilir_ir::verify(ir.op(op).parent().unwrap()), Ok(()));
}

#[test]
fn control_flow_gives_what_it_carries_or_yields() {
    let (mut ir, op) =
        function("%x: tensor<1xf32>", "tosa.abs %x : (tensor<1xf32>) -> tensor<1xf32>");
    let (x, ty) = (ir.op(op).only_result().id(), ir.op(op).only_result().type_id());
    let mut b = ir.builder_after(x);
    let graph = |b: &mut Builder<'_>, compares: bool| {
        b.region(&[ty], |b, arguments| {
            let x = arguments[0];
            let result = if compares { b.create_value(EQUAL::build(x, x)) } else { x };
            b.create(YIELD::build(&[result]));
        })
    };
    let condition = b.create_value(EQUAL::build(x, x));
    let state = COND_IF::build(condition, &[x], graph(&mut b, true), graph(&mut b, true));
    let chosen = b.create_value(state);
    let state = WHILE_LOOP::build(&[x], graph(&mut b, true), graph(&mut b, false));
    let carried = b.create_value(state);
    let differing = COND_IF::build(condition, &[x], graph(&mut b, true), graph(&mut b, false));
    assert!(b.try_create(differing).is_err());
    assert_eq!(ir.value(chosen).ty().to_string(), "tensor<1xi1>");
    assert_eq!(ir.value(carried).type_id(), ty);
    assert_eq!(tilir_ir::verify(ir.op(op).parent().unwrap()), Ok(()));
}

#[test]
fn inference_agrees_with_the_valid_ops_of_the_case_files() {
    let mut compared = std::collections::BTreeSet::new();
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let folders =
        std::fs::read_dir(cases).unwrap().flat_map(|it| std::fs::read_dir(it.unwrap().path()));
    let files = folders.flatten().map(|file| file.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "mlir")) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        for chunk in text.split("// -----").filter(|chunk| chunk.contains("tosa.")) {
            let mut ir = Ir::new(&Registry::standard().context());
            let Ok(parsed) = ir.parse(&Source::new("in.mlir", chunk.as_bytes().to_vec())) else {
                continue;
            };
            if tilir_ir::verify(ir.op(parsed.module)).is_err() {
                continue;
            }
            let ops = ir
                .op(parsed.module)
                .walk()
                .filter(|&op| op.num_regions() == 0 && op.num_results() > 0);
            for (op, opcode) in
                ops.filter_map(|op| Some((op.id(), Opcode::of(op)?))).collect::<Vec<_>>()
            {
                let is_valid = tilir_tosa::shapes::check_exact(ir.op(op)).is_ok();
                let Some(types) = inferred(&mut ir, op).ok().filter(|_| is_valid) else { continue };
                assert_eq!(types.len(), ir.op(op).num_results(), "{}", ir.op(op));
                for (declared, ty) in ir.op(op).results().types().zip(types) {
                    let ty = ir.ctx().ty(ty);
                    assert!(
                        !ty.is_tensor() || declared.has_compatible_shape(ty),
                        "{ty} for {}",
                        ir.op(op)
                    );
                }
                compared.insert(opcode);
            }
        }
    }
    let missing: Vec<_> = Opcode::ALL.iter().filter(|opcode| !compared.contains(opcode)).collect();
    insta::assert_snapshot!(joined(missing.iter().map(|it| it.def().name), " "), @"tosa.argmax tosa.argmin tosa.cast tosa.cast_from_block_scaled tosa.cast_to_block_scaled tosa.rescale tosa.apply_scale tosa.custom tosa.cond_if tosa.while_loop tosa.yield tosa.variable tosa.variable_read tosa.variable_write tosa.assert_equal_shape");
}
