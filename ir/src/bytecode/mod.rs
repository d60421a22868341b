//! MLIR's bytecode, in every version of the format.
//!
//! [`Ir::read_bytecode`](crate::Ir::read_bytecode) reads it and
//! [`Op::to_bytecode`](crate::Op::to_bytecode) writes it. Neither copies the weights.

mod read;
mod write;

pub use read::EntryReader;
pub use write::{Bytecode, BytecodeOptions};

use crate::{Result, TypeId};

/// The first bytes of every bytecode file.
pub const MAGIC: &[u8; 4] = b"ML\xEFR";
/// The newest version of the format.
pub const NEWEST_VERSION: u64 = version::SEGMENTS_INLINE;

/// The [interface](crate::Dialect::interfaces) of a dialect whose types MLIR writes in a binary
/// form. It is needed only for reading: any tool reads a type from its text.
#[derive(Debug)]
pub struct BinaryTypes(pub fn(&mut EntryReader<'_, '_>) -> Result<TypeId>);

/// The version that brought each change.
mod version {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const ISOLATED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    /// Also the count of op names.
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const SEGMENTS_INLINE: u64 = 6;
}

mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_SIZES: u8 = 3;
    pub const OPS: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_SIZES: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    pub const COUNT: usize = 9;
    /// Set in a section's id if an alignment and padding follow its length.
    pub const ALIGNED: u8 = 0x80;
    pub const PADDING: u8 = 0xCB;
}

/// The bits that say which parts an op has.
mod has {
    pub const ATTRS: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_ORDERS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

mod resource_kind {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// The codes of builtin attributes.
mod attr_code {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL: u64 = 4;
    pub const SYMBOL: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE: u64 = 10;
    pub const FILE_POSITION: u64 = 11;
    pub const FUSED: u64 = 12;
    pub const FUSED_WITH_METADATA: u64 = 13;
    pub const NAME: u64 = 14;
    pub const UNKNOWN_LOCATION: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const FILE_RANGE: u64 = 22;
    pub const AFFINE_MAP: u64 = 23;
    pub const INTEGER_SET: u64 = 24;
    pub const STRIDED: u64 = 25;
}

/// The codes of builtin types. Those of floats are in the table of float formats.
mod type_code {
    pub const INTEGER: u64 = 0;
    pub const INDEX: u64 = 1;
    pub const FUNCTION: u64 = 2;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_WITH_SPACE: u64 = 11;
    pub const NONE: u64 = 12;
    pub const TENSOR: u64 = 13;
    pub const TENSOR_WITH_ENCODING: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_WITH_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;
    /// The first code that LLVM 22 lacks.
    pub const FIRST_RECENT: u64 = 21;
    pub const TOKEN: u64 = 33;
    pub const MX_INT8: u64 = 35;
}

/// By their number in an integer type's entry.
const SIGNEDNESSES: [crate::Signedness; 3] = {
    use crate::Signedness::{Signed, Signless, Unsigned};
    [Signless, Signed, Unsigned]
};
