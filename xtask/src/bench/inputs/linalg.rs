//! Modules of the linalg dialect.

use super::Draft;

/// Products, transposes and sums of matrices, each of a shape of its own. `kind` is `tensor` or `memref`.
fn layers(d: &mut Draft<'_>, size: usize, kind: &str) {
    let is_tensor = kind == "tensor";
    let matrix = |[rows, columns]: [usize; 2]| format!("{kind}<{rows}x{columns}xf32>");
    let new = |d: &mut Draft<'_>, ty: &str| {
        d.op(format_args!("{}() : {ty}", if is_tensor { "tensor.empty" } else { "memref.alloc" }))
    };
    // The op's result, which in memory is the buffer `out`.
    let compute = |d: &mut Draft<'_>, start: String, out: String, ty: &str, end: Option<&str>| {
        let op = format!("linalg.{start} outs({out} : {ty}) {}", end.unwrap_or(""));
        match (is_tensor, end) {
            (true, None) => d.op(format_args!("{op}-> {ty}")),
            (true, Some(_)) => d.op(op),
            (false, _) => {
                writeln!(d, "  {op}");
                out
            }
        }
    };
    let filled = |d: &mut Draft<'_>, ty: &str| {
        let value = d.weight();
        let (value, out) = (d.op(format_args!("arith.constant {value:.6} : f32")), new(d, ty));
        compute(d, format!("fill ins({value} : f32)"), out, ty, None)
    };
    let (mut x, mut dims) = ("%input".to_owned(), [16, 16]);
    writeln!(d, "func.func @main({x}: {}) -> {kind}<?x?xf32> {{", matrix(dims));
    for _ in 0..size {
        let ty = matrix(dims);
        x = match d.number(0..=3) {
            0 => {
                dims.reverse();
                let out = new(d, &matrix(dims));
                compute(
                    d,
                    format!("transpose ins({x} : {ty})"),
                    out,
                    &matrix(dims),
                    Some("permutation = [1, 0]"),
                )
            }
            1 => {
                let (name, other, out) =
                    (d.pick(&["add", "sub", "mul", "max"]), filled(d, &ty), new(d, &ty));
                compute(d, format!("{name} ins({x}, {other} : {ty}, {ty})"), out, &ty, None)
            }
            _ => {
                let columns = d.number(2..=512);
                let right = matrix([dims[1], columns]);
                dims[1] = columns;
                let (other, out) = (filled(d, &right), filled(d, &matrix(dims)));
                compute(
                    d,
                    format!("matmul ins({x}, {other} : {ty}, {right})"),
                    out,
                    &matrix(dims),
                    None,
                )
            }
        };
    }
    let result = d.op(format_args!("{kind}.cast {x} : {} to {kind}<?x?xf32>", matrix(dims)));
    writeln!(d, "  return {result} : {kind}<?x?xf32>\n}}");
}

pub fn tensors(d: &mut Draft<'_>, size: usize) {
    layers(d, size, "tensor");
}

pub fn buffers(d: &mut Draft<'_>, size: usize) {
    layers(d, size, "memref");
}
