//! The numbers of the schema: of fields, operators and element types.

use tilir_ir::num::FloatFormat;
use tilir_ir::{Context, OpDef, Type, TypeId, TypeKind};
use tilir_tosa::Opcode;
use tilir_tosa::types::is_mx_int8;

pub const IDENTIFIER: &[u8; 4] = b"TOSA";
/// The name of the region that is the graph's entry, and of its block.
pub const MAIN: &str = "main";
/// The module's attribute that keeps the version of the file that it was read from.
pub const VERSION_ATTR: &str = "tosa.fbs_version";

/// Declares a module for each table, with the number of each field.
macro_rules! tables {
    ($($table:ident { $($field:ident = $number:literal),* })*) => {
        $(pub mod $table { $(pub const $field: usize = $number;)* })*
    };
}

tables! {
    graph { VERSION = 0, REGIONS = 1, LIBRARY = 2, COMPATIBILITY = 3 }
    version { MAJOR = 0, MINOR = 1, PATCH = 2, DRAFT = 3 }
    compatibility { OLDEST_READER = 0, FEATURES = 1 }
    region { NAME = 0, BLOCKS = 1 }
    block { NAME = 0, OPERATORS = 1, TENSORS = 2, INPUTS = 3, OUTPUTS = 4, SHAPES = 5 }
    operator { CODE = 0, ATTRIBUTE_KIND = 1, ATTRIBUTE = 2, INPUTS = 3, OUTPUTS = 4, LOCATION = 5 }
    location { TEXT = 0 }
    shape { NAME = 0, RANK = 1, DATA = 2 }
    tensor {
        NAME = 0, SHAPE = 1, TYPE = 2, DATA = 3, IS_VARIABLE = 4, IS_UNRANKED = 5, VARIABLE_NAME = 6, OFFSET = 7, SIZE = 8,
        SCALE_TYPE = 9, SCALE_DATA = 10, BLOCK_SHAPE = 11, SCALE_OFFSET = 12, SCALE_SIZE = 13
    }
}

/// What a reader must know to get a file right.
pub mod feature {
    pub const BLOCK_SCALED: u64 = 1 << 1;
    pub const UNSIGNED_CAST: u64 = 1 << 2;
}

/// The operators, numbered from 1. The kind of an operator's attribute table has the same number.
#[rustfmt::skip]
const OPERATORS: &[Opcode] = {
    use Opcode::*;
    &[
        ArgMax, AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, Fft2d, MatMul, MaxPool2d, Rfft2d, TransposeConv2d,
        Clamp, Erf, Sigmoid, Tanh, Add, ArithmeticRightShift, BitwiseAnd, BitwiseOr, BitwiseXor, IntDiv,
        LogicalAnd, LogicalLeftShift, LogicalRightShift, LogicalOr, LogicalXor, Maximum, Minimum, Mul, Pow, Sub,
        Table, Abs, BitwiseNot, Ceil, Clz, Cos, Exp, Floor, Log, LogicalNot,
        Negate, Reciprocal, Rsqrt, Sin, Select, Equal, Greater, GreaterEqual, ReduceAll, ReduceAny,
        ReduceMax, ReduceMin, ReduceProduct, ReduceSum, Concat, Pad, Reshape, Reverse, Slice, Tile,
        Transpose, Gather, Scatter, Resize, Cast, Rescale, Const, Identity, Custom, CondIf,
        WhileLoop, Variable, VariableWrite, VariableRead, ConstShape, MatMulTBlockScaled, CastFromBlockScaled,
        CastToBlockScaled, Dim, ConcatShape,
        AddShape, SubShape, MulShape, SliceShape, Exp2Shape, Log2CeilShape, Log2FloorShape, MaxShape, MinShape, ModShape,
        DivCeilShape, DivFloorShape, AssertEqualShape, Conv2dBlockScaled, MaxPool2dAdaptive, AvgPool2dAdaptive,
        ReshapeBlockScaled, RowGatherBlockScaled, RowGather, MatMulT,
        ArgMin,
    ]
};

pub fn operator_of(code: u32) -> Option<Opcode> {
    OPERATORS.get(code.checked_sub(1)? as usize).copied()
}

pub fn operator_code(opcode: Opcode) -> Option<u8> {
    OPERATORS.iter().position(|&known| known == opcode).map(|index| index as u8 + 1)
}

/// The slot of the attribute in each field of an operator's table: the order of the op's
/// declaration, but with the accumulator's type last.
pub fn attribute_slots(opcode: Opcode) -> Vec<usize> {
    let def: &OpDef = opcode.def();
    // Their values are in tensors.
    let has_none = matches!(
        opcode,
        Opcode::Const | Opcode::ConstShape | Opcode::VariableRead | Opcode::VariableWrite
    );
    let mut slots: Vec<_> = (0..def.signature.attrs.len()).filter(|_| !has_none).collect();
    slots.sort_by_key(|&slot| def.slot_name(slot) == tilir_tosa::ops::Conv2d::ATTRS.acc_type.name);
    slots
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Int(u32),
    Float(FloatFormat),
    MxInt8,
    Shape,
}

/// The element types, numbered from 1.
#[rustfmt::skip]
const ELEMENTS: &[Element] = {
    use Element::{Float, Int};
    use FloatFormat as F;
    &[
        Int(1), Int(4), Int(8), Int(16), Int(32), Int(48), Float(F::F32), Float(F::F16), Float(F::BF16), Element::Shape,
        Float(F::F8E4M3FN), Float(F::F8E5M2), Float(F::F6E2M3FN), Float(F::F6E3M2FN), Float(F::F4E2M1FN), Float(F::F8E8M0FNU),
        Int(64), Element::MxInt8,
    ]
};

/// The element type with a code. That of a tensor that stands for a shape is `index`.
pub fn element_of(ctx: &Context, code: u32) -> Option<TypeId> {
    Some(match *ELEMENTS.get(code.checked_sub(1)? as usize)? {
        Element::Int(width) => ctx.int_type(width),
        Element::Float(format) => ctx.float_type(format),
        Element::MxInt8 => ctx.intern_type(TypeKind::MxInt8),
        Element::Shape => TypeId::INDEX,
    })
}

/// The code of a type's elements. A quantized type has that of its storage.
pub fn element_code(ty: Type<'_>) -> Option<u32> {
    let element = ty.storage_element();
    let wanted = match element.as_float() {
        Some(format) => Element::Float(format),
        None if element.is_signless() => Element::Int(element.width()?),
        None => is_mx_int8(element).then_some(Element::MxInt8)?,
    };
    ELEMENTS.iter().position(|&known| known == wanted).map(|index| index as u32 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operator_of_the_specification_has_a_code() {
        let without: Vec<_> =
            Opcode::ALL.iter().filter(|&&opcode| operator_code(opcode).is_none()).collect();
        assert_eq!(without, [&Opcode::ApplyScale, &Opcode::Yield]);
    }
}
