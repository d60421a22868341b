//! The passes of the TOSA dialect: validation against a target, and the rewrites that take a model there.

mod arith_constants;
mod attach_target;
mod broadcastable;
mod constant_fold;
mod decompose;
mod edit;
mod element_types;
mod fold_scales;
mod greedy;
mod growth;
mod infer_shapes;
mod infer_target;
mod input_shape;
mod integers;
mod legalize;
mod narrow;
mod npu;
mod optimize;
mod report;
mod shape_operands;
mod signless;
mod transposes;
pub mod validate;

pub use arith_constants::ArithConstToTosaConst;
pub use attach_target::{AttachTarget, Keyword};
pub use broadcastable::MakeBroadcastable;
pub use constant_fold::LayerwiseConstantFold;
pub use decompose::OptionalDecompositions;
pub use fold_scales::FoldScales;
pub use infer_shapes::InferShapes;
pub use infer_target::{InferTarget, Inferred, infer_target};
pub use input_shape::{ArgumentShape, InputShape};
pub use integers::SimplifyIntegers;
pub use legalize::Legalize;
pub use narrow::{NarrowF64ToF32, NarrowI64ToI32};
pub use npu::PrepareForNpu;
pub use optimize::Optimize;
pub use report::Report;
pub use signless::ConvertIntegerTypeToSignless;
use tilir_pass::PassDef;
pub use transposes::ReduceTransposes;
pub use validate::Validate;

/// Every pass of this crate.
#[rustfmt::skip]
pub const PASSES: &[PassDef] = &[
    PassDef::of::<ArithConstToTosaConst>(),
    PassDef::of::<AttachTarget>(),
    PassDef::of::<ConvertIntegerTypeToSignless>(),
    PassDef::of::<FoldScales>(),
    PassDef::of::<InferShapes>(),
    PassDef::of::<InferTarget>(),
    PassDef::of::<InputShape>(),
    PassDef::of::<LayerwiseConstantFold>(),
    PassDef::of::<Legalize>(),
    PassDef::of::<MakeBroadcastable>(),
    PassDef::of::<NarrowF64ToF32>(),
    PassDef::of::<NarrowI64ToI32>(),
    PassDef::pipeline::<Optimize>(),
    PassDef::of::<OptionalDecompositions>(),
    PassDef::of::<PrepareForNpu>(),
    PassDef::of::<ReduceTransposes>(),
    PassDef::of::<Report>(),
    PassDef::of::<SimplifyIntegers>(),
    PassDef::of::<Validate>(),
];
