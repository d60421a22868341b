//! TOSA graphs.

use std::io::{Result, Write};

use super::{chain, weight};

fn hex_weights(out: &mut dyn Write, first: usize, count: usize) -> Result<()> {
    (first..first + count)
        .try_for_each(|index| write!(out, "{:08X}", weight(index).to_bits().swap_bytes()))
}

/// `size` convolution layers, where `constant` writes the value of each layer's filter.
fn network(
    out: &mut dyn Write,
    size: usize,
    channels: usize,
    constant: fn(&mut dyn Write, usize) -> Result<()>,
) -> Result<()> {
    let image = format!("tensor<1x16x16x{channels}xf32>");
    let filter = format!("tensor<{channels}x3x3x{channels}xf32>");
    let one = "tensor<1xf32>";
    chain(out, &image, size, |out, i| {
        write!(out, "  %w{i} = \"tosa.const\"() <{{values = ")?;
        constant(out, i)?;
        writeln!(out, " : {filter}}}> : () -> {filter}")?;
        writeln!(
            out,
            "  %z{i} = \"tosa.const\"() <{{values = dense<0.0> : {one}}}> : () -> {one}"
        )?;
        writeln!(
            out,
            "  %c{i} = tosa.conv2d %v{i}, %w{i}, %z{i}, %z{i}, %z{i} {{acc_type = f32, dilation = array<i64: 1, 1>, \
             pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}} : ({image}, {filter}, {one}, {one}, {one}) -> {image}"
        )?;
        writeln!(
            out,
            "  %r{i} = tosa.clamp %c{i} {{max_val = 6.0 : f32, min_val = 0.0 : f32}} : ({image}) -> {image}"
        )?;
        writeln!(out, "  %v{} = tosa.add %r{i}, %b : ({image}, {image}) -> {image}", i + 1)
    })
}

const CHANNELS: usize = 128;
const FILTER_LEN: usize = CHANNELS * 3 * 3 * CHANNELS;

pub fn graph(out: &mut dyn Write, size: usize) -> Result<()> {
    network(out, size, 8, |out, i| write!(out, "dense<{:.6}>", weight(i)))
}

pub fn inline_weights(out: &mut dyn Write, size: usize) -> Result<()> {
    network(out, size, CHANNELS, |out, i| {
        write!(out, "dense<\"0x")?;
        hex_weights(out, i * FILTER_LEN, FILTER_LEN)?;
        write!(out, "\">")
    })
}

pub fn resource_weights(out: &mut dyn Write, size: usize) -> Result<()> {
    network(out, size, CHANNELS, |out, i| write!(out, "dense_resource<w{i}>"))?;
    write!(out, "{{-#\n  dialect_resources: {{\n    builtin: {{")?;
    for i in 0..size {
        write!(out, "{}\n      w{i}: \"0x04000000", if i == 0 { "" } else { "," })?;
        hex_weights(out, i * FILTER_LEN, FILTER_LEN)?;
        write!(out, "\"")?;
    }
    writeln!(out, "\n    }}\n  }}\n#-}}")
}

/// The type of both arguments of [`graph`].
pub const GRAPH_INPUT: &str = "1x16x16x8xf32";

fn splat(out: &mut dyn Write, name: &str, value: impl std::fmt::Display, ty: &str) -> Result<()> {
    writeln!(out, "  %{name} = \"tosa.const\"() <{{values = dense<{value}> : {ty}}}> : () -> {ty}")
}

/// Elementwise ops between pairs of transposes that cancel.
pub fn transposes(out: &mut dyn Write, size: usize) -> Result<()> {
    let (first, last) = ("tensor<1x8x4x4xf32>", "tensor<1x4x4x8xf32>");
    chain(out, first, size, |out, i| {
        writeln!(
            out,
            "  %t{i} = tosa.transpose %v{i} {{perms = array<i32: 0, 2, 3, 1>}} : ({first}) -> {last}"
        )?;
        writeln!(out, "  %e{i} = tosa.tanh %t{i} : ({last}) -> {last}")?;
        writeln!(
            out,
            "  %u{i} = tosa.transpose %e{i} {{perms = array<i32: 0, 3, 1, 2>}} : ({last}) -> {first}"
        )?;
        writeln!(out, "  %v{} = tosa.add %u{i}, %b : ({first}, {first}) -> {first}", i + 1)
    })
}

