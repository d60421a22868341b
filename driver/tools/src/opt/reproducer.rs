//! Reproducers: files that hold IR together with a pipeline to run on it, as MLIR writes them.

use std::path::Path;

use tilir_ir::attrs::ExternalValue;
use tilir_ir::{Ir, Op, PrintOptions};
use tilir_pass::{Effect, Instrumentation, PassResult, PassRun};

use crate::{Session, Stop};

/// The group of `external_resources` that holds the settings.
const GROUP: &str = "mlir_reproducer";

/// How a reproducer is to be run.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub pipeline: String,
    pub disable_threading: bool,
    pub verify_each: bool,
}

impl Settings {
    /// Removes the settings from the resources of `ir`.
    pub fn take(ir: &mut Ir) -> Option<Self> {
        let (mut pipeline, mut disable_threading, mut verify_each) = (None, false, true);
        for entry in ir.external_resources_mut().extract_if(.., |entry| entry.group == GROUP) {
            match (entry.key.as_str(), entry.value) {
                ("pipeline", ExternalValue::String(text)) => {
                    pipeline = Some(String::from_utf8_lossy(&text).into())
                }
                ("disable_threading", ExternalValue::Bool(value)) => disable_threading = value,
                ("verify_each", ExternalValue::Bool(value)) => verify_each = value,
                _ => {}
            }
        }
        Some(Settings { pipeline: pipeline?, disable_threading, verify_each })
    }
}

/// The text of some IR, kept in case the passes that follow fail.
pub(super) struct Reproducer {
    ir: Vec<u8>,
    settings: Settings,
    options: PrintOptions,
    /// Set once a pass has failed, so that later ones do not replace it.
    is_final: bool,
}

impl Reproducer {
    pub fn new(root: Op<'_>, settings: Settings) -> Self {
        let options = PrintOptions { locations: true, ..PrintOptions::default() };
        let mut reproducer = Reproducer { ir: Vec::new(), settings, options, is_final: false };
        reproducer.record(root);
        reproducer
    }

    fn record(&mut self, root: Op<'_>) {
        self.ir.clear();
        root.write_to(&mut self.ir, &self.options).expect("writing to memory does not fail");
    }

    /// Writes the file at once, since the run as a whole may be failing.
    pub fn save(&self, path: &Path, session: &mut Session) -> Result<(), Stop> {
        let Settings { pipeline, disable_threading, verify_each } = &self.settings;
        let pipeline = pipeline.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        let settings = format!(
            "\n{{-#\n  external_resources: {{\n    {GROUP}: {{\n      pipeline: \"{pipeline}\",\n      \
             disable_threading: {disable_threading},\n      verify_each: {verify_each}\n    }}\n  }}\n#-}}\n"
        );
        session.write_now(path, |out| {
            out.write_all(&self.ir)?;
            out.write_all(settings.as_bytes())
        })
    }
}

/// Narrows the reproducer to the pass that fails and the IR just before it.
impl Instrumentation for Reproducer {
    fn before_pass(&mut self, run: PassRun<'_>) -> PassResult {
        if !self.is_final {
            self.record(run.top());
            let nest = |inner, op: Op<'_>| format!("{}({inner})", op.name());
            self.settings.pipeline = run.op.ancestors().fold(run.text().to_string(), nest);
        }
        Ok(())
    }

    fn after_pass(&mut self, _: PassRun<'_>, effect: Effect) -> PassResult {
        self.is_final |= effect == Effect::Failed;
        Ok(())
    }
}
