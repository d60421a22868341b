//! The binary form of the dialect's types: a code, and then the parameters.

use tilir_ir::bytecode::EntryReader;
use tilir_ir::prelude::*;

use crate::declarations::{ANY, Calibrated, PER_AXIS, PER_BLOCK, PER_TENSOR};

#[rustfmt::skip]
pub(crate) fn read_type(r: &mut EntryReader<'_, '_>) -> Result<TypeId> {
    const MIN: &str = "storage_type_min";
    const MAX: &str = "storage_type_max";
    match r.number::<u64>()? {
        1 => r.declared_type(&ANY, &["flags", "storage_type", MIN, MAX]),
        2 => r.declared_type(&ANY, &["flags", "storage_type", "expressed_type", MIN, MAX]),
        3 => r.declared_type(Calibrated::def(), &["expressed_type", "min", "max"]),
        4 => r.declared_type(&PER_TENSOR, &[
            "flags", "storage_type", "expressed_type", "scale", "zero_point", MIN, MAX,
        ]),
        5 => r.declared_type(&PER_AXIS, &[
            "flags", "storage_type", "expressed_type", "quantized_dimension", MIN, MAX,
            "scales", "zero_points",
        ]),
        6 => r.declared_type(&PER_BLOCK, &[
            "flags", "storage_type", "expressed_type", MIN, MAX,
            "quantized_dimensions", "block_sizes", "scales", "zero_points",
        ]),
        code => Err(r.error(format_args!("{code} is not the code of a quantized type"))),
    }
}
