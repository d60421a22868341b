//! Every dialect and pass that Tilir has.

use std::sync::Arc;

use tilir_ir::{Context, Dialect};
use tilir_pass::{PassDef, PassRegistry};

#[rustfmt::skip]
static DIALECTS: &[&Dialect] = &[
    &tilir_func::DIALECT,
    &tilir_scf::DIALECT,
    &tilir_support::cf::DIALECT,
    &tilir_support::memref::DIALECT,
    &tilir_support::tensor::DIALECT,
    &tilir_support::ub::DIALECT,
    &tilir_pto::DIALECT,
    &tilir_quant::DIALECT,
    &tilir_tosa_eval::DIALECT,
    &tilir_arith::DIALECT,
];

#[rustfmt::skip]
static PASSES: &[&[PassDef]] = &[
    tilir_transforms::PASSES,
    tilir_tosa_passes::PASSES,
    tilir_pto_passes::PASSES,
];

/// The dialects and passes that a tool knows. The default has only the builtin dialect.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    dialects: Vec<&'static Dialect>,
    passes: PassRegistry,
}

impl Registry {
    /// All of Tilir's dialects and passes.
    pub fn standard() -> Self {
        Registry { dialects: DIALECTS.into(), passes: PassRegistry::new(PASSES) }
    }

    /// Adds a dialect.
    #[must_use]
    pub fn with_dialect(mut self, dialect: &'static Dialect) -> Self {
        self.dialects.push(dialect);
        self
    }

    /// Adds passes and named pipelines.
    #[must_use]
    pub fn with_passes(mut self, passes: &'static [PassDef]) -> Self {
        self.passes.register(passes);
        self
    }

    /// A new context that knows the dialects.
    pub fn context(&self) -> Arc<Context> {
        Context::new(&self.dialects)
    }

    /// The passes, for a [`PassManager`](tilir_pass::PassManager).
    pub fn passes(&self) -> &PassRegistry {
        &self.passes
    }
}
