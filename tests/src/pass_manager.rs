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
    /// What `act` does to a function.
    enum Deed { Mark = "mark", Warn = "warn", Fail = "fail", Panic = "panic", Spoil = "spoil", Rename = "rename" }
}

pass! {
    /// Does something to functions.
    struct Act: "act" {
        /// What to do.
        deed: Deed = Deed::Mark,
        /// The functions to do it to; all if empty.
        only_to: Vec<String> = Vec::new(),
    }
}

impl Pass for Act {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let name = cx.op().symbol_name().unwrap().as_str().unwrap().to_owned();
        if !self.only_to.is_empty() && !self.only_to.contains(&name) {
            return Ok(());
        }
        cx.count("deeds", 1);
        match self.deed {
            Deed::Mark => cx.ir.set_attr(cx.root, "marked", AttrId::UNIT),
            Deed::Warn => cx.emit(cx.op().diagnostic(Severity::Warning, "is looked at")),
            Deed::Fail => ensure!(cx.op(), false, "is refused"),
            Deed::Panic => panic!("as asked"),
            Deed::Spoil => cx.ir.remove_attr(cx.root, "function_type"),
            Deed::Rename => {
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
    struct Ask: "ask" {}
}

impl Pass for Ask {
    const PRESERVES: Preserves = Preserves::Only(&[Serial::NAME]);

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let serial = cx.analysis::<Serial>().0;
        cx.print(serial);
        cx.ir.set_attr(cx.root, "test.asked", AttrId::UNIT);
        Ok(())
    }
}

macro_rules! idle_passes {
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

idle_passes! {
    Dig: "dig" [];
    Sow: "sow" [Prerequisite::needs("dig", "seeds need a hole").unless(|root| root.attr("test.dug").is_some())];
    Reap: "reap" [Prerequisite::needs("sow", "nothing grows by itself"), Prerequisite::after("act", "it ends the season")];
}

pass! {
    /// A whole season.
    struct Farm: "farm" {
        /// Go round for ever.
        again: bool = false,
    }
}

impl Pipeline for Farm {
    fn text(&self) -> String {
        if self.again { "farm{again}" } else { "dig,sow,act,func.func(dig),reap" }.into()
    }
}

const PASSES: &[PassDef] = &[
    PassDef::of::<Act>(),
    PassDef::of::<Ask>(),
    PassDef::of::<Dig>(),
    PassDef::of::<Sow>(),
    PassDef::of::<Reap>(),
    PassDef::pipeline::<Farm>(),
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
        "--dump-pass-pipeline --act --act='deed=warn only-to=x,{y z} only-to=w' --dig --act",
        "--dump-pass-pipeline --farm",
        "--dump-pass-pipeline -p ' builtin.module ( func.func(farm) , any(act{deed=warn}), builtin.module() ) '",
    ]));
}

#[test]
fn faults_in_pipelines_are_located() {
    insta::assert_snapshot!(logs(&[
        "-p dig",
        "-p 'builtin.module(dig'",
        "-p 'builtin.module(dig sow)'",
        "-p 'builtin.module(dig,,sow)'",
        "-p 'builtin.module(act{deed=mark)}'",
        "-p 'builtin.module(raep)'",
        "-p 'builtin.module(act)'",
        "-p 'builtin.module(act(deed=mark))'",
        "-p 'builtin.module(func.fun(dig))'",
        "-p 'builtin.module(func.call(dig))'",
        "-p 'func.func(dig)'",
        "-p 'any(act)'",
        "-p 'builtin.module()' --dig",
        "--raep",
        "--act=only_to=f",
        "--act=deed=marc",
        "--dig=deep",
        "--farm=again",
    ]));
}

#[test]
fn prerequisites_are_checked_before_anything_runs() {
    insta::assert_snapshot!(logs(&[
        "--act=deed=panic --reap",
        "--sow --dig",
        "--dig --sow --reap --act"
    ]));
    assert!(run(&["--sow", "--reap"], "module attributes {test.dug} {}").succeeded);
}

#[test]
fn what_passes_change_is_verified() {
    insta::assert_snapshot!(logs(&[
        "--act=deed=fail --act=deed=panic",
        "--act='deed=spoil only-to=f' --act='deed=panic only-to=f'",
        "--act='deed=spoil only-to=f' --act=deed=warn --verify-each=false",
        "--act='deed=rename only-to=f'",
    ]));
}

#[test]
fn analyses_last_until_a_change() {
    assert_eq!(
        run(
            &["--ask", "--ask", "--dig", "--act=deed=mark only-to=none", "--ask", "--act", "--ask"],
            INPUT
        )
        .stderr,
        "0001"
    );
}

#[test]
fn the_ir_is_shown_around_passes() {
    insta::assert_snapshot!(logs(&[
        "--act=only-to=g --dig --mlir-print-ir-before=dig --mlir-print-ir-after=act",
        "--act=only-to=g --dig --mlir-print-ir-after-change --mlir-print-ir-module-scope",
        "--act --act='deed=spoil only-to=f' --mlir-print-ir-after-failure",
        "--act --act=only-to=f --dig --mlir-pass-statistics",
        "--act --act=only-to=f --dig --mlir-pass-statistics --mlir-pass-statistics-display=list",
    ]));
}

#[test]
fn dumps_form_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        run(
            &[
                "--dig",
                "--act",
                "--dig",
                "--mlir-print-ir-tree-dir",
                folder.path().to_str().unwrap()
            ],
            INPUT
        )
        .succeeded
    );
    for dump in ["0_dig.mlir", "func_func_f/1_0_act.mlir", "func_func_g/1_0_act.mlir", "1_dig.mlir"]
    {
        let text =
            fs::read_to_string(folder.path().join("builtin_module_no-symbol-name").join(dump))
                .unwrap();
        assert_eq!(text.contains("marked"), dump != "0_dig.mlir", "{dump}");
    }
}

#[test]
fn timing_names_every_stage() {
    let report = run(&["--act", "--dig", "--mlir-timing"], INPUT).stderr;
    let stages: Vec<_> =
        report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(
        stages,
        ["Parser", "'func.func' Pipeline", "  act", "  (verify)", "dig", "Output", "Rest", "Total"]
    );
}

#[test]
fn reproducers_repeat_failures_and_crashes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reproducer.mlir");
    let path = path.to_str().unwrap();
    let flag = format!("--mlir-pass-pipeline-crash-reproducer={path}");
    assert!(run(&[&flag, "--act"], INPUT).succeeded);
    assert!(fs::read(path).is_err());

    assert!(catch_unwind(|| run(&[&flag, "--act=deed=panic"], INPUT)).is_err());
    assert!(catch_unwind(|| run(&[path, "--run-reproducer"], "")).is_err());

    assert!(
        !run(
            &[&flag, "--act", "--act=deed=fail only-to=f", "--mlir-pass-pipeline-local-reproducer"],
            INPUT
        )
        .succeeded
    );
    insta::assert_snapshot!(fs::read_to_string(path).unwrap());
    assert!(run(&[path, "--run-reproducer"], "").stderr.contains("is refused"));
}
