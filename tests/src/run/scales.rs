//! Float arrays for the integer ends of a quantized model.

use super::{Folder, floats, npy};

fn model(argument: &str, result: &str) -> String {
    format!(
        "func.func @main(%x: tensor<4xi8> {{{argument}}}) -> (tensor<4xi8> {{{result}}}) {{
           return %x : tensor<4xi8>
         }}"
    )
}

const HALVES: &str = "tosa.scale = 0.5 : f32, tosa.zero_point = -3 : i32";

fn folder() -> Folder {
    Folder::with(&[
        ("floats", floats("4,", &[0.25, 0.75, -1e9, f32::INFINITY])),
        ("nan", floats("4,", &[0.0, 0.0, f32::NAN, 0.0])),
        ("bytes", npy("|i1", "False", "4,", &[1, 2, 3, 4])),
        ("bare", model("", "").into()),
    ])
}

#[test]
fn floats_give_floats_and_integers_give_integers() {
    let (folder, model) = (folder(), model(HALVES, "tosa.scale = 2.0"));
    assert_eq!(folder.run(&model, "--input @floats --output @out"), "");
    assert_eq!(folder.read("out"), Some(floats("4,", &[-6.0, -2.0, -256.0, 254.0])));
    assert_eq!(
        folder.run(&model, "--input @floats --integer-results"),
        "result0: tensor<4xi8> = [-3, -1, -128, 127]\n"
    );
    assert_eq!(folder.run(&model, "--input @bytes"), "result0: tensor<4xi8> = [1, 2, 3, 4]\n");
    assert!(folder.run(&model, "--random-inputs 1").starts_with("result0: tensor<4xf32>"));
}

#[test]
fn a_flag_or_the_other_model_gives_missing_scales() {
    let (folder, bare) = (folder(), model("", ""));
    assert_eq!(
        folder.run(&bare, "--input @floats --scale arg0=0.5,-3 result0=2"),
        folder.run(&model(HALVES, "tosa.scale = 2.0"), "--input @floats")
    );
    assert_eq!(
        folder.run(&model(HALVES, HALVES), "--input @floats --compare @bare --tolerance 0"),
        "result0: largest difference 0; equal in 4 elements\n"
    );
}

#[test]
fn wrong_scales_are_refused() {
    let folder = folder();
    let errors = [
        ("", "--input @floats"),
        (HALVES, "--input @nan"),
        (HALVES, "--input @floats --scale arg0=1"),
        ("", "--input @floats --scale arg0"),
        ("", "--input @floats --scale arg0=1,128"),
        ("tosa.scale = 1", "--input @floats"),
        ("tosa.scale = 0.0", "--input @floats"),
        ("tosa.scale = 1.0, tosa.zero_point = 1.0", "--input @floats"),
    ];
    let errors = errors.map(|(attrs, flags)| folder.run(&model(attrs, ""), flags));
    insta::assert_snapshot!(errors.join("\n"), @"
    error: argument 'arg0' is 'tensor<4xi8>', but '@floats' holds tensor<4xf32>; --scale arg0=SCALE,ZERO_POINT converts floats
    error: argument 'arg0' is given a NaN, which no integer stands for
    error: no integer argument or result called 'arg0' lacks a scale
    error: --scale takes NAME=SCALE,ZERO_POINT, such as arg0=0.02,-3, but got 'arg0'
    error: argument 'arg0' has the zero point 128, which i8 does not hold
    error: argument 0 has a 'tosa.scale' that is not a float
    error: argument 0 has the scale 0, which is not a positive number
    error: argument 0 has a 'tosa.zero_point' that is not an integer
    ");
}
