//! The command lines with which Tilir and each of its peers do a job.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::inputs::tosa::GRAPH_INPUT;
use super::measure::Invocation;
use super::workloads::Job;
use crate::{Result, cargo, execute, random_array, repository};

/// The generated input, in the syntax of LLVM 22.
pub const INPUT: &str = "input.mlir";
pub const OUR_OUTPUT: &str = "ours.out";
pub const PEER_OUTPUT: &str = "peer.npy";

/// The peers of `tilir-opt`, each with the generation that it reads.
const OPT_PEERS: [(&str, &str); 4] = [
    ("iree-opt", "llvm24"),
    ("torch-mlir-opt", "llvm23"),
    ("tosa-opt", "llvm24"),
    ("mlir-opt", "llvm22"),
];

/// One job on one input, done by both.
pub struct Pairing {
    pub ours: Invocation,
    pub peer: Invocation,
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

macro_rules! args {
    ($($part:expr),*) => {{
        let mut args = Vec::<OsString>::new();
        $(args.extend($part.iter().map(|arg| AsRef::<OsStr>::as_ref(arg).to_owned()));)*
        args
    }};
}

fn pairing(ours: (PathBuf, Vec<OsString>), peer: (impl Into<PathBuf>, Vec<OsString>)) -> Pairing {
    Pairing {
        ours: Invocation { program: ours.0, args: ours.1, output: OUR_OUTPUT },
        peer: Invocation { program: peer.0.into(), args: peer.1, output: PEER_OUTPUT },
    }
}

impl Programs {
    /// One pairing for each peer that might do the job. The files that they need are made from [`INPUT`] in `folder`.
    pub fn pairings(&self, job: Job, folder: &Path) -> Result<Vec<Pairing>> {
        let opt = self.built.join("tilir-opt");
        let converted = |name: &str, flags: &[&str]| -> Result<String> {
            execute(Command::new(&opt).current_dir(folder).args([INPUT, "-o", name]).args(flags))?;
            Ok(name.to_owned())
        };
        let alike = |ours: &Path, peer: &str, input: &str, flags: [&[&str]; 2]| {
            pairing(
                (ours.into(), args![[input], flags[0], ["-o", OUR_OUTPUT]]),
                (peer, args![[input], flags[1], ["-o", PEER_OUTPUT]]),
            )
        };
        // Of the generated inputs, only TOSA is spelt differently from one generation to the next.
        let has_tosa = mentions_tosa(&folder.join(INPUT))?;
        let with_opt_peers = |format: &[&str], pair: &dyn Fn(&str, &str) -> Pairing| {
            let pair = |(peer, syntax): (&str, &str)| {
                if format.is_empty() && !(has_tosa && syntax != "llvm22") {
                    return Ok(pair(peer, INPUT));
                }
                Ok(pair(peer, &converted(peer, &[&["--syntax", syntax], format].concat())?))
            };
            OPT_PEERS.map(pair).into_iter().collect::<Result<Vec<_>>>()
        };
        let embedded = |program: PathBuf, pipeline: &str| {
            with_opt_peers(&[], &|peer, input| {
                let flag = format!("--pass-pipeline={pipeline}");
                pairing(
                    (program.clone(), args![[input, pipeline, OUR_OUTPUT]]),
                    (peer, args![[input, &flag, "-o", PEER_OUTPUT]]),
                )
            })
        };
        Ok(match job {
            Job::Opt(flags) => {
                with_opt_peers(&[], &|peer, input| alike(&opt, peer, input, [flags; 2]))?
            }
            Job::FromBytecode(flags) => with_opt_peers(&["--emit-bytecode"], &|peer, input| {
                alike(&opt, peer, input, [flags; 2])
            })?,
            Job::ToFlatBuffer => {
                let input = converted("newest.mlir", &["--syntax=llvm24"])?;
                vec![alike(&opt, "tosa-translate", &input, [&["--emit-tosa"], &["--serialize"]])]
            }
            Job::FromFlatBuffer => {
                let input = converted("model.tosa", &["--emit-tosa"])?;
                vec![alike(&opt, "tosa-translate", &input, [&[], &["--deserialize"]])]
            }
            Job::Run => {
                fs::write(folder.join("image.npy"), random_array(GRAPH_INPUT))?;
                let model = converted("model.tosa", &["--emit-tosa"])?;
                let inputs =
                    ["--ifm_name", "TosaInput_0,TosaInput_1", "--ifm_file", "image.npy,image.npy"];
                let outputs = ["--ofm_name", "TosaOutput_0", "--ofm_file", PEER_OUTPUT];
                vec![pairing(
                    (
                        self.built.join("tilir-run"),
                        args![[
                            &model,
                            "--input",
                            "image.npy",
                            "image.npy",
                            "--output",
                            OUR_OUTPUT
                        ]],
                    ),
                    ("tosa_reference_model", args![["--tosa_file", &model], inputs, outputs]),
                )]
            }
            Job::Ptoas(flags) => {
                // ptoas has no pipelining, so it does the rest of the job.
                let theirs = flags.strip_suffix(&["--enable-pipelining"]).unwrap_or(flags);
                vec![alike(&self.built.join("tilir-ptoas"), "ptoas", INPUT, [flags, theirs])]
            }
            Job::Rust(pipeline) => {
                self.build(&["--package=driver", "--example=optimize"])?;
                embedded(self.built.join("examples/optimize"), pipeline)?
            }
            Job::C(pipeline) => embedded(self.c_example(folder)?, pipeline)?,
            Job::Python(script, between) => {
                let script = [repository().join("driver/python/examples").join(script)];
                let [ours, peer] = &self.pythons;
                vec![pairing(
                    (ours.clone(), args![["-m", "tilir"], script, [INPUT], between, [OUR_OUTPUT]]),
                    (peer, args![script, [INPUT], between, [PEER_OUTPUT]]),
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

    fn c_example(&self, folder: &Path) -> Result<PathBuf> {
        self.build(&["--package=tilir-capi"])?;
        let (sources, program) = (repository().join("driver/capi"), folder.join("optimize"));
        let mut compiler = Command::new("cc");
        compiler
            .current_dir(sources)
            .args(["-O2", "-no-pie", "-Wl,--gc-sections", "-Iinclude", "examples/optimize.c", "-o"])
            .arg(&program);
        execute(compiler.arg(self.built.join("libtilir.a")).args(["-lpthread", "-ldl", "-lm"]))?;
        Ok(program)
    }
}

/// Looks only at the start, since the peak memory of a child counts that of its parent.
fn mentions_tosa(path: &Path) -> Result<bool> {
    let mut start = String::new();
    fs::File::open(path)?.take(1024).read_to_string(&mut start)?;
    Ok(start.contains("tosa."))
}
