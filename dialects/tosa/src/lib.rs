//! The TOSA dialect: the operators of specification 1.0 and of the 1.1 draft.
//!
//! [`ops`] declares them, and [`shapes`] has the rules that give their results' shapes.
//! [`signatures`] says which element types each supports on which [`target`].

pub mod attrs;
pub mod build;
mod canonical;
mod constraints;
mod infer;
mod opcode;
pub mod ops;
pub mod ports;
mod query;
mod roles;
pub mod shapes;
pub mod signatures;
mod syntax;
pub mod target;
pub mod types;
mod verify;

pub use attrs::{BlockShape, BlockSize, NanMode, ResizeMode, RoundingMode};
pub use canonical::{ConstantEvaluator, MATERIALIZE};
pub use constraints::is_tosa_tensor;
pub use ops::Opcode;
pub use query::{
    axis, compare_numbers, constant_elements, mentioned_types, nan_mode, scalar_integer,
    shape_values, variable_access,
};
pub use roles::Role;
use tilir_ir::Dialect;
use tilir_ir::interfaces::Inlining;

/// The TOSA dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[ops::OPS],
    enums: &[
        NanMode::def(),
        RoundingMode::def(),
        ResizeMode::def(),
        BlockSize::def(),
        BlockShape::def(),
        target::Version::def(),
        target::Level::def(),
        target::Profile::def(),
        target::Extension::def(),
    ],
    type_tables: &[types::TYPES, types::SCALED],
    attr_tables: &[target::ATTRS, attrs::ZERO_POINTS],
    interfaces: &[&MATERIALIZE, &Inlining::ALWAYS],
    explain_unknown: syntax::explain_unknown,
    ..Dialect::new(
        "tosa",
        "The Tensor Operator Set Architecture: the operators of neural networks.",
    )
};
