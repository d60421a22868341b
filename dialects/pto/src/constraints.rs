//! The constraints that operands and results are declared with.
//!
//! Those that are `static` also say what the op does with the operand's memory (see `effects`), so
//! no op keeps a second list of what it reads and writes.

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

/// What an op does with an operand.
#[derive(Clone, Copy)]
pub struct Role {
    pub access: Access,
    /// Whether `outs(...)` lists it, rather than `ins(...)`.
    pub is_output: bool,
    pub is_used_on_a5: bool,
}

const INPUT: Role = Role { access: Access::Read, is_output: false, is_used_on_a5: true };
const OUTPUT: Role = Role { access: Access::Write, is_output: true, ..INPUT };
const ROOM: Role = Role { access: Access::Scratch, ..INPUT };

/// Declares constraints that carry a [`Role`]. They are statics, which their addresses tell apart.
macro_rules! roles {
    ($($name:ident: $constraint:expr, $role:expr;)*) => {
        $(pub static $name: TypeConstraint = $constraint;)*

        impl Role {
            /// The role that an operand was declared with.
            pub fn of(operand: &tilir_ir::decl::ValueDef) -> Option<Self> {
                $(if std::ptr::eq(operand.constraint, &$name) { return Some($role); })*
                None
            }
        }
    };
}
roles! {
    TILE_IN: TILE, INPUT;
    TILE_OUT: TILE, OUTPUT;
    PARTITION_IN: PARTITION, INPUT;
    PARTITION_OUT: PARTITION, OUTPUT;
    ANY_TILE_IN: ANY_TILE, INPUT;
    ANY_TILE_OUT: ANY_TILE, OUTPUT;
    SCRATCH: TILE, ROOM;
    SCRATCH_BEFORE_A5: TILE, Role { is_used_on_a5: false, ..ROOM };
    SCRATCH_AMONG_OUTPUTS: TILE, Role { is_output: true, is_used_on_a5: false, ..ROOM };
    STAGING: TILE, ROOM;
    TILE_IN_OUT: TILE, Role { access: Access::Update, ..OUTPUT };
    TILE_OR_SCALAR_IN: of("a tile_buf or a number", |ty| is::<TileType>(ty) || is_number(ty)), INPUT;
    TILE_OR_PARTITION_IN: TILE_OR_PARTITION, INPUT;
    PARTITION_SCRATCH: PARTITION, ROOM;
    VIEW_IN: VIEW, INPUT;
    VIEW_OUT: VIEW, OUTPUT;
    ENTRY_IN: ENTRY, INPUT;
    ENTRY_OUT: ENTRY, OUTPUT;
    POINTER_IN: POINTER_OR_MEMREF, INPUT;
    POINTER_OUT: POINTER_OR_MEMREF, OUTPUT;
    LOCAL_ARRAY_IN: LOCAL_ARRAY, INPUT;
    LOCAL_ARRAY_OUT: LOCAL_ARRAY, OUTPUT;
    STRUCT_IN: STRUCT, INPUT;
    STRUCT_OUT: STRUCT, OUTPUT;
}
