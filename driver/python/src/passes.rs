//! The pass manager.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use driver::bindings::RunOptions;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilir_pass::{IrPrinting, Layout, PipelineError, Selection};

use crate::context::{Context, Session};
use crate::convert::{Object, print_options};
use crate::operation::OperationBase;
use crate::registry::registry;

/// A pipeline of passes. It can run on ops of any context.
#[pyclass(frozen, module = "tilir.passmanager")]
pub struct PassManager(Mutex<(tilir_pass::PassManager, RunOptions)>);

impl PassManager {
    /// A run holds this lock with the GIL released, so a thread that waits for it must release the GIL too.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, (tilir_pass::PassManager, RunOptions)> {
        pyo3::sync::MutexExt::lock_py_attached(&self.0, py).unwrap_or_else(PoisonError::into_inner)
    }
}

fn refuse(error: PipelineError) -> PyErr {
    let ctx = tilir_ir::Context::new(&[]);
    PyValueError::new_err(error.to_diagnostic(&ctx).render(&ctx).to_string().trim_end().to_owned())
}

#[pymethods]
impl PassManager {
    #[new]
    #[pyo3(signature = (anchor_op=None, context=None))]
    fn new(anchor_op: Option<String>, context: Option<Bound<'_, Context>>) -> Self {
        drop(context);
        let anchor = anchor_op.as_deref().unwrap_or("any");
        let manager = tilir_pass::PassManager::new(registry().passes(), anchor);
        Self(Mutex::new((manager, RunOptions::default())))
    }

    #[staticmethod]
    #[pyo3(signature = (pipeline, context=None))]
    fn parse(pipeline: String, context: Option<Bound<'_, Context>>) -> PyResult<Self> {
        drop(context);
        let manager = tilir_pass::PassManager::parse(registry().passes(), &pipeline);
        Ok(Self(Mutex::new((manager.map_err(refuse)?, RunOptions::default()))))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        self.lock(py).0.to_string()
    }

    fn add(&self, py: Python<'_>, pipeline: String) -> PyResult<()> {
        self.lock(py).0.add(&pipeline).map_err(refuse)
    }

    fn enable_verifier(&self, py: Python<'_>, enable: bool) {
        self.lock(py).0.set_verifies_each(enable);
    }

    fn enable_timing(&self, py: Python<'_>) {
        self.lock(py).1.timing = true;
    }

    /// The mode is one of `PassDisplayMode`.
    #[pyo3(signature = (displayMode=1))]
    #[allow(non_snake_case, reason = "MLIR's name for the parameter")]
    fn enable_statistics(&self, py: Python<'_>, displayMode: u8) {
        self.lock(py).1.statistics =
            Some(if displayMode == 0 { Layout::List } else { Layout::Tree });
    }

    #[pyo3(signature = (
        print_before_all=false, print_after_all=true, print_module_scope=false, print_after_change=false,
        print_after_failure=false, *, tree_printing_dir_path=None, **options
    ))]
    #[allow(clippy::too_many_arguments, reason = "MLIR's parameters")]
    fn enable_ir_printing(
        &self,
        py: Python<'_>,
        print_before_all: bool,
        print_after_all: bool,
        print_module_scope: bool,
        print_after_change: bool,
        print_after_failure: bool,
        tree_printing_dir_path: Option<PathBuf>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let selection = |all| if all { Selection::All } else { Selection::None };
        let printing = IrPrinting {
            before: selection(print_before_all),
            after: selection(print_after_all),
            only_after_change: print_after_change,
            only_after_failure: print_after_failure,
            module_scope: print_module_scope,
            tree: tree_printing_dir_path,
            options: print_options(options)?,
        };
        self.lock(py).1.printing = Some(printing);
        Ok(())
    }

    /// Runs on an op, or on a `Module`.
    fn run(&self, operation: Object<'_>) -> PyResult<()> {
        const FAILURE: &str = "Failure while executing pass pipeline";
        let (py, operation) =
            (operation.py(), operation.getattr_opt("operation")?.unwrap_or(operation));
        let handle = operation.cast::<OperationBase>()?.get().handle()?;
        let (context, op) = (handle.context(py), handle.id);
        let outcome = context.run_long(FAILURE, |work| {
            let (manager, options) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
            work.run(manager, op, options)
        })?;
        if !outcome.printed.is_empty() {
            py.import("sys")?.getattr("stderr")?.call_method1("write", (outcome.printed,))?;
        }
        context.report(FAILURE, &outcome.diagnostics)
    }
}
