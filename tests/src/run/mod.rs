//! `tilir-run`: its files, its flags and what it runs beyond single ops.

mod dump;
mod layers;
mod memrefs;
mod scales;

use std::fs;

use driver::{Captured, Opt, Run, Tool};
use tempfile::TempDir;

const SUM: &str = r#"
func.func @main(%a: tensor<?x2xi32> {tosa.tensor_name = "left"}, %b: tensor<1x2xi32>) -> (tensor<?x2xi32>, tensor<1x2xi32>) {
  %sum = tosa.add %a, %b : (tensor<?x2xi32>, tensor<1x2xi32>) -> tensor<?x2xi32>
  return %sum, %b : tensor<?x2xi32>, tensor<1x2xi32>
}"#;

/// A file as NumPy writes it.
pub(crate) fn npy(ty: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{ty}', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

fn ints(shape: &str, values: &[i32]) -> Vec<u8> {
    npy(
        "<i4",
        "False",
        shape,
        &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>(),
    )
}

fn floats(shape: &str, values: &[f32]) -> Vec<u8> {
    npy("<f4", "False", shape, &values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())
}

/// What `tilir-opt` makes of a model.
fn opt(model: &str, flag: &str) -> Vec<u8> {
    let run = Opt::default().capture(&[flag], model.as_bytes());
    assert!(run.succeeded, "{}", run.stderr);
    run.stdout
}

pub(crate) struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, Vec<u8>)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    /// Runs a model from standard input, with `@` standing for the folder.
    pub fn capture(&self, model: &str, flags: &str) -> Captured {
        tests::offer_seed(model);
        let folder = format!("{}/", self.0.path().display());
        let flags: Vec<String> =
            flags.split_whitespace().map(|flag| flag.replace('@', &folder)).collect();
        let args: Vec<&str> = ["-"].into_iter().chain(flags.iter().map(String::as_str)).collect();
        Run.capture(&args, model.as_bytes())
    }

    /// As [`capture`](Self::capture), and gives the output or the error.
    fn run(&self, model: &str, flags: &str) -> String {
        let (run, folder) = (self.capture(model, flags), format!("{}/", self.0.path().display()));
        assert_eq!(run.succeeded, run.stderr.is_empty(), "{}", run.stderr);
        (String::from_utf8(run.stdout).unwrap() + run.stderr.lines().next().unwrap_or_default())
            .replace(&folder, "@")
    }
}

fn run(model: &str, flags: &str) -> String {
    Folder::with(&[]).run(model, flags)
}

#[test]
fn files_go_in_order_or_by_name() {
    let folder =
        Folder::with(&[("a", ints("2, 2", &[1, 2, 3, 4])), ("b", ints("1, 2", &[10, 20]))]);
    assert_eq!(folder.run(SUM, "--input @a --input @b --output @sum @same"), "");
    assert_eq!(folder.read("sum"), Some(ints("2, 2", &[11, 22, 13, 24])));
    assert_eq!(folder.read("same"), folder.read("b"));
    assert_eq!(
        folder.run(SUM, "--input @b left=@a --output result1=@same"),
        "result0: tensor<2x2xi32> = [11, 22, 13, 24]\n"
    );
}

#[test]
fn other_orders_of_bytes_and_axes_are_read() {
    let columns_first: Vec<u8> =
        [1i32, 3, 2, 4].iter().flat_map(|value| value.to_be_bytes()).collect();
    let folder = Folder::with(&[
        ("a", npy(">i4", "True", "2, 2", &columns_first)),
        ("b", ints("1, 2", &[0, 0])),
    ]);
    folder.run(SUM, "--input @a @b --output @sum");
    assert_eq!(folder.read("sum"), Some(ints("2, 2", &[1, 2, 3, 4])));
}

#[test]
fn types_that_numpy_lacks_are_bits() {
    let scaled = "tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>";
    let model = format!(
        "func.func @f(%x: {scaled}) -> (tensor<32xbf16>, {scaled}) {{
           %0 = tosa.cast %x : ({scaled}) -> tensor<32xbf16>
           return %0, %x : tensor<32xbf16>, {scaled}
         }}"
    );
    // 1.5 times 2, and then a code of five bits.
    let [values, scales, wide] = [
        npy("|u1", "False", "32,", &[3; 32]),
        npy("<V1", "False", "1,", &[128]),
        npy("|u1", "False", "32,", &[16; 32]),
    ];
    let folder = Folder::with(&[("values", values), ("scales", scales), ("wide", wide)]);
    assert_eq!(
        folder.run(&model, "--input arg0.scales=@scales @values --output @floats @v @s"),
        ""
    );
    assert_eq!(folder.read("floats"), Some(npy("<V2", "False", "32,", &[0x40; 64])));
    assert_eq!(
        [folder.read("v"), folder.read("s")],
        [folder.read("values"), folder.read("scales")]
    );
    assert!(folder.run(&model, "--input @values").contains("takes two files"));
    assert!(
        folder
            .run(&model, "--input @wide @scales")
            .ends_with("holds a value that f4E2M1FN does not")
    );
}

