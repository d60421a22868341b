//! Command lines in LLVM's style, read with `clap`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use tilir_ir::Context;
use tilir_ir::suggest::nearest;
use tilir_registry::{Registry, Setting};

use crate::report::Reporter;
use crate::{STANDARD_STREAM, Session, Stop};

/// A tool's command, with `--help`, `--version` and the flags that choose how diagnostics look.
pub fn command(name: &'static str, about: &'static str) -> Command {
    Command::new(name)
        .about(about)
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args(Reporter::flags())
}

/// `--name`, which also takes `=true` and `=false`. Read it with [`ArgMatches::contains_id`].
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    // With `SetTrue`, recording the absent ones would take a tenth of the time of a small job.
    Arg::new(name).long(name).help(help).action(ArgAction::Set).num_args(0)
}

/// `--name=VALUE` or `--name VALUE`.
pub fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true)
}

/// `--name`, which stands for `--name=implied`, or `--name=VALUE`.
pub fn optionally_valued(
    name: &'static str,
    value: &'static str,
    implied: &'static str,
    help: &'static str,
) -> Arg {
    valued(name, value, help).num_args(0..=1).require_equals(true).default_missing_value(implied)
}

/// The [`SettingFlag`](crate::SettingFlag)s of a registry.
pub fn setting_flags(registry: &Registry) -> impl Iterator<Item = Arg> {
    let flags = registry.setting_flags().iter();
    flags.map(|flag| valued(flag.name, flag.placeholder, flag.help).value_parser(flag.parse))
}

/// Gives `ctx` the settings of those [`setting_flags`] that are in `args`.
pub fn apply_settings(registry: &Registry, args: &ArgMatches, ctx: &Context) {
    let flags = registry.setting_flags().iter();
    flags.filter_map(|flag| args.get_one::<Setting>(flag.name)).for_each(|set| set(ctx));
}

/// The input file, called `input`, and `-o`, called `output`. Both are `-` unless given.
pub fn input_and_output() -> [Arg; 2] {
    let path = |name| {
        Arg::new(name)
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .default_value(STANDARD_STREAM)
    };
    [
        path("input").help("The input, or - for standard input"),
        path("output")
            .short('o')
            .help("The output, or - for standard output; left as it was if the run fails"),
    ]
}

/// A flag that the tool knows by name but does not declare to `clap`, such as that of a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFlag {
    /// Its name, without dashes.
    pub name: String,
    /// What follows `=`, or nothing.
    pub value: String,
}

/// Reads `args`, in which a long flag may have one dash or two, and sets up the session's diagnostics.
///
/// The flags named in `open` are returned apart, in order. `--help` and `--version` are answered here, and
/// `more_help` is added to the former.
pub fn parse(
    mut command: Command,
    args: Vec<OsString>,
    open: &[&str],
    more_help: impl FnOnce() -> String,
    session: &mut Session,
) -> Result<(ArgMatches, Vec<OpenFlag>), Stop> {
    let (declared, open_flags) = separate_open_flags(&command, args, open)?;
    let program = OsString::from(command.get_name());
    match command.try_get_matches_from_mut(std::iter::once(program).chain(declared)) {
        Ok(matches) => {
            session.reporter = Reporter::new(command.get_name(), &matches);
            session.uses_threads =
                !matches.try_contains_id("mlir-disable-threading").unwrap_or(false);
            Ok((matches, open_flags))
        }
        Err(error) => Err(match error.kind() {
            ErrorKind::DisplayHelp => {
                session.print(format_args!("{error}{}", more_help())).err().unwrap_or(Stop::Done)
            }
            ErrorKind::DisplayVersion => session.print(error).err().unwrap_or(Stop::Done),
            _ => {
                let text = error.to_string();
                Stop::error(
                    text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default(),
                )
            }
        }),
    }
}

/// Separates the open flags from the rest, which are respelt for `clap`: it would read `-output` as `-o utput`.
fn separate_open_flags(
    command: &Command,
    args: Vec<OsString>,
    open: &[&str],
) -> Result<(Vec<OsString>, Vec<OpenFlag>), Stop> {
    let (mut declared, mut open_flags) = (Vec::new(), Vec::new());
    let mut args = args.into_iter();
    while let Some(arg) = args.next() {
        if arg == "--" {
            declared.push(arg);
            declared.extend(args);
            break;
        }
        let text = arg.to_string_lossy();
        // A lone dash is a stream, and a negative number a value.
        let is_flag = |flag: &&str| !flag.is_empty() && text.parse::<f64>().is_err();
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(is_flag) else {
            declared.push(arg);
            continue;
        };
        let (name, value) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let is_named = |arg: &&Arg| {
            arg.get_long() == Some(name)
                || arg.get_short().is_some_and(|short| name.chars().eq([short]))
        };
        match command.get_arguments().find(is_named) {
            Some(known) if known.get_num_args().is_some_and(|count| !count.takes_values()) => {
                match value.map(tilir_pass::OptionValue::parse) {
                    None | Some(Ok(true)) => declared.push(dashed(name).into()),
                    Some(Ok(false)) => declared.retain(|earlier| *earlier != *dashed(name)),
                    Some(Err(expected)) => {
                        return Err(Stop::error(format_args!("cannot read '{text}': {expected}")));
                    }
                }
            }
            Some(known) => {
                let takes_next = value.is_none() && !known.is_require_equals_set();
                declared.push(match (text.starts_with("--"), name.len() > 1) {
                    (false, true) => OsString::from_iter(["-".as_ref(), arg.as_os_str()]),
                    (true, false) => format!("-{flag}").into(),
                    _ => arg,
                });
                declared.extend(takes_next.then(|| args.next()).flatten());
            }
            None if BUILT_IN.contains(&name) => declared.push(dashed(name).into()),
            None if open.contains(&name) => {
                open_flags.push(OpenFlag { name: name.into(), value: value.unwrap_or("").into() })
            }
            None => {
                let known = command
                    .get_arguments()
                    .filter_map(Arg::get_long)
                    .chain(BUILT_IN)
                    .chain(open.iter().copied());
                let hint = nearest(name, known).map_or("--help lists them".into(), |near| {
                    format!("did you mean '{}'?", dashed(near))
                });
                return Err(Stop::error(format_args!(
                    "there is no flag '{}'; {hint}",
                    dashed(name)
                )));
            }
        }
    }
    Ok((declared, open_flags))
}

/// The flags that `clap` adds by itself.
const BUILT_IN: [&str; 4] = ["help", "h", "version", "V"];

fn dashed(name: &str) -> String {
    format!("{}{name}", if name.len() > 1 { "--" } else { "-" })
}
