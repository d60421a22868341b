//! What `with` makes current in a thread: a context, a location and an insertion point.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use tilir_ir::{AttrId, Loc, Position};

use crate::attributes::Attribute;
use crate::blocks::Block;
use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, expected};
use crate::operation::{Operation, OperationBase};

pub struct Frame {
    entered: Py<PyAny>,
    context: Py<Context>,
    loc: Option<Loc>,
    /// The object that `loc` came from, if any.
    location: Option<Py<Location>>,
    insertion_point: Option<Py<InsertionPoint>>,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

/// Starts a frame. Within one context it keeps what `change` does not replace.
pub fn enter(entered: &Object<'_>, context: &Bound<'_, Context>, change: impl FnOnce(&mut Frame)) {
    let py = entered.py();
    FRAMES.with_borrow_mut(|frames| {
        let outer = frames.last().filter(|outer| outer.context.is(context));
        let mut frame = Frame {
            entered: entered.clone().unbind(),
            context: context.clone().unbind(),
            loc: outer.and_then(|outer| outer.loc),
            location: outer.and_then(|outer| Some(outer.location.as_ref()?.clone_ref(py))),
            insertion_point: outer.and_then(|it| Some(it.insertion_point.as_ref()?.clone_ref(py))),
        };
        // What it replaces is still held by the outer frame, so no finalizer runs here.
        change(&mut frame);
        frames.push(frame);
    });
}

/// Starts a frame in which new ops get `loc`.
pub fn enter_loc(entered: &Object<'_>, context: &Bound<'_, Context>, loc: Loc) {
    enter(entered, context, |frame| (frame.loc, frame.location) = (Some(loc), None));
}

pub fn exit(entered: &Object<'_>) -> PyResult<()> {
    let frame = FRAMES.with_borrow_mut(|frames| frames.pop_if(|frame| frame.entered.is(entered)));
    frame.map(drop).ok_or_else(|| PyRuntimeError::new_err("a `with` was left out of order"))
}

/// The current `"context"`, `"location"` or `"insertion_point"`.
#[pyfunction]
pub fn current(py: Python<'_>, what: String) -> PyResult<Option<Py<PyAny>>> {
    let mut bare_loc = None;
    let found = FRAMES.with_borrow(|frames| {
        let frame = frames.last()?;
        Some(match &*what {
            "location" => {
                bare_loc = frame.loc.map(|loc| Handle::new(frame.context.bind(py), loc));
                frame.location.as_ref()?.clone_ref(py).into_any()
            }
            "insertion_point" => frame.insertion_point.as_ref()?.clone_ref(py).into_any(),
            _ => frame.context.clone_ref(py).into_any(),
        })
    });
    match (found, bare_loc) {
        (None, Some(loc)) => Ok(Some(Py::new(py, Location(loc))?.into_any())),
        (found, _) => Ok(found),
    }
}

/// The context that is given, or else the current one.
pub fn resolve<'py>(
    py: Python<'py>,
    given: Option<Bound<'py, Context>>,
) -> PyResult<Bound<'py, Context>> {
    let current = || FRAMES.with_borrow(|frames| Some(frames.last()?.context.bind(py).clone()));
    given.or_else(current).ok_or_else(|| {
        PyRuntimeError::new_err("no Context is current: pass one, or use `with Context():`")
    })
}

/// Where a new op goes.
pub struct Site<'py> {
    pub context: Bound<'py, Context>,
    pub loc: Loc,
    pub position: Option<Position>,
}

impl<'py> Site<'py> {
    /// From a builder's `loc` and `ip`, or else from the current ones. `ip=False` asks for no block.
    pub fn new(
        py: Python<'py>,
        loc: Option<&Object<'py>>,
        ip: Option<&Object<'py>>,
    ) -> PyResult<Self> {
        let (loc, ip) = (loc.filter(|loc| !loc.is_none()), ip.filter(|ip| !ip.is_none()));
        let is_detached = ip.is_some_and(|ip| ip.is(PyBool::new(py, false)));
        let loc = loc.map(|loc| loc.cast::<Location>()).transpose()?.map(|loc| &loc.get().0);
        let ip = ip.filter(|_| !is_detached).map(|ip| ip.cast::<InsertionPoint>()).transpose()?;
        let ip = ip.map(|ip| &ip.get().0);
        let given = loc.map(|loc| loc.context(py)).or(ip.map(|ip| ip.context(py)));
        let context = resolve(py, given.cloned())?;
        let (current_loc, current_position) = FRAMES.with_borrow(|frames| {
            let Some(frame) = frames.last().filter(|frame| frame.context.is(&context)) else {
                return (None, None);
            };
            let position = frame.insertion_point.as_ref().map(|ip| ip.get().0.id);
            (frame.loc, position.filter(|_| !is_detached))
        });
        let position = ip.map(|ip| ip.id_in(&context)).transpose()?.or(current_position);
        let loc = loc.map(|loc| loc.id).or(current_loc).unwrap_or(Loc::UNKNOWN);
        Ok(Self { context, loc, position })
    }
}

