//! Operations, their views, and symbol tables.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use driver::bindings::{self, CallError, Walker};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType, PyWeakrefReference};
use tilir_ir::{Attr, AttrId, NamedAttr, Op, OpId, Position, ValueId};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, expected, imported, print_options};
use crate::lists::List;
use crate::scope::{self, Site};
use crate::values::only_result;

/// The most regions of one op; a wrong count must not take all memory.
const MAX_REGIONS: usize = 1 << 20;

/// What `Operation` and `OpView` have in common. A view gets its op in `__init__`.
#[pyclass(frozen, subclass, eq, hash, name = "_OperationBase", module = "tilir.ir")]
#[derive(Default, PartialEq)]
pub struct OperationBase(OnceLock<Handle<OpId>>);

impl Hash for OperationBase {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.get().hash(state);
    }
}

impl OperationBase {
    pub fn handle(&self) -> PyResult<&Handle<OpId>> {
        self.0.get().ok_or_else(|| PyRuntimeError::new_err("OpView.__init__ has not been called"))
    }

    pub fn attach(&self, op: Handle<OpId>) -> PyResult<()> {
        self.0.set(op).map_err(|_| PyRuntimeError::new_err("the OpView has an operation already"))
    }

    fn read<'py, T: Wrap>(
        &self,
        py: Python<'py>,
        read: impl FnOnce(Op<'_>) -> T + Send,
    ) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| work.op(id).map(read))
    }

    fn edit(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut tilir_ir::Ir, OpId) + Send,
    ) -> PyResult<()> {
        self.handle()?.run(py, |work, id| {
            work.op(id)?;
            work.note_edit(id);
            edit(&mut work.ir, id);
            Ok(())
        })
    }

    fn move_to(&self, other: &Object<'_>, position: fn(OpId) -> Position) -> PyResult<()> {
        let position = position(self.handle()?.argument(other)?);
        self.handle()?.run(other.py(), |work, id| work.place(id, position))
    }
}

