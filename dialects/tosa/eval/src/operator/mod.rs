//! One TOSA op on tensors: its checks, and the steps that compute it.

mod dispatch;
mod elementwise;
mod products;
mod splat;

use smallvec::{SmallVec, smallvec};
use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;
use tilir_numeric::Vectors;
use tilir_tosa::shapes::{self, Dims, Operands, Strictness};
use tilir_tosa::{NanMode, Opcode, Role, ops};

use crate::element::Element;
use crate::error::{Result, eval_error, require};
use crate::kernels::Extremum;
use crate::parallel::with_threads;
use crate::plan::{Builder, Value};
use crate::tensor::{MAX_TENSOR_BYTES, Shape, Tensor, count_of, map_extents};

/// The values of an op's results.
pub type Tensors = SmallVec<[Tensor; 2]>;

/// The values of an op's results in a plan.
pub(crate) type Values = SmallVec<[Value; 1]>;

/// How ops are evaluated. Only the limit can change an outcome.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The most bytes that a result, or a splat operand that has to be spelled out, may take. Splats take none.
    pub most_bytes: u64,
    /// The vector instructions to compute with.
    pub vectors: Vectors,
}

impl Default for Settings {
    fn default() -> Self {
        Self { most_bytes: MAX_TENSOR_BYTES, vectors: Vectors::widest() }
    }
}

/// Whether [`evaluate`] takes the op: its results depend on its operands and attributes alone.
pub fn is_computation(opcode: Opcode) -> bool {
    use Opcode::*;
    !matches!(
        opcode,
        Const
            | ConstShape
            | Custom
            | CondIf
            | WhileLoop
            | Yield
            | Variable
            | VariableRead
            | VariableWrite
    )
}

/// Computes the results of a verified op for which [`is_computation`] holds. The operands have the element types
/// of the op's; a `!tosa.shape` is a list of `i64`.
pub fn evaluate(
    op: Op<'_>,
    operands: &[Tensor],
    settings: Settings,
) -> Result<Tensors, Diagnostic> {
    let operands: SmallVec<[Value; 5]> = operands.iter().map(Value::from).collect();
    let call = match Checked::new(op, &operands, settings)? {
        Checked::Shapes(lists) => return Ok(lists),
        Checked::Call(call) => call,
    };
    let run = |uses_threads| {
        with_threads(uses_threads, || {
            let mut builder = Builder::new(settings.vectors);
            let results = call.plan(&mut builder)?;
            builder.run_once(&results)
        })
    };
    // Without threads, the error is that of the first element.
    run(op.ctx().uses_threads()).or_else(|_| run(false)).map_err(|error| op.error(error))
}

/// An op that its shape rule has accepted.
pub(crate) enum Checked<'c> {
    /// One on shapes, with its results.
    Shapes(Tensors),
    Call(Call<'c>),
}

impl<'c> Checked<'c> {
    pub fn new(op: Op<'c>, operands: &'c [Value], settings: Settings) -> Result<Self, Diagnostic> {
        let opcode = Opcode::of(op).filter(|&opcode| is_computation(opcode));
        let opcode =
            opcode.ok_or_else(|| op.error("has no value that follows from its operands alone"))?;
        let (known, open) =
            (Known::new(operands), || op.error("has a result whose shape its operands leave open"));
        if opcode.makes_shape() || opcode == Opcode::AssertEqualShape {
            let values = shapes::all_known(&shapes::expression(op, &known)?).ok_or_else(open)?;
            let list = |_| {
                Tensor::from_values(Element::I64, &[values.len()], &values)
                    .map_err(|error| op.error(error))
            };
            return op.results().map(list).collect::<Result<_, _>>().map(Self::Shapes);
        }
        let shapes = shapes::result_shapes(op, &known, Strictness::Specification)?;
        let shapes = shapes.iter().map(|dims| {
            dims.as_ref()?.iter().map(|&extent| usize::try_from(extent).ok()).collect()
        });
        let shapes = shapes.collect::<Option<_>>().ok_or_else(open)?;
        let first_result = op.results().next().expect("an op that computes tensors has a result");
        let element = Element::of(first_result.ty()).map_err(|error| op.error(error))?;
        Ok(Self::Call(Call { op, opcode, operands, shapes, element, settings }))
    }
}

