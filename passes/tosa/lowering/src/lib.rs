//! Lowers TOSA to linalg, tensor, arith, math, scf and ml_program, and keeps the specification's values.
//!
//! It is also the full-size example of [dialect conversion](tilir_ir::conversion). [`lower`] puts
//! together the three parts that every conversion has:
//!
//! | Part | Here |
//! | --- | --- |
//! | The type converter | [`type_converter`]: signless storage types, and `tensor.cast` between shapes |
//! | The target | The ops of the chosen [`Stage`]s are illegal |
//! | The patterns | One function for each family of ops, in `patterns` |

mod element;
mod emit;
mod passes;
mod patterns;
mod types;

use std::cell::RefCell;

use tilir_ir::conversion::{Conversion, ConversionStatistics, Target};
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

use crate::emit::{Lowering, Shared};
pub use crate::passes::*;
pub use crate::types::type_converter;

/// A group of ops that is lowered together. Any order of stages gives the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Convolutions, pools, matrix products and transposes, to named ops of linalg.
    Named,
    /// The other ops that compute, to `linalg.generic` and `linalg.reduce`.
    Generic,
    /// Reshapes, slices, pads, concatenations and the ops on shapes, to tensor.
    Tensor,
    /// Constants, to arith.
    Arith,
    /// The `tosa.apply_scale` that other stages leave, to arith.
    ApplyScale,
    /// Control flow and scatters, to scf.
    Scf,
    /// Variables, to ml_program. It needs the module as its root.
    Variables,
    /// The types in functions, calls and control flow, and `tosa.custom`. It needs the module as its root.
    Boundaries,
}

impl Stage {
    /// The stages that together leave no TOSA op and no TOSA type.
    pub const ALL: &[Self] = &[
        Self::Named,
        Self::Generic,
        Self::Tensor,
        Self::Arith,
        Self::ApplyScale,
        Self::Scf,
        Self::Variables,
        Self::Boundaries,
    ];
}

/// Choices of form. None changes a value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Transposes the weights of a 2-D convolution, for `linalg.conv_2d_nhwc_hwcf`.
    pub prefer_hwcf: bool,
    /// Lowers `tosa.apply_scale` without 64-bit integers.
    pub use_32_bit: bool,
    /// Converts floats of at most 8 bits by tables and integer arithmetic.
    pub emulate_narrow_floats: bool,
}

/// Lowers the ops of some stages inside `root`, which is verified. Where their values meet ops
/// that stay, there are casts.
pub fn lower(
    ir: &mut Ir,
    root: OpId,
    stages: &[Stage],
    options: Options,
) -> Result<ConversionStatistics> {
    let (ctx, mut shared) = (ir.ctx().clone(), Shared::default());
    shared.options = options;
    let has_boundaries = stages.contains(&Stage::Boundaries);
    if has_boundaries || stages.contains(&Stage::Variables) {
        shared.symbols = SymbolTables::under(ir.op(root));
    }
    let shared = RefCell::new(shared);

    let mut target = Target::default();
    if has_boundaries {
        target = target
            .legal_with_converted_types(takes_any_type)
            .illegal_if(|op| op.is(&tilir_quant::SCAST) && op.only_operand().ty().is_tensor());
    }
    let is_chosen = |opcode| stages.contains(&patterns::of(opcode).0);
    let target = target.illegal_if(|op| Opcode::of(op).is_some_and(is_chosen));

    let mut conversion = Conversion::new(type_converter(), target);
    let chosen = Opcode::ALL.iter().filter(|&&opcode| is_chosen(opcode));
    let chosen = chosen.map(|&opcode| (opcode.def(), patterns::of(opcode).1));
    for (def, pattern) in chosen.chain(patterns::OTHERS) {
        let (ctx, shared) = (&ctx, &shared);
        conversion.pattern(def, move |rw, op| {
            pattern(&mut Lowering::new(rw, ctx, &mut shared.borrow_mut(), op)?)
        });
    }
    conversion.apply(ir, root)
}

/// Whether an op treats tensors alike whatever their elements are.
fn takes_any_type(op: Op<'_>) -> bool {
    matches!(op.dialect_name(), "func" | "scf" | "cf")
        || op.is(&tilir_tensor::CAST)
        || op.is(&tilir_tensor::DIM)
        || op.is(&tilir_arith::CONSTANT)
}
