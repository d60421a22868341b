//! The tools over the standard registry.

use std::ffi::OsString;
use std::path::Path;

use crate::{Registry, Session, Stop, Tool};

/// A tool with the conventions of `mlir-opt`. The default is `tilir-opt`.
#[derive(Clone, Debug)]
pub struct Opt(tilir_tools::Opt);

impl Opt {
    /// A tool called `name` that knows what `registry` holds.
    pub fn new(name: &'static str, registry: impl Into<tilir_registry::Registry>) -> Self {
        Self(tilir_tools::Opt::new(name, registry))
    }

    /// Its flags, other than those of passes.
    pub fn command(&self) -> clap::Command {
        self.0.command()
    }
}

impl Default for Opt {
    fn default() -> Self {
        Self::new("tilir-opt", Registry::standard())
    }
}

impl Tool for Opt {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        self.0.run(args, session)
    }
}

/// `tilir-ptoas`, which compiles PTO kernels to C++.
///
/// ```
/// use driver::{Ptoas, Tool};
///
/// let run = Ptoas.capture(&["--pto-arch=a5", "--emit-pto-ir"], b"func.func @kernel() { return }");
/// assert!(String::from_utf8_lossy(&run.stdout).contains(r#"pto.target_arch = "a5""#));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Ptoas;

impl Ptoas {
    /// The same tool when it is started as `program`, which may be a link called `ptoas`.
    pub fn started_as(
        program: &Path,
        registry: impl Into<tilir_registry::Registry>,
    ) -> tilir_ptoas_tool::Ptoas {
        Self::with_registry(tilir_ptoas_tool::Ptoas::name_for(program), registry)
    }
}

/// `tilir-run`, which runs a function on tensors in `.npy` and `.npz` files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run;

macro_rules! standard_tool {
    ($tool:ident, $name:literal, $library:ty) => {
        impl $tool {
            /// The same tool, called `name`, that knows what `registry` holds.
            pub fn with_registry(
                name: &'static str,
                registry: impl Into<tilir_registry::Registry>,
            ) -> $library {
                <$library>::new(name, registry)
            }

            /// Its flags.
            pub fn command(&self) -> clap::Command {
                Self::with_registry($name, Registry::standard()).command()
            }
        }

        impl Tool for $tool {
            fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
                Self::with_registry($name, Registry::standard()).run(args, session)
            }
        }
    };
}
standard_tool!(Ptoas, "tilir-ptoas", tilir_ptoas_tool::Ptoas);
standard_tool!(Run, "tilir-run", tilir_run_tool::Run);
