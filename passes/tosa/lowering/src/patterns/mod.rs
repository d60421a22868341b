//! The pattern of each op, and the pass that it belongs to.

mod blocks;
mod constants;
mod control;
mod custom;
mod elementwise;
mod fft;
mod layout;
mod pool;
mod products;
mod reduce;
mod rescale;
mod resize;
mod shapes;
mod window;

use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

use crate::Stage;
use crate::element::Element;
use crate::emit::{Data, Lowering};

/// Replaces an op, or says why it cannot before it has written anything.
pub(crate) type Pattern = fn(&mut Lowering<'_, '_>) -> Result;

/// The match has no default, so a new op cannot be added without its lowering.
pub(crate) fn of(opcode: Opcode) -> (Stage, Pattern) {
    use Opcode::*;
    use Stage::{Arith, Generic, Named, Scf, Tensor};
    match opcode {
        Conv2d | Conv3d | Conv2dBlockScaled => (Named, products::convolution),
        DepthwiseConv2d => (Named, products::depthwise_convolution),
        TransposeConv2d => (Named, products::transposed_convolution),
        MatMul | MatMulT | MatMulTBlockScaled => (Named, products::matmul),
        MaxPool2d | MaxPool2dAdaptive => (Named, pool::max_pool),
        AvgPool2d | AvgPool2dAdaptive => (Named, pool::avg_pool),
        Transpose => (Named, layout::transpose),

        Add | Sub | Abs | Maximum | Minimum => (Generic, elementwise::arithmetic),
        Ceil | Floor | Exp | Log | Sin | Cos | Erf | Tanh | Rsqrt | Pow | Reciprocal | Sigmoid => {
            (Generic, elementwise::function)
        }
        BitwiseAnd | BitwiseOr | BitwiseXor | BitwiseNot | LogicalAnd | LogicalOr | LogicalXor
        | LogicalNot | LogicalLeftShift | LogicalRightShift | ArithmeticRightShift | IntDiv
        | Clz => (Generic, elementwise::integer),
        Equal | Greater | GreaterEqual => (Generic, elementwise::comparison),
        Select => (Generic, elementwise::select),
        Clamp => (Generic, elementwise::clamp),
        Mul => (Generic, elementwise::mul),
        Negate => (Generic, elementwise::negate),
        Cast => (Generic, elementwise::cast),
        Table => (Generic, elementwise::table),
        Rescale => (Generic, rescale::rescale),
        CastFromBlockScaled => (Generic, blocks::cast_from),
        CastToBlockScaled => (Generic, blocks::cast_to),
        ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum => {
            (Generic, reduce::reduce)
        }
        ArgMax | ArgMin => (Generic, reduce::position),
        Fft2d | Rfft2d => (Generic, fft::fft),
        Resize => (Generic, resize::resize),
        Identity => (Generic, layout::identity),
        Reverse => (Generic, layout::reverse),
        Tile => (Generic, layout::tile),
        Gather | RowGather | RowGatherBlockScaled => (Generic, layout::gather),

        Reshape | ReshapeBlockScaled => (Tensor, layout::reshape),
        Slice => (Tensor, layout::slice),
        Pad => (Tensor, layout::pad),
        Concat => (Tensor, layout::concat),
        ConstShape | Dim | AddShape | SubShape | MulShape | DivCeilShape | DivFloorShape
        | ModShape | MaxShape | MinShape | Exp2Shape | Log2CeilShape | Log2FloorShape
        | ConcatShape | SliceShape => (Tensor, shapes::expression),
        AssertEqualShape => (Tensor, shapes::assert_equal),

        Const => (Arith, constants::constant),
        ApplyScale => (Stage::ApplyScale, rescale::apply_scale),

        CondIf => (Scf, control::cond_if),
        WhileLoop => (Scf, control::while_loop),
        Yield => (Scf, control::end_of_graph),
        Scatter => (Scf, control::scatter),

        Variable => (Stage::Variables, constants::variable),
        VariableRead | VariableWrite => (Stage::Variables, constants::variable_access),
        Custom => (Stage::Boundaries, custom::custom),
    }
}

/// The ops of other dialects that have nothing left to do, or another value, once types are lowered.
pub(crate) static OTHERS: [(&OpDef, Pattern); 2] =
    [(&tilir_quant::SCAST, layout::identity), (&tilir_arith::CONSTANT, constants::constant)];

/// The type in which an op sums: the one that it declares, unless its result's is wider.
fn accumulator(declared: Option<Element>, result: Element) -> Element {
    let is_enough =
        |it: &Element| it.is_integer() == result.is_integer() && it.bits() > result.bits();
    let summed = declared.filter(is_enough).unwrap_or(result);
    // The specification never sums in `bf16`.
    match summed {
        Element::Float(tilir_ir::num::FloatFormat::BF16) => Element::F32,
        _ => summed.computed().with_sign(false),
    }
}

/// A tensor in a type that a named op of linalg extends rightly to `summed`. Those read integers as
/// signed, and cannot convert between floats of one width.
fn summand(l: &mut Lowering<'_, '_>, tensor: Data, summed: Element) -> Data {
    let is_extended = match tensor.element {
        Element::Signed(_) => true,
        Element::Float(format) => (16..summed.bits()).contains(&format.width()),
        _ => false,
    };
    if is_extended { tensor } else { l.convert_tensor(tensor, summed) }
}
