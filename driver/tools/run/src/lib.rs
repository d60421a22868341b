//! `tilir-run` as a library.

mod compare;
mod dump;
mod inputs;
mod job;
mod kernel;
mod layer_names;
mod model;
mod ports;
mod profile;
mod progress;
mod runner;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use tilir_files::replaced_file;
use tilir_ir::{DYNAMIC, Op};
use tilir_tools::cli::{self, switch, valued};
use tilir_tools::{Registry, Session, Stop, Tool};
use tilir_tosa_eval::{Element, RandomTensors, Tensor};

pub use self::ports::parts as arrays_of;
pub use self::runner::{Layer, PortInfo, RunError, Runner};

use self::inputs::Inputs;
use self::job::{Job, set_scale};
use self::model::Model;
use self::ports::{Port, Side, assign, check_complete, is_given_integers, ports};

/// How many ops a run may execute without `--max-steps`, so that an endless loop ends.
const DEFAULT_STEP_LIMIT: u64 = 100_000_000;

/// The tool that runs a function on tensors in `.npy` and `.npz` files.
///
/// It runs any op that has an [evaluation](tilir_ir::interpret::Evaluate). An argument or a result of a dialect's own
/// type is passed as its [storage type](tilir_ir::DialectType::storage_type).
#[derive(Clone, Debug)]
pub struct Run {
    name: &'static str,
    registry: Registry,
}

impl Run {
    /// A tool called `name` that knows what `registry` holds.
    pub fn new(name: &'static str, registry: impl Into<Registry>) -> Self {
        Self { name, registry: registry.into() }
    }

    /// Its flags.
    pub fn command(&self) -> clap::Command {
        let files =
            |name, help| valued(name, "[NAME=]FILE", help).action(ArgAction::Append).num_args(1..);
        let number = |name, value, help| valued(name, value, help).value_parser(value_parser!(u64));
        cli::command(self.name, "Runs a function or a PTO kernel on arrays in .npy and .npz files").args([
            Arg::new("model").value_name("MODEL").value_parser(value_parser!(PathBuf)).required(true).help("The module, or - for standard input"),
            files("input", "The .npy file of an argument, in order or by name; a number for a scalar; or a .npz file of named arrays"),
            files("output", "The .npy file for a result, in order or by name, or for a memref argument by name; those without one are summarized"),
            valued("function", "NAME", "The function to run [default: main, or the only public one]"),
            number("random-inputs", "SEED", "Generate the arguments that have no --input"),
            valued("compare", "OTHER", "Run another model on the same inputs, and report how results and layers differ").value_parser(value_parser!(PathBuf)),
            valued("tolerance", "SHARE", "With --compare, fail if integers differ, \
                 or floats by more than this fraction of the largest value")
                .value_parser(share)
                .requires("compare"),
            valued("dump", "FOLDER", "Write each argument and computed tensor to a .npy file there").value_parser(value_parser!(PathBuf)),
            valued("scale", "NAME=SCALE[,ZERO_POINT]", "The quantization of an argument or a result that has no tosa.scale")
                .action(ArgAction::Append)
                .num_args(1..),
            switch("integer-results", "Do not convert results that have a scale to floats"),
            number("max-steps", "N", "Stop with an error after this many ops [default: 100000000]"),
            switch("mlir-disable-threading", "Use one thread; the results are the same"),
        ])
        .next_help_heading("PTO kernels")
        .args(kernel::flags())
    }
}

impl Tool for Run {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        let (args, _) = cli::parse(self.command(), args, &[], String::new, session)?;
        let model = Model::read(
            args.get_one::<PathBuf>("model").expect("it is required"),
            &self.registry,
            &args,
            session,
        )?;
        if tilir_pto_sim::is_kernel(model.function()) {
            return kernel::run(model, &self.registry, &args, session);
        }
        kernel::refuse_flags(&args)?;
        let other = args
            .get_one::<PathBuf>("compare")
            .map(|path| Model::read(path, &self.registry, &args, session))
            .transpose()?;
        run_model(&model, other.as_ref(), &args, session)?;
        session.discard((model, other));
        Ok(())
    }
}

