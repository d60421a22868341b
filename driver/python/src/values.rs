//! Values and their uses.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use driver::bindings::{self, CallError, Workspace};
use pyo3::exceptions::{PyAttributeError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilir_ir::decl::Arity;
use tilir_ir::{Definition, OpId, PrintOptions, ValueId, Values};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, expected, imported};
use crate::lists::{Items, List};
use crate::operation::OperationBase;

/// Until a caster is registered, making a value need not look at its type.
static HAS_CASTERS: AtomicBool = AtomicBool::new(false);

/// Makes values look for a caster from now on.
#[pyfunction]
pub fn enable_value_casters() {
    HAS_CASTERS.store(true, Ordering::Relaxed);
}

/// The result of an op, or the argument of a block. It gets that in `__init__`, which a subclass may
/// call with any value.
#[pyclass(frozen, subclass, eq, hash, module = "tilir.ir")]
#[derive(Default, PartialEq)]
pub struct Value(OnceLock<Handle<ValueId>>);

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.get().hash(state);
    }
}

fn definition(work: &Workspace, value: ValueId) -> bindings::Result<Definition<'_>> {
    work.value(value)?.definition().ok_or(CallError::Erased("value"))
}

impl Value {
    fn handle(&self) -> PyResult<&Handle<ValueId>> {
        self.0.get().ok_or_else(|| PyRuntimeError::new_err("Value.__init__ has not been called"))
    }

    /// Its position among the results or the arguments, and whether it is a result.
    fn place(&self, py: Python<'_>) -> PyResult<(usize, bool)> {
        self.handle()?.run(py, |work, id| match definition(work, id)? {
            Definition::Result(_, index) => Ok((index, true)),
            Definition::Argument(_, index) => Ok((index, false)),
        })
    }

    fn cast_from(&self, py: Python<'_>, value: &Self, to_result: bool) -> PyResult<()> {
        if value.place(py)?.1 != to_result {
            let class = if to_result { "OpResult" } else { "BlockArgument" };
            return Err(PyValueError::new_err(format!("Cannot cast the value to {class}")));
        }
        self.__init__(py, value)
    }
}

#[pymethods]
impl Value {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> Self {
        Self::default()
    }

    fn __init__(&self, py: Python<'_>, value: &Self) -> PyResult<()> {
        let handle = value.handle()?;
        match self.0.get_or_init(|| handle.copy(py)) == handle {
            true => Ok(()),
            false => Err(PyRuntimeError::new_err("the object stands for another value already")),
        }
    }

    /// Allows annotations such as `Value[RankedTensorType]`.
    #[classmethod]
    fn __class_getitem__<'py>(class: Bound<'py, PyType>, _item: Object<'_>) -> Bound<'py, PyType> {
        class
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let text = slf.get().handle()?.run(slf.py(), |work, id| work.describe(id))?;
        Ok(format!("{}({text})", slf.get_type().name()?))
    }

    fn dump(slf: &Bound<'_, Self>) -> PyResult<()> {
        let text = slf.get().handle()?.run(slf.py(), |work, id| work.describe(id))?;
        imported!(slf.py(), "_classes", "dump")?.call1((text,)).map(drop)
    }

