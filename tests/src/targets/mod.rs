//! The targets that run what they read.

pub(crate) mod arrays;
pub mod editor;
pub(crate) mod kernel;
pub(crate) mod program;

use std::sync::{Arc, LazyLock};

use driver::{Module, Registry, read_module};
use tilir_ir::{Context, Op, Source, render_report};
use tilir_pass::{Outcome, PassManager};

/// How many ops an input may run. With more, the fuzzer would spend its time in loops.
const STEP_LIMIT: u64 = 2000;

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::standard);

/// A valid module that can be read again for each pipeline.
struct Input {
    ctx: Arc<Context>,
    source: Arc<Source>,
    module: Module,
}

impl Input {
    fn read(bytes: &[u8]) -> Option<Self> {
        let (ctx, source) = (REGISTRY.context(), Source::new("input", bytes.to_vec()));
        ctx.set_uses_threads(false);
        let module = read_module(&ctx, &source).ok()?;
        Some(Self { ctx, source, module })
    }

    /// A copy of the module after some passes. It is verified after each of them, or else not at all.
    fn after(&self, passes: &str, verifies: bool) -> (Module, Outcome) {
        let mut module = read_module(&self.ctx, &self.source).expect("it was read before");
        let mut manager = PassManager::new(REGISTRY.passes(), "builtin.module");
        manager.add(passes).unwrap_or_else(|error| panic!("{passes}: {error}"));
        manager.set_verifies_each(verifies);
        let outcome = manager.run(&mut module.ir, module.root);
        (module, outcome)
    }

    #[track_caller]
    fn assert_no_internal_error(&self, outcome: &Outcome) {
        crate::assert_no_internal_error(
            &render_report(&self.ctx, &outcome.diagnostics).to_string(),
        );
    }
}

/// The functions of a module that have a body.
fn functions(module: &Module) -> impl Iterator<Item = Op<'_>> {
    module.op().children().filter(|op| op.is(&tilir_func::FUNC) && op.callable_body().is_some())
}

/// The function of another module that has the same name.
fn counterpart<'a>(function: Op<'_>, module: &'a Module) -> Option<Op<'a>> {
    let name = |op: Op<'_>| op.symbol_name().map(|name| name.id());
    functions(module).find(|&other| name(other) == name(function))
}
