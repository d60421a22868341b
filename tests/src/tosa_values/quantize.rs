//! `tosa-quantize` gives graphs that are valid, are defined on every input, and stay close to the float ones.

use std::fmt::Write;
use std::fs::File;

use driver::{Captured, Module, Registry, read_module};
use fastrand::Rng;
use tilir_ir::Source;
use tilir_npy::Quantization;
use tilir_tosa_eval::{Element, Tensor};

use super::graph::{F16, Graph, Node, Step, Values, join};
use super::networks::{self, LAYERS, fake_quantize, noise};
use super::{function, run, steps};
use crate::cases::run_case;

const IMAGE: [usize; 4] = [1, 4, 4, 8];
const SAMPLES: usize = 8;

/// A target, and the options of the pass.
#[derive(Clone, Copy, Debug)]
struct Setting {
    target: &'static str,
    options: &'static str,
}

const NARROW: Setting = Setting { target: "profiles=pro_int", options: "" };
const MIXED: Setting = Setting { target: "profiles=pro_int extensions=int16", options: "" };
const WIDE: Setting = Setting { options: "activations=int16", ..MIXED };
const SETTINGS: [Setting; 3] = [NARROW, MIXED, WIDE];

fn read(text: &[u8]) -> Module {
    let ctx = Registry::standard().context();
    read_module(&ctx, &Source::new("graph.mlir", text.to_vec()))
        .unwrap_or_else(|errors| panic!("{}", errors[0].render(&ctx)))
}

fn graphs(default: u64) -> u64 {
    std::env::var("GRAPHS").map_or(default, |count| count.parse().unwrap())
}

/// A float function, and samples of its arguments.
struct Network {
    text: String,
    samples: Vec<Vec<Tensor>>,
}

impl Network {
    fn new(graph: &Graph, mut values: impl FnMut(&Node) -> Tensor) -> Self {
        let samples = (0..SAMPLES).map(|_| graph.arguments.iter().map(&mut values).collect());
        let text = graph.text();
        tests::offer_seed(&text);
        Self { text, samples: samples.collect() }
    }

    fn of_layers(seed: u64, layers: &[Step]) -> Self {
        let mut graph = Graph::new(seed, Values::Tame);
        let image = graph.argument(&IMAGE, Element::F32);
        let result = layers.iter().try_fold(image, |it, layer| layer(&mut graph, &it)).unwrap();
        graph.keep(result);
        let mut rng = Rng::with_seed(!seed);
        let mut values = || noise(&mut rng, IMAGE.iter().product());
        Self::new(&graph, |_| Tensor::from_values(Element::F32, &IMAGE, &values()).unwrap())
    }

    fn quantize_with(&self, setting: Setting, calibration: &str) -> Captured {
        let flags = [
            format!("--tosa-attach-target={}", setting.target),
            format!("--tosa-quantize={} {calibration}", setting.options),
            "--tosa-optimize".into(),
            "--tosa-validate".into(),
        ];
        run_case(&flags, &[], self.text.as_bytes())
    }

    fn quantize(&self, setting: Setting) -> Captured {
        let folder = tempfile::tempdir().unwrap();
        let files = self.samples[0].iter().enumerate().map(|(index, first)| {
            let values: Vec<f64> = self.samples.iter().flat_map(|it| numbers(&it[index])).collect();
            let shape = [&[self.samples.len()], first.shape()].concat();
            let path = folder.path().join(format!("{index}.npy"));
            let tensor = Tensor::from_values(first.element(), &shape, &values).unwrap();
            tilir_npy::write(&tensor, &mut File::create(&path).unwrap()).unwrap();
            path.display().to_string()
        });
        self.quantize_with(setting, &format!("calibration={}", join(files).replace(", ", ",")))
    }

    /// The signal-to-noise ratio of a quantized version on the samples.
    fn decibels(&self, quantized: &Captured) -> f64 {
        assert!(quantized.succeeded, "{}\n{}", quantized.stderr, self.text);
        let (float, integer) = (read(self.text.as_bytes()), read(&quantized.stdout));
        let (mut signal, mut noise) = (0.0, 0.0);
        for sample in &self.samples {
            let expected = run(&float, sample).unwrap();
            let found = run_on_floats(&integer, sample).unwrap_or_else(|it| panic!("{it}"));
            for (x, y) in expected.iter().flat_map(numbers).zip(found.iter().flat_map(numbers)) {
                (signal, noise) = (signal + x * x, noise + (x - y) * (x - y));
            }
        }
        10.0 * (signal / noise).log10()
    }
}

