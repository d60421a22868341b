//! Every TOSA pass keeps the values of seeded random functions, and keeps them valid for their target.
//!
//! `GRAPHS=5000 cargo test -p tests tosa_values` tries more functions than the default.

mod graph;
mod lowering;
mod networks;
mod plans;
mod quantize;
mod quantized;
mod steps;

use driver::{Module, Registry, read_module};
use tilir_ir::interpret::Machine;
use tilir_ir::{Op, Source};
use tilir_pass::PassManager;
use tilir_tosa_eval::{Difference, Element, Tensor, Tensors};

use self::graph::{F16, Graph, I8, I16, Step, Values};

const TYPES: &[Element] = &[Element::F32, Element::F32, F16, I8, I16, Element::I32, Element::Bool];
const VALIDATE: &str = "tosa-attach-target{profiles=pro_int,pro_fp level=8k},tosa-validate";
const INPUTS_PER_GRAPH: usize = 3;

/// How far a result may be from the original.
#[derive(Clone, Copy)]
enum Agreement {
    /// The same bits, but for those of a NaN.
    Exact,
    /// Within this share of the largest value.
    Within(f64),
}

impl Agreement {
    fn holds(self, before: &Tensor, after: &Tensor) -> bool {
        let Ok(difference) = Difference::between(before, after) else { return false };
        let signs = |tensor: &Tensor| {
            let values = tensor.dense().unwrap().values::<f64>();
            values.into_iter().map(|value| value == 0.0 && value.is_sign_negative())
        };
        match self {
            Self::Exact => difference.count == 0 && signs(before).eq(signs(after)),
            Self::Within(share) => difference.largest <= share * difference.magnitude.max(1.0),
        }
    }
}

/// Passes, and the functions to try them on.
struct Property {
    passes: &'static str,
    steps: &'static [Step],
    elements: &'static [Element],
    values: Values,
    agreement: Agreement,
    graphs: u64,
    /// Whether the passes may fail on a function that is not valid for the target.
    may_refuse: bool,
}

const EXACT: Property = Property {
    passes: "",
    steps: steps::ALL,
    elements: TYPES,
    values: Values::Extreme,
    agreement: Agreement::Exact,
    graphs: 100,
    may_refuse: false,
};

fn run_passes(module: &mut Module, passes: &str) -> bool {
    let mut manager = PassManager::new(Registry::standard().passes(), "builtin.module");
    manager.add(passes).unwrap();
    manager.run(&mut module.ir, module.root).succeeded()
}

fn function(module: &Module) -> Op<'_> {
    module.op().children().next().unwrap()
}

/// Runs on the arguments, in the types that the function has now.
fn run(module: &Module, arguments: &[Tensor]) -> tilir_ir::Result<Tensors> {
    let types = function(module).region(0).arguments().types();
    let arguments = arguments
        .iter()
        .zip(types)
        .map(|(argument, ty)| argument.cast(Element::of(ty).unwrap()).unwrap());
    tilir_tosa_eval::call(
        &mut Machine::new(module.op()),
        function(module),
        &arguments.collect::<Vec<_>>(),
    )
}

impl Property {
    fn check(&self) {
        let graphs = std::env::var("GRAPHS").map_or(self.graphs, |count| count.parse().unwrap());
        let telling = (0..graphs).filter(|&seed| self.check_graph(seed)).count() as u64;
        assert!(
            telling * 20 >= graphs,
            "only {telling} of {graphs} functions were both changed and run"
        );
    }

