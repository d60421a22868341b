//! Reading and building graphs that are one block of ops on static shapes.

use hashbrown::HashMap;
use tilir_func::{FUNC, Func, RETURN};
use tilir_ir::ValueIds;
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, build, constant_elements, ops};
use tilir_tosa_eval::{Element, Model, Tensor};

use crate::encoding::Interval;

/// The block of a function that has one.
pub(crate) fn body(function: Op<'_>) -> Block<'_> {
    Func(function).body().entry().expect("the function has a body")
}

/// What runs the function whose body `block` is.
pub(crate) fn model(block: Block<'_>) -> Model<&Ir> {
    Model::new(block.ir(), block.parent().expect("the block is in a function").id())
}

/// The values that a block returns.
pub(crate) fn results(block: Block<'_>) -> Values<'_> {
    block.terminator().expect("a verified function ends in a terminator").operands()
}

pub(crate) fn dims(value: Value<'_>) -> &[i64] {
    value.ty().shape().unwrap_or_default()
}

/// The extent of the last axis.
pub(crate) fn channels(value: Value<'_>) -> i64 {
    dims(value).last().copied().unwrap_or(1)
}

pub(crate) fn count(value: Value<'_>) -> i64 {
    dims(value).iter().product()
}

pub(crate) fn extents(dims: &[i64]) -> Vec<usize> {
    dims.iter().map(|&extent| extent as usize).collect()
}

pub(crate) fn is_float(value: Value<'_>) -> bool {
    value.ty().element().is_float()
}

pub(crate) fn is_constant(value: Value<'_>) -> bool {
    value.constant().is_some()
}

/// The op that defines a value, if it is one of `opcodes`.
pub(crate) fn defined_by<'a>(value: Value<'a>, opcodes: &[Opcode]) -> Option<Op<'a>> {
    value.defining_op().filter(|&op| Opcode::of(op).is_some_and(|it| opcodes.contains(&it)))
}

/// The value that reshapes make `value` of.
pub(crate) fn before_reshapes(mut value: Value<'_>) -> Value<'_> {
    while let Some(reshape) = value.defined_as::<ops::Reshape>() {
        value = reshape.input1();
    }
    value
}

/// The operands of a TOSA op that have a role.
pub(crate) fn with_role(op: Op<'_>, role: Role) -> Vec<Value<'_>> {
    Opcode::of(op).into_iter().flat_map(|opcode| opcode.operands(op, role)).collect()
}

/// Whether the result of an op holds only elements of its [`Role::SameElement`] operands, picked in a way that no
/// increasing function of them changes.
pub(crate) fn moves_elements(op: Op<'_>) -> bool {
    use Opcode::*;
    matches!(
        Opcode::of(op),
        Some(
            Reshape
                | Transpose
                | Slice
                | Tile
                | Reverse
                | Gather
                | Scatter
                | Pad
                | Concat
                | Select
                | MaxPool2d
                | ReduceMax
                | ReduceMin
        )
    )
}

pub(crate) fn constant_tensor(value: Value<'_>) -> Option<Tensor> {
    Tensor::from_constant(value.constant()?, value.ty()).ok()
}

/// An `f32` tensor of these numbers, in the shape of a value.
pub(crate) fn tensor_like(value: Value<'_>, numbers: &[f64]) -> Option<Tensor> {
    Tensor::from_values(Element::F32, &extents(dims(value)), numbers).ok()
}

/// Every element of a tensor.
pub(crate) fn numbers(tensor: &Tensor) -> Vec<f64> {
    let values = tensor.values::<f64>();
    if tensor.is_splat() { values.repeat(tensor.count()) } else { values }
}

/// Every element of a constant.
pub(crate) fn constant_numbers(value: Value<'_>) -> Option<Vec<f64>> {
    Some(numbers(&constant_tensor(value)?))
}

/// The constant bias of a convolution, for each output channel.
pub(crate) fn bias(op: Op<'_>) -> Option<Vec<f64>> {
    let numbers = constant_numbers(Role::Bias.of(op))?;
    Some(numbers.into_iter().cycle().take(channels(op.only_result()) as usize).collect())
}

/// The one number of a splat constant.
pub(crate) fn splat(value: Value<'_>) -> Option<f64> {
    constant_elements(value).filter(|elements| elements.is_splat())?;
    Some(constant_tensor(value)?.first())
}

/// An elementwise op on a tensor and a constant that does not enlarge it.
pub(crate) struct WithConstant<'a> {
    pub input: Value<'a>,
    pub constant: Value<'a>,
    is_constant_first: bool,
}

impl<'a> WithConstant<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        let [first, second] = with_role(op, Role::Broadcast)[..] else { return None };
        let is_constant_first = is_constant(first);
        let (input, constant) = if is_constant_first { (second, first) } else { (first, second) };
        (is_constant(constant) && dims(input) == dims(op.only_result())).then_some(Self {
            input,
            constant,
            is_constant_first,
        })
    }

    /// The factor and the offset that the op applies to the input, where the constant is `number`.
    pub fn affine(&self, op: Op<'_>, number: f64) -> Option<(f64, f64)> {
        match Opcode::of(op)? {
            Opcode::Mul if splat(ops::Mul(op).shift()) == Some(0.0) => Some((number, 0.0)),
            Opcode::Add => Some((1.0, number)),
            Opcode::Sub if self.is_constant_first => Some((-1.0, number)),
            Opcode::Sub => Some((1.0, -number)),
            _ => None,
        }
    }
}

