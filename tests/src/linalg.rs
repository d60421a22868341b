//! A structured op computes the same on tensors, on memrefs, as a `linalg.generic` and as loops.
//!
//! On tensors the interpreter takes its fast path, on memrefs it enters the body at each point, and the loops use
//! nothing of linalg.

use std::sync::Arc;

use driver::Registry;
use fastrand::Rng;
use tilir_ir::affine::AffineMap;
use tilir_ir::interpret::{Array, Buffer, Datum, ElementType, Machine, TrapKind};
use tilir_ir::num::{ApFloat, ApInt, Number};
use tilir_ir::{Context, Ir, Op, Source, joined};
use tilir_linalg::Structured;
use tilir_pass::PassManager;

/// An operand: its element type, and its shape unless it is a scalar.
type Operand = (&'static str, Option<Vec<i64>>);

/// One op. Its text is `head ins(...) outs(...) tail`, and may read a `%table` of four `i8`.
struct Case {
    head: String,
    inputs: Vec<Operand>,
    outputs: Vec<Operand>,
    tail: String,
}

impl Case {
    fn text(&self, container: &str) -> String {
        let ty = |(element, shape): &Operand| match shape {
            Some(shape) => format!("{container}<{}{element}>", "?x".repeat(shape.len())),
            None => element.to_string(),
        };
        let types: Vec<_> = self.inputs.iter().chain(&self.outputs).map(ty).collect();
        let names: Vec<_> = (0..types.len()).map(|index| format!("%operand{index}")).collect();
        let group = |range: std::ops::Range<usize>| {
            format!("{} : {}", names[range.clone()].join(", "), types[range].join(", "))
        };
        let (ins, outs) = (group(0..self.inputs.len()), group(self.inputs.len()..types.len()));
        let parameters =
            joined(names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")), ", ");
        let (head, tail) = (&self.head, &self.tail);
        let table = "%table = arith.constant dense<[3, -7, 100, 0]> : tensor<4xi8>";
        if container == "memref" {
            return format!(
                "func.func @f({parameters}) {{ {table} {head} ins({ins}) outs({outs}) {tail} return }}"
            );
        }
        let (count, results) = (self.outputs.len(), types[self.inputs.len()..].join(", "));
        let values = joined((0..count).map(|index| format!("%r#{index}")), ", ");
        format!(
            "func.func @f({parameters}) -> ({results}) {{ {table}
               %r:{count} = {head} ins({ins}) outs({outs}) {tail} -> ({results})
               return {values} : {results}
             }}"
        )
    }
}

fn random_number(rng: &mut Rng, element: ElementType) -> Number {
    let special = [0.0, -0.0, f64::NAN, f64::INFINITY, 1e-40, 3e38];
    match element {
        ElementType::Float(format) if rng.u8(..40) == 0 => {
            ApFloat::from_f64(format, rng.choice(special).unwrap()).into()
        }
        ElementType::Float(format) => ApFloat::from_f64(format, rng.f64() * 8.0 - 4.0).into(),
        _ if rng.bool() => ApInt::from_i64(element.bits(), rng.i64(1..7)).into(),
        _ => ApInt::from_u64(element.bits(), rng.u64(..)).into(),
    }
}