/// Sums of 8-bit tensors as the TFLite converter spells them, each with scales of its own.
pub fn quantized_sums(out: &mut dyn Write, size: usize) -> Result<()> {
    fn rescale(
        out: &mut dyn Write,
        [input, name]: [&str; 2],
        multiplier: usize,
        shift: u8,
        [from, to]: [&str; 2],
    ) -> Result<()> {
        splat(out, &format!("{name}_m"), multiplier, "tensor<1xi32>")?;
        splat(out, &format!("{name}_s"), shift, "tensor<1xi8>")?;
        splat(out, &format!("{name}_i"), 0, &format!("tensor<1x{from}>"))?;
        splat(out, &format!("{name}_o"), 0, &format!("tensor<1x{to}>"))?;
        writeln!(
            out,
            "  %{name} = tosa.rescale %{input}, %{name}_m, %{name}_s, %{name}_i, %{name}_o {{scale32 = true, \
             rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}} : \
             (tensor<8x16x{from}>, tensor<1xi32>, tensor<1xi8>, tensor<1x{from}>, tensor<1x{to}>) -> tensor<8x16x{to}>"
        )
    }
    chain(out, "tensor<8x16xi8>", size, |out, i| {
        let [wide, left, right, sum, last] =
            ["w", "l", "r", "s", "v"].map(|name| format!("{name}{i}"));
        let (multiplier, ty) = ((1 << 30) + 1_000_003 * i, "tensor<8x16xi32>");
        rescale(out, ["b", &wide], 1 << 30, 10, ["i8", "i32"])?;
        rescale(out, [&wide, &left], multiplier, 33, ["i32", "i32"])?;
        rescale(out, [&last, &right], 1 << 30, 11, ["i8", "i32"])?;
        writeln!(out, "  %{sum} = tosa.add %{left}, %{right} : ({ty}, {ty}) -> {ty}")?;
        rescale(out, [&sum, &format!("v{}", i + 1)], multiplier, 49, ["i32", "i8"])
    })
}

/// Filters that are transposed before use, as exporters leave them.
pub fn transposed_weights(out: &mut dyn Write, size: usize) -> Result<()> {
    let (stored, used) = ("tensor<64x64x3x3xf32>", "tensor<64x3x3x64xf32>");
    chain(out, used, size, |out, i| {
        write!(out, "  %w{i} = \"tosa.const\"() <{{values = dense<\"0x")?;
        hex_weights(out, i * FILTER_LEN, 64 * 64 * 3 * 3)?;
        writeln!(out, "\"> : {stored}}}> : () -> {stored}")?;
        writeln!(
            out,
            "  %t{i} = tosa.transpose %w{i} {{perms = array<i32: 0, 2, 3, 1>}} : ({stored}) -> {used}"
        )?;
        writeln!(out, "  %v{} = tosa.add %v{i}, %t{i} : ({used}, {used}) -> {used}", i + 1)
    })
}

/// Results whose shapes are left to inference.
pub fn unknown_shapes(out: &mut dyn Write, size: usize) -> Result<()> {
    let (known, open) = ("tensor<4x8xf32>", "tensor<?x?xf32>");
    writeln!(
        out,
        "func.func @main(%a: {known}) -> {open} {{\n  %v0 = tosa.exp %a : ({known}) -> {open}"
    )?;
    for i in 0..size {
        let name = ["add", "maximum", "sub"][i % 3];
        writeln!(out, "  %v{} = tosa.{name} %v{i}, %a : ({open}, {known}) -> {open}", i + 1)?;
    }
    writeln!(out, "  return %v{size} : {open}\n}}")
}

/// Ops that only move elements, so that any element type will do.
fn moves(out: &mut dyn Write, size: usize, element: &str) -> Result<()> {
    let ty = format!("tensor<4x8x{element}>");
    chain(out, &ty, size, |out, i| {
        writeln!(
            out,
            "  %v{} = tosa.reverse %v{i} {{axis = {} : i32}} : ({ty}) -> {ty}",
            i + 1,
            i % 2
        )
    })
}

pub fn i64_moves(out: &mut dyn Write, size: usize) -> Result<()> {
    moves(out, size, "i64")
}

pub fn f64_moves(out: &mut dyn Write, size: usize) -> Result<()> {
    moves(out, size, "f64")
}

pub fn unsigned_moves(out: &mut dyn Write, size: usize) -> Result<()> {
    moves(out, size, "ui8")
}

pub fn arith_constants(out: &mut dyn Write, size: usize) -> Result<()> {
    let ty = "tensor<4xf32>";
    chain(out, ty, size, |out, i| {
        writeln!(out, "  %k{i} = arith.constant dense<{:.6}> : {ty}", weight(i))?;
        writeln!(out, "  %v{} = tosa.add %v{i}, %k{i} : ({ty}, {ty}) -> {ty}", i + 1)
    })
}

/// Depthwise convolutions with a kernel of 1x1, which can be written as products.
pub fn depthwise(out: &mut dyn Write, size: usize) -> Result<()> {
    let (image, filter, one) = ("tensor<1x4x4x8xf32>", "tensor<1x1x8x1xf32>", "tensor<1xf32>");
    chain(out, image, size, |out, i| {
        splat(out, &format!("w{i}"), format_args!("{:.6}", weight(i)), filter)?;
        splat(out, &format!("z{i}"), "0.0", one)?;
        writeln!(
            out,
            "  %v{} = tosa.depthwise_conv2d %v{i}, %w{i}, %z{i}, %z{i}, %z{i} {{acc_type = f32, \
             dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}} \
             : ({image}, {filter}, {one}, {one}, {one}) -> {image}",
            i + 1
        )
    })
}
