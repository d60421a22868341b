//! Tasks for those who work on Tilir: `cargo xtask bench` and `cargo xtask docs`.

mod bench;
mod docs;
mod stubs;

use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

fn main() -> ExitCode {
    let tasks = clap::Command::new("cargo xtask").subcommands([bench::command(), docs::command()]);
    let outcome = match tasks
        .subcommand_required(true)
        .arg_required_else_help(true)
        .get_matches()
        .subcommand()
    {
        Some(("bench", args)) => bench::run(args),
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
