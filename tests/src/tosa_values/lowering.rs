//! Lowering keeps the values of every op, whatever is known about its operands.

use std::fmt::Write;

use driver::{Module, Registry, read_module};
use fastrand::Rng;
use tilir_ir::Source;
use tilir_ir::interpret::Machine;
use tilir_tosa::Opcode;
use tilir_tosa_eval::{Element, Tensor};

use super::graph::{I8, Values, join};
use super::{Agreement, function, run, run_passes};

/// MLIR's passes, one after another. Casts stay between them until the end.
pub const IN_STAGES: &str = "tosa-to-linalg-pipeline,tosa-to-scf,tosa-to-tensor,\
    tosa-to-arith{include-apply-rescale use-32-bit},tosa-to-mlprogram,canonicalize";

/// How much a function's text says about the operands of its ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Known {
    Everything,
    /// No tensor has a known extent.
    Constants,
    /// Neither are constants and shapes known.
    Nothing,
}

/// An argument of a function, and the range of its values if they are not to be extreme.
struct Argument {
    ty: String,
    shape: Vec<usize>,
    range: Option<[f64; 2]>,
}

/// A line of `lowering.txt` as a function.
struct Case {
    known: Known,
    arguments: Vec<Argument>,
    body: String,
}

/// A value's name and its type.
type Typed = (String, String);

impl Case {
    /// The type and the extents that `2x3xf32` or `[2]` stands for.
    fn ty(&self, text: &str) -> (String, Vec<usize>) {
        if let Some(length) = text.strip_prefix('[') {
            return (format!("!tosa.shape<{}>", length.trim_end_matches(']')), Vec::new());
        }
        let shape: Vec<usize> = text.split('x').map_while(|extent| extent.parse().ok()).collect();
        let element = text.splitn(shape.len() + 1, 'x').last().unwrap();
        match self.known {
            Known::Everything => (format!("tensor<{text}>"), shape),
            _ => (format!("tensor<{}{element}>", "?x".repeat(shape.len())), shape),
        }
    }

    fn op(&mut self, name: &str, operands: &[Typed], attrs: &str, types: &[String]) -> Vec<Typed> {
        let id = self.body.len();
        let (names, inputs): (Vec<_>, Vec<_>) = operands.iter().cloned().unzip();
        let (count, names, inputs, outputs) = (types.len(), join(names), join(inputs), join(types));
        let op = format!("\"tosa.{name}\"({names}) <{{{attrs}}}> : ({inputs}) -> ({outputs})");
        writeln!(self.body, "  %v{id}:{count} = {op}").unwrap();
        types.iter().enumerate().map(|(at, ty)| (format!("%v{id}#{at}"), ty.clone())).collect()
    }

    fn argument(&mut self, (ty, shape): (String, Vec<usize>), range: Option<[f64; 2]>) -> Typed {
        self.arguments.push(Argument { ty: ty.clone(), shape, range });
        (format!("%a{}", self.arguments.len() - 1), ty)
    }

    fn shape(&mut self, list: &str, may_be_unknown: bool) -> Typed {
        let length = list.split(['[', ',', ']']).filter(|value| !value.is_empty()).count();
        let ty = [format!("!tosa.shape<{length}>")];
        let list = if length == 0 { "" } else { list };
        let values = format!("values = dense<{list}> : tensor<{length}xindex>");
        let constant = self.op("const_shape", &[], &values, &ty).remove(0);
        if self.known != Known::Nothing || length == 0 || !may_be_unknown {
            return constant;
        }
        let probe = self.argument(self.ty("1xi8"), None);
        let one = self.op("dim", &[probe], "axis = 0 : i32", &["!tosa.shape<1>".into()]).remove(0);
        let ones = self.op("concat_shape", &vec![one; length], "", &ty).remove(0);
        self.op("mul_shape", &[constant, ones], "", &ty).remove(0)
    }

