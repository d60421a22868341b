//! The pass manager, through a tool with passes that exist to test it.

use std::fs;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use driver::{Captured, Opt, Registry, Tool};
use tilir_ir::{AttrId, Op, Severity, ensure};
use tilir_pass::{
    Analysis, Pass, PassContext, PassDef, PassResult, Pipeline, Prerequisite, Preserves, choice,
    pass,
};

use crate::cases::transcript;

choice! {
    /// What `visit` does to a function.
    enum Action { Mark = "mark", Warn = "warn", Fail = "fail", Panic = "panic", Invalidate = "invalidate", Rename = "rename" }
}

pass! {
    /// Applies an action to functions.
    struct Visit: "visit" {
        /// What to do.
        action: Action = Action::Mark,
        /// The functions to do it to; all if empty.
        only_to: Vec<String> = Vec::new(),
    }
}

impl Pass for Visit {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let name = cx.op().symbol_name().unwrap().as_str().unwrap().to_owned();
        if !self.only_to.is_empty() && !self.only_to.contains(&name) {
            return Ok(());
        }
        cx.count("visits", 1);
        match self.action {
            Action::Mark => cx.ir.set_attr(cx.root, "marked", AttrId::UNIT),
            Action::Warn => cx.emit(cx.op().diagnostic(Severity::Warning, "is visited")),
            Action::Fail => ensure!(cx.op(), false, "is refused"),
            Action::Panic => panic!("on request"),
            Action::Invalidate => cx.ir.remove_attr(cx.root, "function_type"),
            Action::Rename => {
                cx.ir.set_attr(cx.root, "sym_name", cx.ir.ctx().string_attr(name + "2"))
            }
        }
        Ok(())
    }
}

/// The number of analyses that were computed before this one.
struct Serial(usize);

impl Analysis for Serial {
    const NAME: &str = "serial";

    fn compute(_: Op<'_>) -> Self {
        static COMPUTED: AtomicUsize = AtomicUsize::new(0);
        Serial(COMPUTED.fetch_add(1, Ordering::Relaxed))
    }
}

pass! {
    /// Prints which analysis it got, and then changes its op in a way that preserves it.
    struct QueryAnalysis: "query-analysis" {}
}

impl Pass for QueryAnalysis {
    const PRESERVES: Preserves = Preserves::Only(&[Serial::NAME]);

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let serial = cx.analysis::<Serial>().0;
        cx.print(serial);
        cx.ir.set_attr(cx.root, "test.queried", AttrId::UNIT);
        Ok(())
    }
}

macro_rules! no_op_passes {
    ($($pass:ident: $name:literal $prerequisites:expr;)*) => {$(
        pass! {
            /// Does nothing.
            struct $pass: $name {}
        }

        impl Pass for $pass {
            const PREREQUISITES: &[Prerequisite] = &$prerequisites;

            fn run(&self, _: &mut PassContext<'_>) -> PassResult {
                Ok(())
            }
        }
    )*};
}

no_op_passes! {
    Analyze: "analyze" [];
    Lower: "lower" [Prerequisite::needs("analyze", "it reads what analyze finds").unless(|root| root.attr("test.analyzed").is_some())];
    Emit: "emit" [Prerequisite::needs("lower", "it takes only lowered ops"), Prerequisite::after("visit", "nothing may change what it writes")];
}

pass! {
    /// Runs all the other test passes in a valid order.
    struct Compile: "compile" {
        /// Expand to itself, without end.
        recursive: bool = false,
    }
}

impl Pipeline for Compile {
    fn text(&self) -> String {
        if self.recursive {
            "compile{recursive}"
        } else {
            "analyze,lower,visit,func.func(analyze),emit"
        }
        .into()
    }
}

const PASSES: &[PassDef] = &[
    PassDef::of::<Visit>(),
    PassDef::of::<QueryAnalysis>(),
    PassDef::of::<Analyze>(),
    PassDef::of::<Lower>(),
    PassDef::of::<Emit>(),
    PassDef::pipeline::<Compile>(),
];

const INPUT: &str =
    "func.func private @f()\nfunc.func @g() {\n  call @f() : () -> ()\n  return\n}\n";

fn run(args: &[&str], input: &str) -> Captured {
    Opt::new("test-opt", Registry::standard().with_passes(PASSES)).capture(args, input.as_bytes())
}

/// What each command line writes to standard error for [`INPUT`].
fn logs(lines: &[&str]) -> String {
    let log = |line: &&str| {
        let args = shlex::split(line).unwrap();
        let run = run(&args.iter().map(String::as_str).collect::<Vec<_>>(), INPUT);
        format!(
            "$ {line}\n{}",
            transcript(&Captured { stdout: Vec::new(), ..run }).replace("--- standard error\n", "")
        )
    };
    lines.iter().map(log).collect::<Vec<_>>().join("\n")
}

