//! The context, the handles into it, and how errors become exceptions.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use driver::bindings::{self, CallError, Workspace, guarded};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::MutexExt;
use pyo3::types::PyWeakrefReference;
use tilir_ir::{Diagnostic, Loc, Part, Severity, Source, render_report};

use crate::convert::{Object, Unwrap, Wrap};
use crate::operation::Operation;
use crate::registry::registry;
use crate::scope;

/// Owns types, attributes and ops. Every handle keeps its context alive.
#[pyclass(frozen, subclass, module = "tilir._core")]
pub struct Context {
    pub ctx: Arc<tilir_ir::Context>,
    work: Mutex<Workspace>,
    /// The types and attributes that were made from text, by that text and whether it is a type.
    parsed: Mutex<HashMap<(String, bool), Part>>,
    /// The last `Operation` that was made for each op, by the op's index.
    pub operations: Mutex<Vec<Option<Py<PyWeakrefReference>>>>,
}

/// The calls on a context's ops.
///
/// A job holds the context's lock, and so must run no Python code, which could ask for it again.
/// `Send` keeps Python objects out of it.
pub trait Session {
    /// Runs a short job.
    fn run<T>(&self, job: impl FnOnce(&mut Workspace) -> bindings::Result<T> + Send)
    -> PyResult<T>;

    /// Runs a job while other Python threads go on. `failure` heads its diagnostics.
    fn run_long<T: Send>(
        &self,
        failure: &str,
        job: impl FnOnce(&mut Workspace) -> bindings::Result<T> + Send,
    ) -> PyResult<T>;

    /// Like [`run_long`](Self::run_long), for a job that takes the lock itself, and releases it to run Python code.
    fn run_with_callbacks<T: Send>(
        &self,
        failure: &str,
        job: impl FnOnce(&Mutex<Workspace>, &mut Callbacks) -> bindings::Result<T> + Send,
    ) -> PyResult<T>;

    /// Offers diagnostics to the handlers, and raises `MLIRError` if there is an error.
    fn report(&self, failure: &str, diagnostics: &[Diagnostic]) -> PyResult<()>;

    /// The value, or the exception for the error.
    fn check<T>(&self, failure: &str, outcome: bindings::Result<T>) -> PyResult<T>;
}

/// Runs Python code for a job. An exception in it becomes the job's own.
pub struct Callbacks {
    context: Py<Context>,
    raised: Option<PyErr>,
}

impl Callbacks {
    /// `None` after an exception, at which the job should end.
    pub fn call<T>(&mut self, code: impl FnOnce(&Bound<'_, Context>) -> PyResult<T>) -> Option<T> {
        let outcome = Python::attach(|py| code(self.context.bind(py)));
        outcome.map_err(|error| self.raised = Some(error)).ok()
    }
}

impl Session for Bound<'_, Context> {
    fn run<T>(
        &self,
        job: impl FnOnce(&mut Workspace) -> bindings::Result<T> + Send,
    ) -> PyResult<T> {
        let outcome = {
            let lock = self.get().work.lock_py_attached(self.py());
            guarded(|| job(&mut lock.unwrap_or_else(PoisonError::into_inner)))
        };
        self.check("Invalid operation", outcome)
    }

    fn run_long<T: Send>(
        &self,
        failure: &str,
        job: impl FnOnce(&mut Workspace) -> bindings::Result<T> + Send,
    ) -> PyResult<T> {
        let work = &self.get().work;
        let locked = || job(&mut work.lock().unwrap_or_else(PoisonError::into_inner));
        self.check(failure, self.py().detach(|| guarded(locked)))
    }

    fn run_with_callbacks<T: Send>(
        &self,
        failure: &str,
        job: impl FnOnce(&Mutex<Workspace>, &mut Callbacks) -> bindings::Result<T> + Send,
    ) -> PyResult<T> {
        let (work, context) = (&self.get().work, self.clone().unbind());
        let mut callbacks = Callbacks { context, raised: None };
        let outcome = self.py().detach(|| guarded(|| job(work, &mut callbacks)));
        callbacks.raised.map_or_else(|| self.check(failure, outcome), Err)
    }

    fn report(&self, failure: &str, diagnostics: &[Diagnostic]) -> PyResult<()> {
        if !diagnostics.is_empty() {
            let text = render_report(&self.get().ctx, diagnostics).to_string();
            let list: Vec<_> = diagnostics.iter().collect();
            self.call_method1("_report", (list.wrap(self)?, failure, text))?;
        }
        Ok(())
    }

    fn check<T>(&self, failure: &str, outcome: bindings::Result<T>) -> PyResult<T> {
        outcome.map_err(|error| match error {
            CallError::Diagnostics(diagnostics) => self
                .report(failure, &diagnostics)
                .err()
                .unwrap_or_else(|| PyRuntimeError::new_err(failure.to_owned())),
            CallError::OutOfRange { .. } => PyIndexError::new_err(error.to_string()),
            CallError::Misuse(message) => PyValueError::new_err(message),
            CallError::Erased(_) | CallError::Internal(_) => {
                PyRuntimeError::new_err(error.to_string())
            }
        })
    }
}

/// A diagnostic becomes the arguments of `tilir.ir.Diagnostic`.
impl Wrap for &Diagnostic {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let notes: Vec<_> = self.notes().iter().collect();
        let (location, notes) = (self.loc().wrap(context)?, notes.wrap(context)?);
        let text = self.render(&context.get().ctx).to_string();
        let fields = (self.severity().to_string(), location, self.message(), notes, text);
        Ok(fields.into_pyobject(context.py())?.into_any())
    }
}

#[derive(FromPyObject)]
enum Text {
    Bytes(PyBackedBytes),
    Str(String),
}

