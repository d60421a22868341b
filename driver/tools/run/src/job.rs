//! One model with its arguments and results, as the command line describes them.

use std::path::Path;

use tilir_ir::Value;
use tilir_npy::Quantization;
use tilir_tools::{Session, Stop};
use tilir_tosa_eval::{Tensor, Tensors};

use super::dump::Dump;
use super::model::Model;
use super::ports::Port;

pub(super) struct Job<'a> {
    pub model: &'a Model,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    pub step_limit: u64,
    pub dump: Option<Dump<'a>>,
}

impl<'a> Job<'a> {
    /// Sends every tensor of the next run to a folder, where the files of `outputs` are left free.
    pub fn dump_to(&self, folder: &Path, outputs: &[Port]) -> Result<Dump<'a>, Stop> {
        let function = self.model.function();
        Dump::create(folder, function.ancestors().last().unwrap_or(function), outputs)
    }

    /// What the arguments are `given`, with floats for integer ones converted.
    pub fn arguments(&self, given: &[Tensor]) -> Result<Vec<Tensor>, Stop> {
        self.inputs.iter().zip(given).map(|(port, tensor)| port.quantized(tensor)).collect()
    }

    pub fn run(&mut self, arguments: &[Tensor], session: &mut Session) -> Result<Tensors, Stop> {
        match self.dump {
            None => self.model.run(arguments, self.step_limit, session),
            Some(_) => self.watch(arguments, session, |_, _| {}),
        }
    }

    /// Runs the model op by op, and shows `watcher` each tensor.
    pub fn watch(
        &mut self,
        arguments: &[Tensor],
        session: &mut Session,
        mut watcher: impl FnMut(Value<'a>, &Tensor),
    ) -> Result<Tensors, Stop> {
        let mut dump = self.dump.take();
        if let Some(dump) = &mut dump {
            self.inputs
                .iter()
                .zip(arguments)
                .for_each(|(port, tensor)| dump.add_argument(port, tensor));
        }
        let results = self.model.watch(arguments, self.step_limit, |value, tensor| {
            dump.iter_mut().for_each(|dump| dump.add_result(value, tensor));
            watcher(value, tensor);
        });
        let results =
            session.check(self.model.function().ctx(), results.map_err(|error| vec![error]))?;
        dump.map_or(Ok(()), Dump::finish).map(|()| results)
    }
}

/// Applies a `--scale NAME=SCALE,ZERO_POINT` to the integer ports of that name that have no scale of their own.
pub(super) fn set_scale<'p>(
    ports: impl Iterator<Item = &'p mut Port>,
    text: &str,
) -> Result<(), Stop> {
    let parsed = text.rsplit_once('=').and_then(|(name, numbers)| {
        let (scale, zero_point) = numbers.split_once(',').unwrap_or((numbers, "0"));
        Some((name, scale.trim().parse().ok()?, zero_point.trim().parse().ok()?))
    });
    let (name, scale, zero_point) = parsed.ok_or_else(|| {
        Stop::error(format_args!(
            "--scale takes NAME=SCALE,ZERO_POINT, such as arg0=0.02,-3, but got '{text}'"
        ))
    })?;
    let is_open = |port: &&mut Port| {
        port.is_called(name)
            && port.quantization.is_none()
            && Quantization::applies_to(port.element)
    };
    let ports: Vec<_> = ports.filter(is_open).collect();
    if ports.is_empty() {
        return Err(Stop::error(format_args!(
            "no integer argument or result called '{name}' lacks a scale"
        )));
    }
    ports.into_iter().try_for_each(|port| {
        let quantization = Quantization::new(scale, zero_point, port.element);
        port.quantization =
            Some(quantization.map_err(|why| Stop::error(format_args!("{port} {why}")))?);
        Ok(())
    })
}
