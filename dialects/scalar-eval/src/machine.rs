//! Runs functions, regions and blocks.

use std::any::Any;

use hashbrown::HashMap;
use tilir_ir::limits::with_stack;
use tilir_ir::{Block, Op, Region, SymbolTables, Trait, Value, ValueId, Values, counted};
use tilir_support::{cf, ub};

use crate::datum::{Array, Datum};
use crate::stop::{Result, Stop};

/// How deep calls may nest.
pub const MAX_CALL_DEPTH: usize = 1 << 16;

/// Gives the interpreter more ops and values.
pub trait Host {
    /// Runs an op that is not a terminator and gives its results, or returns `None` to leave the op
    /// to the interpreter.
    fn run(
        &self,
        machine: &mut Interpreter<'_>,
        op: Op<'_>,
        operands: &[Datum],
    ) -> Option<Result<Vec<Datum>>>;

    /// The elements of a [`Datum::Opaque`], for an op of the interpreter's that needs them.
    fn to_array(&self, _opaque: &(dyn Any + Send + Sync)) -> Option<Array> {
        None
    }
}

/// Runs the functions of one verified module.
pub struct Interpreter<'a> {
    symbols: SymbolTables,
    host: Option<&'a dyn Host>,
    /// The values of the innermost call.
    frame: HashMap<ValueId, Datum>,
    depth: usize,
    steps: u64,
    step_limit: u64,
}

impl<'a> Interpreter<'a> {
    /// An interpreter for the functions under `root`, with no limit on their steps.
    pub fn new(root: Op<'_>) -> Self {
        Self {
            symbols: SymbolTables::under(root),
            host: None,
            frame: HashMap::new(),
            depth: 0,
            steps: 0,
            step_limit: u64::MAX,
        }
    }

    /// Offers every op to `host` first.
    #[must_use]
    pub fn with_host(self, host: &'a dyn Host) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Stops a [`call`](Self::call) once it has run this many ops.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { step_limit, ..self }
    }

    /// Runs a function and gives its results.
    pub fn call(&mut self, function: Op<'_>, arguments: &[Datum]) -> Result<Vec<Datum>> {
        let parameters = body(function)?.arguments();
        if parameters.len() != arguments.len() {
            let (wanted, given) = (counted(parameters.len(), "argument"), arguments.len());
            return Err(function
                .error(format_args!("takes {wanted}, but was given {given}"))
                .into());
        }
        if let Some((index, ty)) =
            parameters.types().enumerate().find(|&(index, ty)| !arguments[index].is_of(ty))
        {
            return Err(function
                .error(format_args!("was given an argument {index} that is not of type '{ty}'"))
                .into());
        }
        if self.depth == 0 {
            self.steps = 0;
        }
        self.enter(function, arguments.to_vec())
    }