/// The operands as the shape rules see them.
struct Known<'k> {
    extents: SmallVec<[Dims; 3]>,
    operands: &'k [Value],
}

impl<'k> Known<'k> {
    fn new(operands: &'k [Value]) -> Self {
        let extents = operands.iter().map(|it| map_extents(it.shape(), |extent| extent as i64));
        Self { extents: extents.collect(), operands }
    }
}

impl Operands for Known<'_> {
    fn dims(&self, index: usize) -> Option<&[i64]> {
        Some(&self.extents[index])
    }

    fn integers(&self, index: usize) -> Option<Dims> {
        integers(&self.operands[index]).ok()
    }
}

/// The values of a `!tosa.shape`.
fn integers(list: &Value) -> Result<Dims> {
    Ok(list.tensor()?.values::<i64>().into_iter().cycle().take(list.count()).collect())
}

/// An op with operands that its shape rule has accepted.
pub(crate) struct Call<'c> {
    op: Op<'c>,
    opcode: Opcode,
    operands: &'c [Value],
    /// The shape of each result.
    pub shapes: SmallVec<[Shape; 2]>,
    /// The type of the first result's elements.
    element: Element,
    settings: Settings,
}

impl Call<'_> {
    /// Adds the op to a plan. That fails for an op that needs the elements of an operand which is no constant.
    pub fn plan(&self, builder: &mut Builder) -> Result<Values> {
        self.check_operands()?;
        if let Some(result) = self.on_splats(builder)? {
            return Ok(smallvec![result.splat(self.shape())]);
        }
        let splats = self
            .operands
            .iter()
            .filter(|operand| operand.is_splat())
            .map(|splat| (splat.element, splat.shape()));
        for (element, shape) in splats.chain([(self.element, self.shape())]) {
            let (count, most) = (count_of(shape), self.settings.most_bytes);
            require!(
                count.saturating_mul(element.width()) as u64 <= most,
                "needs {count} elements of {element}, but a tensor may take {most} bytes"
            );
        }
        self.compute(builder)
    }

    /// Refuses what the verifier lets through but has no meaning, such as the logarithm of an integer.
    fn check_operands(&self) -> Result<()> {
        use Opcode::*;
        for (operand, value) in self.operands.iter().zip(self.op.operands()) {
            require!(
                operand.count() > 0 || !value.ty().is_tensor(),
                "has the operand {operand}; extents must be positive"
            );
        }
        let keeps_blocks = matches!(
            self.opcode,
            Cast | Identity
                | Reshape
                | Transpose
                | Slice
                | Reverse
                | Tile
                | Concat
                | Gather
                | RowGather
                | Scatter
                | Resize
        );
        require!(
            keeps_blocks || !matches!(self.element, Element::Scaled(_)),
            "cannot give block-scaled results"
        );
        let is_integer: fn(Element) -> bool =
            |element| element.is_integer() && element != Element::Unsigned(64);
        let is_real: fn(Element) -> bool = |element| !element.is_integer();
        let first = self.operands.first().expect("an op that computes tensors has an operand");
        let allowed = match self.opcode {
            BitwiseAnd | BitwiseOr | BitwiseXor | LogicalLeftShift | LogicalRightShift
            | ArithmeticRightShift | IntDiv | Table | BitwiseNot | Clz | Rescale => is_integer,
            Erf | Sigmoid | Tanh | Ceil | Floor | Exp | Log | Reciprocal | Rsqrt | Sin | Cos
            | Pow | Fft2d | Rfft2d | CastToBlockScaled => is_real,
            Add | Sub | Mul | Maximum | Minimum | Equal | Greater | GreaterEqual | MatMul
            | MatMulT | Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Abs | Negate
            | Clamp | ReduceSum | ReduceProduct | ReduceMax | ReduceMin | ArgMax | ArgMin
            | AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive => {
                if first.element.is_integer() { is_integer } else { is_real }
            }
            _ => return Ok(()),
        };
        let keeps_kind = !matches!(self.opcode, Equal | Greater | GreaterEqual | ArgMax | ArgMin);
        let parameters = match self.opcode {
            Table => &[ops::Table::OPERANDS.table.position_in(self.op)][..],
            Rescale => &[ops::Rescale::OPERANDS.multiplier, ops::Rescale::OPERANDS.shift]
                .map(|key| key.position_in(self.op)),
            _ => &[],
        };
        let checked = self.data_operands().chain(parameters.iter().map(|&at| &self.operands[at]));
        let mut elements = checked.map(|it| it.element).chain(keeps_kind.then_some(self.element));
        match elements.find(|&element| !allowed(element)) {
            Some(element) => Err(eval_error!(
                "is not defined on {element} here; --tosa-validate lists the types that it takes"
            )),
            None => Ok(()),
        }
    }

    fn operand(&self, operand: impl OperandIndex) -> &Value {
        &self.operands[operand.position_in(self.op)]
    }

    fn input(&self) -> &Value {
        self.operand(Role::Input)
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Value> {
        self.opcode.positions(self.op, role).map(|position| &self.operands[position])
    }

    /// The first two operands that have a role.
    fn pair(&self, role: Role) -> [&Value; 2] {
        let mut operands = self.with_role(role);
        [(); 2].map(|()| operands.next().expect("two operands have the role"))
    }

    /// The operands that arithmetic is done on, unlike zero points, shifts and shapes.
    fn data_operands(&self) -> impl Iterator<Item = &Value> {
        let roles = [Role::Input, Role::Broadcast, Role::Weight, Role::Bias];
        roles.into_iter().flat_map(|role| self.with_role(role))
    }

    /// The shape of the first result.
    fn shape(&self) -> &[usize] {
        &self.shapes[0]
    }

    fn axis(&self) -> usize {
        tilir_tosa::axis(self.op).unwrap_or_default() as usize
    }

    fn ignores_nan(&self) -> bool {
        tilir_tosa::nan_mode(self.op) == NanMode::Ignore
    }

    fn extremum(&self, largest: bool) -> Extremum {
        Extremum { largest, ignore_nan: self.ignores_nan() }
    }

    /// The values of a shape operand that the shape rule keeps from being negative.
    fn naturals(&self, operand: impl OperandIndex) -> Result<Shape> {
        Ok(integers(self.operand(operand))?.iter().map(|&value| value as usize).collect())
    }

    /// An operand whose elements must be known when the op is planned.
    fn known(&self, operand: impl OperandIndex) -> Result<Tensor> {
        self.operand(operand).tensor()
    }

    /// The zero point of the input, and the one with the role `other`. Those of floats must be zero.
    fn zero_points(&self, other: Role) -> Result<[i64; 2]> {
        let read = |zero_point: Tensor| {
            if zero_point.element().is_integer() {
                return Ok(zero_point.first());
            }
            let value = zero_point.first::<f64>();
            require!(
                value == 0.0,
                "has the zero point {value}, which must be 0 for {}",
                zero_point.element()
            );
            Ok(0)
        };
        Ok([read(self.known(Role::InputZeroPoint)?)?, read(self.known(other)?)?])
    }

    /// An operand whose bits are moved into the first result.
    fn moved(&self, operand: impl OperandIndex) -> Result<&Value> {
        let operand = self.operand(operand);
        require!(
            operand.element == self.element,
            "has the operand {operand}, but a result of {}",
            self.element
        );
        Ok(operand)
    }
}
