//! TOSA's own file format, a FlatBuffer, in versions 1.0 and 1.1 draft.
//!
//! [`read`] gives a module with one function, `main`, and [`encode`] takes any module with one
//! function. Weights are not copied in either direction.

mod packing;
mod read;
mod schema;
mod wire;
mod write;

pub use read::read;
pub use wire::write::File;
pub use write::{encode, encode_within};

/// Whether `bytes` have the mark of a TOSA FlatBuffer.
pub fn is_flatbuffer(bytes: &[u8]) -> bool {
    // Text that starts so would place the root table at least 150 MB in, and have no zero byte.
    bytes.get(4..8) == Some(schema::IDENTIFIER) && bytes.iter().take(64).any(|&byte| byte == 0)
}
