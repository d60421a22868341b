//! Runs a PTO kernel, whose inputs and results are behind its pointers.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, value_parser};
use tilir_ir::Severity;
use tilir_pto_sim::{Argument, Launch, LaunchValue, kernel_functions};
use tilir_ptoas_tool::lowering;
use tilir_tools::cli::{switch, valued};
use tilir_tools::{Registry, Session, Stop};
use tilir_tosa_eval::Tensor;

use super::inputs::Inputs;
use super::model::Model;
use super::ports::{Port, Side, assign, ports, split_name};
use super::profile;

/// The most blocks of a launch, far more than a device runs at once.
const MAX_BLOCKS: u64 = 1024;

/// What `--input` takes in place of an integer.
const LAUNCH_VALUES: [(&str, LaunchValue); 3] = [
    ("block_idx", LaunchValue::BlockIndex),
    ("block_num", LaunchValue::BlockCount),
    ("subblock_idx", LaunchValue::SubblockIndex),
];

/// The flags that only kernels take.
pub(super) fn flags() -> impl Iterator<Item = Arg> {
    let own = [
        switch("in-order", "Run the ops as they are written, without lowering them")
            .conflicts_with_all(lowering::flags().map(|flag| flag.get_id().clone())),
        switch("allow-races", "Make races and unbalanced flags warnings")
            .conflicts_with("in-order"),
        valued("blocks", "N", "How many blocks run the kernel [default: 1]")
            .value_parser(value_parser!(u64).range(1..=MAX_BLOCKS)),
    ];
    let level = |flag: Arg| match flag.get_id() == "pto-level" {
        true => flag
            .default_value(None)
            .help("level2 plans the addresses [default: level3 if every tile has one]"),
        false => flag,
    };
    own.into_iter()
        .chain(profile::flags())
        .chain([lowering::arch_flag()])
        .chain(lowering::flags().map(level))
}

/// Refuses those flags for a function that is no kernel.
pub(super) fn refuse_flags(args: &ArgMatches) -> Result<(), Stop> {
    let is_given =
        |flag: &Arg| args.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    match flags().find(is_given) {
        Some(flag) => Err(Stop::error(format_args!(
            "--{} is for PTO kernels, and this function is none",
            flag.get_id()
        ))),
        None => Ok(()),
    }
}

pub(super) fn run(
    mut model: Model,
    registry: &Registry,
    args: &ArgMatches,
    session: &mut Session,
) -> Result<(), Stop> {
    let flags = ["compare", "dump", "scale", "integer-results"];
    if let Some(flag) = flags.into_iter().find(|flag| args.contains_id(flag)) {
        return Err(Stop::error(format_args!("--{flag} does not take PTO kernels")));
    }
    if !args.contains_id("in-order") {
        model.lower(registry, args, session)?;
    }
    let functions = kernel_functions(model.function()).map_err(|error| vec![error]);
    let functions = session.check(model.function().ctx(), functions)?;
    let function = functions[0];
    let (inputs, mut files) = super::input_ports(function, args, session)?;
    let outputs = output_ports(ports(function, Side::Input)?, args)?;
    let written = outputs.iter().flat_map(Port::files).chain(profile::files(args));
    super::claim_output_files(written, [&model].into_iter(), session)?;

    let seed = args.get_one("random-inputs").copied();
    let made_up = |index| Argument::made_up(&functions, index, seed?);
    let given = inputs
        .iter()
        .enumerate()
        .map(|(index, port)| argument(port, made_up(index), &mut files, session));
    let (arguments, arrays): (Vec<_>, Vec<_>) = given.collect::<Result<_, _>>()?;
    let races = if args.contains_id("allow-races") { Severity::Warning } else { Severity::Error };
    let mut printed = String::new();
    let launch = Launch {
        races: (!args.contains_id("in-order")).then_some(races),
        blocks: args.get_one::<u64>("blocks").map_or(1, |&blocks| blocks as usize),
        step_limit: super::step_limit(args),
        observer: profile::observer(args),
        printed: Some(&mut printed),
        ..Launch::new(function)
    };
    let outcome = launch.run(arguments).map_err(|error| vec![error]);
    if !printed.is_empty() {
        session.print(printed)?;
    }
    let outcome = session.check(function.ctx(), outcome)?;
    session.report(function.ctx(), &outcome.warnings)?;

    // Without `--output`, the results are all that the kernel wrote.
    let mut results = Vec::new();
    for ((port, array), contents) in outputs.iter().zip(arrays).zip(outcome.memory) {
        let is_result =
            |is_written| if args.contains_id("output") { port.has_files() } else { is_written };
        let Some(contents) = contents.filter(|contents| is_result(contents.is_written)) else {
            continue;
        };
        session.report(function.ctx(), contents.undefined.as_slice())?;
        let (element, shape) = array
            .unwrap_or_else(|| (port.element, vec![contents.bytes.len() / port.element.width()]));
        let tensor = Tensor::from_bytes(element, &shape, contents.bytes);
        results.push((port, tensor.map_err(|error| Stop::error(format_args!("{port} {error}")))?));
    }
    for (port, tensor) in results {
        if port.has_files() {
            port.write(&tensor, session)?
        } else {
            session.print(port.summary(&tensor))?
        }
    }
    profile::write(function, outcome.observer, args, session)?;
    drop((inputs, outputs));
    session.discard(model);
    Ok(())
}

/// The arguments, with the files that `--output` gives them.
fn output_ports(mut ports: Vec<Port>, args: &ArgMatches) -> Result<Vec<Port>, Stop> {
    let given = args.get_many::<String>("output").unwrap_or_default();
    if let Some(unnamed) = given.clone().find(|given| split_name(given).is_none()) {
        return Err(Stop::error(format_args!(
            "an --output of a kernel names its pointer, as in arg0={unnamed}"
        )));
    }
    assign(&mut ports, Side::Input, given)?;
    match ports.iter().find(|port| port.has_files() && !port.is_pointer()) {
        Some(port) => Err(Stop::error(format_args!(
            "{port} is '{}', but only a pointer can be an --output",
            port.ty()
        ))),
        None => Ok(ports),
    }
}

/// The element type and the shape of an array.
type ArrayType = (tilir_tosa_eval::Element, Vec<usize>);

/// The value of an argument and, if it is an array from a file, its type.
fn argument(
    port: &Port,
    made_up: Option<Argument>,
    files: &mut Inputs,
    session: &mut Session,
) -> Result<(Argument, Option<ArrayType>), Stop> {
    let named = LAUNCH_VALUES.iter().find(|(name, _)| port.files().eq([*name]));
    if let Some(&(_, value)) =
        named.filter(|_| port.dims() == Some(&[]) && port.element.is_integer())
    {
        return Ok((Argument::OfLaunch(value), None));
    }
    let argument = match made_up.filter(|_| !port.has_files()) {
        Some(made_up) => made_up,
        None if port.is_pointer() => {
            let tensor = port.read(files, session)?;
            let ty = (tensor.element(), tensor.shape().to_vec());
            return Ok((Argument::Memory(tensor.into_bytes()), Some(ty)));
        }
        None => Argument::Scalar(port.read(files, session)?.into_datum(port.ty())),
    };
    Ok((argument, None))
}
