//! Pointers, and views of global memory.

use smallvec::SmallVec;
use tilir_ir::AttrClass;
use tilir_ir::interfaces::Effects;
use tilir_ir::prelude::*;

use super::view_layouts::{origin, own_layout};
use crate::PointerType;
use crate::check::{Check, Element, Elements as E, Extent, View, require};
use crate::constraints::*;
use crate::device::*;
use crate::effects::{EFFECTS, space_of};
use crate::enums::*;
use crate::location::VIEW_EFFECTS;
use crate::roles::*;
use crate::syntax::DIRECTIVES;

/// The rows in a box of layout `nz`, and in a block of MX scales.
pub const BOX_ROWS: i64 = 16;
const POINTEES: E = E::ANY.except(E::OTHER).except(E::ODD_INTEGER);
const QUERY: &str =
    "$tensor_view `,` $dim_index `:` type($tensor_view) `->` type($result) attr-dict";

ops! {
    pub(crate) static VIEWS in "pto";

    /// `pto.addptr`
    AddPtr {
        operands { ptr: BARE_POINTER, offset: OFFSET }
        results { result: BARE_POINTER = same(ptr) }

        /// A pointer moved by a number of elements.
        ADDPTR = "addptr".traits(PURE).directives(DIRECTIVES)
            .format("$ptr `,` $offset attr-dict `:` type($ptr) `` custom<OffsetType>(type($offset)) `->` type($result)");
    }

    /// `pto.castptr`
    CastPtr {
        operands { input: ANY }
        results { result: ANY }

        /// Converts between pointers into one memory, or between a pointer and its address.
        CASTPTR = "castptr".traits(PURE).format("$input attr-dict `:` type($input) `->` type($result)").verify(cast_pointer);
    }

    /// `pto.load`
    Load {
        operands { ptr: POINTER_OR_MEMREF => INPUT, offset: OFFSET }
        results { value: ANY = pointee(ptr) }

        /// Reads the element at an offset from a pointer.
        LOAD = "load".with(&EFFECTS).with(&SCALAR_UNIT)
            .format("$ptr `[` $offset `]` attr-dict `:` type($ptr) `,` type($offset) `->` type($value)");
    }

    /// `pto.store`
    Store {
        operands { ptr: POINTER_OR_MEMREF => OUTPUT, offset: OFFSET, value: ANY = pointee(ptr) }

        /// Writes the element at an offset from a pointer.
        STORE = "store".with(&EFFECTS).with(&SCALAR_UNIT)
            .format("$value `,` $ptr `[` $offset `]` attr-dict `:` type($ptr) `,` type($offset) `,` type($value)");
    }

    /// `pto.make_tensor_view`
    MakeTensorView {
        operands { ptr: POINTER, shape[*]: INDEX, strides[*]: INDEX }
        results { result: TENSOR_VIEW }
        attrs { layout[?]: Layout }

        /// Global memory seen as a tensor, with a size and a stride for each dimension.
        MAKE_TENSOR_VIEW = "make_tensor_view".traits(PURE).verify(make_view).directives(DIRECTIVES).format(
            "$ptr `,` `shape` `=` `[` $shape `]` `,` `strides` `=` `[` $strides `]` attr-dict
            `:` custom<ViewTypes>(type($ptr), type($result))"
        ).generic_if(|op, _| space_of(MakeTensorView(op).ptr()) != Some(AddressSpace::Gm));
    }

    /// `pto.partition_view`
    PartitionView {
        operands { source: VIEW, offsets[*]: INDEX, sizes[*]: INDEX }
        results { result: PARTITION }

        /// The part of a view that one load or store covers.
        PARTITION_VIEW = "partition_view".traits(&[Trait::Speculatable]).with(&VIEW_EFFECTS).verify(partition).directives(DIRECTIVES).format(
            "$source `,` `offsets` `=` `[` $offsets `]` `,` `sizes` `=` `[` $sizes `]` attr-dict
            `:` custom<PartitionTypes>(type($source), type($result))"
        );
    }

    /// A question about one dimension of a view.
    ViewQuery {
        operands { tensor_view: VIEW, dim_index: INDEX }
        results { result: INDEX }
        all { .format(QUERY).traits(&[Trait::NoMemoryEffect]) }

        /// The size of a dimension.
        GET_TENSOR_VIEW_DIM = "get_tensor_view_dim";
        /// The stride of a dimension, in elements.
        GET_TENSOR_VIEW_STRIDE = "get_tensor_view_stride";
    }

    /// `pto.tensor_view_addr`
    TensorViewAddr {
        operands { src: VIEW }
        results { dst: POINTER_OR_MEMREF }

        /// A pointer to the first element of a view.
        TENSOR_VIEW_ADDR = "tensor_view_addr".format("$src attr-dict `:` type($src) `->` type($dst)").verify(address);
    }

    /// `pto.declare_global`
    DeclareGlobal {
        results { entry: TENSOR_VIEW => ALLOCATED }

        /// A view without memory, which `pto.talloc` or `pto.tpop` will give it.
        DECLARE_GLOBAL = "declare_global".format("attr-dict `->` type($entry)").with(&Effects::OfRoles);
    }
}

