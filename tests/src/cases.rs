//! Runs `tilir-opt` on every file under `cases/`, and checks what it writes against the file's `CHECK` lines, its
//! expected diagnostics and the snapshot beside it.
//!
//! A file starts with one or more lines `// FLAGS: ...`, one for each run. `CASE=text` picks the files whose path
//! contains the text, and `INSTA_UPDATE=always` writes their snapshots. `docs/development.md` has the rest.

use std::fmt::Write;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use driver::{Captured, Opt, Tool};

use crate::file_check::{Checks, split_directive};

/// An input file with the flags of its runs.
pub struct Case {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

/// One line `// FLAGS: text` or `// FLAGS(PREFIX, ...): text`.
struct Run {
    text: String,
    /// The prefixes of the directives that apply to this run, `CHECK` among them.
    prefixes: Vec<String>,
}

impl Run {
    fn parse(line: &str) -> Option<Self> {
        let (prefixes, text) = line.strip_prefix("// FLAGS")?.split_once(':')?;
        let prefixes = prefixes.split(['(', ',', ' ', ')']).filter(|it| !it.is_empty());
        let prefixes = prefixes.chain(["CHECK"]).map(str::to_owned).collect();
        Some(Self { text: text.trim().to_owned(), prefixes })
    }

    fn flags(&self) -> Vec<String> {
        shlex::split(&self.text).expect("the quotes of the flags are balanced")
    }
}

impl Case {
    fn parse_runs(&self) -> Vec<Run> {
        let text = String::from_utf8_lossy(&self.text);
        let runs: Vec<_> = text.lines().map_while(Run::parse).collect();
        assert!(!runs.is_empty(), "the first line must be `// FLAGS: ...`");
        runs
    }

    /// The flags of each run.
    pub fn runs(&self) -> Vec<Vec<String>> {
        self.parse_runs().iter().map(Run::flags).collect()
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mlir" || extension == "pto")
}

/// Calls `check` on every case, on all cores, and fails at the end with the names of those where it panicked.
pub fn for_each_case(check: impl Fn(&Case) + Sync) {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut paths = files_under(Path::new("cases"));
    paths.retain(|path| is_input(path) && path.to_string_lossy().contains(&wanted));
    assert!(!paths.is_empty(), "no case matches CASE={wanted}");
    let (pending, failed) = (Mutex::new(paths), Mutex::new(Vec::new()));
    let next = || pending.lock().unwrap().pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(path) = next() {
                    let case = Case { text: fs::read(&path).unwrap(), path };
                    if catch_unwind(AssertUnwindSafe(|| check(&case))).is_err() {
                        failed.lock().unwrap().push(case.path);
                    }
                }
            });
        }
    });
    let mut failed = failed.into_inner().unwrap();
    failed.sort();
    assert!(failed.is_empty(), "these cases failed: {failed:#?}");
}

/// Runs `tilir-opt` on `input`, with `extra` after `flags`.
pub fn run_case(flags: &[String], extra: &[&str], input: &[u8]) -> Captured {
    let args: Vec<&str> = flags.iter().map(String::as_str).chain(extra.iter().copied()).collect();
    Opt::default().capture(&args, input)
}

/// All that a run wrote, and how it ended.
pub fn transcript(run: &Captured) -> String {
    let mut text =
        format!("{}\n", String::from_utf8_lossy(&run.stdout).trim_end()).trim_start().to_owned();
    if !run.stderr.is_empty() {
        write!(text, "--- standard error\n{}", run.stderr).unwrap();
    }
    if !run.succeeded {
        text += "--- failed\n";
    }
    text
}

/// Whether LLVM's FileCheck accepts `output`, if the variable `FILECHECK` names that program.
pub fn llvm_file_check(file: &str, prefixes: &[&str], output: &str) -> Option<bool> {
    let program = std::env::var_os("FILECHECK")?;
    let folder = tempfile::tempdir().unwrap();
    let (checks, input) = (folder.path().join("checks"), folder.path().join("input"));
    fs::write(&checks, file).unwrap();
    fs::write(&input, output).unwrap();
    let mut command = Command::new(program);
    command.arg(checks).arg("--input-file").arg(input).arg("--allow-unused-prefixes");
    command.arg(format!("--check-prefixes={}", prefixes.join(",")));
    Some(command.output().expect("FILECHECK names a program").status.success())
}

/// Checks one run against the file. Gives its transcript, and whether the file says enough to need no snapshot of it.
fn check_run(case: &Case, run: &Run) -> (String, bool) {
    let (path, file) = (case.path.display(), String::from_utf8_lossy(&case.text));
    let flags = run.flags();
    let captured = run_case(&flags, &[], &case.text);
    let verifies_diagnostics = flags.iter().any(|flag| flag.contains("verify-diagnostics"));
    assert!(captured.succeeded || !verifies_diagnostics, "{path}:\n{}", captured.stderr);
    let round_trip = run_case(&flags, &["--verify-roundtrip"], &case.text);
    assert!(round_trip == captured, "{path} fails its round trip:\n{}", round_trip.stderr);

    let output = transcript(&captured);
    let prefixes: Vec<&str> = run.prefixes.iter().map(String::as_str).collect();
    let checks = Checks::parse(&file, &prefixes).unwrap_or_else(|why| panic!("{path}: {why}"));
    if checks.is_empty() {
        return (output, verifies_diagnostics);
    }
    if let Err(why) = checks.check(&output) {
        panic!("{path}: {why}\n$ tilir-opt {}\n{output}", run.text);
    }
    let llvm_accepts = llvm_file_check(&file, &prefixes, &output);
    assert!(llvm_accepts != Some(false), "LLVM's FileCheck rejects {path}");
    // A warning or a failure that no directive asks for must not pass unseen.
    let is_complete = (captured.stderr.is_empty() || checks.requires("--- standard error"))
        && (captured.succeeded || checks.requires("--- failed"));
    (output, is_complete)
}

#[test]
fn outputs() {
    for_each_case(|case| {
        let runs = case.parse_runs();
        let file = String::from_utf8_lossy(&case.text);
        for (prefix, ..) in file.lines().skip(runs.len()).filter_map(split_directive) {
            let is_used = runs.iter().flat_map(|run| &run.prefixes).any(|it| it == prefix);
            assert!(is_used, "{}: no run has the prefix {prefix}", case.path.display());
        }
        let (mut snapshot, mut checks_itself) = (String::new(), true);
        for run in &runs {
            let (output, is_complete) = check_run(case, run);
            let command = format!("$ tilir-opt {}", run.text);
            writeln!(snapshot, "{}\n{output}", command.trim_end()).unwrap();
            checks_itself &= is_complete;
        }
        // Any other file must have a snapshot: a missing one fails below.
        if checks_itself && !case.path.with_extension("snap").exists() {
            return;
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(case.path.parent().unwrap()),
        );
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| {
            insta::assert_snapshot!(case.path.file_stem().unwrap().to_str().unwrap(), snapshot)
        });
    });
}

#[test]
fn every_snapshot_has_its_input() {
    let files = files_under(Path::new("cases"));
    for snapshot in
        files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "snap"))
    {
        let inputs =
            files.iter().filter(|path| is_input(path) && path.with_extension("snap") == *snapshot);
        assert_eq!(inputs.count(), 1, "inputs of {}", snapshot.display());
    }
}
