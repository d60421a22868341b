//! What each op does.

mod bitwise;
mod broadcast;
mod compound;
mod convert;
mod core_flags;
mod elementwise;
mod fixpipe;
mod images;
mod indexed;
mod kernel;
mod locals;
mod mask;
mod matmul;
mod microscaling;
mod moves;
mod partial;
mod permute;
mod print;
mod queues;
mod reduce;
mod scalar;
mod select;
mod sort;
mod sync;
mod tiles;
mod transfer;
mod views;

pub(crate) use fixpipe::Scales;
pub(crate) use kernel::{CALLS, CASTS};
pub(crate) use print::Console;
pub(crate) use queues::{bind_ahead, ring_of};
use tilir_ir::DialectExtension;
pub(crate) use views::scalar_place;

/// Lets the [interpreter](tilir_ir::interpret) run the dialect, in a [`Launch`](crate::Launch).
pub static EVALUATION: &[&DialectExtension] = &[
    &bitwise::EVALUATION,
    &broadcast::EVALUATION,
    &compound::EVALUATION,
    &convert::EVALUATION,
    &core_flags::EVALUATION,
    &elementwise::EVALUATION,
    &images::EVALUATION,
    &indexed::EVALUATION,
    &kernel::EVALUATION,
    &locals::EVALUATION,
    &mask::EVALUATION,
    &matmul::EVALUATION,
    &microscaling::EVALUATION,
    &moves::EVALUATION,
    &partial::EVALUATION,
    &permute::EVALUATION,
    &print::EVALUATION,
    &queues::EVALUATION,
    &reduce::EVALUATION,
    &scalar::EVALUATION,
    &select::EVALUATION,
    &sort::EVALUATION,
    &sync::EVALUATION,
    &tiles::EVALUATION,
    &transfer::EVALUATION,
    &views::EVALUATION,
];

/// Declares a module's `EVALUATION`. Each row has some ops, and a function of their `Execution`. The rows after `plain`
/// have an [`Evaluate`](tilir_ir::interpret::Evaluate), for ops that do not touch the device.
macro_rules! evaluations {
    ($($($op:ident)|+ => $evaluate:expr,)* $(; plain $($($plain_op:ident)|+ => $plain:expr,)+)?) => {
        pub(super) static EVALUATION: tilir_ir::DialectExtension = tilir_ir::DialectExtension {
            op_interfaces: &[
                $((&[$(&tilir_pto::ops::$op),+], &tilir_ir::interpret::Evaluate::new(|step| $crate::execution::execute(step, $evaluate))),)*
                $($((&[$(&tilir_pto::ops::$plain_op),+], &$plain),)+)?
            ],
            ..tilir_ir::DialectExtension::of("pto")
        };
    };
}
use evaluations;
