//! The names of a TOSA FlatBuffer's tensors: in what is written, and in diagnostics.

use driver::{Opt, Registry, Run, Tool, read_module};
use tilir_ir::Source;

/// The file for a text in which `T` stands for the type of most values.
fn written(text: &str) -> Vec<u8> {
    emit(&[], text.replace('T', "tensor<4xi8>").as_bytes())
}

fn emit(flags: &[&str], input: &[u8]) -> Vec<u8> {
    let run = Opt::default().capture(&[flags, &["--emit-tosa"]].concat(), input);
    assert!(run.succeeded, "{}", run.stderr);
    run.stdout
}

/// A line for each argument and op of a file, with what a diagnostic would call it.
fn names(file: &[u8]) -> String {
    let ctx = Registry::standard().context();
    let module = read_module(&ctx, &Source::new("", file.to_vec())).unwrap();
    let mut lines = String::new();
    for op in module.op().walk().skip(1) {
        lines += &format!("{}: {}\n", op.name(), op.loc().part(&ctx).unwrap());
        for argument in op.regions().flat_map(|region| region.arguments()) {
            lines += &format!("  {}\n", argument.loc().part(&ctx).unwrap());
        }
    }
    lines
}

/// The file as another producer would name its tensors.
fn renamed(mut file: Vec<u8>) -> Vec<u8> {
    for (ours, theirs) in [("layer_", "inner."), ("Tosa", "Mine"), ("Variable", "MyMemory")] {
        while let Some(at) = file.windows(ours.len()).position(|window| window == ours.as_bytes()) {
            file[at..][..ours.len()].copy_from_slice(theirs.as_bytes());
        }
    }
    file
}

const MODEL: &str = r#"
tosa.variable @state : T
func.func @main(%c: tensor<i1>, %x: T) -> (T, T, T) {
  %a = tosa.bitwise_not %x : (T) -> T
  %again = tosa.bitwise_not %x : (T) -> T
  %k = tosa.const values(dense<[1, 2, 3, 4]> : T) : () -> T
  %b = tosa.bitwise_xor %again, %k : (T, T) -> T
  %pair:2 = "tosa.cond_if"(%c, %a, %b) ({
  ^then(%p: T, %q: T):
    %old = tosa.variable_read @state : T
    %new = tosa.bitwise_or %old, %p : (T, T) -> T
    tosa.yield %new, %new : T, T
  }, {
  ^else(%p: T, %q: T):
    tosa.yield %q, %p : T, T
  }) : (tensor<i1>, T, T) -> (T, T)
  %r = tosa.bitwise_and %pair#0, %pair#1 : (T, T) -> T
  return %x, %r, %r : T, T, T
}"#;

#[test]
fn each_result_has_its_own_name_and_op() {
    insta::assert_snapshot!(names(&written(MODEL)));
}

#[test]
fn names_outlast_a_round_trip_and_passes() {
    let file = renamed(written(MODEL));
    assert_eq!(names(&emit(&[], &file)), names(&file));
    insta::assert_snapshot!(names(&emit(&["--canonicalize", "--cse", "--strip-debuginfo"], &file)));
}

#[test]
fn diagnostics_name_the_tensor() {
    let file = renamed(written(MODEL));
    let run = Run.capture(&["-", "--random-inputs=1", "--max-steps=1"], &file);
    assert!(run.stderr.starts_with("<stdin>:0:0: error: at tensor 'inner."), "{}", run.stderr);
    let formats = [
        ("text", "error: at tensor 'inner.0': 'tosa.bitwise_not' op"),
        ("json", r#""names":["inner.0"]"#),
        ("sarif", r#""logicalLocations":[{"name":"inner.0"}]"#),
    ];
    for (format, expected) in formats {
        let format = format!("--diagnostics-format={format}");
        let flags = ["--tosa-attach-target=profiles=pro_fp", "--tosa-validate", &format];
        let errors = Opt::default().capture(&flags, &file).stderr;
        assert!(errors.contains(expected), "{errors}");
    }
}

/// Each branch uses one of the variables, and the one large constant.
#[test]
fn size_is_in_proportion_to_the_module() {
    let size = |count: usize| {
        let weights = format!("dense<\"0x{}\"> : tensor<100000xi8>", "0102".repeat(50000));
        let mut text: String = (0..count).map(|i| format!("tosa.variable @v{i} : T\n")).collect();
        text += &format!(
            "func.func @main(%c: tensor<i1>) {{\n%k = tosa.const values({weights}) : () -> tensor<100000xi8>\n"
        );
        for i in 0..count {
            text += &format!(
                r#"%r{i} = "tosa.cond_if"(%c) ({{
                     %v = tosa.variable_read @v{i} : T
                     tosa.yield %k : tensor<100000xi8>
                   }}, {{ tosa.yield %k : tensor<100000xi8> }}) : (tensor<i1>) -> tensor<100000xi8>
                "#
            );
        }
        let file = written(&(text + "return }"));
        assert_eq!(names(&file).matches("tosa.variable:").count(), count);
        file.len()
    };
    assert!(size(300) < 3 * size(100));
}
