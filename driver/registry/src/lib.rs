//! The dialects and passes that a tool or a binding knows. `driver::Registry::standard` has all of Tilir's.

use std::any::Any;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use tilir_ir::{Context, Dialect, DialectExtension};
use tilir_pass::{PassDef, PassRegistry};

/// The dialects and passes that a tool knows. The default has only the builtin dialect.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    dialects: Vec<&'static Dialect>,
    extensions: Vec<&'static DialectExtension>,
    passes: PassRegistry,
    setting_flags: Vec<SettingFlag>,
}

impl Registry {
    /// Adds a dialect.
    #[must_use]
    pub fn with_dialect(mut self, dialect: &'static Dialect) -> Self {
        self.dialects.push(dialect);
        self
    }

    /// Adds ops or interfaces to one of the dialects.
    #[must_use]
    pub fn with_extension(mut self, extension: &'static DialectExtension) -> Self {
        self.extensions.push(extension);
        self
    }

    /// Adds passes and named pipelines.
    #[must_use]
    pub fn with_passes(mut self, passes: &'static [PassDef]) -> Self {
        self.passes.register(passes);
        self
    }

    /// Adds a flag to the `opt` tool.
    #[must_use]
    pub fn with_setting_flag(mut self, flag: SettingFlag) -> Self {
        self.setting_flags.push(flag);
        self
    }

    /// A new context that knows the dialects and their extensions.
    ///
    /// # Panics
    /// If they cannot all be [registered](tilir_ir::RegistrationError).
    pub fn context(&self) -> Arc<Context> {
        let ctx = Context::new(&self.dialects);
        for extension in &self.extensions {
            ctx.extend(extension).unwrap_or_else(|error| panic!("{error}"));
        }
        ctx
    }

    /// The passes, for a [`PassManager`](tilir_pass::PassManager).
    pub fn passes(&self) -> &PassRegistry {
        &self.passes
    }

    /// The flags that were added with [`with_setting_flag`](Self::with_setting_flag).
    pub fn setting_flags(&self) -> &[SettingFlag] {
        &self.setting_flags
    }
}

/// A command line flag that gives a [setting](Context::setting) of a dialect its value, such as `--pto-arch`.
#[derive(Clone, Copy, Debug)]
pub struct SettingFlag {
    /// Its name, without dashes.
    pub name: &'static str,
    /// What stands for its value in the help.
    pub placeholder: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// Reads a value, or says why it is not one.
    pub parse: fn(&str) -> Result<Setting, String>,
}

/// The value of a [`SettingFlag`], as a function that gives it to a context.
pub type Setting = Arc<dyn Fn(&Context) + Send + Sync>;

impl SettingFlag {
    /// The flag for the setting of type `T`.
    pub const fn of<T>(name: &'static str, placeholder: &'static str, help: &'static str) -> Self
    where
        T: Any + Copy + Send + Sync + FromStr<Err: Display>,
    {
        let parse = |text: &str| match text.parse::<T>() {
            Ok(value) => Ok(Arc::new(move |ctx: &Context| ctx.set_setting(value)) as Setting),
            Err(error) => Err(error.to_string()),
        };
        Self { name, placeholder, help, parse }
    }
}
