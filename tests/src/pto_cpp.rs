//! The C++ that is written for PTO, from IR as it stands, with no lowering before.

use std::fmt::Write;

use driver::Registry;
use tilir_ir::{Ir, Source};

/// The C++ for `text`, or the first line of the error.
fn cpp(text: &str) -> Result<String, String> {
    let ctx = Registry::standard().context();
    let mut ir = Ir::new(&ctx);
    let module = ir.parse(&Source::new("case", text.to_owned())).unwrap().module;
    tilir_ir::verify(ir.op(module)).unwrap();
    tilir_pto_cpp::emit(ir.op(module))
        .map_err(|error| error.render(&ctx).to_string().lines().next().unwrap().to_owned())
}

#[test]
fn kernels() {
    insta::assert_snapshot!(cpp(include_str!("../programs/pto-cpp/kernels.pto")).unwrap());
}

#[test]
fn views_are_fitted_to_their_tiles() {
    insta::assert_snapshot!(cpp(include_str!("../programs/pto-cpp/fitted-views.pto")).unwrap());
}

#[test]
fn what_other_tools_read_is_in_the_form_of_ptoas() {
    insta::assert_snapshot!(cpp(include_str!("../programs/pto-cpp/read-by-tools.pto")).unwrap());
}

#[test]
fn control_flow_and_scalars() {
    insta::assert_snapshot!(cpp(include_str!("../programs/pto-cpp/control.pto")).unwrap());
}

/// One line for each function of the dialect's own cases: its statements, or why it has none.
#[test]
fn each_op() {
    let mut lines = String::new();
    for file in super::pto::cases(&["ops-"]) {
        for module in file.split("\nmodule ").skip(1) {
            let (attributes, functions) = module.split_once('\n').unwrap();
            for function in functions.split("  func.func ").skip(1) {
                let body = &function[..function.rfind("\n  }").unwrap()];
                let written = match cpp(&format!(
                    "module {attributes}\nfunc.func @op_{} }} }}",
                    &body[1..]
                )) {
                    Err(error) => error.split_once(": ").unwrap().1.to_owned(),
                    Ok(cpp) => {
                        let statements = cpp.rsplit_once("AICORE ").unwrap().1.lines().skip(1);
                        let is_usual = |line: &str| {
                            ["using", "#", "set_mask_norm", "set_vector_mask"]
                                .iter()
                                .any(|start| line.starts_with(start))
                        };
                        let statements = statements.filter(|&line| line != "}").map(str::trim);
                        statements.filter(|line| !is_usual(line)).collect::<Vec<_>>().join(" ")
                    }
                };
                writeln!(lines, "{}: {written}", body.split_once('(').unwrap().0).unwrap();
            }
        }
    }
    insta::assert_snapshot!(lines);
}

#[test]
fn ops_without_cpp_are_lowered_first_or_belong_to_another_back_end() {
    let lacking = tilir_pto::DIALECT.ops().filter(|def| !tilir_pto_cpp::has_cpp(def));
    insta::assert_snapshot!(lacking.map(|def| def.name).collect::<Vec<_>>().join("\n"));
}

#[test]
fn names_and_strings_stay_in_their_place() {
    let written = cpp(r#"func.func private @f(%int: f32, %f: i1, %TADD: i1, %a.b: i1, %a_b: i1, %__gm__: i1, %size_t: i1, %0: i1 loc("x; */ y")) {
        pto.print ins("\"); exit(1); //\n\00??/%f", %int : f32)
        return
    }"#)
    .unwrap();
    let head = "f(float int_1, bool f_1, bool vTADD, bool a_b, bool a_b_1, bool gm, bool size_t_, bool x_y)";
    assert!(written.contains(head), "{written}");
    assert!(
        written.contains(r#"cce::printf("\"); exit(1); //\n\000\?\?/%f", float(int_1));"#),
        "{written}"
    );
}

#[test]
fn what_cpp_cannot_say_is_a_located_error() {
    for (text, reason) in [
        ("func.func @\"f(){} void g\"() { return }", "needs an identifier"),
        ("func.func @while() { return }", "needs an identifier"),
        ("func.func @f(%a: i32) -> (i32, i32) { return %a, %a : i32, i32 }", "has 2 results"),
        ("func.func @f(%a: i7) { return }", "the type 'i7'"),
        ("func.func @f(%a: !pto.tensor_view<1x1x1x1x1x1xf32>) { return }", "at most 5 dimensions"),
        (
            "func.func @f(%a: f32) { %0 = arith.truncf %a upward : f32 to f8E5M2 return }",
            "rounding mode",
        ),
        (
            "func.func @f(%m: memref<2x?xf32>) { %0 = memref.subview %m[1, 0] [1, 4] [1, 1]
                : memref<2x?xf32> to memref<4xf32, strided<[1], offset: ?>> return }",
            "needs static strides",
        ),
        (
            "module { func.func @f() { return } } module { func.func @f() { return } }",
            "a second time",
        ),
    ] {
        let error = cpp(text).unwrap_err();
        assert!(error.starts_with("case:1:") && error.contains(reason), "{error}");
    }
}
