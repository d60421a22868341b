//! Bytecode and TOSA FlatBuffers: what other tools wrote, what we write, and damaged files.

use std::fs;

use driver::{Opt, Registry, Tool, read_module};
use fastrand::Rng;
use tilir_ir::Source;

use crate::cases::for_each_case;

const GENERIC: [&str; 3] =
    ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--syntax=llvm24"];

fn run(flags: &[&str], input: &[u8]) -> Vec<u8> {
    let run = Opt::default().capture(&[&["--allow-unregistered-dialect"], flags].concat(), input);
    assert!(run.succeeded, "{}", run.stderr);
    run.stdout
}

fn text(flags: &[&str], input: &[u8]) -> String {
    String::from_utf8(run(flags, input)).unwrap()
}

fn file(path: &str) -> Vec<u8> {
    fs::read(path).unwrap()
}

fn error_of(input: &[u8]) -> String {
    let run = Opt::default().capture(&[], input);
    assert!(!run.succeeded);
    run.stderr
}

#[test]
fn every_case_reads_back_from_bytecode() {
    for_each_case(|case| {
        let mut flags = [&GENERIC[..], &["--mlir-print-debuginfo"]].concat();
        // Bytecode spells out the aliases within the types and attributes of unknown dialects.
        flags.extend(
            case.path.ends_with("unknown-dialects.mlir").then_some("--mlir-print-local-scope"),
        );
        for (index, section) in String::from_utf8_lossy(&case.text).split("// -----").enumerate() {
            let direct = Opt::default().capture(&flags, section.as_bytes());
            if direct.succeeded {
                // Only the last two versions hold the properties of unregistered ops.
                let first = if section.contains("\"demo.") { 5 } else { 0 };
                let version = format!("--emit-bytecode-version={}", first + index % (7 - first));
                let bytecode = run(&["--emit-bytecode", &version], section.as_bytes());
                assert_eq!(
                    text(&flags, &bytecode),
                    String::from_utf8_lossy(&direct.stdout),
                    "{}",
                    case.path.display()
                );
            }
        }
    });
}

#[test]
fn bytecode_keeps_the_generation_of_its_text() {
    for path in ["programs/pto-cpp/control.pto", "models/classifier.mlir", "models/export.mlir"] {
        assert_eq!(
            text(&[], &run(&["--emit-bytecode"], &file(path))),
            text(&[], &file(path)),
            "{path}"
        );
    }
}

#[test]
fn bytecode_of_other_tools_is_the_module_that_they_were_given() {
    let flags = [&GENERIC[..], &["--mlir-print-debuginfo"]].concat();
    let expected = text(&flags, &file("cases/formats/bytecode.mlir"));
    for tool in ["mlir-opt-22-v5", "mlir-opt-22", "torch-mlir-opt", "iree-opt"] {
        assert_eq!(text(&flags, &file(&format!("binary/{tool}.mlirbc"))), expected, "{tool}");
    }
}

#[test]
fn bytecode_of_llvm_21_has_strings_for_modes_and_fewer_properties() {
    let expected = text(&GENERIC, &file("cases/formats/llvm21.mlir"));
    for name in ["mlir-opt-21", "mlir-opt-21-v4"] {
        assert_eq!(text(&GENERIC, &file(&format!("binary/{name}.mlirbc"))), expected, "{name}");
    }
}

#[test]
fn bytecode_of_ptoas_has_the_properties_of_an_older_llvm() {
    assert_eq!(
        text(&GENERIC, &file("binary/ptoas.mlirbc")),
        text(&GENERIC, &file("cases/formats/kernel.pto"))
    );
}

#[test]
fn bytecode_keeps_its_generation() {
    let source = b"func.func @f() {\n  call @f() {no_inline} : () -> ()\n  return\n}";
    assert!(text(&[], &run(&["--emit-bytecode"], source)).contains("{no_inline}"));
    assert!(
        text(&[], &run(&["--emit-bytecode", "--syntax=llvm24"], source)).contains("<no_inline>")
    );
}

#[test]
fn bytecode_gives_the_order_of_uses() {
    // In the text the use in `^right` comes first, but the file was written after reading that.
    let ctx = Registry::standard().context();
    ctx.set_allows_unregistered_dialects(true);
    let users = |path: &str| {
        let module = read_module(&ctx, &Source::new(path, file(path))).unwrap();
        let argument = module.op().children().next().unwrap().region(0).arguments().at(1);
        argument.users().map(|user| user.name().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        users("binary/mlir-opt-22.mlirbc"),
        ["arith.addf", "cf.br", "demo.op", "cf.cond_br"]
    );
}

#[test]
fn flatbuffers_hold_the_same_graph_whoever_wrote_them() {
    let theirs = text(&[], &file("binary/tosa-translate.tosa"));
    // Theirs has a block whose input is its output. Ours copies it.
    let written = |path| text(&[], &run(&["--emit-tosa"], &file(path)));
    assert_eq!(written("cases/formats/flatbuffer.mlir"), written("binary/tosa-translate.tosa"));
    insta::assert_snapshot!(theirs);
}

#[test]
fn flatbuffers_pass_outer_values_to_regions_and_keep_every_name() {
    let source = br#"
        func.func @model(%c: tensor<i1>, %x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
            attributes {tf.entry_function = {inputs = "flag,x", outputs = "sum,again,input"}} {
          %one = tosa.const values(dense<1> : tensor<2xi32>) : () -> tensor<2xi32>
          %sum = "tosa.while_loop"(%one) ({
          ^condition(%a: tensor<2xi32>):
            tosa.yield %c : tensor<i1>
          }, {
          ^body(%a: tensor<2xi32>):
            %b = tosa.add %x, %one : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
            tosa.yield %b : tensor<2xi32>
          }) : (tensor<2xi32>) -> tensor<2xi32>
          return %sum, %sum, %x : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
        }"#;
    insta::assert_snapshot!(text(&[], &run(&["--emit-tosa"], source)));
}

#[test]
fn weights_can_follow_the_flatbuffer() {
    let source = b"func.func @main() -> tensor<3000xi16> {
        %0 = tosa.const values(dense<258> : tensor<3000xi16>) : () -> tensor<3000xi16>
        return %0 : tensor<3000xi16>
    }";
    let module =
        read_module(&Registry::standard().context(), &Source::new("large", source)).unwrap();
    let inside = tilir_tosa_flatbuffer::encode(module.op()).unwrap().to_vec();
    let outside = tilir_tosa_flatbuffer::encode_within(module.op(), 2000).unwrap().to_vec();
    assert_ne!(inside, outside);
    assert_eq!(text(&[], &inside), text(&[], &outside));
    assert!(text(&[], &outside).contains("dense<258> : tensor<3000xi16>"));
}

/// `bytes` with the first occurrence of `old` replaced by as many new bytes.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..][..new.len()].copy_from_slice(new);
    bytes
}

