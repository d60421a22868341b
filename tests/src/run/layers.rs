//! `--compare`, layer by layer, on a small network that is written in floats and in integers.

use std::fmt::Write;

use super::{Folder, opt};

const CHANNELS: usize = 8;
const LAYERS: usize = 4;
/// The scales of the integer network's weights and activations.
const WEIGHT_SCALE: f64 = 1.0 / 256.0;
const SCALE: f64 = 1.0 / 40.0;

/// The weights and the bias of a pointwise convolution, in steps of their scales. `salt` changes them.
fn parameters(layer: usize, salt: u64) -> [Vec<f64>; 2] {
    let mut random = fastrand::Rng::with_seed(layer as u64 + 100 * salt);
    [(CHANNELS * CHANNELS, 127), (CHANNELS, 4000)]
        .map(|(count, most)| (0..count).map(|_| random.i32(-most..=most).into()).collect())
}

fn constant(name: &str, values: &str, ty: &str) -> String {
    format!("%{name} = tosa.const values(dense<{values}> : tensor<{ty}>) : () -> tensor<{ty}>\n")
}

fn weights_text(values: impl Iterator<Item = String>) -> String {
    let values: Vec<_> = values.collect();
    let rows: Vec<_> =
        values.chunks(CHANNELS).map(|row| format!("[[[{}]]]", row.join(", "))).collect();
    format!("[{}]", rows.join(", "))
}

const WINDOW: &str = "pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1])";

