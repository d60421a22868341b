//! The names of the discardable attributes that one step of a compilation leaves for another.
//! They are those of ptoas, so that each tool can go on from the other's IR.

/// On a function that stands for one operation on tiles, and is inlined.
pub const HELPER: &str = "pto.tileop.helper";
/// On a `pto.alloc_tile` that was a view; its value is [`SUBVIEW`] if that was a `pto.subview`.
pub const VIEW_SEMANTICS: &str = "pto.view_semantics";
/// A value of [`VIEW_SEMANTICS`].
pub const SUBVIEW: &str = "subview";
/// On an op that opens a queue as a value: the id by which the front end named it.
pub const FRONTEND_ID: &str = "__pto.frontend_id";
/// On an op that opens a queue with an epilogue: the function that reserves its buffer.
pub const PEER_FUNCTION: &str = "__pto.peer_owner_func";
/// Beside [`PEER_FUNCTION`]: the name of that buffer.
pub const PEER_BUFFER: &str = "__pto.peer_reserve_name";
/// Beside [`PEER_FUNCTION`]: the direction that the buffer serves.
pub const PEER_DIRECTION: &str = "__pto.peer_dir_mask";
/// On a `pto.declare_global`: the strides of the slot that it will view.
pub const SLOT_STRIDES: &str = "__pto.globaltensor_strides";
