//! Between ids and Python objects.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tilir_ir::PrintOptions;

use crate::context::Context;

pub type Object<'py> = Bound<'py, PyAny>;

/// What becomes a Python object, given its context.
pub trait Wrap {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>>;
}

/// What a Python object can stand for in a context.
pub trait Unwrap: Sized {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self>;
}

macro_rules! plain_values {
    ($($ty:ty),*) => {$(
        impl Wrap for $ty {
            fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
                self.into_bound_py_any(context.py())
            }
        }
    )*};
}
plain_values!(bool, i64, u32, u64, usize, f64, &str, String, &[u8], &[i64], &[bool]);

impl<T: Wrap> Wrap for Option<T> {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let py = context.py();
        self.map_or_else(|| Ok(py.None().into_bound(py)), |value| value.wrap(context))
    }
}

impl<T: Wrap> Wrap for Vec<T> {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let items: PyResult<Vec<_>> = self.into_iter().map(|item| item.wrap(context)).collect();
        Ok(PyList::new(context.py(), items?)?.into_any())
    }
}

impl<A: Wrap, B: Wrap> Wrap for (A, B) {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        (self.0.wrap(context)?, self.1.wrap(context)?).into_bound_py_any(context.py())
    }
}

impl<T: Unwrap> Unwrap for Option<T> {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        (!object.is_none()).then(|| T::unwrap(object, context)).transpose()
    }
}

impl<T: Unwrap> Unwrap for Vec<T> {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        object.try_iter()?.map(|item| T::unwrap(&item?, context)).collect()
    }
}

/// The error for an argument of the wrong class.
pub fn expected(what: &str, found: &Object<'_>) -> PyErr {
    let class = found.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("expected {what}, but got {class}"))
}

/// A name of a module of the package, which is looked up once.
macro_rules! imported {
    ($py:expr, $module:literal, $name:literal) => {{
        static FOUND: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        FOUND.import($py, concat!("tilir.", $module), $name)
    }};
}
pub(crate) use imported;

/// Checks a cast to the class `target`, whose `_KINDS` are those that it accepts.
pub fn check_cast(
    target: &Object<'_>,
    kind: impl FnOnce() -> std::borrow::Cow<'static, str>,
    text: impl FnOnce() -> String,
) -> PyResult<()> {
    let kinds = target.getattr(pyo3::intern!(target.py(), "_KINDS"))?;
    if kinds.is_none() || kinds.contains(kind())? {
        return Ok(());
    }
    let (class, text) = (target.getattr("__name__")?, tilir_ir::clip(text(), 200));
    Err(pyo3::exceptions::PyValueError::new_err(format!("Cannot cast {text} to {class}")))
}

/// Checks that `__init__` of a type or an attribute got what `__new__` did.
pub fn check_same(is_same: bool) -> PyResult<()> {
    let why = "a subclass must pass its own first argument to __init__";
    if is_same { Ok(()) } else { Err(PyTypeError::new_err(why)) }
}

/// The error for a field that a type or an attribute lacks.
pub fn no_field(name: &str) -> PyErr {
    pyo3::exceptions::PyAttributeError::new_err(format!("there is no '{name}' to get here"))
}

/// The keyword arguments that say how to print.
pub fn print_options(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<PrintOptions> {
    let mut options = PrintOptions::default();
    for (name, value) in keywords.into_iter().flatten() {
        match &*name.extract::<String>()? {
            "large_elements_limit" => options.elide_elements_above = value.extract()?,
            "large_resource_limit" => options.elide_resources_above = value.extract()?,
            "enable_debug_info" => options.locations = value.is_truthy()?,
            "print_generic_op_form" => options.generic = value.is_truthy()?,
            "use_local_scope" => options.local_scope = value.is_truthy()?,
            "skip_regions" => options.skip_regions = value.is_truthy()?,
            "syntax" => {
                let name: Option<String> = value.extract()?;
                let syntax = name.map(|name| name.parse::<tilir_ir::Syntax>()).transpose();
                options.syntax = syntax
                    .map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))?;
            }
            // Accepted and ignored: in MLIR they change only the look of the text, or skip verification.
            "assume_verified" | "pretty_debug_info" | "use_name_loc_as_prefix" => {}
            _ => return Err(PyTypeError::new_err(format!("there is no print option '{name}'"))),
        }
    }
    Ok(options)
}