    /// Whether the passes changed the function, and some input showed that they kept its values.
    fn check_graph(&self, seed: u64) -> bool {
        let mut graph =
            Graph::random(seed, self.values, self.elements, self.steps, 2 + seed as usize % 5);
        let (ctx, text) = (Registry::standard().context(), graph.text());
        tests::offer_seed(&text);
        let read = || read_module(&ctx, &Source::new("graph.mlir", text.clone()));
        let mut module = read()
            .unwrap_or_else(|faults| panic!("seed {seed}: {}\n{text}", faults[0].render(&ctx)));
        let was_valid = run_passes(&mut module, VALIDATE);
        let original = module.op().to_string();

        let mut trials = Vec::new();
        for trial in 0..INPUTS_PER_GRAPH {
            // Extreme integers often overflow, which leaves nothing to compare.
            let values = if trial == 0 { Values::Tame } else { self.values };
            let input = |node: &graph::Node| {
                values.tensor(
                    &mut graph.rng,
                    node.element,
                    &node.shape,
                    node.shape.iter().product(),
                )
            };
            let arguments: Vec<Tensor> = graph.arguments.iter().map(input).collect();
            trials.extend(run(&module, &arguments).ok().map(|results| (arguments, results)));
        }

        let succeeded = run_passes(&mut module, self.passes);
        if !succeeded && self.may_refuse && !was_valid {
            return false;
        }
        let rewritten = module.op().to_string();
        let context = format!("seed {seed}, {}:\n{original}\nbecame\n{rewritten}", self.passes);
        assert!(succeeded, "the passes failed; {context}");
        assert!(
            !was_valid || run_passes(&mut module, VALIDATE),
            "the function is no longer valid; {context}"
        );
        for (arguments, expected) in &trials {
            let results = run(&module, arguments)
                .unwrap_or_else(|fault| panic!("{} on {arguments:?}; {context}", fault.message()));
            for (before, after) in expected.iter().zip(&results) {
                let after = &after.cast(before.element()).unwrap();
                assert!(
                    self.agreement.holds(before, after),
                    "{before:?} became {after:?} on {arguments:?}; {context}"
                );
            }
        }
        rewritten != original && !trials.is_empty()
    }
}

#[test]
fn canonicalize() {
    Property { passes: "canonicalize,cse", graphs: 400, ..EXACT }.check();
}

#[test]
fn constant_folding() {
    Property { passes: "tosa-layerwise-constant-fold", ..EXACT }.check();
}

#[test]
fn reduce_transposes() {
    Property { passes: "tosa-reduce-transposes", steps: steps::LAYOUT, graphs: 200, ..EXACT }
        .check();
}

#[test]
fn optimize_without_scales() {
    Property { passes: "tosa-optimize{fold-scales=false}", ..EXACT }.check();
}

#[test]
fn fold_scales() {
    let (values, agreement) = (Values::Tame, Agreement::Within(1e-5));
    Property {
        passes: "tosa-fold-scales",
        steps: steps::AFFINE,
        elements: &[Element::F32],
        values,
        agreement,
        graphs: 200,
        ..EXACT
    }
    .check();
}

#[test]
fn decompositions() {
    // A strided transposed convolution gets zeros in its kernel, which make NaN of an infinite input.
    let (steps, elements, values) = (steps::CONVOLUTIONS, &[Element::F32, I8], Values::Tame);
    Property {
        passes: "func.func(tosa-optional-decompositions)",
        steps,
        elements,
        values,
        agreement: Agreement::Within(1e-5),
        ..EXACT
    }
    .check();
}

#[test]
fn passes_that_change_only_types_and_constants() {
    let passes =
        "func.func(tosa-arith-const-to-tosa-const,tosa-make-broadcastable,tosa-infer-shapes)";
    Property { passes, ..EXACT }.check();
}

#[test]
fn legalize() {
    Property { passes: "tosa-legalize", may_refuse: true, ..EXACT }.check();
}

#[test]
fn narrowing() {
    let (steps, elements, values) = (steps::MOVES, &[Element::I64, Element::F64], Values::Tame);
    let moves = Property {
        passes: "tosa-narrow-i64-to-i32,tosa-narrow-f64-to-f32",
        steps,
        elements,
        values,
        graphs: 30,
        ..EXACT
    };
    moves.check();
    let passes = "tosa-narrow-i64-to-i32{aggressive-rewrite convert-function-boundaries}";
    Property { passes, steps: steps::ALL, elements: &[Element::I64], may_refuse: true, ..moves }
        .check();
}

#[test]
fn signless() {
    let (steps, elements) = (steps::SIGN_BLIND, &[Element::Unsigned(8), Element::Unsigned(16)]);
    let passes = "tosa-convert-integer-type-to-signless";
    let sign_blind = Property { passes, steps, elements, graphs: 40, ..EXACT };
    sign_blind.check();
    Property { steps: steps::INTEGER, may_refuse: true, graphs: 300, ..sign_blind }.check();
}

#[test]
fn lowering_of_integers() {
    let elements = &[I8, I16, Element::I32, Element::Bool];
    for passes in ["tosa-lower", lowering::IN_STAGES] {
        Property { passes, elements, graphs: 60, ..EXACT }.check();
    }
}

#[test]
fn lowering_of_floats() {
    let (elements, passes) = (&[Element::F32], "tosa-lower");
    Property { passes, elements, steps: steps::MOVES, graphs: 30, ..EXACT }.check();
    let (values, agreement) = (Values::Tame, Agreement::Within(1e-5));
    Property { passes, elements, values, agreement, steps: steps::AFFINE, graphs: 30, ..EXACT }
        .check();
}
