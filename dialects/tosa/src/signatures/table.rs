//! The supported signatures of every operator.
//!
//! A row lists the types of each column and what a target needs for them: either of the profiles
//! named, and all the rest. On top of that, a type brings its own extension (`bf16`, `int64` and so
//! on), and an extension of the 1.1 draft brings that version, so rows do not repeat those.

use super::Place::{All, First, Inputs, Operand, OutputScales, OutputValues, Outputs, TypeAttr};
use super::{Column, ElementType as T, Row, Table};
use crate::Role::{Bias, Broadcast, Indices, Input, SameElement, Scales, Weight};
use crate::target::{Extension, Feature, Profile};
use crate::{Opcode, ops};

const I1: u32 = T::I1.bit();
const I4: u32 = T::I4.bit();
const I8: u32 = T::I8.bit();
const I16: u32 = T::I16.bit();
const I32: u32 = T::I32.bit();
const I48: u32 = T::I48.bit();
const I64: u32 = T::I64.bit();
const F16: u32 = T::F16.bit();
const BF16: u32 = T::Bf16.bit();
const F32: u32 = T::F32.bit();
const MXINT8: u32 = T::MxInt8.bit();
const SCALE: u32 = T::F8E8M0.bit();
const F8: u32 = T::F8E4M3.bit() | T::F8E5M2.bit();
const F4_F6: u32 = T::F4E2M1.bit() | T::F6E2M3.bit() | T::F6E3M2.bit();
const INTS: u32 = I8 | I16 | I32;
const FLOATS: u32 = F16 | BF16 | F32;
const INDEX: u32 = I32 | I64;
/// The values that go with a separate tensor of scales.
const MX: u32 = F4_F6 | F8 | MXINT8;
/// The `!tosa.block_scaled` types, which end the list.
const SCALED: u32 = (T::ScaledMxInt8.bit() << 1) - T::ScaledF4E2M1.bit();
/// The type of the first column.
pub(super) const SAME: u32 = 1 << 31;
/// The op has no operand or result for this column.
pub(super) const ABSENT: u32 = 1 << 30;

const INT: u32 = Feature::Profile(Profile::Int).bit();
const FP: u32 = Feature::Profile(Profile::Float).bit();
const ANY: u32 = INT | FP;
const DRAFT: u32 = Feature::Draft.bit();
const INT16: u32 = INT | ext(Extension::Int16);
const SHAPE: u32 = ext(Extension::Shape);
const VARIABLE: u32 = ext(Extension::Variable);

const fn ext(extension: Extension) -> u32 {
    Feature::Extension(extension).bit()
}

/// Declares [`of`]. Each entry is `ops: columns { types => needs, ... }`.
macro_rules! table {
    ($($($op:ident)|+: $columns:ident { $([$($types:expr),*] => $needs:expr),* $(,)? })*) => {
        /// The signatures of an op; `None` for the two ops that are not in the specification.
        #[inline]
        pub(super) fn of(opcode: Opcode) -> Option<&'static Table> {
            match opcode {
                $($(Opcode::$op)|+ => Some(&const {
                    Table { columns: $columns, rows: &[$(Row { types: &[$($types),*], needs: $needs }),*] }
                }),)*
                Opcode::ApplyScale | Opcode::Yield => None,
            }
        }
    };
}

const UNTYPED: &[Column] = &[];
const UNIFORM: &[Column] = &[("tensors", &[Inputs, Outputs])];
const IN_OUT: &[Column] = &[("input", &[Inputs]), ("output", &[Outputs])];
const FIRST_OUT: &[Column] = &[("input", &[First(Input)]), ("output", &[Outputs])];
const MUL: &[Column] = &[("inputs", &[All(Broadcast)]), ("output", &[Outputs])];
const SELECT: &[Column] = &[("values", &[All(SameElement), Outputs])];
const TABLE: &[Column] = &[
    ("input", &[First(Input)]),
    ("table", &[Operand(ops::Table::OPERANDS.table)]),
    ("output", &[Outputs]),
];
const POOL: &[Column] = &[("tensors", &[Inputs, Outputs]), ("accumulator", &[TypeAttr])];
const MATMUL: &[Column] =
    &[("A", &[First(Input)]), ("B", &[First(Weight)]), ("output", &[Outputs])];
const CONV: &[Column] = &[
    ("input", &[First(Input)]),
    ("weight", &[First(Weight)]),
    ("output", &[First(Bias), Outputs]),
    ("accumulator", &[TypeAttr]),
];
const GATHER: &[Column] = &[("values", &[First(Input), Outputs]), ("indices", &[First(Indices)])];
const SCATTER: &[Column] =
    &[("values", &[All(SameElement), Outputs]), ("indices", &[First(Indices)])];
const HELD: &[Column] = &[("variable", &[TypeAttr, Inputs, Outputs])];
const MX_PRODUCT: &[Column] = &[
    ("values", &[First(Input), First(Weight)]),
    ("scales", &[All(Scales)]),
    ("output", &[All(Bias), Outputs]),
];
const FROM_MX: &[Column] =
    &[("values", &[First(Input)]), ("scales", &[All(Scales)]), ("output", &[Outputs])];
