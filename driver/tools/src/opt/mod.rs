//! `tilir-opt`, and any tool like it with other dialects and passes.

mod expected;
mod flags;
mod job;
mod reproducer;
mod round_trip;

use std::ffi::OsString;

use crate::{Registry, Session, Stop, Tool, cli};

/// A tool with the conventions of `mlir-opt`.
#[derive(Clone, Debug)]
pub struct Opt {
    name: &'static str,
    registry: Registry,
}

impl Opt {
    /// A tool called `name` that knows what `registry` holds.
    pub fn new(name: &'static str, registry: impl Into<Registry>) -> Self {
        Opt { name, registry: registry.into() }
    }

    /// Its flags, other than those of passes.
    pub fn command(&self) -> clap::Command {
        flags::command(self.name, &self.registry)
    }
}

impl Tool for Opt {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        let passes = self.registry.passes();
        let more_help = || {
            format!(
                "\n{}\n--list-passes shows their options. A long flag may have one dash.\n",
                flags::pass_list(passes, false)
            )
        };
        let (args, pass_flags) = cli::parse(
            self.command(),
            args,
            &passes.names().collect::<Vec<_>>(),
            more_help,
            session,
        )?;
        if args.contains_id("show-dialects") {
            let mut names: Vec<_> =
                self.registry.context().dialects().map(|dialect| dialect.name).collect();
            names.sort_unstable();
            return session.print(format_args!("Available Dialects: {}\n", names.join(",")));
        }
        if args.contains_id("list-passes") {
            return session.print(flags::pass_list(passes, true));
        }
        job::run(&self.registry, &args, &pass_flags, session)
    }
}