/// As torch-mlir writes it: channels first, with a transpose on each side of a convolution, and a separate bias.
fn float_network(faulty: Option<usize>) -> String {
    let (first, last) = ("tensor<1x8x12x16xf32>", "tensor<1x12x16x8xf32>");
    let mut text = format!("func.func @main(%relu0: {first}) -> {first} {{\n");
    text += &(constant("zp", "0.0", "1xf32") + &constant("none", "0.0", "8xf32"));
    for (from, n) in (0..LAYERS).zip(1..) {
        let [weights, bias] = parameters(n, u64::from(faulty == Some(n)));
        let weights = weights_text(weights.iter().map(|it| format!("{:.8}", it * WEIGHT_SCALE)));
        let bias: Vec<_> =
            bias.iter().map(|it| format!("[[{:.8}]]", it * WEIGHT_SCALE * SCALE)).collect();
        text += &constant(&format!("w{n}"), &weights, "8x1x1x8xf32");
        text += &constant(&format!("b{n}"), &format!("[[{}]]", bias.join(", ")), "1x8x1x1xf32");
        _ = writeln!(
            text,
            "%in{n} = tosa.transpose %relu{from} perms([0, 2, 3, 1]) : ({first}) -> {last}
             %conv{n} = tosa.conv2d %in{n}, %w{n}, %none, %zp, %zp {WINDOW} acc_type(f32)
               : ({last}, tensor<8x1x1x8xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> {last}
             %out{n} = tosa.transpose %conv{n} perms([0, 3, 1, 2]) : ({last}) -> {first}
             %sum{n} = tosa.add %out{n}, %b{n} : ({first}, tensor<1x8x1x1xf32>) -> {first}
             %relu{n} = tosa.clamp %sum{n} min_val(0.0 : f32) max_val(6.0 : f32) : ({first}) -> {first}"
        );
    }
    text + &format!("return %relu{LAYERS} : {first}\n}}")
}

/// As ExecuTorch writes it: channels last, no scales, and each ReLU in the range of a rescale.
fn integer_network(faulty: Option<usize>) -> String {
    let (bytes, sums) = ("tensor<1x12x16x8xi8>", "tensor<1x12x16x8xi32>");
    let mut text = format!("func.func @main(%q0: {bytes}) -> {bytes} {{\n");
    let settings = [
        ("zp0", "5", "1xi8"),
        ("low", "-128", "1xi8"),
        ("zero", "0", "1xi8"),
        ("wide", "0", "1xi32"),
    ];
    text.extend(settings.map(|(name, value, ty)| constant(name, value, ty)));
    text += &(constant("m", "1073741824", "1xi32") + &constant("shift", "38", "1xi8"));
    for (from, n) in (0..LAYERS).zip(1..) {
        let [weights, bias] = parameters(n, u64::from(faulty == Some(n)));
        let bias: Vec<_> = bias.iter().map(f64::to_string).collect();
        text += &constant(
            &format!("k{n}"),
            &weights_text(weights.iter().map(f64::to_string)),
            "8x1x1x8xi8",
        );
        text += &constant(&format!("c{n}"), &format!("[{}]", bias.join(", ")), "8xi32");
        let zero_point = if n == 1 { "zp0" } else { "low" };
        _ = writeln!(
            text,
            "%acc{n} = tosa.conv2d %q{from}, %k{n}, %c{n}, %{zero_point}, %zero {WINDOW} acc_type(i32)
               : ({bytes}, tensor<8x1x1x8xi8>, tensor<8xi32>, tensor<1xi8>, tensor<1xi8>) -> {sums}
             %q{n} = tosa.rescale %acc{n}, %m, %shift, %wide, %low scale32(true) rounding_mode<SINGLE_ROUND>
               per_channel(false) input_unsigned(false) output_unsigned(false)
               : ({sums}, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> {bytes}"
        );
    }
    text + &format!("return %q{LAYERS} : {bytes}\n}}")
}

fn compare(first: &str, second: impl Into<Vec<u8>>, flags: &str) -> String {
    Folder::with(&[("other", second.into())])
        .run(first, &format!("--random-inputs 1 --compare @other {flags}"))
}

fn verdict(report: &str) -> &str {
    report.lines().rfind(|line| !line.starts_with("  at ")).unwrap()
}

#[test]
fn floats_are_matched_with_integers_of_unknown_scales_and_another_layout() {
    insta::assert_snapshot!(compare(&float_network(None), integer_network(None), ""), @"
    arg0: estimated scale 2.515e-2 and zero point 5; --scale arg0=SCALE,ZERO_POINT gives the true ones
    result0: largest difference 0.024041235 at [0, 1, 6, 3], which is 3.8e-2 of the largest value, 0.6337224; 1536 of 1536 elements differ; 29.0 dB at the fitted scale 2.498e-2 and zero point -128.0; the channels were moved

    first               second                signal/noise
    %relu1  tosa.clamp  %q1     tosa.rescale       32.8 dB  scale 2.51e-2, zero point -128, transposed
    %relu2  tosa.clamp  %q2     tosa.rescale       30.4 dB  scale 2.50e-2, zero point -128, transposed
    %relu3  tosa.clamp  %q3     tosa.rescale       26.8 dB  scale 2.49e-2, zero point -128, transposed
    %relu4  tosa.clamp  %q4     tosa.rescale       29.2 dB  scale 2.50e-2, zero point -128, transposed

    4 of the second model's 8 layers matched
    no layer diverges; the noisiest is %relu3 (tosa.clamp) against %q3 (tosa.rescale): 26.8 dB, after 30.4 dB
    ");
    let reversed = compare(&integer_network(None), float_network(None), "");
    assert!(verdict(&reversed).starts_with("no layer diverges"), "{reversed}");
}

#[test]
fn the_layer_with_other_weights_is_the_first_to_diverge() {
    for layer in 1..=LAYERS {
        let optimized = opt(&float_network(Some(layer)), "--tosa-optimize");
        let cases = [
            (
                float_network(None),
                integer_network(Some(layer)).into(),
                "--scale arg0=0.025,5",
                "conv",
            ),
            (float_network(None), float_network(Some(layer)).into(), "", "conv"),
            (float_network(None), optimized, "", "conv"),
            (integer_network(None), integer_network(Some(layer)).into(), "", "acc"),
        ];
        for (first, second, flags, name) in cases {
            let report = compare(&first, second, flags);
            assert!(
                verdict(&report).starts_with(&format!("first to diverge: %{name}{layer} ")),
                "{report}"
            );
        }
    }
}

#[test]
fn rounding_is_no_divergence() {
    let optimized = opt(&float_network(None), "--tosa-optimize");
    let report = compare(&float_network(None), optimized, "--tolerance 1e-5");
    assert!(report.contains("8 of the second model's 8 layers matched"), "{report}");
    assert!(!report.contains("DIVERGES"), "{report}");
}

#[test]
fn sums_in_other_units_are_no_divergence() {
    let model = include_str!("../../models/quantized.mlir");
    let report = compare(model, opt(model, "--tosa-optimize"), "--tolerance 0");
    assert!(verdict(&report).ends_with("all are equal"), "{report}");

    // One operand in other units is a fault.
    let faulty = model.replace("dense<1503238553>", "dense<1003238553>");
    let report = compare(model, faulty, "");
    assert!(verdict(&report).starts_with("first to diverge: %scaled "), "{report}");
}

#[test]
fn integers_must_be_equal_whatever_leads_to_them() {
    let (model, ty) = (include_str!("../../models/quantized.mlir"), "tensor<?x8x8x4xi8>");
    let bounds = "{max_val = 127 : i8, min_val = -128 : i8}";
    let copied =
        format!("%copy = tosa.clamp %image {bounds} : ({ty}) -> {ty} %sums = tosa.conv2d %copy");
    let other = model.replace("%sums = tosa.conv2d %image", &copied).replace("[300,", "[400,");
    let report = compare(model, other, "");
    assert!(verdict(&report).starts_with("first to diverge: %sums "), "{report}");
}

/// The `tanh` of a magnitude. With a `gain`, that is computed in hundredths, rounded, and multiplied by it.
fn through_integers(gain: Option<&str>) -> String {
    let (ty, bytes) = ("tensor<500xf32>", "tensor<500xi8>");
    let scale = |name: &str, input: &str, factor: &str| {
        constant(&format!("{name}_by"), factor, "1xf32")
            + &format!(
                "%{name} = tosa.mul %{input}, %{name}_by, %shift : ({ty}, tensor<1xf32>, tensor<1xi8>) -> {ty}\n"
            )
    };
    let value = match gain {
        None => format!("%value = tosa.abs %x : ({ty}) -> {ty}\n"),
        Some(gain) => {
            scale("steps", "x", "100.0")
                + &format!(
                    "%bytes = tosa.cast %steps : ({ty}) -> {bytes}
                     %floats = tosa.cast %bytes : ({bytes}) -> {ty}
                     %size = tosa.abs %floats : ({ty}) -> {ty}\n"
                )
                + &scale("value", "size", gain)
        }
    };
    format!(
        "func.func @main(%x: {ty}) -> {ty} {{
           {} {value} %y = tosa.tanh %value : ({ty}) -> {ty}
           return %y : {ty}
         }}",
        constant("shift", "0", "1xi8")
    )
}

#[test]
fn floats_that_went_through_integers_have_their_limit() {
    let report = compare(&through_integers(None), through_integers(Some("0.01")), "");
    assert!(verdict(&report).starts_with("no layer diverges"), "{report}");
    let report = compare(&through_integers(None), through_integers(Some("0.02")), "");
    assert!(verdict(&report).starts_with("first to diverge: %value "), "{report}");
}

/// Scales one row of a matrix, which is too large to be kept whole, by `factor`.
fn one_row(factor: &str) -> String {
    let factors = format!("[{}[{factor}]]", "[1.0], ".repeat(999));
    let (ty, shift) = ("tensor<1000x8xf32>", constant("shift", "0", "1xi8"));
    format!(
        "func.func @main(%x: {ty}) -> {ty} {{
           {shift} {}
           %a = tosa.abs %x : ({ty}) -> {ty}
           %b = tosa.mul %a, %k, %shift : ({ty}, tensor<1000x1xf32>, tensor<1xi8>) -> {ty}
           %c = tosa.tanh %b : ({ty}) -> {ty}
           return %c : {ty}
         }}",
        constant("k", &factors, "1000x1xf32")
    )
}

