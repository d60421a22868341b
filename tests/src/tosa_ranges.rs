//! The passes that move numbers between ranges, on values at the ends of those ranges.

use tilir_tosa_eval::Difference;

use crate::cases::run_case;
use crate::tosa_targets::run;

/// `text` after the passes, unless they refuse.
fn rewritten(flags: &str, text: &str) -> Result<String, String> {
    let outcome = run_case(&shlex::split(flags).unwrap(), &[], text.as_bytes());
    if outcome.succeeded {
        Ok(String::from_utf8(outcome.stdout).unwrap())
    } else {
        Err(outcome.stderr)
    }
}

/// Whether `tosa-fold-scales` folds a product with `scales` into a 1x1 convolution of two input and two output channels.
fn folds(op: &str, element: &str, [weights, biases, scales]: [&str; 3]) -> bool {
    let layout = if op == "conv2d" { "2x1x1x2" } else { "1x1x2x2" };
    let (weights, channels) = match op {
        "conv2d" => (weights.replace("; ", "]]], [[["), 2),
        _ => (weights.replace("; ", "], ["), 4),
    };
    let text = format!(
        "func.func @f(%x: tensor<1x1x1x2xE>) -> R {{
           %w = tosa.const values(dense<[[[[{weights}]]]]> : tensor<{layout}xE>) : () -> tensor<{layout}xE>
           %b = tosa.const values(dense<[{biases}]> : tensor<{channels}xE>) : () -> tensor<{channels}xE>
           %s = tosa.const values(dense<[[[[{scales}]]]]> : R) : () -> R
           %z = tosa.const values(dense<0.0> : tensor<1xE>) : () -> tensor<1xE>
           %n = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
           %c = tosa.{op} %x, %w, %b, %z, %z pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32)
             : (tensor<1x1x1x2xE>, tensor<{layout}xE>, tensor<{channels}xE>, tensor<1xE>, tensor<1xE>) -> R
           %r = tosa.mul %c, %s, %n : (R, R, tensor<1xi8>) -> R
           return %r : R
         }}"
    );
    let text = text.replace('R', &format!("tensor<1x1x1x{channels}xE>")).replace('E', element);
    !rewritten("--tosa-fold-scales", &text).unwrap().contains("tosa.mul")
}

#[test]
fn scales_are_folded_only_if_every_weight_and_bias_stays_normal() {
    let cases = [
        (true, "f16", ["1.0, 0.0; 100.0, 200.0", "0.0, 1.0", "600.0, 0.001"]),
        (true, "f16", ["0.00001, 1.0; 1.0, 2.0", "0.00001, 1.0", "-1.0, 0.0"]),
        // One weight vanishes, becomes subnormal or overflows.
        (false, "f16", ["1.0, 1.0; 1.0, 0.0002", "0.0, 0.0", "1.0, 0.0001"]),
        (false, "f16", ["0.001, 1.0; 1.0, 1.0", "0.0, 0.0", "0.01, 1.0"]),
        (false, "f16", ["1.0, 1.0; 1.0, 200.0", "0.0, 0.0", "1.0, 600.0"]),
        // So does one bias.
        (false, "f16", ["1.0, 2.0; 1.0, 2.0", "1.0, 0.0002", "1.0, 0.0001"]),
        (false, "f16", ["1.0, 2.0; 1.0, 2.0", "1.0, 200.0", "1.0, 600.0"]),
        (false, "f32", ["1.0, 1.0e-30; 1.0, 2.0", "0.0, 0.0", "1.0e-10, 1.0"]),
        (false, "f64", ["1.0, 2.0; 1.0, 2.0", "1.0e-200, 0.0", "1.0e-200, 1.0"]),
    ];
    for (expected, element, constants) in cases {
        assert_eq!(folds("conv2d", element, constants), expected, "{element} {constants:?}");
    }
    // Here each weight is a channel of its own.
    let (weights, zeros) = ("1.0, 0.001; 1.0, 1.0", "0.0, 0.0, 0.0, 0.0");
    assert!(folds("depthwise_conv2d", "f16", [weights, zeros, "0.01, 1.0, 0.01, 0.01"]));
    assert!(!folds("depthwise_conv2d", "f16", [weights, zeros, "1.0, 0.01, 1.0, 1.0"]));
}

