//! Runs `tilir-opt` on every file under `cases/`, and compares what it writes with the snapshot beside the file.
//!
//! A file starts with one or more lines `// FLAGS: ...`, one for each run. `CASE=text` picks the files whose path
//! contains the text, and `INSTA_UPDATE=always` writes their snapshots.

use std::fmt::Write;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use driver::{Captured, Opt, Tool};

/// An input file with the flags of its runs.
pub struct Case {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

impl Case {
    /// The text after `// FLAGS:` of each run.
    fn flag_lines(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.text);
        let lines: Vec<_> = text
            .lines()
            .map_while(|line| Some(line.strip_prefix("// FLAGS:")?.trim().to_owned()))
            .collect();
        assert!(!lines.is_empty(), "the first line must be `// FLAGS: ...`");
        lines
    }

    /// The flags of each run.
    pub fn runs(&self) -> Vec<Vec<String>> {
        self.flag_lines()
            .iter()
            .map(|line| shlex::split(line).expect("the quotes of the flags are balanced"))
            .collect()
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

#[test]
fn snapshots() {
    for_each_case(|case| {
        let mut snapshot = String::new();
        for (line, flags) in case.flag_lines().iter().zip(case.runs()) {
            let run = run_case(&flags, &[], &case.text);
            let checks_itself = flags.iter().any(|flag| flag.contains("verify-diagnostics"));
            assert!(run.succeeded || !checks_itself, "{}:\n{}", case.path.display(), run.stderr);
            let checked = run_case(&flags, &["--verify-roundtrip"], &case.text);
            assert!(
                checked == run,
                "{} fails its round trip:\n{}",
                case.path.display(),
                checked.stderr
            );
            writeln!(
                snapshot,
                "{}\n{}",
                format!("$ tilir-opt {line}").trim_end(),
                transcript(&run)
            )
            .unwrap();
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
