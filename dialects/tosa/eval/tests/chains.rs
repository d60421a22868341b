//! Fused `f32` ops give the bits of plain arithmetic, for every shape of tile and on every instruction set.

use tilir_ir::Source;
use tilir_ir::prelude::*;
use tilir_numeric::quiet_single;
use tilir_tosa_eval::{Element, Model, Settings, Tensor, Vectors};

const VALUES: [f32; 10] =
    [0.0, -0.0, 1e-45, -1e-45, 0.3, -2.5, 7.0, f32::MAX, f32::NEG_INFINITY, f32::NAN];

/// Every kind of operand and link, and a result that is both stored and read again.
fn text([rows, columns]: [usize; 2], [least, most]: [f32; 2], nan_mode: &str) -> String {
    let all = format!("tensor<{rows}x{columns}xf32>");
    let (row, column) = (format!("tensor<1x{columns}xf32>"), format!("tensor<{rows}x1xf32>"));
    format!(
        r#"func.func @main(%x: {all}, %row: {row}, %column: {column}) -> ({all}, {all}, {all}) {{
  %shift = "tosa.const"() <{{values = dense<0> : tensor<1xi8>}}> : () -> tensor<1xi8>
  %sum = tosa.add %x, %row : ({all}, {row}) -> {all}
  %difference = tosa.sub %column, %sum : ({column}, {all}) -> {all}
  %clamped = tosa.clamp %difference {{min_val = {least:.1} : f32, max_val = {most:.1} : f32,
    nan_mode = {nan_mode}}} : ({all}) -> {all}
  %product = tosa.mul %sum, %clamped, %shift : ({all}, {all}, tensor<1xi8>) -> {all}
  %size = tosa.abs %product : ({all}) -> {all}
  %last = tosa.sub %size, %x : ({all}, {all}) -> {all}
  return %clamped, %product, %last : {all}, {all}, {all}
}}"#
    )
}

fn clamp(value: f32, [least, most]: [f32; 2], nan_mode: &str) -> f32 {
    match value {
        _ if value.is_nan() && nan_mode == "IGNORE" => least,
        _ if value.is_nan() => value,
        _ if value.total_cmp(&least).is_lt() => least,
        _ if value.total_cmp(&most).is_gt() => most,
        _ => value,
    }
}

#[test]
fn chains_give_the_bits_of_plain_arithmetic() {
    let (ctx, mut rng) =
        (Context::new(&[&tilir_func::DIALECT, &tilir_tosa::DIALECT]), fastrand::Rng::with_seed(1));
    let shapes = [
        [1, 70],
        [3, 300],
        [40, 7],
        [4, 16],
        [13, 17],
        [9, 32],
        [65, 16],
        [17, 49],
        [5, 264],
        [33, 80],
    ];
    let bounds = [[0.0, 6.0], [-0.0, 0.0], [-1.0, -0.0]];
    for (index, shape @ [rows, columns]) in shapes.into_iter().enumerate() {
        let (bounds, nan_mode) = (bounds[index % 3], ["PROPAGATE", "IGNORE"][index % 2]);
        let mut ir = Ir::new(&ctx);
        let source = Source::new("chain.mlir", text(shape, bounds, nan_mode));
        let module = ir.parse(&source).unwrap_or_else(|it| panic!("{}", it.render(&ctx))).module;
        let function = ir.op(module).children().next().unwrap().id();

        let arguments = [shape, [1, columns], [rows, 1]].map(|shape| {
            let values = (0..shape[0] * shape[1]).map(|_| VALUES[rng.usize(..VALUES.len())]);
            Tensor::from_values(Element::F32, &shape, &values.collect::<Vec<_>>()).unwrap()
        });
        let [x, row, column] = arguments.each_ref().map(|it| it.dense().unwrap().values::<f32>());
        let plain = |at: usize| {
            let sum = x[at] + row[at % columns];
            let clamped = clamp(column[at / columns] - sum, bounds, nan_mode);
            [clamped, sum * clamped, (sum * clamped).abs() - x[at]]
                .map(|it| quiet_single(it).to_bits())
        };
        for vectors in Vectors::all() {
            let settings = Settings { vectors, ..Settings::default() };
            let results =
                Model::new(&ir, function).with_settings(settings).run_planned(&arguments, &[]);
            let found: Vec<_> = results.unwrap().iter().map(Tensor::values::<f32>).collect();
            for at in 0..rows * columns {
                let bits: Vec<_> = found.iter().map(|result| result[at].to_bits()).collect();
                assert_eq!(bits, plain(at), "element {at} of {shape:?} with {vectors:?}");
            }
        }
    }
}
