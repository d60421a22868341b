//! Generators of benchmark inputs. Each writes a module whose size grows with `size`, in the syntax of LLVM 22.

use std::io::{Result, Write};

/// The same well-spread bits on every run (SplitMix64).
fn noise(index: usize) -> u64 {
    let bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A weight between -1 and 1.
fn weight(index: usize) -> f32 {
    (noise(index) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

fn hex_weights(out: &mut dyn Write, first: usize, count: usize) -> Result<()> {
    (first..first + count)
        .try_for_each(|index| write!(out, "{:08X}", weight(index).to_bits().swap_bytes()))
}

/// A function from `%v0` and `%b` to `%v{size}`, where `step` writes the op that defines each value.
fn chain(
    out: &mut dyn Write,
    ty: &str,
    size: usize,
    step: impl Fn(&mut dyn Write, usize) -> Result<()>,
) -> Result<()> {
    writeln!(out, "func.func @main(%v0: {ty}, %b: {ty}) -> {ty} {{")?;
    for i in 0..size {
        step(out, i)?;
    }
    writeln!(out, "  return %v{size} : {ty}\n}}")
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

fn literal(
    out: &mut dyn Write,
    element: &str,
    size: usize,
    value: fn(usize) -> String,
) -> Result<()> {
    let ty = format!("tensor<{size}x{element}>");
    write!(out, "func.func @main() -> {ty} {{\n  %0 = arith.constant dense<[{}", value(0))?;
    (1..size).try_for_each(|i| write!(out, ", {}", value(i)))?;
    writeln!(out, "]> : {ty}\n  return %0 : {ty}\n}}")
}

pub fn f32_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "f32", size, |i| format!("{:.8}", weight(i)))
}

pub fn f16_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "f16", size, |i| format!("{:.6e}", weight(i)))
}

pub fn integer_literal(out: &mut dyn Write, size: usize) -> Result<()> {
    literal(out, "i8", size, |i| (noise(i) as i8).to_string())
}

fn operator(index: usize) -> &'static str {
    ["arith.addi", "arith.muli", "arith.xori"][index % 3]
}

pub fn scalar_chain(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(out, "  %v{} = {} %v{i}, %b : i32", i + 1, operator(i))
    })
}

pub fn generic_form(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(out, "  %v{} = \"{}\"(%v{i}, %b) : (i32, i32) -> i32", i + 1, operator(i))
    })
}

pub fn locations(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(
            out,
            "  %v{} = {} %v{i}, %b : i32 loc(\"layer{i}\"(\"model.py\":{}:8))",
            i + 1,
            operator(i),
            i / 4 + 1
        )
    })
}

/// Every step has a constant to fold and a repeated subexpression.
pub fn redundant(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "i32", size, |out, i| {
        writeln!(
            out,
            "  %k{i} = arith.constant {} : i32\n  %f{i} = arith.muli %k{i}, %k{i} : i32",
            i % 100
        )?;
        writeln!(
            out,
            "  %s{i} = arith.muli %b, %f{i} : i32\n  %v{} = arith.xori %v{i}, %s{i} : i32",
            i + 1
        )
    })
}

/// Loops in a row, each with an op to hoist.
pub fn loops(out: &mut dyn Write, size: usize) -> Result<()> {
    chain(out, "index", size, |out, i| {
        writeln!(
            out,
            "  %v{} = scf.for %i = %b to %v{i} step %v0 iter_args(%sum = %b) -> (index) {{",
            i + 1
        )?;
        writeln!(
            out,
            "    %fixed = arith.muli %v{i}, %b : index\n    %next = arith.addi %sum, %fixed : index"
        )?;
        writeln!(out, "    scf.yield %next : index\n  }}")
    })
}

/// `size` functions that each call one private helper, under the names that `name` gives.
fn functions(out: &mut dyn Write, size: usize, name: impl Fn(usize) -> String) -> Result<()> {
    let helper = name(size);
    writeln!(
        out,
        "func.func private @{helper}(%a: i32) -> i32 {{\n  %0 = arith.muli %a, %a : i32\n  return %0 : i32\n}}"
    )?;
    (0..size).try_for_each(|i| {
        writeln!(out, "func.func @{}(%a: i32) -> i32 {{\n  %zero = arith.constant 0 : i32", name(i))?;
        writeln!(out, "  %0 = arith.addi %a, %zero : i32\n  %1 = call @{helper}(%0) : (i32) -> i32\n  return %1 : i32\n}}")
    })
}

pub fn small_functions(out: &mut dyn Write, size: usize) -> Result<()> {
    functions(out, size, |i| format!("f{i}"))
}

pub fn long_names(out: &mut dyn Write, size: usize) -> Result<()> {
    let prefix = "_ZN5model6layers11transformer9attention".repeat(25);
    functions(out, size, |i| format!("{prefix}{i}"))
}

/// `size` functions whose regions nest 200 deep.
pub fn deep_regions(out: &mut dyn Write, size: usize) -> Result<()> {
    let (open, close) = ("scf.if %c {\n".repeat(200), "}\n".repeat(200));
    writeln!(out, "func.func private @g()")?;
    (0..size).try_for_each(|i| {
        writeln!(
            out,
            "func.func @f{i}(%c: i1) {{\n{open}func.call @g() : () -> ()\n{close}return\n}}"
        )
    })
}

pub fn distinct_types(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @main(%a: tensor<?x?xf32>) {{")?;
    for i in 0..size {
        writeln!(
            out,
            "  %v{i} = tensor.cast %a : tensor<?x?xf32> to tensor<{}x{}xf32>",
            i / 1000 + 1,
            i % 1000 + 1
        )?;
    }
    writeln!(out, "  return\n}}")
}

/// A lit test with `size` sections, each with one fault.
pub fn faulty_sections(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|i| {
        writeln!(out, "func.func @f{i}(%a: i32) -> f32 {{\n  return %a : i32\n}}\n// -----")
    })
}
