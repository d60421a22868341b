//! Rules about tiles and views.

use tilir_ir::types::DYNAMIC;
use tilir_ir::{Result, Type, Value};

use super::{Check, Elements, Extent, Layouts, Placement, Spaces, require};
use crate::{AddressSpace, PointerType, SLayout, TileType, ViewKind, ViewType, element_bytes};

/// The bytes that the vector unit and the transfer engines address as one block.
pub const BLOCK_BYTES: i64 = 32;

/// The element type of an operand, or the type of a scalar one.
#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    check: Check<'a>,
    owner: &'static str,
    pub ty: Type<'a>,
}

impl<'a> Check<'a> {
    pub fn element(self, owner: &'static str, ty: Type<'a>) -> Element<'a> {
        Element { check: self, owner, ty }
    }

    /// A value that must be a view of either kind.
    pub fn view(self, name: &'static str, value: Value<'a>) -> Result<View<'a>> {
        let ty = value.ty().downcast().ok_or_else(|| self.wrong_type(name, value, "a view"))?;
        Ok(View { check: self, name, value, ty })
    }

    /// A value that must be a partition of a view.
    pub fn partition(self, name: &'static str, value: Value<'a>) -> Result<View<'a>> {
        let view = self.view(name, value).ok().filter(|view| view.ty.kind == ViewKind::Partition);
        view.ok_or_else(|| self.wrong_type(name, value, "a partition_tensor_view"))
    }

    /// The element type of a value that must be a pointer.
    pub fn pointee(self, name: &'static str, value: Value<'a>) -> Result<Element<'a>> {
        let ty: &PointerType =
            value.ty().downcast().ok_or_else(|| self.wrong_type(name, value, "a pointer"))?;
        Ok(self.element(name, self.op.ctx().ty(ty.element)))
    }

    /// The element type of a value that must point to global memory.
    pub fn global_pointee(self, name: &'static str, value: Value<'a>) -> Result<Element<'a>> {
        if value.ty().downcast::<PointerType>().is_some_and(|ty| ty.space != AddressSpace::Gm) {
            return Err(self.wrong_type(name, value, "a pointer to gm"));
        }
        self.pointee(name, value)
    }
}

impl Element<'_> {
    pub fn is(self, set: Elements) -> bool {
        set.holds(self.ty)
    }

    pub fn among(self, set: Elements) -> Result<Self> {
        require!(
            self.check,
            self.is(set),
            "'{}' holds {}, but must hold {set}",
            self.owner,
            self.ty
        );
        Ok(self)
    }

    pub fn same_as(self, other: Self) -> Result<Self> {
        let (Self { owner, ty, .. }, wanted) = (self, other.ty);
        require!(
            self.check,
            ty == wanted,
            "'{owner}' holds {ty}, but must hold {wanted} like '{}'",
            other.owner
        );
        Ok(self)
    }

    /// Requires a conversion from `source` that one of the pairs of sets allows.
    pub fn converted_from(self, source: Self, pairs: &[(Elements, Elements)]) -> Result<Self> {
        let union = |all: Elements, one| all.or(one);
        source.among(pairs.iter().map(|pair| pair.0).fold(Elements::NONE, union))?;
        let targets = pairs
            .iter()
            .filter(|pair| source.is(pair.0))
            .map(|pair| pair.1)
            .fold(Elements::NONE, union);
        let (Self { owner, ty, .. }, from) = (self, source.ty);
        require!(
            self.check,
            self.is(targets),
            "'{owner}' holds {ty}, but from {from} it must hold {targets}"
        );
        Ok(self)
    }
}

impl<'a> Element<'a> {
    /// Its size; 0 if it has none in whole bytes.
    pub fn bytes(self) -> i64 {
        element_bytes(self.ty).unwrap_or(0)
    }

    pub fn size(self) -> Extent<'a> {
        Extent {
            check: self.check,
            owner: self.owner,
            unit: "bytes in an element",
            value: Some(self.bytes()),
        }
    }

    /// How many fit in a block.
    pub fn per_block(self) -> i64 {
        (BLOCK_BYTES / self.bytes().max(1)).max(1)
    }
}

/// An operand or result that is a tile.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'a> {
    pub check: Check<'a>,
    pub name: &'static str,
    pub value: Value<'a>,
    pub ty: &'a TileType,
}

impl<'a> Tile<'a> {
    pub fn new(check: Check<'a>, name: &'static str, value: Value<'a>, ty: &'a TileType) -> Self {
        Self { check, name, value, ty }
    }

