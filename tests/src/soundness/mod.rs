//! No pass changes what a program computes.
//!
//! Random programs run in the interpreter before and after each pass, on every input where the
//! arguments have at most 8 bits. A pass may replace poison or undefined behaviour with anything,
//! and one NaN with another. `SEEDS=first..last` tries other programs than the usual ones.

mod affine;
mod arith;
mod blocks;
mod control;
mod coverage;
mod functions;
mod linalg;
mod program;
mod shapes;

use std::ops::Range;
use std::sync::Arc;

use coverage::Rules;
use driver::Registry;
use fastrand::Rng;
use program::Generator;
use tests::{offer_seed, refines};
use tilir_arith::Number;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Machine, Step, Trap, TrapKind};
use tilir_ir::{Context, DialectExtension, Ir, Op, OpId, Source, Type};
use tilir_pass::PassManager;

/// The arguments of the calls without results, whose functions have no body.
#[derive(Default)]
struct Observed(Vec<Datum>);

static OBSERVE_CALLS: DialectExtension = DialectExtension {
    op_interfaces: &[(&[&tilir_func::CALL], &Evaluate::new(observe_call))],
    ..DialectExtension::of("func")
};

fn observe_call(step: &mut Step<'_>) -> Result<Flow, Trap> {
    if step.op.num_results() > 0 {
        return Ok(Flow::Call(step.resolve(tilir_func::Call(step.op).callee()).unwrap().id()));
    }
    let arguments = std::mem::take(&mut step.values);
    step.state::<Observed>().0.extend(arguments);
    Ok(Flow::Finish)
}

struct Program {
    ir: Ir,
    module: OpId,
}

impl Program {
    fn parse(ctx: &Arc<Context>, text: &str) -> Self {
        offer_seed(text);
        let mut ir = Ir::new(ctx);
        let module = ir
            .parse(&Source::new("random.mlir", text.to_owned()))
            .unwrap_or_else(|error| panic!("{}\n{text}", error.render(ctx)))
            .module;
        assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()), "{text}");
        Self { ir, module }
    }

    fn root(&self) -> Op<'_> {
        self.ir.op(self.module)
    }

    fn main(&self) -> Op<'_> {
        self.root().children().last().unwrap()
    }

    /// For each input, what `@main` lets be observed and then returns.
    fn behaviours(&self, inputs: &[Vec<Datum>]) -> Vec<Result<Vec<Datum>, Trap>> {
        let mut machine = Machine::new(self.root()).with_step_limit(100_000);
        let behaviour = |arguments: &Vec<Datum>| {
            let results = machine.call(self.main(), arguments.clone());
            Ok([std::mem::take(&mut machine.state::<Observed>().0), results?].concat())
        };
        inputs.iter().map(behaviour).collect()
    }
}

/// Every list of arguments if they have at most 8 bits together, and else a sample; then each
/// argument as poison.
fn inputs(main: Op<'_>) -> Vec<Vec<Datum>> {
    let types: Vec<_> = main.region(0).arguments().types().collect();
    let (width, mut rng) = (|ty: &Type<'_>| ty.width().unwrap(), Rng::with_seed(0));
    let arguments = |mut bits: u128| -> Vec<Datum> {
        let next = |ty: &Type<'_>| {
            let number = Number::from_le_bytes(*ty, &bits.to_le_bytes()).unwrap();
            bits >>= width(ty);
            number.into()
        };
        types.iter().map(next).collect()
    };
    let mut inputs: Vec<_> = match types.iter().map(width).sum() {
        total @ 0..=8u32 => (0..1 << total).map(arguments).collect(),
        _ => [0, 1, u128::MAX]
            .into_iter()
            .chain((0..30).map(|_| rng.u128(..)))
            .map(arguments)
            .collect(),
    };
    for index in 0..types.len() {
        inputs.push(inputs[1].clone());
        inputs.last_mut().unwrap()[index] = Datum::Poison;
    }
    inputs
}

/// Gives the rules that were applied to a program that runs.
fn check(seeds: Range<u64>, generate: fn(u64) -> String, passes: &[&str]) -> Rules {
    let chosen = std::env::var("SEEDS").ok().and_then(|text| {
        let (first, last) = text.split_once("..")?;
        Some(first.parse().ok()?..last.parse().ok()?)
    });
    let registry = Registry::standard().with_extension(&OBSERVE_CALLS);
    let ctx = registry.context();
    let pipeline =
        |pass| PassManager::parse(registry.passes(), &format!("builtin.module({pass})")).unwrap();
    let pipelines: Vec<_> = passes.iter().map(pipeline).collect();
    let (mut compared, mut tested) = (vec![0; passes.len()], Rules::default());
    for seed in chosen.unwrap_or(seeds) {
        let text = generate(seed);
        let before = Program::parse(&ctx, &text);
        let (inputs, printed) = (inputs(before.main()), before.root().to_string());
        let expected = before.behaviours(&inputs);
        for ((pass, pipeline), compared) in passes.iter().zip(&pipelines).zip(&mut compared) {
            let mut after = Program::parse(&ctx, &text);
            let (outcome, applied) =
                Rules::applied_by(|| pipeline.run(&mut after.ir, after.module));
            assert!(outcome.succeeded(), "{pass} failed at seed {seed}: {outcome:?}\n{printed}");
            if after.root().to_string() == printed {
                continue;
            }
            if expected.iter().any(Result::is_ok) {
                tested.add(applied);
            }
            for ((input, old), new) in inputs.iter().zip(&expected).zip(after.behaviours(&inputs)) {
                let holds = match (old, &new) {
                    (Err(trap), _) => trap.kind != TrapKind::Error,
                    (Ok(old), Ok(new)) => {
                        new.len() == old.len()
                            && new.iter().zip(old).all(|(new, old)| refines(new, old))
                    }
                    // A pure conditional on poison gives poison, but no branch may depend on it.
                    (Ok(_), Err(trap)) => {
                        let message = trap.diagnostic.to_string();
                        pass.contains("convert-scf-to-cf")
                            && message.starts_with("'cf.")
                            && message.contains("depends on poison")
                    }
                };
                assert!(
                    holds,
                    "at seed {seed}, {pass} turns\n{printed}\ninto\n{}\nwhich for {input:?} gives {new:?}, not {old:?}",
                    after.root()
                );
                *compared += usize::from(old.is_ok());
            }
        }
    }
    assert!(
        !compared.contains(&0),
        "not every one of {passes:?} changed a program that runs: {compared:?}"
    );
    tested
}

