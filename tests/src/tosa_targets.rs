//! Properties of the passes that take a TOSA graph to a target, over many ops, types and targets.

use driver::Registry;
use tilir_ir::interpret::Machine;
use tilir_ir::{Ir, OpId, Source};
use tilir_tosa::target::Target;
use tilir_tosa_eval::{Difference, Element, Tensor};
use tilir_tosa_passes::{Validate, infer_target};

use crate::cases::run_case;

const TYPES: [&str; 10] =
    ["i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f8E4M3FN", "f8E5M2"];

const TARGETS: [&str; 4] = [
    "profiles=pro_int",
    "profiles=pro_fp extensions=bf16",
    "profiles=pro_int,pro_fp extensions=bf16,fp8e4m3,fp8e5m2",
    "specification_version=1.1.draft profiles=pro_int,pro_fp extensions=int64,bf16",
];

/// What `%r` is and its type, from `%x` and `%y` of the type `X`, which has elements of the type `E`.
const OPS: [(&str, &str); 15] = [
    ("tosa.maximum %x, %y : (X, X)", "X"),
    ("tosa.bitwise_xor %x, %y : (X, X)", "X"),
    ("tosa.greater %x, %y : (X, X)", "tensor<2x4x3xi1>"),
    ("tosa.reduce_min %x axis(1) : (X)", "tensor<2x1x3xE>"),
    ("tosa.argmin %x axis(1) : (X)", "tensor<2x3xi32>"),
    ("tosa.argmin %x axis(2) nan_mode<IGNORE> : (X)", "tensor<2x4xi32>"),
    ("tosa.concat %x, %y axis(0) : (X, X)", "tensor<4x4x3xE>"),
    ("tosa.transpose %x perms([2, 1, 0]) : (X)", "tensor<3x4x2xE>"),
    ("tosa.gather %x, %rows : (X, tensor<2x2xi32>)", "tensor<2x2x3xE>"),
    ("tosa.row_gather %x, %rows, %two : (X, tensor<2x2xi32>, tensor<1xi32>)", "tensor<2x4x3xE>"),
    ("tosa.cast %x input_unsigned(true) : (X)", "tensor<2x4x3xi8>"),
    ("tosa.cast %x input_unsigned(true) : (X)", "tensor<2x4x3xi32>"),
    ("tosa.cast %x input_unsigned(true) : (X)", "tensor<2x4x3xf32>"),
    ("tosa.clamp %x min_val(-3 : E) max_val(100 : E) : (X)", "X"),
    ("tosa.select %mask, %x, %y : (tensor<1x1x3xi1>, X, X)", "X"),
];

/// Values at which a careless route between two types goes wrong.
const VALUES: [f64; 24] = [
    0.0,
    -0.0,
    0.25,
    -0.5,
    1.0,
    -1.0,
    1.5,
    2.5,
    127.0,
    -128.0,
    200.0,
    256.0,
    257.0,
    -300.0,
    2049.0,
    32767.0,
    -32768.0,
    65536.0,
    16777217.0,
    2147483647.0,
    -2147483648.0,
    1e-7,
    f64::INFINITY,
    f64::NAN,
];

fn function(op: &str, result: &str, element: &str) -> String {
    let mut text = String::from("func.func @f(%x: X, %y: X) -> R {\n");
    let constants = [
        ("%rows", "[[2, 0], [1, 2]]", "2x2xi32"),
        ("%two", "2", "1xi32"),
        ("%mask", "[[[true, false, true]]]", "1x1x3xi1"),
    ];
    for (name, values, ty) in constants.into_iter().filter(|(name, ..)| op.contains(name)) {
        text += &format!(
            "{name} = tosa.const values(dense<{values}> : tensor<{ty}>) : () -> tensor<{ty}>\n"
        );
    }
    text += &format!("%r = {op} -> R\nreturn %r : R\n}}");
    let text = text
        .replace("-> R", &format!("-> {result}"))
        .replace(": R", &format!(": {result}"))
        .replace('X', "tensor<2x4x3xE>");
    text.replace("xE>", &format!("x{element}>")).replace(": E)", &format!(": {element})"))
}

/// Each of the ops on each type, and every cast, where the verifier accepts that.
fn graphs() -> Vec<String> {
    let casts = TYPES.map(|to| ("tosa.cast %x : (X)", format!("tensor<2x4x3x{to}>")));
    let ops = OPS.into_iter().chain(casts.iter().map(|(op, result)| (*op, result.as_str())));
    let all = ops.flat_map(|(op, result)| TYPES.map(|element| function(op, result, element)));
    all.filter(|text| read(text.as_bytes()).is_some()).collect()
}

fn read(text: &[u8]) -> Option<(Ir, OpId)> {
    let mut ir = Ir::new(&Registry::standard().context());
    let module = ir.parse(&Source::new("graph.mlir", text.to_vec())).ok()?.module;
    tilir_ir::verify(ir.op(module)).ok().map(|()| (ir, module))
}