    fn extent(self, unit: &'static str, value: i64) -> Extent<'a> {
        Extent {
            check: self.check,
            owner: self.name,
            unit,
            value: (value != DYNAMIC).then_some(value),
        }
    }

    pub fn rows(self) -> Extent<'a> {
        self.extent("rows", self.ty.rows)
    }

    pub fn cols(self) -> Extent<'a> {
        self.extent("columns", self.ty.cols)
    }

    pub fn valid_rows(self) -> Extent<'a> {
        self.extent("valid rows", self.ty.valid_rows)
    }

    pub fn valid_cols(self) -> Extent<'a> {
        self.extent("valid columns", self.ty.valid_cols)
    }

    pub fn shape(self) -> [Extent<'a>; 2] {
        [self.rows(), self.cols()]
    }

    pub fn valid(self) -> [Extent<'a>; 2] {
        [self.valid_rows(), self.valid_cols()]
    }

    pub fn elements(self) -> Extent<'a> {
        self.extent("elements", self.ty.rows.saturating_mul(self.ty.cols))
    }

    pub fn valid_elements(self) -> Extent<'a> {
        let count = self
            .valid_rows()
            .value
            .zip(self.valid_cols().value)
            .map(|(rows, cols)| rows.saturating_mul(cols));
        self.extent("valid elements", count.unwrap_or(DYNAMIC))
    }

    pub fn bytes(self) -> Extent<'a> {
        Extent {
            unit: "bytes",
            ..self.elements().map(|count| count.saturating_mul(self.element().bytes()))
        }
    }

    pub fn row_bytes(self) -> Extent<'a> {
        self.extent("bytes in a row", self.ty.cols.saturating_mul(self.element().bytes()))
    }

    /// The bytes in a row of a row-major tile, or in a column of any other.
    pub fn line_bytes(self) -> Extent<'a> {
        if self.is(Layouts::ROW_MAJOR) {
            return self.row_bytes();
        }
        self.extent("bytes in a column", self.ty.rows.saturating_mul(self.element().bytes()))
    }

    pub fn fractal(self) -> Extent<'a> {
        self.extent("bytes in a box ('fractal')", self.ty.config.fractal)
    }

    pub fn element(self) -> Element<'a> {
        self.check.element(self.name, self.check.op.ctx().ty(self.ty.element))
    }

    pub fn space(self) -> AddressSpace {
        self.ty.space
    }

    pub fn layout(self) -> Layouts {
        Layouts::of(self.ty.blayout_on(self.check.arch), self.ty.config.slayout)
    }

    pub fn is(self, layouts: Layouts) -> bool {
        layouts.contains(self.layout())
    }

    pub fn is_boxed(self) -> bool {
        self.ty.config.slayout != SLayout::NoneBox
    }

    /// Whether the valid region is 0x0, which marks an op that does nothing.
    pub fn is_empty(self) -> bool {
        self.ty.valid_rows == 0 && self.ty.valid_cols == 0
    }

    pub fn may_have_valid_of(self, other: Self) -> bool {
        self.valid_rows().may_equal(other.valid_rows())
            && self.valid_cols().may_equal(other.valid_cols())
    }

    pub fn holds(self, set: Elements) -> Result<Self> {
        self.element().among(set).map(|_| self)
    }

    pub fn in_space(self, spaces: Spaces) -> Result<Self> {
        let (name, space) = (self.name, self.space());
        require!(
            self.check,
            spaces.contains(Spaces::of(space)),
            "'{name}' is in {space}, but must be in {spaces}"
        );
        Ok(self)
    }

    pub fn laid_out(self, layouts: Layouts) -> Result<Self> {
        require!(
            self.check,
            self.is(layouts),
            "'{}' has {}, but must have {layouts}",
            self.name,
            self.layout()
        );
        Ok(self)
    }

    pub fn placed(self, placement: Placement) -> Result<Self> {
        self.in_space(placement.spaces)?.laid_out(placement.layouts)
    }

    pub fn not_empty(self) -> Result<Self> {
        self.valid_rows().at_least(1)?;
        self.valid_cols().at_least(1).map(|_| self)
    }

    /// Requires that the valid region reach the last column.
    pub fn full_rows(self) -> Result<Self> {
        self.valid_cols().equals(self.cols()).map(|_| self)
    }

    /// The valid rows and columns, which must be static.
    pub fn known_valid(self) -> Result<(i64, i64)> {
        Ok((self.valid_rows().known()?, self.valid_cols().known()?))
    }

    /// Requires whole blocks in each row or column, or whole boxes.
    pub fn aligned(self) -> Result<Self> {
        self.element().size().at_least(1)?;
        if !self.is_boxed() {
            let block =
                if self.element().is(Elements::FP4) { BLOCK_BYTES / 2 } else { BLOCK_BYTES };
            return self.line_bytes().multiple_of(block).map(|_| self);
        }
        let [box_rows, box_cols] = self.ty.box_shape(self.check.op.ctx());
        let may_end_early =
            self.space() == AddressSpace::Vec || self.ty.config.fractal == 32 || self.ty.rows == 1;
        if !may_end_early {
            self.rows().multiple_of(box_rows)?;
        }
        self.cols().multiple_of(box_cols).map(|_| self)
    }
}

