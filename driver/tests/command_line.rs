//! What the tools promise about files, streams and exit statuses, tested on the real process.
#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_tilir-opt");
const RUN: &str = env!("CARGO_BIN_EXE_tilir-run");
const PTOAS: &str = env!("CARGO_BIN_EXE_tilir-ptoas");
const VALID: &str = "func.func private @f()\n";
const PRINTED: &str = "module {\n  func.func private @f()\n}\n\n";

/// A folder to run in, which starts with `valid.mlir`, `invalid.mlir` and `old.mlir`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("valid.mlir", VALID);
        folder.write("invalid.mlir", "func.func private @f(");
        folder.write("old.mlir", "precious");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    fn count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.tool(TOOL, "");
        command.args(args);
        command
    }

    fn tool(&self, tool: &str, args: &str) -> Command {
        let mut command = Command::new(tool);
        command.current_dir(self.0.path()).args(args.split_whitespace()).env_remove("RUST_LOG");
        command
    }

    /// Runs the tool, checks its exit status, and returns its standard error.
    #[track_caller]
    fn run(&self, status: i32, args: &[&str]) -> String {
        ended(status, self.command(args).output().unwrap())
    }
}

#[track_caller]
fn ended(status: i32, output: Output) -> String {
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    stderr
}

/// A valid module whose text is mostly one string of `len` bytes.
fn large_module(len: usize) -> String {
    let text: String = "0123456789abcdefghijk".repeat(len / 21);
    format!("module attributes {{a.b = \"{text}\"}} {{\n}}\n\n")
}

#[test]
fn standard_streams_are_the_default() {
    let folder = Folder::new();
    let output =
        folder.command(&[]).stdin(File::open(folder.path("valid.mlir")).unwrap()).output().unwrap();
    assert_eq!(output.stdout, PRINTED.as_bytes());
}

#[test]
fn a_failing_run_changes_no_file() {
    let folder = Folder::new();
    folder.write("mixed.mlir", &format!("{VALID}// -----\nnonsense"));
    folder.run(1, &["invalid.mlir", "-o", "old.mlir"]);
    folder.run(1, &["invalid.mlir", "-o", "new.mlir"]);
    folder.run(1, &["mixed.mlir", "--split-input-file", "-o", "old.mlir"]);
    assert_eq!((folder.read("old.mlir").as_str(), folder.count()), ("precious", 4));
}

#[test]
fn the_output_may_be_the_input_at_any_size() {
    let folder = Folder::new();
    for len in [100, 1 << 20, 9 << 20] {
        let text = large_module(len);
        folder.write("both.mlir", &format!("// goes away\n{text}"));
        folder.run(0, &["both.mlir", "-o", "both.mlir"]);
        assert!(folder.read("both.mlir") == text, "at {len} bytes");
    }
}

#[test]
fn modes_are_kept_or_follow_the_umask() {
    let folder = Folder::new();
    fs::set_permissions(folder.path("old.mlir"), Permissions::from_mode(0o640)).unwrap();
    folder.run(0, &["valid.mlir", "-o", "old.mlir"]);
    folder.run(0, &["valid.mlir", "-o=new.mlir"]);
    assert_eq!(
        (folder.mode("old.mlir"), folder.mode("new.mlir")),
        (0o640, folder.mode("valid.mlir"))
    );
    assert_eq!((folder.read("old.mlir").as_str(), folder.count()), (PRINTED, 4));
}

#[test]
fn links_stay_links() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    for (link, target) in [("sub/link", "old.mlir"), ("sub/dangling", "absent.mlir")] {
        symlink(format!("../{target}"), folder.path(link)).unwrap();
        folder.run(0, &["valid.mlir", "-o", link]);
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(target), PRINTED);
    }
}