fn numbers(tensor: &Tensor) -> Vec<f64> {
    tensor.dense().unwrap().values()
}

/// Runs a function, and converts at the ends that have a scale.
fn run_on_floats(module: &Module, arguments: &[Tensor]) -> Result<Vec<Tensor>, String> {
    let (function, mut codes) = (function(module), Vec::new());
    for (index, ty) in function.region(0).arguments().types().enumerate() {
        codes.push(match Quantization::of_input(function, index, Element::of(ty).unwrap())? {
            Some(quantization) => quantization.quantize(&arguments[index])?,
            None => arguments[index].clone(),
        });
    }
    let results = run(module, &codes).map_err(|it| format!("{}\n{function}", it.message()))?;
    let real = |(index, result): (usize, Tensor)| {
        let quantization = Quantization::of_output(function, index, result.element())?;
        quantization.map_or(Ok(result.clone()), |it| it.dequantize(&result))
    };
    results.into_iter().enumerate().map(real).collect()
}

/// No sum overflows and no shift is out of range, whatever integers a quantized function is given.
fn assert_is_total(quantized: &Captured, rng: &mut Rng, context: &str) {
    let module = read(&quantized.stdout);
    for trial in 0..4 {
        let arguments = function(&module).region(0).arguments().types().map(|ty| {
            let shape = Vec::from_iter(ty.shape().unwrap().iter().map(|&it| it as usize));
            let element = Element::of(ty).unwrap();
            let (least, most) = element.range().into_inner();
            let mut value = || [least, most, 0, if rng.bool() { least } else { most }][trial];
            let values: Vec<_> = (0..shape.iter().product()).map(|_: usize| value()).collect();
            Tensor::from_values(element, &shape, &values).unwrap()
        });
        if let Err(error) = run(&module, &Vec::from_iter(arguments)) {
            panic!("{}; {context}\nbecame\n{}", error.message(), module.op());
        }
    }
}

/// The ops of a function that show how a layer was understood. Only softmax and norms have a `clz`.
fn telling_ops(quantized: &Captured) -> String {
    let text = String::from_utf8_lossy(&quantized.stdout);
    join(
        ["gather", "select", "resize", "clz"]
            .iter()
            .filter(|it| text.contains(&format!("tosa.{it} "))),
    )
}

#[test]
fn accuracy_of_each_layer() {
    let mut table = format!("{:24}{:>8}{:>8}{:>8}\n", "dB", "int8", "mixed", "int16");
    for &(name, layer) in LAYERS {
        let network = Network::of_layers(0, &[layer]);
        let results = SETTINGS.map(|setting| network.quantize(setting));
        write!(table, "{name:24}").unwrap();
        for quantized in &results {
            write!(table, "{:8.0}", network.decibels(quantized)).unwrap();
            assert_is_total(quantized, &mut Rng::with_seed(0), name);
        }
        table = format!("{table}  {}", telling_ops(&results[0])).trim_end().to_owned() + "\n";
    }
    insta::assert_snapshot!(table);
}

#[test]
fn random_networks_stay_close() {
    for seed in 0..graphs(24) {
        let mut rng = Rng::with_seed(seed);
        let (names, layers): (Vec<_>, Vec<_>) =
            (0..3).map(|_| *rng.choice(LAYERS).unwrap()).unzip();
        let (network, setting) = (Network::of_layers(seed, &layers), SETTINGS[seed as usize % 3]);
        let (quantized, context) = (network.quantize(setting), format!("{names:?}, {setting:?}"));
        let decibels = network.decibels(&quantized);
        assert!(decibels > 20.0, "seed {seed}: {decibels:.1} dB for {context}");
        assert_is_total(&quantized, &mut rng, &context);
    }
}