#[test]
fn a_few_wrong_elements_are_found_and_measured() {
    // A thousandth of the elements is off by a tenth, which is 50 dB, give or take the size of those elements.
    let report = compare(&one_row("1.0"), one_row("1.1"), "");
    let found =
        verdict(&report).strip_prefix("first to diverge: %b (tosa.mul) against %b (tosa.mul): ");
    let decibels: f64 = found.and_then(|it| it.strip_suffix(" dB")?.parse().ok()).expect(&report);
    assert!((47.0..54.0).contains(&decibels), "{report}");

    let report = compare(&one_row("1.0"), one_row("0x7FC00000"), "");
    assert!(verdict(&report).ends_with("%b (tosa.mul): NaN or infinity"), "{report}");
}

#[test]
fn a_zero_point_is_found_behind_a_transpose_that_became_a_convolution() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/models");
    let export = std::fs::read(format!("{folder}/export.mlir")).unwrap();
    let convert = |flags: &[&str]| {
        let flags = [&["--tosa-input-shape=batch=1"], flags].concat();
        driver::Tool::capture(&driver::Opt::default(), &flags, &export).stdout
    };
    let quantize = format!("--tosa-quantize=calibration={folder}/samples.npy");
    let quantized = convert(&["--tosa-attach-target=profiles=pro_int", &quantize, "--emit-tosa"]);
    let report = compare(&String::from_utf8(convert(&[])).unwrap(), quantized, "");
    assert!(report.lines().next().unwrap().contains("and zero point -18;"), "{report}");
}