    fn tensor(&mut self, text: &str) -> Typed {
        let Some((values, ty)) = text.split_once(':') else {
            return self.argument(self.ty(text), None);
        };
        let (least, most) = values.split_once("..").unwrap_or((values, values));
        let range = Some([least, most].map(|number| number.parse().unwrap()));
        let fixed = format!("tensor<{ty}>");
        match self.known {
            _ if least != most => self.argument(self.ty(ty), range),
            Known::Nothing => self.argument((fixed, self.ty(ty).1), range),
            _ => self
                .op("const", &[], &format!("values = dense<{least}> : {fixed}"), &[fixed])
                .remove(0),
        }
    }

    fn text(&mut self, line: &str) -> String {
        let mut results: Vec<Typed> = Vec::new();
        for step in line.split('|') {
            let (signature, attrs) = step.split_once('{').unwrap_or((step, ""));
            let (inputs, outputs) = signature.split_once("->").unwrap();
            let (name, inputs) = inputs.trim().split_once(' ').unwrap();
            let last = inputs.split(' ').next_back().unwrap();
            let operand = |text: &str| match text.as_bytes()[0] {
                b'^' => results[text[1..].parse::<usize>().unwrap()].clone(),
                // An implied extent and a dilation must be constants.
                b'[' if name == "conv2d_block_scaled" => self.shape(text, text != last),
                b'[' => self.shape(text, name == "resize" || !text.contains("-1")),
                _ => self.tensor(text),
            };
            let operands: Vec<Typed> = inputs.split(' ').map(operand).collect();
            let types: Vec<String> = outputs.split_whitespace().map(|ty| self.ty(ty).0).collect();
            results = self.op(name, &operands, attrs, &types);
        }
        let (names, types): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let (names, types, body) = (join(names), join(types), &self.body);
        let arguments =
            join(self.arguments.iter().enumerate().map(|(at, it)| format!("%a{at}: {}", it.ty)));
        format!(
            "func.func @main({arguments}) -> ({types}) {{\n{body}  return {names} : {types}\n}}\n"
        )
    }

    fn inputs(&self, module: &Module, rng: &mut Rng) -> Vec<Tensor> {
        let input = |(argument, ty): (&Argument, _)| {
            let (element, count) = (Element::of(ty).unwrap(), argument.shape.iter().product());
            let Some([least, most]) = argument.range else {
                return Values::Extreme.tensor(rng, element, &argument.shape, count);
            };
            let values: Vec<f64> = (0..count).map(|_| least + rng.f64() * (most - least)).collect();
            Tensor::from_values(element, &argument.shape, &values).unwrap()
        };
        self.arguments
            .iter()
            .zip(function(module).region(0).arguments().types())
            .map(input)
            .collect()
    }
}

fn read(text: &str) -> Module {
    let ctx = Registry::standard().context();
    read_module(&ctx, &Source::new("case.mlir", text.to_owned()))
        .unwrap_or_else(|faults| panic!("{}\n{text}", faults[0].render(&ctx)))
}

/// The error that an op's results may have. Those that sum or approximate need not give the same bits.
fn agreement(line: &str, result: Element) -> Agreement {
    let names =
        ["conv", "matmul", "fft", "avg_pool", "BILINEAR", "_sum", "_product", "sigmoid", "pow"];
    if result.is_integer() || !names.iter().any(|name| line.contains(name)) {
        return Agreement::Exact;
    }
    Agreement::Within(if result.bits() < 32 { 2e-3 } else { 1e-5 })
}

