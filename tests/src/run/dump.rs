//! `--dump`.

use std::fs;

use driver::{Opt, Tool};

use super::{Folder, ints, opt};

const NAMED: &str = r#"
func.func @main(%x: tensor<2xi32> {tosa.tensor_name = "in:0"}) -> tensor<2xi32> {
  %0 = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("block/sum")
  %1 = tosa.add %0, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("block/sum")
  %2 = tosa.add %1, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("Block;Sum")
  %3 = tosa.add %2, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("../up\09")
  %4 = tosa.add %3, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> loc("nul")
  %mine = tosa.add %4, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.abs %mine : (tensor<2xi32>) -> tensor<2xi32>
  %last = tosa.add %mine, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %last : tensor<2xi32>
}"#;

fn index(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.read(path).unwrap()).unwrap().replace('\t', " | ")
}

#[test]
fn names_are_safe_and_no_file_is_lost() {
    let folder = Folder::with(&[("x", ints("2,", &[1, -2])), ("mine.npy", b"precious".into())]);
    assert_eq!(folder.run(NAMED, "--input @x --dump @ --output @last.npy"), "");
    insta::assert_snapshot!(index(&folder, "index.tsv"), @"
    file | name | op | type | location
    in_0.npy | in:0 | argument | tensor<2xi32> | 
    block_sum.add.npy | block/sum | tosa.add | tensor<2xi32> | <stdin>:3:8
    block_sum.npy | block/sum | tosa.add | tensor<2xi32> | <stdin>:4:8
    Block_Sum.2.npy | Block;Sum | tosa.add | tensor<2xi32> | <stdin>:5:8
    _.._up_.npy | ../up  | tosa.add | tensor<2xi32> | <stdin>:6:8
    _nul.npy | nul | tosa.add | tensor<2xi32> | <stdin>:7:8
    mine.2.npy | mine | tosa.add | tensor<2xi32> | <stdin>:8:11
    6.npy | 6 | tosa.abs | tensor<2xi32> | <stdin>:9:3
    last.2.npy | last | tosa.add | tensor<2xi32> | <stdin>:10:11
    ");
    assert_eq!(folder.read("block_sum.npy"), Some(ints("2,", &[3, -6])));
    assert_eq!(folder.read("mine.2.npy"), Some(ints("2,", &[7, -14])));
    assert_eq!(folder.read("mine.npy").unwrap(), b"precious");
    assert_eq!(folder.read("last.2.npy"), folder.read("last.npy"));
    assert!(folder.run(NAMED, "--input @x --dump @").contains("remove the earlier dump"));
    assert!(folder.run(NAMED, "--input @x --dump @x/in").contains("cannot write the dump"));
}

#[test]
fn a_flatbuffer_has_the_names_of_its_tensors() {
    let folder = Folder::with(&[("x", ints("2,", &[1, -2]))]);
    let model = opt(NAMED, "--emit-tosa");
    fs::write(folder.0.path().join("m.tosa"), model).unwrap();
    assert!(
        folder.run(NAMED, "--input @x --compare @m.tosa --dump @d").ends_with("all are equal\n")
    );
    let index = index(&folder, "d/other/index.tsv");
    assert!(index.contains("layer_5.npy | layer_5 | tosa.add"), "{index}");
    assert_eq!(folder.read("d/other/layer_5.npy"), folder.read("d/mine.npy"));
}

#[test]
fn layers_without_names_have_those_of_the_printed_text() {
    let model = "func.func @main(%x: tensor<3xi32>) -> tensor<3xi32> {
      %one = tosa.const values(dense<1> : tensor<3xi32>) : () -> tensor<3xi32>
      %sum = tosa.add %x, %one : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
      return %sum : tensor<3xi32>
    }";
    let bytecode = opt(&model.replace("<1>", "<2>"), "--emit-bytecode");
    let opt = |flags: &[&str]| Opt::default().capture(flags, &bytecode);
    assert!(String::from_utf8(opt(&[]).stdout).unwrap().contains("%1 = tosa.add"));
    assert!(opt(&["--tosa-report=json"]).stderr.contains(r#""name": "%1""#));

    let folder = Folder::with(&[("x", ints("3,", &[1, 5, 2])), ("m", bytecode)]);
    let report = folder.run(model, "--input @x --compare @m --dump @d");
    assert!(report.contains("%sum (tosa.add) against %1 (tosa.add)"), "{report}");
    assert_eq!(folder.read("d/other/1.npy"), Some(ints("3,", &[3, 7, 4])));
}

#[test]
fn a_refused_run_leaves_the_folder_free() {
    let other = NAMED.replace("2xi32", "3xi32");
    let folder = Folder::with(&[("x", ints("2,", &[1, -2])), ("other", other.into())]);
    let run = |flags| folder.run(NAMED, &format!("--input @x --dump @d {flags}"));
    assert!(run("--compare @other").contains("does not hold the first model's"));
    for tolerance in ["-1", "nan"] {
        let error = folder.run(NAMED, &format!("--compare @other --tolerance={tolerance}"));
        assert!(error.contains("expected a number, 0 or more"), "{error}");
    }
    assert!(run("").starts_with("result0: "));
}

#[test]
fn each_run_of_an_op_is_kept_up_to_an_error() {
    let model = "
      func.func @main(%x: tensor<1xi32>) -> tensor<1xi32> {
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %many = arith.constant 9 : i32
        %end = scf.for %i = %zero to %many step %one iter_args(%y = %x) -> tensor<1xi32> : i32 {
          %twice = tosa.add %y, %y : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
          scf.yield %twice : tensor<1xi32>
        }
        return %end : tensor<1xi32>
      }";
    let folder = Folder::with(&[("x", ints("1,", &[1 << 28]))]);
    assert!(folder.run(model, "--input @x --dump @d").contains("error: 'tosa.add'"));
    assert_eq!(folder.read("d/twice.npy"), Some(ints("1,", &[1 << 29])));
    assert_eq!(folder.read("d/twice.2.npy"), Some(ints("1,", &[1 << 30])));
    assert_eq!(folder.read("d/twice.3.npy"), None);
}
