//! The quant dialect: types whose integers stand for real numbers, and casts to and from them.
//!
//! Other dialects need not depend on this crate: [`Type::storage_element`](tilir_ir::Type::storage_element)
//! sees through its types.

mod bytecode;
mod declarations;
mod fold;
mod ops;
mod parse;
mod print;
mod types;

pub use declarations::{Calibrated, Quantile};
pub use ops::{DCAST, DequantizeCast, QCAST, QuantizeCast, SCAST, StorageCast};
use tilir_ir::Dialect;
use tilir_ir::interfaces::Inlining;
pub use types::{Parameters, Quantized, Scheme, Storage};

/// The quant dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[ops::OPS],
    interfaces: &[&Inlining::ALWAYS, &tilir_ir::bytecode::BinaryTypes(bytecode::read_type)],
    type_tables: &[declarations::QUANTIZED, declarations::STRUCTS],
    ..Dialect::new("quant", "Quantized types, and casts to and from them.")
};