/// The outputs after some passes, or the kind of trap.
fn outputs(
    registry: &Registry,
    case: &Case,
    container: &str,
    passes: &str,
    seed: u64,
    steps: u64,
) -> Result<Vec<Array>, TrapKind> {
    let (ctx, text) = (registry.context(), case.text(container));
    let mut ir = Ir::new(&ctx);
    let parsed = ir.parse(&Source::new("case.mlir", text.clone()));
    let module = parsed.unwrap_or_else(|error| panic!("{}", error.render(&ctx))).module;
    assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()), "{text}");
    let pipeline =
        PassManager::parse(registry.passes(), &format!("builtin.module({passes})")).unwrap();
    assert!(pipeline.run(&mut ir, module).succeeded(), "{text}");
    let left: Vec<_> = ir
        .op(module)
        .walk()
        .filter(|op| op.cast::<Structured<'_>>().is_some())
        .map(Op::name)
        .collect();
    assert!(
        passes.is_empty() || left == ["linalg.generic"][..usize::from(container == "tensor")],
        "{text}"
    );

    let (function, mut rng) = (ir.op(module).children().next().unwrap(), Rng::with_seed(seed));
    let argument = |(parameter, (_, shape)): (tilir_ir::Value<'_>, &Operand)| -> Datum {
        let element = ElementType::of(parameter.ty()).unwrap();
        let Some(shape) = shape else { return random_number(&mut rng, element).into() };
        let array = match rng.u8(..8) {
            0 => Array::splat(element, shape[..].into(), Some(random_number(&mut rng, element))),
            _ => Array::from_fn(function, element, shape[..].into(), |_| {
                Ok(Some(random_number(&mut rng, element)))
            })
            .unwrap(),
        };
        if container == "tensor" { array.into() } else { Datum::Buffer(Buffer::new(array)) }
    };
    let arguments: Vec<_> = function
        .region(0)
        .arguments()
        .zip(case.inputs.iter().chain(&case.outputs))
        .map(argument)
        .collect();
    let results = Machine::new(ir.op(module))
        .with_step_limit(steps)
        .call(function, arguments.clone())
        .map_err(|trap| trap.kind)?;
    let contents = |datum: &Datum| match datum {
        Datum::Buffer(buffer) => buffer.read(function).unwrap(),
        other => other.as_array().unwrap().clone(),
    };
    Ok(if container == "tensor" { &results[..] } else { &arguments[case.inputs.len()..] }
        .iter()
        .map(contents)
        .collect())
}

/// Returns whether the op ran in one step, as only the fast path does.
fn check(registry: &Registry, case: &Case, seed: u64, also_passes: bool) -> bool {
    let run = |container, passes, steps| outputs(registry, case, container, passes, seed, steps);
    let expected = run("memref", "", u64::MAX);
    assert!(
        matches!(expected, Ok(_) | Err(TrapKind::Undefined)),
        "{expected:?}\n{}",
        case.text("memref")
    );
    let quick = run("tensor", "", 2);
    let is_quick = quick != Err(TrapKind::Limit);
    let on_tensors = if is_quick { quick } else { run("tensor", "", u64::MAX) };
    assert_eq!(on_tensors, expected, "at seed {seed}: {}", case.text("tensor"));
    if also_passes && expected.is_ok() {
        for (container, pass) in
            [("tensor", "linalg-generalize-named-ops"), ("memref", "convert-linalg-to-loops")]
        {
            assert_eq!(
                run(container, pass, u64::MAX),
                expected,
                "{pass}: {}",
                case.text(container)
            );
        }
    }
    is_quick && on_tensors.is_ok()
}

/// The smallest shape that a map stays inside.
fn shape_for(map: &AffineMap, sizes: &[i64]) -> Vec<i64> {
    let last: Vec<_> = sizes.iter().map(|size| size - 1).collect();
    map.results.iter().map(|subscript| subscript.evaluate(&last, &[]).unwrap() + 1).collect()
}

