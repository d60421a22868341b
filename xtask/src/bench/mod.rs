//! `cargo xtask bench`: times whole runs of `tilir-opt` and `mlir-opt` on generated inputs.

mod inputs;
mod workloads;

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, value_parser};
use wait4::Wait4;

use crate::{Result, repository};
use workloads::{WORKLOADS, Workload};

pub fn command() -> clap::Command {
    let path =
        |name| Arg::new(name).long(name).value_name("PROGRAM").value_parser(value_parser!(PathBuf));
    clap::Command::new("bench")
        .about("Times tilir-opt beside mlir-opt and prints a Markdown table")
        .args([
            Arg::new("names")
                .num_args(0..)
                .help("Run only the workloads whose name contains one of these"),
            Arg::new("runs")
                .long("runs")
                .default_value("5")
                .value_parser(value_parser!(u16).range(1..))
                .help("Timed runs of each tool"),
            path("peer")
                .default_value("mlir-opt")
                .help("The tool to compare with; it must read the syntax of LLVM 22"),
            path("ours")
                .help("A tilir-opt that is already built [default: build one in release mode]"),
        ])
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let names: Vec<&String> = args.get_many("names").unwrap_or_default().collect();
    let is_chosen = |workload: &&Workload| {
        names.is_empty() || names.iter().any(|name| workload.name.contains(*name))
    };
    let chosen: Vec<&Workload> = WORKLOADS.iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        let all: Vec<&str> = WORKLOADS.iter().map(|workload| workload.name).collect();
        return Err(format!("no workload matches; there are {}", all.join(", ")).into());
    }
    let peer: &PathBuf = args.get_one("peer").expect("has a default");
    Command::new(peer).arg("--version").output().map_err(|error| {
        format!(
            "cannot run {}: {error}; put LLVM's mlir-opt on the path, or name it with --peer",
            peer.display()
        )
    })?;
    let ours = args.get_one::<PathBuf>("ours").cloned().map_or_else(build_release, Ok)?;
    let runs = *args.get_one::<u16>("runs").expect("has a default");

    println!(
        "| Workload | Input | tilir-opt | Peer | Speed-up | Our memory | Peer's memory | Output |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |");
    let mut failures = 0;
    for workload in chosen {
        let row = compare(workload, [&ours, peer], runs).inspect_err(|_| failures += 1);
        println!("| {} | {} |", workload.name, row.unwrap_or_else(|error| error.to_string()));
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(format!("{failures} of the workloads gave no figure").into())
    }
}

fn build_release() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository()).args([
        "build",
        "--release",
        "--package",
        "driver",
        "--bin",
        "tilir-opt",
    ]);
    if !cargo.status()?.success() {
        return Err("the release build failed".into());
    }
    // This program is `debug/xtask` in the same target folder.
    Ok(std::env::current_exe()?.with_file_name("../release/tilir-opt"))
}

/// The cost of one run.
#[derive(Clone, Copy)]
struct Cost {
    time: Duration,
    peak_bytes: u64,
}

/// Runs the two tools in turn, so that both meet the same noise, and returns the cells of a row.
fn compare(workload: &Workload, tools: [&Path; 2], runs: u16) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("input.mlir");
    let mut file = BufWriter::new(File::create(&input)?);
    (workload.generate)(&mut file, workload.size)?;
    file.flush()?;

    let outputs = ["ours.mlir", "peer.mlir"].map(|name| folder.path().join(name));
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..=runs {
        for ((tool, output), costs) in tools.iter().zip(&outputs).zip(&mut costs) {
            costs.push(measure(tool, workload, &input, output)?);
        }
    }
    // The first run of each only warms the caches.
    let [ours, peer] = costs.map(|mut costs| summary(&mut costs[1..]));
    let output = match workload.valid {
        true if same_content(&outputs[0], &outputs[1])? => "same",
        true => "differs",
        false => "errors",
    };
    Ok(format!(
        "{} | {:.1} ms | {:.1} ms | {:.1}x | {} | {} | {output}",
        megabytes(fs::metadata(&input)?.len()),
        ours.time.as_secs_f64() * 1e3,
        peer.time.as_secs_f64() * 1e3,
        peer.time.div_duration_f64(ours.time),
        megabytes(ours.peak_bytes),
        megabytes(peer.peak_bytes),
    ))
}

fn measure(tool: &Path, workload: &Workload, input: &Path, output: &Path) -> Result<Cost> {
    if output.exists() {
        fs::remove_file(output)?;
    }
    let mut command = Command::new(tool);
    command
        .arg(input)
        .args(workload.flags)
        .arg("-o")
        .arg(output)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let start = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let time = start.elapsed();
    if ended.status.code() != Some(if workload.valid { 0 } else { 1 }) {
        return Err(format!("{} ended with {}", tool.display(), ended.status).into());
    }
    Ok(Cost { time, peak_bytes: ended.rusage.maxrss })
}

/// The median time and the highest peak.
fn summary(costs: &mut [Cost]) -> Cost {
    costs.sort_by_key(|cost| cost.time);
    let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0);
    Cost { peak_bytes, ..costs[costs.len() / 2] }
}

/// Compares in small pieces, since the peak memory of a child counts that of its parent.
fn same_content(a: &Path, b: &Path) -> io::Result<bool> {
    let mut files = [BufReader::new(File::open(a)?), BufReader::new(File::open(b)?)];
    loop {
        let mut pieces = [Vec::new(), Vec::new()];
        for (file, piece) in files.iter_mut().zip(&mut pieces) {
            file.take(1 << 16).read_to_end(piece)?;
        }
        if pieces[0] != pieces[1] || pieces[0].is_empty() {
            return Ok(pieces[0] == pieces[1]);
        }
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
