//! A prepared model gives the bits and the errors of the interpreter, which runs one op at a time.

use driver::{Registry, read_module};
use tilir_ir::Source;
use tilir_ir::prelude::*;
use tilir_tosa_eval::{Element, Model, Settings, Tensor, Vectors};

use super::graph::{F16, Graph, I8, Node, Step, Values};
use super::{TYPES, function, run, steps};

/// Compares a graph on some instruction set. Returns whether a plan computed it.
fn check(seed: u64, mut graph: Graph) -> bool {
    let (ctx, text) = (Registry::standard().context(), graph.text());
    let module = read_module(&ctx, &Source::new("graph.mlir", text.clone()))
        .unwrap_or_else(|errors| panic!("seed {seed}: {}", errors[0].render(&ctx)));
    let vectors = graph.pick(&Vectors::all());
    let model = Model::new(&module.ir, function(&module).id())
        .with_settings(Settings { vectors, ..Settings::default() });
    let computed = function(&module).region(0).entry().unwrap().ops().flat_map(Op::results);
    let layers: Vec<_> = computed.filter(|it| it.ty().is_tensor()).map(|it| it.id()).collect();

    let mut was_planned = false;
    // The second run has packed weights, and the third keeps every layer.
    for (values, wanted) in [(Values::Tame, &[][..]), (graph.values, &[]), (Values::Tame, &layers)]
    {
        let input = |node: &Node| {
            values.tensor(&mut graph.rng, node.element, &node.shape, node.shape.iter().product())
        };
        let arguments: Vec<Tensor> = graph.arguments.iter().map(input).collect();
        ctx.set_uses_threads(false);
        let expected = run(&module, &arguments);
        ctx.set_uses_threads(true);
        let planned = model.run_planned(&arguments, wanted);
        let context = || format!("seed {seed}, {vectors:?}:\n{}", tilir_ir::clip(&text, 8000));
        match (expected, planned) {
            (Ok(expected), Some(planned)) => {
                assert!(planned.len() == expected.len() + wanted.len(), "{}", context());
                assert!(planned[..expected.len()] == expected[..], "{}", context());
                was_planned = true;
            }
            (Ok(_), None) => panic!("there is no plan; {}", context()),
            (Err(error), Some(_)) => panic!("a plan misses '{}'; {}", error.message(), context()),
            (Err(error), None) => assert_eq!(model.run(&arguments).unwrap_err(), error),
        }
    }
    was_planned
}

fn check_all(default: u64, graph: impl Fn(u64) -> Graph) {
    let count = std::env::var("GRAPHS").map_or(default, |count| count.parse().unwrap());
    let planned = (0..count).filter(|&seed| check(seed, graph(seed))).count() as u64;
    assert!(planned * 2 > count, "only {planned} of {count} functions ran");
}

#[test]
fn small_graphs() {
    check_all(200, |seed| {
        let kinds = [steps::ALL, steps::ALL, steps::LAYOUT, steps::AFFINE];
        Graph::random(seed, Values::Extreme, TYPES, kinds[seed as usize % 4], 3 + seed as usize % 9)
    });
}

/// Their tensors have several blocks and tasks, and rows that fill vectors.
#[test]
fn large_graphs() {
    check_all(12, |seed| {
        let mut graph = Graph::new(seed, Values::Extreme);
        let element = graph.pick(&[Element::F32, Element::F32, F16, I8, Element::I32]);
        let shapes: [&[usize]; 6] =
            [&[1, 29, 23, 19], &[2, 9, 10, 70], &[1, 3, 40, 64], &[3, 50, 37], &[9, 700], &[5003]];
        let shape = graph.pick(&shapes);
        graph.argument(shape, element);
        let kinds: [&[Step]; 3] = [steps::ALL, steps::LAYOUT, steps::AFFINE];
        graph.grown(kinds[seed as usize % 3], 6, 30_000)
    });
}
