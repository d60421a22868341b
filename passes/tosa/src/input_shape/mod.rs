//! `tosa-input-shape`: fixes the shapes of a model's inputs, and with them all others.

mod program;

use std::sync::Arc;

pub(crate) use program::Calls;
use program::Program;
use tilir_func::Func;
use tilir_ir::prelude::*;
use tilir_ir::{Cause, Severity, joined};
use tilir_pass::{OptionValue, Pass, PassContext, PassResult, pass};
use tilir_tosa::Opcode;
use tilir_tosa::shapes::{self, Dims, Strictness};

use crate::edit::tosa_ops;
use crate::shape_operands;

pass! {
    /// Fixes the shapes of the model's inputs, and carries them through the whole graph.
    ///
    /// The inputs are the arguments of the public functions that nothing calls. Result types, control flow, called
    /// functions and signatures follow; shape expressions and the -1 in reshapes and slices become constants, and
    /// casts between shapes go away.
    pub struct InputShape: "tosa-input-shape" {
        /// The first dimension of each input, if that is dynamic.
        batch: Option<u32> = None,
        /// Whole shapes by the number of the argument, such as arg0:1x49x10x1,arg1:1x8.
        args: Vec<ArgumentShape> = Vec::new(),
    }
}

/// The shape that one argument is to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArgumentShape {
    /// The number of the argument, from 0.
    pub index: usize,
    /// Its extents, which are positive.
    pub dims: Dims,
}

impl OptionValue for ArgumentShape {
    fn parse(text: &str) -> Result<Self, String> {
        let read = || {
            let (index, dims) = text.strip_prefix("arg")?.split_once(':')?;
            let extents = dims.split('x').filter(|_| !dims.is_empty());
            let dims = extents
                .map(|size| size.parse().ok().filter(|&size| size > 0))
                .collect::<Option<_>>()?;
            Some(Self { index: index.parse().ok()?, dims })
        };
        read().ok_or_else(|| {
            "expected an argument and its positive extents, such as arg0:1x49x10x1".into()
        })
    }

    fn text(&self) -> String {
        format!("arg{}:{}", self.index, joined(&self.dims, "x"))
    }

    fn placeholder() -> String {
        "argN:AxB".into()
    }
}

impl Pass for InputShape {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (module, program) = (cx.op(), Program::of(cx.op()));
        let has_shape = self.batch.map_or(!self.args.is_empty(), |batch| batch > 0);
        ensure!(
            module,
            has_shape,
            "gets no shape from 'tosa-input-shape', which needs a batch of at least 1, or args=arg0:AxB"
        );
        ensure!(
            module,
            !program.entries.is_empty(),
            "has no function whose inputs could get a shape"
        );
        let mut inputs = Vec::new();
        for &entry in &program.entries {
            let function = cx.ir.op(entry);
            inputs.extend(self.input_shapes(function)?);
            let warning = self.check_batch(function)?;
            cx.emit_all(warning);
        }
        program.propagate(cx.ir, &inputs);
        let conflicts = if inputs.is_empty() { Vec::new() } else { conflicts(cx.op()) };
        if !conflicts.is_empty() {
            cx.emit_all(conflicts);
            return Ok(());
        }
        for op in tosa_ops(cx.op()) {
            if !cx.ir.op(op).is_erased() && !shape_operands::evaluate(cx.ir, op) {
                shape_operands::fill_in(cx.ir, op);
            }
        }
        let warnings: Vec<_> = program
            .entries
            .iter()
            .filter_map(|&entry| self.first_unknown(cx.ir.op(entry)))
            .collect();
        cx.emit_all(warnings);
        Ok(())
    }
}

