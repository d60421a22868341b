//! The command line tools, which the wheel's scripts run in the interpreter's process.

use std::ffi::OsString;
use std::process::ExitCode;

use driver::Tool;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Runs a tool as the job of this process, and says whether it succeeded.
#[pyfunction]
pub fn run_tool(py: Python<'_>, name: String, args: Vec<OsString>) -> PyResult<bool> {
    let main: fn(Vec<OsString>) -> ExitCode = match &*name {
        "tilir-opt" => |args| driver::Opt::default().main_with(args),
        "tilir-ptoas" => |args| driver::Ptoas.main_with(args),
        "tilir-run" => |args| driver::Run.main_with(args),
        _ => return Err(PyValueError::new_err(format!("there is no tool called '{name}'"))),
    };
    Ok(py.detach(|| main(args)) == ExitCode::SUCCESS)
}

/// Runs `tilir-ptoas` on `input`, and returns whether it succeeded, its output and its diagnostics.
#[pyfunction]
pub fn capture_ptoas(py: Python<'_>, args: Vec<String>, input: &[u8]) -> (bool, String, String) {
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let run = py.detach(|| driver::Ptoas.capture(&args, input));
    (run.succeeded, String::from_utf8_lossy(&run.stdout).into(), run.stderr)
}
