//! TOSA graphs that each give one pass much to do.

use super::tensors::{Tensor, graph, tensor};
use super::{Draft, joined};

/// A graph of `f32` images, whose height, width or depth changes before each layer.
fn images(d: &mut Draft<'_>, size: usize, layer: impl Fn(&mut Draft<'_>, &Tensor) -> Tensor) {
    graph(d, tensor(&[1, 16, 16, 8], "f32"), size, |d, x| {
        let (axis, extent) = (d.number(1..=3), d.number(2..=96));
        let x = d.resized(&x, axis, extent);
        layer(d, &x)
    });
}

fn combine(d: &mut Draft<'_>, x: &Tensor, other: &Tensor) -> Tensor {
    let name = d.pick(&["add", "sub", "maximum", "minimum"]);
    d.tosa(name, &[x, other], "", x.ty.clone())
}

/// Elementwise ops between pairs of transposes that cancel.
pub fn transposes(d: &mut Draft<'_>, size: usize) {
    images(d, size, |d, x| {
        let [there, back] = d.pick(&[
            [[0, 3, 1, 2], [0, 2, 3, 1]],
            [[0, 2, 3, 1], [0, 3, 1, 2]],
            [[0, 2, 1, 3], [0, 2, 1, 3]],
        ]);
        let first = d.transpose(x, &there);
        let last = (0..d.number(1..=3)).fold(first, |y, _| d.activation(&y));
        let y = d.transpose(&last, &back);
        combine(d, x, &y)
    });
}

/// Filters that are transposed before use, as exporters leave them.
pub fn transposed_weights(d: &mut Draft<'_>, size: usize) {
    images(d, size, |d, x| {
        let channels = d.number(32..=128);
        let stored = d.weights(tensor(&[channels, x.ty.dims[3], 3, 3], "f32"));
        let filter = d.transpose(&stored, &[0, 2, 3, 1]);
        let (bias, zero) = (d.weights(tensor(&[channels], "f32")), d.zero("f32"));
        d.convolution("conv2d", [x, &filter, &bias, &zero, &zero], 1)
    });
}

/// Transposed convolutions, and depthwise ones with a kernel of 1x1.
pub fn decomposable(d: &mut Draft<'_>, size: usize) {
    images(d, size, |d, x| {
        let [_, height, width, depth] = x.nhwc();
        let (name, dims, channels, stride) = if d.one_in(2) || height.max(width) > 200 {
            ("depthwise_conv2d", [1, 1, depth, 1], depth, 1)
        } else {
            let (channels, side) = (d.number(2..=96), d.number(2..=4));
            ("transpose_conv2d", [channels, side, side, depth], channels, d.number(1..=2))
        };
        let [filter, bias] = [&dims[..], &[channels]].map(|dims| d.splat(1.0, tensor(dims, "f32")));
        let zero = d.zero("f32");
        d.convolution(name, [x, &filter, &bias, &zero, &zero], stride)
    });
}

pub fn arith_constants(d: &mut Draft<'_>, size: usize) {
    images(d, size, |d, x| {
        (0..3).fold(x.clone(), |x, _| {
            let (axis, value) = (d.number(0..=3), d.weight());
            let ty = x.ty.with_extent(axis, 1);
            let name = d.op(format_args!("arith.constant dense<{value:.6}> : {ty}"));
            combine(d, &x, &Tensor { name, ty })
        })
    });
}

/// A variable for each layer, which is read and written.
pub fn variables(d: &mut Draft<'_>, size: usize) {
    let mut declared = Vec::new();
    for _ in 0..size {
        let (name, value) = (d.name(), d.weight());
        let ty = tensor(&[d.number(1..=300), d.number(1..=300)], "f32");
        writeln!(d, "tosa.variable @{name} = dense<{value:.6}> : {ty}");
        declared.push((name, ty));
    }
    writeln!(d, "func.func @main() {{");
    for (variable, ty) in declared {
        let name = d.op(format_args!("tosa.variable_read @{variable} : {ty}"));
        let new = d.activation(&Tensor { name, ty });
        writeln!(d, "  tosa.variable_write @{variable}, {} : {}", new.name, new.ty);
    }
    writeln!(d, "  return\n}}");
}

