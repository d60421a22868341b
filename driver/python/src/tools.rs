//! The command line tools, which the wheel's scripts run in the interpreter's process.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use driver::{Lsp, Opt, Ptoas, Run, Tool};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::registry::registry;

/// Runs a tool as the job of this process, which was started as `program`, and says whether it succeeded.
#[pyfunction]
pub fn run_tool(
    py: Python<'_>,
    name: String,
    program: PathBuf,
    args: Vec<OsString>,
) -> PyResult<bool> {
    let registry = registry().clone();
    let tool: Box<dyn Tool + Sync> = match &*name {
        "tilir-lsp" => Box::new(Lsp::with_registry("tilir-lsp", registry)),
        "tilir-opt" => Box::new(Opt::new("tilir-opt", registry)),
        "tilir-ptoas" => Box::new(Ptoas::started_as(&program, registry)),
        "tilir-run" => Box::new(Run::with_registry("tilir-run", registry)),
        _ => return Err(PyValueError::new_err(format!("there is no tool called '{name}'"))),
    };
    Ok(py.detach(|| tool.main_with(args)) == ExitCode::SUCCESS)
}

/// Runs `tilir-ptoas` on `input`, and returns whether it succeeded, its output and its diagnostics.
#[pyfunction]
pub fn capture_ptoas(py: Python<'_>, args: Vec<String>, input: &[u8]) -> (bool, String, String) {
    capture(py, &Ptoas::with_registry("tilir-ptoas", registry().clone()), &args, input)
}

/// As [`capture_ptoas`], for `tilir-run`.
#[pyfunction]
pub fn capture_run(py: Python<'_>, args: Vec<String>, input: &[u8]) -> (bool, String, String) {
    capture(py, &Run::with_registry("tilir-run", registry().clone()), &args, input)
}

fn capture(
    py: Python<'_>,
    tool: &(impl Tool + Sync),
    args: &[String],
    input: &[u8],
) -> (bool, String, String) {
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let run = py.detach(|| tool.capture(&args, input));
    (run.succeeded, String::from_utf8_lossy(&run.stdout).into(), run.stderr)
}
