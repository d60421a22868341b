//! The live lists of an op, a block or a region.

use std::sync::{Mutex, PoisonError};

use driver::bindings::{self, CallError, Workspace};
use pyo3::prelude::*;
use pyo3::types::PySlice;
use tilir_ir::{BlockId, OpId, RegionId, ValueId};

use crate::blocks::Slot;
use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Wrap};

/// Which list it is.
#[derive(Clone, Copy)]
pub enum List {
    Operands(OpId),
    Results(OpId),
    Regions(OpId),
    Successors(OpId),
    Arguments(BlockId),
    Operations(BlockId),
    Blocks(RegionId),
}

/// An item of any list.
#[derive(Clone, Copy)]
pub enum Entity {
    Op(OpId),
    Value(ValueId),
    Block(BlockId),
    Region(RegionId),
}

impl Wrap for Entity {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        match self {
            Self::Op(id) => id.wrap(context),
            Self::Value(id) => id.wrap(context),
            Self::Block(id) => id.wrap(context),
            Self::Region(id) => id.wrap(context),
        }
    }
}

impl List {
    /// The items from the one at `start` on.
    fn items(
        self,
        work: &Workspace,
        start: usize,
    ) -> bindings::Result<Box<dyn Iterator<Item = Entity> + '_>> {
        let value = |value: tilir_ir::Value<'_>| Entity::Value(value.id());
        let block = |block: tilir_ir::Block<'_>| Entity::Block(block.id());
        Ok(match self {
            Self::Operands(op) => Box::new(work.op(op)?.operands().skip(start).map(value)),
            Self::Results(op) => Box::new(work.op(op)?.results().skip(start).map(value)),
            Self::Arguments(id) => Box::new(work.block(id)?.arguments().skip(start).map(value)),
            Self::Successors(op) => Box::new(work.op(op)?.successors().skip(start).map(block)),
            Self::Blocks(id) => Box::new(work.region(id)?.blocks().skip(start).map(block)),
            Self::Regions(op) => {
                Box::new(work.op(op)?.regions().skip(start).map(|it| Entity::Region(it.id())))
            }
            Self::Operations(id) => {
                Box::new(work.block(id)?.ops().skip(start).map(|it| Entity::Op(it.id())))
            }
        })
    }

    fn len(self, work: &Workspace) -> bindings::Result<usize> {
        let items = self.items(work, 0)?;
        Ok(items
            .size_hint()
            .1
            .filter(|&most| most == items.size_hint().0)
            .unwrap_or_else(|| items.count()))
    }

    /// The position that an index means, where a negative one counts from the end.
    fn position(self, work: &Workspace, index: isize) -> bindings::Result<usize> {
        let len = self.len(work)?;
        let from_start = if index < 0 { index.saturating_add_unsigned(len) } else { index };
        bindings::position(from_start, len).map_err(|_| CallError::OutOfRange { index, len })
    }

    /// Either end of a long list of ops is reached without counting it.
    fn item(self, work: &Workspace, index: isize) -> bindings::Result<Entity> {
        let found = match (self, usize::try_from(index)) {
            (_, Ok(at)) => self.items(work, at)?.next(),
            (Self::Operations(block), _) => {
                work.block(block)?.ops().nth_back(!index as usize).map(|op| Entity::Op(op.id()))
            }
            _ => self.items(work, self.position(work, index)?)?.next(),
        };
        found.map_or_else(|| Err(CallError::OutOfRange { index, len: self.len(work)? }), Ok)
    }
}

/// What the lists have in common. Slices and sums are plain lists.
#[pyclass(frozen, subclass, sequence, generic, module = "tilir._core")]
pub struct Items(pub Handle<List>);

impl Items {
    fn snapshot<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, list| Ok(list.items(work, 0)?.collect::<Vec<_>>()))
    }

    fn types<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, list| {
            let type_of = |item| match item {
                Entity::Value(value) => Some(work.ir.value(value).type_id()),
                _ => None,
            };
            Ok(list.items(work, 0)?.filter_map(type_of).collect::<Vec<_>>())
        })
    }
}

#[pymethods]
impl Items {
    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.0.run(py, |work, list| list.len(work))
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        self.0.run(py, |work, list| Ok(list.items(work, 0)?.next().is_some()))
    }

    fn __getitem__<'py>(&self, index: Object<'py>) -> PyResult<Object<'py>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.snapshot(py)?.get_item(index);
        }
        let index = index.extract()?;
        self.0.get(py, |work, list| list.item(work, index))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let List::Operations(block) = self.0.id else {
            return Ok(self.snapshot(py)?.try_iter()?.into_any());
        };
        let first = self.0.run(py, |work, _| Ok(work.block(block)?.first_op().map(OpId::from)))?;
        let (block, cursor) =
            (Handle::new(self.0.context(py), block), Mutex::new([first, None, None]));
        Ok(Bound::new(py, OperationIterator { block, cursor })?.into_any())
    }

    fn __add__<'py>(&self, other: Object<'py>) -> PyResult<Object<'py>> {
        let all = self.snapshot(other.py())?;
        all.call_method1("extend", (other,))?;
        Ok(all)
    }
}

