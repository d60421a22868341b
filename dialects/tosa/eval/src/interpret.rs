//! TOSA in the interpreter: its tensors as the machine's values, its control flow and its variables.

use std::mem;

use hashbrown::HashMap;
use tilir_ir::interfaces::Callable;
use tilir_ir::interpret::{Buffer, Datum, Evaluate, Flow, Machine, Result, Step};
use tilir_ir::{Attr, DialectExtension, Op, OpId, Type, Values, ensure};
use tilir_tosa::ConstantEvaluator;
use tilir_tosa::ops::*;

use crate::operator::{Settings, Tensors, evaluate};
use crate::tensor::Tensor;

/// Lets the [interpreter](tilir_ir::interpret) run the TOSA dialect, and its folds compute on constants.
///
/// Ops are evaluated with the machine's [state](Machine::state) of type [`Settings`]. Variables keep their values from
/// one run to the next.
pub static EVALUATION: DialectExtension = DialectExtension {
    interfaces: &[&ConstantEvaluator(crate::fold)],
    // An entry hides the ones before it.
    op_interfaces: &[
        (OPS, &Evaluate::new(compute)),
        (&[&CONST, &CONST_SHAPE], &Evaluate::constant(constant)),
        (&[&COND_IF], &Evaluate::choice(cond_if)),
        (&[&WHILE_LOOP], &Evaluate::new(while_loop)),
        (&[&YIELD], &Evaluate::new(|_| Ok(Flow::Exit))),
        (&[&VARIABLE], &Evaluate::new(|_| Ok(Flow::Finish))),
        (&[&VARIABLE_READ], &Evaluate::new(read_variable)),
        (&[&VARIABLE_WRITE], &Evaluate::new(write_variable)),
        (&[&CUSTOM], &Evaluate::new(custom)),
    ],
    ..DialectExtension::of("tosa")
};

/// Runs a function of any dialects whose arguments and results are tensors, vectors, memrefs or numbers.
///
/// Each memref argument gets memory of its own. What those hold at the end follows the results, in their order.
pub fn call<'a>(
    machine: &mut Machine<'a>,
    function: Op<'a>,
    arguments: &[Tensor],
) -> tilir_ir::Result<Tensors> {
    let signature =
        function.interface::<Callable>().and_then(|it| (it.signature)(function).as_function());
    let (inputs, outputs) = signature.ok_or_else(|| function.error("is not a function"))?;
    let (wanted, given) = (tilir_ir::counted(inputs.len(), "argument"), arguments.len());
    ensure!(function, inputs.len() == given, "takes {wanted}, but was given {given}");
    let ctx = function.ctx();
    let argument = |(tensor, &ty): (&Tensor, _)| -> Result<Datum> {
        let (ty, datum) = (ctx.ty(ty), to_datum(function, tensor.clone(), ctx.ty(ty))?);
        match datum.as_array().filter(|_| ty.is_memref()) {
            Some(contents) => {
                Buffer::laid_out(function, ty, contents.clone(), &[]).map(Datum::from)
            }
            None => Ok(datum),
        }
    };
    let arguments: Vec<_> = arguments.iter().zip(inputs).map(argument).collect::<Result<_>>()?;
    let is_memref = |&(_, &ty): &(&Datum, _)| ctx.ty(ty).is_memref();
    let memrefs: Vec<_> =
        arguments.iter().zip(inputs).filter(is_memref).map(|(it, ty)| (it.clone(), ty)).collect();
    let results = machine.call(function, arguments)?;
    let output = |(datum, &ty)| match datum {
        Datum::Buffer(buffer) => {
            ensure!(
                function,
                !buffer.is_freed(),
                "frees a '{}' that it takes or returns",
                ctx.ty(ty)
            );
            to_tensor(function, &buffer.read(function)?.into(), ctx.ty(ty))
        }
        other => to_tensor(function, &other, ctx.ty(ty)),
    };
    results.into_iter().zip(outputs).chain(memrefs).map(output).collect()
}

/// A tensor that `op` takes or gives, as a value of type `ty`.
fn to_datum(op: Op<'_>, tensor: Tensor, ty: Type<'_>) -> tilir_ir::Result<Datum> {
    ensure!(op, tensor.has_type(ty), "gets {tensor} for a value of type '{ty}'");
    Ok(tensor.into_datum(ty))
}

pub(crate) fn to_tensor(op: Op<'_>, datum: &Datum, ty: Type<'_>) -> tilir_ir::Result<Tensor> {
    Tensor::from_datum(datum, ty).map_err(|error| op.error(error))
}

/// Takes the step's values, which `values` hold.
fn take_tensors(step: &mut Step<'_>, values: Values<'_>) -> tilir_ir::Result<Tensors> {
    let mut tensors = Tensors::new();
    for (datum, value) in step.values.iter().zip(values) {
        tensors.push(to_tensor(step.op, datum, value.ty())?);
    }
    step.values.clear();
    Ok(tensors)
}