/// An operand or result that is a view of global memory.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub check: Check<'a>,
    pub name: &'static str,
    pub value: Value<'a>,
    pub ty: &'a ViewType,
}

impl<'a> View<'a> {
    fn extent(self, unit: &'static str, value: Option<i64>) -> Extent<'a> {
        Extent { check: self.check, owner: self.name, unit, value }
    }

    pub fn element(self) -> Element<'a> {
        self.check.element(self.name, self.check.op.ctx().ty(self.ty.element))
    }

    pub fn rank(self) -> Extent<'a> {
        self.extent("dimensions", Some(self.ty.shape.len() as i64))
    }

    pub fn dims(self) -> impl DoubleEndedIterator<Item = Extent<'a>> + ExactSizeIterator {
        self.ty.shape.iter().map(move |&size| {
            self.extent("elements in a dimension", (size != DYNAMIC).then_some(size))
        })
    }

    pub fn elements(self) -> Extent<'a> {
        self.extent(
            "elements",
            self.dims().try_fold(1i64, |count, dim| Some(count.saturating_mul(dim.value?))),
        )
    }

    pub fn bytes(self) -> Extent<'a> {
        Extent {
            unit: "bytes",
            ..self.elements().map(|count| count.saturating_mul(self.element().bytes()))
        }
    }

    pub fn not_empty(self) -> Result<Self> {
        self.dims().try_for_each(|dim| dim.at_least(1).map(drop)).map(|()| self)
    }

    pub fn is_static(self) -> Result<Self> {
        self.dims().try_for_each(|dim| dim.known().map(drop)).map(|()| self)
    }

    /// Requires a shape that can be that of `other` when the kernel runs.
    pub fn shaped_like(self, other: Self) -> Result<Self> {
        self.rank().equals(other.rank())?;
        self.dims()
            .zip(other.dims())
            .try_for_each(|(own, other)| own.equals(other).map(drop))
            .map(|()| self)
    }
}

pub(crate) fn all_placed(tiles: &[Tile<'_>], placement: Placement) -> Result {
    tiles.iter().try_for_each(|tile| tile.placed(placement).map(drop))
}

pub(crate) fn all_hold(tiles: &[Tile<'_>], set: Elements) -> Result {
    tiles.iter().try_for_each(|tile| tile.holds(set).map(drop))
}

pub(crate) fn same_element(tiles: &[Tile<'_>]) -> Result {
    tiles[1..].iter().try_for_each(|tile| tile.element().same_as(tiles[0].element()).map(drop))
}

/// Compares one extent of each tile with that of the first.
pub(crate) fn agree<'a>(tiles: &[Tile<'a>], extent: fn(Tile<'a>) -> Extent<'a>) -> Result {
    tiles[1..].iter().try_for_each(|&tile| extent(tile).equals(extent(tiles[0])).map(drop))
}

pub(crate) fn same_shape(tiles: &[Tile<'_>]) -> Result {
    agree(tiles, Tile::rows)?;
    agree(tiles, Tile::cols)
}

pub(crate) fn same_valid(tiles: &[Tile<'_>]) -> Result {
    agree(tiles, Tile::valid_rows)?;
    agree(tiles, Tile::valid_cols)
}

/// Requires valid regions that are written alike: dynamic in the same places.
pub(crate) fn identical_valid(first: Tile<'_>, second: Tile<'_>) -> Result {
    same_valid(&[first, second])?;
    let is_alike = first.ty.valid() == second.ty.valid();
    let (first_name, second_name) = (first.name, second.name);
    require!(
        first.check,
        is_alike,
        "has valid sizes in '{first_name}' and '{second_name}' of which only one is dynamic, but they must be alike"
    );
    Ok(())
}

/// Requires different values, for ops that cannot work in place.
pub(crate) fn distinct(tiles: &[Tile<'_>]) -> Result {
    for (index, tile) in tiles.iter().enumerate() {
        if let Some(other) = tiles[..index].iter().find(|other| other.value == tile.value) {
            return Err(tile.check.error(format_args!(
                "'{}' is also '{}', but must be another tile",
                tile.name, other.name
            )));
        }
    }
    Ok(())
}