#[test]
fn pipelines_nest_and_expand() {
    insta::assert_snapshot!(logs(&[
        "--dump-pass-pipeline --visit --visit='action=warn only-to=x,{y z} only-to=w' --analyze --visit",
        "--dump-pass-pipeline --compile",
        "--dump-pass-pipeline -p ' builtin.module ( func.func(compile) , any(visit{action=warn}), builtin.module() ) '",
    ]));
}

#[test]
fn faults_in_pipelines_are_located() {
    insta::assert_snapshot!(logs(&[
        "-p analyze",
        "-p 'builtin.module(analyze'",
        "-p 'builtin.module(analyze lower)'",
        "-p 'builtin.module(analyze,,lower)'",
        "-p 'builtin.module(visit{action=mark)}'",
        "-p 'builtin.module(emti)'",
        "-p 'builtin.module(visit)'",
        "-p 'builtin.module(visit(action=mark))'",
        "-p 'builtin.module(func.fun(analyze))'",
        "-p 'builtin.module(func.call(analyze))'",
        "-p 'func.func(analyze)'",
        "-p 'any(visit)'",
        "-p 'builtin.module()' --analyze",
        "--emti",
        "--visit=only_to=f",
        "--visit=action=marc",
        "--analyze=deep",
        "--compile=recursive",
    ]));
}

#[test]
fn prerequisites_are_checked_before_anything_runs() {
    insta::assert_snapshot!(logs(&[
        "--visit=action=panic --emit",
        "--lower --analyze",
        "--analyze --lower --emit --visit"
    ]));
    assert!(run(&["--lower", "--emit"], "module attributes {test.analyzed} {}").succeeded);
}

#[test]
fn what_passes_change_is_verified() {
    insta::assert_snapshot!(logs(&[
        "--visit=action=fail --visit=action=panic",
        "--visit='action=invalidate only-to=f' --visit='action=panic only-to=f'",
        "--visit='action=invalidate only-to=f' --visit=action=warn --verify-each=false",
        "--visit='action=rename only-to=f'",
    ]));
}

#[test]
fn analyses_last_until_a_change() {
    assert_eq!(
        run(
            &[
                "--query-analysis",
                "--query-analysis",
                "--analyze",
                "--visit=action=mark only-to=none",
                "--query-analysis",
                "--visit",
                "--query-analysis"
            ],
            INPUT
        )
        .stderr,
        "0001"
    );
}

#[test]
fn the_ir_is_shown_around_passes() {
    insta::assert_snapshot!(logs(&[
        "--visit=only-to=g --analyze --mlir-print-ir-before=analyze --mlir-print-ir-after=visit",
        "--visit=only-to=g --analyze --mlir-print-ir-after-change --mlir-print-ir-module-scope",
        "--visit --visit='action=invalidate only-to=f' --mlir-print-ir-after-failure",
        "--visit --visit=only-to=f --analyze --mlir-pass-statistics",
        "--visit --visit=only-to=f --analyze --mlir-pass-statistics --mlir-pass-statistics-display=list",
    ]));
}

#[test]
fn dumps_form_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        run(
            &[
                "--analyze",
                "--visit",
                "--analyze",
                "--mlir-print-ir-tree-dir",
                folder.path().to_str().unwrap()
            ],
            INPUT
        )
        .succeeded
    );
    for dump in [
        "0_analyze.mlir",
        "func_func_f/1_0_visit.mlir",
        "func_func_g/1_0_visit.mlir",
        "1_analyze.mlir",
    ] {
        let text =
            fs::read_to_string(folder.path().join("builtin_module_no-symbol-name").join(dump))
                .unwrap();
        assert_eq!(text.contains("marked"), dump != "0_analyze.mlir", "{dump}");
    }
}

#[test]
fn timing_names_every_stage() {
    let report = run(&["--visit", "--analyze", "--mlir-timing"], INPUT).stderr;
    let stages: Vec<_> =
        report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(
        stages,
        [
            "Parser",
            "'func.func' Pipeline",
            "  visit",
            "  (verify)",
            "analyze",
            "Output",
            "Rest",
            "Total"
        ]
    );
}

#[test]
fn reproducers_repeat_failures_and_crashes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reproducer.mlir");
    let path = path.to_str().unwrap();
    let flag = format!("--mlir-pass-pipeline-crash-reproducer={path}");
    assert!(run(&[&flag, "--visit"], INPUT).succeeded);
    assert!(fs::read(path).is_err());

    assert!(catch_unwind(|| run(&[&flag, "--visit=action=panic"], INPUT)).is_err());
    assert!(catch_unwind(|| run(&[path, "--run-reproducer"], "")).is_err());

    assert!(
        !run(
            &[
                &flag,
                "--visit",
                "--visit=action=fail only-to=f",
                "--mlir-pass-pipeline-local-reproducer"
            ],
            INPUT
        )
        .succeeded
    );
    insta::assert_snapshot!(fs::read_to_string(path).unwrap());
    assert!(run(&[path, "--run-reproducer"], "").stderr.contains("is refused"));
}