/// Gives the step the tensors that `values` are to hold.
fn put_tensors(step: &mut Step<'_>, tensors: Tensors, values: Values<'_>) -> Result<()> {
    for (tensor, ty) in tensors.into_iter().zip(values.types()) {
        step.values.push(to_datum(step.op, tensor, ty)?);
    }
    Ok(())
}

/// Checks that the step's values can pass from `from` to `to`, whose types may say more about their shapes.
fn pass(step: &mut Step<'_>, from: Values<'_>, to: Values<'_>) -> Result<()> {
    let tensors = take_tensors(step, from)?;
    put_tensors(step, tensors, to)
}

fn compute(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let operands = take_tensors(step, op.operands())?;
    let results = evaluate(op, &operands, *step.state::<Settings>())?;
    put_tensors(step, results, op.results())?;
    Ok(Flow::Finish)
}

fn constant(op: Op<'_>) -> Result<Datum> {
    let result = op.only_result();
    let values = result.constant().expect("the op is a constant");
    let tensor = Tensor::from_constant(values, result.ty()).map_err(|error| op.error(error))?;
    Ok(to_datum(op, tensor, result.ty())?)
}

fn custom(step: &mut Step<'_>) -> Result<Flow> {
    Err(step.op.error("has a meaning that only its backend knows, so it cannot be run").into())
}

fn cond_if(step: &mut Step<'_>) -> Result<Flow> {
    let (op, keys) = (CondIf(step.op), CondIf::OPERANDS);
    let condition = to_tensor(op.0, &step[keys.condition], op.condition().ty())?;
    let region = if is_true(op.0, &[condition])? { op.then_graph() } else { op.else_graph() };
    step.keep_group(keys.input_list);
    pass(step, op.input_list(), region.arguments())?;
    step.resume_with(move |step| {
        pass(step, yielded(region), op.output_list()).map(|()| Flow::Finish)
    });
    Ok(Flow::Enter(region.id()))
}

fn while_loop(step: &mut Step<'_>) -> Result<Flow> {
    let op = WhileLoop(step.op);
    let (condition, body) = (op.cond_graph(), op.body_graph());
    // `carried` holds the loop's tensors while the condition runs.
    let (mut source, mut carried) = (op.input_list(), None);
    step.iterate(move |step| {
        let Some(tensors) = carried.take() else {
            let tensors = take_tensors(step, mem::replace(&mut source, yielded(body)))?;
            put_tensors(step, carried.insert(tensors).clone(), condition.arguments())?;
            return Ok(Flow::Enter(condition.id()));
        };
        match is_true(op.0, &take_tensors(step, yielded(condition))?)? {
            true => put_tensors(step, tensors, body.arguments()).map(|()| Flow::Enter(body.id())),
            false => put_tensors(step, tensors, op.output_list()).map(|()| Flow::Finish),
        }
    })
}

/// The operands of the terminator of a region, or its arguments, which are none, if it is empty.
fn yielded(region: tilir_ir::Region<'_>) -> Values<'_> {
    region
        .entry()
        .and_then(|block| block.terminator())
        .map_or_else(|| region.arguments(), Op::operands)
}

fn is_true(op: Op<'_>, condition: &[Tensor]) -> tilir_ir::Result<bool> {
    match condition {
        [condition] if condition.count() == 1 => Ok(condition.first::<i64>() != 0),
        _ => Err(op.error("needs a condition of one element")),
    }
}

/// The value of each variable that has been written.
#[derive(Default)]
pub(crate) struct Variables(HashMap<OpId, Tensor>);

fn declaration<'a>(step: &Step<'a>, name: Attr<'_>) -> tilir_ir::Result<Variable<'a>> {
    let variable = step.resolve(name).and_then(Op::cast);
    variable.ok_or_else(|| step.op.error("has a 'name' that is not declared in its module"))
}

fn read_variable(step: &mut Step<'_>) -> Result<Flow> {
    let op = VariableRead(step.op);
    let variable = declaration(step, op.name())?;
    let tensor = match (step.state::<Variables>().0.get(&variable.0.id()), variable.initial_value())
    {
        (Some(written), _) => written.clone(),
        (None, Some(initial)) => {
            Tensor::from_attr(initial).map_err(|error| variable.0.error(error))?
        }
        (None, None) => {
            return Err(op
                .0
                .error("reads a variable that has no initial value and has not been written")
                .into());
        }
    };
    step.finish([to_datum(op.0, tensor, op.output1().ty())?])
}

fn write_variable(step: &mut Step<'_>) -> Result<Flow> {
    let op = VariableWrite(step.op);
    let variable = declaration(step, op.name())?;
    let (tensor, ty) =
        (to_tensor(op.0, &step[VariableWrite::OPERANDS.input1], op.input1().ty())?, variable.ty());
    if !tensor.has_type(ty) {
        return Err(op
            .0
            .error(format_args!("writes {tensor} to a variable of type '{ty}'"))
            .into());
    }
    step.state::<Variables>().0.insert(variable.0.id(), tensor);
    step.finish([])
}
