//! Tasks for those who work on Tilir: `cargo xtask bench`, `docs` and `fuzz`.

mod bench;
mod docs;
mod fuzz;
mod stubs;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use driver::{Run, Tool};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// Cargo's target folder, in which this program is `debug/xtask`.
fn target_folder() -> std::io::Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).expect("it is in a target folder").into())
}

fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository());
    cargo
}

/// Runs a command that must succeed.
fn execute(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{} ended with {status}", command.get_program().display()).into())
    }
}

/// A `.npy` file for a tensor such as `2x3xf32`, as `tilir-run` writes it.
fn random_array(ty: &str) -> Vec<u8> {
    let identity =
        format!("func.func @main(%x: tensor<{ty}>) -> tensor<{ty}> {{ return %x : tensor<{ty}> }}");
    Run.capture(&["-", "--random-inputs=1", "--output", "-"], identity.as_bytes()).stdout
}

fn main() -> ExitCode {
    let tasks = clap::Command::new("cargo xtask").subcommands([
        bench::command(),
        docs::command(),
        fuzz::command(),
    ]);
    let outcome = match tasks
        .subcommand_required(true)
        .arg_required_else_help(true)
        .get_matches()
        .subcommand()
    {
        Some(("bench", args)) => bench::run(args),
        Some(("fuzz", args)) => fuzz::run(args),
        _ => docs::run().and_then(|()| stubs::write()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
