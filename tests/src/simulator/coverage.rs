//! The simulator takes all that the C++ back end does.

use std::collections::{BTreeMap, BTreeSet};

use insta::assert_snapshot;
use regex_lite::Regex;
use tilir_ir::{Op, Source};
use tilir_pto::TileType;
use tilir_pto_sim::{Argument, Launch};

use super::*;

/// A kernel with the body of a function of the dialect's own cases, that makes the tiles and views which that takes.
fn as_kernel(function: &str) -> String {
    let (header, body) = function.split_once('\n').unwrap();
    let parameter = Regex::new(r"(%\w+): (!pto\.\w+<((?:[^<>]|<[^<>]*>)*)>|[!\w.]+)").unwrap();
    let (mut kernel, mut parameters) = (Kernel::new(), String::new());
    // The function has constants of its own.
    kernel.body.clear();
    // Vector tiles lie on zeros, since some hold indices.
    let ([address, zero], mut body) =
        (["i64", "i32"].map(|ty| kernel.scalar("0", ty)), body.to_owned());
    let address = format!("addr = {}", address.0);
    let zeros = kernel.tile_with(&address, "vec, 16x1024xi32");
    kernel.op("texpands", &[&zero], &zeros);
    for parts in parameter.captures_iter(header) {
        let (name, ty) = (&parts[1], &parts[2]);
        if ty.contains("tile_buf") {
            let address = if ty.contains("<vec") { &address } else { "" };
            let one = kernel.scalar("1", "index").0;
            let sizes = format!("valid_row = {one} valid_col = {one}");
            let sizes = if ty.contains("valid=?x?") { &sizes } else { "" };
            kernel.line(format!("{name} = pto.alloc_tile {address} {sizes} : {ty}"));
        } else if ty.starts_with("!pto.partition_tensor_view") {
            let Tile(view, _) = kernel.array("%in", 0, &parts[3]);
            body = body.replace(name, &view);
        } else {
            parameters += &format!(", {name}: {ty}");
        }
    }
    format!("func.func @kernel(%in: !pto.ptr<f32>{parameters}) {{\n{}{body}\n}}", kernel.body)
}

/// The ops that the back end writes C++ for, and that work on tiles within one device.
fn tile_ops(root: Op<'_>) -> impl Iterator<Item = &'static str> {
    let takes_tile = |op: &Op<'_>| op.operands().any(|it| it.ty().downcast::<TileType>().is_some());
    let defs =
        root.walk().filter(takes_tile).map(Op::def).filter(|def| tilir_pto_cpp::has_cpp(def));
    defs.map(|def| def.name).filter(|name| !name.starts_with("pto.comm."))
}

/// Each such op that a case has on an architecture, and an error if none of those cases runs.
fn outcomes(arch: &str) -> BTreeMap<&'static str, Option<String>> {
    let (ctx, mut outcomes) = (driver::Registry::standard().context(), BTreeMap::new());
    for file in crate::pto::cases(&["ops-"]) {
        for function in file.split("  func.func ").skip(1) {
            let kernel = as_kernel(&function[..function.find("\n  }").unwrap()]);
            let text = format!("module attributes {{pto.target_arch = {arch:?}}} {{ {kernel} }}");
            tests::offer_seed(&text);
            let Ok(module) = driver::read_module(&ctx, &Source::new("case", text)) else {
                continue;
            };
            let kernel = module.op().children().next().unwrap();
            let arguments = (0..).map_while(|index| Argument::made_up(&[kernel], index, 1));
            let error = Launch::new(kernel).run(arguments.collect()).err();
            for name in tile_ops(kernel) {
                let error = error.as_ref().map(|error| error.message().to_owned());
                let outcome = outcomes.entry(name).or_insert(error.clone());
                *outcome = outcome.take().and(error);
            }
        }
    }
    outcomes
}

