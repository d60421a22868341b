//! From a module to one simple graph of `f32`.

use tilir_func::{CALL, Func};
use tilir_ir::prelude::*;
use tilir_pass::PassContext;
use tilir_tosa::Opcode;
use tilir_tosa::target::{Profile, TargetEnv};

use crate::graph::{body, is_float};
use crate::{Errors, exported, restructure};

/// Dequantized weights are larger than the integers that they come from, and must still become constants.
const FOLD: &str = "tosa-layerwise-constant-fold{any-size}";

/// Runs passes on the module.
pub(crate) fn run(cx: &mut PassContext<'_>, passes: &str) -> Result<(), Errors> {
    let pipeline = cx.pipeline(&format!("builtin.module({passes})"))?;
    if cx.run_pipeline(&pipeline, cx.root) { Ok(()) } else { Err(Errors(Vec::new())) }
}

/// The one function that has floats, with its calls inlined. It is a block of TOSA operators on static shapes.
pub(crate) fn float_function(cx: &mut PassContext<'_>) -> Result<Option<OpId>, Errors> {
    if cx.op().walk().any(|op| op.is(&CALL)) {
        run(cx, "inline,symbol-dce")?;
    }
    let has_floats = |function: &Op<'_>| {
        function.walk().any(|op| op.operands().chain(op.results()).any(is_float))
    };
    let mut functions = cx.op().walk().filter(|op| op.cast::<Func>().is_some()).filter(has_floats);
    let Some(function) = functions.next() else { return Ok(None) };
    if let Some(other) = functions.next() {
        let error = other.error("is a second function with floats, but one is quantized at a time");
        return Err(error.with_note(function.loc(), "this is the first").into());
    }
    drop(functions);
    if let Some(argument) = body(function).arguments().find(|&it| !is_static_tensor(it)) {
        return Err(function.error(needs_static_shape(argument)).into());
    }
    let function = function.id();
    run(cx, "func.func(tosa-arith-const-to-tosa-const,tosa-infer-shapes{fold-shape-expressions})")?;
    let errors: Vec<_> = Func(cx.ir.op(function)).body().ops().filter_map(unsupported).collect();
    if errors.is_empty() { Ok(Some(function)) } else { Err(Errors(errors)) }
}

fn is_static_tensor(value: Value<'_>) -> bool {
    value.ty().is_tensor() && value.ty().element_count().is_some_and(|count| count > 0)
}

fn needs_static_shape(value: Value<'_>) -> String {
    format!(
        "has the type '{}', but quantizing needs tensors of static shape; --tosa-input-shape fixes those of the inputs",
        value.ty()
    )
}

fn unsupported(op: Op<'_>) -> Option<Diagnostic> {
    let is_operator = |opcode| {
        tilir_tosa_eval::is_computation(opcode)
            || matches!(opcode, Opcode::Const | Opcode::ConstShape)
    };
    if !op.is(&tilir_func::RETURN) && !Opcode::of(op).is_some_and(is_operator) {
        return Some(op.error(
            "cannot be quantized: the graph must be TOSA operators, without control flow, variables or custom ops",
        ));
    }
    let unshaped = op.results().find(|&it| it.ty().is_tensor() && !is_static_tensor(it))?;
    Some(op.error(needs_static_shape(unshaped)))
}

/// Leaves only `f32` and TOSA 1.0 in the function, with batch norm folded and as few transposes as can be.
pub(crate) fn simplify(
    cx: &mut PassContext<'_>,
    function: OpId,
    is_calibrated: bool,
) -> Result<(), Errors> {
    // Legalization and the other passes must take floats as supported, and replace the operators of the draft.
    let target = TargetEnv::on(cx.op()).cloned();
    let target = target.ok_or_else(|| cx.op().error("has no target; use --tosa-attach-target"))?;
    let mut with_floats = TargetEnv { profiles: Profile::ALL.into(), ..target.clone() };
    with_floats.version = tilir_tosa::target::Version::V1_0;
    with_floats.extensions.retain(|extension| extension.version() == with_floats.version);
    with_floats.attach(cx.ir, cx.root);
    let outcome = rewrite(cx, function, is_calibrated);
    target.attach(cx.ir, cx.root);
    outcome
}

fn rewrite(cx: &mut PassContext<'_>, function: OpId, is_calibrated: bool) -> Result<(), Errors> {
    run(cx, FOLD)?;
    exported::dequantize(body(cx.ir.op(function)))?.replace_body(cx.ir, function);
    let tidy = format!("{FOLD},canonicalize,cse");
    run(cx, &format!("{tidy},tosa-legalize,{tidy}"))?;
    restructure::apply(cx.ir, function, restructure::BEFORE_LAYOUT);
    run(cx, &format!("canonicalize,cse,tosa-reduce-transposes,{tidy}"))?;
    for rewrites in restructure::stages(is_calibrated) {
        restructure::apply(cx.ir, function, &rewrites);
        run(cx, "canonicalize,cse,tosa-fold-scales,canonicalize")?;
    }
    Ok(())
}
