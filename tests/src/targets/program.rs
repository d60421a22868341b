//! A module of TOSA or of the structured dialects reads back, and keeps its results through passes and lowerings.

use driver::{Module, Run, Tool};
use fastrand::Rng;
use tilir_ir::interpret::{Array, Buffer, Datum, ElementType, Machine, Trap, TrapKind};
use tilir_ir::num::{ApFloat, ApInt, Number};
use tilir_ir::{DYNAMIC, Op, Shape, Type, Visibility, joined};
use tilir_tosa_eval::{Element, Model, RandomTensors, Tensor};

use super::{Input, STEP_LIMIT, counterpart, functions};
use crate::{assert_reads_back, refines};

/// The most elements of a type in a module that is run.
const MOST_ELEMENTS: u64 = 4096;

/// Which results a pipeline keeps to the bit.
#[derive(Clone, Copy)]
enum Keeps {
    All,
    /// Those of a module with no floats, whose types the specification has.
    Integers,
}

/// The pipelines for a module in whose text a word occurs.
const PIPELINES: &[(&str, &str, Keeps)] = &[
    ("", "canonicalize,cse", Keeps::All),
    ("", "sccp,loop-invariant-code-motion,inline", Keeps::All),
    ("arith.", "arith-expand", Keeps::All),
    ("linalg.", "linalg-generalize-named-ops,canonicalize", Keeps::All),
    ("linalg.", "convert-linalg-to-loops,lower-affine", Keeps::All),
    ("affine.", "lower-affine", Keeps::All),
    ("scf.", "convert-scf-to-cf", Keeps::All),
    ("tosa.", "tosa-optimize{fold-scales=false}", Keeps::All),
    ("tosa.", "tosa-lower", Keeps::Integers),
];

pub(crate) fn check(bytes: &[u8]) {
    let Some(input) = Input::read(bytes) else { return };
    let text = input.module.op().to_string();
    assert_reads_back(bytes);
    let is_small = is_small(&input.module);
    // A pass may rely on the arguments that the module itself gives a private function.
    let is_run = |function: &Op<'_>| is_small && function.visibility() == Visibility::Public;
    let called = functions(&input.module).filter(is_run).take(4);
    let runs = Vec::from_iter(called.map(|it| (it, results(&input.module, it, STEP_LIMIT))));
    let is_tosa = text.contains("tosa.");
    // TOSA's passes may bring out a mistake that an unknown shape hid, and then the run has met it too.
    let must_stay_valid =
        !is_tosa || is_small && runs.iter().all(|(_, it)| matches!(it, Some(Ok(_))));
    let has_floats = ["f4", "f6", "f8", "f16", "f32", "mx"].iter().any(|it| text.contains(it));
    let has_exact_values =
        is_tosa && !has_floats && input.after("tosa-infer-target", false).1.succeeded();

    for (_, passes, keeps) in PIPELINES.iter().filter(|(word, ..)| text.contains(word)) {
        let (module, outcome) = input.after(passes, true);
        if must_stay_valid {
            input.assert_no_internal_error(&outcome);
        }
        let is_exact =
            !text.contains("fastmath") && (matches!(keeps, Keeps::All) || has_exact_values);
        for (function, expected) in runs.iter().filter(|_| outcome.succeeded()) {
            if let (Some(Ok(expected)), Some(function)) =
                (expected, counterpart(*function, &module))
                && let Some(actual) = results(&module, function, 20 * STEP_LIMIT)
                && is_exact
            {
                assert_same(passes, expected, actual);
            }
        }
    }
    if let [(function, Some(Ok(_)))] = runs[..] {
        Run.capture(
            &["-", "--random-inputs=1", "--max-steps=2000", "--mlir-disable-threading"],
            bytes,
        );
        if is_tosa {
            assert_plan_agrees(&input.module, function);
            quantize(&input, function);
        }
    }
}

fn is_small(module: &Module) -> bool {
    let fits = |ty: Type<'_>| {
        let extents = ty.shape().unwrap_or_default().iter();
        let count = extents.fold(1u64, |count, &it| count.saturating_mul(it.max(1) as u64));
        count <= MOST_ELEMENTS && ty.element().width().is_none_or(|width| width <= 256)
    };
    module.op().walk().all(|op| {
        let parameters = op.callable_body().into_iter().flat_map(|body| body.arguments());
        op.results().chain(parameters).all(|value| fits(value.ty()))
    })
}

