//! Which elements of its tiles an op needs, and which it is sure to write.
//!
//! An op goes over the valid region of one of its operands, and assumes that the others agree. So the answer is the valid
//! region only where they do agree. For any other op, a read may need the whole tile, and a write may keep any part of it.

use tilir_ir::{DYNAMIC, Op, Value, ValueId, match_op};
use tilir_pto::device::Model;
use tilir_pto::ops::*;
use tilir_pto::{Access, TileType, ViewType, folded_int};

/// A number of rows or columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Constant(i64),
    Computed(ValueId),
}

impl Size {
    fn of(value: Value<'_>) -> Self {
        folded_int(value).map_or(Self::Computed(value.id()), Self::Constant)
    }

    pub fn constant(self) -> Option<i64> {
        if let Self::Constant(size) = self { Some(size) } else { None }
    }
}

/// The rows and columns of a region that starts at the first element of its tile.
pub(crate) type Region = [Size; 2];

const ONE: Size = Size::Constant(1);

/// The valid region of a tile when `op` runs.
pub(crate) fn valid_region<'a>(tile: Value<'a>, op: Op<'a>) -> Option<Region> {
    let constants = valid_at(tile, op);
    let size = |axis: usize| {
        constants[axis].map(Size::Constant).or_else(|| {
            let made = tile.defining_op().filter(|_| !is_resized(tile))?;
            match_op!(made, { it @ AllocTile | Subview => [it.valid_row(), it.valid_col()][axis].map(Size::of), _ => None })
        })
    };
    Some([size(0)?, size(1)?])
}

/// Whether some op changes the valid region of a tile.
pub(crate) fn is_resized(tile: Value<'_>) -> bool {
    let is_resizable =
        tile.ty().downcast::<TileType>().is_some_and(|ty| ty.valid().contains(&DYNAMIC));
    is_resizable && tile.users().any(|user| user.is(&SET_VALIDSHAPE))
}

pub(crate) fn whole(tile: Value<'_>) -> Option<Region> {
    Some(tile.ty().downcast::<TileType>()?.shape().map(Size::Constant))
}

/// How an element of an op's result depends on its sources.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dependence {
    /// On the same element of each.
    Elementwise,
    /// On that, or on the first in the same row of a narrow source.
    ExpandsRows,
    /// On that, or on the first in the same column of a source of one row.
    ExpandsColumns,
    /// On the whole row.
    ReducesRows,
    /// On the whole column.
    ReducesColumns,
}

pub(crate) fn dependence(op: Op<'_>) -> Option<Dependence> {
    use Dependence::*;
    match_op!(op, {
        _unary @ Unary | TExp | TLog | TSqrt | TRecip | TRsqrt | TCvt | TExpandS => Some(Elementwise),
        _binary @ Binary | BinaryWithScratch | TDiv | TFmod | TRem | TPow | Ternary | TAxpy | TileScalarTile => Some(Elementwise),
        _scalar @ TileScalar | TMulS | TDivS | TileInteger | TXorS | TRemS | TPowS | TLRelu => Some(Elementwise),
        copy @ TMov => (copy.fp().is_none() && copy.acc_to_vec_mode().is_none()).then_some(Elementwise),
        _by_row @ RowBinary | TRowExpandDiv => Some(ExpandsRows),
        _by_column @ ColumnBinary | TColExpandDiv => Some(ExpandsColumns),
        _expand @ Expand => Some(if op.is(&TROWEXPAND) { ExpandsRows } else { ExpandsColumns }),
        _rows @ RowReduce => Some(ReducesRows),
        _columns @ ColumnReduce | TColSum => Some(ReducesColumns),
        _ => None,
    })
}

/// The regions of an op's tiles.
#[derive(Default)]
pub(crate) struct Regions<'a> {
    /// The tile that it fills, and the region of that.
    pub written: Option<(Value<'a>, Region)>,
    /// Whether it needs only the valid region of each source.
    pub reads_valid_regions: bool,
}