#[pymethods]
impl OperationBase {
    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.get_asm(py, false, None)
    }

    #[pyo3(signature = (binary=false, **options))]
    fn get_asm<'py>(
        &self,
        py: Python<'py>,
        binary: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (handle, options) = (self.handle()?, print_options(options)?);
        let (cx, id) = (handle.context(py), handle.id);
        match binary {
            true => cx.run_long("Unable to print", |work| work.print(id, &options))?[..].wrap(cx),
            false => cx.run_long("Unable to print", |work| work.text(id, &options))?[..].wrap(cx),
        }
    }

    #[pyo3(signature = (state=None, file=None, binary=false, **options))]
    fn print<'py>(
        &self,
        py: Python<'py>,
        state: Option<Object<'py>>,
        file: Option<Object<'py>>,
        binary: bool,
        options: Option<Bound<'py, PyDict>>,
    ) -> PyResult<()> {
        let options = options.unwrap_or_else(|| PyDict::new(py));
        if let Some(state) = state {
            options.set_item("use_local_scope", state.getattr("use_local_scope")?)?;
        }
        let file = file.map_or_else(|| py.import("sys")?.getattr("stdout"), Ok)?;
        file.call_method1("write", (self.get_asm(py, binary, Some(&options))?,)).map(drop)
    }

    #[pyo3(signature = (file, desired_version=None))]
    fn write_bytecode(&self, file: Object<'_>, desired_version: Option<u64>) -> PyResult<()> {
        let (Handle { context, id }, py) = (self.handle()?, file.py());
        let encode = |work: &mut bindings::Workspace| work.bytecode(*id, desired_version);
        let bytes = context.bind(py).run_long("Unable to write bytecode", encode)?;
        file.call_method1("write", (bytes,)).map(drop)
    }

    fn write_tosa(&self, file: Object<'_>) -> PyResult<()> {
        let (Handle { context, id }, py) = (self.handle()?, file.py());
        let encode = |work: &mut bindings::Workspace| work.flatbuffer(*id);
        let bytes = context.bind(py).run_long("Unable to write a TOSA file", encode)?;
        file.call_method1("write", (bytes,)).map(drop)
    }

    fn dump(slf: &Bound<'_, Self>) -> PyResult<()> {
        imported!(slf.py(), "_classes", "dump")?.call1((slf,)).map(drop)
    }

    fn verify(&self, py: Python<'_>) -> PyResult<bool> {
        let Handle { context, id } = self.handle()?;
        let check = |work: &mut bindings::Workspace| work.verify(*id);
        context.bind(py).run_long("Verification failed", check).map(|()| true)
    }

    #[getter]
    fn context(&self) -> PyResult<&Py<Context>> {
        Ok(&self.handle()?.context)
    }

    #[getter]
    fn operation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Operation>> {
        let handle = self.handle()?;
        Operation::wrap(handle.context(py), handle.id)
    }

    #[getter]
    fn opview<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        match slf.is_instance_of::<OpView>() {
            true => Ok(slf.clone().into_any()),
            false => slf.get().read(slf.py(), |op| op.id()),
        }
    }

    #[getter]
    fn name<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| op.name().to_owned())
    }

    #[getter]
    fn get_location<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| op.loc())
    }

    #[setter]
    fn set_location(&self, location: Object<'_>) -> PyResult<()> {
        let loc = self.handle()?.argument(&location)?;
        self.edit(location.py(), |ir, op| ir.set_loc(op, loc))
    }

    #[getter]
    fn attributes<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        imported!(slf.py(), "ir", "OpAttributeMap")?.call1((slf,))
    }

    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| List::Operands(op.id()))
    }

    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| List::Results(op.id()))
    }

    #[getter]
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| List::Regions(op.id()))
    }

    #[getter]
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| List::Successors(op.id()))
    }

    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| only_result(work, id))
    }

    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, Operation>>> {
        let handle = self.handle()?;
        let parent = handle.run(py, |work, id| Ok(work.op(id)?.parent().map(Op::id)))?;
        parent.map(|op| Operation::wrap(handle.context(py), op)).transpose()
    }

    #[getter]
    fn block<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| Ok(work.block_at(Position::Before(id))?.id()))
    }

    #[getter]
    fn attached<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.read(py, |op| op.block().is_some())
    }

    fn erase(&self, py: Python<'_>) -> PyResult<()> {
        self.handle()?.run(py, |work, id| work.erase(id))
    }

    fn detach_from_parent<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.handle()?.get(py, |work, id| {
            work.block_at(Position::Before(id))?;
            work.note_move(id);
            work.ir.detach(id);
            Ok(id)
        })
    }

    fn move_before(&self, other: Object<'_>) -> PyResult<()> {
        self.move_to(&other, Position::Before)
    }

    fn move_after(&self, other: Object<'_>) -> PyResult<()> {
        self.move_to(&other, Position::After)
    }

    fn is_before_in_block(&self, other: Object<'_>) -> PyResult<bool> {
        let later = self.handle()?.argument(&other)?;
        self.handle()?.run(other.py(), |work, id| work.is_before(id, later))
    }

    fn replace_uses_of_with(&self, of: Object<'_>, with_: Object<'_>) -> PyResult<()> {
        let handle = self.handle()?;
        let (old, new) = (handle.argument(&of)?, handle.argument(&with_)?);
        handle.run(of.py(), |work, id| work.replace_uses(old, new, |user| user == id))
    }

    #[pyo3(signature = (ip=None))]
    fn clone<'py>(&self, py: Python<'py>, ip: Option<Object<'py>>) -> PyResult<Object<'py>> {
        let site = Site::new(py, Some(&self.get_location(py)?), ip.as_ref())?;
        let position = site.position;
        self.handle()?.get(py, |work, id| {
            let copy = work.clone_op(id)?;
            position.map_or(Ok(()), |position| work.place(copy, position)).map(|()| copy)
        })
    }

    /// The order and the callback's answers are those of `WalkOrder` and `WalkResult`.
    #[pyo3(signature = (callback, walk_order=1))]
    fn walk(&self, callback: Object<'_>, walk_order: u8) -> PyResult<()> {
        const PRE_ORDER: u8 = 0;
        const INTERRUPT: u8 = 1;
        const SKIP: u8 = 2;
        let (py, handle) = (callback.py(), self.handle()?);
        let mut walker = handle
            .run(py, |work, id| Ok(Walker::new(work.op(id)?.id(), walk_order == PRE_ORDER)))?;
        while let Some(op) = handle.run(py, |work, _| Ok(walker.next(&work.ir)))? {
            match callback.call1((Operation::wrap(handle.context(py), op)?,))?.extract()? {
                Some(INTERRUPT) => break,
                Some(SKIP) => walker.skip_regions(),
                _ => {}
            }
        }
        Ok(())
    }

    #[getter]
    fn _is_erased(&self, py: Python<'_>) -> PyResult<bool> {
        self.handle()?.run(py, |work, id| Ok(work.op(id).is_err()))
    }

    fn _attribute<'py>(&self, py: Python<'py>, name: Cow<'_, str>) -> PyResult<Object<'py>> {
        self.read(py, |op| op.attr(&name).map(Attr::id))
    }

    fn _attributes<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let entry = |(name, attr): (&[u8], Attr<'_>)| {
            (String::from_utf8_lossy(name).into_owned(), attr.id())
        };
        self.read(py, |op| op.attrs().into_iter().map(entry).collect::<Vec<_>>())
    }

    /// Sets an attribute, or removes it for `None`.
    fn _set_attribute(&self, name: Cow<'_, str>, value: Object<'_>) -> PyResult<()> {
        let attr: Option<AttrId> = self.handle()?.argument(&value)?;
        if name.is_empty() {
            return Err(PyValueError::new_err("an attribute needs a name"));
        }
        self.edit(value.py(), |ir, op| match attr {
            Some(attr) => ir.set_attr(op, &name, attr),
            None => ir.remove_attr(op, &name),
        })
    }

    /// Gives a named op of linalg its body.
    fn _add_implied_body(&self, py: Python<'_>) -> PyResult<()> {
        let mut outcome = Ok(());
        self.edit(py, |ir, op| outcome = tilir_linalg::build::complete(ir, op))?;
        outcome.map_err(|error| PyValueError::new_err(error.message().to_owned()))
    }
}

