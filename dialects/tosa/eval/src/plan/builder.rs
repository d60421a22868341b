//! Building a plan, one op at a time.

use smallvec::SmallVec;
use tilir_numeric::Vectors;

use super::fused::Draft;
use super::program::Operation;
use super::{Areas, BufferId, Kernel, Place, Producer, Program, Register, Value};
use crate::element::Element;
use crate::error::{Result, require};
use crate::kernels::concat;
use crate::layout::Layout;
use crate::operator::Tensors;
use crate::tensor::{Shape, Tensor, checked_size, count_of};

/// A program with this many instructions takes no more ops, so that its registers stay in the cache.
const LONGEST_PROGRAM: usize = 48;

pub(super) enum Pending {
    Open(Draft),
    Closed(Box<dyn Kernel>, Areas),
}

/// Where the elements of a buffer come from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Argument(usize),
    /// A step, and the value of its program if it has one. That is stored only if another step reads it.
    Step(usize, Option<Register>),
}

pub(super) struct PendingBuffer {
    pub origin: Origin,
    pub size: usize,
    /// The last step that reads it from memory.
    pub last_reader: Option<usize>,
}

pub(crate) struct Builder {
    pub(super) steps: Vec<Pending>,
    pub(super) buffers: Vec<PendingBuffer>,
    /// About how many cycles the steps take, apart from their programs.
    pub(super) work: usize,
    pub vectors: Vectors,
}

impl Builder {
    pub fn new(vectors: Vectors) -> Self {
        Self { steps: Vec::new(), buffers: Vec::new(), work: 0, vectors }
    }

