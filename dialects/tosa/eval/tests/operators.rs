//! The value of every operator on small cases, and the agreement of all the ways to sum products.

use std::sync::Arc;

use tilir_ir::interpret::Machine;
use tilir_ir::prelude::*;
use tilir_ir::{Source, verify};
use tilir_tosa::Opcode;
use tilir_tosa_eval::{Element, RandomTensors, Settings, Tensor, Tensors, Vectors, is_computation};

const CASES: &str = include_str!("operators.txt");

fn cases() -> impl Iterator<Item = &'static str> {
    CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn context() -> Arc<Context> {
    let ctx = Context::new(&[&tilir_func::DIALECT, &tilir_tosa::DIALECT]);
    ctx.extend(&tilir_tosa_eval::EVALUATION).unwrap();
    ctx
}

/// Runs the first function of a module.
fn run(
    ctx: &Arc<Context>,
    text: &str,
    arguments: &[Tensor],
    settings: Settings,
) -> Result<Tensors> {
    let mut ir = Ir::new(ctx);
    let module = ir
        .parse(&Source::new("case.mlir", text.to_owned()))
        .unwrap_or_else(|error| panic!("{}", error.render(ctx)))
        .module;
    verify(ir.op(module)).unwrap_or_else(|errors| panic!("{}", errors[0].render(ctx)));
    let mut machine = Machine::new(ir.op(module));
    *machine.state() = settings;
    tilir_tosa_eval::call(&mut machine, ir.op(module).children().next().unwrap(), arguments)
}

/// The type of a tensor such as `[1, 2] : 2xi8`.
fn type_of(tensor: &str) -> String {
    let ty = tensor.rsplit_once(" : ").unwrap().1;
    ty.strip_suffix("xindex")
        .map_or(format!("tensor<{ty}>"), |length| format!("!tosa.shape<{length}>"))
}

fn types_of(tensors: &[&str]) -> String {
    tensors.iter().map(|tensor| type_of(tensor)).collect::<Vec<_>>().join(", ")
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|index| format!("%{prefix}{index}")).collect::<Vec<_>>().join(", ")
}

/// A function that defines the constants `%c0` and so on, runs `op`, and returns `results` under the prefix `returned`.
fn function(constants: &[&str], op: &str, returned: &str, results: &[&str]) -> String {
    let constant = |(index, tensor): (usize, &&str)| {
        let (literal, ty) = tensor.rsplit_once(" : ").unwrap();
        let name = if ty.ends_with("index") { "const_shape" } else { "const" };
        format!(
            "%c{index} = tosa.{name} values(dense<{literal}> : tensor<{ty}>) : () -> {}\n",
            type_of(tensor)
        )
    };
    let constants: String = constants.iter().enumerate().map(constant).collect();
    let (values, types) = (names(returned, results.len()), types_of(results));
    format!(
        "func.func @f() -> ({types}) {{\n{constants}{op}\n\"func.return\"({values}) : ({types}) -> ()\n}}"
    )
}

