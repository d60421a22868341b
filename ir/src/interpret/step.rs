//! The interface through which an op is evaluated, and what its evaluation sees of the machine.

use std::any::Any;
use std::mem;
use std::ops::Index;

use super::code::Program;
use super::core::Core;
use super::{Datum, Result, map_elements};
use crate::decl::{OperandIndex, OperandKey};
use crate::num::{ApInt, Number};
use crate::{Attr, Op, OpId, RegionId, SymbolTables, Value};

/// Evaluates one op; see [`Evaluate::prepared`].
pub type Evaluator<'a> = Box<dyn Fn(&mut Step<'a>) -> Result<Flow> + 'a>;

/// The rest of an op's evaluation; see [`Step::resume_with`].
pub(super) type Continuation<'a> = Box<dyn FnMut(&mut Step<'a>) -> Result<Flow> + 'a>;

/// Gives the value of a constant; see [`Evaluate::constant`].
pub(super) type Decoder = fn(Op<'_>) -> Result<Datum>;

/// The interface that says what an op computes. A terminator without successors needs none: it [exits](Flow::Exit).
#[derive(Clone, Copy, Debug)]
pub struct Evaluate(pub(super) Evaluation);

#[derive(Clone, Copy, Debug)]
pub(super) enum Evaluation {
    Plain(fn(&mut Step<'_>) -> Result<Flow>),
    Choice(fn(&mut Step<'_>) -> Result<Flow>),
    Prepared(for<'a> fn(Op<'a>) -> Evaluator<'a>),
    Constant(Decoder),
}

impl Evaluate {
    /// Calls `evaluate` each time that the op runs.
    pub const fn new(evaluate: fn(&mut Step<'_>) -> Result<Flow>) -> Self {
        Self(Evaluation::Plain(evaluate))
    }

    /// As [`new`](Self::new), for an op that enters at most one of its regions, once. A value from outside can then be
    /// freed at its last use inside.
    pub const fn choice(evaluate: fn(&mut Step<'_>) -> Result<Flow>) -> Self {
        Self(Evaluation::Choice(evaluate))
    }

    /// Calls `prepare` once for each op, to do what does not depend on its operands, and its result at each run.
    pub const fn prepared(prepare: for<'a> fn(Op<'a>) -> Evaluator<'a>) -> Self {
        Self(Evaluation::Prepared(prepare))
    }

    /// For an op with one result and no operands. `decode` is called when the result is first used, so that a model's
    /// weights are not all in memory at once. Such an op is not a step.
    pub const fn constant(decode: fn(Op<'_>) -> Result<Datum>) -> Self {
        Self(Evaluation::Constant(decode))
    }
}

/// What an evaluation asks the machine to do with the step's [`values`](Step::values).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Make them the op's results, and go on to the next op.
    Finish,
    /// Run a region inside the op on them. What it yields are the op's results, unless the op
    /// [resumes](Step::resume_with).
    Enter(RegionId),
    /// Call a [`Callable`](crate::interfaces::Callable) on them. Its results are treated as a region's.
    Call(OpId),
    /// Go to the successor at this index. The values are still the operands, and the op's
    /// [`Branch`](crate::interfaces::Branch) says which are passed.
    Jump(usize),
    /// Yield them to the op that entered this region, or called this function.
    Exit,
    /// Keep them, run the other cores, and try again. The text says what the op waits for, such as "queue 3 to have
    /// room". A retry that ends with the same text must change nothing that another core could be waiting for.
    Blocked(String),
}

/// An op that is being evaluated. An [`OperandKey`] indexes it, as long as its values are the operands.
pub struct Step<'a> {
    /// The op.
    pub op: Op<'a>,
    /// At first the operands, and on [resumption](Self::resume_with) what a region yielded. An operand at its last
    /// use has been moved here, so its buffer can be reused. At the end they are what the [`Flow`] passes on.
    pub values: Vec<Datum>,
    pub(super) core: Core<'a>,
    pub(super) program: Program<'a>,
    symbols: SymbolTables,
    states: Vec<Box<dyn Any>>,
}

impl<'a> Step<'a> {
    pub(super) fn new(root: Op<'a>) -> Self {
        Self {
            op: root,
            values: Vec::new(),
            core: Core::default(),
            program: Program::default(),
            symbols: SymbolTables::under(root),
            states: Vec::new(),
        }
    }

    /// An integer operand that must not be poison.
    #[inline]
    pub fn int(&self, operand: OperandKey) -> Result<&ApInt> {
        self[operand].require_int(self.op)
    }

    /// Takes an operand, and leaves poison in its place.
    #[inline]
    pub fn take(&mut self, operand: OperandKey) -> Datum {
        mem::take(&mut self.values[operand.position_in(self.op)])
    }

    /// The operands of a variadic group.
    #[inline]
    pub fn group(&self, operands: OperandKey) -> &[Datum] {
        &self.values[self.op.operand_range(operands.group())]
    }

    /// Drops all values but the operands of one group.
    #[inline]
    pub fn keep_group(&mut self, operands: OperandKey) {
        let range = self.op.operand_range(operands.group());
        self.values.truncate(range.end);
        self.values.drain(..range.start);
    }

    /// Replaces the values.
    #[inline]
    pub fn set_values(&mut self, values: impl IntoIterator<Item = Datum>) {
        self.values.clear();
        self.values.extend(values);
    }

    /// Ends the op with these results.
    #[inline]
    pub fn finish(&mut self, results: impl IntoIterator<Item = Datum>) -> Result<Flow> {
        self.set_values(results);
        Ok(Flow::Finish)
    }

    /// Ends an op that computes its one result from its `N` operands, element by element if they are arrays.
    /// An element is poison if that of an operand is, or if `compute` gives `None`.
    pub fn map_numbers<const N: usize>(
        &mut self,
        mut compute: impl FnMut([&Number; N]) -> Option<Number>,
    ) -> Result<Flow> {
        let operands: &[Datum; N] = self.values[..].try_into().expect("the op has N operands");
        let result = map_elements(self.op, operands, self.op.only_result().ty(), |index| {
            let numbers = operands.each_ref().map(|operand| operand.element(index));
            let is_defined = numbers.iter().all(Option::is_some);
            Ok(is_defined
                .then(|| compute(numbers.each_ref().map(|it| it.as_ref().unwrap())))
                .flatten())
        })?;
        self.finish([result])
    }

    /// From now until the op ends, calls `continuation` each time that a region or a call returns to the op, and to
    /// retry the op if it is blocked.
    pub fn resume_with(&mut self, continuation: impl FnMut(&mut Self) -> Result<Flow> + 'a) {
        self.core.continuation = Some(Box::new(continuation));
    }

    /// Calls `iteration` now, and [resumes](Self::resume_with) with it.
    pub fn iterate(
        &mut self,
        mut iteration: impl FnMut(&mut Self) -> Result<Flow> + 'a,
    ) -> Result<Flow> {
        let flow = iteration(self)?;
        self.resume_with(iteration);
        Ok(flow)
    }

    /// What a value holds that is defined outside the op and used in its regions.
    pub fn captured(&mut self, value: Value<'a>) -> Result<Datum> {
        self.core.read(self.op, value)
    }

    /// The op that a symbol reference, or a name as a string attribute, means where this op stands.
    pub fn resolve(&self, symbol: Attr<'_>) -> Option<Op<'a>> {
        self.symbols.resolve(self.op, symbol)
    }

    /// The machine's one value of type `T`, such as a dialect's variables. All cores share it, and it lasts from one
    /// run to the next.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let index = self.states.iter().position(|state| state.is::<T>()).unwrap_or_else(|| {
            self.states.push(Box::<T>::default());
            self.states.len() - 1
        });
        self.states[index].downcast_mut().expect("it has this type")
    }

    /// The index of the core that runs the op.
    pub fn core(&self) -> usize {
        self.core.index
    }
}

impl Index<OperandKey> for Step<'_> {
    type Output = Datum;

    #[inline]
    fn index(&self, operand: OperandKey) -> &Datum {
        &self.values[operand.position_in(self.op)]
    }
}