/// Each layer is a choice between two ops.
pub fn conditionals(d: &mut Draft<'_>, size: usize) {
    images(d, size, |d, x| {
        let (is_taken, ty) = (d.one_in(2), &x.ty);
        let condition = d.constant(is_taken, tensor(&[], "i1"));
        let name = d.op(format_args!("\"tosa.cond_if\"({}, {}) ({{", condition.name, x.name));
        for end in ["}, {".to_owned(), format!("}}) : (tensor<i1>, {ty}) -> {ty}")] {
            let argument = Tensor { name: format!("%{}", d.name()), ty: ty.clone() };
            writeln!(d, "  ^bb0({}: {ty}):", argument.name);
            let result = d.activation(&argument);
            writeln!(d, "  tosa.yield {} : {ty}\n  {end}", result.name);
        }
        Tensor { name, ty: ty.clone() }
    });
}

/// Ops whose results have open extents, of which inference finds all that the argument's `batch` allows.
fn open_shapes(d: &mut Draft<'_>, size: usize, batch: &str) {
    let (open, mut dims) = ("tensor<?x?x?x?xf32>", [16, 16, 8]);
    let argument = format!("tensor<{batch}x16x16x8xf32>");
    writeln!(d, "func.func @main(%input: {argument}) -> {open} {{");
    let mut x = d.op(format_args!("tosa.exp %input : ({argument}) -> {open}"));
    for _ in 0..size {
        let axis = d.number(0..=2);
        x = if d.one_in(3) {
            let attrs = format!("{{axis = {} : i32}}", axis + 1);
            dims[axis] = d.number(2..=300);
            d.op(format_args!("tosa.reduce_sum {x} {attrs} : ({open}) -> {open}"))
        } else {
            let name = d.pick(&["tanh", "abs", "sigmoid", "floor"]);
            d.op(format_args!("tosa.{name} {x} : ({open}) -> {open}"))
        };
        let (name, value) = (d.pick(&["add", "sub", "maximum"]), d.weight());
        let ty = format!("tensor<1x{}xf32>", joined(dims, "x"));
        let other = d.op(format_args!(
            "\"tosa.const\"() <{{values = dense<{value:.6}> : {ty}}}> : () -> {ty}"
        ));
        x = d.op(format_args!("tosa.{name} {x}, {other} : ({open}, {ty}) -> {open}"));
    }
    writeln!(d, "  return {x} : {open}\n}}");
}

pub fn unknown_shapes(d: &mut Draft<'_>, size: usize) {
    open_shapes(d, size, "4");
}

pub fn unknown_batch(d: &mut Draft<'_>, size: usize) {
    open_shapes(d, size, "?");
}

/// Ops that only move elements, so that any element type will do.
fn moves(d: &mut Draft<'_>, size: usize, element: &'static str) {
    graph(d, tensor(&[16, 16, 8], element), size, |d, x| {
        let axis = d.number(0..=2);
        let (extent, attrs) = (x.ty.dims[axis], format!("axis = {axis} : i32"));
        match d.number(0..=3) {
            0 => d.tosa("reverse", &[&x], &attrs, x.ty.clone()),
            1 => d.transpose(&x, [&[1, 2, 0], &[2, 0, 1], &[0, 2, 1]][axis]),
            _ if extent < 100 => {
                d.tosa("concat", &[&x, &x], &attrs, x.ty.with_extent(axis, 2 * extent))
            }
            _ => {
                let shorter = d.number(1..=extent - 1);
                d.resized(&x, axis, shorter)
            }
        }
    });
}

pub fn i64_moves(d: &mut Draft<'_>, size: usize) {
    moves(d, size, "i64");
}

pub fn f64_moves(d: &mut Draft<'_>, size: usize) {
    moves(d, size, "f64");
}

pub fn unsigned_moves(d: &mut Draft<'_>, size: usize) {
    moves(d, size, "ui8");
}