/// The bounds of a `tosa.clamp`.
pub(crate) fn clamp_bounds(clamp: ops::Clamp<'_>) -> Interval {
    let number = |bound| Tensor::from_attr(bound).map_or(f64::NAN, |tensor| tensor.first());
    Interval::new(number(clamp.min_val()), number(clamp.max_val()))
}

/// A constant of the given numbers, or a splat of the only one.
pub(crate) fn constant(
    b: &mut Builder<'_>,
    element: TypeId,
    dims: &[i64],
    numbers: &[f64],
) -> ValueId {
    let ty = b.ctx().ty(b.ctx().tensor_type(dims, element));
    let is_splat = numbers.iter().all(|&number| number == numbers[0]);
    let numbers = if is_splat { &numbers[..numbers.len().min(1)] } else { numbers };
    let tensor = Element::of(ty).and_then(|it| Tensor::from_values(it, &extents(dims), numbers));
    let values = tensor.ok().and_then(|tensor| tensor.into_attr(ty));
    let ty = ty.id();
    build::constant(b, ty, values.expect("the numbers fit the type"))
}

/// A constant of one number that broadcasts against `like`, and has its element type.
pub(crate) fn scalar_like(b: &mut Builder<'_>, like: ValueId, number: f64) -> ValueId {
    let like = b.ir.value(like);
    let (element, rank) = (like.ty().element().id(), dims(like).len());
    constant(b, element, &vec![1; rank], &[number])
}

/// The product of two tensors. One of `i32` is shifted right by `shift`.
pub(crate) fn multiply(b: &mut Builder<'_>, x: ValueId, y: ValueId, shift: f64) -> ValueId {
    let shift = constant(b, TypeId::I8, &[1], &[shift]);
    b.create_value(ops::MUL::build(x, y, shift))
}

/// `value * factor + offset` for floats, without the steps that change nothing.
pub(crate) fn affine(b: &mut Builder<'_>, mut value: ValueId, factor: f64, offset: f64) -> ValueId {
    if !crate::encoding::is_one(factor) {
        let factor = scalar_like(b, value, factor);
        value = multiply(b, value, factor, 0.0);
    }
    if offset != 0.0 {
        let offset = scalar_like(b, value, offset);
        value = b.create_value(ops::ADD::build(value, offset));
    }
    value
}

/// A `tosa.cast`, unless the value has that element type.
pub(crate) fn cast(b: &mut Builder<'_>, value: ValueId, element: TypeId) -> ValueId {
    let (from, to) = (b.ir.value(value).type_id(), b.ir.value(value).ty().with_element(element));
    if from == to { value } else { b.create_value(ops::CAST::build(value).results(&[to])) }
}

/// A `tosa.clamp`, whose bounds fit the element type.
pub(crate) fn clamp(b: &mut Builder<'_>, value: ValueId, bounds: Interval) -> ValueId {
    let (ctx, element) = (b.ctx(), b.ir.value(value).ty().element());
    let bound = |number: f64| match element.is_float() {
        true => ctx.attr(ctx.float_attr(element.id(), number)),
        false => ctx.attr(ctx.int_attr(element.id(), number as i64)),
    };
    b.create_value(ops::CLAMP::build(ctx, value, bound(bounds.low), bound(bounds.high)))
}