#[test]
fn files_of_ml_dtypes_are_read() {
    let read = |ty: &str, saved_as, data: [u8; 2]| {
        let model = format!(
            "func.func @f(%x: tensor<2x{ty}>) -> tensor<2x{ty}> {{ return %x : tensor<2x{ty}> }}"
        );
        Folder::with(&[("x", npy(saved_as, "False", "2,", &data))]).run(&model, "--input @x")
    };
    assert!(read("f8E5M2", "<f1", [0x3C, 0xC0]).ends_with("[1.0, -2.0]\n"));
    assert!(read("i4", "<V1", [0x07, 0x0F]).ends_with("[7, -1]\n"));
    assert!(read("ui4", "<V1", [0x07, 0x0F]).ends_with("[7, 15]\n"));
    assert!(read("i2", "<V1", [0x01, 0x02]).ends_with("[1, -2]\n"));
    assert!(read("f8E4M3FN", "<f1", [0, 0]).ends_with("holds tensor<2xf8E5M2>"));
    assert!(read("i8", "<V1", [0, 0]).ends_with("as raw bits"));
    assert!(read("i4", "<V1", [0x17, 0]).ends_with("a value that i4 does not"));
    assert!(read("i4", "|i1", [0x0F, 0]).ends_with("a value that i4 does not"));
}

/// The files are NumPy's: `savez(arg1=b, left=a, labels=...)` and `savez_compressed(a, b)`.
#[test]
fn archives_give_arrays_by_name() {
    let [named, numbered] =
        ["named", "numbered"].map(|name| fs::read(format!("binary/{name}.npz")).unwrap());
    let mut damaged = named.clone();
    damaged[named.windows(4).position(|it| it == [20, 0, 0, 0]).unwrap()] = 21;
    let folder = Folder::with(&[
        ("cut", named[..100].into()),
        ("named", named),
        ("numbered", numbered),
        ("damaged", damaged),
        ("zeros", ints("1, 2", &[0, 0])),
    ]);
    for flags in ["@named", "@numbered", "arg1=@numbered left=@named"] {
        assert!(
            folder.run(SUM, &format!("--input {flags}")).contains("[11, 22, 13, 24]"),
            "{flags}"
        );
    }
    assert!(folder.run(SUM, "--input @named arg1=@zeros").contains("[1, 2, 3, 4]"));
    let errors = [
        folder.run(SUM, "--input @named @numbered"),
        folder.run(SUM, "--input @cut"),
        folder.run(SUM, "--input @damaged"),
        folder.run(&SUM.replace("left", "lhs"), "--input @named --random-inputs 1"),
        folder.run(&SUM.replace("left", "lhs"), "--input lhs=@named @zeros"),
        folder.run(&SUM.replace("left", "labels"), "--input @named"),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = Folder::with(&[
        ("b", ints("1, 2", &[i32::MAX, 0])),
        ("long", ints("3,", &[1, 2, 3])),
        ("floats", npy("<f4", "False", "1, 2", &[0; 8])),
        ("cut", ints("4294967296, 4294967296", &[])),
        ("empty", ints("0, 2", &[])),
        ("text", b"1, 2".into()),
        ("nested", ints(&"[".repeat(40), &[])),
        ("garbled", ints("1 2", &[])),
    ]);
    let mistakes = [
        "--input @long @b",
        "--input @floats @b",
        "--input @cut @b",
        "--input @empty @b",
        "--input @text @b",
        "--input @nested @b",
        "--input @garbled @b",
        "--input @b",
        "--input @b @b @b",
        "--input right=@b",
        "--input left=@b arg0=@b",
        "--input @b @b",
        "--input @b @b --output @out",
        "--function other",
    ];
    let errors = mistakes.map(|flags| {
        format!("{flags}\n  {}\n", folder.run(SUM, &format!("{flags} --output @out")))
    });
    insta::assert_snapshot!(errors.concat());
    assert_eq!(folder.read("out"), None);
}

#[test]
fn random_inputs_follow_their_seed() {
    let model =
        "func.func @f(%x: tensor<?x50xf32>) -> tensor<?x50xf32> { return %x : tensor<?x50xf32> }";
    let summary = run(model, "--random-inputs 1");
    assert!(
        summary.starts_with("result0: tensor<1x50xf32> = [") && summary.contains("...], min -0."),
        "{summary}"
    );
    assert_eq!(summary, run(model, "--random-inputs 1"));
    assert_ne!(summary, run(model, "--random-inputs 2"));
}

#[test]
fn models_are_compared() {
    let model = |op: &str| {
        format!(
            "func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {{
               %0 = tosa.{op} %x : (tensor<2xf32>) -> tensor<2xf32>
               return %0 : tensor<2xf32>
             }}"
        )
    };
    let x = floats("2,", &[4.0, 0.5]);
    let folder = Folder::with(&[("x", x), ("floor", model("floor").into())]);
    let compare =
        |op, flags: &str| folder.run(&model(op), &format!("--input @x --compare @floor {flags}"));
    assert_eq!(
        compare("floor", "--tolerance 0"),
        "result0: largest difference 0; equal in 2 elements\n\
         1 of the second model's 1 layer matched; all are equal\n"
    );
    let report = "result0: largest difference 1.0 at [1], which is 2.5e-1 of the largest value, 4.0; 1 of 2 elements differ\n";
    assert!(compare("ceil", "--tolerance 0.25").starts_with(report));
    assert!(
        compare("ceil", "--tolerance 0.2")
            .ends_with("result 'result0' differs by more than --tolerance allows")
    );
}

