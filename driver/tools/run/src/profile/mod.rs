//! The files that say where a kernel's time goes.

mod memory_map;
mod report;
mod trace;

use std::any::Any;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::{Arg, ArgMatches};
use tilir_ir::{Context, Loc, Op};
use tilir_pto::Pipe;
use tilir_pto_sim::Observer;
use tilir_pto_sim::timing::{Profile, Timing};
use tilir_tools::cli::valued;
use tilir_tools::{Session, Stop};

/// What each file says of its times.
const NOTE: &str = "Estimated by a model of the device, not measured on one.";

/// Writes the profile of a kernel.
type Writer = fn(Op<'_>, &Profile, &mut dyn Write) -> io::Result<()>;

/// The flag, the help and the writer of each file.
const FILES: [(&str, &str, Writer); 3] = [
    ("report", "Write the estimated cycles, busy times and waits as JSON", report::write),
    ("trace", "Write the estimated timeline of the pipes, for Perfetto", trace::write),
    ("memory-map", "Draw each buffer's tiles over time as SVG", memory_map::write),
];

pub(crate) fn flags() -> [Arg; 3] {
    FILES.map(|(name, help, _)| valued(name, "FILE", help).conflicts_with("in-order"))
}

/// The files that the flags ask for.
pub(crate) fn files(args: &ArgMatches) -> impl Iterator<Item = &str> {
    FILES.iter().filter_map(|(name, ..)| args.get_one::<String>(name)).map(String::as_str)
}

/// The observer that those files need, if there are any.
pub(crate) fn observer(args: &ArgMatches) -> Option<Box<dyn Observer>> {
    files(args).next()?;
    let needs_timeline = args.contains_id("trace") || args.contains_id("memory-map");
    Some(Box::new(if needs_timeline { Timing::with_timeline() } else { Timing::default() }))
}

/// Writes those files, from what that observer saw.
pub(crate) fn write(
    kernel: Op<'_>,
    observer: Option<Box<dyn Observer>>,
    args: &ArgMatches,
    session: &mut Session,
) -> Result<(), Stop> {
    let timing = observer.and_then(|observer| (observer as Box<dyn Any>).downcast::<Timing>().ok());
    let Some(timing) = timing else { return Ok(()) };
    let profile = timing.into_profile();
    for (name, _, writer) in FILES {
        let Some(file) = args.get_one::<String>(name) else { continue };
        session.write(Path::new(file), |output| {
            let mut output = BufWriter::new(output);
            writer(kernel, &profile, &mut output)?;
            output.flush()
        })?;
    }
    Ok(())
}

/// Such as "MTE2".
fn pipe_name(pipe: Pipe) -> String {
    pipe.to_string().replace("PIPE_", "")
}

fn line_of(ctx: &Context, loc: Loc) -> Option<usize> {
    loc.place(ctx).map(|place| place.line).filter(|&line| line > 0)
}
