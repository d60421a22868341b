//! The constraints that operands and results are declared with.

use tilir_ir::decl::TypeConstraint;
use tilir_ir::{DialectType, Type, TypeId};

use crate::*;

fn is<T: DialectType>(ty: Type<'_>) -> bool {
    ty.downcast::<T>().is_some()
}

fn is_view(ty: Type<'_>, kind: ViewKind) -> bool {
    ty.downcast::<ViewType>().is_some_and(|view| view.kind == kind)
}

fn is_number(ty: Type<'_>) -> bool {
    ty.is_integer() || ty.is_float()
}

const fn of(summary: &'static str, accepts: fn(Type<'_>) -> bool) -> TypeConstraint {
    TypeConstraint::new(summary, accepts)
}

/// The scalar of every tile op. No op fixes it to one type unless its rules say why.
pub const SCALAR: TypeConstraint =
    of("a float, or a signless or unsigned integer", |ty| ty.is_float() || (BITS.accepts)(ty));
pub const BITS: TypeConstraint = of("a signless or unsigned integer", |ty| {
    ty.as_integer().is_some_and(|(_, sign)| sign != tilir_ir::Signedness::Signed)
});
pub const NUMBER: TypeConstraint = of("an integer or a float", is_number);
pub const SIGNLESS_32: TypeConstraint = of("i32", |ty| ty == TypeId::I32);
pub const UI32: TypeConstraint = of("ui32", |ty| Elements::UI32.holds(ty));
pub const OFFSET: TypeConstraint =
    of("index, i32 or i64", |ty| ty.is_index() || ty == TypeId::I32 || ty == TypeId::I64);
pub const I64_OR_INDEX: TypeConstraint =
    of("index or i64", |ty| ty.is_index() || ty == TypeId::I64);
pub const EVENT_NUMBER: TypeConstraint =
    of("i32 or i64", |ty| ty == TypeId::I32 || ty == TypeId::I64);

pub const TILE: TypeConstraint = of("a tile_buf", is::<TileType>);
pub const CONV_TILE: TypeConstraint = of("a conv_tile_buf", is::<ConvTileType>);
pub const ANY_TILE: TypeConstraint =
    of("a tile_buf or a conv_tile_buf", |ty| is::<TileType>(ty) || is::<ConvTileType>(ty));
pub const MULTI_TILE: TypeConstraint = of("a multi_tile_buf", is::<MultiTileType>);
pub const TILE_OR_NUMBER: TypeConstraint =
    of("a tile_buf or a number", |ty| is::<TileType>(ty) || is_number(ty));
pub const TILE_OR_NUMBERS: TypeConstraint =
    of("a tile_buf, a number or a vector of numbers", |ty| {
        is::<TileType>(ty) || is_number(if ty.is_vector() { ty.element() } else { ty })
    });

pub const TENSOR_VIEW: TypeConstraint = of("a tensor_view", |ty| is_view(ty, ViewKind::Tensor));
pub const PARTITION: TypeConstraint =
    of("a partition_tensor_view", |ty| is_view(ty, ViewKind::Partition));
pub const VIEW: TypeConstraint = of("a tensor_view or a partition_tensor_view", |ty| {
    is_view(ty, ViewKind::Tensor) || is_view(ty, ViewKind::Partition)
});
pub const TILE_OR_PARTITION: TypeConstraint = of("a tile_buf or a partition_tensor_view", |ty| {
    is::<TileType>(ty) || is_view(ty, ViewKind::Partition)
});
/// What goes through a queue between cores.
pub const ENTRY: TypeConstraint =
    of("a tile_buf or a tensor_view", |ty| is::<TileType>(ty) || is_view(ty, ViewKind::Tensor));

pub const POINTER: TypeConstraint = of("a pointer", is::<PointerType>);
/// A pointer whose type a format writes without `!pto.ptr`.
pub const BARE_POINTER: TypeConstraint = POINTER.prefixed("pto.ptr");
pub const POINTER_OR_MEMREF: TypeConstraint =
    of("a pointer or a memref", |ty| is::<PointerType>(ty) || ty.is_memref());
pub const BARE_POINTER_OR_MEMREF: TypeConstraint = POINTER_OR_MEMREF.prefixed("pto.ptr");
pub const POINTER_OR_VIEW: TypeConstraint =
    of("a pointer or a view", |ty| is::<PointerType>(ty) || (VIEW.accepts)(ty));

pub const LOCAL_ARRAY: TypeConstraint = of("a local_array", is::<LocalArrayType>);
pub const EVENT_ID_ARRAY: TypeConstraint = of("an eventid_array", is::<EventIdArrayType>);
pub const STRUCT: TypeConstraint = of("a struct", is::<StructType>);

macro_rules! handles {
    ($($name:ident $text:literal $handle:expr;)*) => {$(
        pub const $name: TypeConstraint = of($text, |ty| ty.downcast() == Some(&$handle)).exactly(|ctx| ctx.dialect_type($handle));
    )*};
}
handles! {
    PIPE "!pto.pipe" HandleType::Pipe;
    SESSION "!pto.async_session" HandleType::Session;
    URMA_SESSION "!pto.async_session<urma>" HandleType::UrmaSession;
    EVENT "!pto.async_event" HandleType::Event;
    URMA_EVENT "!pto.async_event<urma>" HandleType::UrmaEvent;
    PREFETCH_CONTEXT "!pto.prefetch_async_context" HandleType::PrefetchContext;
    SDMA_SESSION "!pto.dma_session<sdma>" HandleType::DmaSession(DmaEngine::Sdma);
}
pub const ANY_SESSION: TypeConstraint = of("an async_session", |ty| {
    matches!(ty.downcast(), Some(HandleType::Session | HandleType::UrmaSession))
});
pub const ANY_EVENT: TypeConstraint = of("an async_event", |ty| {
    matches!(ty.downcast(), Some(HandleType::Event | HandleType::UrmaEvent))
});
pub const DMA_SESSION: TypeConstraint =
    of("a dma_session", |ty| matches!(ty.downcast(), Some(HandleType::DmaSession(_))));