#[test]
fn control_flow_calls_and_variables() {
    let model = "
      tosa.variable @total = dense<100> : tensor<i32>
      func.func private @add_to_total(%x: tensor<i32>) {
        %old = tosa.variable_read @total : tensor<i32>
        %new = tosa.add %old, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
        tosa.variable_write @total, %new : tensor<i32>
        return
      }
      func.func @count_down(%n: tensor<i32>, %step: tensor<i32>) -> tensor<i32> {
        %zero = tosa.const values(dense<0> : tensor<i32>) : () -> tensor<i32>
        %end = tosa.while_loop (%i = %n) : (tensor<i32>) -> tensor<i32> {
          %more = tosa.greater %i, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
          tosa.yield %more : tensor<i1>
        } do {
        ^bb0(%i: tensor<i32>):
          func.call @add_to_total(%i) : (tensor<i32>) -> ()
          %next = tosa.sub %i, %step : (tensor<i32>, tensor<i32>) -> tensor<i32>
          tosa.yield %next : tensor<i32>
        }
        %is_exact = tosa.equal %end, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %result = tosa.cond_if %is_exact : tensor<i1> -> tensor<i32> {
          %total = tosa.variable_read @total : tensor<i32>
          tosa.yield %total : tensor<i32>
        } else {
          tosa.yield %end : tensor<i32>
        }
        return %result : tensor<i32>
      }";
    assert_eq!(run(model, "--input 4 1"), "result0: tensor<i32> = 110\n");
    assert_eq!(run(model, "--input 4 3"), "result0: tensor<i32> = -2\n");
    assert!(run(model, "--input 4 0 --max-steps 100").contains("the limit"));
}

#[test]
fn scalar_loops_around_tensor_ops() {
    let model = "
      func.func @power(%n: i32, %half: i32) -> (tensor<2xf32>, i32) {
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %start = arith.constant dense<[1.0, 3.0]> : tensor<2xf32>
        %result = scf.for %i = %zero to %n step %one iter_args(%x = %start) -> tensor<2xf32> : i32 {
          %double = tosa.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
          %negated = arith.negf %double : tensor<2xf32>
          scf.yield %negated : tensor<2xf32>
        }
        %whole = arith.addi %half, %half overflow<nsw> : i32
        return %result, %whole : tensor<2xf32>, i32
      }";
    assert_eq!(
        run(model, "--input 3 -21"),
        "result0: tensor<2xf32> = [-8.0, -24.0]\nresult1: i32 = -42\n"
    );
    assert!(run(model, "--input 3 2000000000").contains("has poison"));
    assert!(
        run(model, "--input 3 3000000000")
            .ends_with("argument 'arg1' is 'i32', which does not hold 3000000000")
    );
}