const TO_MX: &[Column] =
    &[("input", &[Inputs]), ("values", &[OutputValues]), ("scales", &[OutputScales])];
const MX_RESHAPE: &[Column] =
    &[("values", &[First(Input), OutputValues]), ("scales", &[OutputScales])];
const MX_GATHER: &[Column] = &[
    ("values", &[First(Input), OutputValues]),
    ("scales", &[OutputScales]),
    ("indices", &[First(Indices)]),
];

table! {
    // Tensor operators.
    ArgMax | ArgMin: IN_OUT {
        [I8, I32] => INT, [I16, I32] => INT16, [INTS | I64, I64] => ANY, [F8 | FLOATS, INDEX] => FP,
    }
    AvgPool2d | AvgPool2dAdaptive: POOL {
        [I8, I32] => INT, [I16, I32] => INT16, [F8 | F16, F16] => FP, [FLOATS, F32] => FP,
    }
    MaxPool2d | MaxPool2dAdaptive: UNIFORM { [I8] => INT, [I16] => INT16, [F8 | FLOATS] => FP }
    Conv2d | Conv3d | TransposeConv2d: CONV {
        [I8, I4 | I8, I32, I32] => INT,
        [I16, I8, I48, I48] => INT,
        [F8 | F16, SAME, F16, F16] => FP,
        [FLOATS, SAME, SAME, F32] => FP,
        [F8 | F16 | SCALED, F8 | F16 | SCALED, F16, F16 | F32] => FP | DRAFT,
        [F8 | BF16 | SCALED, F8 | BF16 | SCALED, BF16, BF16 | F32] => FP | DRAFT,
        [F8 | FLOATS | SCALED, F8 | FLOATS | SCALED, F32, F32] => FP | DRAFT,
    }
    DepthwiseConv2d: CONV {
        [I8, I4 | I8, I32, I32] => INT,
        [I16, I8, I48, I48] => INT,
        [F8 | F16, SAME, F16, F16] => FP,
        [FLOATS, SAME, SAME, F32] => FP,
        [F8, SAME, F32, F32] => FP | DRAFT,
    }
    MatMul: MATMUL {
        [I8, I8, I32] => INT,
        [I16, I16, I48] => INT,
        [F8 | F16, SAME, F16] => FP,
        [FLOATS, SAME, F32] => FP,
        [F8, F8, F16 | F32] => FP | DRAFT,
    }
    MatMulT: MATMUL {
        [I8, I8, I32] => INT,
        [I16, I16, I48] => INT,
        [F16, F16, F16] => FP,
        [F16, F8 | BF16 | SCALED, BF16] => FP,
        [F8 | BF16 | SCALED, F8 | F16 | BF16 | SCALED, BF16] => FP,
        [F8 | FLOATS | SCALED, F8 | FLOATS | SCALED, F32] => FP,
    }
    Fft2d | Rfft2d: UNIFORM { [F32] => FP | ext(Extension::Fft) }

    // Elementwise operators and reductions.
    Ceil | Cos | Erf | Exp | Floor | Log | Pow | Reciprocal | ReduceProduct | Rsqrt | Sigmoid | Sin | Tanh: UNIFORM {
        [FLOATS] => FP,
    }
    Clamp: UNIFORM { [I8] => INT, [I16] => INT16, [FLOATS] => FP }
    Add | Sub: UNIFORM { [I32 | I64] => ANY, [FLOATS] => FP }
    Abs | Maximum | Minimum | ReduceSum: UNIFORM { [I32] => INT, [I64] => ANY, [FLOATS] => FP }
    Negate | ReduceMax | ReduceMin: UNIFORM { [INTS] => INT, [I64] => ANY, [FLOATS] => FP }
    Mul: MUL { [I8 | I16, I32] => INT, [I32 | I64, SAME] => ANY, [FLOATS, SAME] => FP }
    IntDiv: UNIFORM { [I32 | I64] => ANY }
    Clz: UNIFORM { [I32] => INT, [I64] => ANY }
    ArithmeticRightShift | BitwiseAnd | BitwiseNot | BitwiseOr | BitwiseXor: UNIFORM { [INTS] => INT, [I64] => ANY }
    LogicalLeftShift | LogicalRightShift: UNIFORM { [INTS | I64] => ANY }
    LogicalAnd | LogicalNot | LogicalOr | LogicalXor | ReduceAll | ReduceAny: UNIFORM { [I1] => ANY }
    Equal | Greater | GreaterEqual: IN_OUT { [I32, I1] => INT, [I64, I1] => ANY, [FLOATS, I1] => FP }
    Select: SELECT { [I1 | I64] => ANY, [INTS] => INT, [FLOATS] => FP }
    Table: TABLE { [I8, I8, I8] => INT, [I16, I16, I32] => INT16 }

    // Data movement.
    Reshape | Reverse | Slice | Tile | Transpose: UNIFORM {
        [I1 | I64] => ANY, [INTS] => INT, [F8 | FLOATS | SCALED] => FP, [INTS] => FP | DRAFT,
    }
    Concat: UNIFORM {
        [I1 | I64] => ANY, [I8 | I32] => INT, [I16] => INT16, [F8 | FLOATS | SCALED] => FP, [INTS] => FP | DRAFT,
    }
    Pad: UNIFORM { [I1 | I64] => ANY, [INTS] => INT, [F8 | FLOATS] => FP, [INTS] => FP | DRAFT }
    Gather: GATHER {
        [INTS, I32] => INT, [F8 | FLOATS | SCALED, INDEX] => FP, [I1 | INTS, INDEX] => ANY | DRAFT, [I64, I64] => ANY,
    }
    Scatter: SCATTER {
        [INTS, I32] => INT, [F8 | FLOATS | SCALED, INDEX] => FP, [I1 | INTS, INDEX] => ANY | DRAFT, [I64, I64] => ANY,
    }
    RowGather: GATHER { [I1 | I8 | I32 | I64, INDEX] => ANY, [I16, INDEX] => INT16, [F8 | FLOATS | SCALED, INDEX] => FP }
    Resize: IN_OUT {
        [I8, I8 | I32] => INT, [I16, I16 | I48] => INT16, [FLOATS, SAME] => FP, [F8 | SCALED, SAME] => FP | DRAFT,
    }
    Const: UNIFORM {
        [I1 | INTS | I64] => ANY, [I4 | I48] => INT, [F8 | FLOATS | F4_F6 | SCALE | MXINT8 | SCALED] => FP,
    }
    Identity: UNIFORM { [I1 | INTS | I64] => ANY, [I4 | I48] => INT, [F8 | FLOATS | SCALED] => FP }

    // Conversions.
    Cast: IN_OUT {
        [I1, INTS] => INT,
        [I8, I1 | I16 | I32] => INT,
        [I16, I1 | I8 | I32] => INT,
        [I32, I1 | I8 | I16] => INT,
        [I1 | I32, I64] => ANY,
        [I64, I1 | I32] => ANY,
        [INTS | F8 | SCALED, FLOATS] => FP,
        [FLOATS, INTS | F8 | SCALED] => FP,
        [F16 | BF16, F32] => FP,
        [F32, F16 | BF16] => FP,
        [F8, SCALED] => FP,
        [SCALED, F8] => FP,
        [I1, F32] => FP | DRAFT,
        [F32, I1] => FP | DRAFT,
    }
    Rescale: FIRST_OUT { [INTS | I48, INTS] => INT }

    // Block-scaled operators with separate tensors of values and scales.
    MatMulTBlockScaled: MX_PRODUCT { [MX, SCALE, F32] => FP }
    Conv2dBlockScaled: MX_PRODUCT { [F4_F6 | F8, SCALE, F32] => FP | ext(Extension::MxfpConv) }
    CastFromBlockScaled: FROM_MX { [MX, SCALE, BF16 | F32] => FP }
    CastToBlockScaled: TO_MX { [BF16 | F32, MX, SCALE] => FP }
    ReshapeBlockScaled: MX_RESHAPE {
        [MX, SCALE] => FP, [I1 | INTS | I64, ABSENT] => ANY, [F8 | FLOATS, ABSENT] => FP,
    }
    RowGatherBlockScaled: MX_GATHER {
        [MX, SCALE, INDEX] => FP,
        [I1 | INTS, ABSENT, INDEX] => ANY,
        [I64, ABSENT, I64] => ANY,
        [F8 | FLOATS, ABSENT, INDEX] => FP,
    }

    // Control flow, variables and shapes.
    Custom | ConstShape: UNTYPED { [] => ANY }
    CondIf | WhileLoop: UNTYPED { [] => ANY | ext(Extension::ControlFlow) }
    Variable | VariableRead | VariableWrite: HELD { [I8] => INT | VARIABLE, [F16 | F32] => FP | VARIABLE }
    Dim: UNIFORM { [I1 | INTS | I64] => ANY | SHAPE, [F8 | FLOATS | F4_F6 | SCALE | MXINT8 | SCALED] => FP | SHAPE }
    AddShape | AssertEqualShape | ConcatShape | DivCeilShape | DivFloorShape | Exp2Shape | Log2CeilShape
        | Log2FloorShape | MaxShape | MinShape | ModShape | MulShape | SliceShape | SubShape: UNTYPED {
        [] => ANY | SHAPE,
    }
}

/// The feature bits that every signature of an op needs: the operators that came with the 1.1 draft,
/// and that no extension of it brings.
pub(super) const fn since(opcode: Opcode) -> u32 {
    use Opcode::*;
    match opcode {
        ArgMin | AvgPool2dAdaptive | MaxPool2dAdaptive | MatMulT | ReshapeBlockScaled
        | RowGather | RowGatherBlockScaled => DRAFT,
        _ => 0,
    }
}