/// Describes a convolution of `def` without padding. `operands` end with the two zero points.
pub(crate) fn unpadded_convolution(
    ctx: &Context,
    def: &'static OpDef,
    operands: [ValueId; 5],
    stride: [i64; 2],
    accumulator: TypeId,
) -> OpState {
    let keys = ops::Conv2d::ATTRS;
    OpState::new(def, Loc::UNKNOWN)
        .operands(&operands)
        .with(ctx, keys.pad, [0; 4])
        .with(ctx, keys.stride, stride)
        .with(ctx, keys.dilation, [1; 2])
        .with(ctx, keys.acc_type, ctx.ty(accumulator))
}

/// Gives an op the type to sum in, if it has one.
pub(crate) fn set_accumulator(ctx: &Context, state: &mut OpState, accumulator: TypeId) {
    let name = ops::Conv2d::ATTRS.acc_type.name;
    if state.slot_of(name.as_bytes()).is_some() {
        state.set_inherent(name, ctx.type_attr(accumulator));
    }
}

/// A graph in an arena of its own, so that it can be built while another is read.
pub(crate) struct Graph {
    pub ir: Ir,
    pub block: BlockId,
    /// The location of the next op.
    pub loc: Loc,
}

impl Graph {
    /// An empty graph in the context of `neighbour`.
    pub fn new(neighbour: &Ir) -> Self {
        let mut ir = Ir::new(neighbour.ctx());
        let region = ir.create_region();
        let block = ir.add_block(region, &[], Loc::UNKNOWN);
        Self { ir, block, loc: Loc::UNKNOWN }
    }

    pub fn add_argument(&mut self, ty: TypeId, loc: Loc) -> ValueId {
        self.ir.add_argument(self.block, ty, loc)
    }

    /// A builder that appends.
    pub fn builder(&mut self) -> Builder<'_> {
        self.ir.builder(Position::End(self.block), self.loc)
    }

    pub fn view(&self) -> Block<'_> {
        self.ir.block(self.block)
    }

    /// Appends the ops of `block` but its terminator, on `arguments`. Returns what stands for its results.
    pub fn inline(&mut self, block: Block<'_>, arguments: &[ValueId]) -> ValueIds {
        copy_ops(block, arguments, &mut self.builder())
    }

    /// Ends the graph, and makes it the body of a function that is in no module.
    pub fn finish(&mut self, results: &[ValueId]) {
        self.builder().create(RETURN::build(results));
        let (ctx, region) = (self.ir.ctx(), self.view().region().expect("it is in one").id());
        let (name, signature) = (ctx.attr(ctx.string_attr("graph")), ctx.ty(self.signature()));
        let function = FUNC::build(ctx, name, signature, region);
        self.ir.create_op(&function);
    }

    fn signature(&self) -> TypeId {
        let block = self.view();
        self.ir.ctx().function_type(&block.arguments().type_ids(), &results(block).type_ids())
    }

    /// Makes the finished graph the body of a function, whose signature follows.
    pub fn replace_body(&self, ir: &mut Ir, function: OpId) {
        let (old, from) = (body(ir.op(function)), self.view());
        let (old, region) = (old.id(), Func(ir.op(function)).body().id());
        let block = ir.add_block(region, &[], Loc::UNKNOWN);
        let arguments = from.arguments().map(|it| ir.add_argument(block, it.type_id(), it.loc()));
        let arguments: ValueIds = arguments.collect();
        let loc = from.terminator().map_or(Loc::UNKNOWN, Op::loc);
        let mut b = ir.builder(Position::End(block), loc);
        let returned = copy_ops(from, &arguments, &mut b);
        b.create(RETURN::build(&returned));
        ir.erase_block(old);
        ir.set(function, Func::ATTRS.function_type, self.ir.ctx().ty(self.signature()));
    }
}

/// Copies the ops of `block` but its terminator into another arena. Returns the copies of its results.
fn copy_ops(block: Block<'_>, arguments: &[ValueId], b: &mut Builder<'_>) -> ValueIds {
    let mut copies: HashMap<_, _> =
        block.arguments().map(Value::id).zip(arguments.iter().copied()).collect();
    for op in block.ops().filter(|op| !op.has(Trait::Terminator)) {
        let mut state = OpState::like(op);
        state.operands.iter_mut().for_each(|operand| *operand = copies[operand]);
        let copy = b.create(state);
        copies.extend(op.results().map(Value::id).zip(b.ir.op(copy).results().ids()));
    }
    results(block).map(|result| copies[&result.id()]).collect()
}
