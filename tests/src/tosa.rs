//! What holds for every TOSA op, and inputs that cannot be files.

use driver::{Opt, Registry, Tool};
use tilir_ir::{Ir, Source};
use tilir_pass::PassManager;

#[test]
fn every_op_has_a_valid_and_an_invalid_case() {
    let run = |text: &str| Opt::default().capture(&["--mlir-print-op-generic"], text.as_bytes());
    let valid =
        [include_str!("../cases/tosa/ops.mlir"), include_str!("../cases/tosa/ops-llvm24.mlir")];
    let valid = valid.map(|text| String::from_utf8(run(text).stdout).unwrap()).concat();
    let errors = run(include_str!("../cases/tosa/ops-invalid.mlir")).stderr;
    let context = Registry::standard().context();
    let ops: Vec<_> = context.dialect("tosa").unwrap().ops().map(|def| def.name).collect();
    assert_eq!(ops.len(), 103);
    for name in ops {
        assert!(valid.contains(&format!("\"{name}\"(")), "{name} has no valid case");
        assert!(errors.contains(&format!("error: '{name}' op")), "{name} has no invalid case");
    }
}

#[test]
fn ranks_are_made_equal_before_verification() {
    let text = "func.func @f(%p: tensor<i1>, %a: tensor<?xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
        %0 = tosa.select %p, %a, %b : (tensor<i1>, tensor<?xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
        return %0 : tensor<2x3xf32>
    }";
    let registry = Registry::standard();
    let mut ir = Ir::new(&registry.context());
    let module = ir.parse(&Source::new("ranks.mlir", text)).unwrap().module;
    assert!(tilir_ir::verify(ir.op(module)).is_err());

    let pipeline = "builtin.module(func.func(tosa-make-broadcastable))";
    assert!(
        PassManager::parse(registry.passes(), pipeline).unwrap().run(&mut ir, module).succeeded()
    );
    let select = ir.op(module).walk().find(|op| op.name() == "tosa.select").unwrap();
    let types: Vec<_> = select.operands().types().map(|ty| ty.to_string()).collect();
    assert_eq!(types, ["tensor<1x1xi1>", "tensor<1x?xf32>", "tensor<2x3xf32>"]);
    assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
}

/// Each loop takes two rounds, so starting the inner ones anew each time would take 2^100.
#[test]
fn inference_does_not_multiply_the_rounds_of_nested_loops() {
    const ANY: &str = "tensor<?x?xf32>";
    let nest = |inner: String, level: usize| {
        format!(
            "%r{level} = \"tosa.while_loop\"(%x) ({{ ^bb0(%c{level}: {ANY}): tosa.yield %p : tensor<i1> }}, {{
             ^bb0(%a{level}: {ANY}):
               {inner}
               %d{level} = tosa.concat %a{level}, %a{level} axis(0) : ({ANY}, {ANY}) -> {ANY}
               tosa.yield %d{level} : {ANY}
             }}) : (tensor<1x3xf32>) -> {ANY}"
        )
    };
    let loops = (0..100).fold(String::new(), nest);
    let text = format!("func.func @f(%p: tensor<i1>, %x: tensor<1x3xf32>) {{ {loops} return }}");
    let run = Opt::default().capture(&["--tosa-infer-shapes"], text.as_bytes());
    let output = String::from_utf8(run.stdout).unwrap();
    assert_eq!(
        output.matches("(tensor<1x3xf32>) -> tensor<?x3xf32>").count(),
        100,
        "{}",
        run.stderr
    );
}