#[test]
fn a_named_pipe_is_written_and_stays_one() {
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut tool = folder.command(&["valid.mlir", "-o", "pipe"]).spawn().unwrap();
    assert_eq!(folder.read("pipe"), PRINTED);
    assert!(tool.wait().unwrap().success());
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
}

#[test]
fn a_redirected_descriptor_is_not_replaced() {
    let folder = Folder::new();
    let log = File::options().append(true).open(folder.path("old.mlir")).unwrap();
    ended(
        0,
        folder.command(&["valid.mlir", "-o", "/proc/self/fd/1"]).stdout(log).output().unwrap(),
    );
    assert_eq!(folder.read("old.mlir"), format!("precious{PRINTED}"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    folder.write("large.mlir", &large_module(1 << 20));
    let mut tool = folder
        .command(&["large.mlir"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    tool.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    assert_eq!(ended(0, tool.wait_with_output().unwrap()), "");
}

/// A pipe whose reader has gone.
fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    File::options().write(true).open("/dev/full").unwrap().into()
}

#[test]
fn a_closed_pipe_hides_no_failure_and_drops_no_file() {
    let folder = Folder::new();
    let model = |op| {
        format!(
            "func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {{
               %y = tosa.{op} %x : (tensor<4xf32>) -> tensor<4xf32>
               return %x, %y : tensor<4xf32>, tensor<4xf32>
             }}"
        )
    };
    folder.write("exp.mlir", &model("exp"));
    folder.write("abs.mlir", &model("abs"));
    folder.write("mixed.mlir", &format!("{VALID}// -----\nnonsense"));
    folder.write("unmet.mlir", &format!("{VALID}// -----\n// expected-error {{{{never}}}}"));
    let runs = [
        (1, RUN, "exp.mlir --random-inputs 1 --compare abs.mlir --tolerance 0"),
        (0, RUN, "exp.mlir --random-inputs 1 --output result1=y.npy"),
        (1, TOOL, "mixed.mlir --split-input-file"),
        (1, TOOL, "unmet.mlir --split-input-file --verify-diagnostics"),
        (0, TOOL, "valid.mlir --cse --mlir-generate-reproducer=/dev/stdout -o new.mlir"),
        (0, TOOL, "valid.mlir --cse --mlir-print-ir-after-all --mlir-timing"),
        (0, PTOAS, "valid.mlir --emit-pto-ir --diagnostics-format=json"),
    ];
    for (status, tool, args) in runs {
        for log in ["debug", "a=b=c"] {
            let mut command = folder.tool(tool, args);
            let run = command.env("RUST_LOG", log).stdout(closed_pipe()).stderr(closed_pipe());
            assert_eq!(run.status().unwrap().code(), Some(status), "{args}");
        }
    }
    assert!(folder.path("y.npy").exists());
    assert_eq!(folder.read("new.mlir"), PRINTED);
}

#[test]
fn a_full_disk_behind_a_standard_stream_is_a_failure() {
    let folder = Folder::new();
    folder.write("one.mlir", "func.func @main(%x: i32) -> i32 { return %x : i32 }");
    let tools =
        [(TOOL, "valid.mlir"), (RUN, "one.mlir --input 1"), (PTOAS, "valid.mlir --emit-pto-ir")];
    for (tool, args) in tools {
        let error = ended(1, folder.tool(tool, args).stdout(full_disk()).output().unwrap());
        assert!(error.starts_with("error: cannot write to standard output"), "{error}");
        let mut reporting = folder.tool(tool, &format!("{args} --diagnostics-format=sarif"));
        ended(1, reporting.stderr(full_disk()).output().unwrap());
    }
    let mut dumping = folder.tool(TOOL, "valid.mlir --cse --mlir-print-ir-after-all -o old.mlir");
    ended(1, dumping.stderr(full_disk()).output().unwrap());
    assert_eq!(folder.read("old.mlir"), "precious");
}

#[test]
fn no_file_goes_missing_quietly() {
    let folder = Folder::new();
    let dumps = ["--mlir-print-ir-tree-dir=old.mlir/dumps", "--verify-diagnostics=only-expected"];
    assert!(folder.run(1, &["valid.mlir", "--cse", dumps[0], dumps[1]]).contains("cannot write"));
    folder.run(1, &["valid.mlir", "--mlir-generate-reproducer=both", "-o", "./both"]);
    assert_eq!(folder.count(), 3);
}

/// A limit on the size of files stands in for a full disk; its signal, unless ignored, for an interrupt.
#[test]
fn a_write_that_is_cut_short_leaves_nothing() {
    let folder = Folder::new();
    folder.write("large.mlir", &large_module(1 << 20));
    for (prelude, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        let script = format!("{prelude}; ulimit -f 8; exec \"$0\" large.mlir -o old.mlir");
        let output = Command::new("sh")
            .current_dir(folder.0.path())
            .args(["-c", &script, TOOL])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(
            output.stderr.starts_with(b"error: cannot write 'old.mlir': "),
            status.is_some()
        );
        assert_eq!((folder.read("old.mlir").as_str(), folder.count()), ("precious", 4));
    }
}

#[test]
fn missing_files_are_named() {
    let folder = Folder::new();
    assert!(folder.run(1, &["absent.mlir"]).starts_with("error: cannot read 'absent.mlir': "));
    assert!(
        folder
            .run(1, &["valid.mlir", "-o", "absent/x.mlir"])
            .starts_with("error: cannot write 'absent/x.mlir': ")
    );
    assert!(folder.run(1, &["valid.mlir", "-o", "."]).starts_with("error: cannot write '.': "));
}

#[test]
fn logs_are_written_on_request() {
    let folder = Folder::new();
    let log = ended(0, folder.command(&["valid.mlir"]).env("RUST_LOG", "debug").output().unwrap());
    assert!(log.contains("parse: ") && log.contains("time.busy="), "{log}");
}

#[test]
fn one_thread_does_the_job_where_no_other_can_start() {
    let folder = Folder::new();
    let function =
        |i| format!("func.func @f{i}(%a: i8) {{ %b = arith.addi %a, %a : i8 return }}\n");
    // Large enough to be read, verified, transformed and printed on several threads.
    folder.write(
        "large.mlir",
        &((0..9_000).map(function).collect::<String>() + &" ".repeat(8 << 20)),
    );
    let mut command =
        folder.command(&["large.mlir", "--pass-pipeline=builtin.module(func.func(cse))"]);
    // No address space has room for such a stack.
    command.env("RUST_MIN_STACK", (1u64 << 60).to_string()).env("RAYON_NUM_THREADS", "2");
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ended(0, output);
    assert_eq!(["func.func", "arith.addi"].map(|name| printed.matches(name).count()), [9_000, 0]);
}

#[test]
fn a_link_called_ptoas_gives_the_release_that_it_matches() {
    let (folder, own) = (Folder::new(), env!("CARGO_PKG_VERSION"));
    let link = folder.path("ptoas");
    symlink(PTOAS, &link).unwrap();
    for (tool, expected) in [
        (link.to_str().unwrap(), format!("ptoas 0.80 (Tilir {own})\n")),
        (PTOAS, format!("tilir-ptoas {own}\n")),
    ] {
        let output = folder.tool(tool, "--version").output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}

#[test]
fn the_language_server_answers_while_its_input_is_open() {
    let mut server = Command::new(env!("CARGO_BIN_EXE_tilir-lsp"));
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
    let mut send =
        |body: &str| write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    send(r#"{"id":1,"method":"initialize"}"#);
    let mut header = [0; 15];
    output.read_exact(&mut header).unwrap();
    assert_eq!(&header, b"Content-Length:");
    send(r#"{"id":2,"method":"shutdown"}"#);
    send(r#"{"method":"exit"}"#);
    assert!(server.wait().unwrap().success());
}