/// The case that `head` starts with these element types, if there is one. The parser needs no right shapes to give maps.
fn named_case(
    ctx: &Arc<Context>,
    head: &str,
    inputs: &[&'static str],
    output: &'static str,
    rng: &mut Rng,
) -> Option<Case> {
    let vector = |element: &&'static str| (*element, Some(vec![1]));
    let (inputs, outputs) = (inputs.iter().map(vector).collect(), vec![vector(&output)]);
    let mut case = Case { head: head.into(), inputs, outputs, tail: String::new() };
    let mut ir = Ir::new(ctx);
    let module = ir.parse(&Source::new("probe.mlir", case.text("memref"))).ok()?.module;
    let maps = ir.op(module).walk().find_map(Op::cast::<Structured<'_>>)?.maps();
    let mut sizes = vec![2; maps.first()?.dims as usize];
    let odd = rng.usize(..sizes.len());
    sizes[odd] = 3;
    sizes.iter_mut().skip(5).for_each(|size| *size = rng.i64(1..3));
    for (operand, map) in case.inputs.iter_mut().chain(&mut case.outputs).zip(&maps) {
        operand.1 = Some(shape_for(map, &sizes));
    }
    case.inputs
        .iter_mut()
        .for_each(|input| input.1 = input.1.take().filter(|shape| !shape.is_empty()));
    Some(case)
}

#[test]
fn every_named_op_means_the_same_in_each_form() {
    let registry = Registry::standard();
    let (ctx, mut rng) = (registry.context(), Rng::with_seed(0));
    let is_listed = |def: &&tilir_ir::OpDef| {
        def.signature.results.first().is_some_and(|it| it.name == "result_tensors")
    };
    let mut heads = Vec::new();
    for def in tilir_linalg::DIALECT.ops().filter(is_listed) {
        let (name, rank) = (
            def.name,
            def.name.split('_').find_map(|part| match part {
                "1d" | "nwc" | "ncw" => Some(1),
                "2d" | "nhwc" | "nchw" => Some(2),
                "3d" | "ndhwc" => Some(3),
                _ => None,
            }),
        );
        match (name, rank.filter(|_| def.slot_of("strides").is_some())) {
            ("linalg.generic" | "linalg.scaled_contract", _) => {}
            ("linalg.contract", _) => heads.push(format!(
                "{name} indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]"
            )),
            ("linalg.elementwise", _) => {
                heads.extend(tilir_linalg::ElementwiseKind::ALL.iter().map(|kind| format!("{name} <{}>", kind.keyword())))
            }
            (_, Some(rank)) => {
                let list = |numbers: [i64; 3]| format!("dense<{:?}> : tensor<{rank}xi64>", &numbers[..rank]);
                heads.push(format!("{name} {{strides = {}, dilations = {}}}", list([2, 1, 3]), list([1, 2, 1])))
            }
            _ => heads.push(name.into()),
        }
    }
    let signatures: [(&[&str], &str); 8] = [
        (&["f32"], "f32"),
        (&["f32", "f32"], "f32"),
        (&["i8", "i16"], "i32"),
        (&["i8", "i8"], "i8"),
        (&["i8", "i8", "i32", "i32"], "i32"),
        (&["i1", "f32", "f32"], "f32"),
        (&["f64", "f64", "i32"], "f32"),
        (&["f32"], "i8"),
    ];
    for (seed, head) in (0..).zip(&heads) {
        let mut cases: Vec<_> = signatures
            .iter()
            .filter_map(|(ins, out)| named_case(&ctx, head, ins, out, &mut rng))
            .collect();
        assert!(!cases.is_empty(), "{head} has no case");
        check(&registry, &cases.swap_remove(rng.usize(..cases.len())), seed, true);
    }
}

const TYPES: [&str; 8] = ["i1", "i4", "i8", "i32", "i64", "f16", "f32", "f32"];

/// An op on values of a body, and its type.
fn random_scalar_op(
    rng: &mut Rng,
    values: &[(String, &'static str)],
    loops: usize,
    name: &str,
) -> (String, &'static str) {
    let (a, ty) = values[rng.usize(values.len().saturating_sub(4)..values.len())].clone();
    let mut like = |ty| {
        rng.choice(values.iter().filter(|it| it.1 == ty).collect::<Vec<_>>()).map(|it| it.0.clone())
    };
    let (b, condition) = (like(ty).unwrap(), like("i1"));
    let (to, is_float) = (rng.choice(TYPES).unwrap(), ty.starts_with('f'));
    let width = |ty: &str| ty[1..].parse::<u32>().unwrap();
    let kind = rng.u8(..12);
    let mut one_of =
        |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    let (text, ty) = match (kind, is_float) {
        (0, _) if condition.is_some() => {
            (format!("arith.select {}, {a}, {b} : {ty}", condition.unwrap()), ty)
        }
        (1, true) => (
            format!("arith.cmpf {}, {a}, {b} : {ty}", one_of("oeq une olt ule ogt uge one uno")),
            "i1",
        ),
        (1, false) => (
            format!(
                "arith.cmpi {}, {a}, {b} : {ty}",
                one_of("eq ne slt sle sgt sge ult ule ugt uge")
            ),
            "i1",
        ),
        (2..=4, _) if to != ty => {
            let cast = match (is_float, to.starts_with('f'), width(to) > width(ty)) {
                (true, true, true) => "extf",
                (true, true, false) => "truncf",
                (true, false, _) => "fptosi",
                (false, true, _) => one_of("sitofp uitofp"),
                (false, false, true) => one_of("extsi extui"),
                (false, false, false) => "trunci",
            };
            (format!("arith.{cast} {a} : {ty} to {to}"), to)
        }
        (5, _) => {
            let index = format!("{name}_index = linalg.index {} : index\n", rng.usize(..loops));
            return match rng.bool() {
                true => {
                    (format!("{index}{name} = arith.index_cast {name}_index : index to i32"), "i32")
                }
                false => (
                    format!("{index}{name} = tensor.extract %table[{name}_index] : tensor<4xi8>"),
                    "i8",
                ),
            };
        }
        (6, true) => (format!("{} {a} : {ty}", one_of("math.exp math.absf arith.negf")), ty),
        (6, false) => (format!("arith.{} {a}, {b} overflow<nsw> : {ty}", one_of("addi muli")), ty),
        (_, true) => (
            format!(
                "arith.{} {a}, {b} : {ty}",
                one_of("addf subf mulf divf maximumf minimumf maxnumf")
            ),
            ty,
        ),
        (_, false) => {
            let op = one_of(
                "addi subi muli andi ori xori maxsi minsi maxui minui shli shrsi shrui divsi",
            );
            (format!("arith.{op} {a}, {b} : {ty}"), ty)
        }
    };
    (format!("{name} = {text}"), ty)
}

fn random_generic(rng: &mut Rng) -> Case {
    let sizes: Vec<_> = (0..3).map(|_| rng.i64(1..6)).collect();
    let loops = |rng: &mut Rng, mut kept: Vec<usize>| {
        rng.shuffle(&mut kept);
        (
            kept.iter().map(|at| format!("d{at}")).collect::<Vec<_>>(),
            kept.iter().map(|&at| sizes[at]).collect::<Vec<_>>(),
        )
    };
    let window =
        (vec!["d0 * 2 + d1 + 1".into(), "5 - d2".into()], vec![sizes[0] * 2 + sizes[1], 6]);
    let mut accesses = vec![loops(rng, vec![0, 1, 2]), window, loops(rng, vec![])];
    let parallel: Vec<_> = (0..3).filter(|_| rng.u8(..4) > 0).collect();
    accesses.extend((0..rng.usize(1..3)).map(|_| loops(rng, parallel.clone())).collect::<Vec<_>>());

    let first = rng.choice(TYPES).unwrap();
    let element = |_| if rng.bool() { first } else { rng.choice(TYPES).unwrap() };
    let elements: Vec<_> = (0..accesses.len()).map(element).collect();
    let mut values: Vec<_> =
        (0..).zip(&elements).map(|(index, &ty)| (format!("%v{index}"), ty)).collect();
    let arguments =
        joined(values.iter().map(|(name, ty)| format!("{name}: {ty}")), ", ").to_string();
    let mut body = String::new();
    for _ in 0..6 {
        let name = format!("%v{}", values.len());
        let (text, ty) = random_scalar_op(rng, &values, 3, &name);
        body += &format!("{text}\n");
        values.push((name, ty));
    }
    let latest = |ty: &&str| &values.iter().rfind(|it| it.1 == *ty).unwrap().0;
    let yielded = joined(elements[3..].iter().map(latest), ", ");
    let maps =
        accesses.iter().map(|(it, _)| format!("affine_map<(d0, d1, d2) -> ({})>", it.join(", ")));
    let iterators =
        (0..3).map(|at| if parallel.contains(&at) { "\"parallel\"" } else { "\"reduction\"" });
    let mut inputs: Vec<_> =
        elements.iter().zip(&accesses).map(|(&ty, it)| (ty, Some(it.1.clone()))).collect();
    inputs[2].1 = None;
    Case {
        head: format!(
            "linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}}",
            joined(maps, ", "),
            joined(iterators, ", ")
        ),
        outputs: inputs.split_off(3),
        inputs,
        tail: format!(
            "{{ ^bb0({arguments}):\n{body} linalg.yield {yielded} : {} }}",
            elements[3..].join(", ")
        ),
    }
}

#[test]
fn the_fast_path_gives_what_the_body_gives_at_each_point() {
    let (registry, count) = (Registry::standard(), 250 * crate::properties::effort() as u64);
    let is_quick =
        |&seed: &u64| check(&registry, &random_generic(&mut Rng::with_seed(seed)), seed, false);
    let quick = (0..count).filter(is_quick).count() as u64;
    assert!(quick > count / 2, "only {quick} of {count} ops took the fast path");
}

/// Two channels of 2 x 2 tiles, or of a row or a column of them, against the plain convolution.
#[test]
fn winograds_three_steps_are_a_convolution() {
    for (m, r) in [(2, 3), (4, 3), (2, 5)] {
        for [down, across] in [[true, true], [true, false], [false, true]] {
            let sizes = |is_tiled| if is_tiled { [r, m + r - 1, 2 * m] } else { [1, 1, 2] };
            let ([kh, th, oh], [kw, tw, ow]) = (sizes(down), sizes(across));
            let ty = |sizes: &[i64]| format!("tensor<{}xf64>", joined(sizes, "x"));
            let (input, filter) = (ty(&[1, oh + kh - 1, ow + kw - 1, 2]), ty(&[3, kh, kw, 2]));
            let (output, weights) = (ty(&[1, oh, ow, 3]), ty(&[th, tw, 2, 3]));
            let (tiles, products) = (ty(&[th, tw, 2, 2, 1, 2]), ty(&[th, tw, 2, 2, 1, 3]));
            let map = |results| format!("affine_map<(a, b, y, x, n, f, c) -> (a, b, {results})>");
            let maps = joined(["y, x, n, c", "c, f", "y, x, n, f"].map(map), ", ");
            let text = format!(
                "func.func @f(%x: {input}, %w: {filter}, %bias: {output}) -> ({output}, {output}) {{
                   %e0 = tensor.empty() : {weights}
                   %e1 = tensor.empty() : {tiles}
                   %zeros = arith.constant dense<0.0> : {products}
                   %0 = linalg.winograd_filter_transform fmr(F_{m}_{r}) ins(%w : {filter}) outs(%e0 : {weights}) -> {weights}
                   %1 = linalg.winograd_input_transform fmr(F_{m}_{r}) ins(%x : {input}) outs(%e1 : {tiles}) -> {tiles}
                   %2 = linalg.contract indexing_maps = [{maps}]
                       ins(%1, %0 : {tiles}, {weights}) outs(%zeros : {products}) -> {products}
                   %3 = linalg.winograd_output_transform fmr(F_{m}_{r}) ins(%2 : {products}) outs(%bias : {output}) -> {output}
                   %4 = linalg.conv_2d_nhwc_fhwc ins(%x, %w : {input}, {filter}) outs(%bias : {output}) -> {output}
                   return %3, %4 : {output}, {output}
                 }}"
            );
            let mut ir = Ir::new(&Registry::standard().context());
            let module = ir.parse(&Source::new("winograd.mlir", text)).unwrap().module;
            assert_eq!(tilir_ir::verify(ir.op(module)), Ok(()));
            let (function, mut rng) = (ir.op(module).children().next().unwrap(), Rng::with_seed(0));
            let random = |ty: tilir_ir::Type<'_>| {
                let (element, format) =
                    (ElementType::of(ty).unwrap(), ty.element().as_float().unwrap());
                let number = |_| Ok(Some(ApFloat::from_f64(format, rng.f64() - 0.5).into()));
                Array::from_fn(function, element, ty.shape().unwrap().into(), number)
                    .unwrap()
                    .into()
            };
            let arguments = function.region(0).arguments().types().map(random).collect();
            let results = Machine::new(ir.op(module)).call(function, arguments).unwrap();
            for index in 0..(oh * ow * 3) as usize {
                let [fast, plain] = [0, 1]
                    .map(|it| results[it].element(index).unwrap().as_float().unwrap().to_f64());
                assert!((fast - plain).abs() < 1e-12, "F({m}, {r}) gives {fast}, not {plain}");
            }
        }
    }
}
