//! Running whole functions: control flow, calls and variables.

use std::cell::{Cell, RefCell};

use hashbrown::HashMap;
use tilir_ir::limits::{MAX_NESTING, with_stack};
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, ops};

use crate::operator::{Settings, Tensors, evaluate};
use crate::tensor::Tensor;

/// How many ops a run may execute unless [told otherwise](Runner::with_step_limit), so that an endless loop ends.
pub const DEFAULT_STEP_LIMIT: u64 = 100_000_000;

/// Runs a region of a control flow op on its arguments, and gives what it yields.
pub type RunRegion<'r> = &'r mut dyn FnMut(Region<'_>, &[Tensor]) -> Result<Tensors>;

/// Runs the functions of a verified module. Variables keep their values from one call to the next.
///
/// Weights are decoded at their first use, and every value is freed after its last.
pub struct Runner<'r> {
    symbols: SymbolTables,
    /// The value of each declaration that has been written.
    variables: RefCell<HashMap<OpId, Tensor>>,
    settings: Settings,
    step_limit: u64,
    steps: Cell<u64>,
    call_depth: Cell<usize>,
    observer: Option<&'r dyn Fn(Op<'_>)>,
}

/// The values of one call, each with the number of its uses that are still to come.
type Frame = HashMap<ValueId, (Tensor, usize)>;

impl<'r> Runner<'r> {
    /// A runner for the functions under `module`.
    pub fn new(module: Op<'_>) -> Self {
        Self {
            symbols: SymbolTables::under(module),
            variables: RefCell::default(),
            settings: Settings::default(),
            step_limit: DEFAULT_STEP_LIMIT,
            steps: Cell::new(0),
            call_depth: Cell::new(0),
            observer: None,
        }
    }

    /// Evaluates ops with other settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Makes it an error to execute more ops than this.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { step_limit, ..self }
    }

    /// Calls `observer` before each op runs.
    #[must_use]
    pub fn with_observer(self, observer: &'r dyn Fn(Op<'_>)) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Whether [`call`](Self::call) can run a function that has this op: one of TOSA, or one of the few others
    /// that exporters put between them.
    pub fn knows(op: Op<'_>) -> bool {
        let is_constant =
            || op.has(Trait::Constant) && op.result(0).constant().is_some_and(Attr::is_elements);
        Opcode::of(op).is_some()
            || is_constant()
            || matches!(op.name(), "func.call" | "func.return" | "tensor.cast")
    }

    /// The results of `function` on `arguments`.
    pub fn call(&self, function: Op<'_>, arguments: &[Tensor]) -> Result<Tensors> {
        let body = function.regions().next().filter(|body| !body.is_empty());
        let body = body.ok_or_else(|| function.error("has no body to run"))?;
        let (found, wanted) = (arguments.len(), body.arguments().len());
        ensure!(
            function,
            found == wanted,
            "takes {}, but is given {found}",
            counted(wanted, "argument")
        );
        ensure!(
            function,
            self.call_depth.get() < MAX_NESTING,
            "is called within {MAX_NESTING} other calls, which is the limit"
        );
        self.call_depth.update(|depth| depth + 1);
        let results = self.run_region(body, arguments, &mut Frame::new());
        self.call_depth.update(|depth| depth - 1);
        results
    }

    fn run_region(
        &self,
        region: Region<'_>,
        arguments: &[Tensor],
        frame: &mut Frame,
    ) -> Result<Tensors> {
        let owner = region.parent().expect("a region that runs belongs to an op");
        define(owner, region.arguments(), arguments.iter().cloned(), frame)?;
        for op in
            region.entry().into_iter().flat_map(Block::ops).filter(|op| !op.has(Trait::Constant))
        {
            ensure!(op, Self::knows(op), "is not an op that TOSA's evaluator runs");
            let operands: Vec<Tensor> =
                op.operands().map(|value| take(op, value, frame)).collect::<Result<_>>()?;
            self.observe(op);
            self.steps.update(|steps| steps + 1);
            ensure!(
                op,
                self.steps.get() <= self.step_limit,
                "comes after {} other ops have run, which is the limit",
                self.step_limit
            );
            let results = match op.name() {
                _ if op.has(Trait::Terminator) => return Ok(operands.into()),
                "func.call" => with_stack(|| self.call(self.resolve(op, "callee")?, &operands))?,
                _ => self.run_op(op, &operands, &mut |region, arguments| {
                    with_stack(|| self.run_region(region, arguments, frame))
                })?,
            };
            define(op, op.results(), results.into_iter(), frame)?;
        }
        Ok(Tensors::new())
    }

    /// Tells the observer that `op` is about to run.
    pub fn observe(&self, op: Op<'_>) {
        self.observer.inspect(|observer| observer(op));
    }

    /// The results of a [known](Self::knows) op other than a call or a terminator, for an interpreter that runs
    /// other dialects too.
    pub fn run_op(
        &self,
        op: Op<'_>,
        operands: &[Tensor],
        run_region: RunRegion<'_>,
    ) -> Result<Tensors> {
        match Opcode::of(op) {
            _ if op.has(Trait::Constant) => Ok(Tensors::from_iter([constant(op.result(0))?])),
            None if op.name() == "tensor.cast" => Ok(operands.into()),
            Some(Opcode::CondIf) => {
                run_region(op.region(usize::from(!is_true(op, &operands[..1])?)), &operands[1..])
            }
            Some(Opcode::WhileLoop) => {
                let mut carried = Tensors::from(operands);
                while is_true(op, &run_region(op.region(0), &carried)?)? {
                    carried = run_region(op.region(1), &carried)?;
                }
                Ok(carried)
            }
            Some(Opcode::Variable) => Ok(Tensors::new()),
            Some(Opcode::VariableRead) => Ok(Tensors::from_iter([self.read_variable(op)?])),
            Some(Opcode::VariableWrite) => {
                let variable = ops::Variable(self.resolve(op, "name")?);
                ensure!(
                    op,
                    operands[0].has_type(variable.ty()),
                    "writes {} to a variable of type '{}'",
                    operands[0],
                    variable.ty()
                );
                self.variables.borrow_mut().insert(variable.0.id(), operands[0].clone());
                Ok(Tensors::new())
            }
            Some(Opcode::Custom) => {
                Err(op.error("has a meaning that only its backend knows, so it cannot be run"))
            }
            _ => evaluate(op, operands, self.settings),
        }
    }

    /// The symbol that an attribute of `op` names.
    fn resolve<'o>(&self, op: Op<'o>, attr: &str) -> Result<Op<'o>> {
        let symbol = op.attr(attr).and_then(|name| self.symbols.resolve(op, name));
        symbol.ok_or_else(|| {
            op.error(format_args!("has a '{attr}' that is not declared in its module"))
        })
    }

    fn read_variable(&self, op: Op<'_>) -> Result<Tensor> {
        let variable = self.resolve(op, "name")?;
        if let Some(written) = self.variables.borrow().get(&variable.id()) {
            return Ok(written.clone());
        }
        let initial = ops::Variable(variable).initial_value();
        let initial = initial.ok_or_else(|| {
            op.error("reads a variable that has no initial value and has not been written")
        })?;
        Tensor::from_attr(initial).map_err(|fault| variable.error(fault))
    }
}