/// `tilir.ir.Location`. A position in a text becomes an attribute only when that is asked for.
#[pyclass(frozen, subclass, eq, hash, module = "tilir.ir")]
pub struct Location(Handle<Loc>);

impl Location {
    fn attr_id(&self) -> AttrId {
        self.0.id.to_attr(self.0.ctx())
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.0.context.is(&other.0.context) && self.attr_id() == other.attr_id()
    }
}

impl Hash for Location {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.attr_id().hash(state);
    }
}

#[pymethods]
impl Location {
    #[new]
    fn new(py: Python<'_>, attribute: &Attribute) -> PyResult<Self> {
        if attribute.view().as_location().is_none() {
            return Err(PyValueError::new_err("the attribute is not a location"));
        }
        Ok(Self(Handle::new(attribute.0.context(py), Loc::from_attr(attribute.0.id))))
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        let context = slf.get().0.context(slf.py());
        enter(slf.as_any(), context, |frame| {
            (frame.loc, frame.location) = (Some(slf.get().0.id), Some(slf.clone().unbind()));
        });
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: Object<'_>) -> PyResult<()> {
        exit(slf)
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    #[getter]
    fn attr<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.attr_id().wrap(self.0.context(py))
    }
}

impl Wrap for Loc {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        Ok(Bound::new(context.py(), Location(Handle::new(context, self)))?.into_any())
    }
}

impl Unwrap for Loc {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        object.cast::<Location>()?.get().0.id_in(context)
    }
}

/// `tilir.ir.InsertionPoint`: the end of a block, or the place before an op.
#[pyclass(frozen, subclass, module = "tilir.ir")]
pub struct InsertionPoint(Handle<Position>);

impl InsertionPoint {
    pub fn at(context: &Bound<'_, Context>, position: Position) -> PyResult<Self> {
        context.run(|work| work.block_at(position).map(drop))?;
        Ok(Self(Handle::new(context, position)))
    }
}

#[pymethods]
impl InsertionPoint {
    #[new]
    #[pyo3(signature = (block=None, *, beforeOperation=None))]
    #[allow(non_snake_case, reason = "MLIR's name for the parameter")]
    fn new(block: Option<Object<'_>>, beforeOperation: Option<Object<'_>>) -> PyResult<Self> {
        let missing = || pyo3::exceptions::PyTypeError::new_err("expected a Block or an operation");
        let target = block.or(beforeOperation).ok_or_else(missing)?;
        let py = target.py();
        if let Ok(block) = target.cast::<Block>() {
            Self::at(block.get().0.context(py), Position::End(block.get().0.id))
        } else if let Ok(op) = target.cast::<OperationBase>() {
            let op = op.get().handle()?;
            Self::at(op.context(py), Position::Before(op.id))
        } else {
            Err(expected("a Block or an operation", &target))
        }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        let context = slf.get().0.context(slf.py());
        enter(slf.as_any(), context, |frame| frame.insertion_point = Some(slf.clone().unbind()));
        slf
    }

    // With `**`, PyO3 passes the tuple on instead of copying it.
    #[pyo3(signature = (*_exception, **_unused))]
    fn __exit__(
        slf: &Bound<'_, Self>,
        _exception: &Object<'_>,
        _unused: Option<&Object<'_>>,
    ) -> PyResult<()> {
        exit(slf)
    }

    #[getter]
    fn block<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, position| Ok(work.block_at(position)?.id()))
    }

    #[getter]
    fn ref_operation<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Operation>>> {
        let Position::Before(op) = self.0.id else { return Ok(None) };
        Operation::wrap(self.0.context(py), op).map(Some)
    }

    fn insert(&self, operation: Object<'_>) -> PyResult<()> {
        let op = self.0.argument(&operation)?;
        self.0.run(operation.py(), |work, position| match work.op(op)?.block() {
            Some(_) => {
                Err(driver::bindings::CallError::misuse("the operation is in a block already"))
            }
            None => work.place(op, position),
        })
    }
}