/// A function of `%x`, with the constants `%low` and `%high` beyond the narrow range and `%five` within it.
fn with_bounds(element: &str, body: &str, result: &str) -> String {
    let (low, high, five) = match element {
        "i64" => ("-9223372036854775808", "9223372036854775807", "5"),
        _ => ("-1.7e308", "1.0e39", "5.0"),
    };
    let text = format!(
        "func.func @f(%x: X) -> {result} {{
           %low = tosa.const values(dense<{low}> : S) : () -> S
           %high = tosa.const values(dense<{high}> : S) : () -> S
           %five = tosa.const values(dense<{five}> : S) : () -> S
           %mask = tosa.const values(dense<[false, true, true, false]> : B) : () -> B
           %sides = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
           {body}
           return %r : {result}
         }}"
    );
    let text = text.replace("FIVE", five).replace('B', "tensor<4xi1>");
    text.replace('X', "tensor<4xE>").replace('S', "tensor<1xE>").replace('E', element)
}

const LEGALIZE: &str = "--tosa-attach-target=profiles=pro_int,pro_fp --tosa-legalize";

#[test]
fn bounds_beyond_the_narrow_range_are_narrowed_without_loss() {
    let mut bodies: Vec<(String, &str)> = [
        ("%r = tosa.maximum %x, %low : (X, S) -> X", "X"),
        ("%r = tosa.minimum %high, %x : (S, X) -> X", "X"),
        ("%0 = tosa.maximum %x, %high : (X, S) -> X  %r = tosa.minimum %0, %five : (X, S) -> X", "X"),
        ("%0 = tosa.select %mask, %x, %low : (B, X, S) -> X  %r = tosa.maximum %0, %five : (X, S) -> X", "X"),
        ("%0 = tosa.select %mask, %x, %high : (B, X, S) -> X  %r = tosa.reduce_min %0 axis(0) : (X) -> S", "S"),
        (
            "%0 = tosa.select %mask, %low, %high : (B, S, S) -> X
             %r = tosa.clamp %0 min_val(-FIVE : E) max_val(FIVE : E) : (X) -> X",
            "X",
        ),
        (
            "%0 = tosa.pad %x, %sides, %low : (X, !tosa.shape<2>, S) -> tensor<6xE>
             %r = tosa.reduce_max %0 axis(0) : (tensor<6xE>) -> S",
            "S",
        ),
    ]
    .map(|(body, result)| (body.into(), result))
    .into();
    for op in ["greater", "greater_equal", "equal"] {
        for bound in ["%low", "%high"] {
            bodies.push((format!("%r = tosa.{op} %x, {bound} : (X, S) -> B"), "B"));
            bodies.push((format!("%r = tosa.{op} {bound}, %x : (S, X) -> B"), "B"));
        }
    }
    let ends =
        [("i64", i32::MIN.into(), i32::MAX.into()), ("f64", f32::MIN.into(), f32::MAX.into())];
    for (element, least, most) in ends {
        for (body, result) in
            bodies.iter().filter(|(body, _)| element == "i64" || !body.contains(".equal"))
        {
            let (wide, values) = (with_bounds(element, body, result), [0.0, least, most, 7.0]);
            let narrow =
                rewritten(LEGALIZE, &wide).unwrap_or_else(|error| panic!("{error}\n{wide}"));
            let difference = Difference::between(
                &run(wide.as_bytes(), &values),
                &run(narrow.as_bytes(), &values),
            );
            assert_eq!(difference.unwrap().count, 0, "{wide}\n{narrow}");
        }
    }
}

#[test]
fn a_constant_whose_value_matters_is_not_narrowed() {
    let bodies = [
        ("%r = tosa.minimum %x, %low : (X, S) -> X", "X"),
        ("%r = tosa.select %mask, %x, %low : (B, X, S) -> X", "X"),
        ("%0 = tosa.add %x, %high : (X, S) -> X  %r = tosa.minimum %0, %five : (X, S) -> X", "X"),
        (
            "%0 = tosa.select %mask, %x, %high : (B, X, S) -> X  %r = tosa.reduce_max %0 axis(0) : (X) -> S",
            "S",
        ),
        (
            "%0 = tosa.select %mask, %x, %low : (B, X, S) -> X  %r = tosa.equal %0, %x : (X, X) -> B",
            "B",
        ),
        ("%r = tosa.cast %low : (S) -> tensor<1xf32>", "tensor<1xf32>"),
    ];
    for ((body, result), element) in
        bodies.into_iter().flat_map(|body| [(body, "i64"), (body, "f64")])
    {
        let error = rewritten(LEGALIZE, &with_bounds(element, body, result)).unwrap_err();
        assert!(error.contains("is outside the range of"), "{body}: {error}");
    }
}