/// What a function returns and leaves in its buffers, if arguments can be made up for it.
fn results(module: &Module, function: Op<'_>, steps: u64) -> Option<Result<Vec<Datum>, Trap>> {
    let arguments = arguments(function)?;
    let contents = |datum| match datum {
        Datum::Buffer(buffer) => buffer.read(function).map_or(Datum::Poison, Datum::from),
        Datum::Function(_) | Datum::Opaque(_) => Datum::Poison,
        value => value,
    };
    let buffers = arguments.iter().filter(|it| matches!(it, Datum::Buffer(_))).cloned();
    let results =
        Machine::new(module.op()).with_step_limit(steps).call(function, arguments.clone());
    Some(results.map(|results| results.into_iter().chain(buffers).map(contents).collect()))
}

/// Small numbers, which also serve as indices. They do not depend on the sign of a type.
fn arguments(function: Op<'_>) -> Option<Vec<Datum>> {
    let mut rng = Rng::with_seed(1);
    let argument = |ty: Type<'_>| -> Option<Datum> {
        let element = ElementType::of(ty)?;
        let mut number = |integers| -> Number {
            match element {
                ElementType::Float(format) => {
                    ApFloat::from_f64(format, f64::from(rng.i8(-8..=8)) / 4.0).into()
                }
                _ => ApInt::from_i64(element.bits(), rng.i64(integers)).into(),
            }
        };
        if !ty.is_shaped() {
            return ty.width().map(|_| number(0..3).into());
        }
        let shape =
            Shape::from_iter(ty.shape()?.iter().map(|&it| if it == DYNAMIC { 2 } else { it }));
        let integers = if element.bits() <= 8 { -128..128 } else { 0..3 };
        let array =
            Array::from_fn(function, element, shape, |_| Ok(Some(number(integers.clone()))))
                .ok()?;
        match ty.is_memref() {
            true => ty.layout_attr().is_none().then(|| Buffer::new(array).into()),
            false => Some(array.into()),
        }
    };
    function.callable_body()?.arguments().types().map(argument).collect()
}

fn assert_same(passes: &str, expected: &[Datum], actual: Result<Vec<Datum>, Trap>) {
    match actual {
        Ok(actual) => assert!(
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(new, old)| refines(new, old)),
            "{passes} turns the results {} into {}",
            joined(expected, ", "),
            joined(&actual, ", ")
        ),
        Err(Trap { kind, diagnostic }) => {
            // A pure conditional on poison gives poison, but no branch may depend on it. Tilir has no vector dialect.
            let excuses = ["depends on poison", "'vector."];
            let is_excused = kind == TrapKind::Limit
                || excuses.iter().any(|it| diagnostic.message().contains(it));
            assert!(is_excused, "{passes} makes the run fail: {}", diagnostic.message());
        }
    }
}

/// A model's plan gives the bits that the interpreter does.
fn assert_plan_agrees(module: &Module, function: Op<'_>) {
    let types = function.region(0).arguments().types();
    let data = arguments(function).into_iter().flatten().zip(types);
    let tensors = Vec::from_iter(data.map_while(|(datum, ty)| Tensor::from_datum(&datum, ty).ok()));
    let Some(planned) = Model::new(&module.ir, function.id()).run_planned(&tensors, &[]) else {
        return;
    };
    let interpreted = tilir_tosa_eval::call(&mut Machine::new(module.op()), function, &tensors);
    let interpreted = interpreted.unwrap_or_else(|error| panic!("only the plan runs: {error}"));
    for ((planned, interpreted), &ty) in
        planned.into_iter().zip(interpreted).zip(tilir_func::Func(function).result_types())
    {
        let [new, old] = [planned, interpreted].map(|it| it.into_datum(function.ctx().ty(ty)));
        assert!(refines(&new, &old), "the plan gives {new}, and the interpreter {old}");
    }
}

/// Quantizing on random samples gives valid IR, or an error.
fn quantize(input: &Input, function: Op<'_>) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), RandomTensors::new(1));
    let write_samples = |(index, ty): (usize, Type<'_>)| {
        let extents = ty.static_shape()?.iter().map(|&extent| extent as usize);
        let shape = Vec::from_iter([2].into_iter().chain(extents));
        let samples = random.tensor(Element::of(ty).ok()?, &shape).ok()?.dense().ok()?;
        let path = folder.path().join(index.to_string());
        tilir_npy::write(&samples, &mut std::fs::File::create(&path).unwrap()).unwrap();
        Some(path.display().to_string())
    };
    let files = function.region(0).arguments().types().enumerate().map(write_samples);
    if let Some(files) = files.collect::<Option<Vec<_>>>() {
        let passes = format!(
            "tosa-attach-target{{profiles=pro_int extensions=int16}},tosa-quantize{{calibration={{{}}}}}",
            files.join(",")
        );
        input.assert_no_internal_error(&input.after(&passes, true).1);
    }
}