impl<'a> Regions<'a> {
    pub fn of(model: &Model<'a>) -> Self {
        let op = model.op();
        let valid = |tile| valid_region(tile, op);
        let fills = |tile, reads_valid_regions| {
            Some(Self { written: Some((tile, valid(tile)?)), reads_valid_regions })
        };
        let product = |lhs, rhs, dst| {
            let ([m, k], [depth, n]) = (valid(lhs)?, valid(rhs)?);
            (k == depth).then_some(Self { written: Some((dst, [m, n])), reads_valid_regions: true })
        };
        let fills_whole = |dst| {
            let mut tiles = model
                .accesses()
                .iter()
                .filter(|it| it.access != Access::Scratch)
                .filter_map(|it| it.value());
            fills(dst, false).filter(|_| tiles.all(|tile| valid(tile) == whole(tile)))
        };
        let find = || {
            match_op!(op, {
                load @ TLoad => fills(load.dst(), false).filter(|_| fits_view(load.src(), valid(load.dst()))),
                store @ TStore => {
                    let reads_valid_regions = store.fp().is_none() && fits_view(store.dst(), valid(store.src()));
                    Some(Self { written: None, reads_valid_regions })
                },
                it @ TMatmul | TMatmulAcc => product(it.lhs(), it.rhs(), it.dst()),
                it @ TMatmulBias => Some(Self { reads_valid_regions: false, ..product(it.a(), it.b(), it.dst())? }),
                extract @ TExtract => {
                    let stays_within = || {
                        let (source, all, result) = (valid(extract.src())?, whole(extract.src())?, valid(extract.dst())?);
                        let corner = [extract.index_row(), extract.index_col()].map(folded_int);
                        Some((0..2).all(|axis| source[axis] == all[axis] || corner[axis] == Some(0) && source[axis] == result[axis]))
                    };
                    fills(extract.dst(), extract.fp().is_none() && stays_within() == Some(true))
                },
                pad @ TFillPad => fills(pad.dst(), true),
                indices @ TCi => fills(indices.dst(), false).filter(|_| valid(indices.dst()).is_some_and(|[rows, _]| rows == ONE)),
                gather @ TGather => fills_whole(gather.dst()).filter(|_| gather.indices().and_then(whole) == whole(gather.dst())),
                swap @ TTrans => fills_whole(swap.dst()).filter(|_| whole(swap.src()).map(|[rows, cols]| [cols, rows]) == whole(swap.dst())),
                select @ TileSelect | TSelS => fills_whole(select.dst()),
                _ => Self::by_dependence(model, dependence(op)?),
            })
        };
        find().unwrap_or_default()
    }

    fn by_dependence(model: &Model<'a>, dependence: Dependence) -> Option<Self> {
        let op = model.op();
        let results =
            model.accesses().iter().filter(|it| it.access.writes() && it.access != Access::Scratch);
        let result = results.filter(|it| !it.is_destroyed).find_map(|it| it.value())?;
        let [rows, cols] = valid_region(result, op)?;
        for source in
            model.accesses().iter().filter(|it| it.access.reads()).filter_map(|it| it.value())
        {
            let [own_rows, own_cols] = valid_region(source, op)?;
            let agrees = match dependence {
                Dependence::Elementwise => [own_rows, own_cols] == [rows, cols],
                Dependence::ExpandsRows => {
                    own_rows == rows && (own_cols == cols || is_narrow(source, own_cols))
                }
                Dependence::ExpandsColumns => own_cols == cols && [rows, ONE].contains(&own_rows),
                Dependence::ReducesRows => own_rows == rows && cols == ONE,
                Dependence::ReducesColumns => own_cols == cols && rows == ONE,
            };
            if !agrees {
                return None;
            }
        }
        Some(Self { written: Some((result, [rows, cols])), reads_valid_regions: true })
    }
}

/// Whether a tile has one valid column, or one block for each row.
fn is_narrow(tile: Value<'_>, valid_cols: Size) -> bool {
    let block = |ty: &TileType| {
        Some(tilir_pto::BLOCK_BYTES / tilir_pto::element_bytes(tile.ty().ctx().ty(ty.element))?)
    };
    valid_cols == ONE
        || tile.ty().downcast().and_then(block).map(Size::Constant) == Some(valid_cols)
}

/// Whether a view of global memory is just as large as a valid region. A transfer takes its number of lines from the view.
fn fits_view(view: Value<'_>, valid: Option<Region>) -> bool {
    let sizes: Vec<_> =
        match (view.defined_as::<PartitionView<'_>>(), view.ty().downcast::<ViewType>()) {
            (Some(partition), _) => partition.sizes().map(Size::of).collect(),
            (None, Some(ty)) if !ty.shape.contains(&DYNAMIC) => {
                ty.shape.iter().map(|&size| Size::Constant(size)).collect()
            }
            _ => return false,
        };
    let elements = |sizes: &[Size]| {
        sizes.iter().try_fold(1_i64, |all, size| all.checked_mul(size.constant()?))
    };
    valid.is_some_and(|valid| {
        let longer =
            |sizes: &[Size]| sizes.iter().copied().filter(|&size| size != ONE).collect::<Vec<_>>();
        longer(&sizes) == longer(&valid)
            || elements(&sizes).is_some_and(|count| Some(count) == elements(&valid))
    })
}