#[test]
fn any_graph_is_quantized_or_refused() {
    let (count, mut quantized_graphs) = (graphs(90), 0);
    for seed in 0..count {
        let values = if seed % 5 == 0 { Values::Extreme } else { Values::Tame };
        let elements = [Element::F32, Element::F32, F16];
        let graph = Graph::random(seed, values, &elements, steps::ALL, 1 + seed as usize % 4);
        let mut rng = Rng::with_seed(seed);
        let network = Network::new(&graph, |node| {
            Values::Tame.tensor(&mut rng, node.element, &node.shape, node.shape.iter().product())
        });
        let (result, context) = (
            network.quantize(SETTINGS[seed as usize % 3]),
            format!("seed {seed}:\n{}", network.text),
        );
        if !result.succeeded {
            // Validation may refuse only an op on integers that the graph came with.
            let reasons = ["cannot be quantized", "NaN or infinity", "calibration sample"];
            let legalizing = ["--tosa-attach-target=profiles=pro_int,pro_fp", "--tosa-legalize"];
            assert!(
                reasons.iter().any(|it| result.stderr.contains(it))
                    || !run_case(&[], &legalizing, network.text.as_bytes()).succeeded,
                "{}{context}",
                result.stderr
            );
        } else if !network.text.contains("xi") {
            assert_is_total(&result, &mut rng, &context);
        }
        quantized_graphs += u64::from(result.succeeded);
    }
    assert!(quantized_graphs * 3 > count * 2, "only {quantized_graphs} graphs were quantized");
}

#[test]
fn the_scales_of_an_export_need_no_samples() {
    let input: Step = |g, x| fake_quantize(g, x, 0.025, 3.0);
    let inner: Step = |g, x| fake_quantize(g, x, 0.03125, -10.0);
    let layers = [networks::convolution, networks::dense, networks::gelu, networks::layer_norm];
    for seed in 0..12 {
        let network = Network::of_layers(seed, &[input, layers[seed as usize % 4], inner]);
        let quantized = network.quantize_with(MIXED, "");
        let decibels = network.decibels(&quantized);
        assert!(decibels > 33.0, "seed {seed}: {decibels:.1} dB");
        for port in [
            "argument 0 is i8 with scale 0.025 and zero point 3",
            "result 0 is i8 with scale 0.03125 and zero point -10",
        ] {
            assert!(quantized.stderr.contains(port), "seed {seed}: {}", quantized.stderr);
        }
    }
}

#[test]
fn float_ends_give_the_same_values() {
    let network = Network::of_layers(0, &[networks::residual, networks::attention]);
    let floats = Setting { target: "profiles=pro_int,pro_fp", options: "float-ends" };
    let (inside, outside) = (network.quantize(floats), network.quantize(NARROW));
    assert!(!String::from_utf8_lossy(&inside.stdout).contains("tosa.scale"));
    assert!((network.decibels(&inside) - network.decibels(&outside)).abs() < 0.1);
}

#[test]
fn the_reported_noise_is_the_real_one() {
    let mut network = Network::of_layers(0, &[networks::residual, networks::layer_norm]);
    network.samples.truncate(3);
    let quantized = network.quantize(MIXED);
    let said = format!("{:.1} dB on 3 samples", network.decibels(&quantized));
    assert!(quantized.stderr.contains(&said), "{said}\n{}", quantized.stderr);
}

#[test]
fn the_rounding_of_weights_suits_the_samples() {
    let mut network = Network::of_layers(0, &[networks::convolution]);
    let on_noise = network.decibels(&network.quantize(WIDE));
    for image in network.samples.iter_mut().flatten() {
        let flat = numbers(image)[..IMAGE[3]].repeat(IMAGE[1] * IMAGE[2]);
        *image = Tensor::from_values(Element::F32, &IMAGE, &flat).unwrap();
    }
    let on_flat_images = network.decibels(&network.quantize(WIDE));
    assert!(on_flat_images > on_noise + 1.0, "{on_flat_images:.1} dB against {on_noise:.1}");
}

#[test]
fn biases_take_back_the_mean_error() {
    // Nearly all of the input is its mean, so the error of the weights is nearly all constant.
    let mut network = Network::of_layers(0, &[networks::dense]);
    for image in network.samples.iter_mut().flatten() {
        let raised = Vec::from_iter(numbers(image).into_iter().map(|it| 1.0 + it / 30.0));
        *image = Tensor::from_values(Element::F32, &IMAGE, &raised).unwrap();
    }
    let decibels = network.decibels(&network.quantize(WIDE));
    assert!(decibels > 70.0, "{decibels:.1} dB");
}

