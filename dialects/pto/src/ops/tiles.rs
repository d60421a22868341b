//! Ops that make tiles, and other views of the memory of a tile.

use tilir_ir::TypeIds;
use tilir_ir::interfaces::{Effects, InferType};
use tilir_ir::prelude::*;

use crate::check::{Check, Elements as E, Layouts, Tile, require, same_element, same_shape, tiles};
use crate::constraints::*;
use crate::enums::*;
use crate::location::VIEW_EFFECTS;
use crate::roles::*;
use crate::syntax::DIRECTIVES;
use crate::{ConvConfig, ConvTileType, MultiTileType, TileType, folded_int, int_constant};

/// The attribute of `pto.alloc_multi_tile` that holds the planned address of each slot.
pub const MULTI_BUFFER_ADDRS: &str = "pto.multi_buffer_addrs";

const ALLOCATION: &str = "(`addr` `=` $addr^)? (`valid_row` `=` $valid_row^)? (`valid_col` `=` $valid_col^)? attr-dict `:` type($result)";
const CONVERSION: &str = "$src attr-dict `:` type($src) `->` type($result)";

ops! {
    pub(crate) static TILES in "pto";

    /// `pto.alloc_tile`
    AllocTile {
        operands { addr[?]: I64, valid_row[?]: INDEX, valid_col[?]: INDEX }
        results { result: ANY_TILE => ALLOCATED }
        attrs { config[?]: ConvConfig }

        /// A new tile, at a given address or at one to be planned. Each valid size that the type
        /// leaves dynamic is an operand.
        ALLOC_TILE = "alloc_tile".format(ALLOCATION).with(&Effects::OfRoles).verify(allocate);
    }

    /// `pto.alloc_multi_tile`
    AllocMultiTile {
        operands { addr[?]: I64, valid_row[?]: INDEX, valid_col[?]: INDEX }
        results { result: MULTI_TILE => ALLOCATED }

        /// Several tiles of one type, to be used in turn.
        ALLOC_MULTI_TILE = "alloc_multi_tile".format(ALLOCATION).with(&Effects::OfRoles).verify(allocate_slots);
    }

    /// `pto.multi_tile_get`
    MultiTileGet {
        operands { source: MULTI_TILE => ViewSource::Part, slot: INDEX }
        results { result: TILE = slot_of(source) }

        /// One of the tiles of a `pto.alloc_multi_tile`.
        MULTI_TILE_GET = "multi_tile_get".with(&VIEW_EFFECTS).verify(get_slot)
            .format("$source `[` $slot `]` attr-dict `:` type($source) `->` type($result)");
    }

    /// `pto.declare_tile`
    DeclareTile {
        results { tile: ANY_TILE => ALLOCATED }

        /// A tile without memory, which `pto.tassign` or `pto.tpop` will give it.
        DECLARE_TILE = "declare_tile".format("attr-dict `->` type($tile)").with(&Effects::OfRoles);
    }

    /// `pto.tassign`
    TAssign {
        operands { tile: ANY_TILE => Reassigned, addr: I64 }
        results { result: ANY_TILE = same(tile) }

        /// Moves a tile to an address, without its data.
        TASSIGN = "tassign".format("$tile `,` $addr attr-dict `:` type($tile) `->` type($result)").verify(assign);
    }

    /// `pto.subview`
    Subview {
        operands { source: TILE => ViewSource::Part, offsets[*]: INDEX, valid_row[?]: INDEX, valid_col[?]: INDEX }
        results { result: TILE }
        attrs { sizes: ArrayAttr }

        /// A window of a tile, which shares its memory and its strides.
        SUBVIEW = "subview".with(&VIEW_EFFECTS).with(&InferType(infer_window)).verify(window).directives(DIRECTIVES).format(
            "$source `[` $offsets `]` `sizes` $sizes (`valid` ` ` `[` $valid_row^ `,` $valid_col `]`)? attr-dict
            `:` custom<SubviewTypes>(type($source), type($result))"
        );
    }

    /// `pto.treshape`
    TReshape {
        operands { src: TILE => ViewSource::Whole }
        results { result: TILE }

        /// The bytes of a tile, seen with another shape or element type.
        TRESHAPE = "treshape".format(CONVERSION).with(&VIEW_EFFECTS).verify(reshape);
    }

    /// `pto.bitcast`
    Bitcast {
        operands { src: TILE_OR_NUMBERS => ViewSource::Whole }
        results { result: TILE_OR_NUMBERS }

        /// The bits of a tile, a number or a vector, seen with another element type.
        BITCAST = "bitcast".format(CONVERSION).with(&VIEW_EFFECTS).verify(bitcast);
    }

    /// `pto.copy_tile_descriptor`
    CopyTileDescriptor {
        operands { source: TILE => ViewSource::Whole }
        results { result: TILE = same(source) }

        /// The same memory, with a valid region that can be set apart.
        COPY_TILE_DESCRIPTOR = "copy_tile_descriptor".format("$source attr-dict `:` type($source)").with(&VIEW_EFFECTS);
    }

    /// `pto.set_validshape`
    SetValidShape {
        operands { source: TILE, valid_row: INDEX, valid_col: INDEX }

        /// Changes the valid region of a tile whose type leaves it dynamic.
        SET_VALIDSHAPE = "set_validshape".format("$source `,` $valid_row `,` $valid_col attr-dict `:` type($source)").verify(set_valid);
    }

    /// `pto.get_validshape`
    GetValidShape {
        operands { source: TILE => DESCRIPTOR_READ }
        results { valid_row: INDEX, valid_col: INDEX }

        /// The valid rows and columns of a tile.
        GET_VALIDSHAPE = "get_validshape".format("$source attr-dict `:` type($source)").with(&Effects::OfRoles)
            .name_results(super::name_as_declared);
    }

    /// One size of a tile's valid region.
    ValidSize {
        operands { src: TILE => DESCRIPTOR_READ }
        results { result: INDEX }
        all { .format(CONVERSION).with(&Effects::OfRoles) }

        /// The valid rows of a tile.
        TILE_VALID_ROWS = "tile_valid_rows";
        /// The valid columns of a tile.
        TILE_VALID_COLS = "tile_valid_cols";
    }

    /// `pto.tile_buf_addr`
    TileBufAddr {
        operands { src: TILE => DESCRIPTOR_READ }
        results { dst: POINTER_OR_MEMREF }

        /// A pointer to the first element of a tile.
        TILE_BUF_ADDR = "tile_buf_addr".format("$src attr-dict `:` type($src) `->` type($dst)").with(&Effects::OfRoles).verify(address);
    }
}