#[test]
fn each_op_on_tiles_runs_on_both_architectures() {
    let [a3, a5] = ["a3", "a5"].map(outcomes);
    let failed = BTreeSet::from_iter(a3.values().chain(a5.values()).flatten().map(String::as_str));
    // Its case sets no registers. The tests of convolutions run it on both.
    assert_snapshot!(Vec::from_iter(failed).join("\n"), @"'pto.timg2col' op reads the register of image size A, which no op has set");

    let (ctx, mut all) = (driver::Registry::standard().context(), BTreeSet::new());
    for file in crate::pto::cases(&["ops-"]) {
        all.extend(tile_ops(driver::read_module(&ctx, &Source::new("case", file)).unwrap().op()));
    }
    let [not_on_a3, not_on_a5] =
        [a3, a5].map(|ran| Vec::from_iter(all.iter().copied().filter(|it| !ran.contains_key(it))));
    // Only the other architecture has these, but for three whose cases have tiles that this one refuses: `pto.tprelu`
    // and `pto.trem` are tested below, and `pto.tquant.mx` with the low precisions.
    assert_snapshot!(format!("Of {}\na3: {}\na5: {}", all.len(), not_on_a3.join(" "), not_on_a5.join(" ")), @"
    Of 138
    a3: pto.tdeinterleave pto.tgemv.mx pto.tgemv.mx.acc pto.tgemv.mx.bias pto.tget_scale_addr pto.thistogram pto.tinterleave pto.tmatmul.mx pto.tmatmul.mx.acc pto.tmatmul.mx.bias pto.tprelu pto.tquant.mx pto.trandom pto.trem
    a5: pto.taddrelu pto.tquant.mx
    ");
}

#[test]
fn ops_whose_scratch_differs_between_the_architectures() {
    let input =
        to_bytes((0..16).map(|at| if at < 8 { at as f32 - 4.0 } else { 3.0 }), f32::to_le_bytes);
    for (op, expected) in [
        ("tprelu", [-12.0, -9.0, -6.0, -3.0, 0.0, 1.0, 2.0, 3.0]),
        ("trem", [2.0, 0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 0.0]),
    ] {
        let mut kernel = Kernel::new();
        let [a, b] = [0, 32].map(|start| kernel.loaded(start, "vec", "1x8xf32", ""));
        let result = kernel.apply(op, &[&a, &b], "vec, 1x8xf32");
        kernel.store(&result, [1, 8]);
        for arch in ["a3", "a5"] {
            assert_eq!(
                from_bytes(&kernel.run_bytes(arch, &input, 32), f32::from_le_bytes),
                expected
            );
        }
    }
}

#[test]
fn every_op_that_has_cpp_is_simulated_unless_it_needs_several_devices() {
    let simulated =
        tilir_pto_sim::EVALUATION.iter().flat_map(|it| it.op_interfaces).flat_map(|it| it.0);
    let simulated = Vec::from_iter(simulated.map(|def| def.name));
    let written = tilir_pto::DIALECT.ops().filter(|def| tilir_pto_cpp::has_cpp(def));
    let (between_devices, others): (Vec<_>, Vec<_>) = written
        .map(|def| def.name)
        .filter(|name| !simulated.contains(name))
        .partition(|name| name.starts_with("pto.comm."));
    assert_eq!(others, [""; 0]);
    assert!(between_devices.contains(&"pto.comm.tput") && simulated.len() > 200);

    let mut kernel = Kernel::new();
    let ([from, to], staging) =
        (["%in", "%out"].map(|it| kernel.view(it, "%c0", [2, 8])), kernel.tile("vec, 2x8xf32"));
    kernel.line(format!(
        "pto.comm.tput({}, {}, buf({}) : {}, {}, {}) {{atomicType = #pto<atomic_type atomic_none>}}",
        to.0, from.0, staging.0, to.1, from.1, staging.1
    ));
    assert_eq!(
        kernel.error(&counting(16), 16),
        "error: 'pto.comm.tput' op works between several devices, but only one is simulated"
    );
}