/// An error for each op whose fixed extents, in types or constants, do not go with the new shapes.
fn conflicts(module: Op<'_>) -> Vec<Diagnostic> {
    let errors = tilir_ir::verify(module).err().unwrap_or_else(|| {
        // The verifier leaves some result extents alone, such as a convolution's batch.
        let ops = module.walk().filter(|&op| Opcode::of(op).is_some());
        ops.filter_map(|op| shapes::result_shapes(op, &op, Strictness::Inference).err()).collect()
    });
    let cause = Arc::new(Cause {
        rule: "tosa-input-shape",
        summary: "the graph has fixed extents that do not go with these inputs".into(),
        remedy: Some(
            "give the input shapes that the model was exported for, or export it with these".into(),
        ),
    });
    errors.into_iter().map(|error| error.with_cause(Arc::clone(&cause))).collect()
}

impl InputShape {
    /// The arguments of an entry function that get a shape.
    fn input_shapes(&self, function: Op<'_>) -> Result<Vec<(ValueId, Dims)>> {
        let arguments = Func(function).body().arguments();
        let mut shapes: Vec<Option<Dims>> = vec![None; arguments.len()];
        for requested @ ArgumentShape { index, dims } in &self.args {
            let (text, count) = (requested.text(), counted(arguments.len(), "argument"));
            let Some(ty) = arguments.get(*index).map(Value::ty) else {
                return Err(function.error(format_args!(
                    "has {count}, numbered from 0, so it cannot take {text}"
                )));
            };
            let fits = ty.is_tensor() && shapes::refine(ty.shape(), dims).is_some();
            ensure!(
                function,
                fits,
                "has an argument {index} of type '{ty}', which cannot take {text}"
            );
            ensure!(
                function,
                shapes[*index].replace(dims.clone()).is_none(),
                "gets two shapes for arg{index}, but needs one"
            );
        }
        let batched = |argument: Value<'_>| {
            let [DYNAMIC, rest @ ..] =
                argument.ty().shape().filter(|_| argument.ty().is_tensor())?
            else {
                return None;
            };
            Some([self.batch?.into()].iter().chain(rest).copied().collect())
        };
        let shape_of = |(argument, shape): (Value<'_>, Option<Dims>)| {
            Some((argument.id(), shape.or_else(|| batched(argument))?))
        };
        Ok(arguments.zip(shapes).filter_map(shape_of).collect())
    }

    /// A model that was exported with another batch size cannot get this one.
    fn check_batch(&self, function: Op<'_>) -> Result<Option<Diagnostic>> {
        let mut firsts = Func(function)
            .body()
            .arguments()
            .filter_map(|argument| argument.ty().shape()?.first().copied());
        let Some((batch, fixed)) = self.batch.zip(firsts.clone().next()) else { return Ok(None) };
        if firsts.any(|first| first == DYNAMIC || first == i64::from(batch)) {
            return Ok(None);
        }
        // Inputs without a batch axis are one sample.
        ensure!(
            function,
            batch == 1,
            "cannot take a batch of {batch}: the first extent of its input is fixed at {fixed}"
        );
        let message =
            format_args!("keeps its shapes: the first extent of its input is fixed at {fixed}");
        Ok(Some(function.diagnostic(Severity::Warning, message)))
    }

    /// A warning at the first shape that stays unknown, unless the options left an input open on purpose.
    fn first_unknown(&self, function: Op<'_>) -> Option<Diagnostic> {
        let is_unknown = |ty: &Type<'_>| ty.is_tensor() && ty.static_shape().is_none();
        if let Some((index, ty)) =
            Func(function).body().arguments().types().enumerate().find(|(_, ty)| is_unknown(ty))
        {
            let message =
                format_args!("still takes '{ty}'; give its whole shape with args=arg{index}:AxB");
            return self.batch.map(|_| function.diagnostic(Severity::Warning, message));
        }
        let (op, ty) =
            function.walk().find_map(|op| Some((op, op.results().types().find(is_unknown)?)))?;
        Some(op.diagnostic(
            Severity::Warning,
            format_args!("still gives '{ty}', since its operands imply no one shape"),
        ))
    }
}