#[test]
fn cases_give_their_values() {
    let ctx = context();
    for case in cases() {
        let mut parts = case.split(" => ");
        let (mut head, results): (_, Vec<_>) =
            (parts.next().unwrap().split(" | "), parts.collect());
        let (op, operands): (_, Vec<_>) = (head.next().unwrap(), head.collect());
        let (name, clauses) = op.split_once(' ').unwrap_or((op, ""));
        let defines =
            if results.is_empty() { String::new() } else { names("r", results.len()) + " =" };
        let (values, from, to) =
            (names("c", operands.len()), types_of(&operands), types_of(&results));
        let op = format!("{defines} tosa.{name} {values} {clauses} : ({from}) -> ({to})");
        let outcome = run(&ctx, &function(&operands, &op, "r", &results), &[], Settings::default());
        match results.first().and_then(|result| result.strip_prefix('!')?.rsplit_once(" : ")) {
            Some((words, _)) => {
                let error = outcome.expect_err(case);
                assert!(
                    error.message().starts_with(&format!("'tosa.{name}' op")),
                    "{}",
                    error.message()
                );
                assert!(error.message().contains(words), "{case}\n{}", error.message());
            }
            None => {
                let expected =
                    run(&ctx, &function(&results, "", "c", &results), &[], Settings::default())
                        .unwrap();
                assert_eq!(
                    outcome.map_err(|error| error.message().to_owned()),
                    Ok(expected),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn every_computation_has_a_case() {
    for &opcode in Opcode::ALL.iter().filter(|&&opcode| is_computation(opcode)) {
        let name = opcode.def().name.trim_start_matches("tosa.");
        assert!(cases().any(|case| case.split(' ').next() == Some(name)), "tosa.{name} has none");
    }
}

/// A convolution as the specification writes it: for each result, one chain of multiply-adds.
fn plain_convolution(
    input: &Tensor,
    weight: &Tensor,
    shape: [usize; 4],
    [pad, stride, dilation]: [usize; 3],
) -> Vec<f64> {
    let (&[_, height, width, channels], &[_, rows, columns, _]) = (input.shape(), weight.shape())
    else {
        panic!("rank 4")
    };
    let (inputs, weights) =
        (input.dense().unwrap().values::<f64>(), weight.dense().unwrap().values::<f64>());
    let at = |output: usize, tap: usize, extent| {
        (output * stride + tap * dilation).checked_sub(pad).filter(|&at| at < extent)
    };
    let result = |index: usize| {
        let (pixel, output) = (index / shape[3], index % shape[3]);
        let (image, y, x) =
            (pixel / shape[2] / shape[1], pixel / shape[2] % shape[1], pixel % shape[2]);
        let terms =
            weights.chunks(rows * columns * channels).nth(output).unwrap().iter().enumerate();
        terms.fold(0.0, |sum: f64, (term, &weight)| {
            let place = at(y, term / channels / columns, height).zip(at(
                x,
                term / channels % columns,
                width,
            ));
            let value = place.map_or(0.0, |(y, x)| {
                inputs[((image * height + y) * width + x) * channels + term % channels]
            });
            if input.element() == Element::F32 {
                f64::from((value as f32).mul_add(weight as f32, sum as f32))
            } else {
                value * weight + sum
            }
        })
    };
    (0..shape.iter().product()).map(result).collect()
}

#[test]
fn convolutions_have_the_same_bits_on_every_path() {
    let (mut rng, mut tensors) = (fastrand::Rng::with_seed(1), RandomTensors::new(1));
    let types = [
        (Element::F32, Element::F32),
        (Element::Signed(8), Element::I32),
        (Element::Signed(16), Element::Signed(48)),
    ];
    for round in 0..30 {
        let (element, sum) = types[round % types.len()];
        // The first round has enough rows and work to be shared between threads.
        let (outputs, channels) = if round == 0 {
            ([40, 41], 3)
        } else {
            ([rng.usize(2..6), rng.usize(2..6)], rng.usize(1..5))
        };
        let (kernel, window @ [pad, stride, dilation]) = (
            [rng.usize(2..4), rng.usize(1..4)],
            [rng.usize(0..2), rng.usize(2..4), rng.usize(1..3)],
        );
        let [height, width] = [0, 1]
            .map(|axis| (outputs[axis] - 1) * stride + (kernel[axis] - 1) * dilation + 1 - 2 * pad);
        let shape = [rng.usize(1..3), outputs[0], outputs[1], rng.usize(1..35)];
        let input = tensors.tensor(element, &[shape[0], height, width, channels]).unwrap();
        let weight = tensors.tensor(element, &[shape[3], kernel[0], kernel[1], channels]).unwrap();
        let expected =
            Tensor::from_values(sum, &shape, &plain_convolution(&input, &weight, shape, window))
                .unwrap();

        let zero = if sum.is_integer() { "0" } else { "0.0" };
        let text = format!(
            "func.func @f(%input: {input}, %weight: {weight}) -> {expected} {{
               %bias = tosa.const values(dense<{zero}> : tensor<1x{sum}>) : () -> tensor<1x{sum}>
               %zero = tosa.const values(dense<{zero}> : tensor<1x{element}>) : () -> tensor<1x{element}>
               %r = tosa.conv2d %input, %weight, %bias, %zero, %zero pad([{pad}, {pad}, {pad}, {pad}])
                 stride([{stride}, {stride}]) dilation([{dilation}, {dilation}]) acc_type({sum})
                 : ({input}, {weight}, tensor<1x{sum}>, tensor<1x{element}>, tensor<1x{element}>) -> {expected}
               return %r : {expected}
             }}"
        );
        for (index, vectors) in Vectors::all().into_iter().enumerate() {
            let (ctx, settings) = (context(), Settings { vectors, ..Settings::default() });
            ctx.set_uses_threads(index > 0);
            let results = run(&ctx, &text, &[input.clone(), weight.clone()], settings).unwrap();
            assert!(results[0] == expected, "{vectors:?}\n{text}");
        }
    }
}
