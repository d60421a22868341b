//! `tosa-quantize`: from a float or fake-quantized TOSA graph to an integer one.
//!
//! The stages, each a module:
//!
//! 1. `prepare` makes one `f32` graph. `exported` turns an export's quantizations into marks on it, and `restructure`
//!    gives it the forms that are cheap in integers.
//! 2. `layers` groups its ops into what is quantized as a whole, such as a softmax.
//! 3. `statistics` runs it on the samples.
//! 4. `demand` finds, from the last layer to the first, what the readers of each tensor need. `ranges` turns that into
//!    the encoding of least error.
//! 5. `lower` builds the integer graph, and `report` compares the two.

mod demand;
mod encoding;
mod exported;
mod graph;
mod layers;
mod lower;
mod prepare;
mod program;
mod progress;
mod ranges;
mod region;
mod report;
mod restructure;
mod rounding;
mod rows;
mod samples;
mod statistics;
mod weights;

use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassDef, PassResult, Prerequisite, choice, pass};
use tilir_tosa::target::{Extension, Feature, Profile, Target, TargetEnv};

use crate::demand::{Demands, Precision};
use crate::samples::Samples;

choice! {
    /// The integer type of activations.
    pub enum Activations {
        /// 8 bits, with a zero point.
        Int8 = "int8",
        /// 16 bits, symmetric around zero.
        Int16 = "int16",
    }
}

pass! {
    /// Makes an integer-only graph for the attached target from a float or fake-quantized one. This changes results.
    ///
    /// It uses the scales that the export has, and calibrates the other tensors on samples. Float arguments and results
    /// become integers that carry `tosa.scale` and `tosa.zero_point`. Remarks give those, and the signal-to-noise ratio.
    pub struct Quantize: "tosa-quantize" {
        /// A .npy file for each argument, whose first axis counts samples.
        calibration: Vec<String> = Vec::new(),
        /// The type of activations. int16 needs the extension of that name.
        activations: Activations = Activations::Int8,
        /// Use 16 bits for a tensor whose signal-to-noise ratio at 8 bits is below this many decibels, if the target allows.
        widen_below: f64 = 30.0,
        /// Keep float arguments and results, and convert them in the graph. The target needs pro_fp.
        float_ends: bool = false,
        /// End with `tosa-prepare-for-npu`. For a CPU or a GPU, leave it out.
        npu: bool = true,
    }
}

/// Every pass of this crate.
pub const PASSES: &[PassDef] = &[PassDef::of::<Quantize>()];

/// Why a stage stopped: its errors, or none if a pass that it ran has reported them.
struct Errors(Vec<Diagnostic>);

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

impl Pass for Quantize {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::needs("tosa-attach-target", "it quantizes for the attached target")
            .unless(|root| TargetEnv::on(root).is_some())];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        if let Err(Errors(errors)) = self.quantize(cx) {
            cx.emit_all(errors);
        }
        Ok(())
    }
}

impl Quantize {
    fn quantize(&self, cx: &mut PassContext<'_>) -> Result<(), Errors> {
        let precision = self.precision(cx.op())?;
        let Some(function) = prepare::float_function(cx)? else {
            return prepare::run(cx, "tosa-legalize");
        };
        let samples = Samples::read(&self.calibration, cx.ir.op(function))?;
        let declared = tilir_func::Func(cx.ir.op(function)).function_type().id();
        prepare::simplify(cx, function, !samples.is_empty())?;

        let block = graph::body(cx.ir.op(function));
        let layers = layers::find(block)?;
        let statistics = statistics::collect(block, &layers, &samples)?;
        let demands = Demands::new(block, &layers, &statistics, precision);
        let mut lowered = lower::lower(block, &layers, &demands)?;
        let noise = report::noise(block, &layers, &lowered, &samples, &statistics)?;
        if self.float_ends {
            lowered.keep_float_ends(cx.ir.ctx().ty(declared));
        }
        let ports = report::ports(cx.ir.op(function), &lowered);
        drop(demands);
        lowered.replace(cx.ir, function);
        prepare::run(cx, "canonicalize,tosa-legalize")?;
        if self.npu {
            prepare::run(cx, "tosa-prepare-for-npu{small-images}")?;
        }
        cx.emit_all(ports.into_iter().chain(noise));
        Ok(())
    }

    /// The widths that the options ask for, if the target has them.
    fn precision(&self, module: Op<'_>) -> Result<Precision> {
        let target = Target::of(module);
        let has_int16 = target.has(Feature::Extension(Extension::Int16));
        let is_wide = self.activations == Activations::Int16;
        let needs = [
            (true, "quantizing", Feature::Profile(Profile::Int)),
            (is_wide, "activations=int16", Feature::Extension(Extension::Int16)),
            (self.float_ends, "float-ends", Feature::Profile(Profile::Float)),
        ];
        match needs.into_iter().find(|&(is_asked, _, feature)| is_asked && !target.has(feature)) {
            None => Ok(Precision { has_int16, is_wide, widen_below: self.widen_below }),
            Some((_, what, feature)) => Err(Diagnostic::error(
                module.loc(),
                format_args!(
                    "{what} needs {feature}, but the target lacks that; use --tosa-attach-target='{}'",
                    target.with(feature)
                ),
            )),
        }
    }
}