#[pymethods]
impl Context {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> Self {
        let ctx = registry().context();
        Self {
            work: Mutex::new(Workspace::new(&ctx)),
            ctx,
            parsed: Mutex::default(),
            operations: Mutex::default(),
        }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        scope::enter(slf.as_any(), &slf, |_| {});
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: Object<'_>) -> PyResult<()> {
        scope::exit(slf)
    }

    #[getter]
    fn get_allow_unregistered_dialects(&self) -> bool {
        self.ctx.allows_unregistered_dialects()
    }

    #[setter]
    fn set_allow_unregistered_dialects(&self, allow: bool) {
        self.ctx.set_allows_unregistered_dialects(allow);
    }

    fn enable_multithreading(&self, enable: bool) {
        self.ctx.set_uses_threads(enable);
    }

    fn is_registered_operation(&self, operation_name: String) -> bool {
        self.ctx.op_def(&operation_name).is_some()
    }

    /// Raises if the context can have no op of this name.
    fn _check_op_name(slf: &Bound<'_, Self>, name: String) -> PyResult<()> {
        slf.run(|work| work.state(&name, Loc::UNKNOWN).map(drop))
    }

    fn _emit_error(slf: &Bound<'_, Self>, location: Object<'_>, message: String) -> PyResult<()> {
        slf.report("", &[Diagnostic::new(Severity::Error, Loc::unwrap(&location, slf)?, message)])
    }

    /// The type or attribute that a text spells. Each text is read once.
    fn _parse<'py>(slf: &Bound<'py, Self>, text: String, is_type: bool) -> PyResult<Object<'py>> {
        let (this, key) = (slf.get(), (text, is_type));
        let cache = || this.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&key).copied();
        let read = || match is_type {
            true => tilir_ir::parse::parse_type(&this.ctx, &key.0).map(Part::Type),
            false => tilir_ir::parse::parse_attr(&this.ctx, &key.0).map(Part::Attr),
        };
        let failure = if is_type { "Unable to parse type" } else { "Unable to parse attribute" };
        let part = slf.check(failure, guarded(|| Ok(known.map_or_else(read, Ok)?)))?;
        if known.is_none() {
            cache().insert(key, part);
        }
        match part {
            Part::Type(ty) => ty.wrap(slf),
            Part::Attr(attr) => attr.wrap(slf),
        }
    }

    fn _read<'py>(
        slf: &Bound<'py, Self>,
        text: Text,
        name: String,
        as_module: bool,
    ) -> PyResult<Bound<'py, Operation>> {
        let source = match text {
            Text::Bytes(bytes) => Source::new(name, bytes),
            Text::Str(text) => Source::new(name, text),
        };
        read(slf, &source, as_module)
    }

    fn _read_file<'py>(slf: &Bound<'py, Self>, path: PathBuf) -> PyResult<Bound<'py, Operation>> {
        let uses_threads = slf.get().ctx.uses_threads();
        let source = slf.py().detach(|| driver::read_file_with_threading(&path, uses_threads));
        let source = source.map_err(|error| {
            std::io::Error::new(error.kind(), format!("cannot read '{}': {error}", path.display()))
        })?;
        read(slf, &source, true)
    }
}

fn read<'py>(
    context: &Bound<'py, Context>,
    source: &Arc<Source>,
    as_module: bool,
) -> PyResult<Bound<'py, Operation>> {
    let what = if as_module { "module" } else { "operation" };
    let failure = format!("Unable to parse {what} assembly");
    let (root, warnings) = context.run_long(&failure, |work| work.read(source, as_module))?;
    context.report(&failure, &warnings)?;
    Operation::wrap(context, root)
}

/// An id and the context in which it means something.
pub struct Handle<Id> {
    pub context: Py<Context>,
    pub id: Id,
}

impl<Id: Clone + Send> Handle<Id> {
    pub fn new(context: &Bound<'_, Context>, id: Id) -> Self {
        Self { context: context.clone().unbind(), id }
    }

    pub fn copy(&self, py: Python<'_>) -> Self {
        Self::new(self.context(py), self.id.clone())
    }

    pub fn context<'a, 'py>(&'a self, py: Python<'py>) -> &'a Bound<'py, Context> {
        self.context.bind(py)
    }

    pub fn ctx(&self) -> &Arc<tilir_ir::Context> {
        &self.context.get().ctx
    }

    /// The id, for use in `context`.
    pub fn id_in(&self, context: &Bound<'_, Context>) -> PyResult<Id> {
        if !self.context.is(context) {
            return Err(PyValueError::new_err("an argument belongs to another Context"));
        }
        Ok(self.id.clone())
    }

    /// See [`Session::run`].
    pub fn run<T>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut Workspace, Id) -> bindings::Result<T> + Send,
    ) -> PyResult<T> {
        let id = self.id.clone();
        self.context(py).run(|work| job(work, id))
    }

    /// The Python object for what a job finds.
    pub fn get<'py, T: Wrap>(
        &self,
        py: Python<'py>,
        job: impl FnOnce(&mut Workspace, Id) -> bindings::Result<T> + Send,
    ) -> PyResult<Object<'py>> {
        self.run(py, job)?.wrap(self.context(py))
    }

    /// The ids in an argument, which must be of this context.
    pub fn argument<T: Unwrap>(&self, object: &Object<'_>) -> PyResult<T> {
        T::unwrap(object, self.context(object.py()))
    }
}

impl<Id: PartialEq> PartialEq for Handle<Id> {
    fn eq(&self, other: &Self) -> bool {
        self.context.is(&other.context) && self.id == other.id
    }
}

impl<Id: Hash> Hash for Handle<Id> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