fn pointee(pointer: Type<'_>) -> Option<TypeId> {
    Some(
        pointer.downcast::<PointerType>().map_or(pointer.element().id(), |pointer| pointer.element),
    )
}

/// The memory of a pointer, or of a memref that names one.
fn memory_of(ty: Type<'_>) -> Option<AddressSpace> {
    match ty.kind() {
        TypeKind::MemRef { space, .. } => AddressSpace::decode(ty.ctx().attr((*space)?)),
        _ => ty.downcast::<PointerType>().map(|pointer| pointer.space),
    }
}

/// Requires a pointer or memref to elements like `element` in `space`.
pub(super) fn points_into<'a>(
    dst: Value<'a>,
    element: Element<'a>,
    shape: &[i64],
    space: AddressSpace,
    check: Check<'a>,
) -> Result {
    let ty = dst.ty();
    check.element("dst", pointee(ty).map_or(ty, |id| ty.ctx().ty(id))).same_as(element)?;
    if memory_of(ty).is_some_and(|own| own != space)
        || ty.rank().is_some_and(|rank| rank != shape.len())
    {
        return Err(check.wrong_type(
            "dst",
            dst,
            format_args!("a pointer into {space}, or a memref of rank {} there", shape.len()),
        ));
    }
    Ok(())
}

fn address(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let src = check.view("src", TensorViewAddr(op).src())?;
    points_into(TensorViewAddr(op).dst(), src.element(), &src.ty.shape, AddressSpace::Gm, check)
}

fn cast_pointer(op: Op<'_>) -> Result {
    let (check, cast) = (Check::new(op), CastPtr(op));
    let (from, to) = (cast.input().ty(), cast.result().ty());
    let is_pointer = |ty: Type<'_>| ty.downcast::<PointerType>().is_some();
    let is_possible = match (is_pointer(from), is_pointer(to)) {
        (true, false) => to == TypeId::I64,
        (false, false) => false,
        (_, true) if from.is_memref() || is_pointer(from) => {
            memory_of(from).is_none_or(|space| Some(space) == memory_of(to))
        }
        (_, true) => from == TypeId::I64,
    };
    require!(
        check,
        is_possible,
        "casts '{from}' to '{to}', but takes a pointer and an i64, or two pointers into one memory"
    );
    for (name, value) in [("input", cast.input()), ("result", cast.result())] {
        if let Ok(element) = check.pointee(name, value)
            && !element.ty.is_vector()
        {
            element.among(POINTEES)?;
        }
    }
    Ok(())
}

impl Layout {
    /// Whether it is one of MX scales.
    pub fn is_mx(self) -> bool {
        self.paired_axis().is_some()
    }

    /// For MX scales in blocks of [`BOX_ROWS`], the dimension that is so divided.
    pub fn blocked_axis(self) -> Option<usize> {
        [Self::MxAZz, Self::MxBNn].iter().position(|&blocked| blocked == self)
    }

    /// For MX scales, the dimension along which they come in pairs.
    fn paired_axis(self) -> Option<usize> {
        match self {
            Self::Nd | Self::Dn | Self::Nz => None,
            Self::MxAZz | Self::MxANd | Self::MxADn => Some(1),
            Self::MxBNn | Self::MxBNd | Self::MxBDn => Some(0),
        }
    }
}

type Extents<'a> = SmallVec<[Extent<'a>; 5]>;

/// The values of one operand for each dimension of `view`.
fn for_each_dimension<'a>(
    view: View<'a>,
    name: &'static str,
    values: Values<'a>,
) -> Result<Extents<'a>> {
    Extent { unit: "entries", ..view.check.number(name, values.len() as i64) }
        .equals(view.rank())?;
    Ok(values.map(|value| view.check.constant(name, value)).collect())
}

