//! The quant dialect: types whose integers stand for real numbers, and casts to and from them.
//!
//! Other dialects need not depend on this crate: [`Type::storage_element`](tilir_ir::Type::storage_element)
//! sees through its types.

mod bytecode;
mod fold;
mod ops;
mod parse;
mod print;
mod types;

pub use ops::{DCAST, DequantizeCast, QCAST, QuantizeCast, SCAST, StorageCast};
use tilir_ir::Dialect;
use tilir_ir::interfaces::Inlining;
pub use types::{Calibrated, Parameters, Quantile, Quantized, Scheme, Storage};

/// The quant dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[ops::OPS],
    interfaces: &[&Inlining::ALWAYS, &tilir_ir::bytecode::BinaryTypes(bytecode::read_type)],
    parse_type: Some(parse::parse_type),
    ..Dialect::new("quant", "Quantized types, and casts to and from them.")
};
