//! Pointers, and views of global memory.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Datum, ElementType, Result};
use tilir_ir::num::{ApInt, Number};
use tilir_ir::{AttrClass, Type};
use tilir_pto::ops::*;
use tilir_pto::{Layout, PointerType, ViewType};

use crate::block::Block;
use crate::element::Element;
use crate::execution::{Execution, descriptor};
use crate::matrix::Matrix;
use crate::region::Region;
use crate::undefined::DEFINED;
use crate::view::{Extents, Pointer, View};

super::evaluations! {
    ADDPTR => |x| {
        let keys = AddPtr::OPERANDS;
        let region = pointee(x, keys.ptr, keys.offset)?;
        x.give(descriptor(Pointer { buffer: region.buffer, address: region.base }))
    },
    CASTPTR => cast,
    LOAD => |x| read_scalar(x, &pointee(x, Load::OPERANDS.ptr, Load::OPERANDS.offset)?),
    STORE => |x| {
        let keys = Store::OPERANDS;
        write_scalar(x, &pointee(x, keys.ptr, keys.offset)?, keys.value)
    },
    MAKE_TENSOR_VIEW => make_view,
    PARTITION_VIEW => partition,
    GET_TENSOR_VIEW_DIM => |x| query(x, |view| view.shape),
    GET_TENSOR_VIEW_STRIDE => |x| query(x, |view| view.strides),
    TENSOR_VIEW_ADDR => |x| x.give(descriptor(x.view(TensorViewAddr::OPERANDS.src)?.start)),
}

/// The element at `offset` from the pointer `ptr`.
fn pointee(x: &Execution<'_, '_>, ptr: OperandKey, offset: OperandKey) -> Result<Region> {
    let (pointer, ty) = (x.pointer(ptr)?, x.type_of(ptr));
    let ty = ty
        .downcast::<PointerType>()
        .map_or_else(|| ty.element(), |pointer| ty.ctx().ty(pointer.element));
    let element = Element::required(x.op, ty)?;
    let Pointer { buffer, address } = pointer.advanced(x.int(offset)?, element.size);
    Ok(Region::row(buffer, address, element, 1))
}

/// The element that the op accesses, if it loads or stores a scalar.
pub(crate) fn scalar_place(x: &Execution<'_, '_>) -> Option<Region> {
    match x.op {
        op if op.is(&LOAD) => pointee(x, Load::OPERANDS.ptr, Load::OPERANDS.offset).ok(),
        op if op.is(&STORE) => pointee(x, Store::OPERANDS.ptr, Store::OPERANDS.offset).ok(),
        _ => None,
    }
}

/// Gives the one element of `region` as the op's result. It is poison if it is undefined.
pub(super) fn read_scalar(x: &mut Execution<'_, '_>, region: &Region) -> Result<()> {
    let block = x.read(region)?;
    if block.origins.get(0) != DEFINED {
        x.state().last_poison = block.origins.get(0);
        return x.give(Datum::Poison);
    }
    let ty = x.op.only_result().ty();
    let number = Number::from_le_bytes(ty, &block.bytes)
        .filter(|_| Element::of(ty).is_some_and(|it| it.size == region.element.size));
    x.give(
        number.ok_or_else(|| x.unsupported(format_args!("with a result of type '{ty}'")))?.into(),
    )
}

/// Converts the operand `value` to the one element of `region`, and stores it there.
pub(super) fn write_scalar(
    x: &mut Execution<'_, '_>,
    region: &Region,
    value: OperandKey,
) -> Result<()> {
    let block = scalar_block(x, value, region.element)?;
    x.write(region, block)
}

/// A scalar operand as one element. If it has that type already, even a NaN keeps its bits.
pub(super) fn scalar_block(
    x: &mut Execution<'_, '_>,
    value: OperandKey,
    element: Element,
) -> Result<Block> {
    let number = element.arithmetic(x.op)?;
    Ok(match x.datum(value) {
        Datum::Number(Number::Float(float)) if number == ElementType::Float(float.format()) => {
            Matrix::new([1, 1], vec![float.bits() as i64]).encode(number)
        }
        _ if element.is_float() => x.scalar::<f64>(value, number, [1, 1]).encode(number),
        _ => x.scalar::<i64>(value, number, [1, 1]).encode(number),
    })
}

fn cast(x: &mut Execution<'_, '_>) -> Result<()> {
    let (input, ty) = (CastPtr::OPERANDS.input, CastPtr(x.op).result().ty());
    let result = match (x.datum(input), ty.downcast::<PointerType>(), ty.width()) {
        (Datum::Number(_), Some(pointer), _) => {
            descriptor(x.pointer_at(pointer.space, x.int(input)?))
        }
        (_, None, Some(width)) => ApInt::from_i64(width, x.address_of(x.pointer(input)?)).into(),
        (pointer, ..) => pointer.clone(),
    };
    x.give(result)
}

fn sizes(x: &Execution<'_, '_>, operands: OperandKey) -> Result<Extents> {
    x.op.operand_range(operands.group()).map(|position| Ok(x.count(position)? as i64)).collect()
}

fn view_type(ty: Type<'_>) -> &ViewType {
    ty.downcast().expect("the op is verified")
}

/// The layout that the op or the type of its result names.
fn named_layout(x: &Execution<'_, '_>) -> Option<Layout> {
    let of_type = || Some(x.op.ctx().attr(view_type(x.op.only_result().ty()).layout?));
    x.op.attr(MakeTensorView::ATTRS.layout.name).or_else(of_type).and_then(Layout::decode)
}

fn make_view(x: &mut Execution<'_, '_>) -> Result<()> {
    let (keys, result) = (MakeTensorView::OPERANDS, MakeTensorView(x.op).result());
    let element = Element::required(x.op, x.op.ctx().ty(view_type(result.ty()).element))?;
    let (shape, strides) = (sizes(x, keys.shape)?, x.ints(keys.strides)?);
    let layout = view_layout(result).unwrap_or(Layout::Nd);
    let view = View::new(x.pointer(keys.ptr)?, element, shape, strides, layout);
    x.give(descriptor(view))
}

/// A partition may reach past the sizes of its source, as on the device. Only the bounds of the memory count.
fn partition(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = PartitionView::OPERANDS;
    let mut view = x.view(keys.source)?;
    let offsets = x.ints(keys.offsets)?;
    for (offset, &stride) in offsets.iter().zip(&view.strides) {
        view.start = view.start.advanced(offset.saturating_mul(stride), view.element.size);
    }
    for (corner, &offset) in view.corner.iter_mut().zip(&offsets) {
        *corner = corner.saturating_add(offset);
    }
    (view.shape, view.layout) = (sizes(x, keys.sizes)?, named_layout(x).unwrap_or(view.layout));
    x.give(descriptor(view))
}

fn query(x: &mut Execution<'_, '_>, part: fn(View) -> Extents) -> Result<()> {
    let keys = ViewQuery::OPERANDS;
    let (extents, dimension) = (part(x.view(keys.tensor_view)?), x.count(keys.dim_index)?);
    let extent = extents.get(dimension).ok_or_else(|| {
        x.error(format_args!("asks for dimension {dimension} of {}", extents.len()))
    })?;
    x.give(Datum::index(*extent))
}