    #[getter]
    fn context(&self) -> PyResult<&Py<Context>> {
        Ok(&self.handle()?.context)
    }

    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| Ok(work.value(id)?.type_id()))
    }

    #[getter]
    fn location<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| Ok(work.value(id)?.loc()))
    }

    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| match definition(work, id)? {
            Definition::Result(op, _) => Ok(crate::lists::Entity::Op(op.id())),
            Definition::Argument(block, _) => Ok(crate::lists::Entity::Block(block.id())),
        })
    }

    #[getter]
    fn uses<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let uses: Vec<_> = self.handle()?.run(py, |work, id| {
            Ok(work.value(id)?.uses().map(|it| (it.user().id(), it.index())).collect())
        })?;
        let context = self.handle()?.context(py);
        let operand = |(op, number)| OpOperand { user: Handle::new(context, op), number };
        Ok(pyo3::types::PyList::new(py, uses.into_iter().map(operand))?.try_iter()?.into_any())
    }

    #[pyo3(signature = (state=None, use_local_scope=false, use_name_loc_as_prefix=false))]
    fn get_name(
        &self,
        py: Python<'_>,
        state: Option<Object<'_>>,
        use_local_scope: bool,
        use_name_loc_as_prefix: bool,
    ) -> PyResult<String> {
        _ = use_name_loc_as_prefix;
        // The first parameter is `use_local_scope`, or an `AsmState`, which is true if it has that flag.
        let local_scope = use_local_scope || state.map_or(Ok(false), |it| it.is_truthy())?;
        let options = PrintOptions { local_scope, ..PrintOptions::default() };
        self.handle()?.run(py, |work, id| Ok(work.value(id)?.name(&options)))
    }

    fn set_type(&self, r#type: Object<'_>) -> PyResult<()> {
        let ty = self.handle()?.argument(&r#type)?;
        self.handle()?.run(r#type.py(), |work, id| {
            match definition(work, id)? {
                Definition::Result(op, _) => work.note_edit(op.id()),
                Definition::Argument(block, _) => work.note_block_edit(block.id()),
            }
            work.ir.set_type(id, ty);
            Ok(())
        })
    }

    fn replace_all_uses_with(&self, other: Object<'_>) -> PyResult<()> {
        let new = self.handle()?.argument(&other)?;
        self.handle()?.run(other.py(), |work, old| work.replace_uses(old, new, |_| true))
    }

    fn replace_all_uses_except(&self, with_: Object<'_>, exceptions: Object<'_>) -> PyResult<()> {
        let new = self.handle()?.argument(&with_)?;
        let kept: Vec<OpId> = match exceptions.is_instance_of::<OperationBase>() {
            true => vec![self.handle()?.argument(&exceptions)?],
            false => self.handle()?.argument(&exceptions)?,
        };
        self.handle()?
            .run(with_.py(), |work, old| work.replace_uses(old, new, |user| !kept.contains(&user)))
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.id.wrap(self.handle()?.context(py))
    }
}

/// A value that an op defines.
#[pyclass(frozen, subclass, extends = Value, module = "tilir.ir")]
pub struct OpResult;

#[pymethods]
impl OpResult {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Value::default()).add_subclass(Self)
    }

    fn __init__(slf: &Bound<'_, Self>, value: &Value) -> PyResult<()> {
        slf.as_super().get().cast_from(slf.py(), value, true)
    }

    #[staticmethod]
    fn isinstance(other_value: &Bound<'_, Value>) -> PyResult<bool> {
        Ok(other_value.get().place(other_value.py())?.1)
    }

    #[getter]
    fn result_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(slf.as_super().get().place(slf.py())?.0)
    }
}

/// A value that a block receives.
#[pyclass(frozen, subclass, extends = Value, module = "tilir.ir")]
pub struct BlockArgument;

#[pymethods]
impl BlockArgument {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Value::default()).add_subclass(Self)
    }

    fn __init__(slf: &Bound<'_, Self>, value: &Value) -> PyResult<()> {
        slf.as_super().get().cast_from(slf.py(), value, false)
    }

    #[staticmethod]
    fn isinstance(other_value: &Bound<'_, Value>) -> PyResult<bool> {
        OpResult::isinstance(other_value).map(|is_result| !is_result)
    }

    #[getter]
    fn arg_number(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(slf.as_super().get().place(slf.py())?.0)
    }

    fn set_location(slf: &Bound<'_, Self>, loc: Object<'_>) -> PyResult<()> {
        let handle = slf.as_super().get().handle()?;
        let loc = handle.argument(&loc)?;
        handle.run(slf.py(), |work, id| {
            definition(work, id).map(drop).map(|()| work.ir.set_argument_loc(id, loc))
        })
    }
}

/// One use of a value.
#[pyclass(frozen, module = "tilir.ir")]
pub struct OpOperand {
    user: Handle<OpId>,
    #[pyo3(get, name = "operand_number")]
    number: usize,
}

#[pymethods]
impl OpOperand {
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.user.id.wrap(self.user.context(py))
    }
}

/// A property of an op's class: a declared group of operands or results.
#[pyclass(frozen, module = "tilir._core")]
pub struct ValueGroup {
    of_results: bool,
    index: usize,
    arity: Arity,
}

