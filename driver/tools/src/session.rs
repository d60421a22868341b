//! One run of a command line tool: its streams, its files and how it ends.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use tilir_files::{Output, STANDARD_STREAM, read_file_with_threading, read_stream};
use tilir_ir::{Context, Diagnostic, Loc, Source};

use crate::report::Reporter;

/// Why a tool stops before the end of its job.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// The errors have been reported.
    #[error("errors were reported")]
    Failed,
    /// An error that points at no place in the input, such as a missing file.
    #[error("{0}")]
    Error(String),
    /// Nothing more is wanted: the help was shown.
    #[error("nothing is left to do")]
    Done,
}

impl Stop {
    /// An [`Error`](Self::Error) with this message.
    pub fn error(message: impl Display) -> Self {
        Self::Error(message.to_string())
    }

    fn cannot_write(path: &Path, error: &io::Error) -> Self {
        match path == STANDARD_STREAM {
            true => Self::error(format_args!("cannot write to standard output: {error}")),
            false => Self::error(format_args!("cannot write '{}': {error}", path.display())),
        }
    }
}

/// A reader that closes its pipe, as `head` does, is not a failure. The job still goes on, since its checks decide the
/// exit status and its other files must be written.
fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn check_written(written: io::Result<()>, path: &Path) -> Result<(), Stop> {
    match written {
        Err(error) if !is_closed_pipe(&error) => Err(Stop::cannot_write(path, &error)),
        _ => Ok(()),
    }
}

/// Standard error. A failure to write it can show only in the exit status.
#[derive(Default)]
struct StandardError {
    has_failed: bool,
}

impl Write for StandardError {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = io::stderr().write_all(bytes);
        self.has_failed |= written.as_ref().is_err_and(|error| !is_closed_pipe(error));
        written.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A command line tool.
pub trait Tool {
    /// Does the job that `args`, which lack the program's name, ask for.
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop>;

    /// Runs as the process: on its arguments and its standard streams, with logs as `RUST_LOG` asks.
    fn main(&self) -> ExitCode {
        self.main_with(std::env::args_os().skip(1).collect())
    }

    /// Like [`main`](Self::main), with other arguments. The process is expected to end soon after.
    fn main_with(&self, args: Vec<OsString>) -> ExitCode {
        crate::logging::start();
        let mut session = Session::new(None);
        let outcome = self.run(args, &mut session);
        if session.finish(outcome) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// Runs within this process, with standard streams in memory.
    fn capture(&self, args: &[&str], stdin: &[u8]) -> Captured {
        let mut session = Session::new(Some(Memory {
            stdin: stdin.into(),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }));
        let outcome = self.run(args.iter().map(OsString::from).collect(), &mut session);
        let succeeded = session.finish(outcome);
        let Memory { stdout, stderr, .. } = session.memory.expect("set above");
        Captured { succeeded, stdout, stderr: String::from_utf8_lossy(&stderr).into() }
    }
}

/// How a run within this process ended, and what it wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Captured {
    /// Whether the exit status would be 0.
    pub succeeded: bool,
    /// Standard output.
    pub stdout: Vec<u8>,
    /// Standard error.
    pub stderr: String,
}

/// Standard streams in memory.
struct Memory {
    stdin: Vec<u8>,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

/// All that a [`Tool`] reads, writes and reports goes through its session. Output files appear only if the tool
/// succeeds.
pub struct Session {
    pub(crate) reporter: Reporter,
    memory: Option<Memory>,
    stderr: StandardError,
    outputs: Vec<(PathBuf, Output)>,
    is_stdout_reserved: bool,
    pub(crate) uses_threads: bool,
}

impl Session {
    fn new(memory: Option<Memory>) -> Self {
        Session {
            reporter: Reporter::default(),
            memory,
            stderr: StandardError::default(),
            outputs: Vec::new(),
            is_stdout_reserved: false,
            uses_threads: true,
        }
    }

    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(&mut self, path: &Path) -> Result<Arc<Source>, Stop> {
        let stdin = || "<stdin>".to_owned();
        let source = match &mut self.memory {
            _ if path != STANDARD_STREAM => read_file_with_threading(path, self.uses_threads),
            Some(memory) => Ok(Source::new(stdin(), std::mem::take(&mut memory.stdin))),
            None => read_stream(stdin(), io::stdin().lock()),
        };
        source
            .map_err(|error| Stop::error(format_args!("cannot read '{}': {error}", path.display())))
    }

    /// Standard input, for a tool that reads it as it arrives.
    pub fn standard_input(&mut self) -> Box<dyn io::Read + Send> {
        match &mut self.memory {
            Some(memory) => Box::new(io::Cursor::new(std::mem::take(&mut memory.stdin))),
            None => Box::new(io::stdin()),
        }
    }