/// An operation, whatever its kind.
#[pyclass(frozen, weakref, extends = OperationBase, module = "tilir.ir")]
pub struct Operation;

impl Operation {
    /// The object of an op. There is one at a time, since scripts for ptoas compare them with `is`.
    pub fn wrap<'py>(context: &Bound<'py, Context>, op: OpId) -> PyResult<Bound<'py, Self>> {
        let py = context.py();
        // The lock is not held while an object is made, which may run finalizers.
        let known = || context.get().operations.lock().unwrap_or_else(PoisonError::into_inner);
        let alive = known().get(op.index()).and_then(|weak| weak.as_ref()?.bind(py).upgrade());
        if let Some(operation) = alive {
            return Ok(operation.cast_into()?);
        }
        let base = OperationBase(Handle::new(context, op).into());
        let operation = Bound::new(py, PyClassInitializer::from(base).add_subclass(Self))?;
        let weak = PyWeakrefReference::new(&operation)?;
        let mut known = known();
        if known.len() <= op.index() {
            known.resize_with(op.index() + 1, || None);
        }
        known[op.index()] = Some(weak.unbind());
        Ok(operation)
    }
}

#[pymethods]
impl Operation {
    #[staticmethod]
    #[pyo3(signature = (name, results=None, operands=None, attributes=None, successors=None, regions=0, loc=None, ip=None, infer_type=false))]
    #[allow(clippy::too_many_arguments, reason = "MLIR's parameters")]
    fn create<'py>(
        py: Python<'py>,
        name: Cow<'_, str>,
        results: Option<Object<'py>>,
        operands: Option<Object<'py>>,
        attributes: Option<Bound<'py, PyDict>>,
        successors: Option<Object<'py>>,
        regions: usize,
        loc: Option<Object<'py>>,
        ip: Option<Object<'py>>,
        infer_type: bool,
    ) -> PyResult<Object<'py>> {
        fn list<T: Unwrap>(given: Option<Object<'_>>, cx: &Bound<'_, Context>) -> PyResult<Vec<T>> {
            given.map_or(Ok(Vec::new()), |items| Vec::unwrap(&items, cx))
        }
        let Site { context, loc, position } = Site::new(py, loc.as_ref(), ip.as_ref())?;
        let (results, successors) = (list(results, &context)?, list(successors, &context)?);
        let operands: Vec<ValueId> = list(operands, &context)?;
        let attributes: Vec<NamedAttr> =
            list(attributes.map(|it| it.items().into_any()), &context)?;
        let made = context.run(|work| {
            let state = work.state(&name, loc)?;
            let mut state = state.results(&results).operands(&operands).successors(&successors);
            let ctx = work.ir.ctx();
            attributes.iter().for_each(|it| state.set_attr(ctx, ctx.name_bytes(it.name), it.value));
            add_regions(work, &mut state, regions)?;
            work.create(state, infer_type, position)
        });
        made?.wrap(&context)
    }

    #[staticmethod]
    #[pyo3(signature = (source, *, source_name=None, context=None))]
    fn parse<'py>(
        source: Object<'py>,
        source_name: Option<String>,
        context: Option<Bound<'py, Context>>,
    ) -> PyResult<Object<'py>> {
        let name = source_name.filter(|name| !name.is_empty()).unwrap_or_else(|| "-".into());
        let context = scope::resolve(source.py(), context)?;
        context.call_method1("_read", (source, name, false))?.getattr("opview")
    }
}

