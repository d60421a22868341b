//! A Python module that gives the package `tilir` a registry of your own: here, with the tutorial's dialect.

use driver::Registry;
use pyo3::prelude::*;

/// Import this before `tilir`.
#[pymodule]
fn toy_python(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let registry = Registry::standard().with_dialect(&toy::DIALECT).with_passes(toy::PASSES);
    tilir_python::install(module.py(), registry)
}