#[test]
fn faults_of_binary_files_say_where_and_why() {
    let source = b"func.func @main() {\n  %0 = tosa.const values(dense<1> : tensor<77xi8>) : () -> tensor<77xi8>\n  return\n}";
    let (tosa, bytecode) = (run(&["--emit-tosa"], source), run(&["--emit-bytecode"], source));
    let errors = [
        error_of(&patched(
            tosa.clone(),
            &[1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1],
            &[0, 0, 0, 0, 80],
        )),
        error_of(&patched(tosa.clone(), &[77, 0, 0, 0], &[99])),
        error_of(&tosa[..tosa.len() - 9]),
        error_of(&patched(bytecode.clone(), b"\xEFR\x0D", b"\xEFR\x0F")),
        error_of(&bytecode[..40]),
    ];
    insta::assert_snapshot!(errors.concat());
}

#[test]
fn surplus_data_is_dropped_only_if_it_says_nothing() {
    let read_as = |count: u8, values: &[i8]| {
        let ty = format!("tensor<{}xi8>", values.len());
        let source = format!(
            "func.func @main() {{ %0 = tosa.const values(dense<{values:?}> : {ty}) : () -> {ty}  return }}"
        );
        let shape = |count| [1, 0, 0, 0, count, 0, 0, 0];
        let file = run(&["--emit-tosa"], source.as_bytes());
        let run =
            Opt::default().capture(&[], &patched(file, &shape(values.len() as u8), &shape(count)));
        String::from_utf8(run.stdout).unwrap() + &run.stderr
    };
    let starting = |first: &[i8]| [first, &[0; 30]].concat();
    assert!(read_as(1, &[0; 33]).contains("dense<0> : tensor<1xi8>"));
    assert!(read_as(1, &[-7; 33]).contains("dense<-7> : tensor<1xi8>"));
    assert!(read_as(2, &starting(&[1, 2])).contains("dense<[1, 2]> : tensor<2xi8>"));
    for lossy in [vec![5, 5, 6], starting(&[5]), starting(&[0, 0, 1])] {
        assert!(read_as(1, &lossy).contains("the rest has other values"), "{lossy:?}");
    }
}

#[test]
fn other_models_are_recognised() {
    assert!(error_of(b"\x1C\0\0\0TFL3\0\0").contains("tosa-converter-for-tflite model.tflite"));
    assert!(error_of(b"\x08\x09\x12\x07pytorch").contains("torch-mlir-import-onnx model.onnx"));
    run(&[], b"//  TFL3");
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = Rng::with_seed(1);
    for path in
        ["binary/mlir-opt-22.mlirbc", "binary/iree-opt.mlirbc", "binary/tosa-translate.tosa"]
    {
        let whole = file(path);
        for round in 0..400 * crate::properties::effort() {
            let mut bytes = whole.clone();
            for _ in 0..rng.usize(1..4) {
                let byte = &mut bytes[rng.usize(8..whole.len())];
                *byte =
                    rng.choice([0, 0xFF, *byte ^ 2, byte.wrapping_add(4), *byte ^ 0x80]).unwrap();
            }
            bytes.truncate(if round % 8 == 0 { rng.usize(8..whole.len()) } else { whole.len() });
            let run = Opt::default().capture(&["--allow-unregistered-dialect"], &bytes);
            assert!(run.succeeded || run.stderr.contains("error: "), "{path}, round {round}");
        }
    }
}

/// MLIR would take `disjoint` in the op's dictionary for an attribute without meaning.
#[test]
fn a_flag_that_is_no_attribute_is_written_as_a_property() {
    let input = b"func.func @f(%i: index) { %0 = affine.linearize_index disjoint [%i, %i] by (2, %i) : index return }";
    for version in 4..=6 {
        let bytes = run(&["--emit-bytecode", &format!("--emit-bytecode-version={version}")], input);
        assert_eq!(bytes.windows(8).any(|word| word == b"disjoint"), version == 4);
        assert_eq!(text(&[], &bytes), text(&[], input));
    }
}
