//! The FlatBuffers encoding itself.
//!
//! The libraries for it build a file backwards in memory, weights and all, and read through code
//! that is generated from a schema. Here a file is laid out forwards with the weights last, so that
//! they go straight to the sink, and fields are read by their number.

pub mod read;
pub mod write;
