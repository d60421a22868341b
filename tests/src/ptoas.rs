//! `tilir-ptoas`: its flags, and how its steps fit together. Each step has its own cases.

use driver::{Captured, Opt, Ptoas, Tool};

use crate::cases::transcript;

const KERNEL: &str = include_str!("../cases/pto-lower/whole.mlir");

fn compile(flags: &str, kernel: &str) -> Captured {
    Ptoas.capture(&flags.split_whitespace().collect::<Vec<_>>(), kernel.as_bytes())
}

fn output(flags: &str, kernel: &str) -> String {
    let run = compile(flags, kernel);
    assert!(run.succeeded, "{}", run.stderr);
    String::from_utf8(run.stdout).unwrap()
}

#[test]
fn the_tool_runs_the_named_pipeline() {
    for (flags, options) in [
        ("", ""),
        ("--enable-insert-sync", "sync=insert"),
        ("--enable-pipelining", "sync=insert pipelining=true"),
        (
            "--enable-inject-barrier-all-sync --disable-infer-layout",
            "sync=barrier-all infer-layout=false",
        ),
    ] {
        let pipeline = format!("--pto-lower-kernels={options}");
        let expected = Opt::default().capture(&["--pto-arch=a5", &pipeline], KERNEL.as_bytes());
        assert!(expected.succeeded, "{}", expected.stderr);
        assert_eq!(compile(&format!("--pto-arch=a5 --emit-pto-ir {flags}"), KERNEL), expected);
    }
}

#[test]
fn races_are_warned_of_unless_sync_is_inserted() {
    let unsynchronized = compile("--emit-pto-ir", KERNEL);
    assert!(unsynchronized.succeeded && unsynchronized.stderr.contains("warning"));
    assert_eq!(compile("--emit-pto-ir --enable-insert-sync", KERNEL).stderr, "");
}

#[test]
fn each_function_is_compiled_once_in_either_level_of_module() {
    let (aliases, function) = KERNEL.split_at(KERNEL.find("func.func").unwrap());
    let nested = format!("{aliases} module {{ module {{ {function} }} }}");
    let flags = "--emit-pto-ir --enable-insert-sync --mlir-print-ir-after=pto-insert-sync";
    for kernel in [KERNEL, &nested] {
        assert_eq!(compile(flags, kernel).stderr.matches("IR Dump").count(), 1);
        assert!(!output(flags, kernel).contains("pto.alloc_tile :"));
    }
}

#[test]
fn lowered_ir_is_a_level3_kernel_that_needs_nothing_more() {
    for arch in ["a3", "a5"] {
        let lowered =
            output(&format!("--pto-arch={arch} --enable-insert-sync --emit-pto-ir"), KERNEL);
        let again = compile("--pto-level=level3 --emit-pto-ir", &lowered);
        assert_eq!(again.stderr, "");
        let pto_ops = |text: &str| text.matches(" pto.").count();
        assert_eq!(pto_ops(&String::from_utf8(again.stdout).unwrap()), pto_ops(&lowered));
    }
}

#[test]
fn the_ir_is_shown_after_a_chosen_step() {
    let run =
        compile("--emit-pto-ir --enable-insert-sync --mlir-print-ir-after=pto-plan-memory", KERNEL);
    assert!(run.stderr.contains("pto.alloc_tile addr") && !run.stderr.contains("pto.set_flag"));
}

#[test]
fn flags_that_are_off_or_change_nothing_are_accepted() {
    let flags = "--pto-backend=emitc --enable-op-fusion=false --plan-memory-order-by-size --pto-level level1";
    assert_eq!(output(&format!("--emit-pto-ir {flags}"), KERNEL), output("--emit-pto-ir", KERNEL));
}

#[test]
fn the_command_lines_of_front_ends_are_taken() {
    let expected = output("--enable-insert-sync --pto-arch=a5", KERNEL);
    for flags in [
        "--enable-insert-sync --pto-level=level2 --pto-arch a5",
        "--enable-bufid_sync --pto-arch a5 -o -",
        "--pto-arch=a5 --pto-backend=emitc --enable-insert-sync --enable-tile-op-expand",
    ] {
        assert_eq!(output(flags, KERNEL), expected, "{flags}");
    }
}

#[test]
fn what_we_lack_is_refused() {
    let vpto = r#"module attributes {pto.backend = "vpto"} {}"#;
    let runs = [
        "",
        "--pto-backend=vpto",
        "--pto-backend llvm",
        "--emit-vpto",
        "--mllvm -O3",
        "--enable-op-fusion",
        "--enable-unified-sync",
        "--check-sync-ids",
        "--pto-arch=linx",
        "--pto-level=level4",
        "--enable-insert-sync --enable-inject-barrier-all-sync",
    ];
    let shown =
        runs.map(|flags| format!("$ tilir-ptoas {flags}\n{}", transcript(&compile(flags, vpto))));
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn an_offset_may_come_from_an_affine_map() {
    let with_row = |row: &str| {
        let kernel =
            include_str!("../programs/scale.pto").replace("offsets = [%i,", "offsets = [%row,");
        output(
            "--enable-insert-sync",
            &kernel.replace("%from = ", &format!("%row = {row}\n%from = ")),
        )
    };
    let mapped = with_row("affine.apply affine_map<(d0) -> (d0 + 1)>(%i)");
    assert_eq!(mapped, with_row("arith.addi %i, %c1 : index"));
}
