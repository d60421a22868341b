//! Every dialect and pass that Tilir has.

use std::ops::Deref;

use tilir_ir::{Dialect, DialectExtension};
use tilir_pass::PassDef;
use tilir_registry::SettingFlag;

#[rustfmt::skip]
static DIALECTS: &[&Dialect] = &[
    &tilir_func::DIALECT,
    &tilir_scf::DIALECT,
    &tilir_cf::DIALECT,
    &tilir_memref::DIALECT,
    &tilir_tensor::DIALECT,
    &tilir_ub::DIALECT,
    &tilir_ml_program::DIALECT,
    &tilir_bufferization::DIALECT,
    &tilir_pto::DIALECT,
    &tilir_quant::DIALECT,
    &tilir_tosa::DIALECT,
    &tilir_arith::DIALECT,
    &tilir_affine::DIALECT,
    &tilir_index::DIALECT,
    &tilir_linalg::DIALECT,
    &tilir_math::DIALECT,
];

static EXTENSIONS: &[&DialectExtension] = &[
    &tilir_arith::EVALUATION,
    &tilir_affine::EVALUATION,
    &tilir_index::EVALUATION,
    &tilir_linalg::EVALUATION,
    &tilir_linalg::TENSOR_PATTERNS,
    &tilir_math::EVALUATION,
    &tilir_func::EVALUATION,
    &tilir_scf::EVALUATION,
    &tilir_cf::EVALUATION,
    &tilir_memref::EVALUATION,
    &tilir_tensor::EVALUATION,
    &tilir_ub::EVALUATION,
    &tilir_ml_program::EVALUATION,
    &tilir_bufferization::EVALUATION,
    &tilir_tosa_eval::EVALUATION,
];

#[rustfmt::skip]
static PASSES: &[&[PassDef]] = &[
    tilir_transforms::PASSES,
    tilir_lowering::PASSES,
    tilir_tosa_passes::PASSES,
    tilir_tosa_quantize::PASSES,
    tilir_linalg_passes::PASSES,
    tilir_tosa_lowering::PASSES,
    tilir_pto_passes::PASSES,
];

const PTO_ARCH: SettingFlag = SettingFlag::of::<tilir_pto::Arch>(
    "pto-arch",
    "ARCH",
    "The architecture of PTO ops [default: the module's, else a3]",
);

/// A [`tilir_registry::Registry`] that can start from [`standard`](Self::standard). The default has only the builtin
/// dialect.
#[derive(Clone, Debug, Default)]
pub struct Registry(tilir_registry::Registry);

impl Registry {
    /// All of Tilir's dialects and passes.
    pub fn standard() -> Self {
        let registry = Self::default().with_setting_flag(PTO_ARCH);
        let registry = DIALECTS.iter().copied().fold(registry, Self::with_dialect);
        let extensions = EXTENSIONS.iter().chain(tilir_pto_sim::EVALUATION);
        let registry = extensions.copied().fold(registry, Self::with_extension);
        PASSES.iter().copied().fold(registry, Self::with_passes)
    }

    /// Adds a dialect.
    #[must_use]
    pub fn with_dialect(self, dialect: &'static Dialect) -> Self {
        Self(self.0.with_dialect(dialect))
    }

    /// Adds ops or interfaces to one of the dialects.
    #[must_use]
    pub fn with_extension(self, extension: &'static DialectExtension) -> Self {
        Self(self.0.with_extension(extension))
    }

    /// Adds passes and named pipelines.
    #[must_use]
    pub fn with_passes(self, passes: &'static [PassDef]) -> Self {
        Self(self.0.with_passes(passes))
    }

    /// Adds a flag to the `opt` tool.
    #[must_use]
    pub fn with_setting_flag(self, flag: SettingFlag) -> Self {
        Self(self.0.with_setting_flag(flag))
    }
}

impl Deref for Registry {
    type Target = tilir_registry::Registry;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl From<Registry> for tilir_registry::Registry {
    fn from(registry: Registry) -> Self {
        registry.0
    }
}