/// Runs a model that is no kernel, and perhaps an `other` to compare it with.
fn run_model(
    model: &Model,
    other: Option<&Model>,
    args: &ArgMatches,
    session: &mut Session,
) -> Result<(), Stop> {
    let job = |model, inputs| {
        let outputs = ports(Model::function(model), Side::Output)?;
        Ok(Job { model, inputs, outputs, step_limit: step_limit(args), dump: None })
    };
    let (inputs, files) = input_ports(model.function(), args, session)?;
    let mut first = job(model, inputs)?;
    assign(&mut first.outputs, Side::Output, args.get_many("output").unwrap_or_default())?;
    check_complete(&first.inputs).and(check_complete(&first.outputs))?;
    claim_output_files(
        first.outputs.iter().flat_map(Port::files),
        [model].into_iter().chain(other),
        session,
    )?;
    let mut second =
        other.map(|other| job(other, ports(other.function(), Side::Input)?)).transpose()?;
    for text in args.get_many::<String>("scale").unwrap_or_default() {
        let jobs = [&mut first].into_iter().chain(&mut second);
        set_scale(jobs.flat_map(|job| job.inputs.iter_mut().chain(&mut job.outputs)), text)?;
    }
    second.as_mut().map_or(Ok(()), |second| compare::share_scales(&mut first, second))?;

    let others = second.as_ref().map_or(&[][..], |second| &second.inputs);
    let given = given_values(&first.inputs, others, files, args, session)?;
    let keeps_integers =
        args.contains_id("integer-results") || is_given_integers(&first.inputs, &given);
    if let Some(folder) = args.get_one::<PathBuf>("dump") {
        first.dump = Some(first.dump_to(folder, &first.outputs)?);
        if let Some(second) = &mut second {
            second.dump = Some(second.dump_to(&folder.join("other"), &first.outputs)?);
        }
    }

    let results = match &mut second {
        Some(second) => {
            compare::run([&mut first, second], &given, args.get_one("tolerance").copied(), session)?
        }
        None => first.run(&first.arguments(&given)?, session)?,
    };
    for (port, result) in first.outputs.iter().zip(results) {
        let result = if keeps_integers { result } else { port.dequantized(result)? };
        if port.has_files() {
            port.write(&result, session)?;
        } else if other.is_none() {
            session.print(port.summary(&result))?;
        }
    }
    Ok(())
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&share: &f64| share >= 0.0).ok_or("expected a number, 0 or more")
}

fn step_limit(args: &ArgMatches) -> u64 {
    args.get_one("max-steps").copied().unwrap_or(DEFAULT_STEP_LIMIT)
}

/// The arguments of a function, with the files that `--input` gives them.
fn input_ports<'a>(
    function: Op<'a>,
    args: &ArgMatches,
    session: &mut Session,
) -> Result<(Vec<Port>, Inputs), Stop> {
    let (mut inputs, mut files) = (ports(function, Side::Input)?, Inputs::default());
    let given = args.get_many::<String>("input").unwrap_or_default();
    let (archives, single): (Vec<_>, Vec<_>) =
        given.partition(|given| files.is_archive(given, session));
    assign(&mut inputs, Side::Input, single.into_iter())?;
    files.assign_archives(&mut inputs, &archives)?;
    Ok((inputs, files))
}

/// Refuses files that would be lost: a model, or the first of two results that share one. Keeps summaries out of
/// a result on standard output.
fn claim_output_files<'f, 'm>(
    files: impl Iterator<Item = &'f str>,
    models: impl Iterator<Item = &'m Model>,
    session: &mut Session,
) -> Result<(), Stop> {
    let mut taken: Vec<_> = models.filter_map(|model| replaced_file(&model.path)).collect();
    for file in files {
        if file == tilir_tools::STANDARD_STREAM {
            session.reserve_stdout();
        }
        let Some(path) = replaced_file(Path::new(file)) else { continue };
        if taken.contains(&path) {
            return Err(Stop::error(format_args!(
                "cannot write a result to '{file}': the model or another result is there"
            )));
        }
        taken.push(path);
    }
    Ok(())
}

/// What each argument is given, which may be floats for a quantized one. `others` are the arguments of the model to
/// compare with, if there is one.
fn given_values(
    inputs: &[Port],
    others: &[Port],
    mut files: Inputs,
    args: &ArgMatches,
    session: &mut Session,
) -> Result<Vec<Tensor>, Stop> {
    let mut random = args.get_one("random-inputs").copied().map(RandomTensors::new);
    let argument = |(index, port): (usize, &Port)| {
        let other = others.get(index);
        let takes_floats =
            port.quantization.is_some() || other.is_some_and(|other| port.stands_for(other));
        let Some(random) = random.as_mut().filter(|_| !port.has_files()) else {
            return port.read_or_floats(takes_floats, &mut files, session);
        };
        // Two integer models are best tried on all integers.
        let is_float = takes_floats && other.is_none_or(|other| !other.element.is_integer());
        let other = other.and_then(Port::dims);
        let dims = port.dims().or(other);
        let dims = dims.ok_or_else(|| {
            Stop::error(format_args!("{port} has no rank, so it needs an --input"))
        })?;
        // An extent that neither model fixes is 1.
        let fixed = |(axis, &own): (usize, &i64)| {
            [own]
                .into_iter()
                .chain(other.and_then(|dims| dims.get(axis)).copied())
                .find(|&extent| extent != DYNAMIC)
        };
        let shape: Vec<usize> =
            dims.iter().enumerate().map(|axis| fixed(axis).unwrap_or(1) as usize).collect();
        random
            .tensor(if is_float { Element::F32 } else { port.element }, &shape)
            .map_err(|error| Stop::error(format_args!("{port} {error}")))
    };
    inputs.iter().enumerate().map(argument).collect()
}
