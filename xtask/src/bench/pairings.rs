//! The command lines with which Tilir and each of its peers do a job.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

use super::folders::Input;
use super::measure::Invocation;
use super::workloads::{Job, OUR_OUTPUT, PEER_OUTPUT, Workload};
use crate::{Result, cargo, execute, repository};

/// The peers of `tilir-opt`, each with the generation that it reads.
const OPT_PEERS: [(&str, &str); 4] = [
    ("iree-opt", "llvm24"),
    ("torch-mlir-opt", "llvm23"),
    ("tosa-opt", "llvm24"),
    ("mlir-opt", "llvm22"),
];

/// One job on one input, done by Tilir and perhaps by a peer.
pub struct Pairing {
    pub ours: Invocation,
    pub peer: Option<Invocation>,
}

/// Where the programs are.
pub struct Programs {
    /// The folder of Tilir's release build.
    pub built: PathBuf,
    /// Whether that build is to be brought up to date.
    pub rebuilds: bool,
    /// Interpreters that have Tilir's module, and those of its peers.
    pub pythons: [PathBuf; 2],
}

/// A program and lists of its arguments.
macro_rules! words {
    ($program:expr, $($part:expr),*) => {{
        let mut args = Vec::<OsString>::new();
        $(args.extend($part.iter().map(|arg| AsRef::<OsStr>::as_ref(arg).to_owned()));)*
        (PathBuf::from($program), args)
    }};
}

impl Programs {
    /// One pairing for each peer that might do the job.
    pub fn pairings(&self, workload: &Workload, input: &Input<'_>) -> Result<Vec<Pairing>> {
        let (status, times_itself) =
            (i32::from(!workload.is_valid), matches!(workload.job, Job::Call(_) | Job::Edit));
        let invocation =
            |(program, args), output| Invocation { program, args, output, status, times_itself };
        let pair = |ours, peer| Pairing {
            ours: invocation(ours, OUR_OUTPUT),
            peer: workload.has_peers.then(|| invocation(peer, PEER_OUTPUT)),
        };
        let alike = |ours: &str, peer: &str, file: &str, flags: &[&str]| {
            pair(
                words!(self.built.join(ours), [file], flags, ["-o", OUR_OUTPUT]),
                words!(peer, [file], workload.peer_flags.unwrap_or(flags), ["-o", PEER_OUTPUT]),
            )
        };
        // A tool that lacks a pass or a dialect also fails, and quickly, so only `mlir-opt` gets invalid input.
        let opt_peers = match workload.is_valid && workload.has_peers {
            true => &OPT_PEERS[..],
            false => &OPT_PEERS[OPT_PEERS.len() - 1..],
        };
        let with_opt_peers = |pair: &dyn Fn(&str, &str) -> Pairing| -> Result<Vec<_>> {
            opt_peers.iter().map(|(peer, syntax)| Ok(pair(peer, &input.file(syntax)?))).collect()
        };
        let embedded = |program: PathBuf, pipeline: &str| {
            with_opt_peers(&|peer, file| {
                pair(
                    words!(&program, [file, pipeline, OUR_OUTPUT]),
                    words!(peer, [file, &format!("--pass-pipeline={pipeline}"), "-o", PEER_OUTPUT]),
                )
            })
        };
        let [python, peer_python] = &self.pythons;
        let newest = || input.file("llvm24");
        Ok(match workload.job {
            Job::Opt(flags) => with_opt_peers(&|peer, file| alike("tilir-opt", peer, file, flags))?,
            Job::Translate(flags) => vec![alike("tilir-opt", "tosa-translate", &newest()?, flags)],
            Job::Ptoas(flags) => vec![alike("tilir-ptoas", "ptoas", &newest()?, flags)],
            Job::Run(flags) => {
                let (file, theirs) = (newest()?, workload.peer_flags.unwrap_or_default());
                vec![pair(
                    words!(self.built.join("tilir-run"), [&file], flags),
                    words!("tosa_reference_model", ["--tosa_file", &file], theirs),
                )]
            }
            Job::Compare(changes, flags) => {
                let files = [&newest()?, "--compare", &input.converted(changes)?];
                let ours =
                    invocation(words!(self.built.join("tilir-run"), files, flags), OUR_OUTPUT);
                vec![Pairing { ours, peer: None }]
            }
            Job::Edit => {
                let script = [repository().join("xtask/src/bench/edits.py")];
                let file = [input.file("llvm22")?];
                vec![pair(
                    words!(python, script, [self.built.join("tilir-lsp")], file),
                    words!(python, script, ["mlir-lsp-server"], file),
                )]
            }
            Job::Rust(pipeline) => {
                self.build(&["--package=driver", "--example=optimize"])?;
                embedded(self.built.join("examples/optimize"), pipeline)?
            }
            Job::C(pipeline) => embedded(self.c_example(input)?, pipeline)?,
            Job::Script(script, between) => {
                let (script, file) =
                    ([repository().join("driver/python/examples").join(script)], [newest()?]);
                vec![pair(
                    words!(python, ["-m", "tilir"], script, file, between, [OUR_OUTPUT]),
                    words!(peer_python, script, file, between, [PEER_OUTPUT]),
                )]
            }
            Job::Call(name) => {
                let (script, file) = ([repository().join("xtask/src/bench/calls.py")], newest()?);
                vec![pair(
                    words!(python, script, ["tilir", name, &file, OUR_OUTPUT]),
                    words!(peer_python, script, ["peer", name, &file, PEER_OUTPUT]),
                )]
            }
        })
    }

    /// Brings a part of the release build up to date.
    pub fn build(&self, what: &[&str]) -> Result<()> {
        if self.rebuilds {
            execute(cargo().args(["build", "--quiet", "--release"]).args(what))
        } else {
            Ok(())
        }
    }

    fn c_example(&self, input: &Input<'_>) -> Result<PathBuf> {
        let program = input.folder.with_file_name("optimize");
        if !program.exists() {
            self.build(&["--package=tilir-capi"])?;
            let mut compiler = Command::new("cc");
            compiler
                .current_dir(repository().join("driver/capi"))
                .args([
                    "-O2",
                    "-no-pie",
                    "-Wl,--gc-sections",
                    "-Iinclude",
                    "examples/optimize.c",
                    "-o",
                ])
                .arg(&program);
            execute(compiler.arg(self.built.join("libtilir.a")).args([
                "-lpthread",
                "-ldl",
                "-lm",
            ]))?;
        }
        Ok(program)
    }
}
