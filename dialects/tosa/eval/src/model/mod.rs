//! A function that is prepared once and run many times.

mod planner;

use std::borrow::Borrow;
use std::cell::RefCell;
use std::mem;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use tilir_ir::interpret::{Datum, Machine};
use tilir_ir::prelude::*;

use crate::element::Element;
use crate::error::EvalError;
use crate::interpret::{Variables, call, to_tensor};
use crate::operator::{Settings, Tensors, evaluate};
use crate::parallel::with_threads;
use crate::plan::Plan;
use crate::tensor::{Shape, Tensor};

/// How many plans a model keeps. Each has its own packed weights.
const MOST_PLANS: usize = 4;

/// What a plan depends on: the type of each argument and whether it is a splat, and the intermediate values to return.
#[derive(PartialEq)]
struct Signature {
    arguments: Vec<(Element, Shape, bool)>,
    intermediates: Vec<ValueId>,
}

/// A function of a verified module, ready to be run on tensors.
///
/// The first run on arguments of some shapes makes a plan: it folds constants, keeps transposes and reshapes as views,
/// fuses elementwise ops into their producers and places the buffers. The second run packs the weights. The results
/// and errors are those of the interpreter, which also runs any function that is not a straight line of TOSA ops.
///
/// Threads may run one model at once. Variables keep their values from run to run, so runs that use the interpreter
/// take turns.
///
/// ```
/// use tilir_ir::Source;
/// use tilir_ir::prelude::*;
/// use tilir_tosa_eval::{Element, Model, Tensor};
///
/// let ctx = Context::new(&[&tilir_func::DIALECT, &tilir_tosa::DIALECT]);
/// ctx.extend(&tilir_tosa_eval::EVALUATION)?;
/// let text = "func.func @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
///   %y = tosa.add %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
///   return %y : tensor<?xf32>
/// }";
/// let mut ir = Ir::new(&ctx);
/// let module = ir.parse(&Source::new("twice.mlir", text))?.module;
/// let function = ir.op(module).children().next().unwrap().id();
///
/// let model = Model::new(ir, function);
/// let results = model.run(&[Tensor::from_values(Element::F32, &[2], &[1.5, 4.0])?])?;
/// assert_eq!(results[0].values::<f64>(), [3.0, 8.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Model<I: Borrow<Ir> = Ir> {
    ir: I,
    function: OpId,
    settings: Settings,
    step_limit: u64,
    /// The last used is last. There is no plan for a function that only the interpreter can run.
    plans: Mutex<Vec<(Signature, Option<Arc<Plan>>)>>,
    variables: Mutex<Variables>,
}

impl<I: Borrow<Ir>> Model<I> {
    /// A model of `function`, which owns its IR or borrows it.
    pub fn new(ir: I, function: OpId) -> Self {
        let (settings, plans, variables) = Default::default();
        Self { ir, function, settings, step_limit: u64::MAX, plans, variables }
    }

    /// Evaluates ops with other settings than the default ones.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, plans: Default::default(), ..self }
    }

    /// Makes it an error for a run to start more ops than this.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { step_limit, plans: Default::default(), ..self }
    }

    /// The function that is run.
    pub fn function(&self) -> Op<'_> {
        self.ir.borrow().op(self.function)
    }

    /// The function's results, and then what its memref arguments hold at the end.
    pub fn run(&self, arguments: &[Tensor]) -> Result<Tensors> {
        self.run_with(arguments, &[])
    }

    /// The function's results, followed by the given values. One that is computed several times has its last value.
    pub fn run_with(&self, arguments: &[Tensor], intermediates: &[ValueId]) -> Result<Tensors> {
        self.run_planned(arguments, intermediates)
            .map_or_else(|| self.interpret(arguments, intermediates), Ok)
    }

    /// As [`run_with`](Self::run_with), but gives nothing if only the interpreter can run the function or say what is
    /// wrong.
    pub fn run_planned(&self, arguments: &[Tensor], intermediates: &[ValueId]) -> Option<Tensors> {
        let (ir, settings) = (self.ir.borrow(), self.settings);
        let evaluator = |op, operands: &[Tensor]| {
            evaluate(ir.op(op), operands, settings)
                .map_err(|error| EvalError(error.message().into()))
        };
        with_threads(ir.ctx().uses_threads(), || {
            self.plan(arguments, intermediates)?.run(arguments, &evaluator).ok()
        })
    }

    fn plan(&self, arguments: &[Tensor], intermediates: &[ValueId]) -> Option<Arc<Plan>> {
        let key = |tensor: &Tensor| (tensor.element(), tensor.shape().into(), tensor.is_splat());
        let signature = Signature {
            arguments: arguments.iter().map(key).collect(),
            intermediates: intermediates.into(),
        };
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = match plans.iter().position(|(known, _)| *known == signature) {
            Some(index) => plans.remove(index).1,
            None => {
                let limits = (self.settings, self.step_limit);
                planner::plan(self.function(), arguments, intermediates, limits).map(Arc::new)
            }
        };
        if plans.len() == MOST_PLANS {
            plans.remove(0);
        }
        plans.push((signature, plan.clone()));
        plan
    }

    fn interpret(&self, arguments: &[Tensor], intermediates: &[ValueId]) -> Result<Tensors> {
        let (ir, function) = (self.ir.borrow(), self.function());
        let seen: RefCell<HashMap<ValueId, Option<Datum>>> =
            RefCell::new(intermediates.iter().map(|&value| (value, None)).collect());
        let watch = |op: Op<'_>, results: &[Datum]| {
            for (value, datum) in op.results().zip(results) {
                seen.borrow_mut().entry(value.id()).and_modify(|it| *it = Some(datum.clone()));
            }
        };
        let root = function.ancestors().last();
        let mut machine = Machine::new(root.unwrap_or(function))
            .with_step_limit(self.step_limit)
            .with_result_observer(watch);
        let mut variables = self.variables.lock().unwrap_or_else(PoisonError::into_inner);
        (*machine.state(), *machine.state()) = (self.settings, mem::take(&mut *variables));
        let results = call(&mut machine, function, arguments);
        *variables = mem::take(machine.state());

        let mut results = results?;
        let parameters = function.callable_body().expect("it has run").arguments();
        for &id in intermediates {
            let (value, argument) = (ir.value(id), parameters.clone().position(|it| it.id() == id));
            let op = value.defining_op().unwrap_or(function);
            results.push(match (&seen.borrow()[&id], value.constant(), argument) {
                (Some(datum), ..) => to_tensor(op, datum, value.ty())?,
                (_, Some(elements), _) => {
                    Tensor::from_constant(elements, value.ty()).map_err(|error| op.error(error))?
                }
                (.., Some(index)) => arguments[index].clone(),
                _ => return Err(op.error("did not compute a value that was asked for")),
            });
        }
        Ok(results)
    }
}