fn slot_of(source: Type<'_>) -> Option<TypeId> {
    source.downcast::<MultiTileType>().map(|multi| multi.slot)
}

fn placed_at<'a>(check: Check<'a>, addr: Option<Value<'a>>, space: AddressSpace) -> Result {
    // ptoas asks less of these two than the device does, so the rest is checked when compiling.
    let is_lenient = matches!(space, AddressSpace::Bias | AddressSpace::Scaling);
    let alignment = if is_lenient { crate::BLOCK_BYTES } else { space.alignment() };
    check.constant("addr", addr).at_least(0)?.multiple_of(alignment).map(drop)
}

/// The `addr` of an op that allocates a tile or gives one an address, if it has one.
pub fn address_of(op: Op<'_>) -> Option<Value<'_>> {
    match_op!(op, {
        alloc @ AllocTile | AllocMultiTile => alloc.addr(),
        assign @ TAssign => Some(assign.addr()),
        _ => None,
    })
}

/// The rules that both allocations share.
fn allocated<'a>(tile: Tile<'a>, [valid_row, valid_col]: [Option<Value<'a>>; 2]) -> Result {
    let check = tile.check;
    placed_at(check, address_of(check.op), tile.aligned()?.space())?;
    for (name, operand, size) in
        [("valid_row", valid_row, tile.ty.valid_rows), ("valid_col", valid_col, tile.ty.valid_cols)]
    {
        check.given_exactly(
            name,
            operand.is_some(),
            size == DYNAMIC,
            "where the type's valid size is '?'",
        )?;
        check.constant(name, operand).at_least(0)?;
    }
    Ok(())
}

fn allocate(op: Op<'_>) -> Result {
    let (check, alloc) = (Check::new(op), AllocTile(op));
    let Some(image) = alloc.result().ty().downcast::<ConvTileType>() else {
        check.given_only("config", alloc.config().is_some(), false, "for a conv_tile_buf")?;
        return allocated(
            check.as_tile("result", alloc.result())?,
            [alloc.valid_row(), alloc.valid_col()],
        );
    };
    placed_at(check, alloc.addr(), AddressSpace::Mat)?;
    check.given_only("valid_row", alloc.valid_row().is_some(), false, "for a tile_buf")?;
    check.given_only("valid_col", alloc.valid_col().is_some(), false, "for a tile_buf")?;
    let Some(config) = alloc.config() else { return Ok(()) };
    if config.dst_stride != 0 || config.dst_mposition != 0 {
        check.needs_a5("a 'dst_stride' or 'dst_mposition'")?;
    }
    let (pad, element) = (op.ctx().attr(config.pad_value), op.ctx().ty(image.element));
    let Some((width @ 1..64, _)) = element.as_integer() else { return Ok(()) };
    require!(check, pad.as_float().is_none(), "pads with a float, but the tile holds {element}");
    check
        .number("pad_value", pad.as_i64())
        .between(-1 << (width - 1), i64::MAX >> (63 - width))
        .map(drop)
}

fn allocate_slots(op: Op<'_>) -> Result {
    let (check, alloc) = (Check::new(op), AllocMultiTile(op));
    let Some(multi) = alloc.result().ty().downcast::<MultiTileType>() else { return Ok(()) };
    let slot =
        Tile::new(check, "result", alloc.result(), multi.slot_type(op.ctx())).holds(E::REGULAR)?;
    allocated(slot, [alloc.valid_row(), alloc.valid_col()])?;
    require!(
        check,
        slot.ty.config.compact != CompactMode::RowPlusOne,
        "has slots with compact=2, but takes only 0 or 1"
    );
    let Some(planned) = op.attr(MULTI_BUFFER_ADDRS) else { return Ok(()) };
    check.given_only("addr", alloc.addr().is_some(), false, "without planned addresses")?;
    let mut starts = planned.as_ints().unwrap_or_default().to_vec();
    require!(
        check,
        starts.len() == multi.count,
        "has {} planned addresses, but needs {}",
        starts.len(),
        multi.count
    );
    starts.sort_unstable();
    check.number(MULTI_BUFFER_ADDRS, starts[0]).at_least(0)?;
    starts.windows(2).try_for_each(|pair| slot.bytes().at_most(pair[1] - pair[0]).map(drop))
}

fn get_slot(op: Op<'_>) -> Result {
    let get = MultiTileGet(op);
    let count = get.source().ty().downcast::<MultiTileType>().map_or(0, |multi| multi.count);
    Check::new(op).constant("slot", get.slot()).between(0, count as i64 - 1).map(drop)
}

fn assign(op: Op<'_>) -> Result {
    let space = crate::space_of(TAssign(op).tile()).unwrap_or(AddressSpace::Mat);
    placed_at(Check::new(op), Some(TAssign(op).addr()), space)
}

/// Requires two tiles in one buffer.
fn beside<'a>(src: Tile<'a>, result: Tile<'a>) -> Result {
    result.in_space(crate::Spaces::of(src.space())).map(drop)
}

