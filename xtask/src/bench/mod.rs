//! `cargo xtask bench`: times Tilir and its fastest peer on generated inputs.

mod folders;
mod inputs;
mod measure;
mod pairings;
#[cfg(test)]
mod tests;
mod workloads;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::{Result, target_folder};
use folders::Input;
use measure::{Cost, Method, same_content};
use pairings::{Pairing, Programs};
use workloads::{OUR_OUTPUT, WORKLOADS, Workload};

/// Runs on a small input are short and noisy, so their number is multiplied by this.
const MORE_SMALL_RUNS: usize = 5;
/// Where the output of the fastest peer so far is kept.
const BEST_OUTPUT: &str = "best.out";

pub fn command() -> clap::Command {
    let path = |name, value| {
        Arg::new(name).long(name).value_name(value).value_parser(value_parser!(PathBuf))
    };
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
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
            Arg::new("scale")
                .long("scale")
                .default_value("1")
                .value_parser(value_parser!(u16).range(1..))
                .help("Make the large inputs this many times as large, to see how a time grows"),
            switch("processor-time")
                .help("Count processor time, which other work on the machine changes less"),
            switch("commands")
                .help("Time nothing, but keep the inputs and print the commands, for a profiler"),
            path("built", "FOLDER").help("A release build of Tilir [default: make one]"),
            path("python", "PROGRAM")
                .default_value("python3")
                .help("A Python that has Tilir's module and NumPy"),
            path("peer-python", "PROGRAM")
                .default_value("python3")
                .help("A Python that has the modules of ptoas, IREE and tosa-tools"),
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
    // The programs run in other folders.
    let python = |name| {
        let path = args.get_one::<PathBuf>(name).expect("has a default");
        if path.components().count() > 1 { std::path::absolute(path) } else { Ok(path.clone()) }
    };
    let built = args.get_one::<PathBuf>("built");
    let programs = Programs {
        built: built.map_or_else(|| Ok(target_folder()?.join("release")), std::path::absolute)?,
        rebuilds: built.is_none(),
        pythons: [python("python")?, python("peer-python")?],
    };
    programs.build(&["--package=driver"])?;
    let number = |name| usize::from(*args.get_one::<u16>(name).expect("has a default"));
    let (temporary, scale) = (tempfile::tempdir()?, number("scale"));
    if args.get_flag("commands") {
        let bench = Bench { programs, scale, root: &temporary.keep() };
        return chosen.iter().try_for_each(|workload| bench.print_commands(workload));
    }
    let bench = Bench { programs, scale, root: temporary.path() };
    let method = Method {
        runs: number("runs"),
        counts_processor_time: args.get_flag("processor-time"),
        measures_memory: true,
    };

    println!("| Workload | Small | Ratio | Large | Ratio | Fastest peer | Memory | Same bytes |");
    println!("| --- | ---: | ---: | ---: | ---: | --- | ---: | --- |");
    let mut failures = 0;
    for workload in chosen {
        let cells = bench.row(workload, method).inspect_err(|_| failures += 1);
        println!("| {} | {} |", workload.name, cells.unwrap_or_else(|error| error.to_string()));
    }
    if failures == 0 {
        Ok(())
    } else {
        Err(format!("{failures} of the workloads gave no figure").into())
    }
}

struct Bench<'a> {
    programs: Programs,
    scale: usize,
    /// The folder of all inputs.
    root: &'a Path,
}

impl Bench<'_> {
    fn sizes(&self, workload: &Workload) -> [usize; 2] {
        [workload.sizes[0], workload.sizes[1] * self.scale]
    }

    /// The folder in which a workload runs on the input of a size, and its commands.
    fn prepare(&self, workload: &Workload, size: usize) -> Result<(PathBuf, Vec<Pairing>)> {
        let input = Input::new(self.root, self.programs.built.join("tilir-opt"), workload, size)?;
        let pairings = self.programs.pairings(workload, &input)?;
        Ok((input.folder, pairings))
    }

    fn print_commands(&self, workload: &Workload) -> Result<()> {
        for size in self.sizes(workload) {
            let (folder, pairings) = self.prepare(workload, size)?;
            println!("# {}, in {}", workload.name, folder.display());
            let peers = pairings.iter().filter_map(|pairing| pairing.peer.as_ref());
            for invocation in std::iter::once(&pairings[0].ours).chain(peers) {
                println!("{}", invocation.line()?);
            }
        }
        Ok(())
    }

    fn row(&self, workload: &Workload, method: Method) -> Result<String> {
        let [small, large] = self.sizes(workload);
        let small = self.compare(
            workload,
            small,
            Method { runs: MORE_SMALL_RUNS * method.runs, measures_memory: false, ..method },
        )?;
        let large = self.compare(workload, large, method)?;
        let missing = if workload.has_peers { "none ran | | " } else { "none | | " };
        let peer = large.peer.as_ref().map_or(missing.into(), |peer| {
            let share = large.ours.peak_bytes as f64 / peer.cost.peak_bytes as f64;
            format!(
                "{} | {share:.2} | {}",
                peer.name,
                if peer.writes_the_same { "yes" } else { "" }
            )
        });
        Ok(format!("{} | {} | {peer}", small.cells(), large.cells()))
    }

    /// Times the peers that are installed and can do the job, and then Tilir on the file that the fastest one read.
    fn compare(&self, workload: &Workload, size: usize, method: Method) -> Result<Comparison> {
        let (folder, pairings) = self.prepare(workload, size)?;
        let (mut ours, mut best) = (&pairings[0].ours, None);
        let best_output = folder.join(BEST_OUTPUT);
        for pairing in &pairings {
            if let Some(peer) = &pairing.peer
                && let Some(cost) = peer.challenge(&folder, method, best.map(|(_, cost)| cost))
            {
                (ours, best) = (&pairing.ours, Some((peer, cost)));
                // There is none if the input is refused.
                _ = std::fs::rename(folder.join(peer.output), &best_output);
            }
        }
        let ours = ours.measure(&folder, method)?;
        let peer = best.map(|(peer, cost)| Peer {
            name: workload.peer_name.map_or_else(|| peer.name().to_string(), str::to_owned),
            cost,
            writes_the_same: same_content(&folder.join(OUR_OUTPUT), &best_output).unwrap_or(false),
        });
        // A file that is gone within seconds is never written to the disk.
        for output in [BEST_OUTPUT, OUR_OUTPUT, workloads::PEER_OUTPUT] {
            _ = std::fs::remove_file(folder.join(output));
        }
        Ok(Comparison { ours, peer })
    }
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
        let milliseconds = self.ours.time.as_secs_f64() * 1e3;
        format!(
            "{milliseconds:.*} ms | {}",
            if milliseconds < 0.5 { 3 } else { 1 },
            self.peer.as_ref().map(ratio).unwrap_or_default()
        )
    }
}