/// Goes through the ops of a block. The op that it gave last, or the next, may be moved or erased.
#[pyclass(frozen, module = "tilir.ir")]
pub struct OperationIterator {
    block: Handle<BlockId>,
    /// The op to yield next. In case that is moved or erased, also the op yielded last and the one after next.
    cursor: Mutex<[Option<OpId>; 3]>,
}

#[pymethods]
impl OperationIterator {
    fn __iter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let found = self.block.run(py, |work, block| {
            let mut cursor = self.cursor.lock().unwrap_or_else(PoisonError::into_inner);
            let [Some(next), last, after] = *cursor else { return Ok(None) };
            let here = |id| work.op(id).ok().filter(|op| op.block().is_some_and(|it| it == block));
            let op = match (here(next), last.and_then(here)) {
                (Some(op), _) => Some(op),
                (None, Some(last)) => last.next(),
                (None, None) => {
                    after.map(|id| here(id).ok_or(CallError::Erased("operation"))).transpose()?
                }
            };
            let next = op.and_then(|op| op.next());
            *cursor = [next, op, next.and_then(|op| op.next())].map(|op| op.map(OpId::from));
            Ok(op.map(OpId::from))
        })?;
        found.map(|op| op.wrap(self.block.context(py))).transpose()
    }
}

macro_rules! lists {
    ($($(#[$doc:meta])* $class:ident = $variant:ident;)*) => {
        $($(#[$doc])* #[pyclass(frozen, extends = Items, module = "tilir.ir")] pub struct $class;)*

        impl Wrap for List {
            fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
                let base = PyClassInitializer::from(Items(Handle::new(context, self)));
                Ok(match self {
                    $(Self::$variant(_) => Bound::new(context.py(), base.add_subclass($class))?.into_any(),)*
                })
            }
        }
    };
}

lists! {
    /// The operands of an op.
    OpOperandList = Operands;
    /// The results of an op.
    OpResultList = Results;
    /// The regions of an op.
    RegionSequence = Regions;
    /// The blocks that an op may branch to.
    OpSuccessors = Successors;
    /// The arguments of a block.
    BlockArgumentList = Arguments;
    /// The ops of a block.
    OperationList = Operations;
    /// The blocks of a region.
    BlockList = Blocks;
}

#[pymethods]
impl OpOperandList {
    fn __setitem__(slf: &Bound<'_, Self>, index: isize, value: Object<'_>) -> PyResult<()> {
        let handle = &slf.as_super().get().0;
        let (list @ List::Operands(op), value) = (handle.id, handle.argument(&value)?) else {
            return Ok(());
        };
        handle.context(slf.py()).run(|work| {
            let at = work.value(value).and(list.position(work, index))?;
            work.note_edit(op);
            work.ir.set_operand(op, at, value);
            Ok(())
        })
    }
}

#[pymethods]
impl OpSuccessors {
    fn __setitem__(slf: &Bound<'_, Self>, index: isize, block: Object<'_>) -> PyResult<()> {
        let handle = &slf.as_super().get().0;
        let (list @ List::Successors(op), block) = (handle.id, handle.argument(&block)?) else {
            return Ok(());
        };
        handle.context(slf.py()).run(|work| {
            let at = work.block(block).and(list.position(work, index))?;
            work.note_move(op);
            work.ir.set_successor(op, at, block);
            Ok(())
        })
    }
}

#[pymethods]
impl OpResultList {
    #[getter]
    fn types<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        slf.as_super().get().types(slf.py())
    }

    #[getter]
    fn owner<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let handle = &slf.as_super().get().0;
        handle
            .get(slf.py(), |_, list| Ok(if let List::Results(op) = list { Some(op) } else { None }))
    }
}

#[pymethods]
impl BlockArgumentList {
    #[getter]
    fn types<'py>(slf: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        slf.as_super().get().types(slf.py())
    }
}

#[pymethods]
impl BlockList {
    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn append<'py>(
        slf: &Bound<'py, Self>,
        arg_types: Object<'py>,
        arg_locs: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let handle = &slf.as_super().get().0;
        let List::Blocks(region) = handle.id else { unreachable!("only this list has this class") };
        Slot::End(region).fill(handle.context(slf.py()), Some(&arg_types), arg_locs)
    }
}