pub fn add_regions(
    work: &mut bindings::Workspace,
    state: &mut tilir_ir::OpState,
    count: usize,
) -> bindings::Result {
    if count > MAX_REGIONS {
        return Err(CallError::misuse(format_args!("an op has at most {MAX_REGIONS} regions")));
    }
    state.regions.extend((0..count).map(|_| work.ir.create_region()));
    Ok(())
}

/// The base of the classes of ops.
#[pyclass(frozen, subclass, extends = OperationBase, module = "tilir.ir")]
pub struct OpView;

impl OpView {
    pub fn initializer() -> PyClassInitializer<Self> {
        PyClassInitializer::from(OperationBase::default()).add_subclass(Self)
    }
}

#[pymethods]
impl OpView {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> PyClassInitializer<Self> {
        Self::initializer()
    }

    fn __init__(slf: &Bound<'_, Self>, operation: &OperationBase) -> PyResult<()> {
        slf.as_super().get().attach(operation.handle()?.copy(slf.py()))
    }

    #[classmethod]
    #[pyo3(signature = (*args, **kwargs))]
    fn build_generic<'py>(
        class: &Bound<'py, PyType>,
        args: Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        let build = imported!(class.py(), "dialects._ods_common", "build_generic")?;
        build.call_method1("__get__", (class,))?.call(args, kwargs)
    }

    #[classmethod]
    #[pyo3(signature = (source, *, source_name=None, context=None))]
    fn parse<'py>(
        class: &Bound<'py, PyType>,
        source: Object<'py>,
        source_name: Option<String>,
        context: Option<Bound<'py, Context>>,
    ) -> PyResult<Object<'py>> {
        let view = Operation::parse(source, source_name, context)?;
        let (found, wanted) =
            (view.getattr("operation")?.getattr("name")?, class.getattr("OPERATION_NAME")?);
        if found.ne(&wanted)? {
            return Err(PyValueError::new_err(format!("Expected a '{wanted}' op, got: '{found}'")));
        }
        Ok(view)
    }
}

