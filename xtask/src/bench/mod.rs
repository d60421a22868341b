//! `cargo xtask bench`: times whole runs of Tilir and of its fastest peer on generated inputs.

mod inputs;
mod measure;
mod pairings;
mod workloads;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgMatches, value_parser};

use crate::{Result, target_folder};
use measure::{Cost, same_content};
use pairings::{INPUT, OUR_OUTPUT, PEER_OUTPUT, Pairing, Programs};
use workloads::{WORKLOADS, Workload};

/// Runs on a small input are short and noisy, so their number is multiplied by this.
const MORE_SMALL_RUNS: usize = 5;
/// A peer that takes longer than this, or than the best so far and its own time to warm up, is left out.
const LONGEST_TRIAL: Duration = Duration::from_secs(10);
const TIME_TO_WARM_UP: Duration = Duration::from_millis(200);

pub fn command() -> clap::Command {
    let path = |name, value| {
        Arg::new(name).long(name).value_name(value).value_parser(value_parser!(PathBuf))
    };
    clap::Command::new("bench")
        .about("Times Tilir beside the fastest peer on the path, and prints a Markdown table")
        .args([
            Arg::new("names")
                .num_args(0..)
                .help("Run only the workloads whose name contains one of these"),
            Arg::new("runs")
                .long("runs")
                .default_value("3")
                .value_parser(value_parser!(u16).range(1..))
                .help("Timed runs of each tool on a large input"),
            path("built", "FOLDER").help("A release build of Tilir [default: make one]"),
            path("python", "PROGRAM")
                .default_value("python3")
                .help("A Python that has Tilir's module"),
            path("peer-python", "PROGRAM")
                .default_value("python3")
                .help("A Python that has ptoas's and IREE's modules"),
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
    let built = args.get_one::<PathBuf>("built");
    let programs = Programs {
        built: built.map_or_else(|| Ok(target_folder()?.join("release")), std::path::absolute)?,
        rebuilds: built.is_none(),
        pythons: ["python", "peer-python"]
            .map(|name| args.get_one::<PathBuf>(name).expect("has a default").clone()),
    };
    programs.build(&["--package=driver"])?;
    let runs = usize::from(*args.get_one::<u16>("runs").expect("has a default"));

    println!("| Workload | Small | Ratio | Large | Ratio | Fastest peer | Memory | Same bytes |");
    println!("| --- | ---: | ---: | ---: | ---: | --- | ---: | --- |");
    let mut failures = 0;
    for workload in chosen {
        let cells = row(&programs, workload, runs).inspect_err(|_| failures += 1);
        println!("| {} | {} |", workload.name, cells.unwrap_or_else(|error| error.to_string()));
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(format!("{failures} of the workloads gave no figure").into())
    }
}

fn row(programs: &Programs, workload: &Workload, runs: usize) -> Result<String> {
    let [small, large] = workload.sizes;
    let small = compare(programs, workload, small, MORE_SMALL_RUNS * runs)?;
    let large = compare(programs, workload, large, runs)?;
    let peer = large.peer.as_ref().map_or("none | | ".into(), |peer| {
        let share = large.ours.peak_bytes as f64 / peer.cost.peak_bytes as f64;
        format!("{} | {share:.2} | {}", peer.name, if peer.writes_the_same { "yes" } else { "" })
    });
    Ok(format!("{} | {} | {peer}", small.cells(), large.cells()))
}

/// How Tilir did on one input.
struct Comparison {
    ours: Cost,
    peer: Option<Peer>,
}

/// How the fastest peer did on it.
struct Peer {
    name: String,
    cost: Cost,
    writes_the_same: bool,
}

impl Comparison {
    fn cells(&self) -> String {
        let ratio =
            |peer: &Peer| format!("{:.1}x", peer.cost.time.div_duration_f64(self.ours.time));
        format!(
            "{:.1} ms | {}",
            self.ours.time.as_secs_f64() * 1e3,
            self.peer.as_ref().map(ratio).unwrap_or_default()
        )
    }
}

fn compare(
    programs: &Programs,
    workload: &Workload,
    size: usize,
    runs: usize,
) -> Result<Comparison> {
    let temporary = tempfile::tempdir()?;
    let (folder, status) = (temporary.path(), if workload.valid { 0 } else { 1 });
    let mut file = BufWriter::new(File::create(folder.join(INPUT))?);
    (workload.generate)(&mut file, size)?;
    file.flush()?;

    let pairings = programs.pairings(workload.job, folder)?;
    let fastest = fastest(&pairings, folder, workload);
    let ours = &fastest.unwrap_or(&pairings[0]).ours;
    ours.measure(folder, status)?;
    // The two take turns, so that both meet the same noise.
    let (mut our_costs, mut peer_costs) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        peer_costs.extend(fastest.map(|it| it.peer.measure(folder, status)).transpose()?);
        our_costs.push(ours.measure(folder, status)?);
    }
    let peer = fastest.map(|pairing| Peer {
        name: pairing.peer.name().to_string(),
        cost: Cost::summary(peer_costs),
        writes_the_same: same_content(&folder.join(OUR_OUTPUT), &folder.join(PEER_OUTPUT))
            .unwrap_or(false),
    });
    Ok(Comparison { ours: Cost::summary(our_costs), peer })
}

/// The pairing whose peer is the fastest in a trial, of those that are installed and can do the job.
fn fastest<'a>(pairings: &'a [Pairing], folder: &Path, workload: &Workload) -> Option<&'a Pairing> {
    let status = i32::from(!workload.valid);
    // A tool that lacks a pass or a dialect also fails, and quickly, so invalid input is timed only against `mlir-opt`.
    let may_try =
        |pairing: &&Pairing| workload.valid || pairing.peer.program == Path::new("mlir-opt");
    let mut best: Option<(Duration, &Pairing)> = None;
    for pairing in pairings.iter().filter(may_try) {
        let limit = best.map_or(LONGEST_TRIAL, |(time, _)| time + TIME_TO_WARM_UP);
        if pairing.peer.ends_within(limit, folder, status).unwrap_or(false)
            && let Ok(cost) = pairing.peer.measure(folder, status)
            && best.is_none_or(|(time, _)| cost.time < time)
        {
            best = Some((cost.time, pairing));
        }
    }
    best.map(|(_, pairing)| pairing)
}