/// The result of the module's function, on inputs that hold `values` in turn.
pub fn run(text: &[u8], values: &[f64]) -> Tensor {
    let (ir, module) = read(text).unwrap();
    let function = ir.op(module).children().next().unwrap();
    let input = |(index, ty): (usize, tilir_ir::Type<'_>)| {
        let shape: Vec<_> = ty.shape().unwrap().iter().map(|&size| size as usize).collect();
        let values: Vec<_> =
            values.iter().copied().cycle().skip(5 * index).take(shape.iter().product()).collect();
        Tensor::from_values(Element::F64, &shape, &values)
            .unwrap()
            .cast(Element::of(ty).unwrap())
            .unwrap()
    };
    let inputs: Vec<_> = function.region(0).arguments().types().enumerate().map(input).collect();
    tilir_tosa_eval::call(&mut Machine::new(ir.op(module)), function, &inputs).unwrap().remove(0)
}

/// Says whether legalization rewrote `text` with no warning, after checking that the values stayed.
fn keeps_values(text: &str, target: &str, values: &[f64]) -> bool {
    let flags = [format!("--tosa-attach-target={target}"), "--tosa-legalize".into()];
    let outcome = run_case(&flags, &[], text.as_bytes());
    let is_exact = outcome.succeeded
        && outcome.stderr.contains("remark")
        && !outcome.stderr.contains("warning");
    if is_exact {
        let difference =
            Difference::between(&run(text.as_bytes(), values), &run(&outcome.stdout, values))
                .unwrap();
        assert_eq!(
            difference.count,
            0,
            "{target}\n{text}\n{}",
            String::from_utf8_lossy(&outcome.stdout)
        );
    }
    is_exact
}

#[test]
fn legalization_without_a_warning_keeps_every_value() {
    let graphs = graphs();
    let runs =
        graphs.iter().flat_map(|text| TARGETS.map(|target| keeps_values(text, target, &VALUES)));
    let rewritten = runs.filter(|&is_exact| is_exact).count();
    assert!(rewritten > 200, "only {rewritten} graphs were rewritten");
}

#[test]
fn legalized_matrix_products_keep_every_value() {
    let shapes = [
        ("2x3", "3x3", "2x3"),
        ("2x2x3", "1x3x3", "2x2x3"),
        ("2x3", "2x3x3", "2x2x3"),
        ("2x1x2x3", "3x3x3", "2x3x2x3"),
    ];
    for ((a, b, result), op) in
        shapes.into_iter().flat_map(|shapes| [(shapes, "matmul"), (shapes, "matmul_t")])
    {
        let [a, b, result] = [a, b, result].map(|dims| format!("tensor<{dims}xf32>"));
        let text = format!(
            "func.func @f(%a: {a}, %b: {b}) -> {result} {{
               %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
               %r = tosa.{op} %a, %b, %z, %z : ({a}, {b}, tensor<1xf32>, tensor<1xf32>) -> {result}
               return %r : {result}
             }}"
        );
        assert!(keeps_values(&text, "profiles=pro_fp", &VALUES[..13]), "{text}");
    }
}

#[test]
fn an_inferred_target_validates_and_has_nothing_to_spare() {
    let (graphs, mut random, mut inferred_count) = (graphs(), fastrand::Rng::with_seed(7), 0);
    for _ in 0..150 {
        let mut pick = |name| random.choice(&graphs).unwrap().replace("@f", name);
        let text = pick("@first") + &pick("@second");
        let (ir, module) = read(text.as_bytes()).unwrap();
        let validates = |target: Target| {
            target.errors().next().is_none()
                && Validate::default().violations(ir.op(module), target).is_empty()
        };
        let Ok(inferred) = infer_target(ir.op(module)) else {
            assert!(!validates(Target::EVERYTHING), "{text}");
            continue;
        };
        assert!(validates(inferred.target), "{text}");
        for feature in inferred.target.features() {
            assert!(!validates(inferred.target.minus(feature.into())), "{feature}\n{text}");
            assert!(inferred.reason(feature).is_some(), "{feature}\n{text}");
        }
        inferred_count += 1;
    }
    assert!(inferred_count > 30, "only {inferred_count} graphs have a target");
}

#[test]
fn the_one_target_that_the_remedies_name_suffices() {
    let (graphs, mut random, mut followed) = (graphs(), fastrand::Rng::with_seed(11), 0);
    for _ in 0..150 {
        let text = ["@a", "@b", "@c"]
            .map(|name| random.choice(&graphs).unwrap().replace("@f", name))
            .concat();
        let (ir, module) = read(text.as_bytes()).unwrap();
        let validate = |target: &str| {
            run_case(
                &[format!("--tosa-attach-target={target}"), "--tosa-validate".into()],
                &[],
                text.as_bytes(),
            )
        };
        let report = validate(random.choice(TARGETS).unwrap()).stderr;
        let mut named = report
            .split("--tosa-attach-target='")
            .skip(1)
            .map(|rest| rest.split('\'').next().unwrap());
        if let Some(target) = named.next().filter(|_| infer_target(ir.op(module)).is_ok()) {
            assert!(named.all(|other| other == target), "{report}");
            assert!(validate(target).succeeded, "{report}");
            followed += 1;
        }
    }
    assert!(followed > 15, "only {followed} reports named a target");
}
