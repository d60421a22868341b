//! `cargo xtask fuzz`: builds the fuzzer with coverage counters, seeds it from the test cases, and runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Arg, ArgMatches};
use driver::{Opt, Registry, Tool};
use tests::{SEED_FOLDER, Target};

use crate::{Result, cargo, execute, random_array, repository, target_folder};

const COVERAGE_FLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";
const LONGEST_INPUT: usize = 8192;
const ARRAY_TYPES: [&str; 9] =
    ["2x3xf32", "f32", "0x2xf16", "4xbf16", "3xi1", "2xi4", "1x2x2xi8", "2xi32", "2xi48"];
/// Samples for `tests/fuzz/layers.mlir`.
const SAMPLE_TYPES: [&str; 4] = ["1x1x2xf32", "4x1x1x2xf32", "3x1x2xf16", "2x1x2xf64"];
/// The tests that build modules which run, and offer them as seeds.
const GENERATING_TESTS: [&str; 5] =
    ["soundness::", "tosa_values::", "run::", "simulator::", "pto_kernels::compiled"];

pub fn command() -> clap::Command {
    let targets = Target::ALL.iter().map(|target| target.name);
    clap::Command::new("fuzz")
        .about("Searches for inputs that make Tilir fail, guided by coverage")
        .args([
            Arg::new("target").required(true).value_parser(Vec::from_iter(targets)),
            Arg::new("flags")
                .num_args(0..)
                .allow_hyphen_values(true)
                .help("libFuzzer's, such as -max_total_time=600"),
        ])
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let target = args.get_one::<String>("target").expect("it is required");
    let (folder, fuzzer) = (target_folder()?.join("fuzz"), build()?);
    let corpus = folder.join("corpus").join(target);
    fs::create_dir_all(&corpus)?;
    for (index, seed) in
        seeds(target)?.iter().filter(|seed| seed.len() <= LONGEST_INPUT).enumerate()
    {
        fs::write(corpus.join(format!("seed-{index}")), seed)?;
    }
    let mut command = Command::new(fuzzer);
    command.env("FUZZ_TARGET", target).arg(corpus).args([
        format!("-artifact_prefix={}/{target}-", folder.display()),
        format!("-max_len={LONGEST_INPUT}"),
        "-len_control=0".into(),
        "-timeout=10".into(),
    ]);
    execute(command.args(args.get_many::<String>("flags").unwrap_or_default()))
}

fn build() -> Result<PathBuf> {
    // With `--target`, the coverage flags do not apply to build scripts, which are not linked with libFuzzer.
    let host =
        String::from_utf8(Command::new("rustc").args(["--print", "host-tuple"]).output()?.stdout)?;
    let (host, folder) = (host.trim(), target_folder()?.join("fuzz"));
    let mut cargo = cargo();
    cargo.args(["build", "--release", "--manifest-path=tests/fuzz/Cargo.toml", "--target", host]);
    execute(cargo.arg("--target-dir").arg(&folder).env("RUSTFLAGS", COVERAGE_FLAGS))?;
    Ok(folder.join(host).join("release/fuzz"))
}

fn seeds(target: &str) -> Result<Vec<Vec<u8>>> {
    let converted = |flag: &str| -> Result<Vec<Vec<u8>>> {
        let convert =
            |text: &Vec<u8>| Opt::default().capture(&["--allow-unregistered-dialect", flag], text);
        Ok(modules()?
            .iter()
            .map(convert)
            .filter(|run| run.succeeded)
            .map(|run| run.stdout)
            .collect())
    };
    match target {
        "text" => modules(),
        "bytecode" => converted("--emit-bytecode"),
        "flatbuffer" => converted("--emit-tosa"),
        "pipeline" => Ok(pipelines()),
        "program" | "kernel" => {
            let is_kernel = |text: &[u8]| text.windows(4).any(|it| it == b"pto.");
            let all = modules()?.into_iter().chain(generated_modules()?);
            Ok(all.filter(|text| is_kernel(text) == (target == "kernel")).collect())
        }
        "editor" => {
            let session = tests::editor::exercise(include_str!("../../tests/programs/nested.mlir"));
            let lines = String::from_iter(session.iter().map(|message| format!("{message}\n")));
            Ok(modules()?.into_iter().chain([lines.into_bytes()]).collect())
        }
        "arrays" => {
            let archive = |name| fs::read(repository().join(format!("tests/binary/{name}.npz")));
            let archives = [archive("named")?, archive("numbered")?];
            Ok(archives.into_iter().chain(SAMPLE_TYPES.map(random_array)).collect())
        }
        _ => Ok(ARRAY_TYPES.map(random_array).into()),
    }
}

/// Each section and each function of the test cases, without comments.
fn modules() -> Result<Vec<Vec<u8>>> {
    let mut modules = Vec::new();
    for folder in fs::read_dir(repository().join("tests/cases"))? {
        for file in fs::read_dir(folder?.path())? {
            let path = file?.path();
            if path.extension().is_some_and(|extension| extension != "snap") {
                modules.extend(pieces_of(&path)?);
            }
        }
    }
    modules.sort();
    modules.dedup();
    Ok(modules)
}

/// The modules that the tests build. They are collected once.
fn generated_modules() -> Result<Vec<Vec<u8>>> {
    let folder = target_folder()?.join("fuzz/generated");
    if !folder.exists() {
        let partial = tempfile::tempdir_in(target_folder()?)?;
        let mut tests = cargo();
        tests.args(["test", "--workspace", "--test=tests", "--"]).args(GENERATING_TESTS);
        execute(tests.env(SEED_FOLDER, partial.path()))?;
        fs::rename(partial.path(), &folder)?;
    }
    fs::read_dir(folder)?.map(|file| Ok(fs::read(file?.path())?)).collect()
}

fn pieces_of(path: &Path) -> Result<Vec<Vec<u8>>> {
    let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
    let code = |piece: &str| {
        let lines = piece.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
        lines.flat_map(str::bytes).collect()
    };
    Ok(text.split("// -----").chain(text.split_inclusive("\n}\n")).map(code).collect())
}

/// Each pass with all its options, at the top and on functions.
fn pipelines() -> Vec<Vec<u8>> {
    let registry = Registry::standard();
    let spelled = registry.passes().sorted().into_iter().map(|pass| {
        let options = pass
            .options()
            .into_iter()
            .map(|option| format!("{}={{{}}} ", option.name, option.default));
        format!("{}{{{}}}", pass.name, options.collect::<String>())
    });
    let nestings = |pass| {
        [format!("builtin.module({pass})"), format!("any(func.func({pass},cse),any({pass}))")]
    };
    spelled.flat_map(nestings).map(String::into_bytes).collect()
}