    fn enter(&mut self, function: Op<'_>, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        if self.depth == MAX_CALL_DEPTH {
            return Err(Stop::limit(
                function,
                format_args!("is called inside {MAX_CALL_DEPTH} calls, the most that can be run"),
            ));
        }
        let (body, caller) = (body(function)?, std::mem::take(&mut self.frame));
        self.depth += 1;
        let results = self.run_region(body, arguments);
        self.depth -= 1;
        self.frame = caller;
        results
    }

    /// What a value of the running function holds, once it has been computed.
    pub fn get(&self, value: Value<'_>) -> Option<&Datum> {
        self.frame.get(&value.id())
    }

    pub(crate) fn get_all(&self, user: Op<'_>, values: Values<'_>) -> Result<Vec<Datum>> {
        let missing = || user.error("cannot be run: an operand has not been computed").into();
        values.map(|value| self.get(value).cloned().ok_or_else(missing)).collect()
    }

    fn bind(&mut self, values: Values<'_>, data: Vec<Datum>) {
        self.frame.extend(values.map(Value::id).zip(data));
    }

    /// Runs a region of the running function, and gives the operands of the terminator that leaves
    /// it.
    pub fn run_region(&mut self, region: Region<'_>, arguments: Vec<Datum>) -> Result<Vec<Datum>> {
        let Some(mut block) = region.entry() else { return Ok(Vec::new()) };
        self.bind(block.arguments(), arguments);
        loop {
            let Some(terminator) = with_stack(|| self.run_block(block))? else {
                return Ok(Vec::new());
            };
            let operands = self.get_all(terminator, terminator.operands())?;
            if terminator.is(&ub::UNREACHABLE) {
                return Err(Stop::undefined(terminator, "is reached"));
            } else if terminator.successors().len() == 0 {
                return Ok(operands);
            }
            let passed = terminator.passed_operands().ok_or_else(|| unsupported(terminator))?;
            let successor = taken_successor(terminator, &operands)?;
            let forwarded = self.get_all(terminator, passed[successor].clone())?;
            block = terminator.successor(successor);
            self.bind(block.arguments(), forwarded);
        }
    }

    /// Runs the ops of a block up to its terminator, and returns that.
    fn run_block<'ir>(&mut self, block: Block<'ir>) -> Result<Option<Op<'ir>>> {
        for op in block.ops() {
            if self.steps == self.step_limit {
                return Err(Stop::limit(
                    op,
                    format_args!("is past the limit of {}", counted(self.steps as usize, "step")),
                ));
            }
            self.steps += 1;
            if op.has(Trait::Terminator) {
                return Ok(Some(op));
            }
            let operands = self.get_all(op, op.operands())?;
            let hosted = self.host.and_then(|host| host.run(self, op, &operands));
            let results = hosted.unwrap_or_else(|| self.run_op(op, operands))?;
            self.bind(op.results(), results);
        }
        Ok(None)
    }

    fn run_op(&mut self, op: Op<'_>, mut operands: Vec<Datum>) -> Result<Vec<Datum>> {
        match op.def().dialect_name() {
            "arith" => crate::arith::run(op, self.with_arrays(op, operands)?),
            "tensor" | "memref" => crate::containers::run(op, self.with_arrays(op, operands)?),
            "scf" => self.run_structured(op, operands),
            _ if op.is(&ub::POISON) => Ok(vec![Datum::Poison]),
            _ if op.is(&cf::ASSERT) => match operands[0].decisive_int(op)?.is_one() {
                true => Ok(Vec::new()),
                false => Err(op
                    .error(format_args!(
                        "failed: {}",
                        op.attr("msg").map(|it| it.brief()).unwrap_or_default()
                    ))
                    .into()),
            },
            _ if op.is(&tilir_func::CONSTANT) => {
                Ok(vec![Datum::Function(self.resolve(op, "value")?.id())])
            }
            _ if op.is(&tilir_func::CALL) => self.enter(self.resolve(op, "callee")?, operands),
            _ if op.is(&tilir_func::CALL_INDIRECT) => match operands.remove(0) {
                Datum::Function(function) => self.enter(op.ir().op(function), operands),
                _ => Err(Stop::undefined(op, "calls poison")),
            },
            _ => Err(unsupported(op)),
        }
    }

    fn resolve<'ir>(&self, user: Op<'ir>, attribute: &str) -> Result<Op<'ir>> {
        let function =
            user.attr(attribute).and_then(|reference| self.symbols.resolve(user, reference));
        function
            .ok_or_else(|| user.error("cannot be run: its function is not in the module").into())
    }

    /// Turns the host's values into arrays.
    pub(crate) fn with_arrays(&self, op: Op<'_>, mut operands: Vec<Datum>) -> Result<Vec<Datum>> {
        for operand in &mut operands {
            if let Datum::Opaque(opaque) = operand {
                *operand = self
                    .host
                    .and_then(|host| host.to_array(&**opaque))
                    .ok_or_else(|| unsupported(op))?
                    .into();
            }
        }
        Ok(operands)
    }
}

fn body(function: Op<'_>) -> Result<Region<'_>> {
    let body = function.regions().next().filter(|body| !body.is_empty());
    body.ok_or_else(|| function.error("cannot be run: it has no body").into())
}

fn taken_successor(branch: Op<'_>, operands: &[Datum]) -> Result<usize> {
    if branch.is(&cf::BR) {
        Ok(0)
    } else if branch.is(&cf::COND_BR) {
        Ok(operands[0].decisive_int(branch)?.is_zero().into())
    } else if branch.is(&cf::SWITCH) {
        let (flag, cases) = (
            operands[0].decisive_int(branch)?,
            branch.attr("case_values").and_then(|it| it.as_dense()),
        );
        let is_taken = |&successor: &usize| {
            cases.and_then(|cases| cases.int_at(successor - 1)).as_ref() == Some(flag)
        };
        Ok((1..branch.successors().len()).find(is_taken).unwrap_or(0))
    } else {
        Err(unsupported(branch))
    }
}

pub(crate) fn unsupported(op: Op<'_>) -> Stop {
    op.error("cannot be run").into()
}