fn is_true(op: Op<'_>, condition: &[Tensor]) -> Result<bool> {
    match condition {
        [condition] if condition.count() == 1 => Ok(condition.first::<i64>() != 0),
        _ => Err(op.error("needs a condition of one element")),
    }
}

/// The value of a constant op's result.
fn constant(value: Value<'_>) -> Result<Tensor> {
    let (op, attr) =
        value.defining_op().zip(value.constant()).expect("a value is defined before its uses");
    Tensor::from_constant(attr, value.ty()).map_err(|fault| op.error(fault))
}

/// Gives `values`, which belong to `op`, their tensors.
fn define(
    op: Op<'_>,
    values: Values<'_>,
    tensors: impl Iterator<Item = Tensor>,
    frame: &mut Frame,
) -> Result {
    for (value, tensor) in values.zip(tensors) {
        ensure!(
            op,
            tensor.has_type(value.ty()),
            "gets {tensor} for a value of type '{}'",
            value.ty()
        );
        if let uses @ 1.. = value.uses().count() {
            frame.insert(value.id(), (tensor, uses));
        }
    }
    Ok(())
}

/// The tensor of an operand of `user`, which the frame gives up at its last use.
fn take(user: Op<'_>, value: Value<'_>, frame: &mut Frame) -> Result<Tensor> {
    if !frame.contains_key(&value.id()) {
        frame.insert(value.id(), (constant(value)?, value.uses().count()));
    }
    let (tensor, uses) = frame.get_mut(&value.id()).expect("it was just inserted");
    // A use in a nested region may run again, so it keeps the value alive.
    *uses -= usize::from(user.block() == value.block());
    Ok(if *uses == 0 {
        frame.remove(&value.id()).expect("it was just found").0
    } else {
        tensor.clone()
    })
}
