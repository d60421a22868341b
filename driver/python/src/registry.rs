//! The dialects and passes of the module.

use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use tilir_registry::Registry;

const MODULE: &str = "tilir._core";

static REGISTRY: OnceLock<Registry> = OnceLock::new();

/// Makes the package `tilir` use the calling extension module's copy of the native code, with the dialects and passes
/// of `registry`. It fails if `tilir` has been imported already.
pub fn install(py: Python<'_>, registry: impl Into<Registry>) -> PyResult<()> {
    let modules = py.import("sys")?.getattr("modules")?;
    if modules.contains(MODULE)? || REGISTRY.set(registry.into()).is_err() {
        return Err(PyImportError::new_err(
            "a module that adds dialects must be imported before tilir",
        ));
    }
    modules.set_item(MODULE, pyo3::wrap_pymodule!(crate::_core)(py))
}

pub(crate) fn registry() -> &'static Registry {
    REGISTRY.get_or_init(|| driver::Registry::standard().into())
}