fn same_config<'a>(src: Tile<'a>, result: Tile<'a>) -> Result {
    beside(src, result.laid_out(src.layout())?)?;
    result.fractal().equals(src.fractal())?;
    let (own, wanted) = (result.ty.config, src.ty.config);
    require!(
        src.check,
        own.pad == wanted.pad,
        "'result' pads with {}, but must with {} like its source",
        own.pad,
        wanted.pad
    );
    require!(
        src.check,
        own.compact == wanted.compact,
        "'result' is compact {}, but must be {} like its source",
        own.compact,
        wanted.compact
    );
    Ok(())
}

impl Subview<'_> {
    /// The rows and columns of the window, if `sizes` holds two integers.
    pub fn shape(self) -> Option<[i64; 2]> {
        two_sizes(self.0.ctx(), self.sizes())
    }
}

fn two_sizes(ctx: &Context, sizes: &[AttrId]) -> Option<[i64; 2]> {
    let &[rows, cols] = sizes else { return None };
    Some([ctx.attr(rows).as_i64()?, ctx.attr(cols).as_i64()?])
}

/// The type of a window of `source`: all of it is valid unless the operands `valid` say how much is.
/// The error continues a message about the op.
pub(crate) fn window_type(
    source: Type<'_>,
    sizes: &[AttrId],
    valid: [Option<Value<'_>>; 2],
) -> Result<TypeId, String> {
    let ctx = source.ctx();
    let tile = source.downcast::<TileType>().ok_or("needs a tile_buf")?;
    let sizes = two_sizes(ctx, sizes).ok_or("needs two sizes")?;
    // A negative constant must not pass for `DYNAMIC`.
    let mut given = valid.iter().filter_map(|size| int_constant((*size)?));
    if let Some(size) = given.find(|&size| size < 0) {
        return Err(format!("has the valid size {size}, but none may be negative"));
    }
    let valid = [0, 1]
        .map(|axis| valid[axis].map_or(sizes[axis], |size| int_constant(size).unwrap_or(DYNAMIC)));
    let window = tile.window(sizes, valid);
    window.check().map_err(|error| format!("has no result type: {error}"))?;
    Ok(ctx.dialect_type(window))
}

fn infer_window(op: Op<'_>) -> Result<TypeIds> {
    let subview = Subview(op);
    let valid = [subview.valid_row(), subview.valid_col()];
    let ty = window_type(subview.source().ty(), subview.sizes(), valid);
    Ok(TypeIds::from_slice(&[ty.map_err(|message| op.error(message))?]))
}

fn window(op: Op<'_>) -> Result {
    let (check, subview) = (Check::new(op), Subview(op));
    let (source, result) =
        (check.as_tile("source", subview.source())?, check.as_tile("result", subview.result())?);
    let sizes = subview.shape().filter(|_| subview.offsets().len() == 2);
    let sizes = sizes.ok_or_else(|| check.error("needs two offsets and two sizes"))?;
    same_element(&[source, result])?;
    same_config(source, result)?;
    check.given_exactly(
        "valid_col",
        subview.valid_col().is_some(),
        subview.valid_row().is_some(),
        "with 'valid_row'",
    )?;
    let steps = source.ty.box_shape(op.ctx());
    for (axis, (name, valid)) in
        [("valid_row", subview.valid_row()), ("valid_col", subview.valid_col())]
            .into_iter()
            .enumerate()
    {
        let size = result.shape()[axis]
            .equals(check.number("sizes", sizes[axis]))?
            .multiple_of(steps[axis])?;
        let offset = check
            .number("offsets", folded_int(subview.offsets().at(axis)))
            .at_least(0)?
            .multiple_of(steps[axis])?;
        source.shape()[axis]
            .at_least(size.map(|size| size.saturating_add(offset.value.unwrap_or(0))))?;

        // An operand may always give a dynamic valid size, since folding can make it a constant.
        let (declared, given) =
            (result.valid()[axis], check.number(name, valid.and_then(folded_int)));
        declared.equals(given.at_least(0)?.at_most(size)?)?;
        if valid.is_none() {
            declared.known()?;
        } else if declared.value.is_some() {
            given.known()?;
        }
    }
    Ok(())
}

fn reshape(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let (src, result) = (
        check.as_tile("src", TReshape(op).src())?,
        check.as_tile("result", TReshape(op).result())?,
    );
    beside(src, result)?;
    result.element().size().at_least(1)?;
    result.bytes().equals(src.bytes())?;
    if src.element().is(E::E8M0) && result.element().is(E::E8M0) {
        return reshape_scales(src, result.aligned()?);
    }
    result
        .laid_out(if src.is_boxed() {
            Layouts::ANY.except(Layouts::UNBOXED)
        } else {
            Layouts::UNBOXED
        })
        .map(drop)
}

/// MX scales can be transposed in mat, and packed into boxes in vec.
fn reshape_scales<'a>(src: Tile<'a>, result: Tile<'a>) -> Result {
    let boxed = Layouts::ZZ.or(Layouts::NN);
    if src.space() == AddressSpace::Mat {
        src.fractal().equals(32)?;
        result.laid_out(boxed.except(src.laid_out(boxed)?.layout()))?.rows().equals(src.cols())?;
    } else if src.is_boxed() == result.is_boxed() {
        return Ok(());
    } else {
        src.in_space(crate::Spaces::VEC)?.laid_out(Layouts::ND)?;
    }
    src.check.needs_a5("this reshape of scales")?;
    result.laid_out(boxed)?.fractal().equals(32)?;
    result.not_empty()?.known_valid().map(drop)
}

