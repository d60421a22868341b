//! Pointers. A memref is one too, to its first element.

use tilir_ir::{DYNAMIC, Op, Result, Value, builtin, ensure, match_op};
use tilir_memref as memref;
use tilir_pto::ops::{ADDPTR, CASTPTR, LOAD, STORE, TENSOR_VIEW_ADDR, TILE_BUF_ADDR};
use tilir_pto::{TileType, ViewType};
use tilir_shaped::Window;
use tilir_shaped::mixed::Mixed;

use crate::extent::Extent::{self, Known};
use crate::extent::offset_by;
use crate::scalars::OperandType;
use crate::types::pointee;
use crate::writer::Rule::{Custom, Expression, Statements};
use crate::writer::{Rules, Text, Writer};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&ADDPTR], Expression("$ptr + $offset")),
    (&[&LOAD], Expression("$ptr[$offset]")),
    (&[&STORE], Statements("$ptr[$offset] = $value")),
    (&[&CASTPTR, &TENSOR_VIEW_ADDR, &TILE_BUF_ADDR], Custom(cast)),
    (&[&builtin::UNREALIZED_CONVERSION_CAST], Custom(unrealized_cast)),
    (&[&memref::CAST], Expression("$source")),
    (&[&memref::SUBVIEW], Custom(subview)),
    (&[&memref::REINTERPRET_CAST], Custom(reinterpret)),
];

impl Writer<'_> {
    /// The address that a pointer, a view or a tile starts at.
    pub(crate) fn pointer(&self, value: Value<'_>) -> Text {
        let has_data = value.ty().downcast::<ViewType>().is_some()
            || value.ty().downcast::<TileType>().is_some();
        if has_data { format!("{}.data()", self.text(value)).into() } else { self.text(value) }
    }

    /// The offsets of an op that views a memref.
    fn offsets(&self, op: Op<'_>) -> Vec<Extent> {
        let extent = |offset| match offset {
            Mixed::Static(number) => Known(number),
            Mixed::Dynamic(value) => self.extent(op.ir().value(value)),
        };
        Window::of(op).offsets.into_iter().map(extent).collect()
    }
}

fn cast<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let ty = w.type_of(op.only_result())?;
    w.define(op.only_result(), format_args!("({ty}){}", w.pointer(op.only_operand())))
}

/// Producers cast between pointers and memrefs, and between signless integers and those with a
/// sign.
fn unrealized_cast<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let is_single = op.num_operands() == 1 && op.num_results() == 1;
    let mut types = op.operands().chain(op.results()).map(Value::ty);
    if is_single && types.clone().all(|ty| ty.is_integer() || ty.is_index()) {
        return w.compute(op, OperandType::Plain, "$0");
    }
    let space = types.next().and_then(pointee).map(|(_, space)| space);
    ensure!(
        op,
        is_single && types.all(|ty| pointee(ty).is_some_and(|(_, own)| Some(own) == space)),
        "has C++ only between two integers, or two pointers or memrefs into one memory"
    );
    cast(w, op)
}

fn subview<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (source, offsets) = (memref::SubView(op).source(), w.offsets(op));
    let strides = source.ty().layout().map(|layout| layout.strides);
    let is_enough = |(offset, &stride): (&Extent, &i64)| stride != DYNAMIC || offset == &Known(0);
    let strides = strides.filter(|strides| offsets.iter().zip(strides).all(is_enough));
    let strides = strides.ok_or_else(|| {
        op.error(format_args!("needs static strides in C++, but its source is a '{}'", source.ty()))
    })?;
    let distances: Vec<_> =
        offsets.iter().zip(strides).map(|(offset, stride)| offset.times(&Known(stride))).collect();
    w.define(op.only_result(), offset_by(&w.text(source), &distances))
}

/// The new offset counts from the start of the memory, whatever views lie between.
fn reinterpret<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let source_of = |view: Value<'a>| {
        match_op!(view.defining_op()?, {
            it @ memref::Cast | memref::SubView | memref::ReinterpretCast => Some(it.source()),
            _ => None,
        })
    };
    let chain = tilir_pto::view_chain(memref::ReinterpretCast(op).source(), source_of);
    let start = chain.last().filter(|&start| source_of(start).is_none());
    let start =
        start.ok_or_else(|| op.error("is behind too many other views to be written as C++"))?;
    w.define(op.only_result(), offset_by(&w.text(start), &w.offsets(op)))
}
