//! The ops: a static for each, named as it is in capitals, and a typed view for each family.

mod broadcast;
mod comm;
mod convert;
mod elementwise;
mod former;
mod kernel;
mod locals;
mod matmul;
mod moves;
mod permute;
mod queues;
mod reduce;
mod scalar;
mod select;
mod sync;
mod tiles;
mod transfer;
mod valid_region;
mod vector_defects;
mod view_layouts;
mod views;

use tilir_ir::print::ResultNames;
use tilir_ir::{Op, OpDef};

pub use broadcast::*;
pub use comm::*;
pub use convert::*;
pub use elementwise::*;
pub(crate) use former::FORMER;
pub use kernel::*;
pub use locals::*;
pub use matmul::*;
pub use moves::*;
pub use permute::*;
pub use queues::*;
pub use reduce::*;
pub use scalar::*;
pub use select::*;
pub use sync::*;
pub use tiles::*;
pub use transfer::*;
pub use valid_region::valid_at;
pub use view_layouts::{ViewGeometry, view_layout};
pub use views::*;

#[rustfmt::skip]
pub(crate) static TABLES: &[&[&OpDef]] = &[
    VIEWS, TILES, TRANSFER, MOVES, ELEMENTWISE, CHOICES, BROADCAST, REDUCE, PERMUTE, CONVERT, MATMUL,
    SYNC, QUEUES, LOWERED_QUEUES, COMM, KERNEL, LOCALS, SCALARS, SCALAR_CASTS,
];

/// Names each result as it is declared, as ptoas does for ops with several.
fn name_as_declared(op: Op<'_>, names: &mut ResultNames<'_>) {
    for (result, declared) in op.results().zip(op.def().signature.results) {
        names.set(result, declared.name);
    }
}