#[pymethods]
impl ValueGroup {
    /// The arity is as in MLIR's `_ODS_OPERAND_SEGMENTS`.
    #[new]
    fn new(of_results: bool, index: usize, arity: i8) -> Self {
        let arity = match arity {
            1 => Arity::One,
            0 => Arity::Optional,
            _ => Arity::Variadic,
        };
        Self { of_results, index, arity }
    }

    fn __get__<'py>(
        slf: &Bound<'py, Self>,
        view: &Object<'py>,
        _class: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        if view.is_none() {
            return Ok(slf.clone().into_any());
        }
        let (py, this, op) = (slf.py(), slf.get(), view.cast::<OperationBase>()?.get().handle()?);
        match this.arity {
            Arity::One => {
                op.get(py, |work, op| bindings::item(this.values(work, op)?, 0).map(Classified::of))
            }
            Arity::Optional => {
                op.get(py, |work, op| Ok(this.values(work, op)?.next().map(Classified::of)))
            }
            Arity::Variadic => op.get(py, |work, op| {
                Ok(this.values(work, op)?.map(Classified::of).collect::<Vec<_>>())
            }),
        }
    }

    fn __set__(&self, _view: &Object<'_>, _value: &Object<'_>) -> PyResult<()> {
        Err(PyAttributeError::new_err("it is read-only; an operand is set through `op.operands`"))
    }
}

impl ValueGroup {
    fn values<'w>(&self, work: &'w Workspace, op: OpId) -> bindings::Result<Values<'w>> {
        let (op, index) = (work.op(op)?, self.index);
        let signature = op.def().signature;
        let groups = if self.of_results { signature.results } else { signature.operands };
        bindings::position(index as isize, groups.len())?;
        Ok(if self.of_results { op.result_group(index) } else { op.operand_group(index) })
    }
}

/// A value, with what decides its class.
struct Classified {
    id: ValueId,
    is_result: bool,
}

impl Classified {
    fn of(value: tilir_ir::Value<'_>) -> Self {
        Self { id: value.id(), is_result: value.defining_op().is_some() }
    }
}

impl Wrap for ValueId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        context.run(|work| Ok(Classified::of(work.ir.value(self))))?.wrap(context)
    }
}

impl Wrap for Classified {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let (py, Self { id, is_result }) = (context.py(), self);
        let base = PyClassInitializer::from(Value(Handle::new(context, id).into()));
        let value = match is_result {
            true => Bound::new(py, base.add_subclass(OpResult))?.into_any(),
            false => Bound::new(py, base.add_subclass(BlockArgument))?.into_any(),
        };
        match HAS_CASTERS.load(Ordering::Relaxed) {
            true => imported!(py, "_classes", "cast_value")?.call1((value,)),
            false => Ok(value),
        }
    }
}

/// A value, or an op or a list of results with exactly one.
impl Unwrap for ValueId {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        if let Ok(value) = object.cast::<Value>() {
            return value.get().handle()?.id_in(context);
        }
        let op = match (object.cast::<OperationBase>(), object.cast::<Items>()) {
            (Ok(op), _) => op.get().handle()?.id_in(context)?,
            (_, Ok(items)) => match items.get().0.id_in(context)? {
                List::Results(op) => op,
                _ => return Err(expected("a Value", object)),
            },
            _ => return Err(expected("a Value", object)),
        };
        context.run(|work| only_result(work, op))
    }
}

pub fn only_result(work: &Workspace, op: OpId) -> bindings::Result<ValueId> {
    let op = work.op(op)?;
    match op.num_results() {
        1 => Ok(op.only_result().id()),
        count => {
            Err(CallError::misuse(format_args!("'{}' has {count} results, not one", op.name())))
        }
    }
}

/// The values of a variadic operand: a sequence of values, or the results of an op.
pub fn value_group(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Vec<ValueId>> {
    match object.cast::<OperationBase>() {
        Ok(op) => {
            let op = op.get().handle()?.id_in(context)?;
            context.run(|work| Ok(work.op(op)?.results().ids().into_vec()))
        }
        Err(_) if object.is_none() => Ok(Vec::new()),
        Err(_) => Vec::unwrap(object, context),
    }
}