fn bitcast(op: Op<'_>) -> Result {
    let (check, cast) = (Check::new(op), Bitcast(op));
    let Some(src) = check.tile("src", cast.src()) else {
        let (from, to) = (cast.src().ty(), cast.result().ty());
        let is_alike = to.downcast::<TileType>().is_none()
            && from.shape() == to.shape()
            && from.element().width() == to.element().width();
        require!(
            check,
            is_alike,
            "casts '{from}' to '{to}', but must keep the shape and the width"
        );
        return Ok(());
    };
    let result = check.as_tile("result", cast.result())?;
    require!(
        check,
        src.ty.element != result.ty.element,
        "keeps the element type, but must change it"
    );
    result.element().size().at_least(1)?.at_most(src.element().size())?;
    same_shape(&[src, result])?;
    crate::check::identical_valid(src, result)?;
    same_config(src, result)
}

fn set_valid(op: Op<'_>) -> Result {
    let (check, set) = (Check::new(op), SetValidShape(op));
    let [tile] = tiles!(check, SetValidShape { source });
    if tile.ty.valid() != [DYNAMIC; 2] {
        return Err(check.wrong_type("source", tile.value, "a tile with valid=?x?"));
    }
    require!(
        check,
        is_local(tile.value),
        "changes a tile that is passed in, but can only change one that its function makes"
    );
    check.number("valid_row", folded_int(set.valid_row())).at_least(0)?.at_most(tile.rows())?;
    check
        .number("valid_col", folded_int(set.valid_col()))
        .at_least(0)?
        .at_most(tile.cols())
        .map(drop)
}

/// Whether a tile is not a function's argument, or a view of one.
fn is_local(tile: Value<'_>) -> bool {
    let origin = crate::view_chain(tile, crate::viewed_tile).last().unwrap_or(tile);
    let owner = origin.block().and_then(Block::parent);
    origin.defining_op().is_some()
        || !owner.is_some_and(|owner| owner.has(Trait::IsolatedFromAbove))
}

fn address(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let [src] = tiles!(check, TileBufAddr { src });
    super::views::points_into(
        TileBufAddr(op).dst(),
        src.element(),
        &src.ty.shape(),
        src.space(),
        check,
    )
}
