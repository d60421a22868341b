//! Blocks and regions.

use driver::bindings::{self, CallError, Workspace};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilir_ir::{BlockId, Loc, Position, PrintOptions, RegionId, TypeId};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, expected};
use crate::lists::List;
use crate::scope::Site;

/// Where a new block goes.
pub enum Slot {
    Start(RegionId),
    End(RegionId),
    Before(BlockId),
    After(BlockId),
}

impl Slot {
    /// The region, and the block that will follow.
    fn resolve(self, work: &Workspace) -> bindings::Result<(RegionId, Option<BlockId>)> {
        let region_of = |block| work.block(block)?.region().map(Into::into).ok_or_else(loose);
        Ok(match self {
            Self::Start(region) => (region, work.region(region)?.entry().map(Into::into)),
            Self::End(region) => (region, None),
            Self::Before(block) => (region_of(block)?, Some(block)),
            Self::After(block) => (region_of(block)?, work.block(block)?.next().map(Into::into)),
        })
    }

    /// Makes a block here. Without `locations` its arguments get the current one.
    pub fn fill<'py>(
        self,
        context: &Bound<'py, Context>,
        types: Option<&Object<'py>>,
        locations: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let types = types.map_or(Ok(Vec::new()), |types| Vec::<TypeId>::unwrap(types, context))?;
        let locations = match locations {
            Some(locations) => Vec::<Loc>::unwrap(&locations, context)?,
            None => {
                let site = Site::new(context.py(), None, None).ok();
                let site = site.filter(|site| site.context.is(context));
                vec![site.map_or(Loc::UNKNOWN, |site| site.loc); types.len()]
            }
        };
        if locations.len() != types.len() {
            let (types, locations) = (types.len(), locations.len());
            return Err(PyValueError::new_err(format!(
                "Expected {types} locations, got: {locations}"
            )));
        }
        let made = context.run(|work| {
            let ((region, before), block) = (self.resolve(work)?, work.ir.create_block());
            for (ty, loc) in types.into_iter().zip(locations) {
                work.ir.add_argument(block, ty, loc);
            }
            work.place_block(block, region, before).map(|()| block)
        });
        made?.wrap(context)
    }
}

fn loose() -> CallError {
    CallError::misuse("the block is in no region")
}

/// Arguments and a list of ops.
#[pyclass(frozen, eq, hash, module = "tilir.ir")]
#[derive(PartialEq, Hash)]
pub struct Block(pub Handle<BlockId>);

#[pymethods]
impl Block {
    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let id = self.0.id;
        self.0.context(py).run_long("", |work| {
            let owner = work.block(id)?.parent().ok_or_else(loose)?.id();
            work.in_file_of(owner, |ir| ir.block(id).to_text(&PrintOptions::default()))
        })
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(self.operations(py)?.try_iter()?.into_any())
    }

    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| Ok(work.block(id)?.parent().ok_or_else(loose)?.id()))
    }

    #[getter]
    fn region<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| Ok(work.block(id)?.region().ok_or_else(loose)?.id()))
    }

    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        List::Arguments(self.0.id).wrap(self.0.context(py))
    }

    #[getter]
    fn operations<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        List::Operations(self.0.id).wrap(self.0.context(py))
    }

    #[getter]
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| {
            Ok(work.block(id)?.successors().map(BlockId::from).collect::<Vec<_>>())
        })
    }

    #[getter]
    fn predecessors<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| {
            Ok(work.block(id)?.predecessors().map(BlockId::from).collect::<Vec<_>>())
        })
    }

    fn add_argument<'py>(&self, r#type: Object<'py>, loc: Object<'py>) -> PyResult<Object<'py>> {
        let (py, ty, loc) = (loc.py(), self.0.argument(&r#type)?, self.0.argument(&loc)?);
        self.0.get(py, |work, id| {
            work.block(id)?;
            work.note_block_edit(id);
            Ok(work.ir.add_argument(id, ty, loc))
        })
    }

    fn erase_argument(&self, py: Python<'_>, index: isize) -> PyResult<()> {
        self.0.run(py, |work, id| work.erase_argument(id, index))
    }

    fn append(&self, operation: Object<'_>) -> PyResult<()> {
        let op = self.0.argument(&operation)?;
        self.0.run(operation.py(), |work, id| work.place(op, Position::End(id)))
    }

    fn append_to(&self, py: Python<'_>, region: &Region) -> PyResult<()> {
        let region = region.0.id_in(self.0.context(py))?;
        self.0.run(py, |work, id| work.place_block(id, region, None))
    }

    #[staticmethod]
    #[pyo3(signature = (parent, arg_types=None, arg_locs=None))]
    fn create_at_start<'py>(
        py: Python<'py>,
        parent: &Region,
        arg_types: Option<Object<'py>>,
        arg_locs: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        Slot::Start(parent.0.id).fill(parent.0.context(py), arg_types.as_ref(), arg_locs)
    }

    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_before<'py>(
        &self,
        arg_types: Object<'py>,
        arg_locs: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        Slot::Before(self.0.id).fill(self.0.context(arg_types.py()), Some(&arg_types), arg_locs)
    }

    #[pyo3(signature = (*arg_types, arg_locs=None))]
    fn create_after<'py>(
        &self,
        arg_types: Object<'py>,
        arg_locs: Option<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        Slot::After(self.0.id).fill(self.0.context(arg_types.py()), Some(&arg_types), arg_locs)
    }

    /// The op after `operation`, which is in this block.
    fn _after<'py>(&self, operation: Object<'py>) -> PyResult<Object<'py>> {
        let op = self.0.argument(&operation)?;
        self.0.get(operation.py(), |work, _| Ok(work.op(op)?.next().map(tilir_ir::Op::id)))
    }

    #[getter]
    fn _terminator<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| Ok(work.block(id)?.terminator().map(tilir_ir::Op::id)))
    }
}

/// A list of blocks.
#[pyclass(frozen, eq, hash, module = "tilir.ir")]
#[derive(PartialEq, Hash)]
pub struct Region(Handle<RegionId>);

#[pymethods]
impl Region {
    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(self.blocks(py)?.try_iter()?.into_any())
    }

    #[getter]
    fn blocks<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        List::Blocks(self.0.id).wrap(self.0.context(py))
    }

    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.get(py, |work, id| Ok(work.region(id)?.parent().map(tilir_ir::Op::id)))
    }
}

impl Wrap for BlockId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        Ok(Bound::new(context.py(), Block(Handle::new(context, self)))?.into_any())
    }
}

impl Unwrap for BlockId {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        object.cast::<Block>().map_err(|_| expected("a Block", object))?.get().0.id_in(context)
    }
}

impl Wrap for RegionId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        Ok(Bound::new(context.py(), Region(Handle::new(context, self)))?.into_any())
    }
}