#[test]
fn canonicalize_keeps_the_results_of_arithmetic() {
    check(0..400, |seed| Generator::new(seed).straight_line(), &["canonicalize"]);
}

/// Every pair of ops with constants that merge, on three bits, with either overflow flag.
#[test]
fn merged_constants_keep_only_flags_that_hold() {
    let generate = |seed: u64| {
        let forms = ["addi %x, %c", "subi %x, %c", "subi %c, %x"];
        let (first, second) = match (seed / 128) as usize {
            pair @ 0..9 => (forms[pair / 3], forms[pair % 3]),
            _ => ("muli %x, %c", "muli %x, %c"),
        };
        let second = second.replace("%x", "%y").replace("%c", "%d");
        let (c, d, flag) = (seed % 8, seed / 8 % 8, ["nsw", "nuw"][(seed / 64 % 2) as usize]);
        format!(
            "func.func @main(%x: i3) -> i3 {{
               %c = arith.constant {c} : i3
               %d = arith.constant {d} : i3
               %y = arith.{first} overflow<{flag}> : i3
               %z = arith.{second} overflow<{flag}> : i3
               return %z : i3
             }}"
        )
    };
    check(0..10 * 128, generate, &["canonicalize"]);
}

#[test]
fn passes_keep_the_results_and_effects_of_control_flow() {
    let aggressive = "canonicalize{region-simplify=aggressive}";
    check(
        0..12,
        |seed| Generator::new(seed).structured(),
        &[
            "canonicalize",
            aggressive,
            "cse",
            "sccp",
            "inline",
            "loop-invariant-code-motion",
            "symbol-dce",
            "convert-scf-to-cf",
        ],
    );
}

#[test]
fn passes_keep_the_results_and_effects_of_affine_programs() {
    let passes = [
        "canonicalize",
        "loop-invariant-code-motion,cse,sccp",
        "lower-affine",
        "lower-affine,convert-scf-to-cf",
    ];
    let mut tested = check(0..60, affine::program, &passes);
    tested.add(check(0..200, affine::linear_indices, &["canonicalize", "lower-affine"]));
    tested.assert_cover(&["affine"]);
}

#[test]
fn lowered_divisions_hold_at_the_ends_of_the_range() {
    check(0..15, affine::extreme_division, &["lower-affine"]);
}

#[test]
fn canonicalize_keeps_the_results_of_math_and_index() {
    let mut tested = check(0..400, functions::math, &["canonicalize"]);
    tested.add(check(0..400, functions::index, &["canonicalize"]));
    tested.assert_cover(&["math", "index"]);
}

#[test]
fn expanded_arithmetic_keeps_its_results() {
    let all = "arith-expand{include-bf16 include-f8e8m0 include-f4e2m1}";
    check(0..200, |seed| Generator::new(seed).straight_line(), &[all]);
    check(0..functions::EXPANDED.len() as u64, functions::expanded, &[all]);
}

/// A program that traps is compared with nothing, so none of these may.
#[test]
fn chains_of_shaped_ops_run_to_their_ends() {
    let ctx = Registry::standard().context();
    for text in (0..150).flat_map(|seed| [shapes::tensors(seed), shapes::buffers(seed)]) {
        let outcome = Program::parse(&ctx, &text).behaviours(&[vec![Datum::Poison]]).remove(0);
        assert!(outcome.is_ok(), "{outcome:?}\n{text}");
    }
}

/// Some patterns of tensor ops start from an op of linalg.
#[test]
fn passes_keep_the_results_of_tensor_and_linalg() {
    let mut tested = check(0..400, shapes::tensors, &["canonicalize"]);
    tested.add(check(0..250, linalg::chain, &["canonicalize", "linalg-generalize-named-ops"]));
    tested.assert_cover(&["tensor", "linalg"]);
}

#[test]
fn canonicalize_keeps_what_views_of_buffers_read_and_write() {
    check(0..400, shapes::buffers, &["canonicalize"]).assert_cover(&["memref", "bufferization"]);
}

#[test]
fn blocks_keep_their_results_and_effects_when_they_merge() {
    let passes = ["canonicalize", "canonicalize{region-simplify=aggressive}"];
    let mut tested = check(0..40, blocks::twins, &passes);
    // This pattern would otherwise come first.
    let passes = ["canonicalize{disable-patterns=condition_in_successors}"];
    tested.add(check(0..10, blocks::twins, &passes));
    tested.assert_cover(&["cf"]);
}