#[test]
fn continuous_graphs_keep_their_values_in_16_bits() {
    // What jumps, has a pole, has no integer form, or clamps everything to an end of the floats.
    let unsuitable = regex_lite::Regex::new(
        "floor|ceil|cast|greater|equal|argm|tosa.log|reciprocal|rsqrt|product|max_val = 0xFF|min_val = 0x7F",
    )
    .unwrap();
    let (count, mut compared) = (graphs(120), 0);
    for seed in 0..count {
        let steps = [steps::ALL, steps::AFFINE, steps::LAYOUT][seed as usize % 3];
        let graph =
            Graph::random(seed, Values::Tame, &[Element::F32], steps, 1 + seed as usize % 4);
        let mut rng = Rng::with_seed(seed);
        let network = Network::new(&graph, |node| {
            let values = noise(&mut rng, node.shape.iter().product());
            Tensor::from_values(node.element, &node.shape, &values).unwrap()
        });
        let is_float = graph.arguments.iter().all(|it| it.element == Element::F32);
        if !is_float || unsuitable.is_match(&network.text) {
            continue;
        }
        // The ratio is NaN where the results are zero in both.
        let decibels = network.decibels(&network.quantize(WIDE));
        assert!(
            decibels > 30.0 || decibels.is_nan(),
            "seed {seed}: {decibels:.1} dB\n{}",
            network.text
        );
        compared += u64::from(decibels.is_finite());
    }
    assert!(compared * 2 > count, "only {compared} graphs were compared");
}

#[test]
fn negative_infinity_leaves_the_other_negative_values_their_codes() {
    let text = "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
      %y = tosa.log %x : (tensor<4xf32>) -> tensor<4xf32>
      return %y : tensor<4xf32>
    }";
    let sample = |values: [f64; 4]| vec![Tensor::from_values(Element::F32, &[4], &values).unwrap()];
    let mut network =
        Network { text: text.into(), samples: vec![sample([0.0, 0.25, 0.5, 1.0]); SAMPLES] };
    let quantized = network.quantize(NARROW);
    assert!(!quantized.stderr.contains("NaN"), "{}", quantized.stderr);
    network.samples = vec![sample([0.25, 0.4, 0.5, 1.0])];
    assert!(network.decibels(&quantized) > 30.0, "{}", quantized.stderr);
}

#[test]
fn joins_of_one_tensor_do_not_double_the_work() {
    let mut text =
        "!t = tensor<8xf32>\nfunc.func @main(%x0: !t, %c: tensor<8xi1>) -> !t {\n".to_owned();
    for (last, next) in (0..60).zip(1..) {
        text += &format!(
            "%r{last} = tosa.reverse %x{last} {{axis = 0 : i32}} : (!t) -> !t
            %x{next} = tosa.select %c, %r{last}, %x{last} : (tensor<8xi1>, !t, !t) -> !t\n"
        );
    }
    let network = Network { text: text + "return %x60 : !t\n}", samples: Vec::new() };
    assert!(
        network.quantize_with(NARROW, "").stderr.contains("the export has no range for 1 tensor")
    );
}

#[test]
fn a_long_chain_of_scales_and_shifts_is_taken_in_parts() {
    let mut text = "!t = tensor<2xf32>\nfunc.func @main(%x0: !t) -> !t {\n".to_owned();
    text += "%c = tosa.const values(dense<[0.01, -0.02]> : !t) : () -> !t\n";
    for (last, next) in (0..100).zip(1..) {
        text += &format!("%x{next} = tosa.add %x{last}, %c : (!t, !t) -> !t\n");
    }
    let sample = |x| vec![Tensor::from_values(Element::F32, &[2], &[x, 0.5 - x]).unwrap()];
    let samples = (0..SAMPLES).map(|index| sample(index as f64 / 4.0)).collect();
    let network = Network { text: text + "return %x100 : !t\n}", samples };
    assert!(network.decibels(&network.quantize(NARROW)) > 30.0);
}
