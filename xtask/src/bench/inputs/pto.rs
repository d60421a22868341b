//! PTO kernels.

use super::Draft;

/// Loops that each load tiles, work on them and store one. No tile has an address, and there are no flags.
///
/// The arguments are an input and an output of `f32`, and then of `f16`. Each needs at most 32,768 elements.
pub fn kernel(d: &mut Draft<'_>, size: usize) {
    writeln!(
        d,
        "func.func @kernel(%from_f32: !pto.ptr<f32>, %to_f32: !pto.ptr<f32>, %from_f16: !pto.ptr<f16>, %to_f16: !pto.ptr<f16>) {{"
    );
    for _ in 0..size {
        stage(d);
    }
    writeln!(d, "  return\n}}");
}

fn stage(d: &mut Draft<'_>) {
    let (element, rows, columns) =
        (d.pick(&["f32", "f16"]), d.number(1..=32), 16 * d.number(1..=8));
    let tile = format!("!pto.tile_buf<vec, {rows}x{columns}x{element}>");
    let part = format!("!pto.partition_tensor_view<{rows}x{columns}x{element}>");
    let view = format!("!pto.tensor_view<?x?x{element}>");
    let [zero, one, height, width, total] = [0, 1, rows, columns, rows * d.number(2..=8)]
        .map(|number| d.op(format_args!("arith.constant {number} : index")));
    let views = ["from", "to"].map(|name| {
        d.op(format_args!(
            "pto.make_tensor_view %{name}_{element}, shape = [{total}, {width}], strides = [{width}, {one}] : {view}"
        ))
    });
    let row = d.name();
    writeln!(d, "  scf.for %{row} = {zero} to {total} step {height} {{");
    let [from, to] = views.map(|whole| {
        d.op(format_args!(
            "pto.partition_view {whole}, offsets = [%{row}, {zero}], sizes = [{height}, {width}] : {view} -> {part}"
        ))
    });
    let new_tile = |d: &mut Draft<'_>| d.op(format_args!("pto.alloc_tile : {tile}"));
    let loaded = new_tile(d);
    writeln!(d, "  pto.tload ins({from} : {part}) outs({loaded} : {tile})");
    let mut last = loaded.clone();
    for step in 0..d.number(1..=4) {
        let out = if step == 0 || d.one_in(3) { new_tile(d) } else { last.clone() };
        let (name, operands) = match d.number(0..=2) {
            0 => (d.pick(&["tabs", "trelu", "texp"]), format!("{last} : {tile}")),
            1 => {
                let value = d.weight();
                let scalar = d.op(format_args!("arith.constant {value:.3} : {element}"));
                (d.pick(&["tmuls", "tadds"]), format!("{last}, {scalar} : {tile}, {element}"))
            }
            _ => (
                d.pick(&["tadd", "tsub", "tmul", "tmax"]),
                format!("{last}, {loaded} : {tile}, {tile}"),
            ),
        };
        writeln!(d, "  pto.{name} ins({operands}) outs({out} : {tile})");
        last = out;
    }
    writeln!(d, "  pto.tstore ins({last} : {tile}) outs({to} : {part})\n  }}");
}
