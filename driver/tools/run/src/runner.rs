//! A model that is loaded once and run many times, with the conventions of `tilir-run`.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use tilir_files::read_module;
use tilir_ir::prelude::*;
use tilir_ir::{DYNAMIC, Source, counted, render_report};
use tilir_npy::{Array, Quantization};
use tilir_tools::{Registry, Stop};
use tilir_tosa_eval::{Element, Model, Tensor};

use super::DEFAULT_STEP_LIMIT;
use super::layer_names::{LayerNames, computed_values};
use super::model::choose_function;
use super::ports::{Port, Side, is_given_integers, ports};

/// Why a model cannot be loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The model is invalid, or an op failed. These are the diagnostics, as the tools print them.
    #[error("{0}")]
    Model(String),
    /// What was given or asked for does not suit the model.
    #[error("{0}")]
    Usage(String),
}

impl From<Stop> for RunError {
    fn from(stop: Stop) -> Self {
        Self::Usage(stop.to_string())
    }
}

/// An argument or a result of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PortInfo {
    /// The producer's name, if there is one, and then `arg0` or `result0` and so on.
    pub names: Vec<String>,
    /// The type of its elements.
    pub element: Element,
    /// Its extents, each `None` if it is dynamic; or `None` if the rank is open.
    pub shape: Option<Vec<Option<usize>>>,
    /// What its integers stand for, if that is known.
    pub quantization: Option<Quantization>,
}

/// A tensor that an op of a model computes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// The name of its file in `tilir-run --dump`, before that is made safe for file systems. No other layer has it.
    pub name: String,
    /// Its value in the [function's](Runner::function) module.
    pub value: ValueId,
}

/// A model from a file of any format, ready to be run many times, also by several threads at once.
///
/// It converts floats to and from the integers of quantized arguments and results, and names the layers.
/// To run IR that is already in memory, use [`Model`].
///
/// ```
/// use tilir_ir::Source;
/// use tilir_run_tool::Runner;
/// use tilir_tools::Registry;
/// use tilir_tosa_eval::{EVALUATION, Element, Tensor};
///
/// let registry = Registry::default()
///     .with_dialect(&tilir_func::DIALECT)
///     .with_dialect(&tilir_tosa::DIALECT)
///     .with_extension(&EVALUATION);
/// let text = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
///   %size = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
///   %y = tosa.add %x, %size : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
///   return %y : tensor<2xf32>
/// }";
/// let runner = Runner::load(&registry, &Source::new("model.mlir", text), None)?;
/// let x = Tensor::from_values(Element::F32, &[2], &[-1.0, 3.0])?;
/// let tensors = runner.run_with(&[x], &[runner.layers()[0].value])?;
/// assert_eq!(tensors[0].values::<f64>(), [0.0, 6.0]);
/// assert_eq!(tensors[1].values::<f64>(), [1.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner {
    model: Model,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    warnings: String,
    keeps_integers: bool,
    layers: OnceLock<Vec<Layer>>,
}

impl Runner {
    /// Reads and verifies a model. Without the name of a `function`, it takes `main`, or the only public one.
    pub fn load(
        registry: &Registry,
        source: &Arc<Source>,
        function: Option<&str>,
    ) -> Result<Self, RunError> {
        let ctx = registry.context();
        let report = |diagnostics: &[Diagnostic]| render_report(&ctx, diagnostics).to_string();
        let module =
            read_module(&ctx, source).map_err(|errors| RunError::Model(report(&errors)))?;
        let refuse = |why: &str| RunError::Usage(format!("'{}' {why}", source.name()));
        let function =
            choose_function(module.op(), function, "a name").map_err(|it| refuse(&it))?;
        if tilir_pto_sim::is_kernel(module.ir.op(function)) {
            return Err(refuse("is a PTO kernel, which the simulator runs"));
        }
        Ok(Self {
            inputs: ports(module.ir.op(function), Side::Input)?,
            outputs: ports(module.ir.op(function), Side::Output)?,
            model: Model::new(module.ir, function).with_step_limit(DEFAULT_STEP_LIMIT),
            warnings: report(&module.warnings),
            keeps_integers: false,
            layers: OnceLock::new(),
        })
    }