fn check(known: Known, passes: &str, lines: impl Fn(&str) -> bool) {
    let cases = include_str!("lowering.txt")
        .lines()
        .filter(|line| line.contains("->") && !line.starts_with('#'));
    for (seed, line) in (0..).zip(cases).filter(|(_, line)| lines(line)) {
        let mut case = Case { known, arguments: Vec::new(), body: String::new() };
        let mut module = read(&case.text(line));
        let arguments = case.inputs(&module, &mut Rng::with_seed(seed));
        let expected =
            run(&module, &arguments).unwrap_or_else(|fault| panic!("{line}: {}", fault.message()));
        assert!(run_passes(&mut module, passes), "{line}");
        let lowered = module.op().to_string();
        assert!(module.op().walk().all(|op| Opcode::of(op).is_none()), "{line}\n{lowered}");
        let results = run(&module, &arguments)
            .unwrap_or_else(|fault| panic!("{line}: {}\n{lowered}", fault.message()));
        for (before, after) in expected.iter().zip(&results) {
            let after = &after.cast(before.element()).unwrap();
            let holds = agreement(line, before.element()).holds(before, after);
            assert!(holds, "{line}: {before:?} became {after:?} on {arguments:?}\n{lowered}");
        }
    }
}

#[test]
fn static_shapes() {
    check(Known::Everything, "tosa-lower", |_| true);
}

#[test]
fn dynamic_shapes() {
    check(Known::Constants, "tosa-lower", |_| true);
}

#[test]
fn dynamic_operands() {
    check(Known::Nothing, "tosa-lower", |_| true);
}

#[test]
fn options() {
    let passes =
        "tosa-lower{prefer-conv2d-kernel-layout-hwcf=false use-32-bit emulate-narrow-floats=false}";
    check(Known::Everything, passes, |line| {
        ["conv2d", "rescale", "cast"].iter().any(|it| line.contains(it))
    });
}

#[test]
fn stages() {
    // These passes leave the signature, and so casts to and from it.
    check(Known::Nothing, IN_STAGES, |line| !line.contains("ui8"));
}

#[test]
fn loops_branches_and_variables() {
    let text = include_str!("../../cases/tosa-lower/module.mlir");
    let mut module = read(text);
    assert!(run_passes(&mut module, "tosa-lower"));
    let named = |name: &str| {
        let mut functions = module.op().children();
        functions.find(|op| op.symbol_name().and_then(|it| it.as_str()) == Some(name)).unwrap()
    };
    let list =
        |element, values: &[i64]| Tensor::from_values(element, &[values.len()], values).unwrap();
    let mut machine = Machine::new(module.op());
    let mut call = |name, arguments: &[Tensor]| {
        let results = tilir_tosa_eval::call(&mut machine, named(name), arguments).ok()?;
        Some(results.iter().flat_map(|it| it.dense().unwrap().values::<i64>()).collect::<Vec<_>>())
    };
    for (flag, expected) in [(1, vec![2; 8]), (0, vec![2])] {
        let flag = Tensor::from_values(Element::Bool, &[], &[flag]).unwrap();
        assert_eq!(call("control_flow", &[list(Element::I32, &[2]), flag]), Some(expected));
    }
    assert_eq!(call("variables", &[list(I8, &[3, 4])]), Some(vec![-1, -1]));
    assert_eq!(call("variables", &[list(I8, &[5, 6])]), Some(vec![3, 4]));
    let passes = [1, 3, 4].map(|length| call("assertion", &[list(I8, &vec![0; length])]).is_some());
    assert_eq!(passes, [true, false, true]);
}

#[test]
fn block_scaled_constants() {
    let format = "BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN";
    let ty = format!("tensor<64x!tosa.block_scaled<{format}>>");
    let values = join((0..64).map(|at| ["0.5", "-6.0", "3.0"][at % 3].to_owned() + " : f4E2M1FN"));
    let mut module = read(&format!(
        r#"func.func @main() -> tensor<64xf32> {{
          %0 = "tosa.const"() <{{values = dense<tensor<64x!tosa.block_scaled<{format}, {{2.0, 0.25}}>> : [{values}]>}}> : () -> {ty}
          %1 = "tosa.cast"(%0) : ({ty}) -> tensor<64xf32>
          return %1 : tensor<64xf32>
        }}"#
    ));
    assert!(run_passes(&mut module, "tosa-lower"));
    let values = run(&module, &[]).unwrap()[0].values::<f64>();
    assert_eq!(values[30..35], [1.0, -12.0, 0.75, 0.125, -1.5]);
}