    /// Lets `write` add to the file at `path`, or to standard output for `-`. Nothing is buffered.
    /// It is no error if the reader of a pipe has gone.
    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let written = match &mut self.memory {
            Some(memory) if path == STANDARD_STREAM => write(&mut memory.stdout),
            _ => self.output(path).and_then(|output| write(output)),
        };
        check_written(written, path)
    }

    /// Like [`write`](Self::write), for a whole file that is wanted even if the tool fails.
    pub(crate) fn write_now(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        if path == STANDARD_STREAM {
            return self.write(path, write);
        }
        let whole = |mut output: Output| write(&mut output).and_then(|()| output.commit());
        check_written(Output::create(path).and_then(whole), path)
    }

    /// Like [`write`](Self::write), but refuses to write to a terminal.
    pub fn write_binary(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        if self.memory.is_none() && self.output(path).is_ok_and(|output| output.is_terminal()) {
            return Err(Stop::error(
                "the output is binary and would go to a terminal; name a file with -o",
            ));
        }
        self.write(path, write)
    }

    /// Keeps standard output for a file that will be [written](Self::write) there.
    pub fn reserve_stdout(&mut self) {
        self.is_stdout_reserved = true;
    }

    /// Writes text to standard output, or to standard error if that is [reserved](Self::reserve_stdout).
    pub fn print(&mut self, text: impl Display) -> Result<(), Stop> {
        if self.is_stdout_reserved {
            self.log(&text.to_string());
            return Ok(());
        }
        self.write(Path::new(STANDARD_STREAM), |out| out.write_all(text.to_string().as_bytes()))
    }

    fn output(&mut self, path: &Path) -> io::Result<&mut Output> {
        let index =
            self.outputs.iter().position(|(open, _)| open == path).unwrap_or(self.outputs.len());
        if index == self.outputs.len() {
            let output =
                if path == STANDARD_STREAM { Output::standard() } else { Output::create(path) };
            self.outputs.push((path.into(), output?));
        }
        Ok(&mut self.outputs[index].1)
    }

    /// Standard error, for what is not a diagnostic. Nothing is buffered.
    pub fn stderr(&mut self) -> &mut dyn Write {
        match &mut self.memory {
            Some(memory) => &mut memory.stderr,
            None => &mut self.stderr,
        }
    }

    /// Writes text to standard error. If that fails, as on a full disk, so does the tool in the end.
    pub fn log(&mut self, text: &str) {
        _ = self.stderr().write_all(text.as_bytes());
    }

    /// Shows diagnostics in the chosen format, and fails if one is an error.
    pub fn report(&mut self, ctx: &Context, diagnostics: &[Diagnostic]) -> Result<(), Stop> {
        let text = self.reporter.report(ctx, diagnostics);
        self.log(&text);
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Stop::Failed) } else { Ok(()) }
    }

    /// The value, or else a [`Stop`] after showing the diagnostics.
    pub fn check<T>(
        &mut self,
        ctx: &Context,
        result: Result<T, Vec<Diagnostic>>,
    ) -> Result<T, Stop> {
        result.map_err(|diagnostics| self.fail(ctx, &diagnostics))
    }

    /// Shows the diagnostics that end the job.
    pub fn fail(&mut self, ctx: &Context, diagnostics: &[Diagnostic]) -> Stop {
        self.report(ctx, diagnostics).err().unwrap_or(Stop::Failed)
    }

    /// Gives up a large value at the end of the job. A process that is about to exit need not free it.
    pub fn discard<T>(&self, value: T) {
        if self.memory.is_none() {
            std::mem::forget(value);
        }
    }

    /// Commits the output files if all went well, and says whether it did.
    fn finish(&mut self, outcome: Result<(), Stop>) -> bool {
        let commit = |(path, output): (PathBuf, Output)| {
            output.commit().map_err(|error| Stop::cannot_write(&path, &error))
        };
        let outcome = match outcome {
            Err(Stop::Failed | Stop::Error(_)) => outcome,
            _ if self.reporter.has_seen_error() || self.stderr.has_failed => Err(Stop::Failed),
            _ => self.outputs.drain(..).try_for_each(commit),
        };
        if let Err(Stop::Error(message)) = &outcome {
            _ = self.report(&Context::new(&[]), &[Diagnostic::error(Loc::UNKNOWN, message)]);
        }
        let rest = self.reporter.finish();
        self.log(&rest);
        outcome.is_ok() && !self.stderr.has_failed
    }
}