fn make_view(op: Op<'_>) -> Result {
    let (check, make) = (Check::new(op), MakeTensorView(op));
    let view = check.view("result", make.result())?;
    view.element().same_as(check.pointee("ptr", make.ptr())?)?;
    let mut shape = for_each_dimension(view, "shape", make.shape())?;
    let strides = for_each_dimension(view, "strides", make.strides())?;
    if let (Some(named), Some(typed)) = (make.layout(), view.ty.layout) {
        let typed = op.ctx().attr(typed);
        require!(
            check,
            Layout::decode(typed) == Some(named),
            "has layout {named}, but must have {typed} like its type"
        );
    }
    shape.iter_mut().zip(view.dims()).for_each(|(size, dim)| size.value = dim.value.or(size.value));
    match make.layout().or_else(|| own_layout(make.result())) {
        None | Some(Layout::Nd | Layout::Dn) => Ok(()),
        Some(Layout::Nz) => boxed_view(view, &shape, &strides),
        Some(layout) => scales_view(view, layout, &shape, &strides),
    }
}

/// Layout `nz` is `[batch, column of boxes, box, row, element]`.
fn boxed_view(view: View<'_>, shape: &[Extent<'_>], strides: &[Extent<'_>]) -> Result {
    view.rank().equals(5)?;
    view.element().size().one_of(&[1, 2, 4, 8, 16, 32])?;
    let block = view.element().per_block();
    shape[3].equals(BOX_ROWS)?;
    shape[4].equals(block)?;
    strides[4].equals(1)?;
    strides[3].equals(block)?;
    strides[2].equals(BOX_ROWS * block)?;
    strides[1]
        .multiple_of(block)?
        .at_least(shape[2].map(|boxes| boxes.saturating_mul(BOX_ROWS * block)))?;
    strides[0].multiple_of(block).map(drop)
}

fn scales_view(
    view: View<'_>,
    layout: Layout,
    shape: &[Extent<'_>],
    strides: &[Extent<'_>],
) -> Result {
    view.check.needs_a5("a layout of MX scales")?;
    view.rank().equals(2)?;
    view.element().among(E::E8M0)?;
    let inner = usize::from(!matches!(layout, Layout::MxADn | Layout::MxBDn));
    strides[inner].equals(1)?;
    strides[1 - inner].equals(shape[inner])?;
    layout.paired_axis().map_or(Ok(()), |axis| shape[axis].multiple_of(2).map(drop))
}

fn partition(op: Op<'_>) -> Result {
    let (check, part) = (Check::new(op), PartitionView(op));
    let (source, result) =
        (check.view("source", part.source())?, check.view("result", part.result())?);
    result.element().same_as(source.element())?;
    let offsets = for_each_dimension(source, "offsets", part.offsets())?;
    let sizes = for_each_dimension(source, "sizes", part.sizes())?;
    for ((offset, size), whole) in offsets.iter().zip(&sizes).zip(source.dims()) {
        let start = offset.at_least(0)?.value.unwrap_or(0);
        whole.at_least(size.at_least(1)?.map(|size| size.saturating_add(start)))?;
    }
    if result.ty.shape.len() == sizes.len() {
        result.dims().zip(&sizes).try_for_each(|(dim, &size)| dim.equals(size).map(drop))?;
    }
    if let (Some(own), Some(wanted)) = (result.ty.layout, source.ty.layout) {
        let ctx = op.ctx();
        require!(
            check,
            own == wanted,
            "'result' has {}, but must have {} like its source",
            ctx.attr(own),
            ctx.attr(wanted)
        );
    }
    match origin(part.source()).1 {
        Some(Layout::Nz) if sizes.len() == 5 => {
            // Only whole boxes can be taken.
            for (axis, whole) in [(3, BOX_ROWS), (4, source.element().per_block())] {
                offsets[axis].equals(0)?.known()?;
                sizes[axis].equals(whole)?.known()?;
            }
        }
        layout => {
            if let Some(blocked) = layout.and_then(Layout::blocked_axis) {
                source.rank().equals(2)?;
                offsets[blocked].multiple_of(BOX_ROWS)?;
                offsets[1 - blocked].multiple_of(2)?;
                sizes[1 - blocked].multiple_of(2)?;
            }
        }
    }
    Ok(())
}