    /// Never converts results that have a scale to floats.
    #[must_use]
    pub fn with_integer_results(self, keeps_integers: bool) -> Self {
        Self { keeps_integers, ..self }
    }

    /// Makes it an error for a run to start more ops than this. The default is 100 million.
    #[must_use]
    pub fn with_step_limit(self, step_limit: u64) -> Self {
        Self { model: self.model.with_step_limit(step_limit), ..self }
    }

    /// What reading the model drew warnings for, as the tools print them.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }

    /// The function that is run.
    pub fn function(&self) -> Op<'_> {
        self.model.function()
    }

    /// The top-level op around the function.
    pub fn module(&self) -> Op<'_> {
        self.function().ancestors().last().unwrap_or(self.function())
    }

    /// The arguments.
    pub fn inputs(&self) -> Vec<PortInfo> {
        self.inputs.iter().map(describe).collect()
    }

    /// The results.
    pub fn outputs(&self) -> Vec<PortInfo> {
        self.outputs.iter().map(describe).collect()
    }

    /// The tensors that the module's ops compute, in the order of its text.
    pub fn layers(&self) -> &[Layer] {
        self.layers.get_or_init(|| {
            let (names, mut tries) = (LayerNames::new(self.module()), HashMap::<_, usize>::new());
            let layer = |value: Value<'_>| {
                let mut name = names.stem(value);
                loop {
                    let count = *tries.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                    if count == 1 {
                        return Layer { name, value: value.id() };
                    }
                    name = format!("{name}.{count}");
                }
            };
            computed_values(self.module()).filter(|it| it.ty().is_shaped()).map(layer).collect()
        })
    }

    /// The arguments for NumPy arrays: one for each, or the values and then the scales for a block-scaled one.
    pub fn arguments(&self, arrays: Vec<Array>) -> Result<Vec<Tensor>, RunError> {
        let inputs = &self.inputs;
        check_count(inputs.iter().map(|port| port.files.len()).sum(), arrays.len())?;
        let mut arrays = arrays.into_iter();
        let argument = |port: &Port| {
            let hint = port.quantization.is_none().then_some("");
            port.assemble(|part, element| {
                let array = arrays.next().expect("they were counted");
                port.accept(array, (part, element), hint, &"its array")
            })
        };
        Ok(inputs.iter().map(argument).collect::<Result<_, _>>()?)
    }

    /// The results. A quantized argument may be given floats; unless one is given integers, quantized results are
    /// floats too.
    pub fn run(&self, arguments: &[Tensor]) -> Result<Vec<Tensor>, RunError> {
        self.run_with(arguments, &[])
    }

    /// The results, followed by the values of some [layers](Self::layers).
    pub fn run_with(&self, given: &[Tensor], layers: &[ValueId]) -> Result<Vec<Tensor>, RunError> {
        let inputs = &self.inputs;
        check_count(inputs.len(), given.len())?;
        let arguments = inputs.iter().zip(given).map(|(port, tensor)| port.quantized(tensor));
        let tensors = self.model.run_with(&arguments.collect::<Result<Vec<_>, _>>()?, layers);
        let report = |error| render_report(self.function().ctx(), &[error]).to_string();
        let mut tensors = tensors.map_err(|error| RunError::Model(report(error)))?.into_vec();
        if !self.keeps_integers && !is_given_integers(inputs, given) {
            for (port, result) in self.outputs.iter().zip(&mut tensors) {
                *result = port.dequantized(result.clone())?;
            }
        }
        Ok(tensors)
    }
}

fn check_count(wanted: usize, given: usize) -> Result<(), RunError> {
    let error = || format!("the model takes {}, but was given {given}", counted(wanted, "array"));
    if wanted == given { Ok(()) } else { Err(RunError::Usage(error())) }
}

fn describe(port: &Port) -> PortInfo {
    let extent = |&extent: &i64| (extent != DYNAMIC).then_some(extent as usize);
    PortInfo {
        names: port.names().into(),
        element: port.element,
        shape: port.dims().map(|dims| dims.iter().map(extent).collect()),
        quantization: port.quantization,
    }
}