    /// Computes one value from constants, at once.
    pub fn compute(build: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Tensor> {
        let mut builder = Self::new(Vectors::widest());
        let value = build(&mut builder)?;
        Ok(builder.run_once(&[value])?.swap_remove(0))
    }

    /// Computes the values of a plan without arguments.
    pub fn run_once(self, results: &[Value]) -> Result<Tensors> {
        self.finish(results)?.run(&[], &|_, _| unreachable!("every operand is known"))
    }

    /// Builds a value from one other, and computes it at once if that is a constant.
    pub fn fold(
        &mut self,
        value: &Value,
        build: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        if !value.is_constant() {
            return build(self);
        }
        let mut builder = Self::new(self.vectors);
        let built = build(&mut builder)?;
        match built.is_constant() {
            true => Ok(built),
            false => Ok((&builder.run_once(&[built])?[0]).into()),
        }
    }

    /// The argument of the given number, which will be stored as `example` is.
    pub fn argument(&mut self, index: usize, example: &Tensor) -> Value {
        let id = self.add_buffer(Origin::Argument(index), example.bytes().len());
        Value { place: Place::Buffer(id), element: example.element(), layout: example.layout() }
    }

    fn add_buffer(&mut self, origin: Origin, size: usize) -> BufferId {
        self.buffers.push(PendingBuffer { origin, size, last_reader: None });
        self.buffers.len() - 1
    }

    /// Lets the next step read a value.
    pub fn read(&mut self, value: &Value) -> Place {
        self.read_in(self.steps.len(), value)
    }

    fn read_in(&mut self, step: usize, value: &Value) -> Place {
        if let Place::Buffer(id) = value.place {
            let last_reader = &mut self.buffers[id].last_reader;
            *last_reader = Some(step).max(*last_reader);
        }
        value.place.clone()
    }

    /// A buffer for the next step to write, and its value. `layout` is dense.
    pub fn output(&mut self, element: Element, layout: Layout) -> Result<(BufferId, Value)> {
        let size = checked_size(element, layout.count())?;
        let id = self.add_buffer(Origin::Step(self.steps.len(), None), size);
        Ok((id, Value { place: Place::Buffer(id), element, layout }))
    }

    /// Adds a step that takes about `work` cycles, and that no op can join.
    pub fn add_step(&mut self, kernel: impl Kernel + 'static, areas: Areas, work: usize) {
        self.steps.push(Pending::Closed(Box::new(kernel), areas));
        self.work = self.work.saturating_add(work);
    }

    /// Adds a step whose producer computes elements in the order of a dense layout, in about `work` cycles.
    pub fn produce(
        &mut self,
        producer: impl Producer + 'static,
        (areas, work): (Areas, usize),
        element: Element,
        layout: Layout,
    ) -> Value {
        let mut program = Program::default();
        let produced = program.push(Operation::Produced, element);
        let (producer, count) = (Some((Box::new(producer) as _, areas)), areas.elements());
        self.steps.push(Pending::Open(Draft { producer, program, count, stores: SmallVec::new() }));
        self.work = self.work.saturating_add(work);
        self.program_value(self.steps.len() - 1, produced, count, layout)
    }

    fn program_value(
        &mut self,
        step: usize,
        register: Register,
        count: usize,
        layout: Layout,
    ) -> Value {
        let element = register.element;
        let id = self.add_buffer(Origin::Step(step, Some(register)), count * element.width());
        Value { place: Place::Buffer(id), element, layout }
    }

    /// An elementwise op, whose operands are broadcast against each other from their last axes.
    ///
    /// It joins the last step that computes one of them, if that has the others at hand. The result lies in memory as
    /// that operand does, so transposes around elementwise ops cancel.
    #[inline]
    pub fn map<const N: usize>(
        &mut self,
        operands: [&Value; N],
        emit: impl FnOnce(&mut Program, [Register; N]) -> Result<Register>,
    ) -> Result<Value> {
        let mut emit = Some(emit);
        self.map_any(&operands, &mut |program, registers| {
            let emit = emit.take().expect("it is called once");
            emit(program, std::array::from_fn(|index| registers[index]))
        })
    }

    /// [`map`](Self::map), compiled once for all ops.
    fn map_any(
        &mut self,
        operands: &[&Value],
        emit: &mut dyn FnMut(&mut Program, &[Register]) -> Result<Register>,
    ) -> Result<Value> {
        let shape = broadcast_shape(operands)?;
        let mut layouts: SmallVec<[Layout; 3]> =
            operands.iter().map(|operand| operand.layout.broadcast(&shape)).collect();
        // Along an axis where every operand repeats, so does the result.
        let varies = |axis: usize| layouts.iter().any(|layout| layout.strides[axis] != 0);
        let stored: Shape =
            (0..shape.len()).map(|axis| if varies(axis) { shape[axis] } else { 1 }).collect();
        layouts.iter_mut().for_each(|layout| layout.shape.clone_from(&stored));
        let count = count_of(&stored);
        checked_size(Element::Signed(8), count)?;

        let (step, order) = self.joinable_step(operands, &layouts).unwrap_or_else(|| {
            let (program, stores) = Default::default();
            self.steps.push(Pending::Open(Draft { producer: None, program, count, stores }));
            (self.steps.len() - 1, best_order(operands, &layouts))
        });
        let mut registers = SmallVec::<[Register; 3]>::new();
        for (operand, layout) in operands.iter().zip(&layouts) {
            registers.push(match self.origin(operand) {
                Some((own, Some(register))) if own == step => register,
                _ => {
                    let load = Operation::Load(self.read_in(step, operand), layout.view_in(&order));
                    self.program(step).push(load, operand.element)
                }
            });
        }
        let result = emit(self.program(step), &registers)?;
        checked_size(result.element, count)?;
        let layout = Layout::dense(&stored, order.into_iter()).broadcast(&shape);
        Ok(self.program_value(step, result, count, layout))
    }

    fn program(&mut self, step: usize) -> &mut Program {
        match &mut self.steps[step] {
            Pending::Open(draft) => &mut draft.program,
            Pending::Closed(..) => unreachable!("an op joins only an open step"),
        }
    }

    /// The step that computes a value's buffer, and the register that holds it there.
    fn origin(&self, value: &Value) -> Option<(usize, Option<Register>)> {
        let Place::Buffer(id) = value.place else { return None };
        match self.buffers[id].origin {
            Origin::Step(step, register) => Some((step, register)),
            Origin::Argument(_) => None,
        }
    }

    /// The step that an op can join, and the order of the op's axes in it.
    fn joinable_step(&self, operands: &[&Value], layouts: &[Layout]) -> Option<(usize, Shape)> {
        let step = operands.iter().filter_map(|operand| Some(self.origin(operand)?.0)).max()?;
        let Pending::Open(draft) = &self.steps[step] else { return None };
        if draft.count != layouts[0].count() || draft.program.instructions.len() > LONGEST_PROGRAM {
            return None;
        }
        let mut order = None;
        for (operand, layout) in operands.iter().zip(layouts) {
            if let Some((_, register)) = self.origin(operand).filter(|&(own, _)| own == step) {
                let order = order.get_or_insert_with(|| layout.order());
                if register?.element != operand.element || !layout.view_in(order).is_contiguous() {
                    return None;
                }
            }
        }
        Some((step, order?))
    }

    /// The value in row-major order and without repeats. It is copied unless it lies so already.
    pub fn dense(&mut self, value: &Value) -> Result<Value> {
        match value.layout.view().is_contiguous() {
            true => Ok(value.clone()),
            false => concat::copy(self, value),
        }
    }

    /// The same elements in another shape. They are copied only if no layout describes that.
    pub fn reshape(&mut self, value: &Value, shape: &[usize]) -> Result<Value> {
        match value.layout.reshaped(shape) {
            Some(layout) => Ok(value.with_layout(layout)),
            None => {
                let copy = self.fold(value, |builder| concat::copy(builder, value))?;
                Ok(copy.with_layout(Layout::row_major(shape)))
            }
        }
    }
}

/// The order of the first operand that repeats no element, with constants last; or else row-major order.
fn best_order(operands: &[&Value], layouts: &[Layout]) -> Shape {
    let is_whole =
        |layout: &Layout| layout.loops().all(|(extent, stride)| extent == 1 || stride != 0);
    let whole = operands.iter().zip(layouts).filter(|(_, layout)| is_whole(layout));
    match whole.min_by_key(|(operand, _)| operand.is_constant()) {
        Some((_, layout)) => layout.order(),
        None => (0..layouts[0].shape.len()).collect(),
    }
}

fn broadcast_shape(operands: &[&Value]) -> Result<Shape> {
    let rank = operands.iter().map(|operand| operand.shape().len()).max().unwrap_or(0);
    let mut shape = Shape::from_elem(1, rank);
    for operand in operands {
        for (extent, &own) in shape.iter_mut().rev().zip(operand.shape().iter().rev()) {
            require!(own > 0, "has the operand {operand}; extents must be positive");
            require!(
                own == 1 || *extent == 1 || own == *extent,
                "cannot broadcast {operand} to an extent of {extent}"
            );
            *extent = if own == 1 { *extent } else { own };
        }
    }
    Ok(shape)
}
