//! The pass manager.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use driver::bindings::{RunOptions, run_pipeline};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{PyTraverseError, PyVisit};
use tilir_ir::{Diagnostic, Loc, OpId};
use tilir_pass::{IrPrinting, Layout, PipelineError, Selection};

use crate::context::{Context, Session};
use crate::convert::{Object, Unwrap, expected, imported, print_options};
use crate::operation::{Operation, OperationBase};
use crate::registry::registry;

/// A pipeline of passes. It can run on ops of any context.
#[pyclass(frozen, module = "tilir.passmanager")]
pub struct PassManager {
    state: Mutex<State>,
    /// The thread that is running the pipeline, and so holds `state`.
    runner: Mutex<Option<ThreadId>>,
    /// The passes that are written in Python. The garbage collector sees them here without a lock.
    functions: Py<PyList>,
}

struct State {
    manager: tilir_pass::PassManager,
    options: RunOptions,
    /// The name of each of the `functions`.
    names: Vec<&'static str>,
}

impl PassManager {
    fn of(py: Python<'_>, manager: tilir_pass::PassManager) -> Self {
        let state =
            Mutex::new(State { manager, options: RunOptions::default(), names: Vec::new() });
        Self { state, runner: Mutex::default(), functions: PyList::empty(py).unbind() }
    }

    /// A run holds this lock with the GIL released, so a thread that waits for it must release the GIL too.
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, State>> {
        if *self.runner() == Some(thread::current().id()) {
            return Err(PyRuntimeError::new_err("a pass cannot use the PassManager that runs it"));
        }
        Ok(self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner))
    }

    fn runner(&self) -> MutexGuard<'_, Option<ThreadId>> {
        self.runner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a pass that is written in Python, and gives its errors.
    fn run_function(
        &self,
        context: &Bound<'_, Context>,
        number: usize,
        op: OpId,
    ) -> PyResult<Vec<Diagnostic>> {
        let function = self.functions.bind(context.py()).get_item(number)?;
        let errors: Vec<(Object<'_>, String)> =
            function.call1((Operation::wrap(context, op)?,))?.extract()?;
        errors
            .into_iter()
            .map(|(at, message)| Ok(Diagnostic::error(Loc::unwrap(&at, context)?, message)))
            .collect()
    }
}

/// The manager keeps the names of passes for good, so each distinct one is leaked once.
fn interned(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(&*name).copied().unwrap_or_else(|| name.leak());
    names.insert(name);
    name
}

fn refuse(error: PipelineError) -> PyErr {
    let ctx = tilir_ir::Context::new(&[]);
    PyValueError::new_err(error.to_diagnostic(&ctx).render(&ctx).to_string().trim_end().to_owned())
}

#[pymethods]
impl PassManager {
    #[new]
    #[pyo3(signature = (anchor_op=None, context=None))]
    fn new(py: Python<'_>, anchor_op: Option<String>, context: Option<Bound<'_, Context>>) -> Self {
        drop(context);
        let anchor = anchor_op.as_deref().unwrap_or("any");
        let manager = tilir_pass::PassManager::new(registry().passes(), anchor);
        Self::of(py, manager)
    }

    #[staticmethod]
    #[pyo3(signature = (pipeline, context=None))]
    fn parse(
        py: Python<'_>,
        pipeline: String,
        context: Option<Bound<'_, Context>>,
    ) -> PyResult<Self> {
        drop(context);
        let manager = tilir_pass::PassManager::parse(registry().passes(), &pipeline);
        Ok(Self::of(py, manager.map_err(refuse)?))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.lock(py)?.manager.to_string())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.functions)
    }

    /// Appends the passes of pipeline text, or a function `run(op, pass_)`.
    #[pyo3(signature = (run=None, name=None, argument=None, description=None, op_name=None, *, pipeline=None))]
    fn add(
        &self,
        run: Option<Object<'_>>,
        name: Option<String>,
        argument: Option<String>,
        description: Option<String>,
        op_name: Option<String>,
        pipeline: Option<Object<'_>>,
    ) -> PyResult<()> {
        drop((argument, description));
        let missing =
            || pyo3::exceptions::PyTypeError::new_err("expected pipeline text or a function");
        let given = run.or(pipeline).ok_or_else(missing)?;
        let py = given.py();
        if let Ok(text) = given.cast::<PyString>() {
            return self.lock(py)?.manager.add(&text.to_cow()?).map_err(refuse);
        }
        if !given.is_callable() {
            return Err(expected("pipeline text or a function", &given));
        }
        let function = imported!(py, "_passes", "PythonPass")?.call1((given, name, op_name))?;
        let name = interned(function.getattr("name")?.extract()?);
        let State { manager, names, .. } = &mut *self.lock(py)?;
        self.functions.bind(py).append(function)?;
        manager.add_external(name, names.len());
        names.push(name);
        Ok(())
    }

    fn enable_verifier(&self, py: Python<'_>, enable: bool) -> PyResult<()> {
        self.lock(py).map(|mut state| state.manager.set_verifies_each(enable))
    }

    fn enable_timing(&self, py: Python<'_>) -> PyResult<()> {
        self.lock(py).map(|mut state| state.options.timing = true)
    }

    /// The mode is one of `PassDisplayMode`.
    #[pyo3(signature = (displayMode=1))]
    #[allow(non_snake_case, reason = "MLIR's name for the parameter")]
    fn enable_statistics(&self, py: Python<'_>, displayMode: u8) -> PyResult<()> {
        let layout = if displayMode == 0 { Layout::List } else { Layout::Tree };
        self.lock(py).map(|mut state| state.options.statistics = Some(layout))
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
        self.lock(py)?.options.printing = Some(printing);
        Ok(())
    }

    /// Runs on an op, or on a `Module`.
    fn run(&self, operation: Object<'_>) -> PyResult<()> {
        const FAILURE: &str = "Failure while executing pass pipeline";
        let (py, operation) =
            (operation.py(), operation.getattr_opt("operation")?.unwrap_or(operation));
        let handle = operation.cast::<OperationBase>()?.get().handle()?;
        let (context, op) = (handle.context(py), handle.id);
        let outcome = {
            let State { manager, options, names } = &mut *self.lock(py)?;
            *self.runner() = Some(thread::current().id());
            let outcome = context.run_with_callbacks(FAILURE, |work, callbacks| {
                run_pipeline(work, manager, op, options, names, |number| {
                    let errors = callbacks.call(|context| self.run_function(context, number, op));
                    errors.unwrap_or_else(|| {
                        vec![Diagnostic::error(Loc::UNKNOWN, "a pass raised an exception")]
                    })
                })
            });
            *self.runner() = None;
            outcome?
        };
        if !outcome.printed.is_empty() {
            py.import("sys")?.getattr("stderr")?.call_method1("write", (outcome.printed,))?;
        }
        context.report(FAILURE, &outcome.diagnostics)
    }
}