/// An op becomes the view of its class.
impl Wrap for OpId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let py = context.py();
        let name: Cow<'static, str> = context.run(|work| {
            let op = work.op(self)?;
            Ok(if op.is_registered() { op.def().name.into() } else { op.name().to_owned().into() })
        })?;
        ViewClass::of(py, &name)?.view(context, self)
    }
}

/// Makes views of existing ops, for which `__init__` is not called.
pub struct ViewClass {
    new: Py<PyAny>,
    arguments: Py<PyTuple>,
}

impl ViewClass {
    pub fn of(py: Python<'_>, op_name: &str) -> PyResult<Self> {
        let class = imported!(py, "_classes", "OPERATIONS")?.get_item(op_name)?;
        let new = class.getattr(intern!(py, "__new__"))?.unbind();
        Ok(Self { new, arguments: PyTuple::new(py, [class])?.unbind() })
    }

    pub fn view<'py>(&self, context: &Bound<'py, Context>, op: OpId) -> PyResult<Object<'py>> {
        let view = self.new.bind(context.py()).call1(self.arguments.bind(context.py()))?;
        view.cast::<OperationBase>()?.get().attach(Handle::new(context, op))?;
        Ok(view)
    }
}

impl Unwrap for OpId {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        let op = object.cast::<OperationBase>().map_err(|_| expected("an operation", object))?;
        op.get().handle()?.id_in(context)
    }
}

/// The base of `tilir.ir.SymbolTable`.
#[pyclass(frozen, subclass, module = "tilir._core")]
pub struct SymbolTable {
    holder: Handle<OpId>,
    /// Locked only under the context's lock.
    table: Mutex<bindings::SymbolTable>,
}

impl SymbolTable {
    fn table(&self) -> MutexGuard<'_, bindings::SymbolTable> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl SymbolTable {
    #[new]
    fn new(py: Python<'_>, operation: &OperationBase) -> PyResult<Self> {
        let holder = operation.handle()?.copy(py);
        let table = holder.run(py, |work, id| bindings::SymbolTable::new(work, id))?;
        Ok(Self { holder, table: Mutex::new(table) })
    }

    fn _lookup<'py>(&self, py: Python<'py>, name: String) -> PyResult<Object<'py>> {
        self.holder.get(py, |work, id| work.op(id).map(|_| self.table().get(work, name.as_bytes())))
    }

    fn insert<'py>(&self, operation: Object<'py>) -> PyResult<Object<'py>> {
        let symbol = self.holder.argument(&operation)?;
        self.holder.get(operation.py(), |work, _| self.table().insert(work, symbol))
    }

    #[staticmethod]
    fn replace_all_symbol_uses(
        py: Python<'_>,
        old_symbol: String,
        new_symbol: String,
        from_op: &OperationBase,
    ) -> PyResult<()> {
        let (old, new) = (old_symbol.as_bytes(), new_symbol.as_bytes());
        from_op.handle()?.run(py, |work, id| bindings::SymbolTable::rename_uses(work, id, old, new))
    }

    #[staticmethod]
    fn walk_symbol_tables(
        from_op: &OperationBase,
        all_sym_uses_visible: bool,
        callback: Object<'_>,
    ) -> PyResult<()> {
        let (py, root) = (callback.py(), from_op.handle()?);
        let tables = root.run(py, |work, id| {
            Ok(bindings::SymbolTable::holders(work.op(id)?, all_sym_uses_visible))
        })?;
        tables.into_iter().try_for_each(|(table, are_uses_visible)| {
            callback.call1((Operation::wrap(root.context(py), table)?, are_uses_visible)).map(drop)
        })
    }
}
