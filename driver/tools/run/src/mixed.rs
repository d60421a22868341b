//! Functions with arith, scf and other ops, which the scalar interpreter runs while TOSA's ops go to their evaluator.

use std::any::Any;
use std::sync::Arc;

use tilir_arith::Number;
use tilir_ir::num::{ApFloat, ApInt};
use tilir_ir::prelude::*;
use tilir_scalar_eval::{Array, Datum, Host, Interpreter, MAX_ELEMENTS, Stop};
use tilir_tosa::Opcode;
use tilir_tosa_eval::{Element, Runner, Tensor, Tensors};

/// The results of `function`, which lies under `module`.
pub(super) fn call(
    module: Op<'_>,
    function: Op<'_>,
    arguments: &[Tensor],
    runner: &Runner<'_>,
    step_limit: u64,
) -> Result<Tensors> {
    let host = Tosa(runner);
    let arguments =
        to_data(function, arguments.iter().cloned(), function.region(0).arguments().types())?;
    let results = Interpreter::new(module)
        .with_host(&host)
        .with_step_limit(step_limit)
        .call(function, &arguments);
    let types = tilir_func::Func(function).result_types().iter().map(|&ty| function.ctx().ty(ty));
    to_tensors(function, &results.map_err(|stop| stop.diagnostic)?, types)
}

struct Tosa<'r>(&'r Runner<'r>);

impl Host for Tosa<'_> {
    fn run(
        &self,
        machine: &mut Interpreter<'_>,
        op: Op<'_>,
        operands: &[Datum],
    ) -> Option<Result<Vec<Datum>, Stop>> {
        self.0.observe(op);
        // Weights stay packed: the interpreter would spend dozens of bytes on each element.
        let is_on_tensors = Runner::knows(op)
            && !op.is(&tilir_func::CALL)
            && op.results().types().all(Type::is_tensor);
        let is_packed = |datum: &Datum| matches!(datum, Datum::Opaque(_));
        let is_ours = Opcode::of(op).is_some()
            || is_on_tensors
                && operands.iter().all(is_packed)
                && op.results().types().all(|ty| Element::of(ty).is_ok());
        is_ours.then(|| Ok(self.run_tosa(machine, op, operands)?))
    }

    fn to_array(&self, opaque: &(dyn Any + Send + Sync)) -> Option<Array> {
        to_array(opaque.downcast_ref()?)
    }
}

impl Tosa<'_> {
    fn run_tosa(
        &self,
        machine: &mut Interpreter<'_>,
        op: Op<'_>,
        operands: &[Datum],
    ) -> Result<Vec<Datum>> {
        let mut run_region = |region: Region<'_>, arguments: &[Tensor]| {
            let arguments = to_data(op, arguments.iter().cloned(), region.arguments().types())?;
            let yielded = machine.run_region(region, arguments).map_err(|stop| stop.diagnostic)?;
            let terminator = region.entry().and_then(Block::terminator);
            to_tensors(
                op,
                &yielded,
                terminator.into_iter().flat_map(|terminator| terminator.operands().types()),
            )
        };
        let results = self.0.run_op(
            op,
            &to_tensors(op, operands, op.operands().types())?,
            &mut run_region,
        )?;
        to_data(op, results.into_iter(), op.results().types())
    }
}

/// The interpreter's values for tensors that `op` takes or gives. Only numbers and vectors are unpacked.
fn to_data<'t>(
    op: Op<'_>,
    tensors: impl Iterator<Item = Tensor>,
    types: impl Iterator<Item = Type<'t>>,
) -> Result<Vec<Datum>> {
    let to_datum = |(tensor, ty): (Tensor, Type<'_>)| {
        ensure!(op, tensor.has_type(ty), "gets {tensor} for a value of type '{ty}'");
        if !ty.is_vector() && (ty.is_tensor() || ty.width().is_none()) {
            return Ok(Datum::Opaque(Arc::new(tensor)));
        }
        let mut array = to_array(&tensor)
            .ok_or_else(|| op.error(format_args!("has a '{ty}' that is too large to run")))?;
        Ok(if ty.is_vector() {
            array.into()
        } else {
            array.elements.pop().flatten().map_or(Datum::Poison, Datum::Number)
        })
    };
    tensors.zip(types).map(to_datum).collect()
}

fn to_array(tensor: &Tensor) -> Option<Array> {
    let (element, count) =
        (tensor.element(), Some(tensor.count()).filter(|&count| count as u64 <= MAX_ELEMENTS)?);
    let number = |bits: i64| match element {
        Element::Float(format) => Number::Float(ApFloat::from_bits(format, bits as u128)),
        _ => Number::Int(ApInt::from_i64(element.bits(), bits)),
    };
    let elements =
        tensor.values().into_iter().cycle().take(count).map(|bits| Some(number(bits))).collect();
    Some(Array { shape: tensor.shape().iter().map(|&extent| extent as i64).collect(), elements })
}

fn to_tensors<'t>(
    op: Op<'_>,
    data: &[Datum],
    types: impl Iterator<Item = Type<'t>>,
) -> Result<Tensors> {
    let to_tensor = |(datum, ty): (&Datum, Type<'_>)| {
        let poison = || op.error(format_args!("has poison in a '{ty}' that must hold values"));
        let (shape, numbers): (&[i64], Option<Vec<&Number>>) = match datum {
            Datum::Opaque(opaque) => return opaque.downcast_ref().cloned().ok_or_else(poison),
            Datum::Number(number) => (&[], Some(vec![number])),
            Datum::Array(array) => {
                (&array.shape, array.elements.iter().map(Option::as_ref).collect())
            }
            _ => (&[], None),
        };
        let (shape, mut bytes): (Vec<_>, _) =
            (shape.iter().map(|&extent| extent as usize).collect(), Vec::new());
        numbers
            .ok_or_else(poison)?
            .into_iter()
            .for_each(|number| number.write_le_bytes(&mut bytes));
        Element::of(ty)
            .and_then(|element| Tensor::from_attribute_bytes(element, &shape, bytes))
            .map_err(|fault| op.error(fault))
    };
    data.iter().zip(types).map(to_tensor).collect()
}
